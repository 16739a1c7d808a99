#include "bytecode/optimize/variables.h"

/* The reads and writes of one variable in one block. */
struct Definition {
    Definition *previous;
    BasicBlock *block;
    Node *at_end;
    Node *at_start; /* a placeholder, if the block reads before it writes */
};

Variables variables_make(Graph *graph, uint32_t count) {
    return (Variables){graph, count, ARENA_ARRAY(graph->arena, Definition *, count)};
}

static Definition *get_block_definition(Variables *variables, uint32_t variable,
                                        BasicBlock *block) {
    Definition **latest = &variables->latest_definitions[variable];
    if (*latest && (*latest)->block == block) return *latest;
    return *latest =
               arena_copy(variables->graph->arena, &(Definition){*latest, block}, sizeof **latest);
}

static Node *make_placeholder_phi(Graph *graph, BasicBlock *block, unsigned width) {
    Node *node = node_make(graph, (Instr){OPC_Phi}, width, 0);
    node->block = block;
    return node;
}

void variable_write(Variables *variables, uint32_t variable, BasicBlock *block, Node *value) {
    get_block_definition(variables, variable, block)->at_end = value;
}

Node *variable_read(Variables *variables, uint32_t variable, BasicBlock *block, unsigned width) {
    Definition *definition = get_block_definition(variables, variable, block);
    if (!definition->at_end)
        definition->at_end = definition->at_start =
            make_placeholder_phi(variables->graph, block, width);
    return definition->at_end;
}

typedef struct CachedValue {
    uint32_t variable; /* the index of the variable, plus one */
    Node *at_end;
} CachedValue;

typedef struct Resolver {
    Variables *variables;
    uint32_t variable;
    CachedValue *cached; /* for each block */
    NodeList worklist;
} Resolver;

static Node *find_value_at_end(Resolver *resolver, BasicBlock *block, unsigned width) {
    Graph *graph = resolver->variables->graph;
    BasicBlock *source = block;
    uint32_t stamp = resolver->variable + 1;
    while (resolver->cached[source->index].variable != stamp && source->preds.count == 1)
        source = source->preds.items[0];
    CachedValue *cached = &resolver->cached[source->index];
    if (cached->variable != stamp) {
        *cached = (CachedValue){stamp, make_placeholder_phi(graph, source, width)};
        vec_push(graph->arena, &resolver->worklist, cached->at_end);
    }
    for (; block != source; block = block->preds.items[0]) resolver->cached[block->index] = *cached;
    return cached->at_end;
}

static Node *get_initial_value(Variables *variables, uint32_t variable, unsigned width) {
    Node *value = variables->initial ? variables->initial(variables, variable, width) : NULL;
    return value ? value : node_get_zero(variables->graph, width);
}

static void resolve_placeholder(Resolver *resolver, Node *value) {
    BasicBlockList preds = value->block->preds;
    if (!preds.count) {
        value->replacement =
            get_initial_value(resolver->variables, resolver->variable, value->width);
    } else if (preds.count == 1) {
        value->replacement = find_value_at_end(resolver, preds.items[0], value->width);
    } else {
        value->inputs = ARENA_ARRAY(resolver->variables->graph->arena, Node *, preds.count);
        for (; value->input_count < preds.count; ++value->input_count)
            value->inputs[value->input_count] =
                find_value_at_end(resolver, preds.items[value->input_count], value->width);
        node_prepend(value->block, value);
    }
}

static void resolve_variable(Resolver *resolver) {
    Variables *variables = resolver->variables;
    bool is_written = false;
    for (const Definition *definition = variables->latest_definitions[resolver->variable];
         definition; definition = definition->previous) {
        resolver->cached[definition->block->index] =
            (CachedValue){resolver->variable + 1, definition->at_end};
        if (definition->at_start)
            vec_push(variables->graph->arena, &resolver->worklist, definition->at_start);
        is_written |= definition->at_end != definition->at_start;
    }
    if (!is_written && resolver->worklist.count) {
        Node *initial =
            get_initial_value(variables, resolver->variable, resolver->worklist.items[0]->width);
        while (resolver->worklist.count) vec_pop(&resolver->worklist)->replacement = initial;
    }
    while (resolver->worklist.count) resolve_placeholder(resolver, vec_pop(&resolver->worklist));
}

void variables_resolve(Variables *variables) {
    Graph *graph = variables->graph;
    Resolver resolver = {variables,
                         .cached = ARENA_ARRAY(graph->arena, CachedValue, graph->block_count)};
    for (; resolver.variable < variables->count; ++resolver.variable) resolve_variable(&resolver);
}

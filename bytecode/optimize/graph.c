#include "bytecode/optimize/graph.h"

Graph *graph_new(Optimizer *optimizer, Arena *arena, const Code *baseline) {
    return arena_copy(arena, &(Graph){optimizer, arena, baseline}, sizeof(Graph));
}

BasicBlock *block_make(Graph *graph) { return ARENA_NEW(graph->arena, BasicBlock); }

BasicBlock *block_insert_after(Graph *graph, BasicBlock *after, BasicBlock *block) {
    BasicBlock **link = after ? &after->next : &graph->first;
    block->previous = after;
    block->next = *link;
    *(block->next ? &block->next->previous : &graph->last) = block;
    return *link = block;
}

void block_unlink(Graph *graph, BasicBlock *block) {
    *(block->previous ? &block->previous->next : &graph->first) = block->next;
    *(block->next ? &block->next->previous : &graph->last) = block->previous;
}

uint32_t block_get_pred_index(const BasicBlock *block, const BasicBlock *pred) {
    uint32_t index = 0;
    while (block->preds.items[index] != pred) ++index;
    return index;
}

BasicBlock *block_get_preheader(const BasicBlock *header) {
    BasicBlock *const *pred = header->preds.items;
    while ((*pred)->index >= header->index) ++pred;
    return *pred;
}

void block_move_successors(BasicBlock *block, BasicBlock *from) {
    block->succs = from->succs;
    from->succs = (BasicBlockList){0};
    for (uint32_t i = 0; i < block->succs.count; ++i) {
        BasicBlock *succ = block->succs.items[i];
        succ->preds.items[block_get_pred_index(succ, from)] = block;
    }
}

BasicBlock *block_split(Graph *graph, Node *node) {
    BasicBlock *tail = block_insert_after(graph, node->block, block_make(graph));
    for (Node *moved; (moved = node->next); node_append(tail, moved)) node_unlink(moved);
    block_move_successors(tail, node->block);
    return tail;
}

/* Most lists hold one or two. */
static void add_to_list(Arena *arena, BasicBlockList *list, BasicBlock *block) {
    if (!list->capacity) *list = (BasicBlockList){ARENA_ARRAY(arena, BasicBlock *, 2), 0, 2};
    vec_push(arena, list, block);
}

void block_add_edge(Graph *graph, BasicBlock *from, BasicBlock *to) {
    add_to_list(graph->arena, &from->succs, to);
    add_to_list(graph->arena, &to->preds, from);
}

void block_remove_successors(BasicBlock *block) {
    while (block->succs.count) {
        BasicBlock *succ = vec_pop(&block->succs);
        uint32_t index = block_get_pred_index(succ, block), last = --succ->preds.count;
        succ->preds.items[index] = succ->preds.items[last];
        for (Node *phi = succ->first; phi && node_get_op(phi) == OPC_Phi; phi = phi->next)
            phi->inputs[index] = phi->inputs[--phi->input_count];
    }
}

void block_append_jump(Graph *graph, BasicBlock *from, BasicBlock *to) {
    node_append(from, node_make(graph, (Instr){OPC_Jump}, 0, 0));
    block_add_edge(graph, from, to);
}

Node *node_make(Graph *graph, Instr instr, unsigned width, uint32_t input_count) {
    Node *node = arena_alloc(graph->arena, sizeof *node + input_count * sizeof(Node *));
    node->instr = instr;
    node->inputs = (Node **)(node + 1);
    node->input_count = input_count;
    node->width = (uint8_t)width;
    return node;
}

Node *node_make_with_inputs(Graph *graph, Instr instr, Node *a, Node *b) {
    Node *node = node_make(graph, instr, instr_get_result_width(&instr), !!a + !!b);
    if (a) node->inputs[0] = a;
    if (b) node->inputs[1] = b;
    return node;
}

static bool is_same_constant(const void *item, const void *key) {
    const Instr *a = &((const Node *)item)->instr, *b = key;
    return a->op == b->op && a->constant.u64 == b->constant.u64 && a->a == b->a && a->b == b->b;
}

static Node *intern_constant(Graph *graph, const Instr *instr) {
    uint64_t hash = hash_mix(hash_mix(instr->op, instr->constant.u64), (uint32_t)instr->a);
    Node *node = hash_set_find(&graph->constants, hash, is_same_constant, instr);
    if (!node)
        hash_set_add(graph->arena, &graph->constants, hash,
                     node = node_make_with_inputs(graph, *instr, NULL, NULL));
    return node;
}

Node *node_get_constant(Graph *graph, const Slot *slots, unsigned width) {
    Instr instr = instr_make_constant(slots, width);
    return intern_constant(graph, &instr);
}

Node *node_get_integer(Graph *graph, uint64_t value) {
    return node_get_constant(graph, &(Slot){value}, 1);
}

Node *node_get_zero(Graph *graph, unsigned width) {
    return node_get_constant(graph, (Slot[MAX_SCALAR_SLOTS]){{0}}, width);
}

static Node *link_node(BasicBlock *block, Node *previous, Node *next, Node *node) {
    node->block = block;
    node->previous = previous;
    node->next = next;
    *(previous ? &previous->next : &block->first) = node;
    *(next ? &next->previous : &block->last) = node;
    return node;
}

Node *node_append(BasicBlock *block, Node *node) {
    return link_node(block, block->last, NULL, node);
}
Node *node_prepend(BasicBlock *block, Node *node) {
    return link_node(block, NULL, block->first, node);
}
Node *node_insert_before(Node *next, Node *node) {
    return link_node(next->block, next->previous, next, node);
}

void node_unlink(Node *node) {
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

void node_replace(Node *node, Node *replacement) {
    node_unlink(node);
    node->replacement = replacement;
}

void node_set_inputs(Graph *graph, Node *node, Node *const *inputs, uint32_t count) {
    if (count > node->input_count) node->inputs = ARENA_ARRAY(graph->arena, Node *, count);
    memmove(node->inputs, inputs, count * sizeof(Node *));
    node->input_count = count;
}

Node *phi_find_unique_input(const Node *phi) {
    Node *value = NULL;
    for (uint32_t i = 0; i < phi->input_count; ++i) {
        Node *input = node_get_input(phi, i);
        if (input == phi || input == value) continue;
        if (value) return NULL;
        value = input;
    }
    return value;
}

static BasicBlock *find_common_dominator(BasicBlock *a, BasicBlock *b) {
    while (a && a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return b;
}

void graph_analyze(Graph *graph) {
    graph->block_count = 0;
    FOR_BLOCKS(block, graph) block->index = graph->block_count++;
    BasicBlock *loop = NULL;
    FOR_BLOCKS(block, graph) {
        block->dominator = block->loop_end = NULL;
        for (uint32_t i = 0; i < block->preds.count; ++i) {
            BasicBlock *pred = block->preds.items[i];
            if (pred->index < block->index)
                block->dominator = find_common_dominator(block->dominator, pred);
            else if (!block->loop_end || pred->index > block->loop_end->index)
                block->loop_end = pred;
        }
        while (loop && loop->loop_end->index < block->index) loop = loop->dominator->loop;
        block->loop = loop = block->loop_end ? block : loop;
    }
}

static Node *copy_node(Graph *graph, const Node *node) {
    Node *copy = node_make(graph, node->instr, node->width, node->input_count);
    copy->is_removable = node->is_removable;
    copy->is_inlining_rejected = node->is_inlining_rejected;
    copy->use_count = node->use_count;
    return copy;
}

static BasicBlockList copy_list(Graph *graph, BasicBlockList list) {
    BasicBlockList copy = {ARENA_ARRAY(graph->arena, BasicBlock *, list.count), list.count,
                           list.count};
    for (uint32_t i = 0; i < list.count; ++i) copy.items[i] = list.items[i]->copy;
    return copy;
}

void graph_copy(Graph *graph, BasicBlock *after, const Graph *from) {
    FOR_BLOCKS(block, from) {
        after = block->copy = block_insert_after(graph, after, block_make(graph));
        after->steps = block->steps;
        FOR_NODES(node, block) node->scratch_node = node_append(after, copy_node(graph, node));
    }
    FOR_BLOCKS(block, from) {
        block->copy->preds = copy_list(graph, block->preds);
        block->copy->succs = copy_list(graph, block->succs);
        FOR_NODES(node, block) {
            for (uint32_t i = 0; i < node->input_count; ++i) {
                const Node *input = node_get_input(node, i);
                node->scratch_node->inputs[i] = node_is_constant(input)
                                                    ? intern_constant(graph, &input->instr)
                                                    : input->scratch_node;
            }
        }
    }
}

Graph *graph_clone(Arena *arena, const Graph *from) {
    Graph *graph = graph_new(from->optimizer, arena, from->baseline);
    graph->size = from->size;
    graph->inline_depth = from->inline_depth;
    graph_copy(graph, NULL, from);
    graph_analyze(graph);
    return graph;
}

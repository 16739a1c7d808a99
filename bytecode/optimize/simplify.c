/* simplify.c: constant folding, the rewrite rules of simplify.h, and global value numbering. */
#include "bytecode/optimize/simplify.h"

#include "bytecode/optimize/passes.h"

Node *node_rewrite(Graph *graph, Node *node, Instr instr, Node *a, Node *b) {
    node->instr = instr;
    node_set_inputs(graph, node, (Node *[]){a, b}, b ? 2 : 1);
    return node;
}

static Node *fold_constants(Graph *graph, const Node *node) {
    if (node->input_count > INPUT_COUNT || (!node->input_count && node_get_op(node) != OPC_Global))
        return NULL;
    for (uint32_t i = 0; i < node->input_count; ++i)
        if (!node_is_constant(node_get_input(node, i))) return NULL;
    if (node_get_dependence(node) == DEPENDS_ON_POSITION) return NULL;
    /* A later subscript may need the array's length. */
    if (node_get_op(node) == OPC_Member && node->instr.length && !graph->is_final) return NULL;
    Slot frame[(INPUT_COUNT + 1) * MAX_SCALAR_SLOTS] = {{0}};
    Instr instr = node->instr;
    for (uint32_t i = 0; i < node->input_count; ++i) {
        instr.inputs[i] = (int32_t)(i + 1) * MAX_SCALAR_SLOTS;
        instr_read_constant_pair(&node_get_input(node, i)->instr, frame + instr.inputs[i]);
    }
    if (!graph->optimizer->fold(graph->optimizer, &instr, frame)) return NULL;
    return node_get_constant(graph, frame, node->width ? node->width : 1);
}

/* `node` is a JumpIf or Require, which only tests its input against zero. */
static Node *simplify_test(Graph *graph, Node *node) {
    Node *value = node_get_input(node, 0);
    if (node_get_op(node) == OPC_Require && node_is_constant(value))
        return !value->instr.constant.u64 != node->instr.when ? value : NULL;
    if ((node_get_op(value) != OPC_Eq && node_get_op(value) != OPC_Ne) ||
        !node_is_integer(node_get_input(value, 1), 0))
        return NULL;
    if (node_get_op(value) == OPC_Eq && node_get_op(node) == OPC_Require) {
        node->instr.when = !node->instr.when;
    } else if (node_get_op(value) == OPC_Eq) {
        BasicBlock **succs = node->block->succs.items, *taken = succs[0];
        succs[0] = succs[1];
        succs[1] = taken;
    }
    return node_rewrite(graph, node, node->instr, node_get_input(value, 0), NULL);
}

static Node *simplify_indirect_call(Graph *graph, Node *call) {
    const Node *callee = node_get_input(call, 0);
    if (node_get_op(callee) != OPC_Function) return NULL;
    if (call->instr.type && call->instr.type != callee->instr.function->type) return NULL;
    call->instr.op = OPC_Call;
    call->instr.function = callee->instr.function;
    call->instr.is_reached = true;
    node_set_inputs(graph, call, call->inputs + 1, call->input_count - 1);
    return call;
}

static Node *apply_rule(Graph *graph, Node *node) {
    switch (node_get_op(node)) {
    case OPC_Phi:
    case OPC_Jump: return NULL;
    case OPC_JumpIf:
    case OPC_Require: return simplify_test(graph, node);
    case OPC_CallIndirect: return simplify_indirect_call(graph, node);
    case OPC_Presumed:
        node_get_input(node, 0)->is_removable = false;
        return node_get_integer(graph, node->instr.constant.u64);
    default: break;
    }
    Node *replacement = fold_constants(graph, node);
    if (replacement) return replacement;
    return node_get_op(node) < OPC_Global ? simplify_arithmetic(graph, node)
                                          : simplify_address(graph, node);
}

/* The latest node of each equivalence class. An entry that does not dominate is overwritten. */
typedef struct ValueTable {
    Node **entries;
    uint32_t mask, free_count;
} ValueTable;

static Node *find_equivalent_value(ValueTable *table, Node *node) {
    uint64_t hash =
        hash_mix(node->instr.op + ((uint64_t)node->instr.offset << 16), node->instr.constant.u64);
    for (uint32_t i = 0; i < node->input_count; ++i)
        hash = hash_pointer(hash, node_get_input(node, i));
    Node **entry;
    while (*(entry = &table->entries[hash & table->mask]) && !nodes_are_equivalent(*entry, node))
        ++hash;
    if (*entry && block_dominates((*entry)->block, node->block)) {
        (*entry)->is_removable &= node->is_removable;
        return *entry;
    }
    if (!*entry && !table->free_count) return NULL;
    table->free_count -= !*entry;
    *entry = node;
    return NULL;
}

static void simplify_node(Graph *graph, ValueTable *table, Node *node) {
    Node *replacement;
    do replacement = apply_rule(graph, node);
    while (replacement == node);
    if (!replacement && node_get_dependence(node) == DEPENDS_ON_INPUTS)
        replacement = find_equivalent_value(table, node);
    if (replacement) node_replace(node, replacement);
}

static bool can_simplify_flow(const Graph *graph) {
    FOR_BLOCKS(block, graph) {
        if (block->succs.count > 1 && node_is_constant(node_get_input(block->last, 0))) return true;
        for (const Node *phi = block->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
            if (phi_find_unique_input(phi)) return true;
    }
    return false;
}

bool simplify_nodes(Graph *graph) {
    uint32_t capacity = 16;
    while (capacity < 2 * graph->size) capacity *= 2;
    ValueTable table = {ARENA_ARRAY(graph->arena, Node *, capacity), capacity - 1,
                        capacity / 4 * 3};
    FOR_BLOCKS(block, graph) FOR_NODES(node, block) simplify_node(graph, &table, node);
    return can_simplify_flow(graph);
}

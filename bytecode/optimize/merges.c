/* merges.c: jump threading and load splitting: moves the only use of a phi into its predecessors.
 *
 * An inlined call leaves a phi for its result. If that is a bool that is tested immediately, each
 * predecessor can branch directly. If it is a reference that is loaded immediately, as from
 * std::min, each predecessor can load, so that no address escapes. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

static bool is_sole_user(const Node *node, const Node *phi) {
    return node->input_count == 1 && node_get_input(node, 0) == phi && phi->use_count == 1;
}

static void branch_in_predecessor(Graph *graph, BasicBlock *pred, Node *condition,
                                  const BasicBlock *merge) {
    pred->succs.count = 0;
    pred->steps += merge->steps;
    node_unlink(pred->last);
    node_append(pred, node_make_with_inputs(graph, (Instr){OPC_JumpIf}, condition, NULL));
    for (uint32_t i = 0; i < merge->succs.count; ++i) {
        BasicBlock *edge = block_insert_after(graph, pred, block_make(graph));
        block_add_edge(graph, pred, edge);
        block_append_jump(graph, edge, merge->succs.items[i]);
    }
}

static bool split_branch(Graph *graph, BasicBlock *merge) {
    Node *phi = merge->first, *branch = merge->last;
    if (phi->next != branch || node_get_op(branch) != OPC_JumpIf || !is_sole_user(branch, phi))
        return false;
    for (uint32_t i = 0; i < merge->succs.count; ++i) merge->succs.items[i]->preds.count = 0;
    for (uint32_t i = 0; i < merge->preds.count; ++i)
        branch_in_predecessor(graph, merge->preds.items[i], node_get_input(phi, i), merge);
    block_unlink(graph, merge);
    return true;
}

static void split_load(Graph *graph, Node *load, const Node *address) {
    BasicBlock *merge = load->block;
    Node *value = node_make(graph, (Instr){OPC_Phi}, load->width, address->input_count);
    for (uint32_t i = 0; i < address->input_count; ++i)
        value->inputs[i] = node_insert_before(
            merge->preds.items[i]->last,
            node_make_with_inputs(graph, load->instr, node_get_input(address, i), NULL));
    node_replace(load, node_prepend(merge, value));
}

static bool split_loads(Graph *graph, BasicBlock *merge) {
    bool has_changed = false;
    FOR_NODES(node, merge) {
        if (node_get_effect(node) != EFFECT_NONE) break;
        Node *address = node_is_load(node) && !node->is_removable ? node_get_address(node) : NULL;
        if (!address || node_get_op(address) != OPC_Phi || address->block != merge ||
            !node_takes_local_object(address))
            continue;
        split_load(graph, node, address);
        has_changed = true;
    }
    return has_changed;
}

bool split_merges(Graph *graph) {
    bool has_changed = false;
    for (BasicBlock *block = graph->last; block; block = block->previous) {
        if (node_get_op(block->first) != OPC_Phi || block->loop_end) continue;
        has_changed |= split_branch(graph, block) || split_loads(graph, block);
    }
    return has_changed;
}

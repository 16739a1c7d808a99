/* flow.c: control-flow graph simplification and removal of trivial phis. */
#include "bytecode/optimize/passes.h"

static bool is_phi(const Node *node) { return node && node_get_op(node) == OPC_Phi; }
static bool ends_in_failure(const BasicBlock *block) {
    return node_get_op(block->last) == OPC_Fail;
}

static void keep_one_successor(Graph *graph, BasicBlock *block, uint32_t index) {
    BasicBlock *kept = block->succs.items[index];
    block_remove_successors(block);
    node_unlink(block->last);
    block_append_jump(graph, block, kept);
}

/* A branch on a constant becomes a jump, and a branch to a failure becomes a Require. */
static bool fold_branch(Graph *graph, BasicBlock *block) {
    if (block->succs.count < 2 && node_get_op(block->last) != OPC_Switch) return false;
    Node *branch = block->last, *value = node_get_input(branch, 0);
    if (node_get_op(branch) == OPC_Switch) {
        if (!node_is_constant(value)) return false;
        keep_one_successor(graph, block,
                           case_table_lookup(branch->instr.cases, value->instr.constant.i64));
    } else if (node_is_constant(value)) {
        keep_one_successor(graph, block, !value->instr.constant.u64);
    } else if (ends_in_failure(block->succs.items[0]) || ends_in_failure(block->succs.items[1])) {
        bool must_hold = !ends_in_failure(block->succs.items[0]);
        node_insert_before(
            branch,
            node_make_with_inputs(graph, (Instr){OPC_Require, .when = must_hold}, value, NULL));
        keep_one_successor(graph, block, !must_hold);
    } else {
        return false;
    }
    return true;
}

/* Code that always leads to a failure can be dropped, since baseline code reruns the evaluation. */
static bool propagate_failure(Graph *graph, BasicBlock *block) {
    bool leads_to_failure =
        node_get_op(block->last) == OPC_Jump && ends_in_failure(block->succs.items[0]);
    if (!leads_to_failure && (!ends_in_failure(block) || block->first == block->last)) return false;
    block_remove_successors(block);
    block->first = block->last = NULL;
    node_append(block, node_make_with_inputs(graph, (Instr){OPC_Fail}, NULL, NULL));
    return true;
}

static bool remove_unreachable_blocks(Graph *graph) {
    uint32_t count = 0;
    bool has_changed = false;
    FOR_BLOCKS(block, graph) block->index = count++;
    for (BasicBlock *block = graph->first->next; block; block = block->next) {
        bool is_reached = false;
        for (uint32_t i = 0; i < block->preds.count; ++i)
            is_reached |= block->preds.items[i]->index < block->index;
        if (is_reached) continue;
        block_remove_successors(block);
        block_unlink(graph, block);
        has_changed = true;
    }
    return has_changed;
}

static bool remove_trivial_phis(Graph *graph) {
    bool has_changed = false;
    FOR_BLOCKS(block, graph) {
        FOR_NODES(phi, block) {
            if (!is_phi(phi)) break;
            Node *value = phi_find_unique_input(phi);
            if (value) node_replace(phi, value);
            has_changed |= value != NULL;
        }
    }
    return has_changed;
}

static void merge_successors(Graph *graph, BasicBlock *block) {
    for (BasicBlock *next; (next = block->next) && node_get_op(block->last) == OPC_Jump &&
                           block->succs.items[0] == next && next->preds.count == 1;) {
        node_unlink(block->last);
        FOR_NODES(node, next) node_append(block, node);
        block->steps += next->steps;
        block_move_successors(block, next);
        block_unlink(graph, next);
    }
}

bool simplify_flow(Graph *graph) {
    bool has_changed = false;
    for (BasicBlock *block = graph->last; block; block = block->previous) {
        has_changed |= fold_branch(graph, block);
        has_changed |= propagate_failure(graph, block);
    }
    has_changed |= remove_unreachable_blocks(graph);
    while (remove_trivial_phis(graph)) has_changed = true;
    FOR_BLOCKS(block, graph) merge_successors(graph, block);
    graph_analyze(graph);
    return has_changed;
}

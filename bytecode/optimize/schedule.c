/* schedule.c: final instruction scheduling, to avoid moves.
 *
 * An induction variable is updated as late as possible, so that its old and new values can share a
 * slot and the update can be fused with the branch. A constant that is not an immediate is
 * materialized outside all loops. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

static bool is_used_by(const Node *node, const Node *user) {
    for (uint32_t i = 0; i < user->input_count; ++i)
        if (node_get_input(user, i) == node) return true;
    return false;
}

static bool is_induction_update(const Node *node) {
    Opcode op = node_get_op(node);
    bool is_increment = op == OPC_AddI32K || op == OPC_AddU32K || op == OPC_AddI64K ||
                        op == OPC_AddU64K || op == OPC_OffsetK;
    return is_increment && node_get_op(node_get_input(node, 0)) == OPC_Phi;
}

static bool may_release_storage(const Node *node) {
    return node_is_call(node) || node_get_op(node) == OPC_Free;
}

static void sink_update(Node *update) {
    enum { MAX_DISTANCE = 64 };
    Node *before = update->next;
    for (uint32_t distance = 0; distance < MAX_DISTANCE && before->next &&
                                !is_used_by(update, before) && !may_release_storage(before);
         ++distance)
        before = before->next;
    node_unlink(update);
    node_insert_before(before, update);
}

static void sink_induction_updates(BasicBlock *block) {
    for (Node *node = block->last, *previous; node; node = previous) {
        previous = node->previous;
        if (is_induction_update(node)) sink_update(node);
    }
    for (uint32_t i = block->last->input_count; i--;) {
        Node *tested = node_get_input(block->last, i);
        if (tested->block == block && is_induction_update(tested)) sink_update(tested);
    }
}

/* A constant's `scratch_node` is its latest node. */
static Node *materialize_constant(Graph *graph, Node *constant, Node *user) {
    if (constant->scratch_node && block_dominates(constant->scratch_node->block, user->block))
        return constant->scratch_node;
    Node *before = user;
    while (before->block->loop) before = block_get_preheader(before->block->loop)->last;
    return constant->scratch_node = node_insert_before(
               before, node_make_with_inputs(graph, constant->instr, NULL, NULL));
}

void schedule_nodes(Graph *graph) {
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block) {
            if (node_get_op(node) == OPC_Phi || instr_takes_list(&node->instr)) continue;
            for (uint32_t i = 0; i < node->input_count; ++i)
                if (node_is_constant(node_get_input(node, i)))
                    node->inputs[i] = materialize_constant(graph, node_get_input(node, i), node);
        }
        sink_induction_updates(block);
    }
    remove_dead_code(graph);
}

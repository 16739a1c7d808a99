/* hoist.c: loop-invariant code motion.
 *
 * A node that can fail is hoisted only if the first iteration always executes it. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

enum { MAX_WRITERS = 32 };

typedef struct LoopSummary {
    BasicBlock *header;
    uint32_t writer_count;
    bool may_write_anything;
    const Node *writers[MAX_WRITERS];
} LoopSummary;

static void find_writers(LoopSummary *loop) {
    for (const BasicBlock *block = loop->header; block != loop->header->loop_end->next;
         block = block->next) {
        FOR_NODES(node, block) {
            Effect effect = node_get_effect(node);
            if (effect == EFFECT_NONE) continue;
            loop->may_write_anything = effect == EFFECT_ANY || loop->writer_count == MAX_WRITERS;
            if (loop->may_write_anything) return;
            loop->writers[loop->writer_count++] = node;
        }
    }
}

static bool is_invariant(const LoopSummary *loop, const Node *node) {
    Dependence dependence = node_get_dependence(node);
    if (dependence == DEPENDS_ON_POSITION) return false;
    for (uint32_t i = 0; i < node->input_count; ++i) {
        const Node *input = node_get_input(node, i);
        if (!node_is_constant(input) && input->block->index >= loop->header->index) return false;
    }
    if (dependence == DEPENDS_ON_INPUTS) return true;
    for (uint32_t i = 0; i < loop->writer_count; ++i) {
        const Node *writer = loop->writers[i];
        if (node_may_clobber(writer, node) ||
            (node_get_op(node) == OPC_Alive && !node_is_store(writer)))
            return false;
    }
    return !loop->may_write_anything;
}

static bool cannot_fail(const Node *node) {
    if (node_get_dependence(node) != DEPENDS_ON_INPUTS || node_get_op(node) == OPC_IsComplete)
        return false;
    if (node_get_op(node) == OPC_Member) return node_designates_object(node_get_input(node, 0));
    return instr_get_info(&node->instr)->flow == FLOW_PURE || node->is_removable;
}

static void hoist_from_loop(BasicBlock *header) {
    LoopSummary loop = {header};
    find_writers(&loop);
    Node *preheader_jump = block_get_preheader(header)->last;
    uint32_t max_jump_target = 0; /* the highest block index targeted so far */
    for (BasicBlock *block = header; block != header->loop_end->next; block = block->next) {
        bool is_always_executed = max_jump_target <= block->index;
        FOR_NODES(node, block) {
            if (!(is_always_executed || cannot_fail(node)) || !is_invariant(&loop, node)) continue;
            node_unlink(node);
            node_insert_before(preheader_jump, node);
        }
        if (!block->succs.count) max_jump_target = UINT32_MAX;
        for (uint32_t i = 0; i < block->succs.count; ++i) {
            uint32_t target = block->succs.items[i]->index;
            if (target <= header->index) target = UINT32_MAX;
            if (target > max_jump_target) max_jump_target = target;
        }
    }
}

void hoist_invariants(Graph *graph) {
    for (BasicBlock *block = graph->last; block; block = block->previous)
        if (block->loop_end) hoist_from_loop(block);
}

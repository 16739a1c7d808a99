/* slots.c: slot allocation for values and for the remaining in-frame objects.
 *
 * The slots of a block-local value are reused. An argument is computed directly into its position
 * in the callee's frame, unless another call intervenes. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

typedef enum LiveRangeKind {
    LIVE_RANGE_LOCAL,
    LIVE_RANGE_GLOBAL,
    LIVE_RANGE_ARGUMENT, /* its `to` is relative to the call's header until the final fixup */
    LIVE_RANGE_ASSIGNED,
} LiveRangeKind;

typedef struct Allocator {
    Graph *graph;
    uint32_t count;
    VEC(int32_t) free_slots[MAX_SCALAR_SLOTS]; /* for each width */
} Allocator;

static int32_t allocate_slots(Allocator *allocator, unsigned count) {
    allocator->count += count;
    return (int32_t)(allocator->count - count);
}

static void classify_live_ranges(Graph *graph) {
    FOR_BLOCKS(block, graph)
    FOR_NODES(node, block)
    node->mark = node_get_op(node) == OPC_Phi ? LIVE_RANGE_GLOBAL : LIVE_RANGE_LOCAL;
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block) {
            for (uint32_t i = 0; i < node->input_count; ++i) {
                Node *input = node_get_input(node, i);
                if (input->block != block || node_get_op(node) == OPC_Phi)
                    input->mark = LIVE_RANGE_GLOBAL;
            }
        }
    }
}

/* A callee's frame overwrites all slots from its header on, so the search stops at the previous
 * call. */
static void assign_argument_slots(const Node *call) {
    for (Node *node = call->previous; node; node = node->previous) {
        for (uint32_t i = 0; i < call->input_count && node->mark == LIVE_RANGE_LOCAL &&
                             node->use_count == 1 && node_get_op(node) != OPC_Param;
             ++i) {
            if (node_get_input(call, i) != node) continue;
            node->mark = LIVE_RANGE_ARGUMENT;
            node->instr.to = (int32_t)get_argument_offset(call, i);
        }
        if (instr_takes_list(&node->instr)) break;
    }
}

uint32_t get_argument_offset(const Node *call, uint32_t index) {
    uint32_t position = node_is_call(call) ? FRAME_HEADER_SLOTS : 0, first = 0;
    if (node_get_op(call) == OPC_CallIndirect && !index) return 0;
    if (node_get_op(call) == OPC_CallIndirect) first = 1;
    for (uint32_t i = first; i < index; ++i) position += node_get_input(call, i)->width;
    return position;
}

static void assign_dedicated_slot(Allocator *allocator, Node *node) {
    Node *representative = node->scratch_node ? node->scratch_node : node;
    if (representative->mark != LIVE_RANGE_ASSIGNED)
        representative->instr.to = node_get_op(representative) == OPC_Param
                                       ? (int32_t)representative->instr.offset
                                       : allocate_slots(allocator, representative->width);
    node->instr.to = representative->instr.to;
    node->mark = representative->mark = LIVE_RANGE_ASSIGNED;
}

static void release_slot(Allocator *allocator, const Node *node) {
    vec_push(allocator->graph->arena, &allocator->free_slots[node->width - 1], node->instr.to);
}

static void assign_node_slot(Allocator *allocator, Node *node) {
    for (uint32_t i = 0; i < node->input_count && node_get_op(node) != OPC_Phi; ++i) {
        Node *input = node_get_input(node, i);
        if (input->mark == LIVE_RANGE_LOCAL && !--input->use_count) release_slot(allocator, input);
    }
    if (node_get_op(node) == OPC_Open && !(node->instr.flags & FLAG_OUT_OF_FRAME))
        node->instr.offset = (uint32_t)allocate_slots(
            allocator, count_frame_storage_slots(node->instr.storage->layout));
    if (!node->width || node->mark == LIVE_RANGE_ARGUMENT) return;
    if (node->mark != LIVE_RANGE_LOCAL || node_get_op(node) == OPC_Param) {
        assign_dedicated_slot(allocator, node);
        return;
    }
    bool has_free_slot = allocator->free_slots[node->width - 1].count;
    node->instr.to = has_free_slot ? vec_pop(&allocator->free_slots[node->width - 1])
                                   : allocate_slots(allocator, node->width);
    if (!node->use_count) release_slot(allocator, node);
}

uint32_t assign_slots(Graph *graph, uint32_t first_free) {
    Allocator allocator = {graph, first_free};
    classify_live_ranges(graph);
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block)
        if (instr_takes_list(&node->instr)) assign_argument_slots(node);
        FOR_NODES(node, block) assign_node_slot(&allocator, node);
    }
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block)
        if (node->mark == LIVE_RANGE_ARGUMENT) node->instr.to += (int32_t)allocator.count;
    }
    return allocator.count;
}

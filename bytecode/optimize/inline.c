/* inline.c: replaces calls by their callees' graphs.
 *
 * A callee is measured after its own callees are inlined and its objects promoted, so that layers
 * of forwarding functions cost nothing. An inlined call still counts toward the step and depth
 * limits. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

enum {
    CALL_SIZE = 8, /* inlining up to this size never grows the code */
    DEFAULT_THRESHOLD = 48,
    PROMOTION_THRESHOLD = 160, /* for a call that may let an object be promoted */
    LOOP_THRESHOLD = 400,      /* for a call in a loop */
    MAX_CALLER_SIZE = 1500,
    BASELINE_INSTRS_PER_NODE = 6, /* a callee with more is rejected without building its graph */
    MAX_INLINE_DEPTH = 64,
};

static uint32_t get_inline_threshold(const Graph *graph, const Node *call) {
    if (graph->size > MAX_CALLER_SIZE || !call->instr.is_reached) return CALL_SIZE;
    if (call->block->loop) return LOOP_THRESHOLD;
    return node_takes_local_object(call) ? PROMOTION_THRESHOLD : DEFAULT_THRESHOLD;
}

static const Graph *find_inlinable_callee(const Graph *graph, const Node *call) {
    const Function *function = call->instr.function;
    /* The allocation functions search the stack for frames with a role, so those must stay. */
    if (!function->code || function->role != ROLE_NONE) return NULL;
    if (function->code->count > get_inline_threshold(graph, call) * BASELINE_INSTRS_PER_NODE)
        return NULL;
    const Graph *callee = get_function_graph(graph->optimizer, function->code);
    if (!callee || callee->size > get_inline_threshold(graph, call)) return NULL;
    return call->instr.levels + callee->inline_depth < MAX_INLINE_DEPTH ? callee : NULL;
}

static Node *get_argument_at_slot(const Node *call, uint32_t slot) {
    uint32_t index = 0;
    while (slot) slot -= node_get_input(call, index++)->width;
    return node_get_input(call, index);
}

/* Replaces the parameters in a copied `block` with the arguments of `call`, and a return with a
 * jump to `continuation`. */
static void rewrite_inlined_block(Graph *graph, BasicBlock *block, const Node *call,
                                  BasicBlock *continuation, NodeList *results) {
    FOR_NODES(node, block) {
        Opcode op = node_get_op(node);
        if (op == OPC_Param) node_replace(node, get_argument_at_slot(call, node->instr.offset));
        if (node_is_call(node)) node->instr.levels += call->instr.levels + 1;
        if (op < OPC_Return || op > OPC_Return2) continue;
        if (call->width) vec_push(graph->arena, results, node->inputs[0]);
        node_unlink(node);
        block_append_jump(graph, block, continuation);
    }
}

static void inline_call(Graph *graph, Node *call, const Graph *callee) {
    BasicBlock *block = call->block, *continuation = block_split(graph, call);
    if (call->instr.flags & FLAG_HAS_THIS) {
        Instr alive = {
            OPC_Alive,
            .c = (int32_t)storage_layout_get(call->instr.function->owner->type)->base_size};
        node_insert_before(call,
                           node_make_with_inputs(graph, alive, node_get_input(call, 0), NULL));
    }
    graph_copy(graph, block, callee);
    NodeList results = {0};
    for (BasicBlock *copied = block->next; copied != continuation; copied = copied->next)
        rewrite_inlined_block(graph, copied, call, continuation, &results);
    Node *result = NULL;
    if (results.count) {
        result = node_prepend(continuation, node_make(graph, (Instr){OPC_Phi}, call->width, 0));
        node_set_inputs(graph, result, results.items, results.count);
    }
    node_replace(call, result);
    block_append_jump(graph, block, block->next);
    ++block->steps;
    graph->size += callee->size;
    uint32_t depth = call->instr.levels + 1U + callee->inline_depth;
    if (depth > graph->inline_depth) graph->inline_depth = depth;
}

/* Going backward, a split moves each node at most once. */
bool inline_calls(Graph *graph) {
    bool has_changed = false;
    for (BasicBlock *block = graph->last; block; block = block->previous) {
        for (Node *node = block->last, *previous; node; node = previous) {
            previous = node->previous;
            if (node_get_op(node) != OPC_Call || node->is_inlining_rejected) continue;
            const Graph *callee = find_inlinable_callee(graph, node);
            node->is_inlining_rejected = true;
            if (callee) inline_call(graph, node, callee);
            has_changed |= callee != NULL;
        }
    }
    return has_changed;
}

/* lower.c: nodes to instructions, with the moves that arguments and phis need. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

typedef struct Move {
    int32_t to, from;
    unsigned width;
} Move;

typedef struct Lowering {
    Graph *graph;
    InstrList *out;
    int32_t top; /* the first slot that no value has */
    uint32_t frame_slots;
    VEC(Move) moves;
} Lowering;

static void emit_instr(Lowering *lowering, Instr instr) {
    vec_push(lowering->graph->arena, lowering->out, instr);
}

static void reserve_slots(Lowering *lowering, uint32_t above_top) {
    if ((uint32_t)lowering->top + above_top > lowering->frame_slots)
        lowering->frame_slots = (uint32_t)lowering->top + above_top;
}

static void emit_move(Lowering *lowering, Move move) {
    if (move.to != move.from)
        emit_instr(lowering,
                   (Instr){move.width == 1 ? OPC_Get : OPC_Get2, .to = move.to, .a = move.from});
}

static void emit_value(Lowering *lowering, int32_t to, const Node *value) {
    Instr constant = value->instr;
    constant.to = to;
    if (node_is_constant(value))
        emit_instr(lowering, constant);
    else
        emit_move(lowering, (Move){to, value->instr.to, value->width});
}

static Move *find_move_from(Lowering *lowering, int32_t slot) {
    for (uint32_t i = 0; i < lowering->moves.count; ++i)
        if (lowering->moves.items[i].from == slot) return &lowering->moves.items[i];
    return NULL;
}

/* Sequentializes the parallel moves. A cycle is broken with a temporary slot at `top`. */
static void emit_parallel_moves(Lowering *lowering) {
    while (lowering->moves.count) {
        uint32_t count = lowering->moves.count;
        for (uint32_t i = count; i--;) {
            Move *move = &lowering->moves.items[i];
            if (find_move_from(lowering, move->to)) continue;
            emit_move(lowering, *move);
            *move = vec_pop(&lowering->moves);
        }
        if (lowering->moves.count < count) continue;
        Move *move = lowering->moves.items;
        reserve_slots(lowering, move->width);
        emit_move(lowering, (Move){lowering->top, move->from, move->width});
        move->from = lowering->top;
    }
}

static void emit_phi_moves(Lowering *lowering, const BasicBlock *from, const BasicBlock *to) {
    if (node_get_op(to->first) != OPC_Phi) return;
    uint32_t index = block_get_pred_index(to, from);
    for (const Node *phi = to->first; node_get_op(phi) == OPC_Phi; phi = phi->next) {
        const Node *value = node_get_input(phi, index);
        if (!node_is_constant(value) && value->instr.to != phi->instr.to)
            vec_push(lowering->graph->arena, &lowering->moves,
                     (Move){phi->instr.to, value->instr.to, phi->width});
    }
    emit_parallel_moves(lowering);
    for (const Node *phi = to->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
        if (node_is_constant(node_get_input(phi, index)))
            emit_value(lowering, phi->instr.to, node_get_input(phi, index));
}

static void lower_node(Lowering *lowering, const Node *node) {
    if (node_get_op(node) == OPC_Phi || node_get_op(node) == OPC_Param) return;
    if (node_get_op(node) == OPC_Jump)
        emit_phi_moves(lowering, node->block, node->block->succs.items[0]);
    Instr instr = node->instr;
    if (instr.op == OPC_Call) instr.op = OPC_CallPending;
    if (instr_takes_list(&instr)) {
        for (uint32_t i = 0; i < node->input_count; ++i)
            emit_value(lowering, lowering->top + (int32_t)get_argument_offset(node, i),
                       node_get_input(node, i));
        instr.a = lowering->top;
        instr.b = (int32_t)get_argument_offset(node, node->input_count);
        reserve_slots(lowering, (uint32_t)instr.b);
    } else {
        for (uint32_t i = 0; i < node->input_count; ++i)
            instr.inputs[i] = node_get_input(node, i)->instr.to;
    }
    emit_instr(lowering, instr);
}

InstrList *lower_graph(Graph *graph, uint32_t *frame_slots) {
    InstrList *blocks = ARENA_ARRAY(graph->arena, InstrList, graph->block_count);
    Lowering lowering = {graph, .top = (int32_t)*frame_slots, .frame_slots = *frame_slots};
    FOR_BLOCKS(block, graph) {
        lowering.out = &blocks[block->index];
        FOR_NODES(node, block) lower_node(&lowering, node);
    }
    *frame_slots = lowering.frame_slots;
    return blocks;
}

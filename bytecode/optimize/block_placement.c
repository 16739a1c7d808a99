/* block_placement.c: concatenates the blocks, skipping those that only jump.
 *
 * Only taken jumps and returns charge steps. Each block has `pending_steps`: the steps executed but
 * not yet charged once it has started. A block entered by fallthrough inherits those of its
 * predecessor, and a jump charges the difference between its source and its target. */
#include "bytecode/optimize/passes.h"

typedef struct Edge {
    BasicBlock *to;
    int32_t steps; /* of `to`, and of the blocks that were skipped */
} Edge;

typedef struct Placement {
    int32_t pending_steps;
    uint32_t start;
} Placement;

typedef struct Patch {
    uint32_t instr_index;
    Edge edge; /* includes the source's pending steps; `to` is NULL for a failure */
} Patch;

typedef struct BlockPlacer {
    Graph *graph;
    InstrList *blocks;
    Placement *placements;
    InstrList out;
    VEC(Patch) patches;
} BlockPlacer;

static Placement *get_placement(const BlockPlacer *placer, const BasicBlock *block) {
    return &placer->placements[block->index];
}

static bool is_forwarding_block(const BlockPlacer *placer, const BasicBlock *block) {
    return placer->blocks[block->index].count == 1 && node_get_op(block->last) == OPC_Jump &&
           !block->loop_end;
}

static Edge resolve_edge(const BlockPlacer *placer, const BasicBlock *block, uint32_t index) {
    Edge edge = {block->succs.items[index], block->succs.items[index]->steps};
    while (is_forwarding_block(placer, edge.to)) {
        edge.to = edge.to->succs.items[0];
        edge.steps += edge.to->steps;
    }
    return edge;
}

static void emit_instr(BlockPlacer *placer, Instr instr) {
    vec_push(placer->graph->arena, &placer->out, instr);
}

static void emit_jump(BlockPlacer *placer, Instr instr, Edge edge) {
    vec_push(placer->graph->arena, &placer->patches, (Patch){placer->out.count, edge});
    emit_instr(placer, instr);
}

static void emit_terminator(BlockPlacer *placer, Instr instr, int32_t pending_steps) {
    instr.steps = pending_steps;
    emit_instr(placer, instr);
}

static void emit_edge(BlockPlacer *placer, Edge edge, const BasicBlock *next) {
    const InstrList *target = &placer->blocks[edge.to->index];
    if (edge.to == next) {
        get_placement(placer, next)->pending_steps = edge.steps;
    } else if (target->count == 1 && !edge.to->succs.count) {
        emit_terminator(placer, target->items[0], edge.steps);
    } else {
        emit_jump(placer, (Instr){OPC_Jump}, edge);
    }
}

static Edge add_pending_steps(Edge edge, int32_t pending_steps) {
    return (Edge){edge.to, edge.steps + pending_steps};
}

/* If neither successor is `next`, the conditional branch targets the earlier one. */
static void emit_branch(BlockPlacer *placer, Instr branch, Edge taken, Edge other,
                        const BasicBlock *next) {
    bool is_inverted = taken.to == next || (other.to != next && other.to->index < taken.to->index);
    branch.when ^= is_inverted;
    emit_jump(placer, branch, is_inverted ? other : taken);
    emit_edge(placer, is_inverted ? taken : other, next);
}

static void emit_block(BlockPlacer *placer, const BasicBlock *block, const BasicBlock *next) {
    const InstrList *instrs = &placer->blocks[block->index];
    Placement *placement = get_placement(placer, block);
    int32_t pending_steps = placement->pending_steps;
    placement->start = placer->out.count;
    for (uint32_t i = 0; i + 1 < instrs->count; ++i) {
        if (instr_has_jump(&instrs->items[i]))
            emit_jump(placer, instrs->items[i], (Edge){0});
        else
            emit_instr(placer, instrs->items[i]);
    }
    Instr last = vec_last(instrs);
    if (last.op == OPC_Switch) {
        emit_instr(placer, last);
        for (uint32_t i = 0; i < block->succs.count; ++i)
            emit_jump(placer, (Instr){OPC_Case},
                      add_pending_steps(resolve_edge(placer, block, i), pending_steps));
    } else if (block->succs.count == 2) {
        emit_branch(placer, last, add_pending_steps(resolve_edge(placer, block, 0), pending_steps),
                    add_pending_steps(resolve_edge(placer, block, 1), pending_steps), next);
    } else if (block->succs.count) {
        emit_edge(placer, add_pending_steps(resolve_edge(placer, block, 0), pending_steps), next);
    } else {
        emit_terminator(placer, last, pending_steps);
    }
}

static void patch_jumps(BlockPlacer *placer) {
    uint32_t failure = placer->out.count;
    for (const Patch *patch = placer->patches.items;
         patch && patch < placer->patches.items + placer->patches.count; ++patch) {
        const Placement *target =
            patch->edge.to ? get_placement(placer, patch->edge.to) : &(Placement){.start = failure};
        if (target->start == placer->out.count) emit_instr(placer, (Instr){OPC_Fail});
        placer->out.items[patch->instr_index].jump =
            (int32_t)target->start - (int32_t)patch->instr_index;
        placer->out.items[patch->instr_index].steps = patch->edge.steps - target->pending_steps;
    }
}

InstrList place_blocks(Graph *graph, InstrList *blocks) {
    BlockPlacer placer = {graph, blocks, ARENA_ARRAY(graph->arena, Placement, graph->block_count)};
    placer.placements->pending_steps = graph->first->steps;
    for (const BasicBlock *block = graph->first, *next; block; block = next) {
        next = block->next;
        while (next && is_forwarding_block(&placer, next)) next = next->next;
        emit_block(&placer, block, next);
    }
    patch_jumps(&placer);
    return placer.out;
}

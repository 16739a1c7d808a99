/* optimize.c: runs the passes. */
#include "bytecode/optimize/passes.h"

enum { MAX_BASELINE_INSTRS = 20000, MAX_PHIS = 1 << 19, MAX_ROUNDS = 6 };

/* At worst, every slot needs a phi at every jump target. */
static bool is_too_large(const Code *baseline, const Instr *first, uint32_t count) {
    if (count > MAX_BASELINE_INSTRS) return true;
    uint64_t jumps = 1;
    for (uint32_t i = 0; i < count; ++i) jumps += instr_has_jump(first + i);
    return jumps * baseline->frame_slots > MAX_PHIS;
}

void run_cleanup_passes(Graph *graph) {
    do simplify_flow(graph);
    while (simplify_nodes(graph));
    remove_dead_code(graph);
}

static bool run_pass(Graph *graph, bool (*pass)(Graph *)) {
    if (!pass(graph)) return false;
    run_cleanup_passes(graph);
    return true;
}

/* Promoting one object may show that another does not escape, or resolve an indirect call. */
static Graph *build_graph(Optimizer *optimizer, const Code *baseline, const Instr *loop) {
    uint32_t size = loop ? (uint32_t)-loop->jump : baseline->count;
    if (is_too_large(baseline, loop ? loop + loop->jump : baseline->instrs, size) ||
        context_stack_is_low(optimizer->context))
        return NULL;
    Graph *graph = build_ssa(optimizer, baseline, loop);
    if (!graph) return NULL;
    graph->size = size / 2;
    run_cleanup_passes(graph);
    bool has_changed = true;
    for (unsigned round = 0; has_changed && round < MAX_ROUNDS; ++round) {
        run_pass(graph, inline_calls);
        has_changed = run_pass(graph, promote_objects);
        has_changed |= run_pass(graph, split_merges);
        if (!has_changed) has_changed = run_pass(graph, remove_redundant_accesses);
    }
    has_changed = remove_implied_checks(graph);
    if (remove_dead_phases(graph) || has_changed) remove_dead_code(graph);
    return graph;
}

const Graph *get_function_graph(Optimizer *optimizer, const Code *baseline) {
    /* The sentinel keeps a function from being inlined into itself while its graph is built. */
    static const Graph in_progress;
    const Graph *graph = map_get(&optimizer->graphs, baseline);
    if (graph) return graph == &in_progress ? NULL : graph;
    map_put(optimizer->arena, &optimizer->graphs, baseline, (void *)&in_progress);
    ArenaMark mark = arena_mark(optimizer->scratch);
    graph = build_graph(optimizer, baseline, NULL);
    if (graph)
        map_put(optimizer->arena, &optimizer->graphs, baseline,
                (void *)(graph = graph_clone(optimizer->arena, graph)));
    arena_rewind(optimizer->scratch, mark);
    return graph;
}

static Code *generate_code(Graph *graph, Arena *arena, uint32_t argument_slots) {
    graph->is_final = true;
    run_cleanup_passes(graph);
    for (unsigned round = 0; round < MAX_ROUNDS && run_pass(graph, convert_branches_to_selects);)
        ++round;
    hoist_invariants(graph);
    remove_dead_code(graph);
    fuse_instrs(graph);
    schedule_nodes(graph);
    coalesce_phis(graph);
    uint32_t frame_slots = assign_slots(graph, argument_slots);
    InstrList *blocks = lower_graph(graph, &frame_slots);
    for (uint32_t i = 0; i < graph->block_count; ++i) combine_adjacent_instrs(&blocks[i]);
    InstrList instrs = place_blocks(graph, blocks);
    Code *code = arena_alloc(arena, sizeof *code + instrs.count * sizeof(Instr));
    *code = (Code){
        .instrs = memcpy(code + 1, instrs.items, instrs.count * sizeof(Instr)),
        .count = instrs.count,
        .argument_slots = argument_slots,
        .frame_slots = frame_slots,
        .inline_depth = graph->inline_depth,
        .function = graph->baseline->function,
    };
    return code;
}

Code *optimize_function(Optimizer *optimizer, Arena *arena, const Code *baseline) {
    const Graph *graph = get_function_graph(optimizer, baseline);
    ArenaMark mark = arena_mark(optimizer->scratch);
    Code *code = graph ? generate_code(graph_clone(optimizer->scratch, graph), arena,
                                       baseline->argument_slots)
                       : NULL;
    arena_rewind(optimizer->scratch, mark);
    return code;
}

Code *optimize_loop(Optimizer *optimizer, Arena *arena, const Code *baseline, const Instr *loop) {
    ArenaMark mark = arena_mark(optimizer->scratch);
    Graph *graph = build_graph(optimizer, baseline, loop);
    Code *code = graph ? generate_code(graph, arena, 0) : NULL;
    arena_rewind(optimizer->scratch, mark);
    return code;
}

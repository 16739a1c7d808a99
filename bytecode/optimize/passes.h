/* passes.h: the passes, one to a file, in the order that optimize.c first runs them.
 *
 * Each expects a graph as run_cleanup_passes leaves it: analyzed, with valid use counts. A bool
 * result says whether the graph changed; if so, run the cleanup passes again. */
#ifndef BYTECODE_OPTIMIZE_PASSES_H
#define BYTECODE_OPTIMIZE_PASSES_H

#include "bytecode/optimize/graph.h"

/* ssa_builder.c. Translates all of `baseline`, or only the loop with back edge `loop`. Returns NULL
 * if the control flow is irreducible. */
Graph *build_ssa(Optimizer *optimizer, const Code *baseline, const Instr *loop);

/* flow.c. Accepts any graph, and leaves it analyzed. */
bool simplify_flow(Graph *graph);
/* simplify.c. Returns true if simplify_flow should run again. */
bool simplify_nodes(Graph *graph);
/* dead_code.c. Takes any graph. */
void remove_dead_code(Graph *graph);
/* optimize.c. Runs the three passes above to a fixed point. */
void run_cleanup_passes(Graph *graph);
/* optimize.c. Returns the cached graph of `baseline`, with its callees inlined; or NULL. */
const Graph *get_function_graph(Optimizer *optimizer, const Code *baseline);

bool inline_calls(Graph *graph);              /* inline.c */
bool split_merges(Graph *graph);              /* merges.c */
bool promote_objects(Graph *graph);           /* promote.c */
bool remove_redundant_accesses(Graph *graph); /* redundancy.c */
bool remove_implied_checks(Graph *graph);     /* checks.c */

bool remove_dead_phases(Graph *graph); /* phases.c */

/* select.c. Only for a final graph, because a Select defeats escape analysis. */
bool convert_branches_to_selects(Graph *graph);

/* These run last, once each, with no cleanup passes in between. */
void hoist_invariants(Graph *graph); /* hoist.c */
void fuse_instrs(Graph *graph);      /* fuse.c */
void schedule_nodes(Graph *graph);   /* schedule.c */
/* coalesce.c. Sets `scratch_node` in each phi and phi input to the representative of the values
 * that share its slot. */
void coalesce_phis(Graph *graph);
/* slots.c. Sets each value's `instr.to`. Returns the slot where the header of a call starts. */
uint32_t assign_slots(Graph *graph, uint32_t first_free);
/* Returns the offset from that slot of input `index` of `call`, which may be a builtin. */
uint32_t get_argument_offset(const Node *call, uint32_t index);

/* The instructions of a block. The last is its terminator; any other branch targets a Fail. */
typedef VEC(Instr) InstrList;
/* lower.c. Returns one list for each block. `*frame_slots` is the result of assign_slots on entry,
 * and the frame size on return. */
InstrList *lower_graph(Graph *graph, uint32_t *frame_slots);
void combine_adjacent_instrs(InstrList *instrs); /* combine.c */
/* block_placement.c. Concatenates the lists, and assigns the blocks' step costs to the jumps. */
InstrList place_blocks(Graph *graph, InstrList *blocks);

#endif

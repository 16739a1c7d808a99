/* tier.h: tiered execution: when code is optimized, and how an evaluation enters it.
 *
 * Each call increments a function's hotness counter, and each iteration a loop's. Code is optimized
 * at HOT_THRESHOLD, so a short evaluation pays only for the counters. An evaluation that fails
 * after running optimized code is rerun on baseline code, which produces the diagnostic. */
#ifndef INTERP_TIER_H
#define INTERP_TIER_H

#include "interp/frame.h"

/* A fuzzing build lowers the threshold, so that short runs reach the optimizer. */
#ifndef CXEVAL_HOT
#define CXEVAL_HOT 1000
#endif
enum { HOT_THRESHOLD = CXEVAL_HOT, HOTNESS_PER_CALL = 5 };

/* Returns NULL if `function` has no optimized code. */
static inline const Code *get_optimized_code(const Function *function) {
    const Code *baseline = function->code;
    return baseline && baseline->optimized != baseline ? baseline->optimized : NULL;
}

/* Sets `*link` to `code` and registers it, so that it is cleared if optimized code is
 * invalidated. */
void tier_link(Vm *vm, const Code **link, const Code *code);
/* Returns the code that `call` should enter, optimizing `baseline` if it is hot. */
const Code *tier_select_code(Vm *vm, const Instr *call, Code *baseline);
/* Takes the back edge of a hot loop. The result has a NULL `pc` on failure. */
ExecutionPoint tier_enter_loop(Vm *vm, ExecutionPoint point);
/* Call after a failure in optimized code. If speculation may have caused it, invalidates all
 * optimized code, disables speculation and returns true. */
bool tier_disable_speculation(Vm *vm);

/* The outcome of the baseline run that VmOptions.cross_checks compares against. */
typedef struct ReferenceRun {
    bool is_recorded, succeeded, needs_baseline;
    uint64_t steps;
} ReferenceRun;

/* Call at the end of each run. Records the first run in `reference_run` and fails it; fails a later
 * run if its outcome or step count differs. */
bool tier_cross_check(Vm *vm, ReferenceRun *reference_run, bool succeeded);

#endif

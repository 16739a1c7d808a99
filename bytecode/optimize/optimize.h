/* optimize.h: compiles baseline code to optimized code.
 *
 * Optimized code succeeds only where its baseline code would, with the same result and step count.
 * It produces no diagnostic: on failure the evaluation is rerun on baseline code. So it may fail
 * earlier or later than baseline code, and a check that another one implies may be removed.
 *
 * Only callees that are already compiled are inlined, so the optimizer calls no supplier. */
#ifndef BYTECODE_OPTIMIZE_OPTIMIZE_H
#define BYTECODE_OPTIMIZE_OPTIMIZE_H

#include "bytecode/code.h"

/* The evaluator embeds this, and fills in the members before `graphs`. */
typedef struct Optimizer Optimizer;
struct Optimizer {
    Context *context;
    Arena *scratch; /* rewound after each call */
    Arena *arena;   /* for the cached graphs and layouts */
    /* Constant-folds `instr`, whose inputs are in `frame`. Returns false unless it succeeds now and
     * would have the same result in any later evaluation. */
    bool (*fold)(Optimizer *self, const Instr *instr, Slot *frame);
    /* Allows speculation that every scalar of a copied object is initialized; the code fails if one
     * is not. Clear `graphs` when disabling it. */
    bool may_speculate;

    bool has_speculated;
    Map graphs;       /* baseline Code to its Graph */
    Map flat_layouts; /* StorageLayout to its FlatLayout */
};

/* Both allocate the code in `arena`, and return NULL if `baseline` is too large or has irreducible
 * control flow. */
Code *optimize_function(Optimizer *optimizer, Arena *arena, const Code *baseline);
/* On-stack replacement: compiles the loop whose back edge is `loop`. Its frame is pushed as if
 * `loop` called it, and it exits with a Leave. */
Code *optimize_loop(Optimizer *optimizer, Arena *arena, const Code *baseline, const Instr *loop);

#endif

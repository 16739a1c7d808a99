/* request.h: one evaluation, as evaluate.c runs it. Private to interp/. */
#ifndef INTERP_REQUEST_H
#define INTERP_REQUEST_H

#include "bytecode/compile/compile.h"
#include "interp/frame.h"
#include "interp/tier.h"

/* At most one of `global`, `integer` and `value` is set; it selects the kind of result. */
typedef struct Request {
    ExpressionJob job;
    EvalFlags flags;
    Global *global;
    Uint128 *integer;
    Value **value;
    StringBuffer *formatted_text; /* receives the formatted output, even after a failure */
    uint64_t step_limit;          /* 0: the context's */
    bool is_unobserved;
    ReferenceRun *reference_run; /* set when cross-checking the optimizer */
} Request;

ExpressionJob make_expression_job(const Expr *expr);
Failure evaluate_request(Vm *vm, const Request *request);
/* Moves the blocks that are still in use from the running evaluation to a new value. */
Value *move_blocks_to_value(Vm *vm, Pointer pointer);

#endif

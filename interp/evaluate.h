/* evaluate.h: evaluation of the typed AST.
 *
 * A Vm compiles functions on first call and runs them with every check that [expr.const] requires.
 * Each call here is one evaluation with its own limits, and a supplier may start one during
 * another. A failed evaluation has no lasting effect. Nothing is reported: the caller receives the
 * diagnostic and attaches it to an error at the construct that required the constant. */
#ifndef INTERP_EVALUATE_H
#define INTERP_EVALUATE_H

#include "bytecode/ast/stmt.h"

typedef struct Vm Vm;
typedef struct Value Value; /* see value.h */
typedef struct Event Event; /* see observe.h */

typedef struct VmOptions {
    bool optimize; /* fusion, inlining and the other passes */
    /* For testing the optimizer: each evaluation runs on baseline code, and then again with all the
     * code that it reached optimized. A difference in outcome or step count is an error. */
    bool cross_checks;
    /* Polled every few thousand steps; true ends the evaluation with REASON_CANCELLED. */
    bool (*should_cancel)(void *user);
    /* Receives each line from __builtin_cx_print. */
    void (*print)(void *user, const char *text, size_t length);
    /* In an observed program; false ends the evaluation with REASON_CANCELLED. */
    bool (*observe)(void *user, const Event *event);
    void *user;
} VmOptions;

typedef enum EvalFlag {
    /* Compute only the reason: format no diagnostic and print nothing. */
    EVAL_QUIET = 1 << 0,
    /* Constant folding: is_constant_evaluated() fails, since its result is unknown. */
    EVAL_NOT_MANIFEST = 1 << 1,
    /* As C compilers do: allow what CAST_REINTERPRET describes, floating operations that divide by
     * zero or give a NaN, and values outside an enumeration's range. */
    EVAL_FOLD_ADDRESSES = 1 << 2,
    /* The result need not be a permitted result: it may be partly indeterminate or dangle. Its
     * allocations stay readable, and the leak check runs after destroying a copy. */
    EVAL_ANY_RESULT = 1 << 3,
    /* The result may point to an immediate function. */
    EVAL_CONSTEVAL_RESULT = 1 << 4,
    /* An automatic variable may point to others of its function. */
    EVAL_FRAME_ADDRESSES = 1 << 5,
    /* An array in a union may have elements that are not alive. */
    EVAL_SPARSE_UNIONS = 1 << 6,
} EvalFlag;
typedef unsigned EvalFlags;

typedef struct Failure {
    Reason reason;          /* REASON_NONE on success */
    bool already_reported;  /* caused by an invalid declaration or a silent EXPR_FAIL */
    Diagnostic *diagnostic; /* the failing operation, its notes and the call stack; the caller's to
                               free. NULL under EVAL_QUIET and if already reported */
    bool failed_in_show;    /* the value was computed; see vm_evaluate_and_show */
} Failure;

/* Stacks and tables are allocated on first use. The Vm is freed with the program's context. */
Vm *vm_new(Program *program, const VmOptions *options);

/* Evaluates a full-expression: a prvalue to an object of its type, a glvalue to a reference.
 * Without `result`, it is only checked. Release the result with value_release. Does not retain
 * `expr`. */
Failure vm_evaluate(Vm *vm, const Expr *expr, EvalFlags flags, Value **result);
/* The same for an integral or enumeration prvalue, extended to 128 bits. */
Failure vm_evaluate_integer(Vm *vm, const Expr *expr, EvalFlags flags, Uint128 *result);

/* Runs global->initializer in the global's own storage and makes it read-only; for a constexpr
 * variable, also checks its destruction. A failure leaves it uninitialized. Does nothing if it is
 * already initialized. */
Failure vm_initialize(Vm *vm, Global *global, EvalFlags flags);
bool vm_is_initialized(const Global *global);

/* Evaluates `expr` with the parameters bound as in `call`. An object or argument whose evaluation
 * fails is unknown, and only using its value fails. */
Failure vm_evaluate_within(Vm *vm, const CallBindings *call, const Expr *expr, EvalFlags flags,
                           Value **result);

/* As vm_evaluate_within (`call` may be NULL), then evaluates `show` with EXPR_THIS pointing to the
 * result. Its output becomes the value's text. */
Failure vm_evaluate_and_show(Vm *vm, const CallBindings *call, const Expr *expr, const Expr *show,
                             EvalFlags flags, Value **result);

/* Compile and disassemble, for --dump-bytecode. `function` must have a body; any optimized code
 * that exists for it is also printed. */
void vm_dump_function(Vm *vm, Function *function, StringBuffer *text);
void vm_dump_expr(Vm *vm, const Expr *expr, StringBuffer *text);

#endif

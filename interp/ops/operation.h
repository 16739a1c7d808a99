/* operation.h: the signatures of instruction handlers. The dispatch loop in run.c inlines those
 * that the headers of this directory define, and calls the others. A false result means that the
 * evaluation failed. */
#ifndef INTERP_OPS_OPERATION_H
#define INTERP_OPS_OPERATION_H

#include "interp/frame.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* The handlers must be inlined for the execution point to stay in registers. Under a sanitizer, the
 * resulting function would take many minutes to compile. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HANDLER static MAYBE_UNUSED __attribute__((noinline))
#elif defined(__OPTIMIZE__)
#define HANDLER static inline __attribute__((always_inline))
#else
#define HANDLER static inline
#endif

/* The signature of a handler that falls through to the next instruction. */
#define OPERATION(name) \
    bool op_##name(Vm *vm MAYBE_UNUSED, const Instr *pc MAYBE_UNUSED, Slot *fp MAYBE_UNUSED)
/* The signature of a handler that updates `*point` itself. On failure `*point` is unchanged. */
#define TRANSFER(name) bool op_##name(Vm *vm MAYBE_UNUSED, ExecutionPoint *point MAYBE_UNUSED)

#endif

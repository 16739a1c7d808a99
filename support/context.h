/* context.h: the state that all layers of one evaluator share: memory, names, sources, limits and
 * the diagnostic sink. A Context is used by one thread at a time and shares nothing with another.
 * It must not move once initialized. */
#ifndef SUPPORT_CONTEXT_H
#define SUPPORT_CONTEXT_H

#include "support/diagnostic.h"

/* "No limit" is stored as UINT64_MAX, so a check is one comparison. */
typedef struct Limits {
#define LIMIT(name, default_value, flag) uint64_t name;
#include "support/limits.def"
#undef LIMIT
} Limits;

/* `diagnostic` is valid only during the call. */
typedef void DiagnosticSink(void *user, const Diagnostic *diagnostic);

typedef struct Context {
    Memory memory;
    Arena arena; /* allocations with the lifetime of the context */
    NameTable names;
    SourceTable sources;
    Limits limits;
    DiagnosticSink *sink; /* if NULL, diagnostics are counted and discarded */
    void *sink_user;
    uint64_t error_count;
    uintptr_t stack_floor; /* set by the outermost API entry from limits.native_stack */
} Context;

/* Allocates nothing. `hook` may be NULL. */
void context_init(Context *context, AllocatorHook *hook, void *user);
void context_release(Context *context);
/* Passes `diagnostic` to the sink, counts it if it is an error, and frees it. */
void context_report(Context *context, Diagnostic *diagnostic);

/* Every recursion whose depth depends on the input must check this, and report a `limit` error that
 * names --max-stack=. */
static inline bool context_stack_is_low(const Context *context) {
    return (uintptr_t)__builtin_frame_address(0) < context->stack_floor;
}

/* Code that can generate trees or bytecode far larger than its input must check this, and report a
 * `limit` error that names --max-tree-memory=. */
static inline bool context_trees_are_too_large(const Context *context) {
    return context->memory.arena_bytes > context->limits.tree_memory;
}

#endif

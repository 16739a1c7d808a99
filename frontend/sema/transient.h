/* transient.h: memory that only elaboration needs: the syntax of a body, its block scopes, and the
 * results of lookups. It is released when the body or initializer is done, so an instantiation
 * costs only its typed tree.
 *
 * Code that retains syntax or a block scope, as a lambda does, calls transient_keep; then nothing
 * allocated so far is ever released. Nothing is released in an observed program either, since its
 * observer may look up names in any scope. */
#ifndef FRONTEND_SEMA_TRANSIENT_H
#define FRONTEND_SEMA_TRANSIENT_H

#include "frontend/sema/sema.h"

typedef struct TransientMark {
    ArenaMark mark;
    uint64_t keeps;
} TransientMark;

static inline TransientMark transient_begin(const Sema *sema) {
    return (TransientMark){arena_mark(&sema->transient_arena), sema->transient_keeps};
}

static inline void transient_keep(Sema *sema) { ++sema->transient_keeps; }

static inline void transient_end(Sema *sema, TransientMark transient) {
    if (transient.keeps == sema->transient_keeps && !sema->program->is_observed)
        arena_rewind(&sema->transient_arena, transient.mark);
}

#endif

/* reachability.h: which later declarations are reachable from deferred work, [module.reach].
 *
 * Lookup already hides a name that is declared after its use. A redeclaration can also add to an
 * earlier entity: a class's definition, a default argument, an array's bound, enumerators. Each
 * such addition has a gap, the tokens from the entity's first declaration to the one that makes the
 * addition, and is unreachable while `sema->env.point` is in that gap. The gap of whatever a class
 * defines ends where the outermost class begins, so a complete-class context reaches all of it. */
#ifndef FRONTEND_SEMA_REACHABILITY_H
#define FRONTEND_SEMA_REACHABILITY_H

#include "frontend/sema/sema.h"

static inline bool is_reachable(const Sema *sema, TokenRange gap) {
    return sema->env.point <= gap.begin || sema->env.point >= gap.end;
}
/* Also true for a class that has no definition yet. */
static inline bool class_definition_is_reachable(const Sema *sema, const Entity *class_entity) {
    return is_reachable(sema, class_entity->class_->definition_gap);
}
/* Parameter `index` of `function` must have a default argument. */
bool default_argument_is_reachable(const Sema *sema, const Entity *function, uint32_t index);

/* For an InstantiationContext that has just begun on the syntax at token `at`. Does nothing in a
 * templated entity, whose dependent constructs reach all that precedes the instantiation. */
void set_deferred_point(Sema *sema, TokenIndex at);

/* Records that the namespace or class of the array `variable` learns its bound at token `at`, or
 * with ANYWHERE that only a block has given one so far. The earliest `at` counts. */
void record_array_bound(Sema *sema, const Entity *variable, TokenIndex at);
/* The type of `variable`, without an array bound that is unreachable, [dcl.array]. */
const Type *get_reachable_type(const Sema *sema, const Entity *variable);

#endif

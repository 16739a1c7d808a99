/* operations.h: the traits that ask whether an operation is well formed, [meta.unary.prop] and
 * [meta.rel]. Each tries it from a context that has no special access, and reports only what is not
 * in its immediate context, or an operand that is incomplete. */
#ifndef FRONTEND_SEMA_TRAITS_OPERATIONS_H
#define FRONTEND_SEMA_TRAITS_OPERATIONS_H

#include "frontend/sema/expr/expression.h"

typedef enum OperationProperty {
    OPERATION_VALID,
    OPERATION_NOTHROW,
    OPERATION_TRIVIAL,
    OPERATION_BINDS_TEMPORARY
} OperationProperty;

/* Whether the first of `types` is constructible from the others. */
bool can_construct(Sema *sema, TypeList types, OperationProperty property, Loc loc);
bool can_convert(Sema *sema, const Type *from, const Type *to, OperationProperty property, Loc loc);
bool can_assign(Sema *sema, const Type *to, const Type *from, OperationProperty property, Loc loc);
bool can_destroy(Sema *sema, const Type *type, OperationProperty property, Loc loc);
/* Reports a class, or an array of one, that is incomplete. */
bool require_complete_operand(Sema *sema, const Type *type, Loc loc);

#endif

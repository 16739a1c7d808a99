/* builtin_member.h: the builtins that test which member a pointer to member designates,
 * [meta.member].
 *
 * Each is lowered to comparisons with the members for which the result is true. */
#ifndef FRONTEND_SEMA_EXPR_BUILTIN_MEMBER_H
#define FRONTEND_SEMA_EXPR_BUILTIN_MEMBER_H

#include "frontend/sema/sema.h"

/* The operands are prvalues of member pointer types whose classes are complete. */
Expr *build_is_first_member(Sema *sema, Expr *pointer, Loc loc);
Expr *build_is_corresponding_member(Sema *sema, Expr *first, Expr *second, Loc loc);

#endif

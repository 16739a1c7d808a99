/* condition.h: Clang's enable_if and diagnose_if attributes, which make a call depend on the values
 * of its arguments. A condition that is not constant for a call counts as false. */
#ifndef FRONTEND_SEMA_ENABLE_IF_CONDITION_H
#define FRONTEND_SEMA_ENABLE_IF_CONDITION_H

#include "frontend/sema/template/deduce.h"

bool function_has_enable_if(const Entity *function);
/* Whether two declarations have the same enable_if conditions, without which they are overloads. */
bool enable_if_conditions_match(const Sema *sema, const Entity *a, const Entity *b);
/* A function is better if the other's conditions are a proper prefix of its own. */
Order order_by_enable_if(const Sema *sema, const Entity *first, const Entity *second);

/* `object` and any of `args` may be NULL for unknown, and `args` may be shorter than the parameter
 * list. If the function is not enabled, `*failure` receives the reason. */
bool function_is_enabled(Sema *sema, Entity *function, const Expr *object, ExprList args, Loc loc,
                         PartialDiagnostic *failure);
/* Reports what diagnose_if asks for. False after an error. */
bool diagnose_call(Sema *sema, Entity *function, const Expr *object, ExprList args, Loc loc);

#endif

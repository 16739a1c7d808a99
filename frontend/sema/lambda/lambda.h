/* lambda.h: closure types and captures, [expr.prim.lambda].
 *
 * A closure's operator() is an ordinary member function, or member template, whose scope lies
 * inside the lambda's. A capture is a field, added when the body first needs it; a generic lambda's
 * come from the dependent form of its body. */
#ifndef FRONTEND_SEMA_LAMBDA_LAMBDA_H
#define FRONTEND_SEMA_LAMBDA_LAMBDA_H

#include "frontend/sema/expr/expression.h"

Operand elaborate_lambda(Sema *sema, const Syntax *lambda);
/* An automatic variable, or a binding of one, that belongs to another function than the current
 * one: as captured, or itself where that is no odr-use; else an error. */
Operand lambda_refer_to_outer(Sema *sema, Entity *entity, Loc loc);
/* For each full-expression: captures the outer constants that it turns out to odr-use. */
bool lambda_resolve_odr_uses(Sema *sema, Expr *expr, bool is_discarded);
/* `this` in the body of a lambda: the enclosing object's, as captured. */
Operand lambda_refer_to_this(Sema *sema, Loc loc);
/* Whether it has a lambda-capture, which deletes the default constructor and assignment. */
bool lambda_has_capture_clause(const Lambda *lambda);
/* The conversion function template of a generic lambda, specialized for a pointer type; or NULL. */
Entity *lambda_deduce_conversion(Sema *sema, Lambda *lambda, const Type *target, Loc loc);

/* The scope that holds its init-captures. */
Scope *lambda_get_capture_scope(const Lambda *lambda);

#endif

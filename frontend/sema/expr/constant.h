/* constant.h: the contexts in which the language requires a constant. Each reports at the
 * construct, with the evaluator's diagnostic as a note. `what` names the construct: "array
 * bound". */
#ifndef FRONTEND_SEMA_EXPR_CONSTANT_H
#define FRONTEND_SEMA_EXPR_CONSTANT_H

#include "frontend/sema/expr/expression.h"

/* A converted constant expression of an integral or enumeration `type`; with NULL, an integral
 * constant expression of its own type. The result is an EXPR_INTEGER. */
Expr *elaborate_integer_constant(Sema *sema, const Syntax *syntax, const Type *type,
                                 const char *what);
/* Contextually converted to bool; narrowing is allowed unless `is_strict`, as in noexcept(). */
bool elaborate_bool_constant(Sema *sema, const Syntax *syntax, bool is_strict, const char *what,
                             bool *value);
/* The flags that the language mode adds to every evaluation. */
EvalFlags get_evaluation_flags(const Sema *sema);
/* Evaluates to a tree of constants (bytecode/ast/constant.h). */
Expr *require_constant(Sema *sema, Expr *expr, const char *what);
/* The literal that an arithmetic or enumeration prvalue folds to, or NULL. Reports nothing. */
Expr *try_fold(Sema *sema, Expr *expr);

/* Does nothing in a dependent scope. A false one shows the values that it compared. */
void elaborate_static_assert(Sema *sema, const Syntax *assertion);

#endif

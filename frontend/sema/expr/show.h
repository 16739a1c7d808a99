/* show.h: formatting library values by their logical contents: "abc", {1, 2, 3}, std::nullopt.
 *
 * Their public interfaces can only be used by running them. So a value is shown by an expression,
 * which appends to the evaluation's text. __cxeval_show.h knows the interfaces; this module
 * traverses the ordinary classes and arrays around them. */
#ifndef FRONTEND_SEMA_EXPR_SHOW_H
#define FRONTEND_SEMA_EXPR_SHOW_H

#include "frontend/sema/operand.h"

/* The expression whose value stands for the operand; NULL after an error. */
Expr *build_value_to_show(Sema *sema, Operand operand);
/* Whether `type` must be shown through a library interface, instead of by its data members. */
bool type_needs_showing(Sema *sema, const Type *type);
/* Must precede the calls below. */
void show_prepare(Sema *sema);

/* Each gives a void expression, or NULL after an error. */
Expr *show_value(Sema *sema, Operand value);
Expr *show_members(Sema *sema, Operand object);
/* Evaluates all the values, then shows them with spaces between, then runs `last`. */
Expr *show_values(Sema *sema, ExprList values, Expr *last);
/* For vm_evaluate_and_show; NULL if the data members suffice. Calls show_prepare itself. */
Expr *show_result(Sema *sema, const Expr *result);

#endif

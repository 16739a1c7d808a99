/* false_condition.h: why an assertion's condition is false.
 *
 * The first false operand of a chain of && is shown again with values in place of its operands.
 * That evaluates, which may instantiate and so report; so call this before reporting the error. */
#ifndef FRONTEND_SEMA_EXPR_FALSE_CONDITION_H
#define FRONTEND_SEMA_EXPR_FALSE_CONDITION_H

#include "frontend/sema/sema.h"

typedef struct Explanation {
    Loc loc;
    PartialDiagnostic partial; /* no message if there is nothing to add */
} Explanation;

/* `condition` is what `written` was elaborated to, in the current environment. */
Explanation explain_false_condition(Sema *sema, const Syntax *written, const Expr *condition);

#endif

/* body.h: function bodies, which are elaborated when they are first needed. */
#ifndef FRONTEND_SEMA_STMT_BODY_H
#define FRONTEND_SEMA_STMT_BODY_H

#include "frontend/sema/operand.h"

/* Gives the function its body, if it has a definition by now: from `synthesize`, from its own
 * tokens, or from its template's. Runs in its own instantiation context, deduces a placeholder
 * result, and marks the node invalid after an error. Does nothing if that is done or in
 * progress. */
void function_require_body(Sema *sema, Entity *function, Loc use);

/* Appends to the innermost open block of sema->env.body. */
void body_emit(Sema *sema, Stmt *statement);
/* Of STATEMENTS. */
Operand elaborate_statement_expression(Sema *sema, const Syntax *syntax);

#endif

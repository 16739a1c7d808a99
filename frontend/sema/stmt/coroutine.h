/* coroutine.h: the types in a coroutine's body, [dcl.fct.def.coroutine]. No coroutine is constant,
 * so it is only checked. */
#ifndef FRONTEND_SEMA_STMT_COROUTINE_H
#define FRONTEND_SEMA_STMT_COROUTINE_H

#include "frontend/sema/overload/overload.h"

/* Whether the keyword `op` may stand here, whatever the promise type. Reports if not. */
bool check_coroutine_keyword(Sema *sema, TokenKind op, Loc loc);
/* `op` is TOKEN_CO_AWAIT or TOKEN_CO_YIELD. */
Operand build_suspension(Sema *sema, TokenKind op, Operand operand, CallSite site);
/* `value` may be NULL. */
void emit_coroutine_return(Sema *sema, const Syntax *value, TokenIndex at);

#endif

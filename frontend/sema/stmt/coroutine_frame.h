/* coroutine_frame.h: creating and destroying the coroutine state, [dcl.fct.def.coroutine]. */
#ifndef FRONTEND_SEMA_STMT_COROUTINE_FRAME_H
#define FRONTEND_SEMA_STMT_COROUTINE_FRAME_H

#include "frontend/sema/overload/overload.h"

/* Checks the allocation and deallocation of the current function's state, the copies of its
 * parameters, and the construction and destruction of the lvalue `promise`. Reports the first error
 * at `site`. */
bool check_coroutine_frame(Sema *sema, Operand promise, CallSite site);

#endif

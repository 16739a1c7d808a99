/* function_name.h: __func__, __FUNCTION__ and __PRETTY_FUNCTION__, [dcl.fct.def.general]. */
#ifndef FRONTEND_SEMA_EXPR_FUNCTION_NAME_H
#define FRONTEND_SEMA_EXPR_FUNCTION_NAME_H

#include "frontend/sema/operand.h"

bool is_function_name_variable(const Name *name);
/* The one that `name` is, in the current function. */
Operand elaborate_function_name(Sema *sema, const Name *name, Loc loc);
/* What __func__, or else __PRETTY_FUNCTION__, holds in `function`. */
const char *format_function_name(Sema *sema, const Entity *function, bool is_pretty);

#endif

/* builtin_site.h: the builtins that give the location of their call, [support.srcloc]. In a default
 * argument or default member initializer, that is where it is used. */
#ifndef FRONTEND_SEMA_EXPR_BUILTIN_SITE_H
#define FRONTEND_SEMA_EXPR_BUILTIN_SITE_H

#include "frontend/sema/expr/expression.h"

/* BUILTIN_SOURCE_LOCATION, or FILE, FILE_NAME, FUNCTION, LINE or COLUMN. */
Operand build_site_builtin(Sema *sema, Builtin id, Loc loc);

#endif

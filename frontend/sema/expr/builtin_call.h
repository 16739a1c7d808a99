/* builtin_call.h: calls of the functions in builtins.def. No declaration names them: a call whose
 * unqualified name finds nothing is handled here. */
#ifndef FRONTEND_SEMA_EXPR_BUILTIN_CALL_H
#define FRONTEND_SEMA_EXPR_BUILTIN_CALL_H

#include "frontend/sema/expr/expression.h"

/* `name` in full, as __has_builtin is given it. */
bool is_builtin_function(const char *name);
/* For __has_builtin: whether it is one that a program in this language can call. */
bool is_builtin_available(const char *name, Language language);
/* Reports if the first declaration of a C++ `function` conflicts with a builtin of its name. */
bool check_builtin_redeclaration(Sema *sema, const Entity *function);
/* Of a CALL whose callee is a NAME of one. */
Operand elaborate_builtin_call(Sema *sema, const Syntax *call);

#endif

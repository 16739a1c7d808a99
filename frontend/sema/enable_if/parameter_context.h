/* parameter_context.h: the scope for expressions that name a function's parameters, and are
 * evaluated for a call that is resolved but not executed. A non-constant argument or object is
 * unknown. */
#ifndef FRONTEND_SEMA_ENABLE_IF_PARAMETER_CONTEXT_H
#define FRONTEND_SEMA_ENABLE_IF_PARAMETER_CONTEXT_H

#include "frontend/sema/expr/expression.h"

/* A function's `this` and parameters, redeclared. */
typedef struct ParameterContext {
    Entity *function;
    Scope *scope;
    VEC(Local *) params;
} ParameterContext;

/* The parameters take their names from `declarator`, which has no syntax if they have none. */
bool parameter_context_declare(Sema *sema, ParameterContext *context, Entity *function,
                               ScopedSyntax declarator);
/* Enters `context` for a constant expression. Returns the environment to restore. */
Environment parameter_context_enter(Sema *sema, const ParameterContext *context);
/* `object` and any of `args` may be NULL; `args` may omit trailing ones. Borrows all three. */
CallBindings parameter_context_get_bindings(Sema *sema, const ParameterContext *context,
                                            const Expr *object, ExprList args);

/* Declares the parameters of the function or constructor that `call` invokes, with the names from
 * its definition, and sets `*bindings` to the arguments. Reports any other operand. */
bool parameter_context_declare_for_call(Sema *sema, Operand call, ParameterContext *context,
                                        CallBindings *bindings);

#endif

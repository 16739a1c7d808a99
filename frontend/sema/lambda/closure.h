/* closure.h: a lambda under elaboration, as this directory's files share it. */
#ifndef FRONTEND_SEMA_LAMBDA_CLOSURE_H
#define FRONTEND_SEMA_LAMBDA_CLOSURE_H

#include "frontend/sema/lambda/lambda.h"

#include "frontend/sema/lambda/messages.def"

typedef struct Capture {
    Entity *entity; /* NULL for `this` */
    Entity *field;
    bool by_reference; /* of `this`: the field holds the pointer, not the object */
} Capture;

/* A use of an outer constant that is not captured, as long as it turns out to be only read. */
typedef struct AssumedRead {
    Expr *use;
    Entity *entity;
} AssumedRead;

struct Lambda {
    const Syntax *syntax;
    Scope *scope;      /* encloses the closure's scope; holds the init-captures */
    Entity *enclosing; /* the function whose body contains it, or NULL */
    Entity *closure;
    Entity *call; /* operator(), or its template */
    VEC(Capture) captures;
    ExprList values; /* what initializes each capture's field */
    Map invokers;    /* maps a specialization of operator() to its conversion function */
};

static inline bool lambda_has_default(const Lambda *lambda) {
    return lambda->syntax->op != TOKEN_END;
}
/* The DECLARATION of operator(). */
const Syntax *lambda_get_declaration(const Lambda *lambda);

/* The captures between the brackets, in the environment around the lambda. */
bool capture_explicitly(Sema *sema, Lambda *lambda);
/* Captures an entity, or with NULL `this`, by the lambda's default, unless it is captured. */
bool capture_implicitly(Sema *sema, Lambda *lambda, Entity *entity, Loc loc);
/* Whether it is a variable or binding that a lambda would have to capture to odr-use. */
bool entity_needs_capture(const Entity *entity);
/* Checks the body of a generic lambda if this is its definition, and adds its implicit captures. */
void bind_generic_lambda(Sema *sema, Lambda *lambda);

/* The conversion to a pointer to function, for a lambda with empty brackets. */
void declare_pointer_conversion(Sema *sema, Lambda *lambda);

#endif

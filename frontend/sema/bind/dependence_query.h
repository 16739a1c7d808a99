/* dependence_query.h: what dependence.c and name_dependence.c share. */
#ifndef FRONTEND_SEMA_BIND_DEPENDENCE_QUERY_H
#define FRONTEND_SEMA_BIND_DEPENDENCE_QUERY_H

#include "frontend/sema/bind/dependence.h"

typedef struct DependenceQuery {
    Sema *sema;
    bool is_remaining;
    bool is_boolean;    /* DEPENDENCE_VALUE may stand for DEPENDENCE_TYPE */
    bool is_nested;     /* the syntax has parameters in scope that the current scope lacks */
    bool is_expanded;   /* it is in an expansion, so a pack stands for all of its elements */
    bool is_definition; /* known only from CACHE_DEPTH on: no enclosing template has arguments */
    uint8_t depth;      /* of the recursion, up to CACHE_DEPTH */
} DependenceQuery;

static inline Dependence get_max_dependence(Dependence a, Dependence b) { return a > b ? a : b; }
static inline Dependence to_value_dependence(Dependence dependence) {
    return dependence ? DEPENDENCE_VALUE : DEPENDENCE_NONE;
}
static inline Dependence to_type_dependence(Dependence dependence) {
    return dependence ? DEPENDENCE_TYPE : DEPENDENCE_NONE;
}
static inline bool is_decided(DependenceQuery query, Dependence dependence) {
    return dependence >= (query.is_boolean ? DEPENDENCE_VALUE : DEPENDENCE_TYPE);
}

/* For a caller that asks only whether there is any. What is kept on a node must be exact. */
static inline DependenceQuery make_boolean_query(DependenceQuery query) {
    query.is_boolean = query.is_remaining;
    return query;
}

/* dependence.c */
Dependence compute_children(DependenceQuery query, const Syntax *syntax);
/* Whether an initializer can complete the type that they give: a placeholder, a class template or
 * an array of unknown bound. `declarator` may be NULL. */
bool may_be_deduced(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
Dependence compute_syntax(DependenceQuery query, const Syntax *syntax);

/* name_dependence.c */
Dependence compute_name_dependence(DependenceQuery query, const Syntax *name);
Dependence compute_this_dependence(DependenceQuery query);
/* A field of the current instantiation has its declared type, [temp.dep.expr]. */
Dependence compute_member_dependence(DependenceQuery query, const Syntax *access);

#endif

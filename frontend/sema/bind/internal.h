/* internal.h: what the check_*.c files share. */
#ifndef FRONTEND_SEMA_BIND_INTERNAL_H
#define FRONTEND_SEMA_BIND_INTERNAL_H

#include "frontend/sema/bind/check.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/internal.h"

struct CheckState {
    VEC(const Syntax *) queue; /* DECLARATIONs whose bodies are still to be checked */
    VEC(Lazy) contexts;        /* other complete-class contexts, of classes that were incomplete */
    bool is_draining;
    ScopedSyntaxList checked;
    VEC(Expr *) operands; /* of the expressions being checked, in a lambda that names constants */
};

struct CheckState *get_check_state(Sema *sema);

/* One check, which counts as a failure only the errors that it reports. */
typedef struct DefinitionCheck {
    Environment saved;
    uint64_t failures, reported_errors;
} DefinitionCheck;

DefinitionCheck definition_check_begin(Sema *sema, Scope *scope);
void definition_check_end(Sema *sema, const DefinitionCheck *check);

/* check_syntax.c and check_declaration.c. These check in the current scope, and return false after
 * an error. */

typedef enum NameRole {
    NAME_ROLE_ORDINARY,
    NAME_ROLE_CALLEE, /* argument-dependent lookup may find it later */
    NAME_ROLE_CLASS,  /* a qualifier or a base: lookup ignores variables and functions */
} NameRole;

/* Any syntax that elaboration has no dependent form for, such as a TYPE_ID or a FOLD. */
bool check_dependent_syntax(Sema *sema, const Syntax *syntax);
bool check_dependent_children(Sema *sema, const Syntax *syntax);
bool check_name_lookup(Sema *sema, const Syntax *name, NameRole role);
bool check_template_arguments(Sema *sema, const Syntax *name);
/* SPECIFIERS outside a type-only context, [temp.res.general]. */
bool check_typename_keyword(Sema *sema, const Syntax *specifiers);
/* The head, which may be NULL, and the DECLARATION of a lambda's operator(). */
bool check_lambda_declarator(Sema *sema, const Syntax *head, const Syntax *declaration);

/* The DECLARATOR of a parameter or field, for its initializer; or with no `specifiers`, a noexcept
 * condition. */
void check_queued_context(Sema *sema, Lazy context);

/* check_body.c. In these, a function's `type` is NULL if it is in error. */

/* What owns the local variables of a body under check. */
Entity *make_checked_function(Sema *sema, Entity *parent, const Name *name, const Type *type,
                              TokenIndex at);
const Type *elaborate_checked_type(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                   const Name *name, const Entity *this_class);
const Type *get_result_type(Sema *sema, const Type *type);
/* In the scope around the parameters, whose errors belong to the check of the declaration.
 * `this_type` is NULL if that scope gives it, or if there is none. */
void check_statements(Sema *sema, const Syntax *declarator, const Type *this_type, Body body);

/* check_lambda.c */
void check_nested_lambda(Sema *sema, const Syntax *lambda);
/* Reports an odr-use of a local variable that a lambda between it and `name` does not capture. */
void check_is_captured(Sema *sema, const Syntax *name);
void check_this_is_captured(Sema *sema, Loc loc);
/* Whether `*this` denotes a copy that a non-mutable lambda has captured. */
bool is_this_const_capture(const Sema *sema);
/* Whether a NAME denotes a copy that a non-mutable lambda has captured. */
bool is_const_capture(Sema *sema, const Syntax *name);

#endif

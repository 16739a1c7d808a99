/* checker.h: the walk of check_syntax.c, for check_declaration.c. Each function returns false
 * after an error, and true for NULL. */
#ifndef FRONTEND_SEMA_BIND_CHECKER_H
#define FRONTEND_SEMA_BIND_CHECKER_H

#include "frontend/sema/bind/internal.h"

typedef struct Checker {
    Sema *sema;
    /* False in an instantiation of the enclosing class, which substitutes into neither constraints
     * nor initializers, [temp.inst]. */
    bool is_definition;
    bool checks_access;
    bool parameters_need_typename;
    bool is_namespace_specifier; /* of a declaration at namespace scope, other than an alias */
} Checker;

bool check_list(Checker checker, const Syntax *list);
bool check_children(Checker checker, const Syntax *syntax);
bool check_arguments(Checker checker, const Syntax *name);
bool check_type_constraint(Checker checker, const Syntax *name);
/* [temp.constr.atomic] */
bool check_constraint(Checker checker, const Syntax *constraint);
bool check_specifiers(Checker checker, const Syntax *specifiers);
/* An initializer, default argument or noexcept condition, which may still be TOKENS. */
bool check_deferred(Checker checker, const Syntax *syntax);
/* Of a variable, a field or a parameter. */
bool check_variable_initializer(Checker checker, const Syntax *specifiers,
                                const Syntax *declarator);
/* Takes what check_queued_context does, and queues it if an enclosing class is still incomplete,
 * [class.mem.general]. */
bool check_complete_class_context(Checker checker, const Syntax *specifiers, const Syntax *syntax);
bool check_parameter_type(Checker checker, const Syntax *parameter);
bool check_declarator(Checker checker, const Syntax *declarator, const Entity *this_class);
/* True for NULL. */
bool check_syntax(Checker checker, const Syntax *syntax);
Checker make_checker(Sema *sema);

#endif

/* dependence.h: which syntax depends on a template parameter, [temp.dep].
 *
 * There are two questions. Dependence in the template's definition is the same in every
 * instantiation, so it is computed once and kept on the node; it decides what binds at the
 * definition. Remaining dependence is what is left once the current scope's template arguments are
 * substituted; syntax that has any cannot be elaborated yet. Both must be asked in a scope in which
 * the syntax stands. */
#ifndef FRONTEND_SEMA_BIND_DEPENDENCE_H
#define FRONTEND_SEMA_BIND_DEPENDENCE_H

#include "frontend/sema/sema.h"

Dependence compute_dependence(Sema *sema, const Syntax *syntax);

/* In the template's definition. Of an expression or a type; DEPENDENCE_NONE for NULL. */
static inline Dependence get_dependence(Sema *sema, const Syntax *syntax) {
    if (!syntax || sema->language.is_c) return DEPENDENCE_NONE;
    return syntax->has_dependence ? syntax->dependence : compute_dependence(sema, syntax);
}
static inline bool is_type_dependent(Sema *sema, const Syntax *syntax) {
    return get_dependence(sema, syntax) == DEPENDENCE_TYPE;
}
/* Of the type that SPECIFIERS and a DECLARATOR give. Either may be NULL. */
static inline Dependence get_type_dependence(Sema *sema, const Syntax *specifiers,
                                             const Syntax *declarator) {
    return get_dependence(sema, specifiers) || get_dependence(sema, declarator) ? DEPENDENCE_TYPE
                                                                                : DEPENDENCE_NONE;
}
/* Of a name that denotes the variable which they declare; its initializer counts too. */
Dependence get_variable_dependence(Sema *sema, const Syntax *specifiers, const Syntax *declarator);

/* Whether some template around `scope` has its arguments. */
bool has_template_arguments(const Scope *scope);
Dependence get_remaining_dependence(Sema *sema, const Syntax *syntax);
/* Whether any remains. False at once if the current scope is not dependent. */
bool syntax_is_dependent(Sema *sema, const Syntax *syntax);
/* Whether the type of a variable that they declare remains dependent. */
bool variable_type_is_dependent(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* Whether a NAME finds a non-static member, so that a dependent `this` is its implied object. */
bool needs_dependent_this(Sema *sema, const Syntax *name);
/* The type of the object of a MEMBER, with its qualifiers, if its declaration makes that the
 * current instantiation; otherwise NULL. */
const Type *get_current_instantiation_object(Sema *sema, const Syntax *access);

/* Whether it has only numbers and integral template parameters. Nothing can refer to the tree of
 * such an expression, so that may be transient. */
bool syntax_is_plain_arithmetic(Sema *sema, const Syntax *syntax);

#endif

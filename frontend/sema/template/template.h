/* template.h: declaring templates, naming their specializations, and instantiating those, [temp].
 *
 * A template is its syntax and its enclosing scope. A class template also has a pattern: the class
 * that its definition gives when each parameter is bound to itself. */
#ifndef FRONTEND_SEMA_TEMPLATE_TEMPLATE_H
#define FRONTEND_SEMA_TEMPLATE_TEMPLATE_H

#include "frontend/sema/template/term.h"

/* Must be called first. In C++, declares __make_integer_seq and __type_pack_element. */
void template_declare_builtins(Sema *sema);

/* A template head as the parser reads it: a SCOPE_TEMPLATE, current until scope_pop, which binds
 * each parameter to itself. `head` is the TEMPLATE, which the parser has yet to complete. */
void template_open(Sema *sema, const Syntax *head);
void template_add_parameter(Sema *sema, const Syntax *parameter);
/* For class_begin, when the current scope is a template head: the class that this CLASS defines (a
 * pattern, an explicit specialization, or a member class of either), with its `members` scope
 * placed in the right environment. Never NULL. */
Entity *template_begin_class(Sema *sema, const Syntax *class_syntax);
/* A whole TEMPLATE or INSTANTIATION, in the scope around it, with every head closed. A class that
 * template_begin_class has seen in this scope is not declared again. Returns what it declares. */
Entity *template_declare(Sema *sema, const Syntax *declaration);

/* Reports if a member of `owner` can be declared outside it only under a template head. */
bool check_needs_no_head(Sema *sema, const Entity *owner, Loc loc);

/* Whether a member-declarator of a templated class, which has no parameter list, gets a function
 * type from a typedef in the template's definition. A template argument cannot give it one,
 * [temp.spec.general]. */
bool is_member_function_by_typedef(Sema *sema, const Syntax *specifiers, const Syntax *declarator);

/* Whether a name of this entity can be followed by template arguments, and then the template:
 * itself, or the primary template of an injected-class-name. Else NULL. */
Entity *get_named_template(Entity *entity);
/* The template named by `named`, with the arguments of the NAME. A class is declared, but not
 * instantiated. */
const Type *elaborate_template_type(Sema *sema, Entity *named, const Syntax *name);
/* Likewise, a variable template's specialization, or a concept-id's value. */
Operand elaborate_template_value(Sema *sema, Entity *template_entity, const Syntax *name);
/* The one that a NAME with arguments denotes, or NULL on failure. Nothing is instantiated. */
const Specialization *template_find_specialization(Sema *sema, Entity *template_entity,
                                                   const Syntax *name);
/* The type that a class or alias template gives for `arguments`. */
const Type *template_apply(Sema *sema, Entity *template_entity, TermList arguments, Loc loc);
/* A function template's own declaration, with dependent types, resolved: a function entity. */
Entity *template_get_function_pattern(Sema *sema, Entity *function_template);

/* Defines a class that is a specialization or a member of one, if a definition is there by now. */
void instantiate_class(Sema *sema, Entity *class_entity, Loc use);
/* For a local class that was just defined from its CLASS: its members are instantiated with the
 * function around it, [temp.inst]. */
void instantiate_local_class(Sema *sema, Entity *class_entity, const Syntax *definition);
/* For a templated function, variable or enumeration with no definition of its own: finds the
 * template's or the out-of-line one, and sets callable->source.definition or variable->initializer.
 */
bool instantiate_find_definition(Sema *sema, Entity *entity, Loc use);

/* At the end of the unit, reports explicit instantiations with no definition, [temp.explicit]. */
void finish_explicit_instantiations(Sema *sema);
/* Whether an explicit instantiation declaration leaves its definition to another unit. */
bool is_instantiated_elsewhere(Sema *sema, const Entity *entity);

Operand elaborate_requires_expression(Sema *sema, const Syntax *syntax);
/* The trailing requires-clause of a function that is no template specialization; true without one.
 * A failure is an error of the current environment, so use a SfinaeTrap to query it. */
bool function_constraints_hold(Sema *sema, Entity *function, Loc loc);
/* If `condition` is a concept-id or requires-expression that is false, adds notes on why. */
bool constraint_explain(Sema *sema, const Syntax *condition);
/* Whether `a` and `b` correspond, [basic.scope.scope], regardless of their scopes. */
bool function_templates_correspond(Sema *sema, Entity *a, Entity *b);
/* Likewise, but their return types must be the same too, [temp.over.link]. */
bool function_templates_are_equivalent(Sema *sema, Entity *a, Entity *b);
/* For a redeclaration: whether two functions' trailing requires-clauses are equivalent. */
bool function_constraints_match(Sema *sema, Entity *a, Entity *b);

#endif

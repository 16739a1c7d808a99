/* check.h: diagnosing a template before it has template arguments, [temp.res.general].
 *
 * The check is ordinary elaboration in the template's dependent scope, with
 * `env.definition_check` set. There, a type-dependent expression fails without a diagnostic, as an
 * operand that is already in error does, and a value-dependent one has its type and no value. So
 * every non-dependent construct meets the rules that it would meet outside a template. The trees
 * are dropped, and nothing is odr-used. System headers are not checked. */
#ifndef FRONTEND_SEMA_BIND_CHECK_H
#define FRONTEND_SEMA_BIND_CHECK_H

#include "frontend/sema/decl/declare.h"

typedef struct TemplateDeclaration TemplateDeclaration;

/* Reports the errors in `declaration`, whose `head` is NULL for a member of a pattern that is no
 * template itself. Its `declarator` may also be a STATIC_ASSERT, an ENUMERATOR, or the SPECIFIERS
 * of a friend type. The access rights of `entity`, which may be NULL, apply to its template
 * parameters. */
void check_dependent_declaration(Sema *sema, const TemplateDeclaration *declaration,
                                 Entity *entity);

/* The body of a templated function is a complete-class context, so its check waits in a queue until
 * the outermost declaration around it has ended. `declaration` is the function's DECLARATION. */
void queue_definition_check(Sema *sema, const Syntax *declaration);
void check_queued_definitions(Sema *sema);
/* The body of a generic lambda whose closure type is being defined, in the scope of its template
 * parameters. This captures what the body odr-uses. In an instantiation it reports nothing. */
void check_generic_lambda(Sema *sema, Lambda *lambda, const Syntax *declaration, const Type *type);
/* In an observed program: the DECLARATORs of the bodies that have been checked. */
ScopedSyntaxList get_checked_definitions(Sema *sema);

/* For elaboration, while `env.definition_check` is set. */

typedef Operand Elaborator(Sema *sema, const Syntax *syntax);
/* Any expression. `elaborate` takes one of its kind that has no dependent part of its own. */
Operand check_expression(Sema *sema, const Syntax *syntax, Elaborator *elaborate);
/* Whether a NAME in an expression is dependent, and then `*result` stands for it. */
bool check_dependent_name(Sema *sema, const Syntax *name, bool is_callee, Operand *result);
/* An expression or initializer whose context is dependent, so that no conversion is known. */
void check_unconverted(Sema *sema, const Syntax *syntax);
/* Declares the names of a declarator of a block that cannot be elaborated. */
void check_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* For such a declarator in a declaration statement. */
void check_reference_is_initialized(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* The SPECIFIERS of a declaration in a block, which may define a class or an enumeration. */
void check_local_tag(Sema *sema, const Syntax *specifiers);
/* The MEM_INITIALIZERs of a constructor. */
void check_mem_initializers(Sema *sema, const Syntax *initializers);

/* An operand of a known type whose evaluation fails without a diagnostic. */
Operand make_value_dependent_operand(const Type *type, Category category, Loc loc);
/* Whether the value of `expr` may need such an operand. */
bool expr_is_value_dependent(Sema *sema, const Expr *expr);

#endif

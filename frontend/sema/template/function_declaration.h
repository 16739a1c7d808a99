/* function_declaration.h: what the files that declare templated functions share.
 *
 * A library declares thousands of templated functions and uses few, so a signature is elaborated
 * only if the syntax cannot decide whether two declarations correspond. */
#ifndef FRONTEND_SEMA_TEMPLATE_FUNCTION_DECLARATION_H
#define FRONTEND_SEMA_TEMPLATE_FUNCTION_DECLARATION_H

#include "frontend/sema/template/templated_declaration.h"

static inline bool is_function_definition(const Syntax *declarator) {
    return (declarator->flags & (SYN_HAS_BODY | SYN_DEFAULTED | SYN_DELETED)) != 0;
}

/* function_signature.c */

/* These two are false if the syntax alone shows that the declarations do not correspond. */
bool function_declarators_may_match(const Syntax *first, const Syntax *second);
bool template_declarations_may_match(const TemplateDeclaration *a, const TemplateDeclaration *b);
/* The get_corresponding_type and the trailing requires-clause of `function`, as one uniqued term.
 */
const TemplateTerm *get_function_signature(Sema *sema, const Entity *function, bool with_result);
/* [defns.signature.templ]; NULL if the declaration is in error. */
const TemplateTerm *get_function_template_signature(Sema *sema, Template *template_);
/* The function that `templated` declares, bound to no name; NULL after an error. */
Entity *elaborate_unbound_function(Sema *sema, const TemplatedDeclaration *templated);

/* declare_member_function.c */

/* The member of `templated->owner` that has the signature of `declared`, or NULL. */
Entity *find_corresponding_member(Sema *sema, const TemplatedDeclaration *templated,
                                  const Entity *declared);
Entity *declare_pattern_member(Sema *sema, const TemplatedDeclaration *templated);

/* specialize_function.c */

Entity *specialize_function(Sema *sema, const TemplatedDeclaration *templated);

#endif

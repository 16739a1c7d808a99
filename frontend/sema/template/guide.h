/* guide.h: class template argument deduction, [over.match.class.deduct].
 *
 * Every guide is a function template, so that overload resolution treats it as any other. */
#ifndef FRONTEND_SEMA_TEMPLATE_GUIDE_H
#define FRONTEND_SEMA_TEMPLATE_GUIDE_H

#include "frontend/sema/template/unify.h"

typedef enum GuideKind {
    GUIDE_AS_WRITTEN,
    GUIDE_FOR_CLASS, /* has the class template's parameters, then the constructor's */
    GUIDE_IN_CLASS,  /* one of those, with the class template's parameters bound */
    GUIDE_FOR_ALIAS, /* has the alias template's parameters, then those of `source` */
} GuideKind;

typedef struct Guide {
    GuideKind kind;
    Template *owner;   /* the class or alias template */
    Template *source;  /* the guide that this one is derived from */
    Template *derived; /* that inherits the constructors; then `owner` is an alias for its base */
    const Type *result;
    uint32_t first_forwarding;
    GuideOrigin origin;
} Guide;

void guide_declare(Sema *sema, const TemplateDeclaration *declaration);
/* As function_elaborate, in the current scope. */
Entity *guide_elaborate(Sema *sema, const Template *guide);
/* As function_specialize, for GUIDE_FOR_CLASS and GUIDE_FOR_ALIAS. */
Entity *guide_specialize(Sema *sema, Template *guide, TermList deduced, Loc loc);
const Type *deduce_class(Sema *sema, Entity *template_entity, Initializer initializer);

Template *guide_new(Sema *sema, const TemplateDeclaration *declaration, Guide guide);
/* Appends the implicit guides for the constructors of `owner`. */
void add_constructor_guides(Sema *sema, Template *owner, EntityList *guides);
/* The GUIDE_IN_CLASS for `guide` and `class_arguments`, or NULL if substitution fails. */
Template *guide_bind_class_arguments(Sema *sema, Template *guide, TermList class_arguments,
                                     Loc loc);
/* NULL if `source` cannot give a type that the alias names. */
Template *make_alias_guide(Sema *sema, Template *alias, Template *source, Loc loc);
Entity *alias_guide_specialize(Sema *sema, Template *guide, TermList deduced, Loc loc);
/* For each base whose constructors it inherits, an alias template with the same parameters. */
TemplateList make_inherited_base_aliases(Sema *sema, Template *derived);
/* The type that `alias` denotes, in terms of parameters that are distinct from any guide's. */
const Type *get_alias_defining_type(Sema *sema, Template *alias, Loc loc);
/* Reports unless the alias template gives `type` for some `arguments`, which may be NULL. */
bool alias_can_name(Sema *sema, Template *alias, const Type *type, TermList *arguments, Loc loc);

bool template_is_aggregate(Sema *sema, Template *template_);
/* Deduces by the aggregate deduction candidate. `known` is NULL, or a specialization whose
 * non-dependent arguments override the deduced ones. */
const Type *deduce_aggregate(Sema *sema, Template *template_, const Type *known,
                             Initializer initializer);

#endif

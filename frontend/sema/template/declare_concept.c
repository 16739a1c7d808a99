/* declare_concept.c: concept definitions, [temp.concept]. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/template/templated_declaration.h"

static bool check_concept_context(Sema *sema, const Syntax *head, Loc loc) {
    if (sema->env.scope->kind != SCOPE_NAMESPACE)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_concept_scope));
    if (!head->head.parameters)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_cannot_specialize, arg_string("a concept")));
    return true;
}

Entity *declare_concept(Sema *sema, const Syntax *head, const Syntax *definition) {
    Scope *scope = sema->env.scope;
    Loc loc = sema_loc(sema, definition);
    if (!check_concept_context(sema, head, loc)) return NULL;
    Template *template_ = template_new(sema, TEMPLATE_CONCEPT, definition->name, definition->at,
                                       &(TemplateDeclaration){head, scope, NULL, definition});
    Entity *entity = template_->entity;
    if (!entity->is_system && head_get_constraints(sema, head))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_constrained_concept));
    if (!check_name_is_free(sema, scope, entity, loc)) return NULL;
    if (!entity->is_system) {
        check_parameter_order(sema, template_prepare(sema, template_));
        check_dependent_declaration(sema, &template_->first, entity);
    }
    scope_bind(sema, scope, definition->name, entity)->visible_from = definition->range.end;
    return entity;
}

/* current_instantiation.c: the class pattern that a dependent type names, [temp.dep.type]. */
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/internal.h"

/* Whether the declaration being read has a head like that of a class template's definition. */
static bool has_equivalent_head(Sema *sema, const Entity *pattern) {
    Scope *own = pattern->members->parent;
    for (Scope *scope = sema->env.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_TEMPLATE && scope->template_depth == own->template_depth &&
            scope->head.parameters.count) {
            Scope *open = head_open(sema, scope->head.syntax, scope->parent);
            return head_get_signature(sema, open, true) == head_get_signature(sema, own, true);
        }
    return false;
}

/* Partial specializations may differ only in their constraints, [temp.mem.func]. */
static Entity *find_pattern_class(Sema *sema, const Template *primary, const Type *type) {
    Entity *chosen = primary->pattern && primary->pattern->type == type ? primary->pattern : NULL;
    for (uint32_t i = 0; i < primary->partials.count; ++i) {
        Entity *pattern = primary->partials.items[i]->pattern;
        if (pattern && pattern->type == type && (!chosen || has_equivalent_head(sema, pattern)))
            chosen = pattern;
    }
    return chosen;
}

static Entity *find_declared_pattern_class(Sema *sema, const Type *type) {
    const TemplateTerm *term = type->term;
    if (term->kind == TERM_SPECIALIZATION) {
        const Entity *named = term->children.items[0]->entity;
        bool is_class = named && entity_is_template(named, TEMPLATE_CLASS);
        return is_class ? find_pattern_class(sema, named->template_, type) : NULL;
    }
    const Entity *owner =
        term->kind == TERM_MEMBER ? find_current_instantiation(sema, term->type, true) : NULL;
    const Binding *member =
        owner ? find_own_binding(owner->members, term->name, ENTITY_CLASS) : NULL;
    return member ? member->entity : NULL;
}

Entity *find_current_instantiation(Sema *sema, const Type *type, bool is_declarative) {
    type = type->unqualified;
    if (type->kind != TYPE_TERM) return NULL;
    for (const Scope *link = sema->env.scope; link && link->is_dependent; link = link->parent) {
        const Scope *scope = scope_resolve_proxy(link);
        if (scope->kind == SCOPE_CLASS && scope->entity->type == type) return scope->entity;
    }
    return is_declarative ? find_declared_pattern_class(sema, type) : NULL;
}

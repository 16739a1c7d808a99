/* conflict.c: which declarations may share a name in one scope, [basic.scope.scope]. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/template/template.h"

bool report_conflict(Sema *sema, Loc loc, const PartialDiagnostic *partial, const Entity *earlier) {
    if (earlier->is_invalid) return sema_fail(sema);
    sema_error(sema, loc, partial);
    if (earlier->at)
        sema_note(sema, entity_get_loc(sema, earlier),
                  PARTIAL_DIAGNOSTIC(note_earlier_declaration, arg_entity(earlier)));
    return false;
}

static bool can_hide_tag(const Entity *entity) {
    if (entity->kind == ENTITY_BINDING && entity->binding.variable)
        return entity_is_anonymous_union_member(entity);
    return !entity_is_type(entity) && entity->kind != ENTITY_NAMESPACE &&
           (entity->kind != ENTITY_TEMPLATE || entity->template_kind == TEMPLATE_FUNCTION);
}

static bool can_coexist(const Sema *sema, const Entity *a, const Entity *b) {
    if (a == b || a->kind == ENTITY_DEPENDENT || b->kind == ENTITY_DEPENDENT) return true;
    if (entity_is_overloadable(a) && entity_is_overloadable(b)) return true;
    if (sema->language.is_c && entity_is_tag(a) != entity_is_tag(b)) return true;
    if (entity_is_type(a) && entity_is_type(b)) return a->lazy || b->lazy || a->type == b->type;
    return (entity_is_tag(a) && can_hide_tag(b)) || (entity_is_tag(b) && can_hide_tag(a));
}

/* `_` may be declared again as an automatic variable or a binding. */
static bool is_name_independent(const Sema *sema, const Scope *scope, const Entity *entity) {
    if (sema->language.is_c || scope->kind == SCOPE_NAMESPACE || !name_is(entity->name, "_"))
        return false;
    return entity->kind == ENTITY_BINDING || entity->kind == ENTITY_PACK ||
           (entity->kind == ENTITY_VARIABLE && entity->variable->local);
}

/* A friend class or a block-scope extern variable is a member of its namespace even while lookup
 * cannot find it, [basic.link]. */
static bool is_reserved_by_hidden(const Sema *sema, const Scope *scope, const Entity *hidden,
                                  const Entity *entity) {
    if (scope->kind != SCOPE_NAMESPACE || sema->language.is_c || entity->is_system ||
        entity->parent != hidden->parent)
        return false;
    return hidden->kind != ENTITY_VARIABLE || entity_is_overloadable(entity) ||
           entity->kind == ENTITY_NAMESPACE || entity->kind == ENTITY_ALIAS;
}

static bool check_against(Sema *sema, const Scope *scope, const Entity *entity, Loc loc) {
    for (const Binding *binding = scope_get_bindings(scope, entity->name); binding;
         binding = binding->next) {
        const Entity *earlier = binding->entity;
        if (binding->is_hidden && !is_reserved_by_hidden(sema, scope, earlier, entity)) continue;
        if (earlier->kind == ENTITY_ALIAS && earlier->lazy && entity_is_tag(entity) &&
            !entity->is_system)
            entity_resolve(sema, binding->entity, loc);
        if (can_coexist(sema, earlier, entity)) continue;
        DiagnosticArg name = arg_name(entity->name);
        if (earlier->is_invalid || entity->is_invalid) return sema_fail(sema);
        if (earlier->kind == ENTITY_ALIAS && entity->kind == ENTITY_ALIAS)
            return report_conflict(sema, loc,
                                   PARTIAL_DIAGNOSTIC(msg_different_type, name,
                                                      arg_type(entity->type),
                                                      arg_type(earlier->type)),
                                   earlier);
        const Message *message =
            earlier->kind == entity->kind ? &msg_redefinition : &msg_different_kind;
        return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(*message, name), earlier);
    }
    return true;
}

bool check_hides_no_template_parameter(Sema *sema, const Entity *entity) {
    return entity->is_system || !entity->name ||
           !names_template_parameter(sema, entity->name, entity->at) ||
           sema_error(sema, entity_get_loc(sema, entity),
                      PARTIAL_DIAGNOSTIC(msg_hides_template_parameter, arg_name(entity->name)));
}

bool check_name_is_free(Sema *sema, const Scope *scope, const Entity *entity, Loc loc) {
    if (!entity->name || is_name_independent(sema, scope, entity)) return true;
    if (!check_hides_no_template_parameter(sema, entity)) return false;
    if (!check_against(sema, scope, entity, loc)) return false;
    if (!scope->extends_parent) return true;
    /* A lambda's init-captures are in the same scope as its parameters, [basic.scope.lambda]. */
    const Entity *function = scope->parent->kind == SCOPE_FUNCTION ? scope->parent->entity : NULL;
    const Lambda *lambda = function ? function->callable->lambda : NULL;
    return check_against(sema, scope->parent, entity, loc) &&
           (!lambda || check_against(sema, lambda_get_capture_scope(lambda), entity, loc));
}

Binding *find_own_binding(const Scope *scope, const Name *name, EntityKind kind) {
    Binding *binding = name ? scope_get_bindings(scope, name) : NULL;
    while (binding && (binding->is_using || binding->entity->kind != kind)) binding = binding->next;
    return binding;
}

Binding *bind_declared(Sema *sema, const DeclaratorInfo *declared, Entity *entity) {
    Binding *binding = scope_bind(sema, declared->decl_scope, declared->name, entity);
    binding->visible_from = declared->declarator->range.end;
    return binding;
}

/* default_member_init.c: default member initializers, and where they are available,
 * [class.mem.general], [class.base.init]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/reachability.h"

/* The class whose object `this` is in the initializers of `class_entity`'s members. */
static const Entity *get_enclosing_named_class(const Entity *class_entity) {
    while (class_entity->class_->is_anonymous && entity_is_member(class_entity))
        class_entity = class_entity->parent;
    return class_entity;
}

static Expr *elaborate_default_value(Sema *sema, const Entity *field) {
    const Syntax *declarator = field->field.initializer.syntax;
    const Syntax *written = declarator->declarator.initializer;
    set_deferred_point(sema, written->at);
    written = get_deferred_expression(sema, written);
    if (!written) return NULL;
    Initializer initializer = elaborate_initializer(
        sema, written, (declarator->flags & SYN_EQUALS) != 0, entity_get_loc(sema, field));
    return initialize(sema, field->type, initializer);
}

static Expr *require_default_value(Sema *sema, Entity *field, Loc use) {
    Map *in_progress = &get_classes_state(sema)->fields_in_progress;
    Scope *scope = scope_new(sema, SCOPE_FUNCTION, field->field.initializer.scope, NULL);
    scope->this_type = type_get_pointer(get_enclosing_named_class(field->parent)->type);
    InstantiationContext instantiation;
    if (!instantiation_context_begin(
            sema, &instantiation, scope, use,
            PARTIAL_DIAGNOSTIC(note_in_member_initializer, arg_entity(field))))
        return NULL;
    map_put(sema->arena, in_progress, field, field);
    uint64_t site_uses = sema->site_uses;
    const Entity *outer_field = sema->classes->current_field;
    sema->classes->current_field = field;
    Expr *value = elaborate_default_value(sema, field);
    sema->classes->current_field = outer_field;
    map_put(sema->arena, in_progress, field, NULL);
    instantiation_context_end(sema, &instantiation);
    if (value && sema->site_uses == site_uses) field->field.initial_value = value;
    if (value) return value;
    field->field.initial_value =
        expr_make_fail(type_without_reference(field->type), type_is_reference(field->type),
                       REASON_ILL_FORMED, NULL, use);
    return sema_fail(sema), NULL;
}

bool check_member_initializer_now(Sema *sema, Entity *field) {
    return field->field.initial_value || require_default_value(sema, field, NO_LOC);
}

/* At the closing brace of the outermost class, its default arguments are analysed first, then its
 * default member initializers in order, and then its function bodies. */
static bool is_analysed_later(const Sema *sema, const Entity *field, const Entity *outermost) {
    if (outermost->class_->state == CLASS_BEING_DEFINED) return true;
    const Scope *scope = sema->env.scope;
    if (scope->kind != SCOPE_FUNCTION || scope->entity) return false;
    if (scope->parent->kind == SCOPE_PROTOTYPE)
        return scope_get_outermost_class(scope->parent->parent) == outermost;
    const Entity *current = sema->classes->current_field;
    return current && scope_get_outermost_class(scope->parent) == outermost &&
           current->at < field->at;
}

static bool check_initializer_available(Sema *sema, const Entity *field, Loc use) {
    if (map_get(&get_classes_state(sema)->fields_in_progress, field))
        return sema_error(sema, use,
                          PARTIAL_DIAGNOSTIC(msg_initializer_circular, arg_entity(field)));
    bool is_query_in_function =
        sema->env.evaluation == EVALUATION_UNEVALUATED && sema->env.function;
    if (is_query_in_function || field->parent->class_->is_templated) return true;
    const Entity *outermost = scope_get_outermost_class(field->field.initializer.scope);
    return !outermost || !is_analysed_later(sema, field, outermost) ||
           sema_error(sema, use,
                      PARTIAL_DIAGNOSTIC(msg_initializer_too_early, arg_entity(field),
                                         arg_entity(outermost)));
}

Expr *field_get_default_value(Sema *sema, Entity *field, Loc use) {
    while (field->field.inner) field = field->field.inner;
    if (!check_initializer_available(sema, field, use)) return NULL;
    Expr *value = field->field.initial_value;
    if (!value) return require_default_value(sema, field, use);
    return value->kind == EXPR_FAIL && !value->failure.message ? (sema_fail(sema), NULL) : value;
}

static bool check_initializers_available(Sema *sema, Entity *class_entity, Loc use, uint64_t walk) {
    if (!class_mark_visited(class_entity, walk) || !sema_can_recurse(sema, use)) return true;
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    for (uint32_t i = 0; i < subobjects.count; ++i) {
        const Entity *field = subobjects.items[i].field;
        Entity *subobject = get_element_class(subobjects.items[i].type);
        if (field && field->field.initializer.syntax) {
            if (!check_initializer_available(sema, field, use)) return false;
        } else if (subobject && has_defaulted_default_constructor(sema, subobject) &&
                   !check_initializers_available(sema, subobject, use, walk)) {
            return false;
        }
    }
    return true;
}

bool check_default_constructor_use(Sema *sema, const Entity *constructor, Loc use) {
    const Callable *callable = constructor->callable;
    if (constructor->is_system || callable->defaulting.is_user_provided ||
        callable->defaulting.is_trivial)
        return true;
    return check_initializers_available(sema, constructor->parent, use, begin_walk(sema));
}

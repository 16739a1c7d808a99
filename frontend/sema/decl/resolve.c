/* resolve.c: elaborating a declaration that was only named. */
#include "frontend/sema/bind/local.h"
#include "frontend/sema/decl/internal.h"

static bool elaborate_entity_type(Sema *sema, Entity *entity, const Lazy *lazy) {
    DeclaratorInfo declared = {lazy->specifiers, lazy->declarator, entity->name, entity->at};
    declared.type = elaborate_declared_type(sema, lazy->specifiers, lazy->declarator);
    if (!declared.type) return false;
    if (entity->kind == ENTITY_ALIAS) return alias_describe(sema, entity, &declared);
    entity->type = declared.type;
    entity->dependence = get_type_dependence(sema, lazy->specifiers, lazy->declarator);
    entity_keep_syntax(sema, entity, lazy->specifiers, lazy->declarator);
    return true;
}

static bool elaborate_lazy(Sema *sema, Entity *entity, const Lazy *lazy) {
    if (entity->kind == ENTITY_FUNCTION)
        return function_elaborate(sema, entity, lazy->specifiers, lazy->declarator);
    if (entity->kind != ENTITY_VARIABLE) return elaborate_entity_type(sema, entity, lazy);
    if (entity->variable->is_parameter)
        return parameter_elaborate(sema, entity, lazy->specifiers, lazy->declarator);
    if (!entity_is_member(entity)) return resolve_dependent_local(sema, entity, lazy);
    return variable_elaborate(sema, entity, lazy->specifiers, lazy->declarator);
}

/* A member of an ordinary class is resolved at its declaration, so its errors need no note. */
static bool is_deferred(const Entity *entity) {
    return entity_is_member(entity) && entity->parent->class_->is_templated;
}

static bool elaborate_in_place(Sema *sema, Entity *entity, const Lazy *lazy) {
    Scope *scope = sema->env.scope;
    sema->env.scope = lazy->scope;
    bool is_valid = elaborate_lazy(sema, entity, lazy);
    sema->env.scope = scope;
    return is_valid;
}

static bool elaborate_deferred(Sema *sema, Entity *entity, const Lazy *lazy, Loc use) {
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, lazy->scope, use,
                                     PARTIAL_DIAGNOSTIC(note_in_declaration, arg_entity(entity))))
        return false;
    bool is_valid = elaborate_lazy(sema, entity, lazy);
    instantiation_context_end(sema, &instantiation);
    return is_valid;
}

bool entity_resolve(Sema *sema, Entity *entity, Loc use) {
    Lazy *lazy = entity->lazy;
    if (lazy && lazy->in_progress)
        return sema_error(sema, use,
                          PARTIAL_DIAGNOSTIC(msg_circular_declaration, arg_entity(entity)));
    if (lazy && entity->kind != ENTITY_TEMPLATE) {
        lazy->in_progress = true;
        bool is_valid = is_deferred(entity) ? elaborate_deferred(sema, entity, lazy, use)
                                            : elaborate_in_place(sema, entity, lazy);
        lazy->in_progress = false;
        entity->lazy = NULL;
        entity->is_invalid |= !is_valid;
        if (is_valid && entity->kind == ENTITY_VARIABLE && variable_is_initialized_early(entity))
            variable_require_initializer(sema, entity, use);
    }
    return !entity->is_invalid || sema_fail(sema);
}

/* friend.c: friend declarations that are no templates, [class.friend]. */
#include "frontend/sema/class/internal.h"
#include "frontend/sema/template/deduce.h"

#include "frontend/sema/template/pack.h"

static void befriend_type(Sema *sema, Entity *class_entity, const Syntax *specifiers) {
    const Type *type = elaborate_specifiers(sema, specifiers);
    if (type && type_has_placeholder(type))
        sema_error(sema, sema_loc(sema, specifiers),
                   PARTIAL_DIAGNOSTIC(msg_placeholder_here, arg_type(type),
                                      arg_string("a friend declaration")));
    if (type && type->kind == TYPE_RECORD)
        vec_push(sema->arena, &class_entity->class_->friends, get_class_entity(type));
}

void befriend_types(Sema *sema, Entity *class_entity, const Syntax *list) {
    ScopedSyntaxList types = {0};
    if (class_entity->class_->is_pattern || !expand_list(sema, list, &types)) return;
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; i < types.count; ++i) {
        sema->env.scope = types.items[i].scope;
        befriend_type(sema, class_entity, types.items[i].syntax);
    }
    sema->env.scope = scope;
}

static bool has_default_argument(const Syntax *declarator) {
    const Syntax *function = syntax_get_function(declarator);
    FOR_SYNTAX (parameter, function ? function->function.parameters : NULL)
        if (parameter->typed.declarator->declarator.initializer) return true;
    return false;
}

static bool is_local(const Entity *entity) {
    while (entity_is_member(entity)) entity = entity->parent;
    return entity->parent && entity->parent->kind == ENTITY_FUNCTION;
}

static bool is_declared_in_block(const Sema *sema, const Name *name) {
    const Scope *scope = sema->env.scope;
    while (scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_BLOCK) scope = scope->parent;
    return scope_get_bindings(scope, name) != NULL;
}

static bool check_friend_declarator(Sema *sema, const Entity *class_entity,
                                    const Syntax *specifiers, const Syntax *declarator) {
    bool is_definition = (declarator->flags & SYN_HAS_BODY) != 0;
    Loc loc = sema_loc(sema, declarator);
    if (is_definition && is_local(class_entity))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_local_friend_defined));
    const Syntax *id = declarator->declarator.name;
    if (!id || declarator->declarator.width ||
        (declarator->declarator.initializer && !syntax_get_function(declarator)))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_bad_friend));
    bool is_simple_name = !id->id.qualifier && !(id->flags & SYN_HAS_ARGUMENTS);
    if (is_definition && !is_simple_name)
        return sema_error(sema, sema_loc(sema, id), PARTIAL_DIAGNOSTIC(msg_named_friend_defined));
    if (is_simple_name && is_local(class_entity) && !is_declared_in_block(sema, id->name))
        return sema_error(sema, sema_loc(sema, id),
                          PARTIAL_DIAGNOSTIC(msg_local_friend_undeclared, arg_name(id->name)));
    if (!is_definition && has_default_argument(declarator))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_friend_default_argument));
    SyntaxFlags forbidden = SYN_STATIC | SYN_EXTERN | SYN_TYPEDEF | SYN_VIRTUAL | SYN_EXPLICIT;
    return specifiers_forbid(sema, specifiers, forbidden, "a friend", loc);
}

static void befriend_function(Sema *sema, Entity *class_entity, const Syntax *specifiers,
                              const Syntax *declarator) {
    bool is_definition = (declarator->flags & SYN_HAS_BODY) != 0;
    if (!check_friend_declarator(sema, class_entity, specifiers, declarator)) return;
    Entity *function = declare_friend_function(sema, specifiers, declarator);
    if (!function) return;
    vec_push(sema->arena, &class_entity->class_->friends, function);
    if (is_definition && !class_entity->class_->is_templated)
        vec_push(sema->arena, &get_definition_data(class_entity)->deferred_members, function);
}

void declare_friends(Sema *sema, Entity *class_entity, const Syntax *declaration) {
    if (class_entity->class_->is_pattern &&
        (class_entity->is_system || !declaration->typed.declarator))
        return;
    const Syntax *specifiers = declaration->typed.specifiers, *type = specifiers->specifiers.type;
    if (type && (type->kind == SYNTAX_CLASS || type->kind == SYNTAX_ENUM))
        sema_error(sema, sema_loc(sema, type), PARTIAL_DIAGNOSTIC(msg_bad_friend));
    else if (!declaration->typed.declarator &&
             specifiers_forbid(sema, specifiers, SYN_NON_TYPE_SPECIFIERS & ~SYN_FRIEND,
                               "a friend type", sema_loc(sema, specifiers)))
        befriend_type(sema, class_entity, specifiers);
    FOR_SYNTAX (declarator, declaration->typed.declarator)
        befriend_function(sema, class_entity, specifiers, declarator);
}

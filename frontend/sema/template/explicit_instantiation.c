/* explicit_instantiation.c: [temp.explicit]. No code is emitted, so the only effect is that
 * otherwise unused definitions are instantiated and checked. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/templated_declaration.h"
#include "frontend/sema/transient.h"

static bool are_constraints_satisfied(Sema *sema, Entity *function, Loc loc) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    function_constraints_hold(sema, function, loc);
    return sfinae_trap_end(sema, &trap);
}

static void instantiate_entity(Sema *sema, Entity *entity, Loc loc);

/* In declaration order, so that the order of errors is deterministic. */
static void instantiate_members(Sema *sema, const Entity *class_entity, Loc loc) {
    const Map *bindings = &class_entity->members->bindings;
    EntityList members = {0};
    for (uint32_t i = 0; i < bindings->capacity; ++i)
        for (const Binding *binding = bindings->entries[i].value; binding;
             binding = binding->next) {
            if (binding->is_using || binding->entity->parent != class_entity) continue;
            vec_push(sema->arena, &members, binding->entity);
            uint32_t at = members.count - 1;
            for (; at && members.items[at - 1]->at > binding->entity->at; --at)
                members.items[at] = members.items[at - 1];
            members.items[at] = binding->entity;
        }
    for (uint32_t i = 0; i < members.count; ++i) instantiate_entity(sema, members.items[i], loc);
}

static void instantiate_entity(Sema *sema, Entity *entity, Loc loc) {
    if (entity->kind == ENTITY_VARIABLE) variable_require_initializer(sema, entity, loc);
    if (entity->kind == ENTITY_CLASS && type_try_complete(sema, entity->type, loc))
        instantiate_members(sema, entity, loc);
    if (entity->kind == ENTITY_FUNCTION && entity_resolve(sema, entity, loc) &&
        entity->callable->defaulting.is_user_provided &&
        (entity->specialization || are_constraints_satisfied(sema, entity, loc)))
        function_require_body(sema, entity, loc);
}

static Entity *resolve_named_class(Sema *sema, const Syntax *tag, Loc loc) {
    const Type *type =
        tag && tag->kind == SYNTAX_ELABORATED && tag->op != TOKEN_ENUM &&
                (tag->tag.name->id.qualifier || (tag->tag.name->flags & SYN_HAS_ARGUMENTS))
            ? elaborate_class_specifier(sema, tag, false)
            : sema_get_basic_type(sema, BASIC_VOID);
    if (!type) return NULL;
    Entity *entity = type->kind == TYPE_RECORD ? get_class_entity(type) : NULL;
    if (!entity || !(entity->specialization || entity->class_->is_templated))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_invalid_explicit_instantiation)), NULL;
    return type_require_complete(sema, type, loc) ? entity : NULL;
}

static Entity *find_variable_specialization(Sema *sema, const TemplatedDeclaration *templated) {
    LookupResult found = lookup_name(sema, templated->id, NULL, LOOKUP_ANY, NULL);
    const Entity *named = lookup_get_entity(&found);
    Template *primary =
        named && entity_is_template(named, TEMPLATE_VARIABLE)
            ? named->template_
            : templated_declaration_require_primary(sema, templated, TEMPLATE_VARIABLE);
    SpecializationEntry *entry = primary ? resolve_template_id(sema, primary, templated->id) : NULL;
    return entry ? specialization_entry_get_variable(sema, entry, templated->loc) : NULL;
}

static Entity *find_variable(Sema *sema, const TemplatedDeclaration *templated) {
    Entity *variable = templated->id->flags & SYN_HAS_ARGUMENTS
                           ? find_variable_specialization(sema, templated)
                           : find_static_member(sema, templated);
    return variable && entity_resolve(sema, variable, templated->loc) &&
                   check_variable_redeclared(sema, templated, variable, variable->type)
               ? variable
               : NULL;
}

static Entity *resolve_named_entity(Sema *sema, const Syntax *declaration) {
    Loc loc = sema_loc(sema, declaration);
    if (declaration->kind != SYNTAX_DECLARATION)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_invalid_explicit_instantiation)), NULL;
    const Syntax *specifiers = declaration->typed.specifiers,
                 *declarator = declaration->typed.declarator;
    if (!declarator) return resolve_named_class(sema, specifiers->specifiers.type, loc);
    if (!specifiers_forbid(sema, specifiers,
                           SYN_INLINE | SYN_CONSTEXPR | SYN_CONSTEVAL | SYN_STATIC | SYN_EXTERN,
                           "an explicit instantiation", loc))
        return NULL;
    if (declarator->next)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_template_declaration)), NULL;
    if (declarator->declarator.initializer || (declarator->flags & (SYN_DEFAULTED | SYN_DELETED)))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_instantiation_defines)), NULL;
    TemplatedDeclaration templated;
    if (!templated_declaration_read(sema, &templated, (HeadList){0}, specifiers, declarator))
        return NULL;
    Entity *as_declared = NULL;
    return has_function_type(sema, &templated.own)
               ? find_specialized_function(sema, &templated, &as_declared)
               : find_variable(sema, &templated);
}

/* Whether it is a specialization, or a member of one that is not explicitly specialized. */
static bool is_instantiation(const Sema *sema, const Entity *entity) {
    if (entity->specialization) return true;
    return entity_is_member(entity) && !is_explicitly_specialized(sema, entity->parent) &&
           is_instantiation(sema, entity->parent);
}

static bool check_instantiated_entity(Sema *sema, const Entity *entity, Loc loc) {
    if (!is_instantiation(sema, entity))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_invalid_explicit_instantiation));
    const Scope *lexical_scope = scope_get_declaration_target(sema->env.scope);
    return (lexical_scope->kind == SCOPE_NAMESPACE &&
            entity_encloses(lexical_scope->entity, entity->parent)) ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_instantiation_scope, arg_entity(entity)));
}

static bool lacks_definition(const Entity *entity) {
    if (entity->is_system || entity->is_invalid) return false;
    if (entity->kind == ENTITY_VARIABLE)
        return !entity->variable->is_defined && !entity->variable->global->initializer;
    return entity->kind == ENTITY_FUNCTION && entity->callable->defaulting.is_user_provided &&
           entity->callable->body == BODY_ABSENT;
}

static Entity *find_instantiated_entity(Sema *sema, const Syntax *instantiation) {
    bool saved_skips_access = sema->env.skips_access_checks;
    sema->env.skips_access_checks = true;
    Entity *entity = resolve_named_entity(sema, instantiation->operand);
    sema->env.skips_access_checks = saved_skips_access;
    return entity;
}

/* The unqualified name that it declares, or NULL. A constructor or destructor has its class's. */
static const Name *get_declared_name(const Syntax *declaration) {
    if (declaration->kind != SYNTAX_DECLARATION) return NULL;
    const Syntax *declarator = declaration->typed.declarator;
    const Syntax *tag = declarator ? NULL : declaration->typed.specifiers->specifiers.type;
    const Syntax *id = declarator                              ? declarator->declarator.name
                       : tag && tag->kind == SYNTAX_ELABORATED ? tag->tag.name
                                                               : NULL;
    return id ? id->name : NULL;
}

/* A library declares hundreds, and resolving one instantiates its class. So each is resolved only
 * when a definition of that name is needed. */
static void defer_extern_declaration(Sema *sema, const Syntax *instantiation) {
    const Name *name = get_declared_name(instantiation->operand);
    if (!name) return;
    Map *deferred = &sema->templates->deferred_externs;
    ScopedSyntaxList *list = map_get(deferred, name);
    if (!list)
        map_put(sema->arena, deferred, name, list = ARENA_NEW(sema->arena, ScopedSyntaxList));
    vec_push(sema->arena, list, (ScopedSyntax){instantiation, sema->env.scope});
    transient_keep(sema);
}

static void resolve_extern_declarations(Sema *sema, const Name *name) {
    ScopedSyntaxList *list = name ? map_get(&sema->templates->deferred_externs, name) : NULL;
    while (list && list->count) {
        ScopedSyntax declaration = vec_pop(list);
        InstantiationContext instantiation;
        if (!instantiation_context_begin(sema, &instantiation, declaration.scope, NO_LOC, NULL))
            return;
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        Entity *entity = find_instantiated_entity(sema, declaration.syntax);
        sfinae_trap_end(sema, &trap);
        instantiation_context_end(sema, &instantiation);
        if (entity) map_put(sema->arena, &sema->templates->declared_extern, entity, entity);
    }
}

void instantiate_explicitly(Sema *sema, const Syntax *instantiation) {
    if (sema_token(sema, instantiation->at)->flags & TOKEN_IN_SYSTEM_HEADER) {
        if (instantiation->flags & SYN_EXTERN) defer_extern_declaration(sema, instantiation);
        return;
    }
    Entity *entity = find_instantiated_entity(sema, instantiation);
    Loc loc = sema_loc(sema, instantiation);
    if (!entity || !check_instantiated_entity(sema, entity, loc) ||
        is_explicitly_specialized(sema, entity))
        return;
    Map *instantiated = &sema->templates->explicitly_instantiated;
    if (instantiation->flags & SYN_EXTERN) {
        if (map_get(instantiated, entity))
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_extern_after_instantiation, arg_entity(entity)));
        map_put(sema->arena, &sema->templates->declared_extern, entity, entity);
        return;
    }
    if (map_get(instantiated, entity))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_instantiated_twice, arg_entity(entity)));
    map_put(sema->arena, instantiated, entity, entity);
    instantiate_entity(sema, entity, loc);
    /* It is also instantiated at the end of the unit, [temp.point]. */
    if (lacks_definition(entity))
        vec_push(sema->arena, &sema->templates->awaiting_definitions,
                 (ExplicitInstantiation){entity, loc});
}

void finish_explicit_instantiations(Sema *sema) {
    for (uint32_t i = 0; i < sema->templates->awaiting_definitions.count; ++i) {
        ExplicitInstantiation pending = sema->templates->awaiting_definitions.items[i];
        instantiate_entity(sema, pending.entity, pending.loc);
        if (lacks_definition(pending.entity))
            sema_error(sema, pending.loc,
                       PARTIAL_DIAGNOSTIC(msg_instantiation_without_definition,
                                          arg_entity(pending.entity)));
    }
    sema->templates->awaiting_definitions.count = 0;
}

bool is_instantiated_elsewhere(Sema *sema, const Entity *entity) {
    const struct TemplateState *state = sema->templates;
    if ((entity->kind == ENTITY_FUNCTION && entity->callable->is_inline) ||
        is_explicitly_specialized(sema, entity))
        return false;
    for (const Entity *named = entity; named->kind != ENTITY_NAMESPACE && named->parent;
         named = named->parent)
        resolve_extern_declarations(sema, named->name);
    /* That of a class covers its members, but not their templates. */
    for (; entity; entity = entity->parent) {
        if (map_get(&state->explicitly_instantiated, entity)) return false;
        if (map_get(&state->declared_extern, entity)) return true;
        if (entity->specialization) break;
    }
    return false;
}

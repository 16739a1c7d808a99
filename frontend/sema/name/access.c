/* access.c: who may name a member or convert to a base, [class.access.base], [class.protected]. */
#include "frontend/sema/name/search.h"

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/term.h"

/* The classes and functions whose access rights apply in the current environment. */
typedef struct EffectiveContext {
    Sema *sema;
    EntityList entities;
    Entity *first_entities[8];
} EffectiveContext;

static void add_context_entity(EffectiveContext *effective_context, Entity *entity) {
    for (; entity && entity->kind != ENTITY_NAMESPACE; entity = entity->parent) {
        for (uint32_t i = 0; i < effective_context->entities.count; ++i)
            if (effective_context->entities.items[i] == entity) return;
        vec_push(effective_context->sema->arena, &effective_context->entities, entity);
    }
}

static void effective_context_begin(EffectiveContext *effective_context, Sema *sema) {
    effective_context->sema = sema;
    effective_context->entities = (EntityList){effective_context->first_entities, 0,
                                               COUNT_OF(effective_context->first_entities)};
    add_context_entity(effective_context, sema->env.accessor);
    add_context_entity(effective_context, sema->env.function);
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent)
        if (scope->kind != SCOPE_TEMPLATE) add_context_entity(effective_context, scope->entity);
}

/* [temp.friend]: a member of a class template names the corresponding member of every
 * specialization. */
static bool corresponds_to_pattern(const Entity *entity, const Entity *member) {
    if (entity->name != member->name || !entity_is_member(entity) || !entity_is_member(member) ||
        !member->parent->class_->is_pattern)
        return false;
    const Specialization *own = entity->parent->specialization,
                         *pattern = member->parent->specialization;
    return (own && pattern && own->primary == pattern->primary) ||
           corresponds_to_pattern(entity->parent, member->parent);
}

static bool is_named_by_friend(const Entity *entity, const Entity *friend_) {
    if (!friend_) return false;
    if (entity == friend_ || corresponds_to_pattern(entity, friend_)) return true;
    if (entity->specialization && entity->specialization->primary == friend_) return true;
    /* Until its declarator has been read, a function is known by its name alone. */
    if (entity->kind != ENTITY_FUNCTION || entity->type || !entity_is_overloadable(friend_) ||
        entity->name != friend_->name || entity->parent != friend_->parent)
        return false;
    entity->callable->assumes_friendship = true;
    return true;
}

static bool is_member_or_friend(const EffectiveContext *effective_context,
                                const Entity *class_entity) {
    const EntityList *friends = &class_entity->class_->friends;
    for (uint32_t i = 0; i < effective_context->entities.count; ++i) {
        const Entity *entity = effective_context->entities.items[i];
        if (entity == class_entity) return true;
        for (uint32_t j = 0; j < friends->count; ++j)
            if (is_named_by_friend(entity, friends->items[j])) return true;
    }
    return false;
}

static bool is_same_or_derived(const Entity *derived, const Entity *base) {
    return derived == base || (derived->class_->record && base->class_->record &&
                               record_derives_from(derived->class_->record, base->class_->record));
}

typedef struct AccessRequest {
    EffectiveContext effective_context;
    const Entity *declaring_class; /* the class that declares the member */
    Access access;                 /* in `declaring_class` */
    const Entity *object_class;    /* for [class.protected]; NULL if that does not apply */
} AccessRequest;

/* A friend of any class between the object's and `naming` may use a protected member. */
static bool is_friend_on_path(const AccessRequest *request, const Entity *derived,
                              const Entity *naming, uint64_t walk) {
    if (!class_mark_visited(derived, walk) || !is_same_or_derived(derived, naming)) return false;
    if (is_member_or_friend(&request->effective_context, derived)) return true;
    for (uint32_t i = 0; i < derived->class_->bases.count; ++i) {
        const Entity *base = get_base_class_entity(&derived->class_->bases.items[i]);
        if (base && is_friend_on_path(request, base, naming, walk)) return true;
    }
    return false;
}

static bool may_use_protected(const AccessRequest *request, const Entity *naming) {
    if (request->object_class)
        return is_friend_on_path(request, request->object_class, naming,
                                 begin_walk(request->effective_context.sema));
    const EntityList *entities = &request->effective_context.entities;
    for (uint32_t i = 0; i < entities->count; ++i)
        if (entities->items[i]->kind == ENTITY_CLASS &&
            is_same_or_derived(entities->items[i], naming))
            return true;
    return is_member_or_friend(&request->effective_context, naming);
}

/* The access that a member has from the effective context. */
typedef enum EffectiveAccess {
    EFFECTIVE_ACCESS_GRANTED,
    EFFECTIVE_ACCESS_PROTECTED,
    EFFECTIVE_ACCESS_PRIVATE,
    EFFECTIVE_ACCESS_NONE
} EffectiveAccess;

static EffectiveAccess apply_granted_access(const AccessRequest *request, const Entity *naming,
                                            EffectiveAccess effective_access) {
    bool is_granted =
        effective_access == EFFECTIVE_ACCESS_PRIVATE
            ? is_member_or_friend(&request->effective_context, naming)
            : effective_access == EFFECTIVE_ACCESS_PROTECTED && may_use_protected(request, naming);
    return is_granted ? EFFECTIVE_ACCESS_GRANTED : effective_access;
}

/* Follows each base path from `naming` to the declaring class. A class on the path that grants
 * access makes the member public in that class. The best path decides, [class.paths]. */
static EffectiveAccess find_best_access(const AccessRequest *request, const Entity *naming,
                                        Arena *scratch, Map *cache) {
    if (naming == request->declaring_class)
        return apply_granted_access(request, naming, (EffectiveAccess)request->access);
    const EffectiveAccess *cached = map_get(cache, naming);
    if (cached) return *cached;
    EffectiveAccess best = EFFECTIVE_ACCESS_NONE;
    if (context_stack_is_low(request->effective_context.sema->context)) return best;
    for (uint32_t i = 0; i < naming->class_->bases.count && best != EFFECTIVE_ACCESS_GRANTED; ++i) {
        const BaseSpecifier *specifier = &naming->class_->bases.items[i];
        const Entity *base = get_base_class_entity(specifier);
        if (!base || !specifier->node) continue;
        EffectiveAccess effective_access = find_best_access(request, base, scratch, cache);
        if (effective_access >= EFFECTIVE_ACCESS_PRIVATE) continue;
        AccessRequest inherited = *request;
        /* [class.protected] also applies to a public member of a protected base. */
        if (effective_access == EFFECTIVE_ACCESS_GRANTED && request->access != ACCESS_PUBLIC)
            inherited.object_class = NULL;
        if (effective_access < (EffectiveAccess)specifier->node->access)
            effective_access = (EffectiveAccess)specifier->node->access;
        effective_access = apply_granted_access(&inherited, naming, effective_access);
        if (effective_access < best) best = effective_access;
    }
    if (naming->class_->bases.count > 1)
        map_put(scratch, cache, naming, arena_copy(scratch, &best, sizeof best));
    return best;
}

static EffectiveAccess get_effective_access(const AccessRequest *request, const Entity *naming) {
    Arena scratch = {&request->effective_context.sema->context->memory};
    EffectiveAccess effective_access = find_best_access(request, naming, &scratch, &(Map){0});
    arena_free(&scratch);
    return effective_access;
}

static bool is_non_static_member(const Entity *entity) {
    return entity->kind == ENTITY_FIELD || (entity_is_overloadable(entity) && !entity->is_static);
}

static bool report_inaccessible(AccessRequest *request, FoundDecl match, const Entity *naming,
                                Loc loc) {
    Sema *sema = request->effective_context.sema;
    const Entity *object_class = request->object_class;
    request->object_class = NULL;
    if (object_class && get_effective_access(request, naming) == EFFECTIVE_ACCESS_GRANTED) {
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_protected_object, arg_entity(match.entity),
                                      arg_entity(object_class)));
    } else {
        bool is_by_inheritance =
            get_effective_access(request, request->declaring_class) == EFFECTIVE_ACCESS_GRANTED;
        bool is_protected =
            is_by_inheritance ? get_effective_access(request, naming) == EFFECTIVE_ACCESS_PROTECTED
                              : match.access == ACCESS_PROTECTED;
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_inaccessible_member, arg_entity(match.entity),
                               arg_string(is_protected ? "protected" : "private"),
                               arg_entity(is_by_inheritance ? naming : request->declaring_class)));
    }
    sema_note(sema, entity_get_loc(sema, match.entity),
              PARTIAL_DIAGNOSTIC(note_name_declared, arg_entity(match.entity)));
    return false;
}

/* Whether a specialization of some template could be, or be a friend of, `class_entity` or a base.
 */
static bool may_grant_to_specialization(const Entity *class_entity, uint64_t walk) {
    if (!class_mark_visited(class_entity, walk)) return false;
    const Class *data = class_entity->class_;
    if (data->is_templated || class_entity->specialization) return true;
    for (uint32_t i = 0; i < data->friends.count; ++i) {
        const Entity *friend_ = data->friends.items[i];
        if (!friend_ || friend_->kind != ENTITY_CLASS || friend_->class_->is_templated ||
            friend_->specialization)
            return true;
    }
    for (uint32_t i = 0; i < data->bases.count; ++i) {
        const Entity *base = get_base_class_entity(&data->bases.items[i]);
        if (!base || may_grant_to_specialization(base, walk)) return true;
    }
    return false;
}

static bool is_in_derived_pattern(const Scope *scope) {
    for (; scope; scope = scope->parent) {
        const Entity *entity = scope->kind == SCOPE_TEMPLATE ? NULL : scope->entity;
        if (entity && entity->kind == ENTITY_CLASS && entity->class_->is_pattern &&
            entity->class_->bases.count)
            return true;
    }
    return false;
}

/* A template's definition is checked only if all of its specializations have the same access to
 * `accessed`, the class of the object or else the naming class. `access` is the member's. */
static bool skips_checks(Sema *sema, const Entity *accessed, Access access) {
    if (sema->env.skips_access_checks) return true;
    return sema->env.scope->is_dependent &&
           (sema->env.definition_check != CHECK_DEFINITION ||
            (access != ACCESS_PRIVATE && is_in_derived_pattern(sema->env.scope)) ||
            may_grant_to_specialization(accessed, begin_walk(sema)));
}

bool access_check_member(Sema *sema, FoundDecl match, Entity *naming_class, const Type *object_type,
                         Loc loc) {
    if (!match.found_in || !naming_class) return true;
    if (match.access == ACCESS_PUBLIC && match.found_in == naming_class) return true;
    AccessRequest request = {.declaring_class = match.found_in, .access = match.access};
    effective_context_begin(&request.effective_context, sema);
    if (object_type && object_type->kind == TYPE_RECORD && is_non_static_member(match.entity) &&
        is_same_or_derived(get_class_entity(object_type), naming_class))
        request.object_class = get_class_entity(object_type);
    return skips_checks(sema, request.object_class ? request.object_class : naming_class,
                        match.access) ||
           get_effective_access(&request, naming_class) == EFFECTIVE_ACCESS_GRANTED ||
           report_inaccessible(&request, match, naming_class, loc);
}

bool is_accessible_member(Sema *sema, FoundDecl match, Entity *naming_class) {
    AccessRequest request = {.declaring_class = match.found_in, .access = match.access};
    effective_context_begin(&request.effective_context, sema);
    return get_effective_access(&request, naming_class) == EFFECTIVE_ACCESS_GRANTED;
}

static bool is_public_path(const BasePath *path) {
    for (uint32_t i = 0; i < path->count; ++i)
        if (path->items[i]->access != ACCESS_PUBLIC) return false;
    return true;
}

bool find_accessible_base_path(Sema *sema, const Type *derived, const Type *base,
                               bool checks_access, Loc loc, BasePath *path) {
    derived = derived->unqualified;
    base = base->unqualified;
    if (derived != base) type_try_complete(sema, derived, loc);
    int count = derived == base || class_definition_is_reachable(sema, get_class_entity(derived))
                    ? record_find_base(sema->arena, derived->record, base->record, path)
                    : 0;
    const Message *message = count ? &msg_ambiguous_base : &msg_not_a_base;
    if (count == 1) {
        if (!checks_access || is_public_path(path) ||
            skips_checks(sema, get_class_entity(derived), ACCESS_PUBLIC))
            return true;
        AccessRequest request = {.declaring_class = get_class_entity(base),
                                 .access = ACCESS_PUBLIC};
        effective_context_begin(&request.effective_context, sema);
        if (get_effective_access(&request, get_class_entity(derived)) == EFFECTIVE_ACCESS_GRANTED)
            return true;
        message = &msg_inaccessible_base;
    }
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*message, arg_type(base), arg_type(derived)));
}

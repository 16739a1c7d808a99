/* inherit.c: inherited constructors, [namespace.udecl], [class.inhctor.init]. */
#include "frontend/sema/class/internal.h"
#include "frontend/sema/name/search.h"

void class_inherit_constructors(Sema *sema, Entity *class_entity, const Type *base, Loc loc) {
    const Record *record = class_get_record(class_entity);
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        if (record->bases.items[i]->record->type != base->unqualified) continue;
        EntityList *inherited = &get_definition_data(class_entity)->inherited;
        for (uint32_t j = 0; j < inherited->count; ++j)
            if (inherited->items[j] == get_class_entity(base))
                sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_inherited_twice, arg_type(base)));
        vec_push(sema->arena, inherited, get_class_entity(base));
        return;
    }
    if (!class_entity->is_invalid)
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_inherit_not_base, arg_type(base), arg_entity(class_entity)));
}

static bool is_copy_or_move_constructor(const Entity *constructor) {
    if (constructor->kind != ENTITY_FUNCTION) return false;
    const Callable *callable = constructor->callable;
    return callable->special && callable->params.count == 1 &&
           callable->special != SPECIAL_DEFAULT_CONSTRUCTOR;
}

void bind_inherited_constructors(Sema *sema, Entity *class_entity) {
    const EntityList *bases = &get_definition_data(class_entity)->inherited;
    const Name *name = sema->names.constructor;
    for (uint32_t i = 0;
         i < bases->count && sema_can_recurse(sema, class_get_record(class_entity)->loc); ++i) {
        LookupResult found = lookup_in(sema, bases->items[i], name, ANYWHERE, LOOKUP_ANY,
                                       class_get_record(class_entity)->loc);
        for (uint32_t j = 0; j < found.matches.count; ++j) {
            FoundDecl match = found.matches.items[j];
            if (is_copy_or_move_constructor(match.entity)) continue;
            Binding *binding = scope_bind(sema, class_entity->members, name, match.entity);
            binding->is_using = true;
            binding->visible_from = 0;
            binding->access = match.access;
        }
    }
}

/* The number of paths by which the constructors of `origin` are inherited, saturating at two. */
static uint32_t count_inheritance_paths(const Entity *class_entity, const Entity *origin,
                                        uint64_t walk) {
    if (class_entity == origin) return 1;
    if (!class_mark_visited(class_entity, walk))
        return get_definition_data(class_entity)->inheritance_path_count;
    const EntityList *bases = &get_definition_data(class_entity)->inherited;
    uint32_t count = 0;
    for (uint32_t i = 0; i < bases->count && count < 2; ++i)
        count += count_inheritance_paths(bases->items[i], origin, walk);
    return get_definition_data(class_entity)->inheritance_path_count = count < 2 ? count : 2;
}

static bool inherits_from(Sema *sema, const Entity *class_entity, const Entity *origin) {
    return class_entity != origin &&
           count_inheritance_paths(class_entity, origin, begin_walk(sema));
}

Entity *find_inherited_constructor(Sema *sema, Entity *constructor, const Base *base) {
    Entity *original = constructor->callable->inherited_from;
    Entity *base_class = base->record->origin.entity;
    if (!inherits_from(sema, constructor->parent, base_class)) return NULL;
    if (base_class == original->parent) return original;
    return inherits_from(sema, base_class, original->parent)
               ? class_get_inheriting_constructor(sema, base_class, original)
               : NULL;
}

static void delete_if_unusable(Sema *sema, Entity *constructor) {
    Entity *original = constructor->callable->inherited_from;
    BasePath path = {0};
    const char *problem = NULL;
    if (count_inheritance_paths(constructor->parent, original->parent, begin_walk(sema)) > 1 &&
        record_find_base(sema->arena, class_get_record(constructor->parent),
                         class_get_record(original->parent), &path) > 1)
        problem = "it is inherited from more than one subobject";
    if (original->callable->is_deleted) problem = "the constructor that it inherits is deleted";
    if (problem)
        function_delete(
            sema, constructor,
            (Deletion){entity_get_loc(sema, original),
                       *PARTIAL_DIAGNOSTIC(note_deleted_because, arg_signature(constructor),
                                           arg_string(problem)),
                       original});
}

Entity *class_get_inheriting_constructor(Sema *sema, Entity *class_entity,
                                         Entity *base_constructor) {
    Map *inheriting = &get_definition_data(class_entity)->inheriting;
    Entity *constructor = map_get(inheriting, base_constructor);
    if (constructor) return constructor;
    resolve_defaulted_function(sema, base_constructor);
    Signature signature = *base_constructor->type->signature;
    signature.is_noexcept = false;
    constructor =
        function_new_implicit(sema, class_entity, sema->names.constructor, FUNCTION_CONSTRUCTOR,
                              type_get_function(&signature), class_entity->at);
    map_put(sema->arena, inheriting, base_constructor, constructor);
    Callable *callable = constructor->callable;
    const Callable *original = base_constructor->callable;
    callable->inherited_from = base_constructor;
    callable->params = original->params;
    callable->is_explicit = original->is_explicit;
    callable->is_templated = original->is_templated || class_entity->class_->is_templated;
    callable->defaulting.is_defaulted = callable->node->is_constexpr = true;
    callable->node->is_consteval = original->node->is_consteval;
    callable->synthesize = synthesize_special;
    callable->body = BODY_DEFERRED;
    delete_if_unusable(sema, constructor);
    resolve_defaulted_function(sema, constructor);
    return constructor;
}

/* argument_lookup.c: argument-dependent lookup, [basic.lookup.argdep]. */
#include "frontend/sema/name/search.h"

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/term.h"

/* The associated entities that lookup visits: each namespace, and each class for its friends. */
typedef struct Association {
    Search search;
    Arena scratch;
    Map visited;  /* those entities */
    Map expanded; /* the classes and function types whose parts have been visited */
    Map added;    /* the functions that are already in the result */
    LookupResult *found;
} Association;

static bool is_first_visit(Association *association, Map *visits, const void *key) {
    if (map_get(visits, key)) return false;
    map_put(&association->scratch, visits, key, association);
    return true;
}

static void add_function(Association *association, Entity *function) {
    if (!entity_is_overloadable(function) || function->is_invalid) return;
    if (!is_first_visit(association, &association->added, function)) return;
    association->found->kind = LOOKUP_FOUND;
    vec_push(association->search.sema->arena, &association->found->matches,
             (FoundDecl){.entity = function});
}

static void associate_enclosing_namespace(Association *association, const Entity *entity) {
    Entity *enclosing = entity->parent;
    while (enclosing && (enclosing->kind != ENTITY_NAMESPACE || enclosing->is_inline))
        enclosing = enclosing->parent;
    if (!enclosing || !is_first_visit(association, &association->visited, enclosing)) return;
    Search *search = &association->search;
    search->matches.count = 0;
    search_inline_set(search, enclosing->members);
    for (uint32_t i = 0; i < search->matches.count; ++i)
        add_function(association, search->matches.items[i].entity);
}

static bool associate_class(Association *association, Entity *class_entity) {
    if (!is_first_visit(association, &association->visited, class_entity)) return false;
    associate_enclosing_namespace(association, class_entity);
    if (!class_definition_is_reachable(association->search.sema, class_entity)) return true;
    const EntityList *friends = &class_entity->class_->friends;
    for (uint32_t i = 0; i < friends->count; ++i) {
        Entity *friend_ = friends->items[i];
        if (friend_ && friend_->name == association->search.name && !entity_is_member(friend_) &&
            !friend_->specialization)
            add_function(association, friend_);
    }
    return true;
}

static void associate_enclosing_scope(Association *association, const Entity *entity) {
    if (entity_is_member(entity))
        associate_class(association, entity->parent);
    else
        associate_enclosing_namespace(association, entity);
}

static void associate_bases(Association *association, const Entity *derived, uint64_t walk) {
    for (uint32_t i = 0; i < derived->class_->bases.count; ++i) {
        Entity *base = get_base_class_entity(&derived->class_->bases.items[i]);
        if (!base || !class_mark_visited(base, walk) ||
            !sema_can_recurse(association->search.sema, association->search.loc))
            continue;
        associate_class(association, base);
        associate_bases(association, base, walk);
    }
}

static void associate_type(Association *association, const Type *type);

static void associate_arguments(Association *association, TermList arguments) {
    for (uint32_t i = 0; i < arguments.count; ++i) {
        const TemplateTerm *argument = arguments.items[i];
        if (argument->kind == TERM_TYPE) associate_type(association, argument->type);
        if (argument->kind == TERM_TEMPLATE)
            associate_enclosing_scope(association, argument->entity);
        if (argument->kind == TERM_PACK) associate_arguments(association, argument->children);
    }
}

static void associate_class_type(Association *association, const Type *type) {
    Entity *class_entity = get_class_entity(type);
    /* A predefined class, such as that of va_list, has no associated namespace. */
    if (!class_entity->at || !is_first_visit(association, &association->expanded, class_entity))
        return;
    type_try_complete(association->search.sema, type, association->search.loc);
    associate_class(association, class_entity);
    associate_enclosing_scope(association, class_entity);
    if (class_definition_is_reachable(association->search.sema, class_entity))
        associate_bases(association, class_entity, begin_walk(association->search.sema));
    if (class_entity->specialization)
        associate_arguments(association, class_entity->specialization->arguments);
}

static void associate_type(Association *association, const Type *type) {
    if (!type || !sema_can_recurse(association->search.sema, association->search.loc)) return;
    switch (type->kind) {
    case TYPE_RECORD: associate_class_type(association, type); break;
    case TYPE_ENUM: associate_enclosing_scope(association, type->enumeration->origin.entity); break;
    case TYPE_ARRAY: associate_type(association, type->element); break;
    case TYPE_MEMBER_POINTER:
        associate_type(association, type->owner);
        associate_type(association, type->pointee);
        break;
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: associate_type(association, type->pointee); break;
    case TYPE_FUNCTION:
        if (!is_first_visit(association, &association->expanded, type)) break;
        associate_type(association, type->signature->result);
        for (uint32_t i = 0; i < type->signature->param_count; ++i)
            associate_type(association, type->signature->params[i]);
        break;
    default: break;
    }
}

static bool may_have_associated_entities(TypeList types) {
    for (uint32_t i = 0; i < types.count; ++i)
        if (types.items[i] && types.items[i]->kind > TYPE_FLOAT) return true;
    return false;
}

void lookup_by_arguments(Sema *sema, const Name *name, TypeList argument_types, TokenIndex from,
                         LookupResult *found) {
    if (!may_have_associated_entities(argument_types)) return;
    Association association = {.scratch = {.memory = &sema->context->memory}, .found = found};
    search_begin(&association.search, sema, name, from, LOOKUP_ANY);
    for (uint32_t i = 0; i < found->matches.count; ++i)
        is_first_visit(&association, &association.added, found->matches.items[i].entity);
    for (uint32_t i = 0; i < argument_types.count; ++i)
        associate_type(&association, argument_types.items[i]);
    arena_free(&association.scratch);
}

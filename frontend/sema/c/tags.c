/* tags.c: the scopes of tags and enumerators, 6.2.1 and 6.7.3.4. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/name/search.h"

/* A structure is no scope, and a function's outermost block is that of its parameters. */
Scope *get_c_tag_scope(Scope *scope) {
    while (scope->kind == SCOPE_CLASS || scope->kind == SCOPE_ENUM || scope->kind == SCOPE_PROXY ||
           scope->extends_parent)
        scope = scope->parent;
    return scope;
}

static void bind_once(Sema *sema, Entity *entity) {
    Scope *scope = sema->env.scope;
    if (entity->name && !find_own_binding(scope, entity->name, entity->kind))
        scope_bind(sema, scope, entity->name, entity);
}

static void bind_tag(Sema *sema, Entity *tag, uint64_t walk);

/* Binds the tags that the member declarations of `enclosing_type` define, so come after it. */
static void bind_member_tags(Sema *sema, const Entity *enclosing_type, uint64_t walk) {
    const Record *record = enclosing_type->class_->record;
    for (uint32_t i = 0; i < record->fields.count && sema_can_recurse(sema, record->loc); ++i) {
        const Type *type = type_get_innermost_element(record->fields.items[i]->type);
        while (type->kind == TYPE_POINTER) type = type_get_innermost_element(type->pointee);
        Entity *tag = type->kind == TYPE_ENUM     ? type->enumeration->origin.entity
                      : type->kind == TYPE_RECORD ? get_class_entity(type)
                                                  : NULL;
        if (tag && tag->at > enclosing_type->at) bind_tag(sema, tag, walk);
    }
}

static void bind_tag(Sema *sema, Entity *tag, uint64_t walk) {
    bind_once(sema, tag);
    if (tag->kind == ENTITY_CLASS) {
        if (class_mark_visited(tag, walk)) bind_member_tags(sema, tag, walk);
        return;
    }
    const Enum *node = tag->type->enumeration;
    for (uint32_t i = 0; i < node->enumerators.count; ++i)
        bind_once(sema, scope_get_bindings(tag->members, node->enumerators.items[i].name)->entity);
}

void bind_c_parameter_tag(Sema *sema, Entity *tag) {
    if (sema->env.scope->kind == SCOPE_PROTOTYPE) bind_tag(sema, tag, begin_walk(sema));
}

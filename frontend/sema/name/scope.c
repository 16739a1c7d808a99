/* scope.c: creating entities, scopes and bindings, and queries on the scope chain. */
#include "frontend/sema/name/scope.h"

#include "frontend/sema/name/search.h"
#include "frontend/sema/transient.h"

static Entity *get_declaration_parent(Scope *scope) {
    scope = scope_get_declaration_target(scope);
    while (scope && scope->kind == SCOPE_BLOCK) scope = scope_get_declaration_target(scope->parent);
    return scope && scope->kind != SCOPE_PROTOTYPE ? scope->entity : NULL;
}

Entity *entity_new(Sema *sema, EntityKind kind, const Name *name, TokenIndex at) {
    Entity *entity = ARENA_NEW(sema->arena, Entity);
    if (sema->env.scope->is_transient &&
        (kind == ENTITY_CLASS || kind == ENTITY_ENUM || kind == ENTITY_TEMPLATE))
        transient_keep(sema);
    entity->kind = kind;
    entity->name = name;
    entity->at = at;
    entity->is_system = (sema_token(sema, at)->flags & TOKEN_IN_SYSTEM_HEADER) != 0;
    entity->parent = get_declaration_parent(sema->env.scope);
    if (entity_is_member(entity)) entity->access = entity->parent->class_->current_access;
    if (kind == ENTITY_FUNCTION) entity->callable = ARENA_NEW(sema->arena, Callable);
    if (kind == ENTITY_VARIABLE) entity->variable = ARENA_NEW(sema->arena, Variable);
    if (kind == ENTITY_VARIABLE) entity->variable->scope = sema->env.scope;
    if (kind == ENTITY_CLASS) entity->class_ = ARENA_NEW(sema->arena, Class);
    return entity;
}

void entity_keep_syntax(Sema *sema, Entity *entity, const Syntax *specifiers,
                        const Syntax *declarator) {
    if (sema->env.scope->is_transient) return;
    entity->declaration_syntax =
        arena_copy(sema->arena, &(Lazy){specifiers, declarator, sema->env.scope}, sizeof(Lazy));
}

bool entity_is_std(const Entity *entity, const char *name) {
    if (!name_is(entity->name, name)) return false;
    const Entity *parent = entity->parent;
    while (parent && parent->kind == ENTITY_NAMESPACE && parent->is_inline) parent = parent->parent;
    return parent && parent->kind == ENTITY_NAMESPACE && name_is(parent->name, "std") &&
           parent->parent && !parent->parent->parent;
}

bool type_is_std(const Type *type, const char *name) {
    if (type->kind == TYPE_ENUM) return entity_is_std(type->enumeration->origin.entity, name);
    return type->kind == TYPE_RECORD && entity_is_std(get_class_entity(type), name);
}

bool entity_encloses(const Entity *outer, const Entity *inner) {
    while (inner && inner != outer) inner = inner->parent;
    return inner != NULL;
}

bool is_declared_in_inline_set(const Entity *entity, const Entity *owner) {
    const Entity *parent = entity->parent;
    while (parent && parent != owner && parent->is_inline) parent = parent->parent;
    return parent == owner;
}

static Scope *allocate_scope(Arena *arena, ScopeKind kind, Scope *parent, Entity *entity) {
    Scope *scope = ARENA_NEW(arena, Scope);
    scope->is_transient = parent && parent->is_transient;
    scope->kind = kind;
    scope->parent = parent;
    scope->entity = entity;
    scope->is_dependent = parent && parent->is_dependent;
    return scope;
}

Scope *scope_new(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity) {
    return allocate_scope(sema->arena, kind, parent, entity);
}

Scope *scope_new_transient(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity) {
    Scope *scope = allocate_scope(&sema->transient_arena, kind, parent, entity);
    scope->is_transient = true;
    return scope;
}

Scope *scope_push(Sema *sema, ScopeKind kind, Entity *entity) {
    bool is_transient =
        kind == SCOPE_BLOCK || kind == SCOPE_FUNCTION || sema->env.scope->is_transient;
    return sema->env.scope = (is_transient ? scope_new_transient
                                           : scope_new)(sema, kind, sema->env.scope, entity);
}

void scope_pop(Sema *sema) { sema->env.scope = sema->env.scope->parent; }

static Scope *make_proxy_scope(Sema *sema, Scope *target, Scope *parent) {
    Scope *proxy = scope_new(sema, SCOPE_PROXY, parent, target->entity);
    proxy->target = target;
    proxy->is_dependent |= target->is_dependent;
    return proxy;
}

/* The template heads before a declaration, of which `remaining` are not yet in the new chain. */
typedef struct Heads {
    const Scope *innermost;
    uint32_t remaining;
} Heads;

static Scope *chain_outermost_head(Sema *sema, Heads *heads, Scope *parent) {
    const Scope *head = heads->innermost;
    for (uint32_t outer = --heads->remaining; outer; --outer) head = head->parent;
    Scope *copy = arena_copy(sema->arena, head, sizeof *head);
    copy->parent = parent;
    copy->is_dependent |= parent->is_dependent;
    return copy;
}

static bool class_has_template_head(const Entity *class_entity) {
    const Scope *enclosing = class_entity->members->parent;
    return enclosing->kind == SCOPE_TEMPLATE && enclosing->head.parameters.count;
}

static Scope *chain_owner_scopes(Sema *sema, Entity *owner, Scope *base, Heads *heads) {
    if (!owner || !owner->members) return base;
    if (owner->kind == ENTITY_NAMESPACE) {
        if (base->kind == SCOPE_NAMESPACE) return owner->members;
        bool is_enclosing = entity_encloses(owner, scope_get_namespace(base));
        return is_enclosing ? base : make_proxy_scope(sema, owner->members, base);
    }
    Scope *chain = chain_owner_scopes(sema, owner->parent, base, heads);
    if (heads->remaining && class_has_template_head(owner))
        chain = chain_outermost_head(sema, heads, chain);
    return make_proxy_scope(sema, owner->members, chain);
}

Scope *scope_reenter(Sema *sema, Scope *target) {
    Heads heads = {.innermost = sema->env.scope};
    Scope *base = sema->env.scope;
    for (; base->kind == SCOPE_TEMPLATE; base = base->parent) ++heads.remaining;
    Scope *chain = chain_owner_scopes(sema, target->entity, base, &heads);
    while (heads.remaining) chain = chain_outermost_head(sema, &heads, chain);
    return chain;
}

Scope *scope_reenter_after(Sema *sema, Scope *target, const Syntax *specifiers) {
    Scope *chain = scope_reenter(sema, target);
    for (Scope *scope = chain;
         specifiers && (scope->kind == SCOPE_PROXY || scope->kind == SCOPE_TEMPLATE);
         scope = scope->parent)
        if (scope->kind == SCOPE_PROXY) scope->skipped_by = specifiers->range;
    return chain;
}

Scope *scope_get_declaration_target(Scope *scope) {
    while (scope && (scope->kind == SCOPE_TEMPLATE || scope->kind == SCOPE_EXPANSION ||
                     scope->kind == SCOPE_PROXY))
        scope = scope->parent;
    return scope;
}

static Entity *find_innermost_entity(const Scope *scope, ScopeKind kind) {
    for (; scope; scope = scope->parent)
        if (scope_resolve_proxy(scope)->kind == kind) return scope_resolve_proxy(scope)->entity;
    return NULL;
}

Entity *scope_get_namespace(const Scope *scope) {
    return find_innermost_entity(scope, SCOPE_NAMESPACE);
}

Entity *scope_get_class(const Scope *scope) { return find_innermost_entity(scope, SCOPE_CLASS); }

Entity *scope_get_declaring_class(const Scope *scope) {
    while (scope->kind == SCOPE_PROTOTYPE || scope->kind == SCOPE_TEMPLATE) scope = scope->parent;
    scope = scope_resolve_proxy(scope);
    return scope->kind == SCOPE_CLASS ? scope->entity : NULL;
}

const Entity *scope_get_outermost_class(const Scope *scope) {
    const Entity *outermost = NULL;
    for (; scope->kind == SCOPE_CLASS; scope = scope->parent) outermost = scope->entity;
    return outermost && !outermost->class_->is_templated ? outermost : NULL;
}

const Type *scope_get_this_type(const Scope *scope) {
    for (; scope; scope = scope->parent) {
        if (scope->this_type) return scope->this_type;
        const Scope *resolved = scope_resolve_proxy(scope);
        if (resolved->kind == SCOPE_CLASS && !resolved->entity->class_->lambda) break;
    }
    return NULL;
}

Binding *scope_bind(Sema *sema, Scope *scope, const Name *name, Entity *entity) {
    Binding *binding = ARENA_NEW(sema->arena, Binding);
    binding->entity = entity;
    binding->visible_from = entity->at + 1;
    binding->access = entity->access;
    if (!name) return binding;
    binding->next = scope_get_bindings(scope, name);
    map_put(sema->arena, &scope->bindings, name, binding);
    return binding;
}

void scope_add_directive(Sema *sema, Scope *scope, UsingDirective directive) {
    for (const UsingDirective *old = scope->directives; old; old = old->next)
        if (old->nominated == directive.nominated) return;
    directive.next = scope->directives;
    scope->directives = arena_copy(sema->arena, &directive, sizeof directive);
}

/* lookup.c: unqualified and namespace lookup, [basic.lookup.unqual], [namespace.qual]. */
#include "frontend/sema/name/search.h"

#include "frontend/sema/decl/internal.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/reachability.h"

uint64_t begin_walk(Sema *sema) {
    if (!sema->lookup) sema->lookup = ARENA_NEW(sema->arena, struct LookupState);
    return ++sema->lookup->walks;
}

/* A namespace that a using-directive nominates and that declares the name. */
typedef struct Nominee {
    const Scope *scope;
    const Entity *appears_in; /* the nearest namespace around both it and the directive */
    struct Nominee *next;
} Nominee;

typedef struct Nomination {
    const Search *search;
    const Scope *origin;
    uint64_t walk;
    Nominee *nominees;
} Nomination;

static void add_nominee(Nomination *nomination, const Scope *scope) {
    const Entity *common = scope_get_namespace(nomination->origin);
    while (!entity_encloses(common, scope->entity)) common = common->parent;
    Nominee nominee = {scope, common, nomination->nominees};
    nomination->nominees = arena_copy(nomination->search->sema->arena, &nominee, sizeof nominee);
}

static void follow_directives(Nomination *nomination, const Scope *scope) {
    const Search *search = nomination->search;
    for (const UsingDirective *using = scope->directives; using; using = using->next) {
        Scope *nominated = using->nominated->members;
        if (using->visible_from > search->from || nominated->visit == nomination->walk) continue;
        nominated->visit = nomination->walk;
        if (scope_get_bindings(nominated, search->name)) add_nominee(nomination, nominated);
        if (nominated->directives && sema_can_recurse(search->sema, search->loc))
            follow_directives(nomination, nominated);
    }
}

static void search_with_nominees(Search *search, const Scope *scope, const Nominee *nominees) {
    search_scope(search, scope, search->from);
    for (; nominees; nominees = nominees->next)
        if (nominees->appears_in == scope->entity)
            search_scope(search, nominees->scope, search->from);
}

void search_unqualified(Search *search, Scope *scope) {
    Nomination nomination = {.search = search};
    TokenIndex from_in_class = search->from;
    search->is_unqualified = true;
    for (; scope; scope = scope->parent) {
        Scope *resolved = scope_resolve_proxy(scope);
        if (scope_is_skipped(scope, search->from)) continue;
        if (resolved->directives) {
            nomination.origin = resolved;
            nomination.walk = begin_walk(search->sema);
            follow_directives(&nomination, resolved);
        }
        if (resolved->pending_count)
            declare_pending_parameter(search->sema, resolved, search->name);
        if (resolved->kind == SCOPE_FUNCTION) from_in_class = ANYWHERE;
        search->sees_dependent_bases =
            scope->kind == SCOPE_PROXY && !is_templated_scope(scope->parent);
        if (resolved->kind == SCOPE_NAMESPACE)
            search_with_nominees(search, resolved, nomination.nominees);
        else if (resolved->kind == SCOPE_TEMPLATE || resolved->kind == SCOPE_EXPANSION)
            search_scope(search, resolved, ANYWHERE);
        else if (resolved->kind != SCOPE_CLASS)
            search_scope(search, resolved, search->from);
        else if (search->filter != LOOKUP_NON_MEMBER && !search->sema->language.is_c &&
                 !resolved->entity->class_->lambda)
            search_class(search, resolved->entity, from_in_class, true);
        if (search->matches.count || search->has_failed) break;
    }
    search->scope = scope ? scope_resolve_proxy(scope) : NULL;
}

LookupResult lookup_unqualified(Sema *sema, const Name *name, TokenIndex from,
                                LookupFilter filter) {
    Search search;
    search_begin(&search, sema, name, from, filter);
    search_unqualified(&search, sema->env.scope);
    return search_finish(&search, false);
}

void search_inline_set(Search *search, Scope *scope) {
    search_scope(search, scope, search->from);
    for (const UsingDirective *using = scope->directives; using; using = using->next)
        if (using->is_inline) search_inline_set(search, using->nominated->members);
}

static bool inline_set_declares(const Search *search, Scope *scope) {
    Search trial;
    search_begin(&trial, search->sema, search->name, search->from, search->filter);
    search_inline_set(&trial, scope);
    return trial.matches.count > 0;
}

static void search_nominated(Search *search, const Scope *scope, uint64_t walk) {
    for (const UsingDirective *using = scope->directives; using; using = using->next) {
        Scope *nominated = using->nominated->members;
        if (using->visible_from > search->from || nominated->visit == walk) continue;
        nominated->visit = walk;
        if (!using->is_inline && inline_set_declares(search, nominated))
            search_inline_set(search, nominated);
        else if (sema_can_recurse(search->sema, search->loc))
            search_nominated(search, nominated, walk);
    }
}

static void search_namespace(Search *search, Scope *scope) {
    search_inline_set(search, scope);
    if (search->matches.count) return;
    scope->visit = begin_walk(search->sema);
    search_nominated(search, scope, scope->visit);
}

static bool can_search_class(Search *search, Entity *owner) {
    Sema *sema = search->sema;
    const Class *class_ = owner->class_;
    if (class_->state == CLASS_DECLARED && !class_->is_pattern)
        type_try_complete(sema, owner->type, search->loc);
    if (class_->state != CLASS_DECLARED && class_definition_is_reachable(sema, owner)) return true;
    search->is_dependent = class_->is_pattern;
    search->has_failed = !class_->is_pattern;
    if (class_->is_pattern) return false;
    if (owner->is_invalid || sema->errors.is_stopped) return sema_fail(sema);
    return sema_error(
        sema, search->loc,
        PARTIAL_DIAGNOSTIC(msg_incomplete_owner, arg_name(search->name), arg_entity(owner)));
}

void search_in(Search *search, Entity *owner) {
    if (owner->kind == ENTITY_NAMESPACE) {
        search_namespace(search, owner->members);
    } else if (owner->kind == ENTITY_ENUM) {
        search_scope(search, owner->members, ANYWHERE);
    } else if (can_search_class(search, owner)) {
        search_class(search, owner, ANYWHERE, false);
        if (!search->matches.count && owner->is_invalid) {
            sema_fail(search->sema);
            search->has_failed = true;
        }
    }
}

LookupResult lookup_in(Sema *sema, Entity *owner, const Name *name, TokenIndex from,
                       LookupFilter filter, Loc loc) {
    Search search;
    search_begin(&search, sema, name, from, filter);
    search.loc = loc;
    search_in(&search, owner);
    return search_finish(&search, false);
}

static Entity *find_first_in_namespace(Sema *sema, Entity *owner, const Name *name,
                                       LookupFilter filter) {
    Search search;
    search_begin(&search, sema, name, ANYWHERE, filter);
    search_namespace(&search, owner->members);
    return search.matches.count ? search.matches.items[0].entity : NULL;
}

Entity *lookup_std(Sema *sema, const char *name) {
    Entity *std =
        find_first_in_namespace(sema, sema->global_namespace, sema->names.std, LOOKUP_NAMESPACE);
    if (!std || std->kind != ENTITY_NAMESPACE) return NULL; /* an invalid name passes any filter */
    return find_first_in_namespace(sema, std, sema_intern_name(sema, name), LOOKUP_ANY);
}

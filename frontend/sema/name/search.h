/* search.h: one lookup in progress, shared by the files of this directory and by declarations that
 * must see a name without resolving it.
 *
 * A Search gathers declarations and reports nothing. It lives on the stack and must not move. */
#ifndef FRONTEND_SEMA_NAME_SEARCH_H
#define FRONTEND_SEMA_NAME_SEARCH_H

#include "frontend/sema/name/lookup.h"

#include "frontend/sema/name/messages.def"

/* An inline or unnamed namespace has one in its parent. */
typedef struct UsingDirective {
    Entity *nominated;
    TokenIndex visible_from;
    bool is_inline;
    struct UsingDirective *next;
} UsingDirective;

struct LookupState {
    uint64_t walks; /* numbers the walks of using-directives */
};

typedef VEC(FoundDecl) FoundDeclList;

typedef struct Search {
    Sema *sema;
    const Name *name;
    TokenIndex from;
    LookupFilter filter;
    Loc loc;
    bool as_template;  /* an injected-class-name denotes its template, [temp.local] */
    bool is_dependent; /* a dependent base may have the name */
    bool is_unqualified;
    bool has_failed;           /* reported */
    bool sees_dependent_bases; /* from an explicitly specialized member, which is no template */
    Entity *ambiguous_in;      /* the class whose bases have conflicting declarations */
    Entity *naming_class;
    const Scope *scope; /* where an unqualified search ended */
    FoundDeclList matches;
    FoundDecl first_matches[2];
} Search;

void search_begin(Search *search, Sema *sema, const Name *name, TokenIndex from,
                  LookupFilter filter);
void search_add(Search *search, FoundDecl match);
/* The bindings of one scope that are visible from `from`. Whether it has any. */
bool search_scope(Search *search, const Scope *scope, TokenIndex from);
/* A namespace and its inline namespace set. */
void search_inline_set(Search *search, Scope *scope);
/* [class.member.lookup]. `from` applies to the class's own members. */
void search_class(Search *search, Entity *class_entity, TokenIndex from, bool is_unqualified);
void search_unqualified(Search *search, Scope *scope);
/* A namespace, enumeration or class, which it completes. */
void search_in(Search *search, Entity *owner);
/* Reports an ambiguity; resolves what was found, unless it is to stay `lazy`. */
LookupResult search_finish(Search *search, bool lazy);

/* The name under which a NAME's declarations are bound. */
const Name *get_lookup_key(const Sema *sema, const Syntax *name);
/* The class that a base specifier names; NULL if it is dependent. */
Entity *get_base_class_entity(const BaseSpecifier *base);
/* Drops the functions from using-declarations that the class's own hide, [namespace.udecl]. */
void drop_hidden_by_members(Sema *sema, LookupResult *found);
/* The same parameter-type-list. */
bool signatures_share_parameters(const Signature *a, const Signature *b);
void scope_add_directive(Sema *sema, Scope *scope, UsingDirective directive);
/* Whether `outer` is `inner` or one of its parents. */
bool entity_encloses(const Entity *outer, const Entity *inner);

/* Whether `entity` is a direct member of `owner`, or of a namespace in its inline namespace set. */
bool is_declared_in_inline_set(const Entity *entity, const Entity *owner);
static inline bool scope_is_skipped(const Scope *scope, TokenIndex from) {
    return scope->kind == SCOPE_PROXY && from >= scope->skipped_by.begin &&
           from < scope->skipped_by.end;
}
/* A number for a walk of using-directives or of bases. */
uint64_t begin_walk(Sema *sema);
/* Marks the class as visited by `walk`; false if it already was. This keeps a walk from taking
 * every path through the bases. A nested walk may make the outer one visit a class again. */
static inline bool class_mark_visited(const Entity *class_entity, uint64_t walk) {
    if (class_entity->members->visit == walk) return false;
    class_entity->members->visit = walk;
    return true;
}

static inline Scope *scope_resolve_proxy(const Scope *scope) {
    return scope->kind == SCOPE_PROXY ? scope->target : (Scope *)scope;
}

#endif

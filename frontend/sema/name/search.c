/* search.c: searching one scope, and converting the gathered declarations to a LookupResult. */
#include "frontend/sema/name/search.h"

#include "frontend/sema/decl/declare.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

void search_begin(Search *search, Sema *sema, const Name *name, TokenIndex from,
                  LookupFilter filter) {
    *search = (Search){.sema = sema, .name = name, .from = from, .filter = filter};
    search->matches = (FoundDeclList){search->first_matches, 0, COUNT_OF(search->first_matches)};
    if (from < sema->tokens->count) search->loc = sema_token(sema, from)->loc;
}

static bool names_types(const Entity *entity) {
    return entity_is_type(entity) ||
           (entity->kind == ENTITY_TEMPLATE && entity->template_kind <= TEMPLATE_PARAMETER);
}

static bool passes_filter(const Search *search, const Scope *scope, const Entity *entity) {
    if (search->sema->language.is_c)
        return entity_is_tag(entity) == (search->filter == LOOKUP_TYPE);
    bool may_be_type = entity->kind == ENTITY_PACK && scope->kind == SCOPE_TEMPLATE;
    switch (search->filter) {
    case LOOKUP_QUALIFIER:
        return entity->kind == ENTITY_NAMESPACE || names_types(entity) || may_be_type;
    case LOOKUP_TYPE: return names_types(entity) || may_be_type;
    case LOOKUP_NAMESPACE: return entity->kind == ENTITY_NAMESPACE;
    default: return true;
    }
}

static bool is_being_resolved(const Entity *entity) {
    return entity->lazy && entity->lazy->in_progress;
}

/* A member is not declared until its declaration has been elaborated, nor are the later ones. */
static const Binding *get_declared_bindings(const Scope *scope, const Name *name) {
    const Binding *first = scope_get_bindings(scope, name);
    if (scope->kind != SCOPE_CLASS) return first;
    for (const Binding *binding = first; binding; binding = binding->next)
        if (is_being_resolved(binding->entity)) first = binding->next;
    return first;
}

void search_add(Search *search, FoundDecl match) {
    for (uint32_t i = 0; i < search->matches.count; ++i)
        if (search->matches.items[i].entity == match.entity) return;
    vec_push(&search->sema->transient_arena, &search->matches, match);
}

static void reverse_matches(FoundDeclList *matches, uint32_t first) {
    for (uint32_t last = matches->count; first + 1 < last; ++first) {
        FoundDecl swapped = matches->items[first];
        matches->items[first] = matches->items[--last];
        matches->items[last] = swapped;
    }
}

/* A complete-class context sees all of its class, but no enumerator that is added to it later. */
static bool is_visible(const Search *search, const Binding *binding, TokenIndex from) {
    if (binding->is_hidden || binding->visible_from > from) return false;
    if (!binding->is_late_enumerator) return true;
    if (search->is_unqualified) return binding->visible_from <= search->from;
    const Entity *enumerator = binding->entity;
    return is_reachable(search->sema, (TokenRange){enumerator->parent->at, enumerator->at});
}

bool search_scope(Search *search, const Scope *scope, TokenIndex from) {
    Entity *parameter =
        scope->kind == SCOPE_TEMPLATE ? scope_find_template_parameter(scope, search->name) : NULL;
    if (parameter && passes_filter(search, scope, parameter))
        return search_add(search, (FoundDecl){parameter}), true;
    if (!scope->bindings.count) return false;
    const Binding *binding = get_declared_bindings(scope, search->name);
    uint32_t first = search->matches.count;
    bool has_other = false, may_repeat = first > 0;
    FoundDecl tag = {0}; /* hidden by any other declaration, [basic.lookup.general] */
    for (; binding; binding = binding->next) {
        if (!is_visible(search, binding, from)) continue;
        if (!passes_filter(search, scope, binding->entity)) continue;
        FoundDecl match = {binding->entity, scope->kind == SCOPE_CLASS ? scope->entity : NULL,
                           binding->access, binding->default_argument_set};
        if (entity_is_tag(match.entity) && !tag.entity) {
            tag = match;
            continue;
        }
        has_other = true;
        may_repeat |= binding->is_using;
        if (may_repeat || !entity_is_overloadable(match.entity))
            search_add(search, match);
        else
            vec_push(&search->sema->transient_arena, &search->matches, match);
    }
    if (tag.entity && search->filter == LOOKUP_TYPE) search->matches.count = first;
    if (tag.entity && (!has_other || search->filter == LOOKUP_TYPE)) search_add(search, tag);
    reverse_matches(&search->matches, first);
    return has_other || tag.entity;
}

static bool can_coexist(const Search *search, Entity *a, Entity *b) {
    if (entity_is_overloadable(a) && entity_is_overloadable(b)) return true;
    if (search->as_template && get_named_template(a) &&
        get_named_template(a) == get_named_template(b))
        return true;
    return entity_is_type(a) && entity_is_type(b) && a->type == b->type;
}

static LookupResult report_ambiguity(const Search *search) {
    Sema *sema = search->sema;
    if (search->ambiguous_in)
        sema_error(sema, search->loc,
                   PARTIAL_DIAGNOSTIC(msg_ambiguous_member, arg_name(search->name),
                                      arg_entity(search->ambiguous_in)));
    else
        sema_error(sema, search->loc,
                   PARTIAL_DIAGNOSTIC(msg_ambiguous_name, arg_name(search->name)));
    for (uint32_t i = 0; i < search->matches.count; ++i) {
        const Entity *entity = search->matches.items[i].entity;
        sema_note(sema, entity_get_loc(sema, entity),
                  PARTIAL_DIAGNOSTIC(note_found_candidate, arg_entity(entity)));
    }
    return (LookupResult){.kind = LOOKUP_ERROR};
}

static bool is_ambiguous(const Search *search) {
    const FoundDeclList *matches = &search->matches;
    for (uint32_t i = 1; i < matches->count; ++i)
        if (!can_coexist(search, matches->items[0].entity, matches->items[i].entity)) return true;
    return search->ambiguous_in != NULL;
}

static bool resolve_matches(Search *search) {
    Sema *sema = search->sema;
    for (uint32_t i = 0; i < search->matches.count; ++i) {
        FoundDecl *match = &search->matches.items[i];
        if (match->entity->kind == ENTITY_PACK && search->filter != LOOKUP_PACK)
            match->entity = pack_require_current_element(sema, match->entity, search->loc);
        if (!match->entity) return false;
        Entity *entity = match->entity;
        if ((entity->lazy || entity->is_invalid) && !entity_resolve(sema, entity, search->loc))
            return false;
    }
    return true;
}

static bool has_dependent_match(const Search *search) {
    for (uint32_t i = 0; i < search->matches.count; ++i)
        if (search->matches.items[i].entity->kind == ENTITY_DEPENDENT) return true;
    return false;
}

LookupResult search_finish(Search *search, bool lazy) {
    if (search->has_failed) return (LookupResult){.kind = LOOKUP_ERROR};
    LookupResult found = {.kind = LOOKUP_FOUND, .naming_class = search->naming_class};
    uint32_t count = search->matches.count;
    if (count ? has_dependent_match(search) : search->is_dependent) found.kind = LOOKUP_DEPENDENT;
    if (!count && !search->is_dependent) found.kind = LOOKUP_NOT_FOUND;
    if (found.kind != LOOKUP_FOUND) return found;

    if (!lazy && !resolve_matches(search)) return (LookupResult){.kind = LOOKUP_ERROR};
    if (is_ambiguous(search)) return report_ambiguity(search);
    if (!entity_is_overloadable(search->matches.items[0].entity)) count = 1;
    found.matches.items = search->matches.items;
    if (found.matches.items == search->first_matches)
        found.matches.items = arena_copy(&search->sema->transient_arena, search->first_matches,
                                         count * sizeof(FoundDecl));
    found.matches.count = found.matches.capacity = count;
    if (!lazy && count > 1 && found.naming_class) drop_hidden_by_members(search->sema, &found);
    return found;
}

/* suggest.c: the error for a name that was not found, with the nearest one that would have been. */
#include "frontend/sema/name/search.h"

#include <ctype.h>

enum { MAX_COMPARED_LENGTH = 63, LONG_KEYWORD_LENGTH = 8 /* may have two typos */ };

typedef struct Suggestion {
    const Name *typed;
    TokenIndex from;
    uint64_t walk;
    const Name *name;
    const Entity *entity;
    uint32_t distance;   /* of `name`; with none, one more than the limit */
    const Entity *later; /* has the exact name, but is declared after its use */
} Suggestion;

static uint32_t get_minimum(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Insertions, deletions, substitutions and swaps of neighbours. */
static uint32_t compute_edit_distance(const Name *a, const Name *b) {
    uint32_t rows[3][MAX_COMPARED_LENGTH + 1] = {{0}};
    for (uint32_t j = 0; j <= b->length; ++j) rows[0][j] = j;
    for (uint32_t i = 1; i <= a->length; ++i) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b->length; ++j) {
            row[j] = get_minimum(get_minimum(above[j], row[j - 1]) + 1,
                                 above[j - 1] + (a->text[i - 1] != b->text[j - 1]));
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] &&
                a->text[i - 2] == b->text[j - 1])
                row[j] = get_minimum(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a->length % 3][b->length];
}

static bool is_identifier(const Name *name) {
    for (const char *at = name->text; *at; ++at)
        if (isascii(*at) && !isalnum(*at) && *at != '_') return false;
    return name->length <= MAX_COMPARED_LENGTH;
}

static void consider_binding(Suggestion *best, const Name *name, const Binding *binding) {
    while (binding && binding->is_hidden) binding = binding->next;
    if (!binding) return;
    if (name == best->typed && binding->visible_from > best->from) best->later = binding->entity;
    if (name == best->typed || !is_identifier(name) || !is_identifier(best->typed)) return;
    uint32_t distance = compute_edit_distance(best->typed, name);
    /* The result must not depend on the order of the map's entries. */
    bool wins_tie =
        best->name && distance == best->distance && best->entity->at < binding->entity->at;
    if (distance >= best->distance && !wins_tie) return;
    best->name = name;
    best->entity = binding->entity;
    best->distance = distance;
}

static void consider_scope(Suggestion *best, const Scope *scope) {
    const Syntax *parameter =
        scope->kind == SCOPE_TEMPLATE ? scope->head.syntax->head.parameters : NULL;
    for (uint32_t i = 0; parameter && i < scope->head.parameters.count;
         ++i, parameter = parameter->next)
        if (parameter->name)
            consider_binding(best, parameter->name, &(Binding){scope->head.parameters.items[i]});
    for (uint32_t i = 0; i < scope->bindings.capacity; ++i) {
        const MapEntry *entry = &scope->bindings.entries[i];
        if (entry->key) consider_binding(best, entry->key, entry->value);
    }
}

static void consider_with_inherited(Sema *sema, Suggestion *best, const Scope *scope) {
    consider_scope(best, scope);
    for (const UsingDirective *using = scope->directives; using; using = using->next)
        consider_scope(best, using->nominated->members);
    if (scope->kind != SCOPE_CLASS || context_stack_is_low(sema->context)) return;
    for (uint32_t i = 0; i < scope->entity->class_->bases.count; ++i) {
        const Entity *base = get_base_class_entity(&scope->entity->class_->bases.items[i]);
        if (base && class_mark_visited(base, best->walk))
            consider_with_inherited(sema, best, base->members);
    }
}

static Suggestion find_suggestion(Sema *sema, const Syntax *name, const Entity *owner) {
    Suggestion best = {name->name, name->at, begin_walk(sema),
                       .distance = name->name->length / 3 + 1};
    if (owner) consider_with_inherited(sema, &best, owner->members);
    for (const Scope *scope = owner ? NULL : sema->env.scope; scope; scope = scope->parent)
        consider_with_inherited(sema, &best, scope_resolve_proxy(scope));
    if (best.later) best.name = NULL;
    return best;
}

TokenKind find_keyword_correction(Sema *sema, const Name *name, TokenIndex at) {
    if (name->text[0] < 'a' || name->text[0] > 'z') return TOKEN_END;
    Search search;
    search_begin(&search, sema, name, at, LOOKUP_ANY);
    search_unqualified(&search, sema->env.scope);
    if (search.matches.count || search.is_dependent || search.has_failed || !is_identifier(name) ||
        map_get(&sema->error_filter.suppressed_names, name))
        return TOKEN_END;
    uint32_t nearest = find_suggestion(sema, &(Syntax){.name = name, .at = at}, NULL).distance;
    nearest = get_minimum(nearest, name->length < LONG_KEYWORD_LENGTH ? 2 : 3);
    TokenKind correction = TOKEN_END;
    for (TokenKind kind = TOKEN_AUTO; kind < TOKEN_KIND_COUNT; ++kind) {
        const Name *keyword = sema_intern_name(sema, token_kind_name(kind));
        uint32_t distance = compute_edit_distance(name, keyword);
        if (distance >= nearest || !preprocessor_is_keyword(sema->preprocessor, keyword)) continue;
        nearest = distance;
        correction = kind;
    }
    return correction;
}

void suppress_undeclared_error(Sema *sema, const Name *name) {
    if (!sema->env.trap) map_put(sema->arena, &sema->error_filter.suppressed_names, name, sema);
}

/* The earliest declaration of the exact name in a namespace or enumeration at or under `scope`. */
static const Entity *find_in_nested_scopes(Sema *sema, const Scope *scope, const Syntax *name) {
    const Binding *own = scope_get_bindings(scope, name->name);
    if (own && !own->is_hidden && own->visible_from <= name->at) return own->entity;
    const Entity *first = NULL;
    for (uint32_t i = 0; i < scope->bindings.capacity && !context_stack_is_low(sema->context);
         ++i) {
        const MapEntry *entry = &scope->bindings.entries[i];
        const Entity *inner = entry->key ? ((const Binding *)entry->value)->entity : NULL;
        if (!inner || (inner->kind != ENTITY_NAMESPACE && inner->kind != ENTITY_ENUM) ||
            !inner->members || inner->parent != scope->entity || inner->name != entry->key ||
            inner->name->text[0] == '_' || (inner->kind == ENTITY_ENUM && inner->is_system))
            continue;
        const Entity *found = find_in_nested_scopes(sema, inner->members, name);
        if (found && (!first || found->at < first->at)) first = found;
    }
    return first;
}

static const Entity *find_in_dependent_base(Sema *sema, const Syntax *name) {
    Entity *class_entity = scope_get_class(sema->env.scope);
    if (!class_entity) return NULL;
    Search search;
    search_begin(&search, sema, name->name, name->at, LOOKUP_ANY);
    search_class(&search, class_entity, ANYWHERE, false);
    bool is_inherited = search.matches.count && search.matches.items[0].found_in != class_entity;
    return is_inherited ? search.matches.items[0].entity : NULL;
}

/* Error recovery may have dropped the declaration, or the base class that had it. */
static bool is_undeclared_error_suppressed(const Sema *sema, const Name *name,
                                           const Entity *owner) {
    if (sema->error_filter.has_fatal_source_error ||
        (name && map_get(&sema->error_filter.suppressed_names, name)))
        return true;
    if (owner) return owner->is_invalid;
    const Entity *enclosing = scope_get_class(sema->env.scope);
    return enclosing && enclosing->is_invalid &&
           (enclosing->class_->has_invalid_base || enclosing->class_->bases.count);
}

/* As when the variable of a `for` was never declared. */
static bool repeats_on_its_line(Sema *sema, const Syntax *name) {
    if (sema->env.trap) return false;
    TokenIndex last = sema->error_filter.last_undeclared;
    sema->error_filter.last_undeclared = name->at;
    if (!last || last >= name->at || sema_token(sema, last)->spelling != name->name) return false;
    for (TokenIndex at = name->at; at > last; --at)
        if (sema_token(sema, at)->flags & TOKEN_STARTS_LINE) return false;
    return true;
}

/* Compilers have these as keywords. */
static bool names_unsupported_type(const Name *name) {
    static const char *const types[] = {"__fp16",     "__bf16",      "__float80", "_Decimal32",
                                        "_Decimal64", "_Decimal128", "_Float32",  "_Float32x",
                                        "_Float64",   "_Float64x",   "_Float128"};
    for (size_t i = 0; i < COUNT_OF(types); ++i)
        if (name_is(name, types[i])) return true;
    return false;
}

/* Compilers and their own headers declare thousands of these. */
static bool names_unsupported_builtin(const Name *name) {
    static const char *const prefixes[] = {"__builtin_", "__sync_", "__atomic_", "_mm_",
                                           "_mm256_",    "_mm512_", "__m256",    "__m512"};
    for (size_t i = 0; i < COUNT_OF(prefixes); ++i)
        if (!strncmp(name->text, prefixes[i], strlen(prefixes[i]))) return true;
    return false;
}

bool report_unsupported_name(Sema *sema, const Syntax *name) {
    if (sema->env.trap || !name->name || name->name->text[0] != '_' || name->id.qualifier)
        return false;
    const Message *message = names_unsupported_type(name->name)      ? &msg_unsupported_type
                             : names_unsupported_builtin(name->name) ? &msg_unsupported_builtin
                                                                     : NULL;
    if (message)
        sema_error(sema, sema_loc(sema, name), PARTIAL_DIAGNOSTIC(*message, arg_name(name->name)));
    return message != NULL;
}

/* `correction` is NULL if there is nothing to suggest. */
static void report_not_found(Sema *sema, Loc loc, const Entity *owner, DiagnosticArg typed,
                             const DiagnosticArg *correction) {
    DiagnosticArg other = correction ? *correction : (DiagnosticArg){0};
    if (!owner)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(*(correction ? &msg_undeclared_suggest : &msg_undeclared),
                                      typed, other));
    else if (owner == sema->global_namespace)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(*(correction ? &msg_not_global_suggest : &msg_not_global),
                                      typed, other));
    else
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(*(correction ? &msg_not_in_owner_suggest : &msg_not_in_owner),
                                      typed, arg_entity(owner), other));
}

void report_undeclared(Sema *sema, const Syntax *name, const Entity *owner) {
    if (!owner && report_unsupported_name(sema, name)) return;
    if (is_undeclared_error_suppressed(sema, name->name, owner) ||
        (!owner && repeats_on_its_line(sema, name))) {
        sema_fail(sema);
        return;
    }
    bool explains = !sema->env.trap && name->name;
    Suggestion best = explains ? find_suggestion(sema, name, owner) : (Suggestion){0};
    const Entity *inherited = explains && !owner ? find_in_dependent_base(sema, name) : NULL;
    const Entity *elsewhere =
        explains && !owner && !best.later && !sema->language.is_c
            ? find_in_nested_scopes(sema, sema->global_namespace->members, name)
            : NULL;
    if (elsewhere && !(elsewhere->is_system && best.name && !best.entity->is_system))
        best.name = name->name, best.entity = elsewhere;
    if (inherited) best.name = NULL;
    DiagnosticArg typed = arg_name(name->name);
    DiagnosticArg correction =
        best.name == name->name && elsewhere ? arg_entity(elsewhere) : arg_name(best.name);
    report_not_found(sema, sema_loc(sema, name), owner, typed, best.name ? &correction : NULL);
    if (inherited)
        sema_note(sema, entity_get_loc(sema, inherited),
                  PARTIAL_DIAGNOSTIC(note_in_dependent_base, typed));
    else if (best.later)
        sema_note(sema, entity_get_loc(sema, best.later),
                  PARTIAL_DIAGNOSTIC(note_declared_later, typed));
    else if (best.name && best.entity->at)
        sema_note(sema, entity_get_loc(sema, best.entity),
                  PARTIAL_DIAGNOSTIC(note_name_declared, correction));
    if (!best.later && (owner ? owner->name == sema->names.std : name->name == sema->names.std))
        sema_note(sema, NO_LOC, PARTIAL_DIAGNOSTIC(note_missing_include));
}

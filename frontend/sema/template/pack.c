/* pack.c: finding the packs in a pattern, and one scope for each of their elements. */
#include "frontend/sema/template/internal.h"

/* The index of an expansion scope whose packs' elements cannot be paired yet. */
#define ANY_ELEMENT UINT32_MAX

Entity *find_named_pack(Sema *sema, const Syntax *name) {
    if (!name || name->id.qualifier) return NULL;
    Entity *entity = resolve_local_name(sema, name).entity;
    return entity && entity->kind == ENTITY_PACK ? entity : NULL;
}

static Entity *find_unexpanded_pack(Sema *sema, const Syntax *name, bool is_expanded) {
    return !is_expanded && name->kind == SYNTAX_NAME ? find_named_pack(sema, name) : NULL;
}

static bool gather_pack(Sema *sema, void *state, const Syntax *name, bool is_expanded) {
    EntityList *packs = state;
    Entity *pack = find_unexpanded_pack(sema, name, is_expanded);
    for (uint32_t i = 0; pack && i < packs->count; ++i)
        if (packs->items[i] == pack) return false;
    if (pack) vec_push(sema->arena, packs, pack);
    return false;
}

static bool is_unexpanded_pack(Sema *sema, MAYBE_UNUSED void *state, const Syntax *name,
                               bool is_expanded) {
    return find_unexpanded_pack(sema, name, is_expanded) != NULL;
}

bool syntax_has_unexpanded_pack(Sema *sema, const Syntax *syntax) {
    return syntax_visit_names(sema, syntax, is_unexpanded_pack, NULL);
}

bool syntax_list_has_expansion(const Syntax *list) {
    FOR_SYNTAX (item, list)
        if (item->kind == SYNTAX_EXPANSION) return true;
    return false;
}

bool pack_has_known_length(const Entity *pack) {
    const TemplateTerm *argument = pack->pack.argument;
    if (!argument) return !pack->pack.pattern;
    return !argument->is_dependent || !terms_have_expansion(argument->children);
}

/* A function parameter pack's pattern comes after the elements that are known. */
static uint32_t count_slots(const Entity *pack) {
    return pack->pack.elements.count + (pack->pack.pattern != NULL);
}

static bool slot_is_expansion(const Entity *pack, uint32_t index) {
    if (index == pack->pack.elements.count) return true;
    const TemplateTerm *argument = pack->pack.argument;
    return argument && argument->children.items[index]->kind == TERM_EXPANSION;
}

static bool have_matching_slots(const Entity *a, const Entity *b) {
    if (count_slots(a) != count_slots(b)) return false;
    for (uint32_t i = 0; i < count_slots(a); ++i)
        if (slot_is_expansion(a, i) != slot_is_expansion(b, i)) return false;
    return true;
}

static void add_element(Sema *sema, const Syntax *pattern, EntityList packs, uint32_t index,
                        ScopedSyntaxList *elements) {
    Scope *scope = scope_new(sema, SCOPE_EXPANSION, sema->env.scope, NULL);
    scope->expansion.packs = packs;
    scope->expansion.index = index;
    vec_push(sema->arena, elements, (ScopedSyntax){pattern, scope});
}

Expansion expand_pattern(Sema *sema, const Syntax *pattern, ScopedSyntaxList *elements) {
    EntityList packs = {0};
    syntax_visit_names(sema, pattern, gather_pack, &packs);
    Loc loc = sema_loc(sema, pattern);
    if (!packs.count)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_unexpanded_pack)), EXPANSION_FAILED;
    const Entity *first = packs.items[0];
    for (uint32_t i = 1; i < packs.count; ++i) {
        const Entity *other = packs.items[i];
        if (have_matching_slots(first, other)) continue;
        if (pack_has_known_length(first) && pack_has_known_length(other)) {
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_pack_lengths_differ, arg_name(first->name),
                                          arg_unsigned(count_slots(first)), arg_name(other->name),
                                          arg_unsigned(count_slots(other))));
            return EXPANSION_FAILED;
        }
        add_element(sema, pattern, packs, ANY_ELEMENT, elements);
        return EXPANSION_SUSPENDED;
    }
    vec_reserve(sema->arena, elements, elements->count + count_slots(first));
    for (uint32_t i = 0; i < count_slots(first); ++i)
        add_element(sema, pattern, packs, i, elements);
    return pack_has_known_length(first) ? EXPANSION_DONE : EXPANSION_SUSPENDED;
}

bool element_is_suspended(ScopedSyntax element) {
    const Scope *scope = element.scope;
    return scope->expansion.index == ANY_ELEMENT ||
           slot_is_expansion(scope->expansion.packs.items[0], scope->expansion.index);
}

bool expand_list(Sema *sema, const Syntax *list, ScopedSyntaxList *elements) {
    FOR_SYNTAX (item, list) {
        if (item->kind != SYNTAX_EXPANSION)
            vec_push(sema->arena, elements, (ScopedSyntax){item, sema->env.scope});
        else if (expand_pattern(sema, item->operand, elements) == EXPANSION_FAILED)
            return false;
    }
    return true;
}

static Entity *get_arbitrary_element(Sema *sema, const Entity *pack) {
    if (pack->pack.pattern) return pack->pack.pattern;
    const TemplateTerm *argument = pack->pack.argument;
    if (!argument) {
        Entity *variable = entity_new(sema, ENTITY_VARIABLE, pack->name, pack->at);
        variable->variable->is_parameter = true;
        variable->type = get_unknown_type(sema);
        return variable;
    }
    if (count_slots(pack) == 1 && slot_is_expansion(pack, 0)) return pack->pack.elements.items[0];
    const TemplateTerm *any =
        term_intern(sema, &(TemplateTerm){TERM_EXPRESSION, argument->argument_kind, true,
                                          .tag = TAG_ANY_ELEMENT, .children = {&argument, 1}});
    if (argument->argument_kind == TEMPLATE_ARGUMENT_TYPE)
        any = term_make_type(sema, make_term_type(sema, any));
    return get_argument_entity(sema, any);
}

Entity *pack_find_current_element(Sema *sema, Entity *pack) {
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent) {
        if (scope->kind != SCOPE_EXPANSION) continue;
        for (uint32_t i = 0; i < scope->expansion.packs.count; ++i) {
            if (scope->expansion.packs.items[i] != pack) continue;
            uint32_t index = scope->expansion.index;
            return index < pack->pack.elements.count ? pack->pack.elements.items[index]
                                                     : get_arbitrary_element(sema, pack);
        }
    }
    return NULL;
}

/* A class is defined while it is parsed, before any ellipsis after the lambda around it. */
static bool is_in_class_in_lambda(const Sema *sema) {
    const Scope *scope = sema->env.scope;
    /* Outside a check, only a class's head is elaborated in the block of a dependent lambda. */
    while (sema->env.definition_check && scope && scope->kind != SCOPE_CLASS) scope = scope->parent;
    while (scope && !(scope->kind == SCOPE_BLOCK && scope->lambda)) scope = scope->parent;
    return scope != NULL;
}

Entity *pack_require_current_element(Sema *sema, Entity *pack, Loc loc) {
    Entity *element = pack_find_current_element(sema, pack);
    if (!element && is_in_class_in_lambda(sema)) return get_arbitrary_element(sema, pack);
    if (!element)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unexpanded_pack, arg_name(pack->name)));
    return element;
}

/* member_lookup.c: lookup in a class and its bases, [class.member.lookup]. */
#include "frontend/sema/name/search.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/template/template.h"

Entity *get_base_class_entity(const BaseSpecifier *base) {
    return base->type && base->type->kind == TYPE_RECORD ? get_class_entity(base->type) : NULL;
}

/* A base subobject whose class declares the name. */
typedef struct DeclaringBase {
    Entity *class_entity;
    const Entity *virtual_root; /* the last virtual base on the path to it, or NULL */
} DeclaringBase;

typedef struct BaseWalk {
    Search *search;
    VEC(DeclaringBase) declaring_bases;
    DeclaringBase inline_storage[2];
    uint64_t number;
} BaseWalk;

static bool may_be_implicit(const Sema *sema, const Name *name) {
    const SpecialNames *names = &sema->names;
    return name == names->constructor || name == names->destructor ||
           name == names->operators[TOKEN_EQUAL] || name == names->operators[TOKEN_EQUAL_EQUAL];
}

static bool search_own_members(Search *search, Entity *class_entity, TokenIndex from) {
    if (may_be_implicit(search->sema, search->name) && !class_entity->class_->is_pattern)
        class_declare_implicit(search->sema, class_entity, search->name);
    return search_scope(search, class_entity->members, from);
}

static void walk_bases(BaseWalk *walk, const Entity *derived, const Entity *virtual_root,
                       bool skips_dependent) {
    Search *search = walk->search;
    Arena *arena = search->sema->arena;
    for (uint32_t i = 0; i < derived->class_->bases.count; ++i) {
        const BaseSpecifier *specifier = &derived->class_->bases.items[i];
        Entity *base = get_base_class_entity(specifier);
        if (skips_dependent && (!base || specifier->is_dependent)) continue;
        search->is_dependent |= !base;
        if (!base) continue;
        bool is_virtual = specifier->node && specifier->node->is_virtual;
        DeclaringBase declaring = {base, is_virtual ? base : virtual_root};
        if (!class_mark_visited(base, hash_pointer(walk->number, declaring.virtual_root))) continue;
        if (search_own_members(search, base, ANYWHERE)) {
            vec_push(arena, &walk->declaring_bases, declaring);
        } else if (base->class_->bases.count) {
            search->has_failed |= !sema_can_recurse(search->sema, search->loc);
            if (!search->has_failed) walk_bases(walk, base, declaring.virtual_root, false);
        }
    }
}

/* Whether `declaring` is in a virtual base of another such class, whose declarations hide its
 * own. */
static bool is_dominated(const BaseWalk *walk, DeclaringBase declaring) {
    if (!declaring.virtual_root) return false;
    for (uint32_t i = 0; i < walk->declaring_bases.count; ++i) {
        const Record *other = walk->declaring_bases.items[i].class_entity->class_->record;
        for (uint32_t j = 0; j < other->virtual_bases.count; ++j)
            if (other->virtual_bases.items[j]->record == declaring.virtual_root->class_->record)
                return true;
    }
    return false;
}

static bool denote_same_entity(Search *search, Entity *a, Entity *b) {
    if (a == b) return true;
    if (search->as_template && get_named_template(a) &&
        get_named_template(a) == get_named_template(b))
        return true;
    return entity_is_type(a) && entity_is_type(b) && entity_resolve(search->sema, a, search->loc) &&
           entity_resolve(search->sema, b, search->loc) && a->type == b->type;
}

/* GCC and Clang reject a non-static member that using-declarations in two different bases name,
 * although [class.member.lookup] merges equal declaration sets. */
static bool is_shareable(FoundDecl match, const Entity *declaring) {
    const Entity *member = match.entity;
    bool needs_object =
        member->kind == ENTITY_FIELD || (entity_is_overloadable(member) && !member->is_static);
    return !needs_object || match.found_in == declaring;
}

/* Whether `declaring` has the declarations gathered so far. If not, adds its own. */
static bool merge_declaration_set(Search *search, Entity *declaring) {
    Search other;
    search_begin(&other, search->sema, search->name, ANYWHERE, search->filter);
    search_scope(&other, declaring->members, ANYWHERE);
    bool is_same_set = other.matches.count == search->matches.count;
    for (uint32_t i = 0; is_same_set && i < other.matches.count; ++i)
        is_same_set = denote_same_entity(search, search->matches.items[i].entity,
                                         other.matches.items[i].entity) &&
                      is_shareable(search->matches.items[i], declaring);
    for (uint32_t i = 0; !is_same_set && i < other.matches.count; ++i)
        search_add(search, other.matches.items[i]);
    return is_same_set;
}

static void merge_declaring_bases(const BaseWalk *walk, Entity *derived) {
    Search *search = walk->search;
    search->matches.count = 0;
    for (uint32_t i = 0; i < walk->declaring_bases.count; ++i) {
        DeclaringBase declaring = walk->declaring_bases.items[i];
        if (is_dominated(walk, declaring)) continue;
        if (search->matches.count && !merge_declaration_set(search, declaring.class_entity)) {
            search->ambiguous_in = derived;
        } else if (!search->matches.count ||
                   (search->as_template && !search->ambiguous_in &&
                    !is_accessible_member(search->sema, search->matches.items[0], derived))) {
            /* Any accessible injected-class-name can name the template, [temp.local]. */
            search->matches.count = 0;
            search_scope(search, declaring.class_entity->members, ANYWHERE);
        }
    }
}

static void search_bases(Search *search, Entity *derived, bool skips_dependent) {
    BaseWalk walk = {.search = search, .number = hash_mix(0, begin_walk(search->sema))};
    walk.declaring_bases.items = walk.inline_storage;
    walk.declaring_bases.capacity = COUNT_OF(walk.inline_storage);
    walk_bases(&walk, derived, NULL, skips_dependent);
    if (walk.declaring_bases.count > 1) merge_declaring_bases(&walk, derived);
}

void search_class(Search *search, Entity *class_entity, TokenIndex from, bool is_unqualified) {
    const SpecialNames *names = &search->sema->names;
    bool is_inherited = search->name != names->constructor && search->name != names->destructor;
    if (!search_own_members(search, class_entity, from) && is_inherited &&
        class_entity->class_->bases.count)
        search_bases(search, class_entity, is_unqualified && !search->sees_dependent_bases);
    if (search->matches.count || !is_unqualified) search->naming_class = class_entity;
}

bool signatures_share_parameters(const Signature *a, const Signature *b) {
    if (a->param_count != b->param_count || a->is_variadic != b->is_variadic) return false;
    for (uint32_t i = 0; i < a->param_count; ++i)
        if (a->params[i] != b->params[i]) return false;
    return true;
}

static bool functions_correspond(Sema *sema, Entity *a, Entity *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == ENTITY_TEMPLATE) return function_templates_correspond(sema, a, b);
    if (!a->type || !b->type) return false;
    const Signature *first = a->type->signature, *second = b->type->signature;
    if (a->name == sema->names.conversion && first->result != second->result) return false;
    return signatures_share_parameters(first, second) &&
           first->this_qualifiers == second->this_qualifiers && first->ref == second->ref &&
           function_constraints_match(sema, a, b);
}

static bool is_introduced_by_using(const Entity *class_entity, const Entity *function) {
    for (const Binding *binding = scope_get_bindings(class_entity->members, function->name);
         binding; binding = binding->next)
        if (binding->entity == function) return binding->is_using;
    return false;
}

/* It may have come through several classes' using-declarations, and any of those can hide it. */
static bool is_hidden_by_member(Sema *sema, const LookupResult *found, FoundDecl match) {
    if (match.entity->parent == match.found_in) return false;
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        Entity *own = found->matches.items[i].entity;
        if (own->parent != match.entity->parent &&
            is_introduced_by_using(own->parent, match.entity) &&
            functions_correspond(sema, own, match.entity))
            return true;
    }
    return false;
}

/* Only a function whose class has a using-declaration of its name can hide another. */
static bool may_hide_any(const LookupResult *found) {
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        const Entity *own = found->matches.items[i].entity;
        for (const Binding *binding = scope_get_bindings(own->parent->members, own->name); binding;
             binding = binding->next)
            if (binding->is_using) return true;
    }
    return false;
}

void drop_hidden_by_members(Sema *sema, LookupResult *found) {
    if (!may_hide_any(found)) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        FoundDecl match = found->matches.items[i];
        if (is_hidden_by_member(sema, found, match)) continue;
        found->matches.items[i] = found->matches.items[kept]; /* a hidden one still hides others */
        found->matches.items[kept++] = match;
    }
    found->matches.count = kept;
}

static const Type *get_conversion_target(Sema *sema, Entity *conversion) {
    if (conversion->kind == ENTITY_TEMPLATE)
        conversion = template_get_function_pattern(sema, conversion);
    return conversion && conversion->type ? conversion->type->signature->result : NULL;
}

static bool is_conversion_hidden(Sema *sema, const Search *all, FoundDecl match) {
    for (uint32_t i = 0; i < all->matches.count; ++i) {
        FoundDecl other = all->matches.items[i];
        if (other.found_in != match.found_in &&
            record_derives_from(other.found_in->class_->record, match.found_in->class_->record) &&
            get_conversion_target(sema, other.entity) == get_conversion_target(sema, match.entity))
            return true;
    }
    return false;
}

static void gather_conversions(Search *search, const Entity *class_entity, uint64_t walk) {
    search_scope(search, class_entity->members, ANYWHERE);
    for (uint32_t i = 0; i < class_entity->class_->bases.count; ++i) {
        const Entity *base = get_base_class_entity(&class_entity->class_->bases.items[i]);
        if (base && class_mark_visited(base, walk) && sema_can_recurse(search->sema, search->loc))
            gather_conversions(search, base, walk);
    }
}

LookupResult lookup_conversions(Sema *sema, const Type *class_type, Loc loc) {
    LookupResult found = {.naming_class = get_class_entity(class_type)};
    type_try_complete(sema, class_type, loc);
    Search all;
    search_begin(&all, sema, sema->names.conversion, ANYWHERE, LOOKUP_ANY);
    all.loc = loc;
    gather_conversions(&all, found.naming_class, begin_walk(sema));
    for (uint32_t i = 0; i < all.matches.count; ++i)
        if (!entity_resolve(sema, all.matches.items[i].entity, loc))
            return (LookupResult){.kind = LOOKUP_ERROR};
    for (uint32_t i = 0; i < all.matches.count; ++i)
        if (!is_conversion_hidden(sema, &all, all.matches.items[i]))
            vec_push(sema->arena, &found.matches, all.matches.items[i]);
    drop_hidden_by_members(sema, &found);
    found.kind = found.matches.count ? LOOKUP_FOUND : LOOKUP_NOT_FOUND;
    return found;
}

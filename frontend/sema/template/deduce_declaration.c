/* deduce_declaration.c: the function that an explicit specialization or an explicit instantiation
 * names: a specialization of a template, or a member of an instantiated class, [temp.deduct.decl].
 */
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/function_declaration.h"

static bool are_constraints_satisfied(Sema *sema, Entity *function, Loc loc) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    function_constraints_hold(sema, function, loc);
    return sfinae_trap_end(sema, &trap);
}

/* Of the members of an instantiation that have this type, the most constrained that can be used. */
static Entity *find_eligible_member(Sema *sema, const TemplatedDeclaration *templated,
                                    const Entity *declared) {
    if (templated->own.declarator->declarator.constraint)
        return find_corresponding_member(sema, templated, declared);
    bool with_result = templated->name == sema->names.conversion;
    const Type *type = get_corresponding_type(sema, declared, with_result);
    Entity *best = NULL;
    for (const Binding *binding = scope_get_bindings(templated->owner->members, templated->name);
         binding; binding = binding->next) {
        Entity *member = binding->entity;
        if (binding->is_using || member->kind != ENTITY_FUNCTION) continue;
        if (!entity_resolve(sema, member, templated->loc) || member->callable->is_implicit)
            continue;
        if (get_corresponding_type(sema, member, with_result) != type) continue;
        if (!are_constraints_satisfied(sema, member, templated->loc)) continue;
        if (!best || order_by_constraints(sema, member, best) == ORDER_FIRST) best = member;
    }
    return best;
}

static bool has_same_return_type(const Entity *member, const Entity *declared) {
    const Type *declared_result = declared->type->signature->result;
    if (member->type->signature->result == declared_result) return true;
    /* A placeholder is replaced once the body is instantiated. */
    return type_has_placeholder(declared_result) && member->callable->body == BODY_DONE;
}

static Entity *find_non_template_member(Sema *sema, const TemplatedDeclaration *templated,
                                        const Entity *declared) {
    /* The template arguments in `~A<int>` are the class's. */
    bool is_template_id =
        (templated->id->flags & (SYN_HAS_ARGUMENTS | SYN_DESTRUCTOR)) == SYN_HAS_ARGUMENTS;
    if (templated->own.head || is_template_id) return NULL;
    if (!templated->owner || !entity_is_member(declared)) return NULL;
    Entity *member = find_eligible_member(sema, templated, declared);
    return member && has_same_return_type(member, declared) ? member : NULL;
}

static void add_hidden_friends(Sema *sema, const TemplatedDeclaration *templated,
                               LookupResult *found) {
    found->matches.capacity = found->matches.count;
    for (const Template *hidden = map_get(&sema->templates->hidden_friends, templated->name);
         hidden; hidden = hidden->previous_friend) {
        bool is_new = hidden->entity->parent == templated_declaration_get_target(templated)->entity;
        for (uint32_t i = 0; i < found->matches.count; ++i)
            is_new &= found->matches.items[i].entity != hidden->entity;
        if (is_new) vec_push(sema->arena, &found->matches, (FoundDecl){hidden->entity});
    }
}

/* [dcl.meaning.general]: a specialization cannot reach its template through a using-directive, or
 * through an unqualified using-declaration. Clang and GCC let an explicit instantiation do so. */
static bool is_nominable(const TemplatedDeclaration *templated, const Entity *candidate) {
    const Scope *target = templated_declaration_get_target(templated);
    const Entity *parent = candidate->parent;
    while (parent != target->entity && parent->kind == ENTITY_NAMESPACE && parent->is_inline)
        parent = parent->parent;
    if (parent == target->entity || (!templated->own.head && target->kind != SCOPE_CLASS))
        return true;
    for (const Binding *binding = scope_get_bindings(target, templated->name); binding;
         binding = binding->next)
        if (binding->entity == candidate) return templated->owner && target->kind != SCOPE_CLASS;
    return false;
}

/* [dcl.spec.auto.general]: a placeholder in the return type must be repeated. */
static bool has_other_placeholder(Sema *sema, Entity *candidate, const Entity *declared) {
    const Entity *pattern = template_get_function_pattern(sema, candidate);
    return pattern && type_has_placeholder(pattern->type->signature->result) &&
           !type_has_placeholder(declared->type->signature->result);
}

/* An explicit instantiation names its template as a use does, [temp.explicit]. */
static LookupResult lookup_templates(Sema *sema, const TemplatedDeclaration *templated) {
    if (!templated->own.head && !templated->owner)
        return lookup_unqualified(sema, templated->name, templated->id->at, LOOKUP_ANY);
    return lookup_in(sema, templated_declaration_get_target(templated)->entity, templated->name,
                     ANYWHERE, LOOKUP_ANY, templated->loc);
}

/* The specializations that have the type of `declared`. `trap` is that of the last deduction. */
static EntityList deduce_candidates(Sema *sema, const TemplatedDeclaration *templated,
                                    const Entity *declared, SfinaeTrap *trap) {
    LookupResult found = lookup_templates(sema, templated);
    add_hidden_friends(sema, templated, &found);
    EntityList specializations = {0};
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *candidate = found.matches.items[i].entity;
        if (!entity_is_template(candidate, TEMPLATE_FUNCTION) ||
            !is_nominable(templated, candidate) || has_other_placeholder(sema, candidate, declared))
            continue;
        sfinae_trap_begin(sema, trap);
        Entity *function = deduce_from_type(sema, candidate,
                                            (ScopedSyntax){templated->id, templated->own.enclosing},
                                            declared->type, templated->loc);
        if (sfinae_trap_end(sema, trap) && function)
            vec_push(sema->arena, &specializations, function);
    }
    return specializations;
}

static bool is_most_specialized(Sema *sema, EntityList candidates, uint32_t index) {
    for (uint32_t i = 0; i < candidates.count; ++i)
        if (i != index && order_by_template(sema, candidates.items[index], candidates.items[i],
                                            (Ordering){ORDERING_TYPE}) != ORDER_FIRST)
            return false;
    return true;
}

static Entity *find_specialization(Sema *sema, const TemplatedDeclaration *templated,
                                   const Entity *declared) {
    SfinaeTrap trap = {0};
    EntityList candidates = deduce_candidates(sema, templated, declared, &trap);
    if (!candidates.count) {
        sema_error(sema, templated->loc,
                   PARTIAL_DIAGNOSTIC(msg_no_template_matches, arg_signature(declared)));
        if (trap.has_diagnostic) sema_note(sema, trap.loc, &trap.partial);
        return NULL;
    }
    for (uint32_t i = 0; i < candidates.count; ++i)
        if (is_most_specialized(sema, candidates, i)) return candidates.items[i];
    sema_error(sema, templated->loc,
               PARTIAL_DIAGNOSTIC(msg_ambiguous_specialization, arg_signature(declared)));
    return NULL;
}

Entity *find_specialized_function(Sema *sema, const TemplatedDeclaration *templated,
                                  Entity **as_declared) {
    const Entity *declared = *as_declared = elaborate_unbound_function(sema, templated);
    if (!declared) return NULL;
    Entity *member = find_non_template_member(sema, templated, declared);
    if (member) return member;
    /* A member template's specialization needs a head of its own, [temp.expl.spec]. */
    bool lacks_own_head = templated->class_heads.count && !templated->own.head;
    if (lacks_own_head && templated_declaration_is_checked(sema, templated)) {
        templated_declaration_report_no_member(sema, templated);
        return NULL;
    }
    return find_specialization(sema, templated, declared);
}

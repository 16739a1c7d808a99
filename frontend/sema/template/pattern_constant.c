/* pattern_constant.c: the static data members of a class pattern that are not value-dependent,
 * [temp.dep.constexpr]. With `static const int size = 2;`, `Array<size>` is `Array<2>`. */
#include "frontend/sema/bind/body.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/internal.h"

static bool has_non_dependent_initializer(Sema *sema, ScopedSyntax initializer) {
    Environment saved = sema->env;
    sema->env = (Environment){.scope = initializer.scope};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Syntax *syntax = initializer.syntax->declarator.initializer;
    if (syntax) syntax = get_deferred_expression(sema, syntax);
    bool is_non_dependent = syntax && !trap.failed && !syntax_is_dependent(sema, syntax);
    sfinae_trap_end(sema, &trap);
    sema->env = saved;
    return is_non_dependent;
}

/* A variable of a dependent scope has no storage, so it is elaborated again outside of one. */
static bool define_constant(Sema *sema, Entity *member, const Syntax *specifiers,
                            ScopedSyntax initializer) {
    Scope *scope = sema->env.scope;
    sema->env.scope = scope_new(sema, SCOPE_EXPANSION, initializer.scope, NULL);
    sema->env.scope->is_dependent = false;
    bool is_defined = variable_elaborate(sema, member, specifiers, initializer.syntax);
    sema->env.scope = scope;
    return is_defined;
}

bool is_pattern_constant(Sema *sema, Entity *member) {
    if (member->kind != ENTITY_VARIABLE ||
        (member->lazy && (member->lazy->in_progress || !entity_resolve(sema, member, NO_LOC))) ||
        member->is_invalid)
        return false;
    Variable *variable = member->variable;
    if (variable->global) return true;
    ScopedSyntax initializer = variable->initializer;
    if (!initializer.syntax || variable->is_being_initialized || !member->declaration_syntax ||
        !type_is_integral(member->type) || member->type->qualifiers != QUAL_CONST)
        return false;
    /* The flag stops the recursion if its initializer names it, and stays set if that is dependent.
     */
    variable->is_being_initialized = true;
    bool is_constant = has_non_dependent_initializer(sema, initializer);
    variable->is_being_initialized = !is_constant;
    return is_constant &&
           define_constant(sema, member, member->declaration_syntax->specifiers, initializer);
}

bool names_pattern_constant(Sema *sema, const Syntax *name) {
    for (const Scope *link = sema->env.scope; link && link->is_dependent; link = link->parent) {
        const Scope *scope = scope_resolve_proxy(link);
        const Binding *binding = scope->kind == SCOPE_CLASS
                                     ? find_own_binding(scope, name->name, ENTITY_VARIABLE)
                                     : NULL;
        if (!binding || !scope->entity->class_->is_pattern) continue;
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        const Entity *owner = elaborate_qualifier(sema, name->id.qualifier, NULL).owner;
        if (sfinae_trap_end(sema, &trap) && owner == scope->entity)
            return is_pattern_constant(sema, binding->entity);
    }
    return false;
}

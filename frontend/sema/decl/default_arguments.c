/* default_arguments.c: which declarations give a function its default arguments, [dcl.fct.default].
 * Those of a namespace or class accumulate in the function; each block has a set of its own. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/overload/overload.h"

bool function_check_defaults(Sema *sema, Entity *function, Loc loc) {
    const Callable *callable = function->callable;
    bool is_instantiated = callable->is_templated && !sema->env.scope->is_dependent;
    if (is_instantiated || (callable->is_templated && function->is_system)) return true;
    bool has_default = false;
    for (uint32_t i = 0; i < callable->params.count; ++i) {
        const Parameter *parameter = &callable->params.items[i];
        bool is_pack = parameter->syntax && (parameter->syntax->flags & SYN_PACK);
        if (has_default && !parameter->default_argument.syntax && !is_pack)
            return sema_error(
                sema, loc,
                PARTIAL_DIAGNOSTIC(msg_missing_default, arg_unsigned(i + 1), arg_entity(function)));
        has_default |= parameter->default_argument.syntax != NULL;
    }
    if (has_default && !function->is_system && !callable->is_templated)
        defer_default_arguments(sema, function);
    return true;
}

static bool is_friend_with_default_arguments(const Entity *function) {
    const Callable *callable = function->callable;
    if (!(get_specifier_flags(callable->source.specifiers) & SYN_FRIEND)) return false;
    const Syntax *last = callable->params.count ? vec_last(&callable->params).syntax : NULL;
    return last && last->typed.declarator->declarator.initializer;
}

bool merge_default_arguments(Sema *sema, Entity *earlier, const Entity *fresh) {
    ParameterList *params = &earlier->callable->params;
    const ParameterList *added = &fresh->callable->params;
    Loc loc = entity_get_loc(sema, fresh);
    if (is_friend_with_default_arguments(fresh) || is_friend_with_default_arguments(earlier))
        return report_conflict(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_friend_default_redeclared, arg_entity(earlier)),
            earlier);
    bool has_changed = false;
    for (uint32_t i = 0; i < params->count && i < added->count; ++i) {
        if (!added->items[i].default_argument.syntax) continue;
        /* A function with C linkage may be declared in several namespaces. */
        if (params->items[i].default_argument.syntax && earlier->parent == fresh->parent)
            return report_conflict(
                sema, loc,
                PARTIAL_DIAGNOSTIC(msg_default_repeated, arg_unsigned(i + 1), arg_entity(earlier)),
                earlier);
        params->items[i].default_argument = added->items[i].default_argument;
        has_changed = true;
    }
    return !has_changed || function_check_defaults(sema, earlier, loc);
}

Entity *detach_default_arguments(Sema *sema, Entity *fresh) {
    Entity *detached = arena_copy(sema->arena, fresh, sizeof *fresh);
    detached->callable = arena_copy(sema->arena, fresh->callable, sizeof *fresh->callable);
    ParameterList *params = &fresh->callable->params;
    params->items = arena_copy(sema->arena, params->items, params->count * sizeof *params->items);
    params->capacity = params->count;
    for (uint32_t i = 0; i < params->count; ++i)
        params->items[i].default_argument = (ScopedSyntax){0};
    return detached;
}

bool bind_default_arguments(Sema *sema, Binding *binding, Entity *detached) {
    EntityList *sets = &get_declaration_state(sema)->default_argument_sets;
    if (binding->default_argument_set)
        return merge_default_arguments(sema, sets->items[binding->default_argument_set - 1],
                                       detached);
    vec_push(sema->arena, sets, detached);
    binding->default_argument_set = sets->count;
    return function_check_defaults(sema, detached, entity_get_loc(sema, detached));
}

Entity *get_default_argument_source(Sema *sema, Entity *function, FoundDecl match) {
    if (!match.default_argument_set) return function;
    return get_declaration_state(sema)->default_argument_sets.items[match.default_argument_set - 1];
}

#include "frontend/sema/reachability.h"

#include "frontend/sema/decl/internal.h"

bool default_argument_is_reachable(const Sema *sema, const Entity *function, uint32_t index) {
    const Parameter *parameter = &function->callable->params.items[index];
    const Syntax *argument = parameter->default_argument.syntax;
    bool is_from_redeclaration =
        parameter->syntax &&
        parameter->syntax->typed.declarator->declarator.initializer != argument;
    return !is_from_redeclaration || is_reachable(sema, (TokenRange){function->at, argument->at});
}

void set_deferred_point(Sema *sema, TokenIndex at) {
    if (!is_templated_scope(sema->env.scope)) sema->env.point = at;
}

void record_array_bound(Sema *sema, const Entity *variable, TokenIndex at) {
    TokenRange *gap = map_get(&sema->array_bound_gaps, variable);
    if (!gap) {
        gap = arena_copy(sema->arena, &(TokenRange){variable->at, at}, sizeof *gap);
        map_put(sema->arena, &sema->array_bound_gaps, variable, gap);
    }
    if (at < gap->end) gap->end = at;
}

const Type *get_reachable_type(const Sema *sema, const Entity *variable) {
    const Type *type = variable->type;
    const TokenRange *gap =
        type->kind == TYPE_ARRAY ? map_get(&sema->array_bound_gaps, variable) : NULL;
    if (!gap || (gap->end != ANYWHERE && is_reachable(sema, *gap))) return type;
    return type_get_array(type->element, UNKNOWN_LENGTH);
}

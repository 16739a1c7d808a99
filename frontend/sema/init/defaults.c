/* defaults.c: default arguments, [dcl.fct.default]. Each use elaborates one anew, since it may
 * depend on the location of the use, [support.srcloc.cons]. */
#include "frontend/sema/bind/body.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/invoke.h"
#include "frontend/sema/reachability.h"

static void find_local_use(void *found, const Expr *expr) {
    if (expr->kind == EXPR_THIS || (expr->kind == EXPR_LOCAL && expr->local->name &&
                                    !local_is_frame_independent_constant(expr->local)))
        *(const Expr **)found = expr;
    else if (expr->kind != EXPR_DEFAULT_INIT && expr->kind != EXPR_STATEMENTS &&
             !context_stack_is_low(expr->type->program->context))
        expr_visit_operands(expr, find_local_use, found);
}

static bool check_uses_no_local(Sema *sema, const Expr *value) {
    const Expr *local = NULL;
    find_local_use(&local, value);
    return !local ||
           sema_error(sema, local->loc,
                      PARTIAL_DIAGNOSTIC(msg_default_uses_local,
                                         local->kind == EXPR_THIS ? arg_string("this")
                                                                  : arg_name(local->local->name)));
}

static Expr *elaborate_default(Sema *sema, const Syntax *syntax, const Type *type) {
    syntax = get_deferred_expression(sema, syntax);
    Expr *value =
        syntax ? initialize_by_copy(sema, type, elaborate_expression(sema, syntax)) : NULL;
    return value && check_uses_no_local(sema, value) ? value : NULL;
}

/* The default arguments in a class are analysed in order, once the class is complete. */
static bool check_default_available(Sema *sema, const Entity *function, const Parameter *parameter,
                                    Loc use) {
    const Scope *scope = sema->env.scope;
    const Entity *user = sema->env.accessor;
    if (scope->kind != SCOPE_FUNCTION || scope->entity || scope->parent->kind != SCOPE_PROTOTYPE ||
        !user || user->at >= function->at)
        return true;
    const Entity *outermost = scope_get_outermost_class(scope->parent->parent);
    return !outermost ||
           outermost != scope_get_outermost_class(parameter->default_argument.scope->parent) ||
           sema_error(sema, use,
                      PARTIAL_DIAGNOSTIC(msg_default_declared_later, arg_entity(function),
                                         arg_entity(outermost)));
}

/* Every use has one scope, so that a lambda in the argument has one type. */
static Scope *get_default_scope(Sema *sema, const Parameter *parameter) {
    Map *scopes = &get_overload_state(sema)->default_scopes;
    Scope *prototype = parameter->default_argument.scope, *scope = map_get(scopes, prototype);
    if (!scope) {
        scope = scope_new(sema, SCOPE_FUNCTION, prototype, NULL);
        map_put(sema->arena, scopes, prototype, scope);
    }
    return scope;
}

Expr *build_default_argument(Sema *sema, Entity *function, uint32_t index, Loc use) {
    Parameter *parameter = &function->callable->params.items[index];
    if (!check_default_available(sema, function, parameter, use)) return NULL;
    Map *invalid_defaults = &get_overload_state(sema)->invalid_defaults;
    EvaluationContext evaluation = sema->env.evaluation;
    Expr *value = NULL;
    InstantiationContext instantiation;
    if (!map_get(invalid_defaults, parameter) &&
        instantiation_context_begin(
            sema, &instantiation, get_default_scope(sema, parameter), use,
            PARTIAL_DIAGNOSTIC(note_in_default_argument, arg_entity(function)))) {
        sema->env.evaluation = evaluation;
        sema->env.accessor = function;
        set_deferred_point(sema, parameter->default_argument.syntax->at);
        value = elaborate_default(sema, parameter->default_argument.syntax,
                                  function->type->signature->params[index]);
        instantiation_context_end(sema, &instantiation);
        if (!value) map_put(sema->arena, invalid_defaults, parameter, parameter);
    }
    if (!value) sema_fail(sema);
    return value;
}

void defer_default_arguments(Sema *sema, Entity *function) {
    vec_push(sema->arena, &get_overload_state(sema)->with_defaults, function);
}

/* Only a call that evaluates a default argument needs the definitions it names, [temp.inst]. */
static void discard_uses_since(Sema *sema, uint32_t count) {
    while (sema->uses.functions.count > count)
        vec_pop(&sema->uses.functions)->callable->is_used = false;
}

static bool is_in_incomplete_class(const Entity *function) {
    const Entity *outermost =
        scope_get_outermost_class(function->callable->source.declaration.scope);
    return outermost && outermost->class_->state == CLASS_BEING_DEFINED;
}

static void check_default_arguments(Sema *sema, Entity *function) {
    const ParameterList *params = &function->callable->params;
    for (uint32_t i = 0; i < params->count && !function->is_invalid && !function->type->has_term;
         ++i)
        if (params->items[i].default_argument.syntax)
            build_default_argument(sema, function, i, NO_LOC);
}

void check_pending_default_arguments(Sema *sema) {
    EntityList *pending = &get_overload_state(sema)->with_defaults;
    uint32_t first = pending->count;
    while (first && !is_in_incomplete_class(pending->items[first - 1])) --first;
    if (first == pending->count) return;
    /* A default argument may itself declare functions, which re-enters this function. */
    uint32_t count = pending->count - first, used = sema->uses.functions.count;
    Entity **functions = arena_copy(sema->arena, pending->items + first, count * sizeof(Entity *));
    pending->count = first;
    for (uint32_t i = 0; i < count && !sema->errors.is_stopped; ++i)
        check_default_arguments(sema, functions[i]);
    discard_uses_since(sema, used);
}

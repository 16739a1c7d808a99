/* immediate.c: immediate invocations, and the functions that they make immediate, [expr.const].
 *
 * Whether a templated function is immediate is known only from its body, which may be deferred to
 * the end of the unit. So calls of such functions are recorded, and checked after all bodies. */
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/lambda/lambda.h"
#include "interp/value.h"

static bool is_immediate_context(const Sema *sema) {
    const Entity *function = sema->env.function;
    return sema->env.evaluation != EVALUATION_POTENTIAL || sema->env.definition_check ||
           (function && function->callable->node && function->callable->node->is_consteval);
}

static bool is_declared_consteval(const Entity *function) {
    const Syntax *specifiers = function->callable->source.specifiers;
    return specifiers && (specifiers->flags & SYN_CONSTEVAL);
}

static bool can_escalate(const Sema *sema, const Entity *function) {
    if (!function || !function->callable->node || function->name == sema->names.destructor)
        return false;
    const Callable *callable = function->callable;
    return callable->lambda || callable->defaulting.is_defaulted || callable->is_implicit ||
           (callable->is_templated && callable->node->is_constexpr);
}

static bool escalate(Sema *sema, Entity *function) {
    if (!can_escalate(sema, function)) return false;
    ExpressionState *state = get_expression_state(sema);
    function->callable->node->is_consteval = state->has_escalated = state->has_named_immediate =
        true;
    return true;
}

void record_invocation(Sema *sema, Expr *call, Entity *function) {
    const Function *node = function->callable->node;
    if (!node || !call || is_immediate_context(sema)) return;
    ExpressionState *state = get_expression_state(sema);
    sema->site_uses += node->is_consteval;
    if (node->is_consteval)
        state->has_named_immediate = true;
    else if (!function->is_system && !sema->env.trap && can_escalate(sema, function))
        vec_push(&sema->context->memory, &state->pending_calls,
                 (PendingCall){call, function, sema->env.function});
}

/* A numeric result replaces the call; any other result is computed again at each evaluation. */
static bool evaluate_immediate_call(Sema *sema, Expr *call, const Function *callee,
                                    Entity *caller) {
    bool may_escalate = can_escalate(sema, caller);
    bool is_number =
        !call->is_glvalue && (type_is_arithmetic(call->type) || call->type->kind == TYPE_ENUM);
    Value *value = NULL;
    Failure failure =
        vm_evaluate(sema->vm, call, may_escalate ? EVAL_QUIET : 0, is_number ? &value : NULL);
    if (value) *call = *view_to_constant(value_get_view(value), call->loc);
    value_release(value);
    if (!failure.reason) return true;
    if (may_escalate && !failure.already_reported) return escalate(sema, caller);
    const Entity *entity = callee->origin.entity;
    const Message *message =
        !entity || is_declared_consteval(entity) ? &msg_immediate_call : &msg_escalated_call;
    return sema_error_caused(sema, call->loc, PARTIAL_DIAGNOSTIC(*message, arg_function(callee)),
                             failure);
}

static const Function *get_called_function(const Expr *expr) {
    if (expr->kind == EXPR_CONSTRUCT) return expr->construct.constructor;
    return expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_FUNCTION
               ? expr->call.callee->function
               : NULL;
}

static const Function *get_named_function(const Expr *expr) {
    return expr->kind == EXPR_FUNCTION         ? expr->function
           : expr->kind == EXPR_MEMBER_POINTER ? expr->member.function
                                               : NULL;
}

static bool handle_immediate_invocation(Sema *sema, Expr *expr, void *state) {
    bool *is_valid = state;
    if (is_immediate_context(sema)) return false;
    const Function *called = get_called_function(expr), *named = get_named_function(expr);
    if (called && called->is_consteval) {
        *is_valid &= evaluate_immediate_call(sema, expr, called, sema->env.function);
        return false;
    }
    if (named && named->is_consteval && !escalate(sema, sema->env.function))
        *is_valid = sema_error(sema, expr->loc,
                               PARTIAL_DIAGNOSTIC(msg_immediate_named, arg_function(named)));
    return true;
}

static Expr *finish_expression(Sema *sema, Expr *expr, bool is_discarded) {
    if (expr && !lambda_resolve_odr_uses(sema, expr, is_discarded)) return NULL;
    if (!expr || !get_expression_state(sema)->has_named_immediate || is_immediate_context(sema))
        return expr;
    bool is_valid = true;
    visit_tree(sema, expr, handle_immediate_invocation, &is_valid);
    return is_valid ? expr : NULL;
}

Expr *finish_full_expression(Sema *sema, Expr *expr) {
    return finish_expression(sema, expr, false);
}

Expr *finish_discarded_expression(Sema *sema, Operand operand) {
    return finish_expression(sema, operand_discard(sema, operand), true);
}

static bool find_immediate_call(Sema *sema, Expr *expr, void *state) {
    (void)sema;
    const Function *called = get_called_function(expr);
    return !(*(bool *)state |= called && called->is_consteval);
}

Expr *finish_constant_initializer(Sema *sema, Expr *expr) {
    bool has_call = false;
    if (get_expression_state(sema)->has_named_immediate && !is_immediate_context(sema) &&
        type_is_scalar(expr->type))
        visit_tree(sema, expr, find_immediate_call, &has_call);
    if (!has_call || vm_evaluate(sema->vm, expr, EVAL_QUIET, NULL).reason)
        return finish_full_expression(sema, expr);
    return lambda_resolve_odr_uses(sema, expr, false) ? expr : NULL;
}

/* Checks and drops the calls whose callees are immediate by now. That may escalate further
 * functions. */
static void check_escalated_calls(Sema *sema, ExpressionState *state) {
    for (uint32_t i = 0; i < state->pending_calls.count && !sema->errors.is_stopped; ++i) {
        PendingCall pending = state->pending_calls.items[i];
        if (!pending.call || !pending.callee->callable->node->is_consteval) continue;
        state->pending_calls.items[i].call = NULL;
        if (pending.caller && pending.caller->callable->node->is_consteval) continue;
        const Function *callee = pending.callee->callable->node;
        if (!get_named_function(pending.call))
            evaluate_immediate_call(sema, pending.call, callee, pending.caller);
        else if (!escalate(sema, pending.caller))
            sema_error(sema, pending.call->loc,
                       PARTIAL_DIAGNOSTIC(msg_immediate_named, arg_function(callee)));
    }
}

void finish_immediate_invocations(Sema *sema) {
    ExpressionState *state = get_expression_state(sema);
    while (state->has_escalated) {
        state->has_escalated = false;
        check_escalated_calls(sema, state);
    }
    vec_free(&sema->context->memory, &state->pending_calls);
}

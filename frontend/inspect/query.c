#include "frontend/inspect/query.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/expr/show.h"

#include "frontend/sema/messages.def"

/* The state of the elaboration that a query interrupts. */
typedef struct SavedState {
    Environment env;
    InstantiationContext *instantiation;
    ErrorState errors;
    uint64_t error_count;
} SavedState;

static SavedState inspect_begin(Sema *sema) {
    SavedState saved = {sema->env, sema->instantiation, sema->errors, sema->context->error_count};
    sema->env = (Environment){sema->global_namespace->members, .evaluation = EVALUATION_CONSTANT};
    sema->instantiation = NULL;
    sema->errors = (ErrorState){0};
    sema->context->error_count = 0;
    return saved;
}

static void inspect_end(Sema *sema, const SavedState *saved) {
    sema_flush_diagnostics(sema);
    sema->env = saved->env;
    sema->instantiation = saved->instantiation;
    sema->errors = saved->errors;
    sema->context->error_count = saved->error_count;
}

static Entity *get_location_variable(const Sema *sema, const VariableLocation *location) {
    const Origin *origin = &location->local->origin;
    Entity *entity = origin->supplier == &sema->supplier ? origin->entity : NULL;
    return entity && entity->kind == ENTITY_VARIABLE ? entity : NULL;
}

/* The scope of the innermost variable or, if there is none, a new scope for `function`. */
static Scope *get_frame_scope(Sema *sema, Frame frame, Entity *function) {
    for (const VariableLocation *at = NULL; (at = frame_next_variable(frame, at));) {
        const Entity *variable = get_location_variable(sema, at);
        if (variable && variable->variable->function == function) return variable->variable->scope;
    }
    const Callable *callable = function->callable;
    Scope *enclosing = callable->source.definition.scope ? callable->source.definition.scope
                                                         : function->parent->members;
    Scope *scope =
        scope_new(sema, SCOPE_FUNCTION, enclosing ? enclosing : sema->env.scope, function);
    if (callable->node->owner && !callable->lambda)
        scope->this_type = type_get_pointer(type_add_qualifiers(
            callable->node->owner->type, function->type->signature->this_qualifiers));
    return scope;
}

static void enter_frame(Sema *sema, Frame frame) {
    const Function *node = frame_get_function(frame);
    Entity *function =
        node && node->origin.supplier == &sema->supplier ? node->origin.entity : NULL;
    if (!function) return;
    sema->env.function = function;
    sema->env.skips_access_checks = true;
    sema->env.scope = get_frame_scope(sema, frame, function);
    /* The variables declared so far hide any that the same blocks declare later. */
    Scope *live = scope_push(sema, SCOPE_BLOCK, NULL);
    for (const VariableLocation *at = NULL; (at = frame_next_variable(frame, at));) {
        Entity *variable = get_location_variable(sema, at);
        if (!variable || !variable->name || scope_get_bindings(live, variable->name)) continue;
        const Binding *own = scope_get_bindings(variable->variable->scope, variable->name);
        if (own && own->entity == variable) scope_bind(sema, live, variable->name, variable);
    }
}

static Failure evaluate_in_context(Sema *sema, InspectContext inspect_context, const Expr *expr,
                                   Value **result) {
    EvalFlags flags = EVAL_ANY_RESULT | EVAL_CONSTEVAL_RESULT;
    if (sema->language.is_c) flags |= EVAL_FOLD_ADDRESSES;
    if (expr->type->kind == TYPE_VOID) result = NULL;
    return inspect_context.frame.vm
               ? vm_evaluate_in_frame(inspect_context.frame, expr, flags, result)
               : vm_evaluate_on(inspect_context.object, expr, flags, result);
}

/* Also false if the object's lifetime has ended, as for a subobject of a temporary. */
static bool inspect_lvalue(Sema *sema, InspectContext inspect_context, Operand operand,
                           InspectResult *inspected) {
    if (operand.category != LVALUE || !type_is_object(operand.type) || type_is_scalar(operand.type))
        return false;
    Failure failure = evaluate_in_context(sema, inspect_context, operand.expr, &inspected->value);
    diagnostic_free(failure.diagnostic);
    if (inspected->value &&
        view_dereference(value_get_view(inspected->value), 0, &inspected->view) &&
        view_get_state(inspected->view) == VIEW_READY)
        return true;
    value_release(inspected->value);
    *inspected = (InspectResult){0};
    return false;
}

static bool inspect_tokens(Sema *sema, InspectContext inspect_context, TokenRange expression,
                           InspectResult *inspected) {
    const Syntax *syntax = parse_tokens(sema, expression, FRAGMENT_EXPRESSION);
    Operand operand =
        operand_resolve(sema, syntax ? elaborate_expression(sema, syntax) : operand_error());
    if (operand_failed(operand)) return false;
    if (inspect_lvalue(sema, inspect_context, operand, inspected)) return true;
    const Expr *expr = build_value_to_show(sema, operand);
    if (!expr) return false;
    Failure failure = evaluate_in_context(sema, inspect_context, expr, &inspected->value);
    if (inspected->value) inspected->view = value_get_view(inspected->value);
    return !failure.reason ||
           sema_error_caused(sema, expr->loc, PARTIAL_DIAGNOSTIC(msg_expression_not_constant),
                             failure);
}

bool inspect_expression(Sema *sema, InspectContext inspect_context, TokenRange expression,
                        InspectResult *inspected) {
    *inspected = (InspectResult){0};
    SavedState saved = inspect_begin(sema);
    if (inspect_context.frame.vm)
        enter_frame(sema, inspect_context.frame);
    else
        scope_push(sema, SCOPE_FUNCTION, NULL)->this_type =
            type_get_pointer(view_get_type(inspect_context.object));
    bool is_found = inspect_tokens(sema, inspect_context, expression, inspected);
    inspect_end(sema, &saved);
    return is_found;
}

static const Type *get_expression_type(Sema *sema, TokenRange range) {
    const Syntax *syntax = parse_tokens(sema, range, FRAGMENT_EXPRESSION);
    Operand operand =
        operand_resolve(sema, syntax ? elaborate_expression(sema, syntax) : operand_error());
    return operand_failed(operand) ? NULL : operand.type;
}

/* Any name parses as a type-id, so the tokens are tried as an expression first. */
static const Type *elaborate_type_or_expression(Sema *sema, TokenRange range) {
    SfinaeTrap trap;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    sfinae_trap_begin(sema, &trap);
    const Type *type = get_expression_type(sema, range);
    if (sfinae_trap_end(sema, &trap) && type) return type;
    sfinae_trap_begin(sema, &trap);
    const Syntax *syntax = parse_tokens(sema, range, FRAGMENT_TYPE_ID);
    return sfinae_trap_end(sema, &trap) && syntax ? elaborate_type(sema, syntax)
                                                  : get_expression_type(sema, range);
}

const Type *inspect_type(Sema *sema, TokenRange range) {
    SavedState saved = inspect_begin(sema);
    Loc loc = sema_token(sema, range.begin)->loc;
    const Type *type = elaborate_type_or_expression(sema, range);
    if (type && type->has_term)
        type = (sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_type_is_dependent, arg_type(type))),
                NULL);
    if (type && type_is_object(type)) type_try_complete(sema, type, loc);
    inspect_end(sema, &saved);
    return type;
}

Expr *inspect_show_object(Supplier *supplier, const Type *type) {
    Sema *sema = (Sema *)supplier;
    type = type->unqualified;
    Expr *show = map_get(&sema->inspection.shown_objects, type);
    /* A failure under a trap is never reported, and must not instantiate anything. */
    bool is_suppressed = sema->env.trap && !sema->program->is_observed;
    if (show || is_suppressed || !type_needs_showing(sema, type)) return show;
    DiagnosticSink *sink = sema->context->sink;
    sema->context->sink = NULL;
    SavedState saved = inspect_begin(sema);
    show = show_result(sema, expr_new(EXPR_ZERO, type, false, NO_LOC));
    inspect_end(sema, &saved);
    sema->context->sink = sink;
    map_put(sema->arena, &sema->inspection.shown_objects, type, show);
    return show;
}

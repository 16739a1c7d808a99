/* evaluate.c: evaluation of trees, and declaration and initialization of globals. */
#include "api/builder/internal.h"

static EvalFlags convert_eval_flags(cx_builder *builder, uint32_t flags) {
    require_flags(builder, flags, CX_EVAL_QUIET | CX_EVAL_FOLD | CX_EVAL_ADDRESSES);
    return (flags & (CX_EVAL_QUIET | CX_EVAL_FOLD) ? EVAL_QUIET : 0) |
           (flags & CX_EVAL_FOLD ? EVAL_NOT_MANIFEST : 0) |
           (flags & CX_EVAL_ADDRESSES ? EVAL_FOLD_ADDRESSES : 0);
}

static Expr *require_full_expression_handle(cx_builder *builder, const cx_expr *handle) {
    Expr *expr = require_expr_handle(builder, handle, "the expression");
    require_self_contained(builder, NULL);
    return type_is_scalar(expr->type) ? convert_to_value(builder, expr, "the expression") : expr;
}

/* Switches to the program's arena: nodes that a supplier creates during the evaluation must outlive
 * this builder's trees. */
static Vm *begin_evaluation(cx_builder *builder) {
    builder->program->node_arena = &builder->program->arena;
    return api_get_vm(builder->context);
}

/* If a builder call from a callback failed, that error takes precedence over `failure`. */
static cx_status end_evaluation(cx_builder *builder, Failure failure, Value *value,
                                cx_value **result) {
    bool has_builder_error = builder->error.length != 0;
    if (has_builder_error) {
        diagnostic_free(failure.diagnostic);
        value_release(value);
    } else if (failure.diagnostic) {
        context_report(&builder->context->context, failure.diagnostic);
    } else if (result && failure.reason == REASON_NONE) {
        *result = api_value_new(builder->context, value);
    }
    builder_leave(builder);
    return has_builder_error ? CX_INVALID_ARGUMENT : api_reason_to_status(failure.reason);
}

cx_status cx_evaluate(cx_builder *builder, cx_expr *expression, uint32_t flags, cx_value **result) {
    if (result) *result = NULL;
    BUILDER_ENTER(builder, builder_get_failure_status(builder));
    EvalFlags eval_flags = convert_eval_flags(builder, flags);
    const Expr *expr = require_full_expression_handle(builder, expression);
    Value *value = NULL;
    Failure failure =
        vm_evaluate(begin_evaluation(builder), expr, eval_flags, result ? &value : NULL);
    return end_evaluation(builder, failure, value, result);
}

static CallBindings build_call_bindings(cx_builder *builder, const Function *function,
                                        const cx_expr *object, cx_expr *const *arguments,
                                        size_t count) {
    const Signature *signature = function->type->signature;
    require_host_declared(builder, &function->origin, function->name);
    require_list(builder, (const void *)arguments, count, "the list of arguments");
    require_argument_count(builder, arg_function(function), signature, count);
    if (object && !function->owner)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_function, arg_function(function),
                                                 arg_string("does not accept an object argument")));
    Expr **args = ARENA_ARRAY(&builder->arena, Expr *, signature->param_count);
    for (uint32_t i = 0; i < signature->param_count; ++i)
        if (arguments[i]) args[i] = require_argument_handle(builder, signature, arguments[i], i);
    const Expr *receiver =
        object ? require_receiver_handle(builder, object, function->owner, function->type) : NULL;
    require_self_contained(builder, NULL);
    return (CallBindings){function, receiver, function->params.items, args, signature->param_count};
}

cx_status cx_evaluate_within(cx_builder *builder, cx_function *function, cx_expr *object,
                             cx_expr *const *arguments, size_t count, cx_expr *expression,
                             uint32_t flags, cx_value **result) {
    if (result) *result = NULL;
    BUILDER_ENTER(builder, builder_get_failure_status(builder));
    EvalFlags eval_flags = convert_eval_flags(builder, flags);
    CallBindings call =
        build_call_bindings(builder, require_function_handle(builder, function, "the function"),
                            object, arguments, count);
    builder->requirements = (TreeRequirements){.function = call.function};
    const Expr *expr = require_full_expression_handle(builder, expression);
    Value *value = NULL;
    Failure failure = vm_evaluate_within(begin_evaluation(builder), &call, expr, eval_flags,
                                         result ? &value : NULL);
    return end_evaluation(builder, failure, value, result);
}

cx_global *cx_global_declare(cx_builder *builder, const char *name, const cx_type *type,
                             cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_RUN_TIME);
    const Type *declared = require_type_handle(builder, type, "the type");
    require_kind(builder, type_is_object(declared) || type_is_reference(declared), declared,
                 "the type", "an object or reference type");
    Global *global = global_declare(builder->program, GLOBAL_VARIABLE,
                                    intern_optional_name(builder, name), declared, builder->loc);
    declare_host_origin(builder, &global->origin);
    global->is_readable = global->is_constexpr = !(flags & CX_RUN_TIME);
    builder_leave(builder);
    return wrap_global(global);
}

cx_status cx_global_initialize(cx_builder *builder, cx_global *global, cx_expr *value) {
    BUILDER_ENTER(builder, builder_get_failure_status(builder));
    Global *initialized = require_global_handle(builder, global);
    require_host_declared(builder, &initialized->origin, initialized->name);
    if (initialized->initializer || vm_is_initialized(initialized))
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_defined, arg_global(initialized)));
    Expr *initializer = require_initializer_handle(builder, value, initialized->type, "the value");
    require_self_contained(builder, NULL);
    initialized->initializer = initializer;
    Failure failure = vm_initialize(begin_evaluation(builder), initialized, 0);
    initialized->initializer = NULL;
    return end_evaluation(builder, failure, NULL, NULL);
}

void cx_global_defer(cx_builder *builder, cx_global *global, cx_global_supplier supplier,
                     void *user) {
    BUILDER_ENTER(builder, );
    const Global *deferred = require_global_handle(builder, global);
    require_host_declared(builder, &deferred->origin, deferred->name);
    HostDeclaration *host = deferred->origin.host_data;
    host->supply_global = supplier;
    host->user = user;
    builder_leave(builder);
}

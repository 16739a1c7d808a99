/* native.c: functions that the host implements in C. */
#include "interp/native.h"

#include "api/builder/internal.h"
#include "api/value.h"

typedef struct HostNative {
    NativeBody body; /* must be the first member */
    const Function *function;
    cx_native call;
    void *user;
} HostNative;

static cx_expr *call_host(const HostNative *host, cx_builder *builder, const View *arguments,
                          uint32_t count) {
    cx_context *context = builder->context;
    cx_value **handles = ARENA_ARRAY(&builder->arena, cx_value *, count);
    cx_value *owner = api_value_new(context, NULL);
    for (uint32_t i = 0; i < count; ++i) handles[i] = api_value_new_part(owner, arguments[i]);
    cx_expr *returned = host->call(host->user, builder, handles, count);
    api_check_out_of_memory(context);
    api_value_release(owner);
    return returned;
}

/* Returns NULL if `returned` is NULL or is not a valid initializer for `type`. */
static Expr *require_native_result(cx_builder *builder, const cx_expr *returned, const Type *type) {
    if (!returned) return NULL;
    BUILDER_ENTER(builder, NULL);
    builder->call->name = "the native function";
    Expr *result = require_initializer_handle(builder, returned, type, "the result");
    require_self_contained(builder, NULL);
    builder_leave(builder);
    return result;
}

static Failure make_not_constant_failure(const HostNative *host, const cx_builder *builder,
                                         EvalFlags flags) {
    Failure failure = {REASON_NOT_CONSTANT};
    if (flags & EVAL_QUIET) return failure;
    failure.diagnostic =
        diagnostic_new(builder->arena.memory, NO_LOC,
                       PARTIAL_DIAGNOSTIC(msg_native_not_constant, arg_function(host->function)));
    if (builder->error.length)
        diagnostic_note(failure.diagnostic, builder->loc,
                        PARTIAL_DIAGNOSTIC(note_builder_error, arg_string(builder->error.bytes)));
    return failure;
}

static Failure run_native(const NativeBody *body, const View *arguments, uint32_t count,
                          EvalFlags flags, Value **result) {
    const HostNative *host = (const HostNative *)body;
    cx_context *context = get_type_context(host->function->type);
    cx_builder builder;
    builder_init(&builder, context);
    builder.is_borrowed = true;
    const cx_expr *returned = call_host(host, &builder, arguments, count);
    const Expr *expr =
        require_native_result(&builder, returned, host->function->type->signature->result);
    api_check_out_of_memory(context);
    Failure failure = expr ? vm_evaluate(context->vm, expr, flags, result)
                           : make_not_constant_failure(host, &builder, flags);
    builder_release(&builder);
    return failure;
}

void cx_function_implement(cx_builder *builder, cx_function *function, cx_native native,
                           void *user) {
    BUILDER_ENTER(builder, );
    Function *implemented = require_function_handle(builder, function, "the function");
    require_undefined(builder, implemented);
    if (!native)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_null, arg_string("the implementation")));
    if (implemented->kind != FUNCTION_FREE && implemented->kind != FUNCTION_METHOD)
        builder_fail(
            builder,
            PARTIAL_DIAGNOSTIC(msg_bad_function, arg_function(implemented),
                               arg_string("is a constructor or destructor and requires a body")));
    HostNative *host = ARENA_NEW(&builder->program->arena, HostNative);
    *host = (HostNative){{run_native}, implemented, native, user};
    native_define(implemented, &host->body);
    builder_leave(builder);
}

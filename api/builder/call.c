/* call.c: calls to functions, constructors and builtins. */
#include "api/builder/internal.h"

#include <stdio.h>

void require_argument_count(cx_builder *builder, DiagnosticArg callee, const Signature *signature,
                            size_t count) {
    if (count < signature->param_count ||
        (count > signature->param_count && !signature->is_variadic))
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_count, callee, arg_unsigned(signature->param_count),
                                        arg_string("argument"), arg_unsigned(count)));
}

Expr *require_argument_handle(cx_builder *builder, const Signature *signature,
                              const cx_expr *handle, size_t index) {
    char role[32];
    snprintf(role, sizeof role, "argument %zu", index + 1);
    if (index < signature->param_count)
        return require_initializer_handle(builder, handle, signature->params[index], role);
    Expr *extra = require_value_handle(builder, handle, role);
    require_object(builder, extra->type, role);
    return extra;
}

static ExprList require_argument_handles(cx_builder *builder, DiagnosticArg callee,
                                         const Type *type, cx_expr *const *handles, size_t count) {
    const Signature *signature = type->signature;
    require_list(builder, (const void *)handles, count, "the list of arguments");
    require_argument_count(builder, callee, signature, count);
    if (type_is_object(signature->result)) require_object(builder, signature->result, "the result");
    ExprList args = {0};
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &args,
                 require_argument_handle(builder, signature, handles[i], i));
    return args;
}

static void require_no_object(cx_builder *builder, DiagnosticArg callee, const cx_expr *object) {
    if (object)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_function, callee,
                                                 arg_string("does not accept an object argument")));
}

static Expr *build_direct_call(cx_builder *builder, Function *callee, const cx_expr *object,
                               ExprList args) {
    Loc loc = builder->loc;
    if (callee->kind == FUNCTION_DESTRUCTOR)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_bad_function, arg_function(callee),
                                        arg_string("is a destructor; call it with CX_DESTROY")));
    if (callee->kind == FUNCTION_METHOD)
        return expr_make_call(require_receiver_handle(builder, object, callee->owner, callee->type),
                              expr_make_function(callee, loc), args, loc);
    require_no_object(builder, arg_function(callee), object);
    if (callee->kind == FUNCTION_FREE)
        return expr_make_call(NULL, expr_make_function(callee, loc), args, loc);
    require_object(builder, callee->owner->type, "the constructed object");
    return expr_make_construct(callee, args, loc);
}

cx_expr *cx_expr_call(cx_builder *builder, cx_function *function, cx_expr *object,
                      cx_expr *const *arguments, size_t count, uint32_t flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_CALL_DIRECT);
    Function *callee = require_function_handle(builder, function, "the function");
    ExprList args =
        require_argument_handles(builder, arg_function(callee), callee->type, arguments, count);
    Expr *call = build_direct_call(builder, callee, object, args);
    call->is_virtual = callee->is_virtual && !(flags & CX_CALL_DIRECT);
    return return_expr_handle(builder, call);
}

static Expr *build_indirect_call(cx_builder *builder, Expr *callee, const cx_expr *object,
                                 cx_expr *const *arguments, size_t count) {
    const Type *type = callee->type;
    bool is_member = type->kind == TYPE_MEMBER_POINTER;
    require_kind(builder,
                 (is_member || type->kind == TYPE_POINTER) && type->pointee->kind == TYPE_FUNCTION,
                 type, "the callee", "a pointer to a function or method");
    if (!is_member) require_no_object(builder, arg_type(type), object);
    Expr *receiver =
        is_member ? require_receiver_handle(builder, object, type->owner->record, type->pointee)
                  : NULL;
    return expr_make_call(
        receiver, callee,
        require_argument_handles(builder, arg_type(type), type->pointee, arguments, count),
        builder->loc);
}

cx_expr *cx_expr_call_indirect(cx_builder *builder, cx_expr *callee, cx_expr *object,
                               cx_expr *const *arguments, size_t count) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(
        builder, build_indirect_call(builder, require_value_handle(builder, callee, "the callee"),
                                     object, arguments, count));
}

static const Type *get_builtin_type(cx_builder *builder, BuiltinVariant variant,
                                    cx_expr *const *handles, size_t count) {
    require_list(builder, (const void *)handles, count, "the list of arguments");
    TypeList types = {0};
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &types,
                 require_expr_handle(builder, handles[i], "an argument")->type);
    BuiltinMismatch mismatch;
    const Type *type = builtin_get_type(builder->program, variant, types, &mismatch);
    if (type) return type;
    const Type *actual = mismatch.index < count ? types.items[mismatch.index]
                                                : type_get_basic(builder->program, BASIC_VOID);
    builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_wrong_kind, arg_string("an argument"),
                                             arg_string(mismatch.expected), arg_type(actual)));
}

cx_expr *cx_expr_builtin(cx_builder *builder, const char *name, cx_expr *const *arguments,
                         size_t count) {
    BUILDER_ENTER(builder, NULL);
    require_non_null(builder, name, "the name");
    BuiltinVariant variant;
    if (!builtin_find(name, &variant) || builtin_get_family(variant.id) == FAMILY_REWRITTEN)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_unknown_builtin, arg_string(name)));
    const Type *type = get_builtin_type(builder, variant, arguments, count);
    builder->requirements = (TreeRequirements){0};
    Expr *call = expr_new(EXPR_BUILTIN, type->signature->result, false, builder->loc);
    call->builtin.id = variant.id;
    call->builtin.args =
        require_argument_handles(builder, arg_string(name), type, arguments, count);
    return return_expr_handle(builder, call);
}

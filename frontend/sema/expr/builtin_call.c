#include "frontend/sema/expr/builtin_call.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/builtin_member.h"
#include "frontend/sema/expr/builtin_site.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/exception_support.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/expr/show.h"
#include "frontend/sema/name/search.h"

#include "frontend/sema/expr/builtin_messages.def"

typedef struct BuiltinCall {
    BuiltinVariant variant;
    const Name *name;
    OperandList args;
    CallSite site;
} BuiltinCall;

bool is_builtin_function(const char *name) {
    BuiltinVariant variant;
    return builtin_find(name, &variant);
}

bool is_builtin_available(const char *name, Language language) {
    BuiltinVariant variant;
    if (!builtin_find(name, &variant)) return false;
    switch (variant.id) {
    case BUILTIN_CURRENT_EXCEPTION:
    case BUILTIN_IS_CORRESPONDING_MEMBER:
    case BUILTIN_IS_FIRST_MEMBER:
    case BUILTIN_OPERATOR_DELETE:
    case BUILTIN_OPERATOR_NEW:
    case BUILTIN_SOURCE_LOCATION: return !language.is_c;
    default: return true;
    }
}

/* builtins.def gives these a parameter of any type, since that of a va_list depends on the target.
 */
static bool takes_va_list(Builtin id) {
    return id == BUILTIN_VA_START || id == BUILTIN_VA_COPY || id == BUILTIN_VA_END;
}

static bool conflicts_with_builtin(Sema *sema, const Entity *function, BuiltinVariant variant) {
    const Signature *declared = function->type->signature;
    if (takes_va_list(variant.id))
        return !declared->param_count || type_is_arithmetic(declared->params[0]);
    TypeList parameters = {(const Type **)declared->params, declared->param_count};
    BuiltinMismatch mismatch;
    const Type *type = builtin_get_type(sema->program, variant, parameters, &mismatch);
    if (!type) return false;
    if (!signatures_share_parameters(type->signature, declared)) return function->is_extern_c;
    return type->signature->result != declared->result;
}

bool check_builtin_redeclaration(Sema *sema, const Entity *function) {
    BuiltinVariant variant;
    if (function->is_system || function->parent != sema->global_namespace ||
        !builtin_find(function->name->text, &variant) ||
        !conflicts_with_builtin(sema, function, variant))
        return true;
    return sema_error(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(msg_builtin_redeclared, arg_name(function->name)));
}

static Operand make_integer_result(const Type *type, Uint128 value, Loc loc) {
    return make_operand(expr_make_integer(type, value, loc), PRVALUE);
}

static Operand make_builtin_call(const BuiltinCall *call, const Type *result, ExprList args) {
    Expr *expr = expr_new(EXPR_BUILTIN, result, false, call->site.loc);
    expr->builtin.id = call->variant.id;
    expr->builtin.args = args;
    return make_operand(expr, PRVALUE);
}

static void report_argument(Sema *sema, const BuiltinCall *call, BuiltinMismatch mismatch) {
    DiagnosticArg name = arg_name(call->name), expected = arg_string(mismatch.expected);
    DiagnosticArg number = arg_unsigned(mismatch.index + 1);
    const Operand *argument =
        mismatch.index < call->args.count ? &call->args.items[mismatch.index] : NULL;
    if (argument && argument->kind == OPERAND_VALUE)
        sema_error(sema, argument->loc,
                   PARTIAL_DIAGNOSTIC(msg_builtin_argument_type, name, number, expected,
                                      arg_type(argument->type)));
    else
        sema_error(sema, call->site.loc,
                   PARTIAL_DIAGNOSTIC(msg_builtin_argument_missing, name, expected, number));
}

/* The function type for these arguments, whose number it checks. */
static const Type *check_call_type(Sema *sema, const BuiltinCall *call) {
    TypeList types = {0};
    for (uint32_t i = 0; i < call->args.count; ++i) {
        const Operand *arg = &call->args.items[i];
        vec_push(sema->arena, &types,
                 arg->kind == OPERAND_VALUE ? type_decay(arg->type)
                                            : sema_get_basic_type(sema, BASIC_VOID));
    }
    BuiltinMismatch mismatch;
    const Type *type = builtin_get_type(sema->program, call->variant, types, &mismatch);
    if (!type) {
        report_argument(sema, call, mismatch);
        return NULL;
    }
    uint32_t expected = type->signature->param_count;
    bool is_variadic = type->signature->is_variadic;
    if (types.count == expected || (is_variadic && types.count > expected)) return type;
    sema_error(sema, call->site.loc,
               PARTIAL_DIAGNOSTIC(msg_builtin_argument_count, arg_name(call->name),
                                  arg_string(is_variadic ? "at least " : ""),
                                  arg_unsigned(expected), arg_unsigned(types.count)));
    return NULL;
}

/* The evaluator cannot detect this from an object, and the conversion to void * hides the type. */
static bool copies_non_trivially(Sema *sema, const BuiltinCall *call) {
    if (call->variant.id != BUILTIN_MEMCPY && call->variant.id != BUILTIN_MEMMOVE) return false;
    if (call->args.items[0].kind != OPERAND_VALUE) return false;
    const Type *to = type_decay(call->args.items[0].type);
    return to->kind == TYPE_POINTER && to->pointee->kind == TYPE_RECORD &&
           type_is_complete(to->pointee) && !type_is_trivially_copyable(sema, to->pointee);
}

static Expr *convert_to_bit_field_width(Sema *sema, Expr *value, const Field *bit_field) {
    if (!bit_field || bit_field->bit_width >= value->type->width) return value;
    return convert_arithmetic(
        sema, value, type_get_bit_int(sema->program, bit_field->bit_width, value->type->is_signed));
}

static Operand build_ordinary_call(Sema *sema, const BuiltinCall *call, const Type *type) {
    const Type *result = type->signature->result;
    ExprList args = {0};
    if (!convert_arguments(sema, type, call->args, call->site.loc, &args)) return operand_error();
    if (call->variant.id == BUILTIN_EXPECT && try_fold(sema, args.items[1]))
        return make_operand(args.items[0], PRVALUE);
    /* Only the type of the object matters, and a bit-field's has its width. */
    if (call->variant.id == BUILTIN_ALWAYS_LOCK_FREE)
        args.items[1] = expr_make_zero(args.items[1]->type, call->site.loc);
    if (call->variant.id >= BUILTIN_ADD_OVERFLOW_P && call->variant.id <= BUILTIN_MUL_OVERFLOW_P)
        args.items[2] =
            convert_to_bit_field_width(sema, args.items[2], call->args.items[2].bit_field);
    if (call->variant.id == BUILTIN_COMPLEX) {
        Expr *pair = expr_new(EXPR_ARRAY, result, false, call->site.loc);
        pair->array.elements = args;
        return make_operand(pair, PRVALUE);
    }
    if (copies_non_trivially(sema, call))
        return make_operand(
            expr_make_fail(result, false, REASON_NOT_CONSTANT,
                           "the bytes of a class that is not trivially copyable cannot be copied",
                           call->site.loc),
            PRVALUE);
    return make_builtin_call(call, result, args);
}

static Operand build_addressof(Sema *sema, const BuiltinCall *call) {
    Operand object = call->args.items[0];
    if (object.category == LVALUE && !object.bit_field)
        return make_operand(expr_make_address(object.expr, call->site.loc), PRVALUE);
    report_argument(sema, call, (BuiltinMismatch){0, "an lvalue that is no bit-field"});
    return operand_error();
}

/* "text" or &"text"[0] */
static bool is_string_address(const Expr *expr) {
    while (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DEREF || expr->kind == EXPR_DECAY ||
           expr->kind == EXPR_BINARY) {
        if (expr->kind == EXPR_BINARY &&
            (expr->binary.right->kind != EXPR_INTEGER || expr->binary.right->integer))
            return false;
        expr = expr->kind == EXPR_BINARY ? expr->binary.left : expr->operand;
    }
    return expr->kind == EXPR_GLOBAL && expr->global->kind == GLOBAL_STRING;
}

/* For a variable, the result depends on the call being evaluated; any other operand is decided
 * here. */
static Operand build_constant_p(Sema *sema, const BuiltinCall *call, const Type *result) {
    Operand operand = call->args.items[0];
    bool is_number = type_is_arithmetic(type_get_representation(operand.type));
    bool is_literal =
        !is_number && (is_string_address(operand.expr) || operand.expr->kind == EXPR_ZERO);
    bool is_pointer = operand.type->kind == TYPE_POINTER;
    if (is_literal || (!is_number && !is_pointer && operand.type->kind != TYPE_NULLPTR &&
                       operand.type->kind != TYPE_COMPLEX))
        return make_integer_result(result, is_literal, call->site.loc);
    operand = operand_to_prvalue(sema, operand);
    if (operand_failed(operand)) return operand;
    bool is_folded = !is_pointer && try_fold(sema, operand.expr) != NULL;
    if (is_folded || sema->language.is_c)
        return make_integer_result(result, is_folded, call->site.loc);
    /* It may be a constant in the evaluation that executes it. */
    ExprList args = {0};
    vec_push(sema->arena, &args, operand.expr);
    return make_builtin_call(call, result, args);
}

/* GCC's numbering. */
static int classify_type(const Type *type) {
    static const int classes[] = {
        [TYPE_VOID] = 0,    [TYPE_NULLPTR] = -1, [TYPE_BOOL] = 4,    [TYPE_INTEGER] = 1,
        [TYPE_FLOAT] = 8,   [TYPE_ENUM] = 3,     [TYPE_POINTER] = 5, [TYPE_MEMBER_POINTER] = 7,
        [TYPE_COMPLEX] = 9, [TYPE_RECORD] = 12,  [TYPE_TERM] = -1};
    if (type->kind == TYPE_MEMBER_POINTER && type->pointee->kind == TYPE_FUNCTION)
        return classes[TYPE_RECORD];
    return classes[type->kind] + (type->kind == TYPE_RECORD && type->record->is_union);
}

/* Returns the value for an unknown size, as a compiler may. */
static Operand build_object_size(Sema *sema, const BuiltinCall *call, const Type *type) {
    ExprList args = {0};
    if (!convert_arguments(sema, type, call->args, call->site.loc, &args)) return operand_error();
    const Expr *mode = require_constant(sema, args.items[1], "kind of object size");
    if (!mode) return operand_error();
    return make_integer_result(type->signature->result, mode->integer & 2 ? 0 : ~(Uint128)0,
                               call->site.loc);
}

static Operand call_global_operator(Sema *sema, const BuiltinCall *call, const Name *name) {
    FunctionSet *set = ARENA_NEW(sema->arena, FunctionSet);
    set->found =
        lookup_in(sema, sema->global_namespace, name, ANYWHERE, LOOKUP_ANY, call->site.loc);
    set->name = name;
    set->is_qualified = true;
    Operand callee = {OPERAND_FUNCTIONS, LVALUE, .loc = call->site.loc, .functions = set};
    return call_operand(sema, callee, call->args, call->site);
}

/* Each argument is shown as it is, with no decay or copy. */
static Operand print_values(Sema *sema, const BuiltinCall *call, const Type *result) {
    bool needs_showing = false;
    ExprList args = {0};
    for (uint32_t i = 0; i < call->args.count; ++i) {
        Operand arg = call->args.items[i];
        if (arg.kind != OPERAND_VALUE || arg.type->kind == TYPE_VOID) {
            report_argument(sema, call, (BuiltinMismatch){i, "a value"});
            return operand_error();
        }
        if (!type_is_scalar(arg.type)) arg = operand_to_glvalue(sema, arg);
        if (operand_failed(arg)) return arg;
        vec_push(sema->arena, &args, arg.expr);
        needs_showing |= type_needs_showing(sema, arg.type);
    }
    if (!needs_showing) return make_builtin_call(call, result, args);
    return make_operand(
        show_values(sema, args, make_builtin_call(call, result, (ExprList){0}).expr), PRVALUE);
}

static Operand build_member_query(Sema *sema, const BuiltinCall *call) {
    Expr *pointers[2] = {0};
    Loc loc = call->site.loc;
    for (uint32_t i = 0; i < call->args.count; ++i) {
        pointers[i] = operand_to_prvalue(sema, call->args.items[i]).expr;
        if (!pointers[i]) return operand_error();
        if (pointers[i]->type->kind != TYPE_MEMBER_POINTER) {
            report_argument(sema, call, (BuiltinMismatch){i, "a pointer to member"});
            return operand_error();
        }
        if (!type_require_complete(sema, pointers[i]->type->owner, loc)) return operand_error();
    }
    return make_operand(pointers[1]
                            ? build_is_corresponding_member(sema, pointers[0], pointers[1], loc)
                            : build_is_first_member(sema, pointers[0], loc),
                        PRVALUE);
}

static Operand start_variable_arguments(Sema *sema, const BuiltinCall *call, const Type *result) {
    const Entity *function = sema->env.function;
    if (!function || !function->type->signature->is_variadic)
        return report_invalid_expression(sema, call->site.loc,
                                         PARTIAL_DIAGNOSTIC(msg_va_start_needs_ellipsis));
    return make_builtin_call(call, result, (ExprList){0});
}

static Operand build_builtin_call(Sema *sema, const BuiltinCall *call, const Type *type) {
    const Type *result = type->signature->result;
    Loc loc = call->site.loc;
    switch (call->variant.id) {
    case BUILTIN_ADDRESSOF: return build_addressof(sema, call);
    case BUILTIN_ASSUME: return make_operand(expr_make_zero(result, loc), PRVALUE);
    case BUILTIN_IS_FIRST_MEMBER:
    case BUILTIN_IS_CORRESPONDING_MEMBER: return build_member_query(sema, call);
    case BUILTIN_CONSTANT_P: return build_constant_p(sema, call, result);
    case BUILTIN_CLASSIFY_TYPE:
        return make_integer_result(result, (Uint128)classify_type(type->signature->params[0]), loc);
    case BUILTIN_OBJECT_SIZE:
    case BUILTIN_DYNAMIC_OBJECT_SIZE: return build_object_size(sema, call, type);
    case BUILTIN_OPERATOR_NEW: return call_global_operator(sema, call, sema->names.new_);
    case BUILTIN_OPERATOR_DELETE: return call_global_operator(sema, call, sema->names.delete_);
    case BUILTIN_SHUFFLE_VECTOR: return vector_shuffle(sema, call->args, loc);
    case BUILTIN_CX_PRINT: return print_values(sema, call, result);
    case BUILTIN_CX_SHOW: return make_operand(show_value(sema, call->args.items[0]), PRVALUE);
    case BUILTIN_CX_SHOW_MEMBERS:
        return make_operand(show_members(sema, call->args.items[0]), PRVALUE);
    case BUILTIN_CURRENT_EXCEPTION:
        return build_exception_pointer(sema, make_builtin_call(call, result, (ExprList){0}).expr);
    case BUILTIN_VA_START:
    case BUILTIN_C23_VA_START: return start_variable_arguments(sema, call, result);
    case BUILTIN_SOURCE_LOCATION:
    case BUILTIN_FILE:
    case BUILTIN_FILE_NAME:
    case BUILTIN_FUNCTION:
    case BUILTIN_LINE:
    case BUILTIN_COLUMN: return build_site_builtin(sema, call->variant.id, loc);
    default: return build_ordinary_call(sema, call, type);
    }
}

Operand elaborate_builtin_call(Sema *sema, const Syntax *syntax) {
    const Syntax *callee = syntax->pair.left;
    BuiltinCall call = {.name = callee->name, .site = {sema_loc(sema, callee), callee->at}};
    builtin_find(call.name->text, &call.variant);
    if (!elaborate_arguments(sema, syntax->pair.right, &call.args)) return operand_error();
    for (uint32_t i = 0; i < call.args.count; ++i) {
        Operand *arg = &call.args.items[i];
        if (arg->kind == OPERAND_FUNCTIONS) *arg = operand_resolve(sema, *arg);
        if (operand_failed(*arg)) return *arg;
    }
    const Type *type = check_call_type(sema, &call);
    return type ? build_builtin_call(sema, &call, type) : operand_error();
}

/* convert.c: the conversions that a context applies without naming a type, [basic.lval]. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/overload/candidates.h"

Operand operand_resolve(Sema *sema, Operand operand) {
    if (operand.kind == OPERAND_VALUE || operand.kind == OPERAND_ERROR) return operand;
    if (operand.kind == OPERAND_FUNCTIONS) return build_chosen_function(sema, operand, NULL);
    sema_error(sema, operand.loc, PARTIAL_DIAGNOSTIC(msg_not_a_value, arg_operand(&operand)));
    return operand_error();
}

Operand operand_resolve_to_target(Sema *sema, Operand set, const Type *target) {
    return build_chosen_function(
        sema, set, operand_failed(describe_chosen_function(sema, &set, target)) ? NULL : target);
}

Operand operand_to_glvalue(Sema *sema, Operand operand) {
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand) || operand.category != PRVALUE) return operand;
    if (!type_is_scalar(operand.type) && (!type_require_object(sema, operand.type, operand.loc) ||
                                          !require_destructible(sema, operand.type, operand.loc)))
        return operand_error();
    Operand temporary = make_operand(expr_make_temporary(operand.type, operand.expr), XVALUE);
    temporary.loc = operand.loc;
    return temporary;
}

static Expr *convert_glvalue(Sema *sema, Operand operand) {
    const Type *type = operand.type;
    switch (type->kind) {
    case TYPE_ARRAY:
        return !sema->language.is_c || check_c_array_decay(sema, operand)
                   ? expr_make_decay(operand.expr)
                   : NULL;
    case TYPE_FUNCTION: return expr_make_address(operand.expr, operand.loc);
    case TYPE_RECORD: return initialize_by_copy(sema, type, operand);
    case TYPE_VOID:
        return expr_make_cast(CAST_TO_VOID, operand.expr, type->unqualified, operand.loc);
    case TYPE_NULLPTR: /* [conv.lval]: nothing is read */
        return expr_make_comma(operand.expr, expr_make_zero(type->unqualified, operand.loc),
                               operand.loc);
    default:
        return type_require_complete(sema, type, operand.loc) ? expr_make_load(operand.expr) : NULL;
    }
}

Operand operand_to_prvalue(Sema *sema, Operand operand) {
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return operand;
    if (operand.type->kind == TYPE_ARRAY) operand = operand_to_glvalue(sema, operand);
    if (operand_failed(operand) || operand.category == PRVALUE) return operand;
    Operand value = make_operand(convert_glvalue(sema, operand), PRVALUE);
    value.loc = operand.loc;
    value.bit_field = operand.bit_field;
    return value;
}

Operand operand_promote(Sema *sema, Operand operand) {
    operand = operand_to_prvalue(sema, operand);
    if (operand_failed(operand)) return operand;
    const Type *promoted = operand_get_promoted_type(sema, &operand);
    if (promoted == operand.type->unqualified) return operand;
    return make_operand(convert_arithmetic(sema, operand.expr, promoted), PRVALUE);
}

/* The forms of volatile glvalue that are read even when discarded, [expr.context]. */
static bool is_read_when_discarded(const Expr *expr) {
    while (expr->kind == EXPR_COMMA) expr = expr->binary.right;
    if (expr->kind == EXPR_CONDITIONAL)
        return is_read_when_discarded(expr->conditional.if_true) &&
               is_read_when_discarded(expr->conditional.if_false);
    return expr->kind == EXPR_LOCAL || expr->kind == EXPR_GLOBAL || expr->kind == EXPR_FIELD ||
           expr->kind == EXPR_DEREF || expr->kind == EXPR_MEMBER_POINTER_ACCESS;
}

Expr *operand_discard(Sema *sema, Operand operand) {
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return NULL;
    const Type *type = operand.type;
    bool is_tagged = type->kind == TYPE_RECORD || type->kind == TYPE_ENUM;
    if (sema->language.is_c && is_tagged && !type_require_complete(sema, type, operand.loc))
        return NULL;
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY)
        return operand_to_glvalue(sema, operand).expr;
    if (operand.category != PRVALUE && (type->qualifiers & QUAL_VOLATILE) &&
        is_read_when_discarded(operand.expr))
        return operand_to_prvalue(sema, operand).expr;
    return operand.expr;
}

Expr *operand_to_bool(Sema *sema, Operand operand) {
    return convert_operand(sema, operand, sema_get_basic_type(sema, BASIC_BOOL), CONVERT_DIRECTLY);
}

Operand operand_convert_contextually(Sema *sema, Operand operand, bool (*accepts)(const Type *)) {
    if (!operand_is_class(&operand)) return operand_to_prvalue(sema, operand);
    LookupResult found = get_conversion_functions(sema, operand.type, operand.loc);
    if (found.kind == LOOKUP_ERROR) return operand_error();
    const Type *target = NULL;
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *function = found.matches.items[i].entity;
        if (function->kind != ENTITY_FUNCTION || function->callable->is_explicit) continue;
        if (!function_require_result(sema, function, operand.loc)) return operand_error();
        const Type *type = type_without_reference(function->type->signature->result)->unqualified;
        if (!accepts(type) || type == target) continue;
        if (target) {
            sema_error(sema, operand.loc,
                       PARTIAL_DIAGNOSTIC(msg_ambiguous_context, arg_type(operand.type),
                                          arg_type(target), arg_type(type)));
            return operand_error();
        }
        target = type;
    }
    return target ? make_operand(initialize_by_copy(sema, target, operand), PRVALUE) : operand;
}

Expr *operand_promote_variadic(Sema *sema, Operand operand) {
    if (operand_is_class(&operand) && sema->env.evaluation == EVALUATION_UNEVALUATED)
        return operand.expr;
    operand = operand_promote(sema, operand);
    if (operand_failed(operand) || !type_require_complete(sema, operand.type, operand.loc))
        return NULL;
    if (operand.type->basic == BASIC_FLOAT)
        return convert_arithmetic(sema, operand.expr, sema_get_basic_type(sema, BASIC_DOUBLE));
    return operand.expr;
}

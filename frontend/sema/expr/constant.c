#include "frontend/sema/c/constant.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/template/term.h"
#include "interp/value.h"

EvalFlags get_evaluation_flags(const Sema *sema) {
    if (sema->language.is_c) return EVAL_FOLD_ADDRESSES;
    return sema->language.year >= 2026 ? EVAL_FRAME_ADDRESSES | EVAL_SPARSE_UNIONS : 0;
}

static Failure evaluate_to_tree(Sema *sema, Expr *expr, EvalFlags flags, Expr **constant) {
    *constant = expr;
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_REAL) return (Failure){0};
    flags |= get_evaluation_flags(sema);
    if (!expr->is_glvalue && (type_is_integral(expr->type) || expr->type->kind == TYPE_ENUM)) {
        Uint128 integer;
        Failure failure = vm_evaluate_integer(sema->vm, expr, flags, &integer);
        *constant = failure.reason ? NULL : expr_make_integer(expr->type, integer, expr->loc);
        return failure;
    }
    Value *value;
    Failure failure = vm_evaluate(sema->vm, expr, flags, &value);
    *constant = failure.reason ? NULL : view_to_constant(value_get_view(value), expr->loc);
    value_release(value);
    return failure;
}

Expr *require_constant(Sema *sema, Expr *expr, const char *what) {
    if (!expr) return NULL;
    if (expr_is_value_dependent(sema, expr)) return sema_fail(sema), NULL;
    Expr *constant;
    Failure failure = evaluate_to_tree(sema, expr, 0, &constant);
    if (failure.reason) constant = fold_with_wrapping(sema, expr, what, &failure);
    if (failure.reason)
        sema_error_caused(sema, expr->loc, PARTIAL_DIAGNOSTIC(msg_not_a_constant, arg_string(what)),
                          failure);
    return constant;
}

/* Most candidates for folding begin by reading a variable, and are not worth compiling. */
static bool trivially_reads_variable(const Expr *expr) {
    for (;;) {
        switch (expr->kind) {
        case EXPR_LOAD: return expr->operand->kind == EXPR_LOCAL && !expr->operand->local->constant;
        case EXPR_CAST: expr = expr->cast.operand; break;
        case EXPR_UNARY: expr = expr->operand; break;
        case EXPR_BINARY: expr = expr->binary.left; break;
        default: return false;
        }
    }
}

Expr *try_fold(Sema *sema, Expr *expr) {
    if (trivially_reads_variable(expr)) return NULL;
    Expr *constant;
    evaluate_to_tree(sema, expr, EVAL_QUIET | EVAL_NOT_MANIFEST, &constant);
    return constant;
}

static Expr *convert_to_integer(Sema *sema, Operand operand, const Type *type, const char *what) {
    if (type && !sema->language.is_c) return convert_for_constant(sema, operand, type);
    operand = operand_convert_contextually(sema, operand, type_is_integer_like);
    if (operand_failed(operand)) return NULL;
    if (!type_is_integer_like(operand.type))
        return report_invalid_expression(
                   sema, operand.loc,
                   PARTIAL_DIAGNOSTIC(msg_not_integral, arg_string(what), arg_type(operand.type)))
            .expr;
    return type ? convert_arithmetic(sema, operand.expr, type->unqualified) : operand.expr;
}

Expr *elaborate_integer_constant(Sema *sema, const Syntax *syntax, const Type *type,
                                 const char *what) {
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    Expr *value = convert_to_integer(sema, elaborate_expression(sema, syntax), type, what);
    sema->env.evaluation = outer;
    return require_constant(sema, value, what);
}

bool elaborate_bool_constant(Sema *sema, const Syntax *syntax, bool is_strict, const char *what,
                             bool *value) {
    EvaluationContext outer = sema->env.evaluation;
    Arena *node_arena = sema->program->node_arena;
    if (!sema->env.trap && syntax_is_plain_arithmetic(sema, syntax))
        sema->program->node_arena = &sema->transient_arena;
    sema->env.evaluation = EVALUATION_CONSTANT;
    Operand operand = elaborate_expression(sema, syntax);
    Expr *condition =
        is_strict && !operand_has_kind(operand, TYPE_RECORD)
            ? convert_for_constant(sema, operand, sema_get_basic_type(sema, BASIC_BOOL))
            : operand_to_bool(sema, operand);
    sema->env.evaluation = outer;
    const Expr *constant = require_constant(sema, condition, what);
    sema->program->node_arena = node_arena;
    *value = constant && constant->integer;
    return constant != NULL;
}

/* integer_constant.c: integer constant expressions, 6.6. */
#include "frontend/sema/c/constant.h"
#include "frontend/sema/expr/constant.h"

#include "frontend/sema/c/messages.def"

typedef struct FormCheck {
    bool is_violated, has_comma;
} FormCheck;

/* A constexpr object or a member of one; or the operand that GNU's ?: evaluates once. */
static bool is_named_constant(const Expr *glvalue) {
    while (glvalue->kind == EXPR_FIELD) glvalue = glvalue->select.object;
    if (glvalue->kind == EXPR_GLOBAL) return glvalue->global->is_constexpr;
    if (glvalue->kind != EXPR_LOCAL) return false;
    const Entity *variable = glvalue->local->origin.entity;
    return !variable || variable->variable->is_constexpr;
}

static bool check_operand(Sema *sema, Expr *expr, void *state) {
    (void)sema;
    FormCheck *check = state;
    check->is_violated |= !type_is_integral(type_get_representation(expr->type));
    if (check->is_violated) return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_ZERO:
    case EXPR_BUILTIN: return false;
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_LET: return true;
    case EXPR_COMMA: check->has_comma = true; return true;
    case EXPR_CAST: {
        const Expr *operand = expr->cast.operand;
        if (operand->kind == EXPR_LOAD) return !is_named_constant(operand->operand);
        return operand->kind != EXPR_REAL;
    }
    case EXPR_LOAD: check->is_violated = !is_named_constant(expr->operand); return false;
    default: check->is_violated = true; return false;
    }
}

/* Visits `condition`, and then the operand that its value selects, if there is one. */
static bool find_comma_after(Sema *sema, Expr *condition, const Expr *if_true, const Expr *if_false,
                             bool *is_found);

static bool find_evaluated_comma(Sema *sema, Expr *expr, void *state) {
    bool *is_found = state;
    *is_found |= expr->kind == EXPR_COMMA;
    if (*is_found) return false;
    if (expr->kind == EXPR_CONDITIONAL)
        return find_comma_after(sema, expr->conditional.condition, expr->conditional.if_true,
                                expr->conditional.if_false, is_found);
    if (expr->kind != EXPR_BINARY || expr->op < OP_LOGICAL_AND) return true;
    const Expr *right = expr->binary.right;
    return find_comma_after(sema, expr->binary.left, expr->op == OP_LOGICAL_AND ? right : NULL,
                            expr->op == OP_LOGICAL_OR ? right : NULL, is_found);
}

static bool find_comma_after(Sema *sema, Expr *condition, const Expr *if_true, const Expr *if_false,
                             bool *is_found) {
    const Expr *value = sema_can_recurse(sema, condition->loc) ? try_fold(sema, condition) : NULL;
    if (!value) return true;
    visit_tree(sema, condition, find_evaluated_comma, is_found);
    const Expr *selected = value->integer ? if_true : if_false;
    if (selected) visit_tree(sema, selected, find_evaluated_comma, is_found);
    return false;
}

bool has_integer_constant_form(Sema *sema, const Expr *expr) {
    FormCheck check = {0};
    visit_tree(sema, expr, check_operand, &check);
    if (check.is_violated || !check.has_comma) return !check.is_violated;
    /* Since C99, a comma operator is allowed where it is not evaluated. */
    bool is_forbidden = sema->language.year < 1999;
    visit_tree(sema, expr, find_evaluated_comma, &is_forbidden);
    return !is_forbidden;
}

bool is_c_constant_zero(Sema *sema, Expr *integer) {
    const Expr *value = has_integer_constant_form(sema, integer) ? try_fold(sema, integer) : NULL;
    return value && !value->integer;
}

const Expr *elaborate_c_array_bound(Sema *sema, const Syntax *syntax) {
    Operand bound = operand_to_prvalue(sema, elaborate_expression(sema, syntax));
    if (operand_failed(bound)) return NULL;
    if (!type_is_integral(type_get_representation(bound.type)))
        return sema_error(sema, bound.loc,
                          PARTIAL_DIAGNOSTIC(msg_bound_not_integer, arg_type(bound.type))),
               NULL;
    if (bound.expr->kind == EXPR_INTEGER) return bound.expr;
    bool may_fold = sema->env.folds_array_bounds || has_integer_constant_form(sema, bound.expr);
    const Expr *value = may_fold ? try_fold(sema, bound.expr) : NULL;
    return value ? value : bound.expr;
}

/* Makes a signed operation compute in 128 bits and then convert its result. */
static bool widen_operation(Sema *sema, Expr *expr, void *state) {
    (void)state;
    const Type *type = expr->type, *wide = sema_get_basic_type(sema, BASIC_INT128);
    bool is_arithmetic = expr->kind == EXPR_UNARY
                             ? expr->op == OP_NEGATE
                             : expr->kind == EXPR_BINARY && expr->op <= OP_REMAINDER &&
                                   expr->binary.left->type->kind == TYPE_INTEGER;
    if (!is_arithmetic || type->kind != TYPE_INTEGER || !type->is_signed || type->width > 64)
        return true;
    Expr *operation =
        expr->kind == EXPR_UNARY
            ? expr_make_unary(OP_NEGATE, convert_arithmetic(sema, expr->operand, wide), expr->loc)
            : expr_make_binary(expr->op, convert_arithmetic(sema, expr->binary.left, wide),
                               convert_arithmetic(sema, expr->binary.right, wide), expr->loc);
    *expr = *expr_make_cast(CAST_ARITHMETIC, operation, type, expr->loc);
    return true;
}

Expr *fold_with_wrapping(Sema *sema, Expr *expr, const char *what, Failure *failure) {
    if (!sema->language.is_c || failure->reason != REASON_OVERFLOW) return NULL;
    visit_tree(sema, expr, widen_operation, NULL);
    Expr *value = try_fold(sema, expr);
    if (!value) return NULL;
    sema_warning(sema, expr->loc, PARTIAL_DIAGNOSTIC(warn_constant_overflows, arg_string(what)));
    diagnostic_free(failure->diagnostic);
    *failure = (Failure){0};
    return value;
}

Operand mark_folded_floating_operand(const Syntax *syntax, Operand operand) {
    if (operand.kind == OPERAND_VALUE && operand.expr->kind == EXPR_REAL &&
        syntax_skip_parentheses(syntax)->kind != SYNTAX_LITERAL)
        operand.expr = expr_make_cast(CAST_NO_OP, operand.expr, operand.type, operand.loc);
    return operand;
}

Operand fold_constant_p_conditional(Sema *sema, const Syntax *syntax, Operand result) {
    const Syntax *condition = syntax_skip_parentheses(syntax->choice.condition);
    if (result.kind != OPERAND_VALUE || !type_is_integral(result.type) ||
        condition->kind != SYNTAX_CALL || condition->pair.left->kind != SYNTAX_NAME ||
        !name_is(condition->pair.left->name, "__builtin_constant_p"))
        return result;
    Expr *value = try_fold(sema, result.expr);
    return value ? make_operand(value, PRVALUE) : result;
}

/* operator.c: chooses between an overloaded operator and the built-in one, [over.match.oper]. */
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/stmt/coroutine.h"

static bool may_overload(const Sema *sema, Operand operand) {
    return !sema->language.is_c && !operand_is_vector(operand) &&
           (operand_has_kind(operand, TYPE_RECORD) || operand_has_kind(operand, TYPE_ENUM));
}

/* Returns true if `result` is set. Otherwise the operands are ready for the built-in operator. */
static bool is_overloaded(Sema *sema, TokenKind op, Operand *operands, uint32_t count,
                          CallSite site, Operand *result) {
    *result = operand_error();
    bool has_candidates = false;
    for (uint32_t i = 0; i < count; ++i) {
        if (operand_failed(operands[i])) return true;
        has_candidates |= may_overload(sema, operands[i]);
    }
    if (!has_candidates || !sema->names.operators[op]) return false;
    OperandList list = copy_operands(sema, operands, count);
    TokenIndex outer_point = enter_call_site(sema, site);
    OperatorOutcome outcome = resolve_operator(sema, op, list, site, result);
    sema->env.point = outer_point;
    if (outcome == OPERATOR_FAILED) *result = operand_error();
    for (uint32_t i = 0; i < count; ++i) operands[i] = list.items[i];
    return outcome != OPERATOR_BUILTIN;
}

static CallSite get_call_site(Sema *sema, const Syntax *syntax) {
    return (CallSite){sema_loc(sema, syntax), syntax->at, is_type_dependent(sema, syntax)};
}

Operand build_prefix(Sema *sema, TokenKind op, Operand operand, CallSite site) {
    Operand result;
    if (is_overloaded(sema, op, &operand, 1, site, &result)) return result;
    return build_builtin_prefix(sema, op, operand, site.loc);
}

Operand elaborate_prefix(Sema *sema, const Syntax *prefix) {
    const Syntax *written = prefix->operand;
    bool is_address_of_name = prefix->op == TOKEN_AMP && written->kind == SYNTAX_NAME;
    Operand operand = is_address_of_name ? elaborate_name(sema, written, NAME_UNDER_ADDRESS)
                                         : elaborate_expression(sema, written);
    if (is_address_of_name && operand_has_kind(operand, TYPE_MEMBER_POINTER) && !operand.named)
        return operand;
    CallSite site = get_call_site(sema, prefix);
    bool suspends = prefix->op == TOKEN_CO_AWAIT || prefix->op == TOKEN_CO_YIELD;
    return (suspends ? build_suspension : build_prefix)(sema, prefix->op, operand, site);
}

Operand elaborate_postfix(Sema *sema, const Syntax *postfix) {
    Operand operands[2] = {elaborate_expression(sema, postfix->operand)}, result;
    CallSite site = get_call_site(sema, postfix);
    operands[1] =
        make_prvalue(expr_make_integer(sema_get_basic_type(sema, BASIC_INT), 0, site.loc));
    if (is_overloaded(sema, postfix->op, operands, 2, site, &result)) return result;
    return build_builtin_increment(sema, EXPR_POST_INC_DEC, postfix->op, operands[0], site.loc);
}

static bool is_assignment(TokenKind op) {
    return op >= TOKEN_EQUAL && op <= TOKEN_SHIFT_RIGHT_EQUAL;
}

/* [expr.comma] */
static Operand build_builtin_comma(Sema *sema, Operand left, Operand right, Loc loc) {
    Expr *discarded = operand_discard(sema, left);
    bool stays_array = sema->language.year < 1999 && right.category != LVALUE &&
                       operand_has_kind(right, TYPE_ARRAY);
    right = sema->language.is_c && !stays_array ? operand_to_prvalue(sema, right)
                                                : operand_resolve(sema, right);
    if (!discarded || operand_failed(right)) return operand_error();
    Operand result = make_operand(expr_make_comma(discarded, right.expr, loc), right.category);
    result.type = right.type;
    result.bit_field = right.bit_field;
    return result;
}

/* C's comparisons and logical operators give an int. */
static Operand convert_truth_value(Sema *sema, Operand result) {
    if (!sema->language.is_c || !operand_has_kind(result, TYPE_BOOL)) return result;
    return make_prvalue(
        convert_arithmetic(sema, result.expr, sema_get_basic_type(sema, BASIC_INT)));
}

static Operand build_builtin_logical(Sema *sema, TokenKind op, Operand left, Operand right,
                                     Loc loc) {
    if (operand_is_vector(left) || operand_is_vector(right))
        return build_builtin_binary(sema, op, left, right, loc);
    Expr *first = operand_to_bool(sema, left),
         *second = first ? operand_to_bool(sema, right) : NULL;
    return second ? make_prvalue(expr_make_binary(get_token_operator(op), first, second, loc))
                  : operand_error();
}

Operand build_binary(Sema *sema, TokenKind op, Operand left, Operand right, CallSite site) {
    Operand operands[] = {left, right}, result;
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    bool is_builtin = op == TOKEN_EQUAL && !operand_has_kind(left, TYPE_RECORD);
    if (!is_builtin && is_overloaded(sema, op, operands, 2, site, &result)) {
        if (is_assignment(op) && !operand_failed(result) && result.expr->kind == EXPR_CALL)
            result.expr->right_to_left = true;
        return result;
    }
    left = operands[0], right = operands[1];
    if (is_assignment(op)) return build_builtin_assignment(sema, op, left, right, site.loc);
    switch (op) {
    case TOKEN_COMMA: return build_builtin_comma(sema, left, right, site.loc);
    case TOKEN_DOT_STAR:
    case TOKEN_ARROW_STAR:
        return build_builtin_member_pointer_access(sema, op, left, right, site.loc);
    case TOKEN_AMP_AMP:
    case TOKEN_PIPE_PIPE:
        return convert_truth_value(sema, build_builtin_logical(sema, op, left, right, site.loc));
    case TOKEN_SPACESHIP: return build_builtin_three_way(sema, left, right, site.loc);
    default:
        return convert_truth_value(sema, build_builtin_binary(sema, op, left, right, site.loc));
    }
}

/* Under decltype, the call on the right of a comma needs no complete type either. */
static Operand continue_chain(Sema *sema, Operand left, const Syntax *binary) {
    left = require_result_object(sema, left);
    if (operand_failed(left) && sema_stops_at_failure(sema)) return left;
    Operand right = (binary->op == TOKEN_COMMA ? elaborate_bare
                                               : elaborate_expression)(sema, binary->pair.right);
    return build_binary(sema, binary->op, left, right, get_call_site(sema, binary));
}

/* a + b + c + ... can be very long, so the left operands are elaborated iteratively. */
Operand elaborate_binary(Sema *sema, const Syntax *binary) {
    VEC(const Syntax *) later = {0};
    for (; binary->pair.left->kind == SYNTAX_BINARY; binary = binary->pair.left)
        vec_push(sema->arena, &later, binary);
    Operand result = continue_chain(sema, elaborate_bare(sema, binary->pair.left), binary);
    while (later.count) result = continue_chain(sema, result, vec_pop(&later));
    return result;
}

Operand elaborate_subscript(Sema *sema, const Syntax *subscript) {
    OperandList operands = {0};
    vec_reserve(sema->arena, &operands, 2);
    vec_push(sema->arena, &operands, elaborate_expression(sema, subscript->pair.left));
    bool has_failed = operand_failed(operands.items[0]);
    if ((has_failed && sema_stops_at_failure(sema)) ||
        !elaborate_arguments(sema, subscript->pair.right, &operands) || has_failed)
        return operand_error();
    CallSite site = get_call_site(sema, subscript);
    Operand result;
    Operand *base = operands.items;
    if (operand_is_vector(*base))
        *base = build_field_access(sema, *base, get_class(base->type)->fields.items[0], site.loc);
    bool is_builtin = !operand_has_kind(operands.items[0], TYPE_RECORD) &&
                      !operand_has_kind(vec_last(&operands), TYPE_RECORD);
    if (!is_builtin &&
        is_overloaded(sema, TOKEN_LEFT_BRACKET, operands.items, operands.count, site, &result))
        return result;
    if (operands.count != 2)
        return report_invalid_expression(
            sema, site.loc,
            PARTIAL_DIAGNOSTIC(msg_subscript_count, arg_unsigned(operands.count - 1)));
    return build_builtin_subscript(sema, operands.items[0], operands.items[1], site.loc);
}

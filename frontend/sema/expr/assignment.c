/* assignment.c: the built-in operators that modify, [expr.assign], [expr.pre.incr],
 * [expr.post.incr]. */
#include "frontend/sema/expr/internal.h"

static bool has_const_member(const Type *type) {
    type = type_get_innermost_element(type);
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i < type->record->fields.count; ++i) {
        const Type *member = type->record->fields.items[i]->type;
        if ((member->qualifiers & QUAL_CONST) || has_const_member(member)) return true;
    }
    return false;
}

static bool require_modifiable(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    if (operand_failed(operand)) return false;
    const Type *type = operand.type;
    const Message *problem = NULL;
    if (type->kind == TYPE_ARRAY || !type_is_object(type))
        problem = &msg_modify_kind;
    else if (operand.category != LVALUE)
        problem = &msg_modify_rvalue;
    else if (type->qualifiers & QUAL_CONST)
        problem = &msg_modify_const;
    else if (has_const_member(type))
        problem = &msg_modify_const_member;
    if (!problem) return type_require_complete(sema, type, loc);
    sema_error(sema, loc,
               PARTIAL_DIAGNOSTIC(*problem, arg_string(token_kind_name(op)), arg_type(type)));
    if (problem == &msg_modify_const && operand.named)
        sema_note(sema, entity_get_loc(sema, operand.named),
                  PARTIAL_DIAGNOSTIC(note_entity_declared, arg_name(operand.named->name)));
    return false;
}

/* The result is the left operand; in C, its value. */
static Operand make_assignment_result(Sema *sema, Expr *update, Operand left) {
    if (!update) return operand_error();
    Operand result =
        sema->language.is_c ? make_prvalue(expr_make_load(update)) : make_operand(update, LVALUE);
    result.bit_field = left.bit_field;
    return result;
}

static Expr *build_simple_assignment(Sema *sema, Expr *left, Operand right, Loc loc) {
    Expr *value = initialize_by_copy(sema, left->type->unqualified, right);
    return value ? expr_make_assign(left, value, loc) : NULL;
}

/* Builds left = left op right with each side evaluated once, where EXPR_COMPOUND_ASSIGN does not
 * apply. */
static Expr *lower_compound_assignment(Sema *sema, TokenKind op, Operand left, Operand right,
                                       Loc loc) {
    Local *target = declare_operand_local(sema, left.expr),
          *operand = declare_operand_local(sema, right.expr);
    Operand value =
        build_builtin_binary(sema, op, make_operand(expr_make_local(target, loc), LVALUE),
                             make_operand(expr_make_local(operand, loc), LVALUE), loc);
    if (operand_failed(value)) return NULL;
    Expr *result = !type_is_number(value.type)
                       ? initialize_by_copy(sema, left.type->unqualified, value)
                       : convert_arithmetic(sema, value.expr, left.type->unqualified);
    if (!result) return NULL;
    Expr *update = expr_make_assign(expr_make_local(target, loc), result, loc);
    return expr_make_let(operand, right.expr, expr_make_let(target, left.expr, update));
}

static Expr *build_compound_assignment(Sema *sema, TokenKind op, Operand left, Operand right,
                                       Loc loc) {
    right = operand_resolve(sema, right);
    if (operand_failed(right)) return NULL;
    if (type_is_vector(left.type)) {
        right = vector_convert_operand(sema, op, left, right, loc);
        return operand_failed(right) ? NULL : lower_compound_assignment(sema, op, left, right, loc);
    }
    if (left.type->kind == TYPE_BOOL && type_decay(right.type)->kind == TYPE_POINTER)
        return lower_compound_assignment(sema, op, left, right, loc);
    bool is_pointer = left.type->kind == TYPE_POINTER;
    bool is_valid = (is_pointer || type_is_number(left.type)) && type_is_number(right.type) &&
                    (left.type->kind != TYPE_ENUM || sema->language.is_c);
    if (!is_valid) return report_invalid_operands(sema, op, left, right, loc).expr;
    if (left.type->kind != TYPE_COMPLEX && right.type->kind == TYPE_COMPLEX &&
        left.type->kind != TYPE_BOOL && !sema->language.is_c)
        return report_invalid_operands(sema, op, left, right, loc).expr;
    if (left.type->kind == TYPE_COMPLEX || right.type->kind == TYPE_COMPLEX)
        return lower_compound_assignment(sema, op, left, operand_promote(sema, right), loc);
    Operand value = build_builtin_binary(sema, op, left, right, loc);
    if (operand_failed(value)) return NULL;
    Expr *operand = is_pointer ? operand_promote(sema, right).expr : value.expr->binary.right;
    return expr_make_compound_assign(get_token_operator(op), left.expr, operand, value.type, loc);
}

Operand build_builtin_assignment(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    left = operand_resolve(sema, left);
    if (!require_modifiable(sema, op, left, loc)) return operand_error();
    return make_assignment_result(sema,
                                  op == TOKEN_EQUAL
                                      ? build_simple_assignment(sema, left.expr, right, loc)
                                      : build_compound_assignment(sema, op, left, right, loc),
                                  left);
}

static bool can_increment(const Sema *sema, TokenKind op, const Type *type) {
    if (type->kind == TYPE_BOOL)
        return sema->language.is_c || (op == TOKEN_PLUS_PLUS && sema->language.year < 2017);
    return type_is_arithmetic(type) || type->kind == TYPE_POINTER ||
           (type->kind == TYPE_ENUM && sema->language.is_c);
}

/* Increments or decrements a vector or a complex number. */
static Operand lower_increment(Sema *sema, ExprKind kind, TokenKind op, Operand object, Loc loc) {
    Operand one = make_prvalue(expr_make_integer(sema_get_basic_type(sema, BASIC_INT), 1, loc));
    if (kind == EXPR_PRE_INC_DEC)
        return make_assignment_result(sema, build_compound_assignment(sema, op, object, one, loc),
                                      object);
    Local *target = declare_operand_local(sema, object.expr);
    Expr *named = expr_make_local(target, loc), *before = expr_make_load(named);
    Local *saved = declare_operand_local(sema, before);
    Expr *update = build_compound_assignment(sema, op, make_operand(named, LVALUE), one, loc);
    if (!update) return operand_error();
    Expr *result = expr_make_comma(update, expr_make_load(expr_make_local(saved, loc)), loc);
    return make_prvalue(expr_make_let(target, object.expr, expr_make_let(saved, before, result)));
}

Operand build_builtin_increment(Sema *sema, ExprKind kind, TokenKind op, Operand operand, Loc loc) {
    operand = operand_resolve(sema, operand);
    if (!require_modifiable(sema, op, operand, loc)) return operand_error();
    if (type_is_vector(operand.type) || operand.type->kind == TYPE_COMPLEX)
        return lower_increment(sema, kind, op, operand, loc);
    if (!can_increment(sema, op, operand.type))
        return report_invalid_operand(sema, op, operand, loc);
    if (operand.type->kind == TYPE_POINTER && !check_pointer_arithmetic(sema, operand.type, loc))
        return operand_error();
    Expr *step = expr_make_inc_dec(kind, get_token_operator(op), operand.expr, loc);
    return kind == EXPR_PRE_INC_DEC ? make_assignment_result(sema, step, operand)
                                    : make_prvalue(step);
}

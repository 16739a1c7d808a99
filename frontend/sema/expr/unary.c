/* unary.c: the built-in prefix operators, [expr.unary.op]. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/expr/internal.h"

Operand report_invalid_operand(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    return report_invalid_expression(sema, loc,
                                     PARTIAL_DIAGNOSTIC(msg_invalid_operand,
                                                        arg_string(token_kind_name(op)),
                                                        arg_type(operand.type)));
}

Operand build_builtin_dereference(Sema *sema, Operand pointer, Loc loc) {
    if (!operand_has_kind(pointer, TYPE_RECORD)) pointer = operand_to_prvalue(sema, pointer);
    if (operand_failed(pointer)) return pointer;
    if (pointer.type->kind != TYPE_POINTER ||
        (pointer.type->pointee->kind == TYPE_VOID && !sema->language.is_c))
        return report_invalid_operand(sema, TOKEN_STAR, pointer, loc);
    return make_operand(expr_make_deref(pointer.expr, loc), LVALUE);
}

static bool has_only_implicit_objects(const LookupResult *found) {
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        const Entity *function = found->matches.items[i].entity;
        if (!entity_is_member(function) || function->is_static) return false;
    }
    return true;
}

/* An overload set stays one until its target type is known, [over.over]. */
static Operand build_address_of_functions(Sema *sema, Operand functions, Loc loc) {
    FunctionSet set = *functions.functions;
    bool is_qualified_id =
        set.is_qualified && !functions.is_parenthesized && operand_failed(set.object);
    if (set.is_address)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_address_of_bound, arg_name(set.name)));
    if (!is_qualified_id && has_only_implicit_objects(&set.found))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_address_of_bound, arg_name(set.name)));
    if (set.name == sema->names.destructor || set.name == sema->names.constructor)
        return report_invalid_expression(sema, loc, PARTIAL_DIAGNOSTIC(msg_address_of_structor));
    set.is_qualified = is_qualified_id;
    set.is_address = true;
    Operand address = make_overload_set_operand(sema, set, loc);
    address.category = PRVALUE;
    bool is_single =
        set.found.matches.count == 1 && lookup_get_entity(&set.found)->kind == ENTITY_FUNCTION;
    return is_single ? operand_resolve(sema, address) : address;
}

static Operand build_address(Sema *sema, Operand operand, Loc loc) {
    if (operand.kind == OPERAND_FUNCTIONS) return build_address_of_functions(sema, operand, loc);
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return operand;
    if (operand.category != LVALUE)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_address_of_rvalue, arg_type(operand.type)));
    if (operand.bit_field)
        return report_invalid_expression(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_address_of_bit_field, arg_name(operand.bit_field->name)));
    if (sema->language.is_c && !check_c_addressable(sema, operand.expr, loc))
        return operand_error();
    return make_prvalue(expr_make_address(operand.expr, loc));
}

static Operand build_logical_not(Sema *sema, Operand operand, Loc loc) {
    Expr *value = operand_to_bool(sema, operand);
    if (!value) return operand_error();
    value = expr_make_unary(OP_NOT, value, loc);
    return make_prvalue(sema->language.is_c
                            ? convert_arithmetic(sema, value, sema_get_basic_type(sema, BASIC_INT))
                            : value);
}

/* A negative number stays a literal, since tables hold millions of them. */
static Expr *build_negation(Expr *value, Loc loc) {
    if (value->kind == EXPR_REAL && value->real > 0)
        return expr_make_real(value->type, -value->real, loc);
    if (value->kind == EXPR_INTEGER && (Int128)value->integer >= 0)
        return expr_make_integer(value->type, -value->integer, loc);
    return expr_make_unary(OP_NEGATE, value, loc);
}

static Operand build_arithmetic_prefix(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    if (!operand_has_kind(operand, TYPE_RECORD)) operand = operand_promote(sema, operand);
    if (operand_failed(operand)) return operand;
    const Type *type = operand.type;
    if (op == TOKEN_PLUS &&
        (type_is_number(type) || (type->kind == TYPE_POINTER && !sema->language.is_c)))
        return make_prvalue(operand.expr);
    if (type->kind == TYPE_COMPLEX) return complex_build_unary(sema, op, operand, loc);
    if (op == TOKEN_MINUS && type_is_arithmetic(type))
        return make_prvalue(build_negation(operand.expr, loc));
    if (op == TOKEN_TILDE && type_is_integral(type))
        return make_prvalue(expr_make_unary(OP_COMPLEMENT, operand.expr, loc));
    return report_invalid_operand(sema, op, operand, loc);
}

/* Only the subscript operator extends a temporary array's lifetime or activates a union member,
 * [class.temporary], [class.union.general]. So *(array + i) must not have the tree of array[i]. */
static Operand hide_subscript_form(const Sema *sema, Operand pointer) {
    if (!sema->language.is_c && operand_has_kind(pointer, TYPE_POINTER) &&
        pointer.expr->kind == EXPR_BINARY)
        pointer.expr = expr_make_cast(CAST_NO_OP, pointer.expr, pointer.type, pointer.expr->loc);
    return pointer;
}

Operand build_builtin_prefix(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    if (operand_is_vector(operand) &&
        (op == TOKEN_PLUS || op == TOKEN_MINUS || op == TOKEN_TILDE || op == TOKEN_BANG))
        return vector_build_unary(sema, op, operand, loc);
    switch (op) {
    case TOKEN_STAR:
        return build_builtin_dereference(sema, hide_subscript_form(sema, operand), loc);
    case TOKEN_AMP: return build_address(sema, operand, loc);
    case TOKEN_BANG: return build_logical_not(sema, operand, loc);
    case TOKEN_PLUS_PLUS:
    case TOKEN_MINUS_MINUS:
        return build_builtin_increment(sema, EXPR_PRE_INC_DEC, op, operand, loc);
    case TOKEN_REAL:
    case TOKEN_IMAG:
        operand = operand_resolve(sema, operand);
        if (operand_failed(operand)) return operand;
        return type_is_number(operand.type) ? complex_build_part(sema, op, operand, loc)
                                            : report_invalid_operand(sema, op, operand, loc);
    default: return build_arithmetic_prefix(sema, op, operand, loc);
    }
}

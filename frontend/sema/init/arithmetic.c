/* arithmetic.c: conversions among arithmetic types, and which of them narrow. */
#include "bytecode/ast/constant.h"
#include "bytecode/ast/real.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/overload/sequence.h"

static Real convert_integer_to_real(const Expr *literal) {
    return type_get_representation(literal->type)->is_signed ? (Real)(Int128)literal->integer
                                                             : (Real)literal->integer;
}

static bool stays_finite(const Type *type, Real value) {
    return real_classify(type->format, type_round(type, value)) > REAL_INFINITE;
}

/* A literal's conversion, where that cannot fail; else NULL. */
static Expr *convert_literal(const Expr *value, const Type *type) {
    if (value->kind == EXPR_REAL && type->kind == TYPE_FLOAT && stays_finite(type, value->real))
        return expr_make_real(type, value->real, value->loc);
    if (value->kind != EXPR_INTEGER) return NULL;
    if (type->kind == TYPE_BOOL) return expr_make_integer(type, value->integer != 0, value->loc);
    if (type->kind == TYPE_INTEGER) return expr_make_integer(type, value->integer, value->loc);
    if (type->kind == TYPE_FLOAT && type_get_representation(value->type)->width <= 64 &&
        stays_finite(type, convert_integer_to_real(value)))
        return expr_make_real(type, convert_integer_to_real(value), value->loc);
    return NULL;
}

static Expr *make_complex(Sema *sema, const Type *type, Expr *real, Expr *imaginary) {
    Expr *complex = expr_new(EXPR_ARRAY, type, false, real->loc);
    vec_push(sema->arena, &complex->array.elements, convert_arithmetic(sema, real, type->element));
    vec_push(sema->arena, &complex->array.elements,
             convert_arithmetic(sema, imaginary, type->element));
    return complex;
}

static Expr *load_complex_part(Sema *sema, Local *complex, unsigned index) {
    Expr *offset = expr_make_integer(sema_get_basic_type(sema, BASIC_INT), index, complex->loc);
    return expr_make_load(
        expr_make_element(expr_make_local(complex, complex->loc), offset, complex->loc));
}

static Expr *convert_complex(Sema *sema, Expr *value, const Type *type) {
    Local *source = local_declare(sema->program, NULL, value->type->unqualified, value->loc);
    Expr *real = load_complex_part(sema, source, 0),
         *imaginary = load_complex_part(sema, source, 1);
    if (type->kind == TYPE_COMPLEX)
        return expr_make_let(source, value, make_complex(sema, type, real, imaginary));
    Expr *result = convert_arithmetic(sema, real, type);
    if (type->kind == TYPE_BOOL)
        result = expr_make_binary(OP_LOGICAL_OR, result, convert_arithmetic(sema, imaginary, type),
                                  value->loc);
    return expr_make_let(source, value, result);
}

Expr *convert_arithmetic(Sema *sema, Expr *value, const Type *type) {
    type = type->unqualified;
    if (!value || value->type->unqualified == type) return value;
    if (value->type->kind == TYPE_COMPLEX) return convert_complex(sema, value, type);
    if (type->kind == TYPE_COMPLEX)
        return make_complex(sema, type, value, expr_make_zero(type->element, value->loc));
    Expr *literal = convert_literal(value, type);
    return literal ? literal : expr_make_cast(CAST_ARITHMETIC, value, type, value->loc);
}

/* Whether integer type `to` has every value that the operand's type, or bit-field, has. */
static bool holds_every_value(const Operand *operand, const Type *from, const Type *to) {
    unsigned width = type_get_representation(from)->width;
    bool is_signed = type_get_representation(from)->is_signed;
    if (from->kind == TYPE_ENUM && !from->enumeration->is_fixed) {
        width = from->enumeration->value_bits;
        is_signed = from->enumeration->has_negative;
    }
    if (operand->kind == OPERAND_VALUE && operand->bit_field &&
        operand->bit_field->bit_width < width)
        width = operand->bit_field->bit_width;
    if (from->kind == TYPE_BOOL) return true;
    if (to->kind == TYPE_BOOL) return !is_signed && width == 1;
    return to->is_signed ? to->width >= width + !is_signed : !is_signed && to->width >= width;
}

static bool integer_fits(const Expr *literal, const Type *to) {
    Uint128 value = literal->integer;
    bool is_negative = type_get_representation(literal->type)->is_signed && (Int128)value < 0;
    if (to->kind == TYPE_BOOL) return value <= 1;
    if (to->kind == TYPE_INTEGER)
        return type_wrap(to, value) == value && is_negative == (to->is_signed && (Int128)value < 0);
    Uint128 magnitude = is_negative ? -value : value;
    if (!stays_finite(to, (Real)magnitude)) return false;
    while (magnitude && !(magnitude & 1)) magnitude >>= 1;
    return !(magnitude >> 113) && type_round(to, (Real)magnitude) == (Real)magnitude;
}

static bool constant_fits(const Expr *literal, const Type *to) {
    if (literal->kind == EXPR_INTEGER) return integer_fits(literal, to);
    return literal->kind != EXPR_REAL || !stays_finite(literal->type, literal->real) ||
           stays_finite(to, literal->real);
}

static void print_constant_arg(StringBuffer *text, const DiagnosticArg *arg) {
    constant_print(text, arg->subject);
}

bool check_narrowing(Sema *sema, const Operand *operand, Expr *value, const Type *to,
                     bool must_be_constant) {
    const Type *from = value->type;
    if (from->kind == TYPE_COMPLEX || to->kind == TYPE_COMPLEX) return true;
    bool is_integer = type_is_integral(from) || from->kind == TYPE_ENUM;
    bool are_floating = from->kind == TYPE_FLOAT && to->kind == TYPE_FLOAT;
    if (are_floating && type_get_float_rank(from) <= type_get_float_rank(to)) return true;
    if (is_integer && type_is_integral(to) && holds_every_value(operand, from, to)) return true;
    if (!sema->env.trap && source_is_system(&sema->context->sources, operand->loc)) return true;
    if ((is_integer || are_floating) && expr_is_value_dependent(sema, value)) return true;
    const Expr *literal = NULL;
    if (is_integer || are_floating)
        literal =
            value->kind == EXPR_INTEGER || value->kind == EXPR_REAL ? value : try_fold(sema, value);
    /* A cast would not help, and only manifestly constant evaluation determines the value. */
    if (!literal && must_be_constant && (is_integer || are_floating) &&
        !(literal = require_constant(sema, value, "value")))
        return false;
    if (!literal)
        return sema_error(sema, operand->loc,
                          PARTIAL_DIAGNOSTIC(msg_narrows_type, arg_type(from), arg_type(to)));
    return constant_fits(literal, to) ||
           sema_error(sema, operand->loc,
                      PARTIAL_DIAGNOSTIC(msg_narrows_value,
                                         {print_constant_arg, .subject = literal}, arg_type(from),
                                         arg_type(to)));
}

bool check_value_is_preserved(Sema *sema, Expr *value, const Type *to, Loc loc) {
    const Type *from = value->type,
               *target = type_get_representation(to->kind == TYPE_COMPLEX ? to->element : to);
    if (from->kind == TYPE_COMPLEX ? to->kind != TYPE_COMPLEX
                                   : from->kind == TYPE_FLOAT && target->kind != TYPE_FLOAT)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_inexact_type, arg_type(from), arg_type(to)));
    const Expr *literal = from->kind == TYPE_COMPLEX ? NULL : try_fold(sema, value);
    if (!literal) return true;
    bool is_exact = literal->kind == EXPR_INTEGER
                        ? integer_fits(literal, target)
                        : literal->kind != EXPR_REAL || literal->real != literal->real ||
                              type_round(target, literal->real) == literal->real;
    return is_exact || sema_error(sema, loc,
                                  PARTIAL_DIAGNOSTIC(msg_inexact_value,
                                                     {print_constant_arg, .subject = literal},
                                                     arg_type(from), arg_type(to)));
}

/* complex.c: operators on C's complex types, lowered to arithmetic on their parts. */
#include "frontend/sema/expr/internal.h"

Expr *complex_make(Sema *sema, Expr *real, Expr *imaginary, Loc loc) {
    Expr *pair = expr_new(EXPR_ARRAY, type_get_complex(real->type), false, loc);
    vec_push(sema->arena, &pair->array.elements, real);
    vec_push(sema->arena, &pair->array.elements, imaginary);
    return pair;
}

static Expr *make_part_access(Sema *sema, Expr *glvalue, bool is_imaginary, Loc loc) {
    return expr_make_element(
        glvalue, expr_make_integer(sema_get_basic_type(sema, BASIC_INT), is_imaginary, loc), loc);
}

Operand complex_build_part(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    if (operand.type->kind != TYPE_COMPLEX) {
        if (op == TOKEN_REAL) return make_operand(operand.expr, operand.category);
        return make_prvalue(
            expr_make_comma(operand.expr, expr_make_zero(operand.type->unqualified, loc), loc));
    }
    if (operand.category != PRVALUE)
        return make_operand(make_part_access(sema, operand.expr, op == TOKEN_IMAG, loc),
                            operand.category);
    return make_prvalue(expr_make_load(make_part_access(
        sema, expr_make_temporary(operand.type, operand.expr), op == TOKEN_IMAG, loc)));
}

/* An operand, evaluated once. A real one has no imaginary part, which differs from a zero one in
 * the sign of a result's zero. */
typedef struct Parts {
    Local *local;
    Expr *real, *imaginary;
} Parts;

static Parts split_parts(Sema *sema, Expr *value, const Type *type, Loc loc) {
    Local *local = declare_operand_local(sema, value);
    Expr *whole = expr_make_local(local, loc);
    if (value->type->kind != TYPE_COMPLEX)
        return (Parts){local, convert_arithmetic(sema, expr_make_load(whole), type)};
    return (Parts){
        local,
        convert_arithmetic(sema, expr_make_load(make_part_access(sema, whole, false, loc)), type),
        convert_arithmetic(sema, expr_make_load(make_part_access(sema, whole, true, loc)), type)};
}

/* NULL is a part that is absent. */
static Expr *combine_parts(Operator op, Expr *a, Expr *b, Loc loc) {
    if (a && b) return expr_make_binary(op, a, b, loc);
    if (op == OP_MULTIPLY || op == OP_DIVIDE) return NULL;
    return a ? a : b && op == OP_SUBTRACT ? expr_make_unary(OP_NEGATE, b, loc) : b;
}

static Parts multiply_parts(Parts a, Parts b, Loc loc) {
    return (Parts){
        .real = combine_parts(OP_SUBTRACT, combine_parts(OP_MULTIPLY, a.real, b.real, loc),
                              combine_parts(OP_MULTIPLY, a.imaginary, b.imaginary, loc), loc),
        .imaginary = combine_parts(OP_ADD, combine_parts(OP_MULTIPLY, a.real, b.imaginary, loc),
                                   combine_parts(OP_MULTIPLY, a.imaginary, b.real, loc), loc)};
}

static Parts divide_parts(Parts a, Parts b, Loc loc) {
    if (b.imaginary) {
        Parts conjugate = {.real = b.real,
                           .imaginary = expr_make_unary(OP_NEGATE, b.imaginary, loc)};
        a = multiply_parts(a, conjugate, loc);
        b = multiply_parts(b, conjugate, loc);
    }
    return (Parts){.real = combine_parts(OP_DIVIDE, a.real, b.real, loc),
                   .imaginary = combine_parts(OP_DIVIDE, a.imaginary, b.real, loc)};
}

static Expr *compare_parts(Operator op, Parts a, Parts b, Loc loc) {
    Expr *zero = expr_make_zero(a.real->type, loc);
    Expr *imaginary = expr_make_binary(op, a.imaginary ? a.imaginary : zero,
                                       b.imaginary ? b.imaginary : zero, loc);
    return expr_make_binary(op == OP_EQUAL ? OP_LOGICAL_AND : OP_LOGICAL_OR,
                            expr_make_binary(op, a.real, b.real, loc), imaginary, loc);
}

static Expr *compute_operation(Sema *sema, Operator op, Parts a, Parts b, const Type *element,
                               Loc loc) {
    if (op >= OP_EQUAL) return compare_parts(op, a, b, loc);
    Parts result = op == OP_MULTIPLY ? multiply_parts(a, b, loc)
                   : op == OP_DIVIDE
                       ? divide_parts(a, b, loc)
                       : (Parts){.real = combine_parts(op, a.real, b.real, loc),
                                 .imaginary = combine_parts(op, a.imaginary, b.imaginary, loc)};
    return complex_make(sema, convert_arithmetic(sema, result.real, element),
                        convert_arithmetic(sema, result.imaginary, element), loc);
}

static const Type *get_promoted_element_type(Sema *sema, const Type *type) {
    return type_promote(sema, type->kind == TYPE_COMPLEX ? type->element : type);
}

Operand complex_build_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    Operator operation = get_token_operator(op);
    if (operation > OP_NOT_EQUAL) return report_invalid_operands(sema, op, left, right, loc);
    const Type *element =
        type_get_common_arithmetic(sema, get_promoted_element_type(sema, left.type),
                                   get_promoted_element_type(sema, right.type));
    /* In the widest format, the squares in a quotient neither overflow nor lose digits. */
    bool widens =
        operation == OP_DIVIDE && element->kind == TYPE_FLOAT && right.type->kind == TYPE_COMPLEX;
    const Type *working = widens ? sema_get_basic_type(sema, BASIC_FLOAT128) : element;
    Parts a = split_parts(sema, left.expr, working, loc),
          b = split_parts(sema, right.expr, working, loc);
    return make_prvalue(
        expr_make_let(a.local, left.expr,
                      expr_make_let(b.local, right.expr,
                                    compute_operation(sema, operation, a, b, element, loc))));
}

/* GNU's ~ is the conjugate. */
Operand complex_build_unary(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    Parts parts = split_parts(sema, operand.expr, operand.type->element, loc);
    Expr *real = op == TOKEN_MINUS ? expr_make_unary(OP_NEGATE, parts.real, loc) : parts.real;
    return make_prvalue(expr_make_let(
        parts.local, operand.expr,
        complex_make(sema, real, expr_make_unary(OP_NEGATE, parts.imaginary, loc), loc)));
}

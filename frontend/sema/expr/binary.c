/* binary.c: the built-in arithmetic, shift, bitwise, comparison and subscript operators. */
#include "frontend/sema/c/types.h"
#include "frontend/sema/expr/internal.h"

Operator get_token_operator(TokenKind op) {
    static const Operator operators[TOKEN_KIND_COUNT] = {
        [TOKEN_PLUS] = OP_ADD,
        [TOKEN_PLUS_EQUAL] = OP_ADD,
        [TOKEN_PLUS_PLUS] = OP_ADD,
        [TOKEN_MINUS] = OP_SUBTRACT,
        [TOKEN_MINUS_EQUAL] = OP_SUBTRACT,
        [TOKEN_MINUS_MINUS] = OP_SUBTRACT,
        [TOKEN_STAR] = OP_MULTIPLY,
        [TOKEN_STAR_EQUAL] = OP_MULTIPLY,
        [TOKEN_SLASH] = OP_DIVIDE,
        [TOKEN_SLASH_EQUAL] = OP_DIVIDE,
        [TOKEN_PERCENT] = OP_REMAINDER,
        [TOKEN_PERCENT_EQUAL] = OP_REMAINDER,
        [TOKEN_SHIFT_LEFT] = OP_SHIFT_LEFT,
        [TOKEN_SHIFT_LEFT_EQUAL] = OP_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
        [TOKEN_SHIFT_RIGHT_EQUAL] = OP_SHIFT_RIGHT,
        [TOKEN_AMP] = OP_AND,
        [TOKEN_AMP_EQUAL] = OP_AND,
        [TOKEN_PIPE] = OP_OR,
        [TOKEN_PIPE_EQUAL] = OP_OR,
        [TOKEN_CARET] = OP_XOR,
        [TOKEN_CARET_EQUAL] = OP_XOR,
        [TOKEN_EQUAL_EQUAL] = OP_EQUAL,
        [TOKEN_BANG_EQUAL] = OP_NOT_EQUAL,
        [TOKEN_LESS] = OP_LESS,
        [TOKEN_LESS_EQUAL] = OP_LESS_EQUAL,
        [TOKEN_GREATER] = OP_GREATER,
        [TOKEN_GREATER_EQUAL] = OP_GREATER_EQUAL,
        [TOKEN_AMP_AMP] = OP_LOGICAL_AND,
        [TOKEN_PIPE_PIPE] = OP_LOGICAL_OR,
    };
    return operators[op];
}

Operand report_invalid_operands(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    const char *spelling = op == TOKEN_LEFT_BRACKET ? "[]" : token_kind_name(op);
    return report_invalid_expression(sema, loc,
                                     PARTIAL_DIAGNOSTIC(msg_invalid_operands, arg_string(spelling),
                                                        arg_type(left.type), arg_type(right.type)));
}

/* GNU C counts in bytes where the pointee has no size. */
bool check_pointer_arithmetic(Sema *sema, const Type *pointer, Loc loc) {
    const Type *pointee = pointer->pointee;
    if (type_is_object(pointee) ? type_try_complete(sema, pointee, loc) : sema->language.is_c)
        return true;
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_pointer_arithmetic, arg_type(pointer)));
}

static const Type *get_real_type(const Type *type) {
    return type->kind == TYPE_COMPLEX ? type->element : type;
}

bool convert_to_common(Sema *sema, Operand *left, Operand *right) {
    *left = operand_promote(sema, *left);
    *right = operand_promote(sema, *right);
    if (operand_failed(*left) || operand_failed(*right)) return false;
    if (left->type == right->type) return true;
    const Type *common =
        type_get_common_arithmetic(sema, get_real_type(left->type), get_real_type(right->type));
    if (left->type->kind == TYPE_COMPLEX || right->type->kind == TYPE_COMPLEX)
        common = type_get_complex(common);
    *left = make_prvalue(convert_arithmetic(sema, left->expr, common));
    *right = make_prvalue(convert_arithmetic(sema, right->expr, common));
    return true;
}

bool convert_to_composite(Sema *sema, Operand *left, Operand *right) {
    if (left->type == right->type) return true;
    const Type *composite = type_get_composite_pointer(sema, *left, *right);
    if (!composite) return false;
    *left = make_prvalue(initialize_by_copy(sema, composite, *left));
    *right = make_prvalue(initialize_by_copy(sema, composite, *right));
    return true;
}

static bool are_function_and_void_pointers(const Type *first, const Type *second) {
    return first->kind == TYPE_POINTER && first->pointee->kind == TYPE_FUNCTION &&
           second->kind == TYPE_POINTER && second->pointee->kind == TYPE_VOID;
}

static Operand make_binary_operand(TokenKind op, Operand left, Operand right, Loc loc) {
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    return make_prvalue(expr_make_binary(get_token_operator(op), left.expr, right.expr, loc));
}

static Operand build_arithmetic(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    Operator operation = get_token_operator(op);
    if (needs_integers(operation) &&
        !(type_is_integer_like(left.type) && type_is_integer_like(right.type)))
        return report_invalid_operands(sema, op, left, right, loc);
    if (left.type->kind == TYPE_COMPLEX || right.type->kind == TYPE_COMPLEX)
        return complex_build_binary(sema, op, operand_promote(sema, left),
                                    operand_promote(sema, right), loc);
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        return make_binary_operand(op, operand_promote(sema, left), operand_promote(sema, right),
                                   loc);
    return convert_to_common(sema, &left, &right) ? make_binary_operand(op, left, right, loc)
                                                  : operand_error();
}

static Operand cast_to_byte_pointer(Sema *sema, Operand pointer) {
    if (pointer.type->kind != TYPE_POINTER || type_is_object(pointer.type->pointee)) return pointer;
    return build_c_style_cast(sema, type_get_pointer(sema_get_basic_type(sema, BASIC_CHAR)),
                              pointer, pointer.loc);
}

/* [expr.add] */
static Operand build_pointer_offset(Sema *sema, TokenKind op, Operand left, Operand right,
                                    Loc loc) {
    const Type *pointer = left.type->kind == TYPE_POINTER ? left.type : right.type;
    if (!check_pointer_arithmetic(sema, pointer, loc)) return operand_error();
    left = operand_promote(sema, cast_to_byte_pointer(sema, left));
    right = operand_promote(sema, cast_to_byte_pointer(sema, right));
    Operand sum = make_binary_operand(op, left, right, loc);
    return type_is_object(pointer->pointee) ? sum : build_c_style_cast(sema, pointer, sum, loc);
}

static Operand build_pointer_difference(Sema *sema, TokenKind op, Operand left, Operand right,
                                        Loc loc) {
    const Type *a = left.type->pointee->unqualified, *b = right.type->pointee->unqualified;
    if (sema->language.is_c
            ? !types_are_compatible(sema, a, b) ||
                  ((left.type->pointee->qualifiers ^ right.type->pointee->qualifiers) & QUAL_ATOMIC)
            : a != b)
        return report_invalid_operands(sema, op, left, right, loc);
    if (!check_pointer_arithmetic(sema, left.type, loc)) return operand_error();
    return make_binary_operand(op, cast_to_byte_pointer(sema, left),
                               cast_to_byte_pointer(sema, right), loc);
}

static bool is_pointer_like(const Type *type) {
    return type_is_any_pointer(type) || type->kind == TYPE_NULLPTR;
}

/* C compilers compare a pointer with any other pointer or integer, with a warning. */
static Operand build_permissive_comparison(Sema *sema, TokenKind op, Operand left, Operand right,
                                           Loc loc) {
    Operand *pointer = left.type->kind == TYPE_POINTER ? &left : &right,
            *other = pointer == &left ? &right : &left;
    if (pointer->type->kind != TYPE_POINTER ||
        !(other->type->kind == TYPE_POINTER || type_is_integer_like(other->type)))
        return report_invalid_operands(sema, op, left, right, loc);
    if (!other->is_null_constant)
        sema_warning(sema, loc,
                     PARTIAL_DIAGNOSTIC(msg_distinct_pointers, arg_string(token_kind_name(op)),
                                        arg_type(left.type), arg_type(right.type)));
    *other = build_c_style_cast(sema, pointer->type, *other, loc);
    return make_binary_operand(op, left, right, loc);
}

/* [expr.rel], [expr.eq] */
static Operand build_comparison(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    if (left.type->kind == TYPE_ENUM && left.type == right.type)
        return make_binary_operand(op, left, right, loc);
    bool is_equality = op == TOKEN_EQUAL_EQUAL || op == TOKEN_BANG_EQUAL;
    bool is_comparable = is_equality
                             ? is_pointer_like(left.type) || is_pointer_like(right.type)
                             : left.type->kind == TYPE_POINTER && right.type->kind == TYPE_POINTER;
    if (sema->language.is_c && left.type->kind == TYPE_POINTER && right.type->kind == TYPE_POINTER)
        is_comparable =
            !((left.type->pointee->qualifiers ^ right.type->pointee->qualifiers) & QUAL_ATOMIC);
    if (is_comparable && convert_to_composite(sema, &left, &right))
        return make_binary_operand(op, left, right, loc);
    /* Both C++ compilers let a function pointer be compared with void *, except in substitution. */
    bool is_permissive =
        sema->language.is_c || (is_equality && !sema->env.trap &&
                                (are_function_and_void_pointers(left.type, right.type) ||
                                 are_function_and_void_pointers(right.type, left.type)));
    return (is_permissive ? build_permissive_comparison : report_invalid_operands)(sema, op, left,
                                                                                   right, loc);
}

Operand build_builtin_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    left = operand_resolve(sema, left);
    right = operand_resolve(sema, right);
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    if (type_is_number(left.type) && type_is_number(right.type))
        return build_arithmetic(sema, op, left, right, loc);
    if (type_is_vector(left.type) || type_is_vector(right.type))
        return vector_build_binary(sema, op, left, right, loc);
    if (left.type->kind == TYPE_RECORD || right.type->kind == TYPE_RECORD)
        return report_invalid_operands(sema, op, left, right, loc);
    bool compares_arrays = left.type->kind == TYPE_ARRAY && right.type->kind == TYPE_ARRAY &&
                           get_token_operator(op) >= OP_EQUAL;
    if (compares_arrays && language_is_cxx_since(sema->language, 2026))
        return report_invalid_operands(sema, op, left, right, loc);
    left = operand_to_prvalue(sema, left);
    right = operand_to_prvalue(sema, right);
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    Operator operation = get_token_operator(op);
    if (operation >= OP_EQUAL) return build_comparison(sema, op, left, right, loc);
    bool is_left_pointer = left.type->kind == TYPE_POINTER,
         is_right_pointer = right.type->kind == TYPE_POINTER;
    if (operation == OP_SUBTRACT && is_left_pointer && is_right_pointer)
        return build_pointer_difference(sema, op, left, right, loc);
    if (((operation == OP_ADD || operation == OP_SUBTRACT) && is_left_pointer &&
         type_is_integer_like(right.type)) ||
        (operation == OP_ADD && is_right_pointer && type_is_integer_like(left.type)))
        return build_pointer_offset(sema, op, left, right, loc);
    return report_invalid_operands(sema, op, left, right, loc);
}

static bool is_subscriptable(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

/* [expr.sub] */
Operand build_builtin_subscript(Sema *sema, Operand left, Operand right, Loc loc) {
    left = operand_resolve(sema, left);
    right = operand_resolve(sema, right);
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    Operand base = is_subscriptable(left.type) ? left : right,
            index = is_subscriptable(left.type) ? right : left;
    if (!is_subscriptable(base.type) || !type_is_integer_like(index.type))
        return report_invalid_operands(sema, TOKEN_LEFT_BRACKET, left, right, loc);
    if (base.type->kind == TYPE_FUNCTION ||
        (base.type->kind == TYPE_POINTER && base.type->pointee->kind == TYPE_FUNCTION))
        return report_invalid_operands(sema, TOKEN_LEFT_BRACKET, left, right, loc);
    /* GNU C subscripts any array, even one that would not convert to a pointer. */
    if (sema->language.is_c && base.type->kind == TYPE_ARRAY && base.expr->is_glvalue)
        *(is_subscriptable(left.type) ? &left : &right) = make_prvalue(expr_make_decay(base.expr));
    Operand element = build_builtin_dereference(
        sema, build_builtin_binary(sema, TOKEN_PLUS, left, right, loc), loc);
    if (base.type->kind == TYPE_ARRAY && base.category != LVALUE && !sema->language.is_c)
        element.category = XVALUE;
    return element;
}

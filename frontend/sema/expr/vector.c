/* vector.c: operators on GNU's vector types, lowered to a loop over their elements. These are not
 * promoted, and a truth value is an element with all of its bits set, or none. */
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/internal.h"

enum { MAX_OPERANDS = 3 };

/* The operands, each evaluated once, and the index of the element being computed. */
typedef struct Loop {
    Sema *sema;
    Loc loc;
    Local *index;
    struct {
        Local *local;
        Expr *value;
    } operands[MAX_OPERANDS];
    uint32_t count;
} Loop;

static const Type *get_element_type(const Type *vector) {
    return get_vector_array_type(vector)->element;
}
static uint64_t get_length(const Type *vector) { return get_vector_array_type(vector)->length; }

static Loop loop_begin(Sema *sema, Loc loc) {
    return (Loop){sema, loc,
                  local_declare(sema->program, NULL, type_get_size_t(sema->program), loc)};
}

/* Names a copy of the operand. */
static Expr *save_operand(Loop *loop, Operand operand) {
    Expr *value = operand.expr->is_glvalue ? expr_make_load(operand.expr) : operand.expr;
    Local *local = declare_operand_local(loop->sema, value);
    loop->operands[loop->count].local = local;
    loop->operands[loop->count++].value = value;
    return expr_make_local(local, loop->loc);
}

static Expr *load_element(Expr *vector, Expr *index) {
    Expr *array = expr_make_field(vector, vector->type->record->fields.items[0], index->loc);
    return expr_make_load(expr_make_element(array, index, index->loc));
}

static Expr *load_current_element(Loop *loop, Operand vector) {
    return load_element(save_operand(loop, vector),
                        expr_make_load(expr_make_local(loop->index, loop->loc)));
}

static Operand finish_with_array(Loop *loop, Expr *array) {
    const Type *type = get_vector_type(loop->sema, array->type->element, array->type->length);
    Expr *result = expr_new(EXPR_AGGREGATE, type, false, loop->loc);
    vec_push(loop->sema->arena, &result->aggregate.elements, array);
    while (loop->count--)
        result = expr_make_let(loop->operands[loop->count].local, loop->operands[loop->count].value,
                               result);
    return make_prvalue(result);
}

static Operand loop_end(Loop *loop, uint64_t length, Expr *element) {
    Expr *array =
        expr_new(EXPR_ARRAY_INIT_LOOP, type_get_array(element->type, length), false, loop->loc);
    array->init_loop.local = loop->index;
    array->init_loop.body = element;
    return finish_with_array(loop, array);
}

static Expr *build_nonzero_test(Sema *sema, Expr *element) {
    return convert_arithmetic(sema, element, sema_get_basic_type(sema, BASIC_BOOL));
}

/* A signed integer as wide as the element that `truth` is about. */
static Expr *convert_to_mask(Sema *sema, Expr *truth, const Type *element) {
    Basic basic = BASIC_SIGNED_CHAR;
    while (basic < BASIC_INT128 &&
           type_get_size(sema_get_basic_type(sema, basic)) < type_get_size(element))
        basic += 2;
    return expr_make_unary(
        OP_NEGATE, convert_arithmetic(sema, truth, sema_get_basic_type(sema, basic)), truth->loc);
}

/* A constant whose value fits the element type is accepted even if its own type is wider. */
static bool fits_element(Sema *sema, Expr *number, const Type *element) {
    const Type *type = type_get_representation(number->type);
    if (type->kind == TYPE_FLOAT && element->kind != TYPE_FLOAT) return false;
    bool is_same_kind = (type->kind == TYPE_FLOAT) == (element->kind == TYPE_FLOAT);
    if (type_get_size(type) + !is_same_kind <= type_get_size(element)) return true;
    const Expr *value = try_fold(sema, number);
    if (!value) return false;
    if (value->kind == EXPR_REAL) return type_round(element, value->real) == value->real;
    Int128 integer = (Int128)value->integer;
    if (element->kind == TYPE_FLOAT) return type_round(element, (Real)integer) == (Real)integer;
    return integer >> (element->width - (integer < 0)) == -(integer < 0);
}

static Operand build_splat(Sema *sema, Expr *number, const Type *element, uint64_t length) {
    Loop loop = loop_begin(sema, number->loc);
    return loop_end(&loop, length,
                    expr_make_load(save_operand(
                        &loop, make_prvalue(convert_arithmetic(sema, number, element)))));
}

static bool is_real_number(const Type *type) {
    return type_is_number(type) && type->kind != TYPE_COMPLEX;
}

Operand vector_convert_operand(Sema *sema, TokenKind op, Operand vector, Operand operand, Loc loc) {
    const Type *type = vector.type->unqualified;
    if (type_is_vector(operand.type) && can_convert_implicitly(sema, operand, type))
        return make_prvalue(initialize_by_copy(sema, type, operand));
    if (!is_real_number(operand.type))
        return report_invalid_operands(sema, op, vector, operand, loc);
    Expr *number = operand_to_prvalue(sema, operand).expr;
    if (!number) return operand_error();
    Operator operation = get_token_operator(op);
    bool is_count = (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT) &&
                    type_is_integer_like(operand.type);
    if (!is_count && !fits_element(sema, number, get_element_type(type)))
        return report_invalid_expression(
            sema, operand.loc,
            PARTIAL_DIAGNOSTIC(msg_vector_loses_value, arg_type(number->type), arg_type(type)));
    return build_splat(sema, number, get_element_type(type), get_length(type));
}

static bool convert_to_common_vector(Sema *sema, TokenKind op, Operand *left, Operand *right,
                                     Loc loc) {
    if (type_is_vector(left->type))
        *right = vector_convert_operand(sema, op, *left, *right, loc);
    else
        *left = vector_convert_operand(sema, op, *right, *left, loc);
    return !operand_failed(*left) && !operand_failed(*right);
}

Operand vector_build_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc) {
    Operator operation = get_token_operator(op);
    const Type *type = type_is_vector(left.type) ? left.type : right.type,
               *element = get_element_type(type);
    if (needs_integers(operation) && element->kind == TYPE_FLOAT)
        return report_invalid_operands(sema, op, left, right, loc);
    if (!convert_to_common_vector(sema, op, &left, &right, loc)) return operand_error();
    Loop loop = loop_begin(sema, loc);
    Expr *a = load_current_element(&loop, left), *b = load_current_element(&loop, right);
    if (operation >= OP_LOGICAL_AND)
        a = build_nonzero_test(sema, a), b = build_nonzero_test(sema, b);
    Expr *result = expr_make_binary(operation, a, b, loc);
    return loop_end(&loop, get_length(type),
                    operation >= OP_EQUAL ? convert_to_mask(sema, result, element) : result);
}

Operand vector_build_unary(Sema *sema, TokenKind op, Operand operand, Loc loc) {
    const Type *element = get_element_type(operand.type);
    if (op == TOKEN_TILDE && element->kind == TYPE_FLOAT)
        return report_invalid_operand(sema, op, operand, loc);
    Loop loop = loop_begin(sema, loc);
    Expr *result = load_current_element(&loop, operand);
    if (op == TOKEN_BANG)
        result = convert_to_mask(
            sema, expr_make_unary(OP_NOT, build_nonzero_test(sema, result), loc), element);
    else if (op != TOKEN_PLUS)
        result = expr_make_unary(op == TOKEN_MINUS ? OP_NEGATE : OP_COMPLEMENT, result, loc);
    return loop_end(&loop, get_length(operand.type), result);
}

static Operand report_vector_mismatch(Sema *sema, const char *what, const char *expected,
                                      const Type *a, const Type *b, Loc loc) {
    return report_invalid_expression(sema, loc,
                                     PARTIAL_DIAGNOSTIC(msg_vectors_differ, arg_string(what),
                                                        arg_string(expected), arg_type(a),
                                                        arg_type(b)));
}

/* Both branches are evaluated. */
Operand vector_select(Sema *sema, Operand mask, Operand if_true, Operand if_false, Loc loc) {
    if (operand_failed(if_true) || operand_failed(if_false)) return operand_error();
    uint64_t length = get_length(mask.type);
    if (is_real_number(if_true.type) && is_real_number(if_false.type)) {
        if (if_true.type->unqualified != if_false.type->unqualified &&
            !convert_to_common(sema, &if_true, &if_false))
            return operand_error();
        Expr *number = operand_to_prvalue(sema, if_true).expr;
        if (!number) return operand_error();
        if_true = build_splat(sema, number, type_get_representation(number->type), length);
    }
    if (!type_is_vector(if_true.type) && !type_is_vector(if_false.type))
        return report_invalid_operands(sema, TOKEN_QUESTION, if_true, if_false, loc);
    if (!convert_to_common_vector(sema, TOKEN_QUESTION, &if_true, &if_false, loc))
        return operand_error();
    if (get_length(if_true.type) != length ||
        type_get_size(if_true.type) != type_get_size(mask.type))
        return report_vector_mismatch(sema, "'?:'", "a condition as long and as wide as its result",
                                      mask.type, if_true.type, loc);
    Loop loop = loop_begin(sema, loc);
    Expr *is_set = build_nonzero_test(sema, load_current_element(&loop, mask));
    Expr *a = load_current_element(&loop, if_true), *b = load_current_element(&loop, if_false);
    return loop_end(&loop, length, expr_make_conditional(is_set, a, b, loc));
}

Expr *vector_convert(Sema *sema, Operand operand, const Type *type, Loc loc) {
    if (!type_is_vector(operand.type) || !type_is_vector(type) ||
        get_length(operand.type) != get_length(type))
        return report_vector_mismatch(sema, "'__builtin_convertvector'", "vectors of one length",
                                      operand.type, type, loc)
            .expr;
    Loop loop = loop_begin(sema, loc);
    return loop_end(&loop, get_length(type),
                    convert_arithmetic(sema, load_current_element(&loop, operand),
                                       get_element_type(type)))
        .expr;
}

/* The element that a constant index selects from the concatenation of the two vectors. */
static Expr *build_shuffled_element(Sema *sema, Expr *first, Expr *second, Operand written) {
    const Type *type = sema_get_basic_type(sema, BASIC_LONG_LONG);
    const Expr *index =
        require_constant(sema, initialize_by_copy(sema, type, written), "index of the element");
    if (!index) return NULL;
    if ((Int128)index->integer == -1)
        return expr_make_fail(get_element_type(first->type), false, REASON_NOT_CONSTANT,
                              "an index of -1 leaves the element's value open", written.loc);
    uint64_t split = get_length(first->type), total = split + get_length(second->type);
    if (index->integer >= total)
        return report_invalid_expression(sema, written.loc,
                                         PARTIAL_DIAGNOSTIC(msg_shuffle_index, arg_unsigned(total)))
            .expr;
    bool is_second = index->integer >= split;
    return load_element(
        is_second ? second : first,
        expr_make_integer(type, index->integer - (is_second ? split : 0), written.loc));
}

Operand vector_shuffle(Sema *sema, OperandList args, Loc loc) {
    Operand a = args.items[0], b = args.items[1];
    if (!type_is_vector(a.type) || !type_is_vector(b.type) ||
        get_element_type(a.type) != get_element_type(b.type))
        return report_vector_mismatch(sema, "'__builtin_shufflevector'",
                                      "vectors of one element type", a.type, b.type, loc);
    uint32_t length = args.count - 2;
    if (!is_power_of_two(length))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_shuffle_count, arg_unsigned(length)));
    Loop loop = loop_begin(sema, loc);
    Expr *first = save_operand(&loop, a), *second = save_operand(&loop, b);
    Expr *array =
        expr_new(EXPR_ARRAY, type_get_array(get_element_type(a.type), length), false, loc);
    for (uint32_t i = 2; i < args.count; ++i) {
        Expr *element = build_shuffled_element(sema, first, second, args.items[i]);
        if (!element) return operand_error();
        vec_push(sema->arena, &array->array.elements, element);
    }
    return finish_with_array(&loop, array);
}

/* Invalid builder calls report an error that names the function, and are never evaluated. */
#include "tests/unit/host_fixture.h"

static void the_first_error_is_sticky(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_builder_locate(b, "main.toy", 4, 2);
    cx_expr *sum =
        make_binary(h, CX_ADD, make_int(h, 1), cx_expr_float(b, cx_type_basic(b, CX_DOUBLE), 1));
    cx_value *value = NULL;
    assert_int_equal(cx_evaluate(b, make_unary(h, CX_NEGATE, sum), 0, &value), CX_INVALID_ARGUMENT);
    assert_null(value);
    assert_int_equal(cx_diagnostic_line(cx_last_error(h->context)), 4);
    assert_builder_error(
        h, "cx_expr_binary: the right operand has type 'double', but must have type 'int'");
    assert_value(h, make_int(h, 1), "1");
}

static void null_and_foreign_handles(void **state) {
    Host *h = *state;
    make_unary(h, CX_NEGATE, NULL);
    assert_builder_error(h, "cx_expr_unary: the operand is null");
    cx_context *other = NULL;
    assert_int_equal(cx_context_new(NULL, &other), CX_OK);
    cx_type_pointer(h->builder, cx_type_basic(cx_builder_new(other), CX_INT));
    assert_builder_error(h, "cx_type_pointer: the pointee belongs to another context");
    cx_context_free(other);
    make_unary(h, CX_NEGATE, cx_expr_zero(cx_builder_new(h->context), h->int_type));
    assert_builder_error(h, "cx_expr_unary: the operand belongs to another builder");
    assert_int_equal(cx_evaluate(NULL, NULL, 0, NULL), CX_INVALID_ARGUMENT);
}

static void bad_types(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *node = cx_record_declare(b, "Node", 0);
    cx_record_add_field(b, node, "next", node, 0);
    assert_builder_error(h, "cx_record_add_field: the field has incomplete type 'Node'");
    cx_record_add_field(b, node, "value", h->int_type, 0);
    cx_record_set(b, node, CX_LAYOUT_SIZE, 2);
    cx_record_complete(b, node);
    assert_builder_error(
        h, "cx_record_complete: member 0 of 'Node' is not byte-aligned or exceeds the "
           "record size of 2 bytes");
    cx_record_set(b, node, CX_LAYOUT_SIZE, 4);
    cx_record_complete(b, node);
    cx_record_add_field(b, node, "late", h->int_type, 0);
    assert_builder_error(h, "cx_record_add_field: 'Node' is already complete");
    const cx_type *overlapping = cx_record_declare(b, "Overlapping", 0);
    cx_member_set(b, cx_record_add_field(b, overlapping, "a", h->int_type, 0), CX_LAYOUT_BIT_OFFSET,
                  24);
    cx_record_add_field(b, overlapping, "b", h->int_type, 0);
    cx_record_set(b, overlapping, CX_LAYOUT_SIZE, 8);
    cx_record_complete(b, overlapping);
    assert_builder_error(h, "cx_record_complete: members 1 and 0 of 'Overlapping' overlap");
    cx_type_integer(b, 129, 0);
    assert_builder_error(h, "cx_type_integer: 129 is not a valid width");
    cx_type_array(b, h->int_type, 1ULL << 62);
    assert_builder_error(
        h, "cx_type_array: type 'int[4611686018427387904]' is too large for the target");
}

static void bad_settings(void **state) {
    Host *h = *state;
    assert_int_equal(cx_set_limit(h->context, "leaps", 1), CX_INVALID_ARGUMENT);
    assert_string_equal(cx_diagnostic_message(cx_last_error(h->context)),
                        "cx_set_limit: unknown limit name");
    assert_int_equal(h->error_count, 0);

    struct {
        cx_options known;
        uint64_t later;
    } options = {{.size = sizeof options}, 1};
    cx_context *context = NULL;
    assert_int_equal(cx_context_new(&options.known, &context), CX_INVALID_ARGUMENT);
    options.later = 0;
    assert_int_equal(cx_context_new(&options.known, &context), CX_OK);
    cx_context_free(context);
}

static void bad_operands(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    make_binary(h, CX_ASSIGN, make_int(h, 1), make_int(h, 2));
    assert_builder_error(
        h,
        "cx_expr_binary: the modified operand is a value, but must be a place; see CX_MATERIALIZE");
    make_unary(h, CX_PRE_INCREMENT,
               cx_expr_local(b, "c", cx_type_qualified(b, h->int_type, CX_CONST)));
    assert_builder_error(
        h, "cx_expr_unary: cannot modify a place of const-qualified type 'const int'");
    cx_expr_call(b, declare_int_function(h, "f", NULL, 2, 0), NULL, EXPRS(make_int(h, 1)), 0);
    assert_builder_error(h, "cx_expr_call: 'f' accepts 2 arguments, not 1");
    cx_expr_cast(b, CX_CAST_STATIC, cx_type_pointer(b, h->int_type), make_int(h, 0));
    assert_builder_error(h, "cx_expr_cast: this kind of cast cannot convert 'int' to 'int *'");
}

static void bad_statements(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_function *f = declare_int_function(h, "f", NULL, 1, 0),
                *g = declare_int_function(h, "g", NULL, 1, 0);
    cx_function_define(b, f, cx_stmt_break(b));
    assert_builder_error(h, "cx_function_define: a break has no enclosing loop or switch");
    define_returning(h, f, cx_expr_parameter(b, g, 0));
    assert_builder_error(
        h, "cx_stmt_return: a tree for 'f' uses a parameter, 'this' or a return statement of 'g'");
    cx_stmt_switch(b, make_int(h, 0),
                   cx_stmt_block(b, STMTS(cx_stmt_case(b, make_int(h, 1), make_int(h, 5)),
                                          cx_stmt_case(b, make_int(h, 5), NULL))));
    assert_builder_error(h, "cx_stmt_switch: duplicate case value in the switch statement");
    cx_stmt_switch(b, make_int(h, 0),
                   cx_stmt_block(b, STMTS(cx_stmt_declare(b, cx_expr_local(b, "x", h->int_type),
                                                          make_int(h, 1)),
                                          cx_stmt_case(b, NULL, NULL))));
    assert_builder_error(
        h, "cx_stmt_switch: a jump to a case label bypasses the initialization of 'x'; "
           "enclose it in a block");
    define_returning(h, f, make_int(h, 1));
    define_returning(h, f, make_int(h, 2));
    assert_builder_error(h, "cx_function_define: 'f' is already defined");
}

static void trees_beyond_the_limits(void **state) {
    Host *h = *state;
    cx_expr *deep = make_int(h, 1), *shared = deep;
    for (int i = 0; i < 100000; ++i) deep = make_unary(h, CX_NEGATE, deep);
    assert_fails(h, deep, "limit");
    for (int i = 0; i < 64; ++i) shared = make_binary(h, CX_BIT_OR, shared, shared);
    assert_null(shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_first_error_is_sticky),
        HOST_TEST(null_and_foreign_handles),
        HOST_TEST(bad_types),
        HOST_TEST(bad_settings),
        HOST_TEST(bad_operands),
        HOST_TEST(bad_statements),
        HOST_TEST(trees_beyond_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

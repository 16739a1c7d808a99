/* The builder's expressions and statements, evaluated. */
#include "tests/unit/host_fixture.h"

static void arithmetic_is_checked_in_its_own_width(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    assert_value(h, make_binary(h, CX_MULTIPLY, make_int(h, 6), make_int(h, 7)), "42");
    assert_fails(h, make_binary(h, CX_ADD, make_int(h, INT32_MAX), make_int(h, 1)), "overflow");
    assert_fails(h, make_binary(h, CX_REMAINDER, make_int(h, 1), make_int(h, 0)), "divide-by-zero");
    assert_fails(h, make_binary(h, CX_SHIFT_LEFT, make_int(h, 1), make_int(h, 32)), "shift");
    for (unsigned width = 2; width <= 128; ++width) {
        const cx_type *wraps = cx_type_integer(b, width, 0),
                      *traps = cx_type_integer(b, width, CX_SIGNED);
        cx_expr *ones = cx_expr_integer(b, wraps, -1);
        assert_int_equal(cx_value_integer(evaluate_expression(
                             h, make_binary(h, CX_ADD, ones, cx_expr_integer(b, wraps, 3)))),
                         2);
        cx_expr *largest = cx_expr_cast(b, CX_CAST_STATIC, traps,
                                        make_binary(h, CX_SHIFT_RIGHT, ones, make_int(h, 1)));
        assert_fails(h, make_binary(h, CX_ADD, largest, cx_expr_integer(b, traps, 1)), "overflow");
        assert_fails(h, make_binary(h, CX_SUBTRACT, largest, cx_expr_integer(b, traps, 1)), "");
    }
}

static void wide_and_floating_values_read_back(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_expr *wide = cx_expr_integer128(b, cx_type_basic(b, CX_INT128), 3, 5);
    cx_value *twice = evaluate_expression(h, make_binary(h, CX_ADD, wide, wide));
    assert_int_equal(cx_value_integer_high(twice), 6);
    assert_int_equal(cx_value_integer(twice), 10);
    const cx_type *real = cx_type_basic(b, CX_DOUBLE);
    assert_true(
        cx_value_float(evaluate_expression(h, make_binary(h, CX_DIVIDE, cx_expr_float(b, real, 1),
                                                          cx_expr_float(b, real, 4)))) == 0.25);
    assert_value(h, cx_expr_float_bits(b, cx_type_basic(b, CX_LONG_DOUBLE), 0x3fff, 3ULL << 62),
                 "1.5");
    assert_fails(h, cx_expr_cast(b, CX_CAST_STATIC, h->int_type, cx_expr_float(b, real, 1e20)),
                 "overflow");
    assert_value(
        h,
        cx_expr_cast(b, CX_CAST_BITS, h->int_type, cx_expr_float(b, cx_type_basic(b, CX_FLOAT), 1)),
        "1065353216");
    assert_value(h,
                 cx_expr_builtin(b, "__builtin_popcount",
                                 EXPRS(cx_expr_integer(b, cx_type_basic(b, CX_UNSIGNED), 255))),
                 "8");
}

static void functions_recurse(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_function *fib = declare_int_function(h, "fib", NULL, 1, 0);
    cx_expr *n = cx_expr_parameter(b, fib, 0);
    cx_expr *sum = make_binary(
        h, CX_ADD,
        cx_expr_call(b, fib, NULL, EXPRS(make_binary(h, CX_SUBTRACT, n, make_int(h, 1))), 0),
        cx_expr_call(b, fib, NULL, EXPRS(make_binary(h, CX_SUBTRACT, n, make_int(h, 2))), 0));
    define_returning(h, fib,
                     cx_expr_conditional(b, make_binary(h, CX_LESS, n, make_int(h, 2)), n, sum));
    cx_builder_clear(b);
    assert_value(h, cx_expr_call(b, fib, NULL, EXPRS(make_int(h, 20)), 0), "6765");
    assert_value(h,
                 cx_expr_call_indirect(b, make_unary(h, CX_ADDRESS, cx_expr_function(b, fib)), NULL,
                                       EXPRS(make_int(h, 10))),
                 "55");
    assert_fails(h, cx_expr_call(b, fib, NULL, EXPRS(make_int(h, 1000)), 0), "limit");
}

/* for (i = 0; ; ++i) { if (i == 10) break; switch (i) { case 1 ... 3: continue; case 4: sum += 100;
 * default: sum += i; } } */
static void loops_and_switches_jump(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_expr *i = cx_expr_local(b, "i", h->int_type), *sum = cx_expr_local(b, "sum", h->int_type);
    cx_stmt *cases = cx_stmt_block(
        b,
        STMTS(cx_stmt_case(b, make_int(h, 1), make_int(h, 3)), cx_stmt_continue(b),
              cx_stmt_case(b, make_int(h, 4), NULL),
              make_statement(h, cx_expr_compound(b, CX_ADD, sum, make_int(h, 100))),
              cx_stmt_case(b, NULL, NULL), make_statement(h, cx_expr_compound(b, CX_ADD, sum, i))));
    cx_stmt *body = cx_stmt_block(
        b,
        STMTS(cx_stmt_if(b, make_binary(h, CX_EQUAL, i, make_int(h, 10)), cx_stmt_break(b), NULL),
              cx_stmt_switch(b, i, cases)));
    cx_stmt *once = cx_stmt_do(b, make_statement(h, make_unary(h, CX_POST_DECREMENT, sum)),
                               cx_expr_zero(b, h->bool_type));
    assert_value(
        h,
        cx_expr_block(b,
                      STMTS(cx_stmt_declare(b, i, make_int(h, 0)),
                            cx_stmt_declare(b, sum, make_int(h, 0)),
                            cx_stmt_for(b, NULL, make_unary(h, CX_PRE_INCREMENT, i), body), once),
                      sum),
        "138");
}

static void arrays_are_built_and_bounds_checked(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_expr *index = cx_expr_local(b, "i", cx_type_basic(b, CX_SIZE));
    cx_expr *squares = cx_expr_repeat(b, 4, index, make_binary(h, CX_MULTIPLY, index, index));
    assert_value(h, squares, "{0, 1, 4, 9}");
    assert_fails(h, make_binary(h, CX_INDEX, squares, make_int(h, 4)), "bounds");
    assert_value(h, cx_expr_aggregate(b, cx_type_array(b, h->int_type, 3), EXPRS(make_int(h, 7))),
                 "{7, 0, 0}");
    assert_value(h, cx_expr_data(b, h->int_type, LIST(int32_t, -1, 2)), "{-1, 2}");
    cx_expr *text = cx_expr_string(b, cx_type_basic(b, CX_CHAR), "hi", 3);
    assert_value(h, make_binary(h, CX_INDEX, text, make_int(h, 1)), "'i'");
    assert_value(h, cx_expr_builtin(b, "__builtin_strlen", EXPRS(make_unary(h, CX_DECAY, text))),
                 "2");
    const cx_type *complex = cx_type_complex(b, h->int_type);
    assert_value(h,
                 make_binary(h, CX_INDEX,
                             cx_expr_aggregate(b, complex, EXPRS(make_int(h, 1), make_int(h, 2))),
                             make_int(h, 1)),
                 "2");
}

static void the_heap_is_checked(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_expr *many = cx_expr_new(b, make_int(h, 5), make_int(h, 3), NULL);
    assert_fails(h, make_binary(h, CX_INDEX, many, make_int(h, 2)), "leak");
    assert_fails(h, make_unary(h, CX_DELETE, many), "delete");
    assert_fails(h, make_unary(h, CX_DELETE_ARRAY, many), "");
    cx_expr *p = cx_expr_local(b, "p", cx_type_pointer(b, h->int_type));
    assert_fails(
        h,
        cx_expr_block(b,
                      STMTS(cx_stmt_declare(b, p, cx_expr_new(b, make_int(h, 1), NULL, NULL)),
                            make_statement(h, make_unary(h, CX_DELETE, p))),
                      make_unary(h, CX_DEREFERENCE, p)),
        "lifetime");
    cx_expr *x = cx_expr_local(b, "x", h->int_type);
    assert_value(h,
                 cx_expr_block(b,
                               STMTS(cx_stmt_declare(b, x, make_int(h, 1)),
                                     make_statement(h, make_unary(h, CX_DESTROY, x)),
                                     make_statement(h, cx_expr_new(b, make_int(h, 2), NULL,
                                                                   make_unary(h, CX_ADDRESS, x)))),
                               x),
                 "2");
}

static void temporaries_have_the_requested_lifetime(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *reference = cx_type_reference(b, h->int_type, 0);
    cx_expr *kept = cx_expr_local(b, "kept", reference),
            *lost = cx_expr_local(b, "lost", reference);
    assert_value(
        h,
        cx_expr_block(b, STMTS(cx_stmt_declare(b, kept, make_unary(h, CX_EXTEND, make_int(h, 3)))),
                      kept),
        "3");
    assert_fails(h,
                 cx_expr_block(
                     b,
                     STMTS(cx_stmt_declare(b, lost, make_unary(h, CX_MATERIALIZE, make_int(h, 3)))),
                     lost),
                 "lifetime");
    cx_expr *blank = cx_expr_local(b, "blank", h->int_type);
    assert_fails(h, blank, "not-constant");
    assert_fails(h, cx_expr_block(b, STMTS(cx_stmt_declare(b, blank, NULL)), blank),
                 "uninitialized");
}

static void exceptions_reach_the_matching_handler(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_function *thrower = declare_int_function(h, "thrower", NULL, 1, 0),
                *catcher = declare_int_function(h, "catcher", NULL, 0, 0);
    cx_function_define(
        b, thrower, make_statement(h, make_unary(h, CX_THROW, cx_expr_parameter(b, thrower, 0))));
    cx_expr *call = cx_expr_call(b, thrower, NULL, EXPRS(make_int(h, 9)), 0);
    cx_expr *flag = cx_expr_local(b, "flag", cx_type_reference(b, h->bool_type, 0));
    cx_expr *code = cx_expr_local(b, "code", cx_type_reference(b, h->int_type, 0));
    cx_stmt *again = cx_stmt_try(b, make_statement(h, call), (cx_expr *[]){NULL},
                                 STMTS(make_statement(h, make_unary(h, CX_THROW, NULL))));
    cx_function_define(b, catcher,
                       cx_stmt_try(b, again, (cx_expr *[]){flag, code},
                                   STMTS(cx_stmt_return(b, catcher, make_int(h, -1)),
                                         cx_stmt_return(b, catcher, code))));
    assert_value(h, cx_expr_call(b, catcher, NULL, EMPTY_LIST, 0), "9");
    assert_fails(h, call, "exception");
}

static void enumerations_keep_their_names(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const char *names[] = {"red", "green"};
    const cx_type *colour =
        cx_type_enum(b, "Colour", h->int_type, names, LIST(int64_t, 0, 1), CX_SCOPED);
    assert_value(h, cx_expr_cast(b, CX_CAST_STATIC, colour, make_int(h, 1)), "Colour::green");
    const cx_type *narrow =
        cx_type_enum(b, "Narrow", h->int_type, names, LIST(int64_t, 0, 1), CX_UNFIXED);
    assert_fails(h, cx_expr_cast(b, CX_CAST_STATIC, narrow, make_int(h, 2)), "overflow");
}

static void errors_have_the_host_locations(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_builder_locate(b, "lib.toy", 3, 14);
    cx_function *inverse = declare_int_function(h, "inverse", NULL, 1, 0);
    define_returning(h, inverse,
                     make_binary(h, CX_DIVIDE, make_int(h, 1), cx_expr_parameter(b, inverse, 0)));
    cx_builder_locate(b, "main.toy", 20, 5);
    assert_fails(h, cx_expr_call(b, inverse, NULL, EXPRS(make_int(h, 0)), 0), "divide-by-zero");
    const cx_diagnostic *error = cx_last_error(h->context), *note = cx_diagnostic_next_note(error);
    assert_string_equal(cx_diagnostic_file(error), "lib.toy");
    assert_int_equal(cx_diagnostic_line(error), 3);
    assert_int_equal(cx_diagnostic_column(error), 14);
    assert_string_equal(cx_diagnostic_message(note), "in call to 'inverse(0)'");
    assert_int_equal(cx_diagnostic_line(note), 20);
    assert_int_equal(h->error_count, 1);
}

static void folding_is_quiet(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_expr *manifest = cx_expr_builtin(b, "__builtin_is_constant_evaluated", EMPTY_LIST);
    assert_value(h, manifest, "true");
    assert_int_equal(cx_evaluate(b, manifest, CX_EVAL_FOLD, NULL), CX_NOT_CONSTANT);
    assert_int_equal(cx_evaluate(b, cx_expr_fail(b, h->int_type, "input"), CX_EVAL_QUIET, NULL),
                     CX_NOT_CONSTANT);
    assert_int_equal(h->error_count, 0);
    assert_null(cx_last_error(h->context));
    cx_expr *port =
        cx_expr_cast(b, CX_CAST_REINTERPRET, cx_type_pointer(b, h->int_type), make_int(h, 64));
    assert_fails(h, port, "not-constant");
    cx_value *address = NULL;
    assert_int_equal(
        cx_evaluate(b, make_binary(h, CX_ADD, port, make_int(h, 2)), CX_EVAL_ADDRESSES, &address),
        CX_OK);
    assert_int_equal(cx_value_address(address)->kind, CX_ADDRESS_INTEGER);
    assert_int_equal(cx_value_address(address)->offset, 72);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(arithmetic_is_checked_in_its_own_width),
        HOST_TEST(wide_and_floating_values_read_back),
        HOST_TEST(functions_recurse),
        HOST_TEST(loops_and_switches_jump),
        HOST_TEST(arrays_are_built_and_bounds_checked),
        HOST_TEST(the_heap_is_checked),
        HOST_TEST(temporaries_have_the_requested_lifetime),
        HOST_TEST(exceptions_reach_the_matching_handler),
        HOST_TEST(enumerations_keep_their_names),
        HOST_TEST(errors_have_the_host_locations),
        HOST_TEST(folding_is_quiet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

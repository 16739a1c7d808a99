/* What a host supplies during an evaluation, and what a context keeps between evaluations. */
#include "tests/unit/host_fixture.h"

static cx_expr *call(Host *h, cx_function *function, int argument) {
    return cx_expr_call(h->builder, function, NULL, EXPRS(make_int(h, argument)), 0);
}

/* Folds a constant of its own while it lowers the body. */
static void supply_scaler(void *user, cx_function *function) {
    Host *h = user;
    cx_value *factor =
        evaluate_expression(h, make_binary(h, CX_ADD, make_int(h, 1), make_int(h, 2)));
    define_returning(h, function,
                     make_binary(h, CX_MULTIPLY, cx_expr_parameter(h->builder, function, 0),
                                 cx_expr_value(h->builder, factor)));
}

static void a_body_is_supplied_on_first_use(void **state) {
    Host *h = *state;
    cx_function *scale = declare_int_function(h, "scale", NULL, 1, 0);
    assert_fails(h, call(h, scale, 2), "not-constant");
    cx_function_defer(h->builder, scale, supply_scaler, h);
    assert_value(h, call(h, scale, 2), "6");
    cx_builder_clear(h->builder);
    assert_value(h, call(h, scale, 5), "15");
}

static void a_definition_outlives_its_builder(void **state) {
    Host *h = *state, maker = *h;
    maker.builder = cx_builder_new(h->context);
    cx_function *next = declare_int_function(&maker, "next", NULL, 1, 0);
    define_returning(&maker, next,
                     make_binary(&maker, CX_ADD, cx_expr_parameter(maker.builder, next, 0),
                                 make_int(&maker, 1)));
    cx_builder_free(maker.builder);
    assert_value(h, call(h, next, 41), "42");
}

static void supply_invalid_body(void *user, cx_function *function) {
    define_returning(user, function, NULL);
}

static void a_supplier_error_is_reported(void **state) {
    Host *h = *state;
    cx_function *broken = declare_int_function(h, "broken", NULL, 1, 0);
    cx_function_defer(h->builder, broken, supply_invalid_body, h);
    assert_fails(h, call(h, broken, 1), "cx_stmt_return: the result is null");
}

static void supply_seven(void *user, cx_global *global) {
    cx_global_initialize(((Host *)user)->builder, global, make_int(user, 7));
}

static void supply_itself(void *user, cx_global *global) {
    cx_builder *builder = ((Host *)user)->builder;
    cx_global_initialize(builder, global, cx_expr_global(builder, global));
}

static void globals_are_initialized_once_and_read_only(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_global *lazy = cx_global_declare(b, "lazy", h->int_type, 0),
              *loop = cx_global_declare(b, "loop", h->int_type, 0);
    cx_global_defer(b, lazy, supply_seven, h);
    cx_global_defer(b, loop, supply_itself, h);
    assert_value(h, cx_expr_global(b, lazy), "7");
    assert_fails(h, make_unary(h, CX_PRE_INCREMENT, cx_expr_global(b, lazy)), "const");
    assert_fails(h, cx_expr_global(b, loop), "not-constant");
    assert_int_equal(cx_global_initialize(b, loop, make_int(h, 1)), CX_OK);
    cx_builder_clear(b);
    assert_value(h, make_binary(h, CX_ADD, cx_expr_global(b, lazy), cx_expr_global(b, loop)), "8");

    cx_global *counter = cx_global_declare(b, "counter", h->int_type, CX_RUN_TIME);
    assert_int_equal(cx_global_initialize(b, counter, make_int(h, 4)), CX_OK);
    assert_fails(h, cx_expr_global(b, counter), "not-constant");
    assert_int_equal(
        cx_value_integer(cx_value_referent(
            evaluate_expression(h, make_unary(h, CX_ADDRESS, cx_expr_global(b, counter))), 0)),
        4);
}

static cx_expr *halve(void *user, cx_builder *builder, cx_value *const *arguments, size_t count) {
    const cx_type *type = cx_value_type(arguments[count - 1]);
    int64_t value = cx_value_integer(arguments[count - 1]);
    ++*(int *)user;
    if (value < 0)
        return value == -1 ? NULL : cx_expr_zero(builder, cx_type_basic(builder, CX_BOOL));
    return value % 2 ? cx_expr_fail(builder, type, "the number is odd")
                     : cx_expr_integer(builder, type, value / 2);
}

static void a_native_function_returns_or_fails(void **state) {
    Host *h = *state;
    int calls = 0;
    cx_function *half = declare_int_function(h, "half", NULL, 1, 0);
    cx_function_implement(h->builder, half, halve, &calls);
    assert_value(h, call(h, half, 8), "4");
    assert_fails(h, make_binary(h, CX_DIVIDE, make_int(h, 1), call(h, half, 0)), "divide-by-zero");
    assert_int_equal(calls, 2);
    cx_builder_locate(h->builder, "main.toy", 9, 1);
    assert_fails(h, call(h, half, 3), "not-constant");
    assert_string_equal(cx_diagnostic_message(cx_last_error(h->context)), "the number is odd");
    assert_int_equal(cx_diagnostic_line(cx_last_error(h->context)), 9);
    assert_fails(h, call(h, half, -1), "not-constant");
    assert_fails(h, call(h, half, -2), "not-constant");
    assert_string_equal(
        cx_diagnostic_message(cx_diagnostic_next_note(cx_last_error(h->context))),
        "the native function: the result has type 'bool', but must have type 'int'");
}

/* Pair Pair::mix(Pair other, const char *text) gives {this->y + other.x, text[1]}. */
static cx_expr *mix(void *user, cx_builder *builder, cx_value *const *arguments, size_t count) {
    const Host *h = user;
    const cx_type *pair = cx_value_type(arguments[1]);
    int64_t sum = cx_value_integer(cx_value_member(cx_value_referent(arguments[0], 0),
                                                   cx_type_member(pair, 1))) +
                  cx_value_integer(cx_value_member(arguments[1], cx_type_member(pair, 0)));
    int64_t letter = cx_value_integer(cx_value_referent(arguments[count - 1], 1));
    return cx_expr_aggregate(builder, pair,
                             EXPRS(cx_expr_integer(builder, h->int_type, sum),
                                   cx_expr_integer(builder, h->int_type, letter)));
}

static void a_native_method_accepts_and_returns_objects(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *pair = cx_record_declare(b, "Pair", 0),
                  *letter = cx_type_qualified(b, cx_type_basic(b, CX_CHAR), CX_CONST);
    cx_record_add_field(b, pair, "x", h->int_type, 0);
    cx_record_add_field(b, pair, "y", h->int_type, 0);
    cx_record_complete(b, pair);
    cx_function *method = cx_function_declare(
        b, "mix", cx_type_function(b, pair, TYPES(pair, cx_type_pointer(b, letter)), 0), pair, NULL,
        0);
    cx_function_implement(b, method, mix, h);
    cx_expr *object = cx_expr_aggregate(b, pair, EXPRS(make_int(h, 1), make_int(h, 20)));
    assert_value(
        h,
        cx_expr_call(b, method, object,
                     EXPRS(object, make_unary(h, CX_DECAY, cx_expr_string(b, letter, "ab", 3))), 0),
        "{.x = 21, .y = 98}");
}

static int cancel_on_third_poll(void *user) { return ++*(int *)user == 3; }

static void an_endless_loop_is_cancelled_or_limited(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    int polls = 0;
    cx_expr *endless = cx_expr_block(
        b, STMTS(cx_stmt_for(b, NULL, NULL, cx_stmt_block(b, EMPTY_LIST))), make_int(h, 0));
    cx_set_cancel_handler(h->context, cancel_on_third_poll, &polls);
    assert_int_equal(cx_evaluate(b, endless, 0, NULL), CX_CANCELLED);
    assert_int_equal(cx_set_limit(h->context, "steps", 1000), CX_OK);
    assert_int_equal(cx_evaluate(b, endless, 0, NULL), CX_LIMIT);
    assert_value(h, make_int(h, 1), "1");
}

static void build_evaluate_and_release(Host *h, int round) {
    cx_builder *b = h->builder;
    cx_builder_locate(b, "main.toy", (uint32_t)round + 1, 1);
    cx_value *array = evaluate_expression(h, cx_expr_repeat(b, 3, NULL, make_int(h, round)));
    assert_int_equal(cx_value_integer(cx_value_element(array, 2)), round);
    assert_non_null(cx_value_bytes(array));
    cx_value_free(array);
    assert_fails(h, cx_expr_new(b, make_int(h, round), NULL, NULL), "leak");
    assert_fails(h,
                 make_binary(h, CX_INDEX, cx_expr_string(b, cx_type_basic(b, CX_CHAR), "ab", 3),
                             make_int(h, 3)),
                 "bounds");
    cx_builder_clear(b);
}

static void a_context_does_not_grow(void **state) {
    Host *h = *state;
    for (int round = 0; round < 10; ++round) build_evaluate_and_release(h, round);
    size_t baseline_bytes = h->bytes_in_use;
    for (int round = 10; round < 5000; ++round) build_evaluate_and_release(h, round);
    assert_int_equal(h->bytes_in_use, baseline_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_body_is_supplied_on_first_use),
        HOST_TEST(a_definition_outlives_its_builder),
        HOST_TEST(a_supplier_error_is_reported),
        HOST_TEST(globals_are_initialized_once_and_read_only),
        HOST_TEST(a_native_function_returns_or_fails),
        HOST_TEST(a_native_method_accepts_and_returns_objects),
        HOST_TEST(an_endless_loop_is_cancelled_or_limited),
        HOST_TEST(a_context_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

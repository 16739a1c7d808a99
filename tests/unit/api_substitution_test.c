/* cx_evaluate_within. */
#include "tests/unit/host_fixture.h"

/* The value's text, or the reason for failing. */
static const char *evaluate_within(Host *h, cx_function *function, cx_expr *object,
                                   cx_expr *const *arguments, size_t count, cx_expr *expression) {
    cx_value *value = NULL;
    if (cx_evaluate_within(h->builder, function, object, arguments, count, expression, 0, &value) ==
        CX_OK)
        return cx_value_text(value);
    return cx_diagnostic_reason(cx_last_error(h->context));
}

static void only_using_an_unknown_argument_fails(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_function *pick = declare_int_function(h, "pick", NULL, 3, CX_RUN_TIME);
    cx_expr *arguments[] = {make_int(h, 5), cx_expr_fail(b, h->int_type, "input"), NULL};
    cx_expr *known = cx_expr_parameter(b, pick, 0), *failed = cx_expr_parameter(b, pick, 1),
            *absent = cx_expr_parameter(b, pick, 2);
    cx_expr *is_positive = make_binary(h, CX_GREATER, known, make_int(h, 0));
    assert_string_equal(evaluate_within(h, pick, NULL, arguments, 3, is_positive), "true");
    assert_string_equal(evaluate_within(h, pick, NULL, arguments, 3,
                                        make_binary(h, CX_OR, is_positive,
                                                    make_binary(h, CX_EQUAL, failed, absent))),
                        "true");
    assert_string_equal(evaluate_within(h, pick, NULL, arguments, 3,
                                        make_binary(h, CX_EQUAL, make_unary(h, CX_ADDRESS, failed),
                                                    make_unary(h, CX_ADDRESS, absent))),
                        "false");
    assert_int_equal(h->error_count, 0);
    assert_string_equal(evaluate_within(h, pick, NULL, arguments, 3, failed), "not-constant");
    assert_string_equal(evaluate_within(h, pick, NULL, arguments, 3, absent), "not-constant");
}

static void nothing_leaks_into_later_evaluations(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    cx_function *function = declare_int_function(h, "f", NULL, 1, 0);
    cx_expr *parameter = cx_expr_parameter(b, function, 0),
            *step = make_unary(h, CX_PRE_INCREMENT, parameter);
    assert_string_equal(evaluate_within(h, function, NULL, EXPRS(make_int(h, 1)), step), "2");
    assert_string_equal(evaluate_within(h, function, NULL, EXPRS(make_int(h, 1)), step), "2");
    assert_fails(h, parameter, "not-constant");
    assert_string_equal(evaluate_within(h, function, NULL, EXPRS(parameter), parameter),
                        "not-constant");
}

static void this_dispatches_or_is_unknown(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *account = cx_record_declare(b, "Account", 0),
                  *credit = cx_record_declare(b, "Credit", 0);
    cx_function *limit = declare_int_function(h, "limit", account, 0, CX_PURE),
                *withdraw = declare_int_function(h, "withdraw", account, 1, 0);
    cx_record_complete(b, account);
    cx_record_add_base(b, credit, account, 0);
    const cx_member *line = cx_record_add_field(b, credit, "line", h->int_type, 0);
    cx_function *credit_limit = declare_int_function(h, "limit", credit, 0, 0);
    cx_function_override(b, credit_limit, limit);
    cx_record_complete(b, credit);
    define_returning(h, credit_limit, make_this_member(h, credit_limit, line));

    cx_expr *object =
        cx_expr_aggregate(b, credit, EXPRS(cx_expr_zero(b, account), make_int(h, 100)));
    cx_expr *amount = cx_expr_parameter(b, withdraw, 0),
            *self = make_unary(h, CX_DEREFERENCE, cx_expr_this(b, withdraw));
    cx_expr *is_allowed =
        make_binary(h, CX_LESS_EQUAL, amount, cx_expr_call(b, limit, self, EMPTY_LIST, 0));
    assert_string_equal(evaluate_within(h, withdraw, object, EXPRS(make_int(h, 50)), is_allowed),
                        "true");
    assert_string_equal(evaluate_within(h, withdraw, object, EXPRS(make_int(h, 500)), is_allowed),
                        "false");
    assert_string_equal(evaluate_within(h, withdraw, NULL, EXPRS(make_int(h, 50)), is_allowed),
                        "not-constant");
    assert_string_equal(evaluate_within(h, withdraw, cx_expr_fail(b, credit, "input"),
                                        EXPRS(make_int(h, 50)), amount),
                        "50");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(only_using_an_unknown_argument_fails),
        HOST_TEST(nothing_leaks_into_later_evaluations),
        HOST_TEST(this_dispatches_or_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

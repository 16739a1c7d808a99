/* Slot allocation, moves and block placement: values and step counts are preserved. */
#include "tests/unit/optimizer_fixture.h"

TEST(a_counter_needs_no_move) {
    const char *source =
        "constexpr int f(int n) { int k = 0, sum = 0; while (k < n) sum += k++; return sum; }\n";
    Listing code = optimized(source, "f(i % 4)");
    assert_int_equal(count_in_loop(&code, "Get"), 0);
}

TEST(swapped_variables_keep_their_values) {
    const char *source = "constexpr int f(int a, int b, int c) {\n"
                         "for (int k = 0; k < 4; ++k) { int old = a; a = b; b = c; c = old; }\n"
                         "return a - 2 * b + 5 * c;\n"
                         "}\n";
    Listing code = optimized(source, "f(i, 7, -i)");
    assert_int_equal(count_in_loop(&code, "GetGet"), 2);
}

TEST(an_argument_is_computed_in_place) {
    const char *source = "constexpr int f(int n, int k) { return n ? f(n - 1, k ^ n) : k; }\n";
    Listing code = optimized(source, "f(i % 3, i)");
    assert_int_equal(count_instructions(&code, "Get"), 0);
}

TEST(exact_step_limit_succeeds) {
    const char *source = "constexpr int g(int n) { return n; }\n"
                         "constexpr int f(int n) { return n % 2 ? g(g(n)) : n; }\n";
    Listing code =
        run_optimizer_case((OptimizerCase){source, "f(i)", .limit = "steps", .limit_value = 1200});
    assert_int_equal(count_instructions(&code, "Call"), 0);
}

TEST(step_limit_minus_one_fails) {
    const char *source = "constexpr int g(int n) { return n; }\n"
                         "constexpr int f(int n) { return n % 2 ? g(g(n)) : n; }\n";
    run_optimizer_case(
        (OptimizerCase){source, "f(i)", "limit", .limit = "steps", .limit_value = 1199});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_needs_no_move),
        cmocka_unit_test(swapped_variables_keep_their_values),
        cmocka_unit_test(an_argument_is_computed_in_place),
        cmocka_unit_test(exact_step_limit_succeeds),
        cmocka_unit_test(step_limit_minus_one_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

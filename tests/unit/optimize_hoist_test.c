/* Loop-invariant code motion. */
#include "tests/unit/optimizer_fixture.h"

TEST(invariant_arithmetic_and_loads_are_hoisted) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr int f(const V &v) { int sum = 0; for (int k = 0; k < 3; ++k) "
                         "sum ^= k + v.x / v.y; return sum; }\n";
    Listing code = optimized(source, "f({i, 3})");
    assert_int_equal(count_in_loop(&code, "Div"), 0);
    assert_int_equal(count_in_loop(&code, "Load"), 0);
    assert_int_equal(count_instructions(&code, "Div"), 1);
}

TEST(guarded_operation_is_not_hoisted) {
    const char *source = "constexpr int f(int d) { int sum = 0; for (int k = 0; k < 3; ++k) if (d) "
                         "sum += 100 / d; return sum; }\n";
    Listing code = optimized(source, "f(i % 3)");
    assert_int_equal(count_in_loop(&code, "Div"), 1);
}

TEST(clobbered_load_is_not_hoisted) {
    const char *source = "constexpr int f(int &a, int &b) { int sum = 0; for (int k = 0; k < 3; "
                         "++k) b = sum += a; return sum; }\n";
    Listing code = optimized(source, "f(n, n)");
    assert_int_equal(count_in_loop(&code, "Load"), 1);
}

TEST(constants_are_materialized_before_the_loop) {
    const char *source =
        "constexpr int f(int *a) { for (int k = 0; k < 3; ++k) a[k] = 7; return a[2]; }\n";
    Listing code = optimized(source, "f(cells)");
    assert_int_equal(count_in_loop(&code, "Const"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invariant_arithmetic_and_loads_are_hoisted),
        cmocka_unit_test(guarded_operation_is_not_hoisted),
        cmocka_unit_test(clobbered_load_is_not_hoisted),
        cmocka_unit_test(constants_are_materialized_before_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* On-stack replacement of hot loops. */
#include "tests/unit/optimizer_fixture.h"

TEST(loop_exports_modified_variables) {
    const char *source = "constexpr long f(int n) { long sum = 1; int k = 0; for (; k < n; ++k) "
                         "sum += k; return sum + k; }\n";
    Listing code = run_optimizer_case(
        (OptimizerCase){source, "late(i) ? f(5000) : 0", .listing_title = " of f, optimized"});
    assert_int_equal(count_instructions(&code, "Leave"), 1);
    assert_int_equal(count_instructions(&code, "Export"), 2);
}

TEST(return_exits_optimized_loop) {
    const char *source =
        "constexpr int f(int n) { for (int k = 0;; ++k) if (k == n) return -k; }\n";
    Listing code = run_optimizer_case(
        (OptimizerCase){source, "late(i) ? f(5000) : 0", .listing_title = " of f, optimized"});
    assert_int_equal(count_instructions(&code, "Leave"), 1);
    assert_int_equal(count_instructions(&code, "Export"), 1);
}

TEST(destructor_runs_on_loop_exit) {
    const char *source = "struct Count { int &n; constexpr ~Count() { ++n; } };\n"
                         "constexpr void f(int &n) { Count outer{n}; for (;;) { Count inner{n}; if "
                         "(n == 5000) return; } }\n"
                         "constexpr int g() { int n = 0; f(n); return n; }\n";
    Listing code = run_optimizer_case(
        (OptimizerCase){source, "late(i) ? g() : 0", .listing_title = " of f, optimized"});
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Call"), 0);
}

TEST(loop_failure_has_diagnostic) {
    const char *source = "constexpr int f(int n) { int sum = 0; for (int k = 0; k < n; ++k) sum += "
                         "1000 * k; return sum; }\n";
    run_optimizer_case((OptimizerCase){source, "late(i) ? f(5000) : 0", "overflow",
                                       .listing_title = " of f, optimized"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loop_exports_modified_variables),
        cmocka_unit_test(return_exits_optimized_loop),
        cmocka_unit_test(destructor_runs_on_loop_exit),
        cmocka_unit_test(loop_failure_has_diagnostic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Inlining, and what an inlined call must still check and cost. */
#include "tests/unit/optimizer_fixture.h"

TEST(nested_small_functions_are_inlined) {
    const char *source = "constexpr int a(int x) { return x ^ 1; }\n"
                         "constexpr int b(int x) { return x > 9 ? a(x) : a(-x); }\n"
                         "constexpr int f(int x) { return b(x) + b(x % 5); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Call"), 0);
}

TEST(recursive_call_is_not_inlined) {
    const char *source = "constexpr int f(int n) { return n ? f(n - 1) + n : 0; }\n";
    Listing code = optimized(source, "f(i % 4)");
    assert_int_equal(count_instructions(&code, "Call"), 1);
}

TEST(unreached_callee_is_not_defined) {
    const char *source = "template <class T> constexpr int g(T) { return 1; }\n"
                         "constexpr int f(int x) { return x < 0 ? g(x) : x; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Call"), 1);
}

TEST(inlined_call_checks_this) {
    const char *source = "struct S { constexpr int get() const { return 1; } };\n"
                         "constexpr int f(const S *s) { return s->get(); }\n"
                         "constexpr S one;\n";
    assert_fails_with(source, "f(late(i) ? nullptr : &one)", "null");
}

TEST(inlined_local_lifetime_ends) {
    const char *source =
        "constexpr const int *leak(int x) { const int *p = &x; return p; }\n"
        "constexpr int f(int x) { const int *p = leak(x); return late(x) ? *p : x; }\n";
    assert_fails_with(source, "f(i)", "lifetime");
}

TEST(call_at_depth_limit_succeeds) {
    const char *source = "constexpr int leaf(int x) { return x; }\n"
                         "constexpr int f(int n) { return n ? f(n - 1) : leaf(n); }\n";
    Listing code = run_optimizer_case(
        (OptimizerCase){source, "f(late(i) ? 7 : 1)", .limit = "call_depth", .limit_value = 10});
    assert_int_equal(count_instructions(&code, "Call"), 1);
}

TEST(call_beyond_depth_limit_fails) {
    const char *source = "constexpr int leaf(int x) { return x; }\n"
                         "constexpr int f(int n) { return n ? f(n - 1) : leaf(n); }\n";
    run_optimizer_case((OptimizerCase){source, "f(late(i) ? 8 : 1)", "limit", .limit = "call_depth",
                                       .limit_value = 10});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_small_functions_are_inlined),
        cmocka_unit_test(recursive_call_is_not_inlined),
        cmocka_unit_test(unreached_callee_is_not_defined),
        cmocka_unit_test(inlined_call_checks_this),
        cmocka_unit_test(inlined_local_lifetime_ends),
        cmocka_unit_test(call_at_depth_limit_succeeds),
        cmocka_unit_test(call_beyond_depth_limit_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Superinstructions and their checks. */
#include "tests/unit/optimizer_fixture.h"

TEST(counter_update_fuses_with_branch) {
    const char *source = "constexpr int f(int n) { int sum = 0; for (int k = 0; k < n; ++k) sum ^= "
                         "k; return sum; }\n";
    Listing code = optimized(source, "f(i % 4)");
    assert_int_equal(count_in_loop(&code, ""), 2);
    assert_int_equal(count_instructions(&code, "AddI32IfLt"), 1);
}

TEST(pointer_increment_fuses_with_branch) {
    const char *source = "constexpr int a[4] = {5, 6, 7, 8};\n"
                         "constexpr int f(int n) { for (int x : a) n ^= x; return n; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_in_loop(&code, ""), 3);
    assert_int_equal(count_instructions(&code, "NextIfEq"), 1);
}

TEST(subscript_fuses_with_access) {
    const char *source = "constexpr int a[4] = {5, 6, 7, 8};\n"
                         "constexpr int f(const int *p, int k) { return a[k] - p[k]; }\n";
    Listing code = optimized(source, "f(a, i % 4)");
    assert_int_equal(count_instructions(&code, "LoadElementI32"), 1);
    assert_int_equal(count_instructions(&code, "LoadAtI32"), 1);
    assert_int_equal(count_instructions(&code, "Offset"), 0);
}

TEST(multiply_fuses_with_add) {
    const char *source = "constexpr unsigned long f(unsigned long x) { return x * "
                         "6364136223846793005 + 1442695040888963407; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "MulU64AddU64KK"), 1);
    assert_int_equal(count_instructions(&code, ""), 2);
}

TEST(fused_chain_detects_first_overflow) {
    const char *source = "constexpr int f(int x, int y) { return x * 5382165 + y; }\n";
    assert_fails_with(source, "f(late(i) ? 400 : i, -2000000000)", "overflow");
}

TEST(fused_counter_detects_overflow) {
    const char *source = "constexpr int f(int n) { int turns = 0; for (int k = n - 1; k <= n; ++k) "
                         "++turns; return turns; }\n";
    assert_fails_with(source, "f(late(i) ? 2147483647 : i)", "overflow");
}

TEST(fused_load_rejects_past_the_end) {
    const char *source = "constexpr int a[4] = {5, 6, 7, 8};\n"
                         "constexpr int f(int k) { return a[k]; }\n";
    assert_fails_with(source, "f(late(i) ? 4 : 0)", "bounds");
}

TEST(fused_load_rejects_next_row) {
    const char *source = "constexpr int rows[2][2] = {{1, 2}, {3, 4}};\n"
                         "constexpr int f(const int *p, int k) { return p[k]; }\n";
    assert_fails_with(source, "f(rows[0], late(i) ? 2 : 1)", "bounds");
}

TEST(huge_unsigned_index_does_not_wrap) {
    const char *source = "constexpr int a[4] = {5, 6, 7, 8};\n"
                         "constexpr int f(const int *p, unsigned long k) { return p[k]; }\n";
    assert_fails_with(source, "f(a + 2, late(i) ? -1ul : 1)", "bounds");
}

TEST(a_comparison_with_nan_is_not_inverted) {
    const char *source = "constexpr int f(double x) { if (!(x < 1)) return 1; return 2; }\n";
    Listing code = optimized(source, "f(i % 2 ? __builtin_nan(\"\") : 0)");
    assert_int_equal(count_instructions(&code, "IfLtFK"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counter_update_fuses_with_branch),
        cmocka_unit_test(pointer_increment_fuses_with_branch),
        cmocka_unit_test(subscript_fuses_with_access),
        cmocka_unit_test(multiply_fuses_with_add),
        cmocka_unit_test(fused_chain_detects_first_overflow),
        cmocka_unit_test(fused_counter_detects_overflow),
        cmocka_unit_test(fused_load_rejects_past_the_end),
        cmocka_unit_test(fused_load_rejects_next_row),
        cmocka_unit_test(huge_unsigned_index_does_not_wrap),
        cmocka_unit_test(a_comparison_with_nan_is_not_inverted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

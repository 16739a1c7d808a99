/* Constant folding, the algebraic rules, and value numbering. */
#include "tests/unit/optimizer_fixture.h"

TEST(constants_fold) {
    const char *source = "constexpr int table[] = {3, 5, 8};\n"
                         "constexpr int f(int x) { int k = 2; return x + table[k] * k; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "AddI32K %0 16"), 1);
    assert_int_equal(count_instructions(&code, "Load"), 0);
    assert_int_equal(count_instructions(&code, "Mul"), 0);
}

TEST(a_value_is_computed_once) {
    const char *source = "constexpr int f(int x) { return (x / 7) ^ (x / 7 + 1); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Div"), 1);
}

TEST(unsigned_division_by_power_of_two_becomes_shift) {
    const char *source = "constexpr unsigned f(unsigned x) { return x / 8 * (x % 16); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Div"), 0);
    assert_int_equal(count_instructions(&code, "Rem"), 0);
}

TEST(signed_division_is_not_a_shift) {
    const char *source = "constexpr int f(int x) { return x / 8 * (x % 16); }\n";
    Listing code = optimized(source, "f(-i)");
    assert_int_equal(count_instructions(&code, "Div"), 1);
    assert_int_equal(count_instructions(&code, "Rem"), 1);
}

TEST(shift_pair_becomes_rotate) {
    const char *source = "constexpr unsigned f(unsigned x) { return x << 7 | x >> 25; }\n";
    Listing code = optimized(source, "f(i * 0x1234567u)");
    assert_int_equal(count_instructions(&code, "Rotate32K"), 1);
    assert_int_equal(count_instructions(&code, "Sh"), 0);
}

TEST(redundant_truncation_is_removed) {
    const char *source = "constexpr int f(unsigned x) { return (unsigned char)(x & 63) + (signed "
                         "char)(x & 255); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "WrapU8"), 0);
    assert_int_equal(count_instructions(&code, "WrapI8"), 1);
}

TEST(a_known_function_pointer_is_called_directly) {
    const char *source = "constexpr int g(int x) { return x ^ 5; }\n"
                         "constexpr int f(int x) { int (*p)(int) = g; return p(x); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Call"), 0);
}

TEST(known_member_pointer_is_folded) {
    const char *source = "struct S { int a, b; };\n"
                         "constexpr int f(const S &s) { int S::*p = &S::b; return s.*p; }\n";
    Listing code = optimized(source, "f({1, i})");
    assert_int_equal(count_instructions(&code, "Apply"), 0);
    assert_int_equal(count_instructions(&code, "LoadI32"), 1);
}

TEST(an_unused_sum_still_overflows) {
    const char *source = "constexpr int f(int x) { int unused = x + 2147483249; return 0; }\n";
    assert_fails_with(source, "f(i)", "overflow");
}

TEST(subtracting_int_min_still_overflows) {
    const char *source = "constexpr int f(int x) { return x - (-2147483647 - 1); }\n";
    assert_fails_with(source, "f(i - LAST)", "overflow");
}

TEST(a_constant_that_cannot_fold_fails_when_reached) {
    const char *source =
        "constexpr int f(int x) { int zero = 0; return late(x) ? 1 / zero : x; }\n";
    assert_fails_with(source, "f(i)", "divide-by-zero");
}

TEST(a_mutable_member_of_a_constant_is_not_folded) {
    const char *source = "constexpr struct { mutable int m = 1; } g;\n"
                         "constexpr int f(int x) { return late(x) ? g.m : x; }\n";
    assert_fails_with(source, "f(i)", "not-constant");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_fold),
        cmocka_unit_test(a_value_is_computed_once),
        cmocka_unit_test(unsigned_division_by_power_of_two_becomes_shift),
        cmocka_unit_test(signed_division_is_not_a_shift),
        cmocka_unit_test(shift_pair_becomes_rotate),
        cmocka_unit_test(redundant_truncation_is_removed),
        cmocka_unit_test(a_known_function_pointer_is_called_directly),
        cmocka_unit_test(known_member_pointer_is_folded),
        cmocka_unit_test(an_unused_sum_still_overflows),
        cmocka_unit_test(subtracting_int_min_still_overflows),
        cmocka_unit_test(a_constant_that_cannot_fold_fails_when_reached),
        cmocka_unit_test(a_mutable_member_of_a_constant_is_not_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

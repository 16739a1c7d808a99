/* If-conversion, and the branches that it must keep. */
#include "tests/unit/optimizer_fixture.h"

TEST(cheap_arms_become_select) {
    const char *source = "constexpr unsigned f(unsigned x) { return x % 2 ? 3 * x + 1 : x / 2; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Select"), 1);
    assert_int_equal(count_instructions(&code, "If"), 0);
}

TEST(member_addresses_become_select) {
    const char *source = "struct Pair { int left, right; };\n"
                         "constexpr Pair pair{3, 4};\n"
                         "constexpr const int &f(const Pair *p, int k) {\n"
                         "    return k % 3 ? p->left : p->right;\n"
                         "}\n";
    Listing code = optimized(source, "f(&pair, i)");
    assert_int_equal(count_instructions(&code, "Select2"), 1);
    assert_fails_with(source, "f(late(i) ? nullptr : &pair, i)", "null");
}

TEST(min_and_max_keep_signedness) {
    const char *source = "constexpr int f(int a, int b, unsigned long c, unsigned long d) {\n"
                         "    return (a < b ? a : b) + 3 * (a <= b ? b : a) +\n"
                         "           (c > d ? d : c) % 7 + (c >= d ? c : d) % 11;\n"
                         "}\n";
    Listing code = optimized(source, "f(i % 7 - 3, i % 5 - 2, i % 3 - 1, i % 4 - 2)");
    assert_int_equal(count_instructions(&code, "Min"), 2);
    assert_int_equal(count_instructions(&code, "MinU"), 1);
    assert_int_equal(count_instructions(&code, "Max"), 2);
    assert_int_equal(count_instructions(&code, "MaxU"), 1);
}

TEST(conditional_add_overflows_only_when_taken) {
    const char *source = "constexpr int f(int n, int k) { if (k > 2) ++n; return n % 9; }\n";
    Listing code = optimized(source, "f(i % 4 == 3 ? i : 2147483647, i % 4)");
    assert_int_equal(count_instructions(&code, "If"), 0);
    assert_fails_with(source, "f(2147483647, late(i) ? 3 : 0)", "overflow");
}

TEST(an_arm_that_can_fail_keeps_its_branch) {
    const char *source = "constexpr int f(int a, int b) { return b ? a / b : 0; }\n";
    Listing code = optimized(source, "f(i, i % 3)");
    assert_int_equal(count_instructions(&code, "Select"), 0);
}

TEST(arm_with_step_cost_keeps_its_branch) {
    const char *source = "constexpr unsigned flip(unsigned x) { return ~x; }\n"
                         "constexpr int f(unsigned x) { return (x & 1 ? flip(x) : x) % 9; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Call"), 0);
    assert_int_equal(count_instructions(&code, "Select"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cheap_arms_become_select),
        cmocka_unit_test(member_addresses_become_select),
        cmocka_unit_test(min_and_max_keep_signedness),
        cmocka_unit_test(conditional_add_overflows_only_when_taken),
        cmocka_unit_test(an_arm_that_can_fail_keeps_its_branch),
        cmocka_unit_test(arm_with_step_cost_keeps_its_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

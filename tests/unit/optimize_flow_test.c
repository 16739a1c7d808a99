/* Control-flow simplification, jump threading and load splitting. */
#include "tests/unit/optimizer_fixture.h"

TEST(constant_branch_is_folded) {
    const char *source = "constexpr int f(int x) { int mode = 2; switch (mode) { case 1: return x "
                         "* x; default: return x; } }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Switch"), 0);
    assert_int_equal(count_instructions(&code, "Mul"), 0);
}

TEST(failing_path_becomes_a_check) {
    const char *source =
        "void complain(int *);\n"
        "constexpr int f(int x) { int y = x; if (x < 0) complain(&y); return y; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Call"), 0);
    assert_int_equal(count_instructions(&code, "If"), 1);
    assert_int_equal(count_instructions(&code, "Fail"), 1);
}

TEST(failing_path_still_fails) {
    const char *source = "void complain(int *);\n"
                         "constexpr int f(int x) { if (late(x)) complain(&x); return x; }\n";
    assert_fails_with(source, "f(i)", "not-constant");
}

TEST(inlined_bool_is_threaded) {
    const char *source = "constexpr bool within(int x) { return x > 3 && x < 90; }\n"
                         "constexpr int f(int x) { if (within(x)) return -x; return x; }\n";
    Listing code = optimized(source, "f(i % 100)");
    assert_int_equal(count_instructions(&code, "If"), 2);
    assert_int_equal(count_instructions(&code, "Const 1"), 0);
}

TEST(selected_reference_does_not_escape) {
    const char *source =
        "constexpr const int &least(const int &a, const int &b) { return b < a ? b : a; }\n"
        "constexpr int f(int x) { return least(x, 50); }\n";
    Listing code = optimized(source, "f(i % 100)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Load"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_branch_is_folded),
        cmocka_unit_test(failing_path_becomes_a_check),
        cmocka_unit_test(failing_path_still_fails),
        cmocka_unit_test(inlined_bool_is_threaded),
        cmocka_unit_test(selected_reference_does_not_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

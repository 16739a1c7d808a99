/* Scalar replacement, which keeps every lifetime and initialization check. */
#include "tests/unit/optimizer_fixture.h"

TEST(small_structs_are_promoted) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr V operator+(V a, V b) { return {a.x + b.x, a.y + b.y}; }\n"
                         "constexpr int f(int n) { V v = V{n, 1} + V{2, n}; return v.x * v.y; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Load"), 0);
    assert_int_equal(count_instructions(&code, "If"), 0);
}

TEST(reference_captures_are_promoted) {
    const char *source = "constexpr int f(int n) { int sum = 0; auto add = [&](int k) { sum += k * "
                         "n; }; add(1); add(2); return sum; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
}

TEST(conditional_temporary_is_promoted) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr int x_of(const V &v) { return v.x; }\n"
                         "constexpr int f(int n) { return n % 2 && x_of({n, 0}) > 9; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Close"), 0);
}

TEST(union_is_promoted) {
    const char *source = "constexpr int f(int n) { union { int a; long b; } u{n}; if (n % 2) u.b = "
                         "5; return n % 2 ? u.b : u.a; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 0);
}

TEST(variably_indexed_array_is_not_promoted) {
    const char *source = "constexpr int f(int n) { int a[] = {n, 2, 3}; return a[n % 3]; }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "Open"), 1);
}

TEST(a_copy_reads_only_what_is_used) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr int f(const V &from) { V v = from; return v.y; }\n";
    Listing code = optimized(source, "f({1, i})");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Load"), 1);
}

TEST(a_copy_may_be_partly_indeterminate) {
    const char *source =
        "struct V { int x, y; };\n"
        "constexpr V make(int n) { V v; v.x = n; if (n < 300) v.y = n; return v; }\n"
        "constexpr int f(const V &from, V &&to) { V v = from; ++v.x; to = v; return to.x; }\n";
    Listing code = optimized(source, "f(make(i), {})");
    assert_int_equal(count_instructions(&code, "Open"), 0);
    assert_int_equal(count_instructions(&code, "Peek"), 4);
}

TEST(copied_indeterminate_member_read_fails) {
    const char *source =
        "struct V { int x, y; };\n"
        "constexpr V make(int n) { V v; v.x = n; if (!late(n)) v.y = n; return v; }\n"
        "constexpr int f(const V &from) { V v = from; int unused = v.y; return v.x; }\n";
    assert_fails_with(source, "f(make(i))", "uninitialized");
}

TEST(uninitialized_read_fails) {
    const char *source = "constexpr int f(int n) { int x; if (!late(n)) x = n; return x; }\n";
    assert_fails_with(source, "f(i)", "uninitialized");
}

TEST(inactive_member_read_fails) {
    const char *source = "constexpr int f(int n) { union { int a; long b; } u{n}; if (late(n)) u.b "
                         "= 5; return u.a; }\n";
    assert_fails_with(source, "f(i)", "union");
}

TEST(write_to_const_fails) {
    const char *source = "constexpr int f(int n) { const int c = n; if (late(n)) const_cast<int "
                         "&>(c) = 0; return c; }\n";
    assert_fails_with(source, "f(i)", "const");
}

TEST(double_destruction_fails) {
    const char *source = "struct D { constexpr ~D() {} };\n"
                         "constexpr int f(int n) { D d; if (late(n)) d.~D(); return n; }\n";
    assert_fails_with(source, "f(i)", "lifetime");
}

TEST(previous_iteration_object_is_dead) {
    const char *source =
        "constexpr int f(int n) {\n"
        "int *p = nullptr, sum = 0;\n"
        "for (int k = 0; k < 2; ++k) { int x = k; if (p && late(n)) sum += *p; p = &x; }\n"
        "return sum;\n"
        "}\n";
    assert_fails_with(source, "f(i)", "lifetime");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_structs_are_promoted),
        cmocka_unit_test(reference_captures_are_promoted),
        cmocka_unit_test(conditional_temporary_is_promoted),
        cmocka_unit_test(union_is_promoted),
        cmocka_unit_test(variably_indexed_array_is_not_promoted),
        cmocka_unit_test(a_copy_reads_only_what_is_used),
        cmocka_unit_test(a_copy_may_be_partly_indeterminate),
        cmocka_unit_test(copied_indeterminate_member_read_fails),
        cmocka_unit_test(uninitialized_read_fails),
        cmocka_unit_test(inactive_member_read_fails),
        cmocka_unit_test(write_to_const_fails),
        cmocka_unit_test(double_destruction_fails),
        cmocka_unit_test(previous_iteration_object_is_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

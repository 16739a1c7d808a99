/* Redundant load and check elimination. */
#include "tests/unit/optimizer_fixture.h"

TEST(load_is_reused_after_non_aliasing_store) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr int f(V &&v) { v.y = v.x; return v.x + v.y; }\n";
    Listing code = optimized(source, "f({i, 0})");
    assert_int_equal(count_instructions(&code, "Load"), 1);
}

TEST(load_is_not_reused_after_aliasing_store) {
    const char *source =
        "constexpr int f(int &a, int &b) { int old = a; b = 7; return a - old; }\n";
    Listing code = optimized(source, "f(n, late(i) ? n : cells[0])");
    assert_int_equal(count_instructions(&code, "Load"), 2);
}

TEST(load_is_not_reused_after_delete) {
    const char *source =
        "constexpr int f(int *p, int *q) { int old = *p; delete q; return old + *p; }\n"
        "constexpr int g(int n) { return late(n) ? [](int *p) { return f(p, p); }(new int(n)) : "
        "f(&n, new int); }\n";
    assert_fails_with(source, "g(i)", "lifetime");
}

TEST(load_is_not_reused_after_union_activation) {
    const char *source =
        "union U { int a; char b; };\n"
        "constexpr int f(U &u, U &w) { int old = u.a; w.b = 1; return old + u.a; }\n"
        "constexpr int g(int n) { U u{n}, w{n}; return f(u, late(n) ? u : w); }\n";
    assert_fails_with(source, "g(i)", "union");
}

TEST(member_load_implies_object_is_alive) {
    const char *source = "struct S { int n; constexpr int get() const { return n; } };\n"
                         "constexpr int f(const S *s) { const S &r = *s; return r.get(); }\n";
    Listing code = optimized(source, "f(&static_cast<const S &>(S{i}))");
    assert_int_equal(count_instructions(&code, "Alive"), 0);
    assert_int_equal(count_instructions(&code, "NotNull"), 0);
    assert_int_equal(count_instructions(&code, "CheckObject"), 0);
    assert_int_equal(count_instructions(&code, "Member"), 0);
    assert_int_equal(count_instructions(&code, "Load"), 1);
}

TEST(sibling_load_does_not_imply_object_is_alive) {
    const char *source =
        "struct E { constexpr int get() const { return 1; } };\n"
        "struct S { E e; int n; };\n"
        "constexpr int f(const S &s) { return s.e.get() + s.n; }\n"
        "constexpr int g(int n) { S s{{}, n}; if (late(n)) s.e.~E(); return f(s); }\n";
    assert_fails_with(source, "g(i)", "lifetime");
}

TEST(unused_member_of_null_fails) {
    const char *source = "struct V { int x, y; };\n"
                         "constexpr int f(const V *v) { const int *unused = &v->y; return 1; }\n"
                         "constexpr V one{};\n";
    assert_fails_with(source, "f(late(i) ? nullptr : &one)", "null");
}

TEST(unused_null_reference_fails) {
    const char *source = "constexpr int f(const int *p) { const int &unused = *p; return 1; }\n";
    assert_fails_with(source, "f(late(i) ? nullptr : &i)", "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(load_is_reused_after_non_aliasing_store),
        cmocka_unit_test(load_is_not_reused_after_aliasing_store),
        cmocka_unit_test(load_is_not_reused_after_delete),
        cmocka_unit_test(load_is_not_reused_after_union_activation),
        cmocka_unit_test(member_load_implies_object_is_alive),
        cmocka_unit_test(sibling_load_does_not_imply_object_is_alive),
        cmocka_unit_test(unused_member_of_null_fails),
        cmocka_unit_test(unused_null_reference_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

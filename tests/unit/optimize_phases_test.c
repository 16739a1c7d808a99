/* Removal of dead Phase instructions. */
#include "tests/unit/optimizer_fixture.h"

TEST(inlined_constructor_sets_phase_once) {
    const char *source = "struct B { int n; constexpr B(int n) : n(n) {} };\n"
                         "struct D : B { constexpr D(int n) : B(n) {} };\n"
                         "constexpr D *f(int n) { return new D(n); }\n"
                         "constexpr int g(D *d) { int n = d->n; delete d; return n; }\n";
    Listing code = optimized(source, "g(f(i))");
    assert_int_equal(count_instructions(&code, "Phase"), 1);
    assert_int_equal(count_instructions(&code, "Phases"), 1);
}

TEST(const_object_is_writable_during_construction) {
    const char *source = "struct S { int n; constexpr S(int k) : n(k) { ++n; } };\n"
                         "constexpr const S *f(int n) { return new const S(n); }\n"
                         "constexpr int g(const S *s) { int n = s->n; delete s; return n; }\n";
    Listing code = optimized(source, "g(f(i))");
    assert_int_equal(count_instructions(&code, "Phase"), 2);
}

TEST(a_base_under_construction_dispatches_as_itself) {
    const char *source =
        "struct A { int n; constexpr virtual int id() { return 1; } constexpr A() : n(id()) {} };\n"
        "struct D : A { constexpr int id() override { return 2; } };\n"
        "constexpr int f(int n) { D d; return n + 10 * d.n + d.id(); }\n";
    Listing code = optimized(source, "f(i)");
    assert_int_equal(count_instructions(&code, "CallVirt"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inlined_constructor_sets_phase_once),
        cmocka_unit_test(const_object_is_writable_during_construction),
        cmocka_unit_test(a_base_under_construction_dispatches_as_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

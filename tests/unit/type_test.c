/* Types: uniquing, spelling, sizes and the values that they hold. */
#include "bytecode/ast/constant.h"
#include "bytecode/ast/real.h"
#include "tests/unit/program_fixture.h"

#include <string.h>

static void assert_spelled(const Type *type, const char *declarator, const char *expected) {
    StringBuffer text = {.memory = &type->program->context->memory};
    type_print_declaration(&text, type, declarator);
    assert_text(&text, expected);
}

static void equal_types_are_one_pointer(void **state) {
    const Type *integer = type_get_basic(*state, BASIC_INT),
               *constant = type_add_qualifiers(integer, QUAL_CONST);
    const Type *grid = type_get_array(type_get_array(integer, 2), 3);
    assert_ptr_equal(type_add_qualifiers(grid, QUAL_CONST),
                     type_get_array(type_get_array(constant, 2), 3));
    assert_ptr_equal(type_add_qualifiers(grid, QUAL_CONST)->unqualified, grid);
    assert_ptr_not_equal(type_get_pointer(integer), type_get_pointer(constant));
    assert_ptr_not_equal(type_get_bit_int(*state, 32, true), integer);
    assert_ptr_equal(type_get_rvalue_reference(type_get_lvalue_reference(integer)),
                     type_get_lvalue_reference(integer));
    assert_ptr_equal(type_get_function(&(Signature){integer, &grid, 1}),
                     type_get_function(&(Signature){integer, &grid, 1}));
    assert_ptr_not_equal(type_get_function(&(Signature){integer, &grid, 1}),
                         type_get_function(&(Signature){integer, &integer, 1}));
}

static void types_are_spelled_inside_out(void **state) {
    const Type *integer = type_get_basic(*state, BASIC_INT);
    const Type *text =
        type_get_pointer(type_add_qualifiers(type_get_basic(*state, BASIC_CHAR), QUAL_CONST));
    const Type *function = type_get_function(&(Signature){integer, &text, 1, .is_variadic = true});
    const Type *method = type_get_function(
        &(Signature){text, .this_qualifiers = QUAL_CONST, .ref = REF_RVALUE, .is_noexcept = true});
    assert_spelled(type_get_pointer(type_add_qualifiers(text, QUAL_CONST)), "",
                   "const char *const *");
    assert_spelled(type_get_array(integer, 3), "", "int[3]");
    assert_spelled(type_get_pointer(type_get_array(integer, 3)), "", "int (*)[3]");
    assert_spelled(function, "", "int (const char *, ...)");
    assert_spelled(type_get_array(type_get_pointer(function), 2), "table",
                   "int (*table[2])(const char *, ...)");
    assert_spelled(type_get_member_pointer(program_class(*state, "S")->type, method), "",
                   "const char *(S::*)() const && noexcept");
}

static void sizes_follow_the_target(void **state) {
    assert_int_equal(type_get_size(type_get_bit_int(*state, 65, true)), 16);
    assert_true(type_get_size(type_get_array(type_get_basic(*state, BASIC_LONG), 1ULL << 62)) ==
                UINT64_MAX);
    program_retarget(*state, "i386-pc-linux-gnu");
    assert_int_equal(type_get_size(type_get_bit_int(*state, 65, true)), 12);
    assert_int_equal(type_align(type_get_basic(*state, BASIC_DOUBLE)), 4);
    assert_int_equal(
        type_align(type_add_qualifiers(type_get_basic(*state, BASIC_DOUBLE), QUAL_ATOMIC)), 8);
    assert_null(target_find("i386"));
}

static void rounding_agrees_with_the_hardware(void **state) {
    (void)state;
    uint64_t bits = 1;
    for (int i = 0; i < 100000; ++i) {
        bits = hash_mix(bits, 1);
        double wide;
        uint64_t pattern = i % 2 ? bits : bits & ~0xfffffffULL; /* every other one is near a tie */
        memcpy(&wide, &pattern, sizeof wide);
        if (wide != wide) continue;
        assert_true(real_encode(FLOAT_BINARY64, wide) == pattern);
        assert_true(real_round(FLOAT_BINARY32, wide) == (float)wide);
        assert_true(real_round(FLOAT_BINARY64, (Real)wide / 3) == wide / 3);
    }
    assert_true(real_encode(FLOAT_X87, -1.5) == ((Uint128)0xbfff << 64 | 3ULL << 62));
    assert_true(real_encode(FLOAT_BINARY32, real_make_nan(FLOAT_BINARY32, true, 0)) == 0x7fa00000);
    assert_true(real_get_next(FLOAT_BINARY64, 0, false) == -0x1p-1074);
}

static void assert_printed(const Expr *constant, const char *expected) {
    StringBuffer text = {.memory = &constant->type->program->context->memory};
    constant_print(&text, constant);
    assert_text(&text, expected);
}

static void scalars_print_as_source(void **state) {
    const Type *real = type_get_basic(*state, BASIC_DOUBLE);
    assert_printed(expr_make_real(real, 0.1 + 0.2, NO_LOC), "0.30000000000000004");
    assert_printed(expr_make_real(real, 100, NO_LOC), "100.0");
    assert_printed(expr_make_real(real, -0.0, NO_LOC), "-0.0");
    assert_printed(expr_make_real(real, 0.00125, NO_LOC), "0.00125");
    assert_printed(expr_make_real(real, 0x1p-1074, NO_LOC), "5e-324");
    assert_printed(expr_make_real(type_get_basic(*state, BASIC_FLOAT), 0.1, NO_LOC), "0.1");
    assert_printed(expr_make_integer(type_get_basic(*state, BASIC_CHAR), '\'', NO_LOC), "'\\''");
    assert_printed(expr_make_integer(type_get_basic(*state, BASIC_CHAR), 0xe9, NO_LOC), "'\\xe9'");
    assert_printed(expr_make_integer(type_get_basic(*state, BASIC_CHAR32), 0xe9, NO_LOC),
                   "U'\xc3\xa9'");
    Enum *color = enum_declare(*state, program_name(*state, "Color"), true,
                               type_get_basic(*state, BASIC_INT));
    enum_append_enumerator(color, program_name(*state, "red"), 1);
    assert_printed(expr_make_integer(color->type, 1, NO_LOC), "Color::red");
    assert_printed(expr_make_integer(color->type, -7, NO_LOC), "(Color)-7");
    assert_false(
        constant_equal(expr_make_real(real, 0.0, NO_LOC), expr_make_real(real, -0.0, NO_LOC)));
}

/* The expected digits are those of std::to_chars. */
static void powers_of_two_print_with_the_shortest_digits(void **state) {
    const Type *binary64 = type_get_basic(*state, BASIC_DOUBLE);
    assert_printed(expr_make_real(binary64, 0x1p-24, NO_LOC), "5.960464477539063e-08");
    assert_printed(expr_make_real(binary64, -0x1p89, NO_LOC), "-6.189700196426902e+26");
    assert_printed(expr_make_real(binary64, 0x1p-1022, NO_LOC), "2.2250738585072014e-308");
    assert_printed(expr_make_real(type_get_basic(*state, BASIC_FLOAT), 0x1p-96, NO_LOC),
                   "1.2621775e-29");
    assert_printed(expr_make_real(type_get_basic(*state, BASIC_FLOAT16), 0x1p-6, NO_LOC),
                   "0.01563");
}

static void builtins_have_their_prototypes(void **state) {
    static const char *const expected[][2] = {
        {"__builtin_clzl", "int (unsigned long) noexcept"},
        {"__builtin_llabs", "long long (long long) noexcept"},
        {"__builtin_bswap64", "unsigned long (unsigned long) noexcept"},
        {"__builtin_modff", "float (float, float *) noexcept"},
        {"__builtin_uaddl_overflow",
         "bool (unsigned long, unsigned long, unsigned long *) noexcept"},
        {"__atomic_xor_fetch", "short (volatile short *, int, int) noexcept"},
    };
    const Type *types[] = {
        type_get_pointer(type_add_qualifiers(type_get_basic(*state, BASIC_SHORT), QUAL_VOLATILE)),
        type_get_basic(*state, BASIC_INT)};
    BuiltinVariant variant;
    BuiltinMismatch mismatch;
    for (size_t i = 0; i < COUNT_OF(expected); ++i) {
        assert_true(builtin_find(expected[i][0], &variant));
        assert_spelled(builtin_get_type(*state, variant, (TypeList){types, 2}, &mismatch), "",
                       expected[i][1]);
    }
    assert_true(builtin_find("__builtin_popcountg", &variant));
    assert_null(builtin_get_type(*state, variant, (TypeList){types + 1, 1}, &mismatch));
    assert_false(builtin_find("__builtin___atomic_load", &variant));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(equal_types_are_one_pointer),
        PROGRAM_TEST(types_are_spelled_inside_out),
        PROGRAM_TEST(sizes_follow_the_target),
        PROGRAM_TEST(rounding_agrees_with_the_hardware),
        PROGRAM_TEST(scalars_print_as_source),
        PROGRAM_TEST(builtins_have_their_prototypes),
        PROGRAM_TEST(powers_of_two_print_with_the_shortest_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

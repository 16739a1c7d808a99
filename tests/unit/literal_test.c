/* Tests of the values and types of literals. */
#include "frontend/lex/lexer.h"
#include "frontend/lex/literal.h"
#include "tests/unit/lexing_fixture.h"

typedef struct LiteralResult {
    bool is_valid;
    ScalarLiteral scalar;
    StringLiteral string;
} LiteralResult;

static LiteralResult read_literal(Lexing *lexing, const char *text) {
    Context *context = &lexing->context;
    LiteralReader reader = {context, lexing->target, lexing->options.language, &context->arena};
    Lexer lexer = lexer_create_for_fragment(context, reader.language, text);
    Token tokens[4];
    size_t count = 0;
    while (lexer_next(&lexer, &tokens[count]), tokens[count].kind != TOKEN_END) ++count;
    LiteralResult result = {0};
    result.is_valid = tokens[0].kind == TOKEN_STRING
                          ? literal_read_string(&reader, tokens, count, &result.string)
                          : literal_read_scalar(&reader, tokens, &result.scalar);
    return result;
}

static void expect_integer(Lexing *lexing, const char *text, Basic type, Int128 value) {
    LiteralResult result = read_literal(lexing, text);
    assert_true(result.is_valid);
    assert_int_equal(result.scalar.type, type);
    assert_true(result.scalar.integer == (Uint128)value);
}

static void integers_take_the_first_type_that_fits(void **state) {
    expect_integer(*state, "2'147'483'647", BASIC_INT, INT32_MAX);
    expect_integer(*state, "2147483648", BASIC_LONG, 2147483648);
    expect_integer(*state, "0x80000000", BASIC_UNSIGNED, 2147483648);
    expect_integer(*state, "0xffffffffffffffffLL", BASIC_UNSIGNED_LONG_LONG, UINT64_MAX);
    expect_integer(*state, "0b101lu", BASIC_UNSIGNED_LONG, 5);
    expect_integer(*state, "017z", BASIC_LONG, 15);
    assert_int_equal(read_literal(*state, "255wb").scalar.bit_width, 9);
    ((Lexing *)*state)->target = target_find("i386-linux-gnu");
    expect_integer(*state, "2147483648", BASIC_LONG_LONG, 2147483648);
    expect_integer(*state, "1uz", BASIC_UNSIGNED, 1);
}

static void floats_are_rounded_once(void **state) {
    /* By way of double, this would fall on a tie and round down. */
    assert_true(read_literal(*state, "1.00000005960464477539063f").scalar.real == 0x1.000002p0F);
    assert_true(read_literal(*state, "0.1").scalar.real == 0.1);
    assert_true(read_literal(*state, "0x1.8p-1'0").scalar.real == 0x1.8p-10);
    assert_true(read_literal(*state, "09.5e1L").scalar.real == 95);
    assert_true(read_literal(*state, "0.1q").scalar.real == (Real)1 / 10);
}

static void suffixes_are_split_off(void **state) {
    ScalarLiteral large = read_literal(*state, "99999999999999999999_big").scalar;
    assert_true(large.is_too_large && name_is(large.suffix, "_big") && large.length == 20);
    assert_true(name_is(read_literal(*state, "2.0if").scalar.suffix, "if"));
    assert_true(read_literal(*state, "2.0fi").scalar.is_imaginary);
    assert_true(name_is(read_literal(*state, "\"a\"_s \"b\"").string.suffix, "_s"));
}

static void characters_follow_their_language(void **state) {
    expect_integer(*state, "'\\xff'", BASIC_CHAR, -1);
    expect_integer(*state, "'ab'", BASIC_INT, 0x6162);
    expect_integer(*state, "u8'\\o{101}'", BASIC_CHAR8, 'A');
    expect_integer(*state, "U'\xf0\x9f\x98\x80'", BASIC_CHAR32, 0x1f600);
    ((Lexing *)*state)->options.language.is_c = true;
    expect_integer(*state, "'\\377'", BASIC_INT, -1);
    expect_integer(*state, "u'\\u00e9'", BASIC_UNSIGNED_SHORT, 0xe9);
}

static void strings_share_one_encoding(void **state) {
    StringLiteral wide = read_literal(*state, "\"\\x{100}\" u\"\\U0001F600\" R\"-(\\n)-\"").string;
    static const uint16_t units[] = {0x100, 0xd83d, 0xde00, '\\', 'n', 0};
    assert_int_equal(wide.element, BASIC_CHAR16);
    assert_int_equal(wide.count, COUNT_OF(units));
    assert_memory_equal(wide.units, units, sizeof units);
    assert_string_equal(read_literal(*state, "\"\\u20ac\\1011\xe9\"").string.units,
                        "\xe2\x82\xac\x41\x31\xe9");
}

static void malformed_literals_are_rejected(void **state) {
    static const char *const rows[][2] = {
        {"08", "invalid digit"},
        {"0x", "no digits"},
        {"1e+", "exponent"},
        {"0x1.8", "requires an exponent"},
        {"1'u", "separator"},
        {"18446744073709551616", "too large"},
        {"1.2.3", "invalid suffix"},
        {"1.0bf16", "[unsupported]"},
        {"''", "empty"},
        {"u'\\U0001F600'", "one code unit"},
        {"'\xc3\xa9'", "one code unit"},
        {"\"\\x100\"", "8 bits"},
        {"\"\\ud800\"", "valid Unicode code point"},
        {"\"\\u12\"", "four"},
        {"\"\\N{DASH}\"", "[unsupported]"},
        {"u\"a\" L\"b\"", "different encoding prefixes"},
        {"u8\"\xe9\"", "not valid UTF-8"},
        {"\"\"_a \"\"_b", "different user-defined suffixes"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        assert_false(read_literal(*state, rows[i][0]).is_valid);
        lexing_expect_log(*state, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEXING_TEST(integers_take_the_first_type_that_fits),
        LEXING_TEST(floats_are_rounded_once),
        LEXING_TEST(suffixes_are_split_off),
        LEXING_TEST(characters_follow_their_language),
        LEXING_TEST(strings_share_one_encoding),
        LEXING_TEST(malformed_literals_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

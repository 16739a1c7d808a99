/* Tests of how text divides into tokens. */
#include "frontend/lex/lexer.h"
#include "tests/unit/lexing_fixture.h"

#include <string.h>

static Lexer create_lexer(Lexing *lexing, const char *text) {
    Source *source = source_add(&lexing->context.sources, "test", text, strlen(text));
    return lexer_create_for_source(&lexing->context, lexing->options.language, source);
}

static void expect_tokens(Lexing *lexing, const char *text, const char *expected) {
    Lexer lexer = create_lexer(lexing, text);
    StringBuffer joined = {.memory = &lexing->context.memory};
    for (Token token; lexer_next(&lexer, &token), token.kind != TOKEN_END;)
        string_buffer_format(&joined, "%s%s", joined.length ? " " : "", token_spelling(&token));
    assert_string_equal(string_buffer_c_str(&joined), expected);
}

static void takes_the_longest_punctuator(void **state) {
    expect_tokens(*state, "a+++b>>=c->*d<=>e....*", "a ++ + b >>= c ->* d <=> e ... .*");
    expect_tokens(*state, "v<::T>a<:::b<::>%:%:", "v < :: T > a <: :: b <: :> %:%:");
    ((Lexing *)*state)->options.language = (Language){.is_c = true, .year = 2017};
    expect_tokens(*state, "a->*b<=>c.*1'2'", "a -> * b <= > c . * 1 '2'");
}

static void reads_numbers_and_literals_whole(void **state) {
    expect_tokens(*state, "1'0e+5.x+.5 0xe+1", "1'0e+5.x + .5 0xe+1");
    expect_tokens(*state, "u8'a'L\"\\\"\"_x x\"y\"sv\"%\"PRId64",
                  "u8'a' L\"\\\"\"_x x \"y\"sv \"%\" PRId64");
    expect_tokens(*state, "R\"x()\" /* )x\"_s+", "R\"x()\" /* )x\"_s +");
}

static void joins_spliced_lines_outside_raw_strings(void **state) {
    expect_tokens(*state, "a\\\nb +\\ \r\n+ /\\\n* c *\\\n/ // d\\\ne\rf", "ab ++ f");
    expect_tokens(*state, "\\\nR\"(a\\\r\nb)\"\\\n_s c", "R\"(a\\\nb)\"_s c");
}

static void locates_tokens_in_the_physical_text(void **state) {
    Lexing *lexing = *state;
    Lexer lexer = create_lexer(lexing, "a\\\nb \\\r\n  c");
    Token token;
    lexer_next(&lexer, &token);
    lexer_next(&lexer, &token);
    Position position = source_position(&lexing->context.sources, token.loc);
    assert_int_equal(position.line, 3);
    assert_int_equal(position.column, 3);
}

static void spells_extended_identifiers_in_utf8(void **state) {
    expect_tokens(*state, "\\u00e9t\\u{e9} \xc3\xa9t\xc3\xa9",
                  "\xc3\xa9t\xc3\xa9 \xc3\xa9t\xc3\xa9");
}

static void diagnoses_invalid_tokens(void **state) {
    static const char *const rows[][2] = {{"@", "unexpected character '@'"},
                                          {"\xe2\x80\x9c", "U+201C"},
                                          {"\xe9 ", "0xE9 is not valid UTF-8"},
                                          {"L\"abc\n\"", "missing closing \""}};
    Lexing *lexing = *state;
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        Lexer lexer = create_lexer(lexing, rows[i][0]);
        Token token;
        lexer_next(&lexer, &token);
        assert_int_equal(token.kind, TOKEN_OTHER);
        context_report(&lexing->context,
                       lexer_diagnose_invalid_token(&lexing->context.memory, &token));
        lexing_expect_log(lexing, rows[i][1]);
    }
}

static void reports_unterminated_tokens(void **state) {
    expect_tokens(*state, "a /*/", "a");
    lexing_expect_log(*state, "1:3: unterminated comment");
    expect_tokens(*state, "R\"x(a)\"\nb", "\"\"");
    lexing_expect_log(*state, "missing closing ')x\"'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEXING_TEST(takes_the_longest_punctuator),
        LEXING_TEST(reads_numbers_and_literals_whole),
        LEXING_TEST(joins_spliced_lines_outside_raw_strings),
        LEXING_TEST(locates_tokens_in_the_physical_text),
        LEXING_TEST(spells_extended_identifiers_in_utf8),
        LEXING_TEST(diagnoses_invalid_tokens),
        LEXING_TEST(reports_unterminated_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

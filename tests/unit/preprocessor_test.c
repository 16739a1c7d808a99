/* Tests of directives, macros, files and their limits. */
#include "tests/unit/lexing_fixture.h"

#include <string.h>

static Preprocessor *start(Lexing *lexing) {
    return preprocessor_new(&lexing->context, &lexing->context.arena, lexing->target,
                            &lexing->options);
}

static TokenRange run(Lexing *lexing, Preprocessor *preprocessor, const char *text) {
    TokenRange range;
    preprocessor_run(preprocessor, lexing_path(lexing, "main.cpp"), text, strlen(text), &range);
    return range;
}

/* The tokens with a space between them; embedded bytes are in braces. */
static const char *spell_tokens(Lexing *lexing, const Preprocessor *preprocessor,
                                TokenRange range) {
    StringBuffer text = {.memory = &lexing->context.memory};
    for (TokenIndex i = range.begin; i + 1 < range.end; ++i) {
        const Token *token = &preprocessor_get_tokens(preprocessor)->items[i];
        if (text.length) string_buffer_append_char(&text, ' ');
        if (token->kind == TOKEN_EMBED)
            string_buffer_format(&text, "{%.*s}", (int)token->embedded->size,
                                 token->embedded->bytes);
        else
            string_buffer_append(&text, token_spelling(token));
    }
    return string_buffer_c_str(&text);
}

static void expect(Lexing *lexing, const char *text, const char *tokens) {
    Preprocessor *preprocessor = start(lexing);
    const char *result = spell_tokens(lexing, preprocessor, run(lexing, preprocessor, text));
    lexing_expect_log(lexing, NULL);
    assert_string_equal(result, tokens);
}

static void expect_report(Lexing *lexing, const char *text, const char *report) {
    Preprocessor *preprocessor = start(lexing);
    run(lexing, preprocessor, text);
    lexing_expect_log(lexing, report);
}

static void macros_rescan_but_never_recurse(void **state) {
    expect(*state, "#define a a b\n#define b a\n#define I(x) x\nI(I(a))", "a a");
    expect(*state, "#define F(x) [x]\n#define G F\nG\n(1) G + F(G)(2)", "[ 1 ] F + [ F ] ( 2 )");
    expect(*state, "#define F(x) x\nF(\n#ifdef F\n1\n#else\n2\n#endif\n)", "1");
}

static void operators_stringize_and_paste(void **state) {
    expect(*state, "#define S(...) #__VA_ARGS__\nS( a/**/+\n'\\n',b ) S()",
           "\"a + '\\\\n',b\" \"\"");
    expect(*state, "#define J(a,b,c) a##b##c\nJ(<,<,=) J(,1,) J(,,) J(L,,'x')", "<<= 1 L'x'");
    expect(*state, "#define E\n#define V(x,...) x##__VA_OPT__(0 x)#__VA_OPT__(x)\nV(1,E) V(1,2)",
           "1 \"\" 10 1 \"1\"");
    expect(*state, "#define G(a,rest...) a,##rest\nG(1) G(2,) G(3,4,5)", "1 2 , 3 , 4 , 5");
}

static void conditionals_choose_one_group(void **state) {
    expect(*state, "#if -1 > 0u and 1 << 40 > 0 && (1 || 1 / 0) && !x && true\na\n#endif", "a");
    expect(*state, "#if 0\n#if 1\n#else\n#endif\n#elifndef x\na\n#elif 1 / 0\nb\n#endif", "a");
    expect(*state, "#if 0\ndon't\nR\"(\n#else\n)\" 1'0 /*\n#else\n*/\n%:else\na\n#endif", "a");
}

static void built_in_macros_describe_the_translation(void **state) {
    expect(*state, "__COUNTER__ __COUNTER__\n#line 70 \"a\\\\b\"\n__LINE__ __FILE__",
           "0 1 70 \"a\\\\b\"");
    expect(*state, "__cplusplus __cpp_constexpr __INT64_C(1) __has_feature(cxx_rtti)",
           "202302L 202211L 1L 1");
    expect(*state,
           "#define A 1\n_Pragma(\"push_macro(\\\"A\\\")\")\n#undef A\nA\n"
           "#pragma pop_macro(\"A\")\nA",
           "A 1");
    Lexing *lexing = *state;
    lexing->target = target_find("arm-none-eabi");
    lexing->options.language = (Language){.is_c = true, .year = 2011};
    expect(lexing, "__STDC_VERSION__ __SIZE_MAX__ __LDBL_MANT_DIG__", "201112L 4294967295U 53");
}

static void options_and_earlier_runs_define_macros(void **state) {
    Lexing *lexing = *state;
    MacroOption macros[] = {{MACRO_DEFINE, "A"},
                            {MACRO_DEFINE, "F(x)=x=2"},
                            {MACRO_DEFINE, "U"},
                            {MACRO_UNDEFINE, "U"}};
    for (size_t i = 0; i < COUNT_OF(macros); ++i)
        vec_push(&lexing->context.arena, &lexing->options.macros, macros[i]);
    Preprocessor *preprocessor = start(lexing);
    run(lexing, preprocessor, "#define B 3\n#define C\n#define G()\n#undef C");
    assert_string_equal(spell_tokens(lexing, preprocessor, run(lexing, preprocessor, "F(A) U B")),
                        "1 = 2 U 3");
    StringList names = preprocessor_get_input_macros(preprocessor);
    assert_int_equal(names.count, 1);
    assert_string_equal(names.items[0], "B");
}

static void includes_follow_the_search_path(void **state) {
    Lexing *lexing = *state;
    lexing_write(lexing, "first/x.h",
                 "\xef\xbb\xbf"
                 "1\r\n#include_next <x.h>");
    lexing_write(lexing, "root/usr/include/c++/9/x.h", "9");
    lexing_write(lexing, "root/usr/include/c++/10/x.h", "10 __has_include_next(<x.h>)");
    lexing_write(lexing, "x.h", "#pragma once\n0");
    lexing->options.sysroot = lexing_path(lexing, "root");
    vec_push(&lexing->context.arena, &lexing->options.include_paths, lexing_path(lexing, "first"));
    expect(lexing, "#include \"x.h\"\n#include \"first/../x.h\"\n#define X <x.h>\n#include X",
           "0 1 10 0");
    expect(lexing, "#include <limits.h>\nINT_MAX", "2147483647");
    expect_report(lexing, "#include <absent>", "/root/usr/include/c++/10, <cxeval>");
}

static void only_a_whole_file_guard_skips_a_file(void **state) {
    lexing_write(*state, "whole.h", "#if !defined(W)\n#define W\nw\n#endif\n");
    lexing_write(*state, "tail.h", "#ifndef T\n#define T\n#endif\nt");
    lexing_write(*state, "else.h", "#ifndef E\n#define E\n#else\ne\n#endif");
    lexing_write(*state, "all.h", "#include \"whole.h\"\n#include \"tail.h\"\n#include \"else.h\"");
    expect(*state, "#include \"all.h\"\n#include \"all.h\"\n#undef W\n#include \"all.h\"",
           "w t t e w t e");
}

static bool reject_file(void *user MAYBE_UNUSED, const char *path MAYBE_UNUSED) { return false; }

static void a_rejected_file_is_missing(void **state) {
    lexing_write(*state, "x.h", "");
    expect(*state, "__has_include(\"x.h\")", "1");
    ((Lexing *)*state)->options.may_read = reject_file;
    expect(*state, "#include <stdckdint.h>\n__has_include(\"x.h\") __has_embed(\"x.h\")", "0 0");
}

static void embed_is_one_token_in_braces(void **state) {
    lexing_write(*state, "data", "abcdef");
    expect(*state,
           "{\n#embed \"data\" __limit__(1 + 2) gnu::offset(1) prefix((x),) suffix(,0,)\n"
           "#embed \"data\"\n#embed \"data\" limit(0) prefix(x) if_empty(-1)",
           "{ ( x ) , {bcd} , 0 , {abcdef} - 1");
    expect(*state, "f(\n#embed \"data\" limit(2)\n)", "f ( 97 , 98 )");
    expect(*state,
           "__has_embed(\"data\") __has_embed(\"data\" limit(0)) __has_embed(\"data\" a::b)",
           "1 2 0");
}

static void printed_text_reads_back_the_same(void **state) {
    Lexing *lexing = *state;
    Preprocessor *first = start(lexing), *second = start(lexing);
    TokenRange range = run(lexing, first,
                           "#define I(x) x\n-I(-)I(a)I(b) I(1)I(.)I(/)I(*) I(L)I('x')\n"
                           "#pragma pack(push, 2)\nc\n#pragma pack(pop)\nd");
    StringBuffer text = {.memory = &lexing->context.memory};
    preprocessor_print(first, range, true, &text);
    assert_string_equal(spell_tokens(lexing, second, run(lexing, second, text.bytes)),
                        "- - a b 1 . / * L 'x' c d");
    for (TokenIndex i = 10; i < 13; ++i)
        assert_int_equal(preprocessor_get_packing(second, i), i == 11 ? 2 : 0);
}

static void errors_are_diagnosed(void **state) {
    static const char *const rows[][2] = {
        {"#error don't  go", "1:2: #error don't  go [ill-formed]"},
        {"#if 1 / 0\n#endif", "1:7: division by zero"},
        {"#if F(1)\n#endif", "'F' is not defined as a function-like macro"},
        {"\n#if 1", "2:2: unterminated conditional directive: missing '#endif'"},
        {"#if 1\n#else\n#elif 1\n#endif", "3:2: '#elif' cannot follow"},
        {"#endif", "without a matching '#if'"},
        {"#define F(a, a)", "duplicate macro parameter"},
        {"#define F(a) #b", "after '#'"},
        {"#define A ## b", "each side"},
        {"#define A 1\n#define A 2", "redefined"},
        {"#define F(a, b) a##b\nF(/, /)", "'//', which is not a valid preprocessing token"},
        {"#define F(a)\nF(1, 2)", "requires 1 argument, but the invocation has 2"},
        {"#define F(a)\nF(1", "missing ')'"},
        {"#embed \"x\" limit(-1)", "negative"},
        {"\xff\xfex", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i) expect_report(*state, rows[i][0], rows[i][1]);
}

static void limits_stop_unbounded_input(void **state) {
    Lexing *lexing = *state;
    lexing_write(lexing, "self.h", "#include \"self.h\"\n#include \"self.h\"");
    expect_report(lexing, "#include \"self.h\"", "-fmax-include-depth=");
    StringBuffer nested = {.memory = &lexing->context.memory};
    string_buffer_append(&nested, "#if ");
    for (int i = 0; i < 100000; ++i) string_buffer_append_char(&nested, '(');
    expect_report(lexing, nested.bytes, "--max-stack=");
    lexing->context.limits.tokens = 1000;
    expect_report(lexing,
                  "#define E\n#define A E E E E E E E E E E\n#define B A A A A A A A A A A\n"
                  "#define C B B B B B B B B B B\nC",
                  "-fmax-tokens=");
    lexing->context.limits.source_size = 1000;
    expect_report(lexing, "#include \"self.h\"", "--max-source-size=");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LEXING_TEST(macros_rescan_but_never_recurse),
        LEXING_TEST(operators_stringize_and_paste),
        LEXING_TEST(conditionals_choose_one_group),
        LEXING_TEST(built_in_macros_describe_the_translation),
        LEXING_TEST(options_and_earlier_runs_define_macros),
        LEXING_TEST(includes_follow_the_search_path),
        LEXING_TEST(only_a_whole_file_guard_skips_a_file),
        LEXING_TEST(a_rejected_file_is_missing),
        LEXING_TEST(embed_is_one_token_in_braces),
        LEXING_TEST(printed_text_reads_back_the_same),
        LEXING_TEST(errors_are_diagnosed),
        LEXING_TEST(limits_stop_unbounded_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* built_in_macro.c: macros with a computed replacement, such as __LINE__, _Pragma and
 * __has_include. */
#include "frontend/preprocess/internal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool replace_token(Preprocessor *pp, Token *token, TokenKind kind,
                          const StringBuffer *spelling) {
    token->kind = kind;
    token->flags |= TOKEN_FROM_MACRO;
    token->spelling = pp_intern(pp, spelling->bytes);
    return true;
}

static bool replace_with_number(Preprocessor *pp, Token *token, int64_t value) {
    StringBuffer *text = pp_get_scratch_buffer(pp);
    string_buffer_append_signed(text, value);
    return replace_token(pp, token, TOKEN_NUMBER, text);
}

static bool replace_with_string(Preprocessor *pp, Token *token, const char *contents) {
    StringBuffer *text = pp_get_scratch_buffer(pp);
    string_buffer_append_char(text, '"');
    pp_append_escaped(text, contents);
    string_buffer_append_char(text, '"');
    pp_charge_tokens(pp, text->length / sizeof(uint64_t), token->loc);
    return replace_token(pp, token, TOKEN_STRING, text);
}

/* ---- Source locations and times ---- */

static Position get_position(Preprocessor *pp, const Token *token) {
    return source_position(&pp->context->sources, token->loc);
}

static bool expand_line(Preprocessor *pp, Token *token) {
    return replace_with_number(pp, token, get_position(pp, token).line);
}

static bool expand_file(Preprocessor *pp, Token *token) {
    return replace_with_string(pp, token, get_position(pp, token).path);
}

static bool expand_file_name(Preprocessor *pp, Token *token) {
    const char *path = get_position(pp, token).path, *slash = strrchr(path, '/');
    return replace_with_string(pp, token, slash ? slash + 1 : path);
}

static bool expand_base_file(Preprocessor *pp, Token *token) {
    return replace_with_string(pp, token, pp->inputs.items[0].source->path);
}

static bool expand_include_level(Preprocessor *pp, Token *token) {
    return replace_with_number(pp, token, pp->input->depth);
}

static bool expand_counter(Preprocessor *pp, Token *token) {
    return replace_with_number(pp, token, pp->counter++);
}

/* The time is sampled once per unit. SOURCE_DATE_EPOCH overrides it, for reproducible builds. */
static bool expand_translation_time(Preprocessor *pp, Token *token) {
    const char *source_date_epoch = getenv("SOURCE_DATE_EPOCH");
    if (!pp->start_time)
        pp->start_time = source_date_epoch ? strtoll(source_date_epoch, NULL, 10) : time(NULL);
    time_t timestamp = pp->start_time;
    struct tm parts;
    char stamp[sizeof "Thu Jan  1 00:00:00 1970\n"];
    if (!(source_date_epoch ? gmtime_r : localtime_r)(&timestamp, &parts) ||
        !asctime_r(&parts, stamp))
        memcpy(stamp, "Thu Jan  1 00:00:00 1970\n", sizeof stamp);
    StringBuffer *text = pp_get_scratch_buffer(pp);
    if (token_is_identifier(token, "__DATE__"))
        string_buffer_format(text, "\"%.7s%.4s\"", stamp + 4, stamp + 20);
    else if (token_is_identifier(token, "__TIME__"))
        string_buffer_format(text, "\"%.8s\"", stamp + 11);
    else
        string_buffer_format(text, "\"%.24s\"", stamp);
    return replace_token(pp, token, TOKEN_STRING, text);
}

/* ---- _Pragma ---- */

/* [cpp.pragma.op] */
static const char *destringize(Preprocessor *pp, const Name *literal) {
    StringBuffer *text = pp_get_scratch_buffer(pp);
    const char *cursor = strchr(literal->text, '"'), *end = strrchr(literal->text, '"');
    while (++cursor < end) {
        cursor += cursor[0] == '\\' && (cursor[1] == '"' || cursor[1] == '\\');
        string_buffer_append_char(text, *cursor);
    }
    return pp_intern(pp, string_buffer_c_str(text))->text;
}

static bool expand_pragma_operator(Preprocessor *pp, Token *token) {
    /* In a macro argument, defer it to the rescan: the argument may be dropped, repeated or
     * moved. */
    if (pp->argument_depth) return true;
    Token operand;
    pp_next(pp, &operand);
    if (operand.kind != TOKEN_LEFT_PAREN)
        return pp_report_expected(pp, &operand, "'(' after _Pragma");
    pp_next(pp, &operand);
    if (operand.kind != TOKEN_STRING) return pp_report_expected(pp, &operand, "a string literal");
    if (!pp_expect(pp, TOKEN_RIGHT_PAREN)) return false;
    if (!pp_charge_tokens(pp, operand.spelling->length / sizeof(uint64_t), token->loc))
        return false;
    Lexer lexer =
        lexer_create_for_fragment(pp->context, pp->language, destringize(pp, operand.spelling));
    pp_handle_pragma(pp, &lexer, token->loc);
    return false;
}

/* ---- Feature queries ---- */

static bool expand_file_query(Preprocessor *pp, Token *token, Directive directive) {
    Loc loc;
    Token opener;
    pp_next(pp, &opener);
    bool is_open = opener.kind == TOKEN_LEFT_PAREN || pp_report_expected(pp, &opener, "'('");
    const Name *header = is_open ? pp_read_header_name(pp, &loc) : NULL;
    return replace_with_number(pp, token,
                               header && pp_expect(pp, TOKEN_RIGHT_PAREN) &&
                                   pp_find_file(pp, directive, header, NULL).file);
}

static bool expand_has_include(Preprocessor *pp, Token *token) {
    return expand_file_query(pp, token, DIRECTIVE_INCLUDE);
}

static bool expand_has_include_next(Preprocessor *pp, Token *token) {
    return expand_file_query(pp, token, DIRECTIVE_INCLUDE_NEXT);
}

static bool expand_has_embed(Preprocessor *pp, Token *token) {
    return replace_with_number(pp, token, pp_expect(pp, TOKEN_LEFT_PAREN) ? pp_has_embed(pp) : 0);
}

/* Reads `(operand)` and returns its concatenated tokens, such as "gnu::packed"; "" after an
 * error. */
static const Name *read_operand(Preprocessor *pp, void (*next)(Preprocessor *, Token *)) {
    StringBuffer text = {.memory = pp->memory};
    if (pp_expect(pp, TOKEN_LEFT_PAREN)) {
        Token token;
        while (next(pp, &token), token.kind != TOKEN_RIGHT_PAREN && token.kind != TOKEN_END) {
            string_buffer_append(&text, token_spelling(&token));
            pp_charge_tokens(pp, strlen(token_spelling(&token)), token.loc);
        }
        if (token.kind == TOKEN_END || !text.length)
            pp_report_expected(pp, &token, text.length ? "')'" : "a name");
    }
    const Name *operand = pp_intern(pp, string_buffer_c_str(&text));
    string_buffer_free(&text);
    return operand;
}

static long query_feature(const Preprocessor *pp, Probe probe, const Name *name) {
    return pp->options->probe ? pp->options->probe(probe, name->text, pp->language) : 0;
}

static bool expand_has_builtin(Preprocessor *pp, Token *token) {
    return replace_with_number(
        pp, token, query_feature(pp, PROBE_BUILTIN, read_operand(pp, pp_next_unexpanded)));
}

static bool expand_has_gnu_attribute(Preprocessor *pp, Token *token) {
    return replace_with_number(pp, token,
                               query_feature(pp, PROBE_GNU_ATTRIBUTE, read_operand(pp, pp_next)));
}

static bool expand_has_standard_attribute(Preprocessor *pp, Token *token) {
    return replace_with_number(
        pp, token, query_feature(pp, PROBE_STANDARD_ATTRIBUTE, read_operand(pp, pp_next)));
}

static bool expand_unsupported_query(Preprocessor *pp, Token *token) {
    read_operand(pp, pp_next_unexpanded);
    return replace_with_number(pp, token, 0);
}

/* Traits such as __is_enum are keywords in Clang, and libraries detect them with this macro. */
static bool expand_is_identifier(Preprocessor *pp, Token *token) {
    const Name *name = read_operand(pp, pp_next_unexpanded);
    bool is_trait = !strncmp(name->text, "__", 2) && strncmp(name->text, "__builtin_", 10) != 0 &&
                    query_feature(pp, PROBE_BUILTIN, name);
    return replace_with_number(pp, token, !pp_get_symbol(pp, name)->keyword && !is_trait);
}

static bool is_feature(Preprocessor *pp, const char *name, bool counts_extensions) {
    enum { EXTENSION = 9998, NEVER = 9999 };
    static const struct {
        char name[44];
        uint16_t c_year, cxx_year;
    } features[] = {
#define FEATURE(name, c_year, cxx_year) {#name, c_year, cxx_year},
#include "frontend/preprocess/features.def"
    };
    for (size_t i = 0; i < COUNT_OF(features); ++i) {
        if (strcmp(features[i].name, name) != 0) continue;
        int year = pp->language.is_c ? features[i].c_year : features[i].cxx_year;
        return year <= pp->language.year || (counts_extensions && year != NEVER);
    }
    /* The older traits are also features, named without the leading underscores. */
    if (pp->language.is_c) return false;
    StringBuffer *trait = pp_get_scratch_buffer(pp);
    string_buffer_format(trait, "__%s", name);
    return query_feature(pp, PROBE_BUILTIN, pp_intern(pp, trait->bytes));
}

static bool expand_has_feature(Preprocessor *pp, Token *token) {
    const Name *name = read_operand(pp, pp_next_unexpanded);
    size_t length = name->length;
    if (length > 4 && !strncmp(name->text, "__", 2) && !strcmp(name->text + length - 2, "__"))
        name = name_intern(&pp->context->names, name->text + 2, length - 4);
    bool counts_extensions = token_is_identifier(token, "__has_extension");
    return replace_with_number(pp, token, is_feature(pp, name->text, counts_extensions));
}

static void define_built_in(Preprocessor *pp, const char *name, BuiltInMacro *compute) {
    Macro macro = {.name = pp_intern(pp, name), .compute = compute, .form = MACRO_BUILT_IN};
    pp_get_symbol(pp, macro.name)->macro = arena_copy(pp->arena, &macro, sizeof macro);
}

void pp_define_built_in_macros(Preprocessor *pp) {
    define_built_in(pp, "__LINE__", expand_line);
    define_built_in(pp, "__FILE__", expand_file);
    define_built_in(pp, "__FILE_NAME__", expand_file_name);
    define_built_in(pp, "__BASE_FILE__", expand_base_file);
    define_built_in(pp, "__INCLUDE_LEVEL__", expand_include_level);
    define_built_in(pp, "__COUNTER__", expand_counter);
    define_built_in(pp, "__DATE__", expand_translation_time);
    define_built_in(pp, "__TIME__", expand_translation_time);
    define_built_in(pp, "__TIMESTAMP__", expand_translation_time);
    define_built_in(pp, "_Pragma", expand_pragma_operator);
    define_built_in(pp, "__has_include", expand_has_include);
    define_built_in(pp, "__has_include_next", expand_has_include_next);
    define_built_in(pp, "__has_embed", expand_has_embed);
    define_built_in(pp, "__has_builtin", expand_has_builtin);
    define_built_in(pp, "__has_constexpr_builtin", expand_has_builtin);
    define_built_in(pp, "__has_attribute", expand_has_gnu_attribute);
    define_built_in(pp, pp->language.is_c ? "__has_c_attribute" : "__has_cpp_attribute",
                    expand_has_standard_attribute);
    define_built_in(pp, "__has_feature", expand_has_feature);
    define_built_in(pp, "__has_extension", expand_has_feature);
    define_built_in(pp, "__has_warning", expand_unsupported_query);
    define_built_in(pp, "__has_declspec_attribute", expand_unsupported_query);
    define_built_in(pp, "__building_module", expand_unsupported_query);
    define_built_in(pp, "__is_identifier", expand_is_identifier);
}

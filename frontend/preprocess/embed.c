/* embed.c: #embed and __has_embed, [cpp.embed]. */
#include "frontend/preprocess/internal.h"

#include <stdio.h>
#include <string.h>

/* Parameters that take tokens precede those that take a number. */
typedef enum EmbedParameter {
    PREFIX,
    SUFFIX,
    IF_EMPTY,
    UNKNOWN,
    LIMIT,
    OFFSET,
    PARAMETER_COUNT
} EmbedParameter;

typedef struct EmbedRequest {
    const Name *header;
    Loc loc;
    bool is_specified[PARAMETER_COUNT];
    uint64_t numbers[PARAMETER_COUNT];
    TokenRange clauses[PARAMETER_COUNT];
    TokenList tokens; /* the tokens of all clauses */
    const Name *unknown;
} EmbedRequest;

static EmbedParameter find_parameter(const char *name) {
    static const struct {
        char name[sizeof "clang::offset"];
        EmbedParameter parameter;
    } parameters[] = {{"prefix", PREFIX},       {"suffix", SUFFIX}, {"if_empty", IF_EMPTY},
                      {"limit", LIMIT},         {"offset", OFFSET}, {"gnu::offset", OFFSET},
                      {"clang::offset", OFFSET}};
    for (size_t i = 0; i < COUNT_OF(parameters); ++i)
        if (!strcmp(name, parameters[i].name)) return parameters[i].parameter;
    return UNKNOWN;
}

/* Appends `word` without enclosing double underscores: __limit__ becomes limit. */
static void append_normalized_name(StringBuffer *text, const Name *word) {
    size_t underscore_count = word->length > 4 && !strncmp(word->text, "__", 2) &&
                                      !strcmp(word->text + word->length - 2, "__")
                                  ? 2
                                  : 0;
    string_buffer_append_bytes(text, word->text + underscore_count,
                               word->length - 2 * underscore_count);
}

/* `token` holds the name's first token on entry, and the token after the name on return. Returns
 * NULL after an error. */
static const Name *read_parameter_name(Preprocessor *pp, Token *token) {
    const Name *vendor = NULL;
    for (; token->kind == TOKEN_IDENTIFIER; pp_next(pp, token)) {
        const Name *word = token->spelling;
        pp_next(pp, token);
        if (token->kind == TOKEN_COLON_COLON && !vendor) {
            vendor = word;
            continue;
        }
        StringBuffer *text = pp_get_scratch_buffer(pp);
        if (vendor) {
            append_normalized_name(text, vendor);
            string_buffer_append(text, "::");
        }
        append_normalized_name(text, word);
        return pp_intern(pp, text->bytes);
    }
    pp_report_expected(pp, token, "the name of an '#embed' parameter");
    return NULL;
}

static bool read_clause(Preprocessor *pp, EmbedRequest *request, EmbedParameter parameter,
                        const Name *name, Loc loc) {
    if (parameter < LIMIT) {
        TokenIndex begin = request->tokens.count;
        if (!pp_read_parenthesized(pp, &request->tokens)) return false;
        request->clauses[parameter] = (TokenRange){begin, request->tokens.count};
        return true;
    }
    ConditionValue value;
    if (!pp_evaluate(pp, TOKEN_RIGHT_PAREN, &value)) return false;
    request->numbers[parameter] = value.bits;
    return value.is_unsigned || (int64_t)value.bits >= 0 ||
           pp_report(pp, loc, PARTIAL_DIAGNOSTIC(msg_negative_embed_parameter, arg_name(name)));
}

static bool read_request(Preprocessor *pp, TokenKind end, EmbedRequest *request) {
    *request = (EmbedRequest){.numbers[LIMIT] = UINT64_MAX, .tokens = pp_acquire_buffer(pp)};
    request->header = pp_read_header_name(pp, &request->loc);
    if (!request->header) return false;
    Token token;
    for (pp_next(pp, &token); token.kind != end;) {
        Loc loc = token.loc;
        const Name *name = read_parameter_name(pp, &token);
        if (!name) return false;
        EmbedParameter parameter = find_parameter(name->text);
        if (parameter == UNKNOWN) {
            request->unknown = name;
            if (token.kind != TOKEN_LEFT_PAREN) continue;
        } else if (request->is_specified[parameter]) {
            return pp_report(pp, loc,
                             PARTIAL_DIAGNOSTIC(msg_repeated_embed_parameter, arg_name(name)));
        }
        request->is_specified[parameter] = true;
        if (token.kind != TOKEN_LEFT_PAREN) return pp_report_expected(pp, &token, "'('");
        if (!read_clause(pp, request, parameter, name, loc)) return false;
        pp_next(pp, &token);
    }
    return true;
}

/* Loads at most `limit` of the requested bytes into `data`. */
static bool load_resource(Preprocessor *pp, const EmbedRequest *request, FoundFile found,
                          uint64_t limit, Embedded *data) {
    uint64_t offset = request->numbers[OFFSET], end;
    if (limit > request->numbers[LIMIT]) limit = request->numbers[LIMIT];
    if (__builtin_add_overflow(offset, limit, &end)) end = UINT64_MAX;
    if (!found.file || !pp_read_file(pp, found, end, request->loc)) return false;
    if (end > found.file->size) end = found.file->size;
    if (offset > end) offset = end;
    *data = (Embedded){(const unsigned char *)found.file->bytes + offset, end - offset};
    return pp_charge_bytes(pp, end, request->loc);
}

static void add_clause(Preprocessor *pp, const EmbedRequest *request, EmbedParameter parameter,
                       TokenList *out) {
    TokenRange range = request->clauses[parameter];
    for (TokenIndex i = range.begin; i < range.end; ++i)
        vec_push(pp->memory, out, request->tokens.items[i]);
}

/* Scans `tokens` backwards for the innermost open bracket, and returns its kind, or TOKEN_END if
 * there is none. `*depth` is the nesting depth inside closed brackets. */
static TokenKind find_open_bracket(const TokenList *tokens, uint32_t *depth) {
    for (uint32_t i = tokens->count; i--;) {
        TokenKind kind = tokens->items[i].kind;
        bool opens =
            kind == TOKEN_LEFT_BRACE || kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET;
        if (!*depth && kind == TOKEN_EMBED) return TOKEN_LEFT_BRACE;
        if (!*depth && (opens || kind == TOKEN_LESS || kind == TOKEN_SEMICOLON)) return kind;
        *depth += (kind == TOKEN_RIGHT_BRACE || kind == TOKEN_RIGHT_PAREN ||
                   kind == TOKEN_RIGHT_BRACKET) -
                  opens;
    }
    return TOKEN_END;
}

static bool starts_braced_element(const Preprocessor *pp, const TokenList *prefix) {
    TokenKind before = prefix->count ? vec_last(prefix).kind : vec_last(&pp->output).kind;
    if (before != TOKEN_LEFT_BRACE && before != TOKEN_COMMA) return false;
    uint32_t depth = 0;
    TokenKind open = find_open_bracket(prefix, &depth);
    return (open == TOKEN_END ? find_open_bracket(&pp->output, &depth) : open) == TOKEN_LEFT_BRACE;
}

static bool ends_element(const Preprocessor *pp, const TokenList *suffix) {
    if (suffix->count)
        return suffix->items->kind == TOKEN_COMMA || suffix->items->kind == TOKEN_RIGHT_BRACE;
    const char *next = pp->input->lexer.cursor + strspn(pp->input->lexer.cursor, " \t\r\n");
    return *next == '/' ? next[1] == '/' || next[1] == '*'
                        : !*next || !strchr("+-*%<>=!&|^?[", *next);
}

static void add_numbers(Preprocessor *pp, Embedded data, Token token, TokenList *out) {
    for (size_t i = 0; i < data.size; ++i) {
        char digits[sizeof "255"];
        snprintf(digits, sizeof digits, "%u", data.bytes[i]);
        if (i) vec_push(pp->memory, out, (Token){TOKEN_COMMA, token.flags, token.loc});
        vec_push(pp->memory, out,
                 (Token){TOKEN_NUMBER, token.flags, token.loc, {pp_intern(pp, digits)}});
    }
}

/* The data is one TOKEN_EMBED if it forms whole elements of a braced list. Elsewhere each byte is a
 * separate number. */
static void add_resource(Preprocessor *pp, const EmbedRequest *request, TokenList *out) {
    FoundFile found = pp_require_file(pp, DIRECTIVE_EMBED, request->header, request->loc);
    Embedded data;
    if (!load_resource(pp, request, found, UINT64_MAX, &data)) return;
    if (!data.size) {
        add_clause(pp, request, IF_EMPTY, out);
        return;
    }
    add_clause(pp, request, PREFIX, out);
    TokenList suffix = pp_acquire_buffer(pp);
    add_clause(pp, request, SUFFIX, &suffix);
    Token block = {TOKEN_EMBED, pp->input->lexer.flags | TOKEN_AFTER_SPACE, (uint32_t)request->loc,
                   .embedded = arena_copy(pp->arena, &data, sizeof data)};
    if (starts_braced_element(pp, out) && ends_element(pp, &suffix))
        vec_push(pp->memory, out, block);
    else
        add_numbers(pp, data, block, out);
    pp_release_buffer(pp, suffix);
    add_clause(pp, request, SUFFIX, out);
}

TokenList pp_handle_embed(Preprocessor *pp) {
    TokenList out = pp_acquire_buffer(pp);
    EmbedRequest request;
    if (read_request(pp, TOKEN_END, &request)) {
        if (request.unknown)
            pp_report(pp, request.loc,
                      PARTIAL_DIAGNOSTIC(msg_unknown_embed_parameter, arg_name(request.unknown)));
        else
            add_resource(pp, &request, &out);
    }
    pp_release_buffer(pp, request.tokens);
    return out;
}

EmbedStatus pp_has_embed(Preprocessor *pp) {
    EmbedRequest request;
    Embedded data;
    bool is_found =
        read_request(pp, TOKEN_RIGHT_PAREN, &request) && !request.unknown &&
        load_resource(pp, &request, pp_find_file(pp, DIRECTIVE_EMBED, request.header, NULL), 1,
                      &data);
    pp_release_buffer(pp, request.tokens);
    return !is_found ? EMBED_NOT_FOUND : data.size ? EMBED_FOUND : EMBED_EMPTY;
}

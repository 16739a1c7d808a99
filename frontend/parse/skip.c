/* skip.c: finding where a construct ends from its tokens alone, to defer it or to recover from an
 * error in it. */
#include "frontend/parse/parser.h"

#include <string.h>

/* Braces take precedence over other brackets, so an unmatched `(` affects one block at most. */
TokenIndex find_brackets_end(const Parser *parser, TokenIndex at) {
    TokenKind opener = get_kind_at(parser, at), closer = opener + 1;
    if (!token_opens_bracket(opener)) return 0;
    for (uint32_t open = 0, braces = 0; at < parser->end; ++at) {
        TokenKind kind = parser->tokens[at].kind;
        if (kind == opener) {
            ++open;
        } else if (kind == closer) {
            if (--open == 0) return at + 1;
        } else if (kind == TOKEN_LEFT_BRACE) {
            ++braces;
        } else if (kind == TOKEN_RIGHT_BRACE && braces-- == 0) {
            break;
        }
    }
    return 0;
}

static uint32_t get_indentation(const Parser *parser, TokenIndex at) {
    while (at > 1 && !(parser->tokens[at].flags & TOKEN_STARTS_LINE)) --at;
    return source_position(&parser->unit->context->sources, parser->tokens[at].loc).column;
}

static bool is_leading_brace(const Parser *parser, TokenIndex at) {
    const Token *token = &parser->tokens[at];
    return token->kind == TOKEN_RIGHT_BRACE && (token->flags & TOKEN_STARTS_LINE);
}

/* For an unclosed `{`: the `}` that matches it by indentation, or 0. */
static TokenIndex find_closer_by_indentation(const Parser *parser, TokenIndex opener) {
    uint32_t indentation = get_indentation(parser, opener);
    for (TokenIndex at = opener + 1; at < parser->end; ++at)
        if (is_leading_brace(parser, at) && get_indentation(parser, at) <= indentation) return at;
    return 0;
}

/* The `{` inside `outer` that consumes the `}` indented to match `outer`; or else `outer`. */
static TokenIndex find_likely_unclosed(const Parser *parser, TokenIndex outer) {
    TokenIndex closer = find_closer_by_indentation(parser, outer);
    if (!closer) return outer;
    TokenIndex at = closer;
    for (uint32_t open = 1; open && --at > outer;)
        open += (parser->tokens[at].kind == TOKEN_RIGHT_BRACE) -
                (parser->tokens[at].kind == TOKEN_LEFT_BRACE);
    return at;
}

static void report_unclosed(Parser *parser) {
    bool is_explained = parser->kind == TOKEN_LEFT_BRACE && !parser->is_tentative;
    TokenIndex suspect = is_explained ? find_likely_unclosed(parser, parser->at) : parser->at;
    syntax_error(parser,
                 PARTIAL_DIAGNOSTIC(msg_unclosed, arg_string(token_kind_name(parser->kind))));
    if (suspect != parser->at)
        report_note(parser, parser->tokens[suspect].loc,
                    PARTIAL_DIAGNOSTIC(note_unclosed_by_indentation));
}

void skip_brackets(Parser *parser) {
    TokenIndex after = find_brackets_end(parser, parser->at);
    if (after)
        move_to(parser, after);
    else if (token_opens_bracket(parser->kind))
        report_unclosed(parser);
    else
        expect(parser, TOKEN_LEFT_PAREN);
}

static void skip_block(Parser *parser) {
    if (parser->kind == TOKEN_LEFT_BRACE)
        skip_brackets(parser);
    else
        expect(parser, TOKEN_LEFT_BRACE);
}

static void skip_token_or_brackets(Parser *parser) {
    if (token_opens_bracket(parser->kind))
        skip_brackets(parser);
    else
        advance(parser);
}

static bool at_end_of_group(const Parser *parser) {
    return parser->kind == TOKEN_END || token_closes_bracket(parser->kind);
}

static void skip_handlers(Parser *parser) {
    while (accept(parser, TOKEN_CATCH)) {
        skip_brackets(parser);
        skip_block(parser);
    }
}

int count_semicolons(const Parser *parser) {
    if (!find_brackets_end(parser, parser->at)) return 0;
    int count = 0;
    for (TokenIndex at = parser->at + 1; at;) {
        TokenKind kind = get_kind_at(parser, at);
        if (kind == TOKEN_END || token_closes_bracket(kind)) break;
        count += kind == TOKEN_SEMICOLON;
        at = token_opens_bracket(kind) ? find_brackets_end(parser, at) : at + 1;
    }
    return count;
}

static Syntax *finish_deferred(Parser *parser, Syntax *tokens, SyntaxFlags flags,
                               const Syntax *declaration) {
    tokens->flags = flags;
    if (!parser->has_failed) action_defer(parser->sema, tokens, declaration);
    return tokens;
}

Syntax *skip_parenthesized(Parser *parser) {
    Syntax *tokens = node_begin(parser, SYNTAX_TOKENS);
    skip_brackets(parser);
    tokens->range = (TokenRange){tokens->at + 1, parser->at - 1};
    return tokens;
}

Syntax *defer_noexcept_condition(Parser *parser) {
    return finish_deferred(parser, skip_parenthesized(parser), SYN_COMPLETE_CLASS, NULL);
}

static int count_opened_angles(const Parser *parser, TokenIndex at) {
    switch (get_kind_at(parser, at)) {
    case TOKEN_GREATER: return -1;
    case TOKEN_SHIFT_RIGHT: return -2;
    case TOKEN_LESS: return parser->tokens[at - 1].kind != TOKEN_NUMBER;
    default: return 0;
    }
}

/* Whether the `[` at `at` begins a lambda with a template head, rather than a subscript. */
static bool starts_lambda_template(const Parser *parser, TokenIndex at) {
    TokenIndex after =
        get_kind_at(parser, at) == TOKEN_LEFT_BRACKET ? find_brackets_end(parser, at) : 0;
    if (!after || get_kind_at(parser, after) != TOKEN_LESS) return false;
    TokenKind before = parser->tokens[at - 1].kind;
    if (after == at + 2) return before != TOKEN_OPERATOR;
    return before != TOKEN_IDENTIFIER && before != TOKEN_THIS && before != TOKEN_STRING &&
           before != TOKEN_NUMBER && before != TOKEN_GREATER && before != TOKEN_SHIFT_RIGHT &&
           before != TOKEN_PLUS_PLUS && before != TOKEN_MINUS_MINUS &&
           !token_closes_bracket(before);
}

/* The token after the one at `at`, after the brackets that it opens, or after the lambda with a
 * template head that it begins, whose `,` and `=` are its own. 0 if brackets are not closed. */
static TokenIndex find_initializer_part_end(const Parser *parser, TokenIndex at) {
    TokenIndex after =
        token_opens_bracket(get_kind_at(parser, at)) ? find_brackets_end(parser, at) : at + 1;
    if (!starts_lambda_template(parser, at)) return after;
    int open = 0;
    for (at = after; at;) {
        TokenKind kind = get_kind_at(parser, at);
        if (kind == TOKEN_END || kind == TOKEN_SEMICOLON || token_closes_bracket(kind)) break;
        if (kind == TOKEN_LEFT_BRACE &&
            (open <= 0 || parser->tokens[at - 1].kind == TOKEN_RIGHT_PAREN))
            return find_brackets_end(parser, at);
        open += count_opened_angles(parser, at);
        at = token_opens_bracket(kind) ? find_brackets_end(parser, at) : at + 1;
    }
    return after;
}

static void skip_initializer_part(Parser *parser) {
    TokenIndex after = find_initializer_part_end(parser, parser->at);
    if (after > parser->at + 1)
        move_to(parser, after);
    else
        skip_token_or_brackets(parser);
}

/* A comma separates template arguments if a `>` closes them before the next declarator's `=`: an
 * argument cannot hold one. Returns where they close, or 0. */
static TokenIndex find_enclosing_arguments_end(const Parser *parser, TokenIndex at) {
    for (int open = 0; at;) {
        TokenKind kind = get_kind_at(parser, at);
        if (kind == TOKEN_END || kind == TOKEN_EQUAL || kind == TOKEN_SEMICOLON ||
            token_closes_bracket(kind))
            break;
        open += count_opened_angles(parser, at);
        if (open < 0) return at;
        at = find_initializer_part_end(parser, at);
    }
    return 0;
}

Syntax *defer_initializer(Parser *parser, SyntaxFlags flags) {
    Syntax *tokens = node_begin(parser, SYNTAX_TOKENS);
    bool has_angle = false;
    TokenIndex arguments_end = 0;
    for (; parser->kind != TOKEN_SEMICOLON && !at_end_of_group(parser);
         skip_initializer_part(parser)) {
        has_angle |= parser->kind == TOKEN_LESS;
        if (parser->kind != TOKEN_COMMA || parser->at < arguments_end) continue;
        arguments_end = has_angle ? find_enclosing_arguments_end(parser, parser->at) : 0;
        if (!arguments_end) break;
    }
    if (parser->at == tokens->at) report_expected(parser, "an expression");
    return finish_deferred(parser, node_finish(parser, tokens), flags, NULL);
}

/* A `{` opens the body where it follows a whole mem-initializer. */
static void skip_member_initializers(Parser *parser) {
    bool is_whole = false;
    while (!(is_whole && parser->kind == TOKEN_LEFT_BRACE) && parser->kind != TOKEN_SEMICOLON &&
           !at_end_of_group(parser)) {
        bool is_type = accept(parser, TOKEN_DECLTYPE);
        is_whole = !is_type && (parser->kind == TOKEN_LEFT_PAREN ||
                                parser->kind == TOKEN_LEFT_BRACE || parser->kind == TOKEN_ELLIPSIS);
        skip_token_or_brackets(parser);
    }
}

Syntax *defer_body(Parser *parser, const Syntax *declaration) {
    Syntax *tokens = node_begin(parser, SYNTAX_TOKENS);
    bool is_try = accept(parser, TOKEN_TRY);
    if (accept(parser, TOKEN_COLON)) skip_member_initializers(parser);
    skip_block(parser);
    if (is_try) skip_handlers(parser);
    return finish_deferred(parser, node_finish(parser, tokens), SYN_HAS_BODY | SYN_COMPLETE_CLASS,
                           declaration);
}

static bool continues_after_block(const Parser *parser) {
    TokenKind kind = parser->kind;
    return kind == TOKEN_SEMICOLON || kind == TOKEN_ELSE || kind == TOKEN_CATCH ||
           (kind != TOKEN_END && !(parser->tokens[parser->at].flags & TOKEN_STARTS_LINE));
}

/* Whether the `(` or `[` here matches a closing bracket beyond the end of its statement. */
static bool spans_statements(const Parser *parser) {
    TokenKind before = parser->tokens[parser->at - 1].kind;
    return before != TOKEN_FOR && before != TOKEN_IF && before != TOKEN_SWITCH &&
           before != TOKEN_CONSTEXPR && count_semicolons(parser);
}

static TokenIndex find_invalid_part_end(const Parser *parser) {
    TokenIndex after = find_brackets_end(parser, parser->at);
    if (parser->kind != TOKEN_LEFT_BRACE)
        return after && !spans_statements(parser) ? after : parser->at + 1;
    if (after) return after;
    TokenIndex closer = find_closer_by_indentation(parser, parser->at);
    return closer ? closer + 1 : parser->end;
}

/* A literal with no closing quote includes the rest of its line. */
static bool contains_semicolon(const Token *token) {
    return token->kind == TOKEN_OTHER && strchr(token_spelling(token), ';');
}

static bool may_be_declared_name(const Parser *parser) {
    TokenKind next = peek(parser, 1);
    return parser->kind == TOKEN_IDENTIFIER &&
           (token_opens_bracket(next) || next == TOKEN_EQUAL || next == TOKEN_SEMICOLON ||
            next == TOKEN_COMMA || next == TOKEN_COLON);
}

void recover(Parser *parser, TokenIndex start) {
    TokenIndex failed_at = parser->at;
    parser->has_failed = false;
    move_to(parser, action_is_stopped(parser->sema) ? parser->end : start);
    while (parser->kind != TOKEN_END) {
        TokenKind kind = parser->kind;
        if (kind == TOKEN_RIGHT_BRACE && parser->at > start) return;
        const Token *token = &parser->tokens[parser->at];
        if (parser->at > start && may_be_declared_name(parser))
            action_suppress_undeclared(parser->sema, token->spelling);
        move_to(parser, find_invalid_part_end(parser));
        if (parser->at < failed_at) continue;
        if (contains_semicolon(token)) return;
        if (kind == TOKEN_SEMICOLON && parser->kind != TOKEN_ELSE) return;
        if (kind == TOKEN_RIGHT_BRACE) return;
        if (kind == TOKEN_LEFT_BRACE && !continues_after_block(parser)) return;
    }
}

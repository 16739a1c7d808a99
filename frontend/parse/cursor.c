/* cursor.c: token consumption, syntax errors and tentative parsing. */
#include "frontend/parse/parser.h"

Parser parser_make(const ParseUnit *unit, Arena *arena, TokenRange range) {
    Parser parser = {unit,           unit->sema,          arena,
                     unit->language, unit->tokens->items, .end = range.end};
    move_to(&parser, range.begin);
    return parser;
}

Parser *parser_new(Arena *parser_arena, const ParseUnit *unit, Arena *arena, TokenRange range) {
    Parser parser = parser_make(unit, arena, range);
    return arena_copy(parser_arena, &parser, sizeof parser);
}

void move_to(Parser *parser, TokenIndex at) {
    parser->at = at;
    parser->kind = get_kind_at(parser, at);
}

bool at_word(const Parser *parser, const char *word) {
    return parser->kind == TOKEN_IDENTIFIER && name_is(parser->tokens[parser->at].spelling, word);
}

static void mark_failed(Parser *parser) {
    parser->has_failed = true;
    parser->kind = TOKEN_END;
}

const char *find_unsupported_construct(const Parser *parser) {
    if (!language_is_cxx_since(parser->language, 2026)) return NULL;
    TokenKind next = peek(parser, 1);
    switch (parser->kind) {
    case TOKEN_CARET: return next == TOKEN_CARET ? "reflections" : NULL;
    case TOKEN_LEFT_BRACKET: return next == TOKEN_COLON ? "splices" : NULL;
    case TOKEN_TEMPLATE: return next == TOKEN_FOR ? "expansion statements" : NULL;
    case TOKEN_CONSTEVAL: return next == TOKEN_LEFT_BRACE ? "consteval blocks" : NULL;
    default: return at_word(parser, "contract_assert") ? "contracts" : NULL;
    }
}

bool report_unsupported_construct(Parser *parser, const char *construct) {
    if (construct)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_unsupported_syntax, arg_string(construct)));
    return construct;
}

void syntax_error(Parser *parser, const PartialDiagnostic *partial) {
    bool is_reported = !parser->is_tentative || partial->message->reason == REASON_LIMIT;
    if (parser->has_failed || !is_reported) {
        mark_failed(parser);
        return;
    }
    if (parser->kind == TOKEN_OTHER)
        action_report_invalid_token(parser->sema, parser->at, partial);
    else
        report_error(parser, get_current_loc(parser), partial);
    mark_failed(parser);
}

/* The token just past a deferred range is still shown in the diagnostic. */
static void report_unexpected_token(Parser *parser, const char *what, const Message *before_token,
                                    const Message *at_end) {
    const Token *token = &parser->tokens[parser->at];
    if (parser->at >= parser->unit->tokens->count || token->kind == TOKEN_END)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(*at_end, arg_string(what)));
    else
        syntax_error(parser, PARTIAL_DIAGNOSTIC(*before_token, arg_string(what),
                                                arg_string(token_spelling(token))));
}

void report_expected(Parser *parser, const char *what) {
    report_unexpected_token(parser, what, &msg_expected, &msg_expected_at_end);
}

void expect(Parser *parser, TokenKind kind) {
    if (accept(parser, kind)) return;
    report_unexpected_token(parser, token_kind_name(kind), &msg_expected_token,
                            &msg_expected_token_at_end);
}

const Name *expect_identifier(Parser *parser) {
    const Name *name =
        parser->kind == TOKEN_IDENTIFIER ? parser->tokens[parser->at].spelling : NULL;
    if (!accept(parser, TOKEN_IDENTIFIER)) report_expected(parser, "a name");
    return name;
}

void report_missing(Parser *parser, TokenKind kind) {
    const Token *last = &parser->tokens[parser->at - 1];
    report_error(parser, last->loc,
                 PARTIAL_DIAGNOSTIC(msg_missing_token, arg_string(token_kind_name(kind)),
                                    arg_string(token_spelling(last))));
}

void expect_semicolon(Parser *parser) {
    if (accept(parser, TOKEN_SEMICOLON) || parser->has_failed) return;
    if (is_c(parser) && parser->kind == TOKEN_RIGHT_BRACE &&
        action_get_region(parser->sema).kind == REGION_CLASS) {
        report_warning(parser, get_current_loc(parser),
                       PARTIAL_DIAGNOSTIC(msg_last_member_missing_semicolon));
        return;
    }
    bool ends_line = parser->kind == TOKEN_END || parser->kind == TOKEN_RIGHT_BRACE ||
                     (parser->tokens[parser->at].flags & TOKEN_STARTS_LINE);
    if (!ends_line || parser->is_tentative || parser->kind == TOKEN_OTHER) {
        expect(parser, TOKEN_SEMICOLON);
        return;
    }
    report_missing(parser, TOKEN_SEMICOLON);
}

void correct_keyword_typo(Parser *parser, bool may_be_call) {
    if (parser->kind != TOKEN_IDENTIFIER || parser->is_tentative) return;
    const Token *token = &parser->tokens[parser->at];
    TokenKind next = peek(parser, 1);
    bool is_before_word = (next >= TOKEN_IDENTIFIER && next <= TOKEN_STRING) ||
                          (next >= TOKEN_AUTO && next != TOKEN_ATTRIBUTE && next != TOKEN_ASM);
    bool is_before_arguments = next == TOKEN_LEFT_PAREN || next == TOKEN_LESS;
    if ((token->flags & TOKEN_IN_SYSTEM_HEADER) ||
        !(is_before_word || (is_before_arguments && !may_be_call)))
        return;
    TokenKind keyword = action_correct_keyword(parser->sema, parser->at);
    if (!keyword) return;
    report_error(parser, token->loc,
                 PARTIAL_DIAGNOSTIC(msg_misspelt_keyword, arg_name(token->spelling),
                                    arg_string(token_kind_name(keyword))));
    parser->kind = keyword;
    parser->seen = (SeenName){0};
}

bool can_descend(Parser *parser) {
    if (!parser->has_failed && !action_can_recurse(parser->sema, get_current_loc(parser)))
        mark_failed(parser);
    return !parser->has_failed;
}

Brackets open_brackets(Parser *parser, TokenKind opener) {
    Brackets brackets = {parser->at, opener, parser->is_in_angles};
    uint64_t limit = parser->unit->context->limits.nesting;
    if (++parser->depth > limit)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_nested_too_deeply, arg_unsigned(limit)));
    if (can_descend(parser)) expect(parser, opener);
    parser->is_in_angles = opener == TOKEN_LESS;
    return brackets;
}

bool at_closing_angle(const Parser *parser) {
    TokenKind kind = parser->kind;
    return kind == TOKEN_GREATER || kind == TOKEN_SHIFT_RIGHT || kind == TOKEN_GREATER_EQUAL ||
           kind == TOKEN_SHIFT_RIGHT_EQUAL;
}

/* Consumes the first `>` of a longer token, [temp.names]. */
static bool split_angle(Parser *parser) {
    switch (parser->kind) {
    case TOKEN_SHIFT_RIGHT: parser->kind = TOKEN_GREATER; return true;
    case TOKEN_GREATER_EQUAL: parser->kind = TOKEN_EQUAL; return true;
    case TOKEN_SHIFT_RIGHT_EQUAL: parser->kind = TOKEN_GREATER_EQUAL; return true;
    default: return false;
    }
}

static TokenKind get_closer(Brackets brackets) {
    return brackets.opener == TOKEN_LESS ? TOKEN_GREATER : brackets.opener + 1;
}

void require_closer(Parser *parser, Brackets brackets) {
    if (parser->has_failed || parser->kind == get_closer(brackets)) return;
    expect(parser, get_closer(brackets));
    if (!parser->is_tentative)
        report_note(
            parser, parser->tokens[brackets.at].loc,
            PARTIAL_DIAGNOSTIC(note_to_match, arg_string(token_kind_name(brackets.opener))));
}

void close_brackets(Parser *parser, Brackets brackets) {
    --parser->depth;
    parser->is_in_angles = brackets.was_in_angles;
    if (accept(parser, get_closer(brackets))) return;
    if (brackets.opener != TOKEN_LESS || !split_angle(parser)) require_closer(parser, brackets);
}

void tentative_parse_begin(Parser *parser, TentativeParse *tentative) {
    *tentative = (TentativeParse){*parser, action_get_scope(parser->sema)};
    parser->is_tentative = true;
}

bool tentative_parse_end(Parser *parser, const TentativeParse *tentative, bool is_expected) {
    if (is_expected && !parser->has_failed) {
        parser->is_tentative = tentative->before.is_tentative;
        parser->may_be_expression = tentative->before.may_be_expression;
        return true;
    }
    *parser = tentative->before;
    action_set_scope(parser->sema, tentative->scope);
    return false;
}

Syntax *node_begin(Parser *parser, SyntaxKind kind) {
    TokenIndex at = parser->at < parser->end ? parser->at : parser->end - 1;
    return syntax_new(parser->arena, kind, at);
}

Syntax *node_begin_around(Parser *parser, SyntaxKind kind, const Syntax *first) {
    Syntax *node = node_begin(parser, kind);
    node->range.begin = first->range.begin;
    return node;
}

Syntax *node_finish(const Parser *parser, Syntax *node) {
    node->range.end = parser->at;
    return node;
}

void list_add(SyntaxList *list, Syntax *items) {
    if (!items) return;
    *(list->last ? &list->last->next : &list->first) = items;
    while (items->next) items = items->next;
    list->last = items;
}

Syntax *parse_optional_expansion(Parser *parser, Syntax *item) {
    if (parser->kind != TOKEN_ELLIPSIS) return item;
    Syntax *expansion = node_begin_around(parser, SYNTAX_EXPANSION, item);
    expansion->operand = item;
    advance(parser);
    return node_finish(parser, expansion);
}

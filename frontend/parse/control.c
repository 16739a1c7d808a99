/* control.c: the parts of selection, iteration and try statements, [stmt.select], [stmt.iter],
 * [except.pre]. Each part is parsed when its reader asks for it: see parse.h. */
#include "frontend/parse/parser.h"

Syntax *begin_compound_statement(Parser *parser, SyntaxKind kind) {
    Syntax *statement = node_begin(parser, kind);
    advance(parser);
    return statement;
}

Syntax *begin_if(Parser *parser) {
    Syntax *statement = begin_compound_statement(parser, SYNTAX_IF);
    if (accept(parser, TOKEN_CONSTEXPR)) {
        statement->op = TOKEN_CONSTEXPR;
    } else if (parser->kind == TOKEN_BANG || parser->kind == TOKEN_CONSTEVAL) {
        statement->op = TOKEN_CONSTEVAL;
        if (accept(parser, TOKEN_BANG)) statement->flags |= SYN_NEGATED;
        expect(parser, TOKEN_CONSTEVAL);
    }
    return statement;
}

/* The parentheses after the statement's keywords. The first part opens them; the body closes
 * them. */
static Brackets get_header(const Syntax *statement) {
    return (Brackets){statement->at + 1 + (statement->op == TOKEN_CONSTEXPR), TOKEN_LEFT_PAREN};
}

static Syntax *parse_selection_init(Parser *parser, Syntax *statement) {
    if (statement->op == TOKEN_CONSTEVAL) return NULL;
    bool has_init = !is_c(parser) && count_semicolons(parser) > 0;
    open_brackets(parser, TOKEN_LEFT_PAREN);
    return has_init ? parse_init_statement(parser) : NULL;
}

static Syntax *parse_while_init(Parser *parser, MAYBE_UNUSED Syntax *statement) {
    open_brackets(parser, TOKEN_LEFT_PAREN);
    return NULL;
}

static Syntax *parse_for_init(Parser *parser, Syntax *statement) {
    int semicolon_count = count_semicolons(parser);
    if (semicolon_count < 2 && !is_c(parser)) statement->flags |= SYN_RANGE;
    open_brackets(parser, TOKEN_LEFT_PAREN);
    return semicolon_count ? parse_init_statement(parser) : NULL;
}

static Syntax *parse_condition(Parser *parser, Syntax *statement) {
    if (statement->op == TOKEN_CONSTEVAL) return NULL;
    if (!is_c(parser) && at_declaration(parser, true)) return parse_condition_declaration(parser);
    Syntax *expression = parse_expression(parser);
    if (statement->kind != SYNTAX_FOR) require_closer(parser, get_header(statement));
    return expression;
}

static Syntax *parse_for_condition(Parser *parser, Syntax *statement) {
    bool has_init = parser->at > get_header(statement).at + 1;
    if ((statement->flags & SYN_RANGE) &&
        (!has_init || classify_start(parser) != START_EXPRESSION)) {
        Syntax *declaration = parse_range_declaration(parser);
        require_closer(parser, get_header(statement));
        return declaration;
    }
    statement->flags &= ~SYN_RANGE;
    return parser->kind == TOKEN_SEMICOLON ? NULL : parse_condition(parser, statement);
}

static Syntax *parse_for_step(Parser *parser, Syntax *statement) {
    if (statement->flags & SYN_RANGE) return NULL;
    expect(parser, TOKEN_SEMICOLON);
    Syntax *step = parser->kind == TOKEN_RIGHT_PAREN ? NULL : parse_expression(parser);
    require_closer(parser, get_header(statement));
    return step;
}

static Syntax *parse_controlled(Parser *parser, Syntax *statement) {
    if (statement->op == TOKEN_CONSTEVAL) return begin_block(parser);
    close_brackets(parser, get_header(statement));
    return begin_substatement(parser);
}

static Syntax *parse_else(Parser *parser, Syntax *statement) {
    if (!accept(parser, TOKEN_ELSE)) return NULL;
    if (statement->op == TOKEN_CONSTEVAL) return begin_block(parser);
    return parser->kind == TOKEN_IF ? begin_if(parser) : begin_substatement(parser);
}

static Syntax *parse_do_body(Parser *parser, MAYBE_UNUSED Syntax *statement) {
    return begin_substatement(parser);
}

static Syntax *parse_do_condition(Parser *parser, MAYBE_UNUSED Syntax *statement) {
    expect(parser, TOKEN_WHILE);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    Syntax *condition = parse_expression(parser);
    close_brackets(parser, brackets);
    expect_semicolon(parser);
    return condition;
}

static Syntax *parse_compound(Parser *parser, MAYBE_UNUSED Syntax *statement) {
    return begin_block(parser);
}

static Syntax *parse_exception_declaration(Parser *parser, MAYBE_UNUSED Syntax *handler) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    Syntax *parameter =
        accept(parser, TOKEN_ELLIPSIS) ? NULL : parse_parameter(parser, DECLARE_PARAMETER);
    close_brackets(parser, brackets);
    return parameter;
}

typedef Syntax *PartParser(Parser *parser, Syntax *statement);

/* By the index of the child. */
static PartParser *const part_parsers[][4] = {
    [SYNTAX_IF] = {parse_selection_init, parse_condition, parse_controlled, parse_else},
    [SYNTAX_SWITCH] = {parse_selection_init, parse_condition, NULL, parse_controlled},
    [SYNTAX_WHILE] = {parse_while_init, parse_condition, NULL, parse_controlled},
    [SYNTAX_FOR] = {parse_for_init, parse_for_condition, parse_for_step, parse_controlled},
    [SYNTAX_DO] = {parse_do_body, parse_do_condition},
    [SYNTAX_TRY] = {parse_compound},
    [SYNTAX_HANDLER] = {parse_exception_declaration, parse_compound},
};

const Syntax *read_part(Parser *parser, const Syntax *statement, Syntax *const *part) {
    PartParser *parse = parser ? part_parsers[statement->kind][part - statement->children] : NULL;
    if (!parse) return *part;
    Syntax *parsed = parse(parser, (Syntax *)statement);
    /* A BLOCK is returned in any case, since its reader closes what it opened. */
    if (parser->has_failed && parsed && parsed->kind != SYNTAX_BLOCK) parsed = NULL;
    return *(Syntax **)part = parsed;
}

const Syntax *read_next_handler(Parser *parser, const Syntax *try_block, const Syntax *previous) {
    Syntax **link = (Syntax **)(previous ? &previous->next : &try_block->pair.right);
    if (parser && parser->kind == TOKEN_CATCH)
        *link = begin_compound_statement(parser, SYNTAX_HANDLER);
    else if (parser && !previous)
        expect(parser, TOKEN_CATCH);
    return *link;
}

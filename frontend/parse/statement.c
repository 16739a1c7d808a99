/* statement.c: blocks, labels, jumps and function bodies, [stmt.pre], [dcl.fct.def.general]. */
#include "frontend/parse/parser.h"
#include "frontend/syntax/attribute_table.h"

static bool starts_block_declaration(TokenKind kind) {
    return kind == TOKEN_USING || kind == TOKEN_STATIC_ASSERT || kind == TOKEN_NAMESPACE ||
           kind == TOKEN_TEMPLATE;
}

/* NULL if it is empty. */
static Syntax *parse_declaration_or_expression(Parser *parser) {
    if (accept(parser, TOKEN_SEMICOLON)) return NULL;
    while (accept(parser, TOKEN_EXTENSION)) continue;
    if (starts_block_declaration(parser->kind) || at_declaration(parser, false))
        return parse_block_declaration(parser);
    Syntax *expression = parse_expression(parser);
    expect_semicolon(parser);
    return expression;
}

Syntax *parse_init_statement(Parser *parser) {
    bool is_alias = parser->kind == TOKEN_USING && peek(parser, 1) == TOKEN_IDENTIFIER &&
                    peek(parser, 2) != TOKEN_COLON_COLON;
    if (starts_block_declaration(parser->kind) && !is_alias && !is_c(parser))
        report_expected(parser, "an init-statement");
    return parse_declaration_or_expression(parser);
}

Syntax *begin_block(Parser *parser) {
    Syntax *block = node_begin(parser, SYNTAX_BLOCK);
    open_brackets(parser, TOKEN_LEFT_BRACE);
    return block;
}

Syntax *begin_substatement(Parser *parser) {
    if (parser->kind == TOKEN_LEFT_BRACE) return begin_block(parser);
    Syntax *block = node_begin(parser, SYNTAX_BLOCK);
    block->flags = SYN_UNBRACED;
    return block;
}

static Syntax *parse_case(Parser *parser) {
    Syntax *label = node_begin(parser, SYNTAX_CASE);
    if (!accept(parser, TOKEN_DEFAULT)) {
        advance(parser);
        label->pair.left = parse_conditional(parser);
        if (accept(parser, TOKEN_ELLIPSIS)) label->pair.right = parse_conditional(parser);
    }
    expect(parser, TOKEN_COLON);
    return node_finish(parser, label);
}

static Syntax *parse_label_name(Parser *parser) {
    Syntax *label = node_begin(parser, SYNTAX_LABEL);
    label->name = expect_identifier(parser);
    return label;
}

/* The attributes of a declaration are left for it. Of the others, only assumptions have an effect:
 * returns their ASSUME, or NULL. */
static Syntax *parse_statement_attributes(Parser *parser) {
    Syntax *assumptions = node_begin(parser, SYNTAX_ASSUME), *attributes = NULL;
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    parse_attributes(parser, &attributes);
    if (!tentative_parse_end(parser, &tentative, !at_declaration(parser, false))) return NULL;
    SyntaxList conditions = {0};
    FOR_SYNTAX (attribute, attributes)
        if (attribute_get_kind(attribute) == ATTRIBUTE_ASSUME && attribute->operand)
            list_add(&conditions, parse_fragment(parser->unit, parser->arena,
                                                 attribute->operand->range, FRAGMENT_EXPRESSION));
    assumptions->operand = conditions.first;
    return conditions.first ? assumptions : NULL;
}

/* A LABEL, CASE or ASSUME; NULL if there is none here. */
static Syntax *parse_statement_prefix(Parser *parser) {
    Syntax *assumptions = at_attribute(parser) ? parse_statement_attributes(parser) : NULL;
    if (assumptions) return assumptions;
    if (parser->kind == TOKEN_CASE || parser->kind == TOKEN_DEFAULT) return parse_case(parser);
    if (parser->kind != TOKEN_IDENTIFIER || peek(parser, 1) != TOKEN_COLON) return NULL;
    Syntax *label = parse_label_name(parser);
    advance(parser);
    return label;
}

static bool is_statement_prefix(const Syntax *item) {
    return item->kind == SYNTAX_LABEL || item->kind == SYNTAX_CASE || item->kind == SYNTAX_ASSUME;
}

static Syntax *parse_jump(Parser *parser) {
    Syntax *jump = node_begin(parser, SYNTAX_JUMP);
    TokenKind keyword = jump->op = parser->kind;
    advance(parser);
    bool returns = keyword == TOKEN_RETURN || keyword == TOKEN_CO_RETURN;
    if (keyword == TOKEN_GOTO && accept(parser, TOKEN_STAR))
        jump->operand = parse_expression(parser); /* GNU's computed goto */
    else if (keyword == TOKEN_GOTO)
        jump->name = expect_identifier(parser);
    else if (returns && parser->kind == TOKEN_LEFT_BRACE && !is_c(parser))
        jump->operand = parse_braces(parser);
    else if (returns && parser->kind != TOKEN_SEMICOLON)
        jump->operand = parse_expression(parser);
    expect_semicolon(parser);
    return node_finish(parser, jump);
}

static Syntax *parse_local_labels(Parser *parser) {
    Syntax *declaration = node_begin(parser, SYNTAX_LOCAL_LABELS);
    if (get_kind_at(parser, parser->at - 1) != TOKEN_LEFT_BRACE)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_allowed_here,
                                                arg_string("a '__label__' declaration")));
    SyntaxList labels = {0};
    while (accept(parser, TOKEN_LABEL)) {
        do list_add(&labels, parse_label_name(parser));
        while (accept(parser, TOKEN_COMMA));
        expect_semicolon(parser);
    }
    declaration->operand = labels.first;
    return node_finish(parser, declaration);
}

static Syntax *begin_unlabeled_statement(Parser *parser) {
    correct_keyword_typo(parser, true);
    if (report_unsupported_construct(parser, find_unsupported_construct(parser))) return NULL;
    switch (parser->kind) {
    case TOKEN_LEFT_BRACE: return begin_block(parser);
    case TOKEN_LABEL: return parse_local_labels(parser);
    case TOKEN_IF: return begin_if(parser);
    case TOKEN_SWITCH: return begin_compound_statement(parser, SYNTAX_SWITCH);
    case TOKEN_WHILE: return begin_compound_statement(parser, SYNTAX_WHILE);
    case TOKEN_DO: return begin_compound_statement(parser, SYNTAX_DO);
    case TOKEN_FOR: return begin_compound_statement(parser, SYNTAX_FOR);
    case TOKEN_TRY: return begin_compound_statement(parser, SYNTAX_TRY);
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_CO_RETURN:
    case TOKEN_GOTO:
    case TOKEN_RETURN: return parse_jump(parser);
    case TOKEN_ASM: return parse_asm(parser);
    default: return parse_declaration_or_expression(parser);
    }
}

static Syntax *begin_block_item(Parser *parser, const Syntax *block) {
    TokenIndex start = parser->at;
    if (!can_descend(parser)) return NULL;
    Syntax *item = parse_statement_prefix(parser);
    if (item) return item;
    /* In C, a declaration is no statement, 6.8.1. */
    if (is_c(parser) && (block->flags & SYN_UNBRACED) &&
        (parser->kind == TOKEN_STATIC_ASSERT ||
         (!at_attribute(parser) && at_declaration(parser, false))))
        report_expected(parser, "a statement");
    item = begin_unlabeled_statement(parser);
    return item ? item : syntax_new(parser->arena, SYNTAX_EMPTY, start);
}

/* An error is left for the braced block around it to recover from. */
static Syntax *parse_next_unbraced(Parser *parser, const Syntax *block, const Syntax *previous) {
    if (previous && (!is_statement_prefix(previous) || parser->kind == TOKEN_RIGHT_BRACE))
        return NULL;
    Syntax *item = begin_block_item(parser, block);
    return parser->has_failed ? NULL : item;
}

static Syntax *parse_next_braced(Parser *parser, const Syntax *block, Syntax *previous) {
    if (previous && (parser->has_failed || action_is_stopped(parser->sema))) {
        recover(parser, previous->range.begin);
        previous->kind = SYNTAX_EMPTY;
    }
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END) {
        TokenIndex start = parser->at;
        uint32_t depth = parser->depth;
        Syntax *item = begin_block_item(parser, block);
        if (!parser->has_failed) return item;
        parser->depth = depth;
        recover(parser, start);
    }
    close_brackets(parser, (Brackets){block->at, TOKEN_LEFT_BRACE});
    return NULL;
}

const Syntax *read_next_statement(Parser *parser, const Syntax *block, const Syntax *previous) {
    Syntax **link = (Syntax **)(previous ? &previous->next : &block->operand);
    if (parser)
        *link = block->flags & SYN_UNBRACED ? parse_next_unbraced(parser, block, previous)
                                            : parse_next_braced(parser, block, (Syntax *)previous);
    return *link;
}

bool is_last_statement(const Parser *parser, const Syntax *statement) {
    return parser ? parser->kind == TOKEN_RIGHT_BRACE : !statement->next;
}

TokenIndex read_statement_end(const Parser *parser, const Syntax *statement) {
    if (parser) node_finish(parser, (Syntax *)statement);
    return statement->range.end - 1;
}

static Syntax *parse_mem_initializer(Parser *parser) {
    Syntax *initializer = node_begin(parser, SYNTAX_MEM_INITIALIZER);
    initializer->pair.left = parse_name(parser, USE_DECLARATION);
    initializer->pair.right =
        parser->kind == TOKEN_LEFT_BRACE ? parse_braces(parser) : parse_parentheses(parser);
    return parse_optional_expansion(parser, node_finish(parser, initializer));
}

const Syntax *parse_body(Parser *parser) {
    Syntax *body = node_begin(parser, SYNTAX_BODY);
    Syntax *try_block =
        parser->kind == TOKEN_TRY ? begin_compound_statement(parser, SYNTAX_TRY) : NULL;
    SyntaxList initializers = {0};
    for (bool has_more = accept(parser, TOKEN_COLON); has_more;
         has_more = accept(parser, TOKEN_COMMA))
        list_add(&initializers, parse_mem_initializer(parser));
    body->pair.left = initializers.first;
    body->pair.right = try_block ? try_block : begin_block(parser);
    return parser->has_failed ? NULL : body;
}

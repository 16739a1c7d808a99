/* asm.c: asm declarations, [dcl.asm], with GNU's operands, and asm labels. */
#include "frontend/parse/parser.h"

/* The sections of an extended asm, each of which follows a colon. */
typedef enum AsmSection { ASM_OUTPUTS = 1, ASM_INPUTS, ASM_CLOBBERS, ASM_LABELS } AsmSection;

/* NULL after an error, and for the constant expression in parentheses that C++ also allows. */
static Syntax *parse_asm_string(Parser *parser) {
    if (parser->kind == TOKEN_LEFT_PAREN && !is_c(parser)) return skip_brackets(parser), NULL;
    if (parser->kind != TOKEN_STRING) return report_expected(parser, "a string literal"), NULL;
    for (TokenIndex at = parser->at; get_kind_at(parser, at) == TOKEN_STRING; ++at) {
        const Name *spelling = parser->tokens[at].spelling;
        bool is_ordinary = spelling->text[0] == '"' || spelling->text[0] == 'R';
        if (!is_ordinary || spelling->text[spelling->length - 1] != '"')
            return report_expected(parser, "a string literal with no prefix or suffix"), NULL;
    }
    return parse_primary(parser);
}

/* [name]? "constraint" (expression) */
static Syntax *parse_asm_operand(Parser *parser) {
    Syntax *operand = node_begin(parser, SYNTAX_ASM_OPERAND);
    if (accept(parser, TOKEN_LEFT_BRACKET)) {
        operand->name = expect_identifier(parser);
        expect(parser, TOKEN_RIGHT_BRACKET);
    }
    operand->pair.left = parse_asm_string(parser);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    operand->pair.right = parse_expression(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, operand);
}

static Syntax *parse_asm_item(Parser *parser, AsmSection section) {
    if (section < ASM_CLOBBERS) return parse_asm_operand(parser);
    if (section == ASM_CLOBBERS) return parse_asm_string(parser);
    Syntax *label = node_begin(parser, SYNTAX_LABEL);
    label->name = expect_identifier(parser);
    return label;
}

static bool at_colon(const Parser *parser) {
    return parser->kind == TOKEN_COLON || parser->kind == TOKEN_COLON_COLON;
}

static void parse_asm_sections(Parser *parser, Syntax *statement, AsmSection last) {
    SyntaxList items[ASM_LABELS + 1] = {0};
    for (unsigned section = 0; at_colon(parser);) {
        section += parser->kind == TOKEN_COLON ? 1 : 2;
        if (section > last) break;
        advance(parser);
        if (section != ASM_LABELS && (at_colon(parser) || parser->kind == TOKEN_RIGHT_PAREN))
            continue;
        do list_add(&items[section], parse_asm_item(parser, (AsmSection)section));
        while (accept(parser, TOKEN_COMMA));
    }
    statement->assembly.outputs = items[ASM_OUTPUTS].first;
    statement->assembly.inputs = items[ASM_INPUTS].first;
    statement->assembly.labels = items[ASM_LABELS].first;
}

static bool accept_once(Parser *parser, TokenKind qualifier, bool *is_seen) {
    if (*is_seen || !accept(parser, qualifier)) return false;
    return *is_seen = true;
}

Syntax *parse_asm(Parser *parser) {
    Syntax *statement = begin_compound_statement(parser, SYNTAX_ASM);
    bool is_volatile = false, is_inline = false, is_goto = false;
    while (accept_once(parser, TOKEN_VOLATILE, &is_volatile) ||
           accept_once(parser, TOKEN_INLINE, &is_inline) ||
           accept_once(parser, TOKEN_GOTO, &is_goto))
        continue;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    statement->assembly.text = parse_asm_string(parser);
    if (at_colon(parser)) statement->op = TOKEN_COLON;
    bool has_labels = is_goto && action_get_region(parser->sema).kind == REGION_LOCAL;
    parse_asm_sections(parser, statement, has_labels ? ASM_LABELS : ASM_CLOBBERS);
    close_brackets(parser, brackets);
    expect_semicolon(parser);
    return node_finish(parser, statement);
}

void parse_asm_label(Parser *parser) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    if (parser->tokens[parser->at].flags & TOKEN_IN_SYSTEM_HEADER)
        while (accept(parser, TOKEN_STRING)) continue;
    if (parser->kind != TOKEN_RIGHT_PAREN || parser->at == brackets.at + 1)
        parse_asm_string(parser);
    close_brackets(parser, brackets);
}

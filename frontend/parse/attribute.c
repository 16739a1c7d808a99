/* attribute.c: standard and GNU attributes, and alignment specifiers, [dcl.attr.grammar]. */
#include "frontend/parse/parser.h"
#include "frontend/syntax/attribute_table.h"

#include <ctype.h>
#include <string.h>

/* Alternative tokens, such as `and`, count too. */
static bool at_any_word(const Parser *parser) {
    if (parser->kind == TOKEN_IDENTIFIER || parser->kind >= TOKEN_AUTO) return true;
    return parser->kind > TOKEN_STRING &&
           isalpha((unsigned char)token_spelling(&parser->tokens[parser->at])[0]);
}

/* The namespace __clang__ arrives as that macro's value. */
static bool at_clang_macro(const Parser *parser) {
    return parser->kind == TOKEN_NUMBER && peek(parser, 1) == TOKEN_COLON_COLON &&
           !strcmp(token_spelling(&parser->tokens[parser->at]), "1");
}

/* NULL after a syntax error. */
static const Name *parse_word(Parser *parser) {
    bool is_macro = at_clang_macro(parser);
    if (!is_macro && !at_any_word(parser)) return expect_identifier(parser);
    const Name *name =
        is_macro ? intern_name(parser, "clang") : parser->tokens[parser->at].spelling;
    advance(parser);
    return name;
}

static AttributeSpelling get_scope_spelling(const Name *scope) {
    return scope ? attribute_get_scope_spelling(scope->text, scope->length) : SPELLING_NONE;
}

/* `spelling` is that of a name with no namespace of its own. */
static void parse_attribute(Parser *parser, AttributeSpelling spelling, SyntaxList *list) {
    Syntax *attribute = node_begin(parser, SYNTAX_ATTRIBUTE);
    const Name *name = parse_word(parser);
    if (parser->kind == TOKEN_COLON && peek(parser, 1) == TOKEN_COLON) advance(parser);
    if (accept(parser, TOKEN_COLON_COLON) || accept(parser, TOKEN_COLON)) {
        spelling = get_scope_spelling(name);
        name = parse_word(parser);
    }
    if (parser->kind == TOKEN_LEFT_PAREN) attribute->operand = skip_parenthesized(parser);
    accept(parser, TOKEN_ELLIPSIS);
    AttributeKind kind =
        name ? attribute_find(name->text, spelling, parser->language) : ATTRIBUTE_UNKNOWN;
    if (kind == ATTRIBUTE_UNKNOWN) return;
    const AttributeInfo *info = attribute_get_info(kind);
    if (spelling == SPELLING_STANDARD && attribute->operand && !*info->arguments)
        syntax_error(parser,
                     PARTIAL_DIAGNOSTIC(msg_attribute_argument_list, arg_string(info->name)));
    attribute->op = (TokenKind)kind;
    attribute->name = intern_name(parser, info->name);
    list_add(list, node_finish(parser, attribute));
}

/* alignas ( type-id-or-expression ...? ) */
static Syntax *parse_alignment(Parser *parser) {
    Syntax *attribute = node_begin(parser, SYNTAX_ATTRIBUTE);
    attribute->op = (TokenKind)ATTRIBUTE_ALIGNAS;
    attribute->name = intern_name(parser, "alignas");
    advance(parser);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    Syntax *operand = try_type_id(parser, TOKEN_RIGHT_PAREN);
    attribute->operand =
        parse_optional_expansion(parser, operand ? operand : parse_conditional(parser));
    close_brackets(parser, brackets);
    return node_finish(parser, attribute);
}

static void parse_doubly_bracketed(Parser *parser, TokenKind opener, SyntaxList *list) {
    Brackets outer = open_brackets(parser, opener);
    Brackets inner = open_brackets(parser, opener);
    AttributeSpelling spelling = opener == TOKEN_LEFT_PAREN ? SPELLING_KEYWORD : SPELLING_STANDARD;
    if (accept(parser, TOKEN_USING)) {
        spelling = get_scope_spelling(parse_word(parser));
        expect(parser, TOKEN_COLON);
    }
    do {
        if (at_any_word(parser) || at_clang_macro(parser)) parse_attribute(parser, spelling, list);
    } while (accept(parser, TOKEN_COMMA));
    close_brackets(parser, inner);
    close_brackets(parser, outer);
}

void parse_attributes(Parser *parser, Syntax **list) {
    if (!at_attribute(parser)) return;
    SyntaxList attributes = {0};
    if (list) list_add(&attributes, *list);
    while (at_attribute(parser)) {
        if (parser->kind == TOKEN_ALIGNAS)
            list_add(&attributes, parse_alignment(parser));
        else if (accept(parser, TOKEN_ATTRIBUTE))
            parse_doubly_bracketed(parser, TOKEN_LEFT_PAREN, &attributes);
        else
            parse_doubly_bracketed(parser, TOKEN_LEFT_BRACKET, &attributes);
    }
    if (list) *list = attributes.first;
}

void reject_standard_attributes(Parser *parser) {
    if (at_standard_attribute(parser) || parser->kind == TOKEN_ALIGNAS)
        syntax_error(parser,
                     PARTIAL_DIAGNOSTIC(msg_not_allowed_here, arg_string("an attribute list")));
}

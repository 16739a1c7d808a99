/* lambda.c: a lambda-expression, as its captures and the declaration of its operator(),
 * [expr.prim.lambda.general]. */
#include "frontend/parse/parser.h"

static Syntax *parse_capture(Parser *parser) {
    TokenIndex start = parser->at;
    TokenKind op =
        parser->kind == TOKEN_AMP || parser->kind == TOKEN_STAR ? parser->kind : TOKEN_END;
    if (op != TOKEN_END) advance(parser);
    bool is_pack = accept(parser, TOKEN_ELLIPSIS);
    Syntax *capture = node_begin(parser, SYNTAX_CAPTURE);
    capture->range.begin = start;
    capture->op = op;
    if (op == TOKEN_STAR || (op == TOKEN_END && parser->kind == TOKEN_THIS)) {
        expect(parser, TOKEN_THIS);
        return node_finish(parser, capture);
    }
    capture->name = expect_identifier(parser);
    if (accept(parser, TOKEN_EQUAL)) capture->flags |= SYN_EQUALS;
    if (capture->flags || parser->kind == TOKEN_LEFT_BRACE)
        capture->operand = parse_initializer_clause(parser);
    else if (parser->kind == TOKEN_LEFT_PAREN)
        capture->operand = parse_parentheses(parser);
    if (is_pack && !capture->operand) report_expected(parser, "an initializer");
    if (is_pack || (!capture->operand && accept(parser, TOKEN_ELLIPSIS)))
        capture->flags |= SYN_PACK;
    return node_finish(parser, capture);
}

static void parse_introducer(Parser *parser, Syntax *lambda) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACKET);
    bool has_more = parser->kind != TOKEN_RIGHT_BRACKET;
    TokenKind second = peek(parser, 1);
    if (parser->kind == TOKEN_EQUAL ||
        (parser->kind == TOKEN_AMP && (second == TOKEN_COMMA || second == TOKEN_RIGHT_BRACKET))) {
        lambda->op = parser->kind;
        advance(parser);
        has_more = accept(parser, TOKEN_COMMA);
    }
    SyntaxList captures = {0};
    for (; has_more; has_more = accept(parser, TOKEN_COMMA))
        list_add(&captures, parse_capture(parser));
    lambda->lambda.captures = captures.first;
    close_brackets(parser, brackets);
}

static SyntaxFlags parse_lambda_specifiers(Parser *parser) {
    for (SyntaxFlags flags = 0, flag;; flags |= flag, advance(parser)) {
        parse_attributes(parser, NULL);
        switch (parser->kind) {
        case TOKEN_MUTABLE: flag = SYN_MUTABLE; break;
        case TOKEN_STATIC: flag = SYN_STATIC; break;
        case TOKEN_CONSTEVAL: flag = SYN_CONSTEVAL; break;
        case TOKEN_CONSTEXPR: flag = SYN_CONSTEXPR; break;
        default: return flags & SYN_CONSTEVAL ? flags : flags | SYN_CONSTEXPR;
        }
        if (flags & flag)
            syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_repeated_specifier,
                                                    arg_string(token_kind_name(parser->kind))));
    }
}

static Syntax *make_call_declaration(Parser *parser, TokenIndex at) {
    Arena *arena = parser->arena;
    Syntax *declaration = syntax_new(arena, SYNTAX_DECLARATION, at);
    Syntax *placeholder = syntax_new(arena, SYNTAX_PLACEHOLDER, at);
    placeholder->op = TOKEN_AUTO;
    declaration->typed.specifiers = make_type_id(parser, placeholder)->typed.specifiers;
    Syntax *declarator = declaration->typed.declarator = syntax_new(arena, SYNTAX_DECLARATOR, at);
    Syntax *name = declarator->declarator.name = syntax_new(arena, SYNTAX_NAME, at);
    name->op = TOKEN_LEFT_PAREN;
    name->name = parser->unit->names->call;
    declarator->declarator.derivations = node_begin(parser, SYNTAX_FUNCTION);
    declarator->flags = SYN_HAS_BODY;
    return declaration;
}

static Syntax *parse_call_operator(Parser *parser, TokenIndex at) {
    parse_attributes(parser, NULL);
    Syntax *declaration = make_call_declaration(parser, at);
    Syntax *declarator = declaration->typed.declarator;
    Syntax *function = declarator->declarator.derivations;
    parser->invented_parameters.is_allowed = true;
    if (parser->kind == TOKEN_LEFT_PAREN) parse_parameters(parser, function);
    parser->invented_parameters.is_allowed = false;
    SyntaxFlags flags = parse_lambda_specifiers(parser);
    const Syntax *first = function->function.parameters;
    bool has_explicit_object = first && (first->flags & SYN_THIS);
    if ((flags & SYN_MUTABLE) && ((flags & SYN_STATIC) || has_explicit_object))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_allowed_here, arg_string("'mutable'")));
    if (!(flags & (SYN_MUTABLE | SYN_STATIC)) && !has_explicit_object) function->flags |= SYN_CONST;
    declaration->typed.specifiers->flags = flags & ~SYN_MUTABLE;
    parse_function_tail(parser, function, false);
    parse_attributes(parser, NULL);
    node_finish(parser, declarator);
    if (parser->kind == TOKEN_REQUIRES)
        declarator->declarator.constraint = parse_requires_clause(parser);
    if (parser->kind != TOKEN_LEFT_BRACE) expect(parser, TOKEN_LEFT_BRACE);
    declarator->declarator.initializer = defer_body(parser, NULL);
    return node_finish(parser, declaration);
}

Syntax *parse_lambda(Parser *parser) {
    Syntax *lambda = node_begin(parser, SYNTAX_LAMBDA);
    parse_introducer(parser, lambda);
    Parser outer = *parser;
    Scope *scope = action_get_scope(parser->sema);
    if (!parser->has_failed) action_open_scope(parser->sema, lambda);
    parser->invented_parameters = (InventedParameters){0};
    parser->may_be_expression = parser->is_in_angles = false;
    Syntax *head = parser->kind == TOKEN_LESS ? parse_template_head(parser) : NULL;
    lambda->lambda.call =
        add_invented_parameters(parser, head, parse_call_operator(parser, lambda->at));
    action_set_scope(parser->sema, scope);
    parser->invented_parameters = outer.invented_parameters;
    parser->may_be_expression = outer.may_be_expression;
    parser->is_in_angles = outer.is_in_angles;
    return node_finish(parser, lambda);
}

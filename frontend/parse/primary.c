/* primary.c: primary expressions, [expr.prim], the others that begin with a keyword, and
 * initializer lists. */
#include "frontend/parse/parser.h"

Syntax *parse_initializer_clause(Parser *parser) {
    return parser->kind == TOKEN_LEFT_BRACE ? parse_braces(parser) : parse_assignment(parser);
}

Syntax *parse_expression_list(Parser *parser, TokenKind closer) {
    SyntaxList items = {0};
    for (bool has_more = parser->kind != closer; has_more; has_more = accept(parser, TOKEN_COMMA))
        list_add(&items, is_c(parser)
                             ? parse_assignment(parser)
                             : parse_optional_expansion(parser, parse_initializer_clause(parser)));
    return items.first;
}

Syntax *parse_parentheses(Parser *parser) {
    Syntax *list = node_begin(parser, SYNTAX_PARENTHESES);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    list->operand = parse_expression_list(parser, TOKEN_RIGHT_PAREN);
    close_brackets(parser, brackets);
    return node_finish(parser, list);
}

static Syntax *parse_field_designator(Parser *parser) {
    Syntax *designator = node_begin(parser, SYNTAX_DESIGNATOR);
    designator->name = expect_identifier(parser);
    return designator;
}

static void parse_designators(Parser *parser, SyntaxList *designators) {
    while (parser->kind == TOKEN_DOT || parser->kind == TOKEN_LEFT_BRACKET) {
        if (accept(parser, TOKEN_DOT)) {
            list_add(designators, parse_field_designator(parser));
            continue;
        }
        Syntax *designator = node_begin(parser, SYNTAX_DESIGNATOR);
        Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACKET);
        designator->pair.left = parse_conditional(parser);
        if (accept(parser, TOKEN_ELLIPSIS)) designator->pair.right = parse_conditional(parser);
        close_brackets(parser, brackets);
        list_add(designators, node_finish(parser, designator));
    }
}

static bool at_designator(const Parser *parser) {
    if (parser->kind != TOKEN_LEFT_BRACKET) return parser->kind == TOKEN_DOT;
    TokenKind after = get_kind_at(parser, find_brackets_end(parser, parser->at));
    return is_c(parser) || after == TOKEN_EQUAL || after == TOKEN_DOT;
}

/* GNU's old `name: value` */
static Syntax *parse_labelled_element(Parser *parser) {
    Syntax *element = node_begin(parser, SYNTAX_DESIGNATED);
    element->pair.left = parse_field_designator(parser);
    element->flags |= SYN_EQUALS;
    advance(parser);
    element->pair.right = parse_initializer_clause(parser);
    return node_finish(parser, element);
}

static Syntax *parse_element(Parser *parser) {
    if (parser->kind == TOKEN_IDENTIFIER && peek(parser, 1) == TOKEN_COLON)
        return parse_labelled_element(parser);
    if (!at_designator(parser))
        return parse_optional_expansion(parser, parse_initializer_clause(parser));
    Syntax *element = node_begin(parser, SYNTAX_DESIGNATED);
    SyntaxList designators = {0};
    parse_designators(parser, &designators);
    element->pair.left = designators.first;
    /* GNU C's obsolete form leaves out the `=` after a single index. */
    bool is_single_index =
        designators.first == designators.last && designators.first && !designators.first->name;
    if (is_c(parser) && is_single_index) {
        accept(parser, TOKEN_EQUAL);
        element->flags |= SYN_EQUALS;
    } else if (parser->kind != TOKEN_LEFT_BRACE || is_c(parser)) {
        expect(parser, TOKEN_EQUAL);
        element->flags |= SYN_EQUALS;
    }
    element->pair.right = parse_initializer_clause(parser);
    return node_finish(parser, element);
}

Syntax *parse_braces(Parser *parser) {
    Syntax *list = node_begin(parser, SYNTAX_BRACES);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
    SyntaxList elements = {0};
    while (parser->kind != TOKEN_RIGHT_BRACE && !parser->has_failed) {
        list_add(&elements, parse_element(parser));
        if (!accept(parser, TOKEN_COMMA)) break;
    }
    close_brackets(parser, brackets);
    list->operand = elements.first;
    return node_finish(parser, list);
}

/* After its first operand, if it has one. */
static Syntax *parse_fold(Parser *parser, Syntax *left, TokenIndex start) {
    Syntax *fold = syntax_new(parser->arena, SYNTAX_FOLD, start);
    fold->pair.left = left;
    fold->op = left ? parser->kind : peek(parser, 1);
    if (left) advance(parser);
    advance(parser);
    if (left && parser->kind == TOKEN_RIGHT_PAREN) return fold;
    if (!is_fold_operator(parser->kind)) report_expected(parser, "an operator");
    if (parser->kind != fold->op)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_fold_operators_differ,
                                                arg_string(token_kind_name(fold->op)),
                                                arg_string(token_kind_name(parser->kind))));
    advance(parser);
    fold->pair.right = parse_cast(parser);
    return fold;
}

static Syntax *parse_parenthesized(Parser *parser) {
    TokenIndex start = parser->at;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    Syntax *syntax = NULL;
    if (parser->kind == TOKEN_LEFT_BRACE) {
        syntax = node_begin(parser, SYNTAX_STATEMENTS);
        syntax->operand = defer_body(parser, NULL);
        node_finish(parser, syntax);
        close_brackets(parser, brackets);
        return syntax;
    }
    Syntax *inner = parser->kind == TOKEN_ELLIPSIS ? NULL : parse_expression(parser);
    if (!inner || (is_fold_operator(parser->kind) && peek(parser, 1) == TOKEN_ELLIPSIS)) {
        syntax = parse_fold(parser, inner, start);
    } else {
        syntax = syntax_new(parser->arena, SYNTAX_GROUP, start);
        syntax->operand = inner;
    }
    close_brackets(parser, brackets);
    return node_finish(parser, syntax);
}

static Syntax *parse_functional_cast(Parser *parser, Syntax *type_id) {
    Syntax *cast = syntax_new(parser->arena, SYNTAX_CONSTRUCT, type_id->at);
    cast->range.begin = type_id->range.begin;
    cast->pair.left = type_id;
    cast->pair.right =
        parser->kind == TOKEN_LEFT_BRACE ? parse_braces(parser) : parse_parentheses(parser);
    return node_finish(parser, cast);
}

static Syntax *parse_name_or_cast(Parser *parser) {
    Syntax *name = parse_name(parser, USE_EXPRESSION);
    bool is_type = name->kind == SYNTAX_DECLTYPE || (name->flags & SYN_TYPENAME);
    if ((name->flags & SYN_TYPENAME) && name->kind == SYNTAX_NAME && !name->id.qualifier)
        syntax_error(parser,
                     PARTIAL_DIAGNOSTIC(msg_not_allowed_here,
                                        arg_string("'typename' before an unqualified name")));
    bool is_braced = parser->kind == TOKEN_LEFT_BRACE;
    if (!is_type && !is_c(parser) && (is_braced || parser->kind == TOKEN_LEFT_PAREN)) {
        NameClass meaning = classify_seen_name(parser);
        is_type = meaning == NAME_TYPE || meaning == NAME_TYPE_TEMPLATE ||
                  (is_braced && (meaning == NAME_UNDECLARED || meaning == NAME_DEPENDENT ||
                                 meaning == NAME_UNKNOWN));
    }
    return is_type ? parse_functional_cast(parser, make_type_id(parser, name)) : name;
}

static Syntax *begin_keyword(Parser *parser, SyntaxKind kind) {
    Syntax *syntax = node_begin(parser, kind);
    syntax->op = parser->kind;
    advance(parser);
    return syntax;
}

static Syntax *parse_named_cast(Parser *parser) {
    Syntax *cast = begin_keyword(parser, SYNTAX_CAST);
    Brackets angles = open_brackets(parser, TOKEN_LESS);
    cast->pair.left = parse_type_id(parser, SPECIFY_USED_TYPE);
    close_brackets(parser, angles);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    cast->pair.right = parse_expression(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, cast);
}

static Syntax *parse_associations(Parser *parser) {
    SyntaxList associations = {0};
    while (accept(parser, TOKEN_COMMA)) {
        Syntax *association = node_begin(parser, SYNTAX_ASSOCIATION);
        if (!accept(parser, TOKEN_DEFAULT))
            association->pair.left =
                parse_type_id(parser, is_c(parser) ? SPECIFY_TYPE : SPECIFY_USED_TYPE);
        expect(parser, TOKEN_COLON);
        association->pair.right = parse_assignment(parser);
        list_add(&associations, node_finish(parser, association));
    }
    return associations.first;
}

static Syntax *parse_after_comma(Parser *parser) {
    expect(parser, TOKEN_COMMA);
    return parse_assignment(parser);
}

static Syntax *parse_member_designator(Parser *parser) {
    SyntaxList designators = {0};
    expect(parser, TOKEN_COMMA);
    list_add(&designators, parse_field_designator(parser));
    parse_designators(parser, &designators);
    return designators.first;
}

/* keyword ( operands ) */
static Syntax *parse_keyword_call(Parser *parser, SyntaxKind kind) {
    Syntax *syntax = begin_keyword(parser, kind);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    switch (syntax->op) {
    case TOKEN_BIT_CAST:
        syntax->pair.left = parse_type_id(parser, SPECIFY_TYPE);
        syntax->pair.right = parse_after_comma(parser);
        break;
    case TOKEN_CONVERT_VECTOR:
    case TOKEN_VA_ARG:
        syntax->pair.right = parse_assignment(parser);
        expect(parser, TOKEN_COMMA);
        syntax->pair.left = parse_type_id(parser, SPECIFY_TYPE);
        break;
    case TOKEN_OFFSETOF:
        syntax->pair.left = parse_type_id(parser, SPECIFY_TYPE);
        forbid_definition(parser, syntax->pair.left->typed.specifiers, "an expression");
        syntax->pair.right = parse_member_designator(parser);
        break;
    case TOKEN_CHOOSE_EXPR:
        syntax->choice.condition = parse_assignment(parser);
        syntax->choice.if_true = parse_after_comma(parser);
        syntax->choice.if_false = parse_after_comma(parser);
        break;
    case TOKEN_GENERIC:
        syntax->pair.left = try_type_id(parser, TOKEN_COMMA);
        if (!syntax->pair.left) syntax->pair.left = parse_assignment(parser);
        syntax->pair.right = parse_associations(parser);
        break;
    default:
        if (syntax->op == TOKEN_TYPEID) syntax->operand = try_type_id(parser, TOKEN_RIGHT_PAREN);
        if (syntax->operand)
            forbid_definition(parser, syntax->operand->typed.specifiers, "an expression");
        forbid_placeholder(parser, syntax->operand);
        if (!syntax->operand) syntax->operand = parse_expression(parser);
    }
    close_brackets(parser, brackets);
    return node_finish(parser, syntax);
}

static Syntax *parse_literal(Parser *parser) {
    Syntax *literal = begin_keyword(parser, SYNTAX_LITERAL);
    while (literal->op == TOKEN_STRING && accept(parser, TOKEN_STRING)) continue;
    return node_finish(parser, literal);
}

/* GNU's &&label */
static Syntax *parse_label_address(Parser *parser) {
    Syntax *address = node_begin(parser, SYNTAX_LITERAL);
    address->op = TOKEN_AMP_AMP;
    advance(parser);
    address->name = expect_identifier(parser);
    return node_finish(parser, address);
}

static Syntax *parse_other_primary(Parser *parser) {
    TokenKind kind = parser->kind;
    if (at_value_trait(parser)) return parse_trait(parser);
    bool is_type = is_type_keyword(kind) || kind == TOKEN_TYPEOF || kind == TOKEN_BITINT ||
                   at_type_trait(parser);
    if (is_type && !is_c(parser)) return parse_functional_cast(parser, parse_simple_type(parser));
    if (at_name(parser)) return parse_name_or_cast(parser);
    if (kind == TOKEN_AMP_AMP && peek(parser, 1) == TOKEN_IDENTIFIER)
        return parse_label_address(parser);
    report_unsupported_construct(parser, find_unsupported_construct(parser));
    if (parser->kind == TOKEN_LEFT_BRACKET && !is_c(parser)) return parse_lambda(parser);
    report_expected(parser, "an expression");
    return node_begin(parser, SYNTAX_LITERAL);
}

Syntax *parse_primary(Parser *parser) {
    switch (parser->kind) {
    case TOKEN_CHARACTER:
    case TOKEN_EMBED:
    case TOKEN_FALSE:
    case TOKEN_NULL:
    case TOKEN_NULLPTR:
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_TRUE: return parse_literal(parser);
    case TOKEN_THIS: return begin_keyword(parser, SYNTAX_THIS);
    case TOKEN_LEFT_PAREN: return parse_parenthesized(parser);
    case TOKEN_REQUIRES: return parse_requires_expression(parser);
    case TOKEN_CONST_CAST:
    case TOKEN_DYNAMIC_CAST:
    case TOKEN_REINTERPRET_CAST:
    case TOKEN_STATIC_CAST: return parse_named_cast(parser);
    case TOKEN_BIT_CAST:
    case TOKEN_CONVERT_VECTOR:
    case TOKEN_VA_ARG: return parse_keyword_call(parser, SYNTAX_CAST);
    case TOKEN_OFFSETOF: return parse_keyword_call(parser, SYNTAX_OFFSETOF);
    case TOKEN_CHOOSE_EXPR: return parse_keyword_call(parser, SYNTAX_CONDITIONAL);
    case TOKEN_GENERIC: return parse_keyword_call(parser, SYNTAX_GENERIC);
    case TOKEN_NOEXCEPT:
    case TOKEN_TYPEID: return parse_keyword_call(parser, SYNTAX_QUERY);
    default: return parse_other_primary(parser);
    }
}

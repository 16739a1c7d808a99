/* expression.c: operators, from the comma down to the postfix ones, [expr.compound]. */
#include "frontend/parse/parser.h"

typedef enum Precedence {
    PRECEDENCE_NONE,
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_LOGICAL_OR,
    PRECEDENCE_LOGICAL_AND,
    PRECEDENCE_OR,
    PRECEDENCE_XOR,
    PRECEDENCE_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_MEMBER,
} Precedence;

static Precedence get_precedence(TokenKind kind) {
    if (kind >= TOKEN_EQUAL && kind <= TOKEN_SHIFT_RIGHT_EQUAL) return PRECEDENCE_ASSIGNMENT;
    switch (kind) {
    case TOKEN_COMMA: return PRECEDENCE_COMMA;
    case TOKEN_PIPE_PIPE: return PRECEDENCE_LOGICAL_OR;
    case TOKEN_AMP_AMP: return PRECEDENCE_LOGICAL_AND;
    case TOKEN_PIPE: return PRECEDENCE_OR;
    case TOKEN_CARET: return PRECEDENCE_XOR;
    case TOKEN_AMP: return PRECEDENCE_AND;
    case TOKEN_EQUAL_EQUAL:
    case TOKEN_BANG_EQUAL: return PRECEDENCE_EQUALITY;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: return PRECEDENCE_RELATION;
    case TOKEN_SPACESHIP: return PRECEDENCE_COMPARISON;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return PRECEDENCE_SHIFT;
    case TOKEN_PLUS:
    case TOKEN_MINUS: return PRECEDENCE_SUM;
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_PERCENT: return PRECEDENCE_PRODUCT;
    case TOKEN_DOT_STAR:
    case TOKEN_ARROW_STAR: return PRECEDENCE_MEMBER;
    default: return PRECEDENCE_NONE;
    }
}

bool is_fold_operator(TokenKind kind) {
    return get_precedence(kind) != PRECEDENCE_NONE && kind != TOKEN_SPACESHIP &&
           kind != TOKEN_QUESTION;
}

/* An operator before `...` belongs to a fold. */
static Precedence get_current_precedence(const Parser *parser) {
    TokenKind kind = parser->kind;
    bool closes = parser->is_in_angles && (kind == TOKEN_GREATER || kind == TOKEN_SHIFT_RIGHT);
    return closes || peek(parser, 1) == TOKEN_ELLIPSIS ? PRECEDENCE_NONE : get_precedence(kind);
}

static Syntax *begin_operation(Parser *parser, SyntaxKind kind, Syntax *left) {
    Syntax *operation = left ? node_begin_around(parser, kind, left) : node_begin(parser, kind);
    operation->op = parser->kind;
    operation->children[0] = left;
    advance(parser);
    return operation;
}

static Syntax *parse_subscript_or_call(Parser *parser, SyntaxKind kind, Syntax *left) {
    Syntax *operation = node_begin_around(parser, kind, left);
    if (kind == SYNTAX_CALL) operation->at = left->at;
    operation->pair.left = left;
    Brackets brackets = open_brackets(parser, parser->kind);
    bool has_comma_operator =
        kind == SYNTAX_SUBSCRIPT && !language_is_cxx_since(parser->language, 2023);
    operation->pair.right = has_comma_operator && parser->kind != TOKEN_LEFT_BRACE
                                ? parse_expression(parser)
                                : parse_expression_list(parser, brackets.opener + 1);
    close_brackets(parser, brackets);
    return operation;
}

static Syntax *parse_member_access(Parser *parser, Syntax *object) {
    Syntax *access = begin_operation(parser, SYNTAX_MEMBER, object);
    access->pair.right = parse_member_name(parser, access);
    access->at = access->pair.right->at;
    return access;
}

static Syntax *parse_postfix_operators(Parser *parser, Syntax *operand) {
    for (;; node_finish(parser, operand)) {
        switch (parser->kind) {
        case TOKEN_LEFT_PAREN:
            operand = parse_subscript_or_call(parser, SYNTAX_CALL, operand);
            break;
        case TOKEN_LEFT_BRACKET:
            if (peek(parser, 1) == TOKEN_LEFT_BRACKET) return operand;
            operand = parse_subscript_or_call(parser, SYNTAX_SUBSCRIPT, operand);
            break;
        case TOKEN_DOT:
        case TOKEN_ARROW: operand = parse_member_access(parser, operand); break;
        case TOKEN_PLUS_PLUS:
        case TOKEN_MINUS_MINUS: operand = begin_operation(parser, SYNTAX_POSTFIX, operand); break;
        default: return operand;
        }
    }
}

/* `(name *)`, or `(name)` before a word or a number, can only be a cast. */
static bool at_cast_to_undeclared(Parser *parser) {
    if (peek(parser, 1) != TOKEN_IDENTIFIER) return false;
    TokenKind second = peek(parser, 2), third = peek(parser, 3);
    bool is_cast = second == TOKEN_STAR ? third == TOKEN_RIGHT_PAREN
                                        : second == TOKEN_RIGHT_PAREN &&
                                              third >= TOKEN_IDENTIFIER && third <= TOKEN_STRING;
    if (!is_cast) return false;
    Parser ahead = *parser;
    advance(&ahead);
    peek_name(&ahead, USE_EXPRESSION);
    return classify_seen_name(&ahead) == NAME_UNDECLARED;
}

/* ( type-id ), or NULL with nothing read. As the type of a cast, a function type is useless, so
 * `(T())` is left to be an expression. */
static Syntax *try_parenthesized_type(Parser *parser, bool may_be_function) {
    if (parser->kind != TOKEN_LEFT_PAREN) return NULL;
    Start start = classify_next_start(parser);
    if (start == START_EXPRESSION && !may_be_function && at_cast_to_undeclared(parser))
        start = START_DECLARATION;
    if (start == START_EXPRESSION) return NULL;
    TentativeParse tentative;
    if (start == START_EITHER) tentative_parse_begin(parser, &tentative);
    parser->may_be_expression |= start == START_EITHER;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    Syntax *type_id = parse_type_id(parser, SPECIFY_TYPE);
    bool is_compound_literal = peek(parser, 1) == TOKEN_LEFT_BRACE; /* in which GCC allows one */
    if (!is_compound_literal) forbid_definition(parser, type_id->typed.specifiers, "an expression");
    close_brackets(parser, brackets);
    if (start == START_DECLARATION) return type_id;
    bool is_expected = may_be_function || !syntax_get_function(type_id->typed.declarator);
    return tentative_parse_end(parser, &tentative, is_expected) ? type_id : NULL;
}

static Syntax *parse_compound_literal(Parser *parser, Syntax *type_id) {
    Syntax *literal = syntax_new(parser->arena, SYNTAX_CAST, type_id->range.begin - 1);
    literal->op = TOKEN_LEFT_PAREN;
    literal->pair.left = type_id;
    literal->pair.right = parse_braces(parser);
    return parse_postfix_operators(parser, node_finish(parser, literal));
}

static Syntax *parse_pack_size(Parser *parser, Syntax *query) {
    query->kind = SYNTAX_PACK_SIZE;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    query->operand = node_begin(parser, SYNTAX_NAME);
    query->operand->name = expect_identifier(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, query);
}

/* sizeof and alignof */
static Syntax *parse_size_query(Parser *parser) {
    Syntax *query = begin_operation(parser, SYNTAX_QUERY, NULL);
    if (accept(parser, TOKEN_ELLIPSIS)) return parse_pack_size(parser, query);
    Syntax *operand = try_parenthesized_type(parser, true);
    forbid_placeholder(parser, operand);
    if (operand && parser->kind == TOKEN_LEFT_BRACE)
        operand = parse_compound_literal(parser, operand);
    query->operand = operand ? operand : parse_cast(parser);
    return node_finish(parser, query);
}

static Syntax *parse_new(Parser *parser, Syntax *allocation) {
    Syntax *type_id = try_parenthesized_type(parser, false);
    if (!type_id && parser->kind == TOKEN_LEFT_PAREN) {
        allocation->allocation.placement = parse_parentheses(parser)->operand;
        if (!allocation->allocation.placement) report_expected(parser, "a placement argument");
        type_id = try_parenthesized_type(parser, false);
    }
    allocation->allocation.type = type_id ? type_id : parse_unparenthesized_type(parser, true);
    if (parser->kind == TOKEN_LEFT_PAREN)
        allocation->allocation.initializer = parse_parentheses(parser);
    else if (parser->kind == TOKEN_LEFT_BRACE)
        allocation->allocation.initializer = parse_braces(parser);
    return node_finish(parser, allocation);
}

static Syntax *parse_new_or_delete(Parser *parser) {
    bool is_global = accept(parser, TOKEN_COLON_COLON);
    Syntax *syntax =
        begin_operation(parser, parser->kind == TOKEN_NEW ? SYNTAX_NEW : SYNTAX_DELETE, NULL);
    if (is_global) syntax->flags |= SYN_GLOBAL;
    syntax->range.begin -= is_global;
    if (syntax->kind == SYNTAX_NEW) return parse_new(parser, syntax);
    if (parser->kind == TOKEN_LEFT_BRACKET && peek(parser, 1) == TOKEN_RIGHT_BRACKET) {
        syntax->flags |= SYN_ARRAY;
        skip_brackets(parser);
    }
    syntax->operand = parse_cast(parser);
    return node_finish(parser, syntax);
}

static Syntax *parse_cast_or_primary(Parser *parser) {
    Syntax *type_id = try_parenthesized_type(parser, false);
    if (!type_id) return parse_postfix_operators(parser, parse_primary(parser));
    if (parser->kind == TOKEN_LEFT_BRACE) return parse_compound_literal(parser, type_id);
    Syntax *cast = syntax_new(parser->arena, SYNTAX_CAST, type_id->range.begin - 1);
    cast->op = TOKEN_LEFT_PAREN;
    cast->pair.left = type_id;
    cast->pair.right = parse_cast(parser);
    return node_finish(parser, cast);
}

Syntax *parse_cast(Parser *parser) {
    can_descend(parser);
    while (accept(parser, TOKEN_EXTENSION)) continue;
    switch (parser->kind) {
    case TOKEN_AMP:
    case TOKEN_BANG:
    case TOKEN_CO_AWAIT:
    case TOKEN_IMAG:
    case TOKEN_MINUS:
    case TOKEN_MINUS_MINUS:
    case TOKEN_PLUS:
    case TOKEN_PLUS_PLUS:
    case TOKEN_REAL:
    case TOKEN_STAR:
    case TOKEN_TILDE: {
        Syntax *prefix = begin_operation(parser, SYNTAX_PREFIX, NULL);
        prefix->operand = parse_cast(parser);
        return node_finish(parser, prefix);
    }
    case TOKEN_ALIGNOF:
    case TOKEN_SIZEOF: return parse_size_query(parser);
    case TOKEN_COLON_COLON:
        return at_name(parser) || is_c(parser) ? parse_cast_or_primary(parser)
                                               : parse_new_or_delete(parser);
    case TOKEN_DELETE:
    case TOKEN_NEW: return parse_new_or_delete(parser);
    default: return parse_cast_or_primary(parser);
    }
}

static Syntax *parse_binary(Parser *parser, Precedence min_precedence) {
    Syntax *left = parse_cast(parser);
    for (Precedence level = PRECEDENCE_NONE;
         (level = get_current_precedence(parser)) >= min_precedence;) {
        left = begin_operation(parser, SYNTAX_BINARY, left);
        left->pair.right = parse_binary(parser, level + 1);
        node_finish(parser, left);
    }
    return left;
}

Syntax *parse_conditional(Parser *parser) {
    Syntax *condition = parse_binary(parser, PRECEDENCE_LOGICAL_OR);
    if (parser->kind != TOKEN_QUESTION) return condition;
    Syntax *choice = begin_operation(parser, SYNTAX_CONDITIONAL, condition);
    bool was_in_angles = parser->is_in_angles;
    parser->is_in_angles = false;
    if (parser->kind != TOKEN_COLON) choice->choice.if_true = parse_expression(parser);
    parser->is_in_angles = was_in_angles;
    expect(parser, TOKEN_COLON);
    choice->choice.if_false = is_c(parser) ? parse_conditional(parser) : parse_assignment(parser);
    return node_finish(parser, choice);
}

static Syntax *parse_throw(Parser *parser) {
    Syntax *syntax = begin_operation(parser, SYNTAX_THROW, NULL);
    TokenKind next = parser->kind;
    bool has_operand = next != TOKEN_SEMICOLON && next != TOKEN_RIGHT_PAREN &&
                       next != TOKEN_COLON && next != TOKEN_COMMA && next != TOKEN_RIGHT_BRACE &&
                       next != TOKEN_RIGHT_BRACKET && next != TOKEN_END;
    if (has_operand && can_descend(parser)) syntax->operand = parse_assignment(parser);
    return node_finish(parser, syntax);
}

static Syntax *parse_yield(Parser *parser) {
    Syntax *yield = begin_operation(parser, SYNTAX_PREFIX, NULL);
    if (can_descend(parser)) yield->operand = parse_initializer_clause(parser);
    return node_finish(parser, yield);
}

Syntax *parse_assignment(Parser *parser) {
    if (parser->kind == TOKEN_CO_YIELD) return parse_yield(parser);
    if (parser->kind == TOKEN_THROW) return parse_throw(parser);
    Syntax *left = parse_conditional(parser);
    if (get_current_precedence(parser) != PRECEDENCE_ASSIGNMENT ||
        (parser->is_in_angles && at_closing_angle(parser)))
        return left;
    Syntax *assignment = begin_operation(parser, SYNTAX_BINARY, left);
    assignment->pair.right = is_c(parser) && can_descend(parser) ? parse_assignment(parser)
                                                                 : parse_initializer_clause(parser);
    return node_finish(parser, assignment);
}

Syntax *parse_expression(Parser *parser) {
    Syntax *left = parse_assignment(parser);
    while (get_current_precedence(parser) == PRECEDENCE_COMMA) {
        left = begin_operation(parser, SYNTAX_BINARY, left);
        left->pair.right = parse_assignment(parser);
        node_finish(parser, left);
    }
    return left;
}

Syntax *parse_fragment(const ParseUnit *unit, Arena *arena, TokenRange range, Fragment fragment) {
    Parser parser = parser_make(unit, arena, range);
    Syntax *syntax = NULL;
    if (fragment == FRAGMENT_TYPE_ID)
        syntax = parse_type_id(&parser, SPECIFY_TYPE);
    else if (fragment == FRAGMENT_LIST)
        syntax = parse_expression_list(&parser, TOKEN_END);
    else if (parser.kind == TOKEN_LEFT_BRACE)
        syntax = parse_braces(&parser);
    else
        syntax = parse_expression(&parser);
    if (parser.kind != TOKEN_END) report_expected(&parser, "an operator");
    return parser.has_failed ? NULL : syntax;
}

/* template.c: template heads and arguments, [temp.param], and constraints, [expr.prim.req]. */

#include "frontend/parse/parser.h"

#include <stdio.h>

Syntax *parse_template_arguments(Parser *parser) {
    Brackets brackets = open_brackets(parser, TOKEN_LESS);
    bool may_be_expression = parser->may_be_expression;
    parser->may_be_expression = false;
    SyntaxList arguments = {0};
    for (bool has_more = !at_closing_angle(parser); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        Syntax *argument = try_type_id(parser, TOKEN_GREATER);
        if (argument) {
            forbid_definition(parser, argument->typed.specifiers, "a template argument");
            declare_elaborated_class(parser, argument->typed.specifiers);
        } else {
            argument = parse_initializer_clause(parser);
        }
        list_add(&arguments, parse_optional_expansion(parser, argument));
    }
    parser->may_be_expression = may_be_expression;
    close_brackets(parser, brackets);
    return arguments.first;
}

/* ...? name? (= type-id)? */
static Syntax *parse_rest_of_type_parameter(Parser *parser, Syntax *parameter) {
    if (accept(parser, TOKEN_ELLIPSIS)) parameter->flags |= SYN_PACK;
    if (parser->kind == TOKEN_IDENTIFIER) {
        parameter->at = parser->at;
        parameter->name = expect_identifier(parser);
    }
    if (accept(parser, TOKEN_EQUAL))
        parameter->pair.right = parse_type_id(parser, SPECIFY_USED_TYPE);
    return node_finish(parser, parameter);
}

/* Otherwise `class` or `typename` begins the type of a value parameter. */
static bool at_type_parameter(const Parser *parser) {
    if (parser->kind != TOKEN_CLASS && parser->kind != TOKEN_TYPENAME) return false;
    switch (peek(parser, peek(parser, 1) == TOKEN_IDENTIFIER ? 2 : 1)) {
    case TOKEN_COMMA:
    case TOKEN_ELLIPSIS:
    case TOKEN_EQUAL:
    case TOKEN_GREATER:
    case TOKEN_SHIFT_RIGHT: return true;
    default: return false;
    }
}

static bool at_type_constraint(Parser *parser) {
    if (parser->kind != TOKEN_IDENTIFIER && parser->kind != TOKEN_COLON_COLON) return false;
    peek_name(parser, USE_DECLARATION);
    return parser->seen.next != TOKEN_AUTO && parser->seen.next != TOKEN_DECLTYPE &&
           classify_seen_name(parser) == NAME_CONCEPT;
}

static Syntax *parse_template_parameter(Parser *parser) {
    if (parser->kind == TOKEN_TEMPLATE) {
        Syntax *parameter = node_begin(parser, SYNTAX_TEMPLATE_PARAMETER);
        Scope *outer = action_get_scope(parser->sema);
        advance(parser);
        parameter->pair.left = parse_template_head(parser);
        action_set_scope(parser->sema, outer);
        if (!accept(parser, TOKEN_TYPENAME)) expect(parser, TOKEN_CLASS);
        return parse_rest_of_type_parameter(parser, parameter);
    }
    bool is_plain = at_type_parameter(parser);
    if (!is_plain && !at_type_constraint(parser))
        return parse_parameter(parser, DECLARE_TEMPLATE_PARAMETER);
    Syntax *parameter = node_begin(parser, SYNTAX_TYPE_PARAMETER);
    if (is_plain)
        advance(parser);
    else
        parameter->pair.left = parse_name(parser, USE_DECLARATION);
    return parse_rest_of_type_parameter(parser, parameter);
}

Syntax *parse_template_head(Parser *parser) {
    Syntax *head = node_begin(parser, SYNTAX_TEMPLATE);
    Brackets brackets = open_brackets(parser, TOKEN_LESS);
    action_open_scope(parser->sema, head);
    SyntaxList parameters = {0};
    for (bool has_more = !at_closing_angle(parser); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        Syntax *parameter = parse_template_parameter(parser);
        if (parser->has_failed) break;
        list_add(&parameters, parameter);
        head->head.parameters = parameters.first;
        action_declare(parser->sema, parameter, NULL);
    }
    close_brackets(parser, brackets);
    if (parser->kind == TOKEN_REQUIRES) head->head.constraint = parse_requires_clause(parser);
    return node_finish(parser, head);
}

/* What follows may be `(` or `{` without continuing the constraint. */
static Syntax *parse_constraint_operand(Parser *parser) {
    if (at_name(parser) && !at_value_trait(parser)) return parse_name(parser, USE_EXPRESSION);
    Syntax *operand = parse_primary(parser);
    if (operand->kind == SYNTAX_CONSTRUCT || operand->kind == SYNTAX_CAST)
        report_error(parser, get_node_loc(parser, operand),
                     PARTIAL_DIAGNOSTIC(msg_constraint_needs_parentheses));
    return operand;
}

static Syntax *parse_constraints_joined_by(Parser *parser, TokenKind op) {
    Syntax *left = NULL;
    do {
        Syntax *joined = left ? node_begin_around(parser, SYNTAX_BINARY, left) : NULL;
        if (joined) advance(parser);
        Syntax *right = op == TOKEN_PIPE_PIPE ? parse_constraints_joined_by(parser, TOKEN_AMP_AMP)
                                              : parse_constraint_operand(parser);
        if (joined) {
            joined->op = op;
            joined->pair.left = left;
            joined->pair.right = right;
        }
        left = joined ? node_finish(parser, joined) : right;
    } while (parser->kind == op);
    return left;
}

Syntax *parse_requires_clause(Parser *parser) {
    advance(parser);
    return parse_constraints_joined_by(parser, TOKEN_PIPE_PIPE);
}

/* typename name ; */
static bool at_type_requirement(const Parser *parser) {
    if (parser->kind != TOKEN_TYPENAME) return false;
    Parser ahead = *parser;
    ahead.is_tentative = true;
    peek_name(&ahead, USE_DECLARATION);
    return ahead.seen.next == TOKEN_SEMICOLON;
}

static Syntax *parse_requirement(Parser *parser) {
    Syntax *requirement = node_begin(parser, SYNTAX_REQUIREMENT);
    if (parser->kind == TOKEN_LEFT_BRACE) {
        requirement->op = TOKEN_LEFT_BRACE;
        Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
        requirement->pair.left = parse_expression(parser);
        close_brackets(parser, brackets);
        if (accept(parser, TOKEN_NOEXCEPT)) requirement->flags |= SYN_NOEXCEPT;
        if (accept(parser, TOKEN_ARROW))
            requirement->pair.right = parse_name(parser, USE_DECLARATION);
    } else if (at_type_requirement(parser)) {
        requirement->op = TOKEN_TYPENAME;
        requirement->pair.left = make_type_id(parser, parse_name(parser, USE_DECLARATION));
    } else {
        if (accept(parser, TOKEN_REQUIRES)) requirement->op = TOKEN_REQUIRES;
        requirement->pair.left = parse_expression(parser);
    }
    node_finish(parser, requirement);
    expect(parser, TOKEN_SEMICOLON);
    return requirement;
}

Syntax *parse_requires_expression(Parser *parser) {
    Syntax *syntax = node_begin(parser, SYNTAX_REQUIRES);
    advance(parser);
    Scope *scope = action_get_scope(parser->sema);
    Parser outer = *parser;
    parser->may_be_expression = parser->invented_parameters.is_allowed = false;
    if (parser->kind == TOKEN_LEFT_PAREN) {
        Syntax *function = node_begin(parser, SYNTAX_FUNCTION);
        parse_parameters(parser, function);
        syntax->pair.left = function->function.parameters;
    }
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
    SyntaxList requirements = {0};
    do list_add(&requirements, parse_requirement(parser));
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END);
    close_brackets(parser, brackets);
    syntax->pair.right = requirements.first;
    action_set_scope(parser->sema, scope);
    parser->may_be_expression = outer.may_be_expression;
    parser->invented_parameters = outer.invented_parameters;
    return node_finish(parser, syntax);
}

void invent_parameter(Parser *parser, Syntax *parameter) {
    Syntax **type = &parameter->typed.specifiers->specifiers.type;
    if ((*type)->op == TOKEN_DECLTYPE)
        syntax_error(parser,
                     PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("a 'decltype(auto)' parameter")));
    char spelling[sizeof "auto:4294967295"];
    snprintf(spelling, sizeof spelling, "auto:%u", ++parser->invented_parameters.count);
    Syntax *invented = syntax_new(parser->arena, SYNTAX_TYPE_PARAMETER, (*type)->at);
    invented->name = intern_name(parser, spelling);
    invented->flags = parameter->flags & SYN_PACK;
    invented->pair.left = (*type)->operand;
    invented->next = parser->invented_parameters.latest;
    parser->invented_parameters.latest = invented;
    *type = syntax_new(parser->arena, SYNTAX_NAME, invented->at);
    (*type)->name = invented->name;
    action_declare_invented(parser->sema, invented);
}

Syntax *add_invented_parameters(Parser *parser, Syntax *head, Syntax *declaration) {
    Syntax *in_order = NULL;
    for (Syntax *invented = parser->invented_parameters.latest, *earlier = NULL; invented;
         invented = earlier) {
        earlier = invented->next;
        invented->next = in_order;
        in_order = invented;
    }
    parser->invented_parameters = (InventedParameters){0};
    if (!head && !in_order) return declaration;
    if (!head) head = syntax_new(parser->arena, SYNTAX_TEMPLATE, declaration->range.begin);
    SyntaxList parameters = {0};
    list_add(&parameters, head->head.parameters);
    list_add(&parameters, in_order);
    head->head.parameters = parameters.first;
    head->head.declaration = declaration;
    return node_finish(parser, head);
}

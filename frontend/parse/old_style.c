/* old_style.c: the declarators that only C has: array parameters with qualifiers, and functions
 * without a prototype, which C23 removed, C17 6.7.6. */
#include "frontend/parse/parser.h"

/* A parameter is an int until a declaration says otherwise. */
static Syntax *parse_identifier_parameter(Parser *parser) {
    Syntax *parameter = node_begin(parser, SYNTAX_PARAMETER);
    parameter->typed.specifiers = node_begin(parser, SYNTAX_SPECIFIERS);
    parameter->typed.specifiers->op = TOKEN_INT;
    if (parser->kind != TOKEN_IDENTIFIER || classify_start(parser) != START_EXPRESSION ||
        (peek(parser, 1) != TOKEN_COMMA && peek(parser, 1) != TOKEN_RIGHT_PAREN))
        report_expected(parser, "the name of a parameter");
    parameter->typed.declarator = parse_declarator(parser, DECLARE_PARAMETER);
    const Syntax *name = parameter->typed.declarator->declarator.name;
    if (name) parameter->name = name->name;
    return node_finish(parser, parameter);
}

bool try_identifier_list(Parser *parser, Syntax *function) {
    if (!is_c(parser) || parser->language.year >= 2023) return false;
    TokenKind next = peek(parser, 1);
    bool has_names = parser->kind == TOKEN_IDENTIFIER &&
                     (next == TOKEN_COMMA || next == TOKEN_RIGHT_PAREN) &&
                     classify_start(parser) == START_EXPRESSION;
    if (!has_names && parser->kind != TOKEN_RIGHT_PAREN) return false;
    SyntaxList parameters = {0};
    for (bool has_more = has_names; has_more; has_more = accept(parser, TOKEN_COMMA))
        list_add(&parameters, parse_identifier_parameter(parser));
    function->function.parameters = parameters.first;
    function->flags |= SYN_NO_PROTOTYPE;
    return true;
}

/* Moves the parameter that `declarator` names from `*undeclared` to `declared`. */
static void describe_parameter(Parser *parser, Syntax **undeclared, SyntaxList *declared,
                               Syntax *specifiers, Syntax *declarator) {
    const Syntax *name = declarator->declarator.name;
    for (Syntax **link = undeclared; name && *link; link = &(*link)->next) {
        Syntax *parameter = *link;
        if (parameter->name != name->name) continue;
        parameter->typed.specifiers = specifiers;
        parameter->typed.declarator = declarator;
        *link = parameter->next;
        parameter->next = NULL;
        list_add(declared, parameter);
        return;
    }
    syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_an_undeclared_parameter));
}

/* The list is left in the order of the declarations, since one may use those before it. */
void parse_parameter_declarations(Parser *parser, Syntax *function) {
    if (!(function->flags & SYN_NO_PROTOTYPE) || !function->function.parameters) return;
    Syntax *undeclared = function->function.parameters;
    SyntaxList declared = {0};
    Scope *scope = action_get_scope(parser->sema), *prototype = parser->prototype;
    action_open_scope(parser->sema, function); /* for the tags that they declare */
    while (!parser->has_failed && classify_start(parser) == START_DECLARATION) {
        Syntax *specifiers = parse_specifiers(parser, SPECIFY_TYPE);
        for (bool has_more = parser->kind != TOKEN_SEMICOLON; has_more;
             has_more = accept(parser, TOKEN_COMMA)) {
            Syntax *declarator = parse_declarator(parser, DECLARE_PARAMETER);
            describe_parameter(parser, &undeclared, &declared, specifiers, declarator);
        }
        expect_semicolon(parser);
    }
    action_set_scope(parser->sema, scope);
    parser->prototype = prototype;
    if (parser->kind != TOKEN_LEFT_BRACE)
        report_expected(parser, "a function body after parameters that have no types");
    if (!parser->has_failed && !has_implicit_int(parser->language))
        FOR_SYNTAX (parameter, undeclared)
            report_error(parser, get_node_loc(parser, parameter),
                         PARTIAL_DIAGNOSTIC(msg_implicit_int_parameter, arg_name(parameter->name)));
    list_add(&declared, undeclared);
    function->function.parameters = declared.first;
}

static const Message *find_array_error(const Parser *parser, const Syntax *array,
                                       bool is_parameter) {
    SyntaxFlags qualifiers = SYN_CONST | SYN_VOLATILE | SYN_ATOMIC | SYN_RESTRICT | SYN_STATIC;
    if ((array->flags & qualifiers) && (array->next || !is_parameter))
        return &msg_array_qualifier_here;
    if ((array->flags & SYN_STATIC) && !array->operand) return &msg_static_array_without_bound;
    return array->op == TOKEN_STAR && action_get_region(parser->sema).kind != REGION_PROTOTYPE
               ? &msg_unspecified_bound_here
               : NULL;
}

void check_c_derivations(Parser *parser, const Syntax *declarator, bool is_parameter) {
    bool may_be_defined = declarator->declarator.name && !is_parameter;
    FOR_SYNTAX (derivation, declarator->declarator.derivations) {
        const Message *error = NULL;
        if (derivation->kind == SYNTAX_ARRAY)
            error = find_array_error(parser, derivation, is_parameter);
        else if ((derivation->flags & SYN_NO_PROTOTYPE) && derivation->function.parameters &&
                 (derivation->next || !may_be_defined))
            error = &msg_identifier_list_here;
        if (!error) continue;
        report_error(parser, get_node_loc(parser, derivation), PARTIAL_DIAGNOSTIC(*error));
        return;
    }
}

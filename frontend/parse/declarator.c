/* declarator.c: declarators and parameters, [dcl.decl]. */
#include "frontend/parse/parser.h"

/* One declarator being parsed. */
typedef struct DeclaratorState {
    Syntax *declarator;
    DeclaratorUse use;
    Scope *prototype; /* of the function that it declares */
    uint32_t depth;   /* of parentheses around the name */
    bool follows_placeholder;
} DeclaratorState;

static bool needs_name(DeclaratorUse use) { return use >= DECLARE_MEMBER; }

static void parse_qualifier_keywords(Parser *parser, Syntax *derivation) {
    for (;; advance(parser)) {
        if (parser->kind == TOKEN_CONST)
            derivation->flags |= SYN_CONST;
        else if (parser->kind == TOKEN_VOLATILE)
            derivation->flags |= SYN_VOLATILE;
        else if (parser->kind == TOKEN_ATOMIC)
            derivation->flags |= SYN_ATOMIC;
        else if (parser->kind == TOKEN_RESTRICT)
            derivation->flags |= SYN_RESTRICT;
        else
            return;
    }
}

static void parse_qualifiers(Parser *parser, Syntax *derivation, Syntax **attributes) {
    for (;; parse_attributes(parser, attributes)) {
        parse_qualifier_keywords(parser, derivation);
        if (parser->kind != TOKEN_ATTRIBUTE) return;
    }
}

/* Where no name is allowed, a name is parsed ahead only if it may be a qualifier. */
static bool at_member_pointer(Parser *parser, bool may_be_named) {
    if (!at_name(parser) || parser->kind == TOKEN_OPERATOR || is_c(parser)) return false;
    TokenKind next = peek(parser, 1);
    if (parser->kind == TOKEN_IDENTIFIER && next != TOKEN_COLON_COLON && next != TOKEN_LESS &&
        next != TOKEN_ELLIPSIS)
        return false;
    peek_name(parser, may_be_named ? USE_DECLARATION : USE_EXPRESSION);
    return parser->seen.next == TOKEN_COLON_COLON && !parser->has_failed;
}

/* NULL if there is none here. Its attributes go to the declarator's list, if there is one. */
static Syntax *parse_pointer_operator(Parser *parser, Syntax **attributes) {
    Syntax *step = NULL;
    if (parser->kind == TOKEN_STAR) {
        step = node_begin(parser, SYNTAX_POINTER);
    } else if ((parser->kind == TOKEN_AMP || parser->kind == TOKEN_AMP_AMP) && !is_c(parser)) {
        step = node_begin(parser, SYNTAX_REFERENCE);
        step->op = parser->kind;
    } else if (at_member_pointer(parser, attributes != NULL)) {
        step = node_begin(parser, SYNTAX_MEMBER_POINTER);
        step->operand = parse_name(parser, USE_DECLARATION);
        advance(parser);
    } else {
        return NULL;
    }
    advance(parser);
    parse_attributes(parser, attributes);
    if (step->kind != SYNTAX_REFERENCE || parser->kind == TOKEN_RESTRICT)
        parse_qualifiers(parser, step, attributes);
    return node_finish(parser, step);
}

static SyntaxList parse_pointer_operators(Parser *parser, Syntax **attributes) {
    SyntaxList steps = {0};
    for (Syntax *step = NULL; (step = parse_pointer_operator(parser, attributes));)
        list_add(&steps, step);
    return steps;
}

static Syntax *parse_array(Parser *parser) {
    Syntax *array = node_begin(parser, SYNTAX_ARRAY);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACKET);
    if (is_c(parser) || parser->kind == TOKEN_RESTRICT) {
        if (accept(parser, TOKEN_STATIC)) array->flags |= SYN_STATIC;
        parse_qualifiers(parser, array, NULL);
        if (!(array->flags & SYN_STATIC) && accept(parser, TOKEN_STATIC))
            array->flags |= SYN_STATIC;
        if (peek(parser, 1) == TOKEN_RIGHT_BRACKET && accept(parser, TOKEN_STAR))
            array->op = TOKEN_STAR;
    }
    if (parser->kind != TOKEN_RIGHT_BRACKET) array->operand = parse_assignment(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, array);
}

static bool has_placeholder(const Syntax *parameter) {
    const Syntax *type = parameter->typed.specifiers->specifiers.type;
    const Syntax *first = parameter->typed.declarator->declarator.derivations;
    return type && type->kind == SYNTAX_PLACEHOLDER &&
           !(first && first->kind == SYNTAX_FUNCTION && first->function.trailing_type);
}

/* `int...` at the end of a list is `int, ...`, [dcl.fct]. */
static bool ends_with_ellipsis(Parser *parser, const Syntax *parameter) {
    if (parser->kind != TOKEN_RIGHT_PAREN || parser->tokens[parser->at - 1].kind != TOKEN_ELLIPSIS)
        return false;
    if (has_placeholder(parameter) ||
        action_has_unexpanded_pack(parser->sema, parameter->typed.specifiers))
        return false;
    FOR_SYNTAX (step, parameter->typed.declarator->declarator.derivations)
        if (action_has_unexpanded_pack(parser->sema, step)) return false;
    return true;
}

Syntax *parse_parameter(Parser *parser, DeclaratorUse use) {
    Syntax *parameter = node_begin(parser, SYNTAX_PARAMETER);
    Syntax *leading = NULL;
    parse_attributes(parser, &leading);
    if (accept(parser, TOKEN_THIS)) parameter->flags |= SYN_THIS;
    if (parser->may_be_expression && classify_start(parser) == START_EXPRESSION)
        report_expected(parser, "a parameter");
    parameter->typed.specifiers = parse_specifiers(parser, SPECIFY_TYPE);
    if (leading) {
        SyntaxList attributes = {0};
        list_add(&attributes, leading);
        list_add(&attributes, parameter->typed.specifiers->specifiers.attributes);
        parameter->typed.specifiers->specifiers.attributes = attributes.first;
    }
    forbid_definition(parser, parameter->typed.specifiers, "a parameter");
    Syntax *declarator = parameter->typed.declarator = parse_declarator(parser, use);
    if (use == DECLARE_PARAMETER && (declarator->flags & SYN_PACK) &&
        ends_with_ellipsis(parser, parameter)) {
        declarator->flags &= ~SYN_PACK;
        move_to(parser, parser->at - 1);
    }
    parameter->flags |= declarator->flags & SYN_PACK;
    if (declarator->declarator.name) parameter->name = declarator->declarator.name->name;
    if (!is_c(parser) && accept(parser, TOKEN_EQUAL)) {
        declarator->flags |= SYN_EQUALS;
        declarator->declarator.initializer = use == DECLARE_PARAMETER
                                                 ? defer_initializer(parser, SYN_COMPLETE_CLASS)
                                                 : parse_initializer_clause(parser);
    }
    return node_finish(parser, parameter);
}

void parse_parameters(Parser *parser, Syntax *function) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    action_open_scope(parser->sema, function);
    if (try_identifier_list(parser, function)) {
        close_brackets(parser, brackets);
        return;
    }
    if (peek(parser, 1) == TOKEN_RIGHT_PAREN) accept(parser, TOKEN_VOID);
    SyntaxList parameters = {0};
    bool has_more = parser->kind != TOKEN_RIGHT_PAREN;
    for (; has_more && parser->kind != TOKEN_ELLIPSIS; has_more = accept(parser, TOKEN_COMMA)) {
        bool may_invent = parser->invented_parameters.is_allowed;
        parser->invented_parameters.is_allowed = false;
        Syntax *parameter = parse_parameter(parser, DECLARE_PARAMETER);
        parser->invented_parameters.is_allowed = may_invent;
        if (parser->has_failed) break;
        if (may_invent && has_placeholder(parameter)) invent_parameter(parser, parameter);
        action_declare(parser->sema, parameter, NULL);
        list_add(&parameters, parameter);
    }
    if ((has_more || !is_c(parser)) && accept(parser, TOKEN_ELLIPSIS))
        function->flags |= SYN_VARIADIC;
    function->function.parameters = parameters.first;
    close_brackets(parser, brackets);
}

static void parse_exception_specification(Parser *parser, Syntax *function, bool is_deferred) {
    if (accept(parser, TOKEN_THROW)) {
        if (peek(parser, 1) == TOKEN_RIGHT_PAREN)
            function->flags |= SYN_NOEXCEPT;
        else if (language_is_cxx_since(parser->language, 2017) && !parser->has_failed &&
                 !(parser->tokens[parser->at].flags & TOKEN_IN_SYSTEM_HEADER))
            report_error(parser, get_current_loc(parser),
                         PARTIAL_DIAGNOSTIC(msg_dynamic_exceptions));
        skip_brackets(parser);
        return;
    }
    if (!accept(parser, TOKEN_NOEXCEPT)) return;
    function->flags |= SYN_NOEXCEPT;
    if (parser->kind != TOKEN_LEFT_PAREN) return;
    if (is_deferred) {
        function->function.exception = defer_noexcept_condition(parser);
        return;
    }
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    function->function.exception = parse_conditional(parser);
    close_brackets(parser, brackets);
}

void parse_function_tail(Parser *parser, Syntax *function, bool defers_noexcept) {
    bool may_invent = parser->invented_parameters.is_allowed;
    parser->invented_parameters.is_allowed = false;
    parse_exception_specification(parser, function, defers_noexcept);
    if (parser->kind != TOKEN_ATTRIBUTE) parse_attributes(parser, NULL);
    if (!is_c(parser) && accept(parser, TOKEN_ARROW))
        function->function.trailing_type = parse_type_id(parser, SPECIFY_USED_TYPE);
    parser->invented_parameters.is_allowed = may_invent;
    node_finish(parser, function);
}

static void parse_function_qualifiers(Parser *parser, Syntax *function) {
    parse_qualifier_keywords(parser, function); /* a GNU attribute here is the declaration's */
    if (parser->kind != TOKEN_AMP && parser->kind != TOKEN_AMP_AMP) return;
    function->op = parser->kind;
    advance(parser);
}

static Syntax *parse_function(Parser *parser, DeclaratorState *state) {
    Scope *outer = action_get_scope(parser->sema);
    Syntax *function = node_begin(parser, SYNTAX_FUNCTION);
    parse_parameters(parser, function);
    if (!is_c(parser)) parse_function_qualifiers(parser, function);
    /* [dcl.ambig.res]: without `auto`, T()->x is an expression. */
    if (parser->kind == TOKEN_ARROW && parser->may_be_expression && !state->follows_placeholder)
        report_expected(parser, "'auto' before a trailing return type");
    parse_function_tail(parser, function, state->use == DECLARE_MEMBER && !state->prototype);
    if (!state->prototype) state->prototype = action_get_scope(parser->sema);
    action_set_scope(parser->sema, outer);
    return function;
}

/* Whether the token after the parentheses can follow only a function declarator. */
static bool has_function_tail(const Parser *parser) {
    switch (get_kind_at(parser, find_brackets_end(parser, parser->at))) {
    case TOKEN_ARROW:
    case TOKEN_CONST:
    case TOKEN_LEFT_BRACE:
    case TOKEN_NOEXCEPT:
    case TOKEN_REQUIRES: return true;
    default: return false;
    }
}

/* NULL if the parenthesis opens an initializer or arguments instead, [dcl.ambig.res]. */
static Syntax *try_function(Parser *parser, DeclaratorState *state) {
    bool may_initialize = state->use == DECLARE_ANY && !state->depth && !is_c(parser);
    TokenKind first = peek(parser, 1);
    if ((!may_initialize && !parser->may_be_expression) || first == TOKEN_RIGHT_PAREN ||
        first == TOKEN_ELLIPSIS)
        return parse_function(parser, state);
    Start start = classify_next_start(parser);
    if (start == START_DECLARATION || (!parser->may_be_expression && has_function_tail(parser)))
        return parse_function(parser, state);
    if (start == START_EXPRESSION) return NULL;
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    parser->may_be_expression = true;
    Syntax *function = parse_function(parser, state);
    return tentative_parse_end(parser, &tentative, true) ? function : NULL;
}

/* They apply from right to left. */
static Syntax *parse_suffixes(Parser *parser, DeclaratorState *state) {
    Syntax *reversed = NULL;
    for (;;) {
        if (at_attribute(parser) && (state->use != DECLARE_TYPE || reversed))
            parse_attributes(parser, &state->declarator->declarator.attributes);
        Syntax *step = NULL;
        if (parser->kind == TOKEN_LEFT_PAREN) step = try_function(parser, state);
        if (parser->kind == TOKEN_LEFT_BRACKET && !step && !at_attribute(parser))
            step = parse_array(parser);
        if (!step) return reversed;
        step->next = reversed;
        reversed = step;
    }
}

/* [ names ] */
static Syntax *parse_bindings(Parser *parser) {
    Syntax *bindings = node_begin(parser, SYNTAX_BINDINGS);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACKET);
    SyntaxList names = {0};
    do {
        bool is_pack = accept(parser, TOKEN_ELLIPSIS);
        Syntax *name = node_begin(parser, SYNTAX_NAME);
        name->name = expect_identifier(parser);
        if (is_pack) name->flags |= SYN_PACK;
        parse_attributes(parser, NULL);
        list_add(&names, name);
    } while (accept(parser, TOKEN_COMMA));
    close_brackets(parser, brackets);
    bindings->operand = names.first;
    return node_finish(parser, bindings);
}

static void parse_declared_name(Parser *parser, DeclaratorState *state) {
    Syntax *declarator = state->declarator;
    DeclaratorUse use = state->use;
    if (use == DECLARE_TYPE) return;
    if (!needs_name(use) && !is_c(parser) && accept(parser, TOKEN_ELLIPSIS))
        declarator->flags |= SYN_PACK;
    Syntax *name = NULL;
    if (use == DECLARE_ANY && parser->kind == TOKEN_LEFT_BRACKET && !is_c(parser) &&
        !state->depth) {
        name = parse_bindings(parser);
    } else if (at_name(parser) || (needs_name(use) && parser->kind == TOKEN_TILDE)) {
        name = parse_name(parser, USE_DECLARATION);
        bool is_plain = name->kind == SYNTAX_NAME && name->range.end == name->range.begin + 1;
        if (!needs_name(use) && !is_plain)
            syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_parameter_name));
        if (name->kind != SYNTAX_NAME) report_expected(parser, "a name");
        if (name->flags & SYN_TYPENAME)
            syntax_error(parser,
                         PARTIAL_DIAGNOSTIC(msg_not_allowed_here, arg_string("'typename'")));
        enter_qualifier(parser, name);
    } else if (needs_name(use) && !(use == DECLARE_MEMBER && parser->kind == TOKEN_COLON)) {
        report_expected(parser, "a name");
    }
    declarator->declarator.name = name;
    if (name) declarator->at = name->at;
}

/* Where the name may be left out, a parenthesis may open parameters instead. */
static bool at_nested_declarator(Parser *parser, DeclaratorUse use) {
    if (parser->kind != TOKEN_LEFT_PAREN) return false;
    TokenIndex inside = parser->at + 1;
    while (get_kind_at(parser, inside) == TOKEN_ATTRIBUTE && find_brackets_end(parser, inside + 1))
        inside = find_brackets_end(parser, inside + 1);
    TokenKind first = get_kind_at(parser, inside);
    if (needs_name(use) || first == TOKEN_STAR || first == TOKEN_AMP || first == TOKEN_AMP_AMP ||
        first == TOKEN_LEFT_PAREN)
        return true;
    if (first == TOKEN_LEFT_BRACKET) return peek(parser, 2) != TOKEN_LEFT_BRACKET;
    if (first == TOKEN_ELLIPSIS) return peek(parser, 2) != TOKEN_RIGHT_PAREN;
    TokenIndex at = parser->at;
    move_to(parser, inside);
    bool is_nested =
        at_member_pointer(parser, false) ||
        (use != DECLARE_TYPE && first == TOKEN_IDENTIFIER && peek(parser, 1) != TOKEN_COLON_COLON &&
         classify_start(parser) == START_EXPRESSION);
    if (!parser->has_failed) move_to(parser, at);
    return is_nested;
}

static Syntax *parse_derivations(Parser *parser, DeclaratorState *state) {
    SyntaxList steps = parse_pointer_operators(
        parser, state->use == DECLARE_TYPE ? NULL : &state->declarator->declarator.attributes);
    Syntax *inner = NULL;
    if (at_nested_declarator(parser, state->use)) {
        Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
        ++state->depth;
        reject_standard_attributes(parser);
        parse_attributes(parser, &state->declarator->declarator.attributes);
        inner = parse_derivations(parser, state);
        --state->depth;
        close_brackets(parser, brackets);
    } else {
        parse_declared_name(parser, state);
    }
    const Syntax *name = state->declarator->declarator.name;
    if (!name || name->kind != SYNTAX_BINDINGS) list_add(&steps, parse_suffixes(parser, state));
    list_add(&steps, inner);
    return steps.first;
}

static const char *find_contract_specifier(const Parser *parser) {
    bool is_one = at_word(parser, "pre") || at_word(parser, "post");
    return is_one && language_is_cxx_since(parser->language, 2026) ? "contracts" : NULL;
}

/* A requires-clause, an assembler name, attributes and virt-specifiers, in any order. */
static void parse_declarator_tail(Parser *parser, const DeclaratorState *state) {
    Syntax *declarator = state->declarator;
    for (;;) {
        parse_attributes(parser, &declarator->declarator.attributes);
        if (accept(parser, TOKEN_ASM)) {
            declarator->flags |= SYN_ASM_LABEL;
            parse_asm_label(parser);
        } else if (parser->kind == TOKEN_REQUIRES && state->prototype) {
            Scope *outer = action_get_scope(parser->sema);
            action_set_scope(parser->sema, state->prototype);
            declarator->declarator.constraint = parse_requires_clause(parser);
            action_set_scope(parser->sema, outer);
        } else if (!is_c(parser) && (at_word(parser, "override") || at_word(parser, "final"))) {
            SyntaxFlags flag = at_word(parser, "final") ? SYN_FINAL : SYN_OVERRIDE;
            if (declarator->flags & flag)
                syntax_error(parser,
                             PARTIAL_DIAGNOSTIC(msg_repeated_specifier,
                                                arg_name(parser->tokens[parser->at].spelling)));
            declarator->flags |= flag;
            advance(parser);
        } else {
            report_unsupported_construct(parser,
                                         state->prototype ? find_contract_specifier(parser) : NULL);
            return;
        }
    }
}

Syntax *parse_declarator(Parser *parser, DeclaratorUse use) {
    DeclaratorState state = {.declarator = node_begin(parser, SYNTAX_DECLARATOR),
                             .use = use,
                             .follows_placeholder = parser->specified_placeholder};
    bool may_invent = parser->invented_parameters.is_allowed;
    parser->invented_parameters.is_allowed &= needs_name(use);
    if (parser->kind == TOKEN_ATTRIBUTE)
        parse_attributes(parser, &state.declarator->declarator.attributes);
    state.declarator->declarator.derivations = parse_derivations(parser, &state);
    node_finish(parser, state.declarator);
    if (is_c(parser) && !parser->has_failed && !parser->is_tentative)
        check_c_derivations(parser, state.declarator, use == DECLARE_PARAMETER);
    if (needs_name(use)) parse_declarator_tail(parser, &state);
    parser->prototype = state.prototype;
    parser->invented_parameters.is_allowed = may_invent;
    return state.declarator;
}

Syntax *parse_unparenthesized_type(Parser *parser, bool has_bounds) {
    Syntax *type_id = node_begin(parser, SYNTAX_TYPE_ID);
    if (!can_descend(parser)) return type_id;
    type_id->typed.specifiers = parse_specifiers(parser, SPECIFY_USED_TYPE);
    if (type_id->typed.specifiers->flags & SYN_NON_TYPE_SPECIFIERS)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_specifier_in_type));
    Syntax *declarator = node_begin(parser, SYNTAX_DECLARATOR);
    SyntaxList steps = parse_pointer_operators(parser, NULL);
    Syntax *bounds = NULL;
    while (has_bounds && parser->kind == TOKEN_LEFT_BRACKET) {
        Syntax *array = parse_array(parser);
        parse_attributes(parser, NULL);
        array->next = bounds;
        bounds = array;
    }
    list_add(&steps, bounds);
    declarator->declarator.derivations = steps.first;
    if (steps.first) type_id->typed.declarator = node_finish(parser, declarator);
    return node_finish(parser, type_id);
}

/* declaration.c: declarations of every kind, [dcl.pre], [class.mem.general], [temp.pre]. */
#include "frontend/parse/parser.h"

static Syntax *parse_any_declaration(Parser *parser, DeclarationContext context);

static bool is_at_namespace_scope(const Parser *parser) {
    return action_get_region(parser->sema).kind == REGION_NAMESPACE;
}

static bool is_directly_in_namespace(const Parser *parser) {
    Region region = action_get_region(parser->sema);
    return region.kind == REGION_NAMESPACE && !region.has_template_head;
}

static void parse_namespace_member(Parser *parser, DeclarationContext context) {
    const Syntax *declaration = parse_any_declaration(parser, context);
    if (declaration && !parser->has_failed) action_declare(parser->sema, declaration, parser);
}

static Syntax *parse_static_assert(Parser *parser) {
    Syntax *assertion = node_begin(parser, SYNTAX_STATIC_ASSERT);
    advance(parser);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    assertion->pair.left = parse_assignment(parser);
    if (accept(parser, TOKEN_COMMA)) assertion->pair.right = parse_assignment(parser);
    close_brackets(parser, brackets);
    expect_semicolon(parser);
    return node_finish(parser, assertion);
}

/* using name = type-id, as the equivalent typedef. */
static Syntax *parse_alias(Parser *parser, TokenIndex start) {
    Syntax *declaration = syntax_new(parser->arena, SYNTAX_DECLARATION, start);
    Syntax *declarator = node_begin(parser, SYNTAX_DECLARATOR);
    Syntax *name = declarator->declarator.name = node_begin(parser, SYNTAX_NAME);
    name->name = expect_identifier(parser);
    parse_attributes(parser, &declarator->declarator.attributes);
    expect(parser, TOKEN_EQUAL);
    Syntax *type_id = parse_type_id(parser, SPECIFY_TYPE);
    parse_attributes(parser, &declarator->declarator.attributes);
    if (type_id->typed.declarator) {
        declarator->declarator.derivations = type_id->typed.declarator->declarator.derivations;
        SyntaxList attributes = {0};
        list_add(&attributes, declarator->declarator.attributes);
        list_add(&attributes, type_id->typed.declarator->declarator.attributes);
        declarator->declarator.attributes = attributes.first;
    }
    declaration->typed.specifiers = type_id->typed.specifiers;
    declaration->typed.specifiers->flags |= SYN_TYPEDEF;
    declaration->typed.declarator = node_finish(parser, declarator);
    return declaration;
}

/* `kind` is that of the declaration. */
static Syntax *parse_used_name(Parser *parser, SyntaxKind kind) {
    Syntax *name = parse_name(parser, USE_DECLARATION);
    if (name->kind != SYNTAX_NAME) expect(parser, TOKEN_COLON_COLON);
    if (kind != SYNTAX_USING) reject_standard_attributes(parser);
    parse_attributes(parser, NULL);
    return name;
}

static Syntax *parse_using(Parser *parser) {
    Syntax *declaration = node_begin(parser, SYNTAX_USING);
    advance(parser);
    TokenKind second = peek(parser, 1);
    if (parser->kind == TOKEN_NAMESPACE || parser->kind == TOKEN_ENUM) {
        declaration->kind = parser->kind == TOKEN_ENUM ? SYNTAX_USING_ENUM : SYNTAX_USING_NAMESPACE;
        advance(parser);
        declaration->operand = parse_used_name(parser, declaration->kind);
    } else if (parser->kind == TOKEN_IDENTIFIER &&
               (second == TOKEN_EQUAL || second == TOKEN_LEFT_BRACKET ||
                second == TOKEN_ATTRIBUTE)) {
        declaration = parse_alias(parser, declaration->at);
    } else {
        SyntaxList names = {0};
        do
            list_add(&names,
                     parse_optional_expansion(parser, parse_used_name(parser, SYNTAX_USING)));
        while (accept(parser, TOKEN_COMMA));
        declaration->operand = names.first;
    }
    expect_semicolon(parser);
    return node_finish(parser, declaration);
}

static bool at_access_declaration(Parser *parser) {
    TokenKind next = peek(parser, 1);
    if (parser->kind != TOKEN_IDENTIFIER || is_c(parser) ||
        (next != TOKEN_COLON_COLON && next != TOKEN_LESS))
        return false;
    const Syntax *name = peek_name(parser, USE_DECLARATION);
    return name->kind == SYNTAX_NAME && name->id.qualifier && parser->seen.next == TOKEN_SEMICOLON;
}

/* C++98's `Base::member;` means a using-declaration. */
static Syntax *parse_access_declaration(Parser *parser) {
    Syntax *declaration = node_begin(parser, SYNTAX_USING);
    if (language_is_cxx_since(parser->language, 2011) &&
        !(parser->tokens[parser->at].flags & TOKEN_IN_SYSTEM_HEADER))
        report_error(parser, get_current_loc(parser), PARTIAL_DIAGNOSTIC(msg_access_declaration));
    declaration->operand = parse_name(parser, USE_DECLARATION);
    expect_semicolon(parser);
    return node_finish(parser, declaration);
}

/* namespace name = name; or concept name = constraint; */
static Syntax *parse_named_definition(Parser *parser, SyntaxKind kind) {
    TokenIndex start = parser->at;
    advance(parser);
    Syntax *definition = node_begin(parser, kind);
    definition->range.begin = start;
    definition->name = expect_identifier(parser);
    parse_attributes(parser, NULL);
    expect(parser, TOKEN_EQUAL);
    definition->operand =
        kind == SYNTAX_CONCEPT ? parse_conditional(parser) : parse_used_name(parser, kind);
    expect_semicolon(parser);
    return node_finish(parser, definition);
}

static void parse_declaration_sequence(Parser *parser, TokenKind closer) {
    while (parser->kind != closer && parser->kind != TOKEN_END) {
        TokenIndex start = parser->at;
        parse_namespace_member(parser, (DeclarationContext){0});
        if (parser->has_failed || action_is_stopped(parser->sema)) recover(parser, start);
    }
}

static void parse_declaration_block(Parser *parser) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
    parse_declaration_sequence(parser, TOKEN_RIGHT_BRACE);
    close_brackets(parser, brackets);
}

static void open_namespace(Parser *parser, const Name *name, TokenIndex at, bool is_inline) {
    Syntax definition = {SYNTAX_NAMESPACE, .at = at, .name = name};
    if (is_inline) definition.flags = SYN_INLINE;
    action_open_scope(parser->sema, &definition);
}

static void parse_namespace(Parser *parser) {
    if (!is_directly_in_namespace(parser))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("a namespace")));
    Scope *outer = action_get_scope(parser->sema);
    bool is_inline = accept(parser, TOKEN_INLINE);
    advance(parser);
    bool has_attributes = at_attribute(parser);
    parse_attributes(parser, NULL);
    if ((is_inline || has_attributes) && peek(parser, 1) == TOKEN_COLON_COLON)
        report_error(parser, get_current_loc(parser),
                     PARTIAL_DIAGNOSTIC(msg_nested_namespace_prefix));
    if (parser->kind == TOKEN_LEFT_BRACE) open_namespace(parser, NULL, parser->at - 1, is_inline);
    for (bool has_more = parser->kind != TOKEN_LEFT_BRACE; has_more;) {
        TokenIndex at = parser->at;
        const Name *name = expect_identifier(parser);
        if (name) open_namespace(parser, name, at, is_inline);
        has_more = accept(parser, TOKEN_COLON_COLON);
        is_inline = accept(parser, TOKEN_INLINE);
    }
    parse_attributes(parser, NULL);
    parse_declaration_block(parser);
    action_set_scope(parser->sema, outer);
}

static bool read_linkage_members(Parser *parser, MAYBE_UNUSED Syntax *linkage) {
    if (parser->kind == TOKEN_LEFT_BRACE)
        parse_declaration_block(parser);
    else
        parse_namespace_member(parser, (DeclarationContext){.is_extern = true});
    return !parser->has_failed;
}

static void parse_linkage(Parser *parser) {
    advance(parser);
    const Name *language = parser->tokens[parser->at].spelling;
    Syntax linkage = {SYNTAX_LINKAGE, .at = parser->at, .name = language};
    if (!name_is(language, "\"C\"") && !name_is(language, "\"C++\""))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_unknown_linkage, arg_name(language)));
    advance(parser);
    action_define(parser->sema, &linkage, parser, read_linkage_members);
}

static Syntax *parse_template(Parser *parser, DeclarationContext context) {
    TokenIndex start = parser->at;
    if (!context.is_member && !is_at_namespace_scope(parser))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("a template")));
    bool is_extern = accept(parser, TOKEN_EXTERN);
    advance(parser);
    context.is_template = true;
    context.is_extern = false;
    Scope *outer = action_get_scope(parser->sema);
    Syntax *head = parser->kind == TOKEN_LESS ? parse_template_head(parser)
                                              : node_begin(parser, SYNTAX_INSTANTIATION);
    head->at = head->range.begin = start;
    Syntax *declaration = parse_any_declaration(parser, context);
    if (!declaration) report_expected(parser, "a declaration");
    action_set_scope(parser->sema, outer);
    if (parser->has_failed) return head;
    if (head->kind == SYNTAX_TEMPLATE) return add_invented_parameters(parser, head, declaration);
    if (is_extern) head->flags |= SYN_EXTERN;
    head->operand = declaration;
    return node_finish(parser, head);
}

static bool at_module_declaration(Parser *parser) {
    if (parser->kind == TOKEN_EXPORT) return true;
    TokenKind next = peek(parser, 1);
    bool may_be_one = next == TOKEN_SEMICOLON || next == TOKEN_LESS || next == TOKEN_IDENTIFIER;
    if (!may_be_one || is_c(parser) || (!at_word(parser, "import") && !at_word(parser, "module")))
        return false;
    Syntax name = {SYNTAX_NAME, .at = parser->at, .name = parser->tokens[parser->at].spelling};
    return action_get_region(parser->sema).is_global &&
           action_classify_name(parser->sema, &name, NULL, false) == NAME_UNDECLARED;
}

/* Attributes are dropped before a declaration that has no specifiers to hold them. */
static void skip_prefixes(Parser *parser) {
    while (accept(parser, TOKEN_EXTENSION)) continue;
    /* GNU's `static template` and `inline template` are explicit instantiations. */
    if ((parser->kind == TOKEN_STATIC || parser->kind == TOKEN_INLINE) &&
        peek(parser, 1) == TOKEN_TEMPLATE && peek(parser, 2) != TOKEN_LESS)
        advance(parser);
    if (!at_attribute(parser)) return;
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    parse_attributes(parser, NULL);
    tentative_parse_end(parser, &tentative,
                        parser->kind == TOKEN_SEMICOLON || parser->kind == TOKEN_USING);
}

static Syntax *parse_any_declaration(Parser *parser, DeclarationContext context) {
    if (!can_descend(parser)) return NULL;
    skip_prefixes(parser);
    if (context.is_member || is_at_namespace_scope(parser))
        correct_keyword_typo(parser, is_c(parser) || context.is_member);
    if (context.is_member && !context.is_template && at_access_declaration(parser))
        return parse_access_declaration(parser);
    if (context.is_member && parser->kind == TOKEN_ASM)
        report_expected(parser, "a member declaration");
    TokenKind next = peek(parser, 1);
    switch (parser->kind) {
    case TOKEN_SEMICOLON: advance(parser); return NULL;
    case TOKEN_STATIC_ASSERT: return parse_static_assert(parser);
    case TOKEN_USING: return parse_using(parser);
    case TOKEN_TEMPLATE: return parse_template(parser, context);
    case TOKEN_CONCEPT:
        if (!context.is_template)
            syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("a concept")));
        return parse_named_definition(parser, SYNTAX_CONCEPT);
    case TOKEN_ASM: return parse_asm(parser);
    case TOKEN_NAMESPACE:
        if (peek(parser, 2) == TOKEN_EQUAL)
            return parse_named_definition(parser, SYNTAX_NAMESPACE_ALIAS);
        parse_namespace(parser);
        return NULL;
    case TOKEN_INLINE:
        if (next != TOKEN_NAMESPACE) break;
        parse_namespace(parser);
        return NULL;
    case TOKEN_EXTERN:
        if (next == TOKEN_TEMPLATE) return parse_template(parser, context);
        if (next != TOKEN_STRING || is_c(parser) || !is_directly_in_namespace(parser)) break;
        parse_linkage(parser);
        return NULL;
    default:
        report_unsupported_construct(
            parser, at_module_declaration(parser) ? "modules" : find_unsupported_construct(parser));
    }
    return parse_simple_declaration(parser, context);
}

Syntax *parse_block_declaration(Parser *parser) {
    return parse_any_declaration(parser, (DeclarationContext){0});
}

Syntax *parse_member_declaration(Parser *parser) {
    return parse_any_declaration(parser, (DeclarationContext){.is_member = true});
}

void parse_declarations(const ParseUnit *unit, Arena *arena, TokenRange range) {
    Parser parser = parser_make(unit, arena, range);
    parse_declaration_sequence(&parser, TOKEN_END);
}

bool at_declaration(Parser *parser, bool needs_initializer) {
    Start start = classify_start(parser);
    if (start != START_EITHER) return start == START_DECLARATION;
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    parser->may_be_expression = true;
    parse_specifiers(parser, SPECIFY_USED_TYPE);
    const Syntax *name = parse_declarator(parser, DECLARE_ANY)->declarator.name;
    if (!needs_initializer && parser->kind == TOKEN_LEFT_PAREN) skip_brackets(parser);
    TokenKind next = parser->kind;
    bool is_plain = name && name->kind == SYNTAX_NAME && !name->id.qualifier &&
                    !(name->flags & SYN_HAS_ARGUMENTS);
    bool has_initializer = next == TOKEN_EQUAL || next == TOKEN_LEFT_BRACE;
    bool ends = next == TOKEN_SEMICOLON || next == TOKEN_COMMA;
    tentative_parse_end(parser, &tentative, false);
    return is_plain && (has_initializer || (ends && !needs_initializer));
}

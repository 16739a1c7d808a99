/* tag.c: class and enumeration specifiers, [class.pre], [dcl.enum]. Sema gets each member as soon
 * as it is parsed, since the next one may use it. */
#include "frontend/parse/parser.h"
#include "frontend/syntax/attribute_table.h"

static bool is_access_keyword(TokenKind kind) {
    return kind == TOKEN_PUBLIC || kind == TOKEN_PROTECTED || kind == TOKEN_PRIVATE;
}

static Syntax *parse_base(Parser *parser) {
    parse_attributes(parser, NULL);
    Syntax *base = node_begin(parser, SYNTAX_BASE);
    if (accept(parser, TOKEN_VIRTUAL)) base->flags |= SYN_VIRTUAL;
    if (is_access_keyword(parser->kind)) {
        base->op = parser->kind;
        advance(parser);
    }
    if (!base->flags && accept(parser, TOKEN_VIRTUAL)) base->flags |= SYN_VIRTUAL;
    if (parser->kind == TOKEN_TYPENAME) report_expected(parser, "a base class");
    Syntax *name = parse_name(parser, USE_DECLARATION);
    base->at = name->at;
    base->operand = make_type_id(parser, name)->typed.specifiers;
    return parse_optional_expansion(parser, node_finish(parser, base));
}

static Syntax *parse_bases(Parser *parser, const Syntax *name) {
    Scope *scope = action_get_scope(parser->sema);
    const Name *templated = parser->derived_name;
    bool was_template = parser->derived_is_template;
    if (name && !name->id.qualifier && !(name->flags & SYN_HAS_ARGUMENTS)) {
        parser->derived_name = name->name;
        parser->derived_is_template = action_get_region(parser->sema).has_template_head;
    }
    if (name) enter_qualifier(parser, name);
    SyntaxList bases = {0};
    do list_add(&bases, parse_base(parser));
    while (accept(parser, TOKEN_COMMA));
    parser->derived_name = templated;
    parser->derived_is_template = was_template;
    action_set_scope(parser->sema, scope);
    return bases.first;
}

static Syntax *parse_member(Parser *parser) {
    if (!is_access_keyword(parser->kind)) return parse_member_declaration(parser);
    Syntax *access = node_begin(parser, SYNTAX_ACCESS);
    access->op = parser->kind;
    advance(parser);
    if (!accept(parser, TOKEN_COLON)) report_missing(parser, TOKEN_COLON);
    return access;
}

static bool parse_members(Parser *parser, Syntax *definition) {
    bool is_valid = true;
    Parser outer = *parser;
    parser->class_name = definition->tag.name ? definition->tag.name->name : NULL;
    parser->may_be_expression = false;
    SyntaxList members = {0};
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END) {
        TokenIndex start = parser->at;
        Syntax *member = parse_member(parser);
        if (parser->has_failed) {
            is_valid = false;
            recover(parser, start);
        } else if (member) {
            list_add(&members, member);
            definition->tag.members = members.first;
            action_declare(parser->sema, member, NULL);
        }
    }
    parser->class_name = outer.class_name;
    parser->may_be_expression = outer.may_be_expression;
    parser->invented_parameters = outer.invented_parameters;
    return is_valid;
}

/* GNU attributes after the closing brace belong to the type. */
static void parse_closing_attributes(Parser *parser, Syntax *definition) {
    if (parser->kind == TOKEN_ATTRIBUTE) parse_attributes(parser, &definition->tag.attributes);
    node_finish(parser, definition);
}

static bool read_class_members(Parser *parser, Syntax *definition) {
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
    bool is_valid = parse_members(parser, definition);
    close_brackets(parser, brackets);
    parse_closing_attributes(parser, definition);
    return is_valid;
}

static void parse_class_body(Parser *parser, Syntax *definition) {
    if (parser->kind != TOKEN_LEFT_BRACE || parser->is_tentative) {
        report_expected(parser, "a class body");
        return;
    }
    definition->flags |= SYN_HAS_BODY;
    TokenIndex end = find_brackets_end(parser, parser->at);
    if (end) definition->range.end = end;
    action_define(parser->sema, definition, parser, read_class_members);
}

static void parse_tag_name(Parser *parser, Syntax *tag) {
    parse_attributes(parser, &tag->tag.attributes);
    if (parser->kind != TOKEN_IDENTIFIER && parser->kind != TOKEN_COLON_COLON) return;
    tag->tag.name = parse_name(parser, USE_DECLARATION);
    tag->tag.name->flags |= SYN_TYPE_LOOKUP;
    if (tag->tag.name->kind != SYNTAX_NAME) report_expected(parser, "a name");
}

static bool opens_definition(const Parser *parser, TokenKind kind) {
    return kind == TOKEN_LEFT_BRACE || (kind == TOKEN_COLON && !is_c(parser));
}

static Syntax *convert_to_elaborated(Parser *parser, Syntax *tag) {
    if (!tag->tag.name) report_expected(parser, "a name or '{'");
    tag->kind = SYNTAX_ELABORATED;
    return node_finish(parser, tag);
}

Syntax *parse_class_specifier(Parser *parser, SpecifierUse use) {
    Syntax *tag = node_begin(parser, SYNTAX_CLASS);
    tag->op = parser->kind;
    advance(parser);
    parse_tag_name(parser, tag);
    if (use == SPECIFY_USED_TYPE) return convert_to_elaborated(parser, tag);
    if ((at_word(parser, "final") || at_word(parser, "__final")) && !is_c(parser) &&
        opens_definition(parser, peek(parser, 1))) {
        tag->flags |= SYN_FINAL;
        advance(parser);
    }
    if (!opens_definition(parser, parser->kind)) return convert_to_elaborated(parser, tag);
    if (accept(parser, TOKEN_COLON)) tag->tag.bases = parse_bases(parser, tag->tag.name);
    parse_class_body(parser, tag);
    return tag;
}

static bool read_enumerators(Parser *parser, Syntax *definition) {
    if (!(definition->flags & SYN_HAS_BODY)) return true;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACE);
    SyntaxList enumerators = {0};
    if (is_c(parser) && parser->kind == TOKEN_RIGHT_BRACE) report_expected(parser, "an enumerator");
    while (parser->kind != TOKEN_RIGHT_BRACE && !parser->has_failed) {
        Syntax *enumerator = node_begin(parser, SYNTAX_ENUMERATOR);
        enumerator->name = expect_identifier(parser);
        Syntax *attributes = NULL;
        parse_attributes(parser, &attributes);
        if (attribute_list_find(attributes, ATTRIBUTE_UNAVAILABLE))
            enumerator->flags |= SYN_DELETED;
        if (accept(parser, TOKEN_EQUAL)) enumerator->operand = parse_conditional(parser);
        if (parser->has_failed) break;
        list_add(&enumerators, node_finish(parser, enumerator));
        action_declare(parser->sema, enumerator, NULL);
        if (parser->kind == TOKEN_IDENTIFIER)
            report_missing(parser, TOKEN_COMMA);
        else if (!accept(parser, TOKEN_COMMA))
            break;
    }
    definition->tag.members = enumerators.first;
    close_brackets(parser, brackets);
    parse_closing_attributes(parser, definition);
    return !parser->has_failed;
}

/* The other thing that a `:` can begin here is the width of a bit-field, or an association. */
static bool at_enum_base(Parser *parser, const Syntax *tag) {
    if (parser->kind != TOKEN_COLON) return false;
    if ((tag->flags & SYN_SCOPED) || !tag->tag.name) return true;
    TokenKind next = peek(parser, 1);
    if (!is_c(parser)) return next != TOKEN_NUMBER && next != TOKEN_LEFT_PAREN;
    return classify_next_start(parser) != START_EXPRESSION;
}

Syntax *parse_enum_specifier(Parser *parser, SpecifierUse use) {
    Syntax *tag = node_begin(parser, SYNTAX_ENUM);
    tag->op = TOKEN_ENUM;
    advance(parser);
    if (accept(parser, TOKEN_CLASS) || accept(parser, TOKEN_STRUCT)) tag->flags |= SYN_SCOPED;
    parse_tag_name(parser, tag);
    if ((tag->flags & SYN_SCOPED) && !tag->tag.name) report_expected(parser, "a name");
    if (use == SPECIFY_USED_TYPE) return convert_to_elaborated(parser, tag);
    if (at_enum_base(parser, tag)) {
        advance(parser);
        tag->tag.bases = parse_specifiers(parser, SPECIFY_USED_TYPE);
    }
    bool is_opaque = parser->kind == TOKEN_SEMICOLON && tag->tag.name &&
                     (tag->tag.bases || (tag->flags & SYN_SCOPED));
    if (parser->kind == TOKEN_LEFT_BRACE)
        tag->flags |= SYN_HAS_BODY;
    else if (!is_opaque && tag->tag.bases && is_c(parser))
        report_expected(parser, "'{' or ';' after an underlying type");
    else if (!is_opaque)
        return convert_to_elaborated(parser, tag);
    if (parser->has_failed) return tag;
    if (parser->is_tentative) {
        report_expected(parser, "a declarator");
        return tag;
    }
    action_define(parser->sema, node_finish(parser, tag), parser, read_enumerators);
    return tag;
}

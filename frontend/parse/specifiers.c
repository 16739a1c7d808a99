/* specifiers.c: sequences of specifiers, [dcl.spec], and their disambiguation from expressions. */
#include "frontend/parse/parser.h"

#define MODIFIER_FLAGS (SYN_SIGNED | SYN_UNSIGNED | SYN_SHORT | SYN_LONG)
#define REPEATABLE_IN_C (SYN_CONST | SYN_VOLATILE | SYN_ATOMIC | SYN_INLINE)
#define COMPOUND_LITERAL_FLAGS (SYN_STATIC | SYN_THREAD_LOCAL | SYN_REGISTER | SYN_CONSTEXPR)
#define TYPE_FLAGS \
    (SYN_CONST | SYN_VOLATILE | SYN_ATOMIC | MODIFIER_FLAGS | SYN_LONG_LONG | SYN_COMPLEX)

static const SyntaxFlags keyword_flags[TOKEN_KIND_COUNT] = {
    [TOKEN_CONST] = SYN_CONST,         [TOKEN_VOLATILE] = SYN_VOLATILE,
    [TOKEN_ATOMIC] = SYN_ATOMIC,       [TOKEN_TYPEDEF] = SYN_TYPEDEF,
    [TOKEN_STATIC] = SYN_STATIC,       [TOKEN_EXTERN] = SYN_EXTERN,
    [TOKEN_REGISTER] = SYN_REGISTER,   [TOKEN_THREAD_LOCAL] = SYN_THREAD_LOCAL,
    [TOKEN_MUTABLE] = SYN_MUTABLE,     [TOKEN_INLINE] = SYN_INLINE,
    [TOKEN_VIRTUAL] = SYN_VIRTUAL,     [TOKEN_EXPLICIT] = SYN_EXPLICIT,
    [TOKEN_FRIEND] = SYN_FRIEND,       [TOKEN_CONSTEXPR] = SYN_CONSTEXPR,
    [TOKEN_CONSTEVAL] = SYN_CONSTEVAL, [TOKEN_CONSTINIT] = SYN_CONSTINIT,
    [TOKEN_SIGNED] = SYN_SIGNED,       [TOKEN_UNSIGNED] = SYN_UNSIGNED,
    [TOKEN_SHORT] = SYN_SHORT,         [TOKEN_LONG] = SYN_LONG,
    [TOKEN_COMPLEX] = SYN_COMPLEX,
};

static bool is_basic_keyword(TokenKind kind) {
    switch (kind) {
    case TOKEN_BOOL:
    case TOKEN_CHAR:
    case TOKEN_CHAR8_T:
    case TOKEN_CHAR16_T:
    case TOKEN_CHAR32_T:
    case TOKEN_DOUBLE:
    case TOKEN_FLOAT:
    case TOKEN_FLOAT16:
    case TOKEN_FLOAT128:
    case TOKEN_INT:
    case TOKEN_INT128:
    case TOKEN_VOID:
    case TOKEN_WCHAR_T: return true;
    default: return false;
    }
}

bool is_type_keyword(TokenKind kind) {
    return is_basic_keyword(kind) || (keyword_flags[kind] & MODIFIER_FLAGS) || kind == TOKEN_AUTO;
}

static bool is_ignored_specifier(TokenKind kind) {
    return kind == TOKEN_RESTRICT || kind == TOKEN_NORETURN || kind == TOKEN_EXTENSION;
}

static bool is_tag_keyword(TokenKind kind) {
    return kind == TOKEN_STRUCT || kind == TOKEN_CLASS || kind == TOKEN_UNION || kind == TOKEN_ENUM;
}

static bool is_typeof(TokenKind kind) {
    return kind == TOKEN_TYPEOF || kind == TOKEN_TYPEOF_UNQUAL;
}

static NameClass classify_trait(const Parser *parser) {
    if (parser->kind != TOKEN_IDENTIFIER || peek(parser, 1) != TOKEN_LEFT_PAREN)
        return NAME_UNDECLARED;
    const Name *name = parser->tokens[parser->at].spelling;
    return name->text[0] == '_' ? action_classify_trait(parser->sema, name) : NAME_UNDECLARED;
}

bool at_type_trait(const Parser *parser) { return classify_trait(parser) == NAME_TYPE_TRAIT; }
bool at_value_trait(const Parser *parser) { return classify_trait(parser) == NAME_VALUE_TRAIT; }

static Start classify_type_start(const Parser *parser, TokenKind next) {
    if (is_c(parser)) return START_DECLARATION;
    if (next == TOKEN_LEFT_BRACE) return START_EXPRESSION;
    return next == TOKEN_LEFT_PAREN ? START_EITHER : START_DECLARATION;
}

static Start classify_name_start(Parser *parser) {
    peek_name(parser, USE_EXPRESSION);
    switch (parser->seen.next) {
    case TOKEN_IDENTIFIER:
    case TOKEN_AUTO:
    case TOKEN_CONST:
    case TOKEN_DECLTYPE: return START_DECLARATION;
    case TOKEN_ARROW:
    case TOKEN_COLON_COLON:
    case TOKEN_DOT: return START_EXPRESSION;
    default: break;
    }
    NameClass meaning = classify_seen_name(parser);
    if (meaning != NAME_TYPE && meaning != NAME_TYPE_TEMPLATE) return START_EXPRESSION;
    return classify_type_start(parser, parser->seen.next);
}

Start classify_start(Parser *parser) {
    TokenKind kind = parser->kind;
    if (is_type_keyword(kind)) return classify_type_start(parser, peek(parser, 1));
    if (is_typeof(kind) || kind == TOKEN_BITINT || at_type_trait(parser))
        return classify_type_start(parser,
                                   get_kind_at(parser, find_brackets_end(parser, parser->at + 1)));
    if (at_name(parser))
        return at_value_trait(parser) ? START_EXPRESSION : classify_name_start(parser);
    bool is_specifier = keyword_flags[kind] || is_tag_keyword(kind) || kind == TOKEN_DECLTYPE ||
                        kind == TOKEN_AUTO_TYPE || kind == TOKEN_NORETURN ||
                        kind == TOKEN_RESTRICT || at_attribute(parser);
    return is_specifier ? START_DECLARATION : START_EXPRESSION;
}

Start classify_next_start(Parser *parser) {
    TokenIndex at = parser->at;
    bool was_in_angles = parser->is_in_angles;
    advance(parser);
    Start start = classify_start(parser);
    parser->is_in_angles = was_in_angles;
    if (!parser->has_failed) move_to(parser, at);
    return start;
}

Syntax *parse_trait(Parser *parser) {
    Syntax *trait = node_begin(parser, SYNTAX_TRAIT);
    trait->name = expect_identifier(parser);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    SyntaxList operands = {0};
    do {
        bool is_index = operands.first && name_is(trait->name, "__array_extent");
        Syntax *operand =
            is_index ? parse_conditional(parser) : parse_type_id(parser, SPECIFY_TYPE);
        forbid_placeholder(parser, operand);
        list_add(&operands, parse_optional_expansion(parser, operand));
    } while (accept(parser, TOKEN_COMMA));
    close_brackets(parser, brackets);
    trait->operand = operands.first;
    return node_finish(parser, trait);
}

/* keyword ( operand ) */
static Syntax *parse_type_operator(Parser *parser, SyntaxKind kind) {
    Syntax *syntax = node_begin(parser, kind);
    syntax->op = parser->kind;
    advance(parser);
    if (kind == SYNTAX_TYPEOF && parser->kind != TOKEN_LEFT_PAREN && !is_c(parser)) {
        syntax->operand = parse_cast(parser); /* GNU C++ takes the operand as sizeof does */
        return node_finish(parser, syntax);
    }
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    if (kind == SYNTAX_ATOMIC) syntax->operand = parse_type_id(parser, SPECIFY_TYPE);
    if (kind == SYNTAX_TYPEOF) syntax->operand = try_type_id(parser, TOKEN_RIGHT_PAREN);
    forbid_placeholder(parser, syntax->operand);
    if (!syntax->operand) syntax->operand = parse_expression(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, syntax);
}

static bool at_placeholder(const Parser *parser) {
    return parser->kind == TOKEN_AUTO || parser->kind == TOKEN_AUTO_TYPE ||
           (parser->kind == TOKEN_DECLTYPE && !at_name(parser));
}

static Syntax *parse_placeholder(Parser *parser, Syntax *constraint) {
    Syntax *placeholder = node_begin(parser, SYNTAX_PLACEHOLDER);
    if (constraint) placeholder->range.begin = constraint->range.begin;
    placeholder->op = parser->kind;
    placeholder->operand = constraint;
    advance(parser);
    if (placeholder->op == TOKEN_DECLTYPE) skip_brackets(parser);
    return node_finish(parser, placeholder);
}

/* After `X (`: whether that parenthesis belongs to a declarator whose type is X. */
static bool opens_declarator(const Parser *parser, TokenIndex paren) {
    TokenKind first = get_kind_at(parser, paren + 1);
    TokenKind after = get_kind_at(parser, find_brackets_end(parser, paren));
    return first == TOKEN_STAR || first == TOKEN_AMP || after == TOKEN_LEFT_PAREN;
}

/* Constructors, destructors, conversion functions and deduction guides have no type before their
 * name. */
static bool at_typeless_declarator(Parser *parser, SyntaxFlags flags) {
    const Syntax *name = peek_name(parser, USE_DECLARATION);
    if (parser->has_failed || name->kind != SYNTAX_NAME || (name->flags & SYN_TYPENAME))
        return false;
    if (name->flags & (SYN_OPERATOR | SYN_DESTRUCTOR)) return true;
    TokenIndex paren = parser->seen.end;
    if (parser->seen.next != TOKEN_LEFT_PAREN || (flags & SYN_TYPEDEF)) return false;
    const Syntax *qualifier = name->id.qualifier;
    const Name *class_name = qualifier ? qualifier->name : parser->class_name;
    if (name->name == class_name || (qualifier && action_names_constructor(parser->sema, name)))
        return !opens_declarator(parser, paren);
    return !qualifier && !is_c(parser) &&
           get_kind_at(parser, find_brackets_end(parser, paren)) == TOKEN_ARROW;
}

/* The seen name is followed by parameters and a body, so it cannot be a type. */
static bool lacks_return_type(const Parser *parser) {
    TokenIndex paren = parser->seen.end;
    if (parser->has_failed || parser->seen.next != TOKEN_LEFT_PAREN) return false;
    TokenKind first = get_kind_at(parser, paren + 1);
    return (is_type_keyword(first) || first == TOKEN_CONST || first == TOKEN_RIGHT_PAREN) &&
           get_kind_at(parser, find_brackets_end(parser, paren)) == TOKEN_LEFT_BRACE;
}

/* NULL if there is none here. */
static Syntax *parse_type_specifier(Parser *parser, SpecifierUse use, SyntaxFlags flags) {
    TokenKind kind = parser->kind;
    if (kind == TOKEN_ENUM) return parse_enum_specifier(parser, use);
    if (is_tag_keyword(kind)) return parse_class_specifier(parser, use);
    if (is_typeof(kind)) return parse_type_operator(parser, SYNTAX_TYPEOF);
    if (kind == TOKEN_BITINT) return parse_type_operator(parser, SYNTAX_BIT_INT);
    if (kind == TOKEN_ATOMIC) return parse_type_operator(parser, SYNTAX_ATOMIC);
    if (at_placeholder(parser)) return parse_placeholder(parser, NULL);
    if (!at_name(parser) || (flags & (MODIFIER_FLAGS | SYN_COMPLEX))) return NULL;
    if (at_type_trait(parser)) return parse_trait(parser);
    if ((has_implicit_int(parser->language) || (flags & SYN_AUTO)) &&
        classify_start(parser) == START_EXPRESSION)
        return NULL;
    if (use == SPECIFY_DECLARATION && at_typeless_declarator(parser, flags)) return NULL;
    if (use == SPECIFY_DECLARATION && lacks_return_type(parser))
        syntax_error(
            parser, PARTIAL_DIAGNOSTIC(msg_needs_return_type, arg_name(parser->seen.syntax->name)));
    Syntax *name = parse_name(parser, USE_DECLARATION);
    if ((name->flags & SYN_TYPENAME) && (name->kind != SYNTAX_NAME || !name->id.qualifier))
        expect(parser, TOKEN_COLON_COLON);
    return name->kind == SYNTAX_NAME && !is_c(parser) && at_placeholder(parser)
               ? parse_placeholder(parser, name)
               : name;
}

static void parse_flag(Parser *parser, Syntax *specifiers) {
    SyntaxFlags flag = keyword_flags[parser->kind];
    if (flag == SYN_LONG && (specifiers->flags & SYN_LONG)) flag = SYN_LONG_LONG;
    if (specifiers->flags & flag & ~(is_c(parser) ? REPEATABLE_IN_C : 0))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_repeated_specifier,
                                                arg_string(token_kind_name(parser->kind))));
    if (flag == SYN_THREAD_LOCAL && !is_c(parser) &&
        name_is(parser->tokens[parser->at].spelling, "__thread"))
        flag |= SYN_GNU_THREAD;
    specifiers->flags |= flag;
    advance(parser);
    if (flag != SYN_EXPLICIT || parser->kind != TOKEN_LEFT_PAREN) return;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    specifiers->specifiers.explicit_condition = parse_conditional(parser);
    close_brackets(parser, brackets);
}

static bool has_type(const Syntax *specifiers) {
    return specifiers->specifiers.type || specifiers->op != TOKEN_END;
}

static bool at_flag(const Parser *parser) {
    return keyword_flags[parser->kind] &&
           (parser->kind != TOKEN_ATOMIC || peek(parser, 1) != TOKEN_LEFT_PAREN);
}

/* In C, `auto` is a storage class. Since C23 it infers the type if no other specifier gives one. */
static void infer_type_from_auto(Parser *parser, Syntax *specifiers) {
    Syntax *placeholder = syntax_new(parser->arena, SYNTAX_PLACEHOLDER, specifiers->at);
    placeholder->op = TOKEN_AUTO;
    specifiers->specifiers.type = node_finish(parser, placeholder);
    specifiers->flags &= ~SYN_AUTO;
}

/* False at the end of the sequence. */
static bool parse_specifier(Parser *parser, Syntax *specifiers, SpecifierUse use) {
    if (use == SPECIFY_DECLARATION && parser->at > specifiers->at && !has_type(specifiers) &&
        !(specifiers->flags & MODIFIER_FLAGS))
        correct_keyword_typo(parser, true);
    TokenKind kind = parser->kind;
    if (at_flag(parser)) {
        parse_flag(parser, specifiers);
    } else if (kind == TOKEN_AUTO && is_c(parser)) {
        if (specifiers->flags & SYN_AUTO)
            syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_repeated_specifier, arg_string("auto")));
        specifiers->flags |= SYN_AUTO;
        advance(parser);
    } else if (is_ignored_specifier(kind)) {
        if (kind == TOKEN_RESTRICT) specifiers->flags |= SYN_RESTRICT;
        if (kind == TOKEN_NORETURN && is_c(parser)) specifiers->flags |= SYN_NORETURN;
        advance(parser);
    } else if (at_attribute(parser)) {
        /* [dcl.spec.general]: after a specifier, a standard attribute ends the sequence. */
        bool is_last = at_standard_attribute(parser) &&
                       (specifiers->flags || has_type(specifiers)) &&
                       !(parser->tokens[parser->at].flags & TOKEN_IN_SYSTEM_HEADER);
        parse_attributes(parser, &specifiers->specifiers.attributes);
        if (is_last &&
            (at_flag(parser) || is_type_keyword(parser->kind) || is_tag_keyword(parser->kind)))
            syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_attribute_among_specifiers));
    } else if (has_type(specifiers)) {
        bool is_used_as_name = peek(parser, 1) == TOKEN_EQUAL || peek(parser, 1) == TOKEN_SEMICOLON;
        if (is_type_keyword(kind) || is_tag_keyword(kind))
            syntax_error(parser, PARTIAL_DIAGNOSTIC(
                                     *(is_used_as_name ? &msg_keyword_as_name : &msg_second_type),
                                     arg_string(token_kind_name(kind))));
        return false;
    } else if (is_basic_keyword(kind)) {
        specifiers->op = kind;
        advance(parser);
    } else {
        specifiers->specifiers.type = parse_type_specifier(parser, use, specifiers->flags);
        return specifiers->specifiers.type != NULL;
    }
    return true;
}

/* A token after a class's `}` that starts a line and can only begin a declaration implies a missing
 * `;`. */
static bool lacks_semicolon_after_class(const Parser *parser, const Syntax *specifiers) {
    const Syntax *type = specifiers->specifiers.type;
    if (!type || !(type->flags & SYN_HAS_BODY) || parser->kind == TOKEN_END) return false;
    TokenKind kind = parser->kind;
    return (parser->tokens[parser->at].flags & TOKEN_STARTS_LINE) &&
           (is_type_keyword(kind) || is_tag_keyword(kind) || kind == TOKEN_CONSTEXPR ||
            (kind == TOKEN_IDENTIFIER && peek(parser, 1) == TOKEN_IDENTIFIER));
}

Syntax *parse_specifiers(Parser *parser, SpecifierUse use) {
    Syntax *specifiers = node_begin(parser, SYNTAX_SPECIFIERS);
    while (parse_specifier(parser, specifiers, use)) {
        if (!lacks_semicolon_after_class(parser, specifiers)) continue;
        specifiers->flags |= SYN_ALONE;
        break;
    }
    bool lacks_type =
        !has_type(specifiers) && !(specifiers->flags & (MODIFIER_FLAGS | SYN_COMPLEX));
    if (lacks_type && (specifiers->flags & SYN_AUTO) && parser->language.year >= 2023)
        infer_type_from_auto(parser, specifiers);
    else if (lacks_type && has_implicit_int(parser->language) &&
             (specifiers->flags || use == SPECIFY_DECLARATION))
        specifiers->op = TOKEN_INT;
    else if (lacks_type && use != SPECIFY_DECLARATION)
        report_expected(parser, "a type");
    Syntax *type = specifiers->specifiers.type;
    parser->specified_placeholder = type ? type->kind == SYNTAX_PLACEHOLDER : !has_type(specifiers);
    if (type && type->kind == SYNTAX_BIT_INT) type->flags |= specifiers->flags & SYN_UNSIGNED;
    if (type && type->kind == SYNTAX_ELABORATED && parser->kind == TOKEN_SEMICOLON &&
        use == SPECIFY_DECLARATION && !(specifiers->flags & SYN_TYPEDEF))
        type->flags |= SYN_ALONE;
    return node_finish(parser, specifiers);
}

void forbid_definition(Parser *parser, const Syntax *specifiers, const char *description) {
    const Syntax *type = specifiers->specifiers.type;
    if (type && (type->flags & SYN_HAS_BODY) && !is_c(parser) && !parser->has_failed)
        report_error(parser, get_node_loc(parser, type),
                     PARTIAL_DIAGNOSTIC(msg_type_defined_here, arg_string(description)));
}

void forbid_placeholder(Parser *parser, const Syntax *type_id) {
    if (!type_id || type_id->kind != SYNTAX_TYPE_ID) return;
    const Syntax *type = type_id->typed.specifiers->specifiers.type,
                 *declarator = type_id->typed.declarator;
    const Syntax *first = declarator ? declarator->declarator.derivations : NULL;
    if (first && first->kind == SYNTAX_FUNCTION && first->function.trailing_type)
        forbid_placeholder(parser, first->function.trailing_type);
    else if (type && type->kind == SYNTAX_PLACEHOLDER)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_placeholder_in_type_id));
}

static Syntax *make_type_id_from_specifiers(Parser *parser, Syntax *specifiers) {
    Syntax *type_id = syntax_new(parser->arena, SYNTAX_TYPE_ID, specifiers->at);
    type_id->typed.specifiers = specifiers;
    type_id->range = specifiers->range;
    return type_id;
}

Syntax *make_type_id(Parser *parser, Syntax *type_specifier) {
    Syntax *specifiers = syntax_new(parser->arena, SYNTAX_SPECIFIERS, type_specifier->at);
    specifiers->specifiers.type = type_specifier;
    specifiers->range = type_specifier->range;
    return make_type_id_from_specifiers(parser, specifiers);
}

Syntax *parse_simple_type(Parser *parser) {
    Syntax *specifiers = node_begin(parser, SYNTAX_SPECIFIERS);
    parse_specifier(parser, specifiers, SPECIFY_USED_TYPE);
    return make_type_id_from_specifiers(parser, node_finish(parser, specifiers));
}

Syntax *parse_type_id(Parser *parser, SpecifierUse use) {
    Syntax *type_id = make_type_id_from_specifiers(parser, parse_specifiers(parser, use));
    TokenKind next = parser->kind;
    if (next != TOKEN_COMMA && next != TOKEN_RIGHT_PAREN && !at_closing_angle(parser)) {
        Syntax *declarator = parse_declarator(parser, DECLARE_TYPE);
        if (declarator->declarator.derivations) type_id->typed.declarator = declarator;
    }
    SyntaxFlags allowed = TYPE_FLAGS | SYN_RESTRICT;
    if (is_c(parser) && peek(parser, 1) == TOKEN_LEFT_BRACE) allowed |= COMPOUND_LITERAL_FLAGS;
    if (type_id->typed.specifiers->flags & ~allowed)
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_specifier_in_type));
    return node_finish(parser, type_id);
}

Syntax *try_type_id(Parser *parser, TokenKind closer) {
    Start start = classify_start(parser);
    if (start == START_EXPRESSION) return NULL;
    if (start == START_DECLARATION) return parse_type_id(parser, SPECIFY_TYPE);
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    parser->may_be_expression = true;
    Syntax *type_id = parse_type_id(parser, SPECIFY_USED_TYPE);
    bool is_closed = closer == TOKEN_GREATER
                         ? at_closing_angle(parser) || parser->kind == TOKEN_COMMA
                         : parser->kind == closer;
    return tentative_parse_end(parser, &tentative, is_closed || parser->kind == TOKEN_ELLIPSIS)
               ? type_id
               : NULL;
}

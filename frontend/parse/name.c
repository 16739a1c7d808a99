/* name.c: qualified names, operator names and template-ids, [expr.prim.id], [temp.names]. */
#include "frontend/parse/parser.h"

#include <string.h>

enum { ANGLE_LOOKAHEAD = 32 };

/* One name being parsed. */
typedef struct NameParseState {
    NameUse use;
    const Syntax *access; /* the MEMBER that it ends, or NULL */
    bool is_classified;   /* its latest component, with `meaning` */
    NameClass meaning;
} NameParseState;

bool at_name(const Parser *parser) {
    switch (parser->kind) {
    case TOKEN_IDENTIFIER:
    case TOKEN_OPERATOR:
    case TOKEN_TYPENAME: return true;
    case TOKEN_DECLTYPE:
        return peek(parser, 2) != TOKEN_AUTO || peek(parser, 3) != TOKEN_RIGHT_PAREN;
    case TOKEN_COLON_COLON:
        return !is_c(parser) && peek(parser, 1) != TOKEN_NEW && peek(parser, 1) != TOKEN_DELETE;
    default: return false;
    }
}

static NameClass classify_parsed_name(Parser *parser, const Syntax *name, const Syntax *access) {
    if (parser->has_failed) return NAME_UNDECLARED;
    NameClass meaning = action_classify_name(parser->sema, name, access, false);
    if (name->name != parser->derived_name || access) return meaning;
    if (name->id.qualifier && meaning != NAME_UNDECLARED) return meaning;
    return parser->derived_is_template ? NAME_TYPE_TEMPLATE : NAME_TYPE;
}

static Syntax *parse_decltype(Parser *parser) {
    Syntax *syntax = node_begin(parser, SYNTAX_DECLTYPE);
    advance(parser);
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_PAREN);
    syntax->operand = parse_expression(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, syntax);
}

/* operator "" suffix. Adjacent string literals are concatenated first, [lex.string]. */
static void parse_literal_operator(Parser *parser, Syntax *name) {
    const char *suffix = "";
    for (; parser->kind == TOKEN_STRING; advance(parser)) {
        const char *spelling = token_spelling(&parser->tokens[parser->at]);
        bool is_empty = strncmp(spelling, "\"\"", 2) == 0;
        if (!is_empty || (*suffix && spelling[2] && strcmp(suffix, spelling + 2) != 0))
            report_expected(parser, "an operator");
        else if (spelling[2])
            suffix = spelling + 2;
    }
    const Name *separate = *suffix ? NULL : expect_identifier(parser);
    StringBuffer text = {.memory = &parser->unit->context->memory};
    string_buffer_format(&text, "operator\"\"%s", separate ? separate->text : suffix);
    name->name = intern_name(parser, string_buffer_c_str(&text));
    string_buffer_free(&text);
}

static void parse_operator_name(Parser *parser, Syntax *name) {
    const SpecialNames *names = parser->unit->names;
    TokenKind op = parser->kind;
    name->flags |= SYN_OPERATOR;
    if (op == TOKEN_STRING) {
        parse_literal_operator(parser, name);
    } else if (op == TOKEN_NEW || op == TOKEN_DELETE) {
        advance(parser);
        bool is_array =
            parser->kind == TOKEN_LEFT_BRACKET && peek(parser, 1) == TOKEN_RIGHT_BRACKET;
        if (is_array) skip_brackets(parser);
        name->op = op;
        name->name = op == TOKEN_NEW ? (is_array ? names->new_array : names->new_)
                                     : (is_array ? names->delete_array : names->delete_);
    } else if (names->operators[op]) {
        advance(parser);
        if (op == TOKEN_LEFT_PAREN || op == TOKEN_LEFT_BRACKET) expect(parser, op + 1);
        name->op = op;
        name->name = names->operators[op];
    } else {
        name->name = names->conversion;
        /* [basic.lookup.unqual]: its names are first looked up in the qualifier's class. */
        Scope *scope = action_get_scope(parser->sema);
        enter_qualifier(parser, name);
        name->id.type = parse_unparenthesized_type(parser, false);
        action_set_scope(parser->sema, scope);
    }
}

/* Whether a `>` is near enough to justify a name lookup, which may have to elaborate. */
static bool angle_may_close(const Parser *parser) {
    for (uint32_t ahead = 1, open = 0; ahead < ANGLE_LOOKAHEAD; ++ahead) {
        switch (peek(parser, ahead)) {
        case TOKEN_GREATER:
        case TOKEN_GREATER_EQUAL:
        case TOKEN_SHIFT_RIGHT:
        case TOKEN_SHIFT_RIGHT_EQUAL:
        case TOKEN_LEFT_BRACE: return true;
        case TOKEN_END:
        case TOKEN_SEMICOLON: return false;
        case TOKEN_LEFT_PAREN: ++open; break;
        case TOKEN_RIGHT_PAREN:
            if (open-- == 0) return false;
            break;
        default: break;
        }
    }
    return true;
}

static bool is_template(NameClass meaning) {
    return meaning == NAME_TYPE_TEMPLATE || meaning == NAME_CONCEPT ||
           meaning == NAME_VALUE_TEMPLATE;
}

static NameClass classify_member(Parser *parser, const NameParseState *state, const Syntax *name) {
    NameClass meaning = classify_parsed_name(parser, name, state->access);
    if (meaning != NAME_DEPENDENT) return meaning;
    return is_template(classify_parsed_name(parser, name, NULL)) ? NAME_UNDECLARED : meaning;
}

static bool has_type_argument(const Syntax *arguments) {
    FOR_SYNTAX (argument, arguments)
        if (argument->kind == SYNTAX_TYPE_ID && !syntax_get_function(argument->typed.declarator))
            return true;
    return false;
}

/* After a dependent name, `<` is an operator, [temp.names]. Where a comparison cannot be meant,
 * reports the missing keyword and consumes the arguments. */
static bool recover_missing_template_keyword(Parser *parser, Syntax *name) {
    if (parser->tokens[parser->at].flags & TOKEN_IN_SYSTEM_HEADER) return false;
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    Syntax *arguments = parse_template_arguments(parser);
    bool is_template_id = parser->kind == TOKEN_LEFT_PAREN && !parser->has_failed &&
                          (peek(parser, 1) == TOKEN_RIGHT_PAREN || has_type_argument(arguments));
    if (!tentative_parse_end(parser, &tentative, is_template_id)) return false;
    report_error(parser, get_node_loc(parser, name),
                 PARTIAL_DIAGNOSTIC(msg_missing_template_keyword, arg_name(name->name)));
    name->id.arguments = arguments;
    return true;
}

/* After a name that is undeclared so far, or that argument-dependent lookup may find, `<` opens
 * template arguments if they parse and a comparison would not. */
static bool try_template_arguments(Parser *parser, Syntax *name) {
    TentativeParse tentative;
    tentative_parse_begin(parser, &tentative);
    Syntax *arguments = parse_template_arguments(parser);
    TokenKind next = parser->kind;
    bool fits = next == TOKEN_LEFT_PAREN || next == TOKEN_COLON_COLON || next == TOKEN_LEFT_BRACE ||
                next == TOKEN_IDENTIFIER || next == TOKEN_RIGHT_PAREN || next == TOKEN_SEMICOLON;
    if (!tentative_parse_end(parser, &tentative, fits)) return false;
    name->id.arguments = arguments;
    return true;
}

static bool parse_optional_arguments(Parser *parser, NameParseState *state, Syntax *name) {
    if (state->use == USE_EXPRESSION && !(name->flags & (SYN_TEMPLATE_KEYWORD | SYN_DESTRUCTOR))) {
        if (!angle_may_close(parser)) return false;
        NameClass meaning = state->access ? classify_member(parser, state, name)
                                          : classify_parsed_name(parser, name, NULL);
        state->is_classified = true;
        state->meaning = meaning;
        if (meaning == NAME_UNDECLARED || meaning == NAME_FUNCTION || meaning == NAME_UNKNOWN)
            return try_template_arguments(parser, name);
        if (meaning == NAME_DEPENDENT) return recover_missing_template_keyword(parser, name);
        if (!is_template(meaning)) return false;
    }
    name->id.arguments = parse_template_arguments(parser);
    return true;
}

static inline bool at_pack_index(const Parser *parser, uint32_t ahead) {
    return peek(parser, ahead) == TOKEN_ELLIPSIS && peek(parser, ahead + 1) == TOKEN_LEFT_BRACKET &&
           peek(parser, ahead + 2) != TOKEN_RIGHT_BRACKET &&
           peek(parser, ahead + 2) != TOKEN_LEFT_BRACKET;
}

/* pack ... [ constant-expression ] */
static Syntax *parse_pack_index(Parser *parser) {
    Syntax *name = node_begin(parser, SYNTAX_NAME);
    name->name = expect_identifier(parser);
    Syntax *indexed = node_begin_around(parser, SYNTAX_PACK_INDEX, node_finish(parser, name));
    advance(parser);
    indexed->pair.left = name;
    Brackets brackets = open_brackets(parser, TOKEN_LEFT_BRACKET);
    indexed->pair.right = parse_conditional(parser);
    close_brackets(parser, brackets);
    return node_finish(parser, indexed);
}

static Syntax *parse_component(Parser *parser, NameParseState *state, Syntax *qualifier) {
    bool has_keyword = (qualifier || state->access) && accept(parser, TOKEN_TEMPLATE);
    Syntax *name = node_begin(parser, SYNTAX_NAME);
    if (qualifier) name->range.begin = qualifier->range.begin;
    if (qualifier) qualifier->flags |= SYN_TYPE_LOOKUP;
    name->id.qualifier = qualifier;
    if (has_keyword) name->flags |= SYN_TEMPLATE_KEYWORD;
    state->is_classified = false;
    if (accept(parser, TOKEN_TILDE)) name->flags |= SYN_DESTRUCTOR;
    if ((name->flags & SYN_DESTRUCTOR) && parser->kind == TOKEN_DECLTYPE)
        name->id.type = parse_decltype(parser);
    else if ((name->flags & SYN_DESTRUCTOR) && at_pack_index(parser, 1))
        name->id.type = parse_pack_index(parser);
    else if (accept(parser, TOKEN_OPERATOR))
        parse_operator_name(parser, name);
    else
        name->name = expect_identifier(parser);
    if (parser->kind == TOKEN_LESS && !is_c(parser) && !name->id.type &&
        parse_optional_arguments(parser, state, name))
        name->flags |= SYN_HAS_ARGUMENTS;
    return node_finish(parser, name);
}

static bool can_qualify(const Syntax *name) {
    return name->kind != SYNTAX_NAME || (name->op == TOKEN_END && !name->id.type);
}

static Syntax *parse_components(Parser *parser, NameParseState *state) {
    Syntax *name = NULL;
    if (parser->kind == TOKEN_COLON_COLON)
        name = node_begin(parser, SYNTAX_GLOBAL);
    else if (parser->kind == TOKEN_DECLTYPE)
        name = parse_decltype(parser);
    else if (parser->kind == TOKEN_IDENTIFIER && at_pack_index(parser, 1))
        name = parse_pack_index(parser);
    else
        name = parse_component(parser, state, NULL);
    while (parser->kind == TOKEN_COLON_COLON && can_qualify(name) &&
           (peek(parser, 1) != TOKEN_STAR || name->kind == SYNTAX_GLOBAL)) {
        advance(parser);
        name = parse_component(parser, state, name);
    }
    return name;
}

static bool has_seen_name(const Parser *parser) {
    return parser->seen.syntax && parser->seen.begin == parser->at && !parser->has_failed;
}

const Syntax *peek_name(Parser *parser, NameUse use) {
    if (has_seen_name(parser)) return parser->seen.syntax;
    TokenIndex begin = parser->at;
    bool is_type = accept(parser, TOKEN_TYPENAME);
    NameParseState state = {.use = is_type ? USE_DECLARATION : use};
    Syntax *name = parse_components(parser, &state);
    if (is_type) name->flags |= SYN_TYPENAME;
    parser->seen =
        (SeenName){name, begin, parser->at, parser->kind, state.is_classified, state.meaning};
    if (!parser->has_failed) move_to(parser, begin);
    return name;
}

Syntax *parse_name(Parser *parser, NameUse use) {
    peek_name(parser, use);
    if (!parser->has_failed) {
        parser->at = parser->seen.end;
        parser->kind = parser->seen.next;
    }
    parser->seen.syntax->next = NULL;
    return parser->seen.syntax;
}

static NameClass classify_complete_name(Parser *parser, const Syntax *name) {
    if (name->kind == SYNTAX_PACK_INDEX) return classify_complete_name(parser, name->pair.left);
    if (name->kind == SYNTAX_DECLTYPE || (name->flags & SYN_TYPENAME)) return NAME_TYPE;
    if (!can_qualify(name) || (name->flags & SYN_DESTRUCTOR)) return NAME_FUNCTION;
    NameClass meaning = classify_parsed_name(parser, name, NULL);
    bool is_bare_template =
        (name->flags & (SYN_TEMPLATE_KEYWORD | SYN_HAS_ARGUMENTS)) == SYN_TEMPLATE_KEYWORD;
    return meaning == NAME_DEPENDENT && is_bare_template ? NAME_TYPE_TEMPLATE : meaning;
}

NameClass classify_seen_name(Parser *parser) {
    SeenName *seen = &parser->seen;
    if (!seen->is_classified) seen->meaning = classify_complete_name(parser, seen->syntax);
    seen->is_classified = true;
    return seen->meaning;
}

Syntax *parse_member_name(Parser *parser, const Syntax *access) {
    NameParseState state = {.use = USE_EXPRESSION, .access = access};
    Syntax *name = parse_components(parser, &state);
    if (name->kind != SYNTAX_NAME) expect(parser, TOKEN_COLON_COLON);
    return name;
}

void enter_qualifier(Parser *parser, const Syntax *name) {
    if (!parser->has_failed && name && name->kind == SYNTAX_NAME && name->id.qualifier)
        action_open_scope(parser->sema, name);
}

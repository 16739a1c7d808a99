/* parser.h: what the files of the parser share.
 *
 * A syntax error is sticky: the current token becomes END until a caller recovers, so every loop
 * ends and every function runs to its end. A parse_* call still gives a node then, which must not
 * reach sema. A tentative parse reports nothing and can be rolled back. */
#ifndef FRONTEND_PARSE_PARSER_H
#define FRONTEND_PARSE_PARSER_H

#include "frontend/parse/actions.h"

#include "frontend/parse/messages.def"

/* The name that was last parsed ahead. Each name is parsed once, however often it is peeked. */
typedef struct SeenName {
    Syntax *syntax;
    TokenIndex begin, end;
    TokenKind next; /* the kind at `end`, which may be half of a `>>` */
    bool is_classified;
    NameClass meaning;
} SeenName;

/* The template parameters that `auto` parameters introduce, [dcl.fct]. */
typedef struct InventedParameters {
    bool is_allowed;
    uint32_t count;
    Syntax *latest; /* linked to the earlier ones */
} InventedParameters;

struct Parser {
    const ParseUnit *unit;
    Sema *sema;
    Arena *arena; /* of the nodes */
    Language language;
    const Token *tokens;
    TokenIndex at, end;
    TokenKind kind;
    bool has_failed, is_tentative;
    bool may_be_expression; /* so `(` opens parameters only if a type follows it */
    bool is_in_angles;      /* so `>` is no operator */
    bool derived_is_template;
    bool specified_placeholder; /* the last specifiers had `auto`, or no type */
    uint32_t depth;
    SeenName seen;
    InventedParameters invented_parameters;
    const Name *class_name;   /* of the class whose members these are */
    const Name *derived_name; /* of the class whose bases these are: it is not declared yet */
    Scope *prototype; /* of the parameters of the function that the last declarator declared */
};

/* cursor.c */
Parser parser_make(const ParseUnit *unit, Arena *arena, TokenRange range);
void move_to(Parser *parser, TokenIndex at);

static inline TokenKind get_kind_at(const Parser *parser, TokenIndex at) {
    return at < parser->end && !parser->has_failed ? parser->tokens[at].kind : TOKEN_END;
}
static inline TokenKind peek(const Parser *parser, uint32_t ahead) {
    return get_kind_at(parser, parser->at + ahead);
}
static inline void advance(Parser *parser) {
    if (parser->kind != TOKEN_END) parser->kind = get_kind_at(parser, ++parser->at);
}
static inline bool accept(Parser *parser, TokenKind kind) {
    if (parser->kind != kind) return false;
    advance(parser);
    return true;
}
static inline Loc get_current_loc(const Parser *parser) {
    const Token *token = &parser->tokens[parser->at];
    return token->kind == TOKEN_END && token[-1].kind != TOKEN_END ? token[-1].loc : token->loc;
}
static inline bool is_c(const Parser *parser) { return parser->language.is_c; }
static inline Loc get_node_loc(const Parser *parser, const Syntax *node) {
    return parser->tokens[node->at].loc;
}
static inline const Name *intern_name(const Parser *parser, const char *text) {
    return name_from(&parser->unit->context->names, text);
}

/* Parsing continues after these. */
static inline void report_error(Parser *parser, Loc loc, const PartialDiagnostic *partial) {
    action_report(parser->sema, SEVERITY_ERROR, loc, partial);
}
static inline void report_warning(Parser *parser, Loc loc, const PartialDiagnostic *partial) {
    action_report(parser->sema, SEVERITY_WARNING, loc, partial);
}
static inline void report_note(Parser *parser, Loc loc, const PartialDiagnostic *partial) {
    action_report(parser->sema, SEVERITY_NOTE, loc, partial);
}

/* Whether the current token is this identifier. */
bool at_word(const Parser *parser, const char *word);
const Name *expect_identifier(Parser *parser);
void expect(Parser *parser, TokenKind kind);
/* Reports a token that should have come before the current one; parsing continues. */
void report_missing(Parser *parser, TokenKind kind);
/* If the current token is a misspelt keyword, reports that and reads it as the keyword. */
void correct_keyword_typo(Parser *parser, bool may_be_call);
/* A `;` missing at the end of a line is reported, and parsing continues. */
void expect_semicolon(Parser *parser);
void syntax_error(Parser *parser, const PartialDiagnostic *partial);
/* The plural name of the C++26 feature that starts here, if it is unsupported; otherwise NULL. */
const char *find_unsupported_construct(const Parser *parser);
/* Fails, naming `construct`, unless that is NULL. Returns whether it did. */
bool report_unsupported_construct(Parser *parser, const char *construct);
/* `what` is such as "an expression". */
void report_expected(Parser *parser, const char *what);
/* Fails if the native stack cannot hold another level of recursion. */
bool can_descend(Parser *parser);

typedef struct Brackets {
    TokenIndex at;
    TokenKind opener;
    bool was_in_angles;
} Brackets;

/* Of `(`, `[`, `{` or `<`. */
Brackets open_brackets(Parser *parser, TokenKind opener);
void close_brackets(Parser *parser, Brackets brackets);
/* Fails unless the closing bracket is the current token, which stays current. */
void require_closer(Parser *parser, Brackets brackets);
bool at_closing_angle(const Parser *parser);

typedef struct TentativeParse {
    Parser before;
    Scope *scope;
} TentativeParse;

void tentative_parse_begin(Parser *parser, TentativeParse *tentative);
/* Commits the parse if `is_expected` and it has not failed; otherwise rewinds. True if it
 * committed. */
bool tentative_parse_end(Parser *parser, const TentativeParse *tentative, bool is_expected);

/* A node that starts at the current token; node_finish makes it end before the current one. */
Syntax *node_begin(Parser *parser, SyntaxKind kind);
/* A node whose range starts with `first` and whose location is the current token. */
Syntax *node_begin_around(Parser *parser, SyntaxKind kind, const Syntax *first);
Syntax *node_finish(const Parser *parser, Syntax *node);

typedef struct SyntaxList {
    Syntax *first, *last;
} SyntaxList;

/* `items` is a list itself, and may be empty. */
void list_add(SyntaxList *list, Syntax *items);
/* The item itself, or its EXPANSION if `...` follows. */
Syntax *parse_optional_expansion(Parser *parser, Syntax *item);

/* skip.c */
/* Just past the bracket that closes the one at `at`; 0 if there is none. */
TokenIndex find_brackets_end(const Parser *parser, TokenIndex at);
void skip_brackets(Parser *parser);
/* How many `;` are directly within the parentheses at the current token. */
int count_semicolons(const Parser *parser);
/* These give TOKENS. All but the first record the current scope. */
Syntax *skip_parenthesized(Parser *parser);
Syntax *defer_noexcept_condition(Parser *parser);
Syntax *defer_initializer(Parser *parser, SyntaxFlags flags);
/* `declaration` is that of the function; NULL for a lambda or a statement expression. */
Syntax *defer_body(Parser *parser, const Syntax *declaration);
/* After a failure, resumes after the declaration or statement that began at `start`. */
void recover(Parser *parser, TokenIndex start);

/* name.c */
typedef enum NameUse {
    USE_EXPRESSION, /* lookup decides whether `<` opens arguments */
    USE_DECLARATION,
} NameUse;

bool at_name(const Parser *parser);
/* A NAME, DECLTYPE or PACK_INDEX. It stops before a `::*`. */
Syntax *parse_name(Parser *parser, NameUse use);
/* Parses a name into `parser->seen` without consuming it. */
const Syntax *peek_name(Parser *parser, NameUse use);
NameClass classify_seen_name(Parser *parser);
/* `access` is the MEMBER, with its object. */
Syntax *parse_member_name(Parser *parser, const Syntax *access);
/* Makes the scope current that a declarator's qualifier names, if it can. */
void enter_qualifier(Parser *parser, const Syntax *name);

/* attribute.c */
static inline bool at_standard_attribute(const Parser *parser) {
    return parser->kind == TOKEN_LEFT_BRACKET && peek(parser, 1) == TOKEN_LEFT_BRACKET;
}
static inline bool at_attribute(const Parser *parser) {
    return parser->kind == TOKEN_ATTRIBUTE || parser->kind == TOKEN_ALIGNAS ||
           at_standard_attribute(parser);
}
/* Appends to `*list`, or with NULL drops them. */
void parse_attributes(Parser *parser, Syntax **list);
/* Where the grammar allows GNU's attributes alone. */
void reject_standard_attributes(Parser *parser);

/* specifiers.c */
typedef enum Start { START_EXPRESSION, START_EITHER, START_DECLARATION } Start;

typedef enum SpecifierUse {
    SPECIFY_DECLARATION, /* the type may be missing, as before a constructor */
    SPECIFY_TYPE,
    SPECIFY_USED_TYPE, /* a `{` or `:` after a class's name belongs to something else */
} SpecifierUse;

/* What the current token, or the next one, begins, [stmt.ambig]. */
Start classify_start(Parser *parser);
Start classify_next_start(Parser *parser);
bool is_type_keyword(TokenKind kind);
bool at_type_trait(const Parser *parser);
bool at_value_trait(const Parser *parser);
Syntax *parse_trait(Parser *parser);
Syntax *parse_specifiers(Parser *parser, SpecifierUse use);
/* In C++, reports a class or enumeration that they define. `description` is such as "a return
 * type". */
void forbid_definition(Parser *parser, const Syntax *specifiers, const char *description);
/* Reports a placeholder in a TYPE_ID, which may be NULL, that has nothing to deduce it from. */
void forbid_placeholder(Parser *parser, const Syntax *type_id);
/* The TYPE_ID of one specifier, as in a functional cast. */
Syntax *parse_simple_type(Parser *parser);
Syntax *make_type_id(Parser *parser, Syntax *type_specifier);

/* tag.c */
Syntax *parse_class_specifier(Parser *parser, SpecifierUse use);
Syntax *parse_enum_specifier(Parser *parser, SpecifierUse use);

/* declarator.c */
typedef enum DeclaratorUse {
    DECLARE_TYPE,
    DECLARE_PARAMETER,
    DECLARE_TEMPLATE_PARAMETER,
    DECLARE_MEMBER,
    DECLARE_FUNCTION_OR_TYPE, /* no parenthesized initializer can follow */
    DECLARE_ANY,
} DeclaratorUse;

/* Without its initializer. A qualified one leaves its scope current, for the caller to undo. */
Syntax *parse_declarator(Parser *parser, DeclaratorUse use);
Syntax *parse_type_id(Parser *parser, SpecifierUse use);
/* A TYPE_ID if one starts here and `closer` follows it, [dcl.ambig.res]; else NULL. */
Syntax *try_type_id(Parser *parser, TokenKind closer);
/* The TYPE_ID of a conversion function or, with `has_bounds`, of a new-expression. */
Syntax *parse_unparenthesized_type(Parser *parser, bool has_bounds);
Syntax *parse_parameter(Parser *parser, DeclaratorUse use);
/* (parameters), declared in a new scope that stays current. */
void parse_parameters(Parser *parser, Syntax *function);
/* old_style.c. Inside the parentheses; false, with nothing read, if they hold a prototype. */
bool try_identifier_list(Parser *parser, Syntax *function);
/* The declarations between such a list and the body. */
void parse_parameter_declarations(Parser *parser, Syntax *function);
/* What C allows of a DECLARATOR's array and function derivations, 6.7.7. */
void check_c_derivations(Parser *parser, const Syntax *declarator, bool is_parameter);
/* The exception specification and trailing return type. */
void parse_function_tail(Parser *parser, Syntax *function, bool defers_noexcept);

/* template.c */
Syntax *parse_template_arguments(Parser *parser);
/* <parameters> and a requires-clause, in a new scope that stays current. */
Syntax *parse_template_head(Parser *parser);
Syntax *parse_requires_clause(Parser *parser);
Syntax *parse_requires_expression(Parser *parser);
/* Turns a parameter's placeholder into the name of a new template parameter. */
void invent_parameter(Parser *parser, Syntax *parameter);
/* `declaration` under `head`, which may be NULL, with the invented parameters added. */
Syntax *add_invented_parameters(Parser *parser, Syntax *head, Syntax *declaration);

/* declaration.c */

/* The context in which a declaration is parsed. */
typedef struct DeclarationContext {
    bool is_member, is_template;
    bool is_extern; /* directly in a linkage specification, [dcl.link] */
} DeclarationContext;

/* These give NULL for an empty declaration. */
Syntax *parse_block_declaration(Parser *parser);
Syntax *parse_member_declaration(Parser *parser);
/* Whether a declaration starts here, where an expression could too, [stmt.ambig]. */
bool at_declaration(Parser *parser, bool needs_initializer);

/* init_declarator.c */
Syntax *parse_simple_declaration(Parser *parser, DeclarationContext context);
/* Up to its initializer. */
Syntax *parse_condition_declaration(Parser *parser);
/* declaration : range */
Syntax *parse_range_declaration(Parser *parser);
/* Declares the class that an elaborated-type-specifier names, if lookup finds none. */
void declare_elaborated_class(Parser *parser, const Syntax *specifiers);

/* asm.c. From the keyword to the `;`. */
Syntax *parse_asm(Parser *parser);
/* ("name"), after the keyword that follows a declarator. */
void parse_asm_label(Parser *parser);

/* statement.c and control.c. A begin_* function leaves the parts to the read_* of parse.h. */
Syntax *begin_block(Parser *parser);
Syntax *begin_substatement(Parser *parser);
/* Consumes its keyword. */
Syntax *begin_compound_statement(Parser *parser, SyntaxKind kind);
Syntax *begin_if(Parser *parser);
/* A declaration or an expression; NULL for a lone `;`. */
Syntax *parse_init_statement(Parser *parser);

/* expression.c, primary.c and lambda.c */
Syntax *parse_expression(Parser *parser);
Syntax *parse_assignment(Parser *parser);
Syntax *parse_conditional(Parser *parser);
Syntax *parse_cast(Parser *parser);
bool is_fold_operator(TokenKind kind);
Syntax *parse_primary(Parser *parser);
/* An assignment-expression or BRACES. */
Syntax *parse_initializer_clause(Parser *parser);
Syntax *parse_expression_list(Parser *parser, TokenKind closer);
Syntax *parse_parentheses(Parser *parser);
Syntax *parse_braces(Parser *parser);
Syntax *parse_lambda(Parser *parser);

#endif

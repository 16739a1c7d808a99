/* token.h: the tokens that the preprocessor passes to the parser.
 *
 * A translation unit is one array of tokens. A TokenIndex is a stable reference into it, and orders
 * declarations relative to uses. A token from a replacement list has the location of the macro
 * invocation; one from a macro argument keeps its own. */
#ifndef FRONTEND_LEX_TOKEN_H
#define FRONTEND_LEX_TOKEN_H

#include "support/name.h"
#include "support/vector.h"

typedef enum TokenKind {
#define TOKEN(kind, description) TOKEN_##kind,
/* Not through TOKEN, since NULL is a macro. */
#define KEYWORD(kind, spelling, languages) TOKEN_##kind,
#include "frontend/lex/tokens.def"
    TOKEN_KIND_COUNT
} TokenKind;

typedef enum TokenFlag {
    TOKEN_STARTS_LINE = 1 << 0,
    TOKEN_AFTER_SPACE = 1 << 1,
    TOKEN_NEVER_EXPANDS = 1 << 2,
    TOKEN_FROM_MACRO = 1 << 3,
    TOKEN_IN_SYSTEM_HEADER = 1 << 4,
} TokenFlag;

/* The data of one #embed: at least one byte, equivalent to a comma-separated list. */
typedef struct Embedded {
    const unsigned char *bytes;
    size_t size;
} Embedded;

typedef struct Token {
    uint16_t kind;  /* TokenKind */
    uint16_t flags; /* TokenFlag */
    uint32_t loc;
    union {
        /* Set for identifiers, keywords and literals; otherwise may be NULL. */
        const Name *spelling;
        const Embedded *embedded;
    };
} Token;

typedef uint32_t TokenIndex;
typedef VEC(Token) TokenList;

/* A half-open range: `end` is one past the last token. */
typedef struct TokenRange {
    TokenIndex begin, end;
} TokenRange;

/* Parentheses, square brackets and braces. Only the parser can recognize angle brackets. */
static inline bool token_opens_bracket(TokenKind kind) {
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
}
static inline bool token_closes_bracket(TokenKind kind) {
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
}

/* Returns the spelling of a punctuator or keyword, or a description of any other kind. */
const char *token_kind_name(TokenKind kind);
const char *token_spelling(const Token *token);

#endif

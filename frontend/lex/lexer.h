/* lexer.h: translation phase 3, from text to preprocessing tokens.
 *
 * Keywords are lexed as TOKEN_IDENTIFIER, and recognized after macro expansion. Invalid input,
 * including an unterminated literal, is a TOKEN_OTHER, which is an error only if it reaches the
 * parser. Copy a Lexer to look ahead; release only one of the copies. */
#ifndef FRONTEND_LEX_LEXER_H
#define FRONTEND_LEX_LEXER_H

#include "frontend/language.h"
#include "frontend/lex/splice.h"
#include "frontend/lex/token.h"
#include "support/context.h"

typedef struct Lexer {
    const char *cursor;
    /* Location of the logical text's start, plus the bytes that splices have removed so far. */
    uint32_t origin;
    uint32_t splices_passed; /* an index into logical.splices */
    /* TOKEN_STARTS_LINE and TOKEN_AFTER_SPACE pending for the next token. */
    uint16_t spacing;
    uint16_t flags;        /* flags set on every token */
    bool stops_at_newline; /* in a directive: a newline yields TOKEN_END and is not consumed */
    bool is_quiet;         /* suppresses diagnostics */
    Language language;
    LogicalText logical;
    Context *context;
    const Source *source; /* NULL for a fragment */
} Lexer;

/* The text of `source` must contain no null character before its end. */
Lexer lexer_create_for_source(Context *context, Language language, const Source *source);
void lexer_release(Lexer *lexer);
/* Lexes `text` that the preprocessor generated. The lexer needs no release, reports no diagnostics,
 * and yields no valid locations. */
Lexer lexer_create_for_fragment(Context *context, Language language, const char *text);

void lexer_next(Lexer *lexer, Token *token);
/* Skips whitespace and comments, and returns the first character of the next token. */
char lexer_peek(Lexer *lexer);
/* Returns the location of the next unread character. */
uint32_t lexer_get_location(Lexer *lexer);
/* Reads <name> or "name", including its delimiters. Returns NULL and consumes nothing if neither is
 * next. */
const Name *lexer_read_header_name(Lexer *lexer);
/* Advances to the end of the line without producing tokens. */
void lexer_skip_line(Lexer *lexer);
/* Skips past the `#` of the next directive on a later line, and stores it in `hash`. Returns false
 * at the end of the text. */
bool lexer_skip_to_directive(Lexer *lexer, Token *hash);

/* Returns an error that explains why `token`, a TOKEN_OTHER, is invalid. */
Diagnostic *lexer_diagnose_invalid_token(Memory *memory, const Token *token);

#endif

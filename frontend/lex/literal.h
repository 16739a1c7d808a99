/* literal.h: the values and types of literal tokens, [lex.literal].
 *
 * A malformed literal is reported to the context, and the call returns false. */
#ifndef FRONTEND_LEX_LITERAL_H
#define FRONTEND_LEX_LITERAL_H

#include "bytecode/ast/target.h"
#include "frontend/language.h"
#include "frontend/lex/token.h"
#include "support/context.h"

typedef struct LiteralReader {
    Context *context;
    const Target *target;
    Language language;
    Arena *arena; /* owns the results */
} LiteralReader;

/* A numeric or character literal. */
typedef struct ScalarLiteral {
    /* With a ud-suffix: unsigned long long, long double or the character type. */
    Basic type;
    uint8_t bit_width;  /* if not 0, the type is a _BitInt with the signedness of `type` */
    bool is_imaginary;  /* the GNU suffixes i and j */
    bool is_too_large;  /* only with a ud-suffix, whose raw literal operator may accept it */
    Uint128 integer;    /* sign-extended */
    Real real;          /* rounded once, to `type` */
    const Name *suffix; /* the ud-suffix, or NULL */
    size_t length;      /* length of the spelling before the suffix */
} ScalarLiteral;

typedef struct StringLiteral {
    Basic element;
    const void *units; /* code units of type `element`, in the host's byte order */
    size_t count;      /* includes the null terminator */
    const Name *suffix;
} StringLiteral;

bool literal_read_scalar(const LiteralReader *reader, const Token *token, ScalarLiteral *out);
/* Concatenates `count` adjacent string tokens. */
bool literal_read_string(const LiteralReader *reader, const Token *tokens, size_t count,
                         StringLiteral *out);

#endif

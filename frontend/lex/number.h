/* number.h: the numeric literals of literal.h, [lex.icon] and [lex.fcon]. */
#ifndef FRONTEND_LEX_NUMBER_H
#define FRONTEND_LEX_NUMBER_H

#include "frontend/lex/literal.h"

/* `out` must be zero-initialized. */
bool number_read(const LiteralReader *reader, const Token *token, ScalarLiteral *out);

#endif

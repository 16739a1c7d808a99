/* parse.h: the entry points of the parser, and all that sema knows of it.
 *
 * The parser turns tokens into syntax and analyses nothing. It keeps no state outside a Parser, so
 * sema may call it from any depth. A syntax error is reported through actions.h, and gives NULL.
 *
 * What a name is can depend on the declaration just before it: `auto x = f(); x.g<1>();`. So a
 * block, a compound statement or an init-declarator-list is returned as soon as it begins, and the
 * caller reads its parts in source order, declaring what each one declares before it reads the
 * next. The read_* functions parse that part and link it into the tree. Given a NULL `parser`, they
 * follow the links of a tree that is already complete. */
#ifndef FRONTEND_PARSE_PARSE_H
#define FRONTEND_PARSE_PARSE_H

#include "frontend/language.h"
#include "frontend/syntax/special_names.h"
#include "frontend/syntax/syntax.h"
#include "support/context.h"

typedef struct Sema Sema;
typedef struct Parser Parser;

/* What every parse of one translation unit shares. */
typedef struct ParseUnit {
    Sema *sema; /* only passed to actions.h */
    Context *context;
    const TokenList *tokens;
    const SpecialNames *names;
    Language language;
} ParseUnit;

/* Each of these must use up `range`, and allocates its nodes in `arena`. */
void parse_declarations(const ParseUnit *unit, Arena *arena, TokenRange range);

typedef enum Fragment {
    FRAGMENT_EXPRESSION, /* or BRACES */
    FRAGMENT_LIST,       /* of those, between commas */
    FRAGMENT_TYPE_ID,
} Fragment;

Syntax *parse_fragment(const ParseUnit *unit, Arena *arena, TokenRange range, Fragment fragment);

/* A parser for the tokens of a function body or statement expression. It lives in
 * `parser_arena`. */
Parser *parser_new(Arena *parser_arena, const ParseUnit *unit, Arena *arena, TokenRange range);
/* The BODY, with its mem-initializers and the beginning of its statement. */
const Syntax *parse_body(Parser *parser);

/* The child at `part`, of a statement other than a BLOCK or a BODY. Every part must be read once,
 * even after an error. A list of HANDLERs is no part. */
const Syntax *read_part(Parser *parser, const Syntax *statement, Syntax *const *part);
/* The item after `previous`, or with NULL the first; NULL at the end. All must be read. */
const Syntax *read_next_statement(Parser *parser, const Syntax *block, const Syntax *previous);
const Syntax *read_next_handler(Parser *parser, const Syntax *try_block, const Syntax *previous);
/* Whether `statement`, which is whole, is the last of its braced block. */
bool is_last_statement(const Parser *parser, const Syntax *statement);
/* After its last part: the index of the last token of `statement`. */
TokenIndex read_statement_end(const Parser *parser, const Syntax *statement);

/* A DECLARATION comes with its first DECLARATOR, and each of those without the initializer of a
 * variable, [basic.scope.pdecl]. A condition's declarator has no next one to read. */
bool read_initializer(Parser *parser, const Syntax *declarator);
const Syntax *read_next_declarator(Parser *parser, const Syntax *declaration,
                                   const Syntax *previous);

#endif

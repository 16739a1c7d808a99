/* body.h: the syntax of what the parser deferred as TOKENS.
 *
 * Tokens in a template are parsed once, when first needed, in the dependent scope in which they
 * stand. Every instantiation elaborates that one tree, which is their dependent form. Other tokens
 * are parsed as they are elaborated, into transient memory. */
#ifndef FRONTEND_SEMA_BIND_BODY_H
#define FRONTEND_SEMA_BIND_BODY_H

#include "frontend/sema/sema.h"

static inline bool is_templated_deferred(const Syntax *syntax) {
    return syntax->kind == SYNTAX_TOKENS && syntax->deferred.scope &&
           syntax->deferred.scope->is_dependent;
}

/* The expression or BODY of such TOKENS. The first call reports their syntax errors, under any trap
 * too; after one, they have SYN_INVALID and the result is NULL or lacks some statements. */
const Syntax *get_dependent_form(Sema *sema, const Syntax *tokens);

/* `syntax` itself unless it is TOKENS, and then their expression; NULL after an error. */
const Syntax *get_deferred_expression(Sema *sema, const Syntax *syntax);
/* The BODY of TOKENS, whose statements are to be read from `*parser`; NULL after an error. */
const Syntax *open_deferred_body(Sema *sema, const Syntax *tokens, Parser **parser);

/* Parses tokens that belong to no syntax tree, in the current scope. NULL after an error. */
const Syntax *parse_tokens(Sema *sema, TokenRange range, Fragment fragment);

#endif

/* cast.h: the named casts, each of which the cast notation may try in turn, [expr.cast]. */
#ifndef FRONTEND_SEMA_EXPR_CAST_H
#define FRONTEND_SEMA_EXPR_CAST_H

#include "frontend/sema/expr/internal.h"

typedef struct Cast {
    Sema *sema;
    TokenKind keyword; /* LEFT_PAREN for the cast notation, which overrides qualifiers and access */
    const Type *type;
    Operand operand;
    Loc loc;
} Cast;

static inline bool cast_is_c_style(const Cast *cast) { return cast->keyword == TOKEN_LEFT_PAREN; }

/* Reports `message` with the cast's name, the operand's type and the target type. Returns NULL. */
Expr *report_invalid_cast(const Cast *cast, const Message *message);

/* Each reports its failure. In the cast notation, static_cast falls back to the other casts where
 * it does not apply. */
Expr *apply_static_cast(const Cast *cast);
Expr *apply_reinterpret_cast(const Cast *cast);

#endif

/* initialize.h: initialization of objects and references, [dcl.init].
 *
 * The result is what the typed AST requires: a prvalue for an object, a glvalue for a reference. A
 * trivial constructor gives a load, a zero or an indeterminate value, never a call. The caller
 * checks that the object can be destroyed, and finishes the full-expression. */
#ifndef FRONTEND_SEMA_INIT_INITIALIZE_H
#define FRONTEND_SEMA_INIT_INITIALIZE_H

#include "frontend/sema/init/convert.h"

typedef enum InitStyle {
    INIT_DEFAULT,     /* no operands */
    INIT_COPY,        /* = one operand, which may be a list */
    INIT_DIRECT,      /* (operands); with none, value-initialization */
    INIT_DIRECT_LIST, /* one operand, a list */
    INIT_ERROR,
} InitStyle;

typedef struct Initializer {
    InitStyle style;
    OperandList args;
    Loc loc;
    bool is_for_base; /* a base subobject: its class may be abstract, its constructor protected */
} Initializer;

/* Of an expression, PARENTHESES or BRACES; NULL is INIT_DEFAULT at `loc`. */
Initializer elaborate_initializer(Sema *sema, const Syntax *syntax, bool after_equals, Loc loc);
Initializer make_initializer(Sema *sema, InitStyle style, Operand operand);

/* `type` holds no placeholder. For an array of unknown bound, the result's type has the bound. */
Expr *initialize(Sema *sema, const Type *type, Initializer initializer);
Expr *initialize_by_copy(Sema *sema, const Type *type, Operand operand);
/* For new T[n] with a bound that is not constant: the `value` that EXPR_NEW describes. */
Expr *initialize_dynamic_array(Sema *sema, const Type *element, Initializer initializer);
/* An array from a glvalue of its type, element by element: for captures, bindings and members. */
Expr *initialize_array_from(Sema *sema, const Type *type, Operand array, InitStyle style);
/* Gives DURATION_SCOPE to the temporaries that a variable's initializer extends, [class.temporary];
 * with `all`, as for a range-for, to every temporary in it. */
void extend_temporaries(Sema *sema, const Type *type, Expr *initializer, bool all);

/* Whether an implicit conversion sequence exists. Reports nothing. */
bool can_convert_implicitly(Sema *sema, Operand operand, const Type *type);
/* The conversions of a converted constant expression, [expr.const]; not yet evaluated. */
Expr *convert_for_constant(Sema *sema, Operand operand, const Type *type);
/* E, if `type` is a std::initializer_list<E>; else NULL. */
const Type *get_initializer_list_element(const Type *type);

#endif

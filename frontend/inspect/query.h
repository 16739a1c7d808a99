/* query.h: the tools' queries on a unit, which may interrupt the elaboration of a declaration.
 *
 * Each is elaborated in its own environment. Its errors are reported, but are not counted against
 * the unit or the interrupted elaboration. */
#ifndef FRONTEND_INSPECT_QUERY_H
#define FRONTEND_INSPECT_QUERY_H

#include "frontend/sema/sema.h"
#include "interp/observe.h"

/* Where an expression is evaluated: in `frame`, or else with `this` pointing to `object`. */
typedef struct InspectContext {
    Frame frame;
    View object;
} InspectContext;

/* An object that the expression designates is not copied: `view` refers to it. */
typedef struct InspectResult {
    Value *value;
    View view;
} InspectResult;

bool inspect_expression(Sema *sema, InspectContext inspect_context, TokenRange expression,
                        InspectResult *inspected);
/* The type that a type-id names or an expression has, completed if it can be. */
const Type *inspect_type(Sema *sema, TokenRange range);
/* The Supplier's show_object. */
Expr *inspect_show_object(Supplier *supplier, const Type *type);

#endif

/* convert.h: standard conversions and the contexts that require them, [conv].
 *
 * Each function accepts any operand, propagates an error operand, and reports an invalid
 * conversion. */
#ifndef FRONTEND_SEMA_INIT_CONVERT_H
#define FRONTEND_SEMA_INIT_CONVERT_H

#include "frontend/sema/operand.h"

/* Converts to an OPERAND_VALUE without a target type: an overload set must have one function. */
Operand operand_resolve(Sema *sema, Operand operand);
/* Resolves an overload set to the function that `target` selects, or else to its only one. */
Operand operand_resolve_to_target(Sema *sema, Operand set, const Type *target);
/* Lvalue-to-rvalue, array-to-pointer and function-to-pointer. A class glvalue is copied. */
Operand operand_to_prvalue(Sema *sema, Operand operand);
/* Temporary materialization, if it is a prvalue. */
Operand operand_to_glvalue(Sema *sema, Operand operand);
/* To a prvalue, then the integral promotions, a bit-field's included. */
Operand operand_promote(Sema *sema, Operand operand);
/* A discarded-value expression, [expr.context]. */
Expr *operand_discard(Sema *sema, Operand operand);
/* Contextually converted to bool. */
Expr *operand_to_bool(Sema *sema, Operand operand);
/* A class operand, contextually implicitly converted to the one type that `accepts`; any other is
 * made a prvalue. The caller checks the result's type. */
Operand operand_convert_contextually(Sema *sema, Operand operand, bool (*accepts)(const Type *));
/* As an argument for `...`. */
Expr *operand_promote_variadic(Sema *sema, Operand operand);
/* A prvalue of arithmetic, complex or enumeration type as another; itself if it has that type. */
Expr *convert_arithmetic(Sema *sema, Expr *value, const Type *type);
/* The same value or object with another type. Returns NULL if `expr` is NULL. */
static inline Expr *retype_expr(Expr *expr, const Type *type) {
    return !expr || expr->type == type ? expr : expr_make_cast(CAST_NO_OP, expr, type, expr->loc);
}

const Type *type_promote(Sema *sema, const Type *type);
/* The usual arithmetic conversions, [expr.arith.conv], of promoted types. */
const Type *type_get_common_arithmetic(Sema *sema, const Type *a, const Type *b);
/* [expr.type]; NULL if there is none. */
const Type *type_get_composite_pointer(Sema *sema, Operand a, Operand b);
/* Arrays and functions to pointers, and no top-level qualifiers or reference. */
const Type *type_decay(const Type *type);
/* [conv.qual] */
bool types_are_similar(const Type *a, const Type *b);
bool type_converts_by_qualification(const Type *from, const Type *to);
/* A proper base, completing `derived` if it can be. False for types that are not classes. */
bool type_is_base_of(Sema *sema, const Type *base, const Type *derived, Loc loc);
/* [dcl.init.ref]: of a reference to `to`, and an expression of type `from`. */
bool type_is_reference_related(Sema *sema, const Type *to, const Type *from, Loc loc);
bool type_is_reference_compatible(Sema *sema, const Type *to, const Type *from, Loc loc);

#endif

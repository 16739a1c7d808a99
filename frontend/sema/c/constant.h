/* constant.h: C's kinds of constant expression, 6.6, and the initializers that need one, 6.7.11.
 *
 * The evaluator folds more than an integer constant expression may contain, and computes fewer
 * addresses than a linker does. So these rules look at the form of an expression too. */
#ifndef FRONTEND_SEMA_C_CONSTANT_H
#define FRONTEND_SEMA_C_CONSTANT_H

#include "frontend/sema/operand.h"

/* Whether `expr` has only the operands and operators of an integer constant expression. Its value
 * is not checked. */
bool has_integer_constant_form(Sema *sema, const Expr *expr);
/* Whether `integer` is an integer constant expression with the value 0, 6.3.2.3. */
bool is_c_constant_zero(Sema *sema, Expr *integer);
/* The bound of an array that may have variable length: an EXPR_INTEGER if it is constant, and NULL
 * after an error. */
const Expr *elaborate_c_array_bound(Sema *sema, const Syntax *syntax);
/* If evaluating `expr` in C ended in `*failure` by signed overflow, computes it as the compilers
 * do: the value wraps, with a warning that names `what`. Gives that EXPR_INTEGER and clears
 * `*failure`, or else gives NULL. */
Expr *fold_with_wrapping(Sema *sema, Expr *expr, const char *what, Failure *failure);
/* `operand`, elaborated from `syntax` for a cast. A floating expression that was folded to a
 * literal gets a node that distinguishes it from a floating constant. */
Operand mark_folded_floating_operand(const Syntax *syntax, Operand operand);
/* `result`, elaborated from the CONDITIONAL `syntax`. If its condition is a call of
 * __builtin_constant_p, it is an integer constant expression whenever it folds. */
Operand fold_constant_p_conditional(Sema *sema, const Syntax *syntax, Operand result);

/* Reports, at the variable, an initializer that is not a constant of the kind it must be. */
bool check_c_initializer(Sema *sema, const Entity *variable, const Expr *value);
/* The lvalue of a compound literal of type `type` with the storage classes in `flags`, 6.5.3.6. */
Operand build_c_compound_literal(Sema *sema, const Type *type, SyntaxFlags flags, Expr *value,
                                 Loc loc);
/* GNU's &&label, which is an address constant. */
Expr *build_c_label_address(Sema *sema, const Name *label, Loc loc);
/* Reports elements for a flexible array member of anything but `complete_object`, which may be
 * NULL. C++ takes the rule from C. */
bool check_flexible_members(Sema *sema, const Expr *value, const Expr *complete_object);

#endif

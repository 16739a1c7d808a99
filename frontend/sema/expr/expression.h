/* expression.h: expressions, from syntax to operands, [expr].
 *
 * The syntax given here is dependent only under bind/check.h: any other caller in a dependent scope
 * asks syntax_is_dependent first. The build_* calls take operands, for the constructs that the
 * language rewrites. */
#ifndef FRONTEND_SEMA_EXPR_EXPRESSION_H
#define FRONTEND_SEMA_EXPR_EXPRESSION_H

#include "frontend/sema/overload/overload.h"

/* Of any expression, or of BRACES. */
Operand elaborate_expression(Sema *sema, const Syntax *syntax);
/* The same, but a prvalue's class need not be complete, as under decltype. */
Operand elaborate_bare(Sema *sema, const Syntax *syntax);
Operand elaborate_unevaluated(Sema *sema, const Syntax *syntax);
/* Of a list, with its packs expanded. */
bool elaborate_arguments(Sema *sema, const Syntax *list, OperandList *operands);
const Type *elaborate_decltype(Sema *sema, const Syntax *expression);
/* What decltype would say of an operand. */
const Type *operand_get_decltype(Sema *sema, Operand operand);
/* For the parser: the class that `left.` or `left->` accesses, or NULL if that is not known. */
const Type *get_member_access_class(Sema *sema, const Syntax *left, TokenKind op);

/* Every full-expression passes through here once; its immediate invocations are evaluated, or make
 * the function around them immediate. Passes NULL through. */
Expr *finish_full_expression(Sema *sema, Expr *expr);
/* The same for a discarded-value expression. */
Expr *finish_discarded_expression(Sema *sema, Operand operand);
/* Instead, for a variable that may be constant-initialized: if it is, the whole is an immediate
 * function context. */
Expr *finish_constant_initializer(Sema *sema, Expr *expr);
/* Records a call, construction or function address just built, which may be an immediate
 * invocation. */
void record_invocation(Sema *sema, Expr *call, Entity *function);
/* After all bodies are checked: evaluates the calls of functions that escalated to immediate. */
void finish_immediate_invocations(Sema *sema);

/* Names a variable, binding or constant, capturing it if need be. */
Operand build_entity_reference(Sema *sema, Entity *entity, Loc loc);
Operand build_this(Sema *sema, Loc loc);
/* object.field, for a field of its class or of a base; access is not checked. */
Operand build_field_access(Sema *sema, Operand object, Entity *field, Loc loc);
/* object.name, with access checked. */
Operand build_member_access(Sema *sema, Operand object, const Name *name, Loc loc);
Operand build_prefix(Sema *sema, TokenKind op, Operand operand, CallSite site);
Operand build_binary(Sema *sema, TokenKind op, Operand left, Operand right, CallSite site);
Operand build_static_cast(Sema *sema, const Type *type, Operand operand, Loc loc);
Operand build_string(Sema *sema, const char *text, Loc loc);
/* The text of a narrow string literal with no suffix; reports any other syntax. */
bool read_plain_string(Sema *sema, const Syntax *literal, const char **text);
/* As an xvalue, if it names an implicitly movable entity, [expr.prim.id.unqual]. */
Operand operand_move_implicitly(Sema *sema, Operand operand);
/* For a virtual destructor: reports if its class has an operator delete that it cannot call. */
bool require_member_deallocation(Sema *sema, const Type *type, Loc loc);
/* The one std::type_info object of a type. */
Global *get_type_info_object(Sema *sema, const Type *type);
/* Visits a tree from the top without recursion. The visitor says whether to enter the operands. */
typedef bool TreeVisitor(Sema *sema, Expr *expr, void *state);
void visit_tree(Sema *sema, const Expr *root, TreeVisitor *visit, void *state);
/* Whether it is potentially throwing, [except.spec]. */
bool expr_may_throw(Sema *sema, const Expr *expr);

#endif

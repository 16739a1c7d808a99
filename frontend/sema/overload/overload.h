/* overload.h: choosing among functions, and calling the one chosen, [over].
 *
 * A failed resolution reports each candidate and why it is not viable. */
#ifndef FRONTEND_SEMA_OVERLOAD_OVERLOAD_H
#define FRONTEND_SEMA_OVERLOAD_OVERLOAD_H

#include "frontend/sema/init/initialize.h"

/* The position of a call, for the lookups that it needs. */
typedef struct CallSite {
    Loc loc;
    TokenIndex at;
    bool is_dependent; /* in its template's definition, so lookup also sees later declarations */
} CallSite;

/* A call that is not dependent binds where it is written, [temp.res.general]. Moves
 * `sema->env.point` there, and returns the one to restore. */
static inline TokenIndex enter_call_site(Sema *sema, CallSite site) {
    TokenIndex outer = sema->env.point;
    if (!site.is_dependent) sema->env.point = site.at;
    return outer;
}

/* callee(args) for OPERAND_FUNCTIONS, for a class object, or for a function or pointer to one. A
 * trivial assignment gives an EXPR_ASSIGN. The result's type is required to be complete only when
 * it is used, since decltype allows an incomplete one. */
Operand call_operand(Sema *sema, Operand callee, OperandList args, CallSite site);
/* Arguments for a known function type, with no defaults. */
bool convert_arguments(Sema *sema, const Type *function_type, OperandList args, Loc loc,
                       ExprList *converted);
/* object.name(args) and, by argument-dependent lookup alone, name(args). */
Operand call_member_by_name(Sema *sema, Operand object, const Name *name, OperandList args,
                            CallSite site);
Operand call_by_adl(Sema *sema, const Name *name, OperandList args, CallSite site);

typedef enum OperatorOutcome {
    OPERATOR_FAILED,  /* reported */
    OPERATOR_CALLED,  /* `result` is the call, rewritten or reversed if necessary */
    OPERATOR_BUILTIN, /* apply the built-in rules; class operands have been converted, if a built-in
                         candidate won. Also for a comma, unary &, -> or co_await with no viable
                         function */
} OperatorOutcome;

/* [over.match.oper], for operands of which one has class or enumeration type. `op` is
 * TOKEN_LEFT_BRACKET for a subscript and TOKEN_QUESTION for the two branches of ?:. A postfix
 * operator has a second operand, 0. */
OperatorOutcome resolve_operator(Sema *sema, TokenKind op, OperandList operands, CallSite site,
                                 Operand *result);

typedef enum OverloadResult {
    OVERLOAD_SUCCESS,
    OVERLOAD_NOT_VIABLE,
    OVERLOAD_AMBIGUOUS
} OverloadResult;

/* Overload resolution alone: it reports nothing and checks neither access nor deletion. The first
 * is for direct-initialization; in the second, `object` may be an OPERAND_ERROR for none. */
OverloadResult choose_constructor(Sema *sema, const Type *class_type, OperandList args, Loc loc,
                                  FoundDecl *chosen);
OverloadResult choose_function(Sema *sema, const LookupResult *found, Operand object,
                               OperandList args, Loc loc, FoundDecl *chosen);
/* Among deduction guides, by [over.match.class.deduct]; reports a failure. */
Entity *choose_deduction_guide(Sema *sema, EntityList guides, const Entity *class_template,
                               Initializer initializer);
/* The member of a set that has `function_type` (or, with NULL, the only one), [over.over]. Reports
 * nothing. */
OverloadResult choose_by_type(Sema *sema, const FunctionSet *set, const Type *function_type,
                              Loc loc, FoundDecl *chosen);

/* For a function that an expression names: reports if it is deleted, deduces its result type,
 * and marks it used. Its exception specification is left for function_is_noexcept. */
bool function_use(Sema *sema, Entity *function, Loc loc);
/* The definition of a constructor needs those of its class's virtual functions, [temp.inst]. */
void class_use_virtuals(Sema *sema, const Entity *class_entity, Loc loc);
/* Deduces a placeholder result, or reports that it cannot. */
bool function_require_result(Sema *sema, Entity *function, Loc loc);
/* Whether its constraints are satisfied. Reports nothing. */
bool function_is_eligible(Sema *sema, Entity *function, Loc loc);
/* Default arguments that no call uses are checked too: the first queues those of `function`, and
 * the second checks all that are not waiting for the end of a class. */
void defer_default_arguments(Sema *sema, Entity *function);
void check_pending_default_arguments(Sema *sema);
/* A call of a chosen constructor, with conversions and default arguments. */
Expr *build_construction(Sema *sema, Entity *constructor, OperandList args, Loc loc);

#endif

/* invoke.h: the call of a function that overload resolution has chosen.
 *
 * Each call checks access and deletion, converts the arguments, and reports what fails. */
#ifndef FRONTEND_SEMA_OVERLOAD_INVOKE_H
#define FRONTEND_SEMA_OVERLOAD_INVOKE_H

#include "frontend/sema/overload/candidates.h"

/* A function that has been chosen, and what to call it with. */
typedef struct Invocation {
    FoundDecl match;
    Entity *naming_class;
    const Operand *object; /* NULL if there is none */
    OperandList args;
    const ConversionSequence *conversions; /* of `args`; NULL if they are still to be formed */
    ConvertFlags flags;
    bool is_qualified;
    bool is_for_base; /* of a constructor */
    Loc loc;
} Invocation;

/* Of the best candidate; it borrows from the resolution. */
Invocation candidate_set_get_invocation(OverloadCandidateSet *resolution, Entity *naming_class);
/* Whether the object expression of a static member may have side effects, so must be evaluated. */
bool object_has_effects(const Operand *object);
/* The implicit object, as the subobject that the function is a member of. */
Expr *build_object(Sema *sema, const Invocation *invocation);
Operand invoke_function(Sema *sema, const Invocation *invocation);
Expr *invoke_constructor(Sema *sema, const Type *class_type, const Invocation *invocation);
Expr *build_default_argument(Sema *sema, Entity *function, uint32_t index, Loc use);
/* Converts the arguments, and adds the default ones of `function` if that is not NULL. */
bool build_arguments(Sema *sema, Entity *function, const Signature *signature,
                     const Invocation *invocation, ExprList *converted);

#endif

/* environment.h: the context in which syntax is elaborated, and the stack of instantiations.
 *
 * Traps and instantiation contexts live on the native stack and nest strictly. Under a SfinaeTrap
 * an error is only recorded, unformatted, which is all that substitution needs. */
#ifndef FRONTEND_SEMA_ENVIRONMENT_H
#define FRONTEND_SEMA_ENVIRONMENT_H

#include "frontend/sema/entity.h"

typedef struct SfinaeTrap {
    bool failed;
    bool has_diagnostic; /* false if the failure was a silent one */
    Loc loc;
    PartialDiagnostic partial; /* the first error; its arguments must live in an arena */
    struct SfinaeTrap *outer;
} SfinaeTrap;

typedef enum EvaluationContext {
    EVALUATION_POTENTIAL,
    EVALUATION_CONSTANT,    /* manifestly: also an immediate function context, [expr.const] */
    EVALUATION_UNEVALUATED, /* an unevaluated operand: nothing is odr-used or captured */
} EvaluationContext;

/* Whether a template is being checked before its instantiation: see bind/check.h. */
typedef enum DefinitionCheckKind {
    CHECK_NONE,
    CHECK_DEFINITION,
    CHECK_PARTIAL_INSTANTIATION, /* the enclosing templates have their arguments */
} DefinitionCheckKind;

typedef struct Body Body; /* stmt/: the statements being built */

/* A value: callers save it, change it and restore it. */
typedef struct Environment {
    Scope *scope;
    Entity *function; /* whose body this is, or NULL */
    Body *body;
    Entity *accessor; /* a declaration whose access rights apply, besides the scope's own */
    SfinaeTrap *trap;
    TokenIndex point; /* see reachability.h; 0 reaches all that has been declared so far */
    EvaluationContext evaluation : 8;
    DefinitionCheckKind definition_check : 8;
    bool is_extern_c, is_extern_cxx; /* the innermost linkage-specification, if there is one */
    bool skips_access_checks;        /* [temp.spec.general] */
    bool converts_exactly;           /* for the initializer of a constexpr object in C */
    bool folds_array_bounds; /* for the type of a static object in C, which has a constant size */
} Environment;

/* An entry of the instantiation stack, for the notes under an error and for the depth limit. */
typedef struct InstantiationContext {
    Loc loc;
    PartialDiagnostic partial; /* "in the instantiation of '%0', required here" */
    bool is_shown;
    bool is_level;          /* it counts against the depth limit */
    const Scope *arguments; /* the innermost SCOPE_TEMPLATE */
    Environment saved;
    struct InstantiationContext *outer;
} InstantiationContext;

void sfinae_trap_begin(Sema *sema, SfinaeTrap *trap);
/* Whether nothing failed. */
bool sfinae_trap_end(Sema *sema, SfinaeTrap *trap);

/* Starts deferred work in `scope`, with a fresh environment: no trap, no function, and potentially
 * evaluated. Returns false past the depth limit, and then must not be ended. With no `partial` or
 * `loc`, it adds no note. */
bool instantiation_context_begin(Sema *sema, InstantiationContext *instantiation, Scope *scope,
                                 Loc loc, const PartialDiagnostic *partial);
void instantiation_context_end(Sema *sema, InstantiationContext *instantiation);

#endif

/* callable.h: what sema knows of a function, beyond its Entity.
 *
 * The entity's `type` is as declared, with a placeholder result until that is deduced. An explicit
 * object parameter is its first parameter, and its node is FUNCTION_FREE. */
#ifndef FRONTEND_SEMA_CALLABLE_H
#define FRONTEND_SEMA_CALLABLE_H

#include "frontend/sema/entity.h"

typedef enum SpecialMember {
    SPECIAL_NONE,
    SPECIAL_DEFAULT_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR,
} SpecialMember;

/* One parameter of a function type; an expanded pack has one for each element. */
typedef struct Parameter {
    const Syntax *syntax;          /* NULL if implicit */
    const Type *type;              /* decayed, with its top-level qualifiers */
    ScopedSyntax default_argument; /* TOKENS, in the scope of the parameters */
    Entity *entity;                /* set by declare_parameters; NULL if implicit */
} Parameter;
typedef VEC(Parameter) ParameterList;

typedef enum BodyState { BODY_ABSENT, BODY_DEFERRED, BODY_IN_PROGRESS, BODY_DONE } BodyState;

/* What a deduction guide was generated from, in order of preference, [over.match.best.general]. */
typedef enum GuideOrigin {
    GUIDE_DECLARED,
    GUIDE_COPY,
    GUIDE_OF_CONSTRUCTOR,
    GUIDE_OF_TEMPLATE,
    GUIDE_INHERITED,
} GuideOrigin;

/* The syntax that declares it. All of it is NULL for an implicit function. */
typedef struct FunctionSource {
    const Syntax *specifiers;
    ScopedSyntax declaration; /* the first DECLARATOR, in the scope around its parameters */
    ScopedSyntax definition;  /* the DECLARATOR with the body, which declares them again */
    Scope *prototype;         /* holds the first declaration's parameters */
    ScopedSyntax exception;   /* a noexcept condition that is still to be elaborated */
} FunctionSource;

/* What led to a deferred body, for the notes under its errors and for the depth limit. */
typedef struct FirstUse {
    const Entity *user;
    Loc loc;
    Loc root;       /* where code outside system headers led to it, or NO_LOC */
    uint32_t order; /* first uses are numbered from 1 */
    uint32_t depth; /* of instantiations */
} FirstUse;

/* [dcl.fct.def.default] */
typedef struct Defaulting {
    bool is_defaulted : 1, is_user_provided : 1;
    bool is_resolved : 1; /* resolve_defaulted_function has decided is_trivial, and whether
                             it is deleted, constexpr and noexcept */
    bool is_trivial : 1;
    bool is_noexcept_implied : 1; /* function_imply_noexcept has run */
} Defaulting;

struct Callable {
    Function *node;
    ParameterList params;
    FunctionSource source;
    FirstUse first_use; /* if `is_used` */
    BodyState body : 8;
    SpecialMember special : 8;
    GuideOrigin guide_origin : 8;
    Defaulting defaulting;
    bool is_explicit;
    bool has_explicit_object : 1, is_inline : 1, is_weak : 1, is_deleted : 1, is_implicit : 1;
    bool is_templated : 1; /* a specialization, or a member or friend defined in one */
    bool is_used : 1, is_hidden_friend : 1, is_deduction_guide : 1;
    bool assumes_friendship : 1; /* its declarator got access because a friend has the same name */
    const Type *declared_result; /* before return type deduction; NULL if implicit */
    Entity *inherited_from;      /* of an inheriting constructor: the base's */
    Entity *friend_of;           /* the class in which it was defined as a friend */
    struct Conditions *conditions; /* enable_if/: its enable_if and diagnose_if, once read */
    Lambda *lambda;                /* of a closure's operator() and its specializations */
    /* Builds the body of a function that has no tokens, by setting node->params, inits and body. */
    void (*synthesize)(Sema *sema, Entity *function);
};

#endif

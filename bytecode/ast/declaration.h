/* declaration.h: functions and variables.
 *
 * The caller fills in the remaining members after `..._declare`. The origin's supplier may provide
 * a body or initializer lazily. */
#ifndef BYTECODE_AST_DECLARATION_H
#define BYTECODE_AST_DECLARATION_H

#include "bytecode/ast/record.h"

/* A parameter or automatic variable. It is not tied to one function: a tree that declares it can be
 * shared, and the compiler allocates storage at each occurrence of the declaration. Outside the
 * scope of its declaration, it denotes its `constant`, or else an object of unknown value. */
struct Local {
    const Name *name;
    const Type *type;
    Loc loc;
    uint32_t required_align; /* from alignas, or 0 */
    Origin origin;
    /* The global that holds its value, if it is usable in constant expressions. */
    Global *constant;
    /* Otherwise a global with no value, if a constant holds its address. */
    Global *address_placeholder;
};

typedef enum GlobalKind {
    GLOBAL_VARIABLE,
    GLOBAL_STRING,    /* a string literal or __func__ */
    GLOBAL_TEMPORARY, /* lifetime-extended, a compound literal or a template parameter object */
    GLOBAL_AUTOMATIC, /* represents a Local */
    GLOBAL_TYPE_INFO,
} GlobalKind;

typedef struct GlobalState GlobalState; /* defined in interp/global.h */

struct Global {
    const Name *name;
    const Type *type; /* may be completed later; may be a reference */
    Loc loc;
    uint32_t required_align; /* from alignas, or 0 */
    Origin origin;
    GlobalKind kind;
    bool is_readable;  /* potentially constant, [expr.const]: its value may be used if it has one */
    bool is_constexpr; /* it must also have constant destruction */
    bool is_thread_local, is_weak;
    bool is_invalid;        /* already diagnosed: a use fails silently */
    bool points_into_frame; /* set by the evaluator: it points to a variable of the same `frame` */
    const void *frame; /* of an automatic variable and its temporaries: identifies their function */
    Expr *initializer; /* run on first read if vm_initialize has not been called */
    GlobalState *state;
};

/* Whether `local` has the same value in every call of its function, so that nested functions may
 * use that value. */
static inline bool local_is_frame_independent_constant(const Local *local) {
    return local->constant && !local->constant->points_into_frame;
}

typedef enum FunctionKind {
    FUNCTION_FREE, /* static and explicit-object members too */
    FUNCTION_METHOD,
    FUNCTION_CONSTRUCTOR,
    FUNCTION_DESTRUCTOR,
} FunctionKind;

/* Library functions that [expr.const] treats specially. */
typedef enum FunctionRole {
    ROLE_NONE,
    ROLE_OPERATOR_NEW,    /* replaceable: allocates, if an ALLOCATE function is on the stack */
    ROLE_OPERATOR_DELETE, /* replaceable: likewise under DEALLOCATE */
    ROLE_ALLOCATE,        /* std::allocator<T>::allocate, with T in `role_type` */
    ROLE_DEALLOCATE,
} FunctionRole;

/* A workaround for a library function that uses objects without beginning their lifetime. It
 * applies only to that function's own code; its callees are checked as usual. */
typedef enum LifetimeRepair {
    REPAIR_NONE,
    REPAIR_NAMED_ARRAYS,      /* naming a non-const array member of a union activates it */
    REPAIR_ASSIGNED_SCALARS,  /* an assignment begins the lifetime of its left operand */
    REPAIR_PARAMETER_RANGE,   /* of f(T *first, count): the lifetimes of the range begin on entry */
    REPAIR_POINTER_VARIABLES, /* initializing a local pointer begins the lifetime of its pointee */
    REPAIR_MEMBER_CALLS,      /* a member function may be called on an inactive union member */
} LifetimeRepair;

/* One mem-initializer, in order of execution. With neither `base` nor `fields` it is a delegating
 * constructor call. A subobject with no MemberInit is not initialized: a variant member stays
 * inactive, and any other scalar is alive and indeterminate. */
typedef struct MemberInit {
    const Base *base; /* from `bases`; or from `virtual_bases`, run for a complete object only */
    VEC(const Field *) fields; /* a member, after the anonymous members that hold it */
    Expr *value;               /* a full-expression */
} MemberInit;

typedef struct Code Code;     /* defined in bytecode/code.h */
typedef struct Native Native; /* a body implemented by a host's C function */

/* A destructor's body is followed by the destruction of its class's members and bases. */
struct Function {
    const Name *name;
    const Type *type; /* a TYPE_FUNCTION; final by the time it is called */
    Loc loc;
    Origin origin;
    Record *owner; /* the class of `this` */
    FunctionKind kind : 4;
    FunctionRole role : 4;
    LifetimeRepair lifetime_repair : 4; /* set with the body */
    bool is_constexpr, is_consteval, is_virtual, is_pure;
    bool is_weak : 1; /* its address may be null */
    bool is_invalid;  /* already diagnosed: a call fails silently */
    bool is_system;   /* from a system header: its frames are collapsed in call stacks */
    bool is_implicit; /* synthesized by the front end: it has no source text */
    const Type *role_type;
    VEC(Function *) overrides; /* the nearest one along each base */
    VEC(Local *) params;       /* with the body; their types keep top-level qualifiers */
    VEC(MemberInit) inits;
    Stmt *body;                  /* set last: it makes the function defined */
    Loc definition_loc, end_loc; /* of the definition's name, if known, and closing brace */
    Native *native;
    Code *code;
};

Local *local_declare(Program *program, const Name *name, const Type *type, Loc loc);
Global *global_declare(Program *program, GlobalKind kind, const Name *name, const Type *type,
                       Loc loc);
/* Declares an array of `count` const `element`s. Borrows `units`, which are in host byte order. */
Global *global_declare_string(Program *program, const Type *element, const void *units,
                              size_t count, Loc loc);
Function *function_declare(Program *program, FunctionKind kind, const Name *name, const Type *type,
                           Record *owner, Loc loc);

/* Prints the qualified name from the supplier of `origin`, or else the unqualified `name`. */
void origin_print_name(StringBuffer *text, const Origin *origin, const Name *name);
DiagnosticArg arg_function(const Function *function);
DiagnosticArg arg_global(const Global *global);

#endif

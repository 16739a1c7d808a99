/* compile.h: compiles the typed AST to baseline bytecode.
 *
 * The compiler calls no supplier and emits no diagnostic: a non-constant construct becomes an
 * instruction that fails when executed. The code is allocated in `arena` and borrows the tree.
 * `scratch` is rewound on return. Each function returns NULL if the tree is nested too deeply for
 * the native stack. */
#ifndef BYTECODE_COMPILE_COMPILE_H
#define BYTECODE_COMPILE_COMPILE_H

#include "bytecode/code.h"

/* A variable of another evaluation, or its `this` if `local` is NULL. */
typedef struct ExternalObject {
    const Local *local;
    Slot address[POINTER_SLOTS];
} ExternalObject;

typedef struct ExpressionJob {
    const Expr *expr;
    /* The type of the object to initialize, whose address is the one argument. With none, the code
     * returns the scalar value. */
    const Type *destination;
    bool is_static;             /* its extended temporaries outlive it */
    const CallBindings *within; /* may be NULL */
    const Expr *epilogue;       /* optional; runs last, with EXPR_THIS pointing to the result */
    const ExternalObject *external_objects;
    uint32_t external_object_count;
} ExpressionJob;

Code *compile_function(Arena *arena, Arena *scratch, const Function *function);
Code *compile_full_expression(Arena *arena, Arena *scratch, const ExpressionJob *job);
/* Destroys the object whose address is the one argument. */
Code *compile_destruction(Arena *arena, Arena *scratch, const Type *type, Loc loc);

#endif

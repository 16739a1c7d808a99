/* builtin.h: the functions that need no declaration: their names and types, from builtins.def. */
#ifndef BYTECODE_AST_BUILTIN_H
#define BYTECODE_AST_BUILTIN_H

#include "bytecode/ast/type.h"

typedef enum Builtin {
#define BUILTIN(id, ...) BUILTIN_##id,
#include "bytecode/ast/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} Builtin;

/* Selects the component that evaluates a builtin. */
typedef enum BuiltinFamily {
    FAMILY_CONTROL,
    FAMILY_SHOW,
    FAMILY_INTEGER,
    FAMILY_MEMORY,
    FAMILY_FLOAT,
    FAMILY_MATH,
    FAMILY_REWRITTEN, /* lowered by the front end; never an EXPR_BUILTIN */
    FAMILY_RUN_TIME,  /* not evaluated: a call is not constant */
} BuiltinFamily;

/* One spelling of a builtin: sqrtf is BUILTIN_SQRT for float. */
typedef struct BuiltinVariant {
    Builtin id;
    const struct BuiltinSuffix *suffix;
} BuiltinVariant;

/* The argument that prevents a builtin's type from being deduced. */
typedef struct BuiltinMismatch {
    uint32_t index;
    const char *expected; /* "an integer" */
} BuiltinMismatch;

/* Returns the name without "__builtin_" or a suffix, for dumps and diagnostics. */
const char *builtin_get_name(Builtin id);
BuiltinFamily builtin_get_family(Builtin id);
/* Looks up a full `name` such as "__builtin_sqrtf" or "__atomic_load_n". */
bool builtin_find(const char *name, BuiltinVariant *variant);
/* Returns the function type of `variant` for the decayed `arguments`, whose count may be wrong.
 * Returns NULL and sets `*mismatch` if a type-generic parameter rejects its argument. */
const Type *builtin_get_type(Program *program, BuiltinVariant variant, TypeList arguments,
                             BuiltinMismatch *mismatch);
/* Defines `function` as a call to a builtin if it has the name and type of a <cmath> function or of
 * abs. */
bool builtin_define_library_function(Function *function);

#endif

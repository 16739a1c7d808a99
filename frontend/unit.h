/* unit.h: one translation unit, from text to checked declarations and evaluated expressions.
 *
 * A Unit lives as long as its Program. Errors go to the context, and a call that met one returns
 * false; the unit stays usable. */
#ifndef FRONTEND_UNIT_H
#define FRONTEND_UNIT_H

#include "frontend/preprocess/preprocessor.h"
#include "interp/value.h"

typedef struct UnitOptions {
    PreprocessorOptions preprocessor;
    bool checks_system_bodies;
} UnitOptions;

typedef struct Unit Unit;

Unit *unit_new(Program *program, Vm *vm, const UnitOptions *options);
bool unit_load(Unit *unit, const char *path, const char *text, size_t length);
/* *result is NULL for an expression of type void. */
bool unit_evaluate(Unit *unit, const char *text, size_t length, Value **result);
/* The same, inside the function that the expression `call` resolves to. */
bool unit_evaluate_within(Unit *unit, const char *call, const char *text, size_t length,
                          Value **result);
/* For frontend/inspect/: tokenizes a query and returns the Sema to run it. NULL after an error. */
struct Sema *unit_read_isolated(Unit *unit, const char *text, size_t length, TokenRange *range);
/* NULL until something is declared. */
struct Sema *unit_get_sema(const Unit *unit);
FileReadList unit_get_files(const Unit *unit);
/* The object-like macros that the input has defined. */
StringList unit_get_macros(Unit *unit);
/* NULL if it is no constant expression. Reports nothing. */
Value *unit_evaluate_macro(Unit *unit, const char *name);

typedef enum Preprocessed {
    PREPROCESSED_PLAIN,
    PREPROCESSED_MARKED,
    PREPROCESSED_MACROS
} Preprocessed;

void unit_preprocess(Unit *unit, const char *path, const char *text, size_t length,
                     Preprocessed form, StringBuffer *out);
void unit_print_search_path(Unit *unit, StringBuffer *out);

typedef enum DumpKind { DUMP_AST, DUMP_BYTECODE } DumpKind;

/* The definitions outside system headers or, if it is not NULL, `expression`. */
bool unit_dump(Unit *unit, DumpKind kind, const char *expression, StringBuffer *out);

#endif

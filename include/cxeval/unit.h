/* unit.h: the source front end: load C++ or C source, and evaluate expressions in its scope.
 *
 * A unit is one translation unit, and has the lifetime of its context. A host that does not call
 * these functions links no front-end code. Each call passes its errors to the diagnostic handler,
 * and returns the status of the first.
 *
 * A callback cannot add source to a unit during a call on that unit: the result is
 * CX_INVALID_ARGUMENT. An observer or a macro visitor may still call cx_unit_type and
 * cx_unit_evaluate_on. */
#ifndef CXEVAL_UNIT_H
#define CXEVAL_UNIT_H

#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_unit cx_unit;

/* Creates a C++23 unit that searches the system's headers. Returns NULL if out of memory. */
cx_unit *cx_unit_new(cx_context *context);

/* Each option takes the value of the compiler flag beside it. List options append on each call. */
typedef enum cx_unit_option {
    CX_UNIT_STANDARD = 0,                  /* -std=; also selects C++ or C */
    CX_UNIT_DEFINE = 1,                    /* -D */
    CX_UNIT_UNDEFINE = 2,                  /* -U */
    CX_UNIT_INCLUDE = 3,                   /* -include */
    CX_UNIT_INCLUDE_PATH = 4,              /* -I */
    CX_UNIT_SYSTEM_PATH = 5,               /* -isystem */
    CX_UNIT_QUOTE_PATH = 6,                /* -iquote */
    CX_UNIT_AFTER_PATH = 7,                /* -idirafter */
    CX_UNIT_EMBED_PATH = 8,                /* --embed-dir= */
    CX_UNIT_SYSROOT = 9,                   /* --sysroot= */
    CX_UNIT_NO_STANDARD_INCLUDES = 10,     /* -nostdinc; the value is ignored */
    CX_UNIT_NO_STANDARD_CXX_INCLUDES = 11, /* -nostdinc++; the value is ignored */
    CX_UNIT_INSTANTIATE = 12,              /* --instantiate=: "needed" or "all" */
    CX_UNIT_CXX_LIBRARY = 13               /* -stdlib=: "libstdc++" or "libc++" */
} cx_unit_option;

/* Returns CX_INVALID_ARGUMENT if `value` is invalid or `unit` has already read source. */
cx_status cx_unit_set(cx_unit *unit, cx_unit_option option, const char *value);

/* Called before `path` is opened; a result of 0 treats it as missing. Files already read are not
 * affected. */
typedef int (*cx_file_filter)(void *user, const char *path);
void cx_unit_set_file_filter(cx_unit *unit, cx_file_filter filter, void *user);

/* Checks `text` and evaluates every constant that it requires. `path` is its name in diagnostics
 * and the base for #include "...". Each further call appends to the same translation unit. Its
 * declarations remain usable after errors. */
cx_status cx_unit_load(cx_unit *unit, const char *path, const char *text, size_t length);

/* Evaluates the expression `text` in the unit's global scope. On CX_OK the caller owns *result;
 * otherwise it is NULL. `result` may be NULL. `text` becomes a permanent part of the unit. */
cx_status cx_unit_evaluate(cx_unit *unit, const char *text, size_t length, cx_value **result);

/* As cx_unit_evaluate, as if inside the function that `call`, such as "account.withdraw(50,
 * rand())", resolves to. `this` and the parameters are bound to the call's object and arguments,
 * but the call is not executed. An argument that is not constant is unknown, and only using its
 * value fails. */
cx_status cx_unit_evaluate_within(cx_unit *unit, const char *call, const char *text, size_t length,
                                  cx_value **result);

/* As cx_unit_evaluate, with `this` pointing to `object`, a result of a unit or a subobject of one.
 * A class or array that `text` designates is not copied, so free *result before `object`. */
cx_status cx_unit_evaluate_on(cx_unit *unit, cx_value *object, const char *text, size_t length,
                              cx_value **result);

/* Sets *type to the type that `text` names, or to its type if it is an expression. `text` is not
 * evaluated. */
cx_status cx_unit_type(cx_unit *unit, const char *text, size_t length, const cx_type **type);

/* Enumerates, in order, the files found by #include, #embed or __has_include. Returns NULL if
 * `index` is out of range. `is_system`, if not NULL, receives whether the file is a system
 * header. */
const char *cx_unit_file(const cx_unit *unit, size_t index, int *is_system);

/* `name` and `value` are valid only during the call. */
typedef void (*cx_macro_visitor)(void *user, const char *name, cx_value *value);

/* Visits, in order of definition, each object-like macro that the loaded source has defined and
 * that is a constant expression. Other macros are skipped without a diagnostic. */
cx_status cx_unit_visit_macros(cx_unit *unit, cx_macro_visitor visit, void *user);

typedef enum cx_preprocess_flag {
    CX_PREPROCESS_LINE_MARKERS = 1 << 0,
    CX_PREPROCESS_MACROS = 1 << 1 /* write a #define for each final macro instead of the text */
} cx_preprocess_flag;

/* Preprocesses `text` and passes the output to `write`. Declares nothing, but macros stay
 * defined. */
cx_status cx_unit_preprocess(cx_unit *unit, const char *path, const char *text, size_t length,
                             uint32_t flags, cx_writer write, void *user);

typedef enum cx_dump {
    CX_DUMP_AST = 0,
    CX_DUMP_BYTECODE = 1,
    CX_DUMP_SEARCH_PATH = 2 /* the directories searched by #include <...>, one per line */
} cx_dump;

/* Dumps `expression` or, if it is NULL, the functions and variables that `unit` defines outside
 * system headers. The format is human-readable and may change. */
cx_status cx_unit_dump(cx_unit *unit, cx_dump what, const char *expression, cx_writer write,
                       void *user);

#ifdef __cplusplus
}
#endif

#endif

/* cxeval.h: the core API: contexts, limits, diagnostics and results.
 *
 * A context owns everything created in it. It is used by one thread at a time, and contexts share
 * no state. The library never prints, exits or aborts. Strings are null-terminated UTF-8; string
 * arguments are borrowed for the call. Later releases may add enumerators, but never remove or
 * renumber one. */
#ifndef CXEVAL_CXEVAL_H
#define CXEVAL_CXEVAL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_context cx_context;
typedef struct cx_diagnostic cx_diagnostic;
typedef struct cx_value cx_value;

/* CX_ILL_FORMED and CX_NOT_CONSTANT mean that the program is in error; the other failures are
 * inconclusive. */
typedef enum cx_status {
    CX_OK = 0,
    CX_ILL_FORMED = 1,   /* a syntax, name or type error, or a false assertion */
    CX_NOT_CONSTANT = 2, /* an evaluation failed; see the diagnostic's reason */
    CX_UNSUPPORTED = 3,
    CX_LIMIT = 4,
    CX_CANCELLED = 5,
    CX_INVALID_ARGUMENT = 6, /* the API call itself is invalid */
    CX_NO_MEMORY = 7         /* the context can now only be freed */
} cx_status;

/* "MAJOR.MINOR.PATCH", of these headers and of the library. */
#define CX_VERSION "0.1.0"
const char *cx_version(void);

/* As realloc, with blocks aligned to 16; frees `block` when `new_size` is 0. */
typedef void *(*cx_allocator)(void *user, void *block, size_t old_size, size_t new_size);

/* Zero-initialize it and set `size` to sizeof(cx_options) before setting other members. Later
 * releases append members; an earlier library rejects options that set one of those. */
typedef struct cx_options {
    size_t size;
    cx_allocator allocate; /* NULL: malloc */
    void *allocator_user;
    /* A target triple, or NULL for "x86_64-linux-gnu". Comma-separated overrides may follow it:
     * "arm-none-eabi,int=2,long=4:2,pointer=2,endian=big". docs/embedding.md lists them. */
    const char *target;
} cx_options;

/* `options` may be NULL. An unknown target is CX_INVALID_ARGUMENT. On failure *context is NULL. */
cx_status cx_context_new(const cx_options *options, cx_context **context);
/* Frees everything created in `context`, including values not yet freed. Accepts NULL. */
void cx_context_free(cx_context *context);

/* `name` is listed in docs/limits.md, such as "steps" or "call_depth". A `value` of 0 means no
 * limit. */
cx_status cx_set_limit(cx_context *context, const char *name, uint64_t value);
/* Returns the name of limit number `index`, or NULL if `index` is out of range. `flag` receives its
 * command-line spelling and `default_value` its default; either may be NULL. */
const char *cx_limit_at(size_t index, const char **flag, uint64_t *default_value);

/* Bytecode is optimized unless `enabled` is 0. Results, errors and step counts are the same either
 * way. Call it before anything is evaluated or loaded. */
cx_status cx_set_optimize(cx_context *context, int enabled);

/* Receives output in chunks; `text` need not be null-terminated. */
typedef void (*cx_writer)(void *user, const char *text, size_t length);
/* `diagnostic` is valid only during the call. */
typedef void (*cx_diagnostic_handler)(void *user, const cx_diagnostic *diagnostic);
/* Polled every few thousand steps. A nonzero result ends the evaluation with CX_CANCELLED. */
typedef int (*cx_cancel_handler)(void *user);

/* `handler` may be NULL. The print handler receives the output of __builtin_cx_print. */
void cx_set_diagnostic_handler(cx_context *context, cx_diagnostic_handler handler, void *user);
void cx_set_cancel_handler(cx_context *context, cx_cancel_handler handler, void *user);
void cx_set_print_handler(cx_context *context, cx_writer handler, void *user);

/* Returns the first error of the most recent call that reported one, or NULL. Valid until the next
 * error. It also describes a CX_INVALID_ARGUMENT status, which is not passed to the diagnostic
 * handler. A quiet failure and CX_NO_MEMORY leave it unchanged. */
const cx_diagnostic *cx_last_error(const cx_context *context);

typedef enum cx_severity { CX_ERROR = 0, CX_WARNING = 1, CX_NOTE = 2 } cx_severity;

cx_severity cx_diagnostic_severity(const cx_diagnostic *diagnostic);
/* Returns the reason of an error: "overflow", "ill-formed" and the others in docs/cli.md, or
 * "invalid-argument" for an invalid API call. Returns "" for a warning or note. */
const char *cx_diagnostic_reason(const cx_diagnostic *diagnostic);
const char *cx_diagnostic_message(const cx_diagnostic *diagnostic);
/* Returns NULL if `diagnostic` has no location. */
const char *cx_diagnostic_file(const cx_diagnostic *diagnostic);
/* Both are 1-based, and the column counts bytes. They return 0 if `diagnostic` has no location. */
uint32_t cx_diagnostic_line(const cx_diagnostic *diagnostic);
uint32_t cx_diagnostic_column(const cx_diagnostic *diagnostic);
/* Returns the source line: `*length` bytes, not null-terminated. NULL if the text is
 * unavailable. */
const char *cx_diagnostic_source_line(const cx_diagnostic *diagnostic, size_t *length);
/* The first note of an error or warning, or the note after a note; NULL after the last. */
const cx_diagnostic *cx_diagnostic_next_note(const cx_diagnostic *diagnostic);

/* Formats `value` as source, such as {.x = 1, .y = 2}. `value` owns the string. Returns NULL if out
 * of memory. */
const char *cx_value_text(cx_value *value);
/* As cx_value_text, truncated with "..." at about `limit` characters. The string is valid until the
 * next call on `value`. */
const char *cx_value_excerpt(cx_value *value, size_t limit);
/* Accepts NULL. */
void cx_value_free(cx_value *value);

#ifdef __cplusplus
}
#endif

#endif

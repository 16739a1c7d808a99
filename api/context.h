/* context.h: the state behind a cx_context handle, and API call entry and exit.
 *
 * A public function that allocates begins with API_ENTER and ends with api_leave. Calls nest,
 * because a host callback may call the API again. */
#ifndef API_CONTEXT_H
#define API_CONTEXT_H

#include "cxeval/observe.h"
#include "interp/value.h"

typedef struct ApiCall {
    jmp_buf escape;
    struct ApiCall *outer;
    cx_status status; /* status of the first error reported during the call */
    bool is_cancelled;
    const cx_unit *unit;             /* the unit whose source this call is reading, or NULL */
    bool may_interrupt_preprocessor; /* inside a callback that may have interrupted the preprocessor
                                      */
} ApiCall;

/* A copy of a Diagnostic, with its Loc resolved to a Position. */
struct cx_diagnostic {
    Severity severity;
    Reason reason;
    Position position;
    cx_diagnostic *next_note;
    char message[];
};

struct cx_context {
    Context context;
    Program program;
    Vm *vm; /* created by api_get_vm on first use */
    ApiCall *call;
    HashSet strings; /* string literals created by builders */
    Map typedefs;    /* typedefs created by builders, keyed by Name */
    bool is_out_of_memory, skips_optimization;
    cx_diagnostic *last_error;
    cx_diagnostic_handler on_diagnostic;
    cx_cancel_handler on_cancel;
    cx_writer on_print;
    void *diagnostic_user, *cancel_user, *print_user, *observer_user;
    cx_observer observer;
    bool (*forward_event)(void *context, const Event *event);
};

/* Declares the ApiCall `call`. The enclosing function returns `failure` if `context` is already out
 * of memory, or runs out before api_leave. */
#define API_ENTER(context, failure)                          \
    ApiCall call;                                            \
    if (setjmp(call.escape) || !api_enter(context, &call)) { \
        api_leave_out_of_memory(context, &call);             \
        return failure;                                      \
    }

/* Pushes `call`. Returns false if `context` has already run out of memory. */
bool api_enter(cx_context *context, ApiCall *call);
/* Pops `call` and returns its status. */
cx_status api_leave(cx_context *context, const ApiCall *call);
/* Marks `context` as out of memory and pops `call`. */
void api_leave_out_of_memory(cx_context *context, const ApiCall *call);
/* Call after a host callback. Unwinds the current API call if a nested call ran out of memory. */
void api_check_out_of_memory(cx_context *context);

/* Records `partial` as the last error, with status CX_INVALID_ARGUMENT. Does not call the
 * diagnostic handler. */
void api_set_error(cx_context *context, const PartialDiagnostic *partial);
void api_set_error_at(cx_context *context, Loc loc, const PartialDiagnostic *partial);
/* As api_set_error, but also enters and leaves an API call. `name`, the public function's name, is
 * the argument of `message`. `context` may be NULL. */
cx_status api_fail_call(cx_context *context, const Message *message, const char *name);
/* Records a last error with `reason`: this call failed because of an earlier call's error. */
void api_set_follow_on_error(cx_context *context, Reason reason);
cx_status api_reason_to_status(Reason reason);
Vm *api_get_vm(cx_context *context);
/* Takes ownership of `value`, which is NULL for a void result. */
cx_value *api_value_new(cx_context *context, Value *value);

/* Both accept NULL. */
cx_diagnostic *api_diagnostic_copy(Context *context, const Diagnostic *diagnostic);
void api_diagnostic_free(Memory *memory, cx_diagnostic *copy);
/* The DiagnosticSink of a cx_context. */
void api_receive_diagnostic(void *context, const Diagnostic *diagnostic);

#endif

/* observe.h: evaluation events, for debuggers, profilers and coverage.
 *
 * A context with an observer runs unoptimized bytecode that reports each event; results, errors and
 * step counts stay the same. A context without one compiles no instrumentation. An event, its
 * frames and their values are valid until the observer returns. Queries on a NULL handle return 0
 * or NULL. */
#ifndef CXEVAL_OBSERVE_H
#define CXEVAL_OBSERVE_H

#include "unit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A source location, or 0 for none. Within one file, locations increase with the offset. */
typedef uint64_t cx_location;
typedef struct cx_frame cx_frame;

/* Returns the presumed file of `location`, after #line directives and line markers, or NULL. `line`
 * and `column` may be NULL. */
const char *cx_location_file(cx_context *context, cx_location location, uint32_t *line,
                             uint32_t *column);
/* As cx_location_file, but ignores #line directives and line markers. */
const char *cx_location_physical_file(cx_context *context, cx_location location, uint32_t *line,
                                      uint32_t *column);
int cx_location_is_in_system_header(const cx_context *context, cx_location location);

/* Evaluations nest when one needs a variable's value or a function's body. An observer must ignore
 * event kinds that it does not know. */
typedef enum cx_event_kind {
    CX_EVENT_BEGIN = 0,
    CX_EVENT_END = 1,       /* after a failure, also ends the calls that are still active */
    CX_EVENT_CALL = 2,      /* reported in the callee's frame */
    CX_EVENT_RETURN = 3,    /* reported in the returning frame */
    CX_EVENT_UNWIND = 4,    /* a frame exits without a result, as by an exception */
    CX_EVENT_STATEMENT = 5, /* before a statement, and before each further loop test */
    CX_EVENT_BRANCH = 6,
    CX_EVENT_FAILURE = 7 /* frames are intact; there are none if only the result is invalid */
} cx_event_kind;

/* Only the library creates this struct, so later releases may append members. */
typedef struct cx_event {
    cx_event_kind kind;
    cx_location location;
    cx_frame *frame;       /* the innermost frame; NULL at CX_EVENT_BEGIN and CX_EVENT_END */
    cx_function *function; /* the function of `frame` */
    cx_function *named;    /* CX_EVENT_CALL: the function that a virtual call names; else NULL */
    cx_global *global;     /* the global that the evaluation initializes, or NULL */
    /* CX_EVENT_BRANCH: 0 if the condition is true and 1 if false, or the index of a switch
     * label. */
    uint32_t outcome, outcome_count;
    int is_tentative;             /* a failure of this evaluation is not an error */
    const cx_diagnostic *failure; /* CX_EVENT_FAILURE, unless tentative or already reported */
    uint64_t steps;               /* total over all evaluations observed so far */
    uint64_t memory;              /* bytes of objects and frames now in use */
} cx_event;

/* A nonzero result ends the evaluation with CX_CANCELLED, unless it is already ending. Evaluations
 * that the observer starts are not observed. */
typedef int (*cx_observer)(void *user, const cx_event *event);

/* Call it before anything is evaluated or loaded. */
cx_status cx_set_observer(cx_context *context, cx_observer observer, void *user);

/* Returns NULL for the outermost frame, which runs the top-level expression and has no function. */
cx_frame *cx_frame_caller(cx_frame *frame);
cx_function *cx_frame_function(const cx_frame *frame);
cx_location cx_frame_location(const cx_frame *frame);
/* cx_frame_argument enumerates `this` and the named parameters, in order; cx_frame_local the named
 * variables in scope, innermost first. A reference yields its referent. Both return NULL if `index`
 * is out of range. `name` may be NULL. An implicit variable has a name such as "(iterator)", or
 * "[a, b]" for a structured binding. */
cx_value *cx_frame_argument(cx_frame *frame, size_t index, const char **name);
cx_value *cx_frame_local(cx_frame *frame, size_t index, const char **name);
/* At CX_EVENT_RETURN: the result, or a constructor's object. NULL if there is none. */
cx_value *cx_frame_result(cx_frame *frame);
/* As cx_unit_evaluate, in the scope of `frame` and with access to private members. Modifying the
 * frame's objects fails. Free *result before the observer returns. */
cx_status cx_frame_evaluate(cx_frame *frame, cx_unit *unit, const char *text, size_t length,
                            cx_value **result);

/* A location where CX_EVENT_CALL, CX_EVENT_STATEMENT or CX_EVENT_BRANCH can occur. Later releases
 * may append members. */
typedef struct cx_point {
    cx_event_kind kind;
    cx_location location;
    const char *name; /* CX_EVENT_CALL: the function's name */
    uint32_t outcome_count;
    cx_function *function; /* the enclosing function; NULL in an uninstantiated template */
} cx_point;

/* `point` is valid only during the call. A point may be visited more than once. */
typedef void (*cx_point_visitor)(void *user, const cx_point *point);

/* Visits the points of every function outside system headers. The context must have an observer.
 * The points of an uninstantiated template are derived from its tokens. */
cx_status cx_unit_visit_points(cx_unit *unit, cx_point_visitor visit, void *user);

/* Returns the function that is being evaluated, or NULL. `steps` receives the evaluation's step
 * count and `memory` the bytes in use; either may be NULL. Intended for a cancel handler; needs no
 * observer. */
cx_function *cx_progress(const cx_context *context, uint64_t *steps, uint64_t *memory);

#ifdef __cplusplus
}
#endif

#endif

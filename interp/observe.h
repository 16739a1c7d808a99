/* observe.h: evaluation events and frame inspection for an observer.
 *
 * Only an observed program has events, and it runs baseline code. An evaluation that the observer
 * starts has no events, and cannot modify the objects of the one that it interrupts. Frames, and
 * views into them, are valid until the observer returns. */
#ifndef INTERP_OBSERVE_H
#define INTERP_OBSERVE_H

#include "bytecode/observation_point.h"
#include "interp/value.h"

typedef enum EventKind {
    EVENT_BEGIN,
    EVENT_END,
    EVENT_CALL,
    EVENT_RETURN,
    EVENT_UNWIND,
    EVENT_STATEMENT,
    EVENT_BRANCH,
    EVENT_FAILURE,
} EventKind;

typedef struct Frame {
    Vm *vm; /* NULL if there is no such frame */
    const struct Instr *pc;
    Slot *fp;
} Frame;

struct Event {
    EventKind kind;
    Loc loc;
    Frame frame;
    Function *function;
    Function *named;      /* EVENT_CALL: the static callee of a virtual call */
    const Global *global; /* that the evaluation initializes */
    uint32_t outcome, outcome_count;
    bool is_tentative;
    const Diagnostic *failure;
    uint64_t steps, memory; /* the steps of all observed evaluations so far */
};

typedef void PointVisitor(void *user, const Event *point);

/* Visits the events that the body of `function` can produce, without frames: its call, statements
 * and branches. An event may be visited more than once. */
void vm_visit_points(Vm *vm, Function *function, PointVisitor *visit, void *user);

/* The progress of the running evaluation, observed or not. Valid in `should_cancel`. */
typedef struct Progress {
    uint64_t steps, memory;
    const Function *function;
} Progress;
Progress vm_get_progress(const Vm *vm);

Frame frame_get_caller(Frame frame);
/* Returns NULL for the outermost frame. */
Function *frame_get_function(Frame frame);
Loc frame_get_loc(Frame frame);
/* Iterates over the variables in scope, innermost first: returns the one declared before `inner`,
 * or the innermost if `inner` is NULL. Returns NULL after the last. */
const VariableLocation *frame_next_variable(Frame frame, const VariableLocation *inner);

/* A scalar in a slot has no storage, so it is viewed in a copy. Release `copy`, which may be NULL.
 * With no `vm` in the view, there is no such value. */
typedef struct FrameValue {
    View view;
    Value *copy;
} FrameValue;

/* For a reference, returns the referent. */
FrameValue frame_get_variable(Frame frame, const VariableLocation *location);
FrameValue frame_get_this(Frame frame);
/* Valid at EVENT_RETURN. For a constructor, returns the constructed object. */
FrameValue frame_get_result(Frame frame);

/* As vm_evaluate, with the frame's `this` and variables. */
Failure vm_evaluate_in_frame(Frame frame, const Expr *expr, EvalFlags flags, Value **result);
/* Likewise with a `this` that points to the object. It has no events, and needs no observer. */
Failure vm_evaluate_on(View object, const Expr *expr, EvalFlags flags, Value **result);
/* As view_print, but through a library type's interface where its supplier has one. */
void view_show(StringBuffer *text, View view, size_t limit);

#endif

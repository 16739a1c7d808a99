/* observe.h: the state behind a cx_frame handle. */
#ifndef API_OBSERVE_H
#define API_OBSERVE_H

#include "api/value.h"
#include "cxeval/observe.h"
#include "interp/observe.h"

/* The frames and values allocated for the host during one event; freed when the observer
 * returns. */
typedef struct EventAllocations {
    cx_context *context;
    Arena arena;
    VEC(cx_value *) values;
} EventAllocations;

struct cx_frame {
    EventAllocations *allocations;
    Frame frame;
};

typedef struct PointForwarding {
    cx_context *context;
    cx_point_visitor visit;
    void *user;
} PointForwarding;

/* A PointVisitor. `forwarding` is a PointForwarding. */
void api_forward_point(void *forwarding, const Event *point);

#endif

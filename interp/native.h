/* native.h: functions whose body is a host's C function.
 *
 * The host sees the arguments as views, and returns an expression for the result. That expression
 * is evaluated separately, so the host can read the running evaluation but not change it. */
#ifndef INTERP_NATIVE_H
#define INTERP_NATIVE_H

#include "interp/value.h"

/* The host embeds this as the first member of its own state. */
typedef struct NativeBody NativeBody;
struct NativeBody {
    /* `arguments` are `this`, if any, and the parameters; they are valid during the call. Must
     * evaluate the result with vm_evaluate under `flags` and return its Failure. */
    Failure (*call)(const NativeBody *self, const View *arguments, uint32_t count, EvalFlags flags,
                    Value **result);
};

/* Defines a free function or a method. `body` must outlive `function`. */
void native_define(Function *function, const NativeBody *body);

#endif

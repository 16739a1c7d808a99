/* global.h: the objects that outlive an evaluation. */
#ifndef INTERP_GLOBAL_H
#define INTERP_GLOBAL_H

#include "interp/vm.h"

typedef enum GlobalStatus { GLOBAL_UNINITIALIZED, GLOBAL_INITIALIZING, GLOBAL_READY } GlobalStatus;

struct GlobalState {
    uint32_t block;
    GlobalStatus status;
    Pointer referent; /* the unknown object that a non-constant reference is bound to */
};

/* Allocates the state and block of `global` on first use. Returns NULL at a limit. */
GlobalState *global_get_state(Vm *vm, Global *global);
/* Runs the initializer of `global` if needed. `action` starts the diagnostic, as in "read of". */
bool global_make_readable(Vm *vm, Global *global, const char *action);
/* Whether `global` has a constant value. Never fails the evaluation. */
bool global_has_value(Vm *vm, Global *global);
/* The value of a reference: an unknown object if it is not a constant, [expr.const]. */
bool global_get_referent(Vm *vm, Global *global, Pointer *referent);
/* Makes `block` read-only for all later evaluations. */
void global_freeze(Vm *vm, Block *block);

/* Marks the mutable scalars of the object unreadable, or all its scalars if `includes_all`. */
void object_mark_unreadable(Vm *vm, Pointer pointer, bool includes_all);

#endif

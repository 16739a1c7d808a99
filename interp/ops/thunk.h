/* thunk.h: thunks for covariant returns to an ambiguous base.
 *
 * The Covariant instruction converts a result to the one base that the caller expects. If that base
 * is ambiguous, the overriders between the two functions decide which is meant, [class.virtual], so
 * the call goes to a function that converts the result through each of their result types. */
#ifndef INTERP_OPS_THUNK_H
#define INTERP_OPS_THUNK_H

#include "interp/vm.h"

/* Returns the function to call instead of `overrider`: itself, or a thunk that lasts as long as the
 * Vm. `path` leads from the overrider's class to the subobject that `method` was called on. */
Function *get_covariant_callee(Vm *vm, Function *overrider, const Function *method, BasePath path);

#endif

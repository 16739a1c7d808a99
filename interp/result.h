/* result.h: the checks at the end of an evaluation. On failure each function fails the running
 * evaluation and returns false. */
#ifndef INTERP_RESULT_H
#define INTERP_RESULT_H

#include "interp/vm.h"

bool check_no_leaks(Vm *vm);
/* [expr.const]: the object is a permitted result of a constant expression. */
bool check_permitted_result(Vm *vm, Pointer object);
/* Destroys `object` and the static temporaries, checks for leaks, and then restores them. */
bool check_destruction(Vm *vm, Pointer object, Loc loc);

#endif

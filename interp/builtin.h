/* builtin.h: evaluation of builtins and of bit_cast. On failure each function fails the running
 * evaluation and returns false. */
#ifndef INTERP_BUILTIN_H
#define INTERP_BUILTIN_H

#include "interp/vm.h"

/* Runs an EXPR_BUILTIN. `args` holds its operands in order, count_expr_slots slots each: a glvalue
 * or a class prvalue is a pointer to the object. `result` has MAX_SCALAR_SLOTS slots, and does not
 * overlap them. */
bool builtin_call(Vm *vm, const Expr *call, const Slot *args, Slot *result);

/* Initializes the dead object at `to` from the value representation of `from`. */
bool bit_cast(Vm *vm, Pointer to, Pointer from);

#endif

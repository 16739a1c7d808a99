/* unwind.h: two-phase exception unwinding over the frames and their cleanup tables.
 *
 * The search phase finds a handler without changing anything, so an uncaught exception is reported
 * with the stack intact. The cleanup phase runs the cleanups up to that handler. Only baseline code
 * has the tables. A returned ExecutionPoint has a NULL `pc` on failure. */
#ifndef INTERP_UNWIND_H
#define INTERP_UNWIND_H

#include "interp/ops/operation.h"

ExecutionPoint throw_exception(Vm *vm, ExecutionPoint point);
ExecutionPoint rethrow_exception(Vm *vm, ExecutionPoint point);
/* Throws the library exception `which` if it is available, and otherwise fails with `fault`. */
ExecutionPoint throw_standard_exception(Vm *vm, ExecutionPoint point, StandardException which,
                                        const PartialDiagnostic *fault);
/* Continues unwinding after a destructor has returned. */
ExecutionPoint resume_unwinding(Vm *vm);
/* Returns the point that is being unwound, given the trampoline `call` of such a destructor. */
ExecutionPoint get_unwinding_point(const Instr *call);

OPERATION(Catch);
OPERATION(EndCatch);

/* Returns the currently handled exception object and increments its reference count; or null. */
Pointer exception_acquire_current(Vm *vm);
/* Adds `change` to the reference count of `*handle`. Sets `*handle` to null unless the caller must
 * now destroy the object. */
bool exception_adjust_ref_count(Vm *vm, Pointer *handle, int32_t change);
uint32_t count_uncaught_exceptions(const Vm *vm);

/* If the failure at `point` is inside a speculative region, clears it and returns the region's
 * landing pad. */
ExecutionPoint recover_from_speculation(Vm *vm, ExecutionPoint point);

#endif

/* events.h: the hooks that report events to the observer. Private to interp/.
 *
 * Call them only in an observed program. A false result means that the observer cancelled the
 * evaluation. */
#ifndef INTERP_EVENTS_H
#define INTERP_EVENTS_H

#include "interp/ops/operation.h"

OPERATION(Observe);
/* Call before the running evaluation is suspended for a nested one. */
void observe_interruption(Vm *vm);
bool observe_begin(Vm *vm, Loc loc);
void observe_end(Vm *vm, Loc loc);
void observe_unwinding(Vm *vm, ExecutionPoint point);
void observe_failure(Vm *vm, ExecutionPoint point);

static inline bool vm_is_observed(const Vm *vm) { return vm->program->is_observed; }

#endif

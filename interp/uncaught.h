/* uncaught.h: the diagnostic for an exception that ends the evaluation, including its what(). */
#ifndef INTERP_UNCAUGHT_H
#define INTERP_UNCAUGHT_H

#include "interp/vm.h"

/* Fails the running evaluation and returns false. The message takes the object's type, its value
 * and `function`, which may be NULL. */
bool fail_uncaught(Vm *vm, Pointer object, const Message *message, const Function *function);

#endif

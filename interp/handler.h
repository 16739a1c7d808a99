/* handler.h: matching an exception's type against a handler, [except.handle]. */
#ifndef INTERP_HANDLER_H
#define INTERP_HANDLER_H

#include "interp/vm.h"

/* `handler` is the declared type, or NULL for `...`. `thrown` has no qualifiers. */
bool handler_matches(Vm *vm, const Type *handler, const Type *thrown);

#endif

/* print.h: the evaluator's values as source, for results and messages. Nothing here fails. */
#ifndef INTERP_PRINT_H
#define INTERP_PRINT_H

#include "interp/vm.h"

/* Prints an lvalue that denotes the target of any `pointer`, even a dangling one: table[2].x,
 * *this, {heap object}[3]. */
void print_designator(StringBuffer *text, Vm *vm, Pointer pointer);
/* Prints the value in `slots`. A reference, class or array is held as a pointer; the object's value
 * is printed if it has one. `limit` is as for view_print. */
void print_slots(StringBuffer *text, Vm *vm, const Type *type, const Slot *slots, size_t limit);
/* Prints `count` code units as a string literal with character type `type`. */
void print_string(StringBuffer *text, const Type *type, const uint32_t *units, size_t count);

#endif

/* opaque.h: addresses inside a variable that is weak or too large to store.
 *
 * Such a variable has no subobject tree, so a pointer into it is a SUBOBJECT_ID_RAW one, and its
 * bounds are found in the target's layout of the variable's type. The end of one row of an array is
 * indistinguishable from the start of the next. Nothing here fails the evaluation. */
#ifndef INTERP_OPAQUE_H
#define INTERP_OPAQUE_H

#include "interp/object.h"

/* The variable that `pointer` points to or into; NULL if it is not opaque. */
const Global *opaque_find_variable(const Vm *vm, Pointer pointer);
/* Whether such a variable extends beyond `offset` bytes after `pointer`. */
bool opaque_has_byte_at(const Vm *vm, Pointer pointer, uint64_t offset);
/* Whether `pointer` + `count` stays in one array of `element`s in such a variable, [expr.add]. */
bool opaque_is_in_bounds(const Vm *vm, Pointer pointer, const Type *element, Int128 count);

#endif

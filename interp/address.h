/* address.h: the slow paths of pointer arithmetic and comparison. On failure each function fails
 * the running evaluation and returns false. */
#ifndef INTERP_ADDRESS_H
#define INTERP_ADDRESS_H

#include "interp/access.h"

/* *pointer += count, [expr.add]. `pointee`, which may be NULL, gives the stride of a
 * SUBOBJECT_ID_RAW pointer. */
bool pointer_add(Vm *vm, Pointer *pointer, Int128 count, const Type *pointee);
/* [expr.eq] */
bool pointer_compare_equal(Vm *vm, Pointer a, Pointer b, bool *result);
/* [expr.rel]: less than, equal to or greater than 0. */
bool pointer_compare_order(Vm *vm, Pointer a, Pointer b, int64_t *result);
/* a - b, [expr.add] */
bool pointer_subtract(Vm *vm, Pointer a, Pointer b, const Type *pointee, int64_t *result);
/* Returns a SUBOBJECT_ID_RAW pointer to the address of `pointer` plus `bytes` target bytes. */
Pointer pointer_make_raw(const Vm *vm, Pointer pointer, uint64_t bytes);

#endif

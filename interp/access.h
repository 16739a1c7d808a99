/* access.h: checked access to objects under the rules of [expr.const].
 *
 * Each function accepts any pointer. On failure it fails the running evaluation and returns false
 * or NULL. `action` starts the diagnostic, as in "read of". Reading a global may run its
 * initializer, which can reallocate the block and subobject tables. */
#ifndef INTERP_ACCESS_H
#define INTERP_ACCESS_H

#include "interp/object.h"

/* Returns the bytes of a live object: an initialized scalar, or a class or array with any
 * contents. */
const uint8_t *access_for_read(Vm *vm, Pointer pointer);
/* As access_for_read, and checks that all mutable members are readable. */
const uint8_t *access_for_copy(Vm *vm, Pointer from);
/* Returns the bytes of a live, modifiable object. */
uint8_t *access_for_write(Vm *vm, Pointer pointer);
/* Returns the bytes of an object that is being initialized, alive or not. */
uint8_t *access_for_initialization(Vm *vm, Pointer pointer);

/* Load or store a scalar as its declared type. */
bool access_load(Vm *vm, Pointer from, Slot *value);
bool access_store(Vm *vm, Pointer to, const Slot *value);
/* Trivial assignment between two objects of one type, scalars too. */
bool access_assign(Vm *vm, Pointer to, Pointer from);
bool access_assign_activating(Vm *vm, Pointer to, Pointer from, unsigned levels);
/* Trivial copy construction. */
bool access_copy(Vm *vm, Pointer to, Pointer from);

/* Returns the bytes of an object whose state this evaluation may read, alive or not. */
uint8_t *access_for_state(Vm *vm, Pointer pointer, const char *action);

/* Checks that a member function may be called on the object, [class.mfct.non.static]. */
bool access_for_call(Vm *vm, Pointer pointer);
/* Checks that the object is alive and its dynamic type is known. With `may_be_unknown`, as for
 * typeid, a non-constant variable has its declared type. */
bool access_for_dynamic_type(Vm *vm, Pointer pointer, const char *action, bool may_be_unknown);
/* Checks that `*pointer` designates an object, alive or not. Resolves it first if it is opaque. */
bool access_require_object(Vm *vm, Pointer *pointer, const char *action);
/* Checks that the block of `pointer`, which must be live, does not belong to an evaluation that an
 * observer has paused. */
bool access_require_unprotected(Vm *vm, Pointer pointer, const char *action);
/* Checks that this evaluation may end the lifetime of the live object, and returns its bytes. */
uint8_t *access_for_destruction(Vm *vm, Pointer pointer);
/* Ends the lifetime of the object at `pointer` so that its storage can be reused, [expr.new]. */
bool access_reuse_storage(Vm *vm, Pointer pointer);
/* Before an assignment to `target`: activates the union members among it and its `levels` - 1
 * enclosing subobjects, where [class.union.general] allows. */
bool access_activate_members(Vm *vm, Pointer target, unsigned levels);
/* For a LifetimeRepair: begins the lifetimes of `count` consecutive objects from `first` and of
 * their enclosing objects, with indeterminate values. Skips any that is alive, out of bounds or
 * owned by another evaluation. */
void access_begin_lifetimes(Vm *vm, Pointer first, uint64_t count);
/* Call when a cast removes `volatile` from `pointer`: makes any access to a volatile object
 * fail. */
void access_protect_volatile(Vm *vm, Pointer pointer);
/* Makes variant `member` active. Its subobjects are dead unless it was already active. */
void object_activate_member(Vm *vm, Pointer member);

#endif

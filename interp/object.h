/* object.h: navigation between an object, its subobjects and its enclosing objects.
 *
 * These functions check nothing and never fail; see access.h. Unless stated otherwise, a pointer
 * argument designates an object, which need not be alive. */
#ifndef INTERP_OBJECT_H
#define INTERP_OBJECT_H

#include "interp/vm.h"

/* These two accept any pointer whose subobject ID is at least FIRST_SUBOBJECT_ID. */
static inline const SubobjectNode *object_get_node(const Vm *vm, Pointer pointer) {
    return &vm->subobjects.items[pointer_get_subobject_id(pointer)];
}
static inline const Type *object_get_type(const Vm *vm, Pointer pointer) {
    return object_get_node(vm, pointer)->layout->type;
}

/* Returns the object's storage, starting at its state byte. Accepts any pointer; returns NULL if it
 * designates nothing, dangles, or points to an unknown object or uninitialized global. */
uint8_t *object_get_bytes(const Vm *vm, Pointer pointer);
/* Returns the size of that storage in bytes. */
size_t object_get_size(const Vm *vm, Pointer pointer);

static inline Pointer object_get_member(Pointer owner, const LayoutMember *member) {
    return pointer_make(owner.key, pointer_get_subobject_id(owner) + member->subobject_id,
                        pointer_get_offset(owner) + member->offset, 0);
}
static inline Pointer object_get_field(Pointer owner, const Field *field) {
    return object_get_member(owner, storage_layout_find_field(field));
}
/* `base` is a direct or virtual base. */
Pointer object_get_base(const Vm *vm, Pointer derived, const Base *base);
/* Returns the element count of an array or complex. */
uint32_t object_get_length(const Vm *vm, Pointer array);
/* `index` may be the length, for a pointer past the end. */
Pointer object_get_element(const Vm *vm, Pointer array, uint32_t index);
/* Returns the length of the array that `pointer` points into or past, or 1 for a non-array
 * object. */
uint32_t object_get_bound(const Vm *vm, Pointer pointer);
/* Returns a pointer to `subobject_id` at `offset` in the block of `key`, computing its array
 * index. */
Pointer object_from_offset(const Vm *vm, uint64_t key, uint32_t subobject_id, uint32_t offset);
/* Returns the immediately enclosing object. `pointer` may be past the end, but must not be at a
 * SUBOBJECT_ROOT. */
Pointer object_get_parent(const Vm *vm, Pointer pointer);
/* Moves `*pointer` from subobject `base` to its derived object. Returns false if it points to any
 * other subobject. */
bool object_cast_to_derived(const Vm *vm, Pointer *pointer, const Base *base);
Pointer object_get_most_derived(const Vm *vm, Pointer pointer);
/* Returns the active member of a union, or NULL. */
const Field *object_get_active_member(const Vm *vm, Pointer pointer);
/* Returns the offset in the complete object, in the target's layout. Accepts any data pointer. */
uint64_t object_get_target_offset(const Vm *vm, Pointer pointer);
/* Whether `a` and `b` are similar types, [conv.qual]. */
bool objects_have_similar_types(const Type *a, const Type *b);
/* Converts a SUBOBJECT_ID_OPAQUE pointer to an ordinary one if its global's type is now complete.
 * Returns any other pointer unchanged. */
Pointer pointer_resolve_opaque(Vm *vm, Pointer pointer);

#endif

#include "interp/address.h"

#include "interp/failure.h"
#include "interp/global.h"
#include "interp/opaque.h"

#include <string.h>

Pointer pointer_make_raw(const Vm *vm, Pointer pointer, uint64_t bytes) {
    uint64_t position = object_get_target_offset(vm, pointer) + bytes;
    if (!pointer_get_block_id(pointer))
        position = (uint64_t)type_wrap(type_get_size_t(vm->program), position);
    if (!pointer_get_block_id(pointer) && !position) return (Pointer){0};
    return (Pointer){
        (pointer.key & KEY_STORAGE) | (uint64_t)SUBOBJECT_ID_RAW << KEY_SUBOBJECT_SHIFT, position};
}

static bool has_unknown_bound(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    if (pointer_get_subobject_id(pointer) < FIRST_SUBOBJECT_ID) return true;
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (subobject->length == LENGTH_IN_BLOCK) return !block->bytes && !block->length;
    return block->kind == BLOCK_REFERENT && subobject->kind == SUBOBJECT_ROOT;
}

static bool fail_out_of_bounds(Vm *vm, Pointer pointer, Int128 index) {
    const Type *wide = type_get_bit_int(vm->program, 128, true);
    Slot index_slots[MAX_SCALAR_SLOTS];
    slot_set_integer(wide, index_slots, (Uint128)index);
    if (object_get_node(vm, pointer)->kind == SUBOBJECT_ELEMENT) {
        Pointer array = object_get_parent(vm, pointer);
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_outside_array, ARG_VALUE(vm, wide, index_slots),
                                       ARG_OBJECT(vm, array),
                                       arg_unsigned(object_get_bound(vm, pointer))));
    } else {
        Pointer object = pointer_make(pointer.key, pointer_get_subobject_id(pointer),
                                      pointer_get_offset(pointer) -
                                          pointer_get_index(pointer) *
                                              object_get_node(vm, pointer)->layout->size,
                                      0);
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_outside_object, ARG_VALUE(vm, wide, index_slots),
                                       ARG_OBJECT(vm, object)));
    }
    return note_object_origin(vm, pointer);
}

static uint64_t get_target_stride(const Type *pointee) {
    return pointee && type_is_object(pointee) && type_is_complete(pointee) ? type_get_size(pointee)
                                                                           : 1;
}

static bool has_opaque_bounds(const Vm *vm, Pointer pointer, const Type *pointee) {
    const Global *variable = opaque_find_variable(vm, pointer);
    return variable && type_is_complete(variable->type) && pointee && type_is_complete(pointee);
}

static bool add_in_opaque(Vm *vm, Pointer *pointer, Int128 count, const Type *pointee) {
    if (!opaque_is_in_bounds(vm, *pointer, pointee, count)) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_outside_opaque, arg_signed((int64_t)count),
                                       arg_global(opaque_find_variable(vm, *pointer))));
        return note_object_origin(vm, *pointer);
    }
    *pointer = pointer_make_raw(vm, *pointer, (uint64_t)count * type_get_size(pointee));
    return true;
}

bool pointer_add(Vm *vm, Pointer *pointer, Int128 count, const Type *pointee) {
    if (!count) return true;
    bool may_fold = vm_may_fold(vm) && pointer_get_subobject_id(*pointer) != SUBOBJECT_ID_FUNCTION;
    *pointer = pointer_resolve_opaque(vm, *pointer);
    if (pointer_get_block_id(*pointer) && !block_find(vm, *pointer))
        return fail_without_storage(vm, *pointer, "arithmetic on a pointer to");
    bool is_untyped = pointee && pointee->kind == TYPE_VOID;
    if (has_unknown_bound(vm, *pointer) ||
        (is_untyped && type_get_size(object_get_type(vm, *pointer)) != 1)) {
        if (may_fold)
            *pointer = pointer_make_raw(vm, *pointer, (uint64_t)count * get_target_stride(pointee));
        if (may_fold) return true;
        if (has_opaque_bounds(vm, *pointer, pointee))
            return add_in_opaque(vm, pointer, count, pointee);
        if (pointer_is_null(*pointer))
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_arithmetic, arg_signed((int64_t)count)));
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_unknown_bound, arg_signed((int64_t)count),
                                              ARG_OBJECT(vm, *pointer)));
    }
    uint32_t bound = object_get_bound(vm, *pointer);
    Int128 index = (Int128)(pointer_get_index(*pointer) + (Uint128)count);
    if (index < 0 || index > bound) return fail_out_of_bounds(vm, *pointer, index);
    uint32_t offset = pointer_get_offset(*pointer) +
                      (uint32_t)count * object_get_node(vm, *pointer)->layout->size;
    *pointer =
        pointer_make(pointer->key, pointer_get_subobject_id(*pointer), offset, (uint32_t)index);
    if (index == bound) pointer->key &= ~KEY_DESIGNATES;
    return true;
}

static const Global *get_pointee_global(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    return block && block->kind == BLOCK_GLOBAL ? block->global : NULL;
}

/* Sets `*size` to the target size of the complete object in `block`. Returns false if it is
 * unknown. */
static bool find_complete_size(const Vm *vm, const Block *block, uint64_t *size) {
    bool is_global = block->kind == BLOCK_GLOBAL;
    if (block->root == SUBOBJECT_ID_OPAQUE && !is_global) return false;
    const Type *type =
        is_global ? block->global->type : vm->subobjects.items[block->root].layout->type;
    if (type_is_unbounded_array(type) && block->bytes)
        *size = block->length * type_get_size(type->element);
    else if (type_is_object(type) && type_is_complete(type))
        *size = type_get_size(type);
    else
        return false;
    return true;
}

/* An object of size 0 starts at its own end. */
static bool is_at_end(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    uint64_t size;
    return block && find_complete_size(vm, block, &size) &&
           (!size || !pointer_designates(pointer)) && object_get_target_offset(vm, pointer) == size;
}

/* Like a linker's section marker, such an array may have the address of any other object. */
static bool may_be_empty_array(const Vm *vm, Pointer pointer) {
    const Global *global = get_pointee_global(vm, pointer);
    return global && global->type->kind == TYPE_ARRAY &&
           (!global->type->length || type_is_unbounded_array(global->type));
}

/* [intro.object]: two string literals may share storage if they agree wherever they overlap. */
static bool literals_may_overlap(Vm *vm, Pointer a, Pointer b) {
    const Global *first = get_pointee_global(vm, a), *second = get_pointee_global(vm, b);
    if (!first || !second || first->kind != GLOBAL_STRING || second->kind != GLOBAL_STRING)
        return false;
    if (first->type->element != second->type->element ||
        pointer_get_subobject_id(a) == SUBOBJECT_ID_RAW ||
        pointer_get_subobject_id(b) == SUBOBJECT_ID_RAW)
        return false;
    if (!global_has_value(vm, (Global *)first) || !global_has_value(vm, (Global *)second))
        return false;
    const StorageLayout *layout_a = storage_layout_get(first->type),
                        *layout_b = storage_layout_get(second->type);
    size_t stride = layout_a->element->size, index_a = pointer_get_index(a),
           index_b = pointer_get_index(b);
    size_t before = index_a < index_b ? index_a : index_b;
    size_t remaining_a = layout_a->length - index_a, remaining_b = layout_b->length - index_b;
    return !memcmp(block_find(vm, a)->bytes + STATE_SIZE + (index_a - before) * stride,
                   block_find(vm, b)->bytes + STATE_SIZE + (index_b - before) * stride,
                   (before + (remaining_a < remaining_b ? remaining_a : remaining_b)) * stride);
}

static bool is_referent(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    return block && block->kind == BLOCK_REFERENT;
}

/* Returns why the equality of pointers into different complete objects is unspecified, or NULL if
 * they are unequal. */
static const char *get_unspecified_equality_reason(Vm *vm, Pointer a, Pointer b) {
    if (is_referent(vm, a)) return "the referent of a reference is unknown";
    if (is_at_end(vm, a) && pointer_get_block_id(b) && !object_get_target_offset(vm, b))
        return "the end of one object may be the start of another";
    if (may_be_empty_array(vm, a) && pointer_get_block_id(b))
        return "an array that may have no elements can share its address";
    if (pointer_get_subobject_id(a) == SUBOBJECT_ID_RAW && !pointer_get_block_id(a))
        return "an object may be at any address";
    return literals_may_overlap(vm, a, b) ? "string literals may share storage" : NULL;
}

/* A scalar that this evaluation stores overlaps no other complete object. */
static bool has_unique_address(const Vm *vm, Pointer pointer) {
    const Block *block = &vm->blocks.items[pointer_get_block_id(pointer)];
    return block->write_key == make_access_key(pointer.key) &&
           object_get_node(vm, pointer)->layout->cell != CELL_NONE;
}

bool pointer_compare_equal(Vm *vm, Pointer a, Pointer b, bool *result) {
    a = pointer_resolve_opaque(vm, a);
    b = pointer_resolve_opaque(vm, b);
    if (pointers_share_storage(a, b)) {
        const Function *function = pointer_get_function(pointer_is_null(a) ? b : a);
        if (function && function->is_weak && (pointer_is_null(a) || pointer_is_null(b)))
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_weak_address, arg_function(function)));
        bool are_comparable =
            pointer_get_block_id(a) || pointer_get_subobject_id(a) == pointer_get_subobject_id(b);
        *result =
            are_comparable && object_get_target_offset(vm, a) == object_get_target_offset(vm, b);
        return true;
    }
    *result = false;
    if (has_unique_address(vm, a) && has_unique_address(vm, b)) return true;
    for (int order = 0; order < 2; ++order) {
        Pointer one = order ? b : a, other = order ? a : b;
        const Global *global = get_pointee_global(vm, one);
        if (global && global->is_weak)
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_weak_address, arg_global(global)));
        const char *reason = pointer_is_null(a) || pointer_is_null(b)
                                 ? NULL
                                 : get_unspecified_equality_reason(vm, one, other);
        if (reason)
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_unspecified_equality, ARG_ADDRESS(vm, a),
                                                  ARG_ADDRESS(vm, b), arg_string(reason)));
    }
    return true;
}

/* Whether the paths to `a` and `b` diverge at a base class, whose position is unspecified. */
static bool paths_diverge_at_base(const Vm *vm, Pointer a, Pointer b) {
    if (pointer_get_subobject_id(a) < FIRST_SUBOBJECT_ID ||
        pointer_get_subobject_id(b) < FIRST_SUBOBJECT_ID)
        return false;
    const SubobjectNode *child_a = NULL, *child_b = NULL;
    while (pointer_get_subobject_id(a) != pointer_get_subobject_id(b)) {
        bool is_a_deeper = pointer_get_subobject_id(a) > pointer_get_subobject_id(b);
        Pointer *deeper = is_a_deeper ? &a : &b;
        *(is_a_deeper ? &child_a : &child_b) = object_get_node(vm, *deeper);
        *deeper = object_get_parent(vm, *deeper);
    }
    return a.position == b.position && child_a && child_b && (child_a->base || child_b->base);
}

bool pointer_compare_order(Vm *vm, Pointer a, Pointer b, int64_t *result) {
    a = pointer_resolve_opaque(vm, a);
    b = pointer_resolve_opaque(vm, b);
    bool has_function = pointer_get_function(a) || pointer_get_function(b);
    if (!pointers_share_storage(a, b) || (has_function && a.position != b.position))
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_unrelated_order, ARG_ADDRESS(vm, a), ARG_ADDRESS(vm, b)));
    if (paths_diverge_at_base(vm, a, b))
        return vm_fail(vm,
                       PARTIAL_DIAGNOSTIC(msg_base_order, ARG_ADDRESS(vm, a), ARG_ADDRESS(vm, b)));
    uint64_t offset_a = object_get_target_offset(vm, a), offset_b = object_get_target_offset(vm, b);
    *result = (offset_a > offset_b) - (offset_a < offset_b);
    return true;
}

bool pointer_subtract(Vm *vm, Pointer a, Pointer b, const Type *pointee, int64_t *result) {
    a = pointer_resolve_opaque(vm, a);
    b = pointer_resolve_opaque(vm, b);
    if (pointers_share_storage(a, b) &&
        pointer_get_subobject_id(a) == pointer_get_subobject_id(b) &&
        pointer_get_subobject_id(a) >= FIRST_SUBOBJECT_ID) {
        *result = (int64_t)pointer_get_index(a) - pointer_get_index(b);
        if (pointer_get_offset(a) - pointer_get_offset(b) ==
            (uint32_t)*result * object_get_node(vm, a)->layout->size)
            return true;
    }
    bool is_same = a.key == b.key && a.position == b.position;
    int64_t stride = (int64_t)get_target_stride(pointee);
    if (is_same) return *result = 0, true;
    if (pointers_share_storage(a, b) && stride) {
        *result =
            (int64_t)(object_get_target_offset(vm, a) - object_get_target_offset(vm, b)) / stride;
        if (vm_may_fold(vm) ||
            (has_opaque_bounds(vm, b, pointee) && opaque_is_in_bounds(vm, b, pointee, *result)))
            return true;
    }
    return vm_fail(
        vm, PARTIAL_DIAGNOSTIC(msg_unrelated_distance, ARG_ADDRESS(vm, a), ARG_ADDRESS(vm, b)));
}

#include "interp/object.h"

#include "interp/allocate.h"

uint8_t *object_get_bytes(const Vm *vm, Pointer pointer) {
    const Block *block = pointer_designates(pointer) ? block_find(vm, pointer) : NULL;
    return block && block->bytes ? block->bytes + pointer_get_offset(pointer) : NULL;
}

size_t object_get_size(const Vm *vm, Pointer pointer) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (subobject->kind == SUBOBJECT_BASE) return subobject->layout->base_size;
    if (!subobject->layout->element) return subobject->layout->size;
    return STATE_SIZE + (size_t)object_get_length(vm, pointer) * subobject->layout->element->size;
}

Pointer object_get_base(const Vm *vm, Pointer derived, const Base *base) {
    if (!base->is_virtual) return object_get_member(derived, storage_layout_find_base(base));
    Pointer complete = object_get_most_derived(vm, derived);
    return object_get_member(complete, storage_layout_find_virtual_base(
                                           object_get_node(vm, complete)->layout, base->record));
}

static uint32_t get_array_length(const Vm *vm, Pointer pointer, const SubobjectNode *element) {
    if (element->length != LENGTH_IN_BLOCK) return element->length;
    const Block *block = block_find(vm, pointer);
    return block ? block->length : 0;
}

uint32_t object_get_length(const Vm *vm, Pointer array) {
    return get_array_length(vm, array, object_get_node(vm, array) + 1);
}

uint32_t object_get_bound(const Vm *vm, Pointer pointer) {
    return get_array_length(vm, pointer, object_get_node(vm, pointer));
}

Pointer object_get_element(const Vm *vm, Pointer array, uint32_t index) {
    uint32_t stride = object_get_node(vm, array)->layout->element->size;
    Pointer element = pointer_make(array.key, pointer_get_subobject_id(array) + 1,
                                   pointer_get_offset(array) + STATE_SIZE + index * stride, index);
    if (index >= object_get_length(vm, array)) element.key &= ~KEY_DESIGNATES;
    return element;
}

/* `displacement` is an object's offset from where it would be if every array index were 0. Returns
 * the remainder after subtracting the indices of the arrays that enclose `subobject`. */
static uint32_t get_residual_offset(const Vm *vm, const SubobjectNode *subobject,
                                    uint32_t displacement) {
    while (displacement && subobject->kind != SUBOBJECT_ROOT) {
        subobject = &vm->subobjects.items[subobject->parent];
        if (subobject->kind == SUBOBJECT_ELEMENT)
            return get_residual_offset(vm, subobject, displacement) % subobject->layout->size;
    }
    return displacement;
}

Pointer object_from_offset(const Vm *vm, uint64_t key, uint32_t subobject_id, uint32_t offset) {
    const SubobjectNode *subobject = &vm->subobjects.items[subobject_id];
    uint32_t index = 0;
    if (subobject->kind == SUBOBJECT_ELEMENT)
        index = get_residual_offset(vm, subobject, offset - subobject->first_offset) /
                subobject->layout->size;
    return pointer_make(key, subobject_id, offset, index);
}

Pointer object_get_parent(const Vm *vm, Pointer pointer) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    return object_from_offset(vm, pointer.key, subobject->parent,
                              pointer_get_offset(pointer) - subobject->offset -
                                  pointer_get_index(pointer) * subobject->layout->size);
}

bool object_cast_to_derived(const Vm *vm, Pointer *pointer, const Base *base) {
    if (object_get_node(vm, *pointer)->base != base) return false;
    *pointer = object_get_parent(vm, *pointer);
    return true;
}

Pointer object_get_most_derived(const Vm *vm, Pointer pointer) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (subobject->kind != SUBOBJECT_BASE) return pointer;
    uint32_t distance =
        subobject->first_offset - vm->subobjects.items[subobject->most_derived].first_offset;
    return object_from_offset(vm, pointer.key, subobject->most_derived,
                              pointer_get_offset(pointer) - distance -
                                  pointer_get_index(pointer) * subobject->layout->size);
}

const Field *object_get_active_member(const Vm *vm, Pointer pointer) {
    const StorageLayout *layout = object_get_node(vm, pointer)->layout;
    const uint8_t *bytes = object_get_bytes(vm, pointer);
    for (uint32_t i = 0; bytes && i < layout->member_count; ++i)
        if (layout->members[i].layout && (bytes[layout->members[i].offset] & STATE_ALIVE))
            return layout->members[i].field;
    return NULL;
}

uint64_t object_get_target_offset(const Vm *vm, Pointer pointer) {
    if (pointer_get_subobject_id(pointer) < FIRST_SUBOBJECT_ID) return pointer.position;
    for (uint64_t offset = 0;; pointer = object_get_parent(vm, pointer)) {
        const SubobjectNode *subobject = object_get_node(vm, pointer);
        if (pointer_get_index(pointer))
            offset += pointer_get_index(pointer) * type_get_size(subobject->layout->type);
        if (subobject->kind == SUBOBJECT_FIELD) offset += subobject->field->bit_offset / 8;
        if (subobject->kind == SUBOBJECT_BASE) offset += subobject->base->offset;
        if (subobject->kind == SUBOBJECT_ROOT) return offset;
    }
}

void block_update_global(Vm *vm, Block *block) {
    const Global *global = block->global;
    if (block->bytes || global->is_weak) return;
    if (block->root == SUBOBJECT_ID_OPAQUE)
        block->root = subobject_tree_get_root_or_opaque(vm, global->type);
    if (global->type->kind == TYPE_ARRAY && block->root != SUBOBJECT_ID_OPAQUE)
        block->length = storage_layout_get(global->type)->length;
}

Pointer pointer_resolve_opaque(Vm *vm, Pointer pointer) {
    Block *block = block_find(vm, pointer);
    if (!block || block->kind != BLOCK_GLOBAL) return pointer;
    block_update_global(vm, block);
    return pointer_get_subobject_id(pointer) == SUBOBJECT_ID_OPAQUE ? block_get_pointer(block)
                                                                    : pointer;
}

bool objects_have_similar_types(const Type *a, const Type *b) {
    while (a->unqualified != b->unqualified) {
        if (a->kind != b->kind) return false;
        bool is_array = a->kind == TYPE_ARRAY;
        if (is_array ? a->length != b->length
                     : a->kind != TYPE_POINTER &&
                           (a->kind != TYPE_MEMBER_POINTER || a->owner != b->owner))
            return false;
        a = is_array ? a->element : a->pointee;
        b = is_array ? b->element : b->pointee;
    }
    return true;
}

#include "interp/opaque.h"

const Global *opaque_find_variable(const Vm *vm, Pointer pointer) {
    const Block *block = pointer_is_untyped(pointer) ? block_find(vm, pointer) : NULL;
    bool is_opaque = block && block->kind == BLOCK_GLOBAL && block->root == SUBOBJECT_ID_OPAQUE;
    return is_opaque ? block->global : NULL;
}

bool opaque_has_byte_at(const Vm *vm, Pointer pointer, uint64_t offset) {
    const Global *variable = opaque_find_variable(vm, pointer);
    if (!variable) return false;
    if (!type_is_complete(variable->type)) return type_is_unbounded_array(variable->type);
    return pointer.position + offset < type_get_size(variable->type);
}

typedef struct BoundsQuery {
    const Context *context;
    const Type *element;
    Int128 distance; /* in bytes */
} BoundsQuery;

/* `offset` is that of the pointer from the start of an object of `type`, and may be outside it. */
static bool stays_in_bounds(const BoundsQuery *query, const Type *type, uint64_t offset) {
    if (!type_is_object(type) || !type_is_complete(type) || offset > type_get_size(type) ||
        context_stack_is_low(query->context))
        return false;
    bool is_array = type->kind == TYPE_ARRAY;
    if (objects_have_similar_types(type, query->element) ||
        (is_array && objects_have_similar_types(type->element, query->element)))
        return offset + query->distance >= 0 && offset + query->distance <= type_get_size(type);
    if (is_array) {
        uint64_t stride = type_get_size(type->element), inner = stride ? offset % stride : 0;
        return (offset < type_get_size(type) && stays_in_bounds(query, type->element, inner)) ||
               (offset && !inner && stays_in_bounds(query, type->element, stride));
    }
    if (type->kind != TYPE_RECORD) return false;
    const Record *record = type->record;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (stays_in_bounds(query, field->type, offset - field->bit_offset / 8)) return true;
    }
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        if (!base->is_virtual && stays_in_bounds(query, base->record->type, offset - base->offset))
            return true;
    }
    return false;
}

bool opaque_is_in_bounds(const Vm *vm, Pointer pointer, const Type *element, Int128 count) {
    BoundsQuery query = {vm->program->context, element, count * type_get_size(element)};
    return stays_in_bounds(&query, opaque_find_variable(vm, pointer)->type, pointer.position);
}

/* Reading objects and the pointers in them. */
#include "interp/access.h"
#include "interp/address.h"
#include "interp/global.h"
#include "interp/value.h"

const Type *view_get_type(View view) {
    if (pointer_get_subobject_id(view.pointer) >= FIRST_SUBOBJECT_ID)
        return object_get_type(view.vm, view.pointer);
    const Block *block = block_find(view.vm, view.pointer);
    if (pointer_get_function(view.pointer)) return pointer_get_function(view.pointer)->type;
    return block && block->kind == BLOCK_GLOBAL ? block->global->type
                                                : type_get_basic(view.vm->program, BASIC_VOID);
}

ViewState view_get_state(View view) {
    const uint8_t *bytes = object_get_bytes(view.vm, view.pointer);
    if (!bytes)
        return block_find(view.vm, view.pointer) && !pointer_is_past_end(view.pointer)
                   ? VIEW_UNKNOWN
                   : VIEW_DEAD;
    if (*bytes == STATE_DEAD) return VIEW_DEAD;
    bool is_scalar = object_get_node(view.vm, view.pointer)->layout->cell != CELL_NONE;
    return is_scalar && !(*bytes & (STATE_HAS_VALUE | STATE_UNREADABLE)) ? VIEW_INDETERMINATE
                                                                         : VIEW_READY;
}

void view_get_slots(View view, Slot *slots) {
    cell_read(object_get_node(view.vm, view.pointer)->layout->cell,
              object_get_bytes(view.vm, view.pointer), slots);
}

Uint128 view_get_integer(View view) {
    Slot slots[MAX_SCALAR_SLOTS];
    view_get_slots(view, slots);
    return slot_get_integer(view_get_type(view), slots);
}

Real view_get_real(View view) {
    Slot slots[MAX_SCALAR_SLOTS];
    view_get_slots(view, slots);
    return slot_get_real(view_get_type(view), slots);
}

const MemberPointer *view_get_member_pointer(View view) {
    Slot slots[MAX_SCALAR_SLOTS];
    view_get_slots(view, slots);
    return slots[0].member;
}

View view_get_referent(View pointer) {
    Slot slots[MAX_SCALAR_SLOTS];
    view_get_slots(pointer, slots);
    return (View){pointer.vm, pointer_resolve_opaque(pointer.vm, slot_get_pointer(slots))};
}

bool view_dereference(View pointer, int64_t index, View *object) {
    Vm *vm = pointer.vm;
    const Block *block = block_find(vm, view_get_referent(pointer).pointer);
    if (!block) return false;
    if (block->kind == BLOCK_GLOBAL && !block->bytes) global_has_value(vm, block->global);
    *object = view_get_referent(pointer);
    if (pointer_get_subobject_id(object->pointer) < FIRST_SUBOBJECT_ID) return false;
    Int128 position = (Int128)pointer_get_index(object->pointer) + index;
    if (position < 0 || position >= object_get_bound(vm, object->pointer)) return false;
    return pointer_add(vm, &object->pointer, index, NULL);
}

uint64_t view_get_length(View array) { return object_get_length(array.vm, array.pointer); }

View view_get_element(View array, uint64_t index) {
    return (View){array.vm, object_get_element(array.vm, array.pointer, (uint32_t)index)};
}

View view_get_field(View record, const Field *field) {
    return (View){record.vm, object_get_field(record.pointer, field)};
}

View view_get_base(View record, const Base *base) {
    return (View){record.vm, object_get_base(record.vm, record.pointer, base)};
}

const Field *view_get_active_member(View record) {
    return object_get_active_member(record.vm, record.pointer);
}

Address address_of(View object) {
    Pointer pointer = object.pointer;
    if (pointer_is_null(pointer)) return (Address){ADDRESS_NULL};
    if (pointer_get_function(pointer))
        return (Address){ADDRESS_FUNCTION, .function = pointer_get_function(pointer)};
    if (pointer_get_subobject_id(pointer) == SUBOBJECT_ID_RAW && !pointer_get_block_id(pointer))
        return (Address){ADDRESS_INTEGER, .offset = pointer.position};
    const Block *block = block_find(object.vm, pointer);
    if (!block) return (Address){ADDRESS_DANGLING};
    Address address = {ADDRESS_LOCAL, .offset = object_get_target_offset(object.vm, pointer),
                       .is_past_end = pointer_is_past_end(pointer)};
    if (block->kind == BLOCK_GLOBAL) {
        address.kind = ADDRESS_GLOBAL;
        address.global = block->global;
    }
    return address;
}

Address view_get_address(View pointer) { return address_of(view_get_referent(pointer)); }

SubobjectPath view_get_path(View object) {
    Vm *vm = object.vm;
    SubobjectPath path = {0};
    if (pointer_get_subobject_id(object.pointer) < FIRST_SUBOBJECT_ID) return path;
    for (Pointer pointer = object.pointer; object_get_node(vm, pointer)->kind != SUBOBJECT_ROOT;
         pointer = object_get_parent(vm, pointer)) {
        const SubobjectNode *subobject = object_get_node(vm, pointer);
        vec_push(vm->memory, &path,
                 (PathEntry){subobject->kind == SUBOBJECT_FIELD ? subobject->field : NULL,
                             subobject->kind == SUBOBJECT_BASE ? subobject->base : NULL,
                             pointer_get_index(pointer)});
    }
    for (uint32_t i = 0; i < path.count / 2; ++i) {
        PathEntry outer = path.items[path.count - 1 - i];
        path.items[path.count - 1 - i] = path.items[i];
        path.items[i] = outer;
    }
    return path;
}

bool view_is_past_non_array_object(View object) {
    return pointer_is_past_end(object.pointer) &&
           object_get_node(object.vm, object.pointer)->kind != SUBOBJECT_ELEMENT;
}

#include "interp/ops/memory.h"

#include "interp/access.h"
#include "interp/builtin.h"
#include "interp/failure.h"
#include "interp/global.h"

bool resolve_member_operand(Vm *vm, const Instr *pc, Pointer *pointer) {
    if (!pc->subobject_id) return true;
    if (!access_require_object(vm, pointer, "access to a member of")) return false;
    Pointer member = apply_member_offset(*pointer, pc);
    *pointer = object_from_offset(vm, member.key, pointer_get_subobject_id(member),
                                  pointer_get_offset(member));
    return true;
}

bool load_slow_path(Vm *vm, const Instr *pc, Pointer owner, Slot *value) {
    return resolve_member_operand(vm, pc, &owner) && access_load(vm, owner, value);
}

bool store_slow_path(Vm *vm, const Instr *pc, Pointer owner, const Slot *value) {
    /* Fast path for a non-const object in a block that also contains a const one. */
    uint8_t *cell;
    if (is_readable(vm, owner, pc->offset, &cell) && *cell && !(*cell & STATE_UNREADABLE) &&
        block_get_unchecked(vm, owner)->owner == vm->run.serial) {
        const SubobjectNode *subobject = object_get_node(vm, apply_member_offset(owner, pc));
        if (!subobject->is_const) return cell_write(subobject->layout->cell, cell, value), true;
    }
    if (!resolve_member_operand(vm, pc, &owner) || !access_activate_members(vm, owner, pc->levels))
        return false;
    cell = access_for_write(vm, owner);
    if (cell) cell_write(object_get_node(vm, owner)->layout->cell, cell, value);
    return cell;
}

bool fail_initialization(Vm *vm, Pointer owner) {
    return fail_without_storage(vm, owner, "initialization of");
}

bool fail_destruction(Vm *vm, Pointer object) {
    return fail_not_alive(vm, object, "destruction of");
}

OPERATION(OpenSlowPath) {
    const StorageLayout *layout = pc->storage->layout;
    if (!(pc->flags & FLAG_OUT_OF_FRAME)) {
        Block *block = subobject_tree_require_root(vm, layout) ? block_acquire(vm) : NULL;
        if (block) open_in_frame(block, pc, fp);
        return block;
    }
    Block *block = block_new(vm, BLOCK_LOCAL, layout, 0);
    if (!block) return false;
    block_apply_descriptor(block, pc->storage);
    slot_set_pointer(fp + pc->to, block_get_pointer(block));
    return true;
}

/* The temporary becomes a global if the enclosing initialization succeeds. */
OPERATION(OpenStatic) {
    const StorageDescriptor *descriptor = pc->storage;
    Block *block = block_new(vm, BLOCK_GLOBAL, descriptor->layout, 0);
    if (!block) return false;
    Global *global = global_declare(vm->program, GLOBAL_TEMPORARY, NULL, descriptor->layout->type,
                                    descriptor->loc);
    global->is_readable =
        (descriptor->layout->type->qualifiers & QUAL_CONST) && vm->run.global->is_readable;
    global->is_thread_local = vm->run.global->is_thread_local;
    global->frame = vm->run.global->frame;
    global->state = ARENA_NEW(&vm->arena, GlobalState);
    *global->state = (GlobalState){block_get_id(block), GLOBAL_INITIALIZING};
    block->global = global;
    block->loc = descriptor->loc;
    slot_set_pointer(fp + pc->to, block_get_pointer(block));
    return true;
}

OPERATION(FitField) {
    Pointer pointer = slot_get_pointer(fp + pc->b);
    const Field *field = pointer_designates(pointer) ? object_get_node(vm, pointer)->field : NULL;
    move_pair(fp + pc->to, fp + pc->a);
    if (!field || !field->is_bit_field) return true;
    const Type *type = type_get_representation(field->type);
    if (field->bit_width >= type->width) return true;
    Uint128 value = slot_get_integer(type, fp + pc->to);
    slot_set_integer(type, fp + pc->to, extend_bits(value, field->bit_width, type->is_signed));
    return true;
}

OPERATION(CopySlowPath) {
    return access_copy(vm, slot_get_pointer(fp + pc->b), slot_get_pointer(fp + pc->a));
}

OPERATION(AssignSlowPath) {
    Pointer from = slot_get_pointer(fp + pc->a), to = slot_get_pointer(fp + pc->b);
    if (pc->flags & FLAG_NO_VALUE)
        return access_activate_members(vm, to, pc->levels) && access_for_call(vm, to);
    if (pc->levels) return access_assign_activating(vm, to, from, pc->levels);
    return access_assign(vm, to, from);
}

OPERATION(BitCast) {
    return bit_cast(vm, slot_get_pointer(fp + pc->b), slot_get_pointer(fp + pc->a));
}

/* Charges the steps for filling the object at `pointer`, and returns its bytes. */
static uint8_t *get_bytes_to_fill(Vm *vm, Pointer pointer) {
    uint8_t *bytes;
    if (!is_readable(vm, pointer, 0, &bytes)) return fail_initialization(vm, pointer), NULL;
    return vm_charge_steps(vm, object_get_size(vm, pointer) / BYTES_PER_STEP) ? bytes : NULL;
}

static void zero_elements(const StorageLayout *element, uint8_t *array, size_t first,
                          size_t length) {
    *array = STATE_ALIVE;
    if (first >= length) return;
    uint8_t *start = array + STATE_SIZE + first * element->size;
    storage_layout_zero_initialize(element, start, false);
    replicate_bytes(start, element->size, length - first);
}

OPERATION(Zero) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    uint8_t *bytes = get_bytes_to_fill(vm, pointer);
    if (!bytes) return false;
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (subobject->layout->element)
        zero_elements(subobject->layout->element, bytes, (uint32_t)pc->c,
                      object_get_length(vm, pointer));
    else
        storage_layout_zero_initialize(subobject->layout, bytes, subobject->kind == SUBOBJECT_BASE);
    return true;
}

OPERATION(Vacuous) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    uint8_t *bytes = get_bytes_to_fill(vm, pointer);
    if (!bytes) return false;
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    StorageLayout layout = *subobject->layout;
    if (layout.element) layout.length = object_get_length(vm, pointer);
    storage_layout_begin_lifetime(&layout, bytes, subobject->kind == SUBOBJECT_BASE);
    return true;
}

OPERATION(Image) {
    uint8_t *bytes;
    if (!is_readable(vm, slot_get_pointer(fp + pc->a), 0, &bytes))
        return fail_initialization(vm, slot_get_pointer(fp + pc->a));
    memcpy(bytes, pc->image, pc->offset);
    return vm_charge_steps(vm, pc->offset / BYTES_PER_STEP);
}

OPERATION(Data) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    uint8_t *bytes = get_bytes_to_fill(vm, pointer);
    if (!bytes) return false;
    const StorageLayout *element = object_get_node(vm, pointer)->layout->element;
    size_t length = object_get_length(vm, pointer),
           count = pc->expr->data.count < length ? pc->expr->data.count : length;
    bool is_bytes = element->type->kind == TYPE_INTEGER && element->type->width == 8;
    uint8_t *cell = bytes + STATE_SIZE;
    for (size_t i = 0; i < count; ++i, cell += element->size) {
        Slot value[MAX_SCALAR_SLOTS] = {{expr_get_data_unit(pc->expr, i)}};
        if (is_bytes) {
            write_8(cell, value);
            continue;
        }
        slot_set_integer(element->type, value, type_wrap(element->type, value->u64));
        cell_write(element->cell, cell, value);
    }
    zero_elements(element, bytes, count, length);
    return true;
}

OPERATION(Choose) {
    Pointer member = slot_get_pointer(fp + pc->a);
    uint8_t *bytes;
    if (!is_readable(vm, member, 0, &bytes)) return fail_initialization(vm, member);
    object_activate_member(vm, member);
    if (pc->flags & FLAG_ANONYMOUS_MEMBER)
        storage_layout_begin_lifetime(object_get_node(vm, member)->layout, bytes, false);
    return true;
}

OPERATION(BeginLifetime) {
    access_begin_lifetimes(vm, slot_get_pointer(fp + pc->b), fp[pc->a].u64);
    return true;
}

OPERATION(DestroySlowPath) {
    uint8_t *state = access_for_destruction(vm, slot_get_pointer(fp + pc->a));
    if (state) *state = STATE_ALIVE | STATE_DESTROYING;
    return state;
}

OPERATION(Destroyed) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    uint8_t *bytes;
    if (!is_readable(vm, pointer, 0, &bytes))
        return fail_without_storage(vm, pointer, "destruction of");
    bool has_virtual_bases = pc->layout->base_size != pc->layout->size;
    memset(bytes, 0, has_virtual_bases ? object_get_size(vm, pointer) : pc->layout->size);
    return true;
}

OPERATION(EndLifeSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    uint8_t *bytes = access_for_destruction(vm, pointer);
    if (bytes) memset(bytes, 0, object_get_size(vm, pointer));
    return bytes;
}

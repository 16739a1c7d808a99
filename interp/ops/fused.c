#include "interp/ops/fused.h"

#include "interp/access.h"

OPERATION(AliveSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    return resolve_member_operand(vm, pc, &pointer) && access_for_call(vm, pointer);
}

OPERATION(CheckReadSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    return resolve_member_operand(vm, pc, &pointer) && access_for_copy(vm, pointer);
}

OPERATION(CheckWriteSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    return resolve_member_operand(vm, pc, &pointer) &&
           access_activate_members(vm, pointer, pc->levels) && access_for_write(vm, pointer);
}

bool move_pointer_slow_path(Vm *vm, const Instr *pc, const Slot *pointer, int64_t count,
                            Slot *out) {
    Pointer address = slot_get_pointer(pointer);
    return pointer_add(vm, &address, count, pc->type) && (slot_set_pointer(out, address), true);
}

OPERATION(ElementSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    if (fp[pc->b].u64 > pc->element.length || !access_require_object(vm, &pointer, ""))
        return false;
    uint32_t index = (uint32_t)fp[pc->b].u64;
    pointer =
        pointer_make(pointer.key, pointer_get_subobject_id(pointer) + pc->element.subobject_id,
                     pointer_get_offset(pointer) + get_element_offset(pc, index), index);
    if (index == pc->element.length) pointer.key &= ~KEY_DESIGNATES;
    return slot_set_pointer(fp + pc->to, pointer), true;
}

static bool access_member(Vm *vm, const Instr *pc, Slot *fp, Pointer owner, uint32_t offset,
                          const Slot *stored) {
    Instr baseline_instr = {
        .levels = pc->levels, .offset = offset, .subobject_id = pc->element.subobject_id};
    return stored ? store_slow_path(vm, &baseline_instr, owner, stored)
                  : load_slow_path(vm, &baseline_instr, owner, fp + pc->to);
}

bool access_element_slow_path(Vm *vm, const Instr *pc, Slot *fp, const Slot *operands,
                              int64_t index, const Slot *stored) {
    return (uint64_t)index < pc->element.length &&
           access_member(vm, pc, fp, slot_get_pointer(operands),
                         get_element_offset(pc, (uint64_t)index), stored);
}

bool access_pointer_slow_path(Vm *vm, const Instr *pc, Slot *fp, const Slot *operands,
                              int64_t index, const Slot *stored) {
    Pointer pointer = slot_get_pointer(operands);
    bool is_unsigned = !pc->element.length;
    return !(is_unsigned && index < 0) && pointer_add(vm, &pointer, index, NULL) &&
           access_member(vm, pc, fp, pointer, pc->offset, stored);
}

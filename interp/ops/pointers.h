/* pointers.h: the handlers that form and compare addresses. */
#ifndef INTERP_OPS_POINTERS_H
#define INTERP_OPS_POINTERS_H

#include "interp/ops/memory.h"

OPERATION(MemberSlowPath);
OPERATION(OffsetSlowPath);
OPERATION(DistanceSlowPath);
OPERATION(PointerEqSlowPath);
OPERATION(PointerOrderSlowPath);
OPERATION(PointerTestSlowPath);
OPERATION(Global);
OPERATION(Unknown);
OPERATION(VirtualBase);
OPERATION(Decay);
OPERATION(Cast);
OPERATION(LargeMember);
OPERATION(CompareEmpty);
OPERATION(BindSlowPath);
OPERATION(CheckObjectSlowPath);

HANDLER OPERATION(Function) {
    return slot_set_pointer(fp + pc->to, pointer_from_function(pc->function)), true;
}

HANDLER OPERATION(Member) {
    Pointer owner = slot_get_pointer(fp + pc->a);
    if (UNLIKELY(!pointer_designates(owner))) return op_MemberSlowPath(vm, pc, fp);
    Pointer member = apply_member_offset(owner, pc);
    member.position |= (uint64_t)(uint32_t)pc->c << 32;
    slot_set_pointer(fp + pc->to, member);
    return true;
}

HANDLER OPERATION(Length) {
    return fp[pc->to].u64 = object_get_length(vm, slot_get_pointer(fp + pc->a)), true;
}

/* Returns 0 if the slow path is needed. */
HANDLER uint64_t get_bound_fast_path(const Vm *vm, Pointer pointer) {
    uint32_t length = object_get_node(vm, pointer)->length;
    if (length != LENGTH_IN_BLOCK) return length;
    const Block *block = block_get_unchecked(vm, pointer);
    return block->key == (pointer.key & KEY_STORAGE) ? block->length : 0;
}

HANDLER bool move_pointer(const Vm *vm, Pointer pointer, uint64_t count, uint32_t stride,
                          Slot *out) {
    uint64_t index = pointer_get_index(pointer) + count, bound = get_bound_fast_path(vm, pointer);
    uint64_t key = pointer.key | KEY_DESIGNATES;
    if (UNLIKELY(index >= bound)) {
        if (index > bound || !bound) return false;
        key ^= KEY_DESIGNATES;
    }
    slot_set_pointer(out,
                     (Pointer){key, (uint32_t)(pointer.position + count * stride) | index << 32});
    return true;
}

/* `c` is the minimum count for the fast path; it excludes huge unsigned counts. */
HANDLER OPERATION(Offset) {
    return (fp[pc->b].i64 >= pc->c && move_pointer(vm, slot_get_pointer(fp + pc->a), fp[pc->b].u64,
                                                   pc->offset, fp + pc->to)) ||
           op_OffsetSlowPath(vm, pc, fp);
}

HANDLER OPERATION(OffsetBack) {
    return (fp[pc->b].i64 >= pc->c && move_pointer(vm, slot_get_pointer(fp + pc->a), -fp[pc->b].u64,
                                                   pc->offset, fp + pc->to)) ||
           op_OffsetSlowPath(vm, pc, fp);
}

/* Whether `a` and `b` have the same block and subobject ID, so that only their positions differ. */
HANDLER bool have_same_subobject_node(Pointer a, Pointer b) {
    return !((a.key ^ b.key) & ~KEY_DESIGNATES);
}

HANDLER OPERATION(Distance) {
    Pointer a = slot_get_pointer(fp + pc->a), b = slot_get_pointer(fp + pc->b);
    int64_t distance = (int64_t)pointer_get_index(a) - pointer_get_index(b);
    if (UNLIKELY(!have_same_subobject_node(a, b) ||
                 pointer_get_subobject_id(a) == SUBOBJECT_ID_RAW ||
                 pointer_get_offset(a) - pointer_get_offset(b) != (uint32_t)distance * pc->offset))
        return op_DistanceSlowPath(vm, pc, fp);
    return fp[pc->to].i64 = distance, true;
}

/* Returns false if the slow path is needed: the end of one row of an array may equal the start of
 * the next. */
HANDLER bool compare_fast_path(Pointer a, Pointer b, bool *is_equal) {
    *is_equal = a.key == b.key && a.position == b.position;
    if (a.key == b.key) return true;
    if (have_same_subobject_node(a, b)) return pointer_get_index(a) && pointer_get_index(b);
    return (!a.key || !b.key) && ((a.key | b.key) & KEY_DESIGNATES);
}

HANDLER OPERATION(PointerEq) {
    bool is_equal;
    if (!compare_fast_path(slot_get_pointer(fp + pc->a), slot_get_pointer(fp + pc->b), &is_equal))
        return op_PointerEqSlowPath(vm, pc, fp);
    return fp[pc->to].u64 = is_equal, true;
}

HANDLER OPERATION(PointerOrder) {
    Pointer a = slot_get_pointer(fp + pc->a), b = slot_get_pointer(fp + pc->b);
    if (UNLIKELY(!have_same_subobject_node(a, b) ||
                 object_get_node(vm, a)->first_offset != STATE_SIZE) &&
        !(a.key == b.key && pointer_designates(a)))
        return op_PointerOrderSlowPath(vm, pc, fp);
    return fp[pc->to].i64 = (int64_t)pointer_get_offset(a) - pointer_get_offset(b), true;
}

HANDLER OPERATION(PointerTest) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    if (UNLIKELY(pointer_may_be_weak(pointer))) return op_PointerTestSlowPath(vm, pc, fp);
    return fp[pc->to].u64 = !pointer_is_null(pointer), true;
}

HANDLER OPERATION(Bind) {
    if (UNLIKELY(!fp[pc->a].u64)) return op_BindSlowPath(vm, pc, fp);
    return op_Get2(vm, pc, fp);
}

HANDLER OPERATION(CheckObject) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    return LIKELY(pointer_designates(pointer) &&
                  (!(pc->flags & FLAG_LIVE_STORAGE) ||
                   block_get_unchecked(vm, pointer)->key == (pointer.key & KEY_STORAGE))) ||
           op_CheckObjectSlowPath(vm, pc, fp);
}

HANDLER OPERATION(BindObject) { return op_CheckObject(vm, pc, fp) && op_Get2(vm, pc, fp); }

#endif

/* fused.h: the handlers for instructions that occur only in optimized code. They fail without a
 * diagnostic, and their slow paths reuse those of the equivalent baseline instructions. */
#ifndef INTERP_OPS_FUSED_H
#define INTERP_OPS_FUSED_H

#include "interp/address.h"
#include "interp/ops/control.h"
#include "interp/ops/pointers.h"

OPERATION(AliveSlowPath);
OPERATION(CheckReadSlowPath);
OPERATION(CheckWriteSlowPath);
bool move_pointer_slow_path(Vm *vm, const Instr *pc, const Slot *pointer, int64_t count, Slot *out);
OPERATION(ElementSlowPath);
/* Each is a load, or with `stored` a store. */
bool access_element_slow_path(Vm *vm, const Instr *pc, Slot *fp, const Slot *operands,
                              int64_t index, const Slot *stored);
bool access_pointer_slow_path(Vm *vm, const Instr *pc, Slot *fp, const Slot *operands,
                              int64_t index, const Slot *stored);

HANDLER OPERATION(GetGet) { return op_Get(vm, pc, fp), fp[pc->c] = fp[pc->b], true; }
HANDLER OPERATION(GetGet2) { return op_Get(vm, pc, fp), move_pair(fp + pc->c, fp + pc->b), true; }
HANDLER OPERATION(Get2Get) { return op_Get2(vm, pc, fp), fp[pc->c] = fp[pc->b], true; }
HANDLER OPERATION(Get2Get2) { return op_Get2(vm, pc, fp), move_pair(fp + pc->c, fp + pc->b), true; }

HANDLER TRANSFER(CallPending) {
    const Code *callee = get_optimized_code(point->pc->function);
    if (!callee) return call_direct(vm, point, point->pc->function);
    Instr *call = (Instr *)point->pc;
    call->op = OPC_CallDirect;
    call->optimized = callee;
    return true;
}

HANDLER TRANSFER(CallDirect) {
    const Code *callee = point->pc->optimized;
    return LIKELY(has_live_this(vm, *point) &&
                  try_enter_code(vm, point, callee, code_get_entry(callee))) ||
           transfer_control(point, call_function(vm, *point, (Function *)callee->function));
}

HANDLER OPERATION(NotNull) { return fp[pc->a].u64; }

HANDLER OPERATION(Alive) {
    return is_alive_fast_path(vm, slot_get_pointer(fp + pc->a), pc->offset) ||
           op_AliveSlowPath(vm, pc, fp);
}

/* Only a global has unreadable subobjects. */
HANDLER OPERATION(CheckRead) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    return (is_alive_fast_path(vm, pointer, pc->offset) &&
            block_get_unchecked(vm, pointer)->owner) ||
           op_CheckReadSlowPath(vm, pc, fp);
}

HANDLER OPERATION(CheckWrite) {
    uint8_t *state;
    return (is_writable(vm, slot_get_pointer(fp + pc->a), pc->offset, &state) && LIKELY(*state)) ||
           op_CheckWriteSlowPath(vm, pc, fp);
}

HANDLER OPERATION(Phases) {
    uint8_t *states, state = (uint8_t)pc->c;
    if (!is_readable(vm, slot_get_pointer(fp + pc->a), pc->offset, &states)) return false;
    for (uint64_t bits = pc->constant.u64; bits; bits &= bits - 1)
        states[__builtin_ctzll(bits)] = state;
    return true;
}

HANDLER OPERATION(Peek) {
    uint8_t *cell;
    if (!is_readable(vm, slot_get_pointer(fp + pc->a), pc->offset, &cell)) return false;
    if (pc->c == CELL_NONE) return fp[pc->to].u64 = *cell, true;
    return cell_read((CellKind)pc->c, cell, fp + pc->to), true;
}

HANDLER OPERATION(Peek2) {
    uint8_t *cell;
    return is_readable(vm, slot_get_pointer(fp + pc->a), pc->offset, &cell) &&
           (read_128(cell, fp + pc->to), true);
}

HANDLER OPERATION(Poke) {
    uint8_t *state;
    return is_readable(vm, slot_get_pointer(fp + pc->b), pc->offset, &state) &&
           (*state = (uint8_t)fp[pc->a].u64, true);
}

HANDLER OPERATION(OffsetK) {
    return move_pointer(vm, slot_get_pointer(fp + pc->a), (uint64_t)(int64_t)pc->c, pc->offset,
                        fp + pc->to) ||
           move_pointer_slow_path(vm, pc, fp + pc->a, pc->c, fp + pc->to);
}

HANDLER uint32_t get_element_offset(const Instr *pc, uint64_t index) {
    return pc->offset + (uint32_t)index * pc->element.stride;
}

HANDLER OPERATION(Element) {
    Pointer owner = slot_get_pointer(fp + pc->a);
    uint64_t index = fp[pc->b].u64;
    if (UNLIKELY(index >= pc->element.length || !pointer_designates(owner)))
        return op_ElementSlowPath(vm, pc, fp);
    uint64_t key = owner.key + ((uint64_t)pc->element.subobject_id << KEY_SUBOBJECT_SHIFT);
    slot_set_pointer(
        fp + pc->to,
        (Pointer){key, (pointer_get_offset(owner) + get_element_offset(pc, index)) | index << 32});
    return true;
}

/* Whether `index` is within bounds. May set KEY_DESIGNATES in a past-the-end `*pointer`. */
HANDLER bool is_element_in_bounds(const Vm *vm MAYBE_UNUSED, const Instr *pc,
                                  Pointer *pointer MAYBE_UNUSED, Slot index) {
    return LIKELY(index.u64 < pc->element.length);
}

HANDLER bool is_pointer_in_bounds(const Vm *vm, const Instr *pc, Pointer *pointer, Slot index) {
    pointer->key |= KEY_DESIGNATES;
    /* If the pointer dangles, the access that follows detects it. */
    uint32_t length = object_get_node(vm, *pointer)->length;
    if (length == LENGTH_IN_BLOCK) length = block_get_unchecked(vm, *pointer)->length;
    return LIKELY(index.i64 >= (int32_t)pc->element.length &&
                  pointer_get_index(*pointer) + index.u64 < length);
}

#define SUBSCRIPTED_LOAD(Form, form, kind)                                             \
    HANDLER OPERATION(Load##Form##kind) {                                              \
        Pointer pointer = slot_get_pointer(fp + pc->a);                                \
        Slot index = fp[pc->b];                                                        \
        uint8_t *cell;                                                                 \
        if (!is_##form##_in_bounds(vm, pc, &pointer, index) ||                         \
            !is_readable(vm, pointer, get_element_offset(pc, index.u64), &cell) ||     \
            UNLIKELY(*cell != STATE_READY))                                            \
            return access_##form##_slow_path(vm, pc, fp, fp + pc->a, index.i64, NULL); \
        return read_##kind(cell, fp + pc->to), true;                                   \
    }

#define SUBSCRIPTED_STORE(Form, form, size)                                                  \
    HANDLER OPERATION(Store##Form##size) {                                                   \
        Pointer pointer = slot_get_pointer(fp + pc->b);                                      \
        Slot index = fp[pc->c];                                                              \
        uint8_t *cell;                                                                       \
        if (!is_##form##_in_bounds(vm, pc, &pointer, index) ||                               \
            !is_writable(vm, pointer, get_element_offset(pc, index.u64), &cell) ||           \
            UNLIKELY(!*cell))                                                                \
            return access_##form##_slow_path(vm, pc, fp, fp + pc->b, index.i64, fp + pc->a); \
        return write_##size(cell, fp + pc->a), true;                                         \
    }

// clang-format off
#define SUBSCRIPTED(Form, form) \
    SUBSCRIPTED_LOAD(Form, form, I8)   SUBSCRIPTED_LOAD(Form, form, U8)  SUBSCRIPTED_STORE(Form, form, 8)  \
    SUBSCRIPTED_LOAD(Form, form, I16)  SUBSCRIPTED_LOAD(Form, form, U16) SUBSCRIPTED_STORE(Form, form, 16) \
    SUBSCRIPTED_LOAD(Form, form, I32)  SUBSCRIPTED_LOAD(Form, form, U32) SUBSCRIPTED_STORE(Form, form, 32) \
    SUBSCRIPTED_LOAD(Form, form, 64)   SUBSCRIPTED_STORE(Form, form, 64) \
    SUBSCRIPTED_LOAD(Form, form, 128)  SUBSCRIPTED_STORE(Form, form, 128)
SUBSCRIPTED(Element, element)
SUBSCRIPTED(At, pointer)
// clang-format on

#define TEST_WITH(name, test, right)                                \
    HANDLER TRANSFER(name) {                                        \
        Slot result;                                                \
        calculate_##test(point->fp[point->pc->a], right, &result);  \
        return branch_if(vm, point, result.u64 == point->pc->when); \
    }

#define COUNTED_WITH(name, step, test)                                             \
    HANDLER TRANSFER(name) {                                                       \
        Slot *counter = point->fp + point->pc->a;                                  \
        return calculate_##step(*counter, (Slot){.i64 = point->pc->c}, counter) && \
               op_##test(vm, point);                                               \
    }

#define CHAIN_WITH(name, first, second, right, last)                 \
    HANDLER OPERATION(name) {                                        \
        Slot intermediate;                                           \
        return calculate_##first(fp[pc->a], right, &intermediate) && \
               calculate_##second(intermediate, last, fp + pc->to);  \
    }
#define CHAIN_WITH_SS(name, first, second) CHAIN_WITH(name, first, second, fp[pc->b], fp[pc->c])
#define CHAIN_WITH_KS(name, first, second) CHAIN_WITH(name, first, second, pc->constant, fp[pc->b])
#define CHAIN_WITH_SK(name, first, second) CHAIN_WITH(name, first, second, fp[pc->b], pc->constant)
#define CHAIN_WITH_KK(name, first, second) \
    CHAIN_WITH(name, first, second, pc->constant, instr_get_second_constant(pc))

#define OP(...)
#define CHAIN(first, second, form) CHAIN_WITH_##form(first##second##form, first, second)
#define TEST(name)                                     \
    TEST_WITH(If##name, name, point->fp[point->pc->b]) \
    TEST_WITH(If##name##K, name, point->pc->constant)
#define COUNTED(step, test) \
    COUNTED_WITH(step##If##test, step, If##test) COUNTED_WITH(step##If##test##K, step, If##test##K)
#include "bytecode/opcodes.def"
#undef OP

HANDLER TRANSFER(IfPointer) {
    Pointer pointer = slot_get_pointer(point->fp + point->pc->a);
    bool is_null = pointer_is_null(pointer);
    if (UNLIKELY(pointer_may_be_weak(pointer)) &&
        !pointer_compare_equal(vm, pointer, (Pointer){0}, &(bool){0}))
        return false;
    return branch_if(vm, point, is_null != point->pc->when);
}

HANDLER TRANSFER(IfPointerEq) {
    Pointer a = slot_get_pointer(point->fp + point->pc->a),
            b = slot_get_pointer(point->fp + point->pc->b);
    bool is_equal;
    if (LIKELY(compare_fast_path(a, b, &is_equal)))
        return branch_if(vm, point, is_equal == point->pc->when);
    bool slow_path_result;
    return pointer_compare_equal(vm, a, b, &slow_path_result) &&
           branch_if(vm, point, slow_path_result == point->pc->when);
}

HANDLER TRANSFER(NextIfEq) {
    Slot *iterator = point->fp + point->pc->a;
    if (!move_pointer(vm, slot_get_pointer(iterator), 1, (uint32_t)point->pc->c, iterator) &&
        !move_pointer_slow_path(vm, point->pc, iterator, 1, iterator))
        return false;
    return op_IfPointerEq(vm, point);
}

HANDLER TRANSFER(IfAndK) {
    return branch_if(vm, point,
                     !(point->fp[point->pc->a].u64 & point->pc->constant.u64) != point->pc->when);
}

HANDLER Slot *get_baseline_slot(const Instr *pc, const Slot *fp) {
    return frame_get_header(fp)->caller + pc->offset;
}

HANDLER OPERATION(Import) { return fp[pc->to] = *get_baseline_slot(pc, fp), true; }
HANDLER OPERATION(Import2) { return move_pair(fp + pc->to, get_baseline_slot(pc, fp)), true; }
HANDLER OPERATION(Export) { return *get_baseline_slot(pc, fp) = fp[pc->a], true; }
HANDLER OPERATION(Export2) { return move_pair(get_baseline_slot(pc, fp), fp + pc->a), true; }

HANDLER TRANSFER(Leave) {
    const FrameHeader *header = frame_get_header(point->fp);
    vm->run.fuel -= point->pc->steps;
    *point = (ExecutionPoint){header->call + point->pc->jump, header->caller};
    return true;
}

#endif

/* control.h: the handlers for jumps, calls and returns. A bytecode call does not recurse in C. */
#ifndef INTERP_OPS_CONTROL_H
#define INTERP_OPS_CONTROL_H

#include "interp/ops/dynamic.h"
#include "interp/ops/memory.h"
#include "interp/tier.h"

/* Each returns the next execution point, whose `pc` is NULL on failure. */
ExecutionPoint call_function(Vm *vm, ExecutionPoint point, Function *function);
ExecutionPoint call_virtual(Vm *vm, ExecutionPoint point);
ExecutionPoint call_indirect(Vm *vm, ExecutionPoint point);
/* Pushes a frame whose arguments are at `args`, to return to the instruction after `point`. */
ExecutionPoint enter_code(Vm *vm, ExecutionPoint point, Slot *args, const Code *code);
/* Returns the baseline code of `function`, compiling it on first use; NULL on failure. */
const Code *function_get_code(Vm *vm, Function *function, Loc use);
OPERATION(Method);
OPERATION(Receiver);
OPERATION(Builtin);
OPERATION(IsManifest);

HANDLER bool transfer_control(ExecutionPoint *point, ExecutionPoint next) {
    if (UNLIKELY(!next.pc)) return false;
    *point = next;
    return true;
}

HANDLER bool charge_steps(Vm *vm, const Slot *fp, int64_t steps) {
    return LIKELY((vm->run.fuel -= steps) >= 0) || refuel_in_frame(vm, fp);
}

HANDLER TRANSFER(Jump) {
    return charge_steps(vm, point->fp, point->pc->steps) && (point->pc += point->pc->jump, true);
}
HANDLER TRANSFER(Case) { return op_Jump(vm, point); }
HANDLER bool branch_if(Vm *vm, ExecutionPoint *point, bool is_taken) {
    return is_taken ? op_Jump(vm, point) : (++point->pc, true);
}
HANDLER TRANSFER(JumpIf) { return branch_if(vm, point, point->fp[point->pc->a].u64); }
HANDLER TRANSFER(JumpUnless) { return branch_if(vm, point, !point->fp[point->pc->a].u64); }

HANDLER TRANSFER(Loop) {
    uint32_t hotness = (uint32_t)point->pc->a;
    if (UNLIKELY(hotness >= vm->run.hot_threshold))
        return transfer_control(point, tier_enter_loop(vm, *point));
    ((Instr *)point->pc)->a = (int32_t)(hotness + 1);
    return op_Jump(vm, point);
}

HANDLER TRANSFER(Switch) {
    const CaseTable *table = point->pc->cases;
    Slot value = point->fp[point->pc->a];
    uint64_t index = value.u64 - (uint64_t)table->dense_low;
    point->pc += 1 + (index < table->dense_count ? table->dense[index]
                                                 : case_table_lookup(table, value.i64));
    return op_Jump(vm, point);
}

HANDLER Slot *get_call_arguments(ExecutionPoint point) {
    return point.fp + point.pc->a + FRAME_HEADER_SLOTS;
}

HANDLER void push_frame(Vm *vm, ExecutionPoint *point, Slot *fp, const Code *code) {
    vm->run.depth_left -= point->pc->levels + 1U;
    *frame_get_header(fp) = (FrameHeader){point->pc, point->fp, code};
    *point = (ExecutionPoint){code->instrs, fp};
}

HANDLER bool has_depth_for(const Vm *vm, const Instr *call, const Code *code) {
    return vm->run.depth_left > call->levels + code->inline_depth;
}

HANDLER bool try_enter_code(Vm *vm, ExecutionPoint *point, const Code *code, const Instr *entry) {
    Slot *fp = get_call_arguments(*point);
    if (UNLIKELY(vm->run.fuel <= 0) || UNLIKELY(!has_depth_for(vm, point->pc, code)) ||
        UNLIKELY(!frame_fits(vm, fp, code)))
        return false;
    --vm->run.fuel;
    push_frame(vm, point, fp, code);
    point->pc = entry;
    return true;
}

/* `baseline` is the callee's baseline code, and may be NULL. */
HANDLER bool try_enter_fast_path(Vm *vm, ExecutionPoint *point, Code *baseline) {
    if (UNLIKELY(!baseline)) return false;
    const Code *code = baseline->optimized;
    if (!code || !vm->run.has_run_optimized) {
        if (baseline->hotness >= vm->run.hot_threshold) return false;
        baseline->hotness += HOTNESS_PER_CALL;
        code = baseline;
    }
    return try_enter_code(vm, point, code, code->instrs);
}

HANDLER bool is_alive_fast_path(const Vm *vm, Pointer object, uint32_t offset) {
    uint8_t *state;
    return is_readable(vm, object, offset, &state) && LIKELY(*state);
}

HANDLER bool has_live_this(const Vm *vm, ExecutionPoint point) {
    return !(point.pc->flags & FLAG_HAS_THIS) ||
           is_alive_fast_path(vm, slot_get_pointer(get_call_arguments(point)), 0);
}

HANDLER bool call_direct(Vm *vm, ExecutionPoint *point, Function *function) {
    return (has_live_this(vm, *point) && try_enter_fast_path(vm, point, function->code)) ||
           transfer_control(point, call_function(vm, *point, function));
}

HANDLER TRANSFER(Call) {
    ((Instr *)point->pc)->is_reached = true;
    return call_direct(vm, point, point->pc->function);
}

HANDLER TRANSFER(CallVirt) {
    Slot *self = get_call_arguments(*point);
    Pointer object = slot_get_pointer(self);
    const DispatchCacheEntry *cached = dispatch_cache_find(vm, object, point->pc->function);
    if (UNLIKELY(!cached)) return transfer_control(point, call_virtual(vm, *point));
    slot_set_pointer(self, dispatch_cache_apply(cached, object));
    if (LIKELY(cached->optimized && vm->run.has_run_optimized) &&
        try_enter_code(vm, point, cached->optimized, code_get_entry(cached->optimized)))
        return true;
    if (!cached->optimized && get_optimized_code(cached->overrider))
        tier_link(vm, (const Code **)&cached->optimized, get_optimized_code(cached->overrider));
    return try_enter_fast_path(vm, point, cached->overrider->code) ||
           transfer_control(point, call_function(vm, *point, cached->overrider));
}

HANDLER TRANSFER(CallIndirect) {
    Function *function = pointer_get_function(slot_get_pointer(point->fp + point->pc->a));
    if (UNLIKELY(!function || (point->pc->type && point->pc->type != function->type)))
        return transfer_control(point, call_indirect(vm, *point));
    return call_direct(vm, point, function);
}

/* Returns the caller's result slot. The step limit is checked at the next jump or call. */
HANDLER Slot *pop_frame(Vm *vm, ExecutionPoint *point) {
    const FrameHeader *header = frame_get_header(point->fp);
    const Instr *call = header->call;
    vm->run.fuel -= point->pc->steps;
    *point = (ExecutionPoint){call + 1, header->caller};
    vm->run.depth_left += call->levels + 1U;
    return point->fp + call->to;
}

HANDLER TRANSFER(Return) { return pop_frame(vm, point), true; }

HANDLER TRANSFER(Return1) {
    Slot result = point->fp[point->pc->a];
    return *pop_frame(vm, point) = result, true;
}

HANDLER TRANSFER(Return2) {
    const Slot *result = point->fp + point->pc->a;
    return move_pair(pop_frame(vm, point), result), true;
}

HANDLER TRANSFER(Fail) {
    return point->pc->diagnostic ? vm_fail(vm, point->pc->diagnostic) : vm_fail_silently(vm);
}
HANDLER TRANSFER(Halt) { return false; }

#endif

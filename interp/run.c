/* run.c: the dispatch loop, expanded from the opcode table. */
#include "interp/events.h"
#include "interp/failure.h"
#include "interp/ops/control.h"
#include "interp/ops/fused.h"
#include "interp/ops/heap.h"
#include "interp/ops/member_pointers.h"
#include "interp/ops/pointers.h"
#include "interp/unwind.h"

#if defined(__OPTIMIZE__) && !defined(CXEVAL_VERIFY)
enum { VERIFIES_CODE = false };
#else
enum { VERIFIES_CODE = true };
#endif

HANDLER TRANSFER(Throw) { return transfer_control(point, throw_exception(vm, *point)); }
HANDLER TRANSFER(Rethrow) { return transfer_control(point, rethrow_exception(vm, *point)); }
HANDLER TRANSFER(Resume) { return transfer_control(point, resume_unwinding(vm)); }

#define RUN_PURE(name)                                              \
    if (UNLIKELY(!op_##name(vm, point.pc, point.fp))) goto stopped; \
    ++point.pc;
#define RUN_CHECK RUN_PURE
#define RUN_EFFECT RUN_PURE
#define RUN_THROWS(name) \
    if (!transfer_control(&point, op_##name(vm, point))) goto stopped;
#define RUN_JUMP(name) \
    if (UNLIKELY(!op_##name(vm, &point))) goto stopped;
#define RUN_BRANCH RUN_JUMP
#define RUN_CALL RUN_JUMP
#define RUN_CASE RUN_JUMP
#define RUN_SWITCH RUN_JUMP
#define RUN_EXIT RUN_JUMP

/* Runs until an instruction halts or fails, and returns its execution point. */
static __attribute__((noinline)) ExecutionPoint dispatch(Vm *vm, ExecutionPoint point) {
    static const void *const handlers[OPCODE_COUNT] = {
#define NODE(...)
#define OP(name, ...) &&run_##name,
#include "bytecode/opcodes.def"
#undef OP
    };
    goto *handlers[point.pc->op];
#define NODE(...)
#define OP(name, flow, ...) run_##name : RUN_##flow(name) goto *handlers[point.pc->op];
#include "bytecode/opcodes.def"
#undef OP
stopped:
    return point;
}

bool vm_run_one(Vm *vm, const Instr *instr, Slot *frame) {
    const Instr code[] = {*instr, {OPC_Halt}};
    return dispatch(vm, (ExecutionPoint){code, frame}).pc != code;
}

Code *validate_code(Vm *vm, Code *code) {
    if (!code) return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_cannot_compile, {0})), NULL;
    uint32_t index;
    const char *violation = VERIFIES_CODE || vm->options.cross_checks
                                ? code_verify(&vm->compiler_scratch, code, &index)
                                : NULL;
    if (!violation) return code;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_unsound_code, arg_string(violation),
                                   arg_string(instr_get_info(&code->instrs[index])->name),
                                   arg_unsigned(index)));
    return NULL;
}

bool vm_run(Vm *vm, const Code *code, Pointer argument, Slot *result) {
    static const Instr entry[] = {{OPC_Call}, {OPC_Halt}};
    Slot *fp = frame_allocate(vm, NULL, code);
    if (!fp) return false;
    slot_set_pointer(fp, argument);
    *frame_get_header(fp) = (FrameHeader){entry, result, code};
    vm->run.depth_left = vm->program->context->limits.call_depth;
    for (ExecutionPoint point = {code->instrs, fp};;) {
        point = dispatch(vm, point);
        if (point.pc->op == OPC_Halt) return vm_charge_steps(vm, 0);
        if (point.pc->op == OPC_Resume) point = get_unwinding_point(point.pc - 1);
        ExecutionPoint landing_pad = recover_from_speculation(vm, point);
        if (!landing_pad.pc) return failure_add_call_stack(vm, point), false;
        point = landing_pad;
    }
}

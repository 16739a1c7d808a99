/* frame.h: the VM's stack.
 *
 * A frame never moves, so the stack grows by segments. A call's arguments become the start of the
 * callee's frame in place, unless it needs a new segment. */
#ifndef INTERP_FRAME_H
#define INTERP_FRAME_H

#include "bytecode/code.h"
#include "interp/vm.h"

typedef struct FrameHeader {
    const Instr *call; /* its `to` receives the result; execution resumes after it */
    Slot *caller;
    const Code *code;
} __attribute__((may_alias)) FrameHeader;

_Static_assert(sizeof(FrameHeader) <= FRAME_HEADER_SLOTS * sizeof(Slot),
               "FRAME_HEADER_SLOTS must hold a FrameHeader");

/* A program counter and frame pointer. */
typedef struct ExecutionPoint {
    const Instr *pc;
    Slot *fp;
} ExecutionPoint;

static inline FrameHeader *frame_get_header(const Slot *fp) {
    return (FrameHeader *)(fp - FRAME_HEADER_SLOTS);
}
static inline const Code *execution_point_get_code(ExecutionPoint point) {
    return frame_get_header(point.fp)->code;
}
static inline bool execution_point_is_outermost(ExecutionPoint point) {
    return frame_get_header(point.fp)->call[1].op == OPC_Halt;
}
/* Returns the call that pushed the frame of `point`. For a destructor called by unwinding, returns
 * the point that is being unwound. */
ExecutionPoint execution_point_get_caller(ExecutionPoint point);
/* Only for baseline code. */
static inline const InstrMetadata *execution_point_get_metadata(ExecutionPoint point) {
    return &execution_point_get_code(point)
                ->metadata[point.pc - execution_point_get_code(point)->instrs];
}
static inline Loc execution_point_get_loc(ExecutionPoint point) {
    return execution_point_get_code(point)->metadata ? execution_point_get_metadata(point)->loc
                                                     : NO_LOC;
}
/* Returns the innermost frame of a function with `role`; its `pc` is NULL if there is none. */
ExecutionPoint execution_point_find_role(ExecutionPoint point, FunctionRole role);

static inline bool frame_fits(const Vm *vm, const Slot *fp, const Code *code) {
    return LIKELY((uintptr_t)fp >= (uintptr_t)vm->run.stack_start) &&
           LIKELY((uintptr_t)fp + code->frame_slots * sizeof(Slot) <= (uintptr_t)vm->run.stack_end);
}
/* Allocates a frame for `code`, whose arguments are at `fp` (NULL for the outermost frame), and
 * copies them if a new segment is needed. Returns NULL at the memory limit. */
Slot *frame_allocate(Vm *vm, Slot *fp, const Code *code);
void stack_release(Vm *vm);

/* Fails the evaluation and returns NULL if `code` is NULL because compilation failed. Unoptimized
 * builds also run the verifier. */
Code *validate_code(Vm *vm, Code *code);
/* Runs `code` in the running evaluation. `result` has MAX_SCALAR_SLOTS slots. */
bool vm_run(Vm *vm, const Code *code, Pointer argument, Slot *result);
/* Runs one instruction, which must neither jump nor read the frame header. */
bool vm_run_one(Vm *vm, const Instr *instr, Slot *frame);
/* Checks the step limit and cancellation once `fuel` is negative. */
COLD bool refuel_in_frame(Vm *vm, const Slot *fp);

#endif

#include "interp/frame.h"

#include "interp/allocate.h"
#include "interp/unwind.h"

struct Segment {
    Segment *previous, *next;
    size_t slot_count;
    Slot slots[];
};

enum { FIRST_SEGMENT_SLOTS = 2048, MAX_SEGMENT_SLOTS = 1 << 20, STEPS_BETWEEN_POLLS = 1 << 14 };

ExecutionPoint execution_point_get_caller(ExecutionPoint point) {
    const FrameHeader *header = frame_get_header(point.fp);
    return header->call[1].op == OPC_Resume ? get_unwinding_point(header->call)
                                            : (ExecutionPoint){header->call, header->caller};
}

ExecutionPoint execution_point_find_role(ExecutionPoint point, FunctionRole role) {
    for (; !execution_point_is_outermost(point); point = execution_point_get_caller(point)) {
        const Function *function = execution_point_get_code(point)->function;
        if (function && function->role == role) return point;
    }
    return (ExecutionPoint){0};
}

static void free_segments(Vm *vm, Segment *segment) {
    while (segment) {
        Segment *next = segment->next;
        vm->memory_used -= segment->slot_count * sizeof(Slot);
        memory_free(vm->memory, segment);
        segment = next;
    }
}

static Segment *get_next_segment(Vm *vm, Segment *previous, size_t min_slots) {
    Segment **link = previous ? &previous->next : &vm->cached_segment, *segment = *link;
    *link = NULL;
    if (!segment || segment->slot_count < min_slots) {
        free_segments(vm, segment);
        size_t count = previous ? 2 * previous->slot_count : FIRST_SEGMENT_SLOTS;
        if (count > MAX_SEGMENT_SLOTS) count = MAX_SEGMENT_SLOTS;
        if (count < min_slots) count = min_slots;
        if (!vm_reserve_memory(vm, count * sizeof(Slot))) return NULL;
        segment = memory_resize(vm->memory, NULL, sizeof *segment + count * sizeof(Slot));
        *segment = (Segment){.previous = previous, .slot_count = count};
    }
    if (previous) previous->next = segment;
    return segment;
}

static void use_segment(Vm *vm, Segment *segment) {
    vm->run.segment = segment;
    vm->run.stack_start = segment->slots;
    vm->run.stack_end = segment->slots + segment->slot_count;
}

static bool segment_contains(const Segment *segment, const Slot *fp) {
    return (uintptr_t)fp - (uintptr_t)segment->slots <= segment->slot_count * sizeof(Slot);
}

/* A return does not update the current segment, so this function first finds the one that contains
 * `fp`. */
Slot *frame_allocate(Vm *vm, Slot *fp, const Code *code) {
    Segment *segment = vm->run.segment;
    while (segment && segment->previous && !(fp && segment_contains(segment, fp)))
        segment = segment->previous;
    if (segment) {
        use_segment(vm, segment);
        Slot *new_fp = fp ? fp : segment->slots + FRAME_HEADER_SLOTS;
        if (frame_fits(vm, new_fp, code)) return new_fp;
    }
    segment = get_next_segment(vm, segment,
                               code->frame_slots + 2 * (size_t)FRAME_HEADER_SLOTS + POINTER_SLOTS);
    if (!segment) return NULL;
    use_segment(vm, segment);
    Slot *new_fp = segment->slots + FRAME_HEADER_SLOTS;
    if (fp) memcpy(new_fp, fp, code->argument_slots * sizeof(Slot));
    return new_fp;
}

void stack_release(Vm *vm) {
    Segment *first = vm->run.segment;
    if (!first) return;
    while (first->previous) first = first->previous;
    if (!vm->cached_segment && first->slot_count == FIRST_SEGMENT_SLOTS) {
        vm->cached_segment = first;
        first = first->next;
        vm->cached_segment->next = NULL;
    }
    free_segments(vm, first);
}

static bool vm_refuel(Vm *vm) {
    Evaluation *run = &vm->run;
    uint64_t deficit = -(uint64_t)run->fuel;
    if (deficit > run->steps_left)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_step_limit,
                                              arg_unsigned(vm->program->context->limits.steps)));
    run->steps_left -= deficit;
    run->fuel =
        run->steps_left < STEPS_BETWEEN_POLLS ? (int64_t)run->steps_left : STEPS_BETWEEN_POLLS;
    run->steps_left -= (uint64_t)run->fuel;
    if (!vm->options.should_cancel || !vm->options.should_cancel(vm->options.user)) return true;
    run->has_run_optimized = false;
    return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_cancelled, {0}));
}

bool refuel_in_frame(Vm *vm, const Slot *fp) {
    vm->run.polled_function = frame_get_header(fp)->code->function;
    return vm_refuel(vm);
}

bool vm_charge_steps(Vm *vm, uint64_t steps) {
    vm->run.fuel -= (int64_t)(steps < UINT32_MAX ? steps : UINT32_MAX);
    return vm->run.fuel >= 0 || vm_refuel(vm);
}

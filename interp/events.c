#include "interp/events.h"

#include "bytecode/compile/compile.h"
#include "interp/global.h"
#include "interp/observe.h"

static void count_steps(Vm *vm) {
    uint64_t step_count = vm_get_step_count(vm);
    vm->observation.steps += step_count - vm->run.steps_observed;
    vm->run.steps_observed = step_count;
}

static void write_protect_block(Vm *vm, uint32_t block_id) {
    Block *block = &vm->blocks.items[block_id];
    if (block->write_key == NO_ACCESS) return;
    block->write_key = NO_ACCESS;
    vec_push(vm->memory, &vm->observation.protected_blocks, block_id);
}

/* A store then takes the slow path, which finds that the block belongs to another evaluation. */
static void write_protect_blocks(Vm *vm) {
    const Global *global = vm->run.global;
    for (uint32_t i = 0; i < vm->run.blocks.count; ++i)
        write_protect_block(vm, vm->run.blocks.items[i]);
    if (global && global->state) write_protect_block(vm, global->state->block);
    vm->observation.is_write_protecting = true;
}

static void remove_write_protection(Vm *vm) {
    BlockList *protected_blocks = &vm->observation.protected_blocks;
    while (protected_blocks->count) {
        Block *block = &vm->blocks.items[vec_pop(protected_blocks)];
        block->write_key = block->read_key;
    }
    vm->observation.is_write_protecting = false;
}

void observe_interruption(Vm *vm) {
    if (!vm->observation.is_reporting)
        count_steps(vm);
    else if (!vm->observation.is_write_protecting)
        write_protect_blocks(vm);
}

/* Returns false if the observer cancels the evaluation. */
static bool report_event(Vm *vm, Event event) {
    if (vm->observation.is_reporting || vm->run.is_unobserved) return true;
    count_steps(vm);
    event.function = event.frame.vm ? frame_get_function(event.frame) : NULL;
    event.global = vm->run.global;
    event.is_tentative = (vm->run.flags & EVAL_QUIET) != 0;
    event.steps = vm->observation.steps;
    event.memory = vm->memory_used;
    vm->observation.is_reporting = true;
    bool should_continue = vm->options.observe(vm->options.user, &event);
    vm->observation.is_reporting = false;
    remove_write_protection(vm);
    while (vm->observation.copies.count) value_release(vec_pop(&vm->observation.copies));
    return should_continue;
}

static bool report_or_cancel(Vm *vm, Event event) {
    return report_event(vm, event) || vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_cancelled, {0}));
}

bool observe_begin(Vm *vm, Loc loc) { return report_or_cancel(vm, (Event){EVENT_BEGIN, loc}); }

static void report_failure(Vm *vm, Frame frame, Loc loc) {
    const Failure *failure = &vm->run.failure;
    if (failure->reason == REASON_NONE || failure->reason == REASON_CANCELLED ||
        vm->run.is_failure_observed)
        return;
    Diagnostic *diagnostic = failure->diagnostic;
    if (diagnostic && !diagnostic->loc) diagnostic->loc = loc;
    vm->run.is_failure_observed = true;
    report_event(vm, (Event){EVENT_FAILURE, loc, frame, .failure = diagnostic});
}

void observe_failure(Vm *vm, ExecutionPoint point) {
    report_failure(vm, (Frame){vm, point.pc, point.fp}, execution_point_get_loc(point));
}

void observe_end(Vm *vm, Loc loc) {
    report_failure(vm, (Frame){0}, loc);
    vm->run.is_unobserved = false;
    report_event(vm, (Event){EVENT_END, loc});
}

void observe_unwinding(Vm *vm, ExecutionPoint point) {
    if (execution_point_get_code(point)->function)
        report_event(
            vm, (Event){EVENT_UNWIND, execution_point_get_loc(point), {vm, point.pc, point.fp}});
}

static Event make_point_event(const ObservationPoint *observation_point) {
    static const EventKind kinds[] = {[OBSERVATION_ENTRY] = EVENT_CALL,
                                      [OBSERVATION_RETURN] = EVENT_RETURN,
                                      [OBSERVATION_STATEMENT] = EVENT_STATEMENT,
                                      [OBSERVATION_BRANCH] = EVENT_BRANCH,
                                      [OBSERVATION_CASE] = EVENT_BRANCH};
    return (Event){kinds[observation_point->kind], observation_point->loc,
                   .outcome = observation_point->outcome,
                   .outcome_count = observation_point->outcome_count};
}

OPERATION(Observe) {
    const ObservationPoint *observation_point = pc->observation_point;
    if (observation_point->kind == OBSERVATION_PAUSE ||
        observation_point->kind == OBSERVATION_RESUME) {
        if (vm->observation.is_reporting) return true;
        if (observation_point->kind == OBSERVATION_PAUSE) count_steps(vm);
        vm->run.steps_observed = vm_get_step_count(vm);
        vm->run.is_unobserved = observation_point->kind == OBSERVATION_PAUSE;
        return true;
    }
    const FrameHeader *header = frame_get_header(fp);
    Event event = make_point_event(observation_point);
    event.frame = (Frame){vm, pc, fp};
    if (observation_point->kind == OBSERVATION_BRANCH)
        event.outcome = !fp[header->code->operands_start + observation_point->operand].u64;
    if (observation_point->kind == OBSERVATION_ENTRY && header->call->op == OPC_CallVirt)
        event.named = header->call->function;
    return report_or_cancel(vm, event);
}

void vm_visit_points(Vm *vm, Function *function, PointVisitor *visit, void *user) {
    if (!function->body) return;
    Arena arena = {.memory = vm->memory};
    const Code *code = compile_function(&arena, &vm->compiler_scratch, function);
    for (uint32_t i = 0; code && i < code->count; ++i) {
        if (code->instrs[i].op != OPC_Observe) continue;
        Event point = make_point_event(code->instrs[i].observation_point);
        point.function = function;
        if (point.kind != EVENT_RETURN) visit(user, &point);
    }
    arena_free(&arena);
}

Progress vm_get_progress(const Vm *vm) {
    return (Progress){vm_get_step_count(vm), vm->memory_used, vm->run.polled_function};
}

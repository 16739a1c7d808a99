#include "interp/tier.h"

#include "interp/global.h"
#include "interp/ops/control.h"

struct Tiers {
    Optimizer optimizer;
    Vm *vm;
    Arena scratch;
    VEC(const Code **) links; /* to each piece of optimized code that outlives its evaluation */
};

/* Whether `pointer` points into an initialized, readable global, which never changes. */
static bool is_frozen(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    return block && block->kind == BLOCK_GLOBAL && vm_is_initialized(block->global) &&
           block->read_key != NO_ACCESS;
}

static bool has_invariant_result(const Vm *vm, const Instr *instr, const Slot *frame) {
    const OpcodeInfo *info = instr_get_info(instr);
    if (instr->op == OPC_Global) return vm_is_initialized(instr->global);
    if (instr->op < OPC_Global) return true;
    if (instr->op == OPC_Cast || instr->op == OPC_Switch) return false;
    for (unsigned i = 0; i < INPUT_COUNT; ++i) {
        if (info->inputs[i] != OPERAND_S2) continue;
        Pointer pointer = slot_get_pointer(frame + instr->inputs[i]);
        if (!pointer_is_null(pointer) && !is_frozen(vm, pointer)) return false;
    }
    return info->flow <= FLOW_CHECK && instr->op != OPC_Length && instr->op != OPC_IsComplete;
}

static bool fold_instr(Optimizer *optimizer, const Instr *instr, Slot *frame) {
    Vm *vm = ((Tiers *)optimizer)->vm;
    if (!has_invariant_result(vm, instr, frame)) return false;
    bool had_run_optimized = vm->run.has_run_optimized;
    vm->run.has_run_optimized = true;
    bool has_result = vm_run_one(vm, instr, frame);
    vm->run.has_run_optimized = had_run_optimized;
    vm->run.failure = (Failure){0};
    return has_result;
}

static Optimizer *get_optimizer(Vm *vm) {
    enum { RESERVED_SCRATCH_SIZE = 256 * 1024 };
    if (vm->tiers) return &vm->tiers->optimizer;
    Tiers *tiers = vm->tiers = ARENA_NEW(&vm->arena, Tiers);
    *tiers = (Tiers){
        {vm->program->context, &tiers->scratch, &vm->arena, fold_instr, .may_speculate = true},
        vm,
        {vm->memory}};
    arena_reserve(&tiers->scratch, RESERVED_SCRATCH_SIZE);
    return &tiers->optimizer;
}

void tier_link(Vm *vm, const Code **link, const Code *code) {
    *link = code;
    vec_push(&vm->arena, &vm->tiers->links, link);
}

/* A link to `baseline` marks code that could not be optimized. */
static void link_code(Vm *vm, const Code **link, Code *optimized, const Code *baseline) {
    if (optimized && !validate_code(vm, optimized)) optimized = NULL;
    *link = optimized ? optimized : baseline;
    if (baseline->function) tier_link(vm, link, *link);
}

const Code *tier_select_code(Vm *vm, const Instr *call, Code *baseline) {
    if (vm->run.hot_threshold == NEVER_HOT ||
        (!baseline->optimized && baseline->hotness < vm->run.hot_threshold))
        return baseline;
    if (!baseline->optimized)
        link_code(vm, &baseline->optimized,
                  optimize_function(get_optimizer(vm), &vm->arena, baseline), baseline);
    if (baseline->optimized == baseline) baseline->hotness = 0;
    if (baseline->optimized == baseline || !has_depth_for(vm, call, baseline->optimized))
        return baseline;
    vm->run.has_run_optimized = true;
    return baseline->optimized;
}

ExecutionPoint tier_enter_loop(Vm *vm, ExecutionPoint point) {
    Instr *loop = (Instr *)point.pc;
    Code *baseline = (Code *)execution_point_get_code(point);
    if (!charge_steps(vm, point.fp, loop->steps)) return (ExecutionPoint){0};
    if (!loop->optimized) {
        Arena *arena = baseline->function ? &vm->arena : &vm->scratch;
        link_code(vm, &loop->optimized, optimize_loop(get_optimizer(vm), arena, baseline, loop),
                  baseline);
    }
    const Code *code = loop->optimized;
    if (code == baseline) loop->a = 0;
    if (code == baseline || vm->run.depth_left < code->inline_depth)
        return (ExecutionPoint){loop + loop->jump, point.fp};
    /* Count toward optimizing the whole function, which is faster if it is called again. */
    baseline->hotness += HOT_THRESHOLD / 4;
    Code frame_request = {.frame_slots = FRAME_HEADER_SLOTS + code->frame_slots};
    Slot *top = point.fp + baseline->frame_slots;
    if (!frame_fits(vm, top, &frame_request) && !(top = frame_allocate(vm, top, &frame_request)))
        return (ExecutionPoint){0};
    Slot *fp = top + FRAME_HEADER_SLOTS;
    *frame_get_header(fp) = (FrameHeader){loop, point.fp, code};
    vm->run.has_run_optimized = true;
    return (ExecutionPoint){code->instrs, fp};
}

bool tier_disable_speculation(Vm *vm) {
    Tiers *tiers = vm->tiers;
    if (!tiers->optimizer.has_speculated || vm->run.needs_baseline ||
        vm->run.failure.reason == REASON_LIMIT)
        return false;
    tiers->optimizer.may_speculate = tiers->optimizer.has_speculated = false;
    tiers->optimizer.graphs = (Map){0};
    while (tiers->links.count) *vec_pop(&tiers->links) = NULL;
    return true;
}

static const char *get_outcome_name(bool succeeded) { return succeeded ? "ended" : "failed"; }

bool tier_cross_check(Vm *vm, ReferenceRun *reference_run, bool succeeded) {
    Evaluation *run = &vm->run;
    uint64_t steps = vm_get_step_count(vm);
    if (!reference_run->is_recorded) {
        *reference_run = (ReferenceRun){true, succeeded, run->needs_baseline, steps};
        return vm_fail_silently(vm);
    }
    if (!run->has_run_optimized ||
        (succeeded == reference_run->succeeded && (!succeeded || steps == reference_run->steps)))
        return true;
    bool may_fail_spuriously = reference_run->needs_baseline || run->needs_baseline ||
                               vm->tiers->optimizer.has_speculated ||
                               run->failure.reason == REASON_LIMIT;
    if (!succeeded && may_fail_spuriously) return true;
    run->has_run_optimized = false;
    run->failure = (Failure){0};
    return vm_fail(vm,
                   PARTIAL_DIAGNOSTIC(msg_optimizer_differs,
                                      arg_string(get_outcome_name(succeeded)), arg_unsigned(steps),
                                      arg_string(get_outcome_name(reference_run->succeeded)),
                                      arg_unsigned(reference_run->steps)));
}

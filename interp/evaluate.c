#include "interp/evaluate.h"

#include "interp/allocate.h"
#include "interp/events.h"
#include "interp/global.h"
#include "interp/object.h"
#include "interp/request.h"
#include "interp/result.h"
#include "interp/tier.h"
#include "interp/value.h"

Vm *vm_new(Program *program, const VmOptions *options) {
    Memory *memory = &program->context->memory;
    Vm *vm = memory_alloc(memory, sizeof *vm);
    vm->program = program;
    vm->memory = vm->arena.memory = vm->scratch.memory = vm->compiler_scratch.memory = memory;
    if (options) vm->options = *options;
#ifdef CXEVAL_CROSS_CHECK
    vm->options.cross_checks = true;
#endif
    return vm;
}

static void prepare_tables(Vm *vm) {
    vec_push(vm->memory, &vm->blocks, (Block){NO_ACCESS, NO_ACCESS});
    while (vm->subobjects.count < FIRST_SUBOBJECT_ID)
        vec_push(vm->memory, &vm->subobjects, (SubobjectNode){0});
    /* So that a small evaluation allocates nothing. */
    enum { RESERVED_SIZE = 8192 };
    arena_reserve(&vm->scratch, RESERVED_SIZE);
    arena_reserve(&vm->compiler_scratch, RESERVED_SIZE);
}

static const Code *compile_request(Vm *vm, const Request *request) {
    return validate_code(
        vm, compile_full_expression(&vm->scratch, &vm->compiler_scratch, &request->job));
}

static bool run_request(Vm *vm, const Request *request, Pointer destination, Slot *result) {
    const Code *code = compile_request(vm, request);
    bool succeeded = code && vm_run(vm, code, destination, result);
    return (!request->reference_run || tier_cross_check(vm, request->reference_run, succeeded)) &&
           succeeded;
}

static bool evaluate_integer(Vm *vm, const Request *request) {
    Slot result[MAX_SCALAR_SLOTS];
    if (!run_request(vm, request, (Pointer){0}, result) || !check_no_leaks(vm)) return false;
    *request->integer = slot_get_integer(request->job.expr->type, result);
    return true;
}

Value *move_blocks_to_value(Vm *vm, Pointer pointer) {
    BlockList *blocks = &vm->run.blocks;
    uint32_t live_count = 0, remaining_count = 0;
    for (uint32_t i = 0; i < blocks->count; ++i)
        live_count += vm->blocks.items[blocks->items[i]].kind != BLOCK_FREE;
    Value *value = memory_alloc(vm->memory, sizeof *value + live_count * sizeof *value->blocks);
    *value = (Value){vm, pointer, vm->run.formatted_text};
    vm->run.formatted_text = (StringBuffer){.memory = vm->memory};
    for (uint32_t i = 0; i < blocks->count; ++i) {
        uint32_t block_id = blocks->items[i];
        if (vm->blocks.items[block_id].kind == BLOCK_FREE)
            blocks->items[remaining_count++] = block_id;
        else
            value->blocks[value->block_count++] = block_id;
    }
    blocks->count = remaining_count;
    return value;
}

static bool evaluate_value(Vm *vm, const Request *request) {
    const Type *type = request->job.destination;
    Slot unused[MAX_SCALAR_SLOTS];
    Block *block =
        block_new(vm, BLOCK_RESULT, storage_layout_get(type ? type : request->job.expr->type), 0);
    if (!block) return false;
    Pointer pointer = block_get_pointer(block);
    if (!type) block->bytes[0] = STATE_READY;
    if (!run_request(vm, request, pointer, unused)) return false;
    if (request->flags & EVAL_ANY_RESULT
            ? !check_destruction(vm, pointer, request->job.expr->loc)
            : !check_no_leaks(vm) || !check_permitted_result(vm, pointer))
        return false;
    if (request->value) *request->value = move_blocks_to_value(vm, pointer);
    return true;
}

static bool check_global(Vm *vm, const Global *global, Pointer pointer) {
    if (!check_no_leaks(vm) || !check_permitted_result(vm, pointer)) return false;
    for (uint32_t i = 0; i < vm->run.blocks.count; ++i) {
        const Block *temporary = &vm->blocks.items[vm->run.blocks.items[i]];
        if (temporary->kind == BLOCK_GLOBAL &&
            !check_permitted_result(vm, block_get_pointer(temporary)))
            return false;
    }
    return !global->is_constexpr || check_destruction(vm, pointer, global->loc);
}

static void keep_static_temporaries(Vm *vm) {
    BlockList *blocks = &vm->run.blocks;
    uint32_t remaining_count = 0;
    for (uint32_t i = 0; i < blocks->count; ++i) {
        Block *block = &vm->blocks.items[blocks->items[i]];
        if (block->kind == BLOCK_GLOBAL)
            global_freeze(vm, block);
        else
            blocks->items[remaining_count++] = blocks->items[i];
    }
    blocks->count = remaining_count;
}

static const StorageLayout *get_global_layout(const Global *global) {
    const Expr *elements = expr_get_flexible_array_init(global->initializer);
    return elements ? storage_layout_with_flexible_array(global->type, elements->type)
                    : storage_layout_get(global->type);
}

static bool initialize_global(Vm *vm, const Request *request) {
    Global *global = request->global;
    GlobalState *state = global_get_state(vm, global);
    const StorageLayout *layout = get_global_layout(global);
    if (!state || !subobject_tree_require_root(vm, layout)) return false;
    if (state->status == GLOBAL_INITIALIZING)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_circular_initializer, arg_global(global)));
    Block *block = &vm->blocks.items[state->block];
    block_update_global(vm, block);
    if (block->root == SUBOBJECT_ID_OPAQUE || layout != storage_layout_get(global->type))
        block->root = layout->root_subobject_id;
    if (!block_allocate_bytes(vm, block)) return false;
    /* The variable's top-level const does not apply during construction. */
    if (global->type->kind == TYPE_RECORD)
        block_grant_access(block, storage_layout_get(global->type->unqualified));
    block->owner = vm->run.serial;
    state->status = GLOBAL_INITIALIZING;
    Pointer pointer = block_get_pointer(block);
    Slot unused[MAX_SCALAR_SLOTS];
    bool is_constant =
        run_request(vm, request, pointer, unused) && check_global(vm, global, pointer);
    block = &vm->blocks.items[state->block];
    if (is_constant) {
        global_freeze(vm, block);
        keep_static_temporaries(vm);
        if (vm->run.buffered_output.length && vm->options.print)
            vm->options.print(vm->options.user, string_buffer_c_str(&vm->run.buffered_output),
                              vm->run.buffered_output.length);
    } else {
        block_free_bytes(vm, block);
        block->owner = 0;
        state->status = GLOBAL_UNINITIALIZED;
    }
    return is_constant;
}

static void begin_evaluation(Vm *vm, const Request *request, uint64_t hot_threshold) {
    uint64_t steps = request->step_limit ? request->step_limit : vm->program->context->limits.steps;
    if (!++vm->last_serial) ++vm->last_serial;
    vm->run = (Evaluation){
        .steps_left = steps,
        .step_limit = steps,
        .is_unobserved = request->is_unobserved,
        .serial = vm->last_serial,
        .blocks = vm->cached_block_list,
        .flags = request->flags,
        .hot_threshold = hot_threshold,
        .global = request->global,
        .formatted_text.memory = vm->memory,
        .buffered_output.memory = vm->memory,
    };
    vm->cached_block_list = (BlockList){0};
}

static void end_evaluation(Vm *vm) {
    BlockList *blocks = &vm->run.blocks;
    while (blocks->count) block_return_to_pool(vm, vec_pop(blocks));
    vec_free(vm->memory, &vm->cached_block_list);
    vm->cached_block_list = *blocks;
    string_buffer_free(&vm->run.formatted_text);
    string_buffer_free(&vm->run.buffered_output);
    stack_release(vm);
}

static bool perform_request(Vm *vm, const Request *request) {
    if (context_stack_is_low(vm->program->context))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_native_stack_limit, {0}));
    if (request->global) return initialize_global(vm, request);
    return request->integer ? evaluate_integer(vm, request) : evaluate_value(vm, request);
}

static bool perform_observed_request(Vm *vm, const Request *request) {
    Loc loc =
        request->global && request->global->loc ? request->global->loc : request->job.expr->loc;
    bool succeeded = observe_begin(vm, loc) && perform_request(vm, request);
    observe_end(vm, loc);
    return succeeded;
}

/* Runs one attempt. Returns false if it failed in optimized code, so that it must be retried. */
static bool try_evaluation(Vm *vm, const Request *request, uint64_t hot_threshold) {
    ArenaMark mark = arena_mark(&vm->scratch);
    begin_evaluation(vm, request, hot_threshold);
    bool is_conclusive =
        (vm_is_observed(vm) && !request->is_unobserved ? perform_observed_request
                                                       : perform_request)(vm, request) ||
        !vm->run.has_run_optimized;
    if (request->formatted_text)
        string_buffer_append(request->formatted_text, string_buffer_c_str(&vm->run.formatted_text));
    end_evaluation(vm);
    arena_rewind(&vm->scratch, mark);
    return is_conclusive;
}

static bool try_evaluation_optimized(Vm *vm, const Request *request, uint64_t hot_threshold) {
    return try_evaluation(vm, request, hot_threshold) ||
           (tier_disable_speculation(vm) && try_evaluation(vm, request, hot_threshold));
}

static bool try_evaluation_cross_checked(Vm *vm, Request request) {
    EvalFlags flags = request.flags;
    request.reference_run = &(ReferenceRun){0};
    request.flags |= EVAL_QUIET;
    try_evaluation(vm, &request, NEVER_HOT);
    request.flags = flags;
    return try_evaluation_optimized(vm, &request, 0);
}

Failure evaluate_request(Vm *vm, const Request *request) {
    if (!vm->blocks.count) prepare_tables(vm);
    if (vm_is_observed(vm)) observe_interruption(vm);

    Evaluation interrupted = vm->run;
    bool may_optimize =
        vm->options.optimize && !(request->flags & (EVAL_NOT_MANIFEST | EVAL_FOLD_ADDRESSES));
    bool is_conclusive =
        may_optimize &&
        (vm->options.cross_checks ? try_evaluation_cross_checked(vm, *request)
                                  : try_evaluation_optimized(vm, request, HOT_THRESHOLD));
    if (!is_conclusive) try_evaluation(vm, request, NEVER_HOT);
    Failure failure = vm->run.failure;
    failure.failed_in_show = vm->run.is_showing;
    if (failure.diagnostic && !failure.diagnostic->loc)
        failure.diagnostic->loc = request->job.expr->loc;
    vm->run = interrupted;
    return failure;
}

ExpressionJob make_expression_job(const Expr *expr) {
    const Type *type = expr->is_glvalue ? type_get_lvalue_reference(expr->type) : expr->type;
    return (ExpressionJob){expr, type->kind == TYPE_VOID ? NULL : type};
}

Failure vm_evaluate(Vm *vm, const Expr *expr, EvalFlags flags, Value **result) {
    if (result) *result = NULL;
    return evaluate_request(vm, &(Request){make_expression_job(expr), flags, .value = result});
}

Failure vm_evaluate_integer(Vm *vm, const Expr *expr, EvalFlags flags, Uint128 *result) {
    *result = expr->kind == EXPR_INTEGER ? expr->integer : 0;
    if (expr->kind == EXPR_INTEGER) return (Failure){0};
    return evaluate_request(vm, &(Request){{expr}, flags, .integer = result});
}

Failure vm_initialize(Vm *vm, Global *global, EvalFlags flags) {
    if (vm_is_initialized(global)) return (Failure){0};
    if (!global->initializer) return (Failure){REASON_NOT_CONSTANT, true};
    return evaluate_request(vm,
                            &(Request){{global->initializer, global->type, true}, flags, global});
}

Failure vm_evaluate_and_show(Vm *vm, const CallBindings *call, const Expr *expr, const Expr *show,
                             EvalFlags flags, Value **result) {
    Request request = {make_expression_job(expr), flags, .value = result};
    request.job.within = call;
    request.job.epilogue = show;
    if (result) *result = NULL;
    return evaluate_request(vm, &request);
}

Failure vm_evaluate_within(Vm *vm, const CallBindings *call, const Expr *expr, EvalFlags flags,
                           Value **result) {
    return vm_evaluate_and_show(vm, call, expr, NULL, flags, result);
}

void value_print(StringBuffer *text, const Value *value) {
    string_buffer_append(text, string_buffer_c_str(&value->formatted_text));
}

View value_get_view(const Value *value) { return (View){value->vm, value->pointer}; }

void value_release(Value *value) {
    if (!value) return;
    for (uint32_t i = 0; i < value->block_count; ++i)
        block_return_to_pool(value->vm, value->blocks[i]);
    string_buffer_free(&value->formatted_text);
    memory_free(value->vm->memory, value);
}

View view_from_global(Vm *vm, const Global *global) {
    return (View){vm, block_get_pointer(&vm->blocks.items[global->state->block])};
}

void vm_dump_function(Vm *vm, Function *function, StringBuffer *text) {
    ArenaMark mark = arena_mark(&vm->scratch);
    const Code *code = compile_function(&vm->scratch, &vm->compiler_scratch, function);
    if (code) code_disassemble(text, code);
    arena_rewind(&vm->scratch, mark);
    const Code *baseline = function->code;
    if (get_optimized_code(function)) code_disassemble(text, get_optimized_code(function));
    for (uint32_t i = 0; baseline && i < baseline->count; ++i) {
        const Code *loop =
            baseline->instrs[i].op == OPC_Loop ? baseline->instrs[i].optimized : NULL;
        if (!loop || loop == baseline) continue;
        string_buffer_format(text, "loop %u of ", i);
        code_disassemble(text, loop);
    }
}

void vm_dump_expr(Vm *vm, const Expr *expr, StringBuffer *text) {
    ArenaMark mark = arena_mark(&vm->scratch);
    ExpressionJob job = make_expression_job(expr);
    const Code *code = compile_full_expression(&vm->scratch, &vm->compiler_scratch, &job);
    if (code) code_disassemble(text, code);
    arena_rewind(&vm->scratch, mark);
}

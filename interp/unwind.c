#include "interp/unwind.h"

#include "bytecode/compile/compile.h"
#include "interp/access.h"
#include "interp/events.h"
#include "interp/failure.h"
#include "interp/global.h"
#include "interp/handler.h"
#include "interp/ops/control.h"
#include "interp/uncaught.h"

/* The state of one throw, until its handler exits. A rethrow has its own Exception for the same
 * object. */
struct Exception {
    Instr trampoline[2]; /* the return address of destructors during unwinding; must be first */
    Exception *outer;
    Pointer object;
    Pointer caught;       /* what the handler's reference is bound to */
    Pointer converted;    /* a temporary that holds a converted pointer, or null */
    ExecutionPoint point; /* the frame that is being unwound */
    uint32_t cleanup;     /* the next cleanup to run in that frame */
    uint32_t limit;       /* subobjects from this offset on are already destroyed */
    const Slot *handler_frame;
    uint32_t handler_cleanup;
    const LandingPad *landing_pad;
};

static const ExecutionPoint failed;

ExecutionPoint get_unwinding_point(const Instr *call) { return ((const Exception *)call)->point; }

static const Cleanup *get_cleanup(ExecutionPoint point, uint32_t cleanup_index) {
    return cleanup_index ? &execution_point_get_code(point)->cleanups[cleanup_index - 1] : NULL;
}

static bool bind_handler(Vm *vm, Exception *exception) {
    const Type *thrown = object_get_type(vm, exception->object),
               *handler = exception->landing_pad->type;
    const Type *type = handler ? type_without_reference(handler)->unqualified : thrown;
    exception->caught = exception->object;
    if (type == thrown) return true;
    if (type->kind == TYPE_RECORD) return find_base(vm, &exception->caught, type->record, true);
    Slot value[MAX_SCALAR_SLOTS] = {{0}};
    if (!access_load(vm, exception->object, value)) return false;
    Pointer target = slot_get_pointer(value);
    if (type->kind == TYPE_POINTER && type->pointee->kind == TYPE_RECORD &&
        pointer_designates(target)) {
        find_base(vm, &target, type->pointee->record, true);
        slot_set_pointer(value, target);
    }
    Block *block = block_new(vm, BLOCK_TEMPORARY, storage_layout_get(type), 0);
    if (!block) return false;
    cell_write(storage_layout_get(type)->cell, block->bytes, value);
    exception->caught = exception->converted = block_get_pointer(block);
    return true;
}

/* The search phase. */

static bool find_handler(Vm *vm, Exception *exception) {
    const Type *thrown = object_get_type(vm, exception->object);
    for (ExecutionPoint point = exception->point;; point = execution_point_get_caller(point)) {
        const Cleanup *cleanup;
        for (uint32_t cleanup_index = execution_point_get_metadata(point)->cleanup;
             (cleanup = get_cleanup(point, cleanup_index)); cleanup_index = cleanup->outer) {
            if (cleanup->kind == CLEANUP_SPECULATION) return vm_fail_silently(vm);
            if (cleanup->kind == CLEANUP_TERMINATE)
                return fail_uncaught(vm, exception->object, &msg_throw_while_catching, NULL);
            for (uint32_t i = 0; i < cleanup->landing_pad_count; ++i) {
                if (!handler_matches(vm, cleanup->landing_pads[i].type, thrown)) continue;
                exception->handler_frame = point.fp;
                exception->handler_cleanup = cleanup_index;
                exception->landing_pad = &cleanup->landing_pads[i];
                return true;
            }
        }
        const Function *function = execution_point_get_code(point)->function;
        if (function && function->type->signature->is_noexcept)
            return fail_uncaught(vm, exception->object, &msg_leaves_noexcept, function);
        if (execution_point_is_outermost(point))
            return fail_uncaught(vm, exception->object, &msg_uncaught, NULL);
        if (frame_get_header(point.fp)->call[1].op == OPC_Resume)
            return fail_uncaught(vm, exception->object, &msg_throw_while_unwinding, NULL);
    }
}

/* The cleanup phase. The state bytes record which subobjects were constructed, so the tables do
 * not. */

static bool find_constructed_object(const Vm *vm, Pointer pointer, uint32_t limit, Pointer *found);

/* Sets `*found` to the subobject to destroy next. Skips array elements from offset `limit` on. */
static bool find_constructed_subobject(const Vm *vm, Pointer pointer, uint32_t limit,
                                       Pointer *found) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    const StorageLayout *layout = subobject->layout;
    if (layout->element) {
        uint32_t count = object_get_length(vm, pointer),
                 last = (limit - pointer_get_offset(pointer)) / layout->element->size;
        for (uint32_t i = count <= last ? count : last + 1; i--;)
            if (find_constructed_object(vm, object_get_element(vm, pointer, i), limit, found))
                return true;
        return false;
    }
    if (layout->type->record->is_union) return false;
    uint32_t count = storage_layout_count_members(layout, subobject->kind == SUBOBJECT_BASE);
    for (uint32_t step = 1; step <= count; ++step) {
        uint32_t index = step <= layout->first_virtual_base
                             ? layout->first_virtual_base - step
                             : count + layout->first_virtual_base - step;
        const LayoutMember *member = &layout->members[index];
        if (member->layout &&
            find_constructed_object(vm, object_get_member(pointer, member), limit, found))
            return true;
    }
    return false;
}

static bool find_constructed_object(const Vm *vm, Pointer pointer, uint32_t limit, Pointer *found) {
    const uint8_t *state = object_get_bytes(vm, pointer);
    if (!state || !*state || !object_get_node(vm, pointer)->layout->has_destructor) return false;
    if (object_get_node(vm, pointer)->layout->element || (*state & STATE_IN_CTOR_OR_DTOR))
        return find_constructed_subobject(vm, pointer, limit, found);
    *found = pointer;
    return true;
}

static Pointer get_cleanup_object(const Vm *vm, ExecutionPoint point, const Cleanup *cleanup) {
    const SubobjectAddress *address = &cleanup->object;
    Pointer base = slot_get_pointer(point.fp + address->slot);
    if (!address->subobject_id) return pointer_is_null(base) ? (Pointer){0} : base;
    return object_from_offset(vm, base.key, pointer_get_subobject_id(base) + address->subobject_id,
                              pointer_get_offset(base) + address->offset);
}

/* Sets STATE_IN_BASES in the derived objects, so that the base at `pointer` is destroyed with its
 * own dynamic type. */
static void enter_base_phase(const Vm *vm, Pointer pointer) {
    while (object_get_node(vm, pointer)->kind == SUBOBJECT_BASE) {
        pointer = object_get_parent(vm, pointer);
        *object_get_bytes(vm, pointer) |= STATE_IN_BASES;
    }
}

static ExecutionPoint call_destructor(Vm *vm, Exception *exception, Pointer object) {
    static const Code frame_request = {.frame_slots = FRAME_HEADER_SLOTS + POINTER_SLOTS};
    const Code *code = function_get_code(vm, object_get_type(vm, object)->record->destructor,
                                         execution_point_get_loc(exception->point));
    Slot *top = exception->point.fp + execution_point_get_code(exception->point)->frame_slots;
    if (!code || !(top = frame_allocate(vm, top, &frame_request))) return failed;
    exception->limit = pointer_get_offset(object);
    enter_base_phase(vm, object);
    slot_set_pointer(top + FRAME_HEADER_SLOTS, object);
    return enter_code(vm, (ExecutionPoint){exception->trampoline, exception->point.fp},
                      top + FRAME_HEADER_SLOTS, code);
}

/* Whether anything other than `ignored`, which may be NULL, keeps exception `object` alive. */
static bool is_in_use(const Vm *vm, Pointer object, const Exception *ignored) {
    if (block_find(vm, object)->ref_count) return true;
    for (int list = 0; list < 2; ++list)
        for (const Exception *exception = list ? vm->run.thrown : vm->run.caught; exception;
             exception = exception->outer)
            if (exception != ignored && exception->object.key == object.key) return true;
    return false;
}

/* Exits the innermost handler. Returns its exception object if that must now be destroyed, or
 * null. */
static Pointer leave_handler(Vm *vm) {
    Exception *exception = vm->run.caught;
    Pointer object = is_in_use(vm, exception->object, exception) ? (Pointer){0} : exception->object;
    Block *converted = block_find(vm, exception->converted);
    if (converted) block_release(vm, converted, NO_LOC);
    vm->run.caught = exception->outer;
    exception->outer = vm->run.free_exceptions;
    vm->run.free_exceptions = exception;
    return object;
}

/* Returns true if `cleanup` is complete. Otherwise `*to_destroy` must be destroyed first. */
static bool run_cleanup(Vm *vm, Exception *exception, const Cleanup *cleanup, Pointer *to_destroy) {
    if (cleanup->kind == CLEANUP_TRY) return true;
    Pointer object = cleanup->kind == CLEANUP_CATCH
                         ? vm->run.caught->object
                         : get_cleanup_object(vm, exception->point, cleanup);
    uint8_t *state = object_get_bytes(vm, object);
    if (cleanup->kind == CLEANUP_DELEGATED && state && *state) *state = STATE_ALIVE;
    bool is_still_referenced =
        cleanup->kind == CLEANUP_CATCH && is_in_use(vm, object, vm->run.caught);
    if (!is_still_referenced && find_constructed_object(vm, object, exception->limit, to_destroy))
        return false;
    if (cleanup->kind == CLEANUP_CATCH) object = leave_handler(vm);
    Block *block = block_find(vm, object);
    if (block && cleanup->kind == CLEANUP_SUBOBJECTS) memset(state, 0, object_get_size(vm, object));
    if (block && (cleanup->kind == CLEANUP_STORAGE || cleanup->kind == CLEANUP_ALLOCATION ||
                  cleanup->kind == CLEANUP_CATCH))
        block_release(vm, block, execution_point_get_loc(exception->point));
    return true;
}

static void unwind_to(Exception *exception, ExecutionPoint point) {
    exception->point = point;
    exception->cleanup = execution_point_get_metadata(point)->cleanup;
}

ExecutionPoint resume_unwinding(Vm *vm) {
    Exception *exception = vm->run.thrown;
    while (exception->point.fp != exception->handler_frame ||
           exception->cleanup != exception->handler_cleanup) {
        const Cleanup *cleanup = get_cleanup(exception->point, exception->cleanup);
        Pointer to_destroy;
        if (!cleanup) {
            if (vm_is_observed(vm)) observe_unwinding(vm, exception->point);
            unwind_to(exception, execution_point_get_caller(exception->point));
            ++vm->run.depth_left;
        } else if (run_cleanup(vm, exception, cleanup, &to_destroy)) {
            exception->cleanup = cleanup->outer;
            exception->limit = UINT32_MAX;
        } else {
            return call_destructor(vm, exception, to_destroy);
        }
    }
    return (ExecutionPoint){execution_point_get_code(exception->point)->instrs +
                                exception->landing_pad->target,
                            exception->point.fp};
}

static ExecutionPoint throw_object(Vm *vm, ExecutionPoint point, Pointer object) {
    if (!vm_require_baseline(vm)) return failed;
    Exception *exception =
        vm->run.free_exceptions ? vm->run.free_exceptions : ARENA_NEW(&vm->scratch, Exception);
    vm->run.free_exceptions = exception->outer;
    *exception =
        (Exception){{{OPC_Call}, {OPC_Resume}}, vm->run.thrown, object, .limit = UINT32_MAX};
    unwind_to(exception, point);
    if (!find_handler(vm, exception) || !bind_handler(vm, exception)) return failed;
    vm->run.thrown = exception;
    /* From here on a failure is reported in the frame that is being unwound. */
    return (ExecutionPoint){exception->trampoline + 1, point.fp};
}

static Block *get_exception_block(Vm *vm, Pointer handle) {
    Block *block = pointer_designates(handle) ? block_find(vm, handle) : NULL;
    if (block && block->kind == BLOCK_EXCEPTION && pointer_get_subobject_id(handle) == block->root)
        return block;
    return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_not_an_exception, ARG_ADDRESS(vm, handle))), NULL;
}

ExecutionPoint throw_exception(Vm *vm, ExecutionPoint point) {
    Pointer object = slot_get_pointer(point.fp + point.pc->a);
    return get_exception_block(vm, object) ? throw_object(vm, point, object) : failed;
}

ExecutionPoint rethrow_exception(Vm *vm, ExecutionPoint point) {
    if (vm->run.caught) return throw_object(vm, point, vm->run.caught->object);
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_nothing_to_rethrow, {0}));
    return failed;
}

ExecutionPoint throw_standard_exception(Vm *vm, ExecutionPoint point, StandardException which,
                                        const PartialDiagnostic *fault) {
    if (!vm_require_baseline(vm)) return failed;
    Supplier *supplier = vm->program->exception_supplier;
    Expr *thrown =
        supplier && supplier->standard_exception
            ? supplier->standard_exception(supplier, which, execution_point_get_loc(point))
            : NULL;
    if (!thrown) return vm_fail(vm, fault), failed;
    Expr *expr = ARENA_NEW(&vm->scratch, Expr);
    *expr = (Expr){EXPR_THROW, .loc = execution_point_get_loc(point),
                   .type = type_get_basic(vm->program, BASIC_VOID), .throw_ = {thrown, true}};
    const Code *code =
        compile_full_expression(&vm->scratch, &vm->compiler_scratch, &(ExpressionJob){expr});
    if (!code) return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_native_stack_limit, {0})), failed;
    Code frame_request = {.frame_slots = FRAME_HEADER_SLOTS + POINTER_SLOTS};
    Slot *top =
        frame_allocate(vm, point.fp + execution_point_get_code(point)->frame_slots, &frame_request);
    return top ? enter_code(vm, point, top + FRAME_HEADER_SLOTS, code) : failed;
}

OPERATION(Catch) {
    Exception *exception = vm->run.thrown;
    vm->run.thrown = exception->outer;
    exception->outer = vm->run.caught;
    vm->run.caught = exception;
    slot_set_pointer(fp + pc->to, exception->caught);
    return true;
}

OPERATION(EndCatch) { return slot_set_pointer(fp + pc->to, leave_handler(vm)), true; }

/* Support for std::exception_ptr and std::uncaught_exceptions. */

Pointer exception_acquire_current(Vm *vm) {
    if (!vm->run.caught) return (Pointer){0};
    ++block_find(vm, vm->run.caught->object)->ref_count;
    return vm->run.caught->object;
}

bool exception_adjust_ref_count(Vm *vm, Pointer *handle, int32_t change) {
    Block *block = get_exception_block(vm, *handle);
    if (!block) return false;
    int64_t ref_count = (int64_t)block->ref_count + change;
    if (ref_count < 0 || ref_count > UINT32_MAX)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_handle_count, arg_signed(ref_count)));
    block->ref_count = (uint32_t)ref_count;
    if (change >= 0 || is_in_use(vm, *handle, NULL)) *handle = (Pointer){0};
    return true;
}

uint32_t count_uncaught_exceptions(const Vm *vm) {
    uint32_t count = 0;
    for (const Exception *exception = vm->run.thrown; exception; exception = exception->outer)
        ++count;
    return count;
}

/* Speculative evaluation. */

static const Cleanup *find_speculation_cleanup(ExecutionPoint point) {
    const Cleanup *cleanup = get_cleanup(point, execution_point_get_metadata(point)->cleanup);
    while (cleanup && cleanup->kind != CLEANUP_SPECULATION)
        cleanup = get_cleanup(point, cleanup->outer);
    return cleanup;
}

/* Frees the storage that the frame allocated inside `speculation`, without running destructors. */
static void release_frame_storage(Vm *vm, ExecutionPoint point, const Cleanup *speculation) {
    for (const Cleanup *cleanup = get_cleanup(point, execution_point_get_metadata(point)->cleanup);
         cleanup != speculation; cleanup = get_cleanup(point, cleanup->outer)) {
        if (cleanup->kind != CLEANUP_STORAGE && cleanup->kind != CLEANUP_ALLOCATION) continue;
        Block *block = block_find(vm, get_cleanup_object(vm, point, cleanup));
        if (block) block_release(vm, block, NO_LOC);
        point.fp[cleanup->object.slot].u64 = 0;
    }
}

ExecutionPoint recover_from_speculation(Vm *vm, ExecutionPoint point) {
    Failure *failure = &vm->run.failure;
    if (vm->run.has_run_optimized || failure->reason == REASON_LIMIT ||
        failure->reason == REASON_CANCELLED)
        return failed;
    ExecutionPoint outer = point;
    const Cleanup *speculation;
    for (; !(speculation = find_speculation_cleanup(outer));
         outer = execution_point_get_caller(outer))
        if (execution_point_is_outermost(outer)) return failed;
    for (; point.fp != outer.fp; point = execution_point_get_caller(point), ++vm->run.depth_left) {
        if (vm_is_observed(vm)) observe_unwinding(vm, point);
        release_frame_storage(vm, point, NULL);
    }
    release_frame_storage(vm, outer, speculation);
    diagnostic_free(failure->diagnostic);
    *failure = (Failure){0};
    vm->run.needs_baseline = true;
    return (ExecutionPoint){
        execution_point_get_code(outer)->instrs + speculation->landing_pads->target, outer.fp};
}

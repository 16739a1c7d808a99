/* Dispatch of builtins, and those that query the evaluation itself. */
#include "interp/builtin.h"
#include "interp/builtins/internal.h"
#include "interp/unwind.h"

/* [obj.lifetime]: starts the lifetime of an aggregate, but not of its subobjects. */
static bool start_lifetime(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    Pointer pointer = get_pointer_argument(invocation, 0);
    if (!access_require_object(vm, &pointer, "construction of")) return false;
    const uint8_t *bytes = object_get_bytes(vm, pointer);
    if (bytes && *bytes != STATE_DEAD) return true;
    if (!access_reuse_storage(vm, pointer)) return false;
    *object_get_bytes(vm, pointer) = STATE_ALIVE;
    return true;
}

/* Returns the guaranteed alignment of the complete object that `pointer` points into, or 0 if there
 * is none. */
static uint64_t get_known_alignment(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    if (!block || (block->root == SUBOBJECT_ID_OPAQUE && block->kind != BLOCK_GLOBAL)) return 0;
    bool is_global = block->kind == BLOCK_GLOBAL;
    const Type *type = type_get_innermost_element(
        is_global ? block->global->type : vm->subobjects.items[block->root].layout->type);
    uint64_t natural = type_is_complete(type) ? type_align(type) : 1;
    uint64_t declared = is_global                    ? block->global->required_align
                        : block->kind == BLOCK_LOCAL ? (uint64_t)1 << block->align_log2
                                                     : 0;
    return declared > natural ? declared : natural;
}

static bool assume_aligned(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    Pointer pointer = get_pointer_argument(invocation, 0);
    uint64_t alignment = (uint64_t)get_integer_argument(invocation, 1);
    if (!is_power_of_two(alignment))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_alignment, arg_unsigned(alignment)));
    uint64_t known = get_known_alignment(vm, pointer);
    if (known && known < alignment)
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_underaligned, arg_unsigned(known), arg_unsigned(alignment)));
    uint64_t offset = known || pointer_get_subobject_id(pointer) == SUBOBJECT_ID_RAW
                          ? object_get_target_offset(vm, pointer)
                          : 0;
    uint64_t bias =
        get_argument_count(invocation) > 2 ? (uint64_t)get_integer_argument(invocation, 2) : 0;
    if ((offset - bias) % alignment)
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_misaligned, arg_unsigned(offset), arg_unsigned(alignment)));
    return set_pointer_result(invocation, pointer);
}

/* For __builtin_constant_p: only an integer address, such as null, or the start of a string literal
 * is constant. */
static bool is_constant_pointer(const Vm *vm, Pointer pointer) {
    if (!pointer_get_block_id(pointer)) return !pointer_get_function(pointer);
    const Block *block = block_find(vm, pointer);
    return block && block->kind == BLOCK_GLOBAL && block->global->kind == GLOBAL_STRING &&
           !object_get_target_offset(vm, pointer);
}

/* [meta.const.eval]: a lifetime begins when construction ends, and ends when destruction begins. */
static bool evaluate_is_within_lifetime(const Invocation *invocation) {
    const uint8_t *state =
        access_for_state(invocation->vm, get_pointer_argument(invocation, 0), "lifetime query on");
    return state &&
           set_integer_result(invocation,
                              (*state & (STATE_ALIVE | STATE_IN_CTOR_OR_DTOR)) == STATE_ALIVE);
}

static bool evaluate_is_lock_free(const Invocation *invocation) {
    const Target *target = &invocation->vm->program->target;
    uint64_t size = (uint64_t)get_integer_argument(invocation, 0);
    uint64_t max_size = target->architecture == ARCH_ARM       ? 0
                        : target->architecture == ARCH_AARCH64 ? 16
                                                               : 8;
    bool is_always = is_power_of_two(size) && size <= max_size;
    if (!is_always && invocation->id != BUILTIN_ALWAYS_LOCK_FREE)
        return vm_fail(invocation->vm,
                       PARTIAL_DIAGNOSTIC(msg_lock_free_unknown, arg_unsigned(size)));
    return set_integer_result(invocation, is_always);
}

static bool adjust_exception_ref_count(const Invocation *invocation) {
    Pointer handle = get_pointer_argument(invocation, 0);
    return exception_adjust_ref_count(invocation->vm, &handle,
                                      (int32_t)get_integer_argument(invocation, 1)) &&
           set_pointer_result(invocation, handle);
}

static bool evaluate_control_builtin(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    switch (invocation->id) {
    case BUILTIN_IS_CONSTANT_EVALUATED:
        if (vm->run.flags & EVAL_NOT_MANIFEST)
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_not_manifest));
        return set_integer_result(invocation, true);
    case BUILTIN_UNREACHABLE: return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_reached_unreachable));
    case BUILTIN_LAUNDER:
        return set_pointer_result(invocation, get_pointer_argument(invocation, 0));
    case BUILTIN_START_LIFETIME: return start_lifetime(invocation);
    case BUILTIN_IS_WITHIN_LIFETIME: return evaluate_is_within_lifetime(invocation);
    case BUILTIN_ASSUME_ALIGNED: return assume_aligned(invocation);
    case BUILTIN_CONSTANT_P:
        return set_integer_result(invocation,
                                  is_constant_pointer(vm, get_pointer_argument(invocation, 0)));
    case BUILTIN_CURRENT_EXCEPTION:
        return set_pointer_result(invocation, exception_acquire_current(vm));
    case BUILTIN_COUNT_HANDLES: return adjust_exception_ref_count(invocation);
    case BUILTIN_UNCAUGHT_EXCEPTIONS:
        return set_integer_result(invocation, count_uncaught_exceptions(vm));
    case BUILTIN_ALWAYS_LOCK_FREE:
    case BUILTIN_IS_LOCK_FREE:
    case BUILTIN_C11_IS_LOCK_FREE: return evaluate_is_lock_free(invocation);
    default:
        return set_integer_result(invocation,
                                  get_integer_argument(invocation, 0)); /* a branch hint */
    }
}

bool builtin_call(Vm *vm, const Expr *call, const Slot *args, Slot *result) {
    Invocation invocation = {vm, call->builtin.id, call, args, result};
    switch (builtin_get_family(invocation.id)) {
    case FAMILY_CONTROL: return evaluate_control_builtin(&invocation);
    case FAMILY_SHOW: return evaluate_show_builtin(&invocation);
    case FAMILY_INTEGER: return evaluate_integer_builtin(&invocation);
    case FAMILY_MEMORY: return evaluate_memory_builtin(&invocation);
    case FAMILY_FLOAT: return evaluate_float_builtin(&invocation);
    case FAMILY_MATH: return evaluate_math_builtin(&invocation);
    default:
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_run_time_builtin, arg_builtin_name(&invocation)));
    }
}

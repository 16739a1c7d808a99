#include "interp/ops/control.h"

#include "bytecode/compile/compile.h"
#include "interp/access.h"
#include "interp/builtin.h"
#include "interp/failure.h"
#include "interp/ops/heap.h"
#include "interp/ops/member_pointers.h"

static const ExecutionPoint failed;

const Code *function_get_code(Vm *vm, Function *function, Loc use) {
    if (function->code) return function->code;
    Supplier *supplier = function->origin.supplier;
    bool may_be_constexpr =
        function->is_constexpr || function->is_consteval || function->is_implicit;
    if (!function->body && !function->is_invalid && may_be_constexpr && supplier &&
        supplier->define_function)
        supplier->define_function(supplier, function, use);
    bool is_constexpr = function->is_constexpr || function->is_consteval;
    if (function->is_invalid) {
        vm_fail_silently(vm);
    } else if (!is_constexpr || !function->body) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(
                        *(is_constexpr ? &msg_undefined_function : &msg_not_constexpr_function),
                        arg_function(function)));
        if (!function->is_system)
            vm_note(vm, function->loc,
                    PARTIAL_DIAGNOSTIC(note_declared_here, arg_function(function)));
    } else if (!function->code) {
        function->code =
            validate_code(vm, compile_function(&vm->arena, &vm->compiler_scratch, function));
    }
    return function->code;
}

ExecutionPoint enter_code(Vm *vm, ExecutionPoint point, Slot *args, const Code *code) {
    if (!has_depth_for(vm, point.pc, code)) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_depth_limit,
                                       arg_unsigned(vm->program->context->limits.call_depth)));
        return failed;
    }
    if (!charge_steps(vm, point.fp, 1)) return failed;
    if (!frame_fits(vm, args, code) && !(args = frame_allocate(vm, args, code))) return failed;
    push_frame(vm, &point, args, code);
    return point;
}

static ExecutionPoint continue_with_result(ExecutionPoint point, const Slot *result) {
    memcpy(point.fp + point.pc->to, result, (size_t)point.pc->c * sizeof *result);
    return (ExecutionPoint){point.pc + 1, point.fp};
}

ExecutionPoint call_function(Vm *vm, ExecutionPoint point, Function *function) {
    Slot *args = get_call_arguments(point), result[MAX_SCALAR_SLOTS] = {{0}};
    if ((point.pc->flags & FLAG_HAS_THIS) && !access_for_call(vm, slot_get_pointer(args)))
        return failed;
    if (function->native)
        return vm_require_baseline(vm) && charge_steps(vm, point.fp, 1) &&
                       function->native->call(vm, function->native, args, result)
                   ? continue_with_result(point, result)
                   : failed;
    if (function->role == ROLE_OPERATOR_NEW || function->role == ROLE_OPERATOR_DELETE)
        return call_allocation_function(vm, point, function, args, result)
                   ? continue_with_result(point, result)
                   : failed;
    const Code *code = function_get_code(vm, function, execution_point_get_loc(point));
    if (!code) note_call_arguments(vm, function, args, execution_point_get_loc(point));
    return code ? enter_code(vm, point, args, tier_select_code(vm, point.pc, function->code))
                : failed;
}

ExecutionPoint call_virtual(Vm *vm, ExecutionPoint point) {
    Pointer object = slot_get_pointer(get_call_arguments(point));
    Function *function = point.pc->function;
    if (!function) {
        const Type *type = object_get_type(vm, object);
        if (type->kind != TYPE_RECORD || !type->record->destructor)
            return (ExecutionPoint){point.pc + 1, point.fp};
        return call_function(vm, point, type->record->destructor);
    }
    function = find_overrider(vm, &object, function);
    if (!function) return failed;
    slot_set_pointer(get_call_arguments(point), object);
    return call_function(vm, point, function);
}

static bool have_same_signature(const Signature *a, const Signature *b) {
    if (a->param_count != b->param_count || a->result->unqualified != b->result->unqualified)
        return false;
    for (uint32_t i = 0; i < a->param_count; ++i)
        if (a->params[i] != b->params[i]) return false;
    return true;
}

ExecutionPoint call_indirect(Vm *vm, ExecutionPoint point) {
    Pointer callee = slot_get_pointer(point.fp + point.pc->a);
    Function *function = pointer_get_function(callee);
    const Type *expected = point.pc->type;
    if (function && (!expected || function->type == expected ||
                     have_same_signature(function->type->signature, expected->signature)))
        return call_function(vm, point, function);
    vm_fail(vm,
            PARTIAL_DIAGNOSTIC(*(pointer_is_null(callee) ? &msg_null_call : &msg_bad_callee), {0}));
    return failed;
}

/* Moves `object` to the `this` of the function that the member pointer calls; NULL on failure. */
static const Function *bind_method(Vm *vm, Pointer *object, const MemberPointer *member) {
    if (!find_member_owner(vm, object, member)) return NULL;
    return member->function->is_virtual ? find_overrider(vm, object, member->function)
                                        : member->function;
}

OPERATION(Method) {
    Pointer object = slot_get_pointer(fp + pc->a);
    const Function *function = bind_method(vm, &object, fp[pc->b].member);
    slot_set_pointer(fp + pc->to, pointer_from_function(function));
    return function;
}

OPERATION(Receiver) {
    Pointer object = slot_get_pointer(fp + pc->a);
    bool is_bound = bind_method(vm, &object, fp[pc->b].member);
    slot_set_pointer(fp + pc->to, object);
    return is_bound;
}

OPERATION(Builtin) {
    Slot result[MAX_SCALAR_SLOTS] = {{0}};
    if (!builtin_call(vm, pc->expr, fp + pc->a, result)) return false;
    memcpy(fp + pc->to, result, (size_t)pc->c * sizeof *result);
    return true;
}

OPERATION(IsManifest) {
    fp[pc->to].u64 = true;
    return !(vm->run.flags & EVAL_NOT_MANIFEST) ||
           vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_not_manifest, {0}));
}

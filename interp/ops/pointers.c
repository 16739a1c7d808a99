#include "interp/ops/pointers.h"

#include "interp/address.h"
#include "interp/failure.h"
#include "interp/global.h"
#include "interp/opaque.h"

static bool set_pointer_result(Slot *fp, const Instr *pc, Pointer result) {
    slot_set_pointer(fp + pc->to, result);
    return true;
}

/* With FLAG_NULLABLE it is `&*pointer`, which C allows for a null pointer. */
OPERATION(BindSlowPath) {
    if (!(pc->flags & FLAG_NULLABLE))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_reference, {0}));
    if (vm_may_fold(vm)) return set_pointer_result(fp, pc, (Pointer){0});
    return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_access, arg_string("taking the address of")));
}

OPERATION(CheckObjectSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    if (pointer_is_null(pointer)) return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_reference, {0}));
    if (pointer_get_subobject_id(pointer) < FIRST_SUBOBJECT_ID) return true;
    if (pointer_designates(pointer)) {
        /* The pointer dangles. Clang and GCC both accept that, unless the object was on the
         * heap. */
        if (!vm_require_baseline(vm)) return false;
        const Tombstone *tombstone = block_find_tombstone(vm, pointer);
        if (!tombstone || !block_kind_is_allocation(tombstone->kind)) return true;
    }
    return fail_without_storage(vm, pointer, "binding a reference to");
}

OPERATION(Global) {
    const GlobalState *state = global_get_state(vm, pc->global);
    if (!state) return false;
    Block *block = &vm->blocks.items[state->block];
    block_update_global(vm, block);
    return set_pointer_result(fp, pc, block_get_pointer(block));
}

/* All uses of one variable in an evaluation denote the same object, as do all uses of `this`. */
OPERATION(Unknown) {
    const Local *local = pc->local;
    const Type *type = type_without_reference(local->type);
    const void *identity = local->name ? (const void *)local : type;
    Pointer *cached = map_get(&vm->run.unknown_objects, identity);
    if (!cached) {
        Block *block =
            block_new_empty(vm, type == local->type ? BLOCK_UNKNOWN : BLOCK_REFERENT, type);
        if (!block) return false;
        block->name = local->name;
        block->loc = local->loc;
        cached = ARENA_NEW(&vm->scratch, Pointer);
        *cached = block_get_pointer(block);
        map_put(&vm->scratch, &vm->run.unknown_objects, identity, cached);
    }
    return set_pointer_result(fp, pc, *cached);
}

/* For an `owner` that designates no object: computes a raw pointer from the target's layout. */
static bool set_raw_member_result(Vm *vm, const Instr *pc, Slot *fp, Pointer owner,
                                  uint64_t target_offset) {
    if (pointer_is_null(owner) && (pc->flags & FLAG_NULLABLE))
        return set_pointer_result(fp, pc, owner);
    if (!vm_may_fold(vm) && !opaque_has_byte_at(vm, owner, target_offset))
        return fail_without_storage(vm, owner, "access to a subobject of");
    /* Optimized code keeps no target offsets. */
    return vm_require_baseline(vm) &&
           set_pointer_result(fp, pc, pointer_make_raw(vm, owner, target_offset));
}

OPERATION(LargeMember) {
    return set_raw_member_result(vm, pc, fp, slot_get_pointer(fp + pc->a), pc->constant.u64);
}

OPERATION(MemberSlowPath) {
    Pointer owner = pointer_resolve_opaque(vm, slot_get_pointer(fp + pc->a));
    if (!pointer_designates(owner))
        return set_raw_member_result(vm, pc, fp, owner, (uint32_t)pc->b);
    Pointer member = apply_member_offset(owner, pc);
    return set_pointer_result(fp, pc,
                              pointer_make(member.key, pointer_get_subobject_id(member),
                                           pointer_get_offset(member), (uint32_t)pc->c));
}

static bool is_unknown_referent(const Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    return block && block->kind == BLOCK_REFERENT &&
           object_get_node(vm, object_get_most_derived(vm, pointer))->kind == SUBOBJECT_ROOT;
}

OPERATION(VirtualBase) {
    static const char action[] = "conversion to a virtual base of";
    Pointer derived = slot_get_pointer(fp + pc->a);
    if (pointer_is_null(derived) && (pc->flags & FLAG_NULLABLE))
        return set_pointer_result(fp, pc, derived);
    if (!access_require_object(vm, &derived, action)) return false;
    if (!block_find(vm, derived) || is_unknown_referent(vm, derived))
        return fail_without_storage(vm, derived, action);
    const uint8_t *state = object_get_bytes(vm, derived);
    if (state && !*state) return fail_not_alive(vm, derived, action); /* [class.cdtor] */
    return set_pointer_result(fp, pc, object_get_base(vm, derived, pc->base));
}

OPERATION(Decay) {
    Pointer array = pointer_resolve_opaque(vm, slot_get_pointer(fp + pc->a));
    if (!pointer_designates(array)) return set_raw_member_result(vm, pc, fp, array, 0);
    Pointer first = object_get_element(vm, array, 0);
    const Block *block = block_find(vm, array);
    /* An array whose bound is not yet known has at least one element. */
    if (block && !block->bytes && object_get_node(vm, first)->length == LENGTH_IN_BLOCK)
        first.key |= KEY_DESIGNATES;
    return set_pointer_result(fp, pc, first);
}

OPERATION(OffsetSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    Int128 count = pc->flags & FLAG_UNSIGNED ? (Int128)fp[pc->b].u64 : fp[pc->b].i64;
    return pointer_add(vm, &pointer, pc->op == OPC_OffsetBack ? -count : count, pc->type) &&
           set_pointer_result(fp, pc, pointer);
}

OPERATION(DistanceSlowPath) {
    return pointer_subtract(vm, slot_get_pointer(fp + pc->a), slot_get_pointer(fp + pc->b),
                            pc->type, &fp[pc->to].i64);
}

OPERATION(PointerEqSlowPath) {
    bool is_equal;
    if (!pointer_compare_equal(vm, slot_get_pointer(fp + pc->a), slot_get_pointer(fp + pc->b),
                               &is_equal))
        return false;
    return fp[pc->to].u64 = is_equal, true;
}

OPERATION(PointerOrderSlowPath) {
    return pointer_compare_order(vm, slot_get_pointer(fp + pc->a), slot_get_pointer(fp + pc->b),
                                 &fp[pc->to].i64);
}

OPERATION(CompareEmpty) {
    return (pc->c ? op_PointerOrderSlowPath : op_PointerEqSlowPath)(vm, pc, fp);
}

OPERATION(PointerTestSlowPath) {
    bool is_null;
    if (!pointer_compare_equal(vm, slot_get_pointer(fp + pc->a), (Pointer){0}, &is_null))
        return false;
    return fp[pc->to].u64 = !is_null, true;
}

/* [expr.static.cast] */
static bool perform_downcast(Vm *vm, Pointer *pointer, const Expr *cast) {
    if (pointer_is_null(*pointer) && !cast->is_glvalue) return true;
    if (!access_require_object(vm, pointer, "downcast of")) return false;
    Pointer original = *pointer;
    for (uint32_t i = cast->cast.path.count; i--;) {
        if (object_cast_to_derived(vm, pointer, cast->cast.path.items[i])) continue;
        if (is_unknown_referent(vm, original))
            return fail_without_storage(vm, original, "downcast of");
        Pointer complete = object_get_most_derived(vm, original);
        const Type *target_type = cast->cast.path.items[0]->owner->type;
        const char *relation =
            pointer_get_subobject_id(complete) == pointer_get_subobject_id(original)
                ? "its most derived type is"
                : "the operand is a different base class subobject of";
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_downcast, ARG_OBJECT(vm, complete),
                                       arg_type(target_type), arg_string(relation),
                                       arg_type(object_get_type(vm, complete)->unqualified)));
        return note_object_origin(vm, original);
    }
    return true;
}

static bool cast_from_void(Vm *vm, ExecutionPoint point, Pointer *pointer, const Expr *cast) {
    if (cast->cast.needs_allocator && !vm_may_fold(vm) &&
        !execution_point_find_role(point, ROLE_ALLOCATE).pc)
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_void_cast_too_early, arg_type(cast->cast.operand->type)));
    *pointer = pointer_resolve_opaque(vm, *pointer);
    if (pointer_get_subobject_id(*pointer) < FIRST_SUBOBJECT_ID ||
        objects_have_similar_types(object_get_type(vm, *pointer), cast->type->pointee))
        return true;
    if (vm_may_fold(vm)) return *pointer = pointer_make_raw(vm, *pointer, 0), true;
    vm_fail(vm,
            PARTIAL_DIAGNOSTIC(msg_bad_void_cast, arg_type(cast->type), ARG_OBJECT(vm, *pointer),
                               arg_type(object_get_type(vm, *pointer))));
    return note_object_origin(vm, *pointer);
}

static bool perform_reinterpret_cast(Vm *vm, const Expr *cast, const Slot *input, Slot *out) {
    const Type *from = cast->cast.operand->type, *to = cast->type;
    bool from_address = cast->is_glvalue || from->kind == TYPE_POINTER,
         to_address = cast->is_glvalue || to->kind == TYPE_POINTER;
    Pointer pointer = slot_get_pointer(input);
    bool is_number = !pointer_get_block_id(pointer) && !pointer_get_function(pointer);
    if (!vm_may_fold(vm) || from->kind == TYPE_MEMBER_POINTER ||
        (from_address && !to_address && !is_number))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_reinterpret_cast, arg_type(from), arg_type(to)));
    if (!to_address)
        slot_set_integer(to, out, type_wrap(to, from_address ? pointer.position : input->u64));
    else if (!from_address)
        slot_set_pointer(out, pointer_make_raw(vm, (Pointer){0}, input->u64));
    else
        slot_set_pointer(out, pointer_get_function(pointer) ? pointer
                                                            : pointer_make_raw(vm, pointer, 0));
    return true;
}

OPERATION(Cast) {
    const Expr *cast = pc->expr;
    Pointer pointer = slot_get_pointer(fp + pc->a);
    if (cast->cast.kind == CAST_REINTERPRET)
        return perform_reinterpret_cast(vm, cast, fp + pc->a, fp + pc->to);
    if (cast->cast.kind == CAST_NO_OP)
        return access_protect_volatile(vm, pointer), set_pointer_result(fp, pc, pointer);
    if (cast->cast.kind == CAST_TO_DERIVED)
        return perform_downcast(vm, &pointer, cast) && set_pointer_result(fp, pc, pointer);
    return cast_from_void(vm, (ExecutionPoint){pc, fp}, &pointer, cast) &&
           set_pointer_result(fp, pc, pointer);
}

#include "interp/ops/heap.h"

#include "interp/access.h"
#include "interp/failure.h"
#include "interp/unwind.h"

OPERATION(NewSlowPath) {
    const StorageDescriptor *descriptor = pc->storage;
    Block *block = block_new(vm, descriptor->kind == STORAGE_THROWN ? BLOCK_EXCEPTION : BLOCK_NEW,
                             descriptor->layout, 0);
    if (!block) return false;
    block->loc = descriptor->loc;
    slot_set_pointer(fp + pc->to, block_get_pointer(block));
    return true;
}

static uint64_t count_initializers(const Expr *value) {
    if (value->kind == EXPR_DATA) return value->data.count;
    return value->kind == EXPR_ARRAY ? value->array.elements.count : 0;
}

/* [expr.new]: if `count` is an invalid array length, sets `*fault` and returns true. */
static bool find_length_error(const Instr *pc, Slot count, PartialDiagnostic *fault) {
    uint64_t needed = count_initializers(pc->expr->allocation.value),
             size = type_get_size(pc->expr->type->pointee);
    uint64_t max_size =
        (uint64_t)type_wrap(type_get_size_t(pc->expr->type->program), UINT64_MAX) / 2;
    if (count.i64 < 0 || (size && count.u64 > max_size / size))
        *fault = *PARTIAL_DIAGNOSTIC(msg_negative_length, pc->flags & FLAG_UNSIGNED
                                                              ? arg_unsigned(count.u64)
                                                              : arg_signed(count.i64));
    else if (count.u64 < needed)
        *fault = *PARTIAL_DIAGNOSTIC(msg_too_few_elements, arg_unsigned(count.u64),
                                     arg_unsigned(needed));
    else
        return false;
    return true;
}

ExecutionPoint op_NewArray(Vm *vm, ExecutionPoint point) {
    const Expr *expr = point.pc->expr;
    Slot count = point.fp[point.pc->a];
    Pointer array = {0};
    PartialDiagnostic fault;
    if (!find_length_error(point.pc, count, &fault)) {
        Block *block = block_new(
            vm, BLOCK_NEW_ARRAY,
            storage_layout_get(type_get_array(expr->type->pointee, UNKNOWN_LENGTH)), count.u64);
        if (!block) return (ExecutionPoint){0};
        block->loc = expr->loc;
        array = block_get_pointer(block);
    } else if (!expr->allocation.is_nothrow) {
        return throw_standard_exception(vm, point, THROW_BAD_ARRAY_NEW_LENGTH, &fault);
    }
    slot_set_pointer(point.fp + point.pc->to, array);
    return (ExecutionPoint){point.pc + 1, point.fp};
}

/* Moves `*pointer` to the array of `count` `element`s whose storage a placement new[] reuses.
 * Returns false if there is none. */
static bool find_array(const Vm *vm, Pointer *pointer, const Type *element, uint64_t count) {
    const SubobjectNode *subobject = object_get_node(vm, *pointer);
    if (subobject->kind == SUBOBJECT_ELEMENT && !pointer_get_index(*pointer) &&
        objects_have_similar_types(subobject->layout->type, element))
        *pointer = object_get_parent(vm, *pointer);
    const StorageLayout *layout = object_get_node(vm, *pointer)->layout;
    return layout->element && objects_have_similar_types(layout->element->type, element) &&
           object_get_length(vm, *pointer) == count;
}

OPERATION(ReuseSlowPath) {
    const Type *type = pc->expr->type->pointee;
    Pointer pointer = slot_get_pointer(fp + pc->a);
    PartialDiagnostic fault;
    bool is_array = pc->expr->allocation.count != NULL;
    if (is_array && find_length_error(pc, fp[pc->b], &fault)) return vm_fail(vm, &fault);
    if (!access_require_object(vm, &pointer, "construction of")) return false;
    if (is_array ? !find_array(vm, &pointer, type, fp[pc->b].u64)
                 : !objects_have_similar_types(object_get_type(vm, pointer), type)) {
        const Type *allocated_type = is_array ? type_get_array(type, fp[pc->b].u64) : type;
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_placement, arg_type(allocated_type),
                                       ARG_OBJECT(vm, pointer),
                                       arg_type(object_get_type(vm, pointer))));
        return note_object_origin(vm, pointer);
    }
    if (!access_reuse_storage(vm, pointer)) return false;
    slot_set_pointer(fp + pc->to, pointer);
    return true;
}

static const char *const allocation_names[] = {
    [BLOCK_NEW] = "new", [BLOCK_NEW_ARRAY] = "new[]", [BLOCK_ALLOCATOR] = "std::allocator"};
static const char *const deletion_names[] = {
    [BLOCK_NEW] = "delete", [BLOCK_NEW_ARRAY] = "delete[]", [BLOCK_ALLOCATOR] = "std::allocator"};

/* [expr.delete]: returns the block if `pointer` is the result of an allocation of `kind`, or a base
 * of it. Otherwise fails the evaluation. */
static Block *find_allocation(Vm *vm, Pointer pointer, BlockKind kind) {
    Block *block = block_find(vm, pointer);
    const Tombstone *tombstone =
        block || !pointer_get_block_id(pointer) ? NULL : block_find_tombstone(vm, pointer);
    if (!block && pointer_get_block_id(pointer) && (!tombstone || tombstone->kind >= BLOCK_NEW)) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_twice, {0}));
    } else if (!block || !block_is_allocation(block) ||
               pointer_get_subobject_id(pointer) < FIRST_SUBOBJECT_ID) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_not_new, ARG_ADDRESS(vm, pointer)));
    } else if (block->kind != kind) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_mismatch, arg_string(deletion_names[kind]),
                                       arg_string(allocation_names[block->kind])));
    } else {
        const SubobjectNode *subobject = object_get_node(vm, pointer);
        bool is_first = pointer_get_offset(pointer) == subobject->first_offset;
        if (is_first && subobject->most_derived == block->root + (kind != BLOCK_NEW))
            return access_require_unprotected(vm, pointer, "deallocation of") ? block : NULL;
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_subobject, ARG_ADDRESS(vm, pointer)));
    }
    note_object_origin(vm, pointer);
    return NULL;
}

OPERATION(CheckDeleteSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    bool is_array = pc->expr->destroy.is_array;
    const Block *block = find_allocation(vm, pointer, is_array ? BLOCK_NEW_ARRAY : BLOCK_NEW);
    if (!block) return false;
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    const Function *destructor =
        subobject->kind == SUBOBJECT_BASE ? subobject->base->record->destructor : NULL;
    const Type *complete_type = vm->subobjects.items[subobject->most_derived].layout->type;
    if (subobject->kind == SUBOBJECT_BASE && (is_array || !destructor || !destructor->is_virtual)) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(*(is_array ? &msg_delete_array_base : &msg_delete_base),
                                       arg_type(complete_type), arg_type(subobject->layout->type)));
        return note_object_origin(vm, pointer);
    }
    if (destructor && complete_type->record->has_operator_delete && !pc->expr->destroy.is_global)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_own_function, arg_type(complete_type)));
    slot_set_pointer(fp + pc->to, block_get_pointer(block));
    return true;
}

OPERATION(FreeSlowPath) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    Block *block = block_find(vm, pointer);
    if (!block)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_delete_twice, {0})) ||
               note_object_origin(vm, pointer);
    block_release(vm, block, pc->loc);
    return true;
}

/* Returns the location of the call from user code into the library. */
static Loc find_user_location(const Vm *vm, ExecutionPoint point) {
    if (vm_is_quiet(vm)) return NO_LOC;
    while (!execution_point_is_outermost(point) && execution_point_get_code(point)->function &&
           execution_point_get_code(point)->function->is_system)
        point = execution_point_get_caller(point);
    return execution_point_get_loc(point);
}

static bool allocate_elements(Vm *vm, const Type *element, uint64_t bytes, Loc loc, Slot *result) {
    uint64_t size =
        type_is_object(element) && type_is_complete(element) ? type_get_size(element) : 0;
    if (!size || bytes % size)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_allocation_size, arg_unsigned(bytes),
                                              arg_type(element)));
    Block *block =
        block_new(vm, BLOCK_ALLOCATOR, storage_layout_get(type_get_array(element, UNKNOWN_LENGTH)),
                  bytes / size);
    if (!block) return false;
    block->loc = loc;
    block->bytes[0] = STATE_ALIVE;
    slot_set_pointer(result, object_get_element(vm, block_get_pointer(block), 0));
    return true;
}

bool call_allocation_function(Vm *vm, ExecutionPoint point, const Function *function,
                              const Slot *args, Slot *result) {
    bool is_new = function->role == ROLE_OPERATOR_NEW;
    ExecutionPoint allocator =
        execution_point_find_role(point, is_new ? ROLE_ALLOCATE : ROLE_DEALLOCATE);
    if (!allocator.pc)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bare_allocation, arg_function(function)));
    if (is_new)
        return allocate_elements(vm, execution_point_get_code(allocator)->function->role_type,
                                 args->u64, find_user_location(vm, point), result);
    Block *block = find_allocation(vm, slot_get_pointer(args), BLOCK_ALLOCATOR);
    if (block) block_release(vm, block, find_user_location(vm, point));
    return block;
}

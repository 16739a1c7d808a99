#include "interp/result.h"

#include "bytecode/compile/compile.h"
#include "interp/allocate.h"
#include "interp/failure.h"
#include "interp/global.h"
#include "interp/object.h"

bool check_no_leaks(Vm *vm) {
    if (!vm->run.allocation_count) return true;
    const Block *first = NULL;
    for (uint32_t i = 0; i < vm->run.blocks.count; ++i) {
        const Block *block = &vm->blocks.items[vm->run.blocks.items[i]];
        if (block_is_allocation(block) && (!first || block->loc < first->loc)) first = block;
    }
    if (!first) return true;
    const Type *type = vm->subobjects.items[first->root].layout->type;
    if (first->kind != BLOCK_NEW) type = type_get_array(type->element, first->length);
    uint32_t other_count = vm->run.allocation_count - 1;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(*(other_count ? &msg_leaks : &msg_leak), arg_type(type),
                                   arg_unsigned(other_count)));
    if (vm->run.failure.diagnostic) vm->run.failure.diagnostic->loc = first->loc;
    const Global *global = vm->run.global;
    const Type *owner = global ? type_get_innermost_element(global->type) : NULL;
    if (owner && owner->kind == TYPE_RECORD && owner->record->destructor)
        vm_note(vm, global->loc, PARTIAL_DIAGNOSTIC(note_cannot_own_memory, {0}));
    return false;
}

static bool check_function(Vm *vm, const Function *function) {
    if (!function || !function->is_consteval || (vm->run.flags & EVAL_CONSTEVAL_RESULT))
        return true;
    return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_result_consteval, arg_function(function)));
}

/* Returns why `block` lacks static storage duration, or NULL if it has it. */
static const char *get_non_static_reason(const Block *block) {
    if (block->kind == BLOCK_REFERENT) return "its referent is unknown";
    if (block->kind == BLOCK_RESULT) return "it is a temporary";
    if (block->kind != BLOCK_GLOBAL || block->global->kind == GLOBAL_AUTOMATIC)
        return "it has automatic storage duration; declare it 'static'";
    if (block->global->frame)
        return "its lifetime is extended by an automatic variable; declare that variable 'static'";
    return block->global->is_thread_local ? "it has thread storage duration" : NULL;
}

/* [expr.const]: whether it is constexpr-referenceable from the variable being initialized. */
static bool is_in_same_frame(const Vm *vm, const Block *block) {
    const Global *variable = vm->run.global;
    return (vm->run.flags & EVAL_FRAME_ADDRESSES) && variable && variable->frame &&
           block->kind == BLOCK_GLOBAL && block->global->frame == variable->frame;
}

static bool check_pointer(Vm *vm, Pointer target) {
    if (!pointer_get_block_id(target)) return check_function(vm, pointer_get_function(target));
    const Block *block = block_find(vm, target);
    if (!block) {
        const Tombstone *tombstone = block_find_tombstone(vm, target);
        if (tombstone && tombstone->name)
            vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_result_dangles_variable, arg_name(tombstone->name)));
        else
            vm_fail(vm,
                    PARTIAL_DIAGNOSTIC(msg_result_dangles,
                                       arg_string(tombstone && tombstone->kind == BLOCK_TEMPORARY
                                                      ? "a temporary"
                                                      : "an object")));
        return note_tombstone(vm, tombstone);
    }
    if (!get_non_static_reason(block)) return true;
    if (is_in_same_frame(vm, block)) return vm->run.global->points_into_frame = true;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_result_not_static, ARG_OBJECT(vm, target),
                                   arg_string(get_non_static_reason(block))));
    return note_object_origin(vm, target);
}

static bool check_scalar(Vm *vm, Pointer pointer, const uint8_t *cell) {
    const StorageLayout *layout = object_get_node(vm, pointer)->layout;
    if (*cell != STATE_READY)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_result_uninitialized, ARG_OBJECT(vm, pointer)));
    if (!layout->has_pointer) return true;
    Slot value[MAX_SCALAR_SLOTS];
    cell_read(layout->cell, cell, value);
    if (layout->type->kind != TYPE_MEMBER_POINTER)
        return check_pointer(vm, slot_get_pointer(value));
    return !value->member || check_function(vm, value->member->function);
}

/* [expr.const]: whether its dead elements are inactive union subobjects. */
static bool may_be_sparse(const Vm *vm, Pointer array) {
    const SubobjectNode *subobject = object_get_node(vm, array);
    while (subobject->kind == SUBOBJECT_ELEMENT)
        subobject = &vm->subobjects.items[subobject->parent];
    return (vm->run.flags & EVAL_SPARSE_UNIONS) && subobject->kind == SUBOBJECT_FIELD &&
           subobject->field->owner->is_union;
}

static bool check_elements(Vm *vm, Pointer array, const uint8_t *bytes) {
    const StorageLayout *element = object_get_node(vm, array)->layout->element;
    bool is_number = element->cell != CELL_NONE && !element->has_pointer;
    bytes += STATE_SIZE;
    for (uint32_t i = 0, length = object_get_length(vm, array); i < length;
         ++i, bytes += element->size)
        if (!(is_number && *bytes == STATE_READY) && (*bytes || !may_be_sparse(vm, array)) &&
            !check_permitted_result(vm, object_get_element(vm, array, i)))
            return false;
    return true;
}

bool check_permitted_result(Vm *vm, Pointer object) {
    const SubobjectNode *subobject = object_get_node(vm, object);
    const StorageLayout *layout = subobject->layout;
    const uint8_t *bytes = object_get_bytes(vm, object);
    if (layout->cell != CELL_NONE) return check_scalar(vm, object, bytes);
    if (!*bytes) return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_result_dead, ARG_OBJECT(vm, object)));
    if (layout->element) return check_elements(vm, object, bytes);
    uint32_t count = storage_layout_count_members(layout, subobject->kind == SUBOBJECT_BASE);
    for (const LayoutMember *member = layout->members; count--; ++member) {
        if (!member->layout || (layout->type->record->is_union && !bytes[member->offset])) continue;
        if (member->field && storage_layout_is_unbounded(member->layout)) continue;
        if (!check_permitted_result(vm, object_get_member(object, member))) return false;
    }
    return true;
}

typedef struct SavedBlock {
    Block block;
    const uint8_t *bytes;
} SavedBlock;

typedef VEC(SavedBlock) Snapshot;

static void save_block(Vm *vm, Snapshot *snapshot, uint32_t block_id) {
    const Block *block = &vm->blocks.items[block_id];
    if (block->kind == BLOCK_FREE || !block->owns_bytes) return;
    vec_push(
        &vm->scratch, snapshot,
        (SavedBlock){*block, arena_copy(&vm->scratch, block->bytes, block_get_size(vm, block))});
}

/* The evaluation allocates no more blocks after this, so its free list may be left stale. */
static bool restore_block(Vm *vm, const SavedBlock *saved) {
    Block *block = &vm->blocks.items[block_get_id(&saved->block)];
    block_free_bytes(vm, block);
    *block = saved->block;
    block->owns_bytes = false;
    if (!block_allocate_bytes(vm, block)) return false;
    memcpy(block->bytes, saved->bytes, block_get_size(vm, block));
    return true;
}

static bool destroy_object(Vm *vm, Pointer object, Loc loc) {
    const StorageLayout *layout = object_get_node(vm, object)->layout;
    Slot unused[MAX_SCALAR_SLOTS];
    if (!layout->has_destructor) return true;
    const Code *code = compile_destruction(&vm->scratch, &vm->compiler_scratch, layout->type, loc);
    return vm_run(vm, code, object, unused);
}

bool check_destruction(Vm *vm, Pointer object, Loc loc) {
    bool has_destructor = object_get_node(vm, object)->layout->has_destructor;
    for (uint32_t i = 0; i < vm->run.blocks.count; ++i) {
        const Block *block = &vm->blocks.items[vm->run.blocks.items[i]];
        has_destructor |=
            block->kind == BLOCK_GLOBAL && vm->subobjects.items[block->root].layout->has_destructor;
    }
    if (!has_destructor) return check_no_leaks(vm);

    Snapshot snapshot = {0};
    save_block(vm, &snapshot, pointer_get_block_id(object));
    for (uint32_t i = 0; i < vm->run.blocks.count; ++i)
        if (vm->run.blocks.items[i] != pointer_get_block_id(object))
            save_block(vm, &snapshot, vm->run.blocks.items[i]);
    /* Mutable members may be modified before the variable is destroyed, [expr.const]. */
    if (block_find(vm, object)->kind == BLOCK_GLOBAL) object_mark_unreadable(vm, object, false);
    if (!destroy_object(vm, object, loc)) return false;
    for (uint32_t i = snapshot.count; i-- > 1;) {
        const Block *block = &snapshot.items[i].block;
        if (block->kind == BLOCK_GLOBAL &&
            !destroy_object(vm, block_get_pointer(block), block->loc))
            return false;
    }
    if (!check_no_leaks(vm)) return false;
    for (uint32_t i = 0; i < snapshot.count; ++i)
        if (!restore_block(vm, &snapshot.items[i])) return false;
    return true;
}

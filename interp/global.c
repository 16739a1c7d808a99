#include "interp/global.h"

#include "interp/allocate.h"
#include "interp/object.h"

GlobalState *global_get_state(Vm *vm, Global *global) {
    if (global->state) return global->state;
    const Block *block = block_new_global(vm, global);
    if (!block) return NULL;
    global->state = ARENA_NEW(&vm->arena, GlobalState);
    global->state->block = block_get_id(block);
    return global->state;
}

bool vm_is_initialized(const Global *global) {
    return global->state && global->state->status == GLOBAL_READY;
}

static bool can_initialize(Global *global) {
    if (!global->is_readable || global->is_weak) return false;
    Supplier *supplier = global->origin.supplier;
    if (!global->initializer && !global->is_invalid && !vm_is_initialized(global) && supplier &&
        supplier->define_global)
        supplier->define_global(supplier, global, global->loc);
    return !global->is_invalid && (global->initializer || vm_is_initialized(global));
}

bool global_has_value(Vm *vm, Global *global) {
    return can_initialize(global) && vm_initialize(vm, global, EVAL_QUIET).reason == REASON_NONE;
}

static bool note_declaration(Vm *vm, const Global *global) {
    return global->name &&
           vm_note(vm, global->loc, PARTIAL_DIAGNOSTIC(note_declared_here, arg_global(global)));
}

bool global_make_readable(Vm *vm, Global *global, const char *action) {
    if (!can_initialize(global)) {
        if (global->is_invalid) return vm_fail_silently(vm);
        const Message *message = global->is_readable                ? &msg_no_initializer
                                 : global->kind == GLOBAL_TEMPORARY ? &msg_temporary_not_constant
                                                                    : &msg_not_constexpr_variable;
        vm_fail(vm, PARTIAL_DIAGNOSTIC(*message, arg_string(action), arg_global(global)));
        return note_declaration(vm, global);
    }
    Failure cause = vm_initialize(vm, global, vm_is_quiet(vm) ? EVAL_QUIET : 0);
    if (cause.reason == REASON_NONE) return true;
    if (cause.already_reported) return vm_fail_silently(vm);
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_initializer_not_constant, arg_string(action),
                                   arg_global(global)));
    note_declaration(vm, global);
    Failure *failure = &vm->run.failure;
    if (cause.reason == REASON_LIMIT || cause.reason == REASON_CANCELLED)
        failure->reason = cause.reason;
    if (failure->diagnostic && cause.diagnostic) {
        diagnostic_add_cause(failure->diagnostic, cause.diagnostic);
        failure->diagnostic->reason = failure->reason;
    }
    return false;
}

bool global_get_referent(Vm *vm, Global *global, Pointer *referent) {
    GlobalState *state = global->state;
    if (global_has_value(vm, global)) {
        Slot value[POINTER_SLOTS];
        cell_read(CELL_128, vm->blocks.items[state->block].bytes, value);
        *referent = slot_get_pointer(value);
        return true;
    }
    if (global->is_invalid) return vm_fail_silently(vm);
    if (pointer_is_null(state->referent)) {
        Block *block = block_new_global(vm, global);
        if (!block) return false;
        block->kind = BLOCK_REFERENT;
        block->name = global->name;
        block->root = subobject_tree_get_root_or_opaque(vm, global->type->pointee);
        state->referent = block_get_pointer(block);
    }
    *referent = state->referent;
    return true;
}

static void mark_unreadable(const StorageLayout *layout, uint8_t *bytes, uint32_t length,
                            bool is_base, bool is_mutable) {
    if (!is_mutable && !layout->has_mutable) return;
    if (layout->cell != CELL_NONE && bytes[0]) bytes[0] |= STATE_UNREADABLE;
    const StorageLayout *element = layout->element;
    for (size_t i = 0; element && i < length; ++i)
        mark_unreadable(element, bytes + STATE_SIZE + i * element->size, element->length, false,
                        is_mutable);
    uint32_t count = storage_layout_count_members(layout, is_base);
    for (const LayoutMember *member = layout->members; count--; ++member)
        if (member->layout)
            mark_unreadable(member->layout, bytes + member->offset, member->layout->length,
                            member->base,
                            is_mutable || (member->field && member->field->is_mutable));
}

void object_mark_unreadable(Vm *vm, Pointer pointer, bool includes_all) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    uint32_t length = subobject->layout->element ? object_get_length(vm, pointer) : 0;
    mark_unreadable(subobject->layout, object_get_bytes(vm, pointer), length,
                    subobject->kind == SUBOBJECT_BASE, includes_all);
}

void global_freeze(Vm *vm, Block *block) {
    object_mark_unreadable(vm, block_get_pointer(block), false);
    block->owner = 0;
    block->write_key = NO_ACCESS;
    if (!block->global->is_readable) block->read_key = NO_ACCESS;
    block->global->state->status = GLOBAL_READY;
}

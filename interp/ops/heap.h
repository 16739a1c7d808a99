/* heap.h: the handlers for new and delete, and the allocation functions behind std::allocator. */
#ifndef INTERP_OPS_HEAP_H
#define INTERP_OPS_HEAP_H

#include "interp/ops/memory.h"

OPERATION(NewSlowPath);
OPERATION(ReuseSlowPath);
OPERATION(CheckDeleteSlowPath);
OPERATION(FreeSlowPath);
ExecutionPoint op_NewArray(Vm *vm, ExecutionPoint point);

/* Does the work of a replaceable operator new or operator delete, [allocator.members]. */
bool call_allocation_function(Vm *vm, ExecutionPoint point, const Function *function,
                              const Slot *args, Slot *result);

/* Fast path: a small object whose block and bytes come from the free lists. */
HANDLER OPERATION(New) {
    const StorageDescriptor *descriptor = pc->storage;
    const StorageLayout *layout = descriptor->layout;
    uint64_t memory_used = vm->memory_used + layout->size + sizeof(Block);
    if (UNLIKELY(!vm->run.free_block || !layout->root_subobject_id ||
                 !has_free_chunk(vm, layout->size) || descriptor->kind != STORAGE_NEW ||
                 memory_used > vm->program->context->limits.memory))
        return op_NewSlowPath(vm, pc, fp);
    Block *block = block_acquire(vm);
    vm->memory_used = memory_used;
    ++vm->run.allocation_count;
    *block = (Block){.bytes = pop_free_chunk(vm, layout->size),
                     .key = block->key,
                     .root = layout->root_subobject_id,
                     .owner = block->owner,
                     .kind = BLOCK_NEW,
                     .owns_bytes = true,
                     .loc = descriptor->loc};
    block_grant_access(block, layout);
    slot_set_pointer(fp + pc->to, pointer_make(block->key, layout->root_subobject_id, 0, 0));
    return true;
}

/* Fast path: reconstructs an element of a live array with its own type. */
HANDLER OPERATION(Reuse) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    uint8_t *bytes;
    if (!is_writable(vm, pointer, 0, &bytes) || subobject->kind != SUBOBJECT_ELEMENT ||
        pc->expr->allocation.count || subobject->layout->type != pc->expr->type->pointee ||
        !*(bytes - STATE_SIZE - (size_t)pointer_get_index(pointer) * subobject->layout->size))
        return op_ReuseSlowPath(vm, pc, fp);
    clear_object(bytes, subobject->layout);
    return op_Get2(vm, pc, fp);
}

HANDLER OPERATION(CheckDelete) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    const Block *block = block_get_unchecked(vm, pointer);
    if (block->read_key != make_access_key(pointer.key) || block->kind != BLOCK_NEW ||
        pc->expr->destroy.is_array || pointer_get_subobject_id(pointer) != block->root)
        return op_CheckDeleteSlowPath(vm, pc, fp);
    return op_Get2(vm, pc, fp);
}

HANDLER OPERATION(Free) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    Block *block = block_get_unchecked(vm, pointer);
    size_t size = block->read_key == make_access_key(pointer.key) && block->kind == BLOCK_NEW
                      ? vm->subobjects.items[block->root].layout->size
                      : SIZE_MAX;
    if (UNLIKELY(size > MAX_SIZE_CLASS_BYTES)) return op_FreeSlowPath(vm, pc, fp);
    --vm->run.allocation_count;
    vm->memory_used -= size + sizeof(Block);
    push_free_chunk(vm, block->bytes, size);
    block->bytes = NULL;
    block->owns_bytes = false;
    block_recycle(vm, block, pc->loc);
    return true;
}

#endif

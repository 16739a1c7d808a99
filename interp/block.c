#include "interp/allocate.h"

#include <string.h>

Block *block_find(const Vm *vm, Pointer pointer) {
    if (!pointer_get_block_id(pointer)) return NULL;
    Block *block = &vm->blocks.items[pointer_get_block_id(pointer)];
    return block->key == (pointer.key & KEY_STORAGE) && block->kind != BLOCK_FREE ? block : NULL;
}

const Tombstone *block_find_tombstone(const Vm *vm, Pointer dangling) {
    for (uint64_t age = 1; age <= MAX_TOMBSTONES && age <= vm->tombstone_count; ++age) {
        const Tombstone *tombstone = &vm->tombstones[(vm->tombstone_count - age) % MAX_TOMBSTONES];
        if (tombstone->key == (dangling.key & KEY_STORAGE)) return tombstone;
    }
    return NULL;
}

Pointer block_get_pointer(const Block *block) {
    Pointer pointer = pointer_make(block->key, block->root, 0, 0);
    if (block->root == SUBOBJECT_ID_OPAQUE) pointer.key &= ~KEY_DESIGNATES;
    return pointer;
}

static uint64_t get_storage_size(const StorageLayout *layout, uint64_t length) {
    return storage_layout_is_unbounded(layout) ? STATE_SIZE + length * layout->element->size
                                               : layout->size;
}

size_t block_get_size(const Vm *vm, const Block *block) {
    return get_storage_size(vm->subobjects.items[block->root].layout, block->length);
}

bool vm_reserve_memory(Vm *vm, uint64_t size) {
    uint64_t limit = vm->program->context->limits.memory;
    if (vm->memory_used + size > limit)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_memory_limit, arg_unsigned(limit)));
    vm->memory_used += size;
    return true;
}

bool block_allocate_bytes(Vm *vm, Block *block) {
    size_t size = block_get_size(vm, block);
    if (!vm_reserve_memory(vm, size + sizeof *block)) return false;
    if (size > MAX_SIZE_CLASS_BYTES) {
        vm_charge_bytes_deferred(vm, size);
        block->bytes = memory_alloc(vm->memory, size);
    } else if (has_free_chunk(vm, size)) {
        block->bytes = pop_free_chunk(vm, size);
    } else {
        block->bytes = arena_alloc(&vm->arena, align_up(size, SIZE_CLASS_STEP));
    }
    block->owns_bytes = true;
    block_grant_access(block, vm->subobjects.items[block->root].layout);
    return true;
}

void block_free_bytes(Vm *vm, Block *block) {
    if (block->owns_bytes) {
        size_t size = block_get_size(vm, block);
        vm->memory_used -= size + sizeof *block;
        if (size > MAX_SIZE_CLASS_BYTES) {
            memory_free(vm->memory, block->bytes);
        } else {
            push_free_chunk(vm, block->bytes, size);
        }
    }
    block->bytes = NULL;
    block->owns_bytes = false;
    block->read_key = block->write_key = NO_ACCESS;
}

static Block *pop_pooled_block(Vm *vm) {
    if (vm->pooled_block) {
        Block *block = &vm->blocks.items[vm->pooled_block];
        vm->pooled_block = block->root;
        return block;
    }
    if (vm->blocks.count >> KEY_BLOCK_BITS) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_too_many_objects, arg_unsigned(vm->blocks.count)));
        return NULL;
    }
    vec_push(vm->memory, &vm->blocks, (Block){NO_ACCESS, NO_ACCESS, .key = vm->blocks.count});
    return &vec_last(&vm->blocks);
}

Block *block_acquire_from_pool(Vm *vm) {
    Block *block = pop_pooled_block(vm);
    if (!block) return NULL;
    block->owner = vm->run.serial;
    vec_push(vm->memory, &vm->run.blocks, block_get_id(block));
    return block;
}

uint32_t subobject_tree_require_root(Vm *vm, const StorageLayout *layout) {
    uint32_t root = subobject_tree_get_root(vm, layout);
    if (!root) vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_object_too_large, arg_type(layout->type)));
    return root;
}

Block *block_new(Vm *vm, BlockKind kind, const StorageLayout *layout, uint64_t length) {
    uint32_t root = layout->root_subobject_id ? layout->root_subobject_id
                                              : subobject_tree_require_root(vm, layout);
    if (!root) return NULL;
    if (length && length > (MAX_OBJECT_SIZE - STATE_SIZE) / layout->element->size) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_array_too_large, arg_unsigned(length),
                                       arg_type(layout->element->type)));
        return NULL;
    }
    Block *block = block_acquire(vm);
    if (!block) return NULL;
    block->kind = kind;
    block->root = root;
    block->length = (uint32_t)length;
    block->name = NULL;
    block->loc = NO_LOC;
    vm->run.allocation_count += block_is_allocation(block);
    return block_allocate_bytes(vm, block) ? block : NULL;
}

uint32_t subobject_tree_get_root_or_opaque(Vm *vm, const Type *type) {
    bool is_unbounded = type->kind == TYPE_ARRAY && type_is_complete(type->element);
    bool has_layout =
        is_unbounded || type_is_reference(type) || (type_is_object(type) && type_is_complete(type));
    uint32_t root = has_layout ? subobject_tree_get_root(vm, storage_layout_get(type)) : 0;
    return root ? root : SUBOBJECT_ID_OPAQUE;
}

static Block *init_empty_block(Vm *vm, Block *block, BlockKind kind, const Type *type) {
    if (!block) return NULL;
    *block = (Block){NO_ACCESS,
                     NO_ACCESS,
                     .key = block->key,
                     .root = subobject_tree_get_root_or_opaque(vm, type),
                     .owner = block->owner,
                     .kind = kind};
    return block;
}

Block *block_new_empty(Vm *vm, BlockKind kind, const Type *type) {
    return init_empty_block(vm, block_acquire(vm), kind, type);
}

Block *block_new_global(Vm *vm, Global *global) {
    Block *block = init_empty_block(vm, pop_pooled_block(vm), BLOCK_GLOBAL, global->type);
    if (!block) return NULL;
    if (global->is_weak) block->root = SUBOBJECT_ID_OPAQUE;
    block->owner = 0;
    block->global = global;
    block->loc = global->loc;
    return block;
}

void block_record_tombstone(Vm *vm, const Block *block, Loc loc) {
    if (!vm->tombstones)
        vm->tombstones = memory_resize(vm->memory, NULL, MAX_TOMBSTONES * sizeof(Tombstone));
    const Name *name = block->kind == BLOCK_LOCAL ? block->name : NULL;
    vm->tombstones[vm->tombstone_count++ % MAX_TOMBSTONES] =
        (Tombstone){block->key, block->kind, name, block->loc, loc};
}

void block_release(Vm *vm, Block *block, Loc loc) {
    vm->run.allocation_count -= block_is_allocation(block);
    block_free_bytes(vm, block);
    block_recycle(vm, block, loc);
}

void block_return_to_pool(Vm *vm, uint32_t block_id) {
    Block *block = &vm->blocks.items[block_id];
    if (block->kind != BLOCK_FREE) {
        block_free_bytes(vm, block);
        block_end_generation(block);
    }
    if (block_is_retired(block)) return;
    block->root = vm->pooled_block;
    vm->pooled_block = block_id;
}

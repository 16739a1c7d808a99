/* allocate.h: the inline fast paths of block allocation and release. */
#ifndef INTERP_ALLOCATE_H
#define INTERP_ALLOCATE_H

#include "interp/vm.h"

#include <string.h>

/* Small storage, in a frame or not, is allocated in multiples of SIZE_CLASS_STEP. */
enum { SIZE_CLASS_STEP = 16, MAX_SIZE_CLASS_BYTES = SIZE_CLASS_COUNT * SIZE_CLASS_STEP };

/* Adds `size` to `memory_used`, or fails at the memory limit. The caller subtracts it on
 * release. */
bool vm_reserve_memory(Vm *vm, uint64_t size);
/* Moves a free block from the VM's pool to the running evaluation. Fails the evaluation and returns
 * NULL if the block table is full. */
Block *block_acquire_from_pool(Vm *vm);
void block_record_tombstone(Vm *vm, const Block *block, Loc loc);
uint32_t subobject_tree_require_root(Vm *vm, const StorageLayout *layout);
uint32_t subobject_tree_get_root_or_opaque(Vm *vm, const Type *type);

static inline uint32_t block_get_id(const Block *block) {
    return pointer_get_block_id((Pointer){block->key});
}

static inline void clear_storage(uint8_t *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset += SIZE_CLASS_STEP) {
        memset(bytes + offset, 0, SIZE_CLASS_STEP);
        __asm__("" : "+r"(bytes)); /* keeps the compiler from turning the loop into a memset call */
    }
}

/* Ends the lifetime of the object at `bytes` and of its subobjects. A dead scalar's value is never
 * read, so it is not cleared. */
static inline void clear_object(uint8_t *bytes, const StorageLayout *layout) {
    if (layout->cell != CELL_NONE)
        *bytes = STATE_DEAD;
    else
        memset(bytes, 0, layout->size);
}

static inline size_t get_size_class(size_t size) { return (size - 1) / SIZE_CLASS_STEP; }

static inline bool has_free_chunk(const Vm *vm, size_t size) {
    return size <= MAX_SIZE_CLASS_BYTES && vm->free_chunks[get_size_class(size)];
}

static inline uint8_t *pop_free_chunk(Vm *vm, size_t size) {
    uint8_t **list = &vm->free_chunks[get_size_class(size)], *bytes = *list;
    memcpy(list, bytes, sizeof *list);
    clear_storage(bytes, size);
    return bytes;
}

static inline void push_free_chunk(Vm *vm, uint8_t *bytes, size_t size) {
    uint8_t **list = &vm->free_chunks[get_size_class(size)];
    memcpy(bytes, list, sizeof *list);
    *list = bytes;
}

static inline Block *block_acquire(Vm *vm) {
    if (UNLIKELY(!vm->run.free_block)) return block_acquire_from_pool(vm);
    Block *block = &vm->blocks.items[vm->run.free_block];
    vm->run.free_block = block->root;
    return block;
}

static inline void block_grant_access(Block *block, const StorageLayout *layout) {
    block->read_key = make_access_key(block->key | KEY_DESIGNATES);
    block->write_key = layout->has_const ? NO_ACCESS : block->read_key;
}

static inline void block_end_generation(Block *block) {
    block->key += (uint64_t)1 << KEY_BLOCK_BITS;
    block->kind = BLOCK_FREE;
    block->read_key = block->write_key = NO_ACCESS;
}

/* Whether the generation counter of `block` has overflowed, so that its ID cannot be reused. */
static inline bool block_is_retired(const Block *block) { return block->key > KEY_STORAGE; }

/* Releases a block of the running evaluation that owns no bytes. */
static inline void block_recycle(Vm *vm, Block *block, Loc loc) {
    if (!vm->run.has_run_optimized) block_record_tombstone(vm, block, loc);
    block_end_generation(block);
    if (UNLIKELY(block_is_retired(block))) return;
    block->root = vm->run.free_block;
    vm->run.free_block = block_get_id(block);
}

#endif

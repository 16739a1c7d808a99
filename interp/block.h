/* block.h: storage for complete objects.
 *
 * A Block holds one complete object, laid out as storage_layout.h describes. A Pointer refers to it
 * by ID and generation; releasing it increments the generation, so a dangling pointer is always
 * detected. An evaluation acquires blocks from the Vm's pool and returns them when it ends, except
 * those that a Value or a global owns. Growing the table invalidates Block pointers. */
#ifndef INTERP_BLOCK_H
#define INTERP_BLOCK_H

#include "interp/pointer.h"
#include "interp/subobject_tree.h"

typedef enum BlockKind {
    BLOCK_FREE,
    BLOCK_LOCAL, /* a variable or parameter: `name` */
    BLOCK_TEMPORARY,
    BLOCK_NEW,
    BLOCK_NEW_ARRAY,
    BLOCK_ALLOCATOR, /* from std::allocator: an array whose elements start dead */
    BLOCK_EXCEPTION,
    BLOCK_RESULT,
    BLOCK_GLOBAL,   /* `global`; it has no bytes until it is initialized */
    BLOCK_UNKNOWN,  /* a variable whose value is not known: `name` */
    BLOCK_REFERENT, /* whatever the unknown reference `name` is bound to; `this` has no name */
} BlockKind;

typedef struct Block {
    /* A pointer whose make_access_key equals one of these may be read or written after checking
     * only the state byte. NO_ACCESS forces the slow path in access.h. */
    uint64_t read_key, write_key;
    uint8_t *bytes;
    uint64_t key; /* its ID and generation */
    union {
        uint32_t length;    /* of an array of unknown bound */
        uint32_t ref_count; /* of a BLOCK_EXCEPTION */
    };
    uint32_t root;  /* its root subobject ID; while it is free, the next free block */
    uint32_t owner; /* the serial number of the evaluation that created it */
    BlockKind kind : 8;
    uint8_t align_log2; /* of a BLOCK_LOCAL: see StorageDescriptor */
    bool owns_bytes;    /* `bytes` is not in a frame */
    union {
        const Name *name;
        Global *global;
    };
    Loc loc; /* where it was created */
} Block;

enum { NO_ACCESS = 1 };

static inline uint64_t make_access_key(uint64_t key) { return key << (64 - KEY_SUBOBJECT_SHIFT); }

static inline bool block_kind_is_allocation(BlockKind kind) {
    return kind >= BLOCK_NEW && kind <= BLOCK_ALLOCATOR;
}
static inline bool block_is_allocation(const Block *block) {
    return block_kind_is_allocation(block->kind);
}

/* The record of a recently released block, kept to diagnose dangling pointers. */
typedef struct Tombstone {
    uint64_t key;
    BlockKind kind;
    const Name *name;
    Loc created_at, released_at;
} Tombstone;

/* Returns the block that `pointer` points into, or NULL if there is none or it was released. */
Block *block_find(const Vm *vm, Pointer pointer);
/* Returns NULL if the tombstone of `dangling` has been overwritten. */
const Tombstone *block_find_tombstone(const Vm *vm, Pointer dangling);
/* Returns a pointer to the complete object in `block`. */
Pointer block_get_pointer(const Block *block);
size_t block_get_size(const Vm *vm, const Block *block);

/* Allocates a block for the running evaluation, with no live object in it. `length` is the element
 * count if `layout` is an array of unknown bound. At a limit, the block_new functions fail the
 * evaluation and return NULL. */
Block *block_new(Vm *vm, BlockKind kind, const StorageLayout *layout, uint64_t length);
/* Allocates a block with no bytes, which therefore allows no access. `type` may be incomplete. */
Block *block_new_empty(Vm *vm, BlockKind kind, const Type *type);
/* Allocates a block that outlives the evaluation. */
Block *block_new_global(Vm *vm, Global *global);
/* Updates `block` if the type of its global has been completed since the block was created. */
void block_update_global(Vm *vm, Block *block);
bool block_allocate_bytes(Vm *vm, Block *block);
void block_free_bytes(Vm *vm, Block *block);
/* Releases a block of the running evaluation. */
void block_release(Vm *vm, Block *block, Loc loc);
/* Releases block `block_id` if it is still in use, and returns it to the VM's pool. */
void block_return_to_pool(Vm *vm, uint32_t block_id);

#endif

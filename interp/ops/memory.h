/* memory.h: the handlers that access objects. The inline fast paths need one comparison with the
 * block's key and one test of a state byte; the slow paths are in memory.c. */
#ifndef INTERP_OPS_MEMORY_H
#define INTERP_OPS_MEMORY_H

#include "interp/allocate.h"
#include "interp/object.h"
#include "interp/ops/arithmetic.h"

/* Moves `*pointer` to the subobject that the immediates of `pc` select, if any. */
bool resolve_member_operand(Vm *vm, const Instr *pc, Pointer *pointer);
bool load_slow_path(Vm *vm, const Instr *pc, Pointer owner, Slot *value);
bool store_slow_path(Vm *vm, const Instr *pc, Pointer owner, const Slot *value);
COLD bool fail_initialization(Vm *vm, Pointer owner);
COLD bool fail_destruction(Vm *vm, Pointer object);
OPERATION(OpenSlowPath);
OPERATION(CopySlowPath);
OPERATION(AssignSlowPath);
OPERATION(DestroySlowPath);
OPERATION(OpenStatic);
OPERATION(FitField);
OPERATION(BitCast);
OPERATION(Zero);
OPERATION(Vacuous);
OPERATION(Image);
OPERATION(Data);
OPERATION(Choose);
OPERATION(BeginLifetime);
OPERATION(Destroyed);
OPERATION(EndLifeSlowPath);

HANDLER Block *block_get_unchecked(const Vm *vm, Pointer pointer) {
    return &vm->blocks.items[pointer_get_block_id(pointer)];
}

/* These set `*bytes` to the storage at `offset` from `pointer`, if the block allows fast-path
 * access. */
HANDLER bool is_readable(const Vm *vm, Pointer pointer, uint32_t offset, uint8_t **bytes) {
    const Block *block = block_get_unchecked(vm, pointer);
    if (UNLIKELY(block->read_key != make_access_key(pointer.key))) return false;
    *bytes = block->bytes + (pointer_get_offset(pointer) + offset);
    return true;
}

HANDLER bool is_writable(const Vm *vm, Pointer pointer, uint32_t offset, uint8_t **bytes) {
    const Block *block = block_get_unchecked(vm, pointer);
    if (UNLIKELY(block->write_key != make_access_key(pointer.key))) return false;
    *bytes = block->bytes + (pointer_get_offset(pointer) + offset);
    return true;
}

/* Applies the `offset` and `subobject_id` of `pc` to `owner`. The array index is not set. */
HANDLER Pointer apply_member_offset(Pointer owner, const Instr *pc) {
    return (Pointer){owner.key + ((uint64_t)pc->subobject_id << KEY_SUBOBJECT_SHIFT),
                     pointer_get_offset(owner) + pc->offset};
}

#define CELL_READER(name, Stored, member)                      \
    HANDLER void read_##name(const uint8_t *cell, Slot *out) { \
        Stored stored;                                         \
        memcpy(&stored, cell + STATE_SIZE, sizeof stored);     \
        out->member = stored;                                  \
    }
#define CELL_WRITER(name, Stored)                                 \
    HANDLER void write_##name(uint8_t *cell, const Slot *value) { \
        Stored stored = (Stored)value->u64;                       \
        cell[0] = STATE_READY;                                    \
        memcpy(cell + STATE_SIZE, &stored, sizeof stored);        \
    }

// NOLINTNEXTLINE(bugprone-signed-char-misuse)
CELL_READER(I8, int8_t, i64)
CELL_READER(U8, uint8_t, u64)
CELL_READER(I16, int16_t, i64)
CELL_READER(U16, uint16_t, u64)
CELL_READER(I32, int32_t, i64)
CELL_READER(U32, uint32_t, u64)
CELL_READER(64, uint64_t, u64)
CELL_WRITER(8, uint8_t)
CELL_WRITER(16, uint16_t)
CELL_WRITER(32, uint32_t)
CELL_WRITER(64, uint64_t)

HANDLER void read_128(const uint8_t *cell, Slot *out) {
    Slot pair[2];
    read_64(cell, pair);
    read_64(cell + sizeof(Slot), pair + 1);
    move_pair(out, pair);
}

HANDLER void write_128(uint8_t *cell, const Slot *value) {
    Slot pair[2];
    move_pair(pair, value);
    write_64(cell, pair);
    memcpy(cell + STATE_SIZE + sizeof(Slot), pair + 1, sizeof(Slot));
}

#define LOAD(kind)                                                                       \
    HANDLER bool load_##kind(Vm *vm, const Instr *pc, Pointer from, Slot *out) {         \
        uint8_t *cell;                                                                   \
        if (!is_readable(vm, from, pc->offset, &cell) || UNLIKELY(*cell != STATE_READY)) \
            return load_slow_path(vm, pc, from, out);                                    \
        return read_##kind(cell, out), true;                                             \
    }                                                                                    \
    HANDLER OPERATION(Load##kind) {                                                      \
        return load_##kind(vm, pc, slot_get_pointer(fp + pc->a), fp + pc->to);           \
    }

#define STORE(size)                                                                     \
    HANDLER bool store_##size(Vm *vm, const Instr *pc, Pointer to, const Slot *value) { \
        uint8_t *cell;                                                                  \
        if (!is_writable(vm, to, pc->offset, &cell) || UNLIKELY(!*cell))                \
            return store_slow_path(vm, pc, to, value);                                  \
        return write_##size(cell, value), true;                                         \
    }                                                                                   \
    HANDLER OPERATION(Store##size) {                                                    \
        return store_##size(vm, pc, slot_get_pointer(fp + pc->b), fp + pc->a);          \
    }                                                                                   \
    HANDLER OPERATION(Init##size) {                                                     \
        uint8_t *cell;                                                                  \
        if (!is_readable(vm, slot_get_pointer(fp + pc->b), pc->offset, &cell))          \
            return fail_initialization(vm, slot_get_pointer(fp + pc->b));               \
        return write_##size(cell, fp + pc->a), true;                                    \
    }

LOAD(I8)
LOAD(U8)
LOAD(I16)
LOAD(U16)
LOAD(I32)
LOAD(U32)
LOAD(64)
LOAD(128)
STORE(8)
STORE(16)
STORE(32)
STORE(64)
STORE(128)

_Static_assert((int)STORAGE_VARIABLE == BLOCK_LOCAL && (int)STORAGE_TEMPORARY == BLOCK_TEMPORARY,
               "block_apply_descriptor copies the kind");

HANDLER void block_apply_descriptor(Block *block, const StorageDescriptor *descriptor) {
    block->kind = (BlockKind)descriptor->kind;
    block->align_log2 = descriptor->align_log2;
    block->name = descriptor->name;
    block->loc = descriptor->loc;
}

HANDLER void open_in_frame(Block *block, const Instr *pc, Slot *fp) {
    const StorageLayout *layout = pc->storage->layout;
    block->bytes = (uint8_t *)(fp + pc->offset);
    block->root = layout->root_subobject_id;
    block_apply_descriptor(block, pc->storage);
    block_grant_access(block, layout);
    slot_set_pointer(fp + pc->to, pointer_make(block->key, layout->root_subobject_id, 0, 0));
    clear_storage(block->bytes, layout->size);
}

HANDLER OPERATION(Open) {
    if (UNLIKELY(!vm->run.free_block || !pc->storage->layout->root_subobject_id ||
                 (pc->flags & FLAG_OUT_OF_FRAME)))
        return op_OpenSlowPath(vm, pc, fp);
    open_in_frame(block_acquire(vm), pc, fp);
    return true;
}

HANDLER OPERATION(Close) {
    Pointer object = slot_get_pointer(fp + pc->a);
    if (pointer_is_null(object)) return true;
    Block *block = block_get_unchecked(vm, object);
    if (UNLIKELY(!*block->bytes) && (pc->flags & FLAG_MUST_BE_ALIVE))
        return fail_destruction(vm, object);
    if (UNLIKELY(block->owns_bytes)) block_free_bytes(vm, block);
    block_recycle(vm, block, pc->loc);
    return true;
}

HANDLER bool is_fast_path_copy(const StorageLayout *layout) {
    return layout->size < BYTES_PER_STEP && !layout->has_mutable;
}

HANDLER OPERATION(Copy) {
    uint8_t *from, *to;
    if (!is_fast_path_copy(pc->layout) ||
        !is_readable(vm, slot_get_pointer(fp + pc->a), 0, &from) ||
        !is_readable(vm, slot_get_pointer(fp + pc->b), 0, &to) || *from != STATE_ALIVE)
        return op_CopySlowPath(vm, pc, fp);
    memmove(to, from, pc->layout->size);
    return true;
}

HANDLER OPERATION(Assign) {
    uint8_t *from, *to;
    if (!is_fast_path_copy(pc->layout) ||
        !is_readable(vm, slot_get_pointer(fp + pc->a), 0, &from) ||
        !is_writable(vm, slot_get_pointer(fp + pc->b), 0, &to) || *from != STATE_ALIVE ||
        *to != STATE_ALIVE)
        return op_AssignSlowPath(vm, pc, fp);
    memmove(to, from, pc->layout->size);
    return true;
}

HANDLER OPERATION(Phase) {
    uint8_t *state;
    if (!is_readable(vm, slot_get_pointer(fp + pc->a), pc->offset, &state))
        return fail_initialization(vm, slot_get_pointer(fp + pc->a));
    *state = (uint8_t)pc->c;
    return true;
}

HANDLER OPERATION(Destroy) {
    uint8_t *state;
    if (!is_writable(vm, slot_get_pointer(fp + pc->a), 0, &state) || *state != STATE_ALIVE)
        return op_DestroySlowPath(vm, pc, fp);
    *state = STATE_ALIVE | STATE_DESTROYING;
    return true;
}

HANDLER OPERATION(EndLife) {
    uint8_t *bytes;
    const StorageLayout *layout = pc->layout;
    if (!is_writable(vm, slot_get_pointer(fp + pc->a), 0, &bytes) ||
        (*bytes | STATE_HAS_VALUE) != STATE_READY || layout->element ||
        layout->base_size != layout->size)
        return op_EndLifeSlowPath(vm, pc, fp);
    return clear_object(bytes, layout), true;
}

HANDLER OPERATION(IsComplete) {
    return fp[pc->to].u64 =
               object_get_node(vm, slot_get_pointer(fp + pc->a))->kind != SUBOBJECT_BASE,
           true;
}

#endif

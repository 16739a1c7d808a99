/* pointer.h: the evaluator's pointer representation, which is trivially copyable.
 *
 * From the low bits, `key` is block:24, generation:16, designates:1 and subobject ID:23.
 * `designates` is clear in a pointer that points to no object: null, past the end, or with one of
 * the reserved IDs below. `position` is the byte offset in the block, with the array index in its
 * high half; a non-array object counts as an array of one. Null is all zero. */
#ifndef INTERP_POINTER_H
#define INTERP_POINTER_H

#include "bytecode/slot.h"

typedef struct Pointer {
    uint64_t key;
    uint64_t position;
} Pointer;

enum { KEY_BLOCK_BITS = 24, KEY_GENERATION_BITS = 16, KEY_SUBOBJECT_SHIFT = 41 };

#define KEY_DESIGNATES ((uint64_t)1 << (KEY_BLOCK_BITS + KEY_GENERATION_BITS))
/* Masks the block ID and generation. */
#define KEY_STORAGE (KEY_DESIGNATES - 1)

enum {
    SUBOBJECT_ID_NULL,
    SUBOBJECT_ID_FUNCTION, /* the position is the Function */
    SUBOBJECT_ID_RAW, /* reinterpreted, or inside an opaque object: the position is in the target's
                  bytes, from its block if any */
    SUBOBJECT_ID_OPAQUE, /* a whole object that is weak, or whose type was incomplete or too large
                          */
    FIRST_SUBOBJECT_ID,
};

static inline uint32_t pointer_get_block_id(Pointer pointer) {
    return pointer.key & ((1U << KEY_BLOCK_BITS) - 1);
}
static inline uint32_t pointer_get_subobject_id(Pointer pointer) {
    return pointer.key >> KEY_SUBOBJECT_SHIFT;
}
static inline uint32_t pointer_get_offset(Pointer pointer) { return (uint32_t)pointer.position; }
static inline uint32_t pointer_get_index(Pointer pointer) { return pointer.position >> 32; }
static inline bool pointer_is_null(Pointer pointer) { return !pointer.key; }
static inline bool pointer_designates(Pointer pointer) { return pointer.key & KEY_DESIGNATES; }
static inline bool pointer_is_past_end(Pointer pointer) {
    return !pointer_designates(pointer) && pointer_get_subobject_id(pointer) >= FIRST_SUBOBJECT_ID;
}
/* Whether `pointer` is raw or opaque: it has an address but no subobject node. */
static inline bool pointer_is_untyped(Pointer pointer) {
    _Static_assert(SUBOBJECT_ID_RAW / 2 == SUBOBJECT_ID_OPAQUE / 2,
                   "the two IDs differ only in bit 0");
    return pointer.key >> (KEY_SUBOBJECT_SHIFT + 1) == SUBOBJECT_ID_RAW / 2;
}
/* Whether `pointer` is untyped or points to a function. */
static inline bool pointer_may_be_weak(Pointer pointer) {
    return pointer_get_subobject_id(pointer) - SUBOBJECT_ID_FUNCTION <
           FIRST_SUBOBJECT_ID - SUBOBJECT_ID_FUNCTION;
}
static inline bool pointers_share_storage(Pointer a, Pointer b) {
    return !((a.key ^ b.key) & KEY_STORAGE);
}

/* Returns a pointer to `subobject_id` in the block of `key`. */
static inline Pointer pointer_make(uint64_t key, uint32_t subobject_id, uint32_t offset,
                                   uint32_t index) {
    return (Pointer){(key & KEY_STORAGE) | KEY_DESIGNATES |
                         (uint64_t)subobject_id << KEY_SUBOBJECT_SHIFT,
                     offset | (uint64_t)index << 32};
}

static inline Pointer pointer_from_function(const Function *function) {
    return (Pointer){(uint64_t)SUBOBJECT_ID_FUNCTION << KEY_SUBOBJECT_SHIFT, (uintptr_t)function};
}
/* Returns NULL unless `pointer` points to a function. */
static inline Function *pointer_get_function(Pointer pointer) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return pointer_get_subobject_id(pointer) == SUBOBJECT_ID_FUNCTION
               ? (Function *)(uintptr_t)pointer.position
               : NULL;
}

static inline Pointer slot_get_pointer(const Slot *slots) {
    return (Pointer){slots[0].u64, slots[1].u64};
}
static inline void slot_set_pointer(Slot *slots, Pointer value) {
    slots[0].u64 = value.key;
    slots[1].u64 = value.position;
}

/* A member and the chain of base conversions applied to its pointer. Uniqued; the null member
 * pointer is NULL. */
struct MemberPointer {
    const Field *field; /* exactly one of `field` and `function` is set */
    Function *function;
    const Record *owner;       /* the class in the pointer's current type */
    const MemberPointer *from; /* before the last conversion; NULL if there was none */
    const Base *base;          /* of that conversion */
    bool is_to_base;           /* the conversion was from base->owner to base->record */
};

#endif

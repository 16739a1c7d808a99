/* storage_layout.h: how the evaluator stores an object of each type. This is not the target's
 * layout.
 *
 * Every object and subobject starts with a state byte. A scalar's value follows it, unaligned, and
 * the two make a cell. An array's elements follow it, as do a class's non-virtual bases, its fields
 * and, in a complete object, its virtual bases. Nothing overlaps, not even a union's members, and a
 * bit-field is a whole cell. So zeroed storage contains no live object, and a copy is one memcpy.
 *
 * The subobjects of a type are also numbered in preorder, an array's elements sharing one subobject
 * ID. So a member's offset and ID are both constant relative to its parent's. */
#ifndef BYTECODE_STORAGE_LAYOUT_H
#define BYTECODE_STORAGE_LAYOUT_H

#include "bytecode/slot.h"

typedef enum State {
    STATE_DEAD = 0,
    STATE_ALIVE = 1 << 0,
    STATE_HAS_VALUE = 1 << 1,    /* a scalar that is not indeterminate */
    STATE_UNREADABLE = 1 << 2,   /* volatile, or mutable in an initialized global */
    STATE_CONSTRUCTING = 1 << 3, /* a class or array */
    STATE_DESTROYING = 1 << 4,
    STATE_IN_BASES = 1 << 5, /* a base's constructor or destructor is running, [class.cdtor] */
    STATE_READY = STATE_ALIVE | STATE_HAS_VALUE,
    STATE_IN_CTOR_OR_DTOR = STATE_CONSTRUCTING | STATE_DESTROYING,
} State;

enum { STATE_SIZE = 1 };

/* How a scalar or reference is kept in its cell. */
typedef enum CellKind {
    CELL_I8,
    CELL_U8,
    CELL_I16,
    CELL_U16,
    CELL_I32,
    CELL_U32,
    CELL_64,
    CELL_128,
    CELL_NONE, /* a class or array */
} CellKind;

typedef struct LayoutMember {
    const StorageLayout *layout;
    const Base *base; /* exactly one of `base` and `field` is set */
    const Field *field;
    uint32_t offset, subobject_id;
} LayoutMember;

struct StorageLayout {
    const Type *type;
    CellKind cell;
    uint32_t size, subobject_count;
    uint32_t base_size, base_subobject_count; /* without virtual bases */
    uint32_t depth;
    const StorageLayout *element; /* of an array or complex */
    uint32_t length;              /* 0 if it is unknown */
    /* One for each of the record's bases, then each field, then each of its virtual_bases. The
     * entry of a direct virtual base among the first has no layout; nor has an unnamed
     * bit-field. */
    const LayoutMember *members;
    uint32_t member_count, first_field, first_virtual_base;
    bool has_const, has_mutable, has_pointer, has_destructor; /* in itself or any subobject */
    bool is_too_large;          /* if set, the sizes and members are invalid */
    uint32_t root_subobject_id; /* set by the evaluator: the root of its subobject tree, or 0 */
};

#define MAX_OBJECT_SIZE 0xfff00000U
enum { MAX_SUBOBJECTS = 1 << 23 };

/* Builds the layout of a reference or object type. The layout of a class that is still being
 * defined has the members declared so far, at their final offsets, and is not cached. */
const StorageLayout *storage_layout_build(const Type *type);
static inline const StorageLayout *storage_layout_get(const Type *type) {
    return type->storage_layout ? type->storage_layout : storage_layout_build(type);
}
/* Returns a new layout for class `type` in which the flexible array member has type `array`. */
const StorageLayout *storage_layout_with_flexible_array(const Type *type, const Type *array);
static inline bool storage_layout_is_unbounded(const StorageLayout *layout) {
    return type_is_unbounded_array(layout->type);
}
/* Returns how many of `members` an object has: a base subobject has no virtual bases. */
static inline uint32_t storage_layout_count_members(const StorageLayout *layout, bool is_base) {
    return is_base ? layout->first_virtual_base : layout->member_count;
}
const LayoutMember *storage_layout_find_field(const Field *field);
/* `base` is not virtual. */
const LayoutMember *storage_layout_find_base(const Base *base);
/* NULL if `complete` has no such virtual base. */
const LayoutMember *storage_layout_find_virtual_base(const StorageLayout *complete,
                                                     const Record *base);

CellKind cell_get_kind(const Type *type);
/* Returns the size in bytes, excluding the state byte. */
unsigned cell_get_value_size(CellKind kind);
/* `cell` points to the state byte. cell_write sets it to STATE_READY. */
void cell_read(CellKind kind, const uint8_t *cell, Slot *value);
void cell_write(CellKind kind, uint8_t *cell, const Slot *value);

/* Zero-initializes the object at `bytes`, except for its virtual bases if `is_base`. */
void storage_layout_zero_initialize(const StorageLayout *layout, uint8_t *bytes, bool is_base);
/* Begins the lifetime of the object at `bytes` and of all its subobjects except variant members.
 * Existing values are preserved. */
void storage_layout_begin_lifetime(const StorageLayout *layout, uint8_t *bytes, bool is_base);
/* Copies the first `size` bytes at `bytes` into the following `count` - 1 chunks of that size. */
void replicate_bytes(uint8_t *bytes, size_t size, size_t count);

#endif

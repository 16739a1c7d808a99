/* flat_layout.h: the subobjects of a small type as a preorder list, for scalar replacement. */
#ifndef BYTECODE_OPTIMIZE_FLAT_LAYOUT_H
#define BYTECODE_OPTIMIZE_FLAT_LAYOUT_H

#include "bytecode/optimize/optimize.h"

enum { MAX_FLAT_SUBOBJECTS = 64, NO_PARENT = UINT8_MAX };

typedef struct FlatSubobject {
    const StorageLayout *layout;
    uint16_t offset, subobject_id;
    uint8_t parent;   /* NO_PARENT for the complete object */
    uint8_t end;      /* the index after its last descendant */
    bool is_const;    /* declared const, or inside a const object */
    bool is_variant;  /* a member of a union */
    bool is_in_union; /* a variant member, or inside one */
} FlatSubobject;

typedef struct FlatLayout {
    uint32_t count;
    FlatSubobject items[];
} FlatLayout;

/* Returns NULL if `layout` has more than MAX_FLAT_SUBOBJECTS subobjects or has virtual bases. */
const FlatLayout *flat_layout_get(Optimizer *optimizer, const StorageLayout *layout);
/* Returns the subobject whose state byte is at `offset`, or NULL. */
const FlatSubobject *flat_layout_find(const FlatLayout *flat_layout, uint32_t offset);

static inline bool flat_subobject_is_scalar(const FlatSubobject *subobject) {
    return subobject->layout->cell != CELL_NONE;
}

#endif

/* subobject_tree.h: the tree of a complete object's subobjects.
 *
 * A pointer holds the ID of its subobject's node, so that bounds checks, downcasts, dynamic types
 * and address formatting need only the pointer. A type's nodes are built when its first complete
 * object is created, and live as long as the Vm. Growing the table invalidates SubobjectNode
 * pointers. */
#ifndef INTERP_SUBOBJECT_TREE_H
#define INTERP_SUBOBJECT_TREE_H

#include "bytecode/storage_layout.h"
#include "interp/evaluate.h"

typedef enum SubobjectKind {
    SUBOBJECT_ROOT,
    SUBOBJECT_FIELD,
    SUBOBJECT_BASE,
    SUBOBJECT_ELEMENT
} SubobjectKind;

/* The `length` of an element of a complete array of unknown bound: see Block.length. */
#define LENGTH_IN_BLOCK UINT32_MAX

typedef struct DispatchCacheEntry DispatchCacheEntry;

typedef struct SubobjectNode {
    uint32_t length; /* of the array that it is an element of; otherwise 1 */
    uint32_t parent;
    uint32_t offset;             /* in its parent; of an element, that of the first */
    uint32_t first_offset;       /* in its block, when every index is 0 */
    const StorageLayout *layout; /* of its declared type, without inherited qualifiers */
    const Field *field;          /* SUBOBJECT_FIELD */
    const Base *base; /* SUBOBJECT_BASE. A virtual base's parent is the most derived object */
    DispatchCacheEntry *dispatch_cache; /* cached virtual calls and casts */
    uint32_t most_derived;              /* its own ID, unless it is a base */
    SubobjectKind kind;
    bool is_const, is_mutable; /* declared so, or inside an object that is */
} SubobjectNode;

/* Returns the subobject ID of a complete object of `layout`, or 0 if it is too large or the table
 * is full. */
uint32_t subobject_tree_get_root(Vm *vm, const StorageLayout *layout);

#endif

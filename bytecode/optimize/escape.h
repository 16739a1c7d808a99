/* escape.h: escape analysis, which finds the local objects that can be promoted to SSA values. */
#ifndef BYTECODE_OPTIMIZE_ESCAPE_H
#define BYTECODE_OPTIMIZE_ESCAPE_H

#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/flat_layout.h"

typedef struct LocalObject {
    const FlatLayout *flat_layout;
    bool escapes;
    int32_t benefit; /* the estimated instructions that promotion saves */
    uint32_t first_variable;
} LocalObject;

/* An Open's `mark` is its 1-based index in this list, or 0 if it is not listed. */
typedef VEC(LocalObject) LocalObjects;

typedef struct LocalSubobject {
    LocalObject *object; /* NULL unless it belongs to a non-escaping object */
    const FlatSubobject *subobject;
} LocalSubobject;

LocalObjects find_local_objects(Graph *graph);
/* Returns the subobject that input number `input` of `user` designates, including the offset of an
 * access. */
LocalSubobject find_local_subobject(const LocalObjects *objects, const Node *user, uint32_t input);

#endif

/* hierarchy.h: queries on a class's bases and overriders; record.h declares the rest.
 *
 * A class can have exponentially many subobjects and any depth, so each query makes a few iterative
 * passes over its distinct base classes. */
#ifndef BYTECODE_AST_HIERARCHY_H
#define BYTECODE_AST_HIERARCHY_H

#include "bytecode/ast/record.h"

/* Computes the result that record_get_pure_overrider caches. */
const Function *hierarchy_find_pure_overrider(const Record *record);

#endif

/* layout.h: record layout under the Itanium C++ ABI and the underlying C ABIs. */
#ifndef BYTECODE_AST_LAYOUT_H
#define BYTECODE_AST_LAYOUT_H

#include "bytecode/ast/record.h"

/* Fills in the offsets, sizes, alignments and primary base of a record whose other properties
 * record_complete has set. False if it is too large. */
bool layout_record(Record *record);

#endif

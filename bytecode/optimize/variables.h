/* variables.h: SSA construction: turns mutable variables into values and phis.
 *
 * The caller visits each block once, in any order, recording reads and writes. A value that comes
 * from another block is a placeholder until variables_resolve replaces it. */
#ifndef BYTECODE_OPTIMIZE_VARIABLES_H
#define BYTECODE_OPTIMIZE_VARIABLES_H

#include "bytecode/optimize/graph.h"

typedef struct Definition Definition;

typedef struct Variables Variables;
struct Variables {
    Graph *graph;
    uint32_t count;
    Definition **latest_definitions;
    /* Returns the value on entry to the graph, or NULL for zero. */
    Node *(*initial)(Variables *self, uint32_t variable, unsigned width);
};

Variables variables_make(Graph *graph, uint32_t count);
void variable_write(Variables *variables, uint32_t variable, BasicBlock *block, Node *value);
Node *variable_read(Variables *variables, uint32_t variable, BasicBlock *block, unsigned width);
/* The graph must be analyzed. May leave trivial phis. */
void variables_resolve(Variables *variables);

#endif

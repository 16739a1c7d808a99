/* flame.h: a tree of call stacks, as folded lines or as a flame graph. */
#ifndef CLI_TOOLS_FLAME_H
#define CLI_TOOLS_FLAME_H

#include "cli/collection.h"

typedef struct StackNode {
    const char *name;
    size_t parent;
    uint64_t self_steps, calls;
    bool is_library;
} StackNode;

/* Node 0 is the root. Each node has a greater index than its parent. */
typedef LIST(StackNode) StackTree;

/* Writes one line for each stack: "outer;inner steps". */
void write_folded_stacks(FILE *out, const StackTree *tree);
/* Writes a self-contained SVG image. */
void write_flame_graph(FILE *out, const StackTree *tree);

#endif

/* simplify.h: the rewrite rules that simplify.c applies to each node.
 *
 * A rule returns NULL if it does not apply, the node itself if it rewrote it in place, and
 * otherwise its replacement. Any non-NULL replacement deletes a node that has no value. */
#ifndef BYTECODE_OPTIMIZE_SIMPLIFY_H
#define BYTECODE_OPTIMIZE_SIMPLIFY_H

#include "bytecode/optimize/effects.h"

Node *simplify_arithmetic(Graph *graph, Node *node);
Node *simplify_address(Graph *graph, Node *node);

/* Rewrites `node` in place to `instr` with inputs `a` and `b`; `b` may be NULL. */
Node *node_rewrite(Graph *graph, Node *node, Instr instr, Node *a, Node *b);

#endif

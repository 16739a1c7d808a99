/* graph.h: the optimizer's intermediate representation, in static single assignment form.
 *
 * A node is an instruction whose inputs are other nodes. A basic block is its phis, its other
 * nodes, and a terminator: Jump, JumpIf, Switch or a FLOW_EXIT. Blocks are ordered so that
 * only back edges go backward; a loop is a contiguous range of blocks with one preheader. There are
 * no critical edges: only a Jump leads to a block with several predecessors. Everything is
 * allocated in the graph's arena. */
#ifndef BYTECODE_OPTIMIZE_GRAPH_H
#define BYTECODE_OPTIMIZE_GRAPH_H

#include "bytecode/optimize/optimize.h"

typedef struct Graph Graph;
typedef struct Node Node;
typedef struct BasicBlock BasicBlock;

struct Node {
    Instr instr;   /* the fields that would name operands are zero */
    Node **inputs; /* read them with node_get_input. A phi's match its block's predecessors */
    uint32_t input_count;
    uint8_t width;
    bool is_removable;         /* may be deleted if unused, even though it can fail */
    bool is_inlining_rejected; /* a call that the inliner has already considered */
    uint32_t use_count;        /* as remove_dead_code last counted */
    uint32_t mark;             /* this and `scratch_node` belong to the current pass */
    Node *scratch_node;
    Node *replacement;
    BasicBlock *block; /* NULL for a constant */
    Node *previous, *next;
};

typedef VEC(Node *) NodeList;
typedef VEC(BasicBlock *) BasicBlockList;

struct BasicBlock {
    Node *first, *last;
    BasicBlockList preds, succs; /* a JumpIf takes the first if its input is not zero */
    BasicBlock *previous, *next;
    int32_t steps; /* the step cost of executing it */

    /* Set by graph_analyze. */
    uint32_t index;
    BasicBlock *dominator;
    BasicBlock *loop;     /* the header of the innermost loop around it, which may be itself */
    BasicBlock *loop_end; /* of a header: the loop's last block */

    BasicBlock *copy; /* set by graph_copy */
};

struct Graph {
    Optimizer *optimizer;
    Arena *arena;
    const Code *baseline;
    BasicBlock *first, *last;
    HashSet constants;
    uint32_t block_count; /* set by graph_analyze */
    uint32_t size;        /* roughly its instructions, as remove_dead_code last counted */
    uint32_t inline_depth;
    bool is_final; /* it is about to be lowered, and will not be inlined */
};

#define FOR_BLOCKS(block, graph) \
    for (BasicBlock *block = (graph)->first; block; block = block->next)
/* The body may remove or move the node, and add others before it. */
#define FOR_NODES(node, block)                                                                \
    for (Node *node = (block)->first, *node##_next; node && (node##_next = node->next, true); \
         node = node##_next)

Graph *graph_new(Optimizer *optimizer, Arena *arena, const Code *baseline);
/* Numbers the blocks, and finds dominators and loops. Every block is reachable. */
void graph_analyze(Graph *graph);
/* Copies the blocks of `from` into `graph` after `after`, which is NULL for an empty graph. Sets
 * each source node's `scratch_node` to its copy. */
void graph_copy(Graph *graph, BasicBlock *after, const Graph *from);
Graph *graph_clone(Arena *arena, const Graph *from);

/* Allocates a block that is not yet linked into the graph. */
BasicBlock *block_make(Graph *graph);
/* Inserts `block` after `after`, or first if that is NULL. Returns `block`. */
BasicBlock *block_insert_after(Graph *graph, BasicBlock *after, BasicBlock *block);
void block_unlink(Graph *graph, BasicBlock *block);
/* Moves the nodes after `node`, and the successors, to a new block after its own. */
BasicBlock *block_split(Graph *graph, Node *node);
/* Transfers the successors of `from` to `block`. */
void block_move_successors(BasicBlock *block, BasicBlock *from);
void block_add_edge(Graph *graph, BasicBlock *from, BasicBlock *to);
/* Removes the outgoing edges of `block` and the corresponding phi inputs. */
void block_remove_successors(BasicBlock *block);
/* Terminates `from` with a Jump to `to`. The caller adds the inputs to the phis of `to`. */
void block_append_jump(Graph *graph, BasicBlock *from, BasicBlock *to);
uint32_t block_get_pred_index(const BasicBlock *block, const BasicBlock *pred);
/* Returns the predecessor of loop header `header` that is outside the loop. */
BasicBlock *block_get_preheader(const BasicBlock *header);

static inline bool block_dominates(const BasicBlock *a, const BasicBlock *b) {
    while (b->index > a->index) b = b->dominator;
    return a == b;
}

/* Allocates a node that is in no block yet. Its inputs are NULL. */
Node *node_make(Graph *graph, Instr instr, unsigned width, uint32_t input_count);
/* Takes the width from the opcode table. `b`, or both `a` and `b`, may be NULL. */
Node *node_make_with_inputs(Graph *graph, Instr instr, Node *a, Node *b);
/* Constants are uniqued. */
Node *node_get_constant(Graph *graph, const Slot *slots, unsigned width);
Node *node_get_integer(Graph *graph, uint64_t value);
Node *node_get_zero(Graph *graph, unsigned width);
/* These return the node. */
Node *node_append(BasicBlock *block, Node *node);
Node *node_prepend(BasicBlock *block, Node *node);
Node *node_insert_before(Node *next, Node *node);
void node_unlink(Node *node);
/* Unlinks `node` and replaces all its uses with `replacement`. */
void node_replace(Node *node, Node *replacement);
void node_set_inputs(Graph *graph, Node *node, Node *const *inputs, uint32_t count);
/* Returns the only input of `phi` other than itself, or NULL if there are several. */
Node *phi_find_unique_input(const Node *phi);

static inline Node *node_resolve(Node *node) {
    Node *final = node;
    while (final->replacement) final = final->replacement;
    for (Node *next; node != final; node = next) {
        next = node->replacement;
        node->replacement = final;
    }
    return final;
}
static inline Node *node_get_input(const Node *node, uint32_t index) {
    Node *input = node->inputs[index];
    return input->replacement ? node->inputs[index] = node_resolve(input) : input;
}
static inline Opcode node_get_op(const Node *node) { return (Opcode)node->instr.op; }
static inline bool node_is_constant(const Node *node) { return !node->block; }
static inline bool node_is_integer(const Node *node, uint64_t value) {
    return node_get_op(node) == OPC_Const && node->instr.constant.u64 == value;
}

#endif

/* coalesce.c: phi coalescing: groups each phi with the inputs that can share its slot.
 *
 * Two values interfere if one is live where the other is defined. Only phis and their inputs are
 * candidates; their `mark` is their 1-based index. */
#include "bytecode/optimize/passes.h"

enum { MAX_CANDIDATES = 4096, WORD_BITS = 64 };

typedef uint64_t Word;

typedef struct Coalescer {
    Graph *graph;
    NodeList candidates;
    size_t word_count; /* in a set of candidates */
    Word *live_in;     /* a set for each block, without its phis */
    /* A set for each candidate; a representative has the union for its group. */
    Word *interference;
    Word *members; /* likewise */
    Word *live;
} Coalescer;

static Word *get_bit_set(const Coalescer *coalescer, Word *table, uint32_t index) {
    return table + index * coalescer->word_count;
}

static void bit_set_add(Word *set, const Node *node) {
    if (node->mark) set[(node->mark - 1) / WORD_BITS] |= (Word)1 << (node->mark - 1) % WORD_BITS;
}

static void bit_set_remove(Word *set, const Node *node) {
    set[(node->mark - 1) / WORD_BITS] &= ~((Word)1 << (node->mark - 1) % WORD_BITS);
}

/* Returns true if `set` changed. */
static bool bit_set_union(const Coalescer *coalescer, Word *set, const Word *other) {
    Word added = 0;
    for (size_t i = 0; i < coalescer->word_count; ++i) {
        added |= other[i] & ~set[i];
        set[i] |= other[i];
    }
    return added;
}

static bool bit_sets_intersect(const Coalescer *coalescer, const Word *a, const Word *b) {
    for (size_t i = 0; i < coalescer->word_count; ++i)
        if (a[i] & b[i]) return true;
    return false;
}

static void add_candidate(Coalescer *coalescer, Node *node) {
    if (node->mark || node_is_constant(node) || coalescer->candidates.count == MAX_CANDIDATES)
        return;
    vec_push(coalescer->graph->arena, &coalescer->candidates, node);
    node->mark = coalescer->candidates.count;
    node->scratch_node = node;
}

/* Propagates liveness backward through `block`. Returns true if its live-in set grew. */
static bool update_liveness(Coalescer *coalescer, const BasicBlock *block) {
    Word *live = memset(coalescer->live, 0, coalescer->word_count * sizeof(Word));
    for (uint32_t i = 0; i < block->succs.count; ++i) {
        const BasicBlock *succ = block->succs.items[i];
        bit_set_union(coalescer, live, get_bit_set(coalescer, coalescer->live_in, succ->index));
        for (const Node *phi = succ->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
            bit_set_add(live, node_get_input(phi, block_get_pred_index(succ, block)));
    }
    for (const Node *node = block->last; node; node = node->previous) {
        if (node->mark) {
            bit_set_remove(live, node);
            bit_set_union(coalescer,
                          get_bit_set(coalescer, coalescer->interference, node->mark - 1), live);
        }
        for (uint32_t i = 0; i < node->input_count && node_get_op(node) != OPC_Phi; ++i)
            bit_set_add(live, node_get_input(node, i));
    }
    return bit_set_union(coalescer, get_bit_set(coalescer, coalescer->live_in, block->index), live);
}

static Node *find_representative(Node *node) {
    while (node->scratch_node != node) node = node->scratch_node = node->scratch_node->scratch_node;
    return node;
}

/* A parameter is the representative of its group, since its slot is fixed. */
static void try_coalesce(Coalescer *coalescer, Node *phi, Node *input) {
    if (!phi->mark || !input->mark) return;
    Node *a = find_representative(phi), *b = find_representative(input);
    if (node_get_op(b) == OPC_Param) {
        b = a;
        a = find_representative(input);
    }
    Word *interference_a = get_bit_set(coalescer, coalescer->interference, a->mark - 1),
         *members_a = get_bit_set(coalescer, coalescer->members, a->mark - 1);
    Word *interference_b = get_bit_set(coalescer, coalescer->interference, b->mark - 1),
         *members_b = get_bit_set(coalescer, coalescer->members, b->mark - 1);
    if (node_get_op(b) == OPC_Param || bit_sets_intersect(coalescer, interference_a, members_b) ||
        bit_sets_intersect(coalescer, interference_b, members_a))
        return;
    bit_set_union(coalescer, interference_a, interference_b);
    bit_set_union(coalescer, members_a, members_b);
    b->scratch_node = a;
}

static uint32_t get_loop_depth(const BasicBlock *block) {
    uint32_t depth = 0;
    for (; block->loop; block = block->loop->dominator) ++depth;
    return depth;
}

/* Coalesces along the edges at loop depth `depth`, or at least that if `includes_deeper`. */
static void coalesce_at_depth(Coalescer *coalescer, uint32_t depth, bool includes_deeper) {
    FOR_BLOCKS(block, coalescer->graph) {
        for (uint32_t i = 0; i < block->preds.count && node_get_op(block->first) == OPC_Phi; ++i) {
            uint32_t edge_depth = get_loop_depth(block->preds.items[i]);
            if (edge_depth != depth && !(includes_deeper && edge_depth > depth)) continue;
            for (Node *phi = block->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
                try_coalesce(coalescer, phi, node_get_input(phi, i));
        }
    }
}

void coalesce_phis(Graph *graph) {
    enum { MAX_LOOP_DEPTH = 3 };
    Coalescer coalescer = {graph};
    FOR_BLOCKS(block, graph) {
        for (Node *phi = block->first; node_get_op(phi) == OPC_Phi; phi = phi->next) {
            add_candidate(&coalescer, phi);
            for (uint32_t i = 0; i < phi->input_count; ++i)
                add_candidate(&coalescer, node_get_input(phi, i));
        }
    }
    NodeList candidates = coalescer.candidates;
    if (!candidates.count) return;
    size_t word_count = coalescer.word_count = (candidates.count + WORD_BITS - 1) / WORD_BITS;
    coalescer.live_in = ARENA_ARRAY(graph->arena, Word, word_count * graph->block_count);
    coalescer.interference = ARENA_ARRAY(graph->arena, Word, word_count * candidates.count);
    coalescer.members = ARENA_ARRAY(graph->arena, Word, word_count * candidates.count);
    coalescer.live = ARENA_ARRAY(graph->arena, Word, word_count);
    for (uint32_t i = 0; i < candidates.count; ++i)
        bit_set_add(get_bit_set(&coalescer, coalescer.members, i), candidates.items[i]);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const BasicBlock *block = graph->last; block; block = block->previous)
            has_changed |= update_liveness(&coalescer, block);
    }
    for (uint32_t depth = MAX_LOOP_DEPTH + 1; depth--;)
        coalesce_at_depth(&coalescer, depth, depth == MAX_LOOP_DEPTH);
    for (uint32_t i = 0; i < candidates.count; ++i)
        candidates.items[i]->scratch_node = find_representative(candidates.items[i]);
}

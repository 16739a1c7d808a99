/* redundancy.c: redundant load and check elimination. Each block propagates a bounded set of
 * available accesses to its successors; a write that may alias an access kills it. */
#include "bytecode/optimize/checks.h"
#include "bytecode/optimize/passes.h"

enum { MAX_AVAILABLE_ACCESSES = 16 };

/* An access that has succeeded and would succeed again. */
typedef struct AvailableAccess {
    Node *node;
    Node *value; /* the value loaded or stored; NULL if it may have been overwritten */
} AvailableAccess;

typedef struct AvailableSet {
    uint32_t count;
    AvailableAccess items[MAX_AVAILABLE_ACCESSES];
} AvailableSet;

static void add_available(AvailableSet *available, Node *node, Node *value) {
    if (available->count == MAX_AVAILABLE_ACCESSES)
        memmove(available->items, available->items + 1,
                --available->count * sizeof(AvailableAccess));
    available->items[available->count++] = (AvailableAccess){node, value};
}

static void kill_clobbered(AvailableSet *available, const Node *writer) {
    Effect effect = node_get_effect(writer);
    if (effect == EFFECT_NONE) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < available->count && effect != EFFECT_ANY; ++i) {
        AvailableAccess entry = available->items[i];
        bool is_clobbered = node_may_clobber(writer, entry.node);
        if (is_clobbered) entry.value = NULL;
        if (!is_clobbered || effect == EFFECT_CELL) available->items[kept++] = entry;
    }
    available->count = kept;
}

static void intersect_available(AvailableSet *available, const AvailableSet *other) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < available->count; ++i) {
        for (const AvailableAccess *match = other->items; match < other->items + other->count;
             ++match) {
            if (match->node != available->items[i].node) continue;
            available->items[kept] =
                (AvailableAccess){match->node, available->items[i].value ? match->value : NULL};
            ++kept;
            break;
        }
    }
    available->count = kept;
}

static void compute_available_in(AvailableSet *block_sets, const BasicBlock *block) {
    AvailableSet *available = &block_sets[block->index];
    if (!block->dominator) return;
    *available = block_sets[block_get_preheader(block)->index];
    for (uint32_t i = 0; i < block->preds.count && !block->loop_end && block->preds.count > 1; ++i)
        intersect_available(available, &block_sets[block->preds.items[i]->index]);
    for (const BasicBlock *loop_block = block;
         block->loop_end && available->count && loop_block != block->loop_end->next;
         loop_block = loop_block->next)
        FOR_NODES(node, loop_block) kill_clobbered(available, node);
}

static bool accesses_cell(const Node *node) {
    return node_is_load(node) || node_is_store(node) || node_is_init(node);
}

static bool is_same_cell(const Node *a, const Node *b) {
    return accesses_cell(a) && node_get_address(a) == node_get_address(b) &&
           a->instr.offset == b->instr.offset;
}

/* Returns the available access that makes `node` redundant, or NULL. */
static const AvailableAccess *find_available(const AvailableSet *available, const Node *node) {
    for (const AvailableAccess *entry = available->items + available->count;
         entry-- != available->items;) {
        if (node_is_load(node) ? entry->value && is_same_cell(entry->node, node)
                               : nodes_are_equivalent(entry->node, node) ||
                                     access_implies_check(entry->node, node))
            return entry;
    }
    return NULL;
}

/* An assignment to a live object activates no union member. */
static void remove_union_activation(const AvailableSet *available, Node *store) {
    for (const AvailableAccess *entry = available->items;
         entry < available->items + available->count; ++entry) {
        if (!(node_is_store(store) ? is_same_cell : access_implies_alive)(entry->node, store))
            continue;
        store->instr.levels = 0;
    }
}

static bool visit_node(AvailableSet *available, Node *node) {
    Dependence dependence = node_get_dependence(node);
    bool is_repeatable = dependence == DEPENDS_ON_CELL || dependence == DEPENDS_ON_LIFETIMES;
    const AvailableAccess *earlier = is_repeatable || node_get_op(node) == OPC_CheckRead
                                         ? find_available(available, node)
                                         : NULL;
    if (earlier) {
        node_replace(node, earlier->value);
        return true;
    }
    if (node_is_store(node) || node_get_op(node) == OPC_CheckWrite)
        remove_union_activation(available, node);
    kill_clobbered(available, node);
    if (node_is_store(node) || node_is_init(node))
        add_available(available, node, node_get_input(node, 0));
    if (is_repeatable && !node->is_removable) add_available(available, node, node);
    return false;
}

bool remove_redundant_accesses(Graph *graph) {
    AvailableSet *block_sets = ARENA_ARRAY(graph->arena, AvailableSet, graph->block_count);
    bool has_changed = false;
    FOR_BLOCKS(block, graph) {
        compute_available_in(block_sets, block);
        FOR_NODES(node, block) has_changed |= visit_node(&block_sets[block->index], node);
    }
    return has_changed;
}

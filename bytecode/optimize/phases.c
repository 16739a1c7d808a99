/* phases.c: dead store elimination for Phase instructions.
 *
 * An inlined constructor marks its object as under construction, initializes it, and marks it as
 * alive. The first Phase is dead unless something observes it. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

enum { MAX_TRACKED_PHASES = 32 };

/* The later Phase nodes of the block whose objects no intervening node observes. */
typedef struct LaterPhases {
    uint32_t count;
    const Node *items[MAX_TRACKED_PHASES];
} LaterPhases;

/* A store observes the phase: whether it may modify a const object depends on the state of the
 * enclosing objects. */
static bool may_observe_phase(const Node *node, const Node *phase) {
    Opcode op = node_get_op(node);
    if (node_is_load(node) || node_is_init(node) || op == OPC_Phase || op == OPC_Open ||
        op == OPC_New)
        return false;
    if (node_is_access(node))
        return may_share_storage(node_get_address(node), node_get_address(phase));
    return node_get_dependence(node) == DEPENDS_ON_POSITION && op != OPC_Require;
}

static bool is_overwritten(const LaterPhases *later, const Node *phase) {
    for (uint32_t i = 0; i < later->count; ++i)
        if (node_get_address(later->items[i]) == node_get_address(phase) &&
            later->items[i]->instr.offset == phase->instr.offset)
            return true;
    return false;
}

static bool remove_dead_phases_in_block(BasicBlock *block) {
    bool has_changed = false;
    LaterPhases later = {0};
    for (Node *node = block->last, *previous; node; node = previous) {
        previous = node->previous;
        for (uint32_t i = later.count; i--;)
            if (may_observe_phase(node, later.items[i]))
                later.items[i] = later.items[--later.count];
        if (node_get_op(node) != OPC_Phase || !node->instr.c) continue;
        if (is_overwritten(&later, node)) {
            node_unlink(node);
            has_changed = true;
        } else if (later.count < MAX_TRACKED_PHASES) {
            later.items[later.count++] = node;
        }
    }
    return has_changed;
}

bool remove_dead_phases(Graph *graph) {
    bool has_changed = false;
    FOR_BLOCKS(block, graph) has_changed |= remove_dead_phases_in_block(block);
    return has_changed;
}

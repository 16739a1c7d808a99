/* checks.c: removes a check that another one implies.
 *
 * The other may come later in the block, since it does not matter where optimized code fails. */
#include "bytecode/optimize/checks.h"

#include "bytecode/optimize/passes.h"

enum { MAX_TRACKED_ACCESSES = 16 };

/* Sets `*offset` to the offset from `pointer` of the object that `access` addresses, or of an array
 * that contains it. Returns false if `access` is not based on `pointer`. */
static bool find_offset(const Node *access, const Node *pointer, uint32_t *offset) {
    const Node *address = node_get_address(access);
    *offset = access->instr.offset;
    for (; address != pointer && node_get_op(address) == OPC_Element;
         address = node_get_input(address, 0))
        *offset = address->instr.offset - STATE_SIZE;
    return address == pointer;
}

/* A live subobject implies that its enclosing objects are alive. */
bool access_implies_alive(const Node *access, const Node *check) {
    uint32_t offset;
    if (!node_is_access(access) || !find_offset(access, node_get_address(check), &offset))
        return false;
    if (offset - check->instr.offset >= (uint32_t)check->instr.c) return false;
    if (node_get_op(access) == OPC_Alive) return node_get_op(check) == OPC_Alive;
    return node_is_load(access) || node_is_store(access);
}

bool access_implies_check(const Node *access, const Node *check) {
    return (node_get_op(check) == OPC_Alive || node_get_op(check) == OPC_CheckRead) &&
           access_implies_alive(access, check);
}

/* The pointer that must designate an object for the node to succeed; NULL if there is none. */
static Node *get_dereferenced_pointer(const Node *node) {
    if (node->is_removable) return NULL;
    if (node_get_op(node) == OPC_Member)
        return node->instr.flags & FLAG_NULLABLE ? NULL : node_get_input(node, 0);
    if (node_get_op(node) == OPC_Element) return node_get_input(node, 0);
    return node_is_access(node) && node_get_op(node) != OPC_Alive ? node_get_address(node) : NULL;
}

/* Returns the input of a node that fails only if that pointer is null or designates nothing;
 * otherwise NULL. */
static Node *get_checked_pointer(const Node *node) {
    bool is_check = node_get_op(node) == OPC_NotNull ||
                    (node_get_op(node) == OPC_CheckObject && !node_checks_storage(node));
    return is_check || (node_get_op(node) == OPC_Member && !node->is_removable)
               ? node_get_input(node, 0)
               : NULL;
}

static bool remove_check(Node *node) {
    if (node_get_op(node) != OPC_Member) return node_unlink(node), true;
    node->is_removable = true;
    return !node->use_count;
}

/* A pointer's `scratch_node` is a node that dereferences it and is not removed. */
static bool remove_dominated_checks(BasicBlock *block) {
    bool has_changed = false;
    FOR_NODES(node, block) {
        Node *pointer = get_checked_pointer(node);
        if (pointer && pointer->scratch_node &&
            block_dominates(pointer->scratch_node->block, block))
            has_changed |= remove_check(node);
        pointer = get_dereferenced_pointer(node);
        if (pointer && !node_is_constant(pointer) &&
            (!pointer->scratch_node || !block_dominates(pointer->scratch_node->block, block)))
            pointer->scratch_node = node;
    }
    return has_changed;
}

typedef struct Lookahead {
    uint32_t count;
    uint32_t first_adjacent; /* no lifetime begins before accesses from this index on */
    const Node *accesses[MAX_TRACKED_ACCESSES]; /* a ring buffer */
} Lookahead;

/* Whether `check`, which tests only `pointer`, succeeds whenever `later` does. */
static bool implies_pointer_check(const Node *later, const Node *check, const Node *pointer) {
    if (node_get_op(later) == OPC_CheckObject)
        return node_get_op(check) == OPC_NotNull && node_get_input(later, 0) == pointer;
    return get_dereferenced_pointer(later) == pointer &&
           (!node_checks_storage(check) || node_is_access(later));
}

static bool is_implied(const Lookahead *later, const Node *node) {
    const Node *pointer =
        node_checks_storage(node) ? node_get_input(node, 0) : get_checked_pointer(node);
    if (!pointer && node_get_op(node) != OPC_Alive && node_get_op(node) != OPC_CheckRead)
        return false;
    for (uint32_t i = later->count;
         i-- > (pointer ? 0 : later->first_adjacent) && later->count - i <= MAX_TRACKED_ACCESSES;) {
        const Node *access = later->accesses[i % MAX_TRACKED_ACCESSES];
        if (pointer ? implies_pointer_check(access, node, pointer)
                    : access_implies_check(access, node))
            return true;
    }
    return false;
}

static bool remove_anticipated_checks(BasicBlock *block) {
    bool has_changed = false;
    Lookahead later = {0};
    for (Node *node = block->last, *previous; node; node = previous) {
        previous = node->previous;
        if (is_implied(&later, node)) {
            has_changed |= remove_check(node);
            continue;
        }
        if (get_dereferenced_pointer(node) || node_get_op(node) == OPC_Alive ||
            node_get_op(node) == OPC_CheckObject)
            later.accesses[later.count++ % MAX_TRACKED_ACCESSES] = node;
        Effect effect = node_get_effect(node);
        if (effect > EFFECT_CELL || (effect == EFFECT_CELL && !node_is_store(node)))
            later.first_adjacent = later.count;
        /* Baseline code would fail before requesting the callee's definition. */
        if (node_is_call(node)) later = (Lookahead){0};
    }
    return has_changed;
}

bool remove_implied_checks(Graph *graph) {
    bool has_changed = false;
    FOR_BLOCKS(block, graph) {
        has_changed |= remove_anticipated_checks(block);
        has_changed |= remove_dominated_checks(block);
    }
    return has_changed;
}

/* select.c: if-conversion: turns a branch between cheap values into a Select.
 *
 * A data-dependent branch is often mispredicted, which costs as much as several instructions. So
 * both arms are computed if neither can fail. */
#include "bytecode/optimize/passes.h"

enum { MAX_SPECULATED_NODES = 4 }; /* in the two arms, including the Selects */

typedef struct Diamond {
    BasicBlock *top, *arms[2], *merge;
    uint32_t edges[2]; /* of the arms, among the merge's predecessors */
} Diamond;

/* Skips the empty blocks from `block` to the arm. Sets `*steps` to their total cost, including the
 * arm's. */
static BasicBlock *find_arm(BasicBlock *block, int32_t *steps) {
    for (*steps = block->steps; node_get_op(block->first) == OPC_Jump; *steps += block->steps) {
        if (block->succs.items[0]->preds.count > 1) break;
        block = block->succs.items[0];
    }
    return block;
}

static bool find_diamond(BasicBlock *top, Diamond *diamond) {
    if (node_get_op(top->last) != OPC_JumpIf) return false;
    int32_t taken_steps, other_steps;
    BasicBlock *taken = find_arm(top->succs.items[0], &taken_steps);
    BasicBlock *other = find_arm(top->succs.items[1], &other_steps);
    if (node_get_op(taken->last) != OPC_Jump || node_get_op(other->last) != OPC_Jump ||
        taken_steps != other_steps)
        return false;
    BasicBlock *merge = taken->succs.items[0];
    if (merge != other->succs.items[0] || merge->loop_end) return false;
    *diamond = (Diamond){top,
                         {taken, other},
                         merge,
                         {block_get_pred_index(merge, taken), block_get_pred_index(merge, other)}};
    return true;
}

static Node *get_arm_value(const Diamond *diamond, const Node *phi, unsigned arm) {
    return node_get_input(phi, diamond->edges[arm]);
}

/* Whether the value of `arm` is the other arm's value plus an addend, so that the other arm is the
 * same addition with 0. */
static bool is_conditional_add(const Diamond *diamond, const Node *phi, unsigned arm) {
    const Node *sum = get_arm_value(diamond, phi, arm);
    return node_get_op(sum) >= OPC_AddI32 && node_get_op(sum) <= OPC_SubU64 &&
           sum->use_count == 1 && sum->block == diamond->arms[arm] &&
           node_get_input(sum, 0) == get_arm_value(diamond, phi, !arm);
}

static bool is_safe_to_speculate(const Node *node, const BasicBlock *other_arm) {
    Opcode op = node_get_op(node);
    if (op >= OPC_ShlI32 && op <= OPC_ShrU64) return node->is_removable;
    if (op != OPC_Member) return op < OPC_Global && instr_get_info(&node->instr)->flow == FLOW_PURE;
    /* Both arms check the same base pointer. */
    const Node *counterpart = other_arm->first;
    return node_get_op(counterpart) == OPC_Member &&
           node_get_input(counterpart, 0) == node_get_input(node, 0) &&
           counterpart->instr.flags == node->instr.flags;
}

/* A conditional addition stays in its arm until its phi is rewritten. */
static bool is_conditional_add_node(const Diamond *diamond, const Node *node, unsigned arm) {
    for (const Node *phi = diamond->merge->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
        if (get_arm_value(diamond, phi, arm) == node) return is_conditional_add(diamond, phi, arm);
    return false;
}

static bool is_cheap(const Diamond *diamond) {
    uint32_t count = 0;
    for (const Node *phi = diamond->merge->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
        count += get_arm_value(diamond, phi, 0) != get_arm_value(diamond, phi, 1);
    for (unsigned arm = 0; arm < 2; ++arm) {
        for (const Node *node = diamond->arms[arm]->first; node->next; node = node->next) {
            if (++count > MAX_SPECULATED_NODES) return false;
            if (!is_safe_to_speculate(node, diamond->arms[!arm]) &&
                !is_conditional_add_node(diamond, node, arm))
                return false;
        }
    }
    return count <= MAX_SPECULATED_NODES;
}

/* Returns the Min or Max opcode that equals `test` ? `a` : `b`, or OPCODE_COUNT. */
static Opcode match_min_max(const Node *test, const Node *a, const Node *b) {
    Opcode op = node_get_op(test);
    if (op < OPC_Lt || op > OPC_GeU) return OPCODE_COUNT;
    const Node *left = node_get_input(test, 0), *right = node_get_input(test, 1);
    if (!(left == a && right == b) && !(left == b && right == a)) return OPCODE_COUNT;
    bool is_less = op == OPC_Lt || op == OPC_Le || op == OPC_LtU || op == OPC_LeU;
    if (is_less == (left == a)) return op >= OPC_LtU ? OPC_MinU : OPC_Min;
    return op >= OPC_LtU ? OPC_MaxU : OPC_Max;
}

static Node *insert_select(Graph *graph, Node *branch, Node *a, Node *b) {
    Node *test = node_get_input(branch, 0);
    if (node_get_op(test) >= OPC_Eq && node_get_op(test) <= OPC_GeU && node_is_integer(a, 1) &&
        node_is_integer(b, 0))
        return test;
    Opcode min_max_op = match_min_max(test, a, b);
    if (min_max_op != OPCODE_COUNT)
        return node_insert_before(branch, node_make_with_inputs(graph, (Instr){min_max_op}, a, b));
    Node *select = node_make(graph, (Instr){a->width == 1 ? OPC_Select : OPC_Select2}, a->width, 0);
    node_set_inputs(graph, select, (Node *[]){test, a, b}, INPUT_COUNT);
    return node_insert_before(branch, select);
}

static Node *merge_arm_values(Graph *graph, const Diamond *diamond, const Node *phi) {
    Node *branch = diamond->top->last;
    Node *values[] = {get_arm_value(diamond, phi, 0), get_arm_value(diamond, phi, 1)};
    for (unsigned arm = 0; arm < 2; ++arm) {
        if (!is_conditional_add(diamond, phi, arm)) continue;
        Node *sum = values[arm];
        values[arm] = node_get_input(sum, 1);
        values[!arm] = node_get_integer(graph, 0);
        sum->inputs[1] = insert_select(graph, branch, values[0], values[1]);
        node_unlink(sum);
        return node_insert_before(branch, sum);
    }
    return values[0] == values[1] ? values[0] : insert_select(graph, branch, values[0], values[1]);
}

/* Leaves a branch on a true constant, for simplify_flow to remove. */
static void flatten_diamond(Graph *graph, const Diamond *diamond) {
    Node *branch = diamond->top->last;
    for (unsigned arm = 0; arm < 2; ++arm) {
        FOR_NODES(node, diamond->arms[arm]) {
            if (!node->next || is_conditional_add_node(diamond, node, arm)) continue;
            node_unlink(node);
            node_insert_before(branch, node);
        }
    }
    for (Node *phi = diamond->merge->first; node_get_op(phi) == OPC_Phi; phi = phi->next)
        phi->inputs[diamond->edges[0]] = merge_arm_values(graph, diamond, phi);
    branch->inputs[0] = node_get_integer(graph, 1);
}

bool convert_branches_to_selects(Graph *graph) {
    bool has_changed = false;
    FOR_BLOCKS(block, graph) {
        Diamond diamond;
        if (!find_diamond(block, &diamond) || !is_cheap(&diamond)) continue;
        flatten_diamond(graph, &diamond);
        has_changed = true;
    }
    return has_changed;
}

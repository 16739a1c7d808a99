/* fuse.c: selects superinstructions from the families in the opcode table. Afterwards a JumpIf or
 * Require is an If instruction, which takes its first successor, or fails, when its comparison
 * equals `when`. */
#include "bytecode/optimize/effects.h"
#include "bytecode/optimize/passes.h"

typedef struct TestForm {
    Opcode comparison, branch;
    bool is_negated;
} TestForm;

static const TestForm test_forms[] = {
#define OP(...)
#define TEST(name) {OPC_##name, OPC_If##name},
#include "bytecode/opcodes.def"
#undef OP
    {OPC_Ne, OPC_IfEq, true},         {OPC_Ge, OPC_IfLt, true},         {OPC_Gt, OPC_IfLe, true},
    {OPC_GeU, OPC_IfLtU, true},       {OPC_GtU, OPC_IfLeU, true},       {OPC_NeF, OPC_IfEqF, true},
    {OPC_PointerEq, OPC_IfPointerEq}, {OPC_PointerTest, OPC_IfPointer},
};

/* The opcode with a constant operand is the next one in the table. */
static void fuse_constant_operand(Node *node) {
    const Node *right = node_get_input(node, 1);
    if (!node_is_constant(right)) return;
    ++node->instr.op;
    node->instr.constant = right->instr.constant;
    node->input_count = 1;
}

/* A node that can fail is fused only into a user in the same block. */
static bool may_fuse(const Node *user, const Node *node) {
    if (instr_get_info(&node->instr)->flow == FLOW_PURE || node_get_op(node) == OPC_PointerTest)
        return node->block->loop == user->block->loop || node->use_count == 1;
    if (node->block != user->block) return false;
    if (node_get_dependence(node) == DEPENDS_ON_INPUTS) return true;
    enum { MAX_DISTANCE = 32 };
    uint32_t distance = 0;
    for (const Node *between = node->next; between != user; between = between->next)
        if (node_get_effect(between) == EFFECT_ANY || node_releases_storage(between) ||
            ++distance > MAX_DISTANCE)
            return false;
    return true;
}

static void fuse_test(Graph *graph, Node *node) {
    Node *condition = node_get_input(node, 0);
    bool when = node_get_op(node) == OPC_JumpIf || !node->instr.when;
    if (node_get_op(condition) == OPC_And && node_is_constant(node_get_input(condition, 1)) &&
        may_fuse(node, condition)) {
        node->instr = (Instr){OPC_IfAndK, .when = when,
                              .constant = node_get_input(condition, 1)->instr.constant};
        node->inputs[0] = node_get_input(condition, 0);
        return;
    }
    const TestForm *form = test_forms;
    while (form < test_forms + COUNT_OF(test_forms) && form->comparison != node_get_op(condition))
        ++form;
    if (form == test_forms + COUNT_OF(test_forms) || !may_fuse(node, condition)) {
        node->instr = (Instr){OPC_IfEqK, .when = !when};
        return;
    }
    node->instr = (Instr){form->branch, .when = when != form->is_negated};
    node_set_inputs(graph, node, condition->inputs, condition->input_count);
    if (condition->block == node->block) condition->is_removable = true;
    if (condition->inputs[0]->width == 1) fuse_constant_operand(node);
}

static bool is_subscript(const Node *address) {
    return node_get_op(address) == OPC_Element ||
           (node_get_op(address) == OPC_Offset && address->instr.offset &&
            address->instr.offset <= UINT16_MAX);
}

static bool may_fuse_subscript(const Node *access) {
    if (!node_is_load(access) && !node_is_store(access)) return false;
    const Node *address = node_get_address(access);
    return is_subscript(address) && !access->is_removable &&
           access->instr.subobject_id + (node_get_op(address) == OPC_Element
                                             ? address->instr.element.subobject_id
                                             : 0) <=
               UINT16_MAX &&
           may_fuse(access, address);
}

static void fuse_subscript(Graph *graph, Node *access) {
    Node *address = node_get_address(access);
    bool is_load = node_is_load(access), has_bound = node_get_op(address) == OPC_Element;
    Subscript element =
        has_bound ? address->instr.element
                  : (Subscript){0, (uint16_t)address->instr.offset, (uint32_t)address->instr.c};
    element.subobject_id += access->instr.subobject_id;
    if (has_bound) access->instr.offset += address->instr.offset;
    access->instr.op += is_load ? (has_bound ? OPC_LoadElementI8 : OPC_LoadAtI8) - OPC_LoadI8
                                : (has_bound ? OPC_StoreElement8 : OPC_StoreAt8) - OPC_Store8;
    access->instr.element = element;
    Node *inputs[] = {access->inputs[0], node_get_input(address, 0), node_get_input(address, 1)};
    node_set_inputs(graph, access, inputs + is_load, COUNT_OF(inputs) - is_load);
    address->is_removable = true;
}

/* Folds an address into its users if there are at most MAX_USERS and all can compute it. `mark`
 * counts the users that can. */
static void fuse_subscripts(Graph *graph, BasicBlock *block) {
    enum { MAX_USERS = 2 };
    FOR_NODES(node, block) {
        if (!may_fuse_subscript(node)) continue;
        ++node_get_address(node)->mark;
        node->scratch_node = node_get_address(node);
    }
    FOR_NODES(node, block)
    if (node->scratch_node && node->scratch_node->mark == node->scratch_node->use_count &&
        node->scratch_node->use_count <= MAX_USERS)
        fuse_subscript(graph, node);
}

/* A store keeps only the low bytes. */
static void skip_redundant_truncation(Node *store) {
    Node *value = node_get_input(store, 0);
    if (node_get_op(value) < OPC_WrapI8 || node_get_op(value) > OPC_WrapU32) return;
    unsigned size = 1U << (node_get_op(store) - (node_is_store(store) ? OPC_Store8 : OPC_Init8));
    if (size <= cell_get_value_size((CellKind)(node_get_op(value) - OPC_WrapI8)))
        store->inputs[0] = node_get_input(value, 0);
}

static void fuse_offset(Node *node) {
    const Node *count = node_get_input(node, 1);
    if (!node_is_constant(count) || !node->instr.offset) return;
    int64_t value = count->instr.constant.i64;
    if (value < node->instr.c || value > INT32_MAX) return;
    node->instr.op = OPC_OffsetK;
    node->instr.c = (int32_t)value;
    node->input_count = 1;
}

typedef struct ChainForm {
    Opcode first, second, fused;
} ChainForm;

/* An opcode is followed by its form with a constant. */
enum { FORM_SS = 0, FORM_KS = 1, FORM_SK = 2, FORM_KK = 3 };

static const ChainForm chain_forms[] = {
#define OP(...)
#define CHAIN(first, second, form) \
    {OPC_##first + FORM_##form % 2, OPC_##second + FORM_##form / 2, OPC_##first##second##form},
#include "bytecode/opcodes.def"
#undef OP
};

static bool try_fuse_chain(Graph *graph, Node *second, uint32_t input) {
    Node *first = node_get_input(second, input);
    if (!instr_is_arithmetic(&first->instr) || first->use_count != 1 ||
        first->block != second->block)
        return false;
    for (const ChainForm *form = chain_forms; form < chain_forms + COUNT_OF(chain_forms); ++form) {
        if (form->first != node_get_op(first) || form->second != node_get_op(second)) continue;
        Node *inputs[INPUT_COUNT] = {node_get_input(first, 0)};
        uint32_t count = 1;
        Instr fused = {form->fused,
                       .constant = (first->input_count == 1 ? first : second)->instr.constant};
        if (first->input_count == 2) inputs[count++] = node_get_input(first, 1);
        if (second->input_count == 2) inputs[count++] = node_get_input(second, !input);
        if (count == 1) memcpy(&fused.inputs[1], &second->instr.constant, sizeof(Slot));
        second->instr = fused;
        second->is_removable = false;
        node_set_inputs(graph, second, inputs, count);
        node_unlink(first);
        return true;
    }
    return false;
}

/* Every two-input second operation of a chain is commutative, except the remainder. */
static void fuse_chain(Graph *graph, Node *node) {
    if (!instr_is_arithmetic(&node->instr) || try_fuse_chain(graph, node, 0)) return;
    if (node->input_count == 2 && node_get_op(node) != OPC_RemU) try_fuse_chain(graph, node, 1);
}

static void fuse_operands(Graph *graph, Node *node) {
    if (node_get_op(node) == OPC_JumpIf || node_get_op(node) == OPC_Require) fuse_test(graph, node);
    if (node_is_store(node) || node_is_init(node)) skip_redundant_truncation(node);
}

void fuse_instrs(Graph *graph) {
    FOR_BLOCKS(block, graph) FOR_NODES(node, block) fuse_operands(graph, node);
    remove_dead_code(graph);
    FOR_BLOCKS(block, graph) {
        fuse_subscripts(graph, block);
        FOR_NODES(node, block) {
            if (instr_is_arithmetic(&node->instr)) fuse_constant_operand(node);
            if (node_get_op(node) == OPC_Offset) fuse_offset(node);
            fuse_chain(graph, node);
        }
    }
    remove_dead_code(graph);
}

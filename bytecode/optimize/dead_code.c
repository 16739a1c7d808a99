/* dead_code.c: removes the unused nodes that have no side effect and cannot fail. */
#include "bytecode/optimize/passes.h"

static bool is_live_root(const Node *node) {
    Flow flow = instr_get_info(&node->instr)->flow;
    return flow != FLOW_PURE && !node->is_removable;
}

static bool has_zero_cost(const Node *node) {
    return node_get_op(node) == OPC_Phi || node_get_op(node) == OPC_Param ||
           node_get_op(node) == OPC_Jump;
}

/* `worklist` links, through `scratch_node`, the nodes whose inputs are not yet counted. */
static void count_uses(Node *worklist) {
    while (worklist) {
        Node *node = worklist;
        worklist = node->scratch_node;
        for (uint32_t i = 0; i < node->input_count; ++i) {
            Node *input = node_get_input(node, i);
            if (node_is_constant(input) || input->use_count++ || is_live_root(input)) continue;
            input->scratch_node = worklist;
            worklist = input;
        }
    }
}

void remove_dead_code(Graph *graph) {
    Node *worklist = NULL;
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block) {
            node->use_count = 0;
            if (!is_live_root(node)) continue;
            node->scratch_node = worklist;
            worklist = node;
        }
    }
    count_uses(worklist);
    graph->size = 0;
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block) {
            node->scratch_node = NULL;
            node->mark = 0;
            if (node->use_count || is_live_root(node))
                graph->size += !has_zero_cost(node);
            else
                node_unlink(node);
        }
    }
}

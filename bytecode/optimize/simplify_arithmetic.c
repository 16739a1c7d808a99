/* simplify_arithmetic.c: rewrite rules for integers. Constants are canonicalized to the right
 * operand. */
#include "bytecode/optimize/simplify.h"

/* Returns the opcode that is equivalent to `op` with swapped operands, or OPCODE_COUNT. */
static Opcode get_swapped_opcode(Opcode op) {
    switch (op) {
    case OPC_AddI32:
    case OPC_AddU32:
    case OPC_AddI64:
    case OPC_AddU64:
    case OPC_MulI32:
    case OPC_MulU32:
    case OPC_MulI64:
    case OPC_MulU64:
    case OPC_And:
    case OPC_Or:
    case OPC_Xor:
    case OPC_Eq:
    case OPC_Ne:
    case OPC_EqF:
    case OPC_NeF: return op;
    case OPC_Lt: return OPC_Gt;
    case OPC_Gt: return OPC_Lt;
    case OPC_Le: return OPC_Ge;
    case OPC_Ge: return OPC_Le;
    case OPC_LtU: return OPC_GtU;
    case OPC_GtU: return OPC_LtU;
    case OPC_LeU: return OPC_GeU;
    case OPC_GeU: return OPC_LeU;
    case OPC_LtF: return OPC_GtF;
    case OPC_GtF: return OPC_LtF;
    case OPC_LeF: return OPC_GeF;
    case OPC_GeF: return OPC_LeF;
    default: return OPCODE_COUNT;
    }
}

/* The resulting NaN may depend on the operand order, but only if both operands are NaNs. */
static bool commutes_with(Opcode op, const Node *constant) {
    return (op == OPC_AddF || op == OPC_MulF) && !__builtin_isnan(constant->instr.constant.f64);
}

static Opcode get_inverse_comparison(Opcode op) {
    static const Opcode pairs[][2] = {{OPC_Eq, OPC_Ne},   {OPC_Lt, OPC_Ge},   {OPC_Le, OPC_Gt},
                                      {OPC_LtU, OPC_GeU}, {OPC_LeU, OPC_GtU}, {OPC_EqF, OPC_NeF}};
    for (size_t i = 0; i < COUNT_OF(pairs); ++i)
        if (pairs[i][0] == op || pairs[i][1] == op) return pairs[i][pairs[i][0] == op];
    return OPCODE_COUNT;
}

static unsigned min_unsigned(unsigned a, unsigned b) { return a < b ? a : b; }
static unsigned max_unsigned(unsigned a, unsigned b) { return a > b ? a : b; }

/* Returns an upper bound on the significant bits of `node` as an unsigned value. */
static unsigned compute_max_active_bits(const Node *node, unsigned max_depth) {
    if (!max_depth--) return 64;
    switch (node_get_op(node)) {
    case OPC_Const: return significant_bits(node->instr.constant.u64);
    case OPC_PointerEq:
    case OPC_PointerTest: return 1;
    case OPC_LoadU8:
    case OPC_WrapU8: return 8;
    case OPC_LoadU16:
    case OPC_WrapU16: return 16;
    case OPC_LoadU32:
    case OPC_WrapU32:
    case OPC_AddU32:
    case OPC_SubU32:
    case OPC_MulU32:
    case OPC_ShlU32: return 32;
    case OPC_And:
        return min_unsigned(compute_max_active_bits(node_get_input(node, 0), max_depth),
                            compute_max_active_bits(node_get_input(node, 1), max_depth));
    case OPC_Or:
    case OPC_Xor:
        return max_unsigned(compute_max_active_bits(node_get_input(node, 0), max_depth),
                            compute_max_active_bits(node_get_input(node, 1), max_depth));
    case OPC_RemU: return compute_max_active_bits(node_get_input(node, 1), max_depth);
    case OPC_DivU: return compute_max_active_bits(node_get_input(node, 0), max_depth);
    case OPC_Shr32:
    case OPC_ShrU64: {
        const Node *count = node_get_input(node, 1);
        unsigned bits = compute_max_active_bits(node_get_input(node, 0), max_depth);
        if (!node_is_constant(count) || (bits == 64 && node_get_op(node) == OPC_Shr32)) return bits;
        return count->instr.constant.u64 < bits ? bits - (unsigned)count->instr.constant.u64 : 0;
    }
    default: return get_inverse_comparison(node_get_op(node)) != OPCODE_COUNT ? 1 : 64;
    }
}

static bool fits_in_bits(const Node *node, unsigned bits) {
    enum { MAX_DEPTH = 4 };
    return compute_max_active_bits(node, MAX_DEPTH) <= bits;
}

static Node *simplify_wrap(Graph *graph, Node *node) {
    Node *value = node_get_input(node, 0);
    CellKind kind = (CellKind)(node_get_op(node) - OPC_WrapI8);
    bool is_signed = kind == CELL_I8 || kind == CELL_I16 || kind == CELL_I32;
    if (fits_in_bits(value, 8 * cell_get_value_size(kind) - is_signed)) return value;
    if (node_get_op(value) < OPC_WrapI8 || node_get_op(value) > OPC_WrapU32) return NULL;
    if (cell_get_value_size((CellKind)(node_get_op(value) - OPC_WrapI8)) <
        cell_get_value_size(kind))
        return NULL;
    return node_rewrite(graph, node, node->instr, node_get_input(value, 0), NULL);
}

static Node *rewrite_with_constant(Graph *graph, Node *node, Opcode op, Node *a, uint64_t b) {
    return node_rewrite(graph, node, (Instr){op}, a, node_get_integer(graph, b));
}

static Node *simplify_addition(Graph *graph, Node *node, Node *a, uint64_t b) {
    Opcode op = node_get_op(node);
    if (!b) return a;
    if ((op != OPC_AddU32 && op != OPC_AddU64) || node_get_op(a) != op ||
        !node_is_constant(node_get_input(a, 1)))
        return NULL;
    /* This would extend the live range of an induction variable's old value. */
    if (node_get_op(node_get_input(a, 0)) == OPC_Phi) return NULL;
    uint64_t sum = b + node_get_input(a, 1)->instr.constant.u64;
    return rewrite_with_constant(graph, node, op, node_get_input(a, 0),
                                 op == OPC_AddU32 ? (uint32_t)sum : sum);
}

static Node *simplify_division(Graph *graph, Node *node, Node *a, uint64_t b) {
    Opcode op = node_get_op(node);
    bool is_unsigned = op == OPC_DivU || op == OPC_RemU;
    if ((int64_t)b > 0) node->is_removable = true;
    if (__builtin_popcountll(b) != 1 || (!is_unsigned && ((int64_t)b < 0 || !fits_in_bits(a, 63))))
        return NULL;
    if (op >= OPC_RemI32) return rewrite_with_constant(graph, node, OPC_And, a, b - 1);
    return rewrite_with_constant(graph, node, OPC_ShrU64, a, (uint64_t)__builtin_ctzll(b));
}

static Node *simplify_with_constant(Graph *graph, Node *node, Node *a, uint64_t b) {
    Opcode op = node_get_op(node), inverse = get_inverse_comparison(node_get_op(a));
    switch (op) {
    case OPC_AddI32:
    case OPC_AddU32:
    case OPC_AddI64:
    case OPC_AddU64: return simplify_addition(graph, node, a, b);
    case OPC_SubI32:
        return (int64_t)b == INT32_MIN ? NULL
                                       : rewrite_with_constant(graph, node, OPC_AddI32, a, -b);
    case OPC_SubU32: return rewrite_with_constant(graph, node, OPC_AddU32, a, (uint32_t)-b);
    case OPC_SubI64:
        return (int64_t)b == INT64_MIN ? NULL
                                       : rewrite_with_constant(graph, node, OPC_AddI64, a, -b);
    case OPC_SubU64: return rewrite_with_constant(graph, node, OPC_AddU64, a, -b);
    case OPC_MulI32:
    case OPC_MulU32:
    case OPC_MulI64:
    case OPC_MulU64: return b == 1 ? a : b ? NULL : node_get_input(node, 1);
    case OPC_DivI32:
    case OPC_DivI64:
    case OPC_DivU:
    case OPC_RemI32:
    case OPC_RemI64:
    case OPC_RemU: return simplify_division(graph, node, a, b);
    case OPC_ShlI32:
    case OPC_ShlU32:
    case OPC_Shr32: node->is_removable = b < 32; return b ? NULL : a;
    case OPC_Shl64:
    case OPC_ShrI64:
    case OPC_ShrU64: node->is_removable = b < 64; return b ? NULL : a;
    case OPC_Or:
    case OPC_Xor: return b ? NULL : a;
    case OPC_And:
        return !b ? node_get_input(node, 1)
               : !(b & (b + 1)) && fits_in_bits(a, (unsigned)__builtin_popcountll(b)) ? a
                                                                                      : NULL;
    case OPC_Ne: return !b && fits_in_bits(a, 1) ? a : NULL;
    case OPC_Eq:
        if (b || inverse == OPCODE_COUNT) return NULL;
        return node_rewrite(graph, node, (Instr){inverse}, node_get_input(a, 0),
                            node_get_input(a, 1));
    default: return NULL;
    }
}

/* x << n | x >> (width - n), in either order. */
static Node *find_rotation(Graph *graph, Node *node, const Node *left, const Node *right) {
    bool is_wide = node_get_op(left) == OPC_Shl64 && node_get_op(right) == OPC_ShrU64;
    if (!is_wide && (node_get_op(left) != OPC_ShlU32 || node_get_op(right) != OPC_Shr32))
        return NULL;
    Node *value = node_get_input(left, 0), *count = node_get_input(left, 1),
         *right_count = node_get_input(right, 1);
    if (value != node_get_input(right, 0) || !left->is_removable || !right->is_removable)
        return NULL;
    if (count->instr.constant.u64 + right_count->instr.constant.u64 != (is_wide ? 64 : 32))
        return NULL;
    return node_rewrite(graph, node, (Instr){is_wide ? OPC_Rotate64 : OPC_Rotate32}, value, count);
}

Node *simplify_arithmetic(Graph *graph, Node *node) {
    Opcode op = node_get_op(node);
    if (op == OPC_Narrow)
        return node_get_op(node_get_input(node, 0)) == OPC_Widen
                   ? node_get_input(node_get_input(node, 0), 0)
                   : NULL;
    if (op >= OPC_WrapI8 && op <= OPC_WrapU32) return simplify_wrap(graph, node);
    if (!instr_is_arithmetic(&node->instr)) return NULL;
    Node *a = node_get_input(node, 0), *b = node_get_input(node, 1);
    if (node_is_constant(b)) return simplify_with_constant(graph, node, a, b->instr.constant.u64);
    if (node_is_constant(a)) {
        Opcode swapped = commutes_with(op, a) ? op : get_swapped_opcode(op);
        return swapped == OPCODE_COUNT ? NULL : node_rewrite(graph, node, (Instr){swapped}, b, a);
    }
    if (op != OPC_Or) return NULL;
    return find_rotation(graph, node, a, b) ? node : find_rotation(graph, node, b, a);
}

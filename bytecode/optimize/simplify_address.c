/* simplify_address.c: rewrite rules for pointers. Constant offsets are folded into the access. */
#include "bytecode/optimize/simplify.h"

/* Valid because `node` fails wherever the Member would, or propagates null as it does. */
static Node *fold_member_offset(Node *node) {
    Node *member = node_get_address(node);
    if (node_get_op(member) != OPC_Member) return NULL;
    node->instr.offset += member->instr.offset;
    node->instr.subobject_id += member->instr.subobject_id;
    node->inputs[node->input_count - 1] = node_get_input(member, 0);
    return node;
}

static Node *simplify_member(Node *node) {
    const Node *owner = node_get_input(node, 0);
    if (node_is_never_null(owner)) node->instr.flags &= ~FLAG_NULLABLE;
    node->is_removable |= node_designates_object(owner);
    return fold_member_offset(node);
}

static Node *fold_constant_subscript(Graph *graph, Node *node, const Node *decay, uint64_t index) {
    Instr member = decay->instr;
    member.c = (int32_t)index;
    member.offset += (uint32_t)index * node->instr.offset;
    member.length = 0;
    return node_rewrite(graph, node, member, node_get_input(decay, 0), NULL);
}

static Node *simplify_offset(Graph *graph, Node *node) {
    Node *pointer = node_get_input(node, 0), *count = node_get_input(node, 1);
    uint32_t stride = node->instr.offset;
    if (node_is_integer(count, 0)) return pointer;
    if (!stride) return NULL;
    if (node_get_op(node) == OPC_OffsetBack) {
        if (!node_is_constant(count) || count->instr.constant.i64 < 0) return NULL;
        Instr forward = {OPC_Offset, .c = INT32_MIN, .offset = stride, .type = node->instr.type};
        return node_rewrite(graph, node, forward, pointer,
                            node_get_integer(graph, -count->instr.constant.u64));
    }
    const Instr *decay = &pointer->instr;
    if (decay->op != OPC_Member || !decay->length) return NULL;
    if (node_is_constant(count) && count->instr.constant.u64 < decay->length)
        return fold_constant_subscript(graph, node, pointer, count->instr.constant.u64);
    if (decay->subobject_id > UINT16_MAX || stride > UINT16_MAX) return NULL;
    Instr element = {OPC_Element, .offset = decay->offset,
                     .element = {(uint16_t)decay->subobject_id, (uint16_t)stride, decay->length}};
    return node_rewrite(graph, node, element, node_get_input(pointer, 0), count);
}

static Node *simplify_element(Graph *graph, Node *node) {
    Node *owner = node_get_input(node, 0), *index = node_get_input(node, 1);
    Subscript *element = &node->instr.element;
    if (node_is_constant(index) && index->instr.constant.u64 < element->length) {
        uint32_t position = (uint32_t)index->instr.constant.u64;
        Instr member = {OPC_Member, .c = (int32_t)position,
                        .offset = node->instr.offset + position * element->stride,
                        .subobject_id = element->subobject_id};
        return node_rewrite(graph, node, member, owner, NULL);
    }
    if (node_get_op(owner) != OPC_Member ||
        owner->instr.subobject_id + element->subobject_id > UINT16_MAX)
        return NULL;
    node->instr.offset += owner->instr.offset;
    element->subobject_id += owner->instr.subobject_id;
    node->inputs[0] = node_get_input(owner, 0);
    return node;
}

static bool is_null(const Node *pointer) {
    return node_is_constant(pointer) && !pointer->instr.constant.u64;
}

/* Returns the Open that `pointer` is based on if its object has a unique address; otherwise
 * NULL. */
static const Node *find_distinct_local_object(const Node *pointer) {
    const Node *open = node_get_base_pointer(pointer);
    return node_get_op(open) == OPC_Open && type_get_size(open->instr.storage->layout->type) ? open
                                                                                             : NULL;
}

static Node *simplify_equality(Graph *graph, Node *node) {
    Node *a = node_get_input(node, 0), *b = node_get_input(node, 1);
    if (a == b) return node_get_integer(graph, true);
    if (find_distinct_local_object(a) && find_distinct_local_object(b) &&
        find_distinct_local_object(a) != find_distinct_local_object(b))
        return node_get_integer(graph, false);
    if (!is_null(a) && !is_null(b)) return NULL;
    Node *other = is_null(a) ? b : a;
    if (node_designates_object(other)) return node_get_integer(graph, false);
    Node *test = node_insert_before(
        node, node_make_with_inputs(graph, (Instr){OPC_PointerTest}, other, NULL));
    return node_rewrite(graph, node, (Instr){OPC_Eq}, test, node_get_integer(graph, 0));
}

/* Simplifies an Apply, Method or Receiver whose member pointer is an unconverted MemberOf. */
static Node *simplify_member_pointer(Graph *graph, Node *node) {
    Node *object = node_get_input(node, 0), *pointer = node_get_input(node, 1);
    if (node_get_op(pointer) != OPC_MemberOf) return NULL;
    const Expr *expr = pointer->instr.expr;
    if (node_get_op(node) == OPC_Apply) {
        if (expr->member.field->owner != expr->type->owner->record) return NULL;
        const LayoutMember *member = storage_layout_find_field(expr->member.field);
        return node_rewrite(
            graph, node,
            (Instr){OPC_Member, .offset = member->offset, .subobject_id = member->subobject_id},
            object, NULL);
    }
    if (expr->member.function->is_virtual) return NULL;
    if (node_get_op(node) == OPC_Receiver) return object;
    return node_insert_before(
        node, node_make_with_inputs(graph, (Instr){OPC_Function, .function = expr->member.function},
                                    NULL, NULL));
}

/* The Poke of a scalar directly follows an Init, which has set STATE_READY. */
static Node *simplify_poke(Graph *graph, Node *node) {
    Node *state = node_get_input(node, 0);
    if (!node_is_constant(state)) return fold_member_offset(node);
    if (state->instr.constant.u64 == STATE_READY) return state;
    if (node->instr.c) return fold_member_offset(node);
    Instr phase = {OPC_Phase, .c = (int32_t)state->instr.constant.i64, .offset = node->instr.offset,
                   .subobject_id = node->instr.subobject_id};
    return node_rewrite(graph, node, phase, node_get_input(node, 1), NULL);
}

Node *simplify_address(Graph *graph, Node *node) {
    switch (node_get_op(node)) {
    case OPC_Member: return simplify_member(node);
    case OPC_Offset:
    case OPC_OffsetBack: return simplify_offset(graph, node);
    case OPC_Element: return simplify_element(graph, node);
    case OPC_PointerEq: return simplify_equality(graph, node);
    case OPC_PointerTest:
        return node_designates_object(node_get_input(node, 0)) ? node_get_integer(graph, true)
                                                               : NULL;
    case OPC_NotNull:
        return node_is_never_null(node_get_input(node, 0)) ? node_get_input(node, 0) : NULL;
    case OPC_CheckObject:
        return !node_checks_storage(node) && node_designates_object(node_get_input(node, 0))
                   ? node_get_input(node, 0)
                   : NULL;
    case OPC_Close: return is_null(node_get_input(node, 0)) ? node_get_input(node, 0) : NULL;
    case OPC_Apply:
    case OPC_Method:
    case OPC_Receiver: return simplify_member_pointer(graph, node);
    case OPC_Zero:
    case OPC_Vacuous:
        if (node->instr.layout->size != STATE_SIZE || node->instr.layout->element) return NULL;
        return node_rewrite(graph, node, (Instr){OPC_Phase, .c = STATE_ALIVE},
                            node_get_input(node, 0), NULL);
    case OPC_Poke: return simplify_poke(graph, node);
    default: return node_is_access(node) ? fold_member_offset(node) : NULL;
    }
}

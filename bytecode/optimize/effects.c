#include "bytecode/optimize/effects.h"

static bool guards_volatile(const Node *cast) { return cast->instr.expr->cast.kind == CAST_NO_OP; }

Dependence node_get_dependence(const Node *node) {
    switch (node_get_op(node)) {
    case OPC_Global: return DEPENDS_ON_INPUTS;
    case OPC_Phi:
    case OPC_Param:
    case OPC_Import:
    case OPC_Import2:
    case OPC_Presumed:
    case OPC_Peek:
    case OPC_Peek2:
    case OPC_CheckRead:
    case OPC_CheckDelete:
    case OPC_Method:
    case OPC_Receiver: return DEPENDS_ON_POSITION;
    case OPC_Cast: return guards_volatile(node) ? DEPENDS_ON_POSITION : DEPENDS_ON_LIFETIMES;
    case OPC_CheckObject:
        return node_checks_storage(node) ? DEPENDS_ON_LIFETIMES : DEPENDS_ON_INPUTS;
    case OPC_Alive:
    case OPC_Offset:
    case OPC_OffsetBack:
    case OPC_Decay:
    case OPC_Length:
    case OPC_VirtualBase:
    case OPC_Distance:
    case OPC_PointerEq:
    case OPC_CompareEmpty:
    case OPC_PointerOrder: return DEPENDS_ON_LIFETIMES;
    default:
        if (node_is_load(node)) return DEPENDS_ON_CELL;
        return instr_get_info(&node->instr)->flow <= FLOW_CHECK ? DEPENDS_ON_INPUTS
                                                                : DEPENDS_ON_POSITION;
    }
}

static bool takes_address(const Node *node) {
    for (uint32_t i = 0; i < node->input_count; ++i)
        if (node_get_input(node, i)->width == POINTER_SLOTS) return true;
    return false;
}

/* An assignment that activates a member of a union ends another's lifetime. */
static bool may_activate(const Node *node) { return node->instr.levels != 0; }

Effect node_get_effect(const Node *node) {
    switch (node_get_op(node)) {
    case OPC_Global:
    case OPC_Open:
    case OPC_New:
    case OPC_Export:
    case OPC_Export2: return EFFECT_NONE;
    case OPC_Destroy: return EFFECT_CELL;
    case OPC_Phase: return node->instr.c ? EFFECT_CELL : EFFECT_STORAGE;
    case OPC_CheckWrite: return may_activate(node) ? EFFECT_STORAGE : EFFECT_NONE;
    case OPC_Close:
    case OPC_Free:
    case OPC_Copy:
    case OPC_Assign:
    case OPC_Zero:
    case OPC_Vacuous:
    case OPC_Image:
    case OPC_Data:
    case OPC_Choose:
    case OPC_BeginLifetime:
    case OPC_Destroyed:
    case OPC_EndLife:
    case OPC_Poke: return EFFECT_STORAGE;
    case OPC_Cast: return guards_volatile(node) ? EFFECT_STORAGE : EFFECT_NONE;
    case OPC_Builtin: return takes_address(node) ? EFFECT_ANY : EFFECT_NONE;
    default: break;
    }
    if (node_is_store(node)) return may_activate(node) ? EFFECT_STORAGE : EFFECT_CELL;
    if (node_is_init(node)) return EFFECT_CELL;
    Flow flow = instr_get_info(&node->instr)->flow;
    return flow >= FLOW_EFFECT && flow <= FLOW_CALL ? EFFECT_ANY : EFFECT_NONE;
}

/* Returns log2 of the size of the scalar that `node` accesses, or -1 if there is none. */
static int get_size_log2(const Node *node) {
    if (node_is_load(node))
        return __builtin_ctz(cell_get_value_size((CellKind)(node_get_op(node) - OPC_LoadI8)));
    if (node_is_store(node)) return (int)(node_get_op(node) - OPC_Store8);
    return node_is_init(node) ? (int)(node_get_op(node) - OPC_Init8) : -1;
}

static const Node *find_root_pointer(const Node *pointer) {
    while (node_get_op(pointer) == OPC_Member || node_get_op(pointer) == OPC_Element ||
           node_get_op(pointer) == OPC_Offset)
        pointer = node_get_input(pointer, 0);
    return pointer;
}

static bool is_new_allocation(const Node *root) {
    return node_get_op(root) == OPC_Open || node_get_op(root) == OPC_New;
}
static bool is_defined_on_entry(const Node *root) {
    return node_is_constant(root) || node_get_op(root) == OPC_Param ||
           node_get_op(root) == OPC_Import2;
}

bool may_share_storage(const Node *a, const Node *b) {
    a = find_root_pointer(a);
    b = find_root_pointer(b);
    return a == b || !((is_new_allocation(a) && (is_new_allocation(b) || is_defined_on_entry(b))) ||
                       (is_new_allocation(b) && is_defined_on_entry(a)));
}

/* Cells never overlap, and each is accessed as one type only. */
static bool may_alias(const Node *a, const Node *b) {
    if (get_size_log2(a) < 0 || get_size_log2(a) != get_size_log2(b)) return false;
    if (node_get_address(a) == node_get_address(b)) return a->instr.offset == b->instr.offset;
    return may_share_storage(node_get_address(a), node_get_address(b));
}

bool node_may_clobber(const Node *writer, const Node *reader) {
    switch (node_get_effect(writer)) {
    case EFFECT_NONE: return false;
    case EFFECT_CELL: return may_alias(writer, reader);
    case EFFECT_STORAGE:
        return node_is_access(reader)
                   ? may_share_storage(node_get_address(writer), node_get_address(reader))
                   : node_releases_storage(writer);
    default: return true;
    }
}

bool node_designates_object(const Node *pointer) {
    return is_new_allocation(pointer) ||
           (node_get_op(pointer) == OPC_Member && !(pointer->instr.flags & FLAG_NULLABLE));
}

static bool is_trivially_non_null(const Node *pointer) {
    Opcode op = node_get_op(pointer);
    return node_designates_object(pointer) || op == OPC_Element || op == OPC_Global ||
           (op == OPC_Function && !pointer->instr.function->is_weak) || op == OPC_Decay ||
           (op == OPC_Param && !(pointer->instr.flags & FLAG_NULLABLE));
}

bool node_takes_local_object(const Node *node) {
    for (uint32_t i = 0; i < node->input_count; ++i)
        if (node_get_op(node_get_base_pointer(node_get_input(node, i))) == OPC_Open) return true;
    return false;
}

bool node_is_never_null(const Node *pointer) {
    if (node_get_op(pointer) != OPC_Phi) return is_trivially_non_null(pointer);
    for (uint32_t i = 0; i < pointer->input_count; ++i)
        if (!is_trivially_non_null(node_get_input(pointer, i))) return false;
    return true;
}

bool nodes_are_equivalent(const Node *a, const Node *b) {
    const Instr *x = &a->instr, *y = &b->instr;
    if (x->op != y->op || x->constant.u64 != y->constant.u64 || x->offset != y->offset ||
        x->flags != y->flags || x->levels != y->levels || x->b != y->b || x->c != y->c ||
        a->input_count != b->input_count)
        return false;
    for (uint32_t i = 0; i < a->input_count; ++i)
        if (node_get_input(a, i) != node_get_input(b, i)) return false;
    return true;
}

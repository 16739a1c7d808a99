#include "bytecode/optimize/escape.h"

enum { BLOCK_COST = 12, COPY_COST = 4 };

LocalSubobject find_local_subobject(const LocalObjects *objects, const Node *user, uint32_t input) {
    const Node *pointer = node_get_input(user, input), *open = node_get_base_pointer(pointer);
    if (node_get_op(open) != OPC_Open || !open->mark || objects->items[open->mark - 1].escapes)
        return (LocalSubobject){0};
    uint32_t offset = pointer == open ? 0 : pointer->instr.offset;
    if (node_is_access(user) && input + 1 == user->input_count) offset += user->instr.offset;
    LocalObject *object = &objects->items[open->mark - 1];
    return (LocalSubobject){object, flat_layout_find(object->flat_layout, offset)};
}

/* A const object is writable during construction, and an assignment may activate a union member;
 * neither is modeled for promoted objects. */
static bool is_promotable_assignment(const Instr *instr, LocalSubobject target) {
    const FlatSubobject *subobject = target.subobject;
    if (subobject->is_const) return false;
    if (!instr->levels) return true;
    return !subobject->is_in_union ||
           (instr->levels == 1 && subobject->is_variant && flat_subobject_is_scalar(subobject));
}

static bool is_promotable_use(const Node *user, uint32_t input, LocalSubobject target) {
    if (node_is_access(user) && input + 1 != user->input_count) return false;
    switch (node_get_op(user)) {
    case OPC_Member:
    case OPC_CheckObject:
    case OPC_Close:
    case OPC_Copy:
    case OPC_Zero:
    case OPC_Vacuous:
    case OPC_Choose:
    case OPC_Destroy:
    case OPC_Destroyed:
    case OPC_EndLife: return true;
    case OPC_Assign: return !input || is_promotable_assignment(&user->instr, target);
    case OPC_CheckWrite: return is_promotable_assignment(&user->instr, target);
    default:
        return node_is_store(user) ? is_promotable_assignment(&user->instr, target)
                                   : node_is_access(user);
    }
}

/* A conditional temporary is closed through a phi, which is not an escape. Marks the phis that have
 * any other use. */
static void mark_escaping_phis(Graph *graph) {
    NodeList worklist = {0};
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block)
        if (node_get_op(node) != OPC_Phi && node_get_op(node) != OPC_Close)
            vec_push(graph->arena, &worklist, node);
    }
    while (worklist.count) {
        const Node *user = vec_pop(&worklist);
        for (uint32_t i = 0; i < user->input_count; ++i) {
            Node *input = node_get_input(user, i);
            if (node_get_op(input) == OPC_Phi && !input->mark++)
                vec_push(graph->arena, &worklist, input);
        }
    }
}

static bool is_copy(const Node *node) {
    return node_get_op(node) == OPC_Copy || node_get_op(node) == OPC_Assign;
}

static void analyze_uses(const LocalObjects *objects, const Node *user) {
    if (node_get_op(user) == OPC_Phi && !user->mark) return;
    for (uint32_t i = 0; i < user->input_count; ++i) {
        LocalSubobject target = find_local_subobject(objects, user, i);
        if (!target.object) continue;
        target.object->escapes = !target.subobject || !is_promotable_use(user, i, target);
        ++target.object->benefit;
    }
}

/* A copy to or from memory costs an instruction per subobject. Returns true if that makes promotion
 * unprofitable. Sets `copy->mark` so that it is counted once. */
static bool subtract_copy_cost(const LocalObjects *objects, Node *copy) {
    LocalSubobject from = find_local_subobject(objects, copy, 0),
                   to = find_local_subobject(objects, copy, 1);
    if (copy->mark || !from.object == !to.object) return false;
    LocalSubobject local = from.object ? from : to;
    copy->mark = true;
    local.object->benefit +=
        COPY_COST -
        (local.subobject->end - (int32_t)(local.subobject - local.object->flat_layout->items));
    return local.object->escapes = local.object->benefit < 0;
}

LocalObjects find_local_objects(Graph *graph) {
    LocalObjects objects = {0};
    FOR_BLOCKS(block, graph) {
        FOR_NODES(node, block) {
            bool is_in_frame =
                node_get_op(node) == OPC_Open && !(node->instr.flags & FLAG_OUT_OF_FRAME);
            const FlatLayout *flat_layout =
                is_in_frame ? flat_layout_get(graph->optimizer, node->instr.storage->layout) : NULL;
            if (flat_layout)
                vec_push(graph->arena, &objects, (LocalObject){flat_layout, .benefit = BLOCK_COST});
            node->mark = flat_layout ? objects.count : 0;
        }
    }
    if (!objects.count) return objects;
    mark_escaping_phis(graph);
    FOR_BLOCKS(block, graph) FOR_NODES(node, block) analyze_uses(&objects, node);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_BLOCKS(block, graph)
        FOR_NODES(node, block) has_changed |= is_copy(node) && subtract_copy_cost(&objects, node);
    }
    return objects;
}

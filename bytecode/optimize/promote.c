/* promote.c: scalar replacement of the objects that do not escape.
 *
 * Each subobject becomes a variable for its state byte and, if it is a scalar, one for its value.
 * Every check becomes a Require on a state; most of them are then constant-folded. */
#include "bytecode/optimize/escape.h"
#include "bytecode/optimize/passes.h"
#include "bytecode/optimize/variables.h"

typedef struct Promoter {
    Graph *graph;
    LocalObjects objects;
    Variables variables;
    Node *current_node; /* the node that is being replaced */
} Promoter;

static uint32_t get_subobject_index(LocalSubobject target) {
    return (uint32_t)(target.subobject - target.object->flat_layout->items);
}
static uint32_t count_subobjects(LocalSubobject target) {
    return target.subobject->end - get_subobject_index(target);
}
static LocalSubobject get_subobject_after(LocalSubobject target, uint32_t distance) {
    return (LocalSubobject){target.object, target.subobject + distance};
}
static LocalSubobject get_parent(LocalSubobject target) {
    return (LocalSubobject){target.object,
                            &target.object->flat_layout->items[target.subobject->parent]};
}
static unsigned get_slot_width(const FlatSubobject *subobject) {
    return subobject->layout->cell == CELL_128 ? 2 : 1;
}

static uint32_t get_state_variable(LocalSubobject target) {
    return target.object->first_variable + 2 * get_subobject_index(target);
}

static Node *read_variable(Promoter *promoter, uint32_t variable, unsigned width) {
    return variable_read(&promoter->variables, variable, promoter->current_node->block, width);
}
static void write_variable(Promoter *promoter, uint32_t variable, Node *value) {
    variable_write(&promoter->variables, variable, promoter->current_node->block, value);
}
static Node *get_state(Promoter *promoter, LocalSubobject target) {
    return read_variable(promoter, get_state_variable(target), 1);
}
static Node *get_value(Promoter *promoter, LocalSubobject target) {
    return read_variable(promoter, get_state_variable(target) + 1,
                         get_slot_width(target.subobject));
}
static void set_state(Promoter *promoter, LocalSubobject target, State state) {
    write_variable(promoter, get_state_variable(target), node_get_integer(promoter->graph, state));
}
static void set_value(Promoter *promoter, LocalSubobject target, Node *value) {
    set_state(promoter, target, STATE_READY);
    write_variable(promoter, get_state_variable(target) + 1, value);
}

static Node *insert_node(Promoter *promoter, Instr instr, Node *a, Node *b) {
    return node_insert_before(promoter->current_node,
                              node_make_with_inputs(promoter->graph, instr, a, b));
}

static void insert_require(Promoter *promoter, Node *value, bool when) {
    if (!node_is_constant(value) || !value->instr.constant.u64 == when)
        insert_node(promoter, (Instr){OPC_Require, .when = when}, value, NULL);
}

static void require_state_bit(Promoter *promoter, LocalSubobject target, State bit, bool when) {
    Node *state = get_state(promoter, target);
    if (node_is_constant(state) && !(state->instr.constant.u64 & bit) != when) return;
    insert_require(
        promoter,
        insert_node(promoter, (Instr){OPC_And}, state, node_get_integer(promoter->graph, bit)),
        when);
}

static void require_alive(Promoter *promoter, LocalSubobject target) {
    insert_require(promoter, get_state(promoter, target), true);
}

static void end_lifetime(Promoter *promoter, LocalSubobject target) {
    for (uint32_t i = 0; i < count_subobjects(target); ++i)
        set_state(promoter, get_subobject_after(target, i), STATE_DEAD);
}

static void begin_storage(Promoter *promoter, LocalObject *object) {
    LocalSubobject root = {object, object->flat_layout->items};
    end_lifetime(promoter, root);
    for (uint32_t i = 0; i < count_subobjects(root); ++i)
        write_variable(promoter, get_state_variable(get_subobject_after(root, i)) + 1,
                       node_get_zero(promoter->graph, get_slot_width(root.subobject + i)));
}

static void end_other_members(Promoter *promoter, LocalSubobject member) {
    LocalSubobject parent = get_parent(member);
    for (LocalSubobject target = get_subobject_after(parent, 1);
         get_subobject_index(target) < parent.subobject->end;
         target = get_subobject_after(target, count_subobjects(target)))
        if (target.subobject != member.subobject) end_lifetime(promoter, target);
}

/* As storage_layout_zero_initialize, except for the first `skipped` members or elements. */
static void zero_initialize(Promoter *promoter, LocalSubobject root, uint32_t skipped) {
    if (flat_subobject_is_scalar(root.subobject))
        set_value(promoter, root, node_get_zero(promoter->graph, get_slot_width(root.subobject)));
    else
        set_state(promoter, root, STATE_ALIVE);
    uint32_t index = 0;
    for (LocalSubobject target = get_subobject_after(root, 1);
         get_subobject_index(target) < root.subobject->end;
         target = get_subobject_after(target, count_subobjects(target))) {
        if (index++ >= skipped) zero_initialize(promoter, target, 0);
        if (target.subobject->is_variant) break;
    }
}

static void begin_lifetime(Promoter *promoter, LocalSubobject root) {
    Node *state = get_state(promoter, root),
         *alive = node_get_integer(promoter->graph, STATE_ALIVE);
    write_variable(promoter, get_state_variable(root),
                   node_is_integer(state, STATE_DEAD)
                       ? alive
                       : insert_node(promoter, (Instr){OPC_Or}, state, alive));
    for (LocalSubobject target = get_subobject_after(root, 1);
         get_subobject_index(target) < root.subobject->end && !target.subobject->is_variant;
         target = get_subobject_after(target, count_subobjects(target)))
        begin_lifetime(promoter, target);
}

/* Returns an access to subobject `index` of an object in memory that has the layout of `model`. */
static Instr make_subobject_access(Opcode op, LocalSubobject model, uint32_t index) {
    const FlatSubobject *subobject = model.subobject + index;
    return (Instr){op, .offset = subobject->offset - model.subobject->offset,
                   .subobject_id = subobject->subobject_id - model.subobject->subobject_id};
}

static Node *insert_read(Promoter *promoter, Instr instr, Node *address) {
    Node *read = insert_node(promoter, instr, address, NULL);
    read->is_removable = true;
    return read;
}

static void peek_subobject(Promoter *promoter, LocalSubobject to, uint32_t index, Node *from) {
    const FlatSubobject *subobject = to.subobject + index;
    Instr peek = make_subobject_access(OPC_Peek, to, index);
    peek.c = CELL_NONE;
    write_variable(promoter, get_state_variable(get_subobject_after(to, index)),
                   insert_read(promoter, peek, from));
    if (!flat_subobject_is_scalar(subobject)) return;
    peek.op = get_slot_width(subobject) == 1 ? OPC_Peek : OPC_Peek2;
    peek.c = (int32_t)subobject->layout->cell;
    write_variable(promoter, get_state_variable(get_subobject_after(to, index)) + 1,
                   insert_read(promoter, peek, from));
}

static bool may_speculate(const Promoter *promoter, LocalSubobject to) {
    bool has_scalar = false;
    for (uint32_t i = 1; i < count_subobjects(to); ++i) {
        if (to.subobject[i].is_variant) return false;
        has_scalar |= flat_subobject_is_scalar(to.subobject + i);
    }
    return has_scalar && promoter->graph->optimizer->may_speculate &&
           !to.subobject->layout->has_mutable;
}

/* Loads each scalar, which fails if it is indeterminate and otherwise proves that its enclosing
 * objects are alive. A load is removed if neither its value nor a state presumed from it is
 * used. */
static void load_subobjects_speculatively(Promoter *promoter, LocalSubobject to, Node *from) {
    Node *load = NULL;
    uint32_t loaded = count_subobjects(to);
    promoter->graph->optimizer->has_speculated = true;
    for (uint32_t i = count_subobjects(to); --i;) {
        LocalSubobject target = get_subobject_after(to, i);
        if (flat_subobject_is_scalar(target.subobject)) {
            load = insert_read(
                promoter,
                make_subobject_access(OPC_LoadI8 + target.subobject->layout->cell, to, loaded = i),
                from);
            write_variable(promoter, get_state_variable(target) + 1, load);
        } else if (loaded >= i + count_subobjects(target)) {
            peek_subobject(promoter, to, i, from);
            continue;
        }
        Instr presumed = {OPC_Presumed, .constant.u64 = loaded == i ? STATE_READY : STATE_ALIVE};
        write_variable(
            promoter, get_state_variable(target),
            node_insert_before(promoter->current_node,
                               node_make_with_inputs(promoter->graph, presumed, load, NULL)));
    }
}

static void read_subobjects(Promoter *promoter, LocalSubobject to, Node *from) {
    /* Reading one subobject does not prove that the mutable ones are readable. */
    const StorageLayout *layout = to.subobject->layout;
    insert_node(promoter,
                (Instr){OPC_CheckRead, .c = layout->has_mutable ? 0 : (int32_t)layout->size}, from,
                NULL);
    if (may_speculate(promoter, to))
        load_subobjects_speculatively(promoter, to, from);
    else
        for (uint32_t i = 1; i < count_subobjects(to); ++i) peek_subobject(promoter, to, i, from);
}

static void write_subobjects(Promoter *promoter, Node *to, LocalSubobject from) {
    for (uint32_t i = 1; i < count_subobjects(from); ++i) {
        LocalSubobject target = get_subobject_after(from, i);
        if (flat_subobject_is_scalar(target.subobject)) {
            unsigned size_log2 =
                (unsigned)__builtin_ctz(cell_get_value_size(target.subobject->layout->cell));
            insert_node(promoter, make_subobject_access(OPC_Init8 + size_log2, from, i),
                        get_value(promoter, target), to);
        }
        Instr poke = make_subobject_access(OPC_Poke, from, i);
        poke.c = flat_subobject_is_scalar(target.subobject);
        insert_node(promoter, poke, get_state(promoter, target), to);
    }
}

static void copy_subobjects(Promoter *promoter, LocalSubobject to, LocalSubobject from) {
    for (uint32_t i = 1; i < count_subobjects(from); ++i) {
        write_variable(promoter, get_state_variable(get_subobject_after(to, i)),
                       get_state(promoter, get_subobject_after(from, i)));
        if (flat_subobject_is_scalar(from.subobject + i))
            write_variable(promoter, get_state_variable(get_subobject_after(to, i)) + 1,
                           get_value(promoter, get_subobject_after(from, i)));
    }
}

static void promote_copy(Promoter *promoter, const Node *copy, LocalSubobject from,
                         LocalSubobject to) {
    bool is_assignment = node_get_op(copy) == OPC_Assign;
    Node *target = node_get_input(copy, 1);
    copy->block->steps += (int32_t)(copy->instr.layout->size / BYTES_PER_STEP);
    if (from.object) require_alive(promoter, from);
    if (to.object && is_assignment) require_alive(promoter, to);
    if (to.object && from.object) {
        copy_subobjects(promoter, to, from);
    } else if (to.object) {
        read_subobjects(promoter, to, node_get_input(copy, 0));
    } else {
        Instr check = {OPC_CheckWrite, .levels = copy->instr.levels,
                       .c = (int32_t)from.subobject->layout->size};
        insert_node(promoter, is_assignment ? check : (Instr){OPC_Phase, .c = STATE_ALIVE}, target,
                    NULL);
        write_subobjects(promoter, target, from);
    }
    if (to.object && !is_assignment) set_state(promoter, to, STATE_ALIVE);
}

static void promote_lifetime(Promoter *promoter, const Instr *instr, LocalSubobject target) {
    if (instr->op == OPC_Zero || instr->op == OPC_Vacuous)
        promoter->current_node->block->steps +=
            (int32_t)(target.subobject->layout->size / BYTES_PER_STEP);
    switch (instr->op) {
    case OPC_Phase: set_state(promoter, target, (State)instr->c); break;
    case OPC_Alive:
    case OPC_CheckRead:
    case OPC_CheckWrite: require_alive(promoter, target); break;
    case OPC_Zero: zero_initialize(promoter, target, (uint32_t)instr->c); break;
    case OPC_Vacuous: begin_lifetime(promoter, target); break;
    case OPC_Choose:
        end_other_members(promoter, target);
        if (instr->flags & FLAG_ANONYMOUS_MEMBER) begin_lifetime(promoter, target);
        break;
    case OPC_Destroy:
    case OPC_EndLife:
        require_alive(promoter, target);
        require_state_bit(promoter, target, STATE_DESTROYING, false);
        if (instr->op == OPC_EndLife) end_lifetime(promoter, target);
        if (instr->op == OPC_Destroy) set_state(promoter, target, STATE_ALIVE | STATE_DESTROYING);
        break;
    case OPC_CheckObject: break;
    case OPC_Close:
        if (instr->flags & FLAG_MUST_BE_ALIVE) require_alive(promoter, target);
        end_lifetime(promoter, target);
        break;
    default: end_lifetime(promoter, target);
    }
}

/* Returns the value of `node`, or NULL if it has none. */
static Node *promote_access(Promoter *promoter, const Node *node, LocalSubobject target) {
    if (node_is_load(node)) {
        require_state_bit(promoter, target, STATE_HAS_VALUE, true);
        return get_value(promoter, target);
    }
    if (node_get_op(node) == OPC_Peek || node_get_op(node) == OPC_Peek2)
        return node->instr.c == CELL_NONE ? get_state(promoter, target)
                                          : get_value(promoter, target);
    if (node_is_store(node)) {
        bool activates = node->instr.levels && target.subobject->is_variant;
        require_alive(promoter, activates ? get_parent(target) : target);
        if (activates) end_other_members(promoter, target);
    }
    if (node_is_store(node) || node_is_init(node))
        set_value(promoter, target, node_get_input(node, 0));
    else if (node_get_op(node) == OPC_Poke)
        write_variable(promoter, get_state_variable(target), node_get_input(node, 0));
    else
        promote_lifetime(promoter, &node->instr, target);
    return NULL;
}

static void promote_node(Promoter *promoter, Node *node) {
    const LocalObjects *objects = &promoter->objects;
    promoter->current_node = node;
    if (node_get_op(node) == OPC_Open && node->mark && !objects->items[node->mark - 1].escapes) {
        begin_storage(promoter, &objects->items[node->mark - 1]);
        node_unlink(node);
    } else if (node_get_op(node) == OPC_Phi) {
        for (uint32_t i = 0; i < node->input_count; ++i)
            if (find_local_subobject(objects, node, i).object)
                node->inputs[i] = node_get_zero(promoter->graph, POINTER_SLOTS);
    } else if (node_get_op(node) == OPC_Copy || node_get_op(node) == OPC_Assign) {
        LocalSubobject from = find_local_subobject(objects, node, 0),
                       to = find_local_subobject(objects, node, 1);
        if (!from.object && !to.object) return;
        promote_copy(promoter, node, from, to);
        node_unlink(node);
    } else if (node->input_count) {
        LocalSubobject target = find_local_subobject(objects, node, node->input_count - 1);
        if (target.object)
            node_replace(node, node_get_op(node) == OPC_Member
                                   ? NULL
                                   : promote_access(promoter, node, target));
    }
}

bool promote_objects(Graph *graph) {
    Promoter promoter = {graph, find_local_objects(graph)};
    uint32_t count = 0;
    for (uint32_t i = 0; i < promoter.objects.count; ++i) {
        LocalObject *object = &promoter.objects.items[i];
        object->first_variable = count;
        if (!object->escapes) count += 2 * object->flat_layout->count;
    }
    if (!count) return false;
    promoter.variables = variables_make(graph, count);
    FOR_BLOCKS(block, graph) FOR_NODES(node, block) promote_node(&promoter, node);
    variables_resolve(&promoter.variables);
    /* Run now, so that simplify_nodes sees which presumed states are used. */
    remove_dead_code(graph);
    return true;
}

/* ssa_builder.c: translates baseline code to SSA form, eliminating the stack and the locals. */
#include "bytecode/optimize/passes.h"
#include "bytecode/optimize/variables.h"

/* An instruction of the baseline code as a potential jump target. */
typedef struct JoinPoint {
    BasicBlock *block;     /* that forward jumps go to */
    BasicBlock *header;    /* that back edges go to */
    const uint8_t *widths; /* the operand stack's widths at this point */
    uint32_t loop_end;     /* past the last back edge to it, or 0 */
    uint32_t loop_start;   /* the innermost header before it whose loop it is in, or 0 */
} JoinPoint;

typedef struct SsaBuilder {
    Variables slots; /* two for each, since it may hold a value of either width */
    Graph *graph;
    const Code *baseline;
    const Instr *loop;
    uint32_t start, end, index;
    JoinPoint *join_points; /* from `start` on */
    BasicBlock *block;      /* NULL where the code is not reached */
    uint8_t *widths; /* of the value that starts at each operand slot; 0 for a call's header */
    NodeList operands;
    VEC(uint32_t) exported; /* the variables that a loop modifies and that are live after it */
    bool is_irreducible;
} SsaBuilder;

static uint32_t get_slot_variable(int32_t slot, unsigned width) {
    return 2 * (uint32_t)slot + width - 1;
}
static JoinPoint *get_join_point(const SsaBuilder *builder, uint32_t index) {
    return &builder->join_points[index - builder->start];
}
static size_t get_stack_size(const SsaBuilder *builder) {
    return builder->baseline->frame_slots - builder->baseline->operands_start;
}

/* `this`, references and the addresses of class objects are never null. */
static bool may_be_null(const Function *function, uint32_t slot) {
    const Signature *signature = function->type->signature;
    uint32_t index =
        POINTER_SLOTS * (function_has_this(function) + type_is_compound(signature->result));
    for (uint32_t i = 0; index <= slot; index += count_type_slots(signature->params[i++]))
        if (index == slot) return type_is_scalar(signature->params[i]);
    return false;
}

static Node *get_initial_value(Variables *slots, uint32_t variable, unsigned width) {
    const SsaBuilder *builder = (const SsaBuilder *)slots;
    const Function *function = builder->baseline->function;
    uint32_t slot = variable / 2;
    if (!builder->loop && slot >= builder->baseline->argument_slots) return NULL;
    Instr instr = {!builder->loop ? OPC_Param
                   : width == 1   ? OPC_Import
                                  : OPC_Import2,
                   .offset = slot};
    if (!builder->loop && may_be_null(function, slot)) instr.flags = FLAG_NULLABLE;
    return node_prepend(builder->graph->first, node_make(builder->graph, instr, width, 0));
}

static Node *read_slot(SsaBuilder *builder, int32_t slot, unsigned width) {
    return variable_read(&builder->slots, get_slot_variable(slot, width), builder->block, width);
}

static uint8_t *get_width_entry(const SsaBuilder *builder, int32_t slot) {
    return &builder->widths[(uint32_t)slot - builder->baseline->operands_start];
}

static void write_result(SsaBuilder *builder, const Instr *instr, Node *value) {
    variable_write(&builder->slots, get_slot_variable(instr->to, value->width), builder->block,
                   value);
    if (operand_is_on_stack(instr_get_info(instr)->result))
        *get_width_entry(builder, instr->to) = value->width;
}

static Node *append_node(SsaBuilder *builder, Instr instr, Node *input) {
    return node_append(builder->block, node_make_with_inputs(builder->graph, instr, input, NULL));
}

static void read_operands(SsaBuilder *builder, const Instr *instr) {
    builder->operands.count = 0;
    for (unsigned i = 0; i < INPUT_COUNT; ++i) {
        bool is_list = instr_get_info(instr)->inputs[i] == OPERAND_SN;
        int32_t slot = instr->inputs[i], end = slot + (int32_t)instr_get_input_width(instr, i);
        while (slot < end) {
            unsigned width = is_list ? *get_width_entry(builder, slot) : (unsigned)(end - slot);
            if (width)
                vec_push(builder->graph->arena, &builder->operands,
                         read_slot(builder, slot, width));
            slot += width ? (int32_t)width : 1;
        }
    }
}

/* Clears the fields that would make two equivalent instructions compare unequal. */
static Instr strip_operands(const Instr *instr) {
    const OpcodeInfo *info = instr_get_info(instr);
    Instr stripped = *instr;
    stripped.to = 0;
    for (unsigned i = 0; i < INPUT_COUNT; ++i)
        if (info->inputs[i] != OPERAND_NO) stripped.inputs[i] = 0;
    if (instr_has_jump(instr)) stripped.jump = 0;
    if (instr->op == OPC_Member) stripped.b = 0;
    if (instr_is_arithmetic(instr)) stripped = (Instr){instr->op};
    return stripped;
}

static void translate_operation(SsaBuilder *builder, const Instr *instr) {
    read_operands(builder, instr);
    NodeList operands = builder->operands;
    Node *node = node_make(builder->graph, strip_operands(instr), instr_get_result_width(instr),
                           operands.count);
    for (uint32_t i = 0; i < operands.count; ++i) node->inputs[i] = operands.items[i];
    node_append(builder->block, node);
    if (node->width) write_result(builder, instr, node);
}

static void export_variable(SsaBuilder *builder, uint32_t variable) {
    Node *value = read_slot(builder, (int32_t)variable / 2, variable % 2 + 1);
    append_node(builder,
                (Instr){value->width == 1 ? OPC_Export : OPC_Export2, .offset = variable / 2},
                value);
}

static void emit_loop_exit(SsaBuilder *builder, uint32_t target) {
    append_node(builder, (Instr){OPC_Leave, .jump = (int32_t)target - (int32_t)(builder->end - 1)},
                NULL);
}

static void translate_jump(SsaBuilder *builder, uint32_t target) {
    Graph *graph = builder->graph;
    if (target >= builder->end) {
        for (uint32_t i = 0; i < builder->exported.count; ++i)
            export_variable(builder, builder->exported.items[i]);
        emit_loop_exit(builder, target);
        return;
    }
    JoinPoint *join_point = get_join_point(builder, target);
    builder->is_irreducible |= join_point->loop_start > builder->index;
    if (!join_point->block) {
        join_point->block = block_make(graph);
        join_point->widths = arena_copy(graph->arena, builder->widths, get_stack_size(builder));
    }
    block_append_jump(graph, builder->block, join_point->block);
}

static void start_block(SsaBuilder *builder, BasicBlock *block) {
    builder->block = block_insert_after(builder->graph, builder->graph->last, block);
}

static void start_successor(SsaBuilder *builder, BasicBlock *from) {
    start_block(builder, block_make(builder->graph));
    block_add_edge(builder->graph, from, builder->block);
}

static void translate_branch(SsaBuilder *builder, const Instr *instr) {
    BasicBlock *from = builder->block;
    append_node(builder, (Instr){OPC_JumpIf}, read_slot(builder, instr->a, 1));
    start_successor(builder, from);
    translate_jump(builder, builder->index + (uint32_t)instr->jump);
    start_successor(builder, from);
    if (instr->op == OPC_JumpIf) return;
    from->succs.items[1] = from->succs.items[0];
    from->succs.items[0] = builder->block;
}

static void translate_switch(SsaBuilder *builder, const Instr *instr) {
    BasicBlock *from = builder->block;
    translate_operation(builder, instr);
    for (uint32_t i = 1; i <= instr->cases->entry_count; ++i) {
        start_successor(builder, from);
        translate_jump(builder, builder->index + i + (uint32_t)instr[i].jump);
    }
}

static void translate_return(SsaBuilder *builder, const Instr *instr) {
    if (!builder->loop) {
        translate_operation(builder, instr);
        return;
    }
    if (instr->op != OPC_Return)
        export_variable(builder, get_slot_variable(instr->a, instr_get_input_width(instr, 0)));
    emit_loop_exit(builder, builder->index);
}

static bool always_fails(const Instr *instr) {
    if (instr->op != OPC_Call)
        return instr->op == OPC_Fail || instr->op == OPC_Throw || instr->op == OPC_Rethrow;
    const Function *callee = instr->function;
    return !callee->is_constexpr && !callee->is_consteval && !callee->is_implicit &&
           callee->role == ROLE_NONE;
}

/* Returns false if `instr` does not fall through. */
static bool translate_instr(SsaBuilder *builder, const Instr *instr) {
    Graph *graph = builder->graph;
    unsigned width = instr_get_result_width(instr);
    Slot constant[MAX_SCALAR_SLOTS];
    if (always_fails(instr)) return append_node(builder, (Instr){OPC_Fail}, NULL), false;
    switch (instr->op) {
    case OPC_Const:
    case OPC_Const2:
        instr_read_constant_pair(instr, constant);
        write_result(builder, instr, node_get_constant(graph, constant, width));
        break;
    case OPC_Get:
    case OPC_Get2:
    case OPC_Set:
    case OPC_Set2: write_result(builder, instr, read_slot(builder, instr->a, width)); break;
    case OPC_Clear: write_result(builder, instr, node_get_zero(graph, width)); break;
    case OPC_IsManifest: write_result(builder, instr, node_get_integer(graph, true)); break;
    case OPC_Drop: break;
    case OPC_Frame: memset(get_width_entry(builder, instr->to), 0, width); break;
    case OPC_Bind:
        append_node(builder, (Instr){OPC_NotNull}, read_slot(builder, instr->a, width));
        break;
    case OPC_BindObject:
        append_node(builder, (Instr){OPC_CheckObject, instr->flags},
                    read_slot(builder, instr->a, width));
        break;
    case OPC_JumpIf:
    case OPC_JumpUnless: translate_branch(builder, instr); break;
    case OPC_Jump: translate_jump(builder, builder->index + (uint32_t)instr->jump); return false;
    case OPC_Switch: translate_switch(builder, instr); return false;
    case OPC_Loop:
        ++builder->block->steps;
        block_append_jump(graph, builder->block,
                          get_join_point(builder, builder->index + (uint32_t)instr->jump)->header);
        return false;
    case OPC_Return:
    case OPC_Return1:
    case OPC_Return2: translate_return(builder, instr); return false;
    default: translate_operation(builder, instr);
    }
    return true;
}

static void enter_block(SsaBuilder *builder, BasicBlock *block) {
    if (builder->block) block_append_jump(builder->graph, builder->block, block);
    start_block(builder, block);
}

static void enter_join_point(SsaBuilder *builder, JoinPoint *join_point) {
    if (join_point->block) {
        enter_block(builder, join_point->block);
        if (get_stack_size(builder))
            memcpy(builder->widths, join_point->widths, get_stack_size(builder));
    }
    if (join_point->loop_end && builder->block)
        enter_block(builder, join_point->header = block_make(builder->graph));
}

static void find_loops(SsaBuilder *builder) {
    for (uint32_t index = builder->start; index < builder->end; ++index) {
        const Instr *instr = &builder->baseline->instrs[index];
        if (instr->op == OPC_Loop)
            get_join_point(builder, index + (uint32_t)instr->jump)->loop_end = index + 1;
    }
    uint32_t innermost = 0;
    for (uint32_t index = builder->start; index < builder->end; ++index) {
        while (innermost && get_join_point(builder, innermost)->loop_end <= index)
            innermost = get_join_point(builder, innermost)->loop_start;
        get_join_point(builder, index)->loop_start = innermost;
        if (get_join_point(builder, index)->loop_end) innermost = index;
    }
}

static void find_exported_variables(SsaBuilder *builder) {
    Arena *arena = builder->graph->arena;
    bool *is_listed = ARENA_ARRAY(arena, bool, 2 * builder->loop->c);
    for (const Instr *instr = builder->baseline->instrs + builder->start; instr < builder->loop;
         ++instr) {
        unsigned width = instr_get_result_width(instr);
        if (!width || instr->to >= builder->loop->c) continue;
        uint32_t variable = get_slot_variable(instr->to, width);
        if (!is_listed[variable]) vec_push(arena, &builder->exported, variable);
        is_listed[variable] = true;
    }
}

Graph *build_ssa(Optimizer *optimizer, const Code *baseline, const Instr *loop) {
    Graph *graph = graph_new(optimizer, optimizer->scratch, baseline);
    SsaBuilder builder = {variables_make(graph, 2 * baseline->frame_slots), graph, baseline, loop,
                          .end = baseline->count};
    builder.slots.initial = get_initial_value;
    if (loop) {
        builder.start = (uint32_t)(loop + loop->jump - baseline->instrs);
        builder.end = (uint32_t)(loop + 1 - baseline->instrs);
        find_exported_variables(&builder);
    }
    builder.join_points = ARENA_ARRAY(graph->arena, JoinPoint, builder.end - builder.start);
    builder.widths = ARENA_ARRAY(graph->arena, uint8_t, get_stack_size(&builder));
    find_loops(&builder);
    start_block(&builder, block_make(graph));
    for (builder.index = builder.start; builder.index < builder.end && !builder.is_irreducible;
         ++builder.index) {
        enter_join_point(&builder, get_join_point(&builder, builder.index));
        if (builder.block && !translate_instr(&builder, &baseline->instrs[builder.index]))
            builder.block = NULL;
    }
    if (builder.is_irreducible) return NULL;
    graph_analyze(graph);
    variables_resolve(&builder.slots);
    return graph;
}

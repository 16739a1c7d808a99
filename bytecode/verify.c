/* verify.c: checks code against the opcode table.
 *
 * In any code, operands must lie in the frame and jumps must stay in the code. In baseline code,
 * each instruction must also take whole values from the top of the stack, and all paths to it must
 * have the same stack. */
#include "bytecode/code.h"

/* One value of the abstract stack. Stacks share their tails. */
typedef struct Stack {
    const struct Stack *below;
    int32_t end; /* the slot above it */
} Stack;

typedef struct Verifier {
    Arena *scratch;
    const Code *code;
    const Stack **stacks; /* before each instruction; NULL until it is reached */
    bool *is_entered;     /* for each cleanup */
} Verifier;

static bool is_in_frame(const Code *code, int32_t slot, unsigned width) {
    return !width || (slot >= 0 && (uint64_t)slot + width <= code->frame_slots);
}

static bool is_valid_operand(const Code *code, InstrOperandKind kind, int32_t slot,
                             unsigned width) {
    bool is_local = code->metadata && width && !operand_is_on_stack(kind);
    return is_in_frame(code, slot, width) && (!is_local || slot + width <= code->operands_start);
}

static const char *check_operands(const Code *code, const Instr *instr) {
    const OpcodeInfo *info = instr_get_info(instr);
    if (!is_valid_operand(code, info->result, instr->to, instr_get_result_width(instr)))
        return "result slot out of range";
    for (unsigned i = 0; i < INPUT_COUNT; ++i)
        if (!is_valid_operand(code, info->inputs[i], instr->inputs[i],
                              instr_get_input_width(instr, i)))
            return "input slot out of range";
    if (instr->op != OPC_Open || (instr->flags & FLAG_OUT_OF_FRAME)) return NULL;
    unsigned slots = count_frame_storage_slots(instr->storage->layout);
    return is_in_frame(code, (int32_t)instr->offset, slots) ? NULL : "object storage out of range";
}

static bool falls_through(const Instr *instr) { return instr_get_info(instr)->flow <= FLOW_BRANCH; }

static const char *check_control(const Code *code, uint32_t index) {
    const Instr *instr = &code->instrs[index];
    if (falls_through(instr) && (index + 1 == code->count || instr[1].op == OPC_Case))
        return "invalid fallthrough";
    if (instr_has_jump(instr)) {
        uint32_t target = index + (uint32_t)instr->jump;
        if (target >= code->count || code->instrs[target].op == OPC_Case)
            return "invalid jump target";
        if (code->metadata && (instr->op == OPC_Loop) != (target <= index))
            return "jump in the wrong direction";
    }
    for (uint32_t i = 1; instr->op == OPC_Switch && i <= instr->cases->entry_count; ++i)
        if (index + i >= code->count || instr[i].op != OPC_Case) return "too few Case instructions";
    return NULL;
}

static bool stacks_are_equal(const Stack *a, const Stack *b) {
    for (; a != b; a = a->below, b = b->below)
        if (!a || !b || a->end != b->end) return false;
    return true;
}

static const char *merge_stack(Verifier *verifier, uint32_t index, const Stack *stack) {
    if (!verifier->stacks[index]) verifier->stacks[index] = stack;
    return stacks_are_equal(verifier->stacks[index], stack) ? NULL
                                                            : "stack mismatch at a merge point";
}

/* Returns NULL if the inputs of `instr` are not the top values of `stack`. */
static const Stack *pop_inputs(const Instr *instr, const Stack *stack) {
    for (unsigned i = INPUT_COUNT; i--;) {
        InstrOperandKind kind = instr_get_info(instr)->inputs[i];
        if (!operand_is_on_stack(kind)) continue;
        if (instr->inputs[i] + (int32_t)instr_get_input_width(instr, i) != stack->end) return NULL;
        if (kind != OPERAND_SN) stack = stack->below;
        while (kind == OPERAND_SN && stack && stack->end > instr->inputs[i]) stack = stack->below;
        if (!stack || stack->end != instr->inputs[i]) return NULL;
    }
    return stack;
}

/* A landing pad has the stack that its region had on entry. */
static const char *enter_regions(Verifier *verifier, uint32_t index) {
    const Code *code = verifier->code;
    uint32_t number = code->metadata[index].cleanup;
    if (number > code->cleanup_count) return "invalid cleanup index";
    for (; number && !verifier->is_entered[number - 1]; number = code->cleanups[number - 1].outer) {
        const Cleanup *cleanup = &code->cleanups[number - 1];
        verifier->is_entered[number - 1] = true;
        for (uint32_t i = 0; i < cleanup->landing_pad_count; ++i) {
            uint32_t target = cleanup->landing_pads[i].target;
            if (target >= code->count) return "invalid landing pad";
            if (!verifier->stacks[target]) verifier->stacks[target] = verifier->stacks[index];
        }
    }
    return NULL;
}

static const char *check_stack(Verifier *verifier, uint32_t index) {
    const Instr *instr = &verifier->code->instrs[index];
    const Stack *stack = pop_inputs(instr, verifier->stacks[index]);
    if (!stack) return "inputs are not on top of the stack";
    int32_t width = (int32_t)instr_get_result_width(instr);
    if (width && operand_is_on_stack(instr_get_info(instr)->result)) {
        if (instr->to != stack->end) return "result is not on top of the stack";
        stack = arena_copy(verifier->scratch, &(Stack){stack, stack->end + width}, sizeof *stack);
    }
    const char *violation = enter_regions(verifier, index);
    if (!violation && instr_has_jump(instr))
        violation = merge_stack(verifier, index + (uint32_t)instr->jump, stack);
    uint32_t successor_count =
        instr->op == OPC_Switch ? instr->cases->entry_count : falls_through(instr);
    for (uint32_t i = 1; !violation && i <= successor_count; ++i)
        violation = merge_stack(verifier, index + i, stack);
    return violation;
}

static const char *check_instr(Verifier *verifier, uint32_t index) {
    const Code *code = verifier->code;
    const char *violation = check_control(code, index);
    if (violation || (code->metadata && !verifier->stacks[index])) return violation;
    violation = check_operands(code, &code->instrs[index]);
    return violation || !code->metadata ? violation : check_stack(verifier, index);
}

const char *code_verify(Arena *scratch, const Code *code, uint32_t *index) {
    ArenaMark mark = arena_mark(scratch);
    Verifier verifier = {scratch, code, ARENA_ARRAY(scratch, const Stack *, code->count),
                         ARENA_ARRAY(scratch, bool, code->cleanup_count)};
    verifier.stacks[0] = &(Stack){NULL, (int32_t)code->operands_start};
    const char *violation = NULL;
    for (*index = 0; *index < code->count && !(violation = check_instr(&verifier, *index));)
        ++*index;
    arena_rewind(scratch, mark);
    return violation;
}

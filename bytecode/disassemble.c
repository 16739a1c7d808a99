/* disassemble.c: bytecode as text, for --dump-bytecode and tests. The form is not stable. */
#include "bytecode/code.h"

#include <inttypes.h>

static void print_arg(StringBuffer *text, DiagnosticArg arg) {
    string_buffer_append_char(text, ' ');
    arg.print(text, &arg);
}

/* Stack operands are implicit in baseline code, so they are printed only for optimized code. */
static void print_operand(StringBuffer *text, const Code *code, const char *prefix,
                          InstrOperandKind kind, int32_t slot) {
    if (kind != OPERAND_NO && (!code->metadata || !operand_is_on_stack(kind)))
        string_buffer_format(text, " %s%%%d", prefix, slot);
}

static void print_immediate(StringBuffer *text, const Instr *instr) {
    switch (instr_get_info(instr)->immediate) {
    case IMMEDIATE_INTEGER: print_arg(text, arg_signed(instr->constant.i64)); break;
    case IMMEDIATE_PAIR: {
        Slot pair[2];
        instr_read_constant_pair(instr, pair);
        string_buffer_format(text, " %#" PRIx64 " %#" PRIx64, pair[0].u64, pair[1].u64);
        break;
    }
    case IMMEDIATE_CONVERSION:
        print_arg(text, arg_type(instr->conversion->from));
        string_buffer_append(text, " to");
        print_arg(text, arg_type(instr->conversion->to));
        break;
    case IMMEDIATE_GLOBAL: print_arg(text, arg_global(instr->global)); break;
    case IMMEDIATE_LOCAL:
        print_arg(text, instr->local->name ? arg_name(instr->local->name) : arg_string("this"));
        break;
    case IMMEDIATE_MEMBER:
        if (instr->offset) string_buffer_format(text, " +%u", instr->offset);
        break;
    case IMMEDIATE_BASE: print_arg(text, arg_type(instr->base->record->type)); break;
    case IMMEDIATE_STRIDE: string_buffer_format(text, " *%u", instr->offset); break;
    case IMMEDIATE_EXPR: print_arg(text, arg_type(instr->expr->type)); break;
    case IMMEDIATE_STORAGE:
        print_arg(text, arg_type(instr->storage->layout->type));
        if (instr->storage->name) print_arg(text, arg_name(instr->storage->name));
        break;
    case IMMEDIATE_LAYOUT: print_arg(text, arg_type(instr->layout->type)); break;
    case IMMEDIATE_IMAGE: string_buffer_format(text, " %u bytes", instr->offset); break;
    case IMMEDIATE_SUBSCRIPT:
        string_buffer_format(text, " +%u *%u", instr->offset, instr->element.stride);
        break;
    case IMMEDIATE_SLOT: string_buffer_format(text, " ^%u", instr->offset); break;
    case IMMEDIATE_FUNCTION:
        print_arg(text, instr->function ? arg_function(instr->function) : arg_string("destructor"));
        break;
    case IMMEDIATE_CODE: print_arg(text, arg_function(instr->optimized->function)); break;
    case IMMEDIATE_DIAGNOSTIC:
        string_buffer_append_char(text, ' ');
        if (instr->diagnostic) partial_diagnostic_print(text, instr->diagnostic);
        break;
    default: break;
    }
}

static const char *get_phase_name(State state) {
    return state & STATE_IN_BASES          ? "bases"
           : state & STATE_IN_CTOR_OR_DTOR ? "busy"
           : state                         ? "alive"
                                           : "dead";
}

static void print_instr(StringBuffer *text, const Code *code, uint32_t index) {
    const Instr *instr = &code->instrs[index];
    const OpcodeInfo *info = instr_get_info(instr);
    string_buffer_format(text, "%5u  %s", index, info->name);
    for (unsigned i = 0; i < INPUT_COUNT; ++i)
        print_operand(text, code, "", info->inputs[i], instr->inputs[i]);
    if (instr->op == OPC_Compute)
        string_buffer_format(text, " %s", operator_get_spelling((Operator)instr->c));
    if (instr->op == OPC_Phase) string_buffer_format(text, " %s", get_phase_name((State)instr->c));
    print_immediate(text, instr);
    if (info->result != OPERAND_SN || instr->c)
        print_operand(text, code, "-> ", info->result, instr->to);
    if (info->flow == FLOW_BRANCH && !code->metadata)
        string_buffer_append(text, instr->when ? " holds" : " fails");
    if (instr_has_jump(instr)) string_buffer_format(text, " @%d", (int32_t)index + instr->jump);
    string_buffer_append_char(text, '\n');
}

void code_disassemble(StringBuffer *text, const Code *code) {
    if (code->function) origin_print_name(text, &code->function->origin, code->function->name);
    if (!code->metadata) string_buffer_append(text, ", optimized");
    string_buffer_format(text, "%s: %u argument slots, %u in all\n",
                         code->function ? "" : "expression", code->argument_slots,
                         code->frame_slots);
    for (uint32_t i = 0; i < code->count; ++i) print_instr(text, code, i);
    for (uint32_t i = 0; i < code->cleanup_count; ++i) {
        const Cleanup *cleanup = &code->cleanups[i];
        for (const LandingPad *landing_pad = cleanup->landing_pads;
             landing_pad && landing_pad < cleanup->landing_pads + cleanup->landing_pad_count;
             ++landing_pad) {
            string_buffer_append(text, cleanup->kind == CLEANUP_TRY ? "       catch"
                                                                    : "       on failure");
            if (landing_pad->type) print_arg(text, arg_type(landing_pad->type));
            string_buffer_format(text, " @%u\n", landing_pad->target);
        }
    }
}

#include "bytecode/code.h"

#define OP(id, ...) _Static_assert(sizeof #id <= sizeof opcode_table[0].name, #id " is too long");
#include "bytecode/opcodes.def"
#undef OP

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OP(name, flow, result, a, b, c, immediate) \
    {#name,                                        \
     FLOW_##flow,                                  \
     OPERAND_##result,                             \
     {OPERAND_##a, OPERAND_##b, OPERAND_##c},      \
     IMMEDIATE_##immediate},
#include "bytecode/opcodes.def"
#undef OP
};

static unsigned get_operand_width(InstrOperandKind kind, int32_t variable_width) {
    switch (kind) {
    case OPERAND_NO: return 0;
    case OPERAND_S1:
    case OPERAND_L1: return 1;
    case OPERAND_SN: return (unsigned)variable_width;
    default: return 2;
    }
}

unsigned instr_get_result_width(const Instr *instr) {
    return get_operand_width(instr_get_info(instr)->result, instr->c);
}

unsigned instr_get_input_width(const Instr *instr, unsigned input) {
    return get_operand_width(instr_get_info(instr)->inputs[input], instr->b);
}

uint32_t case_table_lookup(const CaseTable *table, int64_t value) {
    uint64_t index = (uint64_t)value - (uint64_t)table->dense_low;
    if (index < table->dense_count) return table->dense[index];
    uint32_t low = 0, high = table->range_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const CaseRange *range = &table->ranges[middle];
        if (value >= range->low && value <= range->high) return range->entry;
        if (value < range->low)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

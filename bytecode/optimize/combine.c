/* combine.c: peephole combining of adjacent instructions, after slot allocation. */
#include "bytecode/optimize/passes.h"

typedef struct CountedForm {
    Opcode increment, test, combined;
} CountedForm;

static const CountedForm counted_forms[] = {
#define OP(...)
#define COUNTED(increment, test)                                   \
    {OPC_##increment##K, OPC_If##test, OPC_##increment##If##test}, \
        {OPC_##increment##K, OPC_If##test##K, OPC_##increment##If##test##K},
#include "bytecode/opcodes.def"
#undef OP
};

static bool combine_counted_branch(Instr *increment, const Instr *test) {
    if (increment->to != increment->a || test->a != increment->to ||
        increment->constant.i64 != (int32_t)increment->constant.i64)
        return false;
    for (const CountedForm *form = counted_forms; form < counted_forms + COUNT_OF(counted_forms);
         ++form) {
        if (form->increment != increment->op || form->test != test->op) continue;
        int32_t amount = (int32_t)increment->constant.i64;
        *increment = *test;
        increment->op = form->combined;
        increment->c = amount;
        return true;
    }
    return false;
}

static bool combine_pointer_increment(Instr *increment, const Instr *test) {
    if (increment->op != OPC_OffsetK || increment->c != 1 || increment->to != increment->a ||
        test->op != OPC_IfPointerEq)
        return false;
    if (test->a != increment->a && test->b != increment->a) return false;
    int32_t end = test->a == increment->a ? test->b : test->a;
    *increment = (Instr){OPC_NextIfEq,
                         .when = test->when,
                         .a = increment->a,
                         .b = end,
                         .c = (int32_t)increment->offset,
                         .type = increment->type};
    return true;
}

static bool combine_phases(Instr *first, const Instr *second) {
    if ((first->op != OPC_Phase && first->op != OPC_Phases) || first->a != second->a ||
        first->c != second->c)
        return false;
    uint64_t bits = first->op == OPC_Phase ? 1 : first->constant.u64;
    uint32_t low = first->offset < second->offset ? first->offset : second->offset;
    if (first->offset - low > (uint32_t)__builtin_clzll(bits) || second->offset - low >= 64)
        return false;
    bits = bits << (first->offset - low) | (uint64_t)1 << (second->offset - low);
    *first = (Instr){OPC_Phases, .a = first->a, .c = first->c, .offset = low, .constant.u64 = bits};
    return true;
}

/* Merges `second` into `first`, if one instruction can replace both. */
static bool combine_pair(Instr *first, const Instr *second) {
    if (instr_get_info(second)->flow == FLOW_BRANCH)
        return combine_counted_branch(first, second) || combine_pointer_increment(first, second);
    if (second->op == OPC_Phase) return combine_phases(first, second);
    bool are_moves = (first->op == OPC_Get || first->op == OPC_Get2) &&
                     (second->op == OPC_Get || second->op == OPC_Get2);
    if (!are_moves) return false;
    first->op = OPC_GetGet + 2 * (first->op == OPC_Get2) + (second->op == OPC_Get2);
    first->b = second->a;
    first->c = second->to;
    return true;
}

void combine_adjacent_instrs(InstrList *instrs) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < instrs->count; ++i)
        if (!combine_pair(&instrs->items[kept - 1], &instrs->items[i]))
            instrs->items[kept++] = instrs->items[i];
    instrs->count = kept;
}

/* emit.c: appends instructions, tracks the stack, and assembles the finished code. */
#include "bytecode/compile/internal.h"

#include <stdlib.h>

Instr *emit(Compiler *compiler, Instr instr) {
    const OpcodeInfo *info = instr_get_info(&instr);
    for (unsigned i = INPUT_COUNT; i--;) {
        if (!operand_is_on_stack(info->inputs[i])) continue;
        compiler->depth -= instr_get_input_width(&instr, i);
        instr.inputs[i] = (int32_t)compiler->depth;
    }
    if (operand_is_on_stack(info->result)) {
        instr.to = (int32_t)compiler->depth;
        compiler->depth += instr_get_result_width(&instr);
        if (compiler->depth > compiler->max_depth) compiler->max_depth = compiler->depth;
    }
    uint32_t cleanup =
        compiler->cleanup_stack.count ? vec_last(&compiler->cleanup_stack).number : 0;
    vec_push(compiler->scratch, &compiler->metadata,
             (InstrMetadata){compiler->loc, cleanup, compiler->variable_location});
    vec_push(compiler->scratch, &compiler->instrs, instr);
    return &vec_last(&compiler->instrs);
}

Instr *emit_op(Compiler *compiler, Opcode op) { return emit(compiler, (Instr){op}); }

void emit_constant(Compiler *compiler, uint64_t bits) {
    emit(compiler, (Instr){OPC_Const, .constant.u64 = bits});
}

void emit_slots(Compiler *compiler, const Slot *slots, unsigned count) {
    if (count) emit(compiler, instr_make_constant(slots, count));
}

void emit_widen(Compiler *compiler, unsigned count) {
    if (count == 1) emit_op(compiler, OPC_Widen);
}

void emit_narrow(Compiler *compiler, unsigned count) {
    if (count == 1) emit_op(compiler, OPC_Narrow);
}

void emit_jump_if_null(Compiler *compiler, int32_t slot, Label label) {
    emit_on_object(compiler, subobject_address_from_slot(slot), (Instr){OPC_PointerTest});
    emit_jump(compiler, OPC_JumpUnless, label);
}

void emit_loop(Compiler *compiler, Label loop_header, uint32_t outer_slots) {
    emit(compiler,
         (Instr){OPC_Loop, .steps = 1, .c = (int32_t)outer_slots, .jump = (int32_t)loop_header});
}

void emit_drop(Compiler *compiler, unsigned count) {
    if (count) emit(compiler, (Instr){OPC_Drop, .b = (int32_t)count});
}

void emit_get(Compiler *compiler, int32_t slot, unsigned count) {
    if (count) emit(compiler, (Instr){count == 1 ? OPC_Get : OPC_Get2, .a = slot});
}

void emit_set(Compiler *compiler, int32_t slot, unsigned count) {
    if (count) emit(compiler, (Instr){count == 1 ? OPC_Set : OPC_Set2, .to = slot});
}

int32_t reserve_slots(Compiler *compiler, unsigned count) {
    uint32_t first = compiler->local_slots;
    compiler->local_slots += count;
    if (compiler->local_slots > compiler->max_local_slots)
        compiler->max_local_slots = compiler->local_slots;
    return (int32_t)first;
}

int32_t emit_spill(Compiler *compiler, unsigned count) {
    int32_t slot = reserve_slots(compiler, count);
    emit_set(compiler, slot, count);
    return slot;
}

void emit_subobject_address(Compiler *compiler, SubobjectAddress address) {
    emit_get(compiler, address.slot, POINTER_SLOTS);
    if (!address.subobject_id) return;
    emit(compiler, (Instr){OPC_Member, .c = (int32_t)address.index, .offset = address.offset,
                           .subobject_id = address.subobject_id});
}

Instr *emit_on_object(Compiler *compiler, SubobjectAddress address, Instr instr) {
    emit_subobject_address(compiler, address);
    return emit(compiler, instr);
}

void emit_load(Compiler *compiler, const Type *type) {
    emit_op(compiler, OPC_LoadI8 + cell_get_kind(type));
}

/* The stores, like the initializations, are in order of size. */
static unsigned get_size_log2(const Type *type) {
    return (unsigned)__builtin_ctz(cell_get_value_size(cell_get_kind(type)));
}

Instr *emit_store(Compiler *compiler, const Type *type) {
    return emit_op(compiler, OPC_Store8 + get_size_log2(type));
}

void emit_init(Compiler *compiler, SubobjectAddress address, const Type *type) {
    emit_get(compiler, address.slot, POINTER_SLOTS);
    emit(compiler, (Instr){OPC_Init8 + get_size_log2(type), .offset = address.offset,
                           .subobject_id = address.subobject_id});
}

void emit_failure(Compiler *compiler, const PartialDiagnostic *partial) {
    const PartialDiagnostic *copy =
        partial ? arena_copy(compiler->arena, partial, sizeof *partial) : NULL;
    emit(compiler, (Instr){OPC_Fail, .diagnostic = copy});
}

Label label_new(Compiler *compiler) {
    vec_push(compiler->scratch, &compiler->labels, 0);
    return compiler->labels.count - 1;
}

void label_bind(Compiler *compiler, Label label) {
    compiler->labels.items[label] = compiler->instrs.count;
}

bool is_reachable(const Compiler *compiler) {
    if (!compiler->instrs.count || instr_get_info(&vec_last(&compiler->instrs))->flow != FLOW_EXIT)
        return true;
    for (uint32_t i = 0; i < compiler->labels.count; ++i)
        if (compiler->labels.items[i] == compiler->instrs.count) return true;
    return false;
}

#define REDIRECTED (1U << 31)

void label_redirect(Compiler *compiler, Label label, Label other) {
    compiler->labels.items[label] = REDIRECTED | other;
}

void emit_jump(Compiler *compiler, Opcode op, Label label) {
    emit(compiler, (Instr){op, .jump = (int32_t)label});
}

static int compare_clear_positions(const void *left, const void *right) {
    const DeferredClear *a = left, *b = right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

/* Returns the position of `label` after the deferred Clear instructions are inserted. */
static uint32_t resolve_label(const Compiler *compiler, Label label) {
    uint32_t position = compiler->labels.items[label], low = 0,
             high = compiler->deferred_clears.count;
    while (position & REDIRECTED) position = compiler->labels.items[position & ~REDIRECTED];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compiler->deferred_clears.items[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return position + low;
}

static Instr resolve_instr(const Compiler *compiler, Instr instr, uint32_t position) {
    const OpcodeInfo *info = instr_get_info(&instr);
    int32_t operands_start = (int32_t)compiler->max_local_slots;
    if (operand_is_on_stack(info->result)) instr.to += operands_start;
    for (unsigned i = 0; i < INPUT_COUNT; ++i)
        if (operand_is_on_stack(info->inputs[i])) instr.inputs[i] += operands_start;
    if (instr_has_jump(&instr))
        instr.jump = (int32_t)(resolve_label(compiler, (Label)instr.jump) - position);
    return instr;
}

static const Cleanup *finish_cleanups(Compiler *compiler) {
    if (!compiler->cleanups.count) return NULL;
    Cleanup *cleanups = arena_copy(compiler->arena, compiler->cleanups.items,
                                   compiler->cleanups.count * sizeof *cleanups);
    for (Cleanup *cleanup = cleanups; cleanup < cleanups + compiler->cleanups.count; ++cleanup) {
        if (!cleanup->landing_pad_count) continue;
        cleanup->landing_pads = arena_copy(compiler->arena, cleanup->landing_pads,
                                           cleanup->landing_pad_count * sizeof(LandingPad));
        for (uint32_t i = 0; i < cleanup->landing_pad_count; ++i)
            cleanup->landing_pads[i].target =
                resolve_label(compiler, cleanup->landing_pads[i].target);
    }
    return cleanups;
}

static const VariableLocation *finish_variable_locations(Compiler *compiler) {
    size_t size = compiler->variable_locations.count * sizeof(VariableLocation);
    return size ? arena_copy(compiler->arena, compiler->variable_locations.items, size) : NULL;
}

Code *finish_code(Compiler *compiler) {
    const DeferredClear *deferred_clears = compiler->deferred_clears.items;
    uint32_t clear_count = compiler->deferred_clears.count,
             count = compiler->instrs.count + clear_count;
    if (clear_count)
        qsort(compiler->deferred_clears.items, clear_count, sizeof *deferred_clears,
              compare_clear_positions);
    Instr *instrs = ARENA_ARRAY(compiler->arena, Instr, count);
    InstrMetadata *metadata = ARENA_ARRAY(compiler->arena, InstrMetadata, count);
    for (uint32_t index = 0, from = 0, clear_index = 0; index < count; ++index) {
        metadata[index] = compiler->metadata.items[from];
        if (clear_index < clear_count && deferred_clears[clear_index].position == from)
            instrs[index] = (Instr){OPC_Clear, .to = deferred_clears[clear_index++].slot};
        else
            instrs[index] = resolve_instr(compiler, compiler->instrs.items[from++], index);
    }
    Code *code = ARENA_NEW(compiler->arena, Code);
    *code = (Code){
        .instrs = instrs,
        .count = count,
        .argument_slots = compiler->argument_slots,
        .operands_start = compiler->max_local_slots,
        .frame_slots = compiler->max_local_slots + compiler->max_depth,
        .function = compiler->function,
        .metadata = metadata,
        .variable_locations = finish_variable_locations(compiler),
        .cleanups = finish_cleanups(compiler),
        .cleanup_count = compiler->cleanups.count,

    };
    return code;
}

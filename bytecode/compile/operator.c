/* operator.c: chooses the instructions for arithmetic, comparisons and conversions. */
#include "bytecode/compile/internal.h"

void emit_integer(Compiler *compiler, const Type *type, Uint128 value) {
    Slot slots[MAX_SCALAR_SLOTS];
    slot_set_integer(type, slots, value);
    emit_slots(compiler, slots, count_type_slots(type));
}

void emit_real(Compiler *compiler, const Type *type, Real value) {
    Slot slots[MAX_SCALAR_SLOTS];
    slot_set_real(type, slots, value);
    emit_slots(compiler, slots, count_type_slots(type));
}

static bool is_narrow_integer(const Type *type) {
    return type_is_integral(type) && type->width <= 64;
}

static bool is_narrow_float(const Type *type) {
    return type->kind == TYPE_FLOAT && type->format <= FLOAT_BINARY64;
}

static bool is_comparison(Operator op) { return op >= OP_EQUAL && op <= OP_GREATER_EQUAL; }

/* Converts between integers that each fit in a slot. Returns false if there is no such
 * instruction. */
static bool emit_integer_conversion(Compiler *compiler, const Type *from, const Type *to) {
    bool preserves_values = from->is_signed == to->is_signed
                                ? from->width <= to->width
                                : to->is_signed && from->width < to->width;
    if (preserves_values || to->width == 64) return true;
    if (to->kind == TYPE_BOOL) {
        emit_constant(compiler, 0);
        emit_op(compiler, OPC_Ne);
        return true;
    }
    if (to->width != 8 && to->width != 16 && to->width != 32) return false;
    emit_op(compiler, OPC_WrapI8 + cell_get_kind(to));
    return true;
}

static bool emit_narrow_conversion(Compiler *compiler, const Type *from, const Type *to) {
    if (is_narrow_integer(from) && is_narrow_integer(to))
        return emit_integer_conversion(compiler, from, to);
    /* Through binary64, a wider integer would be rounded twice on its way to binary32. */
    if (is_narrow_integer(from) && is_narrow_float(to) &&
        (to->format == FLOAT_BINARY64 || from->width <= 32))
        emit_op(compiler, from->is_signed || from->width < 64 ? OPC_SignedToF : OPC_UnsignedToF);
    else if (!is_narrow_float(from) ||
             !(is_narrow_float(to) || (is_narrow_integer(to) && to->kind != TYPE_BOOL)))
        return false;
    else if (from->format == FLOAT_BINARY32)
        emit_op(compiler, OPC_FloatToF);
    if (to->kind != TYPE_FLOAT)
        emit(compiler, (Instr){OPC_FToInteger, .type = to});
    else if (to->format == FLOAT_BINARY32)
        emit_op(compiler, OPC_FToFloat);
    return true;
}

/* Converts to or from 128 bits. Returns false if there is no such instruction. */
static bool emit_wide_conversion(Compiler *compiler, const Type *from, const Type *to) {
    if (!type_is_integral(from) || to->kind != TYPE_INTEGER) return false;
    if (to->width == 128) {
        if (is_narrow_integer(from))
            emit_op(compiler, from->is_signed ? OPC_WidenSigned : OPC_Widen);
        return true;
    }
    if (from->width != 128 || to->width > 64 ||
        to->width != 8 * cell_get_value_size(cell_get_kind(to)))
        return false;
    emit_op(compiler, OPC_Narrow);
    if (to->width < 64) emit_op(compiler, OPC_WrapI8 + cell_get_kind(to));
    return true;
}

void emit_conversion(Compiler *compiler, const Type *from, const Type *to) {
    if (from->unqualified == to->unqualified) return;
    from = type_get_representation(from);
    bool checks_range = to->kind == TYPE_ENUM && !to->enumeration->is_fixed;
    if (!checks_range) to = type_get_representation(to);
    if (from == to) return;
    if (!checks_range &&
        (emit_narrow_conversion(compiler, from, to) || emit_wide_conversion(compiler, from, to)))
        return;
    const Conversion *conversion =
        arena_copy(compiler->arena, &(Conversion){from, to}, sizeof *conversion);
    if (checks_range && is_narrow_integer(from) && count_type_slots(to) == 1 &&
        to->enumeration->value_bits < 32) {
        const Enum *enumeration = to->enumeration;
        int32_t max_value =
            (int32_t)((1U << (enumeration->value_bits - enumeration->has_negative)) - 1);
        int32_t min_value = enumeration->has_negative && from->is_signed ? -max_value - 1 : 0;
        emit(compiler,
             (Instr){OPC_ToEnum, .b = min_value, .c = max_value, .conversion = conversion});
        return;
    }
    emit_widen(compiler, count_type_slots(from));
    emit(compiler, (Instr){OPC_Convert, .conversion = conversion});
    emit_narrow(compiler, count_type_slots(to));
}

uint8_t emit_count_conversion(Compiler *compiler, const Type *type) {
    type = type_get_representation(type);
    if (type->width > 64) emit(compiler, (Instr){OPC_Saturate, .type = type});
    return !type->is_signed && type->width == 64 ? FLAG_UNSIGNED : 0;
}

static void emit_comparison(Compiler *compiler, Operator op, Opcode less) {
    switch (op) {
    case OP_EQUAL: emit_op(compiler, less == OPC_LtF ? OPC_EqF : OPC_Eq); break;
    case OP_NOT_EQUAL: emit_op(compiler, less == OPC_LtF ? OPC_NeF : OPC_Ne); break;
    case OP_LESS: emit_op(compiler, less); break;
    case OP_LESS_EQUAL: emit_op(compiler, less + OPC_Le - OPC_Lt); break;
    case OP_GREATER: emit_op(compiler, less + OPC_Gt - OPC_Lt); break;
    default: emit_op(compiler, less + OPC_Ge - OPC_Lt);
    }
}

/* Returns 0 if `pointee` has no size, as in GNU arithmetic on void pointers. */
static uint32_t get_stride(const Type *pointee) {
    return type_is_object(pointee) && type_is_complete(pointee) ? storage_layout_get(pointee)->size
                                                                : 0;
}

static void emit_offset(Compiler *compiler, Opcode op, const Type *pointee, const Type *count) {
    Instr offset = {op, emit_count_conversion(compiler, count), .offset = get_stride(pointee),
                    .type = pointee};
    offset.c = !offset.offset ? INT32_MAX : offset.flags & FLAG_UNSIGNED ? 0 : INT32_MIN;
    emit(compiler, offset);
}

static void emit_pointer_operator(Compiler *compiler, Operator op, const Type *left,
                                  const Type *right) {
    /* Distinct objects of size 0 have distinct positions in a block, but one address. */
    const Type *pointee = left->pointee;
    bool is_empty = type_is_object(pointee) && type_is_complete(pointee) && !type_get_size(pointee);
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
        emit_op(compiler, is_empty ? OPC_CompareEmpty : OPC_PointerEq);
        if (op == OP_EQUAL) return;
        emit_constant(compiler, 0);
        emit_op(compiler, OPC_Eq);
    } else if (is_comparison(op)) {
        emit(compiler, (Instr){is_empty ? OPC_CompareEmpty : OPC_PointerOrder, .c = is_empty});
        emit_constant(compiler, 0);
        emit_comparison(compiler, op, OPC_Lt);
    } else if (right->kind == TYPE_POINTER) {
        if (is_empty)
            emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_empty_difference, arg_type(pointee)));
        emit(compiler,
             (Instr){OPC_Distance, .offset = get_stride(left->pointee), .type = left->pointee});
    } else {
        emit_offset(compiler, op == OP_ADD ? OPC_Offset : OPC_OffsetBack, left->pointee, right);
    }
}

/* For 32 and 64 bits, each signed and unsigned. */
static const Opcode integer_opcodes[][4] = {
    [OP_ADD] = {OPC_AddI32, OPC_AddU32, OPC_AddI64, OPC_AddU64},
    [OP_SUBTRACT] = {OPC_SubI32, OPC_SubU32, OPC_SubI64, OPC_SubU64},
    [OP_MULTIPLY] = {OPC_MulI32, OPC_MulU32, OPC_MulI64, OPC_MulU64},
    [OP_DIVIDE] = {OPC_DivI32, OPC_DivU, OPC_DivI64, OPC_DivU},
    [OP_REMAINDER] = {OPC_RemI32, OPC_RemU, OPC_RemI64, OPC_RemU},
    [OP_SHIFT_LEFT] = {OPC_ShlI32, OPC_ShlU32, OPC_Shl64, OPC_Shl64},
    [OP_SHIFT_RIGHT] = {OPC_Shr32, OPC_Shr32, OPC_ShrI64, OPC_ShrU64},
};

static bool emit_integer_operator(Compiler *compiler, Operator op, const Type *type,
                                  uint8_t flags) {
    if (is_comparison(op)) {
        emit_comparison(compiler, op, !type->is_signed && type->width == 64 ? OPC_LtU : OPC_Lt);
    } else if (op >= OP_AND) {
        emit_op(compiler, op == OP_AND ? OPC_And : op == OP_OR ? OPC_Or : OPC_Xor);
    } else if (type->width == 32 || type->width == 64) {
        Opcode opcode = integer_opcodes[op][2 * (type->width == 64) + !type->is_signed];
        emit(compiler, (Instr){opcode, flags, .type = type});
    } else {
        return false;
    }
    return true;
}

static void emit_float_operator(Compiler *compiler, Operator op, const Type *type) {
    static const Opcode opcodes[][2] = {
        [OP_ADD] = {OPC_AddF, OPC_AddS},
        [OP_SUBTRACT] = {OPC_SubF, OPC_SubS},
        [OP_MULTIPLY] = {OPC_MulF, OPC_MulS},
        [OP_DIVIDE] = {OPC_DivF, OPC_DivS},
    };
    bool is_binary32 = type->format == FLOAT_BINARY32;
    if (!is_comparison(op)) {
        emit(compiler, (Instr){opcodes[op][is_binary32], .type = type});
        return;
    }
    if (is_binary32) {
        int32_t right = emit_spill(compiler, 1);
        emit_op(compiler, OPC_FloatToF);
        emit_get(compiler, right, 1);
        emit_op(compiler, OPC_FloatToF);
    }
    emit_comparison(compiler, op, OPC_LtF);
}

static void emit_general_operator(Compiler *compiler, Operator op, const Type *type,
                                  unsigned right_slots, uint8_t flags) {
    if (count_type_slots(type) < MAX_SCALAR_SLOTS) {
        int32_t right = emit_spill(compiler, right_slots);
        emit_op(compiler, OPC_Widen);
        emit_get(compiler, right, right_slots);
    }
    emit_widen(compiler, right_slots);
    emit(compiler, (Instr){OPC_Compute, flags, .c = (int32_t)op, .type = type});
    emit_narrow(compiler, is_comparison(op) ? 1 : count_type_slots(type));
}

void emit_binary(Compiler *compiler, Operator op, const Type *left, const Type *right) {
    if (left->kind == TYPE_POINTER) {
        emit_pointer_operator(compiler, op, left, right);
    } else if (right->kind == TYPE_POINTER) {
        int32_t pointer = emit_spill(compiler, POINTER_SLOTS),
                count = emit_spill(compiler, count_type_slots(left));
        emit_get(compiler, pointer, POINTER_SLOTS);
        emit_get(compiler, count, count_type_slots(left));
        emit_offset(compiler, OPC_Offset, right->pointee, left);
    } else if (left->kind == TYPE_MEMBER_POINTER) {
        emit_op(compiler, OPC_SameMember);
        emit_constant(compiler, true);
        emit_comparison(compiler, op, OPC_Lt);
    } else if (left->kind == TYPE_NULLPTR) {
        emit_comparison(compiler, op, OPC_Lt);
    } else if (is_narrow_float(left)) {
        emit_float_operator(compiler, op, left);
    } else {
        const Type *type = type_get_representation(left);
        bool is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
        uint8_t flags = is_shift ? emit_count_conversion(compiler, right) : 0;
        if (is_narrow_integer(type) && emit_integer_operator(compiler, op, type, flags)) return;
        emit_general_operator(compiler, op, type, is_shift ? 1 : count_type_slots(type), flags);
    }
}

static void compile_negation(Compiler *compiler, const Expr *expr) {
    const Type *type = expr->type;
    if (type->kind != TYPE_FLOAT) emit_integer(compiler, type, 0);
    compile_value(compiler, expr->operand);
    if (type->kind != TYPE_FLOAT) {
        emit_binary(compiler, OP_SUBTRACT, type, type);
    } else if (is_narrow_float(type)) {
        emit_real(compiler, type, -0.0);
        emit_op(compiler, OPC_Xor);
    } else {
        emit_real(compiler, type, 0);
        emit(compiler, (Instr){OPC_Compute, .c = OP_NEGATE, .type = type});
    }
}

static void compile_unary(Compiler *compiler, const Expr *expr) {
    if (expr->op == OP_NEGATE) {
        compile_negation(compiler, expr);
        return;
    }
    compile_value(compiler, expr->operand);
    if (expr->op == OP_NOT) {
        emit_constant(compiler, 0);
        emit_op(compiler, OPC_Eq);
    } else {
        emit_integer(compiler, expr->type, type_wrap(expr->type, ~(Uint128)0));
        emit_binary(compiler, OP_XOR, expr->type, expr->type);
    }
}

static void compile_right_to_left(Compiler *compiler, const Expr *expr) {
    const Expr *left = expr->binary.left, *right = expr->binary.right;
    compile_value(compiler, right);
    int32_t saved = emit_spill(compiler, count_type_slots(right->type));
    compile_value(compiler, left);
    emit_get(compiler, saved, count_type_slots(right->type));
    emit_binary(compiler, expr->op, left->type, right->type);
}

/* Returns the left operand that continues a chain such as a + b + c, or NULL. */
static const Expr *get_chained_operand(const Expr *expr) {
    if (expr->kind == EXPR_CAST && expr->cast.kind == CAST_ARITHMETIC) return expr->cast.operand;
    bool is_eager = expr->kind == EXPR_BINARY && expr->op < OP_LOGICAL_AND && !expr->right_to_left;
    return is_eager ? expr->binary.left : NULL;
}

void compile_operator(Compiler *compiler, const Expr *expr) {
    if (!get_chained_operand(expr)) {
        (expr->kind == EXPR_UNARY ? compile_unary : compile_right_to_left)(compiler, expr);
        return;
    }
    VEC(const Expr *) chain = {0};
    for (; get_chained_operand(expr); expr = get_chained_operand(expr))
        vec_push(compiler->scratch, &chain, expr);
    compile_value(compiler, expr);
    while (chain.count) {
        expr = vec_pop(&chain);
        if (expr->loc) compiler->loc = expr->loc;
        if (expr->kind == EXPR_CAST) {
            emit_conversion(compiler, expr->cast.operand->type, expr->type);
            continue;
        }
        compile_value(compiler, expr->binary.right);
        emit_binary(compiler, expr->op, expr->binary.left->type, expr->binary.right->type);
    }
}

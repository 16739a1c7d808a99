/* arithmetic.h: the fast-path handlers for moves and single-slot arithmetic. The slow paths in
 * arithmetic.c handle every type and produce the diagnostics. */
#ifndef INTERP_OPS_ARITHMETIC_H
#define INTERP_OPS_ARITHMETIC_H

#include "interp/builtin.h"
#include "interp/ops/operation.h"

#include <string.h>

COLD bool compute_slow_path(Vm *vm, const Instr *pc, Slot *fp, Operator op);
COLD bool truncate_slow_path(Vm *vm, const Instr *pc, Slot *fp);
COLD bool convert_slow_path(Vm *vm, const Instr *pc, Slot *fp);
OPERATION(Compute);
OPERATION(Convert);
OPERATION(Saturate);

/* A pair may overlap its destination. */
static inline void move_pair(Slot *to, const Slot *from) {
    slot_set_pointer(to, slot_get_pointer(from));
}

HANDLER OPERATION(Const) { return fp[pc->to] = pc->constant, true; }
HANDLER OPERATION(Const2) { return instr_read_constant_pair(pc, fp + pc->to), true; }
HANDLER OPERATION(Get) { return fp[pc->to] = fp[pc->a], true; }
HANDLER OPERATION(Get2) { return move_pair(fp + pc->to, fp + pc->a), true; }
HANDLER OPERATION(Set) { return op_Get(vm, pc, fp); }
HANDLER OPERATION(Set2) { return op_Get2(vm, pc, fp); }
HANDLER OPERATION(Clear) { return slot_set_pointer(fp + pc->to, (Pointer){0}), true; }
HANDLER OPERATION(Widen) { return move_pair(fp + pc->to, (Slot[]){fp[pc->a], {0}}), true; }
HANDLER OPERATION(WidenSigned) {
    return move_pair(fp + pc->to, (Slot[]){fp[pc->a], {.i64 = fp[pc->a].i64 >> 63}}), true;
}
HANDLER OPERATION(Narrow) { return op_Get(vm, pc, fp); }
/* Uses indexing, which the C compiler will not turn back into a branch. */
HANDLER const Slot *get_selected_operand(const Instr *pc, const Slot *fp) {
    return fp + pc->inputs[1 + !fp[pc->a].u64];
}
HANDLER OPERATION(Select) { return fp[pc->to] = *get_selected_operand(pc, fp), true; }
HANDLER OPERATION(Select2) { return move_pair(fp + pc->to, get_selected_operand(pc, fp)), true; }
HANDLER OPERATION(Drop) { return true; }
HANDLER OPERATION(Frame) { return true; }

typedef union FloatBits {
    float value;
    uint32_t bits;
} FloatBits;

/* Defines calculate_Name, which sets `result` from `a` and `b` unless it `fails`, and the handlers.
 * The K form occurs only in optimized code, so it fails without a diagnostic. */
#define BINARY(name, op, Input, Result, fails, value)                 \
    HANDLER bool calculate_##name(Slot left, Slot right, Slot *out) { \
        Input a = SLOT_AS_##Input(left), b = SLOT_AS_##Input(right);  \
        Result result MAYBE_UNUSED;                                   \
        if (UNLIKELY(fails)) return false;                            \
        *out = SLOT_FROM_##Result((Result)(value));                   \
        return true;                                                  \
    }                                                                 \
    HANDLER OPERATION(name) {                                         \
        return calculate_##name(fp[pc->a], fp[pc->b], fp + pc->to) || \
               compute_slow_path(vm, pc, fp, op);                     \
    }                                                                 \
    HANDLER OPERATION(name##K) { return calculate_##name(fp[pc->a], pc->constant, fp + pc->to); }
#define SLOT_AS_int32_t(slot) (int32_t)(slot).i64
#define SLOT_AS_uint32_t(slot) (uint32_t)(slot).u64
#define SLOT_AS_int64_t(slot) (slot).i64
#define SLOT_AS_uint64_t(slot) (slot).u64
#define SLOT_AS_float(slot) ((FloatBits){.bits = (uint32_t)(slot).u64}.value)
#define SLOT_AS_double(slot) (slot).f64
#define SLOT_FROM_int32_t(value) ((Slot){.i64 = (value)})
#define SLOT_FROM_uint32_t(value) ((Slot){.u64 = (value)})
#define SLOT_FROM_int64_t(value) ((Slot){.i64 = (value)})
#define SLOT_FROM_uint64_t(value) ((Slot){.u64 = (value)})
#define SLOT_FROM_float(value) ((Slot){(FloatBits){value}.bits})
#define SLOT_FROM_double(value) ((Slot){.f64 = (value)})

// clang-format off
BINARY(AddI32, OP_ADD,         int32_t,  int32_t,  __builtin_add_overflow(a, b, &result), result)
BINARY(AddU32, OP_ADD,         uint32_t, uint32_t, false, a + b)
BINARY(AddI64, OP_ADD,         int64_t,  int64_t,  __builtin_add_overflow(a, b, &result), result)
BINARY(AddU64, OP_ADD,         uint64_t, uint64_t, false, a + b)
BINARY(SubI32, OP_SUBTRACT,    int32_t,  int32_t,  __builtin_sub_overflow(a, b, &result), result)
BINARY(SubU32, OP_SUBTRACT,    uint32_t, uint32_t, false, a - b)
BINARY(SubI64, OP_SUBTRACT,    int64_t,  int64_t,  __builtin_sub_overflow(a, b, &result), result)
BINARY(SubU64, OP_SUBTRACT,    uint64_t, uint64_t, false, a - b)
BINARY(MulI32, OP_MULTIPLY,    int32_t,  int32_t,  __builtin_mul_overflow(a, b, &result), result)
BINARY(MulU32, OP_MULTIPLY,    uint32_t, uint32_t, false, a * b)
BINARY(MulI64, OP_MULTIPLY,    int64_t,  int64_t,  __builtin_mul_overflow(a, b, &result), result)
BINARY(MulU64, OP_MULTIPLY,    uint64_t, uint64_t, false, a * b)
BINARY(DivI32, OP_DIVIDE,      int32_t,  int32_t,  !b || (b == -1 && a == INT32_MIN), a / b)
BINARY(DivI64, OP_DIVIDE,      int64_t,  int64_t,  !b || (b == -1 && a == INT64_MIN), a / b)
BINARY(DivU,   OP_DIVIDE,      uint64_t, uint64_t, !b, a / b)
BINARY(RemI32, OP_REMAINDER,   int32_t,  int32_t,  !b || (b == -1 && a == INT32_MIN), a % b)
BINARY(RemI64, OP_REMAINDER,   int64_t,  int64_t,  !b || (b == -1 && a == INT64_MIN), a % b)
BINARY(RemU,   OP_REMAINDER,   uint64_t, uint64_t, !b, a % b)
BINARY(ShlI32, OP_SHIFT_LEFT,  uint64_t, int32_t,  b >= 32, a << b)
BINARY(ShlU32, OP_SHIFT_LEFT,  uint64_t, uint32_t, b >= 32, a << b)
BINARY(Shl64,  OP_SHIFT_LEFT,  uint64_t, uint64_t, b >= 64, a << b)
BINARY(Shr32,  OP_SHIFT_RIGHT, uint64_t, int64_t,  b >= 32, (int64_t)a >> b)
BINARY(ShrI64, OP_SHIFT_RIGHT, uint64_t, int64_t,  b >= 64, (int64_t)a >> b)
BINARY(ShrU64, OP_SHIFT_RIGHT, uint64_t, uint64_t, b >= 64, a >> b)
BINARY(Rotate32, OP_NONE,      uint32_t, uint32_t, false, a << (b & 31) | a >> (-b & 31))
BINARY(Rotate64, OP_NONE,      uint64_t, uint64_t, false, a << (b & 63) | a >> (-b & 63))
BINARY(And,    OP_AND,         uint64_t, uint64_t, false, a & b)
BINARY(Or,     OP_OR,          uint64_t, uint64_t, false, a | b)
BINARY(Xor,    OP_XOR,         uint64_t, uint64_t, false, a ^ b)
BINARY(Min,    OP_NONE,        int64_t,  int64_t,  false, a < b ? a : b)
BINARY(Max,    OP_NONE,        int64_t,  int64_t,  false, a > b ? a : b)
BINARY(MinU,   OP_NONE,        uint64_t, uint64_t, false, a < b ? a : b)
BINARY(MaxU,   OP_NONE,        uint64_t, uint64_t, false, a > b ? a : b)
BINARY(Eq,     OP_NONE,        uint64_t, uint64_t, false, a == b)
BINARY(Ne,     OP_NONE,        uint64_t, uint64_t, false, a != b)
BINARY(Lt,     OP_NONE,        int64_t,  uint64_t, false, a < b)
BINARY(Le,     OP_NONE,        int64_t,  uint64_t, false, a <= b)
BINARY(Gt,     OP_NONE,        int64_t,  uint64_t, false, a > b)
BINARY(Ge,     OP_NONE,        int64_t,  uint64_t, false, a >= b)
BINARY(LtU,    OP_NONE,        uint64_t, uint64_t, false, a < b)
BINARY(LeU,    OP_NONE,        uint64_t, uint64_t, false, a <= b)
BINARY(GtU,    OP_NONE,        uint64_t, uint64_t, false, a > b)
BINARY(GeU,    OP_NONE,        uint64_t, uint64_t, false, a >= b)
BINARY(AddS,   OP_ADD,         float,    float,    __builtin_isnan(a + b) && !__builtin_isunordered(a, b), a + b)
BINARY(SubS,   OP_SUBTRACT,    float,    float,    __builtin_isnan(a - b) && !__builtin_isunordered(a, b), a - b)
BINARY(MulS,   OP_MULTIPLY,    float,    float,    __builtin_isnan(a * b) && !__builtin_isunordered(a, b), a * b)
BINARY(DivS,   OP_DIVIDE,      float,    float,    b == 0 || (__builtin_isnan(a / b) && !__builtin_isunordered(a, b)), a / b)
BINARY(AddF,   OP_ADD,         double,   double,   __builtin_isnan(a + b) && !__builtin_isunordered(a, b), a + b)
BINARY(SubF,   OP_SUBTRACT,    double,   double,   __builtin_isnan(a - b) && !__builtin_isunordered(a, b), a - b)
BINARY(MulF,   OP_MULTIPLY,    double,   double,   __builtin_isnan(a * b) && !__builtin_isunordered(a, b), a * b)
BINARY(DivF,   OP_DIVIDE,      double,   double,   b == 0 || (__builtin_isnan(a / b) && !__builtin_isunordered(a, b)), a / b)
BINARY(EqF,    OP_NONE,        double,   uint64_t, false, a == b)
BINARY(NeF,    OP_NONE,        double,   uint64_t, false, a != b)
BINARY(LtF,    OP_NONE,        double,   uint64_t, false, a < b)
BINARY(LeF,    OP_NONE,        double,   uint64_t, false, a <= b)
BINARY(GtF,    OP_NONE,        double,   uint64_t, false, a > b)
BINARY(GeF,    OP_NONE,        double,   uint64_t, false, a >= b)
// clang-format on

HANDLER OPERATION(WrapI8) { return fp[pc->to].i64 = (int64_t)(int8_t)fp[pc->a].u64, true; }
HANDLER OPERATION(WrapU8) { return fp[pc->to].u64 = (uint8_t)fp[pc->a].u64, true; }
HANDLER OPERATION(WrapI16) { return fp[pc->to].i64 = (int16_t)fp[pc->a].u64, true; }
HANDLER OPERATION(WrapU16) { return fp[pc->to].u64 = (uint16_t)fp[pc->a].u64, true; }
HANDLER OPERATION(WrapI32) { return fp[pc->to].i64 = (int32_t)fp[pc->a].u64, true; }
HANDLER OPERATION(WrapU32) { return fp[pc->to].u64 = (uint32_t)fp[pc->a].u64, true; }
HANDLER OPERATION(SignedToF) { return fp[pc->to].f64 = (double)fp[pc->a].i64, true; }
HANDLER OPERATION(UnsignedToF) { return fp[pc->to].f64 = (double)fp[pc->a].u64, true; }

HANDLER OPERATION(FloatToF) {
    return fp[pc->to].f64 = (FloatBits){.bits = (uint32_t)fp[pc->a].u64}.value, true;
}
HANDLER OPERATION(FToFloat) {
    return fp[pc->to].u64 = (FloatBits){(float)fp[pc->a].f64}.bits, true;
}

HANDLER OPERATION(FToInteger) {
    double value = fp[pc->a].f64;
    unsigned bits = pc->type->width - pc->type->is_signed;
    double bound = bits >= 63 ? 0x1p63 : (double)((int64_t)1 << bits);
    if (!(value < bound && value > (pc->type->is_signed ? -bound : -1)))
        return truncate_slow_path(vm, pc, fp);
    fp[pc->to].i64 = (int64_t)value;
    return true;
}

HANDLER OPERATION(ToEnum) {
    int64_t value = fp[pc->a].i64;
    return LIKELY(value >= pc->b && value <= pc->c) ? op_Get(vm, pc, fp)
                                                    : convert_slow_path(vm, pc, fp);
}

HANDLER OPERATION(CountOnes) { return fp[pc->to].i64 = __builtin_popcountll(fp[pc->a].u64), true; }

HANDLER OPERATION(CountLeading) {
    if (UNLIKELY(!fp[pc->a].u64)) return builtin_call(vm, pc->expr, fp + pc->a, fp + pc->to);
    return fp[pc->to].i64 = __builtin_clzll(fp[pc->a].u64) - (64 - pc->c), true;
}

HANDLER OPERATION(CountTrailing) {
    if (UNLIKELY(!fp[pc->a].u64)) return builtin_call(vm, pc->expr, fp + pc->a, fp + pc->to);
    return fp[pc->to].i64 = __builtin_ctzll(fp[pc->a].u64), true;
}

#endif

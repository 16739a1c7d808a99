#include "interp/ops/arithmetic.h"

#include "bytecode/ast/real.h"
#include "interp/failure.h"

#include <float.h>

typedef struct Operation {
    Vm *vm;
    Operator op;
    const Type *type, *right_type;
    Slot left[MAX_SCALAR_SLOTS], right[MAX_SCALAR_SLOTS];
} Operation;

static bool fail_operation(const Operation *operation, const Message *message) {
    Vm *vm = operation->vm;
    const Type *type = operation->type;
    return vm_fail(vm, PARTIAL_DIAGNOSTIC(*message, ARG_VALUE(vm, type, operation->left),
                                          arg_string(operator_get_spelling(operation->op)),
                                          ARG_VALUE(vm, operation->right_type, operation->right),
                                          arg_type(type), arg_unsigned(type->width)));
}

static bool evaluate_comparison(Operator op, bool is_less, bool is_equal, bool is_greater) {
    switch (op) {
    case OP_EQUAL: return is_equal;
    case OP_NOT_EQUAL: return !is_equal;
    case OP_LESS: return is_less;
    case OP_GREATER: return is_greater;
    case OP_LESS_EQUAL: return is_less || is_equal;
    default: return is_greater || is_equal;
    }
}

/* False on overflow of 128 bits. */
static bool compute_signed(Operator op, Int128 a, Int128 b, Uint128 *result) {
    Int128 value = 0;
    bool overflows = op == OP_ADD        ? __builtin_add_overflow(a, b, &value)
                     : op == OP_SUBTRACT ? __builtin_sub_overflow(a, b, &value)
                     : op == OP_MULTIPLY ? __builtin_mul_overflow(a, b, &value)
                                         : b == -1 && __builtin_sub_overflow(0, a, &value);
    if (!overflows && (op == OP_DIVIDE || op == OP_REMAINDER)) value = a / b;
    *result = (Uint128)value;
    return !overflows;
}

static Uint128 compute_unsigned(Operator op, Uint128 a, Uint128 b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_REMAINDER: return a % b;
    case OP_SHIFT_LEFT: return a << b;
    case OP_SHIFT_RIGHT: return a >> b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    default: return a ^ b;
    }
}

static bool compute_integer(const Operation *operation, Slot *out) {
    const Type *type = operation->type;
    Operator op = operation->op;
    Uint128 a = slot_get_integer(type, operation->left),
            b = slot_get_integer(operation->right_type, operation->right), result;
    if (op >= OP_EQUAL) {
        bool is_less = type->is_signed ? (Int128)a < (Int128)b : a < b;
        out->u64 = evaluate_comparison(op, is_less, a == b, !is_less && a != b);
        return true;
    }
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && !b)
        return fail_operation(operation, &msg_division_by_zero);
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && b >= type->width)
        return fail_operation(operation, (Int128)b < 0 ? &msg_negative_shift : &msg_large_shift);
    if (type->is_signed && op <= OP_REMAINDER) {
        if (!compute_signed(op, (Int128)a, (Int128)b, &result) ||
            type_wrap(type, result) != result) {
            if (op != OP_SUBTRACT || a) return fail_operation(operation, &msg_overflow);
            return vm_fail(operation->vm,
                           PARTIAL_DIAGNOSTIC(msg_negation_overflow,
                                              ARG_VALUE(operation->vm, type, operation->right),
                                              arg_type(type)));
        }
        if (op == OP_REMAINDER) result = a - result * b;
    } else if (type->is_signed && op == OP_SHIFT_RIGHT) {
        result = (Uint128)((Int128)a >> b);
    } else {
        result = type_wrap(type, compute_unsigned(op, a, b));
    }
    slot_set_integer(type, out, result);
    return true;
}

#define APPLY(op, a, b)                \
    ((op) == OP_ADD        ? (a) + (b) \
     : (op) == OP_SUBTRACT ? (a) - (b) \
     : (op) == OP_MULTIPLY ? (a) * (b) \
                           : (a) / (b))

static bool compute_real(const Operation *operation, Slot *out) {
    const Type *type = operation->type;
    Operator op = operation->op;
    Real a = slot_get_real(type, operation->left), b = slot_get_real(type, operation->right),
         result = -a;
    if (op >= OP_EQUAL) {
        out->u64 = evaluate_comparison(op, (a < b), a == b, (a > b));
        return true;
    }
    /* Binary128 has too few digits for a second rounding to x87's format to be harmless. */
    if (op != OP_NEGATE && type->format == FLOAT_X87 && LDBL_MANT_DIG == 64)
        result = APPLY(op, (long double)a, (long double)b);
    else if (op != OP_NEGATE)
        result = type_round(type, APPLY(op, a, b));
    if (!vm_may_fold(operation->vm)) {
        if (op == OP_DIVIDE && b == 0) return fail_operation(operation, &msg_division_by_zero);
        if (__builtin_isnan(result) && !__builtin_isunordered(a, b))
            return fail_operation(operation, &msg_not_a_number);
    }
    slot_set_real(type, out, result);
    return true;
}

static bool compute_operation(Operation operation, const Instr *pc, Slot *out) {
    operation.right_type = operation.type;
    if (operation.op == OP_SHIFT_LEFT || operation.op == OP_SHIFT_RIGHT)
        operation.right_type =
            type_get_bit_int(operation.vm->program, 64, !(pc->flags & FLAG_UNSIGNED));
    return (operation.type->kind == TYPE_FLOAT ? compute_real : compute_integer)(&operation, out);
}

bool compute_slow_path(Vm *vm, const Instr *pc, Slot *fp, Operator op) {
    if (vm->run.has_run_optimized) return vm_fail_silently(vm);
    return compute_operation(
        (Operation){vm, op, pc->type, .left = {fp[pc->a]}, .right = {fp[pc->b]}}, pc, fp + pc->to);
}

/* The common cases of 128-bit arithmetic. Returns false to defer to compute_operation. */
static bool compute_fast_path(Operator op, bool is_signed, Uint128 a, Uint128 b, Uint128 *result) {
    if (op >= OP_EQUAL || (op >= OP_DIVIDE && op <= OP_REMAINDER && !b)) return false;
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && b >= 128) return false;
    if (is_signed && op <= OP_MULTIPLY) return compute_signed(op, (Int128)a, (Int128)b, result);
    *result = compute_unsigned(op, a, b);
    return !is_signed || (Int128)(a | b) >= 0;
}

OPERATION(Compute) {
    const Slot *a = fp + pc->a, *b = fp + pc->b;
    Uint128 result;
    if (pc->type->kind == TYPE_INTEGER && pc->type->width == 128 &&
        compute_fast_path((Operator)pc->c, pc->type->is_signed, (Uint128)a[1].u64 << 64 | a->u64,
                          (Uint128)b[1].u64 << 64 | b->u64, &result))
        return move_pair(fp + pc->to, (Slot[]){{(uint64_t)result}, {(uint64_t)(result >> 64)}}),
               true;
    return compute_operation(
        (Operation){vm, (Operator)pc->c, pc->type, .left = {a[0], a[1]}, .right = {b[0], b[1]}}, pc,
        fp + pc->to);
}

/* Rounds to odd, so that rounding again to a narrower format is as good as rounding once. */
static Real integer_to_real(Uint128 value, bool is_signed, FloatFormat format) {
    enum { DIGITS = 113, DROPPED_BITS = 128 - DIGITS };
    bool is_negative = is_signed && (Int128)value < 0;
    Uint128 magnitude = is_negative ? -value : value, dropped = ((Uint128)1 << DROPPED_BITS) - 1;
    if (format != FLOAT_BINARY128 && magnitude >> DIGITS && (magnitude & dropped))
        magnitude = (magnitude & ~dropped) | (dropped + 1);
    return is_negative ? -(Real)magnitude : (Real)magnitude;
}

/* [conv.fpint] */
static bool real_to_integer(Real value, const Type *type, Uint128 *result) {
    Real bound = 1;
    for (int bits = type->width - type->is_signed; bits > 0; --bits) bound *= 2;
    if (!(value < bound && (type->is_signed ? value + bound > -1 : value > -1))) return false;
    *result = value < 0 ? (Uint128)(Int128)value : (Uint128)value;
    return true;
}

/* [expr.static.cast] */
static bool is_enumeration_value(const Enum *enumeration, Uint128 value, bool is_signed) {
    unsigned bits = enumeration->value_bits;
    if (is_signed && (Int128)value < 0) return enumeration->has_negative && !(~value >> (bits - 1));
    bits -= enumeration->has_negative;
    return bits >= 128 || !(value >> bits);
}

static bool convert_value(Vm *vm, Conversion conversion, const Slot *input, Slot *out) {
    const Type *from = conversion.from, *to = type_get_representation(conversion.to);
    bool is_real = from->kind == TYPE_FLOAT, fits = true;
    Real real = is_real ? slot_get_real(from, input) : 0;
    Uint128 integer = is_real ? 0 : slot_get_integer(from, input);
    if (to->kind == TYPE_FLOAT) {
        if (real_is_signaling(real)) real += real; /* a conversion makes it quiet */
        slot_set_real(
            to, out,
            type_round(to, is_real ? real : integer_to_real(integer, from->is_signed, to->format)));
        return true;
    }
    if (to->kind == TYPE_BOOL)
        integer = is_real ? real != 0 : integer != 0;
    else if (is_real)
        fits = real_to_integer(real, to, &integer);
    if (conversion.to->kind == TYPE_ENUM && !vm_may_fold(vm))
        fits &= is_enumeration_value(conversion.to->enumeration, integer,
                                     is_real ? to->is_signed : from->is_signed);
    if (!fits)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_out_of_range, ARG_VALUE(vm, from, input),
                                              arg_type(conversion.to)));
    slot_set_integer(to, out, type_wrap(to, integer));
    return true;
}

OPERATION(Convert) { return convert_value(vm, *pc->conversion, fp + pc->a, fp + pc->to); }

bool convert_slow_path(Vm *vm, const Instr *pc, Slot *fp) {
    return convert_value(vm, *pc->conversion, (Slot[MAX_SCALAR_SLOTS]){fp[pc->a]}, fp + pc->to);
}

bool truncate_slow_path(Vm *vm, const Instr *pc, Slot *fp) {
    const Slot input[MAX_SCALAR_SLOTS] = {fp[pc->a]};
    return convert_value(vm, (Conversion){type_get_basic(vm->program, BASIC_DOUBLE), pc->type},
                         input, fp + pc->to);
}

OPERATION(Saturate) {
    Uint128 value = slot_get_integer(pc->type, fp + pc->a);
    if (pc->type->is_signed && (Int128)value < 0)
        fp[pc->to].i64 = (Int128)value < INT64_MIN ? INT64_MIN : (int64_t)value;
    else
        fp[pc->to].i64 = value > INT64_MAX ? INT64_MAX : (int64_t)value;
    return true;
}

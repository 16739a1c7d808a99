/* Builtins that count and move bits, and integer arithmetic in infinite precision. */
#include "interp/builtins/internal.h"

static Uint128 truncate_bits(Uint128 value, unsigned width) {
    return extend_bits(value, width, false);
}

static unsigned count_ones(Uint128 value) {
    return __builtin_popcountll((uint64_t)value) + __builtin_popcountll((uint64_t)(value >> 64));
}

static Uint128 reverse_groups(Uint128 value, unsigned width, unsigned group) {
    Uint128 reversed = 0;
    for (unsigned done = 0; done < width; done += group, value >>= group)
        reversed = reversed << group | truncate_bits(value, group);
    return reversed;
}

static Uint128 rotate_left(Uint128 value, unsigned width, Uint128 count) {
    unsigned amount = (unsigned)count & (width - 1);
    return amount ? value << amount | value >> (width - amount) : value;
}

static bool set_zero_count_result(const Invocation *invocation, Uint128 bits, unsigned count) {
    if (bits) return set_integer_result(invocation, count);
    if (get_argument_count(invocation) > 1)
        return set_integer_result(invocation, get_integer_argument(invocation, 1));
    return vm_fail(invocation->vm,
                   PARTIAL_DIAGNOSTIC(msg_count_of_zero, arg_builtin_name(invocation)));
}

static bool evaluate_abs(const Invocation *invocation, Uint128 value) {
    const Type *type = invocation->call->type;
    Uint128 magnitude = (Int128)value < 0 ? -value : value;
    if (type_wrap(type, magnitude) != magnitude)
        return vm_fail(invocation->vm, PARTIAL_DIAGNOSTIC(msg_abs_overflow, arg_type(type)));
    return set_integer_result(invocation, magnitude);
}

static bool evaluate_bit_builtin(const Invocation *invocation) {
    unsigned width = get_argument_type(invocation, 0)->width;
    Uint128 value = get_integer_argument(invocation, 0), bits = truncate_bits(value, width);
    switch (invocation->id) {
    case BUILTIN_CLZ:
    case BUILTIN_CLZG:
        return set_zero_count_result(invocation, bits, width - significant_bits(bits));
    case BUILTIN_CTZ:
    case BUILTIN_CTZG:
        return set_zero_count_result(invocation, bits, significant_bits(bits & -bits) - 1);
    case BUILTIN_POPCOUNT:
    case BUILTIN_POPCOUNTG: return set_integer_result(invocation, count_ones(bits));
    case BUILTIN_PARITY:
    case BUILTIN_PARITYG: return set_integer_result(invocation, count_ones(bits) & 1);
    case BUILTIN_FFS:
    case BUILTIN_FFSG: return set_integer_result(invocation, significant_bits(bits & -bits));
    case BUILTIN_CLRSB:
    case BUILTIN_CLRSBG:
        if (bits >> (width - 1)) bits = truncate_bits(~bits, width);
        return set_integer_result(invocation, width - 1 - significant_bits(bits));
    case BUILTIN_BSWAP: return set_integer_result(invocation, reverse_groups(bits, width, 8));
    case BUILTIN_BITREVERSE: return set_integer_result(invocation, reverse_groups(bits, width, 1));
    case BUILTIN_ROTATELEFT:
        return set_integer_result(invocation,
                                  rotate_left(bits, width, get_integer_argument(invocation, 1)));
    case BUILTIN_ROTATERIGHT:
        return set_integer_result(invocation,
                                  rotate_left(bits, width, -get_integer_argument(invocation, 1)));
    default: return evaluate_abs(invocation, value);
    }
}

/* An unbounded integer. `magnitude` holds only its low 128 bits. */
typedef struct ExactInteger {
    Uint128 magnitude;
    bool is_negative, overflows_128_bits;
} ExactInteger;

static ExactInteger make_exact(const Type *type, Uint128 value) {
    bool is_negative = type->is_signed && (Int128)value < 0;
    return (ExactInteger){is_negative ? -value : value, is_negative};
}

static ExactInteger get_exact_argument(const Invocation *invocation, uint32_t index) {
    return make_exact(get_argument_type(invocation, index),
                      get_integer_argument(invocation, index));
}

static ExactInteger compute_exact(Operator op, ExactInteger a, ExactInteger b) {
    ExactInteger result = {.is_negative = a.is_negative};
    if (op == OP_SUBTRACT) b.is_negative = !b.is_negative;
    if (op == OP_MULTIPLY) {
        result.is_negative = a.is_negative != b.is_negative;
        result.overflows_128_bits =
            __builtin_mul_overflow(a.magnitude, b.magnitude, &result.magnitude);
    } else if (a.is_negative == b.is_negative) {
        result.overflows_128_bits =
            __builtin_add_overflow(a.magnitude, b.magnitude, &result.magnitude);
    } else if (a.magnitude >= b.magnitude) {
        result.magnitude = a.magnitude - b.magnitude;
    } else {
        result = (ExactInteger){b.magnitude - a.magnitude, b.is_negative};
    }
    return result;
}

static ExactInteger compute_exact_arguments(const Invocation *invocation, Operator op) {
    return compute_exact(op, get_exact_argument(invocation, 0), get_exact_argument(invocation, 1));
}

static Uint128 wrap_to_type(const Type *type, ExactInteger exact) {
    Uint128 bits = exact.is_negative ? -exact.magnitude : exact.magnitude;
    return type_wrap(type, truncate_bits(bits, type->width));
}

static bool fits_in_type(const Type *type, ExactInteger exact) {
    ExactInteger converted = make_exact(type, wrap_to_type(type, exact));
    return !exact.overflows_128_bits && converted.magnitude == exact.magnitude &&
           (converted.is_negative == exact.is_negative || !exact.magnitude);
}

static bool check_overflow(const Invocation *invocation, Operator op) {
    ExactInteger exact = compute_exact_arguments(invocation, op);
    const Type *type = get_argument_type(invocation, 2);
    if (type->kind == TYPE_POINTER) {
        type = type->pointee;
        if (!store_integer(invocation, wrap_to_type(type, exact))) return false;
    }
    return set_integer_result(invocation, !fits_in_type(type, exact));
}

static bool evaluate_with_carry(const Invocation *invocation, Operator op) {
    const Type *type = invocation->call->type;
    ExactInteger exact = compute_exact(op, compute_exact_arguments(invocation, op),
                                       get_exact_argument(invocation, 2));
    return store_integer(invocation, !fits_in_type(type, exact)) &&
           set_integer_result(invocation, wrap_to_type(type, exact));
}

static bool evaluate_saturating(const Invocation *invocation, Operator op) {
    const Type *type = invocation->call->type;
    ExactInteger exact = compute_exact_arguments(invocation, op);
    if (fits_in_type(type, exact)) return set_integer_result(invocation, wrap_to_type(type, exact));
    Uint128 max_value = truncate_bits(~(Uint128)0, type->width) >> type->is_signed;
    return set_integer_result(invocation, exact.is_negative ? ~max_value : max_value);
}

bool evaluate_integer_builtin(const Invocation *invocation) {
    switch (invocation->id) {
    case BUILTIN_ADD_OVERFLOW:
    case BUILTIN_ADD_OVERFLOW_P:
    case BUILTIN_SADD_OVERFLOW:
    case BUILTIN_UADD_OVERFLOW: return check_overflow(invocation, OP_ADD);
    case BUILTIN_SUB_OVERFLOW:
    case BUILTIN_SUB_OVERFLOW_P:
    case BUILTIN_SSUB_OVERFLOW:
    case BUILTIN_USUB_OVERFLOW: return check_overflow(invocation, OP_SUBTRACT);
    case BUILTIN_MUL_OVERFLOW:
    case BUILTIN_MUL_OVERFLOW_P:
    case BUILTIN_SMUL_OVERFLOW:
    case BUILTIN_UMUL_OVERFLOW: return check_overflow(invocation, OP_MULTIPLY);
    case BUILTIN_ADDC: return evaluate_with_carry(invocation, OP_ADD);
    case BUILTIN_SUBC: return evaluate_with_carry(invocation, OP_SUBTRACT);
    case BUILTIN_ADD_SAT: return evaluate_saturating(invocation, OP_ADD);
    case BUILTIN_SUB_SAT: return evaluate_saturating(invocation, OP_SUBTRACT);
    default: return evaluate_bit_builtin(invocation);
    }
}

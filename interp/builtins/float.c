/* Builtins that make, classify and compare floating values. */
#include "bytecode/ast/real.h"
#include "interp/builtins/internal.h"

#include <stdlib.h>

static bool make_nan(const Invocation *invocation) {
    enum { MAX_PAYLOAD_LENGTH = 64 };
    char digits[MAX_PAYLOAD_LENGTH + 1] = "", *end;
    uint32_t unit = 1;
    for (uint64_t i = 0; unit && i < MAX_PAYLOAD_LENGTH; ++i) {
        if (!read_character(invocation->vm, get_pointer_argument(invocation, 0), i, &unit))
            return false;
        digits[i] = (char)unit;
    }
    uint64_t payload = strtoull(digits, &end, 0);
    if (unit || *end)
        return vm_fail(invocation->vm,
                       PARTIAL_DIAGNOSTIC(msg_bad_nan_payload, arg_builtin_name(invocation)));
    FloatFormat format = invocation->call->type->format;
    return set_real_result(invocation,
                           real_make_nan(format, invocation->id == BUILTIN_NANS, payload));
}

static bool compare_reals(Builtin id, Real a, Real b) {
    switch (id) {
    case BUILTIN_ISGREATER: return a > b;
    case BUILTIN_ISGREATEREQUAL: return a >= b;
    case BUILTIN_ISLESS: return a < b;
    case BUILTIN_ISLESSEQUAL: return a <= b;
    case BUILTIN_ISLESSGREATER: return a < b || a > b;
    default: return !(a < b || a >= b);
    }
}

static Int128 classify_real(const Invocation *invocation) {
    uint32_t last = get_argument_count(invocation) - 1;
    Real value = get_real_argument(invocation, last);
    RealClass kind = real_classify(get_argument_type(invocation, last)->format, value);
    switch (invocation->id) {
    case BUILTIN_FPCLASSIFY: return (Int128)get_integer_argument(invocation, kind);
    case BUILTIN_ISNAN: return kind == REAL_NAN;
    case BUILTIN_ISINF: return kind == REAL_INFINITE;
    case BUILTIN_ISINF_SIGN: return kind != REAL_INFINITE ? 0 : real_is_negative(value) ? -1 : 1;
    case BUILTIN_ISFINITE: return kind != REAL_NAN && kind != REAL_INFINITE;
    case BUILTIN_ISNORMAL: return kind == REAL_NORMAL;
    case BUILTIN_ISSUBNORMAL: return kind == REAL_SUBNORMAL;
    case BUILTIN_ISZERO: return kind == REAL_ZERO;
    case BUILTIN_ISSIGNALING: return real_is_signaling(value);
    case BUILTIN_SIGNBIT: return real_is_negative(value);
    default: return compare_reals(invocation->id, get_real_argument(invocation, 0), value);
    }
}

bool evaluate_float_builtin(const Invocation *invocation) {
    switch (invocation->id) {
    case BUILTIN_INF:
    case BUILTIN_HUGE_VAL: return set_real_result(invocation, real_make_infinity());
    case BUILTIN_NAN:
    case BUILTIN_NANS: return make_nan(invocation);
    default: return set_integer_result(invocation, (Uint128)classify_real(invocation));
    }
}

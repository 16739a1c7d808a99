/* The <cmath> builtins. Each is computed in binary128 and then rounded, so the result is the same
 * on every host and, for narrower types, correctly rounded. A domain, pole or range error is not
 * constant, [library.c]. */
#include "bytecode/ast/real.h"
#include "interp/builtins/internal.h"
#include "interp/print.h"

#include <errno.h>
#include <math.h>

/* glibc declares its binary128 functions to GCC alone. */
#define BUILTIN(...)
#define MATH_1(id, name) Real libm_##name(Real) __asm__(#name "f128");
#define MATH_2(id, name) Real libm_##name(Real, Real) __asm__(#name "f128");
#include "bytecode/ast/builtins.def"
Real libm_lgamma(Real, int *sign) __asm__("lgammaf128_r");
Real libm_fma(Real, Real, Real) __asm__("fmaf128");
Real libm_scalbln(Real, long) __asm__("scalblnf128");
Real libm_frexp(Real, int *exponent) __asm__("frexpf128");
Real libm_modf(Real, Real *integral_part) __asm__("modff128");
Real libm_remquo(Real, Real, int *quotient) __asm__("remquof128");

/* STEPS_PER_CALL approximates the time of one libm call. */
enum { STEPS_PER_CALL = 16, MAX_OPERANDS = 3 };

static void print_call(StringBuffer *text, const DiagnosticArg *arg) {
    const Invocation *invocation = arg->subject;
    string_buffer_format(text, "%s(", builtin_get_name(invocation->id));
    for (uint32_t i = 0; i < get_argument_count(invocation); ++i) {
        if (i) string_buffer_append(text, ", ");
        print_slots(text, invocation->vm, get_argument_type(invocation, i),
                    get_argument_slots(invocation, i), 0);
    }
    string_buffer_append_char(text, ')');
}

static bool fail_call(const Invocation *invocation, const Message *message) {
    DiagnosticArg call = {print_call, .subject = invocation};
    return vm_fail(invocation->vm,
                   PARTIAL_DIAGNOSTIC(*message, call, arg_type(invocation->call->type)));
}

/* Computes in `format` where possible, because fma must round only once. */
static Real compute_fma(FloatFormat format, const Real *x) {
    if (format == FLOAT_BINARY32) return fmaf((float)x[0], (float)x[1], (float)x[2]);
    if (format == FLOAT_BINARY64) return fma((double)x[0], (double)x[1], (double)x[2]);
    return libm_fma(x[0], x[1], x[2]);
}

static Real next_toward(FloatFormat format, Real from, Real to) {
    if (from < to || from > to) return real_get_next(format, from, from < to);
    return from == to ? to : from + to;
}

// clang-format off
#define MATH_1(id, name) case BUILTIN_##id: return libm_##name(x[0]);
#define MATH_2(id, name) case BUILTIN_##id: return libm_##name(x[0], x[1]);
// clang-format on

/* `integer` gets the second result of frexp and remquo. */
static Real compute_math_function(Builtin id, FloatFormat format, const Real *x, int *integer) {
    Real integral_part;
    /* libm may give either zero, and the compilers take the negative one as the lesser. */
    if ((id == BUILTIN_FMAX || id == BUILTIN_FMIN) && x[0] == x[1])
        return x[real_is_negative(x[0]) == (id == BUILTIN_FMAX)];
    switch (id) {
#include "bytecode/ast/builtins.def"
    case BUILTIN_LGAMMA: return libm_lgamma(x[0], integer);
    case BUILTIN_FMA: return compute_fma(format, x);
    case BUILTIN_POWI: return libm_pow(x[0], x[1]);
    case BUILTIN_LDEXP:
    case BUILTIN_SCALBN:
    case BUILTIN_SCALBLN: return libm_scalbln(x[0], (long)x[1]);
    case BUILTIN_NEXTAFTER:
    case BUILTIN_NEXTTOWARD: return next_toward(format, x[0], x[1]);
    case BUILTIN_FREXP: return libm_frexp(x[0], integer);
    case BUILTIN_MODF: return libm_modf(x[0], &integral_part);
    case BUILTIN_REMQUO: return libm_remquo(x[0], x[1], integer);
    case BUILTIN_ILOGB: return libm_logb(x[0]);
    case BUILTIN_LRINT:
    case BUILTIN_LLRINT: return libm_roundeven(x[0]);
    default: return libm_round(x[0]);
    }
}

static bool set_rounded_integer_result(const Invocation *invocation, Real value) {
    Real limit = (Real)((Uint128)1 << (invocation->call->type->width - 1));
    if (!(value >= -limit && value < limit)) return fail_call(invocation, &msg_math_integer_range);
    return set_integer_result(invocation, (Uint128)(Int128)value);
}

static bool store_second_result(const Invocation *invocation, Real first, int integer) {
    const Type *last = get_argument_type(invocation, get_argument_count(invocation) - 1);
    if (last->kind != TYPE_POINTER) return true;
    if (invocation->id != BUILTIN_MODF) return store_integer(invocation, (Uint128)integer);
    Slot integral_part[MAX_SCALAR_SLOTS];
    slot_set_real(last->pointee, integral_part, libm_trunc(first));
    return access_store(invocation->vm, get_pointer_argument(invocation, 1), integral_part);
}

/* Fast path for the double operations that are exact in any libm. */
static bool try_double_fast_path(const Invocation *invocation) {
    const Type *type = invocation->call->type;
    if (type->kind != TYPE_FLOAT || type->format != FLOAT_BINARY64) return false;
    double x = invocation->args[0].f64, *result = &invocation->result->f64;
    switch (invocation->id) {
    case BUILTIN_FABS: *result = fabs(x); return true;
    case BUILTIN_FLOOR: *result = floor(x); return true;
    case BUILTIN_CEIL: *result = ceil(x); return true;
    case BUILTIN_TRUNC: *result = trunc(x); return true;
    case BUILTIN_SQRT: *result = sqrt(fabs(x)); return x > 0;
    default: return false;
    }
}

bool evaluate_math_builtin(const Invocation *invocation) {
    if (try_double_fast_path(invocation)) return true;
    if (!vm_charge_steps(invocation->vm, STEPS_PER_CALL)) return false;
    Real x[MAX_OPERANDS] = {0};
    bool has_nan = false, has_infinity = false;
    for (uint32_t i = 0; i < get_argument_count(invocation); ++i) {
        TypeKind kind = get_argument_type(invocation, i)->kind;
        if (kind == TYPE_FLOAT) x[i] = get_real_argument(invocation, i);
        if (kind == TYPE_INTEGER) x[i] = (Real)(Int128)get_integer_argument(invocation, i);
        has_nan |= real_classify(FLOAT_BINARY128, x[i]) == REAL_NAN;
        has_infinity |= real_classify(FLOAT_BINARY128, x[i]) == REAL_INFINITE;
    }
    FloatFormat format = get_argument_type(invocation, 0)->format;
    int integer = 0;
    errno = 0;
    Real exact = compute_math_function(invocation->id, format, x, &integer);
    bool has_range_error = errno == ERANGE;
    if (invocation->call->type->kind == TYPE_INTEGER)
        return set_rounded_integer_result(invocation, exact);

    Real value = real_round(format, exact);
    RealClass kind = real_classify(format, value);
    if (kind == REAL_NAN && !has_nan) return fail_call(invocation, &msg_math_domain);
    bool underflows = kind == REAL_ZERO && (has_range_error || exact != 0);
    if (underflows || (kind == REAL_INFINITE && !has_infinity))
        return fail_call(invocation, &msg_math_range);
    return store_second_result(invocation, x[0], integer) && set_real_result(invocation, value);
}

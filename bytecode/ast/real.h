/* real.h: software implementation of the targets' floating formats, so that no result depends on
 * the host. A Real holds every value of each format exactly, including a NaN's payload and quiet
 * bit. */
#ifndef BYTECODE_AST_REAL_H
#define BYTECODE_AST_REAL_H

#include "bytecode/ast/target.h"
#include "support/string_buffer.h"

typedef enum RealClass {
    REAL_NAN,
    REAL_INFINITE,
    REAL_NORMAL,
    REAL_SUBNORMAL,
    REAL_ZERO
} RealClass;

/* The bits of the value representation: 16, 32, 64, 80 or 128. */
unsigned real_get_width(FloatFormat format);
/* Rounds to nearest, ties to even. */
Uint128 real_encode(FloatFormat format, Real value);
Real real_decode(FloatFormat format, Uint128 bits);
Real real_round(FloatFormat format, Real value);
/* Returns the next representable value above or below `value`, which must exist. */
Real real_get_next(FloatFormat format, Real value, bool is_upward);

/* `value` must be representable in `format`. */
RealClass real_classify(FloatFormat format, Real value);
bool real_is_negative(Real value);
bool real_is_signaling(Real value);
Real real_make_infinity(void);
Real real_make_nan(FloatFormat format, bool is_signaling, Uint128 payload);

/* Prints the shortest decimal that round-trips to `value`: 0.1, 100.0, 1e+100, inf, nan. */
void real_print(StringBuffer *text, FloatFormat format, Real value);

#endif

/* base.h: the scalar types, bit arithmetic and compiler hints that every module shares. */
#ifndef SUPPORT_BASE_H
#define SUPPORT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef __int128 Int128;
typedef unsigned __int128 Uint128;

/* IEEE binary128, which holds every value of every target's floating types exactly. */
#ifdef __SIZEOF_FLOAT128__
typedef __float128 Real;
#else
typedef long double Real;
#endif

#define COLD __attribute__((cold, noinline))
#define MAYBE_UNUSED __attribute__((unused))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

/* Returns the number of bits up to the highest set bit; 0 if `value` is 0. */
static inline unsigned significant_bits(Uint128 value) {
    if (value >> 64) return 128 - (unsigned)__builtin_clzll((uint64_t)(value >> 64));
    return value ? 64 - (unsigned)__builtin_clzll((uint64_t)value) : 0;
}

/* Sign-extends or zero-extends the low `width` bits of `value`. `width` is 1 to 128. */
static inline Uint128 extend_bits(Uint128 value, unsigned width, bool is_signed) {
    value <<= 128 - width;
    return is_signed ? (Uint128)((Int128)value >> (128 - width)) : value >> (128 - width);
}

/* `alignment` is a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

#endif

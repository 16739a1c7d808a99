#include "bytecode/ast/real.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glibc declares these two to GCC alone. */
int libc_format_real(char *buffer, size_t size, const char *format,
                     Real value) __asm__("strfromf128");
Real libc_parse_real(const char *text, char **end) __asm__("strtof128");

typedef struct Encoding {
    int fraction_bits, exponent_bits;
    bool stores_leading_bit;
    int decimal_digits; /* enough to read back any value */
} Encoding;

static const Encoding encodings[] = {
    [FLOAT_BINARY16] = {10, 5, false, 5},     [FLOAT_BINARY32] = {23, 8, false, 9},
    [FLOAT_BINARY64] = {52, 11, false, 17},   [FLOAT_X87] = {63, 15, true, 21},
    [FLOAT_BINARY128] = {112, 15, false, 36},
};

enum { REAL_FRACTION_BITS = 112, REAL_BIAS = 16383, REAL_MAX_EXPONENT = 0x7fff };

static Uint128 make_bit_mask(int position) { return (Uint128)1 << position; }

static Uint128 get_bits(Real value) {
    Uint128 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static Real make_real(bool is_negative, int exponent, Uint128 fraction) {
    Uint128 bits = (Uint128)is_negative << 127 | (Uint128)exponent << REAL_FRACTION_BITS | fraction;
    Real value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int get_exponent(Real value) {
    return (int)(get_bits(value) >> REAL_FRACTION_BITS) & REAL_MAX_EXPONENT;
}

static Uint128 get_fraction(Real value) {
    return get_bits(value) & (make_bit_mask(REAL_FRACTION_BITS) - 1);
}

static int get_max_exponent(const Encoding *encoding) { return (1 << encoding->exponent_bits) - 1; }

unsigned real_get_width(FloatFormat format) {
    const Encoding *encoding = &encodings[format];
    return 1 + encoding->exponent_bits + encoding->stores_leading_bit + encoding->fraction_bits;
}

static Uint128 shift_to_nearest_even(Uint128 value, int shift) {
    if (shift == 0) return value;
    if (shift > REAL_FRACTION_BITS + 1) return 0;
    return (value + make_bit_mask(shift - 1) - 1 + (value >> shift & 1)) >> shift;
}

/* Encodes the exponent and fraction as one integer, so that a carry out of the fraction increments
 * the exponent. */
static Uint128 encode_magnitude(const Encoding *encoding, Real value) {
    int dropped = REAL_FRACTION_BITS - encoding->fraction_bits;
    int exponent = get_exponent(value);
    Uint128 significand = get_fraction(value);
    Uint128 infinity = (Uint128)get_max_exponent(encoding) << encoding->fraction_bits;
    if (exponent == REAL_MAX_EXPONENT) {
        Uint128 payload = significand >> dropped;
        return infinity |
               (significand && !payload ? make_bit_mask(encoding->fraction_bits - 1) : payload);
    }
    if (exponent) significand |= make_bit_mask(REAL_FRACTION_BITS);
    exponent += !exponent - REAL_BIAS + get_max_exponent(encoding) / 2;
    if (exponent >= get_max_exponent(encoding)) return infinity;
    if (exponent < 1) return shift_to_nearest_even(significand, dropped + 1 - exponent);
    return ((Uint128)(exponent - 1) << encoding->fraction_bits) +
           shift_to_nearest_even(significand, dropped);
}

static Uint128 pack_bits(FloatFormat format, bool is_negative, Uint128 magnitude) {
    const Encoding *encoding = &encodings[format];
    if (encoding->stores_leading_bit) {
        Uint128 exponent = magnitude >> encoding->fraction_bits;
        magnitude = (exponent << 1 | (exponent != 0)) << encoding->fraction_bits |
                    (magnitude & (make_bit_mask(encoding->fraction_bits) - 1));
    }
    return magnitude | (Uint128)is_negative << (real_get_width(format) - 1);
}

Uint128 real_encode(FloatFormat format, Real value) {
    return pack_bits(format, real_is_negative(value), encode_magnitude(&encodings[format], value));
}

Real real_decode(FloatFormat format, Uint128 bits) {
    const Encoding *encoding = &encodings[format];
    bool is_negative = bits >> (real_get_width(format) - 1) & 1;
    int exponent = (int)(bits >> (encoding->fraction_bits + encoding->stores_leading_bit)) &
                   get_max_exponent(encoding);
    Uint128 fraction = (bits & (make_bit_mask(encoding->fraction_bits) - 1))
                       << (REAL_FRACTION_BITS - encoding->fraction_bits);
    if (exponent == get_max_exponent(encoding))
        return make_real(is_negative, REAL_MAX_EXPONENT, fraction);
    int rebias = REAL_BIAS - get_max_exponent(encoding) / 2;
    if (exponent) return make_real(is_negative, exponent + rebias, fraction);
    if (!fraction || !rebias) return make_real(is_negative, 0, fraction);
    for (exponent = 1; fraction < make_bit_mask(REAL_FRACTION_BITS); fraction <<= 1) --exponent;
    return make_real(is_negative, exponent + rebias, fraction - make_bit_mask(REAL_FRACTION_BITS));
}

Real real_round(FloatFormat format, Real value) {
    return real_decode(format, real_encode(format, value));
}

Real real_get_next(FloatFormat format, Real value, bool is_upward) {
    Uint128 magnitude = encode_magnitude(&encodings[format], value);
    bool is_negative = magnitude ? real_is_negative(value) : !is_upward;
    magnitude = is_negative == is_upward ? magnitude - 1 : magnitude + 1;
    return real_decode(format, pack_bits(format, is_negative, magnitude));
}

RealClass real_classify(FloatFormat format, Real value) {
    int exponent = get_exponent(value);
    if (exponent == REAL_MAX_EXPONENT) return get_fraction(value) ? REAL_NAN : REAL_INFINITE;
    if (!exponent && !get_fraction(value)) return REAL_ZERO;
    return exponent > REAL_BIAS - get_max_exponent(&encodings[format]) / 2 ? REAL_NORMAL
                                                                           : REAL_SUBNORMAL;
}

bool real_is_negative(Real value) { return get_bits(value) >> 127; }

bool real_is_signaling(Real value) {
    return real_classify(FLOAT_BINARY128, value) == REAL_NAN &&
           get_fraction(value) < make_bit_mask(REAL_FRACTION_BITS - 1);
}

static Real real_with_sign(Real value, bool is_negative) {
    return make_real(is_negative, get_exponent(value), get_fraction(value));
}

Real real_make_infinity(void) { return make_real(false, REAL_MAX_EXPONENT, 0); }

Real real_make_nan(FloatFormat format, bool is_signaling, Uint128 payload) {
    int fraction_bits = encodings[format].fraction_bits;
    Uint128 quiet = make_bit_mask(fraction_bits - 1);
    Uint128 fraction = (payload & (quiet - 1)) | (is_signaling ? 0 : quiet);
    if (!fraction) fraction = quiet >> 1;
    return make_real(false, REAL_MAX_EXPONENT, fraction << (REAL_FRACTION_BITS - fraction_bits));
}

enum { SCIENTIFIC_SIZE = 64, MIN_FIXED_NOTATION_EXPONENT = -4, MAX_FIXED_NOTATION_EXPONENT = 15 };

/* The value is d.ddd times ten to the `exponent`. */
typedef struct Decimal {
    char digits[SCIENTIFIC_SIZE];
    int digit_count, exponent;
} Decimal;

static Decimal round_to_decimal(Real magnitude, int digit_count) {
    Decimal decimal = {.digit_count = digit_count};
    char format[16];
    snprintf(format, sizeof format, "%%.%de", digit_count - 1);
    libc_format_real(decimal.digits, SCIENTIFIC_SIZE, format, magnitude);
    const char *marker = strrchr(decimal.digits, 'e');
    decimal.exponent = (int)strtol(marker + 1, NULL, 10);
    memmove(decimal.digits + 1, marker - (digit_count - 1), (size_t)digit_count - 1);
    decimal.digits[digit_count] = '\0';
    return decimal;
}

static void increment_last_digit(Decimal *decimal) {
    for (int i = decimal->digit_count; i-- > 0; decimal->digits[i] = '0')
        if (decimal->digits[i]++ != '9') return;
    decimal->digits[0] = '1';
    ++decimal->exponent;
}

/* Parses directly into `format` where libc can, because a second rounding can change the result. */
static Real parse_decimal(FloatFormat format, const Decimal *decimal) {
    char text[2 * SCIENTIFIC_SIZE];
    snprintf(text, sizeof text, "%se%d", decimal->digits,
             decimal->exponent - (decimal->digit_count - 1));
    if (format == FLOAT_BINARY64) return strtod(text, NULL);
    if (format == FLOAT_X87 && LDBL_MANT_DIG == 64) return strtold(text, NULL);
    return real_round(format, libc_parse_real(text, NULL));
}

/* Finds the nearest decimal of `digit_count` digits that parses as `magnitude`, if there is one.
 * The rounding interval of a power of two extends twice as far up as down, so it can contain the
 * next decimal above without containing the nearest one. */
static bool find_round_trip_decimal(FloatFormat format, Real magnitude, int digit_count,
                                    Decimal *decimal) {
    *decimal = round_to_decimal(magnitude, digit_count);
    if (parse_decimal(format, decimal) == magnitude) return true;
    if (get_fraction(magnitude)) return false;
    increment_last_digit(decimal);
    return parse_decimal(format, decimal) == magnitude;
}

static Decimal find_shortest_decimal(FloatFormat format, Real magnitude) {
    int lower_bound = 0, upper_bound = encodings[format].decimal_digits;
    Decimal shortest = round_to_decimal(magnitude, upper_bound), candidate;
    while (upper_bound - lower_bound > 1) {
        int digit_count = (lower_bound + upper_bound) / 2;
        if (find_round_trip_decimal(format, magnitude, digit_count, &candidate))
            shortest = candidate, upper_bound = digit_count;
        else
            lower_bound = digit_count;
    }
    return shortest;
}

void real_print(StringBuffer *text, FloatFormat format, Real value) {
    static const char zeros[] = "0000000000000000";
    RealClass kind = real_classify(format, value);
    if (real_is_negative(value)) string_buffer_append_char(text, '-');
    if (kind == REAL_NAN || kind == REAL_INFINITE) {
        string_buffer_append(text, kind == REAL_NAN ? "nan" : "inf");
        return;
    }
    Decimal decimal = find_shortest_decimal(format, real_with_sign(value, false));
    const char *digits = decimal.digits;
    int exponent = decimal.exponent, count = decimal.digit_count, integer_digits = exponent + 1;
    if (exponent < MIN_FIXED_NOTATION_EXPONENT || exponent > MAX_FIXED_NOTATION_EXPONENT)
        string_buffer_format(text, "%c%s%se%+03d", digits[0], count > 1 ? "." : "", digits + 1,
                             exponent);
    else if (integer_digits <= 0)
        string_buffer_format(text, "0.%.*s%s", -integer_digits, zeros, digits);
    else if (count <= integer_digits)
        string_buffer_format(text, "%s%.*s.0", digits, integer_digits - count, zeros);
    else
        string_buffer_format(text, "%.*s.%s", integer_digits, digits, digits + integer_digits);
}

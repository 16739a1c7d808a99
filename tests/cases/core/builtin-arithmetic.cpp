// Builtins on integers and floating values.

//== rotation-takes-its-count-modulo-the-width
static_assert(__builtin_rotateleft8(0x81, 1) == 0x03 && __builtin_rotateright8(0x81, 1) == 0xc0);
static_assert(__builtin_rotateleft32(0x12345678, 32) == 0x12345678);
static_assert(__builtin_rotateright64(1, 65) == 1ull << 63);
static_assert(__builtin_bitreverse8(0x0b) == 0xd0 && __builtin_bitreverse32(6) == 0x60000000);

//== generic-bit-counts
static_assert(__builtin_clzg((unsigned char)1) == 7 && __builtin_clzg((unsigned __int128)1 << 64) == 63);
static_assert(__builtin_clzg(0u, -5) == -5 && __builtin_ctzg((unsigned short)0, 16) == 16);
static_assert(__builtin_popcountg(~(unsigned __int128)0) == 128);

//== absolute-value
static_assert(__builtin_abs(-7) == 7 && __builtin_llabs(-2147483648LL) == 2147483648LL);
constexpr int least = __builtin_abs(-2147483647 - 1); // error: overflow

//== carry-chains
constexpr bool run() {
    unsigned out = 9;
    return __builtin_addc(~0u, 0, 1, &out) == 0 && out == 1 && __builtin_addc(1, 2, 1, &out) == 4 &&
           out == 0 && __builtin_subc(0, 0, 1, &out) == ~0u && out == 1 &&
           __builtin_subc(5, 2, 1, &out) == 2 && out == 0;
}
static_assert(run());

//== saturation
static_assert(__builtin_elementwise_add_sat(2147483647, 1) == 2147483647);
static_assert(__builtin_elementwise_sub_sat(-2147483647, 9) == -2147483647 - 1);
static_assert(__builtin_elementwise_sub_sat(1u, 2u) == 0 && __builtin_elementwise_add_sat(5, -3) == 2);

//== comparisons-that-tolerate-nan
constexpr double nan = __builtin_nan("");
static_assert(__builtin_isgreater(2.0, 1.0) && !__builtin_isgreater(1.0, 1.0) && !__builtin_isgreater(nan, 1.0));
static_assert(__builtin_isgreaterequal(1.0, 1.0) && __builtin_islessequal(1.0, 1.0) && !__builtin_isless(1.0, 1.0));
static_assert(__builtin_islessgreater(1.0, 2.0) && !__builtin_islessgreater(nan, 2.0));
static_assert(__builtin_isunordered(1.0, nan) && !__builtin_isunordered(1.0, 2.0));

//== finer-floating-classes
static_assert(__builtin_isinf_sign(-__builtin_inf()) == -1 && __builtin_isinf_sign(1e308) == 0);
static_assert(__builtin_issubnormal(1e-40f) && !__builtin_issubnormal(1e-40));
static_assert(__builtin_iszero(-0.0) && __builtin_signbit(-0.0) && !__builtin_signbit(0.0));
static_assert(__builtin_issignaling(__builtin_nans("")) && !__builtin_issignaling(__builtin_nan("")));

//== rounding-to-whole-numbers
static_assert(__builtin_floor(-1.5) == -2 && __builtin_ceil(-1.5) == -1 && __builtin_trunc(-1.5) == -1);
static_assert(__builtin_floorf(2.75f) == 2 && __builtin_ceill(2.25L) == 3 && __builtin_round(-2.5) == -3);
static_assert(__builtin_lround(2.5) == 3 && __builtin_llround(-0.5) == -1 && __builtin_ilogb(1000.0) == 9);

//== exact-results
static_assert(__builtin_sqrt(2.25) == 1.5 && __builtin_sqrt(0.0) == 0 && __builtin_cbrt(-27.0) == -3);
static_assert(__builtin_pow(2.0, -3.0) == 0.125 && __builtin_hypot(5.0, 12.0) == 13);
static_assert(__builtin_ldexp(3.0, 4) == 48 && __builtin_scalbln(3.0, -1) == 1.5);
static_assert(__builtin_fmod(-7.0, 4.0) == -3 && __builtin_remainder(7.0, 4.0) == -1);

//== fma-rounds-once
static_assert(__builtin_fmaf(1 + 0x1p-20f, 1 - 0x1p-20f, -1) == -0x1p-40f);
static_assert(__builtin_fma(1 + 0x1p-40, 1 - 0x1p-40, -1) == -0x1p-80);
static_assert(__builtin_fmal(1 + 0x1p-60L, 1 - 0x1p-60L, -1) == -0x1p-120L);

//== neighbouring-values
static_assert(__builtin_nextafter(1.0, 2.0) == 1 + 0x1p-52 && __builtin_nextafterf(1, 0) == 1 - 0x1p-24f);
static_assert(__builtin_nexttoward(3.0, 3.0L) == 3);

//== second-results
constexpr bool run() {
    int exponent = 0, quotient = 0;
    double whole = 0;
    return __builtin_frexp(48.0, &exponent) == 0.75 && exponent == 6 &&
           __builtin_modf(-2.25, &whole) == -0.25 && whole == -2 &&
           __builtin_remquo(7.0, 2.0, &quotient) == -1 && quotient == 4;
}
static_assert(run());

//== domain-and-range-errors
// [library.c]: a call that raises an exception other than inexact is not constant.
constexpr double root = __builtin_sqrt(-1.0); // error: float
constexpr double pole = __builtin_log(0.0); // error: float
constexpr double huge = __builtin_exp(1000.0); // error: float
constexpr long whole = __builtin_lround(1e30); // error: float|overflow

//== a-signaling-nan-stays-signaling
static_assert(__builtin_bit_cast(unsigned, __builtin_nansf("")) == 0x7fa00000);
static_assert(__builtin_bit_cast(unsigned long long, __builtin_nans("5")) == 0x7ff0000000000005);
static_assert(!__builtin_issignaling((double)__builtin_nansl("")));

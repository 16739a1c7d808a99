// Boost.Math's constexpr <cmath>.
#include <boost/math/ccmath/ccmath.hpp>
#include <limits>
namespace cc = boost::math::ccmath;

template <class T> constexpr bool check() {
    constexpr T infinity = std::numeric_limits<T>::infinity(),
                nan = std::numeric_limits<T>::quiet_NaN(),
                epsilon = std::numeric_limits<T>::epsilon();
    static_assert(cc::sqrt(T(144)) == 12 &&
                  cc::abs(cc::sqrt(T(2)) * cc::sqrt(T(2)) - 2) <= 2 * epsilon &&
                  cc::hypot(T(3), T(4)) == 5);
    static_assert(cc::isnan(nan) && cc::isinf(-infinity) && cc::isfinite(T(1)) &&
                  !cc::isnormal(std::numeric_limits<T>::denorm_min()));
    static_assert(cc::fpclassify(T(0)) == FP_ZERO && cc::fpclassify(infinity) == FP_INFINITE);
    static_assert(cc::floor(T(-2.5)) == -3 && cc::ceil(T(2.25)) == 3 && cc::trunc(T(-7.75)) == -7 &&
                  cc::round(T(2.5)) == 3 && cc::lround(T(-1.5)) == -2);
    static_assert(cc::fmod(T(7.5), T(2)) == T(1.5) && cc::remainder(T(9), T(4)) == 1 &&
                  cc::fdim(T(5), T(3)) == 2);
    static_assert(cc::ldexp(T(3), 4) == 48 && cc::scalbn(T(1), -2) == T(0.25) &&
                  cc::ilogb(T(1000)) == 9 && cc::logb(T(8)) == 3);
    static_assert(cc::fmax(nan, T(1)) == 1 && cc::fmin(T(-1), T(1)) == -1 &&
                  cc::copysign(T(2), T(-1)) == -2 && cc::fma(T(2), T(3), T(4)) == 10);
    static_assert(cc::isgreater(T(2), T(1)) && !cc::isless(nan, T(1)) &&
                  cc::isunordered(nan, T(1)));
    int exponent = 0;
    T whole = 0;
    return cc::frexp(T(40), &exponent) == T(0.625) && exponent == 6 &&
           cc::modf(T(3.25), &whole) == T(0.25) && whole == 3;
}

static_assert(check<float>() && check<double>() && check<long double>());
static_assert(cc::sqrt(81) == 9.0 && cc::abs(-3L) == 3 && cc::div(7, 2).rem == 1 &&
              cc::nextafter(1.0, 2.0) == 1 + 0x1p-52);
#ifdef WRONG
constexpr auto quotient = cc::div(1, 0);
#endif

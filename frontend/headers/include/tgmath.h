/* tgmath.h: type-generic mathematics, C 7.27. */
#ifndef __CXEVAL_TGMATH_H
#define __CXEVAL_TGMATH_H

#ifdef __cplusplus
#include <ctgmath>
#else
#include <complex.h>
#include <math.h>

/* A zero of the floating type that an argument counts as. */
#define __tg_type(x) _Generic((x), float: 0.0f, long double: 0.0l, float _Complex: (float _Complex)0, \
    double _Complex: (double _Complex)0, long double _Complex: (long double _Complex)0, default: 0.0)
#define __tg_real(name, type) _Generic(type, float: name##f, double: name, long double: name##l)
#define __tg_complex(name, type) _Generic(type + (float _Complex)0, float _Complex: name##f, \
    double _Complex: name, long double _Complex: name##l)
#define __tg_either(name, complex_name, type) _Generic(type, float: name##f, double: name, \
    long double: name##l, default: __tg_complex(complex_name, type))

#define acos(x) __tg_either(acos, cacos, __tg_type(x))(x)
#define asin(x) __tg_either(asin, casin, __tg_type(x))(x)
#define atan(x) __tg_either(atan, catan, __tg_type(x))(x)
#define acosh(x) __tg_either(acosh, cacosh, __tg_type(x))(x)
#define asinh(x) __tg_either(asinh, casinh, __tg_type(x))(x)
#define atanh(x) __tg_either(atanh, catanh, __tg_type(x))(x)
#define cos(x) __tg_either(cos, ccos, __tg_type(x))(x)
#define sin(x) __tg_either(sin, csin, __tg_type(x))(x)
#define tan(x) __tg_either(tan, ctan, __tg_type(x))(x)
#define cosh(x) __tg_either(cosh, ccosh, __tg_type(x))(x)
#define sinh(x) __tg_either(sinh, csinh, __tg_type(x))(x)
#define tanh(x) __tg_either(tanh, ctanh, __tg_type(x))(x)
#define exp(x) __tg_either(exp, cexp, __tg_type(x))(x)
#define log(x) __tg_either(log, clog, __tg_type(x))(x)
#define sqrt(x) __tg_either(sqrt, csqrt, __tg_type(x))(x)
#define fabs(x) __tg_either(fabs, cabs, __tg_type(x))(x)
#define pow(x, y) __tg_either(pow, cpow, __tg_type(x) + __tg_type(y))(x, y)
#define cbrt(x) __tg_real(cbrt, __tg_type(x))(x)
#define ceil(x) __tg_real(ceil, __tg_type(x))(x)
#define erf(x) __tg_real(erf, __tg_type(x))(x)
#define erfc(x) __tg_real(erfc, __tg_type(x))(x)
#define exp2(x) __tg_real(exp2, __tg_type(x))(x)
#define expm1(x) __tg_real(expm1, __tg_type(x))(x)
#define floor(x) __tg_real(floor, __tg_type(x))(x)
#define ilogb(x) __tg_real(ilogb, __tg_type(x))(x)
#define lgamma(x) __tg_real(lgamma, __tg_type(x))(x)
#define llrint(x) __tg_real(llrint, __tg_type(x))(x)
#define llround(x) __tg_real(llround, __tg_type(x))(x)
#define log10(x) __tg_real(log10, __tg_type(x))(x)
#define log1p(x) __tg_real(log1p, __tg_type(x))(x)
#define log2(x) __tg_real(log2, __tg_type(x))(x)
#define logb(x) __tg_real(logb, __tg_type(x))(x)
#define lrint(x) __tg_real(lrint, __tg_type(x))(x)
#define lround(x) __tg_real(lround, __tg_type(x))(x)
#define nearbyint(x) __tg_real(nearbyint, __tg_type(x))(x)
#define rint(x) __tg_real(rint, __tg_type(x))(x)
#define round(x) __tg_real(round, __tg_type(x))(x)
#define tgamma(x) __tg_real(tgamma, __tg_type(x))(x)
#define trunc(x) __tg_real(trunc, __tg_type(x))(x)
#define atan2(x, y) __tg_real(atan2, __tg_type(x) + __tg_type(y))(x, y)
#define copysign(x, y) __tg_real(copysign, __tg_type(x) + __tg_type(y))(x, y)
#define fdim(x, y) __tg_real(fdim, __tg_type(x) + __tg_type(y))(x, y)
#define fmax(x, y) __tg_real(fmax, __tg_type(x) + __tg_type(y))(x, y)
#define fmin(x, y) __tg_real(fmin, __tg_type(x) + __tg_type(y))(x, y)
#define fmod(x, y) __tg_real(fmod, __tg_type(x) + __tg_type(y))(x, y)
#define hypot(x, y) __tg_real(hypot, __tg_type(x) + __tg_type(y))(x, y)
#define nextafter(x, y) __tg_real(nextafter, __tg_type(x) + __tg_type(y))(x, y)
#define remainder(x, y) __tg_real(remainder, __tg_type(x) + __tg_type(y))(x, y)
#define frexp(x, y) __tg_real(frexp, __tg_type(x))(x, y)
#define ldexp(x, y) __tg_real(ldexp, __tg_type(x))(x, y)
#define nexttoward(x, y) __tg_real(nexttoward, __tg_type(x))(x, y)
#define scalbn(x, y) __tg_real(scalbn, __tg_type(x))(x, y)
#define scalbln(x, y) __tg_real(scalbln, __tg_type(x))(x, y)
#define remquo(x, y, z) __tg_real(remquo, __tg_type(x) + __tg_type(y))(x, y, z)
#define fma(x, y, z) __tg_real(fma, __tg_type(x) + __tg_type(y) + __tg_type(z))(x, y, z)
#define carg(x) __tg_complex(carg, __tg_type(x))(x)
#define cimag(x) __tg_complex(cimag, __tg_type(x))(x)
#define conj(x) __tg_complex(conj, __tg_type(x))(x)
#define cproj(x) __tg_complex(cproj, __tg_type(x))(x)
#define creal(x) __tg_complex(creal, __tg_type(x))(x)
#endif

#endif

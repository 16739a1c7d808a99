// Automatic differentiation, nested for second derivatives.
using u64 = unsigned long long;

template <class T> struct Identity { using type = T; };

template <class T> struct Dual {
    T value, slope;

    constexpr Dual(T v = T(), T s = T()) : value(v), slope(s) {}
    template <class U>

    requires(!__is_same(T, double) && __is_same(U, double)) constexpr Dual(U constant)
        : value(constant), slope(0.0) {}

    friend constexpr Dual operator+(Dual a, Dual b) {
        return {a.value + b.value, a.slope + b.slope};
    }

    friend constexpr Dual operator-(Dual a, Dual b) {
        return {a.value - b.value, a.slope - b.slope};
    }

    friend constexpr Dual operator*(Dual a, Dual b) {
        return {a.value * b.value, a.slope * b.value + a.value * b.slope};
    }
};

template <class T> constexpr Dual<T> operator/(Dual<T> a, typename Identity<Dual<T>>::type b) {
    return {a.value / b.value, (a.slope * b.value - a.value * b.slope) / (b.value * b.value)};
}

template <unsigned N, class T> constexpr T power(T x) {
    if constexpr (N == 0)
        return T(1.0);
    else if constexpr (N % 2)
        return x * power<N - 1>(x);
    else
        return power<N / 2>(x * x);
}

template <class F> constexpr auto derivative(F f) {
    return [f]<class T>(T x) { return f(Dual<T>(x, T(1.0))).slope; };
}

template <int Order> constexpr auto nth_derivative(auto f) {
    if constexpr (Order)
        return nth_derivative<Order - 1>(derivative(f));
    else
        return f;
}

template <int... Coefficient> struct Polynomial {
    template <class T> constexpr T operator()(T x) const {
        T sum(0.0);
        ((sum = sum * x + T(double(Coefficient))), ...);
        return sum;
    }
};

constexpr double newton(auto f, double x) {
    for (int i = 0; i < 12; ++i)
        x -= f(x) / derivative(f)(x);
    return x;
}

constexpr u64 run(u64 seed) {
    auto curve = [](auto x) { return Polynomial<2, 0, -3, 1>{}(x) / (power<5>(x) + 2.0); };
    double x = 1 + seed % 16 / 8.0;
    double results[] = {curve(x), nth_derivative<1>(curve)(x), nth_derivative<2>(curve)(x),
                        newton(Polynomial<1, 0, -2>(), x)};
    for (double result : results)
        seed = seed * 3 + __builtin_bit_cast(u64, result);
    return seed;
}

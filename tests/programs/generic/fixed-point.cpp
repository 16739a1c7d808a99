// Fixed-point numbers whose formats are worked out by the compiler.
using u64 = unsigned long long;

template <int Bits> struct StorageFor : StorageFor<Bits + 1> {};

template <> struct StorageFor<8> { using type = signed char; };

template <> struct StorageFor<16> { using type = short; };

template <> struct StorageFor<32> { using type = int; };

template <> struct StorageFor<64> { using type = long long; };

template <auto A, auto B> inline constexpr auto larger = A < B ? B : A;

template <int Whole, int Fraction = Whole> struct Fixed {
    using Raw = typename StorageFor<Whole + Fraction>::type;
    Raw raw;

    static constexpr Fixed from(double v) { return {Raw(v * (1LL << Fraction))}; }

    template <int W, int F> constexpr operator Fixed<W, F>() const {
        using To = typename Fixed<W, F>::Raw;
        if constexpr (F >= Fraction)
            return {To(To(raw) * (To(1) << (F - Fraction)))};
        else
            return {To(raw >> (Fraction - F))};
    }
};

template <int W1, int F1, int W2, int F2>
constexpr Fixed<W1 + W2, F1 + F2> operator*(Fixed<W1, F1> a, Fixed<W2, F2> b) {
    using Raw = typename Fixed<W1 + W2, F1 + F2>::Raw;
    return {Raw(Raw(a.raw) * b.raw)};
}

template <int W1, int F1, int W2, int F2, class Sum = Fixed<larger<W1, W2> + 1, larger<F1, F2>>>
constexpr Sum operator+(Fixed<W1, F1> a, Fixed<W2, F2> b) {
    Sum x = a, y = b;
    x.raw += y.raw;
    return x;
}

template <class X> constexpr auto horner(X, auto last) { return last; }

template <class X> constexpr auto horner(X x, auto first, auto second, auto... rest) {
    return horner(x, first * x + second, rest...);
}

template <int W, int F> constexpr u64 describe(Fixed<W, F> n) {
    return u64(n.raw) * 10000 + W * 100 + F + sizeof n;
}

constexpr u64 run(u64 seed) {
    auto x = Fixed<3, 5>::from(seed % 13 / 4.0 - 1.5);
    auto y = horner(x, Fixed<2>::from(0.75), Fixed<4, 1>::from(-3.5), Fixed<6, 10>::from(17.001),
                    Fixed<8, 0>{-100});
    Fixed<12, 4> rounded = y;
    return describe(y) * 7 + describe(rounded) * 3 + describe(x * x + x);
}

// Dimensions checked in the type system, with class-type template arguments.
using u64 = unsigned long long;

struct Dimension {
    int length = 0, time = 0, mass = 0;

    constexpr Dimension operator+(Dimension o) const {
        return {length + o.length, time + o.time, mass + o.mass};
    }

    constexpr Dimension operator-() const { return {-length, -time, -mass}; }
};

template <Dimension D, class Rep = double> struct Quantity {
    Rep value;
    static constexpr Dimension dimension = D;

    constexpr Quantity operator+(Quantity o) const { return {value + o.value}; }

    template <Dimension E, class R>
    constexpr Quantity<D + E, decltype(Rep() * R())> operator*(Quantity<E, R> o) const {
        return {value * o.value};
    }

    template <Dimension E, class R> constexpr auto operator/(Quantity<E, R> o) const {
        return Quantity<D + -E>{double(value) / o.value};
    }

    constexpr operator Rep() const requires(D.length == 0 && D.time == 0 && D.mass == 0) {
        return value;
    }
};

using Metres = Quantity<Dimension{1}>;
using Seconds = Quantity<Dimension{.time = 1}, long>;
template <class R> using Mass = Quantity<Dimension{0, 0, 1}, R>;

template <char... Digits> constexpr Seconds operator""_s() {
    long n = 0;
    ((n = n * 10 + Digits - '0'), ...);
    return {n};
}

constexpr Metres operator""_m(long double v) { return {double(v)}; }

template <class A, class B>
concept Addable = requires(A a, B b) {
    a.operator+(b);
};

template <auto D, class R> constexpr u64 code(Quantity<D, R> q) {
    return u64(q.value * 64) * 1000 + (D.length + 3) * 49 + (D.time + 3) * 7 + D.mass;
}

constexpr u64 run(u64 seed) {
    Seconds time = 12_s + Seconds{long(seed % 30)};
    auto acceleration = 9.75_m / (1_s * 1_s);
    auto fall = acceleration * time * time + 0.5_m;
    auto energy = Mass<int>{3} * acceleration * fall;
    double ratio = fall / 2.0_m;
    return code(energy) + code(fall / time) * 3 + u64(ratio) + Addable<Metres, Seconds> +
           2 * Addable<Metres, decltype(fall)>;
}

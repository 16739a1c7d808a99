// Lazy vector arithmetic through the curiously recurring template pattern.
using u64 = unsigned long long;

template <class Derived> struct Expression {
    constexpr auto operator[](int i) const { return static_cast<const Derived &>(*this).at(i); }
};

template <class T, int N> struct Vector : Expression<Vector<T, N>> {
    T items[N]{};
    static constexpr int size = N;
    constexpr Vector() = default;

    template <class E> constexpr Vector(const Expression<E> &e) {
        static_assert(E::size == N);
        for (int i = 0; i < N; ++i)
            items[i] = T(e[i]);
    }

    constexpr T at(int i) const { return items[i]; }
};

template <class Op, class L, class R> struct Zip : Expression<Zip<Op, L, R>> {
    const L &left;
    const R &right;
    static constexpr int size = L::size;

    constexpr Zip(const L &l, const R &r) : left(l), right(r) {}

    constexpr auto at(int i) const -> decltype(Op{}(left[i], right[i])) {
        return Op{}(left[i], right[i]);
    }
};

struct Plus {
    template <class A, class B> constexpr auto operator()(A a, B b) const { return a + b; }
};

using Times = decltype([](auto a, auto b) { return a * b; });

template <class L, class R>
constexpr Zip<Plus, L, R> operator+(const Expression<L> &l, const Expression<R> &r) {
    return {static_cast<const L &>(l), static_cast<const R &>(r)};
}

template <class L, class R>
constexpr auto operator*(const Expression<L> &l, const Expression<R> &r) {
    return Zip<Times, L, R>((const L &)l, (const R &)r);
}

template <class E> constexpr auto total(const Expression<E> &e) {
    decltype(e[0]) sum{};
    for (int i = 0; i < E::size; ++i)
        sum += e[i];
    return sum;
}

constexpr u64 run(u64 seed) {
    Vector<int, 5> a;
    Vector<double, 5> b;
    for (int i = 0; i < 5; ++i) {
        a.items[i] = int(seed >> i & 255);
        b.items[i] = i / 4.0;
    }
    Vector<long, 5> c = a * a + b * a + a;
    return u64(total(c * b + a) * 16) + total(a + c) * sizeof(total(a + a));
}

// Nested extents from a pack, with recursive member types and folds over indices.
using u64 = unsigned long long;
template <class T, int... Extents> struct Tensor;

template <class T> struct Tensor<T> {
    T value;
    static constexpr int count = 1;

    constexpr T &at() { return value; }

    template <class F, class... I> constexpr void each(F &f, I... index) { f(value, index...); }
};

template <class T, int First, int... Rest> struct Tensor<T, First, Rest...> {
    using Slice = Tensor<T, Rest...>;
    static constexpr int count = First * Slice::count;
    Slice slices[First];
    template <class... I>

    requires(sizeof...(I) == sizeof...(Rest)) constexpr T &at(int i, I... rest) {
        return slices[i].at(rest...);
    }

    template <class F, class... I> constexpr void each(F &&f, I... index) {
        for (int i = 0; i < First; ++i)
            slices[i].each(f, index..., i);
    }
};

template <class A, class B, int... M, int... N>
constexpr auto outer(Tensor<A, M...> a, Tensor<B, N...> b) {
    Tensor<decltype(A() * B()), M..., N...> product{};
    a.each(
        [&](A x, auto... i) { b.each([&](B y, auto... j) { product.at(i..., j...) = x * y; }); });
    return product;
}

template <class T, int R, int K, int C>
constexpr Tensor<T, R, C> contract(Tensor<T, R, K, K, C> t) {
    Tensor<T, R, C> result{};
    result.each([&t](T &cell, int r, int c) {
        for (int k = 0; k < K; ++k)
            cell += t.at(r, k, k, c);
    });
    return result;
}

template <class T, class... I>
concept Indexable = requires(T t, I... i) {
    t.at(i...);
};

constexpr u64 run(u64 seed) {
    Tensor<short, 2, 3> a{1, 2, 3, 4, 5, short(seed % 100)};
    Tensor<long, 3, 4> b;
    b.each([&](long &cell, auto... index) { cell = (long(seed % 7) - ... - index); });
    auto product = contract(outer(a, b));
    u64 hash = product.count + Indexable<decltype(a), int> + 2 * Indexable<decltype(a), int, char>;
    product.each([&hash](long cell, auto... index) { hash = hash * 41 + cell + (index * ...); });
    return hash;
}

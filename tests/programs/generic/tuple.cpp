// A tuple by indexed bases, with apply, concatenation and structured bindings.
using u64 = unsigned long long;
using size_t = decltype(sizeof 0);

template <size_t...> struct Indices {};

template <size_t N, size_t... I> struct Count : Count<N - 1, N - 1, I...> {};

template <size_t... I> struct Count<0, I...> { using type = Indices<I...>; };

template <size_t I, class T> struct Leaf { T value; };
template <class, class...> struct Leaves;

template <size_t... I, class... Ts> struct Leaves<Indices<I...>, Ts...> : Leaf<I, Ts>... {
    constexpr Leaves(Ts... values) : Leaf<I, Ts>{values}... {}
};

template <class... Ts> struct Tuple : Leaves<typename Count<sizeof...(Ts)>::type, Ts...> {
    using Base = Leaves<typename Count<sizeof...(Ts)>::type, Ts...>;
    using Base::Base;
};
template <class... Ts> Tuple(Ts...) -> Tuple<Ts...>;

template <size_t I, class T> constexpr T &get(Leaf<I, T> &leaf) { return leaf.value; }
template <size_t I, class T> T element(const Leaf<I, T> *);

namespace std {
template <class> struct tuple_size;
template <size_t, class> struct tuple_element;

template <class... Ts> struct tuple_size<Tuple<Ts...>> {
    static constexpr size_t value = sizeof...(Ts);
};

template <size_t I, class... Ts> struct tuple_element<I, Tuple<Ts...>> {
    using type = decltype(element<I>((Tuple<Ts...> *)nullptr));
};
} // namespace std

template <class F, class... Ts> constexpr auto apply(F f, Tuple<Ts...> tuple) {
    return [&]<size_t... I>(Indices<I...>) { return f(get<I>(tuple)...); }
    (typename Count<sizeof...(Ts)>::type{});
}

constexpr auto concatenate(auto left, auto right) {
    return apply(
        [&](auto... a) { return apply([&](auto... b) { return Tuple(a..., b...); }, right); },
        left);
}

constexpr u64 run(u64 seed) {
    Tuple first{seed, 'x', 2.5};
    auto &[number, letter, real] = first;
    letter += 1;
    real *= number % 10;
    int outside = 3;
    Tuple<int &, int> tied(outside, 0);
    number += ++get<0>(tied) + outside;
    return apply([](const auto &...all) { return (0ull + ... + (u64(all) * sizeof all)); },
                 concatenate(first, Tuple{short(7), true}));
}

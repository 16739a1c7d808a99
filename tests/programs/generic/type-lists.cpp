// Algorithms over lists of types, by partial specialization.
using u64 = unsigned long long;

template <class... Ts> struct List { static constexpr auto size = sizeof...(Ts); };

template <bool, class A, class B> struct Select { using type = A; };

template <class A, class B> struct Select<false, A, B> { using type = B; };

template <class...> struct Join { using type = List<>; };

template <class... A> struct Join<List<A...>> { using type = List<A...>; };

template <class... A, class... B, class... Rest>
struct Join<List<A...>, List<B...>, Rest...> : Join<List<A..., B...>, Rest...> {};
template <template <class> class Keep, class L> struct Filter;

template <template <class> class Keep, template <class...> class L, class... Ts>
struct Filter<Keep, L<Ts...>> : Join<typename Select<Keep<Ts>::value, List<Ts>, List<>>::type...> {
};

template <class L> struct Sort { using type = L; };

template <class Pivot, class... Ts> struct Sort<List<Pivot, Ts...>> {
    template <class T> struct Smaller { static constexpr bool value = sizeof(T) < sizeof(Pivot); };

    template <class T> struct Other {
        enum { value = !Smaller<T>::value };
    };
    template <template <class> class Side>
    using Half = typename Sort<typename Filter<Side, List<Ts...>>::type>::type;
    using type = typename Join<Half<Smaller>, List<Pivot>, Half<Other>>::type;
};
template <class T> constexpr int rank = 0;
template <class T, u64 N> constexpr int rank<T[N]> = 1 + rank<T>;
template <class T> constexpr int rank<T *> = 10 + rank<T>;
template <class R, class... A> constexpr int rank<R (*)(A...)> = 20 + sizeof...(A);

template <class... Ts> constexpr u64 fingerprint(u64 hash, List<Ts...>) {
    ((hash = hash * 101 + sizeof(Ts) + rank<Ts>), ...);
    return hash;
}

template <class L> struct Reverse { using type = L; };

template <class T, class... Ts>
struct Reverse<List<T, Ts...>> : Join<typename Reverse<List<Ts...>>::type, List<T>> {};

constexpr u64 run(u64 seed) {
    using Mixed =
        List<double, char[3], short, int **, char, long double, void (*)(int, char), int[2][5]>;
    seed = fingerprint(seed, Reverse<Mixed>::type());
    return fingerprint(seed, Sort<Mixed>::type{}) + Join<Mixed, List<>, Mixed>::type::size;
}

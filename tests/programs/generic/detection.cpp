// SFINAE in each of its classic forms.
using u64 = unsigned long long;
template <class...> using Void = void;

template <bool, class = void> struct EnableIf {};

template <class T> struct EnableIf<true, T> { typedef T type; };
template <class T> T &&imagine() noexcept;
template <class, template <class...> class, class...> constexpr bool detected = false;
template <template <class...> class Op, class... A>
constexpr bool detected<Void<Op<A...>>, Op, A...> = true;
template <class T> using SizeOf = decltype(imagine<T>().size());
template <class T, class U> using SumOf = decltype(imagine<T>() + imagine<U>());

template <class T> class HasInner {
    template <class U> static char (&test(typename U::Inner *))[2];
    template <class> static char test(...);

public:
    static const bool value = sizeof(test<T>(0)) == 2;
};

template <int N> struct Rank : Rank<N - 1> {};

template <> struct Rank<0> {};

template <class T> constexpr auto weigh(const T &t, Rank<3>) -> decltype(void(t.weight), 0) {
    return t.weight;
}

template <class T, typename EnableIf<detected<void, SizeOf, T>, int>::type = 0>
constexpr int weigh(const T &t, Rank<2>) {
    return t.size();
}

template <class T>
constexpr typename EnableIf<(sizeof(T) > 4), int>::type weigh(const T &, Rank<1>) {
    return 8;
}

template <class T> constexpr int weigh(const T &, Rank<0>) { return 1; }

struct Heavy {
    int weight;
    struct Inner;
};

class Secret {
    int weight = 0;

public:
    constexpr int size() const { return 5 + weight; }
};

constexpr u64 run(u64 seed) {
    const int facts[] = {weigh(Heavy{int(seed % 9)}, Rank<3>()),
                         weigh(Secret(), Rank<3>()),
                         weigh(seed, Rank<3>{}),
                         weigh('c', Rank<3>{}),
                         HasInner<Heavy>::value,
                         HasInner<int>::value,
                         detected<void, SumOf, int *, long>,
                         detected<void, SumOf, int *, int *>,
                         detected<void, SumOf, void, int>};
    for (int fact : facts)
        seed = seed * 10 + fact;
    return seed;
}

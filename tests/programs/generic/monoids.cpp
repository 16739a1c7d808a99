// Algebraic structures as concepts, ordered by subsumption, under a segment tree.
using u64 = unsigned long long;
template <class A, class B>
concept SameAs = __is_same(A, B) && __is_same(B, A);

template <class S>
concept Semigroup = requires(typename S::Value v) {
    { S::join(v, v) } -> SameAs<typename S::Value>;
};

template <class S>
concept Monoid = Semigroup<S> && requires {
    S::unit;
};

template <class S>
concept Group = Monoid<S> && requires {
    S::invert(S::unit);
};

template <class T> struct Sum {
    using Value = T;
    static constexpr T unit = 0;

    static constexpr T join(T a, T b) { return a + b; }

    static constexpr T invert(T a) { return -a; }
};

template <class T, T Least> struct Max {
    using Value = T;
    static constexpr T unit = Least;

    static constexpr T join(T a, T b) { return a < b ? b : a; }
};

struct First {
    using Value = int;

    static constexpr int join(int a, int) { return a; }
};

template <Monoid A, Monoid B> struct Both {
    struct Value {
        A::Value a;
        B::Value b;
    };

    static constexpr Value unit{A::unit, B::unit};

    static constexpr Value join(Value x, Value y) { return {A::join(x.a, y.a), B::join(x.b, y.b)}; }
};

template <class S> constexpr int strength() { return 0; }

template <Semigroup S> constexpr int strength() { return 1; }

template <Monoid S> constexpr int strength() { return 2; }
template <class S>
requires Group<S>

constexpr int strength() { return 3; }

template <Monoid M, int Size>

requires((Size & (Size - 1)) == 0) class Tree {
    typename M::Value nodes[2 * Size];

public:
    constexpr Tree() {
        for (auto &node : nodes)
            node = M::unit;
    }

    constexpr void set(int i, M::Value v) {
        for (nodes[i += Size] = v; i /= 2;)
            nodes[i] = M::join(nodes[2 * i], nodes[2 * i + 1]);
    }

    constexpr auto over(int low, int high) const {
        auto result = M::unit;
        for (low += Size, high += Size; low < high; low /= 2, high /= 2) {
            if (low & 1) result = M::join(result, nodes[low++]);
            if (high & 1) result = M::join(result, nodes[--high]);
        }
        return result;
    }
};

constexpr u64 run(u64 seed) {
    using Stats = Both<Sum<long>, Max<short, -1>>;
    Tree<Stats, 16> tree;
    u64 hash = strength<int>() + strength<First>() * 4 + strength<Stats>() * 16 +
               strength<Sum<int>>() * 64;
    for (int i = 0; i < 40; ++i) {
        seed = seed * 1140671485 + 12820163;
        tree.set(seed >> 9 & 15, {long(seed >> 50), short(seed >> 20 & 999)});
        auto [sum, top] = tree.over(i % 7, 8 + i % 9);
        hash = hash * 29 + sum + top;
    }
    return hash;
}

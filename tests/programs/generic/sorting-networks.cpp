// Comparator networks generated at compile time and unrolled by pack expansion.
using u64 = unsigned long long;

template <class T, T... I> struct Sequence {
    template <T Offset> using Doubled = Sequence<T, I..., (Offset + I)...>;
};

template <int N> constexpr auto count_to() {
    if constexpr (N < 1)
        return Sequence<int>{};
    else
        return []<int... I>(Sequence<int, I...>) { return Sequence<int, I..., N - 1>{}; }
    (count_to<N - 1>());
}

struct Wire {
    int low, high;
};

template <class Emit> constexpr void batcher(int n, Emit emit) {
    for (int p = 1; p < n; p *= 2)
        for (int k = p; k; k /= 2)
            for (int j = k % p; j + k < n; j += 2 * k)
                for (int i = 0; i < k && i + j + k < n; ++i)
                    if ((i + j) / (2 * p) == (i + j + k) / (2 * p)) emit(Wire{i + j, i + j + k});
}

template <int N> struct Network {
    static constexpr int size = [] {
        int count = 0;
        batcher(N, [&](Wire) { ++count; });
        return count;
    }();

    struct Wires {
        Wire at[size];
    };

    static constexpr Wires wires = [] {
        Wires all{};
        batcher(N, [next = all.at](Wire w) mutable { *next++ = w; });
        return all;
    }();
};

template <Wire W, class T, class Less> constexpr int exchange(T *items, Less less) {
    if (!less(items[W.high], items[W.low])) return 0;
    T t = items[W.low];
    items[W.low] = items[W.high];
    items[W.high] = t;
    return 1;
}

template <class T, int N, class Less = decltype([](T a, T b) { return a < b; })>
constexpr int sort(T (&items)[N], Less less = {}) {
    return [&]<int... I>(Sequence<int, I...>) {
        int swaps = 0;
        ((swaps += exchange<Network<N>::wires.at[I]>(items, less)), ...);
        return swaps;
    }
    (count_to<Network<N>::size>());
}

template <int... I> constexpr u64 trial(u64 seed, Sequence<int, I...>) {
    unsigned char items[] = {static_cast<unsigned char>(seed * (I * I + 11) >> I % 5)...};
    u64 hash = sort(items);
    hash = hash * 100 + sort(items, [](int a, int b) { return a % 16 > b % 16; });
    return ((hash = hash * 259 + items[I]), ...);
}

constexpr u64 run(u64 seed) {
    return trial(seed, count_to<7>()) ^ trial(seed, decltype(count_to<5>())::Doubled<5>{});
}

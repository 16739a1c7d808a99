// A sorted table built by consteval code, and sized by deduction.
using u64 = unsigned long long;
using size_t = decltype(sizeof 0);

template <class T, size_t N> struct Array {
    T items[N];

    constexpr T *begin() { return items; }

    constexpr T *end() { return items + N; }

    constexpr const T &operator[](size_t i) const { return items[i]; }

    static constexpr size_t size() { return N; }
};
template <class T, class... U> Array(T, U...) -> Array<T, 1 + sizeof...(U)>;

template <class K, class V> struct Entry {
    K key;
    V value;
};

struct Name {
    const char *text;

    friend constexpr bool operator<(Name a, Name b) {
        while (*a.text && *a.text == *b.text)
            ++a.text, ++b.text;
        return *a.text < *b.text;
    }
};

template <class It, class Project> constexpr void sort_by(It first, It last, Project key) {
    for (; first != last; ++first)
        for (It other = first; other != last; ++other)
            if ((*other).*key < (*first).*key) {
                auto t = *first;
                *first = *other;
                *other = t;
            }
}

template <class K, class V, size_t N> consteval auto sorted(Array<Entry<K, V>, N> entries) {
    sort_by(entries.begin(), entries.end(), &Entry<K, V>::key);
    return entries;
}

template <const auto &Table, class K>
constexpr auto find(K key) -> const decltype(Table[0].value) * {
    size_t low = 0, high = Table.size();
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (Table[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < Table.size() && !(key < Table[low].key) ? &Table[low].value : nullptr;
}

constexpr auto colours = sorted(Array{Entry{Name{"red"}, 0xf00}, Entry{Name{"green"}, 0x0f0},
                                      Entry{Name{"blue"}, 0x00f}, Entry{Name{"grey"}, 0x888}});
constexpr auto roots = sorted(Array{Entry{49, 7.0}, Entry{4, 2.0}, Entry{25, 5.0}});

constexpr u64 run(u64 seed) {
    for (const char *name : Array<const char *, 4>{"grey", "gre", "red", "zinc"}) {
        auto *found = find<colours>(Name{name});
        seed = seed * 4099 + (found ? *found : 1);
    }
    for (int i = 0; i < 50; ++i)
        if (auto *root = find<roots>(i)) seed += u64(*root) * i;
    return seed;
}

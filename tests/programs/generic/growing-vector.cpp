// A generic container with iterators, under generic algorithms.
using u64 = unsigned long long;

template <class T> constexpr T &&take(T &value) noexcept { return static_cast<T &&>(value); }

template <class T> class Vector {
    T *items = nullptr;
    unsigned count = 0, room = 0;

public:
    template <bool IsConst> class Iterator;
    constexpr Vector() = default;

    template <class It> constexpr Vector(It first, It last) {
        for (; first != last; ++first)
            emplace(*first);
    }

    constexpr Vector(Vector &&o) : items(o.items), count(o.count), room(o.room) {
        o.items = nullptr;
    }

    constexpr Vector &operator=(Vector &&o) {
        delete[] items;
        items = o.items;
        count = o.count;
        room = o.room;
        o.items = nullptr;
        return *this;
    }

    constexpr ~Vector() { delete[] items; }

    template <class... A> constexpr T &emplace(A &&...args) {
        if (count == room) {
            T *fresh = new T[room = room * 2 + 1];
            for (unsigned i = 0; i < count; ++i)
                fresh[i] = take(items[i]);
            delete[] items;
            items = fresh;
        }
        return items[count++] = T(static_cast<A &&>(args)...);
    }

    constexpr Iterator<false> begin() { return {items}; }

    constexpr Iterator<false> end() { return {items + count}; }
};

template <class T> template <bool IsConst> class Vector<T>::Iterator {
public:
    using Value = T;
    T *at;

    constexpr T &operator*() const { return *at; }

    constexpr Iterator &operator++() {
        ++at;
        return *this;
    }

    constexpr bool operator==(const Iterator &) const = default;
};
template <class It> Vector(It, It) -> Vector<typename It::Value>;

template <class It, class P> constexpr It partition(It first, It last, P goes_first) {
    for (It at = first; at != last; ++at)
        if (goes_first(*at)) {
            auto held = take(*at);
            *at = take(*first);
            *first = take(held);
            ++first;
        }
    return first;
}

template <class It> constexpr void quicksort(It first, It last) {
    if (first == last) return;
    auto pivot = *first;
    It middle = partition(first, last, [&](const auto &v) { return v < pivot; });
    quicksort(first, middle);
    quicksort(partition(middle, last, [&](const auto &v) { return !(pivot < v); }), last);
}

constexpr u64 run(u64 seed) {
    Vector<int> numbers;
    Vector<Vector<int>> history;
    for (int i = 1; i <= 30; ++i) {
        numbers.emplace(int((seed = seed * 16807 % 2147483647) % 50));
        if (i % 10 == 0) history.emplace(Vector(numbers.begin(), numbers.end()));
    }
    for (auto &row : history) {
        quicksort(row.begin(), row.end());
        for (int n : row)
            seed = seed * 53 + n;
    }
    return seed;
}

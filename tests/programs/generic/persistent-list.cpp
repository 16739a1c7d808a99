// An immutable list whose every length is a type, with generic folds over it.
using u64 = unsigned long long;

struct Nil {
    static constexpr int length = 0;
};

template <class H, class T> struct Cons {
    H head;
    [[no_unique_address]] T tail;
    static constexpr int length = 1 + T::length;
};

template <class L>
concept List = requires {
    L::length;
};

template <class H, List T> constexpr Cons<H, T> operator>>=(H head, T tail) { return {head, tail}; }

constexpr auto list(auto... items) { return (items >>= ... >>= Nil{}); }

template <class F, class Z> constexpr Z fold(F, Z zero, Nil) { return zero; }

template <class F, class Z, class H, class T>
constexpr auto fold(F f, Z zero, const Cons<H, T> &items) {
    return fold(f, f(zero, items.head), items.tail);
}

constexpr auto reverse(List auto items) {
    return fold([](auto done, auto item) { return item >>= done; }, Nil{}, items);
}

constexpr auto map(auto f, List auto items) {
    return reverse(fold([f](auto done, auto item) { return f(item) >>= done; }, Nil{}, items));
}

template <template <class> class Keep> constexpr auto filter(List auto items) {
    return reverse(fold(
        []<class T>(auto done, T item) {
            if constexpr (Keep<T>::value)
                return item >>= done;
            else
                return done;
        },
        Nil{}, items));
}

constexpr auto flatten_onto(auto done, auto item) {
    if constexpr (List<decltype(item)>)
        return fold([](auto d, auto i) { return flatten_onto(d, i); }, done, item);
    else
        return item >>= done;
}

template <int I> constexpr auto &nth(auto &items) {
    if constexpr (I)
        return nth<I - 1>(items.tail);
    else
        return items.head;
}

template <class T> struct IsSmall { static constexpr bool value = sizeof(T) <= 4; };

constexpr u64 run(u64 seed) {
    auto nested = list(seed, list('a', list(2.5f, true), Nil{}), short(-4), list(1e3));
    auto flat = reverse(flatten_onto(Nil{}, nested));
    nth<1>(flat) += seed % 5;
    auto doubled = map([](auto v) { return v + v; }, filter<IsSmall>(flat));
    auto mix = [](u64 hash, auto v) { return hash * 89 + (long long)v + sizeof v; };
    return fold(mix, fold(mix, u64(flat.length), flat), doubled) + sizeof doubled;
}

// A variant in a recursive union, visited through overloaded lambdas.
using u64 = unsigned long long;

template <class... Ts> union Storage {};

template <class T, class... Ts> union Storage<T, Ts...> {
    T head;
    Storage<Ts...> tail;

    constexpr Storage(T value) : head(value) {}

    template <class U> constexpr Storage(U value) : tail(value) {}

    template <int I> constexpr const auto &get() const {
        if constexpr (I == 0)
            return head;
        else
            return tail.template get<I - 1>();
    }
};
template <class A, class B>
concept Same = __is_same(A, B);

template <class... Ts> class Variant {
    Storage<Ts...> storage;
    int index;

    template <class T> static consteval int find() {
        int at = 0;
        (void)((++at, Same<T, Ts>) || ...);
        return at - 1;
    }

public:
    template <class T>

    requires(Same<T, Ts> || ...) constexpr Variant(T value) : storage(value), index(find<T>()) {}

    template <int I = 0, class F> constexpr decltype(auto) visit(F &&f) const {
        if constexpr (I + 1 < sizeof...(Ts))
            if (index != I) return visit<I + 1>(f);
        return f(storage.template get<I>());
    }
};

template <class... Fs> struct Overloaded : Fs... { using Fs::operator()...; };

struct Point {
    int x, y;
};

using Value = Variant<long, double, Point, const char *>;

constexpr u64 run(u64 seed) {
    Value value = long(seed % 1000);
    u64 hash = 0;
    for (int i = 0; i < 12; ++i) {
        value = value.visit(
            Overloaded{[](long n) -> Value { return n / 3.0; },
                       [i](double d) -> Value {
                           return Point{int(d), i};
                       },
                       [](const Point &p) { return Value("abcdefg" + (p.x + p.y) % 7); },
                       [&](auto *text) -> Value { return long(*text + hash % 50); }});
        hash = hash * 37 + value.visit(Overloaded{[](Point p) { return u64(p.x); },
                                                  [](const char *s) { return u64(*s); },
                                                  [](auto n) { return u64(n); }});
    }
    return hash;
}

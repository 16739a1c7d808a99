// An optional whose special members are trivial when they can be.
using u64 = unsigned long long;

struct Nothing {};

template <class T> class Optional {
    union {
        Nothing nothing;
        T value;
    };

    bool engaged;
    static constexpr bool is_trivial = __is_trivially_copyable(T);

public:
    using Value = T;

    constexpr Optional(Nothing = {}) : nothing(), engaged(false) {}
    template <class U = T>

    requires __is_constructible(T, U) &&
        (!__is_same(U, Optional)) constexpr explicit(sizeof(U) > sizeof(T)) Optional(U v)
        : value(v),
    engaged(true) {}

    constexpr ~Optional() requires is_trivial = default;

    constexpr ~Optional() {
        if (engaged) value.~T();
    }

    template <class F> constexpr auto and_then(F f) const -> decltype(f(value)) {
        if (engaged) return f(value);
        return Nothing{};
    }

    template <class F> constexpr auto transform(F f) const {
        using Result = Optional<decltype(f(value))>;
        return engaged ? Result(f(value)) : Result();
    }

    template <class U> constexpr T value_or(U &&other) const {
        return engaged ? value : static_cast<T>(other);
    }
};
template <class T> Optional(T) -> Optional<T>;

struct Counted {
    int *count;
    int n;

    constexpr Counted(int &c, int n) : count(&c), n(n) {}

    constexpr Counted(const Counted &o) : count(o.count), n(o.n) { *count += 100; }

    constexpr ~Counted() { ++*count; }
};

template <class T, class U>
concept ImplicitFrom = requires(void (*take)(T), U u) {
    take(u);
};

constexpr Optional<u64> halve(u64 n) {
    if (n % 2) return {};
    return n / 2;
}

constexpr u64 run(u64 seed) {
    int count = 0;
    u64 hash =
        Optional(seed).and_then(halve).transform([](u64 n) { return n * 1.5; }).value_or(-1) + 2;
    hash += Optional(seed * 4)
                .and_then(halve)
                .and_then(halve)
                .transform([&](auto n) { return Counted(count, n % 77); })
                .transform([](const Counted &c) { return c.n; })
                .value_or(0);
    hash = hash * 1000 + count;
    hash = hash * 2 + __is_trivially_copyable(Optional<int>);
    hash = hash * 2 + __is_trivially_copyable(Optional<Counted>);
    return hash * 4 + ImplicitFrom<Optional<int>, short> * 2 + ImplicitFrom<Optional<int>, long>;
}

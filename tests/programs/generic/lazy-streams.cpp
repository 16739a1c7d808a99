// Views composed with a pipe, constrained by concepts.
using u64 = unsigned long long;
template <class T>
concept Boolean = __is_same(T, bool);

template <class S>
concept Stream = requires(S s, const S c) {
    { c.done() }
    noexcept->Boolean;
    s.front();
    s.pop();
};

template <class S>
concept Sized = Stream<S> && requires(S s) {
    s.size();
};

template <class T> struct Iota {
    T at, end;

    constexpr bool done() const noexcept { return at == end; }

    constexpr T front() const { return at; }

    constexpr void pop() { ++at; }

    constexpr u64 size() const { return end - at; }
};

template <Stream S, class F> struct Map {
    S source;
    [[no_unique_address]] F f;

    constexpr bool done() const noexcept { return source.done(); }

    constexpr auto front() { return f(source.front()); }

    constexpr void pop() { source.pop(); }

    constexpr u64 size() const requires Sized<S> { return source.size(); }
};

template <Stream S, class P> class Filter {
    S source;
    P keep;

    constexpr void settle() {
        while (!done() && !keep(front()))
            source.pop();
    }

public:
    constexpr Filter(S s, P p) : source(s), keep(p) { settle(); }

    constexpr bool done() const noexcept { return source.done(); }

    constexpr auto front() { return source.front(); }

    constexpr void pop() {
        source.pop();
        settle();
    }
};

constexpr auto map(auto f) {
    return [f](Stream auto s) { return Map{s, f}; };
}

constexpr auto filter(auto p) {
    return [=]<Stream S>(S s) { return Filter(s, p); };
}

template <Stream S, class A> constexpr auto operator|(S s, A adaptor) -> decltype(adaptor(s)) {
    return adaptor(s);
}

constexpr u64 count(Stream auto s) {
    u64 n = 0;
    for (; !s.done(); s.pop())
        ++n;
    return n;
}

constexpr u64 count(Sized auto s) { return s.size() + 1000; }

constexpr u64 run(u64 seed) {
    auto squares = Iota{1, 40} | map([seed](int n) { return n * (n + seed); });
    auto chosen = squares | filter([](auto n) { return n % 3 != 1; }) |
                  map([k = 0](auto n) mutable { return n ^ ++k; });
    u64 hash = count(squares) * 100 + count(chosen);
    for (; !chosen.done(); chosen.pop())
        hash = hash * 33 + chosen.front();
    return hash;
}

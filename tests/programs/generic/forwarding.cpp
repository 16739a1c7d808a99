// Value categories through forwarding references, decltype(auto) and noexcept.
using u64 = unsigned long long;
template <class T> constexpr int category = 1;
template <class T> constexpr int category<T &> = 2;
template <class T> constexpr int category<T &&> = 3;
template <class T> constexpr int category<const T &> = 4;

struct Probe {
    int copies = 0, moves = 0;
    constexpr Probe() = default;

    constexpr Probe(const Probe &o) noexcept(false) : copies(o.copies + 1), moves(o.moves) {}

    constexpr Probe(Probe &&o) noexcept : copies(o.copies), moves(o.moves + 1) {}

    constexpr int which() & { return 5; }

    constexpr int which() const & { return 6; }

    constexpr int which() && { return 7; }
};

#define PASS(x) static_cast<decltype(x) &&>(x)

template <class F, class... A>
constexpr auto invoke(F &&f, A &&...args) noexcept(noexcept(PASS(f)(PASS(args)...)))
    -> decltype(PASS(f)(PASS(args)...)) {
    return PASS(f)(PASS(args)...);
}

template <class M, class C, class O, class... A>
constexpr decltype(auto) invoke(M C::*member, O &&object, A &&...args) {
    if constexpr (requires { (PASS(object).*member)(PASS(args)...); })
        return (PASS(object).*member)(PASS(args)...);
    else
        return (PASS(object).*member);
}

template <class T> struct Box {
    T content;

    template <class U> constexpr Box(U &&u) noexcept(noexcept(T(PASS(u)))) : content(PASS(u)) {}
};

template <class T> constexpr T through(T value) { return value; }

constexpr decltype(auto) same(auto &&value) { return PASS(value); }

constexpr u64 run(u64 seed) {
    Probe probe;
    const Probe fixed;
    auto ask = [](auto &&p) noexcept { return PASS(p).which(); };
    Probe moved = through(through(Box<Probe>(probe).content));
    invoke(&Probe::moves, probe) = 2;
    const int facts[] = {invoke(ask, probe),
                         invoke(ask, fixed),
                         invoke(ask, Probe()),
                         invoke(static_cast<int (Probe::*)() &&>(&Probe::which), Probe()),
                         moved.copies,
                         moved.moves,
                         probe.moves,
                         category<decltype(same(probe))>,
                         category<decltype(same(fixed))>,
                         category<decltype(same(1))>,
                         category<decltype(invoke(&Probe::copies, Probe()))>,
                         category<decltype(through(fixed))>,
                         noexcept(Box<Probe>(probe)),
                         noexcept(Box<Probe>(Probe())),
                         noexcept(invoke(ask, probe)),
                         noexcept(invoke(through<int>, 1))};
    for (int fact : facts)
        seed = seed * 8 + fact;
    return seed;
}

// Type erasure: a copyable function wrapper over a virtual template.
using u64 = unsigned long long;

template <class T> struct Plain { using type = T; };

template <class T> struct Plain<T &> : Plain<T> {};

template <class T> struct Plain<const T> : Plain<T> {};

template <class T> constexpr T &&pass(typename Plain<T>::type &value) {
    return static_cast<T &&>(value);
}
template <class> class Function;

template <class R, class... A> class Function<R(A...)> {
    struct Callable {
        constexpr virtual ~Callable() {}

        constexpr virtual R call(A...) = 0;
        constexpr virtual Callable *copy() const = 0;
    };

    template <class F> struct Holder final : Callable {
        F f;

        constexpr Holder(F f) : f(f) {}

        constexpr ~Holder() override {}

        constexpr R call(A... args) override { return f(pass<A>(args)...); }

        constexpr Holder *copy() const override { return new Holder(f); }
    };

    Callable *target;

public:
    template <class F>

    requires(!__is_same(F, Function)) constexpr Function(F f) : target(new Holder<F>(f)) {}

    constexpr Function(const Function &o) : target(o.target->copy()) {}

    constexpr Function &operator=(Function o) {
        auto *old = target;
        target = o.target;
        o.target = old;
        return *this;
    }

    constexpr ~Function() { delete target; }

    constexpr R operator()(A... args) const;
};

template <class Result, class... Args>
constexpr Result Function<Result(Args...)>::operator()(Args... args) const {
    return target->call(pass<Args>(args)...);
}

constexpr u64 twice(u64 n) { return 2 * n; }

constexpr u64 run(u64 seed) {
    Function<u64(u64)> chain = twice;
    for (int i = 1; i < 6; ++i)
        chain = [inner = chain, i, calls = 0](u64 n) mutable { return inner(n + i) * 3 + ++calls; };
    auto copy = chain;
    Function<void(u64 &, int)> feed = [&](auto &into, auto times) {
        while (times--)
            into ^= chain(into);
    };
    feed(seed, 3);
    return seed + copy(1);
}

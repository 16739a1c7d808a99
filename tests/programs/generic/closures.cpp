// Every form of capture, nested and inside members.
using u64 = unsigned long long;

struct Account {
    long balance;
    int fee = 1;

    constexpr auto depositor() {
        return [this](long amount) { return balance += amount - fee; };
    }

    constexpr auto snapshot() const {
        return [*this](long amount) { return balance + amount; };
    }

    template <class... T> constexpr long charge(T... amounts) {
        return [&] { return ([&, this](auto a) { return balance -= a * fee; }(amounts) + ...); }();
    }
};

constexpr auto counter(u64 start) {
    return [n = start, step = [](u64 v) { return v * 3 + 1; }]() mutable { return n = step(n); };
}

constexpr auto curry(auto f, auto... bound) {
    if constexpr (requires { f(bound...); })
        return f(bound...);
    else
        return [=](auto next) { return curry(f, bound..., next); };
}

template <class F> struct Fix {
    F f;

    template <class... A> constexpr auto operator()(A... a) const { return f(*this, a...); }
};

constexpr u64 run(u64 seed) {
    Account account{long(seed % 1000)};
    auto before = account.snapshot();
    account.depositor()(50);
    u64 hash = before(1) * 1000 + account.charge(1, 2L, '\3');
    auto next = counter(seed), twin = next;
    next();
    hash += next() - twin();
    int grid[2][2] = {{1, 2}, {3, 4}};
    const int constant = 7;
    auto outer = [grid, &hash, &alias = seed](int i) mutable {
        ++grid[i][i];
        return [=, &hash] { hash += grid[1][1] * constant + alias; };
    };
    grid[1][1] = 0;
    ++seed;
    outer(1)();
    outer(1)();
    u64 (*pointer)(u64) = [](auto v) { return v >> 1; };
    Fix gcd{[](const auto &self, u64 a, u64 b) -> u64 { return b ? self(b, a % b) : a; }};
    return pointer(hash) + gcd(seed * 6, 360ull) +
           curry([](int a, int b, int c) { return a * b - c; })(4)(5)(6);
}

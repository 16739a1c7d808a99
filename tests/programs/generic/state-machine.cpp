// Transitions declared as types, and dispatched with a fold.
using u64 = unsigned long long;
enum class State { locked, open, broken };

struct Coin {
    int cents;
};

struct Push {};

struct Kick {
    int force;
};

struct Till {
    long takings = 0;
    int passed = 0;

    constexpr void accept(Coin c) { takings += c.cents; }

    constexpr void count(Push) { ++passed; }
};
template <class> struct EventOf;

template <class C, class E> struct EventOf<void (C::*)(E)> { using type = E; };

template <class E> struct EventOf<void (*)(Till &, E)> { using type = E; };

inline constexpr auto always = [](const auto &) { return true; };

template <State From, State To, auto Action, auto Guard = always> struct Row {
    using Event = typename EventOf<decltype(Action)>::type;

    template <class E> static constexpr bool fire(State &state, Till &till, E event) {
        if constexpr (__is_same(E, Event)) {
            if (state != From || !Guard(event)) return false;
            if constexpr (requires { (till.*Action)(event); })
                (till.*Action)(event);
            else
                Action(till, event);
            state = To;
        }
        return __is_same(E, Event);
    }
};

template <class... Rows> struct Machine {
    State state{};
    Till till;
    int ignored = 0;

    template <class... Events> constexpr void send(Events... events) { (send_one(events), ...); }

    constexpr void send_one(auto event) { ignored += !(... || Rows::fire(state, till, event)); }
};

constexpr void spill(Till &till, Kick kick) { till.takings -= kick.force; }
using enum State;
using Turnstile = Machine<Row<locked, open, &Till::accept, [](Coin c) { return 25 <= c.cents; }>,
                          Row<open, locked, &Till::count>,
                          Row<locked, broken, spill, [](Kick k) { return 12 < k.force; }>,
                          Row<broken, locked, &Till::accept>>;

constexpr u64 run(u64 seed) {
    Turnstile gate;
    for (int i = 0; i < 40; ++i) {
        seed = seed * 214013 + 2531011;
        gate.send(Coin{int(seed >> 16 & 63)}, Push{}, Kick{int(seed >> 24 & 15)});
    }
    return gate.till.takings * 1000000 + gate.till.passed * 1000 + gate.ignored * 3 +
           int(gate.state);
}

// Counting and visiting an aggregate's members with no help from it.
using u64 = unsigned long long;

struct Anything {
    template <class T> operator T() const;
};

template <class T, class... A> consteval int member_count() {
    if constexpr (requires { T{A{}..., Anything{}}; })
        return member_count<T, A..., Anything>();
    else
        return sizeof...(A);
}

template <class T, class F> constexpr void for_each_member(T &object, F &&f) {
    constexpr int count = member_count<T>();
    if constexpr (count == 1) {
        auto &[a] = object;
        f(a);
    } else if constexpr (count == 2) {
        auto &[a, b] = object;
        f(a), f(b);
    } else if constexpr (count == 3) {
        auto &[a, b, c] = object;
        f(a), f(b), f(c);
    } else
        static_assert(count == 0, "too many members");
}
template <class T>
concept Record = __is_class(T) && __is_aggregate(T);
template <class T>
concept Enumeration = __is_enum(T);

struct Writer {
    unsigned char bytes[64]{};
    int size = 0;

    template <class T> constexpr void operator()(const T &value) {
        for (unsigned i = 0; i < sizeof value; ++i)
            bytes[size++] = u64(value) >> 8 * i;
    }

    template <Enumeration E> constexpr void operator()(const E &value) {
        (*this)(static_cast<__underlying_type(E)>(value) + '\0');
    }

    template <Record R> constexpr void operator()(const R &record) {
        for_each_member(record, *this);
    }
};

constexpr void scramble(auto &value, u64 &state) {
    value = static_cast<decltype(auto(value))>((state = state * 5 + 3) % 100);
}

constexpr void scramble(Record auto &record, u64 &state) {
    for_each_member(record, [&state](auto &member) { scramble(member, state); });
}
enum class Suit : short {};

struct Empty {};

struct Card {
    Suit suit;
    char rank;
};

struct Pair {
    Card first, second;
};

struct Hand {
    Pair cards;
    long stake;
    Empty end;
};

constexpr u64 run(u64 seed) {
    Hand hand{};
    scramble(hand, seed);
    Writer writer;
    writer(hand);
    for (int i = 0; i < writer.size; ++i)
        seed = seed * 251 + writer.bytes[i];
    return seed + member_count<Hand>();
}

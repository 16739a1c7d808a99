// A state machine whose tables come from X-macros.
using u64 = unsigned long long;
#define STATES(X) X(start, 2) X(word, 3) X(number, 5) X(space, 7) X(other)
#define FIRST(a, ...) a
#define AS_ENUM(name, ...) state_##name,
#define AS_NAME(name, ...) #name,
#define AS_WEIGHT(name, ...) FIRST(__VA_ARGS__ __VA_OPT__(, ) 11),
#define BETWEEN(c, low, high) ((c) >= (low) && (c) <= (high))

enum State { STATES(AS_ENUM) state_count };

constexpr const char *names[] = {STATES(AS_NAME)};
constexpr int weights[state_count] = {STATES(AS_WEIGHT)};
#if defined(__cplusplus) && (1 << 3) == 8 && !defined NO_SUCH_MACRO
constexpr int radix = 37;
#else
#error "the preprocessor is wrong"
#endif
struct Transitions {
    State next[state_count][128];
};

consteval Transitions build() {
    Transitions table{};
    for (int from = 0; from < state_count; ++from) {
        for (int c = 0; c < 128; ++c) {
            State &to = table.next[from][c];
            if (BETWEEN(c, 'a', 'z'))
                to = state_word;
            else if (BETWEEN(c, '0', '9'))
                to = from == state_word ? state_word : state_number;
            else
                to = c == ' ' ? state_space : state_other;
        }
    }
    return table;
}

constexpr Transitions transitions = build();

constexpr u64 run(u64 seed) {
    State state = state_start;
    u64 hash = __LINE__;
    for (int i = 0; i < 300; ++i) {
        seed = seed * 25214903917 + 11;
        State next = transitions.next[state][(seed >> 30) % 96 + 32];
        if (next != state) hash = hash * radix + weights[next] + names[state][1];
        state = next;
    }
    return hash;
}

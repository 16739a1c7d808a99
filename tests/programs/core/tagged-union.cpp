// A value that is a number, a text or a pair, in an anonymous union.
using u64 = unsigned long long;

struct Value {
    enum Kind { none, integer, real, text, pair } kind = none;

    struct Pair {
        short first;
        signed char second;
    };

    union {
        char empty = 0;
        long long i;
        double d;
        char s[8];
        Pair p;
    };

    constexpr void set(long long v) {
        kind = integer;
        i = v;
    }

    constexpr void set(double v) {
        kind = real;
        d = v;
    }

    constexpr void set(const char *v) {
        kind = text;
        int n = 0;
        do
            s[n] = v[n];
        while (v[n++]);
    }

    constexpr void set(short a, signed char b) {
        kind = pair;
        p.first = a;
        p.second = b;
    }
};

constexpr u64 digest(const Value &value) {
    switch (value.kind) {
    case Value::integer:
        return value.i;
    case Value::real:
        return __builtin_bit_cast(u64, value.d);
    case Value::text: {
        u64 h = 5381;
        for (const char *c = value.s; *c; ++c)
            h = h * 33 + *c;
        return h;
    }
    case Value::pair:
        return value.p.first * value.p.second;
    default:
        return value.empty;
    }
}

constexpr const char *words[] = {"", "a", "seven77", "caf\xe9"};

constexpr u64 run(u64 seed) {
    Value values[5];
    u64 total = 0;
    for (int step = 0; step < 60; ++step) {
        seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
        Value &value = values[seed % 5];
        switch (seed >> 8 & 7) {
        case 0:
        case 1:
            value.set((long long)seed);
            break;
        case 2:
            value.set(double(seed % 1000) / 7);
            break;
        case 3:
            value.set(words[step % 4]);
            break;
        case 4:
            value.set(short(seed), (signed char)step);
            [[fallthrough]];
        case 5:
            values[0] = value;
            break;
        }
        for (const auto &each : values)
            total = total * 3 + digest(each);
    }
    return total;
}

// A format string checked and split at compile time.
using u64 = unsigned long long;

template <class T> struct Self { using type = T; };

struct Output {
    char text[128]{};
    int size = 0;

    constexpr void put(char c) { text[size++] = c; }
};
template <class T> struct Formatter;
template <class T>

requires requires(T n) { n % 10; }

struct Formatter<T> {
    static constexpr void write(Output &out, T n) {
        if (n >= 10) write(out, n / 10);
        out.put('0' + n % 10);
    }
};

template <> struct Formatter<char> {
    static constexpr void write(Output &out, char c) { out.put(c); }
};

template <> struct Formatter<bool> {
    static constexpr void write(Output &out, bool b) { out.put("ny"[b]); }
};

template <class T, u64 N> struct Formatter<T[N]> {
    static constexpr void write(Output &out, const T (&items)[N]) {
        for (const T &item : items) {
            Formatter<T>::write(out, item);
            out.put(';');
        }
    }
};

template <u64 N> struct Formatter<char[N]> {
    static constexpr void write(Output &out, const char *s) {
        while (*s)
            out.put(*s++);
    }
};

void wrong_number_of_holes();

template <class... A> struct Format {
    const char *text;
    int holes[sizeof...(A) + 1]{};

    template <u64 N> consteval Format(const char (&s)[N]) : text(s) {
        unsigned found = 0;
        for (u64 i = 0; i + 1 < N; ++i)
            if (s[i] == '%') holes[found++] = i;
        if (found != sizeof...(A)) wrong_number_of_holes();
        holes[found] = N - 1;
    }
};

template <class... A>
constexpr void print(Output &out, Format<typename Self<A>::type...> format, const A &...args) {
    int at = 0, hole = 0;
    auto copy_text = [&] {
        for (; at < format.holes[hole]; ++at)
            out.put(format.text[at]);
        ++at, ++hole;
    };
    ((copy_text(), Formatter<A>::write(out, args)), ...);
    copy_text();
}

constexpr u64 run(u64 seed) {
    Output out;
    const short table[2][2] = {{1, 22}, {333, short(seed % 999)}};
    print(out, "% is % (%)", seed, "the seed", seed % 2 == 0);
    print(out, ", and");
    print(out, "%%", ' ', table);
    for (int i = 0; i < out.size; ++i)
        seed = seed * 127 + out.text[i];
    return seed;
}

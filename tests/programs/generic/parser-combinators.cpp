// Parsers as closures, with string literals as template arguments.
using u64 = unsigned long long;

template <unsigned N> struct Text {
    char chars[N];

    constexpr Text(const char (&s)[N]) {
        for (unsigned i = 0; i < N; ++i)
            chars[i] = s[i];
    }
};

struct Input {
    const char *at;
    u64 trace;
};

template <class F> struct Parser {
    F parse;

    constexpr bool operator()(Input &in) const {
        Input saved = in;
        return parse(in) || (in = saved, false);
    }
};
template <class F> Parser(F) -> Parser<F>;

template <Text Word> constexpr auto operator""_word() {
    return Parser{[](Input &in) {
        for (const char *c = Word.chars; *c; ++c)
            if (*in.at++ != *c) return false;
        return true;
    }};
}

template <char Low, char High>
inline constexpr Parser range{[](Input &in) { return Low <= *in.at && *in.at <= High && ++in.at; }};

template <class A, class B> constexpr auto operator>>(Parser<A> a, Parser<B> b) {
    return Parser{[=](Input &in) { return a(in) && b(in); }};
}

template <class... P> constexpr auto any_of(Parser<P>... options) {
    return Parser{[... options = options](Input &in) { return (options(in) || ...); }};
}

template <class A> constexpr auto operator*(Parser<A> a) {
    return Parser{[a](Input &in) {
        while (a(in)) {
        }
        return true;
    }};
}

template <int Tag> constexpr auto marked(auto inner) {
    return Parser{[inner](Input &in) {
        const char *start = in.at;
        if (!inner(in)) return false;
        in.trace = in.trace * 100 + Tag * 10 + (in.at - start);
        return true;
    }};
}

constexpr u64 run(u64 seed) {
    constexpr auto digit = range<'0', '9'>;
    constexpr auto letter = range<'a', 'z'>;
    auto value = any_of(marked<1>("true"_word), marked<2>(digit >> *digit),
                        marked<3>(letter >> *any_of(letter, digit)));
    auto list = "["_word >> value >> *(", "_word >> value) >> "]"_word;
    const char *inputs[] = {"[12, true, x9y]", "[tru, 7]", "[1, ]"};
    u64 hash = 0;
    for (const char *text : inputs) {
        Input in{text, seed % 89};
        hash = hash * 7919 + list(in);
        hash += in.trace;
    }
    return hash;
}

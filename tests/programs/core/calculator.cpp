// A recursive-descent parser over string literals, with mutually recursive members.
using u64 = unsigned long long;

namespace calc {
struct Result {
    long value;
    const char *error = nullptr;
};

class Parser {
public:
    constexpr Parser(const char *text, long x) : at(text), x(x) {}

    constexpr Result parse();

private:
    constexpr long sum(), product(), factor();

    constexpr bool accept(char c) {
        while (*at == ' ')
            ++at;
        return *at == c && ++at;
    }

    const char *at, *error = nullptr;
    const long x;
};

constexpr long Parser::factor() {
    if (accept('-')) return -factor();
    if (accept('x')) return x;
    if (accept('(')) {
        long inner = sum();
        if (!accept(')')) error = "unclosed";
        return inner;
    }
    long value = 0;
    const char *start = at;
    for (; '0' <= *at and *at <= '9'; at++)
        value = 10 * value + (*at - '0');
    if (at - start == 0) error = "number";
    return value;
}

constexpr long Parser::product() {
    for (long value = factor();;)
        if (accept('*'))
            value *= factor();
        else if (not accept('/'))
            return value;
        else if (long divisor = factor())
            value /= divisor;
        else
            error = "zero";
}

constexpr long Parser::sum() {
    long value = product();
    while (int sign = accept('+') ? 1 : -accept('-'))
        value += sign * product();
    return value;
}
} // namespace calc

constexpr calc::Result calc::Parser::parse() {
    long value = sum();
    return {value, *at ? at : error};
}

constexpr u64 run(u64 seed) {
    const char *const inputs[] = {"1 + 2 * x",
                                  "-(x - 40) * (x + "
                                  "3) / 7",
                                  R"(((x)) / (x - x))",
                                  "(1",
                                  "2 ? 3",
                                  "x*x - -x"};
    u64 total = 0;
    for (auto input : inputs) {
        auto [value, error] = calc::Parser(input, seed % 1000).parse();
        total = total * 8191 + (error ? error[0] : value);
    }
    return total;
}

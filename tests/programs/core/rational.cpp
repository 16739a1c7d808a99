// Operator overloading with conversions, literals and rewritten equality.
using u64 = unsigned long long;

inline namespace numbers {
class Rational {
    long top, bottom;

    static constexpr long gcd(long a, long b) { return b ? gcd(b, a % b) : a < 0 ? -a : a; }

    constexpr Rational(long t, long b, long divisor) : top(t / divisor), bottom(b / divisor) {}

public:
    constexpr Rational(long t = 0, long b = 1) : Rational(t, b, b < 0 ? -gcd(t, b) : gcd(t, b)) {}

    constexpr explicit operator double() const { return double(top) / bottom; }

    constexpr explicit operator bool() const { return top; }

    constexpr Rational &operator+=(Rational o) & {
        return *this = {top * o.bottom + o.top * bottom, bottom * o.bottom};
    }

    constexpr Rational &operator++() { return *this += 1; }

    constexpr Rational operator++(int) {
        auto old = *this;
        ++*this;
        return old;
    }

    constexpr Rational operator~() const { return {bottom, top}; }

    constexpr long operator()(int part) const { return part ? bottom : top; }

    constexpr bool operator==(const Rational &) const = default;

    friend constexpr Rational operator+(Rational a, Rational b) { return a += b; }

    friend constexpr Rational operator*(Rational a, Rational b) {
        return {a.top * b.top, a.bottom * b.bottom};
    }

    friend constexpr bool operator<(Rational a, Rational b) {
        return a.top * b.bottom < b.top * a.bottom;
    }
};

constexpr Rational operator""_r(u64 n) { return Rational(long(n)); }

constexpr Rational operator""_pct(const char *digits) {
    long n = 0;
    while (*digits)
        n = n * 10 + *digits++ - '0';
    return {n, 100};
}
} // namespace numbers

constexpr u64 run(u64 seed) {
    Rational harmonic, index = 1_r;
    while (index < 12)
        harmonic += ~index++;
    Rational fraction = long(seed % 9 + 1);
    for (int i = 0; i < 8; ++i)
        fraction = 1 + ~fraction;
    Rational result = harmonic * 25_pct + fraction;
    u64 flags = (2 == Rational(-4, -2)) + 2 * (result != harmonic) + 4 * !Rational();
    return result(0) * 1000003 + result(1) + flags + u64(static_cast<double>(result) * 1e9);
}

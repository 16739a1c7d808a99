// Policy-based design, with mixins, member templates and explicit specializations.
using u64 = unsigned long long;

template <class T> struct Wrap {
    static constexpr T fit(long long v) { return T(v); }
};

template <class T> struct Saturate {
    static constexpr long long top = (1LL << (8 * sizeof(T) - 1)) - 1;
    static constexpr T fit(long long v);
};

template <class T> constexpr T Saturate<T>::fit(long long v) {
    return v > top ? top : v < -top ? -top : v;
}

template <> constexpr bool Saturate<bool>::fit(long long v) { return v > 0; }

struct Silent {
    constexpr void note(long long) {}

    constexpr u64 notes() const { return 0; }
};

class Audited {
    u64 log = 7;

protected:
    constexpr void note(long long v) { log = log * 31 + v; }

public:
    constexpr u64 notes() const { return log; }
};

template <class T, template <class> class Overflow = Wrap, class Audit = Silent>
class Number : public Audit {
    T value;
    template <class, template <class> class, class> friend class Number;

public:
    constexpr Number(long long v = 0) : value(Overflow<T>::fit(v)) { this->note(v); }
    template <class U, template <class> class O, class A>
    constexpr Number &operator+=(const Number<U, O, A> &other);

    template <class U> struct As {
        static constexpr U of(const Number &n) { return Overflow<U>::fit(n.value); }
    };

    friend constexpr u64 score(const Number &n) { return n.value + n.notes() + sizeof n; }
};

template <class T, template <class> class Overflow, class Audit>
template <class U, template <class> class O, class A>
constexpr Number<T, Overflow, Audit> &
Number<T, Overflow, Audit>::operator+=(const Number<U, O, A> &other) {
    value = Overflow<T>::fit(0LL + value + other.value);
    Audit::note(value);
    return *this;
}
template class Number<short>;

template <class N> constexpr int as_char(const N &n) { return N::template As<signed char>::of(n); }

constexpr u64 run(u64 seed) {
    Number<short> a = seed;
    Number<short, Saturate, Audited> b(seed);
    Number<bool, Saturate> c(-1);
    for (int i = 0; i < 6; ++i) {
        a += b;
        b += a;
        c += a;
    }
    return score(a) * 5 + score(b) * 3 + score(c) + as_char(a) * as_char(b);
}

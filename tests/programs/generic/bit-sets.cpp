// A bit set generic in its word and size, with dispatch from run-time values to templates.
using u64 = unsigned long long;

template <class T>
concept Word = requires {
    requires T(-1)
    > T(0);
    T(1) << 1;
};

template <unsigned Size, Word W = u64> class Bits {
    static constexpr unsigned width = 8 * sizeof(W);
    W words[(Size + width - 1) / width]{};

public:
    class Reference {
        friend Bits;
        W &word;
        W mask;

        constexpr Reference(W &w, unsigned bit) : word(w), mask(W(1) << bit) {}

    public:
        constexpr operator bool() const { return word & mask; }

        constexpr void operator=(bool on) { word = on ? word | mask : word & ~mask; }
    };

    constexpr Reference operator[](unsigned i) { return {words[i / width], i % width}; }

    template <class Op> constexpr Bits &combine(const Bits &o, Op op = {}) {
        for (unsigned i = 0; W & w : words)
            w = op(w, o.words[i++]);
        return *this;
    }

    template <unsigned S, Word V> friend constexpr unsigned population(const Bits<S, V> &);
};

template <unsigned S, Word V> constexpr unsigned population(const Bits<S, V> &bits) {
    unsigned n = 0;
    for (V w : bits.words)
        for (; w; w &= w - 1)
            ++n;
    return n;
}

template <class T = void> struct Xor {
    constexpr T operator()(T a, T b) const { return a ^ b; }
};

template <> struct Xor<> {
    constexpr auto operator()(auto a, auto b) const { return a ^ b; }
};

template <unsigned Size, class W> constexpr u64 sieve(u64 seed) {
    Bits<Size, W> composite, noise;
    for (unsigned p = 2; p * p < Size; ++p)
        if (!composite[p])
            for (unsigned m = p * p; m < Size; m += p)
                composite[m] = true;
    for (unsigned i = 0; i < Size; ++i)
        noise[i] = seed >> i % 31 & 1;
    u64 before = population(composite);
    return before * 1000 + population(composite.template combine<Xor<>>(noise)) + sizeof noise;
}

template <unsigned... Sizes> constexpr u64 dispatch(u64 which, u64 seed) {
    constexpr u64 (*table[])(u64) = {sieve<Sizes, unsigned char>...,
                                     &sieve<Sizes * 2, unsigned>...};
    return table[which % (2 * sizeof...(Sizes))](seed);
}

constexpr u64 run(u64 seed) {
    u64 hash = 0;
    for (u64 i = 0; i < 6; ++i)
        hash = hash * 100003 + dispatch<9, 64, 130>(seed + i, seed * 77);
    return hash;
}

// A number-theoretic transform, with 128-bit products and checked overflow.
using u64 = unsigned long long;
using u128 = unsigned __int128;
constexpr u64 prime = 0xffffffff00000001;

struct Residue {
    u64 v;

    constexpr Residue operator*(Residue o) const { return {u64(u128(v) * o.v % prime)}; }

    constexpr Residue operator+(Residue o) const {
        u64 sum = 0;
        bool wrapped = __builtin_add_overflow(v, o.v, &sum);
        return {wrapped || sum >= prime ? sum - prime : sum};
    }

    constexpr Residue operator-(Residue o) const { return *this + Residue{o.v ? prime - o.v : 0}; }
};

constexpr Residue power(Residue base, u64 n) {
    return !n ? Residue{1} : n & 1 ? base * power(base, n - 1) : power(base * base, n / 2);
}

constexpr int bits = 5, size = 1 << bits;
constexpr Residue unity = power({7}, (prime - 1) / size);
static_assert(power(unity, size).v == 1 && power(unity, size / 2).v == prime - 1);

constexpr void transform(Residue *a, Residue root) {
    for (unsigned i = 1, j = 0; i < size; ++i) {
        unsigned bit = size >> 1;
        for (; j & bit; bit >>= 1)
            j ^= bit;
        if (j ^= bit; i < j) {
            Residue t = a[i];
            a[i] = a[j];
            a[j] = t;
        }
    }
    for (int half = 1; half < size; half <<= 1) {
        const Residue step = power(root, size >> (32 - __builtin_clz(half)));
        for (Residue *block = a; block != a + size; block += 2 * half) {
            Residue w{1};
            for (int k = 0; k < half; ++k, w = w * step) {
                auto even = block[k], odd = block[k + half] * w;
                block[k] = even + odd;
                block[k + half] = even - odd;
            }
        }
    }
}

constexpr u64 run(u64 seed) {
    Residue a[size]{};
    for (int i = 0; i < size / 2; ++i)
        a[i].v = (seed + i) * (seed ^ i) % prime;
    transform(a, unity);
    for (auto &&x : a)
        x = x * x;
    transform(a, power(unity, prime - 2));
    Residue hash{}, scale = power({size}, prime - 2);
    for (Residue x : a)
        hash = hash * Residue{1 << 20} + x * scale;
    return hash.v;
}

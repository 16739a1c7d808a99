// Arbitrary-precision arithmetic over a heap buffer, with the rule of five.
using u64 = unsigned long long;

class Big {
    unsigned *limbs = nullptr;
    int size = 0;

    constexpr void grow(int to) {
        auto *fresh = new unsigned[to]();
        for (int i = 0; i < size; ++i)
            fresh[i] = limbs[i];
        delete[] limbs;
        limbs = fresh;
        size = to;
    }

public:
    constexpr Big(u64 value = 0) {
        grow(2);
        limbs[0] = unsigned(value);
        limbs[1] = unsigned(value >> 32);
    }

    constexpr Big(const Big &other) {
        grow(other.size);
        for (int i = 0; i < size; ++i)
            limbs[i] = other.limbs[i];
    }

    constexpr Big(Big &&other) noexcept : limbs(other.limbs), size(other.size) {
        other.limbs = nullptr;
        other.size = 0;
    }

    constexpr Big &operator=(Big other) noexcept {
        auto *l = limbs;
        int s = size;
        limbs = other.limbs;
        size = other.size;
        other.limbs = l;
        other.size = s;
        return *this;
    }

    constexpr ~Big() { delete[] limbs; }

    constexpr unsigned operator[](int i) const { return i < size ? limbs[i] : 0; }

    friend constexpr Big operator+(const Big &a, const Big &b) {
        Big sum;
        sum.grow((a.size > b.size ? a.size : b.size) + 1);
        u64 carry = 0;
        for (int i = 0; i < sum.size; ++i) {
            carry += u64(a[i]) + b[i];
            sum.limbs[i] = unsigned(carry);
            carry >>= 32;
        }
        while (sum.size > 2 && !sum.limbs[sum.size - 1])
            --sum.size;
        return sum;
    }

    friend constexpr Big operator*(const Big &a, const Big &b) {
        Big product;
        product.grow(a.size + b.size);
        for (int i = 0; i < a.size; ++i) {
            u64 carry = 0;
            for (int j = 0; j < b.size || carry; ++j) {
                carry += u64(a[i]) * b[j] + product.limbs[i + j];
                product.limbs[i + j] = unsigned(carry);
                carry >>= 32;
            }
        }
        return product;
    }

    constexpr u64 operator%(u64 modulus) const {
        unsigned __int128 rest = 0;
        for (int i = size; i-- > 0;)
            rest = (rest << 32 | limbs[i]) % modulus;
        return u64(rest);
    }
};

constexpr u64 run(u64 seed) {
    Big a = seed, b = 1, factorial;
    factorial = 1;
    for (int i = 1; i <= 40; ++i) {
        Big next = a + b;
        a = static_cast<Big &&>(b);
        b = next;
        factorial = factorial * i;
    }
    return (b * factorial + 7) % 0xfffffffffffffffbULL;
}

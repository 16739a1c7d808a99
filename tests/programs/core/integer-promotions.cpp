// Mixed-width arithmetic, where every result depends on the usual conversions.
using u64 = unsigned long long;

struct Mixer {
    u64 state;

    constexpr Mixer &operator<<(__int128 v) {
        state = (state ^ u64(v) ^ u64(v >> 64)) * 0x100000001b3;
        return *this;
    }
};

enum Small : unsigned char { low = 1, high = 200 };

enum Wide { negative = -5, large = 1LL << 40 };

constexpr void narrow(Mixer &out, u64 bits) {
    signed char c = (signed char)bits;
    unsigned char uc = bits >> 8;
    short s = short(bits >> 16);
    unsigned short us = bits >> 32;
    out << c + uc << c * s << (uc << 7) << (c >> 2) << ~uc << -us << s / (uc | 1) << s % (c | 1);
    c += 200;
    uc -= 300;
    s *= 7;
    us <<= 3;
    ++c;
    uc--;
    out << c << uc << s << us << (c < uc) << (s < 1u) << (us > -1) << (c ? s : 1u);
}

constexpr void wide(Mixer &out, u64 bits) {
    int i = int(bits);
    unsigned u = bits >> 20;
    long l = long(bits) >> 9;
    out << i + u << l + u << (i < u) << (l < u) << l / (i | 1) << u % (i | 1)
        << (unsigned __int128)bits * bits << __int128(l) * i / 3;
    i /= 2.5;
    u *= 0.25f;
    l %= 1000u;
    out << i << u << l;
}

constexpr void characters(Mixer &out, u64 bits) {
    char16_t a = bits;
    char32_t b = bits;
    wchar_t w = wchar_t(bits >> 40);
    char8_t e = bits;
    bool flag = bits & 4;
    flag |= bits & 8;
    out << a - 70000 << b - 1 << w * 2 << e + flag << sizeof(a + b) << sizeof(+e) << high * low
        << large + negative << 'ab' << u8'z' << U'\U0001F600';
}

constexpr u64 run(u64 seed) {
    Mixer out{seed};
    for (int round = 0; round < 20; ++round) {
        narrow(out, out.state * 0x9e3779b97f4a7c15);
        wide(out, out.state);
        characters(out, out.state >> 3);
    }
    return out.state;
}

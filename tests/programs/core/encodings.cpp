// Text in every encoding, converted to UTF-8 and back.
using u64 = unsigned long long;

struct Bytes {
    char8_t data[96];
    int size = 0;

    constexpr void operator()(unsigned byte) { data[size++] = char8_t(byte); }
};

constexpr void encode(Bytes &put, char32_t c) {
    if (c < 0x80) return put(c);
    int extra = c < 0x800 ? 1 : c < 0x1'0000 ? 2 : 3;
    put(0xFF80 >> extra | c >> 6 * extra);
    while (extra--)
        put(0b1000'0000 | (c >> 6 * extra & 077));
}

constexpr void append(Bytes &out, const char32_t *text) {
    while (*text)
        encode(out, *text++);
}

constexpr void append(Bytes &out, const wchar_t *text) {
    while (*text)
        encode(out, *text++);
}

constexpr void append(Bytes &out, const char8_t *text) {
    while (*text)
        out(*text++);
}

constexpr void append(Bytes &out, const char *text) {
    while (*text)
        out(*text++ & 255);
}

constexpr void append(Bytes &out, const char16_t *text) {
    for (; *text; ++text) {
        char32_t c = *text;
        if ((c & 0xFC00) == 0xD800) c = 0x10000 + ((c & 0x3FF) << 10) + (*++text & 0x3FF);
        encode(out, c);
    }
}

constexpr char32_t decode(const char8_t *&at) {
    char32_t c = *at++;
    int extra = c >= 0xF0 ? 3 : c >= 0xE0 ? 2 : c >= 0xC0;
    if (extra) c &= 0x3F >> extra;
    for (; extra; --extra)
        c = c << 6 | (*at++ & 0x3F);
    return c;
}

constexpr u64 run(u64 seed) {
    Bytes bytes;
    append(bytes, u"añ€😀");
    append(bytes, U"\u4e16"
                  "界\x1F30D");
    append(bytes, L"Ж\t\101");
    append(bytes, u8R"x(é\n")x");
    append(bytes, "\u00fc\?\\");
    encode(bytes, char32_t(seed % 0xD000 + 1));
    u64 hash = sizeof(u"😀") + sizeof(L"ab");
    for (const char8_t *at = bytes.data; at < bytes.data + bytes.size;)
        hash = hash * 0x110001 + decode(at);
    return hash;
}

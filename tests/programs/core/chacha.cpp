// A stream cipher's rounds on words and bytes.
using u32 = unsigned;
using u64 = unsigned long long;

struct Block {
    u32 words[16];
};

struct Bytes {
    unsigned char at[sizeof(Block)];
};

[[nodiscard]] inline constexpr u32 rotate(u32 v, int by) { return v << by | v >> (32 - by); }

constexpr void quarter(u32 &a, u32 &b, u32 &c, u32 &d) {
    a += b;
    d = rotate(d ^ a, 16);
    c += d;
    b = rotate(b ^ c, 12);
    a += b;
    d = rotate(d ^ a, 8);
    c += d;
    b = rotate(b ^ c, 7);
}

constexpr Block shuffle(const Block &input) {
    Block output(input);
    u32(&w)[16] = output.words;
    for (auto round = 0u; round < 20; ++round) {
        const u32 skew = round & 1;
        for (u32 i = 0; i < 4; ++i)
            quarter(w[i], w[4 + (i + skew) % 4], w[8 + (i + 2 * skew) % 4],
                    w[12 + (i + 3 * skew) % 4]);
    }
    for (int i = 16; i-- > 0;)
        w[i] += input.words[i];
    return output;
}

constexpr u32 load(const char (&text)[5]) {
    u32 word = 0;
    for (int i = 3; i >= 0; --i)
        word = word << 8 | text[i];
    return word;
}

constexpr u64 run(u64 seed) {
    Block state = {load("expa"), load("nd 3"), load("2-by"),
                   load("te k"), u32(seed),    u32(seed >> 32)};
    char message[100] = "attack at dawn";
    Bytes stream{};
    u64 hash = 0;
    for (u64 i = 0; i < sizeof message; ++i) {
        if (i % 64 == 0) {
            ++state.words[12];
            stream = __builtin_bit_cast(Bytes, shuffle(state));
        }
        message[i] ^= stream.at[i % 64];
        hash = __builtin_bswap64(hash) * 5 + message[i];
    }
    return hash;
}

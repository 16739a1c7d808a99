// Array elements by reference, and bytes: ChaCha blocks and base64.
#ifndef N
#define N 700
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

constexpr unsigned rotate(unsigned x, int by) { return x << by | x >> (32 - by); }
constexpr void quarter(unsigned& a, unsigned& b, unsigned& c, unsigned& d) {
  a += b, d = rotate(d ^ a, 16), c += d, b = rotate(b ^ c, 12);
  a += b, d = rotate(d ^ a, 8), c += d, b = rotate(b ^ c, 7);
}
struct Block { unsigned words[16]; };
struct Bytes { unsigned char bytes[64]; };
constexpr Block scramble(const Block& input) {
  Block block = input;
  unsigned* x = block.words;
  for (int round = 0; round < 10; ++round) {
    for (int i = 0; i < 4; ++i) quarter(x[i], x[4 + i], x[8 + i], x[12 + i]);
    for (int i = 0; i < 4; ++i) quarter(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
  }
  for (int i = 0; i < 16; ++i) x[i] += input.words[i];
  return block;
}
constexpr char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr u64 run(u64 seed) {
  Block key{};
  for (unsigned& word : key.words) word = unsigned(next(seed));
  u64 sum = 0;
  for (int i = 0; i < N; ++i, ++key.words[12]) {
    auto stream = __builtin_bit_cast(Bytes, scramble(key));
    char text[84], *out = text;
    for (const unsigned char* in = stream.bytes; in < stream.bytes + 63; in += 3)
      for (int shift = 18; shift >= 0; shift -= 6) *out++ = alphabet[(in[0] << 16 | in[1] << 8 | in[2]) >> shift & 63];
    for (char c : text) sum = sum * 131 + c;
  }
  return sum;
}

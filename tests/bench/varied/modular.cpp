// 128-bit products: Miller-Rabin on random numbers.
#ifndef N
#define N 250
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

constexpr u64 multiply(u64 a, u64 b, u64 modulus) { return u64((unsigned __int128)a * b % modulus); }
constexpr u64 mix(u64 a, u64 b) {
  unsigned __int128 product = (unsigned __int128)a * b;
  return u64(product) ^ u64(product >> 64);
}
constexpr u64 power(u64 base, u64 exponent, u64 modulus) {
  u64 result = 1;
  for (; exponent; exponent >>= 1, base = multiply(base, base, modulus))
    if (exponent & 1) result = multiply(result, base, modulus);
  return result;
}

constexpr u64 run(u64 seed) {
  constexpr u64 witnesses[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  u64 sum = 0;
  for (int i = 0; i < N; ++i) {
    u64 candidate = next(seed) << 30 | 41;
    for (u64 witness : witnesses) sum = mix(sum + power(witness, candidate / 2, candidate), 0x9e3779b97f4a7c15);
  }
  return sum;
}

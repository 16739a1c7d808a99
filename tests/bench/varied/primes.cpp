// 128-bit products and bit builtins: Miller-Rabin and binary GCD on N odd numbers.
#ifndef N
#define N 2500
#endif

using u64 = unsigned long long;
using u128 = unsigned __int128;

constexpr u64 multiply(u64 a, u64 b, u64 modulus) { return static_cast<u128>(a) * b % modulus; }

constexpr u64 power(u64 base, u64 exponent, u64 modulus) {
  u64 result = 1;
  for (; exponent; exponent >>= 1, base = multiply(base, base, modulus))
    if (exponent & 1) result = multiply(result, base, modulus);
  return result;
}

constexpr bool is_prime(u64 n) {
  int twos = __builtin_ctzll(n - 1);
  const u64 witnesses[] = {2, 325, 9375, 28178, 450775, 9780504, 1795265022};
  for (u64 witness : witnesses) {
    u64 x = power(witness % n, (n - 1) >> twos, n);
    bool passes = x <= 1 || x == n - 1;
    for (int i = 1; i < twos && !passes; ++i) passes = (x = multiply(x, x, n)) == n - 1;
    if (!passes) return false;
  }
  return true;
}

constexpr u64 gcd(u64 a, u64 b) {
  int shared = __builtin_ctzll(a | b);
  a >>= __builtin_ctzll(a);
  while (b) {
    b >>= __builtin_ctzll(b);
    u64 smaller = a < b ? a : b;
    b = (a < b ? b : a) - smaller;
    a = smaller;
  }
  return a << shared;
}

constexpr u64 fold(u64 a, u64 b) {
  u128 product = static_cast<u128>(a) * b;
  return static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
}

constexpr unsigned long long run(unsigned long long seed) {
  u64 sum = seed;
  for (int round = 0; round < N; ++round) {
    u64 n = fold(sum + round, 0x9e3779b97f4a7c15ULL) >> 2 | 1025;
    u64 product = 0;
    sum = fold(sum ^ n, 0xbf58476d1ce4e5b9ULL) + is_prime(n) + gcd(n, sum | 2);
    sum += __builtin_popcountll(n) + __builtin_clzll(n) + __builtin_mul_overflow(n, sum >> 60, &product);
    sum ^= product;
  }
  return sum;
}

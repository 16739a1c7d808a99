// Operators on a small class: a complex FFT, there and back.
#ifndef N
#define N 24
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Complex {
  double re = 0, im = 0;
  constexpr Complex& operator+=(const Complex& z) { return re += z.re, im += z.im, *this; }
  constexpr Complex& operator*=(const Complex& z) { return *this = {re * z.re - im * z.im, re * z.im + im * z.re}; }
  constexpr Complex operator-() const { return {-re, -im}; }
  friend constexpr Complex operator+(Complex a, const Complex& b) { return a += b; }
  friend constexpr Complex operator-(const Complex& a, const Complex& b) { return a + -b; }
  friend constexpr Complex operator*(Complex a, const Complex& b) { return a *= b; }
};
constexpr Complex turn(double angle) {
  Complex sum, term{1, 0};
  for (int k = 1; k < 30; ++k) sum += term, term *= {0, angle / k};
  return sum;
}
constexpr void transform(Complex* data, int size, int sign) {
  for (int i = 1, j = 0; i < size; ++i) {
    int bit = size >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    if (i < (j ^= bit)) {
      Complex saved = data[i];
      data[i] = data[j], data[j] = saved;
    }
  }
  for (int half = 1; half < size; half *= 2) {
    Complex step = turn(sign * 3.141592653589793 / half);
    for (Complex* block = data; block != data + size; block += 2 * half) {
      Complex factor{1, 0};
      for (int k = 0; k < half; ++k, factor *= step) {
        Complex even = block[k], odd = block[k + half] * factor;
        block[k] = even + odd, block[k + half] = even - odd;
      }
    }
  }
}

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    Complex data[256];
    for (Complex& z : data) z.re = double(next(seed) % 1000);
    transform(data, 256, 1);
    transform(data, 256, -1);
    for (const Complex& z : data) sum = sum * 3 + u64(z.re / 256 + 0.5);
  }
  return sum;
}

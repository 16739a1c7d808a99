// A class that owns limbs on the heap: products and decimal digits.
#ifndef N
#define N 30
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

class Big {
public:
  constexpr explicit Big(unsigned value, int size = 1) : limbs_(new unsigned[size]{value}), size_(size) {}
  constexpr Big(const Big& other) : limbs_(new unsigned[other.size_]), size_(other.size_) {
    for (int i = 0; i < size_; ++i) limbs_[i] = other.limbs_[i];
  }
  constexpr Big& operator=(Big other) {
    unsigned* old = limbs_;
    limbs_ = other.limbs_, size_ = other.size_, other.limbs_ = old;
    return *this;
  }
  constexpr ~Big() { delete[] limbs_; }
  friend constexpr Big operator*(const Big& a, const Big& b) {
    Big product(0, a.size_ + b.size_);
    for (int i = 0; i < a.size_; ++i) {
      u64 carry = 0;
      for (int j = 0; j < b.size_; ++j) {
        carry += u64(a.limbs_[i]) * b.limbs_[j] + product.limbs_[i + j];
        product.limbs_[i + j] = unsigned(carry);
        carry >>= 32;
      }
      product.limbs_[i + b.size_] = unsigned(carry);
    }
    product.trim();
    return product;
  }
  constexpr unsigned divide(unsigned by) {
    u64 rest = 0;
    for (int i = size_; i--;) {
      rest = rest << 32 | limbs_[i];
      limbs_[i] = unsigned(rest / by);
      rest %= by;
    }
    trim();
    return unsigned(rest);
  }
  constexpr explicit operator bool() const { return size_ > 1 || limbs_[0]; }

private:
  constexpr void trim() {
    while (size_ > 1 && !limbs_[size_ - 1]) --size_;
  }
  unsigned* limbs_;
  int size_;
};

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    Big value(1);
    for (int i = 0; i < 60; ++i) value = value * Big(unsigned(next(seed)) | 1);
    value = value * value;
    while (value) sum = sum * 31 + value.divide(1000000000);
  }
  return sum;
}

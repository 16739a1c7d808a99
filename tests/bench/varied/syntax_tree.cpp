// Virtual calls on the heap: builds, folds and evaluates expression trees.
#ifndef N
#define N 100
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Expr {
  constexpr virtual ~Expr() = default;
  constexpr virtual u64 value(u64 x) const = 0;
  constexpr virtual Expr* folded() const = 0;
};
struct Number final : Expr {
  u64 number;
  constexpr explicit Number(u64 number) : number(number) {}
  constexpr ~Number() override {}
  constexpr u64 value(u64) const override { return number; }
  constexpr Number* folded() const override { return new Number(*this); }
};
struct Variable final : Expr {
  constexpr ~Variable() override {}
  constexpr u64 value(u64 x) const override { return x; }
  constexpr Variable* folded() const override { return new Variable; }
};
template <class Operation> struct Binary final : Expr {
  Expr *left, *right;
  constexpr Binary(Expr* left, Expr* right) : left(left), right(right) {}
  constexpr ~Binary() override { delete left, delete right; }
  constexpr u64 value(u64 x) const override { return Operation{}(left->value(x), right->value(x)); }
  constexpr Expr* folded() const override {
    Expr* copy = new Binary(left->folded(), right->folded());
    auto* self = static_cast<Binary*>(copy);
    if (!dynamic_cast<Number*>(self->left) || !dynamic_cast<Number*>(self->right)) return copy;
    u64 result = copy->value(0);
    delete copy;
    return new Number(result);
  }
};
using Add = decltype([](u64 a, u64 b) { return a + b; });
using Multiply = decltype([](u64 a, u64 b) { return a * (b | 1); });

constexpr Expr* grow(u64& seed, int depth) {
  if (!depth) return next(seed) % 3 ? (Expr*)new Number(next(seed)) : new Variable;
  Expr* left = grow(seed, depth - 1);
  Expr* right = grow(seed, depth - 1);
  if (next(seed) & 1) return new Binary<Add>(left, right);
  return new Binary<Multiply>(left, right);
}

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    Expr *tree = grow(seed, 7), *folded = tree->folded();
    for (int i = 0; i < 3; ++i) sum += folded->value(sum);
    delete tree;
    delete folded;
  }
  return sum;
}

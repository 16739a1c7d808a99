//== lambda-body-redeclares-capture
auto next = [count = 0] {
  int count = 1; // error: ill-formed
  return count;
};

//== init-capture-in-noexcept-of-generic-lambda
constexpr auto scale = [by = 3](auto n) noexcept(noexcept(by * n)) { return by * n; };
static_assert(noexcept(scale(2)) && scale(2) == 6);

//== lambda-body-hides-simple-capture
constexpr int run(int count) {
  return [count, total = 1] { int count = 2; { int total = 3; count += total; } return count + total; }();
}
static_assert(run(0) == 6);

//== capture-is-template-parameter
void run(int count) { [count]<class count>() {}; } // error: ill-formed

//== anonymous-union-member-is-not-captured
void run() {
  union { int number; };
  [&] { return number; }; // error: ill-formed
}

//== variable-length-array-is-not-copied
void run(int count) {
  int values[count];
  [&values] { return values[0]; };
  [values] {}; // error: ill-formed
}

//== ellipsis-in-capture
template <class... T> void copy(T... values) { [copies = values...] {}; } // error: ill-formed
template <class... T> void name(T... values) { [...values] {}; } // error: ill-formed
void run() { copy(1), name(1); }

//== mutable-lambda-without-implicit-object
auto first = []() mutable static {}; // error: ill-formed
auto second = [](this auto) mutable {}; // error: ill-formed
auto third = [](decltype(auto) value) {}; // error: ill-formed

//== conversion-of-generic-lambda-is-named
constexpr auto twice = [](auto value) { return 2 * value; };
using Unary = int(int);
static_assert(twice.operator Unary *()(3) == 6);

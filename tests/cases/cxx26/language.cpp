//== binding-pack-in-the-middle -std=c++26
struct Five { int a, b, c, d, e; };
template <class T> constexpr int weigh(T t) { auto [first, ...middle, last] = t; return first * 1000 + (0 + ... + middle) * 10 + last + sizeof...(middle) * 10000; }
constexpr int pair[2] = {1, 2};
static_assert(weigh(Five{1, 2, 3, 4, 5}) == 31095 && weigh<const int(&)[2]>(pair) == 1002);

//== binding-pack-of-a-tuple -std=c++26
#include <tuple>
template <class T> constexpr auto bump(T t) { auto &[...all] = t; (++all, ...); return all...[1] * [&] { return (all + ...); }(); }
template <class> constexpr int plain() { auto [...x] = std::tuple(1, 2L); static_assert(__is_same(decltype(x...[1]), long)); return (x + ...); }
static_assert(bump(std::tuple(1, 2, 3)) == 27 && plain<void>() == 3);

//== binding-pack-needs-a-template -std=c++26
struct P { int a, b; };
void f() { auto [...x] = P{}; } // error: ill-formed
template <class T> void g() { auto [a, b, c, ...x] = T{}; } // error: ill-formed
template void g<P>();

//== binding-condition-is-tested-before-get -std=c++26
#include <utility>
struct Result { int *log; constexpr explicit operator bool() const { *log = *log * 10 + 1; return true; } template <int> constexpr int get() const { return *log = *log * 10 + 2; } };
template <> struct std::tuple_size<Result> { static constexpr int value = 1; };
template <> struct std::tuple_element<0, Result> { using type = int; };
constexpr int run() { int log = 0; if (auto [n] = Result{&log}) return n; return 0; }
static_assert(run() == 12);

//== binding-as-a-switch-condition -std=c++26
struct Tagged { int tag, value; constexpr operator int() const { return tag; } };
constexpr int run(Tagged t) { switch (auto [tag, value [[maybe_unused]]] = t) { case 1: return value; default: return -tag; } }
static_assert(run({1, 7}) == 7 && run({3, 7}) == -3);

//== constexpr-bindings -std=c++26
struct P { int a, b; };
constexpr auto [x, y] = P{1, 2};
constexpr int f() { constexpr auto [c, d] = P{3, 4}; static_assert(c + d == 7); return c; }
static_assert(x + y + f() == 6);

//== pack-indexing-everywhere -std=c++26
template <class... T> struct Last : T...[sizeof...(T) - 1] { using First = T...[0]; constexpr Last() : T...[sizeof...(T) - 1]{5} {} static constexpr int k = T...[0]::k; };
struct A { static constexpr int k = 2; };
struct B { int n; };
constexpr decltype(auto) second(auto &&...x) { return (x...[1]); }
template <int... I> constexpr int pick(auto... x) { return (0 + ... + x...[I]); }
template <class... T> constexpr void kill(T *...p) { p...[0]->~T...[0](); }
static_assert(Last<A, B>().n == 5 && Last<A, B>::k == 2 && second(1, 2, 3) == 2 && pick<2, 2, 0>(1, 10, 100) == 201);

//== references-to-unknown-objects -std=c++26
template <class T, int N> constexpr int length(T (&)[N]) { return N; }
struct Poly { constexpr virtual int f() const { return 1; } static constexpr int k = 3; int n; void g() { static_assert(this->k == 3 && &n == &n); } };
void f(int (&cells)[4], Poly &p, int (*ptr)[4]) {
  static_assert(length(cells) == 4 && p.k == 3);
  constexpr int a = p.f(); // error: not-constant
  constexpr int b = length(*ptr); // error: not-constant
}

//== computed-message-is-shown -std=c++26
#include <string_view>
static_assert(true, std::string_view("unused"));
static_assert(false, std::string_view("computed")); // error: static-assert
static_assert(true, 42); // error: ill-formed

//== placement-new-of-arrays-and-const -std=c++26
#include <new>
struct C { const int n; };
constexpr int run() {
  int cells[3] = {};
  int *p = new (cells) int[3]{1, 2};
  C c{1};
  new (&c) C{4};
  int grid[2][2] = {};
  new (&grid[1]) int[2]{5, 6};
  return p[1] + p[2] + c.n + grid[1][1];
}
static_assert(run() == 12);
constexpr int too_many() { int cells[3]; new (cells) int[4]; return 1; }
constexpr int on_const() { const int n = 1; new (const_cast<int *>(&n)) int(2); return 1; }
constexpr int a = too_many(); // error: cast|bounds|not-constant
constexpr int b = on_const(); // error: const

//== placement-new-that-throws-leaves-nothing-alive -std=c++26
#include <new>
struct S { int n = 1; constexpr S(bool fail) { if (fail) throw 0; } };
constexpr int run(bool again) { S s(false); try { new (&s) S(true); } catch (int) {} if (again) new (&s) S(false); return s.n; }
static_assert(run(true) == 1);
constexpr int bad = run(false); // error: lifetime

//== embedded-bytes -std=c++26
constexpr unsigned char head[] = {
#embed __FILE__ limit(2) prefix(1, ) suffix(, 2)
};
constexpr int none[] = {
#embed __FILE__ limit(0) prefix(9, ) if_empty(5)
};
struct Two { int a; long b; };
constexpr Two two = {
#embed __FILE__ limit(2)
};
constexpr int add(int a, int b) { return a + b; }
template <int... N> constexpr int count = sizeof...(N);
constexpr int sum = add(
#embed __FILE__ limit(2)
);
constexpr int three = count<
#embed __FILE__ limit(3)
>;
constexpr int edges[] = {-
#embed __FILE__ limit(2)
+ 1};
constexpr int last = (
#embed __FILE__ limit(2)
);
#if __has_embed(__FILE__) != __STDC_EMBED_FOUND__ || __has_embed("absent") || __has_embed(__FILE__ limit(0)) != __STDC_EMBED_EMPTY__ || __has_embed(__FILE__ no::such)
#error
#endif
static_assert(sizeof head == 4 && head[3] == 2 && none[0] == 5 && two.b == head[2] && sum == head[1] + head[2] && three == 3 && last == head[2] && edges[0] == -head[1] && edges[1] == head[2] + 1);

//== embedded-bytes-in-containers -std=c++26
#include <array>
#include <initializer_list>
#include <vector>
constexpr std::array<unsigned char, 8> bytes = {
#embed __FILE__ limit(6)
};
constexpr char grid[2][3] = {
#embed __FILE__ limit(5)
};
constexpr std::initializer_list<double> reals = {
#embed __FILE__ limit(4)
};
constexpr auto size = std::vector<int>{
#embed __FILE__ limit(7)
}.size();
static_assert(bytes[6] == 0 && grid[1][1] == bytes[4] && reals.begin()[3] == bytes[3] && size == 7);

//== embedded-bytes-overflow-the-array -std=c++26
constexpr char two[2] = {
#embed __FILE__ limit(3) // error: ill-formed
};

//== erroneous-values-are-not-constant -std=c++26
constexpr int f() { int n [[indeterminate]]; int m; return m; }
constexpr int bad = f(); // error: uninitialized

//== virtual-base-layouts -std=c++26
struct Empty {};
struct Near { virtual void f(); };
struct A : virtual Near, virtual Empty { char c; };
struct B : virtual Near { int n; };
struct C : A, B, virtual Empty {};
static_assert(sizeof(A) == 16 && sizeof(B) == 16 && sizeof(C) == 32);

//== virtual-bases-in-arrays-and-assignment -std=c++26
struct Top { int n = 0; constexpr Top &operator=(const Top &o) { n = o.n; return *this; } bool operator==(const Top &) const = default; };
struct L : virtual Top { int l = 1; bool operator==(const L &) const = default; };
struct R : virtual Top { int r = 2; bool operator==(const R &) const = default; };
struct D : L, R { bool operator==(const D &) const = default; };
constexpr int run() {
  D all[2][2];
  R &r = all[1][1];
  r.n = 5;
  all[0][1] = all[1][1];
  R sliced = r;
  int Top::*member = &Top::n;
  D *many = new D[3]();
  many[2].*member = 1;
  int n = static_cast<L *>(many + 2)->n;
  delete[] many;
  return all[0][1].n * 100 + sliced.n * 10 + n + (all[0][1] == all[1][0]);
}
static_assert(run() == 551);

//== virtual-base-of-an-unknown-object -std=c++26
struct Top { static constexpr int k = 1; constexpr int f() const { return 2; } };
struct L : virtual Top {};
void f(L &l) { constexpr int n = l.f(); } // error: not-constant

//== virtual-base-of-a-dead-object -std=c++26
struct Top { int n = 1; };
struct L : virtual Top { constexpr ~L() {} };
constexpr bool run() { L *l = new L; l->~L(); Top *t = l; return t; }
constexpr bool bad = run(); // error: lifetime

//== exception-through-the-library -std=c++26
#include <algorithm>
#include <memory>
#include <string>
#include <vector>
struct Fussy { int n; constexpr Fussy(int n) : n(n) {} constexpr Fussy(const Fussy &o) : n(o.n) { if (n == 3) throw std::string("a rather long complaint about three"); } };
constexpr int run() {
  std::vector<Fussy> all;
  try {
    for (int i = 0; i < 9; ++i) all.emplace_back(i);
  } catch (const std::string &s) {
    return all.size() * 100 + s.size();
  }
  return 0;
}
static_assert(run() == 435);

//== lattice-of-virtual-bases -std=c++26
template <int N> struct Level;
template <> struct Level<0> { int n = 1; constexpr virtual int depth() const { return 0; } constexpr operator int() const { return n; } protected: int p = 2; };
template <int N> struct Left : virtual Level<N - 1> {};
template <int N> struct Right : virtual Level<N - 1> {};
template <int N> struct Level : Left<N>, Right<N> { constexpr int depth() const override { return N + this->p - 2; } };
struct Other : Level<1> {};
constexpr Level<40> deep;
constexpr const Level<0> &root = deep;
constexpr int caught() { try { throw deep; } catch (const Level<0> &e) { return e.depth(); } }
static_assert(dynamic_cast<const Right<1> *>(&root) && !dynamic_cast<const Other *>(&root) && deep + 1 == 2 && caught() == 40);

//== walks-of-a-lattice-end -std=c++26
template <int N> struct Level;
template <> struct Level<0> { int n = 1; Level() = default; constexpr Level(int n) : n(n) {} };
template <int N> struct Left : virtual Level<N - 1> { using Level<N - 1>::Level; };
template <int N> struct Right : virtual Level<N - 1> { using Level<N - 1>::Level; };
template <int N> struct Level : Left<N>, Right<N> {};
template <Level<40> Whole> constexpr int root_of = Whole.n;
template <class T> struct Unrelated {};
template <class T> void take(Unrelated<T>);
constexpr int first() { constexpr Level<40> deep; auto &[n] = deep; return n; }
static_assert(first() == 1 && root_of<Level<40>{}> == 1);
void deduce() { take(Level<40>()); } // error: ill-formed
int misspelled = Level<40>().m;      // error: ill-formed

//== template-argument-with-a-virtual-base -std=c++26
struct Root { int n = 1; constexpr virtual int f() const { return 0; } };
struct Left : virtual Root {};
struct Right : virtual Root { int m = 2; constexpr int f() const override { return m; } };
struct Both : Left, Right { constexpr Both(int value) { n = value; } };
template <Both B> struct Tag { static constexpr int sum = B.n + static_cast<const Root &>(B).f(); };
static_assert(Tag<5>::sum == 7 && __is_same(Tag<5>, Tag<5>) && !__is_same(Tag<5>, Tag<6>));

//== no-longer-allowed -std=c++26
struct Later;
int a[2], b[2];
bool same = a == b; // error: ill-formed
void drop(Later *p) { delete p; } // error: ill-formed
const int &dangle() { return 1; } // error: ill-formed

//== construct-at-builds-an-array -std=c++26
#include <new>
namespace std { template <class T> constexpr void construct_at(T *at) { ::new (static_cast<void *>(at)) T[1](); } }
struct Five { int n = 5; };
constexpr int run() { int a[2] = {1, 2}; Five b[2] = {{1}, {2}}; std::construct_at(&a); std::construct_at(&b); return a[1] + b[1].n; }
static_assert(run() == 5);

//== assertion-message-of-the-largest-size -std=c++26
struct Endless {
    constexpr auto size() const { return ~0UL; }
    constexpr const char *data() const { return ""; }
};
static_assert(false, Endless{}); // error: not-constant

//== what-is-not-supported-is-named -std=c++26
constexpr auto mirror = ^^int;                   // error: unsupported
int spliced = [:some:];                          // error: unsupported
int positive(int n) pre(n > 0);                  // error: unsupported
void checked() { contract_assert(true); }        // error: unsupported
void each() { template for (int n : {1, 2}) {} } // error: unsupported
consteval {}                                     // error: unsupported

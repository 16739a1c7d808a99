//== keyword-combinations
static_assert(sizeof(long unsigned long int) == 8 && sizeof(short signed) == 2 && sizeof(double long) == 16);
typedef unsigned Word __attribute__((mode(DI)));
static_assert(__is_same(signed, int) && !__is_same(signed char, char) && __is_same(Word, unsigned long));

//== bad-keyword-combinations
short long a; // error: ill-formed
signed unsigned b; // error: ill-formed
unsigned float c; // error: ill-formed
long char d; // error: ill-formed
static extern int e; // error: ill-formed
mutable int f; // error: ill-formed
virtual void g(); // error: ill-formed
explicit void h(); // error: ill-formed
consteval int i = 1; // error: ill-formed
void j(static int); // error: ill-formed
void k() { constinit int l = 1; } // error: ill-formed

//== types-that-cannot-be-formed
int &*a; // error: ill-formed
extern int &b[2]; // error: ill-formed
extern void &c; // error: ill-formed
int d()[2]; // error: ill-formed
int e()(); // error: ill-formed
int f[2](); // error: ill-formed
int g[-1]; // error: ill-formed
extern int h[2][]; // error: ill-formed
void i(void, int); // error: ill-formed
void j; // error: ill-formed
int k() -> int; // error: ill-formed
void l() const; // error: ill-formed
int m[1ull << 62]; // error: ill-formed

//== declarators-and-adjusted-parameters
using Nothing = void;
using F = int(const int, char[3], void());
constexpr F f;
constexpr int f(int n, char *, void (*)()) { return n; }
constexpr int none(Nothing) { return 1; }
using R = int &;
static_assert(__is_same(const R &&, int &) && __is_same(int (*(*)[2])(int[]), int (*(*)[2])(int *)));
static_assert(f(3, nullptr, nullptr) + none() == 4);

//== default-arguments-accumulate
constexpr int f(int a, int b, int c = 3);
constexpr int f(int a, int b = 2, int c);
constexpr int f(int x, int y, int z) { return x * 100 + y * 10 + z; }
static_assert(f(1) == 123);

//== bad-function-redeclarations
int a(); long a(); // error: ill-formed
void b() {} void b() {} // error: ill-formed
void c(); static void c(); // error: ill-formed
int d(); constexpr int d(); // error: ill-formed
void e() noexcept; void e(); // error: ill-formed
void f(); void f() = delete; // error: ill-formed
void g(int = 1); void g(int = 1); // error: ill-formed
void h(int = 1, int); // error: ill-formed
void i(int x, int x); // error: ill-formed
extern "C" void j(int); extern "C" void j(long); // error: ill-formed
int k; void k(); // error: ill-formed
struct S { void m() const; void n(); };
void S::m() {} // error: ill-formed
void S::n(); // error: ill-formed
namespace N { void S::m() const {} } // error: ill-formed

//== bad-variable-redeclarations
int a; int a; // error: ill-formed
extern int b; long b; // error: ill-formed
extern int c[2]; int c[3]; // error: ill-formed
using D = int; using D = long; // error: ill-formed
struct E; using E = int; // error: ill-formed
namespace F {} int F; // error: ill-formed
enum { G }; enum { G }; // error: ill-formed
void h(int p) { int p; } // error: ill-formed
void i() { for (int n = 0;;) { int n; } } // error: ill-formed
void j() { int x; { int x; } extern int y; extern int y; }
struct S { static int v; };
int S::v; int S::v; // error: ill-formed
int S::w; // error: ill-formed

//== variables-that-need-initializers
int &a; // error: ill-formed
const int b; // error: ill-formed
constexpr int c; // error: ill-formed
auto d; // error: ill-formed
int e[]; // error: ill-formed
struct Incomplete;
extern Incomplete fine;
Incomplete f; // error: ill-formed
struct Abstract { virtual void m() = 0; };
Abstract g; // error: ill-formed
auto h = 1, i = 2.0; // error: ill-formed
auto j = j; // error: ill-formed
struct S { static int k = 1; }; // error: ill-formed

//== redeclared-variables-are-one-object
extern const int table[];
constexpr const int *first = table;
constexpr int table[] = {4, 5, 6};
namespace A { extern "C" const int shared; extern "C" constexpr int one(); }
namespace B { extern "C" const int shared = 8; extern "C" constexpr int one() { return 1; } }
int counter;
constexpr int *address() { extern int counter; return &counter; }
struct S { static constexpr int k = 2; static const int m = 3; };
constexpr int S::k;
const int S::m;
static_assert(first[2] == 6 && sizeof table == 12 && A::shared == 8 && A::one() == 1);
static_assert(address() == &counter && S::k + S::m == 5);

//== constancy-is-settled-at-the-definition
extern const int later;
const int early = later;
const int later = 1;
static_assert(later == 1);
static_assert(early == 1); // error: not-constant

//== locals-usable-in-constant-expressions
constexpr int global = 4;
constexpr int f(int n) {
    const int a = 2, b = a * 3;
    const int &r = global;
    constexpr int table[] = {a, b, r};
    static_assert(table[1] == 6 && table[2] == 4);
    const int varying = n;
    return table[varying];
}
static_assert(f(1) == 6);

//== locals-not-usable-in-constant-expressions
void f(int n) {
    const int a = n;
    const double d = 1;
    constexpr int k = 1;
    constexpr int b = a; // error: not-constant
    constexpr double e = d; // error: not-constant
    constexpr const int *p = &k; // error: not-constant
    constexpr const int &r = 1; // error: not-constant
    static constexpr const int &fine = 1;
}

//== static-locals
constexpr int f(int n) {
    static constexpr int table[] = {1, 2};
    static const int k = 3;
    if (n < 2) return table[n] + k;
    static int calls;
    return n;
}
static_assert(f(1) == 5);
static_assert(f(2) == 2); // error: not-constant

//== constinit
int runtime();
constinit int a = 1;
constinit int b = runtime(); // error: not-constant
constexpr int c = a; // error: not-constant

//== enumerator-types-and-values
enum Small { s0, s1 = 5, s2 };
enum Negative { n0 = -1, n1 };
enum Grows { g0 = 0x7fffffff, g1, g2 = sizeof(g0) };
enum Wide { w0 = -1, w1 = 0xffffffffu };
enum Own { c = 'a', size = sizeof(c) };
enum class Opaque : char;
enum class Opaque : char { x = 3 };
struct S { enum In : int; static const int k = 2; };
enum S::In : int { y = k };
enum __attribute__((packed)) Packed { p = 300 };
static_assert(__is_same(__underlying_type(Small), unsigned) && __is_same(__underlying_type(Negative), int));
static_assert(s2 == 6 && n1 == 0 && g1 == 0x80000000u && g2 == 4 && sizeof(Wide) == 8 && size == 1);
static_assert(int(Opaque::x) == 3 && S::y == 2 && sizeof(Packed) == 2);

//== bad-enumerations
enum A : unsigned char { a = 255, after }; // error: ill-formed
enum B : char { b = 1000 }; // error: ill-formed
enum C : float {}; // error: ill-formed
enum class D : int; enum class D : long; // error: ill-formed
enum E { e }; enum E { again }; // error: ill-formed
enum F { f = 1.5 }; // error: ill-formed
enum class G { g }; int n = g; // error: ill-formed
struct H {}; enum H h; // error: ill-formed

//== bad-operator-declarations
struct S {
    S operator/(); // error: ill-formed
    S operator!(S); // error: ill-formed
    static S operator+(S); // error: ill-formed
    S operator++(long); // error: ill-formed
    S operator-(int = 1); // error: ill-formed
    operator int(int); // error: ill-formed
    ~S(int); // error: ill-formed
    int operator new(unsigned long); // error: ill-formed
};
int operator+(int, int); // error: ill-formed
S &operator=(S &, int); // error: ill-formed
int operator""_x(int); // error: ill-formed

//== anonymous-union-variables
constexpr int f() {
    union { int n; struct { char a, b; }; };
    n = 3;
    int kept = n;
    a = 4;
    return kept + a;
}
static_assert(f() == 7);

//== bad-structured-bindings
struct Two { int a, b; };
struct Split : Two { int c; };
class Closed { int a; };
union U { int a; };
void f(Two two, Split split, Closed closed, U u) {
    auto [a] = two; // error: ill-formed
    auto [b, c, d] = split; // error: ill-formed
    auto [e] = closed; // error: ill-formed
    auto [g] = u; // error: ill-formed
    auto [h] = 1; // error: ill-formed
    auto [i, i] = two; // error: ill-formed
    const auto [j, k] = two;
    j = 1; // error: ill-formed
    a = b + c;
}

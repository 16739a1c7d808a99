//== rank-of-standard-conversions
constexpr int f(int) { return 1; }
constexpr int f(long) { return 2; }
constexpr int f(double) { return 3; }
constexpr int f(unsigned) { return 4; }
enum Small { small };
enum Big { big = 0x80000000 };
struct Bits { unsigned narrow : 3; unsigned full : 32; };
static_assert(f('a') == 1 && f(true) == 1 && f(1.0f) == 3 && f(small) == 1 && f(big) == 4);
static_assert(f(u'a') == 1 && f(U'a') == 4 && f(+Bits{}.narrow) == 1 && f(+Bits{}.full) == 4);
enum Fixed : char { fixed };
constexpr int g(char) { return 1; }
constexpr int g(int) { return 2; }
static_assert(g(fixed) == 1);
//== rank-along-a-hierarchy
struct A { int a; };
struct B : A {};
struct C : B {};
constexpr int p(const void *) { return 0; }
constexpr int p(const A *) { return 1; }
constexpr int p(const B *) { return 2; }
constexpr int q(bool) { return 0; }
constexpr int q(const void *) { return 1; }
constexpr int r(const A &) { return 1; }
constexpr int r(B) { return 2; }
constexpr int m(int B::*) { return 1; }
constexpr int m(int C::*) { return 2; }
constexpr C c{};
static_assert(p(&c) == 2 && q(&c) == 1 && r(c) == 2 && m(&A::a) == 1);
//== rank-of-reference-bindings
constexpr int f(int &) { return 1; }
constexpr int f(const int &) { return 2; }
constexpr int f(int &&) { return 3; }
constexpr int f(const int &&) { return 4; }
constexpr int g(void (&)()) { return 1; }
constexpr int g(void (&&)()) { return 2; }
constexpr int h(const int *) { return 1; }
constexpr int h(const volatile int *) { return 2; }
constexpr int k(int (&)[]) { return 1; }
constexpr int k(int (&)[2]) { return 2; }
void function();
constexpr bool test() {
    int i = 0, two[2]{}, three[3]{};
    const int c = 0;
    long l = 0;
    return f(i) == 1 && f(c) == 2 && f(0) == 3 && f(static_cast<const int &&>(c)) == 4 &&
           f(l) == 3 && g(function) == 1 && h(&i) == 1 && k(two) == 2 && k(three) == 1;
}
static_assert(test());
//== ref-qualified-members
struct S {
    constexpr int f() & { return 1; }
    constexpr int f() const & { return 2; }
    constexpr int f() && { return 3; }
    constexpr int g(this S &) { return 1; }
    constexpr int g(this const S &&) { return 2; }
    static constexpr int h(long) { return 1; }
    constexpr int h(int) const { return 2; }
};
constexpr bool test() {
    S s;
    const S c;
    return s.f() == 1 && c.f() == 2 && S{}.f() == 3 && s.g() == 1 && S{}.g() == 2 &&
           s.h(1L) == 1 && s.h(1) == 2;
}
static_assert(test());
//== conversion-function-by-its-result
struct S {
    constexpr operator int() const { return 1; }
    constexpr operator double() const { return 2; }
    constexpr explicit operator long() const { return 3; }
};
constexpr int i = S{};
constexpr double d = S{};
constexpr long l(S{});
static_assert(i == 1 && d == 2 && l == 3);
//== conversion-function-ambiguous
struct S {
    operator int() const;
    operator double() const;
};
char c = S{}; // error: ill-formed
//== reference-through-a-conversion-function
struct Base { int v; };
struct Derived : Base {};
struct Holder {
    Derived d;
    constexpr operator Derived &() { return d; }
};
struct Maker { constexpr operator Derived() const { return {{7}}; } };
constexpr int test() {
    Holder h{};
    Base &b = h;
    b.v = 3;
    const Base &made = Maker{};
    return h.d.v * 10 + made.v;
}
static_assert(test() == 37);
//== one-user-conversion-only
struct A { A(int); };
struct B { B(A); };
B direct(1);
B copied = 1; // error: ill-formed
//== conversion-result-is-not-moved
struct Pinned {
    int v;
    constexpr Pinned(int v) : v(v) {}
    Pinned(Pinned &&) = delete;
};
struct Source { constexpr operator Pinned() const { return 4; } };
constexpr Pinned p = Source{};
static_assert(p.v == 4);
//== explicit-conversion-for-a-copy-constructor
struct T { int v; };
struct S { constexpr explicit operator T() const { return {5}; } };
constexpr T t(S{});
static_assert(t.v == 5 && static_cast<T>(S{}).v == 5);
//== narrowing
constexpr int fits = 100;
char a{fits};
float b{16777216};
float c{0.1};
unsigned d{0};
char e{300};      // error: ill-formed
float f{16777217}; // error: ill-formed
int g{1.0};       // error: ill-formed
unsigned h{-1};   // error: ill-formed
bool i{&fits};    // error: ill-formed
int j = 1;
short k{j};       // error: ill-formed
//== brace-elision
struct P { int x, y; };
struct Q { P p[2]; char s[3]; P last; };
struct ToP { constexpr operator P() const { return {8, 9}; } };
constexpr Q q = {1, 2, ToP{}, "ab", 5};
static_assert(q.p[0].y == 2 && q.p[1].x == 8 && q.s[1] == 'b' && q.last.x == 5 && q.last.y == 0);
constexpr int grid[][2] = {1, 2, 3};
static_assert(sizeof grid == 4 * sizeof(int) && grid[1][0] == 3 && grid[1][1] == 0);
//== designators
struct S {
    int a = 1;
    union { int u; char v; };
    int b = a + 1;
    int c;
};
constexpr S s{.a = 5, .v = 'x', .c{3}};
static_assert(s.b == 6 && s.v == 'x' && s.c == 3);
struct X { int x; };
struct Y { int y; };
constexpr int f(X) { return 1; }
constexpr int f(Y) { return 2; }
static_assert(f({.y = 0}) == 2);
//== parenthesized-aggregate
struct S { int a; double b; int c = 7; };
constexpr S s(1.9, 2);
constexpr int array[](1, 2, 3);
static_assert(s.a == 1 && s.b == 2 && s.c == 7 && sizeof array == 3 * sizeof(int));
//== parenthesized-aggregate-extends-nothing
struct R { const int &r; };
constexpr int braces() { R r{1}; return r.r; }
constexpr int parentheses() { R r(1); return r.r; }
static_assert(braces() == 1);
constexpr int bad = parentheses(); // error: lifetime
//== lifetime-extension-through-members
struct Counted {
    int *count;
    int array[2];
    constexpr ~Counted() { ++*count; }
};
struct Ref { const Counted &c; };
constexpr int test() {
    int count = 0;
    {
        const int &a = Counted{&count, {1, 2}}.array[1];
        const Counted &b = (count, static_cast<const Counted &>(Counted{&count}));
        Ref refs[2] = {{{&count}}, {{&count}}};
        if (count || a != 2) return -1;
    }
    return count;
}
static_assert(test() == 4);
//== lists-as-arguments
constexpr int f(const int (&)[2]) { return 2; }
constexpr int f(const int (&)[3]) { return 3; }
constexpr int g(int) { return 1; }
struct S { constexpr S(int) {} };
constexpr int g(S) { return 2; }
constexpr int h(long, long = 4) { return 1; }
static_assert(f({1}) == 2 && f({1, 2, 3}) == 3 && g({1}) == 1 && g({}) == 1 && g({{1}}) == 2 && h({}) == 1);
//== explicit-constructor-in-copy-list
struct S { explicit S(int, int); };
S direct{1, 2};
S copied = {1, 2}; // error: ill-formed
//== built-in-operators-through-conversions
enum E { zero, one };
constexpr int table[] = {4, 5, 6};
struct Pointer { constexpr operator const int *() const { return table; } };
struct Number { constexpr operator short() const { return 2; } };
struct Enum { constexpr operator E() const { return one; } };
struct Flag { constexpr explicit operator bool() const { return true; } };
struct Place { int v; constexpr operator int &() { return v; } };
constexpr int step() { Place p{1}; ++p; p++; return p.v; }
static_assert(Pointer{}[Number{}] == 6 && *Pointer{} == 4 && *(1 + Pointer{}) == 5);
static_assert(Pointer{} == table && Pointer{} != nullptr && Pointer{} - table == 0);
static_assert(Number{} * 1.5 == 3 && -Number{} == -2 && Number{} << Enum{} == 4 && Enum{} == one);
static_assert(Flag{} && !!Flag{} && (true ? Number{} : Enum{}) == 2 && step() == 3);
//== operators-of-enumerations
enum E { a, b };
constexpr bool operator<(E, E) { return true; }
constexpr int operator+(E, E) { return 10; }
struct W { constexpr W(E) {} };
constexpr int operator-(W, W) { return 10; }
static_assert(b < a && a + b == 10 && a + 1 == 1 && b - a == 1);
//== rewritten-equality
struct S {
    int v;
    constexpr bool operator==(int other) const { return v == other; }
    constexpr int operator<=>(int other) const { return v - other; }
};
static_assert(1 == S{1} && 2 != S{1} && S{1} != 2 && S{1} < 2 && 0 < S{1} && 2 >= S{1});
//== equality-with-inequality-is-not-reversed
struct S {
    bool operator==(int) const;
    bool operator!=(int) const;
};
bool b = 1 == S{}; // error: ill-formed
//== surrogate-call
constexpr int twice(int x) { return 2 * x; }
constexpr int half(double x) { return x / 2; }
struct S {
    using A = int(int);
    using B = int(double);
    constexpr operator A *() const { return twice; }
    constexpr operator B &() const { return half; }
    constexpr int operator()(const char *) const { return 0; }
};
static_assert(S{}(4) == 8 && S{}(4.0) == 2 && S{}("") == 0);
//== address-of-an-overload-set
constexpr int f(int) noexcept { return 1; }
constexpr int f(long) { return 2; }
struct S {
    constexpr int m() const { return 3; }
    static constexpr int m(int) { return 4; }
};
constexpr int (*p)(int) = f;
constexpr int (&r)(long) = f;
constexpr int (S::*m)() const = &S::m;
constexpr int (*s)(int) = &S::m;
constexpr int call(int (*g)(long)) { return g(0); }
static_assert(p(0) == 1 && r(0) == 2 && (S{}.*m)() == 3 && s(0) == 4 && call(&f) == 2 && (&f)(0L) == 2);
//== value-initialization-zeroes-first
struct Inner { int a; constexpr Inner() : a(1) {} };
struct Outer { Inner inner; int b; private: int c; };
static_assert(Outer().b == 0 && Outer{}.inner.a == 1);
//== bit-field-binding
struct S { int b : 4; };
constexpr int test() { S s{1}; const int &r = s.b; s.b = 2; return r; }
static_assert(test() == 1);
void bad(S s) { int &r = s.b; } // error: ill-formed
//== qualification-conversions
int **p;
const int *const *good = p;
const int **bad = p; // error: ill-formed
//== real-is-preferred-to-complex
constexpr int f(double) { return 1; }
constexpr int f(_Complex double) { return 2; }
static_assert(f(0) == 1 && f(0.5f) == 1);
//== explicit-conversion-in-direct-list
struct T { int v; constexpr T(int v) : v(v) {} };
struct S { constexpr explicit operator const T() const { return 5; } };
static_assert(T{S{}}.v == 5);
//== using-declarations-in-a-chain
struct A { constexpr int f() const { return 1; } };
struct B : A { using A::f; constexpr int f() const { return 2; } };
struct C : B { using B::f; };
static_assert(C{}.f() == 2);
//== unused-default-arguments-are-checked
void a(int *p = 1.0);      // error: ill-formed
void b(int x, int y = x);  // error: ill-formed
void c(int x = undeclared); // error: ill-formed
//== designators-in-an-anonymous-member
struct A { struct { int x, y; }; };
A ordered{.x = 1, .y = 2};
A reversed{.y = 1, .x = 2}; // error: ill-formed
//== trivial-but-potentially-throwing
struct A { A(const A &) noexcept(false) = default; };
static_assert(!__is_nothrow_constructible(A, const A &) && __is_trivially_constructible(A, const A &));
//== string-literal-to-writable-pointer
constexpr int f(char *) { return 1; }
constexpr int g(char *) { return 1; }
constexpr int g(const void *) { return 2; }
static_assert(f("a") == 1 && g("a") == 2);
//== string-literal-stays-read-only
constexpr int change() {
    char *p = "a";
    return *p = 'b';
}
constexpr int bad = change(); // error: const

//== non-dependent-access -ferror-limit=0
class P { int hidden; static int static_hidden; using T = int; P(int); struct N {}; void m(); public: P(); }; struct Incomplete; struct Abstract { virtual void f() = 0; };
void deleted(int) = delete; void overloaded(int); void overloaded(long); struct Q : private P {}; enum class E { a };
template <class T> void a1(P p) { p.hidden = 1; } // error: ill-formed
template <class T> void a2() { P::static_hidden = 1; } // error: ill-formed
template <class T> void a3() { P::T x; } // error: ill-formed
template <class T> void a4() { P p(1); } // error: ill-formed
template <class T> void a5(Q q) { P &p = q; } // error: ill-formed
template <class T> struct A6 { void f(P p) { p.m(); } }; // error: ill-formed
template <class T> struct A7 { P::T x; }; // error: ill-formed
template <class T> P::T a8(); // error: ill-formed

//== non-dependent-expressions-and-declarations -ferror-limit=0
class P { int hidden; static int static_hidden; using T = int; P(int); struct N {}; void m(); public: P(); }; struct Incomplete; struct Abstract { virtual void f() = 0; };
void deleted(int) = delete; void overloaded(int); void overloaded(long); struct Q : private P {}; enum class E { a };
template <class T> void a9() { Incomplete i; } // error: ill-formed
template <class T> void a10() { Abstract i; } // error: ill-formed
template <class T> void a11() { deleted(1); } // error: ill-formed
template <class T> void a12() { overloaded(1.0); } // error: ill-formed
template <class T> void a13() { break; } // error: ill-formed
template <class T> void a14() { goto nowhere; } // error: ill-formed
template <class T> void a15(T t) { switch (t) { case 1: case 1: ; } }
template <class T> void a16(int t) { switch (t) { case 1: case 1: ; } } // error: ill-formed
template <class T> void a17(T t) { switch (t) { default: default: ; } }
template <class T> void a18() { return 1; } // error: ill-formed
template <class T> int a19() { return; } // error: ill-formed
template <class T> void a20(T t) { int t; } // error: ill-formed
template <class T> void a21() { int T; } // error: ill-formed
template <class T> void a22() { const int c = 1; c = 2; } // error: ill-formed
template <class T> void a23() { int &r; } // error: ill-formed
template <class T> void a24() { static_assert(sizeof(int) == missing); } // error: ill-formed
template <class T> void a25() { int a[-1]; } // error: ill-formed
template <class T> void a26() { constexpr int z = 1 / 0; } // error: divide-by-zero
template <int N> void a27() { *N; } // error: ill-formed
template <int N> void a28() { N = 1; } // error: ill-formed
template <int N> void a29() { int *p = &N; } // error: ill-formed
template <class T> void a30() { this->x; } // error: ill-formed

//== members-packs-and-keywords -ferror-limit=0
void overloaded(int); void overloaded(long);
template <class T> struct A31 { static void f() { this->x; } }; // error: ill-formed
template <class T> struct A32 { int x; void f() const { x = 1; } }; // error: ill-formed
template <class T> struct A33 { void f() { this->missing(); } }; // error: ill-formed
template <class T> struct A34 : T { void f() { missing(); } }; // error: ill-formed
template <class T> struct A35 : T { void f() { missing = 1; } }; // error: ill-formed
template <class... T> void a36(T... t) { overloaded(t); } // error: ill-formed
template <class... T> void a37(T... t) { int x = 1; overloaded(x...); } // error: ill-formed
template <class... T> void a38(T... t) { T x; } // error: ill-formed
template <class... T> void a39(T... t) { return t; } // error: ill-formed
template <class... T> void a40(T... t) { if (t) ; } // error: ill-formed
template <class... T> void a41(T... t) { [&] { overloaded(t); }(); } // error: ill-formed
template <class T> void a42() { T::type x; } // error: ill-formed
template <class T> void a43() { T::type *x; } // error: ill-formed
template <class T> void a44(T t) { t.get<int>(); } // error: ill-formed

//== statements-and-local-declarations -ferror-limit=0
#include <initializer_list>
class P { int hidden; static int static_hidden; using T = int; P(int); struct N {}; void m(); public: P(); }; struct Incomplete; struct Abstract { virtual void f() = 0; };
void deleted(int) = delete; void overloaded(int); void overloaded(long); struct Q : private P {}; enum class E { a };
template <class T> void a45(T t) { int x; [] { return x; }; } // error: ill-formed
template <class T> void a46(T t) { for (auto x : 1) ; } // error: ill-formed
template <class T> void a47(T t) { auto x; } // error: ill-formed
template <class T> void a48(T t) { struct L { int f() { return missing; } }; } // error: ill-formed
template <class T> void a49(T t) { struct L { Missing n; }; } // error: ill-formed
template <class T> void a50(T t) { enum { k = missing }; } // error: ill-formed
template <class T> void a51(T t) { l: l: ; } // error: ill-formed
template <class T> void a52(T t) { goto l; int x = 1; l: ; } // error: ill-formed
template <class T> void a53(T t) { try {} catch (Incomplete) {} } // error: ill-formed
template <class T> void a54(T t) { int x = E::a; } // error: ill-formed
template <class T> void a55(T t) { char c{1000}; } // error: ill-formed
template <class T> void a56(T t) { auto [a, b] = 1; } // error: ill-formed
template <class T> void a57(T t) { new Incomplete; } // error: ill-formed
template <class T> void a58(T t) { using U = Missing; } // error: ill-formed
template <class T> void a59(T t) { using std::missing; } // error: ill-formed
template <class T> void a60(T t) { t + missing; } // error: ill-formed
template <class T> void a61(T t) { t(1 + P()); } // error: ill-formed
template <class T> void a62(T t) { T{.a = missing}; } // error: ill-formed
template <class T> void a63(T t) { if constexpr (false) { missing; } } // error: ill-formed
void a64() { if constexpr (false) { missing; } } // error: ill-formed

//== generic-lambdas-and-complete-class-contexts -ferror-limit=0
auto a65 = [](auto x) { return missing; }; // error: ill-formed
auto a66 = [](auto x) { retrun x; }; // error: ill-formed
struct A67 { template <class T> void f(int = missing); }; // error: ill-formed
struct A68 { template <class T> void f() noexcept(missing); }; // error: ill-formed
template <class T> struct A69 { void f(int = missing); }; // error: ill-formed
template <class T> struct A70 { int x = missing; }; // error: ill-formed
template <class T> struct A71 { void f() noexcept(missing); }; // error: ill-formed
template <class T> struct A72 { A72() : missing(1) {} }; // error: ill-formed
template <class T> struct A73 { static inline int x = missing; }; // error: ill-formed
template <class T> struct A74 { template <class U> void f() { missing; } }; // error: ill-formed
template <class T> struct A75 { friend void g(A75) { missing; } }; // error: ill-formed
template <class T> struct A76 { struct I { void f() { missing; } }; }; // error: ill-formed
template <class T> struct A77 { int x = "s"; }; // error: ill-formed
template <class T> void a78(int = "s"); // error: ill-formed
template <class T> struct A79 { int i; static int f() { return i; } }; // error: ill-formed
template <class T> struct A80 { void g(); static void f() { g(); } }; // error: ill-formed
template <class T> struct A81 { void g(int); void f() { g(); } };

//== dependent-local-declarations -ferror-limit=0
#include <initializer_list>
class P { int hidden; static int static_hidden; using T = int; P(int); struct N {}; void m(); public: P(); }; struct Incomplete; struct Abstract { virtual void f() = 0; };
template <class T> void a82() { T x; T x; } // error: ill-formed
template <class T> void a83() { T::template; } // error: ill-formed
template <class T> void a84(T t) { delete 1; } // error: ill-formed
template <class T> void a85(T t) { throw Incomplete(); } // error: ill-formed
template <class T> void a86(T t) { sizeof(Incomplete); } // error: ill-formed
template <class T> void a87(T t) { std::initializer_list<T, T> x; } // error: ill-formed
template <class T> void a88(T t) { std::missing<T> x; } // error: ill-formed
template <class T> void a89(T t) { std::missing(t); } // error: ill-formed
template <class T> void a90(T t) { continue; } // error: ill-formed
template <class T> void a91(T t) { case 1: ; } // error: ill-formed
template <class T> void a92(T t) { int x; int x; } // error: ill-formed
template <class T> void a93(T t) { void x; } // error: ill-formed
template <class T> void a94(T t) { T &*p; } // error: ill-formed
template <class T> void a95(T t) { T a[-1]; } // error: ill-formed
template <class T> void a96(T t) { static extern T x; } // error: ill-formed
template <class T> void a97(T t) { constexpr T &r; } // error: ill-formed
template <class T> void a98(T t) { virtual T x; } // error: ill-formed
template <class T> void a99(T t) { inline T x; } // error: ill-formed
template <class T> void b1(T t) { mutable T x; } // error: ill-formed
template <class T> void b2(T t) { T f() {} } // error: ill-formed
template <class T> void b3(T t) { extern T x = t; } // error: ill-formed
template <class T> void b4(T t) { typedef T U = t; } // error: ill-formed
template <class T> void b5(T t) { void g(Missing); } // error: ill-formed
template <class T> void b6(T t) { void g(T, T = missing); } // error: ill-formed

//== lambdas-in-templates -ferror-limit=0
#include <typeinfo>
class P { int hidden; static int static_hidden; using T = int; P(int); struct N {}; void m(); public: P(); }; struct Incomplete; struct Abstract { virtual void f() = 0; };
void deleted(int) = delete; void overloaded(int); void overloaded(long); struct Q : private P {}; enum class E { a };
template <class T> void b7(T t) { [t, t] {}; } // error: ill-formed
template <class T> void b8(T t) { [=, t] {}; } // error: ill-formed
template <class T> void b9(T t) { [&, &t] {}; } // error: ill-formed
template <class T> void b10(int i) { [=] { i = 1; }; } // error: ill-formed
template <class T> void b11(T t) { T; t = T; } // error: ill-formed
template <class T> void b12(T t) { static_cast<int>(P()); } // error: ill-formed
template <class T> void b13(T t) { typeid(Incomplete); } // error: ill-formed
template <class T> void b14(T t) { auto f = []() -> int { return "s"; }; } // error: ill-formed
template <class T> void b15(T t) { while (P()) ; } // error: ill-formed
template <class T> void b16(T t) { if constexpr (overloaded) ; int n = 1; if constexpr (n) ; } // error: ill-formed
template <class T> void b17(T t) { alignas(3) int x; } // error: ill-formed
template <class T> void b18(T t) { static_assert(requires { missing; }); } // error: ill-formed

//== coroutine-keywords -ferror-limit=0
#include <coroutine>
struct Task { struct promise_type { Task get_return_object(); std::suspend_never initial_suspend(), final_suspend() noexcept; void return_void(), unhandled_exception(); }; };
Task c1() { try {} catch (...) { co_await std::suspend_never(); } } // error: ill-formed
template <class T> Task c2() { try {} catch (...) { co_await T(); } } // error: ill-formed
Task c3() { if constexpr (false) co_return; return {}; } // error: ill-formed
template <class T> Task c4() { co_return; return {}; } // error: ill-formed
template <class T> constexpr Task c5() { co_return; } // error: ill-formed
template <class T> auto c6() { co_return; }

//== value-dependent-null-pointer -ferror-limit=0
template <int N> void *v1() { return N; }
template <int N> void v2(int *p) { p = N; }
template <int N> void v5(int *p) { int *q = N; }

//== constructors-local-classes-and-scopes -ferror-limit=0
template <class T> struct Bs { Bs(int); }; template <class T> struct Dv : Bs<T> { Dv() : Bs(4) {} }; // error: ill-formed
template <class T> void redeclares() { void take(T, int = 1); take(T()); }
template <class T> void w1(T t) { struct L { static int x; }; } // error: ill-formed
template <class T> void w2(int t) { struct L { int f() { return t; } }; } // error: ill-formed
template <class T> void w3(int t) { struct L { template <class U> void f(); }; } // error: ill-formed
template <class T> struct W4 { W4() { return 1; } }; // error: ill-formed
template <class T> struct W5 { int a; W5() : a(1), a(2) {} }; // error: ill-formed
template <class T> struct W6 { int a; W6(int); W6() : W6(1), a(2) {} }; // error: ill-formed
template <class T> struct W7 { void f() : a(1) {} }; // error: ill-formed
template <class T> struct W8 { T x; void f() { x.~Missing::Missing(); W8::missing; } }; // error: ill-formed
template <class T> consteval int w9() { return missing; } // error: ill-formed
template <class T> int w10 = [] { return missing; }(); // error: ill-formed
template <class T> concept W11 = requires(T t) { t + missing; }; // error: ill-formed
template <class T> void w12() { T::template X<missing>::y; } // error: ill-formed
template <class T> void w13() { typename T::template X<int> a, a; } // error: ill-formed
template <class T> void w14(T t) { for (int i : t) { int i; } } // error: ill-formed
template <class T> void w15(T t) { auto [a, a] = t; } // error: ill-formed
template <class T> void w16(T t) { if (T u = t) { int u; } } // error: ill-formed
template <class T> void w17(T t) { static_assert(false && missing); } // error: ill-formed
template <class T> void w18(T t) { static_assert(1 / 0); } // error: divide-by-zero
template <class T> void w19(T t) { asm(missing); } // error: ill-formed
template <class T> void w20(T t) { t.template get; t->~; } // error: ill-formed

//== field-needs-captured-this
template<class T> struct S{ int m; void f(){ []{ return m; }; } }; // error: ill-formed

//== this-needs-capture
template<class T> struct S{ int m; void f(){ []{ return this->m; }; } }; // error: ill-formed

//== copy-of-object-is-const
template<class T> struct S{ int m; void f(){ [*this]{ m=1; }; } }; // error: ill-formed

//== consteval-else-needs-braces
constexpr int get_value() { if consteval { return 1; } else return 0; } // error: ill-formed

//== using-enum-is-dependent
template<class T> void use_enum() { using enum T::E; } // error: ill-formed
template<class T> struct A { enum class E { a }; using enum E; }; // error: ill-formed

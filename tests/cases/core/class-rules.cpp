//== abstract-by-inheritance
struct A { virtual void f() = 0; };
struct B : A {};
struct C : B { void f() override; };
static_assert(__is_abstract(B) && !__is_abstract(C));
B b; // error: ill-formed
struct H { A a[2]; }; // error: ill-formed

//== destructor-must-reach-its-members
class Locked { ~Locked(); };
struct S { Locked l; ~S() {} }; // error: ill-formed

//== virtual-destructor-that-would-be-deleted
struct B { virtual ~B(); };
struct Gone { ~Gone() = delete; };
struct D : B { Gone g; }; // error: ill-formed

//== default-arguments-are-checked
struct S {
  void late(int = later);
  void wrong(int = "text"); // error: ill-formed
  static constexpr int later = 1;
};

//== member-function-is-not-defined-in-its-class
struct S {
  static constexpr int f() { return 1; }
  static constexpr int n = f(); // error: not-constant
};

//== static-member-function-by-typedef
using F = int();
struct S { static F f; F g; virtual F h; };
int S::f() { return 1; }
static_assert(__is_same(decltype(&S::f), F *) && __is_same(decltype(&S::g), F S::*));

//== member-named-as-its-class
struct Fine { int Fine; };
struct Bad { int Bad; Bad(); }; // error: ill-formed

//== ref-qualifiers-overload
struct S { constexpr int f() & { return 1; } constexpr int f() && { return 2; } constexpr int f(this const S &) { return 3; } };
constexpr S s;
static_assert(S().f() == 2 && s.f() == 3);

//== base-name-ignores-variables
struct Base { int n = 1; };
int Base;
struct D : Base { constexpr D() : Base{2} {} };
static_assert(D().n == 2);

//== nested-class-defined-outside
class Outer { struct Inner; static constexpr int secret = 3; public: static constexpr int get(); };
struct Outer::Inner { int n = secret; struct Deeper; };
struct Outer::Inner::Deeper : Inner { int m = n + 1; };
constexpr int Outer::get() { return Inner::Deeper().m; }
static_assert(Outer::get() == 4);

//== private-base-of-a-private-nested-class
class Outer { struct Hidden { int n = 1; }; friend struct Friend; };
struct Friend : Outer::Hidden {};
static_assert(Friend().n == 1);
struct Stranger : Outer::Hidden {}; // error: ill-formed

//== local-class-sees-constants-only
constexpr int f(int p) {
  constexpr int k = 2;
  struct L { constexpr int g() const { return k + h(); } constexpr int h() const { return 1; } };
  return L().g();
}
static_assert(f(0) == 3);
int g(int p) { struct L { int n() { return p; } }; return 0; } // error: ill-formed

//== mem-initializer-names-by-typedef-and-pack
template <int N> struct B { int n; constexpr B(int v) : n(v * N) {} };
template <int... N> struct D : B<N>... { constexpr D(int v) : B<N>(v)... {} };
struct E : B<2> { using Alias = B<2>; constexpr E(int n) : Alias(n) {} constexpr E() : decltype(B<2>(0))(1) {} };
static_assert(D<1, 3>(2).B<3>::n == 6 && E(4).n == 8 && E().n == 2);

//== defaulted-function-escalates
struct M { int n; consteval M(int v = 1) : n(v) {} };
struct S { M m; int k = M(2).n; };
S run_time;
static_assert(S().m.n + S().k == 3);

//== defaulted-constexpr-needs-constexpr-parts
struct M { M() {} };
struct S { M m; };
constexpr bool bad = (S(), true); // error: not-constant

//== anonymous-union-rules
struct A { union { int x; void f(); }; }; // error: ill-formed
struct B { union { int x; }; int x; }; // error: ill-formed
struct C { union { static int s; }; }; // error: ill-formed
union D { int a = 1; int b = 2; }; // error: ill-formed

//== friend-rules
struct Other { void f(); };
struct S {
  friend void Other::g(); // error: ill-formed
  friend void Other::f() {} // error: ill-formed
  friend int n; // error: ill-formed
  friend void h(int = 1); // error: ill-formed
};

//== friend-function-defined-twice
template <class T> struct S { friend void f() {} }; // error: ill-formed
S<int> a;
S<long> b;

//== bit-field-rules
struct S { int b : 3; static int s : 1; }; // error: ill-formed
struct T { int b : 3; } t;
int *p = &t.b; // error: ill-formed
int &r = t.b; // error: ill-formed
unsigned long n = sizeof(t.b); // error: ill-formed
struct U { alignas(8) int b : 3; }; // error: ill-formed
struct V { alignas(1) int n; }; // error: ill-formed

//== explicit-object-special-members
struct S { int n; constexpr S &operator=(this S &, const S &) = default; constexpr bool operator==(this const S &, const S &) = default; };
constexpr bool f() { S a{1}, b{2}; a = b; return a == b; }
static_assert(f());

//== secondary-comparison-needs-a-primary
#include <compare>
struct S { int n; auto operator<=>(const S &) const = default; bool operator<(const S &) const = default; };
struct T { bool operator<(const T &) const = default; };
template <class X> concept less = requires(X x) { x < x; };
static_assert(S{1} < S{2} && !less<T>);

//== ambiguous-spaceship-deletes
#include <compare>
struct M { std::strong_ordering operator<=>(const M &) const = delete; bool operator==(const M &) const; bool operator<(const M &) const; };
struct S { M m; std::strong_ordering operator<=>(const S &) const = default; };
template <class X> concept ordered = requires(X x) { x <=> x; };
static_assert(!ordered<S>);

//== comparisons-in-templates
#include <compare>
template <class T> struct W { T v; friend auto operator<=>(const W &, const W &) = default; };
template <class T> struct V { T v; auto operator<=>(const V &) const requires(sizeof(T) > 1) = default; };
struct None {};
template <class X> concept equal = requires(X x) { x == x; };
static_assert(W<W<int>>{{1}} < W<W<int>>{{2}} && !equal<W<None>> && equal<V<int>> && !equal<V<char>>);

//== enum-and-pointer-members-compare
#include <compare>
enum class E { a, b };
constexpr int cells[2] = {};
struct S { E e; const int *p; bool b; auto operator<=>(const S &) const = default; };
static_assert(S{E::a, cells + 1} > S{E::a, cells} && S{E::a} < S{E::b} && noexcept(S{} < S{}));

//== recursive-comparison-through-a-template
template <class T> struct Ptr { const T *p; constexpr bool operator==(const Ptr &o) const { return p && o.p ? *p == *o.p : p == o.p; } };
struct Node { int n; Ptr<Node> next; bool operator==(const Node &) const = default; };
constexpr Node a{1}, b{1};
static_assert(Node{2, {&a}} == Node{2, {&b}});

//== member-class-is-instantiated-late
template <class T> struct Outer { struct Bad { typename T::none n; }; struct Later; union { T a; char b; }; enum { size = sizeof(T) }; };
template <class T> struct Outer<T>::Later { T n = 4; };
static_assert(Outer<int>::Later().n == Outer<int>::size && Outer<int>{{3}}.a == 3);

//== virtual-functions-of-templates
struct B { constexpr virtual int f(int) const { return 0; } constexpr virtual ~B() = default; };
template <class T> struct D : B { constexpr int f(T) const { return 1; } };
template <class Base> struct E : Base { constexpr int f(int n) const final; };
template <class Base> constexpr int E<Base>::f(int n) const { return Base::f(n) + 5; }
constexpr int call(const B &b) { return b.f(0); }
static_assert(call(D<int>()) == 1 && call(D<long>()) == 0 && call(E<D<int>>()) == 6);

//== virtual-member-template
struct S { template <class T> virtual void f(); }; // error: ill-formed

//== inherited-constructor-access
class A { A(int); protected: A(long); public: A(char); friend void f(); };
struct B : A { using A::A; };
void f() { B b(1); }
B c('c');
B l(1L); // error: ill-formed

//== constructor-template-does-not-suppress-copy
struct S { int how = 0; S() = default; template <class T> constexpr S(T &&) : how(1) {} };
struct H { S s; };
constexpr int f() { S a; const S b; H h; return S(a).how * 100 + S(b).how * 10 + H(h).s.how; }
static_assert(f() == 100);

//== closure-special-members
constexpr auto empty = [] { return 1; };
constexpr auto full = [n = 1] { return n; };
using E = __remove_cv(decltype(empty));
using F = __remove_cv(decltype(full));
static_assert(__is_constructible(E) && __is_assignable(E &, E) && !__is_constructible(F) && !__is_assignable(F &, F) && __is_trivially_copyable(F));

//== name-changes-meaning-after-use
struct S { struct Inner; struct Inner { int n = 1; }; typedef struct Inner Inner; Inner i; };
static_assert(S().i.n == 1);

//== member-redeclared-with-other-access
struct S { struct Inner; private: struct Inner {}; }; // error: ill-formed

//== constexpr-constructor-with-a-virtual-base
struct V {};
struct S : virtual V { constexpr S() {} }; // error: ill-formed

//== flexible-array-member
struct Packet { int n; char data[]; };
constexpr Packet p{1};
static_assert(sizeof(Packet) == 4 && p.n == 1);

//== incomplete-own-class-in-members
struct S { static S instance; static constexpr int size() { return sizeof(S); } S *next; int n = sizeof(S); S copy() const noexcept(sizeof(S) > 1); };
static_assert(S::size() == 16 && S{}.n == 16 && noexcept(S{}.copy()));

//== virtual-destructor-needs-its-operator-delete
struct A { void operator delete(void *) = delete; virtual ~A() {} }; // error: ill-formed
struct B { virtual ~B(); };
struct C : B { void operator delete(void *) = delete; }; // error: ill-formed

//== more-member-errors
struct A { enum { A }; }; // error: ill-formed
struct B { int cells[] = {1, 2}; }; // error: ill-formed
void f() { void g(); struct L { friend void g(); friend void h(); }; } // error: ill-formed

//== move-assignment-keeps-the-tail-padding
struct Moves { int n; char c; Moves &operator=(Moves &&); };
struct Copies { int n; char c; Copies &operator=(const Copies &); };
struct A : Moves { char d; };
struct B : Copies { char d; };
static_assert(sizeof(A) == 12 && sizeof(B) == 8);

//== nested-local-class-defined-later
constexpr int f() { struct A { struct B; }; struct A::B { int n = 2; }; return A::B().n; }
static_assert(f() == 2);

//== only-a-function-has-an-operators-name
struct A { typedef operator int(); }; // error: ill-formed
struct B { typedef int operator+(); }; // error: ill-formed
struct C { typedef ~C(); }; // error: ill-formed
struct D { static int operator delete; }; // error: ill-formed
struct E { int operator new; }; // error: ill-formed
struct F { template <class T> static int ~F; }; // error: ill-formed
template <class T> struct G : T { using typename T::operator int; }; // error: ill-formed
typedef int operator-(A); // error: ill-formed
template <class T> int operator*; // error: ill-formed
int operator""_metres; // error: ill-formed
operator long; // error: ill-formed

//== an-operator-declared-through-a-typedef
using Unary = int() const;
struct S { constexpr Unary operator-; };
constexpr int S::operator-() const { return 4; }
static_assert(-S() == 4);

//== base-holds-a-flexible-array-in-a-member
struct Buffer { int count; int items[]; };
struct Holder { Buffer buffer; };
struct Followed : Holder { int extra; }; // error: ill-formed
struct Pair { Buffer first, second; };
struct Derived : Pair {}; // error: ill-formed

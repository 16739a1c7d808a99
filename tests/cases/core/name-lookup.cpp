//== directive-names-appear-in-the-common-namespace
namespace A { constexpr int i = 1; namespace B { constexpr int i = 2, j = 3; } }
namespace C { constexpr int j = 4; constexpr int f() { using namespace A::B; return i * 10 + j; } }
namespace A { constexpr int g() { using namespace B; return j; } }
static_assert(C::f() == 24 && A::g() == 3);

//== directives-are-transitive-and-may-form-a-cycle
namespace A { constexpr int a = 1; }
namespace B { using namespace A; constexpr int b = 2; }
namespace A { using namespace B; }
using namespace B;
static_assert(a == 1 && A::b == 2 && B::a == 1 && ::a + ::b == 3);

//== qualified-lookup-stops-at-the-first-namespace-with-the-name
namespace A { constexpr int f(int) { return 1; } }
namespace B { using namespace A; constexpr int f(long) { return 2; } }
namespace C { using namespace B; }
static_assert(C::f(0) == 2);

//== ambiguous-through-directives
namespace A { int x; using T = int; struct S; }
namespace B { int x; using T = int; int S; }
using namespace A;
using namespace B;
T fine;
int y = x; // error: ill-formed
int z = S; // error: ill-formed

//== inline-and-unnamed-namespaces
namespace L { inline namespace V2 { struct S {}; constexpr int f(); namespace In { constexpr int a = 1; } } }
namespace L { constexpr int g(S) { return 2; } namespace In { constexpr int b = a + 1; } }
constexpr int L::f() { return 7; }
namespace { constexpr int hidden = 3; }
namespace { constexpr int again = hidden + 1; }
namespace X::inline Y::Z { constexpr int deep = 5; }
namespace Short = X::Z;
namespace Short = X::Y::Z;
static_assert(L::V2::f() == 7 && g(L::S{}) == 2 && L::V2::In::b == 2 && ::again == 4 && Short::deep == 5);

//== a-function-hides-a-class-of-its-name
namespace N { struct stat { int n; static constexpr int k = 2; }; constexpr int stat(int n) { return n; } }
using N::stat;
constexpr struct stat s{4};
static_assert(stat(s.n) == 4 && stat::k == 2);

//== using-declaration-takes-only-earlier-overloads
namespace N { constexpr int f(long) { return 1; } }
using N::f;
namespace N { constexpr int f(int) { return 2; } }
static_assert(f(0) == 1 && N::f(0) == 2);

//== point-of-declaration
constexpr int n = 2;
constexpr int f() { int n[n] = {}; return sizeof n; }
constexpr int g() { enum { n = n + 1 }; return n; }
struct S { static constexpr int before = n; constexpr int get() const { return m; } int m = 9; };
using T = char;
constexpr int h(T T) { return sizeof T; }
static_assert(f() == 8 && g() == 3 && S::before == 2 && S().get() == 9 && h(0) == 1);

//== dominance-and-shared-static-members
struct Top { static constexpr int shared = 1; enum { e = 2 }; using T = int; };
struct L : Top {};
struct R : Top {};
struct Both : L, R {};
struct V { static constexpr int x = 1; };
struct Near : virtual V { static constexpr int x = 2; };
struct Far : virtual V {};
struct Join : Far, Near {};
static_assert(Both::shared + Both::e == 3 && sizeof(Both::T) == 4 && Join::x == 2);

//== ambiguous-members
struct A { int x; void f(int); };
struct B { int x; void f(); };
struct C : A, B {};
struct L : A {};
struct R : A {};
struct D : L, R {};
void use(C c, D d) {
    c.x = 1; // error: ill-formed
    c.f(); // error: ill-formed
    d.x = 1; // error: ill-formed
    d.L::x = c.B::x;
}

//== a-member-hides-what-a-using-declaration-brings
struct B { constexpr int f(int) const { return 1; } constexpr int f(char) const { return 2; } constexpr operator int() const { return 5; } };
struct D : B { using B::f; constexpr int f(int) const { return 3; } constexpr operator int() const { return 6; } };
static_assert(D().f(0) == 3 && D().f('a') == 2 && int(D()) == 6 && D().B::operator int() == 5);

//== associated-entities
namespace N {
struct Base { friend constexpr int by_base(const Base &) { return 1; } };
struct Outer { enum E { e }; struct In {}; friend constexpr int by_outer(E) { return 2; } };
constexpr int by_pointer(...) { return 3; }
}
struct D : N::Base {};
static_assert(by_base(D{}) == 1 && by_outer(N::Outer::e) == 2);
static_assert(by_pointer((D **)nullptr) == 3 && by_pointer((void (*)(D))nullptr) == 3);
static_assert(by_pointer((int D::*)nullptr) == 3);

//== what-argument-dependent-lookup-does-not-find
namespace Other { void far(...); }
namespace N { using namespace Other; struct S { friend void hidden(int); friend void own(S); }; void near(S); }
void use(N::S s) {
    near(s), own(s);
    far(s); // error: ill-formed
    N::hidden(1); // error: ill-formed
    (near)(s); // error: ill-formed
}

//== a-friend-becomes-visible-when-declared-again
struct S { friend constexpr int f(int n) { return n + 1; } friend constexpr int g(); };
constexpr int f(int);
constexpr int g() { return 4; }
static_assert(f(1) == 2 && g() == 4);

//== names-after-a-qualified-declarator
namespace N { using T = short; struct S { using U = char; static const int k = 3; static const int v; constexpr T f(U) const; }; extern const int w; const int base = 6; }
constexpr N::T N::S::f(U u) const { return u + k + sizeof(T); }
const int N::S::v = k + 1;
const int N::w = base + 1;
static_assert(N::S().f(1) == 6 && N::S::v == 4 && N::w == 7);

//== using-enum
enum class Fruit { apple, pear };
struct Basket { using enum Fruit; };
constexpr int f(Fruit x) { switch (x) { using enum Fruit; case apple: return 1; case pear: return 2; } }
using Fruit::pear;
static_assert(f(Basket::apple) == 1 && f(pear) == 2);

//== bad-qualifiers
int v;
using I = int;
struct Incomplete;
namespace N {}
int a = v::x; // error: ill-formed
int b = I::x; // error: ill-formed
int c = Incomplete::x; // error: ill-formed
int d = N::x; // error: ill-formed
int e = Nowhere::x; // error: ill-formed
using namespace I; // error: ill-formed
using N::missing; // error: ill-formed

//== parameter-type-hidden-by-a-later-member
struct year { int value; };
struct Date {
    constexpr Date(const year &y) : stored(y.value) {}
    constexpr int year() const { return stored; }
    int stored;
};
static_assert(Date({7}).year() == 7);

//== builtin-in-the-global-namespace
static_assert(::__builtin_strlen("abc") == 3);

//== using-namespace-std-before-any-header
using namespace std;
namespace std { constexpr int later = 2; }
static_assert(later == 2);

//== enumerator-after-an-unrelated-object
enum class Color { red };
namespace sizes { enum Size { small }; }
struct Other { enum { count }; };
struct Base { enum Shape { round }; };
struct Widget : Base {} widget;
auto shape = widget.Shape::round;
auto color = widget.Color::red; // error: ill-formed
auto size = widget.sizes::small; // error: ill-formed
auto count = widget.Other::count; // error: ill-formed

//== using-declarations-in-two-bases-name-a-non-static-member
struct Root { int field; void method(); };
struct Left : virtual Root { using Root::field, Root::method; };
struct Right : virtual Root { using Root::field, Root::method; };
struct Plain : virtual Root {};
struct Both : Left, Right {} both;
struct Dominated : Left, Plain {} dominated;
int valid = dominated.field;
int field = both.field; // error: ill-formed
void call() { both.method(); } // error: ill-formed

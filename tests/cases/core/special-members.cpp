//== implicit-copy-takes-non-const
struct Greedy { int n = 0; constexpr Greedy() = default; constexpr Greedy(Greedy &o) : n(++o.n) {} };
struct Holder { Greedy g[2]; };
static_assert(!__is_constructible(Holder, const Holder &));
constexpr int f() { Holder a; Holder b(a); return a.g[1].n + b.g[0].n; }
static_assert(f() == 2);

//== destructor-suppresses-move
struct Probe { int how = 0; constexpr Probe() = default; constexpr Probe(const Probe &) : how(1) {} constexpr Probe(Probe &&) : how(2) {} };
struct Moves { Probe p; };
struct Copies { Probe p; constexpr ~Copies() {} };
constexpr int f() { Moves m; Copies c; return Moves((Moves &&)m).p.how * 10 + Copies((Copies &&)c).p.how; }
static_assert(f() == 21);

//== move-deletes-copy
struct Unique { Unique() = default; Unique(Unique &&) = default; };
Unique a;
Unique b = a; // error: ill-formed

//== deleted-move-is-ignored
struct Pinned { constexpr Pinned() {} constexpr Pinned(const Pinned &) {} Pinned(Pinned &&) = delete; };
struct Outer { Pinned p; int n = 4; };
constexpr int f() { Outer a; Outer b((Outer &&)a); return b.n; }
static_assert(f() == 4);

//== memberwise-assignment-order
struct Step { int *log; int id; constexpr Step &operator=(const Step &o) { *log = *log * 10 + o.id; return *this; } };
struct Whole : Step { Step grid[2][2]; int bits : 3; union { int i; char c; }; };
constexpr int f() {
    int log = 0;
    Whole a{{&log, 1}, {{{&log, 2}, {&log, 3}}, {{&log, 4}, {&log, 5}}}, 3, {.c = 'x'}};
    Whole b{{&log, 0}, {{{&log, 0}, {&log, 0}}, {{&log, 0}, {&log, 0}}}, 0, {.i = 0}};
    b = a;
    return b.bits == 3 && b.c == 'x' ? log : -1;
}
static_assert(f() == 12345);

//== mutable-member-copies-as-non-const
struct Pick { int how = 0; constexpr Pick() = default; constexpr Pick(Pick &) : how(1) {} constexpr Pick(const Pick &) : how(2) {} };
struct Pair { mutable Pick a; Pick b; };
constexpr int f() { const Pair p; Pair q = p; return q.a.how * 10 + q.b.how; }
static_assert(f() == 12);

//== protected-base-members
class Base { protected: constexpr Base() {} constexpr Base(const Base &) {} constexpr Base &operator=(const Base &) { return *this; } constexpr ~Base() {} };
struct Derived : Base { int n = 1; constexpr Derived() = default; };
struct Has : Base { Base b; };
static_assert(!__is_constructible(Has, const Has &) && !__is_assignable(Has &, const Has &));
constexpr int f() { Derived a, b(a); b.n = 7; a = b; return a.n; }
static_assert(f() == 7);

//== variant-members-delete
struct Busy { Busy(); Busy(const Busy &); ~Busy(); };
union U { int i; Busy b; };
struct S { union { int i; Busy b; }; };
static_assert(!__is_constructible(U) && !__is_constructible(S, const S &) && !__is_destructible(S));

//== variant-member-is-not-destroyed
struct Count { int *n; constexpr ~Count() { ++*n; } };
struct Slot { union { char none; Count c; }; constexpr Slot(int *n) : c{n} {} constexpr ~Slot() {} };
constexpr int f() { int n = 0; { Slot s(&n); } return n; }
static_assert(f() == 0);

//== implied-noexcept
struct Throws { Throws(); ~Throws() noexcept(false); };
struct Holds { Throws t; ~Holds(); };
int risky();
struct Init { int n = risky(); };
struct Argument { Argument(int = risky()) noexcept; };
struct Uses { Argument a; };
struct Stated { Stated() noexcept(false) = default; };
struct Calm { int n = 1; ~Calm(); };
static_assert(!__is_nothrow_destructible(Holds) && !noexcept(Init()) && !noexcept(Uses()));
static_assert(__is_nothrow_constructible(Calm));

//== defaulted-outside-is-user-provided
struct Late { int n; constexpr Late(); constexpr Late(const Late &); };
constexpr Late::Late() : n(5) {}
constexpr Late::Late(const Late &) = default;
constexpr Late a, b = a;
static_assert(!__is_trivially_copyable(Late) && b.n == 5);

//== defaulted-outside-cannot-be-deleted
struct Ref { int &r; Ref(); };
Ref::Ref() = default; // error: ill-formed

//== only-special-members-default
struct S {
    S(int) = default; // error: ill-formed
    void f() = default; // error: ill-formed
    int operator=(const S &) = default; // error: ill-formed
};

//== copy-constructor-by-value
struct S { S(S); }; // error: ill-formed

//== constrained-special-members
template <bool Trivial> struct Box {
    int *n = nullptr;
    Box() = default;
    Box(const Box &) requires Trivial = default;
    constexpr Box(const Box &) {}
    ~Box() requires Trivial = default;
    constexpr ~Box() { if (n) ++*n; }
};
static_assert(__is_trivially_copyable(Box<true>) && !__is_trivially_copyable(Box<false>));
constexpr int f() { int n = 0; { Box<true> a; Box<false> b; a.n = b.n = &n; } return n; }
static_assert(f() == 1);

//== inherited-constructor-forwards-in-place
struct Fixed { int n; constexpr Fixed(int n) : n(n) {} Fixed(Fixed &&) = delete; };
struct A { int n; constexpr A(Fixed f, int add = 2) : n(f.n + add) {} };
struct B : A { using A::A; int m = n * 2; };
struct C : B { using B::B; int k = m + 1; };
static_assert(C(Fixed(3)).k == 11 && B(1, 1).m == 4);

//== inherited-constructor-is-hidden
struct A { int n; constexpr A(int) : n(1) {} constexpr A(long) : n(2) {} template <class T> constexpr A(T *) : n(3) {} };
struct B : A { using A::A; constexpr B(int) : A(0L) { n += 10; } };
static_assert(!__is_constructible(B, A));
static_assert(B(0).n == 12 && B(0L).n == 2 && B("").n == 3);

//== inherited-constructor-needs-other-defaults
struct A { A(int); };
struct NoDefault { NoDefault(int); };
struct B : A { using A::A; NoDefault n; };
B b(1); // error: ill-formed

//== member-initializer-errors
struct Base { Base(int = 0); };
struct S : Base {
    int a; const int c = 1; int &r = a;
    union { int x; int y; };
    S(char) : a(1), a(2) {} // error: ill-formed
    S(short) : b(1) {} // error: ill-formed
    S(int) : x(1), y(2) {} // error: ill-formed
    S(long) : S(1), a(2) {} // error: ill-formed
    S(float) : Base(1), Base(2) {} // error: ill-formed
};
struct T { const int &r; T() : r(1) {} }; // error: ill-formed
struct U { const int c; U() {} }; // error: ill-formed

//== anonymous-members-nest
struct S {
    int tag = 1;
    union { struct { int a; int b; }; long whole = 9; };
    constexpr S() {}
    constexpr S(int v) : a(v), b(a + tag) {}
};
static_assert(S().whole == 9 && S(4).b == 5);

//== defaulted-equality
struct Base { int id; bool operator==(const Base &) const = default; };
struct S : Base { int grid[2][2]; int bits : 2; friend bool operator==(S, S) = default; bool operator!=(const S &) const = default; };
struct Ref { int &r; bool operator==(const Ref &) const = default; };
template <class T> concept equal = requires(T a) { a == a; };
static_assert(!equal<Ref> && noexcept(Base{} == Base{}));
static_assert(S{{1}, {{1, 2}, {3, 4}}, 1} == S{{1}, {{1, 2}, {3, 4}}, 1} && S{{1}, {{1, 2}, {3, 4}}, 1} != S{{1}, {{1, 2}, {3, 5}}, 1});

//== defaulted-ordering
#include <compare>
struct Old { int n; constexpr bool operator==(const Old &o) const { return n == o.n; } constexpr bool operator<(const Old &o) const { return n < o.n; } };
struct Strong { int a; char b[2]; auto operator<=>(const Strong &) const = default; };
struct Partial : Strong { double d; friend auto operator<=>(const Partial &, const Partial &) = default; };
struct Weak { Old o; std::weak_ordering operator<=>(const Weak &) const = default; };
struct None { Old o; auto operator<=>(const None &) const = default; };
static_assert(__is_same(decltype(Strong{} <=> Strong{}), std::strong_ordering));
static_assert(__is_same(decltype(Partial{} <=> Partial{}), std::partial_ordering));
static_assert(!std::three_way_comparable<None> && None{{1}} == None{{1}});
static_assert(Strong{1, {2, 3}} < Strong{1, {2, 4}} && Partial{{1}, 2} > Partial{{1}, 1} && Weak{{1}} < Weak{{2}} && Partial{} == Partial{});

//== override-errors
struct A { virtual void f(); virtual int g() noexcept; virtual void h() final; virtual A *c(); virtual void s(); };
struct B : A { void f() const override; }; // error: ill-formed
struct C : A { int g(); }; // error: ill-formed
struct D : A { void h(); }; // error: ill-formed
struct E : A { int *c(); }; // error: ill-formed
struct F : A { static void s(); }; // error: ill-formed
struct G : A { void f() = delete; }; // error: ill-formed
struct H { void f() = 0; }; // error: ill-formed

//== head-errors
struct Final final {};
struct A : Final {}; // error: ill-formed
struct Later;
struct B : Later {}; // error: ill-formed
struct Plain {};
struct C : Plain, Plain {}; // error: ill-formed
union U : Plain {}; // error: ill-formed
union Plain *p; // error: ill-formed
struct Plain {}; // error: ill-formed

//== member-errors
struct S {
    int a;
    int a; // error: ill-formed
    void f(int);
    void f(int); // error: ill-formed
    static void g();
    void g() const; // error: ill-formed
    int S(); // error: ill-formed
    S self; // error: ill-formed
    float bits : 2; // error: ill-formed
    int none : 0; // error: ill-formed
    mutable const int m; // error: ill-formed
};

//== nested-initializer-waits-for-outer-class
struct Outer {
    struct Inner { int n = 1; };
    static constexpr Inner early{}; // error: ill-formed
};

//== packed-layouts
#pragma pack(push, 2)
struct Two { char c; long l; };
#pragma pack(pop)
struct __attribute__((packed)) One { char c; int i; };
struct Trailing { char c; int i; } __attribute__((packed, aligned(2)));
struct alignas(32) Wide { alignas(8) char c; };
static_assert(sizeof(Two) == 10 && sizeof(One) == 5 && sizeof(Trailing) == 6 && sizeof(Wide) == 32);

//== friend-class-is-hidden-until-declared
class Safe { int n = 3; friend struct Key; struct Passing *p = nullptr; };
Passing *outside;
struct Key { static constexpr int open() { return Safe().n; } };
static_assert(Key::open() == 3);

//== inherited-through-one-of-two-subobjects
struct Root { int n; constexpr Root(int given = 1) : n(given) {} };
struct Left : Root { using Root::Root; };
struct Right : Root {};
struct Both : Left, Right { using Left::Left; };
constexpr Both both(7);
static_assert(static_cast<const Left &>(both).n == 7 && static_cast<const Right &>(both).n == 1);

//== defaulted-friend-is-already-constexpr
struct Point { int x; friend bool operator==(const Point &, const Point &) = default; };
constexpr bool operator==(const Point &, const Point &) noexcept;
static_assert(Point{1} == Point{1});

//== what-cannot-be-constexpr-or-defaulted
struct Shared {};
struct Sharer : virtual Shared { constexpr Sharer() = default; };               // error: ill-formed
struct Any { template <class T> bool operator==(const Any &) const = default; }; // error: ill-formed
struct Pool { consteval void operator delete(void *) {} };                      // error: ill-formed
constexpr struct Alone {};                                                      // error: ill-formed
struct Optional { void f(this Optional self = {}); };                           // error: ill-formed

//== member-read-before-its-initializer
struct S { int a, b; constexpr S(bool early) : a(early ? b : 1), b(2) {} };
static_assert(S(false).a == 1);
constexpr S bad(true); // error: uninitialized|lifetime

//== method-of-a-later-member
struct M { int n = 1; constexpr int get() const { return 2; } };
struct S { int a; M m; constexpr S() : a(m.get()) {} };
constexpr S bad; // error: lifetime

//== member-used-after-its-destructor
struct Late { int *p; constexpr ~Late() { ++*p; } };
struct Box { int n = 0; constexpr ~Box() {} };
struct Good { Box b; Late l{&b.n}; };
struct Bad { Late l{&b.n}; Box b; };
static_assert((Good(), true));
constexpr bool bad = (Bad(), true); // error: lifetime

//== const-applies-after-the-constructor
struct S { int n; int *p; constexpr S() : n(0), p(&n) { *p = 1; } constexpr ~S() { *p = 2; } };
constexpr int f(bool write) { const S s; if (write) *s.p = 3; return s.n; }
static_assert(f(false) == 1);
constexpr int bad = f(true); // error: const

//== const-member-is-const-in-the-constructor-body
struct S { const int n; constexpr S() : n(0) { const_cast<int &>(n) = 1; } };
constexpr S bad; // error: const

//== const-temporary-and-const-heap
constexpr int temporary() { const int &r = 1; return ++const_cast<int &>(r); }
constexpr int heap() { const int *p = new const int(1); ++*const_cast<int *>(p); delete p; return 1; }
constexpr int a = temporary(); // error: const
constexpr int b = heap(); // error: const

//== mutable-inside-const-array
struct S { mutable int hits = 0; int n = 0; };
constexpr int f() { const S all[2][2]; ++all[1][1].hits; return all[1][1].hits; }
constexpr S global;
static_assert(f() == 1 && global.n == 0);
constexpr S copy = global; // error: not-constant

//== destructor-called-twice
struct S { constexpr ~S() {} };
constexpr int f() { S s; s.~S(); return 1; }
constexpr int g() { int n = 0; using I = int; n.~I(); return n; }
constexpr int a = f(); // error: lifetime
constexpr int b = g(); // error: lifetime

//== delete-this
struct S { int n = 4; constexpr int drop(bool read) { int m = n; delete this; return read ? n : m; } };
static_assert((new S)->drop(false) == 4);
constexpr int bad = (new S)->drop(true); // error: lifetime

//== delete-during-its-own-destructor
struct S { bool again; constexpr ~S() { if (again) { again = false; delete this; } } };
constexpr int bad = (delete new S{true}, 1); // error: delete|lifetime

//== parameter-dangles-after-the-call
struct S { int n; };
constexpr const int &scalar(int n) { const int &r = n; return r; }
constexpr int f() { const int &r = scalar(1); return r; }
constexpr int a = f(); // error: lifetime

//== loop-variable-is-a-new-object
constexpr int f() { int *p = nullptr; for (int i = 0; i < 2; ++i) { int n = i; if (p) return *p; p = &n; } return 0; }
constexpr int bad = f(); // error: lifetime

//== extension-through-members-and-casts
struct P { int a[2]; int b; };
constexpr int f() { const int &x = P{{1, 2}, 3}.a[1]; const int &y = static_cast<const P &>(P{{4, 5}, 6}).b; const int &z = (0, P{{7, 8}, 9}.*&P::b); return x * 100 + y * 10 + z; }
static_assert(f() == 269);

//== parentheses-do-not-extend
struct R { const int &r; };
constexpr int braces() { R a{1}; return a.r; }
constexpr int parentheses() { R a(1); return a.r; }
static_assert(braces() == 1);
constexpr int bad = parentheses(); // error: lifetime

//== new-does-not-extend
struct R { const int &r; };
constexpr int f() { R *p = new R{1}; int n = p->r; delete p; return n; }
constexpr int bad = f(); // error: lifetime

//== self-pointer-survives-elision
struct S { const S *self = this; constexpr S() {} constexpr S(const S &) {} };
constexpr S make(bool b) { return b ? S() : (0, S()); }
struct Holder { S a[2] = {make(true), make(false)}; };
constexpr Holder h;
static_assert(h.a[0].self == &h.a[0] && h.a[1].self == &h.a[1]);

//== subobject-bounds-are-strict
struct S { int a[2]; int b; };
constexpr S s{{1, 2}, 3};
constexpr int grid[2][2] = {};
constexpr int a = s.a[2]; // error: bounds
constexpr int b = *(grid[0] + 2); // error: bounds
constexpr const int *c = &s.b + 2; // error: bounds
constexpr int d = (&s + 1)->b; // error: bounds
constexpr long e = &grid[1][0] - &grid[0][0]; // error: pointer-compare|bounds

//== base-pointer-does-not-stride
struct B { int n; };
struct D : B { int m; };
constexpr D all[2] = {};
constexpr const B *first = all;
static_assert(first + 1 != first);
constexpr int bad = first[1].n; // error: bounds

//== downcast-checks-the-subobject
struct A { int n = 0; };
struct L : A {};
struct R : A {};
struct D : L, R {};
constexpr D d;
constexpr const A *left = static_cast<const L *>(&d);
static_assert(static_cast<const D *>(static_cast<const L *>(left)) == &d);
constexpr const R *bad = static_cast<const R *>(left); // error: cast

//== member-pointer-needs-the-derived-object
struct B { int b = 1; };
struct D : B { int d = 2; constexpr int f() const { return d; } };
constexpr auto field = static_cast<int B::*>(&D::d);
constexpr auto method = static_cast<int (B::*)() const>(&D::f);
constexpr D d;
constexpr B b;
static_assert(static_cast<const B &>(d).*field == 2 && (static_cast<const B &>(d).*method)() == 2);
constexpr int x = b.*field; // error: cast
constexpr int y = (b.*method)(); // error: cast

//== union-copy-keeps-the-active-member
union U { int i; struct { char a, b; } s; float f[2]; };
constexpr int f(bool stale) { U u{1}, v{}; v.f[1] = 2; v.f[0] = 0; u = v; return stale ? u.i : int(u.f[1]); }
static_assert(f(false) == 2);
constexpr int bad = f(true); // error: union

//== union-switch-forgets-old-values
union U { int a[2]; char c; };
constexpr int f() { U u{{1, 2}}; u.c = 0; u.a[0] = 5; return u.a[1]; }
constexpr int bad = f(); // error: uninitialized

//== union-is-not-switched-indirectly
union U { int i; float f; };
constexpr int reference() { U u{1}; float &r = u.f; r = 1; return 1; }
constexpr int compound() { U u{1}; u.f += 1; return 1; }
constexpr int pointer() { U u{1}; u.*&U::f = 1; return 1; }
constexpr int arrow() { U u{1}; (&u)->f = 1; (u.i) = 2; return u.i; }
static_assert(arrow() == 2);
constexpr int a = reference(); // error: union
constexpr int b = compound(); // error: union
constexpr int c = pointer(); // error: union

//== union-member-with-a-constructor-needs-construction
struct Made { int n; constexpr Made() : n(0) {} };
union U { int i; Made m; constexpr U() : i(0) {} };
constexpr int f() { U u; u.m.n = 1; return 1; }
constexpr int bad = f(); // error: union

//== union-switch-through-a-base
struct B { int n; };
struct D : B { int m; };
union U { char c; D d; };
constexpr int f() { U u{}; u.d.n = 3; return u.d.n; }
static_assert(f() == 3);

//== common-initial-sequence-is-not-readable
struct A { int tag; };
struct B { int tag; };
union U { A a; B b; };
constexpr U u{{1}};
constexpr int bad = u.b.tag; // error: union

//== copying-indeterminate-members
struct S { int a, b; };
constexpr int f(bool read) { S s; s.a = 1; S t = s; return read ? t.b : t.a; }
constexpr int bad = f(true); // error: uninitialized

//== value-initialization-zeroes-first
struct Inner { int n; constexpr Inner() {} };
struct Outer { Inner i; int m; };
struct Defaulted { int n; Inner i; Defaulted() = default; };
static_assert(Defaulted().n == 0 && Outer().i.n == 0);
constexpr int bad = Outer{}.i.n; // error: uninitialized

//== pure-call-through-a-helper
struct B { constexpr B() { call(); } constexpr void call() { f(); } constexpr virtual void f() = 0; };
struct D : B { constexpr void f() override {} };
constexpr D bad; // error: pure-virtual

//== pure-function-with-a-body
struct B { constexpr virtual int f() const = 0; constexpr virtual ~B() = 0; };
constexpr int B::f() const { return 1; }
constexpr B::~B() {}
struct D : B { constexpr int f() const override { return B::f() + 1; } };
static_assert(D().f() == 2);

//== virtual-call-on-an-unbuilt-sibling
struct A { constexpr virtual int f() const { return 1; } };
struct First { int n; constexpr First(const A *a) : n(a->f()) {} };
struct D : First, A { constexpr D() : First(this) {} };
constexpr D bad; // error: lifetime

//== dynamic-type-in-a-delegating-constructor
struct B { int seen; constexpr B() : seen(who()) {} constexpr virtual int who() const { return 1; } };
struct M : B { int mid; constexpr M(int) : mid(who()) {} constexpr M() : M(0) { mid = mid * 10 + who(); } constexpr int who() const override { return 2; } };
struct D : M { constexpr int who() const override { return 3; } };
static_assert(D().seen == 1 && D().mid == 22 && D().who() == 3);

//== virtual-assignment-and-conversion
struct D;
struct B { int n = 0; constexpr virtual B &operator=(const D &) { n = 1; return *this; } constexpr virtual operator int() const { return 1; } };
struct D : B { int m = 0; constexpr operator int() const override { return 2; } };
constexpr int f() { D a, b; b.m = 5; B &r = a; r = b; return a.m * 10 + r; }
static_assert(f() == 52);

//== empty-bases-have-addresses
struct E {};
struct A : E { E e; };
constexpr A a{};
static_assert(static_cast<const E *>(&a) != &a.e && sizeof(A) == 2);

//== bit-fields-wrap-and-promote
struct S { unsigned u : 3; int i : 3; bool b : 1; long long wide : 40; enum E : unsigned { x, y } e : 1; };
constexpr int f() { S s{7, 3, true, -1, S::y}; ++s.u; s.i += 1; s.wide <<= 39; return (s.u - 1 < 0) + (s.i == -4) + (s.wide < 0) + (s.u = 9) + s.e; }
static_assert(f() == 5);

//== result-must-be-complete-and-permanent
struct S { int n; constexpr S() {} };
struct P { const int *p; };
constexpr S a; // error: uninitialized
constexpr P b{new int(1)}; // error: leak|not-constant
void f() { int local = 0; constexpr P c{&local}; } // error: not-constant
consteval int now() { return 1; }
constexpr auto d = &now; // error: not-constant|ill-formed

//== constant-destruction
struct S { int n; constexpr ~S() { n = 1 / n; } };
struct M { mutable int n; constexpr ~M() { n = n + 1; } };
constexpr S good{1};
constexpr S bad{0}; // error: divide-by-zero
constexpr M worse{0}; // error: not-constant|lifetime

//== static-temporary-is-read-only-later
constexpr const int &fixed = 1;
constexpr int &&loose = 2;
static_assert(fixed == 1);
constexpr int a = loose; // error: not-constant
constexpr int b = ++loose; // error: const|not-constant

//== reference-member-before-it-is-bound
struct S { int n; int &r; int m = 1; constexpr S() : n(r), r(m) {} };
constexpr int bad = S().n; // error: uninitialized|lifetime

//== array-delete-forms
struct B { constexpr virtual ~B() {} };
struct D : B {};
constexpr int a = (delete[] static_cast<B *>(new D[1]), 1); // error: delete
constexpr int b = (delete[](new int[2] + 1), 1); // error: delete
constexpr int c = (delete[] new int[0], 1);
constexpr int d = *new int[0]; // error: bounds

//== volatile-objects
struct S { volatile int v; int n; };
constexpr int f(bool read) { S s{1, 2}; return read ? const_cast<int &>(s.v) : s.n; }
static_assert(f(false) == 2);
constexpr int bad = f(true); // error: not-constant
constexpr int write() { volatile int n = 0; return *(int *)&n = 1; }
constexpr int plain() { int n = 0; volatile int *p = &n; return *(int *)p = 1; }
static_assert(plain() == 1);
constexpr int worse = write(); // error: not-constant

//== null-member-uses
struct S { int n; static constexpr int k = 1; constexpr int f() const { return 1; } };
constexpr S *none = nullptr;
constexpr int S::*no_field = nullptr;
constexpr int a = none->f(); // error: null
constexpr const int *b = &none->n; // error: null
constexpr int c = S{}.*no_field; // error: null
constexpr const S &d = *none; // error: null

//== comparing-unrelated-parts
class S { public: int a = 0; private: int b = 0; public: constexpr bool ordered() const { return &a < &b; } };
constexpr int x = 0, y = 0;
static_assert(S().ordered() && &x != &y);
constexpr bool p = &x < &y; // error: pointer-compare
constexpr bool q = &x + 1 == &y; // error: pointer-compare

//== evaluation-order-of-operators
struct L { int &log; constexpr L &at(int n) { log = log * 10 + n; return *this; } constexpr void operator=(L &) {} constexpr void operator<<(L &) {} constexpr void operator+=(L &) {} };
constexpr int f() { int log = 0; L l{log}; l.at(1) = l.at(2); l.at(3) << l.at(4); l.at(5) += l.at(6); return log; }
static_assert(f() == 213465);

//== goto-free-jumps-destroy-locals
struct N { int &log; int id; constexpr ~N() { log = log * 10 + id; } constexpr explicit operator bool() const { return id < 3; } };
constexpr int f() {
  int log = 0, i = 0;
  while (N c{log, ++i}) { N b{log, 7}; switch (N s{log, 8}; i) { case 1: continue; default: break; } }
  return log;
}
static_assert(f() == 8718723);

//== aggregate-initializer-reads-earlier-members
struct S { int a; int b = a + 1; struct { int c; int *p = &c; } in{b + 1}; int d = *in.p + 1; };
constexpr S s{1};
static_assert(s.d == 4 && s.in.p == &s.in.c);

//== global-reads-itself-while-built
struct S { int a, b; };
constexpr S good{1, good.a + 1};
constexpr int all[3] = {1, all[0] + 1, all[1] + 1};
static_assert(good.b == 2 && all[2] == 3);
constexpr S bad{bad.b, 1}; // error: uninitialized|lifetime

//== dynamic-type-of-a-run-time-object
struct B { constexpr virtual int f() const { return 1; } };
struct D : B { constexpr int f() const override { return 2; } };
constexpr D fixed;
D loose;
static_assert(static_cast<const B &>(fixed).f() == 2 && loose.B::f() == 1);
constexpr int a = static_cast<B &>(loose).f(); // error: not-constant
constexpr D *b = dynamic_cast<D *>(static_cast<B *>(&loose)); // error: not-constant

//== bit-precise-increment-is-not-promoted
constexpr int next(_BitInt(7) number) { return int(++number); }
constexpr int bad = next(63); // error: overflow
static_assert(next(62) == 63);

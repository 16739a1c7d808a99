//== private-members-of-every-kind
class C { int field; static int shared; void method(); using Type = int; enum { constant }; struct Nested {}; C(int); public: C(); };
void use(C c) {
    c.field = 1; // error: ill-formed
    C::shared = 1; // error: ill-formed
    c.method(); // error: ill-formed
    C::Type t; // error: ill-formed
    int n = C::constant; // error: ill-formed
    C::Nested nested; // error: ill-formed
    C other(1); // error: ill-formed
    auto p = &C::field; // error: ill-formed
}

//== protected-needs-an-object-of-the-derived-class
class B { protected: int n; static int s; void f(); B(); using T = int; };
struct Sibling : B {};
struct D : B {
    void use(B &b, Sibling &other, D &d) {
        d.n = n + b.s + B::n + T();
        auto fine = &D::n;
        b.n = 1; // error: ill-formed
        other.f(); // error: ill-formed
        auto bad = &B::n; // error: ill-formed
        B fresh; // error: ill-formed
    }
    friend void visit(D &, B &);
};
void visit(D &d, B &b) {
    d.n = 1;
    b.n = 1; // error: ill-formed
}

//== private-inheritance
struct A { int n; static int s; };
struct B : private A { A *up() { return this; } friend A *reach(B *); };
A *reach(B *b) { return b; }
struct C : B {
    int f() { return ::A::s; }
    int g() { return n; } // error: ill-formed
    A *h(); // error: ill-formed
};
A *outside(B *b) { return b; } // error: ill-formed
A *cast(B *b) { return (A *)b; }
int member(B b) { return b.n; } // error: ill-formed

//== the-most-accessible-path-decides
struct W { static constexpr int k = 1; };
struct A : private virtual W {};
struct B : public virtual W {};
struct C : A, B {};
static_assert(C::k == 1);

//== members-and-friends-see-private-names-in-their-declarations
class C {
    using T = int;
    static constexpr T k = 2;
    struct In;
    static const T value;
    friend constexpr T peek(T);
    friend struct Pal;
public:
    static constexpr T get(T = k);
    static constexpr int inner();
};
struct C::In { static constexpr T n = k; };
constexpr C::T C::get(T t) { return t; }
constexpr int C::inner() { struct Local { static constexpr T f() { return In::n; } }; return Local::f(); }
const C::T C::value = k;
constexpr C::T peek(C::T t) { return t + C::value; }
struct Pal { struct Deep { static constexpr C::T n = C::k; }; };
static_assert(C::get() + C::inner() + peek(1) + Pal::Deep::n == 9);

//== friendship-is-not-inherited-or-transitive
class Secret { int n; friend struct Pal; };
struct Pal { friend struct PalOfPal; int f(Secret s) { return s.n; } };
struct Child : Pal { int g(Secret s) { return s.n; } }; // error: ill-formed
struct PalOfPal { int g(Secret s) { return s.n; } }; // error: ill-formed

//== one-member-as-a-friend
class Secret;
struct Pal { Pal(Secret &); int f(Secret &); int f(Secret &, int); };
class Secret { int n; friend int Pal::f(Secret &); friend Pal::Pal(Secret &); };
Pal::Pal(Secret &s) { s.n = 0; }
int Pal::f(Secret &s) { return s.n; }
int Pal::f(Secret &s, int) { return s.n; } // error: ill-formed

//== using-declarations-change-access
struct B { int open; protected: int guarded; private: int closed; };
struct D : B {
    using B::guarded;
    using B::closed; // error: ill-formed
private:
    using B::open;
};
int f(D d) { return d.guarded + d.B::open; }
int g(D d) { return d.open; } // error: ill-formed

// Declarations and expressions that parse, but break a rule of their own.

//== new-needs-its-deallocation-function
using size_t = decltype(sizeof 0);
template <class T, class... A> constexpr bool allocates = requires(A... a) { new (a...) T; };
template <class T> constexpr bool allocates_plainly = requires { new T; };
class Private { void operator delete(void *); };
struct Deleted { void operator delete(void *) = delete; };
struct Pooled {
    void *operator new(size_t, char), *operator new(size_t, int);
    void operator delete(void *, char) = delete;
};
struct Sized { void *operator new(size_t, size_t); void operator delete(void *, size_t); };
static_assert(!allocates_plainly<Private> && !allocates_plainly<Deleted>);
static_assert(!allocates<Pooled, char> && allocates<Pooled, int>);
static_assert(!allocates<Sized, size_t>);

//== qualifier-of-a-pseudo-destructor
template <class T, class U> constexpr bool destroys = requires(T t) { t.U::~T(); };
static_assert(destroys<int, int> && !destroys<int, long>);

//== conversion-to-a-non-deduced-type
template <class T> struct Same { using type = T; };
struct Source { template <class T = short> operator typename Same<T>::type(); };
short exact = Source();
long wider = Source(); // error: ill-formed

//== virtual-members-are-instantiated-with-a-constructor
template <class T> struct Shape {
    virtual int area() { return T::area; } // error: ill-formed
    int unused() { return T::unused; }
};
Shape<char> *only_named;
Shape<int> made;

//== too-few-for-an-expanded-parameter-pack
template <class... T> struct Types { template <T... V> struct Values {}; };
Types<int, char>::Values<1, 'a'> both;
Types<int, char>::Values<1> one; // error: ill-formed

//== placeholders-that-nothing-deduces
template <class T> struct Box {};
void take(Box box); // error: ill-formed
Box give(); // error: ill-formed
void (*pointer)(auto); // error: ill-formed
decltype(auto) trailing() -> int; // error: ill-formed
auto array[] = {1, 2}; // error: ill-formed

//== default-arguments-out-of-place
template <class... T> void pack(T... = 0); // error: ill-formed
struct S { void f(this S = {}); }; // error: ill-formed

//== types-defined-out-of-place
struct A {} result(); // error: ill-formed
void parameter(struct B {} b); // error: ill-formed
int size = sizeof(struct C {}); // error: ill-formed
void statements(int (&list)[1]) {
    if (struct D {} *d = nullptr) {} // error: ill-formed
    for (struct E { E(int) {} } e : list) {} // error: ill-formed
}
typedef struct F {} *Pointer;
using Alias = struct G {};

//== using-declarations-repeated
struct Base { Base(int); int n; template <class> void f(); };
struct Twice : Base {
    using Base::n;
    using Base::n; // error: ill-formed
    using Base::Base;
    using Base::Base; // error: ill-formed
    using Base::f<int>; // error: ill-formed
};
namespace n { int i; }
using n::i, n::i;

//== using-declaration-against-a-function
namespace n { void before(int), after(int), other(int); }
void before(int);
using n::before; // error: ill-formed
using n::after, n::other;
void after(int); // error: ill-formed
void other(long);

//== constructor-named-as-a-type
struct A {};
A::A a; // error: ill-formed
struct A::A elaborated;

//== functions-misdeclared
void linkage();
extern "C" void linkage(); // error: ill-formed
void outer() { static void inner(); } // error: ill-formed
void throws() throw(int); // error: ill-formed
long main(); // error: ill-formed

//== specifiers-with-no-declarator
constexpr struct A {}; // error: ill-formed
inline struct B; // error: ill-formed
enum class { unnamed }; // error: ill-formed

//== friends-misdeclared
class Closed { void hidden(); };
struct A { friend void Closed::hidden(); }; // error: ill-formed
struct B { friend static class Closed; }; // error: ill-formed
template <class T> struct C { friend void f(C) requires true; }; // error: ill-formed
C<int> c;

//== typename-out-of-place
struct A { struct Inner {}; };
typename A plain; // error: ill-formed
struct B : typename A::Inner {}; // error: ill-formed

//== parameter-named-as-a-capture
void f(int x) { [x](int x) {}; } // error: ill-formed

//== constructor-name-where-only-types-are-sought
template <class T> struct Base {};
struct Derived : Base<int> { Derived() : Base<int>::Base() {} };
struct Base<int>::Base<int> base;
Derived::Derived wrong; // error: ill-formed

//== specialized-member-without-a-head
template <class T> struct A { static int n; void f(); };
int A<int>::n = 0; // error: ill-formed
void A<int>::f() {} // error: ill-formed
template <> struct A<char> { void f(); };
void A<char>::f() {}

//== variable-of-a-function-type
template <class T> void f() { T local; } // error: ill-formed
template void f<int()>();

//== default-argument-in-a-function-type
void (*pointer)(int = 0); // error: ill-formed
typedef void Type(int = 0); // error: ill-formed

//== template-heads-misused
template <class T> typedef T Alias; // error: ill-formed
template <class Name> struct Name; // error: ill-formed
template <class T> void f(T);
struct S { template <> friend void f(int); }; // error: ill-formed

//== definition-drops-a-noexcept-condition
template <class T> struct A { void f() noexcept(sizeof(T) > 1); void g() noexcept(false); };
template <class T> void A<T>::f() {} // error: ill-formed
template <class T> void A<T>::g() {}

//== explicit-instantiation-without-a-definition
template <class T> void never(T);
template <class T> void later(T);
template void never(int); // error: ill-formed
template void later(int);
template <class T> void later(T) {}

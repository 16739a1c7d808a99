// Valid code that takes a rule which few programs need.

//== using-declaration-keeps-templates-with-other-heads
template <class T> concept small = sizeof(T) == 1;
struct Base {
    template <class T> constexpr int by_kind() { return 1; }
    template <int N> constexpr int by_kind() { return 2; }
    static constexpr int by_constraint(auto) { return 1; }
    template <class T> static constexpr int same(T) { return 1; }
};
struct Derived : Base {
    using Base::by_kind, Base::by_constraint, Base::same;
    template <int N> constexpr int by_kind() { return 3; }
    static constexpr int by_constraint(small auto) { return 2; }
    template <class U> static constexpr int same(U) { return 2; }
};
static_assert(Derived().by_kind<int>() == 1 && Derived().by_kind<0>() == 3);
static_assert(Derived::by_constraint(0) == 1 && Derived::by_constraint('a') == 2);
static_assert(Derived::same(0) == 2);

//== conversion-template-with-explicit-object
struct Sized {
    template <class Self> constexpr operator int(this Self &&self) { return sizeof self; }
};
struct Wide : Sized { char bytes[5]; };
struct Any {
    template <class Self, class T> constexpr operator T *(this Self) { return nullptr; }
};
constexpr int size = Wide{};
constexpr char *none = Any();
static_assert(size == 5 && !none);

//== static-against-explicit-object
struct S {
    static constexpr int f(auto &) { return 1; }
    constexpr int f(this const S &, auto &&) { return 2; }
};
int lvalue;
static_assert(S().f(lvalue) == 1 && S().f(0) == 2);

//== partial-specialization-of-a-friend
template <class T, class = void> struct Has { static constexpr bool value = false; };
template <class T> struct Has<T, typename T::Hidden> { static constexpr bool value = true; };
class Open { template <class, class> friend struct Has; using Hidden = void; };
class Closed { using Hidden = void; };
static_assert(Has<Open>::value && !Has<Closed>::value);

//== hidden-friends-defined-by-other-names
namespace n {
struct A {
    friend constexpr int plain(A);
    template <class T> friend constexpr int generic(A, T) { return 1; }
};
template <> constexpr int generic(A, char) { return 2; }
}
constexpr int n::plain(A) { return 3; }
static_assert(generic(n::A(), 0) == 1 && generic(n::A(), 'a') == 2 && plain(n::A()) == 3);

//== extern-template-instantiates-nothing
struct Opaque;
template <class T> struct Owner { void release(T *); };
template <class T> void Owner<T>::release(T *p) { p->release(); }
extern template struct Owner<Opaque>;
void drop(Owner<Opaque> owner, Opaque *p) { owner.release(p); }

//== member-enumerator-is-dependent
namespace n {
template <class T> struct Flags {
    enum Bit { first };
    static constexpr int get() { return describe(first); }
};
constexpr int describe(Flags<int>::Bit) { return 4; }
}
static_assert(n::Flags<int>::get() == 4);

//== constructor-inherited-by-one-of-two-paths
struct Root { int n = 0; Root() = default; constexpr Root(int n) : n(n) {} };
struct Heir : Root { using Root::Root; };
struct Other : Root {};
struct Both : Heir, Other { using Heir::Heir; };
static_assert(Both(7).Heir::n == 7);

//== failed-pointer-conversion-instantiates-no-target
template <class T> struct Fussy { static_assert(sizeof(T) == 0); };
struct Plain {};
template <class To> constexpr bool assigns = requires(To *to, Plain *from) { to = from; };
static_assert(!assigns<Fussy<int>>);

//== specialized-member-sees-bases
constexpr int level = 1;
template <class T> struct Base { int level = 2; };
template <class T> struct Derived : Base<T> { constexpr int get() const; };
template <class T> constexpr int Derived<T>::get() const { return level; }
template <> constexpr int Derived<int>::get() const { return level; }
static_assert(Derived<char>().get() == 1 && Derived<int>().get() == 2);

//== unused-default-argument-instantiates-nothing
struct Opaque;
template <class T> struct Counted { Counted(T *p) { p->retain(); } };
void attach(Counted<Opaque> = nullptr);

//== abstract-class-with-throwing-virtual-base
struct Throws { virtual ~Throws() noexcept(false); };
struct Abstract : virtual Throws { virtual void f() = 0; };
struct Concrete : Abstract { void f(); } concrete;

//== message-of-impossible-size -std=c++26
struct Message {
    constexpr unsigned long size() const { return -1; }
    constexpr const char *data() const { return ""; }
};
static_assert(false, Message()); // error: not-constant|static-assert

//== template-template-parameter-defaults
template <class A, class B> struct Pair { static constexpr int size = sizeof(B); };
template <class A, class B = char> struct Loose { static constexpr int size = sizeof(B); };
template <template <class T, class = T[3]> class P> constexpr int size = P<short>::size;
template <template <class, class = int> class P, class T> constexpr int take(P<T>) { return 1; }
static_assert(take(Pair<char, int>()) == 1);
static_assert(size<Pair> == 6 && size<Loose> == 6);

//== guide-from-conditionally-explicit-constructor
template <class T> struct Box {
    explicit(sizeof(T) > 4) constexpr Box(T) {}
};
constexpr Box small = 1;
constexpr Box large = 1.0; // error: ill-formed

//== aggregate-pack-longer-than-its-initializers
template <class... T> struct List {};
template <class... T> struct All : List<T...>, T... { static constexpr int count = sizeof...(T); };
struct A {};
struct B {};
constexpr All all = {List<A, B>(), A()};
static_assert(all.count == 2);

//== declarations-that-look-like-others
struct Node *next(Node);
struct Point { int x; constexpr Point(int); };
using Alias = Point;
constexpr Alias::Point(int x) : x(x) {}
template <int N> constexpr int number() { return N; }
constexpr int twice() {
    Point(number<1>());
    [[vendor::and]] int n = number<1>();
    return 2 * n;
}
static_assert(twice() == 2);

//== type-constraint-names-an-earlier-parameter
template <class T, class U> concept same = __is_same(T, U);
constexpr int pair(auto first, same<decltype(first)> auto second) { return 1; }
constexpr int pair(...) { return 0; }
static_assert(pair(1, 2) == 1 && pair(1, 'a') == 0);

//== constrained-pack-of-fixed-length
template <class, int> concept skipped = true;
template <int... I> constexpr int after(auto... all) {
    return [](skipped<I> auto..., auto wanted, auto...) { return wanted; }(all...);
}
static_assert(after<>(5, 6) == 5 && after<0, 1>(5, 6, 7, 8) == 7);

//== template-template-parameter-pack-as-an-expansion
template <class... T> struct Kinds {
    template <template <T> class... C, class Last> static constexpr int size = sizeof...(C) + sizeof(Last);
};
template <int> struct Number;
template <char> struct Letter;
static_assert(Kinds<int, char>::size<Number, Letter, char> == 3);

//== ordering-by-constrained-value-parameters
template <class T> concept small = sizeof(T) <= 4;
template <class T> concept tiny = small<T> && sizeof(T) == 1;
template <auto> struct Value {};
template <small auto N> constexpr int f(Value<N>) { return 1; }
template <tiny auto N> constexpr int f(Value<N>) { return 2; }
static_assert(f(Value<1>()) == 1 && f(Value<'a'>()) == 2);

//== specialization-through-a-using-declaration
namespace library {
namespace detail { template <class> constexpr bool enabled = false; }
using detail::enabled;
}
template <> constexpr bool library::enabled<int> = true;
static_assert(library::detail::enabled<int>);

//== member-alias-that-depends-on-nothing
struct Store { template <class T> constexpr T get() const { return 3; } };
template <class T> struct User {
    using Source = Store;
    static constexpr int read(typename User::Source source) { return source.get<int>(); }
};
static_assert(User<void>::read({}) == 3);

//== type-constraint-redeclared-with-other-names
template <class T, class U> concept same = __is_same(T, U);
constexpr int pair(auto a, same<decltype(a)> auto b);
constexpr int pair(auto x, same<decltype(x)> auto y) { return x + y; }
static_assert(pair(1, 2) == 3);

//== lambda-parameter-hides-a-pack
constexpr int sum(auto... n) { return (n + ... + [](auto n) { return n; }(10)); }
constexpr int after_a_block(auto... n) {
    return ([&] { for (int n = 0; n < 1; ++n) {} return n; }() + ...);
}
static_assert(sum(1, 2) == 13 && after_a_block(1, 2) == 3);

//== later-functions-found-for-indirectly-dependent-arguments
namespace n { struct S {}; template <int> struct Value {}; }
template <class T> constexpr int through_locals() {
    struct Holder { T held; };
    struct Heir : T {};
    auto make = [](auto) { return T(); };
    try {} catch (T caught) { late(caught); }
    return late(Holder().held) + late(Heir()) + late(make(0));
}
template <int N> struct Sized {
    static constexpr int size() { return N; }
    static constexpr int get() { return late(n::Value<size()>()); }
};
namespace n {
constexpr int late(S) { return 1; }
template <int N> constexpr int late(Value<N>) { return N; }
}
static_assert(through_locals<n::S>() == 3 && Sized<5>::get() == 5);

//== extensions-of-both-compilers
using namespace std;
_Complex plain;
static_assert(sizeof plain == 2 * sizeof(double) && sizeof(char[]){1, 2, 3} == 3);

//== virtual-members-that-no-constructor-needs
template <class T> struct Declared { Declared(); virtual int f() { return T::none; } };
template <class T> struct Defined { virtual int f() { return T::none; } };
extern template struct Defined<char>;
void make() { Declared<int> a; Defined<char> b; Defined<long> c; }
template <> int Defined<long>::f() { return 0; }

//== member-of-a-class-defined-later
template <class T> struct List { struct Cursor; constexpr typename Cursor::Value first(); };
template <class T> struct List<T>::Cursor { using Value = T; constexpr Cursor::Value get(); };
template <class T> constexpr T List<T>::Cursor::get() { return 3; }
template <class T> constexpr typename List<T>::Cursor::Value List<T>::first() { return Cursor().get(); }

//== partial-specialization-of-a-member-variable-defined-outside
struct Rank {
    template <class T> static const int of = 0;
    template <class T> static const int of<T *> = 1;
};
template <class T> const int Rank::of<T *>;
static_assert(Rank::of<int *> == 1);

//== member-enumeration-specialized
template <class T> struct A { enum class Scoped { a, b }; };
template <> enum class A<int>::Scoped { b = 5 };
static_assert(int(A<int>::Scoped::b) == 5 && int(A<char>::Scoped::b) == 1);

//== argument-that-converts-must-be-constant
template <unsigned long N> struct Sized {};
constexpr int manifest() { return __builtin_is_constant_evaluated() ? 1 : -1; }
Sized<manifest()> one;
void f(int n) { Sized<n> sized; } // error: not-constant

//== shared-parts-of-a-type-are-visited-once
template <int N> union Twice { Twice<N - 1> a, b; };
template <> union Twice<0> { int n; };
static_assert(__has_unique_object_representations(Twice<60>));
template <int N> struct Nest { using type = void (*)(typename Nest<N - 1>::type, typename Nest<N - 1>::type); };
template <> struct Nest<0> { using type = int; };
constexpr bool is_null(auto pointer) { return !pointer; }
static_assert(is_null(Nest<60>::type()));

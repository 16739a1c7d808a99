//== tuple-protocol
namespace std { template <class> struct tuple_size; template <unsigned long, class> struct tuple_element; }
struct Member { int n; template <int I> constexpr int get() const { return n + I; } };
namespace N {
struct Free { int a[2]; template <class> void get(); };
template <int I> constexpr int &get(Free &f) { return f.a[I]; }
template <int I> constexpr int get(Free &&f) { return -f.a[I]; }
}
template <> struct std::tuple_size<Member> { static constexpr int value = 2; };
template <> struct std::tuple_size<N::Free> { enum { value = 2 }; };
template <unsigned long I> struct std::tuple_element<I, Member> { using type = long; };
template <unsigned long I> struct std::tuple_element<I, N::Free> { using type = int; };
constexpr int f() {
    auto [a, b] = Member{5};
    N::Free free{1, 2};
    auto &[c, d] = free;
    auto [e, g] = free;
    d = 9;
    static_assert(__is_same(decltype(a), long) && __is_same(decltype(c), int));
    return a * b + free.a[1] + g;
}
static_assert(f() == 37);

//== a-member-does-not-see-later-overloads-in-its-signature
template <class T> struct S {
    constexpr int f(int) const { return 1; }
    constexpr auto f(char c) const -> decltype(this->f(0)) { return 2; }
    constexpr auto f(long) const -> decltype(this->f('a')) { return 3; }
};
static_assert(S<int>().f(1L) == 3 && S<char>().f('a') == 2);

//== using-declarations-of-dependent-bases
template <int N> struct Tag {};
template <int N> struct Case { using type = Tag<N>; constexpr int operator()(Tag<N>) const { return N; } };
template <class First, class... Rest> struct All : First, Rest... {
    using typename First::type;
    using First::operator(), Rest::operator()...;
    constexpr int first() const;
    type tag;
};
template <class F, class... R> constexpr int All<F, R...>::first() const { return (*this)(tag); }
constexpr All<Case<1>, Case<2>, Case<3>> all{};
static_assert(all.first() == 1 && all(Tag<3>{}) == 3);

//== member-enumerations-of-templates
template <int N> struct S {
    enum { a = N, b };
    enum class E : char { c = N * 2 };
    enum Kind { k = b + 1 } kind = k;
    int cells[b];
    static constexpr Kind get(E);
};
template <int N> constexpr typename S<N>::Kind S<N>::get(E) { return k; }
static_assert(sizeof(S<2>::cells) == 12 && int(S<3>::E::c) == 6 && S<1>::get({}) == 3);

//== injected-class-names-of-two-specializations
template <class T> struct Base { static constexpr int size = sizeof(T); };
struct D : Base<int>, Base<char> { static constexpr int n = Base<short>::size; };
static_assert(D::n == 2);

//== friends-of-instantiations
template <class T> class Box;
template <class T> constexpr T open(Box<T>);
template <class T> class Box {
    T value;
    friend constexpr T open<>(Box);
    friend constexpr bool operator==(Box a, Box b) { return a.value == b.value; }
    template <class> friend class Box;
public:
    constexpr Box(T v) : value(v) {}
    template <class U> constexpr Box(Box<U> other) : value(other.value) {}
};
template <class T> constexpr T open(Box<T> box) { return box.value; }
static_assert(open(Box<long>(Box<int>(3))) == 3 && Box<int>(1) == 1 && Box<char>(1) != Box<char>(2));

//== invalid-types-fail-substitution
template <class T> concept Pointer = requires { typename T::x; } || requires(T *p) { p; };
template <class T, class = T[2]> constexpr bool array(int) { return true; }
template <class> constexpr bool array(...) { return false; }
template <int N> constexpr bool bound(char (*)[N]) { return true; }
template <int> constexpr bool bound(...) { return false; }
template <class T> constexpr bool owner(int T::*) { return true; }
template <class> constexpr bool owner(...) { return false; }
template <class T> constexpr bool parameter(void (*)(T)) { return true; }
template <class> constexpr bool parameter(...) { return false; }
class Closed { using type = int; };
template <class T> concept HasType = requires { typename T::type; };
static_assert(Pointer<int> && !Pointer<int &> && array<int>(0) && !array<void>(0) && !array<int[]>(0));
static_assert(bound<1>(0) && !bound<0>(0) && !bound<-1>(0) && owner<Closed>(0) && !owner<int>(0));
static_assert(parameter<int>(0) && !parameter<void>(0) && !HasType<Closed>);

//== empty-packs-keep-their-kind
template <class...> struct List {};
template <class... T, template <class> class... W> constexpr int f(List<W<int>...>, T... t) {
    using Pointers = List<T *...>;
    using Wrapped = List<W<char>...>;
    return (0 + ... + T(t)) + sizeof(Pointers) + sizeof(Wrapped);
}
static_assert(f(List<>{}) == 2 && f(List<>{}, 1, 2) == 5);

//== member-templates-hide-those-of-a-using-declaration
struct B { template <class T> constexpr int f(T) const { return 1; } template <class T> constexpr int f(T, T) const { return 2; } };
struct D : B { using B::f; template <class T> constexpr int f(T) const { return 3; } };
template <class> struct E : B { using B::f; template <class T> constexpr int f(T) const { return 4; } };
static_assert(D().f(0) == 3 && D().f(0, 0) == 2 && E<int>().f(0) == 4);

//== class-members-hide-outer-template-parameters
template <class T> struct A { struct B {}; using C = char; constexpr int f(); template <class U> constexpr int g(U); };
template <class C> constexpr int A<C>::f() { return sizeof(C); }
template <class T> template <class C> constexpr int A<T>::g(C) { return sizeof(C); }
static_assert(A<int>().f() == 1 && A<int>().g(1L) == 8);

//== alias-template-defines-no-type
template <class T> using Held = struct Holder { T value; }; // error: ill-formed
//== member-partial-specialization-is-declared-again-outside
struct Table {
    template <class T> static constexpr int size = 1;
    template <class T> static constexpr int size<T *> = 2;
};
template <class T> constexpr int Table::size<T *>;
static_assert(Table::size<int *> == 2);

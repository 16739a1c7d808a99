//== constants-point-into-their-frame -std=c++26
constexpr int bump(int given) {
    int x = 1;
    constexpr int &r = x;
    constexpr int *p = &given;
    int &plain = x;
    static_assert(&r == &x && p != &x && &plain == &r);
    r += 2;
    *p *= 10;
    return x + given;
}
static_assert(bump(4) == 43);

//== each-call-has-its-own -std=c++26
struct Holder { int *at; };
constexpr int sum(int n) {
    int own = n;
    constexpr Holder holder{&own};
    return n ? sum(n - 1) + *holder.at : 0;
}
static_assert(sum(4) == 10);

//== references-to-constants-and-temporaries -std=c++26
constexpr int f() {
    constexpr int k = 3;
    constexpr const int &r = k;
    constexpr const int &t = 4;
    const int &u = 5;
    static_assert(r + t + u == 12);
    return &r == &k;
}
static_assert(f() == 1);

//== constexpr-bindings -std=c++26
struct Pair { int a, b; };
struct Tuple {
    int parts[2];
    template <int I> constexpr const int &get() const { return parts[I]; }
};
namespace std {
template <class> struct tuple_size;
template <auto, class> struct tuple_element;
template <> struct tuple_size<const Tuple> { static constexpr int value = 2; };
template <auto I> struct tuple_element<I, const Tuple> { using type = const int; };
}
constexpr auto [g, h] = Tuple{7, 8};
constexpr int f() {
    constexpr auto [a, b] = Pair{1, 2};
    constexpr auto [c, d] = Tuple{3, 4};
    static_assert(a + b + c + d == 10);
    return [&] { return c * d; }();
}
static_assert(f() + g + h == 27);

//== the-address-stays-in-its-function -std=c++26
template <int *> struct At {};
void f(int &outside) {
    int x = 0;
    constexpr int *p = &x;
    static constexpr int *kept = p;    // error: not-constant
    At<p> at;                          // error: not-constant
    constexpr int value = *p;          // error: not-constant
    constexpr int &unknown = outside;  // error: not-constant
    [] { return p; };                  // error: ill-formed
}

//== not-before-c++26
struct Bound { const int &to; };
void f() {
    int x = 0;
    constexpr int *p = &x;       // error: not-constant
    constexpr const int &r = 1;  // error: not-constant
    constexpr Bound b{2};        // error: not-constant
}

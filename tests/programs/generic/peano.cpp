// Arithmetic and a small lambda calculus, done wholly in types.
using u64 = unsigned long long;

struct Zero {
    static constexpr int value = 0;
};

template <class N> struct Next { static constexpr int value = N::value + 1; };

template <int N> struct FromInt { typedef Next<typename FromInt<N - 1>::type> type; };

template <> struct FromInt<0> { typedef Zero type; };
template <int Index> struct Var;
template <class Body> struct Lambda;
template <class F, class X> struct Apply;
template <class N> struct Literal;
template <class E> struct Succ;

template <class Body, class Env> struct Closure {};
template <class Head, class Tail> struct Bind;
template <class E, class Env = void> struct Eval;
template <class E, class Env = void> using Value = typename Eval<E, Env>::type;

template <class N, class Env> struct Eval<Literal<N>, Env> { using type = N; };

template <class E, class Env> struct Eval<Succ<E>, Env> { using type = Next<Value<E, Env>>; };

template <class H, class T> struct Eval<Var<0>, Bind<H, T>> { using type = H; };

template <int I, class H, class T> struct Eval<Var<I>, Bind<H, T>> : Eval<Var<I - 1>, T> {};

template <class Body, class Env> struct Eval<Lambda<Body>, Env> {
    using type = Closure<Body, Env>;
};

template <class F, class X, class Env> struct Eval<Apply<F, X>, Env> {
    template <class Body, class Captured>
    static Value<Body, Bind<Value<X, Env>, Captured>> enter(Closure<Body, Captured>);
    using type = decltype(enter(Value<F, Env>()));
};

template <class N> struct Repeat { using type = Var<0>; };

template <class N> struct Repeat<Next<N>> { using type = Apply<Var<1>, typename Repeat<N>::type>; };

template <int N> using Church = Lambda<Lambda<typename Repeat<typename FromInt<N>::type>::type>>;
using Multiply = Lambda<Lambda<Lambda<Apply<Var<2>, Apply<Var<1>, Var<0>>>>>>;
template <class Numeral>
constexpr int to_int = Value<Apply<Apply<Numeral, Lambda<Succ<Var<0>>>>, Literal<Zero>>>::value;

template <int... N> constexpr u64 table(u64 seed) {
    return (seed * ... *
            (to_int<Apply<Apply<Multiply, Church<N>>, Church<3>>> +
             to_int<Apply<Church<N>, Church<2>>>));
}

constexpr u64 run(u64 seed) { return table<0, 1, 2, 3, 4>(seed) + table<>(seed); }

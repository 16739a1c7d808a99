// Which template is more specialized, recorded as digits.
using u64 = unsigned long long;

template <class...> struct Pack {};

template <class T> constexpr int f(T) { return 1; }

template <class T> constexpr int f(T *) { return 2; }

template <class T> constexpr int f(const T *) { return 3; }

template <class... T> constexpr int f(Pack<T...>) { return 4; }

template <class T, class... U> constexpr int f(Pack<T, U...>) { return 5; }

template <class T> constexpr int f(Pack<T, T>) { return 6; }

template <> constexpr int f<>(char *) { return 7; }

constexpr int f(long) { return 8; }

template <class T> constexpr int g(T &&) { return 1; }

template <class T> constexpr int g(T &) { return 2; }

template <class T> constexpr int g(const T &) { return 3; }

template <class T, int N> constexpr int g(T (&)[N]) { return N; }

template <class A, class B> struct S { static constexpr int id = 1; };

template <class A> struct S<A, A> { static constexpr int id = 2; };

template <class A, class B> struct S<A *, B> { static constexpr int id = 3; };

template <class A> struct S<A *, A *> { static constexpr int id = 4; };

template <class R, class C, class... A> struct S<R (C::*)(A...) const, C> {
    static constexpr int id = 5 + sizeof...(A);
};

template <auto V> struct Kind { static constexpr int id = 1; };

template <char V> struct Kind<V> { static constexpr int id = 2; };

template <class T, T *V> struct Kind<V> { static constexpr int id = 3; };

struct Any {
    template <class T> constexpr operator T() const { return 4; }

    template <class T> constexpr operator T *() const { return nullptr; }

    int m(int, int) const;
};

int global;

constexpr u64 run(u64 seed) {
    int i = 0, five[5]{};
    const int c = 0;
    char letter = 0;
    const int picks[] = {f(i),
                         f(&i),
                         f(&c),
                         f(Pack<>{}),
                         f(Pack<int, char>{}),
                         f(Pack<int, int>{}),
                         f(&letter),
                         f(1L),
                         f<>(1L),
                         g(1),
                         g(i),
                         g(c),
                         g(five),
                         S<int, char>::id,
                         S<int, int>::id,
                         S<int *, int>::id,
                         S<int *, int *>::id,
                         S<decltype(&Any::m), Any>::id,
                         Kind<1>::id,
                         Kind<'1'>::id,
                         Kind<&global>::id,
                         Any(),
                         !static_cast<int *>(Any())};
    for (int pick : picks)
        seed = seed * 9 + pick;
    return seed;
}

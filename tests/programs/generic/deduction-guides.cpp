// Class template arguments deduced from constructors, guides, aggregates and copies.
using u64 = unsigned long long;
template <class T> constexpr u64 id = 1;
template <> constexpr u64 id<int> = 2;
template <> constexpr u64 id<char> = 3;
template <> constexpr u64 id<double> = 4;
template <class T> constexpr u64 id<const T> = 5 + 11 * id<T>;
template <class T> constexpr u64 id<T *> = 6 + 11 * id<T>;
template <class T> constexpr u64 id<T &> = 7 + 11 * id<T>;
template <template <class...> class C, class... T>
constexpr u64 id<C<T...>> = [] {
    u64 sum = 8;
    ((sum = sum * 13 + id<T>), ...);
    return sum;
}();
template <template <class, auto> class C, class T, auto N>
constexpr u64 id<C<T, N>> = N * 17 + id<T>;

template <class A, class B = A> struct Pair {
    A a;
    B b;
};

template <class T> struct Box {
    constexpr Box(const T &) {}

    template <class U> constexpr Box(U *, T) {}
};

Box(const char *)->Box<const char *>;

template <class T, u64 N> struct Span {
    constexpr Span(T (&)[N]) {}
};

template <class T> struct Ref {
    constexpr Ref(auto &&) {}
};
template <class T> explicit Ref(T &&) -> Ref<T>;
template <class T>
requires(sizeof(T) == 8) Ref(T *)
->Ref<T>;

template <class... T> struct Row {
    constexpr Row(T...) {}
};

template <class T> struct Outer {
    template <class U> struct Inner {
        constexpr Inner(T, U) {}
    };
};

template <class T, u64 N> struct Buffer { T items[N]; };

constexpr u64 run(u64 seed) {
    int numbers[3]{};
    const char letter = 'a';
    double real = 0;
    Pair pair{1, "text"};
    Pair nested{pair, 2.0};
    Box box = letter;
    Box copy = box;
    Box text("text");
    Box mixed{numbers, 1.0};
    Ref lvalue(letter);
    Ref rvalue(1);
    Ref pointer(&real);
    Row none{};
    Row wrapped{none, none};
    Row same{wrapped};
    Outer<int>::Inner inner(1, 'c');
    Buffer buffer{{1.0, 2.0}};
    const u64 ids[] = {
        id<decltype(pair)>,          id<decltype(nested)>,       id<decltype(box)>,
        id<decltype(copy)>,          id<decltype(text)>,         id<decltype(mixed)>,
        id<decltype(Span(numbers))>, id<decltype(Span("four"))>, id<decltype(lvalue)>,
        id<decltype(rvalue)>,        id<decltype(pointer)>,      id<decltype(none)>,
        id<decltype(same)>,          id<decltype(inner)>,        id<decltype(buffer)>};
    for (u64 each : ids)
        seed = seed * 1009 + each;
    return seed;
}

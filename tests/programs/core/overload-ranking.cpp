// Which overload, conversion or scope wins, recorded as digits.
using u64 = unsigned long long;

struct A {};

struct B : A {};

struct C : B {};

struct Either {
    constexpr operator long() const { return 1; }

    constexpr operator const char *() && { return "x"; }
};

struct FromInt {
    int how;

    constexpr FromInt(int) : how(1) {}

    constexpr explicit FromInt(short) : how(2) {}

    constexpr FromInt(int, int = 0, ...) = delete;
};

enum Plain { plain };

enum Byte : char { byte };

constexpr int number(int) { return 1; }

constexpr int number(long) { return 2; }

constexpr int number(double) { return 3; }

constexpr int number(char) { return 4; }

constexpr int number(...) { return 5; }

constexpr int pointer(const void *) { return 1; }

constexpr int pointer(const A *) { return 2; }

constexpr int pointer(const B *) { return 3; }

constexpr int pointer(bool) { return 4; }

constexpr int bind(int &) { return 1; }

constexpr int bind(const int &) { return 2; }

constexpr int bind(int &&) { return 3; }

constexpr int list(const int (&)[2]) { return 1; }

constexpr int list(const int (&)[3]) { return 2; }

namespace outer {
constexpr int where = 1;

struct Tag {};

constexpr int found(Tag) { return 6; }

namespace inner {
constexpr int where = 2;

constexpr int look() { return where * 3 + outer::where; }
} // namespace inner
} // namespace outer
namespace alias = outer::inner;

struct Parent {
    constexpr int f(int) const { return 1; }

    constexpr int f(int) { return 2; }
};

struct Child : Parent {
    using Parent::f;

    constexpr int f(double) const { return 3; }
};

constexpr u64 run(u64 seed) {
    int x = int(seed);
    const int y = 0;
    short s = 0;
    C c;
    Either either;
    Child child;
    const Child &view = child;
    const int picks[] = {number(s),       number(1.f),
                         number(plain),   number(byte),
                         number(true),    number(either),
                         number(nullptr), number('a' + 0L),
                         pointer(&c),     pointer(static_cast<A *>(&c)),
                         pointer(&x),     pointer(2.0),
                         bind(x),         bind(y),
                         bind(+x),        bind(s),
                         bind(x ? x : y), bind((x, x)),
                         list({1, 2}),    list({1, 2, 3}),
                         FromInt(s).how,  found(outer::Tag{}),
                         alias::look(),   child.f(1),
                         view.f(1),       view.f(1.f)};
    for (int pick : picks)
        seed = seed * 7 + pick;
    return seed;
}

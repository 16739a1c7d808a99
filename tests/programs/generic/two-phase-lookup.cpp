// Names bound at definition, at instantiation, and through hidden friends.
using u64 = unsigned long long;

constexpr int pick(long) { return 1; }

constexpr int shared = 2;

template <class T> struct Base {
    static constexpr int shared = 3;
    using Type = short;

    constexpr int pick(int) const { return 4; }

    template <int N> constexpr int times() const { return N * 2; }
};

template <> struct Base<char> {
    enum { shared = 5 };

    using Type = long;

    static constexpr int pick(int) { return 6; }

    template <int N> static constexpr int times() { return N; }
};

using Type = char;

template <class T> struct Derived : Base<T> {
    constexpr int plain() const { return shared * 10 + sizeof(Type); }

    constexpr int dependent() const {
        return this->shared * 10 + sizeof(typename Derived::Type) + this->template times<3>() +
               Base<T>::pick(0);
    }
};

template <class T> constexpr int call(T t) { return pick(0) * 10 + pick(t); }

constexpr int pick(int) { return 7; }

namespace library {
struct Token {};

constexpr int pick(Token) { return 8; }

template <class T> struct Box {
    friend constexpr int pick(Box) { return sizeof(T); }
};

template <int N> constexpr int nth(Token) { return N; }

namespace hooks {
void size() = delete;

struct Size {
    template <class T> constexpr int operator()(const T &t) const {
        if constexpr (requires { size(t); })
            return size(t);
        else
            return 0;
    }
};
} // namespace hooks

inline constexpr hooks::Size size;
} // namespace library

namespace user {
struct Bag {};

constexpr int size(Bag) { return 9; }

constexpr int pick(library::Box<Bag> *) { return 3; }
} // namespace user

template <class T> constexpr int later(T t) { return defined_later(t); }

struct Late {};

constexpr int defined_later(Late) { return 4; }

constexpr u64 run(u64 seed) {
    const int picks[] = {Derived<int>().plain(),
                         Derived<int>().dependent(),
                         Derived<char>().dependent(),
                         call(0),
                         call(library::Token()),
                         call(library::Box<int>()),
                         call((library::Box<user::Bag> *)nullptr),
                         nth<5>(library::Token{}),
                         library::size(user::Bag{}),
                         library::size(1),
                         later(Late{})};
    for (int pick : picks)
        seed = seed * 97 + pick;
    return seed;
}

//== injected-name-of-a-member-template-is-dependent
struct Executor {
    template <class T> struct Task {
        T value;
        struct Handle {
            Task *pointer;
            constexpr T get() const { return static_cast<Task *>(pointer)->value; }
        };
    };
};
constexpr int read_task() {
    Executor::Task<int> task{4};
    return Executor::Task<int>::Handle{&task}.get();
}
static_assert(read_task() == 4);

//== value-parameter-hides-the-namespace-of-its-type
namespace side { enum type { left, right }; }
template <side::type side = side::left> constexpr int get_padding() {
    static_assert(side == side::left || side == side::right);
    return side == side::left ? 1 : 2;
}
static_assert(get_padding() == 1 && get_padding<side::right>() == 2);

//== value-dependent-constant-is-not-evaluated-at-the-definition
template <class T> void never_instantiated(int count) {
    constexpr unsigned long byte_count = count * sizeof(T);
    switch (count) { case 1 / (0 && sizeof(T)): break; }
    static_assert(count + sizeof(T));
}
template <class T> constexpr unsigned long get_byte_count() {
    constexpr unsigned long byte_count = 3 * sizeof(T);
    return byte_count;
}
static_assert(get_byte_count<short>() == 6);

//== conversion-type-is-parsed-in-the-scope-of-its-qualifier
template <class T> struct Box { T value; };
template <class T> struct Source {
    using Result = T;
    constexpr operator Box<Result>() const;
    constexpr operator Box<Result *>() const;
};
template <class T> constexpr Source<T>::operator Box<Source::Result>() const { return {3}; }
template <class T> constexpr Source<T>::operator Box<Result *>() const { return {nullptr}; }
constexpr int convert() {
    using Local = Box<int>;
    return Source<int>().Source<int>::operator Local().value;
}
static_assert(convert() == 3 && !Box<int *>(Source<int>()).value);

//== specialized-member-class-has-other-members
template <class T> struct Outer {
    struct Inner {};
    static constexpr int get_value() { return typename Inner::type(Inner::value); }
};
template <> struct Outer<int>::Inner {
    using type = char;
    static constexpr int value = 7;
};
static_assert(Outer<int>::get_value() == 7);

//== member-enumeration-is-defined-after-its-use
template <class T> struct Machine {
    enum class State : int;
    static constexpr int get_running() { return int(State::running); }
};
template <class T> enum class Machine<T>::State : int { stopped, running };
static_assert(Machine<int>::get_running() == 1);

//== cast-of-a-dependent-operand-has-its-written-type
struct Json {
    int value;
    template <class T> constexpr T get() const { return value; }
};
template <class T> constexpr int convert(T source) {
    auto braced = Json{source};
    auto &&cast = static_cast<const Json &>(Json{T(1)});
    auto *allocated = new Json{source};
    int sum = braced.get<int>() + cast.get<char>() + allocated->get<int>();
    delete allocated;
    return sum;
}
static_assert(convert(3) == 7);

//== cast-of-a-dependent-operand-is-checked-by-its-type
struct Json {};
template <class T> void convert(T source) {
    Json(source, 1).missing(); // error: ill-formed
}

//== constant-in-a-cast-with-a-dependent-operand-is-captured
struct Pointers {
    const int *first;
    constexpr Pointers(const int &first, int) : first(&first) {}
};
constexpr bool refers_to_a_copy() {
    const int constant = 1;
    auto get_address = [=](auto other) { return Pointers(constant, other).first; };
    return get_address(2) != &constant;
}
static_assert(refers_to_a_copy());

//== member-with-a-nondependent-type-needs-no-template-keyword
struct Json {
    int value;
    template <class T> constexpr T get() const { return value; }
};
struct Base { Json inherited{1}; };
template <class T> struct Reader : Base {
    using Document = Json;
    static constexpr Json shared{2};
    Json own{4};
    constexpr int read() const {
        Reader::Document local{8};
        return inherited.get<int>() + this->inherited.get<int>() + Reader::shared.get<int>() +
               Reader::own.get<int>() + local.get<int>();
    }
};
static_assert(Reader<int>().read() == 16);

//== inherited-member-with-a-dependent-type-needs-the-template-keyword
template <class T> struct Base { T inherited; };
template <class T> struct Reader : Base<T> {
    int read() { return this->inherited.get<int>(); } // error: ill-formed
};

//== local-with-a-nondependent-type-needs-no-template-keyword
struct Json {
    int value;
    template <class T> constexpr T get() const { return value; }
};
constexpr Json get_default() { return {1}; }
template <class T> struct Reader {
    static constexpr Json parse() { return {2}; }
    static constexpr int read() {
        constexpr Json get_default();
        auto parsed = parse();
        union { Json variant{8}; };
        return get_default().get<int>() + parsed.get<int>() + variant.get<int>();
    }
};
constexpr int read_captured(Json captured) {
    return [&](auto zero) {
        auto copy = captured;
        return copy.get<decltype(zero)>();
    }(0);
}
static_assert(Reader<int>::read() + read_captured({4}) == 15);

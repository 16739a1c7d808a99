//== conditional-types-and-categories
template <class, class> constexpr bool same = false;
template <class T> constexpr bool same<T, T> = true;
template <class T> T make();
struct A {};
struct B : A {};
struct ToInt { operator int() const; };
struct ToRef { operator int &() const; };
enum E { e };
static_assert(same<decltype(true ? make<int &>() : make<const int &>()), const int &>);
static_assert(same<decltype(true ? make<int &&>() : make<const int &&>()), const int &&>);
static_assert(same<decltype(true ? make<int &>() : make<int &&>()), int>);
static_assert(same<decltype(true ? make<B &>() : make<const A &>()), const A &>);
static_assert(same<decltype(true ? make<B>() : make<const A>()), const A>);
static_assert(same<decltype(true ? make<A>() : make<const A &>()), const A>);
static_assert(same<decltype(true ? make<A &&>() : make<A &>()), A>);
static_assert(same<decltype(true ? make<ToInt>() : 1L), long>);
static_assert(same<decltype(true ? make<ToInt>() : make<int &&>()), int>);
static_assert(same<decltype(true ? make<B>() : make<const B &&>()), const B>);
static_assert(same<decltype(true ? make<ToRef>() : make<int &>()), int &>);
static_assert(same<decltype(true ? 'a' : 'b'), char> && same<decltype(true ? e : 'b'), int>);
static_assert(same<decltype(true ? make<B *>() : make<const A *>()), const A *>);
static_assert(same<decltype(true ? "ab" : "cd"), const char (&)[3]>);
static_assert(same<decltype(true ? "a" : "cd"), const char *>);
static_assert(same<decltype(true ? nullptr : 0), decltype(nullptr)>);
static_assert(same<decltype(true ? make<int &>() : throw 1), int &>);

//== conditional-branches-must-agree
struct A;
struct B { B(const A &); B(); };
struct A { A(const B &); A(); };
auto both = true ? A() : B(); // error: ill-formed
auto neither = true ? 1 : "text"; // error: ill-formed
auto one_void = true ? void() : 1; // error: ill-formed

//== conditional-with-no-middle
constexpr int first(int n) {
    int calls = 0;
    int value = (++calls, n) ?: 7;
    return value * 10 + calls;
}
static_assert(first(3) == 31 && first(0) == 71);

//== bit-fields-through-operators
struct Flags { int low : 3, high : 5; unsigned wide : 31; };
constexpr int update(bool which) {
    Flags flags{};
    (which ? flags.low : flags.high) = 9;
    ++(flags.high += 1);
    return flags.low * 100 + flags.high;
}
static_assert(update(true) == 102 && update(false) == 11);
static_assert(Flags{}.wide - 1 < 0);

//== cast-notation-overrides-access-and-const
struct Pad { int pad = 0; };
struct Base { int value = 4; };
class Derived : Pad, Base {};
constexpr Derived derived;
static_assert(((Base &)derived).value == 4 && ((Base *)&derived)->value == 4);
static_assert((Derived *)(Base *)&derived == &derived);
static_assert(derived.*(int Derived::*)&Base::value == 4);

//== named-casts-keep-to-their-rules
struct Base {};
struct Shared : virtual Base {};
struct Derived : Base {};
const Base base;
auto a = static_cast<Derived *>(&base); // error: ill-formed
auto b = static_cast<const Shared *>(&base); // error: ill-formed
auto c = reinterpret_cast<char *>(&base); // error: ill-formed
auto d = const_cast<Derived *>(&base); // error: ill-formed
auto e = dynamic_cast<const Derived *>(&base); // error: ill-formed
auto f = reinterpret_cast<short>(&base); // error: ill-formed
auto g = static_cast<long>(&base); // error: ill-formed
auto &h = const_cast<int &>(1); // error: ill-formed

//== arrow-follows-a-chain
struct Point { int x; };
struct Inner { const Point *point; constexpr const Point *operator->() const { return point; } };
struct Outer { Point point; constexpr Inner operator->() const { return {&point}; } };
static_assert(Outer{{6}}->x == 6);

//== arrow-that-never-ends
struct B;
struct A { B &operator->(); };
struct B { A &operator->(); };
int get(A a) { return a->x; } // error: ill-formed

//== destructor-names
namespace n { struct Counter { int *count; constexpr ~Counter() { ++*count; } }; }
using Alias = n::Counter;
using Number = int;
constexpr int destroy(int way) {
    int count = 0;
    union Holder { n::Counter counter; constexpr ~Holder() {} } holder{{&count}};
    n::Counter *p = &holder.counter;
    if (way == 0) p->~Counter();
    if (way == 1) p->~Alias();
    if (way == 2) p->n::Counter::~Counter();
    if (way == 3) p->Alias::~Alias();
    static_assert(noexcept(count.Number::~Number()));
    return count;
}
static_assert(destroy(0) + destroy(1) + destroy(2) + destroy(3) == 4);

//== static-member-evaluates-its-object
struct Table { static constexpr int size = 3; enum { first = 1 }; static constexpr int last() { return 2; } };
constexpr int count() {
    int calls = 0;
    Table table;
    int sum = (++calls, table).size;
    sum += (++calls, table).first;
    sum += (++calls, &table)->last();
    return sum * 10 + calls;
}
static_assert(count() == 63);

//== literal-operators
using size_t = decltype(sizeof 0);
constexpr int operator""_n(unsigned long long n) { return int(n); }
constexpr int operator""_n(long double n) { return int(n * 10); }
constexpr int operator""_n(char c) { return c; }
constexpr int operator""_n(const char *, size_t n) { return int(n); }
constexpr int operator""_n(const char16_t *, size_t n) { return -int(n); }
constexpr char operator""_second(const char *digits) { return digits[1]; }
template <char... digits> constexpr int operator""_length() { return sizeof...(digits); }
template <size_t n> struct Text {
    char units[n];
    constexpr Text(const char (&from)[n]) { for (size_t i = 0; i < n; ++i) units[i] = from[i]; }
};
template <Text text> constexpr char operator""_first() { return text.units[0]; }
template <class Char, Char... units> constexpr int operator""_sum() { return (units + ...); }
static_assert(0x10_n == 16 && 1.5_n == 15 && 'a'_n == 97 && "ab" "c"_n == 3 && u"ab"_n == -2);
static_assert(0x1f_second == 'x' && 123456789012345678901234567890_length == 30);
static_assert("xyz"_first == 'x' && "\1\2\3"_sum == 6);

//== noexcept-sees-every-operation
struct Loud { ~Loud() noexcept(false); };
struct Poly { virtual ~Poly(); };
struct More : Poly {};
void quiet(int = 0) noexcept;
int loud();
void defaulted(int = loud()) noexcept;
void (*pointer)() noexcept;
extern Poly poly;
extern Loud *loud_pointer;
static_assert(noexcept(quiet()) && !noexcept(quiet(loud())) && !noexcept(defaulted()));
static_assert(noexcept(pointer()) && noexcept(sizeof(loud())) && !noexcept(throw 1));
static_assert(!noexcept(Loud()) && !noexcept((Loud(), 1)) && !noexcept(delete loud_pointer));
static_assert(!noexcept(dynamic_cast<More &>(poly)) && noexcept(dynamic_cast<More *>(&poly)));
static_assert(!noexcept(new int) && noexcept(delete &poly));

//== decltype-needs-no-complete-result
struct Later;
Later make();
using Plain = decltype(make());
using AfterComma = decltype((1, make()));
using BeforeComma = decltype(make(), 1); // error: ill-formed

//== new-array-forms
struct NoDefault { int n; constexpr NoDefault(int n) : n(n) {} };
using Row = int[3];
constexpr int sum(int n) {
    auto *given = new NoDefault[2]{1, 2};
    int *deduced = new int[]{3, 4};
    Row *rows = new int[n][3]{{5}, {6}};
    int *row = new Row{7};
    char *text = new char[n + 2]{"ab"};
    auto *copy = new auto(8L);
    int total = given[1].n + deduced[1] + rows[1][0] + rows[n - 1][2] + row[0] + row[2] + text[1] + *copy;
    delete[] given, delete[] deduced, delete[] rows, delete[] row, delete[] text, delete copy;
    return total;
}
static_assert(sum(3) == 2 + 4 + 6 + 7 + 'b' + 8);

//== class-specific-allocation
using size_t = decltype(sizeof 0);
struct Pooled {
    static void *operator new(size_t);
    static void operator delete(void *);
};
constexpr bool global() { ::delete ::new Pooled; return true; }
static_assert(global());
constexpr bool own() { delete new Pooled; return true; }
static_assert(own()); // error: not-constant

//== immediate-invocations-nest
consteval int twice(int n) { return 2 * n; }
consteval auto pick() { return twice; }
consteval int apply(int (*f)(int), int n) { return f(n); }
int run_time() { return apply(pick(), twice(1)); }
static_assert(apply(twice, 4) == 8);

//== immediate-function-must-not-escape
consteval int twice(int n) { return 2 * n; }
int argument(int n) { return twice(n); } // error: not-constant
void address() { auto pointer = &twice; } // error: ill-formed|not-constant

//== immediate-escalation
consteval int id(int n) { return n; }
template <class T> constexpr int inner(T n) { return id(n); }
template <class T> constexpr int outer(T n) { return inner(n) + 1; }
static_assert(outer(1) == 2 && [](int n) { return id(n); }(3) == 3);
int constant() { return outer(2); }
int variable(int n) { return outer(n); } // error: not-constant

//== complex-arithmetic
constexpr _Complex double z = {3, 4}, w = {1, -2};
static_assert(__real__(z * w) == 11 && __imag__(z * w) == -2);
static_assert(z / w == (_Complex double){-1, 2} && z - 3.0 == 4.0i && ~z == 6.0 - z && -z != z);

//== function-names
struct Widget {
    char made;
    constexpr Widget() : made(__func__[0]) {}
    constexpr unsigned length() const { return sizeof __func__; }
};
static_assert(Widget().made == 'W' && Widget().length() == 7);

//== alignment-of-declarations
alignas(32) int wide;
struct __attribute__((packed)) Tight { char c; int i; };
static_assert(__alignof__(wide) == 32 && alignof(int (&)[]) == 4);
static_assert(__builtin_offsetof(Tight, i) == 1);

//== arrow-after-a-temporary-is-no-trailing-type
struct Source { int value = 3; constexpr const Source *operator->() const { return this; } };
constexpr int read() {
    int copy(Source()->value);
    return copy;
}
static_assert(read() == 3);

//== variable-length-arrays-in-run-time-code
int sum(int n) {
    int values[n], total = 0, fixed[2 + __builtin_is_constant_evaluated()];
    for (int value : values) total += value;
    static_assert(sizeof fixed == 12);
    return total + sizeof values;
}

//== attributes-after-a-star
struct Spaced { char c; void *__attribute__((aligned(16))) pointer; };
static_assert(sizeof(Spaced) == 32);

//== addresses-of-immediate-functions-do-not-escape
consteval int same(int n) { return n; }
template <class T> constexpr int escalates(T n) { return same(n); }
auto pointer = &escalates<int>;                    // error: not-constant|ill-formed
int (*converted)() = []() consteval { return 1; }; // error: not-constant

//== constant-initializer-is-an-immediate-context
struct Owner {
    int *cell = new int(6);
    constexpr ~Owner() { delete cell; }
};
consteval Owner make() { return {}; }
int global = *make().cell;
const int readable = *make().cell;
static_assert(readable == 6);

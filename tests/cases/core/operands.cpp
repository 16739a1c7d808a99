//== member-pointer-through-conversion
struct Point { int x; };
struct Other {};
struct Handle {
  Point *point;
  constexpr operator Point *() const { return point; }
  constexpr operator Other *() const { return nullptr; }
};
constexpr int read() { Point p{6}; return Handle{&p}->*&Point::x; }
static_assert(read() == 6);

//== string-class-or-literal-in-conditional
struct Text {
  const char *at;
  constexpr Text(const char *at) : at(at) {}
  constexpr operator const char *() const { return at; }
};
constexpr Text name("x");
static_assert(*(false ? name : "y") == 'y');

//== string-literal-to-char-pointer-picks-constructor
struct Label {
  int kind;
  constexpr Label(char *) : kind(1) {}
  constexpr Label(const Label &) : kind(2) {}
};
static_assert(Label("up").kind == 1);

//== complex-from-nested-braces
constexpr _Complex float zero = {{}};
static_assert(__real__ zero == 0);

//== array-compound-literal-in-constant
constexpr const int *first = (const int[2]){1, 2};
static_assert(*first == 1);

//== braces-instantiate-constant-function
template <class T> constexpr int size() { return T::size; } // error: ill-formed
auto bytes = sizeof(long{size<int>()});

//== array-type-is-no-functional-cast
template <class T> concept value_initializable = requires { T(); };
static_assert(!value_initializable<int[3]>);

//== parenthesized-overload-is-no-member-pointer
struct Gauge { int read(int); static int read(char); };
template <class T> concept points = requires(int (T::*p)(int)) { p = &(T::read); };
static_assert(!points<Gauge>);

//== address-of-destructor
struct Item { ~Item(); };
template <class T> concept addressable = requires { &T::~T; };
static_assert(!addressable<Item>);

//== restrict-is-not-dropped-by-reference
template <class T> concept binds = requires(T &from, void take(int *&)) { take(from); };
static_assert(!binds<int *__restrict>);

//== string-literal-to-char-pointer-in-function-template
template <class T> constexpr int pick(char *, T) { return 1; }
static_assert(pick("text", 0) == 1);

//== string-literal-to-char-pointer-is-no-builtin-candidate
struct Text { constexpr operator char *() const { return nullptr; } };
static_assert(Text() != "text");

//== restrict-is-part-of-the-type
using Pointer = int *;
int *__restrict first;
Pointer __restrict second;
template <class T> constexpr bool is_plain(T) { return __is_same(T, int *); }
static_assert(__is_same(decltype(first), decltype(second)) && !__is_same(decltype(first), int *));
static_assert(__is_same(void(int *__restrict), void(int *)));
static_assert(is_plain((int *__restrict)nullptr));

//== volatile-vector-is-copied
typedef int Pair __attribute__((vector_size(8)));
Pair read(volatile Pair &source) { return source += source; }

//== complex-has-a-pseudo-destructor
template <class T> concept destructible = requires(T value) { value.~T(); };
static_assert(destructible<_Complex float>);

//== variably-modified-type-cannot-be-thrown
void run(int count) {
    int values[count];
    throw &values; // error: ill-formed
}

//== va-arg-gives-an-object
int next(__builtin_va_list list) { return __builtin_va_arg(list, int &); } // error: ill-formed

//== bool-adds-a-pointer
constexpr bool add(const int *pointer) {
    bool flag = false;
    return flag += pointer;
}
constexpr int table[1] = {};
static_assert(add(table));

//== real-takes-no-complex-in-compound-assignment
void add(float real, _Complex float complex) { real += complex; } // error: ill-formed

//== vector-is-reinterpreted-as-itself
typedef int Pair __attribute__((vector_size(8)));
Pair same(Pair pair) { return reinterpret_cast<Pair>(pair); }

//== class-of-member-function-pointer
struct Gauge { int value; int read(); };
static_assert(__builtin_classify_type(&Gauge::read) == 12 && __builtin_classify_type(&Gauge::value) == 7);

//== function-pointer-compares-with-void-pointer
bool differ(void *data, void (*function)()) { return data != function; }

//== va-start-needs-an-ellipsis
void run(int count) {
    __builtin_va_list list;
    __builtin_va_start(list, count); // error: ill-formed
}

//== unknown-builtin-is-unsupported
int run() { return __builtin_cpu_supports("avx2"); } // error: unsupported

//== unknown-compiler-header-is-unsupported
#include <nmmintrin.h> // error: unsupported

//== local-label-starts-a-block
void run() {
    { __label__ first; __label__ second; first: second:; }
    int count = 0;
    __label__ late; // error: ill-formed
}

//== flexible-array-member-needs-a-static-complete-object
struct Packet { int size; char data[]; };
struct Tail { int value; };
struct Joined : Packet, Tail {}; // error: ill-formed
int run() { return (Packet){1, "a"}.size; } // error: ill-formed

//== function-defaulted-after-its-declaration-is-checked
struct Base {
    Base &operator=(const Base &);
    template <class T> Base &operator=(T &&) { return T::missing; } // error: ill-formed
};
struct Derived : Base { Derived &operator=(Derived &&); };
Derived &Derived::operator=(Derived &&) = default;

//== dereferenced-sum-activates-no-union-member
union Word { int whole; char bytes[4]; };
constexpr char store(bool uses_subscript) {
    Word word{.whole = 0};
    if (uses_subscript) word.bytes[1] = 1;
    *(word.bytes + 1) = 2;
    return word.bytes[1];
}
static_assert(store(true) == 2);
constexpr char bad = store(false); // error: union

//== dereferenced-sum-extends-no-lifetime
struct Pair { int values[2] = {1, 2}; };
constexpr int read() {
    const int &second = *(Pair{}.values + 1);
    return second;
}
constexpr int bad = read(); // error: lifetime

//== constinit-constructor-must-initialize-every-member
struct Partial { int first, second; constexpr Partial() : first(1) {} };
constinit Partial partial; // error: uninitialized

//== local-class-reads-constants-but-cannot-odr-use-them
void run() {
    const int count = 1;
    constexpr int table[2] = {};
    struct Local {
        int read(int index) { return count + table[index]; }
        const int *take_address() { return &count; } // error: ill-formed
        const int &bind(int index) { return table[index]; } // error: ill-formed
    };
}

//== string-literal-to-char-pointer-loses-a-tie
constexpr int pick(char *, int) { return 1; }
constexpr int pick(const char *, unsigned) { return 2; }
static_assert(pick("text", 0) == 2);

//== union-takes-one-designator-in-overload-resolution
struct Both { int x, y; };
union Either { int x, y; };
constexpr int pick(Both) { return 1; }
constexpr int pick(Either) { return 2; }
static_assert(pick({.x = 1, .y = 2}) == 1);

//== atomic-reference
typedef _Atomic(int &) Reference; // error: ill-formed

//== zero-length-array-deduces-no-bound
template <class> constexpr bool is_bounded = false;
template <class T, unsigned long N> constexpr bool is_bounded<T[N]> = true;
static_assert(is_bounded<char[1]> && !is_bounded<char[0]>);

//== quoted-compiler-header-is-unsupported
#include "cpuid.h" // error: unsupported

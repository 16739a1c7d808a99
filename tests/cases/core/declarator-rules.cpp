//== literal-operator-name-in-two-strings
constexpr int operator"" ""_dozen(unsigned long long n) { return 12 * n; }
static_assert(2_dozen == 24);

//== error-in-initializer-hides-later-uses
struct Once { Once(); Once(Once &&); };
void run(Once &first) {
  Once second = first; // error: ill-formed
  first = second; // error: ill-formed
}

//== override-outside-class
struct Base { virtual void draw(); };
struct Widget : Base { void draw() override; };
void Widget::draw() override {} // error: ill-formed

//== override-on-data-member
struct Widget { int size override; }; // error: ill-formed

//== auto-in-handler
void run() { try {} catch (auto &problem) {} } // error: ill-formed

//== handler-redeclares-parameter
void run(int code) try {
} catch (int code) { // error: ill-formed
}

//== error-in-constant-initializer-hides-only-the-value
void run(int *pointer) {
  const int size = pointer; // error: ill-formed
  size = 1; // error: ill-formed
}
int global = nullptr; // error: ill-formed
int *address = global; // error: ill-formed

//== virt-specifiers-misplaced
struct Widget {
  virtual void draw() final final; // error: ill-formed
};
struct Other {
  friend void show() override; // error: ill-formed
  template <class T> void hide() final; // error: ill-formed
  static int count final; // error: ill-formed
  friend void erase() = 0; // error: ill-formed
};
void free_function() override; // error: ill-formed

//== pure-specifier-through-typedef
using Action = void();
struct Shape { virtual Action draw = 0; };
struct Circle : Shape { Action draw override; };
static_assert(__is_abstract(Shape) && !__is_abstract(Circle));

//== member-initializers-on-non-objects
using Action = void();
struct Shape { Action draw = 1; }; // error: ill-formed
struct Other { typedef int Size = 0; }; // error: ill-formed

//== function-definition-in-group
int count, read() { return 1; } // error: ill-formed
typedef int Reader() { return 1; } // error: ill-formed
auto first() -> int, second() -> int; // error: ill-formed

//== handler-declarations
struct Abstract { virtual void run() = 0; };
void by_value() { try {} catch (Abstract) {} } // error: ill-formed
void with_storage() { try {} catch (static int code) {} } // error: ill-formed
void with_initializer() { try {} catch (int code = 0) {} } // error: ill-formed
void hides(int code) try {} catch (...) { int code; } // error: ill-formed
void nested(int code) { try {} catch (int code) { { int other = code; } } }

//== control-variables
int values[2];
void with_extern() { for (extern int value : values) {} } // error: ill-formed
void with_function() { for (void value() : values) {} } // error: ill-formed
void with_array() { if (int pair[2] = {1, 2}) {} } // error: ill-formed

//== placeholder-in-type-id
int size = sizeof(auto *); // error: ill-formed
bool is_pod = __is_pod(auto); // error: ill-formed
int valid = sizeof(auto (*)() -> int);

//== placeholder-needs-initializer
extern auto count; // error: ill-formed
struct Limits { static const auto depth; }; // error: ill-formed
struct Sizes { static auto width = 7; }; // error: ill-formed

//== nested-namespace-prefix
inline namespace a::b {} // error: ill-formed
namespace c::inline d {}

//== empty-placement
int *number = new () int; // error: ill-formed

//== return-type-on-special-members
struct Widget {
  const operator int(); // error: ill-formed
  volatile ~Widget(); // error: ill-formed
};

//== type-defined-in-return-type-of-pointer
struct Result {} (*make)(); // error: ill-formed

//== void-parameter-with-default
void run(void = 0); // error: ill-formed

//== member-declares-nothing
struct Widget { Unknown; }; // error: ill-formed
struct Storage { static union { int a; }; }; // error: ill-formed

//== operator-templates
struct Number {};
template <class T> Number operator+(T, T, T); // error: ill-formed
template <class T> void *operator new(decltype(sizeof 0)); // error: ill-formed
template <char...> int operator""_digits(unsigned long long); // error: ill-formed
extern "C" int operator""_c(unsigned long long); // error: ill-formed
template <class T> Number operator++(T &, int);
template <class... T> void *operator new(decltype(sizeof 0), Number, T...);

//== trailing-parts-misplaced
void first() -> int; // error: ill-formed
void (*second)() requires true; // error: ill-formed
void third(void, ...); // error: ill-formed
void fourth() throw() noexcept; // error: ill-formed

//== function-through-typedef-has-initializer
using Action = void();
Action run = 0; // error: ill-formed

//== static-in-linkage-specification
extern "C" static int count; // error: ill-formed
extern "C" { static int other; }

//== static-allocation-function
static void *operator new(decltype(sizeof 0), int); // error: ill-formed

//== init-statement-is-no-simple-declaration
namespace lib {}
void valid() { if (using Size = int; Size(1)) {} }
void invalid() { if (using namespace lib; true) {} } // error: ill-formed

//== template-arguments-without-template-head
template <class T> int parse(T);
int parse<int>(int); // error: ill-formed

//== gnu-typeof-without-parentheses
constexpr __typeof__ 0L size = 2;
static_assert(sizeof size == sizeof(long));

//== storage-class-in-conversion-type
struct Number { operator static int(); }; // error: ill-formed

//== parenthesized-structured-binding
int pair[2];
auto ([first, second]) = pair; // error: ill-formed

//== explicit-object-parameter-in-function-type
typedef void Method(this int); // error: ill-formed

//== qualified-function-parameter-by-substitution
template <class T> concept Parameter = requires { (void (*)(T)) nullptr; };
static_assert(Parameter<void() const> && !Parameter<void>);

//== variable-length-array-of-class
struct Point { Point(int); };
struct Origin { Origin(); };
void run(int count) {
  Origin origins[count];
  Point points[count]; // error: ill-formed
}

//== gnu-thread-local-is-static
int read();
struct Lock { ~Lock(); };
struct Counter { int n; constexpr Counter() : n(1) {} };
__thread void *sentinel = (void *)-1;
__thread Counter counter;
thread_local int standard = read();
__thread int dynamic = read(); // error: ill-formed
__thread Lock lock; // error: ill-formed

//== restrict-needs-a-pointer-to-an-object
struct Cell { int value; };
using Callback = void (*)();
int __restrict number; // error: ill-formed
Cell __restrict cell; // error: ill-formed
Callback __restrict callback; // error: ill-formed
void (*__restrict handler)(); // error: ill-formed

//== restrict-on-references-and-member-pointers
struct Cell { int value; };
using Reference = const Cell &;
using Member = int Cell::*;
using Pointers = int *[2];
__restrict Pointers pointers;
template <class T> using Restricted = T __restrict;
Restricted<int()> function;
constexpr int read(Reference __restrict cell, Member __restrict member) { return cell.*member; }
static_assert(read({3}, &Cell::value) == 3);

//== builtin-redeclared-with-another-type
long __builtin_abs(int); // error: ill-formed
extern "C" int __builtin_popcount(double); // error: ill-formed
void __builtin_va_end(double); // error: ill-formed
extern "C" void __builtin_trap();
namespace other { long __builtin_labs(int); }

//== attribute-argument-is-looked-up
void *allocate(int) __attribute__((alloc_size(missing_size))); // error: ill-formed
void *align(int) __attribute__((assume_aligned(missing_alignment))); // error: ill-formed
void *valid(int) __attribute__((alloc_size(1), assume_aligned(sizeof(long))));

//== inline-variable-is-used-but-not-defined
extern inline int undefined; // error: ill-formed
extern inline int unevaluated;
extern inline int defined_later;
int sum = undefined + sizeof unevaluated + defined_later;
inline int defined_later = 1;

//== typename-before-a-declarator-id
namespace library { void run(); }
struct Client { friend void typename library::run(); }; // error: ill-formed

//== asm-input-has-an-incomplete-type
struct Opaque;
void load(Opaque *pointer) { asm("" : : "r"(*pointer)); } // error: ill-formed

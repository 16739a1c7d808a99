//== default-argument-ignores-later-base
struct Base {};
struct Derived;
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
constexpr int get(int found = kind(static_cast<Derived *>(nullptr))) { return found; }
struct Derived : Base {};
static_assert(get() == 1);

//== system-function-ignores-later-base
# 1 "library.h" 3
struct Base {};
struct Derived;
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
constexpr int get() { return kind(static_cast<Derived *>(nullptr)); }
# 8 "case.cpp"
struct Derived : Base {};
static_assert(get() == 1);

//== default-argument-needs-type-complete-there
struct Late;
constexpr int size(int bytes = sizeof(Late)) { return bytes; } // error: ill-formed
struct Late { int member; };

//== member-initializer-holds-template-defaults
struct Sum { int value = []<int A = 1, int B = 2>() { return A + B; }(); };
static_assert(Sum{}.value == 3);

//== template-call-ignores-later-default-argument
constexpr int rank(int, int);
constexpr int rank(double) { return 1; }
template <class> constexpr int ranked() { return rank(1); }
constexpr int rank(int, int = 0) { return 2; }
static_assert(ranked<void>() == 1);

//== default-argument-lambda-is-instantiated-once
template <class F> constexpr const void *identity(F) { static constexpr char tag = 0; return &tag; }
template <class T> constexpr const void *site(const void *at = identity([] {})) { return at; }
static_assert(site<int>() == site<int>());

//== enumerator-of-specialization-does-not-rebind
struct Base { static constexpr int low = 1; };
template <class T> struct Flags : Base {
  enum Bit : int;
  constexpr int get() const { return low; }
};
template <> enum Flags<int>::Bit : int { low = 4 };
static_assert(Flags<int>().get() == 1);

//== system-initializers-ignore-later-base
# 2 "library.h" 3
struct Base {};
struct Derived;
constexpr Derived *derived = nullptr;
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
constexpr int variable = kind(derived);
struct Holder {
    static constexpr int shared = kind(derived);
    int member = kind(derived);
    static void check() noexcept(kind(derived) == 1);
    static constexpr int get(int found = kind(derived)) { return found; }
};
constexpr int in_lambda() { return [] { return kind(derived); }(); }
# 16 "case.cpp"
struct Derived : Base {};
static_assert(kind(derived) == 2);
static_assert(variable == 1 && Holder::shared == 1 && Holder{}.member == 1);
static_assert(noexcept(Holder::check()) && Holder::get() == 1 && in_lambda() == 1);

//== system-function-ignores-later-class-members
# 2 "library.h" 3
struct Late;
extern Late late;
struct Any { constexpr Any(Late &) {} };
constexpr int convert(Any, long) { return 1; }
constexpr int convert(int, int) { return 2; }
constexpr int operator+(Late &, long) { return 1; }
constexpr int reveal(Late *, long) { return 1; }
constexpr bool has_builtin_address() { return __is_same(decltype(&late), Late *); }
constexpr int get() { return convert(late, 0) * 100 + (late + 0) * 10 + reveal(&late, 0); }
# 12 "case.cpp"
struct Late {
    constexpr operator int() { return 0; }
    constexpr int operator+(int) { return 2; }
    constexpr int operator&() { return 2; }
    friend constexpr int reveal(Late *, int) { return 2; }
};
static_assert(late + 0 == 2 && reveal(static_cast<Late *>(nullptr), 0) == 2);
static_assert(has_builtin_address() && get() == 111);

//== system-function-ignores-namespace-of-later-base
# 2 "library.h" 3
namespace detail {
struct Base {};
constexpr int rank(void *, int) { return 2; }
}
struct Derived;
constexpr int rank(void *, long) { return 1; }
constexpr int get() { return rank(static_cast<Derived *>(nullptr), 0); }
# 10 "case.cpp"
struct Derived : detail::Base {};
static_assert(get() == 1 && rank(static_cast<Derived *>(nullptr), 0) == 2);

//== substitution-in-system-function-ignores-later-definition
# 2 "library.h" 3
struct Late;
template <class T, int = sizeof(T)> constexpr bool is_complete(T *) { return true; }
constexpr bool is_complete(...) { return false; }
template <class T> constexpr auto size(T *) -> decltype(sizeof(T)) { return sizeof(T); }
constexpr int size(...) { return 0; }
constexpr bool get() { return is_complete(static_cast<Late *>(nullptr)) || size(static_cast<Late *>(nullptr)); }
# 9 "case.cpp"
struct Late {};
static_assert(is_complete(static_cast<Late *>(nullptr)) && size(static_cast<Late *>(nullptr)) == 1);
static_assert(!get());

//== system-function-ignores-later-template-definitions
# 2 "library.h" 3
struct Base {};
template <class T> struct Primary;
template <class T> struct Special;
struct Outer { struct Inner; };
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
constexpr int primary() { return kind(static_cast<Primary<int> *>(nullptr)); }
constexpr int partial() { return kind(static_cast<Special<int *> *>(nullptr)); }
constexpr int full() { return kind(static_cast<Special<int> *>(nullptr)); }
constexpr int nested() { return kind(static_cast<Outer::Inner *>(nullptr)); }
# 13 "case.cpp"
template <class T> struct Primary : Base {};
template <class T> struct Special<T *> : Base {};
template <> struct Special<int> : Base {};
struct Outer::Inner : Base {};
static_assert(kind(static_cast<Primary<int> *>(nullptr)) == 2);
static_assert(primary() == 1 && partial() == 1 && full() == 1 && nested() == 1);

//== system-function-ignores-later-default-arguments
# 2 "library.h" 3
constexpr int rank(int, int);
constexpr int rank(double) { return 1; }
template <class T> constexpr int order(int);
constexpr int order(double) { return 1; }
struct Scale {
    static constexpr int step(int, int);
    static constexpr int step(double) { return 1; }
    static constexpr int get() { return step(1); }
};
constexpr int get() { return rank(1) * 10 + order(1); }
# 13 "case.cpp"
constexpr int rank(int, int = 0) { return 2; }
template <class T = void> constexpr int order(int) { return 2; }
constexpr int Scale::step(int, int = 0) { return 2; }
static_assert(rank(1) == 2 && order(1) == 2 && Scale::step(1) == 2);
static_assert(get() == 11 && Scale::get() == 1);

//== system-function-ignores-later-array-bound
# 2 "library.h" 3
extern const int table[];
struct Holder { static const int row[]; };
template <class T> constexpr bool has_bound = false;
template <class T, int N> constexpr bool has_bound<T[N]> = true;
constexpr bool table_has_bound() { return has_bound<decltype(table)>; }
constexpr bool row_has_bound() { return has_bound<decltype(Holder::row)>; }
constexpr const int *get_table() { return table; }
# 10 "case.cpp"
constexpr int table[] = {1, 2, 3};
const int Holder::row[2] = {};
static_assert(sizeof table == 3 * sizeof(int) && sizeof Holder::row == 2 * sizeof(int));
static_assert(!table_has_bound() && !row_has_bound() && get_table() == table);

//== system-function-ignores-later-guides-and-overloads
# 2 "library.h" 3
template <class T> struct Box { constexpr Box(T) {} };
template <class T> struct Pair { T first, second; };
namespace geo {
struct Grid {};
template <class> constexpr int cell(Grid, long) { return 1; }
}
namespace extra { constexpr int level(int) { return 2; } }
constexpr int level(long) { return 1; }
constexpr bool keeps_type() { return sizeof(Pair{'a', 'b'}) == 2 && __is_same(decltype(Box(1)), Box<int>); }
constexpr int get() { return cell<int>(geo::Grid{}, 0) * 10 + level(0); }
# 13 "case.cpp"
Box(int) -> Box<long>;
Pair(char, char) -> Pair<int>;
namespace geo { template <class> constexpr int cell(Grid, int) { return 2; } }
using namespace extra;
static_assert(__is_same(decltype(Box(1)), Box<long>) && level(0) == 2);
static_assert(keeps_type() && get() == 11);

//== system-function-ignores-later-enumerators
# 2 "library.h" 3
struct Base { static constexpr int low = 1, high = 1; };
struct Flags : Base {
    enum Bit : int;
    static constexpr int get() { return low * 10 + Flags::high; }
};
# 8 "case.cpp"
enum Flags::Bit : int { low = 4, high = 5 };
static_assert(Flags::low == 4 && Flags::get() == 11);

//== complete-class-context-reaches-the-whole-outermost-class
# 2 "library.h" 3
struct Base {};
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
struct Outer;
struct Outer {
    struct Late;
    enum class Mode : int;
    struct Early {
        static constexpr int get(int found = kind(static_cast<Late *>(nullptr))) {
            return found + sizeof(Outer) + sizeof(Late) + int(Mode::fast);
        }
    };
    struct Late : Base {};
    enum class Mode : int { fast = 10 };
};
# 18 "case.cpp"
static_assert(Outer::Early::get() == 14);

//== template-call-ignores-later-base
struct Base {};
struct Derived;
struct Probe {
    constexpr int kind(const void *) const { return 1; }
    constexpr int kind(const Base *) const { return 2; }
};
constexpr int kind(const void *) { return 1; }
constexpr int kind(const Base *) { return 2; }
constexpr int operator+(Probe, const void *) { return 1; }
constexpr int operator+(Probe, const Base *) { return 2; }
constexpr Derived *derived = nullptr;
template <class> constexpr int fixed() {
    return kind(derived) * 100 + Probe{}.kind(derived) * 10 + (Probe{} + derived);
}
template <class T> constexpr int dependent(T *pointer) {
    return kind(pointer) * 100 + Probe{}.kind(pointer) * 10 + (Probe{} + pointer);
}
struct Derived : Base {};
static_assert(dependent(derived) == 222);
static_assert(fixed<void>() == 111);

//== dependent-callee-reaches-later-definitions
struct Late;
struct Maker { template <class T> static constexpr int make(T value) { return value.size; } };
template <class T> struct Sink {
    static constexpr int take(T value) { return value.size; }
    static constexpr int get() { return take(1) + Sink<T>::take(2) + Maker{}.make<T>(3) + T::twice(2); }
};
template <class F> constexpr int invoke(F function) { return function(5); }
struct Late {
    int size;
    constexpr Late(int size) : size(size) {}
    static constexpr int twice(Late value) { return 2 * value.size; }
};
static_assert(Sink<Late>::get() == 10 && invoke(Late::twice) == 10);

//== default-argument-is-checked-where-it-stands
template <int N> struct Number { static constexpr int value = N; };
constexpr int later();
auto deduced();
int first(int = Number<later()>::value); // error: not-constant
int second(int = deduced()); // error: ill-formed
struct Holder {
    int third(int = Number<later()>::value); // error: not-constant
    int fourth(int = sizeof(Holder) + count);
    static constexpr int count = 1;
};
constexpr int later() { return 1; }
auto deduced() { return 1; }

//== array-bound-belongs-to-its-scope
extern int open[];
extern int closed[4];
void declare() {
    extern int open[10];
    extern int open[];
    static_assert(sizeof open == 10 * sizeof(int));
}
int outside = sizeof open; // error: ill-formed
int other_block() { extern int open[]; return sizeof open; } // error: ill-formed
int inner() { extern int closed[]; return sizeof closed; } // error: ill-formed
int open[10];
static_assert(sizeof open == 10 * sizeof(int));

//== deferred-initializer-holds-lambda-template-heads
template <class A, class B> struct Pair { A first; B second; };
constexpr int row[] = {1, 2};
struct Sums {
    int braced = []<int A = int{1}, int B = 2> { return A + B; }(), next = 4;
    int captured = [this]<int A = (1 < 2), class T = Pair<int, int>>() -> int { return next + A; }();
    bool less = row[0] < 2, greater = row[1] > 1;
};
constexpr int sum(int first = []<int A = 5, int B = 6>() { return A + B; }(), int second = 1) {
    return first + second;
}
static_assert(Sums{}.braced == 3 && Sums{}.captured == 5 && Sums{}.less && Sums{}.greater);
static_assert(sum() == 12);

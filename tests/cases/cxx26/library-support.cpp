//== exception-pointer-keeps-the-object-alive -std=c++26
namespace std {
struct exception_ptr {
  void *object = nullptr;
  constexpr exception_ptr() = default;
  constexpr exception_ptr(const exception_ptr &o) : object(o.object) { if (object) __builtin_eh_ptr_adjust_ref(object, 1); }
  constexpr void operator=(exception_ptr o) { void *old = object; object = o.object; o.object = old; }
  constexpr ~exception_ptr() { if (object) __builtin_eh_ptr_adjust_ref(object, -1); }
};
void rethrow_exception(exception_ptr);
}
struct Error { int *log; int n; constexpr ~Error() { *log = *log * 10 + n; } };
constexpr int run() {
  int log = 0;
  {
    std::exception_ptr kept = __builtin_current_exception();
    if (kept.object) return -1;
    try { throw Error{&log, 1}; } catch (...) { kept = __builtin_current_exception(); }
    log = 5;
    try { std::rethrow_exception(kept); } catch (Error &e) { e.n = 2; }
    log = log * 10 + 6;
    try { std::rethrow_exception(kept); } catch (Error &e) { kept = {}; log = log * 10 + 7; }
    try { throw Error{&log, 3}; } catch (...) { kept = __builtin_current_exception(); }
    log = log * 10 + 8;
  }
  return log;
}
static_assert(run() == 567283);

//== exception-pointer-misused -std=c++26
namespace std {
struct exception_ptr {
  void *object = nullptr;
  constexpr exception_ptr() = default;
  constexpr exception_ptr(const exception_ptr &o) : object(o.object) { if (object) __builtin_eh_ptr_adjust_ref(object, 1); }
  constexpr void operator=(exception_ptr o) { void *old = object; object = o.object; o.object = old; }
  constexpr ~exception_ptr() { if (object) __builtin_eh_ptr_adjust_ref(object, -1); }
};
void rethrow_exception(exception_ptr);
}
constexpr std::exception_ptr keep() { try { throw 1; } catch (...) { return __builtin_current_exception(); } }
static_assert(keep().object != nullptr);
constexpr std::exception_ptr escaped = keep(); // error: leak|not-constant
constexpr int null = (std::rethrow_exception({}), 1); // error: exception
constexpr int uncaught = (std::rethrow_exception(keep()), 1); // error: exception

//== uncaught-exceptions-are-counted -std=c++26
struct Inner { int &log; constexpr ~Inner() { log = log * 10 + __builtin_uncaught_exceptions(); } };
struct Outer { int &log; constexpr ~Outer() { try { Inner i{log}; throw 2; } catch (int) { Inner j{log}; } } };
constexpr int run() {
  int log = 9;
  try { Outer o{log}; throw 1; } catch (int) { Inner k{log}; }
  return log;
}
static_assert(run() == 9210);

//== operations-throw-the-standard-exceptions -std=c++26
namespace std {
class type_info {};
struct exception { constexpr virtual ~exception() {} constexpr virtual const char *what() const = 0; };
struct bad_cast : exception { constexpr const char *what() const override { return "cast"; } };
struct bad_typeid : exception { constexpr const char *what() const override { return "typeid"; } };
struct bad_array_new_length : exception { constexpr const char *what() const override { return "length"; } };
}
struct Base { constexpr virtual ~Base() {} };
struct Derived : Base {};
constexpr void fail(int how) {
  Base base, *none = nullptr;
  if (how == 0) (void)dynamic_cast<Derived &>(base);
  if (how == 1) (void)typeid(*none);
  delete[] new int[-how];
}
constexpr char run(int how) { try { fail(how); } catch (const std::exception &e) { return *e.what(); } return 0; }
static_assert(run(0) == 'c' && run(1) == 't' && run(2) == 'l');
constexpr int bad = (fail(0), 1); // error: exception

//== failed-cast-without-a-constexpr-library -std=c++26
namespace std { struct bad_cast { virtual ~bad_cast(); }; }
struct Base { constexpr virtual ~Base() {} };
struct Derived : Base {};
constexpr int run() { Base base; try { (void)dynamic_cast<Derived &>(base); } catch (...) {} return 1; }
constexpr int bad = run(); // error: cast

//== standard-exceptions-from-the-real-headers -std=c++26
#include <new>
#include <string_view>
#include <typeinfo>
struct Base { constexpr virtual ~Base() {} };
struct Derived : Base {};
constexpr std::string_view run(int how) {
  Base base, *none = nullptr;
  try {
    if (how == 0) (void)dynamic_cast<Derived &>(base);
    if (how == 1) (void)typeid(*none);
    if (how == 2) delete[] new int[-how];
    throw std::exception();
  } catch (const std::exception &e) {
    return e.what();
  }
}
static_assert(run(0) == "std::bad_cast" && run(1) == "std::bad_typeid" && run(2) == "std::bad_array_new_length" && run(3) == "std::exception");

//== within-lifetime -std=c++26
consteval bool lives(const auto *p) { return __builtin_is_within_lifetime(p); }
union Either { int i; char c; };
constexpr Either global{.c = 1};
struct Watcher {
    bool lived_while_built;
    consteval Watcher() : lived_while_built(lives(this)) {}
};
consteval bool follows_the_active_member() {
    Either either{.i = 1};
    int indeterminate;
    bool before = lives(&either.i) && !lives(&either.c) && lives(&indeterminate);
    either.c = 2;
    return before && !lives(&either.i) && lives(&either.c);
}
static_assert(lives(&global.c) && !lives(&global.i) && !Watcher().lived_while_built);
static_assert(follows_the_active_member());

//== within-lifetime-needs-a-known-object -std=c++26
int variable;
constexpr int constant = 0;
constexpr bool unknown = __builtin_is_within_lifetime(&variable); // error: not-constant
constexpr bool null = __builtin_is_within_lifetime((int *)nullptr); // error: null
constexpr bool past = __builtin_is_within_lifetime(&constant + 1); // error: bounds

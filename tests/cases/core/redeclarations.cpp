//== auto-redeclared-with-other-type
auto count() { return 1; }
int count(); // error: ill-formed

//== language-linkage-of-variable-differs
extern int verbosity;
extern "C" { extern int verbosity; } // error: ill-formed

//== typedef-conflicts-with-member-class
struct List {
  struct iterator {};
  using iterator = int *; // error: ill-formed
};

//== extra-qualification-on-member-class
struct Outer {
  struct Inner;
  struct Outer::Inner {}; // error: ill-formed
};

//== placeholder-redeclarations-that-agree
auto count();
auto count() { return 1; }
auto count();
extern const long size;
const auto size = 2L;
static_assert(sizeof(count()) + size == sizeof(int) + 2);

//== placeholder-redeclarations-that-differ
int count();
auto count(); // error: ill-formed
extern int size;
auto size = 0.5; // error: ill-formed

//== language-linkage-of-function-differs
extern "C" void start();
extern "C++" void start(); // error: ill-formed
struct Process { friend int spawn(); };
extern "C" int spawn(); // error: ill-formed

//== language-linkage-is-inherited
extern "C" int verbosity;
extern int verbosity;
extern "C" { void run() { extern int level; } int level; }
extern "C" { struct Process { friend int spawn(); }; int spawn(); }
static_assert(sizeof verbosity == sizeof level);

//== block-declaration-conflicts-with-namespace-member
int count;
void log();
void first() { int count(); } // error: ill-formed
void second() { extern int log; } // error: ill-formed
struct Counter { friend void count(Counter); }; // error: ill-formed

//== friend-class-conflicts-with-template
struct First { template <class> friend struct Box; };
struct Box *box; // error: ill-formed

//== member-typedef-of-member-class
struct List {
  struct iterator {};
  typedef iterator iterator;
};
static_assert(sizeof(List::iterator) == 1);

//== enumeration-redeclarations
enum class Empty {};
enum class Empty { value }; // error: ill-formed
namespace a { enum class Color; }
namespace b { enum class a::Color { red }; } // error: ill-formed
struct Outer { enum class Kind; enum class Outer::Kind {}; }; // error: ill-formed

//== qualified-definition-through-using-directive
namespace lib { namespace detail { struct Node; } using namespace detail; inline namespace v1 { struct Leaf; } }
struct lib::Leaf {};
struct lib::Node {}; // error: ill-formed

//== qualifier-of-member-class-is-dependent
template <class T> struct Box { struct T::Inner {}; }; // error: ill-formed

//== destructor-redeclarations
struct First { ~First(); };
First::~First() noexcept(false) {} // error: ill-formed
struct Second { ~Second() noexcept(false); };
Second::~Second() {} // error: ill-formed
struct Third { Second member; ~Third() noexcept(false); };
Third::~Third() {}
struct Fourth { friend First::~Second(); }; // error: ill-formed

//== main-as-variable
int main; // error: ill-formed

//== main-overloaded
int main();
int main(int, char **); // error: ill-formed

//== main-as-template
template <class> int main(); // error: ill-formed

//== dependent-using-declaration-repeated
template <class T> struct Derived : T {
  using T::run;
  using T::run; // error: ill-formed
};

//== using-declaration-conflicts-with-block-redeclaration
namespace lib { void run(); }
int run();
void call() {
  using lib::run;
  int run(); // error: ill-formed
}

//== using-declaration-has-name-of-class
struct Base { void Derived(); };
struct Derived : Base { using Base::Derived; }; // error: ill-formed

//== using-declarations-that-name-nothing-usable
struct Base { ~Base(); };
struct Derived : Base { using Base::~Base; }; // error: ill-formed
enum class Opaque : int;
using enum Opaque; // error: ill-formed
enum class Color { red };
struct Palette { using enum Color; using enum Color; }; // error: ill-formed

//== member-enumeration-changes-access
struct Outer { enum Kind : int; private: enum Kind : int {}; }; // error: ill-formed

//== structured-binding-conflicts-with-class
int pair[2];
auto [first, second] = pair;
struct first {}; // error: ill-formed

//== friend-with-default-argument-is-redeclared
struct Log { friend void log(int = 0) {} };
void log(int); // error: ill-formed

//== undefined-function-uses-local-type
template <class F> void call(F); // error: ill-formed
void run() { call([] {}); }

//== undefined-function-uses-local-type-unevaluated
template <class F> int call(F);
constexpr int size() { struct Local {}; return sizeof call(Local()); }
static_assert(size() == sizeof(int));

//== qualified-definition-of-block-scope-extern
namespace lib { void run() { extern int count; } }
int lib::count;
static_assert(sizeof(lib::run(), 'x') == 1);

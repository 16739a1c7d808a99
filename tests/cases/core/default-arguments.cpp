//== default-argument-of-block-does-not-replace-outer
constexpr int scaled(int by = 1) { return by; }
void elsewhere() { constexpr int scaled(int = 3); }
static_assert(scaled() == 1);

//== default-argument-of-block-does-not-make-outer-viable
constexpr int chosen(int given) { return given; }
void elsewhere() { constexpr int chosen(int = 3); }
template <class... Nothing> constexpr int chosen(Nothing...) { return -1; }
static_assert(chosen() == -1);

//== default-member-initializer-needed-early
struct Parser {
  struct Limits { int depth = 8; };
  int parse(Limits limits = {}); // error: ill-formed
};

//== block-has-its-own-default-arguments
constexpr int sum(int a, int b = 1) { return a + b; }
constexpr int inner() {
  constexpr int sum(int, int = 20);
  constexpr int sum(int = 300, int);
  return sum() + ::sum(4000);
}
constexpr int outer() { return sum(1); }
static_assert(outer() == 2 && inner() == 4321);

//== block-default-argument-gives-the-value
constexpr int scaled(int by = 1) { return by; }
constexpr int run() {
  constexpr int scaled(int = 30);
  return scaled() + ::scaled();
}
static_assert(run() == 31);

//== block-does-not-inherit-default-arguments
void log(int level = 1);
void run() {
  void log(int);
  log(); // error: ill-formed
}

//== default-argument-repeated-in-block
void run() {
  void log(int = 1);
  void log(int = 1); // error: ill-formed
}

//== namespace-adds-default-after-block
void first() { void log(int = 1); }
void log(int = 2);
static_assert(sizeof(log(), 'x') == 1);

//== c-function-has-defaults-in-two-namespaces
namespace a { extern "C" int level(int = 5); }
namespace b { extern "C" int level(int = 5); }
static_assert(sizeof(a::level(1)) == sizeof(int));

//== friend-with-default-argument-is-redeclaration
void log(int);
struct Log { friend void log(int = 0) {} }; // error: ill-formed

//== template-lacks-default-argument
template <class T> void first(T = 0, int); // error: ill-formed
template <class T> struct Box { void set(int = 0, T); }; // error: ill-formed
template <class... T> void pack(int = 0, T...);

//== default-argument-needs-implicit-constructor
struct Parser {
  struct Limits { int depth = 8; };
  Parser(const Limits &limits = Limits()); // error: ill-formed
};

//== default-member-initializer-needs-own-constructor
struct Node { Node *next = new Node; }; // error: ill-formed

//== default-member-initializers-that-are-available
struct Limits { int depth = 8; };
struct Parser {
  struct Manual { int depth = 4; constexpr Manual() {} };
  struct Nested { int depth = 2; };
  Nested nested = {};
  static constexpr int parse(Limits a = {}, Manual b = {}, Nested c = {1}) {
    return a.depth + b.depth + c.depth + Nested{}.depth;
  }
  static constexpr int late(Nested);
};
constexpr int Parser::late(Nested n = {}) { return n.depth; }
static_assert(Parser::parse() + Parser::late() == 17);

//== nested-class-is-not-yet-default-constructible
template <class T> concept Constructible = requires { T(); };
struct Parser {
  struct Limits { int depth = 8; };
  struct Manual { int depth = 8; Manual() {} };
  static constexpr bool early = Constructible<Limits>, manual = Constructible<Manual>;
};
static_assert(!Parser::early && Parser::manual && __is_constructible(Parser::Limits));

//== inline-static-member-needs-default-member-initializer
struct Parser {
  struct Limits { int depth = 8; };
  static inline Limits limits; // error: ill-formed
};

//== default-argument-uses-later-one
struct Grid {
  static int first(int = 1);
  static int width(int = first());
  static int depth(int = height()); // error: ill-formed
  static int height(int = 2);
};

//== pack-into-fixed-alias-parameter
template <class Head, class...> using First = Head;
template <class... T> struct Row { using front = First<T...>; }; // error: ill-formed

//== private-type-in-template-parameter
class Engine { using Id = int; };
template <Engine::Id> struct Part {}; // error: ill-formed

//== undeclared-name-in-dependent-expression
namespace lib {}
template <class T> auto add(T t) -> decltype(t + offset); // error: ill-formed
template <class T> auto call(T t) -> decltype(lib::run(t)); // error: ill-formed
template <class T> concept small = sizeof(T) < limit; // error: ill-formed
template <class T> constexpr int size = sizeof(T) + padding; // error: ill-formed
template <class T> struct Row {
  static_assert(sizeof(T) < maximum); // error: ill-formed
  enum { count = sizeof(T) * factor }; // error: ill-formed
  int width = sizeof(T) + margin; // error: ill-formed
  void resize(int = initial_size); // error: ill-formed
  void clear() noexcept(is_trivial && sizeof(T)); // error: ill-formed
  friend void swap(Row &, Column &); // error: ill-formed
};

//== dependent-call-and-later-members-need-no-declaration
struct Base { constexpr int get_base() const { return 1; } };
template <class T> struct Row : Base {
  constexpr auto add(T t) const -> decltype(get_base() + measure(t)) { return get_base() + measure(t); }
  int width = get_base() + later;
  static constexpr int later = sizeof(T);
};
struct Cell { friend constexpr int measure(Cell) { return 4; } };
static_assert(Row<Cell>().add({}) == 5 && Row<Cell>().width == 2);

//== invalid-non-dependent-operand
struct Empty {};
template <class T> auto add(T t) -> decltype(t + (Empty() + 1)); // error: ill-formed
template <class T> requires true && 1 struct Row; // error: ill-formed

//== unexpanded-pack-in-declaration
template <class... T> struct Row {};
template <class... T> struct Table {
  friend struct Row<T>; // error: ill-formed
  static_assert(sizeof(T) > 0); // error: ill-formed
  template <class = T> void add(); // error: ill-formed
  void resize(int = sizeof(T)); // error: ill-formed
};
template <class... T> void check() requires (sizeof(T) > 1); // error: ill-formed
template <int N> constexpr int sum = (N + ...); // error: ill-formed
template <class T> constexpr int count = sizeof...(T); // error: ill-formed
template <class... T> struct alignas(T) Storage {}; // error: ill-formed

//== pack-into-fixed-concept-parameter
template <class T> concept any = true;
template <class... T> requires any<T...> void check(); // error: ill-formed
template <class... T> requires (any<T> && ...) void check_each();

//== keywords-in-template-declaration
template <class> struct Box {};
template <template <class> class> struct Holder {};
template <class T> void add(int, T::type); // error: ill-formed
template <class T> Box<const T::type> make_box(); // error: ill-formed
template <class T> using Rebound = T::rebind<int>; // error: ill-formed
template <class T> Holder<T::rebind> make_holder(); // error: ill-formed

//== type-only-contexts-need-no-typename
struct Traits { using type = int; };
template <class T> T::type get_zero();
template <class T, T::type N = 2> struct Row {
  using type = T::type;
  static constexpr T::type add(T::type value) { return value + N; }
};
static_assert(Row<Traits>::add(1) == 3);

//== type-constraint-arguments
template <class T, class U> concept same = __is_same(T, U);
template <int N> concept positive = N > 0;
template <same T> void take_one(); // error: ill-formed
template <positive T> void take_value(); // error: ill-formed
void take_auto(same<int, int> auto); // error: ill-formed
template <same<int> T> void take_int();

//== template-parameter-rules
class Engine { using Id = int; template <Id> friend struct Wheel; };
template <Engine::Id> struct Wheel {};
template <class = Engine::Id> struct Door; // error: ill-formed
template <template <class> class = int> struct Holder; // error: ill-formed
template <static int N> struct Counter; // error: ill-formed
template <template <class..., class> class> struct Applier; // error: ill-formed
template <template <class> class Box> struct Pair { Box<int, int> both; }; // error: ill-formed

//== member-template-is-substituted-with-its-class
template <bool> struct Enable {};
template <> struct Enable<true> { using type = int; };
template <class T> struct Number {
  template <class U = typename Enable<sizeof(T) == 1>::type> void narrow(); // error: ill-formed
  template <typename Enable<sizeof(T) == 1>::type = 0> void widen(); // error: ill-formed
  template <class U> auto add(U u) -> decltype(T::zero + u); // error: ill-formed
};
Number<int> number;

//== constraints-are-not-substituted-with-their-class
template <class T> struct Number {
  template <class U> requires (T::enabled) void add(U) noexcept(T::is_safe);
  template <class U = T, class = typename U::type> void narrow();
};
static_assert(sizeof(Number<int>) == 1);

//== members-of-uninstantiated-class-template
struct Opaque;
template <class T> struct Row {
  Opaque opaque; // error: ill-formed
  constexpr T first; // error: ill-formed
  float ratio : 3; // error: ill-formed
  static constexpr int size; // error: ill-formed
  void reset() = default; // error: ill-formed
  void resize(int = 1, int); // error: ill-formed
  void take(Opaque) {} // error: ill-formed
  friend void print(Row, int = 0); // error: ill-formed
  template <class U> friend class Cell {}; // error: ill-formed
  struct Nested { int value = missing; }; // error: ill-formed
};

//== dependent-bases
template <class T> struct Twice : T, T {}; // error: ill-formed
template <class T> struct Self : Self<T> {}; // error: ill-formed
template <class T> union Variant : T {}; // error: ill-formed
template <class T> struct Pointer : Pointer<T *> {};

//== class-first-named-in-a-template-argument
template <class> struct Box;
template <class T> void open(Box<T> *);
template <class> struct Box { friend void open<class Key>(Box<Key> *); };
static_assert(__is_class(Key));

//== decltype-auto-stands-alone
decltype(auto) *get_pointer(); // error: ill-formed
const decltype(auto) get_constant(); // error: ill-formed

//== member-of-non-dependent-type-needs-no-template-keyword
struct Source { template <class U> constexpr U get() const { return 2; } };
template <class T> struct Reader {
  Source source;
  int first = source.get<int>();
  constexpr auto read() const -> decltype(this->source.get<char>()) { return source.get<char>(); }
};
static_assert(Reader<void>().first == 2 && sizeof(Reader<void>().read()) == 1);

//== access-in-member-template-head-waits-for-the-class
template <class> struct Driver;
class Engine { using Id = int; friend struct Driver<int>; };
template <class T> struct Driver { template <class = Engine::Id> void start(); };
static_assert(sizeof(Driver<int>) == 1);

//== three-way-comparison-is-no-fold-operator
template <class... T> auto compare(T... t) -> decltype((t <=> ...)); // error: ill-formed

//== specialized-value-of-dependent-type
template <class T, T value, class> struct Constant;
template <class U> struct Constant<int, 1, U> {};
template <class T> struct Constant<T, 1, void> {}; // error: ill-formed

//== unevaluated-field-of-non-dependent-base
struct Base { short field; };
template<class T> struct Derived : Base {
    decltype(field) copy;
    char bytes[sizeof(field)];
};
static_assert(sizeof(Derived<int>::copy) == 2 && sizeof(Derived<int>::bytes) == 2);

//== base-member-called-through-dependent-this
struct Base { constexpr int get_value() const noexcept { return 3; } };
template<class T> struct Qualified : T {
    int value = Base::get_value(), copy = (Base::get_value)();
    auto get_result() noexcept(noexcept(Base::get_value())) -> decltype(Base::get_value());
};
template<class T> struct Using : Base {
    using Base::get_value;
    int value = get_value();
};
static_assert(noexcept(Qualified<Base>().get_result()));
static_assert(Qualified<Base>().value + Using<int>().value == 6);

//== destructor-names-another-class
template <int N> struct First { ~First<0>(); }; // error: ill-formed
template <int N> struct Second { ~Second(); };
template <int N> Second<N>::~Second<0>() {} // error: ill-formed
template <int N> struct Third { ~Third(); };
template <int N> Third<N>::~Other() {} // error: ill-formed

//== destructor-named-by-its-template-id
template <class T> struct Guard { int *result; constexpr ~Guard(); };
template <class T> constexpr Guard<T>::~Guard<T>() { *result += 1; }
template <> constexpr Guard<int>::~Guard<int>() { *result += 10; }
constexpr int count() {
    int result = 0;
    { Guard<char> general{&result}; Guard<int> special{&result}; }
    return result;
}
static_assert(count() == 11);

//== destructor-of-a-template-gains-noexcept
template <class T> struct Holder { ~Holder(); };
template <class T> Holder<T>::~Holder() noexcept {} // error: ill-formed
template <class T> struct Thrower { ~Thrower(); };
template <class T> Thrower<T>::~Thrower() noexcept(false) {}

//== declarator-id-through-a-dependent-typedef
template <class T> struct Tree { struct Node { void visit(), leave(); }; using Own = Node; };
template <class T> struct Forest { using Node = typename Tree<T>::Node; };
template <class T> void Tree<T>::Own::leave() {}
template <class T> void Forest<T>::Node::visit() {} // error: ill-formed

//== explicit-instantiation-sees-using-directives
namespace library { template <int> void run(); }
using namespace library;
template <int> void run() {}
template void run<0>(); // error: ill-formed

//== operator-specialization-breaks-the-operator-rules
template <class... T> void operator+(T...);
struct Cell {};
void valid() { operator+(Cell(), 1); }
void without_class() { operator+(1, 2); } // error: ill-formed
void three_operands() { operator+(Cell(), Cell(), Cell()); } // error: ill-formed

//== operator-specialization-without-a-class-fails-deduction
template <class T> void operator+(T, T);
template <class T> concept has_operator = requires(T value) { operator+(value, value); };
struct Cell {};
static_assert(has_operator<Cell> && !has_operator<int>);

//== class-template-name-where-nothing-is-deduced
template <class T = int> struct Box {};
auto size = sizeof(Box); // error: ill-formed
auto alignment = alignof(const Box); // error: ill-formed
auto is_class = __is_class(Box); // error: ill-formed

//== empty-pack-gives-an-array-no-bound
template <class T, class... Values> void make(Values... values) {
    T made(values...); // error: ill-formed
}
template void make<int[]>();

//== class-template-is-incomplete-in-its-own-definition
template <int> struct Constant { static const int one = 1, two = Constant<0>::one; }; // error: ill-formed
template <int> struct Nested { struct Inner { Nested<0> outer; }; }; // error: ill-formed
template <int> struct Parameter { template <Parameter<0>> struct Inner; }; // error: ill-formed

//== class-template-is-complete-in-complete-class-contexts
template <int N> struct Counter {
    static const int step = N + 1;
    int count = Counter<0>::step;
    static Counter<1> other;
    constexpr int add(int amount = Counter<2>::step) const noexcept(Counter<3>::step > 0) {
        return count + amount + Counter<4>::step;
    }
    struct Later;
};
template <int N> struct Counter<N>::Later { Counter<5> counter; };
static_assert(Counter<9>::Later().counter.add() == 9);

//== initializer-of-a-templated-scalar-is-checked
template <int N> int pair(N, 5); // error: ill-formed
template <int> struct Table { static const int first, second, third; };
template <int N> const int Table<N>::first(1, 5); // error: ill-formed
template <int N> const int Table<N>::second = "text"; // error: ill-formed
template <int N> const int Table<N>::third{N};
template <class... T> int maybe_one(sizeof(T)...);

//== pack-expands-into-an-alias-template-argument
template <template <class...> class Apply, class... Bound> struct Bind {
    template <class... Rest> using type = Apply<Bound..., Rest...>; // error: ill-formed
};
template <class First, class Second> using Left = First;
Bind<Left, int> bound;

//== pack-expands-after-the-fixed-parameters-of-an-alias
template <template <class...> class Apply, class... Bound> struct Bind {
    template <class... Rest> using type = Apply<Bound..., Rest...>;
};
template <class First, class Second, class...> using Right = Second;
static_assert(__is_same(Bind<Right, int, char>::type<long>, char));

//== pack-through-function-type-alias
template <class... A> using Handler = int(A...);
template <class T, class... Rest> constexpr int arity(Handler<T, Rest...> *) { return 1 + sizeof...(Rest); }
int three(char, long, bool);
static_assert(arity(&three) == 3);

//== outer-and-inner-packs-expanded-together
template <class, class> struct Pair {};
template <class... Keys> struct Table {
  template <class... Values> static constexpr int width(Pair<Keys, Values>...) { return (sizeof(Values) + ... + 0); }
};
static_assert(Table<int, char>::width(Pair<int, short>{}, Pair<char, long>{}) == 10);
template <class T, class... P> concept Takes = requires(P... p) { T::width(p...); };
static_assert(!Takes<Table<int, char>, Pair<char, short>, Pair<char, long>>);
static_assert(!Takes<Table<int, char>, Pair<int, short>>);

//== explicit-start-of-a-pack
template <class... T> constexpr int total(T... v) { return (sizeof(v) + ...); }
static_assert(total<long, long>('a', 'b', 'c') == 17);
template <class... T, class Last> constexpr int last(T..., Last) { return sizeof(Last); }
static_assert(last<int, int>(1, 2, 'c') == 1);

//== expanded-parameter-pack
template <class... T> struct Typed {
  template <T... values, class Tail> static constexpr int sum() { return (values + ... + sizeof(Tail)); }
};
static_assert(Typed<int, char>::sum<1, 2, short>() == 5);

//== empty-value-pack-is-substituted
template <bool B> struct If {};
template <> struct If<true> { using type = int; };
template <int N, typename If<N == 0>::type...> constexpr int pick() { return 0; }
template <int N, typename If<N != 0>::type...> constexpr int pick() { return 1; }
static_assert(pick<0>() == 0 && pick<5>() == 1);

//== packs-inside-expanded-lambdas
constexpr int add(int a, int b, int c) { return a + b + c; }
template <int... I, class... A> constexpr int nested(A... args) {
  return ([&] { return add(I, args...); }() + ...);
}
static_assert(nested<100, 200>(1, 2) == 306);
template <class... A> constexpr int folded(A... args) {
  return ([=] { return args * (args + ...); }() + ...);
}
static_assert(folded(1, 2) == 9);
template <class... T> constexpr int shadowed() {
  return ([](auto... T_) { return sizeof(T) * (T_ + ...); }(1, 2) + ...);
}
static_assert(shadowed<char, short>() == 9);

//== template-template-partials-with-defaults
template <class> constexpr int arity = 0;
template <template <class> class F, class A> constexpr int arity<F<A>> = 1;
template <template <class, class> class F, class A, class B> constexpr int arity<F<A, B>> = 2;
template <class, class = void> struct Defaulted;
template <class> struct One;
static_assert(arity<One<int>> == 1 && arity<Defaulted<int>> == 2 && arity<Defaulted<int, int>> == 2);

//== out-of-line-members-of-every-kind
template <class T, int N> struct Outer {
  template <class U> struct Inner {
    template <class V> constexpr int sum(V) const;
    static const int table[];
  };
  struct Plain;
  template <class U> static const int weight;
  constexpr int scaled(auto) const;
  constexpr Outer();
  template <class U> constexpr operator U *() const;
};
template <class A, int M> template <class B> template <class C>
constexpr int Outer<A, M>::Inner<B>::sum(C) const { return sizeof(A) + M + sizeof(B) + sizeof(C); }
template <class A, int M> template <class B> const int Outer<A, M>::Inner<B>::table[] = {M, M, M};
template <class A, int M> template <class B> struct Outer<A, M>::Inner<B *> { static constexpr int depth = M; };
template <class A, int M> struct Outer<A, M>::Plain { constexpr int get() const; };
template <class A, int M> constexpr int Outer<A, M>::Plain::get() const { return M; }
template <class A, int M> template <class B> const int Outer<A, M>::weight = M * sizeof(B);
template <class A, int M> constexpr int Outer<A, M>::scaled(auto x) const { return x * M; }
template <class A, int M> constexpr Outer<A, M>::Outer() = default;
template <class A, int M> template <class B> constexpr Outer<A, M>::operator B *() const { return nullptr; }
template <> template <class B> struct Outer<bool, 0>::Inner { constexpr int own() const; };
template <> template <class B> constexpr int Outer<bool, 0>::Inner<B>::own() const { return -1; }
using O = Outer<char, 10>;
static_assert(O::Inner<short>{}.sum(1) == 17 && O::Inner<int *>::depth == 10);
static_assert(sizeof(O::Inner<int>::table) == 3 * sizeof(int));
static_assert(O::Plain{}.get() == 10 && O::weight<short> == 20 && O{}.scaled(3) == 30);
static_assert(static_cast<long *>(O{}) == nullptr);
static_assert(Outer<bool, 0>::Inner<int>{}.own() == -1);

//== members-of-constrained-partial-specializations
template <class T> concept Small = sizeof(T) == 1;
template <class T> struct Box { constexpr int kind() const; };
template <Small T> struct Box<T> { constexpr int kind() const; };
template <class T> requires(sizeof(T) == 8) struct Box<T> { constexpr int kind() const; };
template <class U> requires(sizeof(U) == 8) constexpr int Box<U>::kind() const { return 8; }
template <Small U> constexpr int Box<U>::kind() const { return 1; }
template <class U> constexpr int Box<U>::kind() const { return 0; }
static_assert(Box<char>{}.kind() == 1 && Box<double>{}.kind() == 8 && Box<int>{}.kind() == 0);

//== head-of-a-member-must-fit-its-class
template <int> struct Counter { Counter(); };
template <int N, char> Counter<N>::Counter() {} // error: ill-formed

//== friend-member-of-every-specialization
template <class T> struct Reader { static constexpr int read(); };
class Vault {
  static constexpr int secret = 7;
  template <class T> friend constexpr int Reader<T>::read();
};
template <class T> constexpr int Reader<T>::read() { return Vault::secret; }
static_assert(Reader<int>::read() == 7);

//== friend-injection
template <int> struct Key { friend constexpr auto value_of(Key); };
template <int K, int V> struct Store { friend constexpr auto value_of(Key<K>) { return V; } };
template <int N, auto = [] {}> constexpr int next() {
  if constexpr (requires { value_of(Key<N>{}); }) return next<N + 1>();
  else return (void)Store<N, N>{}, N;
}
static_assert(next<0>() == 0);
static_assert(next<0>() == 1);
static_assert(next<0>() == 2);

//== later-function-is-found-through-explicit-arguments
template <class T> T &&make();
template <class T, class = decltype(touch(make<T>()))> constexpr bool touches(int) { return true; }
template <class> constexpr bool touches(...) { return false; }
struct Late {};
void touch(Late);
static_assert(touches<Late>(0) && !touches<int>(0));

//== failure-is-not-remembered
template <class T, int = sizeof(T)> constexpr bool is_complete(int) { return true; }
template <class> constexpr bool is_complete(...) { return false; }
struct Later;
static_assert(!is_complete<Later>(0));
struct Later {};
static_assert(is_complete<Later>(0));

//== unused-concept-argument-may-be-invalid
template <class T> concept Void = __is_same(T, void);
template <class T, class Reference> concept VoidOrSmall = Void<T> || sizeof(Reference) == 1;
template <class T> concept Fits = VoidOrSmall<T, T &>;
static_assert(Fits<void> && Fits<char> && !Fits<int>);

//== subsumption-through-disjunctions
template <class T> concept A = sizeof(T) >= 1;
template <class T> concept B = sizeof(T) >= 2;
template <class T> concept C = sizeof(T) >= 4;
template <class T> requires A<T> || B<T> constexpr int rank() { return 0; }
template <class T> requires(A<T> && B<T>) || (A<T> && C<T>) constexpr int rank() { return 1; }
template <class T> requires A<T> && C<T> constexpr int rank() { return 2; }
static_assert(rank<char>() == 0 && rank<short>() == 1 && rank<int>() == 2);

//== constrained-value-parameters-are-ordered
template <class T> concept Any = true;
template <class T> concept Wide = Any<T> && sizeof(T) == 8;
template <auto> constexpr int kind = 0;
template <Any auto V> constexpr int kind<V> = 1;
template <Wide auto V> constexpr int kind<V> = 2;
static_assert(kind<1> == 1 && kind<1L> == 2);

//== bound-takes-the-type-deduced-elsewhere
template <class T, T N> constexpr T length(const T (&)[N]) { return N; }
template <class T, T N> constexpr T scaled(const int (&)[N], T by) { return N * by; }
constexpr short shorts[3] = {};
constexpr int ints[2] = {};
static_assert(length(shorts) == 3 && scaled(ints, 4) == 8);

//== forwarding-reference-in-a-function-type
template <class T> constexpr int is_lvalue(T &&) { return __is_same(T, int &); }
template <class... T> constexpr int count(T &&...) { return sizeof...(T); }
constexpr int (*on_lvalue)(int &) = is_lvalue;
constexpr int (*on_two)(int &, char &&) = count;
int object;
static_assert(on_lvalue(object) == 1 && on_two(object, 'a') == 2);

//== guides-of-aliases
template <class A, class B> struct Pair {
  constexpr Pair(A a, B b) : first(a), second(b) {}
  A first;
  B second;
};
template <class T> using Keyed = Pair<const T, long>;
template <class T> using Twice = Pair<T, T>;
template <class T> using Again = Keyed<T *>;
template <class T> requires(sizeof(T) == 1) using Small = Twice<T>;
static_assert(__is_same(decltype(Keyed(1, 2)), Pair<const int, long>));
static_assert(__is_same(decltype(Twice('a', 'b')), Pair<char, char>));
static_assert(__is_same(decltype(Again("a", 2)), Pair<const char *const, long>));
template <class T> concept MakesSmall = requires(T t) { Small(t, t); };
static_assert(MakesSmall<char> && !MakesSmall<int>);

//== guides-of-member-templates
template <class T> struct Outer {
  template <class U> struct Inner {
    using Count = T;
    static constexpr int size = sizeof(U);
    constexpr Inner(U, Count, const char (&)[size]) {}
  };
  template <class U> struct Plain { T head; U tail; };
};
static_assert(__is_same(decltype(Outer<long>::Inner(short{}, 1, "a")), Outer<long>::Inner<short>));
static_assert(__is_same(decltype(Outer<long>::Plain{1, 'a'}), Outer<long>::Plain<char>));

//== guides-of-inherited-constructors
template <class T> struct Base { constexpr Base(T) {} };
template <class T> struct Derived : Base<T> { using Base<T>::Base; };
template <class T> struct Pointing : Base<T *> { using Base<T *>::Base; };
static_assert(__is_same(decltype(Pointing("a")), Pointing<const char>));
static_assert(__is_same(decltype(Derived(1.0)), Derived<double>));

//== tags-are-constants-in-nested-lambdas
template <int N> struct Index {
  static constexpr int value = N;
  constexpr operator int() const { return N; }
};
template <int... I> constexpr void each(auto body) { (body(Index<I>{}), ...); }
constexpr int diagonal() {
  int sum = 0;
  each<1, 2, 3>([&](auto i) {
    each<1, 2, 3>([&](auto j) {
      if constexpr (i.value == j.value) sum += Index<i.value * j>::value;
    });
  });
  return sum;
}
static_assert(diagonal() == 14);

//== constant-bound-to-a-reference-is-captured
constexpr const int *address_of(const int &object) { return &object; }
constexpr bool same_object() {
  const int size = 3;
  return [&] { return address_of(size); }() == &size && [=] { return address_of(size) != nullptr; }();
}
static_assert(same_object());

//== generic-lambda-refers-to-a-constant
constexpr const int &larger(const int &a, const int &b) { return a < b ? b : a; }
constexpr int at_least(int n) {
  constexpr int floor = 10;
  return [&](auto x) { return larger(x, floor); }(n);
}
static_assert(at_least(3) == 10 && at_least(30) == 30);

//== pretty-function-names-the-arguments
constexpr bool ends_with(const char *text, const char *end) {
  int n = __builtin_strlen(text), m = __builtin_strlen(end);
  return n >= m && __builtin_strcmp(text + n - m, end) == 0;
}
namespace ns { enum class Color { red }; template <class> struct Box; }
template <class T, auto V> constexpr auto name() { return __PRETTY_FUNCTION__; }
static_assert(ends_with(name<ns::Box<int *>, ns::Color::red>(), "auto name() [T = ns::Box<int *>, V = ns::Color::red]"));

//== endless-bodies-meet-the-depth-limit -ftemplate-depth=50
template <int N> void descend() { descend<N + 1>(); } // error: limit
void start() { descend<0>(); }

//== endless-substitution-meets-the-depth-limit -ftemplate-depth=50
template <class T> struct Wrap {};
template <class T> auto grow(Wrap<T>) -> decltype(grow(Wrap<Wrap<T>>{})); // error: limit
template <class T> struct Start { decltype(grow(T{})) member; };
Start<Wrap<int>> start;

//== member-enumeration-outside-its-template
template <class T> struct Flags {
  enum Plain : int;
  enum class Scoped : T;
};
template <class T> enum Flags<T>::Plain : int { width = sizeof(T) };
template <class U> enum class Flags<U>::Scoped : U { low, high = sizeof(U) * 8 };
static_assert(Flags<short>::width == 2 && int(Flags<char>::Scoped::high) == 8);

//== void-t-tells-overloads-apart
template <class...> using Void = void;
template <class T> constexpr int pick(T, Void<typename T::a> * = nullptr) { return 1; }
template <class T> constexpr int pick(T, Void<typename T::b> * = nullptr) { return 2; }
struct A { using a = int; };
struct B { using b = int; };
static_assert(pick(A{}) == 1 && pick(B{}) == 2);

//== parameters-of-one-type-tell-overloads-apart
struct Left { constexpr int operator-(int) const { return 1; } };
struct Right { friend constexpr int operator-(int, Right) { return 2; } };
template <class T> constexpr auto minus(T a, int b) -> decltype(a - b) { return a - b; }
template <class T> constexpr auto minus(T a, int b) -> decltype(b - a) { return b - a; }
static_assert(minus(Left{}, 0) == 1 && minus(Right{}, 0) == 2);

//== class-values-are-deduced-and-compared
struct Point { int x, y; };
template <Point P> struct At {};
template <Point P> constexpr int sum(At<P>) { return P.x + P.y; }
template <Point P> constexpr const Point *object = &P;
template <auto &R> struct Ref { static constexpr auto address = &R; };
template <Point P> using RefTo = Ref<P>;
static_assert(sum(At<{1, 2}>{}) == 3 && object<{1, 2}> == object<Point{1, 2}>);
static_assert(RefTo<{1, 2}>::address == object<{1, 2}>);
static_assert(!__is_same(Ref<*object<{0, 0}>>, Ref<*object<{0, 1}>>));

//== lambda-in-a-signature
template <class T> constexpr auto twice(T t) -> decltype([](auto x) { return x + x; }(t)) { return t + t; }
template <class T> using Doubler = decltype([](T x) { return x * 2; });
template <class T> concept Pairlike = requires(T t) { []<class A, class B, template <class, class> class P>(P<A, B>) {}(t); };
template <class, class> struct Pair {};
static_assert(twice(2) == 4 && Doubler<long>{}(4) == 8);
static_assert(Pairlike<Pair<int, int>> && !Pairlike<int>);

//== dependent-member-templates-as-arguments
template <class T> struct Bind { template <class U> using apply = U (*)(T); template <class> struct Node {}; };
template <template <class> class F, class T> using Call = F<T>;
template <class B, class T> struct Use { using type = Call<B::template apply, T>; Call<B::template Node, T> node; };
template <class B> constexpr int probe(Call<B::template apply, int>, B) { return 1; }
static_assert(__is_same(Use<Bind<char>, int>::type, int (*)(char)));
static_assert(probe(nullptr, Bind<char>{}) == 1);

//== noexcept-is-deduced
template <class> struct Traits;
template <class R, class... A, bool N> struct Traits<R(A...) noexcept(N)> { static constexpr bool is_noexcept = N; };
template <class R, class C, class... A, bool N> struct Traits<R (C::*)(A...) const & noexcept(N)> : Traits<R(A...) noexcept(N)> {};
struct S { void f(int) const & noexcept; };
static_assert(Traits<decltype(&S::f)>::is_noexcept && !Traits<int()>::is_noexcept);

//== specializations-inside-a-class-template
template <class T> struct Table {
  template <int N> struct Row { static constexpr int value = N + Row<N - 1>::value; };
  template <> struct Row<0> { static constexpr int value = sizeof(T); };
  template <int N> static constexpr int get() { return N; }
  template <> constexpr int get<0>() { return -1; }
  template <int N> static constexpr int cell = N;
  template <> constexpr int cell<0> = sizeof(T);
};
static_assert(Table<short>::Row<3>::value == 8 && Table<int>::get<0>() == -1 && Table<int>::cell<0> == 4);

//== derived-to-base-picks-the-nearest
template <class... T> struct Tuple;
template <> struct Tuple<> {};
template <class H, class... T> struct Tuple<H, T...> : Tuple<T...> {};
struct Record : Tuple<int, char, long> {};
template <class... T> constexpr int size(const Tuple<T...> &) { return sizeof...(T); }
template <int I, class T> struct Leaf { T value; };
struct Leaves : Leaf<0, int>, Leaf<1, char> {};
template <int I, class T> constexpr T get(const Leaf<I, T> &leaf) { return leaf.value; }
template <class T, int I> constexpr int index(const Leaf<I, T> *) { return I; }
constexpr Leaves leaves{{1}, {'a'}};
static_assert(size(Record{}) == 3 && get<1>(leaves) == 'a' && index<char>(&leaves) == 1);

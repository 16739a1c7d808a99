//== parameter-is-redeclared-in-the-body
template <class T> constexpr int f() {
  int T = 0; // error: ill-formed
  return 0;
}
int use = f<int>();

//== parameter-is-redeclared-as-a-member
template <class T> struct Box {
  using T = int; // error: ill-formed
};

//== parameter-is-redeclared-as-a-function-parameter
template <int N> void f(int N); // error: ill-formed

//== pack-in-a-declaration-is-not-expanded
template <class... T> struct Row {
  T cell; // error: ill-formed
};

//== typedef-in-a-class-template-is-checked
template <class T> struct Row {
  using Size = size_type; // error: ill-formed
};

//== member-template-is-checked-against-the-class-arguments
template <class T> struct Box {
  template <class U> typename T::type get(U); // error: ill-formed
};
Box<int> box;

//== members-collide-after-instantiation
template <class A, class B> struct Either {
  void take(A);
  void take(B); // error: ill-formed
};
Either<int, int> both;

//== member-is-declared-twice
template <class T> struct Box {
  void take(T);
  void take(T); // error: ill-formed
};

//== definition-has-another-result
template <class T> struct Box { T get(); };
template <class T> T *Box<T>::get() { return nullptr; } // error: ill-formed

//== definition-has-another-exception-specification
template <class T> void f(T) noexcept;
template <class T> void f(T) {} // error: ill-formed

//== definition-lacks-constexpr
template <class T> constexpr int f(T);
template <class T> int f(T) { return 0; } // error: ill-formed

//== definition-has-other-constraints
template <class T> concept Small = sizeof(T) == 1;
template <Small T> struct Box { void f(); };
template <class T> void Box<T>::f() {} // error: ill-formed

//== default-argument-is-added-later
template <class T> void f(T, int);
template <class T> void f(T, int = 0); // error: ill-formed

//== default-argument-in-a-specialization
template <class T> void f(T);
template <> void f(int = 0); // error: ill-formed

//== default-template-argument-outside-the-class
template <class T> struct Box { template <class U> void f(); };
template <class T> template <class U = int> void Box<T>::f() {} // error: ill-formed

//== default-arguments-differ-but-the-template-is-one
template <class T, class = typename T::a> void f(T) {}
template <class T, class = typename T::b> void f(T) {} // error: ill-formed

//== variable-specialization-breaks-the-constraints
template <class T> concept Small = sizeof(T) == 1;
template <Small T> int cell;
template <> int cell<long>; // error: ill-formed

//== specialization-follows-a-use
template <class T> struct Box { Box() {} };
Box<int> box;
template <> Box<int>::Box() {} // error: ill-formed

//== template-in-a-local-class
void f() {
  struct Local {
    template <class T> void g(); // error: ill-formed
  };
}

//== template-with-c-linkage
extern "C" {
template <class T> void f(T); // error: ill-formed
}

//== guide-with-a-body
template <class T> struct Box { Box(T); };
template <class T> Box(T *) -> Box<T> {} // error: ill-formed

//== guide-in-another-scope
namespace inner { template <class T> struct Box { Box(T); }; }
using inner::Box;
Box(int) -> Box<long>; // error: ill-formed

//== constraint-of-a-lambda
template <class T> constexpr int f() {
  return []() requires(sizeof(T) == 1) { return 1; }(); // error: ill-formed
}
int use = f<int>();

//== concept-is-no-bool
template <class T> concept Sized = T::size; // error: ill-formed
struct S { static constexpr int size = 1; };
bool use = Sized<S>;

//== template-template-argument-has-another-value-type
template <template <char *> class> struct Holder {};
template <int *> struct Pointing {};
Holder<Pointing> holder; // error: ill-formed

//== ordering-needs-the-fixed-parameters-to-agree
struct A { A(int); };
struct B { B(int); };
template <class T> void f(T, A);
template <class T> void f(T *, B);
void g(int *p) { f(p, 0); } // error: ill-formed

//== dependent-template-needs-its-keyword
template <class T> constexpr int f(T t) {
  return t.get<0>(); // error: ill-formed
}
struct S { template <int> constexpr int get() const { return 0; } };
int use = f(S{});

//== dependent-type-needs-its-keyword-as-an-argument
template <class> struct Box {};
template <class T> void f() {
  Box<T::type> box; // error: ill-formed
}
struct S { using type = int; };
template void f<S>();

//== dependent-type-needs-its-keyword-after-a-template-id
template <class T> struct Traits { using type = T; };
template <class T> void f() {
  Traits<T>::type value; // error: ill-formed
}
template void f<int>();

//== explicit-instantiation-is-repeated
template <class T> struct Box {};
template struct Box<int>;
template struct Box<int>; // error: ill-formed

//== literal-operator-template-has-other-parameters
template <int N> int operator""_x(); // error: ill-formed

//== value-argument-points-to-an-automatic-object
template <const int *> struct At {};
void f() {
  constexpr int local = 0;
  At<&local> at; // error: not-constant|ill-formed
}

//== fold-operand-needs-parentheses
template <int... N> constexpr int f = (N * 2 + ...); // error: ill-formed
int use = f<1>;

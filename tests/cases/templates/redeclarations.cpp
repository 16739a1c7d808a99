//== noexcept-of-template-differs
template <class T> struct Slot { void clear() noexcept(sizeof(T) > 1); };
template <class T> void Slot<T>::clear() noexcept(sizeof(T) > 2) {} // error: ill-formed

//== partial-specialization-is-no-narrower
template <class Head, class... Tail> struct List {};
template <class... All> struct List<All...> {}; // error: ill-formed

//== default-argument-on-member-definition
template <class T> struct Stack { void pop(); };
template <class T = int> void Stack<T>::pop() {} // error: ill-formed

//== friend-template-with-other-parameters
template <class T, int N> class Buffer;
class Pool {
  template <int N> friend class Buffer; // error: ill-formed
};

//== static-on-member-template-definition
struct Math { template <class T> static T half(T); };
template <class T> static T Math::half(T t) { return t / 2; } // error: ill-formed

//== constructor-definition-with-template-arguments
template <class T> struct Stack { Stack(); };
template <class T> Stack<T>::Stack<T>() {} // error: ill-formed

//== specialization-through-using-directive
namespace lib { template <class> int id(); }
using namespace lib;
template <> int id<int>(); // error: ill-formed

//== explicit-instantiation-in-other-namespace
namespace lib { template <class> struct Box {}; }
namespace app { template struct lib::Box<int>; } // error: ill-formed

//== using-declaration-conflicts-with-template
namespace lib { template <class T> void print(T); }
using lib::print;
template <class T> void print(T); // error: ill-formed

//== noexcept-of-template-agrees
template <class T> struct Slot { T value; template <class U> void set(U u) noexcept(noexcept(value = u)); };
template <class V> template <class W> void Slot<V>::set(W w) noexcept(noexcept(value = w)) {}
static_assert(noexcept(Slot<int>().set(1)));

//== noexcept-of-function-template-differs
template <class T> void clear(T) noexcept(sizeof(T) > 1);
template <class T> void clear(T) noexcept; // error: ill-formed
template <class T> void reset(T);
template <> void reset(int) noexcept; // error: ill-formed

//== using-declaration-beside-other-template
namespace lib { template <class T> constexpr int rank(T) { return 1; } }
using lib::rank;
template <class T> constexpr int rank(T *) { return 2; }
static_assert(rank(0) == 1 && rank("") == 2);

//== function-template-declared-through-typedef
typedef int Unary(int);
template <class T> using Getter = int(T);
template <class T> Unary scale;
template <class T> Getter<T> get_size;
template <class T> int scale(int n) { return n * sizeof(T); }
template <> Unary scale<char>;
template Unary scale<long>;
struct Tag { template <class T> static Getter<T> hash; };
typedef char Binary(Tag, Tag);
template <class = void> Binary operator+;
static_assert(sizeof(scale<int>(1)) + sizeof(get_size(1.0)) + sizeof(Tag::hash('a')) + sizeof(Tag() + Tag()) == 13);

//== member-function-declared-through-typedef
namespace lib { typedef long Getter(); }
template <class T> using Setter = char(T);
template <class T> struct Cell { lib::Getter get; Setter<T> set; static lib::Getter count; };
template <class T> long Cell<T>::get() { return 0; }
static_assert(sizeof(Cell<int>().get()) == sizeof(Cell<int>::count()) && sizeof(Cell<int>().set(1)) == 1);

//== template-argument-cannot-make-a-function
template <class T> struct Cell { static T value; }; // error: ill-formed
Cell<int()> cell;

//== constant-member-is-not-value-dependent
template <int N> struct Array { static constexpr int length = N; };
template <class T> struct Row {
  static constexpr int size = 2;
  static constexpr Array<size> get_first();
  static constexpr Array<size + 1> get_second();
};
template <class T> constexpr Array<2> Row<T>::get_first() { return {}; }
template <class T> constexpr Array<Row<T>::size + 1> Row<T>::get_second() { return {}; }
static_assert(Row<int>::get_first().length == 2 && Row<int>::get_second().length == 3);

//== member-enumeration-defined-after-instantiation
template <class T> struct Row { enum class Size : int; };
Row<long> row;
template <class T> enum class Row<T>::Size : int { bytes = sizeof(T) };
static_assert(int(Row<long>::Size::bytes) == sizeof(long));

//== variable-template-redeclarations
template <class T> extern T zero;
template <class T> extern int zero; // error: ill-formed
template <class T> auto deduced; // error: ill-formed
template <class T> struct Row { static int count; static int total; };
template <class T> long Row<T>::count; // error: ill-formed
template <class T> thread_local int Row<T>::total; // error: ill-formed

//== class-key-of-template-differs
template <class T> struct Cell;
template <class T> union Cell {}; // error: ill-formed
template <class T> union Cell<T *> {}; // error: ill-formed
template <> union Cell<int> {}; // error: ill-formed

//== default-template-argument-on-friend
struct Pool {
  template <class T = int> friend void drain(Pool); // error: ill-formed
  template <class T = int> friend void fill(Pool) {}
};

//== template-arguments-without-a-head
template <class T> void print(T);
void print<int>(int) {} // error: ill-formed
struct Row { int size<0>; }; // error: ill-formed
template <> void scan(auto); // error: ill-formed

//== explicit-instantiation-rules
template <class T> struct Row { static int count; void clear() {} };
template <> struct Row<char> { void clear() {} };
template <class T> T zero = T();
template <class T> auto get_one(T) { return 1; }
template int Row<int>::count; // error: ill-formed
template void Row<char>::clear(); // error: ill-formed
template long zero<int>; // error: ill-formed
template int get_one(int); // error: ill-formed
template struct Row<long>;
extern template struct Row<long>; // error: ill-formed

//== explicit-instantiation-through-using-directive
namespace lib { template <class T> int size = sizeof(T); template <class T> struct Box {}; }
using namespace lib;
template int size<char>;
template struct lib::Box<int>;
inline template struct lib::Box<long>;
static_assert(sizeof(Box<int>) == 1);

//== deduction-guide-rules
template <class T> struct Box { Box(T); };
Box(int) -> Box<long>;
Box(int) -> Box<long>; // error: ill-formed
template <class T> Box(T *) -> Box<T>;
template <class U> Box(U *) -> Box<U>; // error: ill-formed
static Box(char) -> Box<int>; // error: ill-formed

//== friend-template-defined-by-two-instantiations
template <class U> struct Host {
  template <class T> friend void visit(Host, T) {}
  template <class T> friend void print(T) {} // error: ill-formed
};
Host<int> first;
Host<char> second;

//== member-template-specialization-needs-its-own-head
template <class T> struct Row { template <class U> void add(U); };
template <> template <> void Row<int>::add(char);
template <> void Row<int>::add(int); // error: ill-formed

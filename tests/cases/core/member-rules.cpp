//== inherited-protected-constructor-in-friend
struct Base { int n; protected: constexpr Base(int n) : n(n) {} };
struct Derived : Base { using Base::Base; friend struct Factory; };
struct Factory { static constexpr int make() { return Derived(4).n; } };
static_assert(Factory::make() == 4);

//== injected-name-through-private-and-public-base
template <class T> struct Base { static constexpr int size = sizeof(T); };
class Hidden : Base<int> {};
struct Open : Base<char> {};
struct Both : Hidden, Open { static constexpr int size = Base<short>::size; };
static_assert(Both::size == 2);

//== protected-base-member-through-sibling
struct Root { int n; };
struct Middle : protected Root {};
struct Sibling : Middle {};
struct Reader : Middle { template <class T> static constexpr bool reads = requires(T t) { t.n; }; };
static_assert(!Reader::reads<Sibling>);

//== static-const-member-has-undefined-operation
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; }; // error: overflow
template <> struct Factorial<0> { static const int value = 1; };
int run() { return Factorial<13>::value; }

//== static-const-member-is-not-constant
int counter();
struct Tag { static const int id = counter(); }; // error: not-constant

//== inherited-protected-constructor-elsewhere
struct Base { protected: Base(int); };
struct Derived : Base { using Base::Base; };
template <class T> concept FromInt = requires { T(1); };
static_assert(!FromInt<Derived>);

//== protected-base-member-through-own-class
struct Root { int n = 3; };
struct Middle : protected Root {};
struct Reader : Middle { constexpr int read(const Reader &other) const { return n + other.n + Middle::n; } };
static_assert(Reader().read({}) == 9);

//== static-const-member-is-checked-only-when-instantiated
template <int N> struct Inverse { static const int value = 100 / N; };
struct Late { static const int value; };
int read();
const int Late::value = read();
struct Inline { static inline const int value = read(); };
static_assert(Inverse<4>::value == 25);

//== default-constructor-inherited-twice
struct Left { constexpr Left() {} };
struct Right { constexpr Right() {} };
struct Both : Left, Right { using Left::Left; using Right::Right; Both(int); int n = 2; };
static_assert(Both().n == 2);

//== friend-names-inherited-member
struct Base { void run(); };
struct Derived : Base {};
struct Secret { friend void Derived::run(); }; // error: ill-formed

//== local-friend-declared-in-outer-block
void run() {
  void helper();
  { struct Local { friend void helper(); }; } // error: ill-formed
}

//== using-declaration-brings-hidden-class
struct Base { struct stat { int size; }; static int stat(); };
struct Derived : private Base { using Base::stat; };
static_assert(sizeof(struct Derived::stat) == sizeof(int));

//== anonymous-union-has-only-public-data
static union { int a; private: int b; }; // error: ill-formed
static union { int c; void run(); }; // error: ill-formed
struct Value { union { typedef int Size; int d; }; }; // error: ill-formed
struct Valid { union { struct Node *node; struct { int x; } point; static_assert(true); }; };

//== anonymous-struct-outside-class
struct { int size; }; // error: ill-formed

//== anonymous-union-member-has-name-of-class
struct Value { union { int Value; }; }; // error: ill-formed

//== unnamed-bit-field-has-initializer
struct Flags { int : 3 = 1; }; // error: ill-formed

//== unnamed-class-has-virtual-function
struct { virtual int read() = 0; } *source;
static_assert(__is_abstract(__remove_pointer(decltype(source))));

//== unnamed-class-has-destructor
struct { ~Value(); } value; // error: ill-formed

//== members-after-flexible-base
struct Packet { int size; char data[]; };
struct Framed : Packet { int checksum; }; // error: ill-formed

//== member-of-variably-modified-type
void run(int size) {
  typedef int Row[size];
  struct Table { Row row; }; // error: ill-formed
}

//== overload-of-friend-is-no-friend
class Secret { struct Key {}; friend void open(int); friend void close(Key); };
void close(Secret::Key);
void open(Secret::Key); // error: ill-formed

//== friend-declarations-that-do-not-match
struct File { void close(); };
struct Owner { friend int File::close(); }; // error: ill-formed
struct Self { friend Self(); }; // error: ill-formed

//== delegating-constructor-needs-destructor
struct Pinned {
  Pinned();
  Pinned(int) : Pinned() {} // error: ill-formed
  ~Pinned() = delete;
};

//== member-of-ambiguous-base-without-object
struct Root { int n; };
struct Left : Root {};
struct Right : Root {};
struct Both : Left, Right {};
template <class T> concept HasPointer = requires { &T::n; };
static_assert(HasPointer<Left> && !HasPointer<Both>);

//== address-of-destructor
struct File { ~File(); };
auto address = &File::~File; // error: ill-formed

//== access-declaration
struct Base { void run(); };
struct Derived : private Base { Base::run; }; // error: ill-formed
void call(Derived derived) { derived.run(); }

//== friend-needs-template-arguments
template <class T> struct Box { Box(T); };
struct Secret { friend Box; }; // error: ill-formed

//== qualified-friend-names-hidden-friend
struct Secret { friend int open(); friend int ::open(); };
static_assert(sizeof(Secret) == 1);

//== implicit-default-constructor-hides-inherited-one
struct Base { protected: Base(); };
struct Derived : Base { using Base::Base; Derived(int); };
struct Needy { Needy(int); };
struct Other : Needy { using Needy::Needy; Other(char *); };
static_assert(__is_constructible(Derived) && !__is_constructible(Other));

//== elaborated-enumeration-is-private
template <class T> concept HasKind = requires { sizeof(enum T::Kind); };
class Hidden { enum Kind {}; };
struct Open { enum Kind {}; };
static_assert(!HasKind<Hidden> && HasKind<Open>);

//== template-keyword-before-non-template
struct Math { static int abs(int); };
int value = Math::template abs(1); // error: ill-formed

//== destroying-delete-has-extra-parameter
namespace std { struct destroying_delete_t {}; }
struct Sized { void operator delete(Sized *, std::destroying_delete_t, decltype(sizeof 0)); };
struct Extra { void operator delete(Extra *, std::destroying_delete_t, int); }; // error: ill-formed

//== attribute-alignas-of-aligned-typedef
typedef int Wide __attribute__((aligned(16)));
struct Slot { char tag; alignas(Wide) char storage; };
static_assert(sizeof(Slot) == 32);

//== attribute-on-earlier-declaration-of-class
struct __attribute__((packed)) Header;
struct Header { char kind; int length; };
struct __attribute__((aligned(16))) Line;
struct Line { char first; };
static_assert(sizeof(Header) == 5 && sizeof(Line) == 16);

//== attribute-aligned-enumeration
enum __attribute__((aligned(8))) State { idle };
struct Machine { char id; State state; };
static_assert(sizeof(Machine) == 16);

//== attribute-in-wrong-syntax-has-no-effect
struct [[packed]] Loose { char kind; int length; };
struct Empty {};
struct Apart { __attribute__((no_unique_address)) Empty empty; int value; };
static_assert(sizeof(Loose) == 8 && sizeof(Apart) == 8);

//== attribute-unavailable
int retired() __attribute__((unavailable));
int result = retired(); // error: ill-formed

//== attribute-at-start-of-parameter
constexpr int second(__attribute__((vector_size(16))) int lanes) { return lanes[1]; }
using Four = int __attribute__((vector_size(16)));
static_assert(second(Four{1, 2, 3, 4}) == 2);

//== aligned-typedef-keeps-its-alignment
typedef int Wide __attribute__((aligned(32)));
Wide wide;
static_assert(__alignof__(wide) == 32);

//== mode-of-dependent-type
template <class T> struct Narrow { typedef T type __attribute__((mode(QI))); };
static_assert(sizeof(Narrow<unsigned>::type) == 1);

//== clang-scope-spelled-with-underscores
[[__clang__::annotate("hot")]] constexpr int one() { return 1; }
static_assert(one() == 1);

//== cleanup-names-nothing
void run() { int handle __attribute__((cleanup(release))) = 0; } // error: ill-formed

//== ms-struct-attribute-changes-bit-fields
struct __attribute__((ms_struct)) Flags { char ready : 1; int count : 3; };
static_assert(sizeof(Flags) == 8);

//== typedef-alignment-through-aliases-and-decltype
typedef int Wide __attribute__((aligned(16)));
using Again = Wide;
template <class> using Ignoring = Wide;
template <class T> struct Holder { typedef T type __attribute__((aligned(32))); };
struct Record { char tag; Wide member; union { Wide variant; }; };
extern Wide object, *pointer;
Wide make();
static_assert(alignof(Again) == 16 && alignof(Ignoring<char>) == 16 && alignof(Wide &) == 16);
static_assert(alignof(Holder<char>::type) == 32 && alignof(Wide *) == alignof(int *));
static_assert(alignof(decltype(object)) == 16 && alignof(decltype(Record::member)) == 16);
static_assert(alignof(decltype(make())) == 16 && alignof(decltype((Wide)1)) == 16);
static_assert(__alignof__(*pointer) == 16 && __alignof__(pointer[1]) == 16);
static_assert(__alignof__(Record().variant) == 16 && alignof(decltype(object + object)) == 16);
struct Copy { char tag; decltype(object) member; };
static_assert(sizeof(Copy) == 32);

//== typedef-alignment-is-lost-in-template-argument
typedef int Wide __attribute__((aligned(16)));
template <class T> struct Box { T value; };
static_assert(alignof(Box<Wide>) == alignof(int));

//== typedef-alignment-of-locals-and-parameters
typedef long long Loose __attribute__((aligned(1)));
struct Pair { char tag; Loose values[2]; };
void run(Loose parameter) {
    Loose local;
    struct Local { char tag; decltype(parameter) first; decltype(local) second; };
    static_assert(sizeof(Local) == 17);
}
static_assert(sizeof(Pair) == 17);

//== aligned-parameter
// GCC refuses the attribute here.
void run(int value __attribute__((aligned(32)))) { static_assert(__alignof__(value) == 32); }

//== aligned-inside-parentheses
typedef int(__attribute__((aligned(16))) Wide);
static_assert(alignof(Wide) == 16);

//== attribute-on-earlier-declaration-of-template
template <int N> struct __attribute__((aligned(N))) Line;
template <int Size> struct Line { char first; };
static_assert(sizeof(Line<32>) == 32);

//== array-of-overaligned-enumeration
enum __attribute__((aligned(8))) State { idle };
State states[2]; // error: ill-formed

//== enumeration-with-mode
enum __attribute__((mode(HI))) Small { small };
typedef Small Byte __attribute__((mode(QI)));
static_assert(sizeof(Small) == 2 && sizeof(Byte) == 1);

//== vector-mode
typedef float Four __attribute__((mode(V4SF)));
static_assert(sizeof(Four) == 16);

//== mode-must-match-type
typedef float Wrong __attribute__((mode(SI))); // error: ill-formed
typedef int Unknown __attribute__((mode(enormous))); // error: ill-formed

//== ms-struct-storage-units
struct __attribute__((ms_struct)) Units { int a : 30; int b : 3; short c : 1; char : 0; char d; };
struct __attribute__((ms_struct)) Ignored { char a; long : 0; char b; };
static_assert(sizeof(Units) == 12 && sizeof(Ignored) == 2);

//== calling-convention-is-part-of-the-type
__attribute__((ms_abi)) int foreign(int);
using Foreign = int(__attribute__((ms_abi)) *)(int);
template <class R, class A> constexpr bool is_native(R (*)(A)) { return true; }
constexpr bool is_native(...) { return false; }
static_assert(__is_same(decltype(&foreign), Foreign) && !__is_same(Foreign, int (*)(int)));
static_assert(!is_native(foreign));

//== calling-conventions-do-not-convert
__attribute__((ms_abi)) int foreign(int);
int (*native)(int) = foreign; // error: ill-formed

//== nothrow-is-noexcept
// GCC keeps the function's type.
void quiet() __attribute__((nothrow));
static_assert(noexcept(quiet()));

//== unavailable-entities
extern int variable __attribute__((unavailable));
struct __attribute__((unavailable)) Retired {};
struct Record { int member __attribute__((unavailable)); };
enum { gone __attribute__((unavailable)) };
__attribute__((unavailable)) Retired make();
int first = variable; // error: ill-formed
Retired second; // error: ill-formed
int third(Record record) { return record.member; } // error: ill-formed
int fourth = gone; // error: ill-formed

//== attribute-arguments-are-checked
void first() __attribute__((noinline(1))); // error: ill-formed
void second() __attribute__((section(3))); // error: ill-formed
void third(int, ...) __attribute__((format(printf, 1, 2))); // error: ill-formed
static void fourth() __attribute__((weak)); // error: ill-formed
[[noreturn()]] void fifth(); // error: ill-formed

//== cleanup-takes-the-address
void release(int *);
void run() {
    int handle __attribute__((cleanup(release))) = 0;
    long other __attribute__((cleanup(release))) = 0; // error: ill-formed
}

//== cleanup-is-not-skipped-in-evaluation
constexpr void increment(int **counter) { ++**counter; }
constexpr int count() {
    int total = 0;
    { int *counter __attribute__((cleanup(increment))) = &total; }
    return total;
}
constexpr int total = count(); // error: unsupported

//== required-constant-initialization
int compute();
[[clang::require_constant_initialization]] int value = compute(); // error: not-constant

//== type-attributes-that-are-not-modelled
typedef float Matrix __attribute__((matrix_type(2, 2))); // error: unsupported
typedef int __attribute__((address_space(1))) Remote; // error: unsupported
#pragma ms_struct on // error: unsupported

//== function-multiversioning
__attribute__((target("default"))) int version() { return 0; }
__attribute__((target("avx2"))) int version() { return 1; } // error: unsupported

//== attributes-must-agree-with-earlier-declaration
struct __attribute__((visibility("hidden"))) Widget;
struct __attribute__((visibility("default"))) Widget; // error: ill-formed
void first();
void first() __attribute__((abi_tag("v2"))); // error: ill-formed
void second();
__attribute__((ms_abi)) void second(); // error: ill-formed
__attribute__((ms_abi, sysv_abi)) void third(); // error: ill-formed

//== format-counts-this
struct Log {
    void member(const char *, ...) __attribute__((format(printf, 2, 3)));
    static void shared(const char *, ...) __attribute__((format(printf, 1, 2)));
    void wrong(const char *, ...) __attribute__((format(printf, 1, 3))); // error: ill-formed
};

//== standard-attribute-among-specifiers
[[nodiscard]] static int first();
static [[nodiscard]] int second(); // error: ill-formed

//== weak-function-may-be-null
__attribute__((weak)) void hook();
void later();
void later() __attribute__((weak));
constexpr bool is_set(void (*function)()) { return function; }
constexpr bool first = hook != nullptr; // error: not-constant
constexpr bool second = is_set(later); // error: not-constant
static_assert(&hook == &hook);

//== weak-function-in-hot-code
__attribute__((weak)) void hook();
void plain();
constexpr int count_set(int weak_index) {
    int count = 0;
    for (int i = 0; i < 5000; ++i) {
        void (*function)() = i == weak_index ? hook : plain;
        if (function) ++count;
    }
    return count;
}
static_assert(count_set(-1) == 5000);
constexpr int bad = count_set(4500); // error: not-constant

//== explicit-specialization-changes-its-visibility
template <class> __attribute__((visibility("default"))) void run();
template <> __attribute__((visibility("hidden"))) void run<int>();
template <> void run<int>();
template <> __attribute__((visibility("default"))) void run<int>() {} // error: ill-formed

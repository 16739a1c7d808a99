//== array-with-const-bound-has-variable-length
void measure(void) {
    const int count = 4;
    int cells[count];
    static_assert(sizeof cells == 16); // error: not-constant
}

//== size-of-pointer-to-variable-length-array
int columns;
static_assert(sizeof(int (*)[columns]) == sizeof(void *));

//== extern-with-variable-length
void run(int count) {
  extern int values[2][count]; // error: ill-formed
}

//== implicit-int-parameter -std=gnu17
int add(left, right) int left; { return left + right; } // error: ill-formed

//== integer-constant-expressions-give-constant-bounds -std=gnu17
void fill(int unknown) {
    enum { COUNT = 2 };
    int named[COUNT] = {1}, cast[(int)2.0] = {1}, shared[2 ?: 1] = {1};
    int tested[__builtin_constant_p(3) ? 3 : unknown] = {1};
    _Static_assert(sizeof named + sizeof cast + sizeof shared + sizeof tested == 36, "");
}

//== where-variably-modified-types-cannot-stand
int count;
typeof(int[count]) at_file_scope; // error: ill-formed
void run(void) {
    static int (*rows)[count];
    typedef int Row[count];
    typedef int Row[count]; // error: ill-formed
    (int[count]){}; // error: ill-formed
}

//== array-qualifiers-belong-to-parameters
void fine(int first[static const 2], int second[*][*]);
int global[const 2]; // error: ill-formed
void inner(int rows[2][static 2]); // error: ill-formed
void defined(int values[*]) {} // error: ill-formed

//== storage-classes-by-scope
auto int automatic; // error: ill-formed
register int in_register; // error: ill-formed
void run(void) {
    auto const int constant = 1;
    auto inferred = 1L;
    static_assert(sizeof inferred == sizeof(long));
    thread_local int own; // error: ill-formed
}
unsigned long size = sizeof(static int); // error: ill-formed

//== qualifiers-need-a-suitable-type
typedef int Pair[2];
restrict int number; // error: ill-formed
void (*restrict callback)(void); // error: ill-formed
_Atomic Pair pair; // error: ill-formed
_Atomic(const int) constant; // error: ill-formed
struct flags { _Atomic int ready : 1; }; // error: ill-formed

//== old-style-parameters-use-earlier-declarations -std=gnu17
int last(values, count) int count; int values[count]; { return values[count - 1]; }
int own(item) struct item { int value; } item; { return item.value; }
struct item { char letter; };
_Static_assert(sizeof(struct item) == 1, "");

//== identifier-list-needs-a-definition -std=gnu17
int twice(value) int value; int value; { return value; } // error: ill-formed

//== what-a-type-cannot-be-inferred-from
struct { unsigned low : 3; } bits;
auto function(void) { return 1; } // error: ill-formed
auto nothing; // error: ill-formed
void run(void) { __auto_type copy = bits.low; } // error: ill-formed

//== cpp-declarators-are-not-c
int value;
int &reference = value; // error: ill-formed
int braced{1}; // error: ill-formed
int defaulted(int argument = 1); // error: ill-formed
extern "C" int linked; // error: ill-formed

//== c89-has-fewer-keywords -std=c89
int inline, restrict;
#define u
_Static_assert(sizeof u"ab" == 3, "");

//== iso-name-of-an-edition -std=iso9899:199409
_Static_assert(__STDC_VERSION__ == 199409L, "");

//== selection-statement-is-no-scope-in-c89 -std=c89
int pick(void) {
    if (sizeof(enum { FIRST = 3 })) (void)sizeof(enum { SECOND = 4 });
    { _Static_assert(FIRST + SECOND == 7, ""); }
    return 0;
}

//== nested-parameter-tags-are-bound-once
#define NEST1(...) struct { __VA_ARGS__ } *first, *second;
#define NEST4(...) NEST1(NEST1(NEST1(NEST1(__VA_ARGS__))))
#define NEST16(...) NEST4(NEST4(NEST4(NEST4(__VA_ARGS__))))
int get_size(struct Outer { NEST16(NEST16(NEST16(struct Inner { char bytes[3]; } inner;))) } *outer) {
    static_assert(sizeof(struct Inner) == 3);
    return sizeof *outer;
}

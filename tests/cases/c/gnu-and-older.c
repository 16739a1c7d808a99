//== address-arithmetic-folds -std=gnu17
struct node { char tag; int values[4]; struct { long a, b; } pair; };
#define OFFSET(type, member) ((unsigned long)&((type *)0)->member)
enum { at_values = OFFSET(struct node, values), at_third = OFFSET(struct node, values[2]) };
char before_b[OFFSET(struct node, pair.b)];
_Static_assert(at_values == 4 && at_third == 12 && sizeof before_b == 32, "");

//== is-constant-expression-idiom -std=gnu17
#define IS_CONSTANT(x) (sizeof(int) == sizeof(*(8 ? ((void *)((long)(x) * 0l)) : (int *)8)))
int variable;
_Static_assert(IS_CONSTANT(3 + 4) && !IS_CONSTANT(variable), "");

//== choose-and-compatible -std=gnu17
enum colour { red };
#define SAME(a, b) __builtin_types_compatible_p(a, b)
_Static_assert(SAME(int[], int[3]) && !SAME(int[2], int[3]) && SAME(const int, int), "");
_Static_assert(SAME(enum colour, unsigned) && !SAME(char *, const char *), "");
_Static_assert(sizeof __builtin_choose_expr(0, (void)0, 'a' + 1L) == 8, "");

//== functions-without-prototypes -std=gnu17
int later();
int call(void) { return later(1, 2.0); }
int later(int a, double b) { return a + b; }
int old(a, b, c) const char a, c; double *b; { return a + *b + c; }
int (*pointer)() = later;
_Static_assert(_Generic(later, int (*)(): 1, default: 0), "");

//== implicit-int -std=gnu89
static counter = 1;
twice(n) { return 2 * n + undeclared(n); }
_Static_assert(sizeof counter == 4 && sizeof twice(1) == 4, "");

//== variable-length-arrays
int trace(int n, int grid[n][n], int row[static n]) {
    int diagonal[n], (*rows)[n] = grid;
    typedef char line[n + 1];
    static_assert(sizeof diagonal[0] == 4 && alignof(line) == 1);
    for (int i = 0; i < n; ++i) diagonal[i] = rows[i][i] + row[i];
    return diagonal[0] + sizeof diagonal + sizeof(line);
}
void fill(int n, int grid[*][*]);
static_assert(sizeof trace(0, 0, 0) == 4);

//== size-of-variable-length-array-is-not-constant
void f(int n) {
    int values[n];
    static_assert(sizeof values > 0); // error: not-constant
}

//== variable-length-array-needs-a-block
int n;
int values[n]; // error: not-constant|ill-formed

//== aligned-typedefs -std=gnu17
typedef unsigned long long __attribute__((aligned(16))) wide;
typedef long loose __attribute__((aligned(4)));
typedef loose looser[2];
struct spaced { char c; wide w; };
struct close { int i; loose l; };
struct bits { char c; loose l : 45; };
_Static_assert(_Alignof(struct bits) == 4, "");
_Static_assert(sizeof(struct spaced) == 32 && sizeof(struct close) == 12, "");
_Static_assert(_Alignof(wide) == 16 && _Alignof(looser) == 4 && sizeof(wide) == 8, "");

//== tentative-definitions
int counter;
int counter;
int counter = 1;
static struct later;
struct point origin;
struct point { int x, y; };
extern int table[];
int table[] = {1, 2, 3};
static_assert(sizeof origin == 8 && sizeof table == 12);

//== static-initializers-must-be-constant
int f(void);
int counter, table[4];
int *element = &table[1] + 1, (*function)(void) = f, *literal = (int[]){1, 2};
const char *text = "text" + 1;
long address = (long)&counter;
int from_call = f(); // error: not-constant
int from_variable = counter; // error: not-constant
void g(int n) {
    static int *outer = &counter;
    static int from_parameter = n; // error: not-constant
}

//== constexpr-values-must-be-exact
constexpr float half = 0.5;
constexpr double whole = 1 << 20;
constexpr struct { unsigned char bytes[2]; } fits = {{1, 255}};
constexpr float tenth = 0.1; // error: overflow|ill-formed
constexpr int truncated = 1.0; // error: overflow|ill-formed
constexpr struct { unsigned char bytes[2]; } spills = {{1, 256}}; // error: overflow|ill-formed

//== compound-literals
struct point { int x, y; };
static_assert(sizeof (int[]){1, 2, 3} == 12 && sizeof (struct point){.y = 1}.x == 4);
int shift(void) {
    struct point *p = &(struct point){1, 2};
    return ++p->x + ++(int){3};
}
static_assert(_Generic(&(const int){1}, const int *: 1, default: 0));

//== results-are-not-lvalues
void f(int a, int b) {
    (a = b) = 1; // error: ill-formed
    (a, b) = 1; // error: ill-formed
    (a ? a : b) = 1; // error: ill-formed
    ++a = 1; // error: ill-formed
}

//== truth-values-are-int
static_assert(_Generic(1 < 2, int: 1) && _Generic(!1.0, int: 1) && _Generic(1 && 1, int: 1));
static_assert(_Generic("text", char *: 1) && _Generic(true, bool: 1) && sizeof(0, "text") == 8);

//== gnu-statements-and-pointers -std=gnu17
#define MAX(a, b) ({ __auto_type x = (a); __typeof__(b) y = (b); x > y ? x : y; })
union either { int i; double d; };
int use(void *bytes, int n) {
    static void *targets[] = {&&even, &&odd};
    union either e = (union either)1.5;
    bytes += sizeof(void);
    __asm__ volatile("" : "+r"(n) : : "memory");
    switch (n) { case 1 ... 5: n = n ?: 1; }
    goto *targets[n & 1];
even:
    return MAX(n, e.i);
odd:
    return (bytes + 1) - bytes;
}
_Static_assert(sizeof(void) == 1 && sizeof use == 1, "");

//== redefined-tags-are-compatible
struct point { int x, y; };
struct point { int x, y; };
enum level { low, high };
enum level { low, high };
static_assert(sizeof(struct point) == 8 && high == 1);

//== tags-in-blocks-and-prototypes
struct item { int a; };
int f(void) {
    struct item;
    struct holder { struct item *next; } h;
    struct item { long a, b; };
    static_assert(sizeof *h.next == 16);
    return sizeof(enum { local = 3 }) + local;
}
typedef int number;
typedef int number;
int g(int number) { return number; }
static_assert(sizeof(struct item) == 4);

//== atomics-and-complex
_Atomic int counter;
_Atomic(struct { char bytes[3]; }) odd;
int bump(void) { return counter++ + (counter += 2); }
double _Complex square(double _Complex z) { z *= z; return z + 1; }
static_assert(_Generic(counter, int: 1) && _Generic(&counter, _Atomic int *: 1));
static_assert(sizeof(float _Complex) == 8 && _Generic(square(1) * 1.0L, long double _Complex: 1));

//== loose-pointer-conversions -std=gnu17
void take(char *, const void *);
int f(unsigned char *bytes, const char *text, long *wide, void (*callback)(void)) {
    take(bytes, wide);
    take(text, callback);
    void *any = callback;
    return bytes == text || wide > 0 || any == callback;
}
_Static_assert(sizeof f(0, 0, 0, 0) == 4, "");

//== vectors-have-a-layout
typedef float quad __attribute__((vector_size(16)));
struct registers { char tag; quad values[2]; };
float first(quad q) { quad copy = q, made = {1, 2}; made = copy; return made[0]; }
static_assert(sizeof(quad) == 16 && alignof(quad) == 16 && sizeof(struct registers) == 48);

//== computed-null-pointer-constants
int *from_difference = 1 - 1, *from_character = '\0', *from_comparison = 1 > 2;
int *from_one = 2 - 1; // error: ill-formed

//== const-is-not-constexpr
const int size = 3;
constexpr int copy = size; // error: not-constant
constexpr volatile int changing = 1; // error: ill-formed
constexpr int function(void) { return 1; } // error: ill-formed
enum small : char { large = 300 }; // error: ill-formed|overflow

//== qualifiers-between-brackets
void f(int values[const 3]) { static_assert(_Generic(&values, int *const *: 1, default: 0)); }

//== local-labels
#define FIND(n) ({ __label__ found; int i = 0; for (;; ++i) if (i == (n)) goto found; found: i; })
int twice(void) { return FIND(1) + FIND(2); }
static_assert(sizeof twice() == 4);

//== array-from-a-compound-literal
int primes[] = (int[]){2, 3, 5};
static_assert(sizeof primes == 3 * sizeof(int));

//== lenient-declarations
_Complex alone;
typedef int *Pointer;
void local(void) { restrict Pointer p; }
struct unended { int first; char last };
static_assert(sizeof alone == 2 * sizeof(double) && sizeof(struct unended) == 8);

//== prototype-against-promoted-arguments -std=c17
void wide();
void wide(int, double);
void narrow();
void narrow(char); // error: ill-formed
void open();
void open(int, ...); // error: ill-formed

//== float-h-by-edition -std=c99
#include <float.h>
enum { FLT_TRUE_MIN = DECIMAL_DIG };
_Static_assert(FLT_TRUE_MIN == 21, "");

//== argument-for-an-incomplete-enumeration
enum later;
void take(enum later);
void give(void) { take(0); } // error: ill-formed

//== clauses-after-a-range-go-to-its-last-element
struct pair { int first, second; };
constexpr struct pair named[] = {[0 ... 1].first = 1, 2, 3};
constexpr struct pair elided[] = {[0 ... 1] = 1, 2};
static_assert(named[0].second == 0 && named[1].second == 2 && named[2].first == 3);
static_assert(elided[0].first == 1 && elided[0].second == 0 && elided[1].second == 2);

//== builtins-of-cxx-are-not-announced
static_assert(__has_builtin(__builtin_expect) && !__has_builtin(__builtin_operator_new));

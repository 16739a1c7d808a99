//== assigned-bit-field-promotes-to-int
struct { unsigned low : 3; } bits;
static_assert(_Generic((bits.low = 1) - 2, int: 1, unsigned: 0));

//== folded-float-is-no-null-pointer
static_assert(_Generic(1 ? (int *)0 : (void *)(long)+0.0, void *: 1, int *: 0));

//== unevaluated-comma-is-null-pointer
static_assert(_Generic(1 ? (int *)0 : (void *)(1 ? 0 : (0, 0)), void *: 0, int *: 1));

//== size-of-bit-field-after-comma
struct { unsigned low : 3; } bits;
static_assert(sizeof(0, bits.low) > 0);

//== classification-of-integer
#include <math.h>
int missing(int value) { return isnan(value); } // error: ill-formed

//== overflow-wraps-in-integer-constants
enum { LOWEST = 2147483647 + 1, SAME = -LOWEST };
static_assert(LOWEST == -2147483647 - 1 && SAME == LOWEST && 65536 * 65536 == 0);

//== overflow-is-no-constexpr-value
constexpr int wrapped = 2147483647 + 1; // error: overflow

//== enumerator-that-fits-is-an-int -std=gnu17
enum { ONE = 1u, HALF_BELOW = (ONE - 2) / 2 };
_Static_assert(HALF_BELOW == 0, "");

//== pointees-may-differ-in-sign-alone
enum first { A };
enum second { B };
void assign(long *wide, unsigned long *natural, long long *wider, _Atomic long *shared,
            enum first *first, enum second *second) {
    wide = natural;
    wide = wider; // error: ill-formed
    wide = shared; // error: ill-formed
    first = second; // error: ill-formed
}

//== register-variables-have-no-address
void run(register int count) {
    register struct { int member; } record;
    register int cells[2];
    &count; // error: ill-formed
    &record.member; // error: ill-formed
    cells + 1; // error: ill-formed
}

//== rvalue-array-in-c89 -std=c89
struct text { char letters[5]; } make(void);
char fits[sizeof(0, make().letters) == 5 ? 1 : -1];
char *decayed(void) { return make().letters; } // error: ill-formed

//== values-have-no-qualifiers
const struct point { int x; } make(void);
static_assert(_Generic((typeof(make()) *)0, struct point *: 1, default: 0));

//== complex-numbers-step -std=gnu17
_Complex double step(_Complex double number) { return ++number + number--; }
_Static_assert(sizeof step(0) == 2 * sizeof(double), "");

//== incomplete-lvalues-cannot-be-discarded
void run(struct opaque *pointer) {
    &*pointer;
    *pointer; // error: ill-formed
}

//== generic-associations-must-differ
int twice = _Generic(1, long: 1, long: 2, default: 3); // error: ill-formed

//== every-operand-is-checked
int unchosen = __builtin_choose_expr(1, 1, undeclared); // error: ill-formed
int next(int list) { return __builtin_va_arg(list, int); } // error: ill-formed

//== comparison-needs-one-floating-operand
int mixed(int whole, double real) { return __builtin_isless(whole, real); }
int integers(int whole) { return __builtin_isless(whole, whole); } // error: ill-formed

//== cpp-statements-are-not-c
int run(int value) {
    value = {1}; // error: ill-formed
    while (int inner = 0) {} // error: ill-formed
    if (value) int inner; // error: ill-formed
    return {1}; // error: ill-formed
}

//== index-designator-without-equals -std=gnu17
int cells[] = {[2] 7};
_Static_assert(sizeof cells == 3 * sizeof(int), "");

//== atomic-and-plain-pointers-compare
bool is_same(int *plain, _Atomic int *shared) { return plain == shared || plain < shared; }
static_assert(sizeof is_same(0, 0) == sizeof(bool));

//== atomic-arithmetic-needs-a-number
void add(long *count, struct pair { int a, b; } *pair, const int *fixed) {
    __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(pair, 1, __ATOMIC_RELAXED); // error: ill-formed
    __sync_add_and_fetch(fixed, 1); // error: ill-formed
}

//== static-initializer-reads-undefined-const
extern const int configured;
int copy = configured; // error: not-constant

//== static-initializer-divides-by-computed-zero
int share = 1 / (2 - 2); // error: divide-by-zero|not-constant

//== static-initializer-computes-with-address
int anchor;
long page = (long)&anchor >> 12; // error: not-constant

//== static-initializer-points-to-automatic-literal
void keep(void) {
    static int *kept = (int[]){1, 2}; // error: not-constant
}

//== static-initializer-with-variable-size
void run(int count) {
  int values[count];
  static int size = sizeof values; // error: not-constant
}

//== bool-constant-must-be-exact
constexpr bool bad = 2; // error: overflow|ill-formed|not-constant

//== address-constants
int cells[4];
struct record { int first, rest[2]; } record;
void act(void);
char *far = (char *)cells + 100;
long as_number = (long)&cells[1] + 4, span = &cells[3] - cells;
long offset = (char *)&record.rest[1] - (char *)&record;
int *chosen = cells ? cells : 0, is_null = !&record;
void (*const callback)(void) = &*act, (*copy)(void) = callback;
static_assert(sizeof far == sizeof(void *));

//== what-no-linker-computes
int first, second;
int narrow = (int)&first; // error: not-constant
long negated = -(long)&first; // error: not-constant
long sum = (long)&first + (long)&second; // error: not-constant
struct { long low : 8; } bits = {(long)&first}; // error: not-constant
thread_local int own;
int *shared = &own; // error: not-constant

//== unevaluated-operands-need-not-be-constant
int variable;
int both = 0 && variable, either = 1 || variable, chosen = 1 ? 2 : variable;
static_assert(sizeof chosen == sizeof(int));

//== overflow-leaves-a-static-initializer-constant
int wrapped = 2147483647 + 1, shifted = 1 << 40;
double infinite = 1.0 / 0;
static_assert(sizeof wrapped == sizeof(int));

//== label-addresses-are-constants -std=gnu17
int dispatch(int index) {
    static const int offsets[] = {&&even - &&even, &&odd - &&even};
    goto *(&&even + offsets[index]);
even:
    return 0;
odd:
    return 1;
}
_Static_assert(sizeof dispatch(0) == sizeof(int), "");

//== string-functions-fold-in-static-initializers
#include <string.h>
const size_t length = strlen("four");
extern char buffer[];
size_t unknown = strlen(buffer); // error: not-constant

//== file-scope-compound-literal-is-static
int variable;
int *fine = (int[]){1, 2};
unsigned long size = sizeof (int[]){variable}; // error: not-constant

//== flexible-elements-need-a-complete-static-object -std=gnu17
struct packet { int length; char bytes[]; };
struct packet whole = {1, "a"};
struct packet several[] = {{1, "a"}}; // error: ill-formed
void send(void) { (struct packet){1, "a"}; } // error: ill-formed

//== constexpr-object-is-not-restrict-qualified
constexpr int *plain = 0;
constexpr int *restrict restricted = 0; // error: ill-formed

//== old-style-definition-after-prototype -std=gnu17
float half(float);
float half(value) float value; { return value / 2; }
_Static_assert(sizeof half(1) == sizeof(float), "");

//== transparent-union-parameter-redeclared
typedef union { int *count; long *total; } Counter __attribute__((transparent_union));
int bump(Counter);
int bump(int *count) { return ++*count; }
static_assert(sizeof(Counter) == sizeof(int *));

//== gnu-inline-then-real-definition
extern inline __attribute__((gnu_inline)) int level(void) { return 0; }
inline __attribute__((gnu_inline)) int level(void) { return 1; }
static_assert(sizeof level() == sizeof(int));

//== hidden-declaration-gives-no-composite-type
int (*rows)[2];
void run(int (*wide)[8]) {
  int rows;
  { extern int (*rows)[]; rows = wide; }
}
static_assert(sizeof *rows == 2 * sizeof(int));

//== external-definition-after-static
static int count;
int count; // error: ill-formed

//== block-declaration-conflicts
void first(void) { int parse(double); }
void second(void) { int parse(int); } // error: ill-formed

//== composite-type-ends-with-its-block
extern int table[];
void measure(void) {
    extern int table[3];
    static_assert(sizeof table == 3 * sizeof(int));
}
unsigned long size = sizeof table; // error: ill-formed

//== composite-type-takes-each-bound
extern int (*(*rows)[2])[];
extern int (*(*rows)[])[3];
static_assert(sizeof *rows == 2 * sizeof(void *) && sizeof *(*rows)[0] == 3 * sizeof(int));

//== prototype-ends-with-its-block -std=gnu17
int report();
void inside(void) { int report(int); report(1, 2); } // error: ill-formed
void outside(void) { report(1, 2); }

//== hidden-declarations-still-conflict
void early(void) { extern int count, kind; }
static int count; // error: ill-formed
int kind(void); // error: ill-formed
static int own;
extern int own;

//== old-style-definition-against-prototypes -std=gnu17
int promoted(letter, text) char *text; char letter; { return letter; }
int promoted(int, char *);
int narrow(letter) char letter; { return letter; }
int narrow(char); // error: ill-formed
int counted(int);
int counted() { return 0; } // error: ill-formed

//== ellipsis-alone-is-a-prototype
int log_all(...);
int log_all(int); // error: ill-formed

//== only-gnu-inline-may-be-defined-again -std=gnu17
extern inline int level(void) { return 0; }
int level(void) { return 1; } // error: ill-formed

//== implicit-declaration-has-a-type -std=gnu89
void use(void) { char *block = malloc(1); count(); ratio(); }
void *malloc(unsigned long);
int count(void) { return 0; }
double ratio(void) { return 0; } // error: ill-formed

//== tag-in-a-prototype-has-its-scope -std=gnu17
void take(struct item *);
struct item { int value; };
void take(struct item *item) {} // error: ill-formed
int sum(struct pair { enum side { LEFT, RIGHT } side; } pair) {
    struct pair copy = pair;
    enum side side = RIGHT;
    return copy.side + side;
}
int outside = LEFT; // error: ill-formed

//== same-tag-and-members-are-compatible
struct node { struct node *next; int value; };
enum level { LOW, HIGH };
enum level { HIGH = 1, LOW = 0 };
void copy(struct node outer) {
    struct node { struct node *next; int value; } inner = outer, *pointer = &outer;
    {
        struct node { struct node *next; long value; } other = outer; // error: ill-formed
    }
}

//== alias-is-a-definition -std=gnu17
void target(void) {}
void other(void) __attribute__((alias("target")));
void other(void);
void other(void) {} // error: ill-formed

//== layout-aligned-typedef-through-typeof
typedef long long loose64 __attribute__((aligned(4)));
struct record { int tag; typeof(loose64) value; };
static_assert(sizeof(struct record) == 12);

//== layout-enumeration-with-mode
typedef enum { off, on } __attribute__((mode(QI))) switch_state;
static_assert(sizeof(switch_state) == 1);

//== attribute-at-start-of-parameter
#define LANES __attribute__((vector_size(16)))
LANES float square(LANES float values) {
  static_assert(sizeof values == 16);
  return values * values;
}
static_assert(sizeof(LANES float) == 16);

//== array-of-overaligned-typedef
typedef struct { char bytes[24]; } Triple __attribute__((aligned(16)));
Triple table[2]; // error: ill-formed

//== typedef-alignment-through-pointers-and-arrays
typedef long long loose64 __attribute__((aligned(4)));
extern loose64 table[2], *cursor;
struct record { int tag; typeof(table[0]) first; typeof(*(cursor + 1)) second; typeof(table) rest; };
static_assert(sizeof(struct record) == 36);

//== reversed-storage-order
struct __attribute__((scalar_storage_order("little-endian"))) native { int value; };
struct __attribute__((scalar_storage_order("big-endian"))) swapped { int value; }; // error: unsupported

//== copied-attributes
struct __attribute__((packed)) model { char tag; int value; };
struct __attribute__((copy((struct model *)0))) copied { char tag; int value; }; // error: unsupported

//== alignment-specifier-needs-an-object
typedef alignas(8) int alias; // error: ill-formed
void first(alignas(8) int parameter); // error: ill-formed
alignas(8) void second(void); // error: ill-formed

//== nested-alignment-queries-take-polynomial-time
typedef int wide __attribute__((aligned(16)));
wide make(unsigned long);
#define QUERY(x) _Alignof(typeof(make(x)))
#define QUERY4(x) QUERY(QUERY(QUERY(QUERY(x))))
#define QUERY16(x) QUERY4(QUERY4(QUERY4(QUERY4(x))))
static_assert(QUERY16(QUERY16(QUERY16(0))) == 16);

# --layout and --emit=btf.
. "$(dirname "$0")/harness.sh"

cat >classes.cpp <<'SOURCE'
struct Tag {};
struct Root { virtual int id() const = 0; char mark; };
struct Left : virtual Root { int id() const override; virtual void turn(int); };
struct Right : virtual Root { short side; };
struct Both : Tag, Left, Right { unsigned flags : 3; union { char c; int i; }; void turn(int) override; };
struct Declared;
SOURCE
prints 'Both: size 40, alignment 8
  offset    size
       0          base Left
       0       8    (vtable pointer)
       0          empty base Tag
       8          base Right
       8       8    (vtable pointer)
      16       2    side: short
      18  3 bits  flags: unsigned int
    18:3 13 bits  (padding)
      20          union
      20       1    c: char
      20       4    i: int
      24          virtual base Root
      24       8    (vtable pointer)
      32       1    mark: char
      33       7  (padding)
padding: 8 bytes and 5 bits
final overriders:
  Root::id() const -> Left::id
  Left::turn(int) -> Both::turn' classes.cpp --layout Both
cat >wide.cpp <<'SOURCE'
struct Wide { char low : 3; __int128 bits : 101; char bulk[123456789]; };
struct Methods { virtual void f() &; virtual void f() const &&; virtual void g(int, ...) volatile; };
SOURCE
prints 'Wide: size 123456816, alignment 16
   offset      size
        0    3 bits  low: char
      0:3  101 bits  bits: __int128
       13 123456789  bulk: char[123456789]
123456802        14  (padding)
padding: 14 bytes' wide.cpp --layout Wide
run 0 wide.cpp --layout Methods
for text in 'f() & ->' 'f() const && ->' 'g(int, ...) volatile ->'; do has out "$text"; done
prints 'long: size 4, alignment 4' --target=i386-linux-gnu --layout long
run 1 classes.cpp --layout Declared
has err incomplete
run 1 classes.cpp --emit=btf -e Both -o both.btf
has err 'virtual base'

cat >types.c <<'SOURCE'
#define TYPE_TAG(name) __attribute__((btf_type_tag(name)))
#define TAG(name) __attribute__((btf_decl_tag(name)))
typedef unsigned int u32 TAG("of typedef");
typedef const u32 fixed;
typedef struct { char c; long l; } pair;
typedef struct node node;
struct declared;
union undefined;
enum level { LOW, HIGH = 7 };
struct node {
    u32 count TAG("first") TAG("second");
    volatile fixed bits : 3;
    int : 4;
    signed char more : 2;
    int TYPE_TAG("user") TYPE_TAG("rcu") *tagged;
    int TYPE_TAG("inner") *TYPE_TAG("outer") *twice;
    node *next;
    struct declared *declared;
    union undefined *undefined;
    enum level level;
    pair grid[2][3];
    const char name[2];
    union { float single; double wide; };
    int (*visit)(node *, u32, ...);
    void *restrict only;
    _Bool is_set;
    unsigned short rest[];
} TAG("of record");
const struct node root TAG("of variable");
SOURCE
prints '' types.c --emit=btf -e root -o types.btf
PATH=$PATH:/usr/sbin
if ! command -v bpftool >/dev/null || ! command -v clang-14 >/dev/null; then
    echo "describe_test.sh: SKIPPED reading BTF, which needs bpftool and clang-14"
    exit
fi
clang-14 -target bpf -g -O2 -c types.c -o types.o
# Each numbers its types in its own order.
described() {
    bpftool btf dump file "$1" format c
    bpftool btf dump file "$1" | sed '/DATASEC/,$d; s/^\[[0-9]*\]//; s/[a-z_]*type_id=[0-9]*//g' | sort -u
}
described types.o >expected
described types.btf >out 2>err
diff expected out || fail "Clang describes the types otherwise"
has out "DECL_TAG 'second'  component_idx=0"

echo 'enum sign { BELOW = -1 }; enum wide : long { FAR = 1L << 40 }; namespace n { struct a { int x; }; struct b : a { a &r; }; }' >more.cpp
prints '' more.cpp --emit=btf -e sign -e wide -e n::b -o more.btf
bpftool btf dump file more.btf >out
for text in "'BELOW' val=-1" "'FAR' val=1099511627776" "STRUCT 'n_b' size=16 vlen=2"; do has out "$text"; done

cat >overlap.cpp <<'SOURCE'
struct Empty {};
struct Padded { Padded(); int i; char c; };
struct Overlap : Padded { char reuses; [[no_unique_address]] Empty empty; short wide : 300; };
struct __attribute__((packed)) Packed { char c; int __attribute__((vector_size(8))) lanes; };
SOURCE
prints '' overlap.cpp --emit=btf -e Overlap -e Packed -o overlap.btf
bpftool btf dump file overlap.btf | sed 's/ type_id=[0-9]*//' >out
for text in "STRUCT '(anon)' size=5 vlen=2" "'reuses' bits_offset=40" "'lanes' bits_offset=8" \
    "'wide' bits_offset=64 bitfield_size=16" "STRUCT 'Packed' size=9" nr_elems=2; do
    has out "$text"
done
lacks out empty
lacks out elements

# --emit=c keeps layouts and floating bits: the compiled header, --emit=bin and a native build of
# the source all give the same bytes.
. "$(dirname "$0")/harness.sh"

cat >layouts.cpp <<'SOURCE'
struct __attribute__((packed)) Descriptor { char kind; short length; int address; };
#pragma pack(push, 2)
struct Pragma { char c; double d; unsigned low : 7, high : 31; };
#pragma pack(pop)
struct alignas(32) Line { char c; };
typedef long long __attribute__((aligned(2))) Loose;
enum __attribute__((packed)) Small { SMALL = 200 };
struct Members { char c; int i __attribute__((packed)); Loose l; Small s; alignas(16) char last; };
struct __attribute__((packed)) Holder { char c; Descriptor d; union { int i; char b; }; };
struct Bits { unsigned a : 3, : 9, b : 4, : 0, c : 30, d : 5; char : 8, : 8, e; long : 64; };
struct Padded { constexpr Padded(int n) : i(n), c(2) {} int i; char c; };
struct Derived : Padded { char reuses; };
struct Empty {};
struct Overlap { [[no_unique_address]] Padded p; char reuses; [[no_unique_address]] Empty e; };
struct Twice : Empty { Empty e; int i; };
struct Virtual { virtual void f(); };
union Choice { int : 3; char c; void (Virtual::*method)(); Virtual object; };
struct alignas(16) Vector {
    float v[3];
    constexpr const float *begin() const { return v; }
    constexpr const float *end() const { return v + 3; }
};
struct Message { short length; int data[0]; };

constexpr Descriptor descriptors[] = {{1, 2, 3}, {4, 5, 6}};
constexpr Pragma pragma = {1, 2.5, 3, 4};
constexpr Line lines[] = {{1}, {2}};
constexpr Members members = {1, 2, 3, SMALL, 5};
constexpr Holder holder = {1, {2, 3, 4}, {5}};
constexpr Bits bits = {1, 2, 3, 4, 5};
constexpr Derived derived = {1, 3};
constexpr Twice twice = {{}, {}, 1};
constexpr Choice choice = {'c'};
constexpr Vector vectors[] = {{1, 2, 3}, {4, 5, 6}};
constexpr Message message = {1, {}};
alignas(256) constexpr char aligned[] = {1, 2, 3};
typedef int __attribute__((aligned(128))) AlignedInt;
constexpr AlignedInt by_typedef = 1;
#define SPECIALS(suffix, name) {__builtin_nans##suffix(""), -__builtin_nans##suffix("0x12345"), \
    -__builtin_nan##suffix("0x1"), -__builtin_inf##suffix(), -0.0, __##name##_DENORM_MIN__, 0x1p-24}
constexpr float floats[] = SPECIALS(f, FLT);
constexpr double doubles[] = SPECIALS(, DBL);
constexpr long double long_doubles[] = SPECIALS(l, LDBL);
constexpr float cast = __builtin_bit_cast(float, 0xff800001);
SOURCE
names='descriptors pragma lines members holder bits derived twice choice vectors message aligned
    by_typedef floats doubles long_doubles cast'
expressions=$(printf -- '-e %s ' $names)
{
    echo '#include <stdio.h>'
    echo 'int main(void) {'
    for name in $names; do echo "fwrite(&$name, sizeof $name, 1, stdout);"; done
    echo 'return __alignof__(aligned) != 256 || __alignof__(by_typedef) != 128; }'
} >dump.c
case $(uname -m) in
x86_64 | aarch64) target=--target=$(uname -m)-linux-gnu ;;
*) echo "emit_layout_test.sh: SKIPPED, since the host is no target" && exit ;;
esac
prints '' "$target" layouts.cpp $expressions --emit=c -o layouts.h
prints '' "$target" layouts.cpp $expressions --emit=bin -o expected.bin
for compiler in "${CC:-cc} -std=c11" 'g++ -x c++' 'clang-14 -std=c11' 'clang-14 -x c++' \
    'g++ -w -std=c++20 -x c++ -DNATIVE'; do
    command -v "${compiler%% *}" >/dev/null || { echo "emit_layout_test.sh: SKIPPED $compiler"; continue; }
    case $compiler in *NATIVE) header=layouts.cpp ;; *) header=layouts.h ;; esac
    { $compiler -Wall -Wextra -Werror -include $header dump.c -o dump && ./dump >actual.bin &&
        cmp expected.bin actual.bin; } >out 2>err || fail "$compiler"
done

compile() { ${CC:-cc} -std=c11 -fsyntax-only -x c "$@" >out 2>err; }
prints '' "$target" layouts.cpp -e 'overlap=Overlap{1, 3}' --emit=c -o overlap.h
has overlap.h 'sizeof(Overlap) == 8'
has overlap.h 'offsetof(Overlap, reuses) == 5'
compile overlap.h || fail "reused tail padding"

# A header fails to compile where its layout does not hold, or beside another type of its name.
echo 'struct Node { char c; const char *text; };' >node.h
prints '' --target=i386-linux-gnu -include node.h -e 'narrow=Node{}' --emit=c -o narrow.h
compile narrow.h && fail "a header for another target compiles"
has err 'generated for another --target'
echo 'struct Descriptor { int other; };' >other.h
prints '' -include other.h -e 'other=Descriptor{}' --emit=c -o conflict.h
compile -include layouts.h conflict.h && fail "two types of one name compile"
has err 'defines Descriptor differently'

# A class with a range in it has a layout of its own, but stays aligned.
echo '#include <string_view>
struct Named { std::string_view name; alignas(32) int id; };' >named.h
run 0 -include named.h -e 'named=Named{"a", 1}' --emit=c
has out 'int32_t id __attribute__((aligned(32)));'
lacks out offsetof

run 0 --target=aarch64-linux-gnu,endian=big --emit=c -e 'half=-__builtin_bit_cast(_Float16, (short)0x7c01)' \
    -e 'wide=__builtin_bit_cast(long double, (__uint128_t)0x7fff01 << 104 | 2)'
has out '_Float16 half = -__builtin_nansf16("0x1");'
has out '__builtin_nansl("0x100000000000000000000000002")'
# Rounded to long double first, the shortest digits of this number give its neighbour.
run 0 --emit=c -e 'number=0.002877'
has out '2.8769999999999998e-03'

cat >extensions.c <<'SOURCE'
struct packet { char size; short data[]; };
const struct packet filled = {2, {1, 2}}, bare = {0};
const _BitInt(7) negative = -2;
struct nothing {} const nothing = {};
SOURCE
for format in c bin; do
    run 1 extensions.c --emit=$format -e filled
    has err "cannot write 'filled.data': it is a flexible array member"
done
run 0 extensions.c --emit=bin -e bare -e negative
[ "$(od -An -tx1 out)" = ' 00 00 fe' ] || fail "$called: unexpected bytes"
run 1 extensions.c --emit=c -e nothing
has err "has size 0"

# --emit=c and --emit=bin: the files compile, hold the values, and appear whole or not at all.
examples=$(cd "$(dirname "$0")/../../docs/examples" && pwd)
. "$(dirname "$0")/harness.sh"

cat >tables.cpp <<'SOURCE'
#include <array>
#include <optional>
#include <ranges>
#include <string>
#include <vector>
enum class Color : unsigned char { red, green = 5 };
struct Base { int id; };
struct Row : Base {
    double weight;
    Color color;
    const char *text;
    union { int whole; float part; };
    unsigned restrict : 3;
    char code[4];
    std::array<short, 2> pair;
};
struct Node { std::string name; std::vector<Node> children; };
constexpr Row rows[] = {
    {{1}, 0.1, Color::green, "a\"b\n*/?\?/\1" "2", {.part = 1.5f}, 5, "abc", {1, -2}},
    {{2}, -0.0, Color(9), nullptr, {3}, 1, {'a', 'b', '\'', '\377'}, {}}};
namespace limits {
constexpr long long least = -9223372036854775807 - 1;
constexpr __int128 wide = -((__int128)1 << 100);
constexpr long double third = 1.0L / 3;
constexpr float odd[] = {1e-45f, -__builtin_inff(), __builtin_nanf("")};
}
constexpr std::vector<int> squares(int n) {
    std::vector<int> all;
    while (n--) all.push_back(all.size() * all.size());
    return all;
}
SOURCE
prints '' tables.cpp --emit=c -o tables.h -e rows -e limits::least -e limits::wide -e limits::third \
    -e limits::odd -e 'squares(100)' -e 'tree = Node{"root", {{"a", {}}, {"b", {{"leaf", {}}}}}}' \
    -e 'text=std::string("x\0y", 3)' -e 'bits=std::vector<bool>{false, true}' \
    -e 'evens=std::views::iota(0, 7) | std::views::filter([](int n) { return n % 2 == 0; })'
prints '' tables.cpp --emit=c -o more.h -e 'first=rows[0]'
cat >check.c <<'SOURCE'
#include "tables.h"
#include "more.h"
#include "tables.h"
#include <assert.h>
#include <math.h>
#include <string.h>
int main(void) {
    assert(sizeof rows / sizeof *rows == 2 && rows[1].id == 2 && first.id == 1);
    assert(rows[0].weight == 0.1 && signbit(rows[1].weight));
    assert(rows[0].color == Color_green && rows[1].color == 9 && sizeof(Color) == 1);
    assert(strcmp(rows[0].text, "a\"b\n*/?\?/\1" "2") == 0 && !rows[1].text);
    assert(rows[0].part == 1.5f && rows[1].whole == 3 && rows[0].restrict_ == 5);
    assert(memcmp(rows[1].code, "ab'\377", 4) == 0 && rows[0].pair[1] == -2);
    assert(limits_least == INT64_MIN && limits_wide == -((__int128)1 << 100));
    assert(limits_third == 1.0L / 3 || sizeof(long double) != 16 || __LDBL_MANT_DIG__ != 64);
    assert(limits_odd[0] == 1e-45f && limits_odd[1] == -INFINITY && isnan(limits_odd[2]));
    assert(sizeof squares_100 == 400 && squares_100[99] == 9801);
    assert(tree.children.size == 2 && !strcmp(tree.children.data[1].children.data[0].name, "leaf"));
    assert(sizeof text == 4 && text[2] == 'y' && !bits[0] && bits[1] && evens[3] == 6);
    return 0;
}
SOURCE
for compiler in "${CC:-cc} -std=c11" 'g++ -x c++' 'clang-14 -std=c11' 'clang-14 -x c++'; do
    if command -v "${compiler%% *}" >/dev/null; then
        { $compiler -Wall -Wextra -Werror check.c -o check && ./check; } >out 2>err || fail "$compiler"
    else
        echo "emit_test.sh: SKIPPED $compiler"
    fi
done

echo before >kept.h
run 1 tables.cpp --emit=c -o kept.h -MD -e rows -e 'pointers=std::array{&rows[0]}' \
    -e 'maybe=std::optional(1)' -e 'none=squares(0)' -e 'rows=1'
for name in 'pointers[0]' maybe none rows; do has err "cannot write '$name'"; done
run 1 tables.cpp --emit=c -o kept.h -e rows -e '1 / 0'
[ "$(cat kept.h)" = before ] && [ "$(echo kept*)" = kept.h ] || fail "a failure touched the output"
run 2 tables.cpp --emit=c
run 2 tables.cpp --emit=c -e rows -o tables.cpp
run 2 tables.cpp --emit=c -e rows -MD
run 2 -E tables.cpp -o tables.cpp
echo 'struct Wide { int bits : 40; }; struct Twins { int restrict, restrict_; };' >odd.h
run 2 -include odd.h --emit=c -e 1 -o odd.h
run 0 -include odd.h --emit=c -e 'default=Wide{1}' -e size_t=2 -e INT8_MAX=3 -o odd_values.h
${CC:-cc} -fsyntax-only -x c odd_values.h >out 2>err || fail "reserved names and a wide bit-field"
run 1 -include odd.h --emit=c -e 'Twins{}'
ln -s kept.h link.h
(trap '' XFSZ; ulimit -f 1; "$cxeval" tables.cpp --emit=c -e 'squares(999)' -o link.h 2>/dev/null)
[ -L link.h ] && [ "$(cat kept.h)" = before ] || fail "a failed write through a link touched its file"

bytes() { [ "$(od -An -tx1 out | tr -d ' \n')" = "$1" ] || fail "$called: not $1"; }
run 0 tables.cpp --emit=bin -e 'squares(3)' -e Color::green -e 1.0f
bytes 000000000100000004000000050000803f
run 0 --target=arm-none-eabi,endian=big --emit=bin -e 0x01020304L
bytes 01020304
cat >ranges.h <<'SOURCE'
#include <iterator>
class Reversed {
    char items[3] = {1, 2, 3}, count = 3;
public:
    constexpr auto begin() const { return std::reverse_iterator(items + count); }
    constexpr auto end() const { return std::reverse_iterator(items + 0); }
    constexpr const char *data() const { return items; }
};
struct Text {
    char items[3];
    constexpr const char *begin() const { return items; }
    constexpr const char *end() const { return items + 2; }
};
SOURCE
run 0 -include ranges.h --emit=bin -e 'Reversed()' -e 'Text{"ab"}'
bytes 030201616200
run 1 tables.cpp --emit=bin -e rows
has err "cannot write 'rows[0].text'"

echo 'constexpr int size = 3;' >'my sizes.h'
echo '#include "my sizes.h"' >sized.cpp
run 0 sized.cpp --emit=c -e size -o size.h -MF size.deps
has size.deps 'size.h: sized.cpp'
has size.deps 'my\ sizes.h'

if command -v g++ >/dev/null; then
    cp -r "$examples/tables" example
    build() { env -u MAKEFLAGS -u MAKELEVEL make -s -C example CXEVAL="$cxeval" "$@" >out 2>err; }
    build && [ "$(printf 123456789 | example/crc)" = cbf43926 ] || fail "the example's CRC"
    build -q || fail "the example is built again for nothing"
    touch -d tomorrow example/polynomial.h
    ! build -q crc_table.h || fail "the example misses a changed header"
fi

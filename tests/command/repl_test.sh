# The prompt, from a script and from a terminal; and the progress line.
here=$(cd "$(dirname "$0")" && pwd)
. "$here/harness.sh"
. "$here/terminal.sh"

echo 'constexpr int base = 40;' >base.cpp
cat >entries <<'ENTRIES'
base +
  2
template <class T>
constexpr T twice(T x)
{
    return x * 2; // }
}
twice(4);
struct Point { char x; int y; }
Point{'a', 2}
:type twice(1.0)
#include <vector>
std::vector{1, 2}
#if 0
nonsense
#endif
R"(a
b)"
[](int n) { return n; }(7)
ENTRIES
prints '42
8
{.x = '"'a'"', .y = 2}
double
{1, 2}
"a\nb"
7' -i base.cpp <entries

# Nothing of a failed entry stays: not its first declaration, nor its macro.
cat >entries <<'ENTRIES'
constexpr int a = 1; constexpr int b = 1 / 0;
#define WIDTH 3 /* goes on
*/ static_assert(false);
constexpr int a = 2, b = 3, WIDTH = 4;
a + b + WIDTH
:layout int[3]
constexpr int f(int n) { return n + 1; }
:bytecode f
:nonsense
:help
:quit
1 / 0
ENTRIES
run 1 -i <entries
has out 9
has out 'int[3]: size 12, alignment 4'
has out AddI32
has out :bytecode
has err "unknown command ':nonsense'"
run 2 -i - </dev/null
printf 'struct Late { int n; }\n;\nLate{3}\n' >entries
prints '{.n = 3}' -i <entries
printf 'constexpr int n = 0; 1 / n\nconstexpr int n = 2; n *\n3\nn\n' >entries
run 1 -i <entries
errors 1
[ "$(echo $(cat out))" = '6 2' ] || fail 'an expression after a declaration'
printf 'template <class T> constexpr int size = sizeof(T);\nsize<long long>\n' >entries
prints 8 -i <entries
printf '\033[A\n4\n' >entries
run 1 -i <entries
has out 4

converse -fconstexpr-steps=0
await 'cxeval> '
say 'constexpr long spin(long n) {'
await '...> '
say '    for (;;) n ^= 1; }'
await 'cxeval> '
say 'constexpr int kept = 6 * 7;'
await 'cxeval> '
say 'spin(0)'
await ' million steps, '
await 'in spin'
interrupt
await interrupted
await 'cxeval> '
say 'unfinished('
await '...> '
interrupt
await 'cxeval> '
say 'kept'
await 42
say :quit
ends 0

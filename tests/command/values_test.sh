# How values print.
. "$(dirname "$0")/harness.sh"

cat >values.cpp <<'SOURCE'
enum class Color { red, green };
struct Point { int x, y; };
struct Labelled : Point { char label[4]; };
union Either { int whole; float real; };
constexpr Point table[3] = {{1, 2}, {3, 4}, {5, 6}};
constexpr int twice(int n) { return 2 * n; }
SOURCE
while IFS='|' read -r expression text; do prints "$text" values.cpp -e "$expression"; done <<'TABLE'
twice(21)|42
1 < 2|true
'a'|'a'
'\n'|'\n'
u'é'|u'é'
0.1 + 0.2|0.30000000000000004
0.1f|0.1
-0.0|-0.0
(__int128)1 << 100|1267650600228229401496703205376
Color::red|Color::red
Color(7)|(Color)7
"a\"b\n"|"a\"b\n"
table[0]|{.x = 1, .y = 2}
table|{{.x = 1, .y = 2}, {.x = 3, .y = 4}, {.x = 5, .y = 6}}
Labelled{{1, 2}, "ab"}|{{.x = 1, .y = 2}, .label = "ab"}
Either{.real = 2}|{.real = 2.0}
&table[2].x|&table[2].x
&Point::y|&Point::y
twice|&twice
(int *)0|nullptr
TABLE

prints '{"expression":"\"a\"","type":"const char[2]","value":"\"a\""}' --format=json -e '"a"'
prints "$(printf '1\n2')" -e 1 -e 2

# There are 2^40 paths to the innermost base, and one such subobject.
echo 'template <int N> struct Level;
template <> struct Level<0> { int n = 1; };
template <int N, int> struct Side : virtual Level<N - 1> {};
template <int N> struct Level : Side<N, 0>, Side<N, 1> {};' >lattice.cpp
run 0 -std=c++26 lattice.cpp -e 'Level<40>()'
has out '{{.n = 1}, '

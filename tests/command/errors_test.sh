# Diagnostics, exit statuses and limits.
. "$(dirname "$0")/harness.sh"

cat >divide.cpp <<'SOURCE'
struct Point { int x, y; constexpr int over(int by) const { return x / by; } };
constexpr int descend(Point p, int n) { return n ? descend(p, n - 1) : p.over(n); }
constexpr int bad = descend({1, 2}, 30);
constexpr int follows = bad + 1;
static_assert(sizeof(Point) * 2 == 12, "size");
SOURCE
run 1 divide.cpp
errors 2
has err "divide.cpp:3:15: error: constexpr variable 'bad' is not initialized by a constant expression [divide-by-zero]"
has err '    3 | constexpr int bad = descend({1, 2}, 30);'
has err '      |               ^'
has err 'note: division by zero: 1 / 0'
has err 'with *this = {.x = 1, .y = 2}'
has err "in call to 'descend({.x = 1, .y = 2}, 30)'"
has err 'more calls not shown'
has err "'16 == 12'"
lacks err "$(printf '\033')"
run 1 -fdiagnostics-color=always divide.cpp
has err "$(printf '\033[1;31m')"
run 1 -ferror-limit=1 divide.cpp
has err '-ferror-limit='
run 1 --format=json divide.cpp
has out '{"severity":"error","reason":"divide-by-zero",'
has out '"location":{"file":"divide.cpp","line":3,"column":15}'

cat >dangling.cpp <<'SOURCE'
constexpr int *escape() { int local = 3; return &local; }
constexpr int late = *escape();
SOURCE
run 1 dangling.cpp
has err "dangling.cpp:1:31: note: 'local' is declared here"
has err 'note: it was destroyed here'

cat >syntax.cpp <<'SOURCE'
int first(int a) { int x = a +; return x; }
struct Missing { int a; }
int second() { if (1 { } return Missing{}.a; }
int third = 1
int fourth = third;
SOURCE
run 1 syntax.cpp
errors 4
has err "syntax.cpp:4:13: error: expected ';' after '1'"

cat >endless.cpp <<'SOURCE'
constexpr int loop() { for (;;) {} }
constexpr int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
constexpr int hoard() { for (;;) new char[1 << 16](); }
SOURCE
run 1 endless.cpp -fconstexpr-steps=1000 -e 'loop()'
has err '-fconstexpr-steps='
has err '[limit]'
run 1 endless.cpp -e 'depth(600)'
has err '-fconstexpr-depth='
prints 1000000 endless.cpp -fconstexpr-depth=1000001 -e 'depth(1000000)'
run 1 endless.cpp --max-memory=1M -e 'hoard()'
has err '--max-memory='

run 2
run 2 absent.cpp
has err "cannot read 'absent.cpp'"
run 2 --no-such-option
run 2 -std=c++99 -e 1
run 2 -e
run 2 -fconstexpr-steps=many -e 1
run 1 -e ''
has err '<expression>:1:1: error: expected an expression'

printf '#include <missing.h>\nint lost;\n' >unread.c
run 1 unread.c -e 'sizeof lost'
errors 1
run 1 -x c -e '(uint32_t)1'
has err "undeclared identifier 'uint32_t'"

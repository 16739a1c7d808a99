# What an evaluation says on standard error: __builtin_cx_print, and an uncaught exception.
. "$(dirname "$0")/harness.sh"

cat >print.cpp <<'SOURCE'
struct Point { int x, y; };
int unknown;
constexpr int trace(int n) { __builtin_cx_print("at", Point{n, 2}); return n < 0 ? unknown : n; }
constexpr int required = trace(1);
const int tried_and_constant = trace(2);
const int tried_in_vain = trace(-3);
constexpr int slow() { int n = 0; while (n < 100000) ++n; return trace(n) / (n - n); }
static_assert(slow());
SOURCE
run 1 print.cpp -e 'required + tried_and_constant'
[ "$(grep '^"at"' err)" = '"at" {.x = 1, .y = 2}
"at" {.x = 2, .y = 2}
"at" {.x = 100000, .y = 2}' ] || fail "$called: not one line for each real evaluation"

cat >throw.cpp <<'SOURCE'
#include <exception>
struct Error : std::exception {
    char text[16];
    constexpr Error(char c) { text[0] = c, text[1] = '!', text[2] = 0; }
    constexpr const char *what() const noexcept override { return text; }
};
struct Code { int number; constexpr const char *what() const { return "a code"; } };
constexpr int deep(int n) { return n ? deep(n - 1) : throw Error('x'); }
constexpr int a = deep(2);
constexpr int b = (throw Code{7}, 1);
SOURCE
run 1 -std=c++26 throw.cpp
errors 2
has err 'its what() is "x!"'
has err 'its what() is "a code"'
has err "in call to 'deep(0)'"
has err "uncaught exception of type 'Code': {.number = 7}"

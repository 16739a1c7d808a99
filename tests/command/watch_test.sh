# --trace, --profile and --coverage.
. "$(dirname "$0")/harness.sh"

cat >shapes.cpp <<'SOURCE'
struct Shape { constexpr virtual int area() const { return 0; } };
struct Square : Shape { constexpr int area() const override { return 9; } };
constexpr int fib(int n) {
    if (n < 2)
        return n;
    return fib(n - 1) + fib(n - 2);
}
template <class T> constexpr T unused(T x) {
    using Other = T;
    if (x)
        return 1;
    return 2;
}
template <bool B> constexpr int pick(int n) {
    if constexpr (B) {
        return -1;
    }
    switch (n) {
    case 0: ++n;
    case 1: break;
    }
    for (int i = 0; i < 10; ++i) n += fib(1);
    return n;
}
constexpr int measure(const Shape &shape) { return shape.area(); }
constexpr int forever() { for (;;) fib(3); }
SOURCE
same() { diff - "$1" || fail "$called: another $1"; }

prints '1
9' shapes.cpp --trace -e 'fib(2)' -e 'measure(Square())'
grep -v 'Square::Square\|Shape::Shape\|^  -> {' err >calls
same calls <<'TEXT'
<expression>:1: evaluating
  fib(n = 2)
  | fib(n = 1) -> 1
  | fib(n = 0) -> 0
  -> 1
<expression>:1: evaluating
  measure(shape = {})
  | Square::area(this = &{temporary}) [virtual call of Shape::area] -> 9
  -> 9
TEXT

cat >throws.cpp <<'SOURCE'
#include <vector>
constexpr std::vector<int> make() { return {1, 2}; }
constexpr int raise(int n) { throw n; }
constexpr int guard() { try { return raise(make()[1]); } catch (int n) { return 1 / (n - 2); } }
SOURCE
run 1 -std=c++26 throws.cpp --trace -e 'guard()'
has err '  | -> {1, 2}'
has err '  | raise(n = 2) -> unwound'
has err '  | failed: division by zero'
lacks err _M_
run 1 -std=c++26 throws.cpp --trace --library-frames -e 'guard()'
has err _M_

prints 55 shapes.cpp --profile -e 'fib(10)'
has err 'steps: 177'
has err 'deepest stack: 10 calls, in fib'
grep -q '^ *177 *177 100.0% *177 100.0%  fib  shapes.cpp:3$' err || fail "$called: no row for fib"
run 1 shapes.cpp --profile -fconstexpr-steps=1000 -e 'forever()'
has err '[limit]'
has err '%  forever  shapes.cpp:26'

prints 11 shapes.cpp --profile=out.folded -e 'pick<false>(0)'
same out.folded <<'TEXT'
<expression>:1;pick<false> 10
<expression>:1;pick<false>;fib 10
TEXT
prints 11 shapes.cpp --profile=out.svg -e 'pick<false>(0)'
has out.svg '<title>pick&lt;false&gt;: 20 steps (100.0%), 1 call</title>'
has out.svg 'width="590.0"'
run 2 shapes.cpp --profile=out.png
run 2 shapes.cpp --profile=absent/out.svg

prints 11 shapes.cpp --coverage=out.info -e 'pick<false>(0)'
grep '^DA:' out.info | tr '\n' ' ' | sed 's/DA://g; s/ $/\n/' >lines
same lines <<'TEXT'
1,0 2,0 3,10 4,10 5,10 6,0 8,0 10,0 11,0 12,0 14,1 16,0 18,1 19,1 20,1 22,11 23,1 25,0 26,0
TEXT
for row in FNDA:10,fib FNDA:0,unused FNDA:1,pick BRDA:4,0,0,10 BRDA:4,0,1,0 BRDA:10,0,0,- \
    BRDA:18,0,0,1 BRDA:18,0,1,0 BRDA:18,0,2,0 BRDA:22,0,0,10 "SF:$(pwd -P)/shapes.cpp"; do
    grep -qxF "$row" out.info || fail "$called: no $row"
done
if command -v genhtml >/dev/null; then
    genhtml --branch-coverage -o html out.info >out 2>err || fail "genhtml refuses it"
    has out '(9 of 19 lines)'
else
    echo "watch_test.sh: SKIPPED genhtml, which is in lcov"
fi

# A header's counts add up over the inputs.
echo 'constexpr int one() { return 1; }' >one.h
printf '#include "one.h"\nstatic_assert(one());\n' | tee first.cpp >second.cpp
run 0 first.cpp second.cpp --coverage=out.info
has out.info FNDA:2,one

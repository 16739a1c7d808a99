# Each budget: a source that is fine by default fails under a low one, and the error names the flag.
. "${0%/*}/harness.sh"

cat >main.cpp <<'END'
#include "outer.h"
template <int n> struct Count : Count<n - 1> {};
template <> struct Count<0> {};
Count<200> counted;
constexpr int down(int n) { int held[100] = {}; return n ? down(n - 1) + 1 : held[0]; }
static_assert(((((((((((down(400))))))))))) == 400);
END
echo '#include "inner.h"' >outer.h
echo >inner.h

checked=0
for limit in -fconstexpr-steps=300 -fconstexpr-depth=300 --max-memory=100K --max-tree-memory=100K \
    -ftemplate-depth=100 --max-instantiations=100 --max-source-size=100 -fmax-include-depth=1 \
    -fmax-tokens=50 -fbracket-depth=8 --max-stack=16K; do
    flag=${limit%=*}=
    run 1 main.cpp "$limit"
    has err '[limit]'
    has err "$flag"
    run 0 main.cpp "$limit" "${flag}0"
    checked=$((checked + 1))
done

printf 'int a = x;\nint b = y;\nint c = z;\n' >wrong.cpp
run 1 wrong.cpp -ferror-limit=2
has err -ferror-limit=
lacks err "'z'"

[ "$(grep -c '^| .* | `-.*=` |' "$OLDPWD/docs/limits.md")" = $((checked + 1)) ] ||
    fail "docs/limits.md has a budget that is not tested here"
[ "$(grep -c '^LIMIT(' "$OLDPWD/support/limits.def")" = $((checked + 1)) ] ||
    fail "support/limits.def has a budget that is not tested here"

echo 'constexpr char huge[1ULL << 33] = {};' >huge.cpp
run 1 huge.cpp
has err '[limit]'

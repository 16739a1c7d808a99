# The tools under #line and line markers.
. "$(dirname "$0")/harness.sh"

assert_coverage() {
    grep -E '^(SF|FNDA|DA|BRF):' out.info | sed 's|^SF:.*/|SF:|' | paste -sd ' ' >actual
    echo "$*" | diff - actual || fail "$called: unexpected coverage"
}
debug() {
    printf '%s\n' "$@" >commands
    run 0 generated.cpp -e 'first(1) + second(1)' --debug <commands
}

cat >generated.cpp <<'SOURCE'
#line 100
constexpr int first(int n) {
    return n + 1;
}
#line 2 "grammar.y"
constexpr int second(int n) {
    return n ? 2 : 3;
}
#line 2 "grammar.y"
constexpr int unused(int n) {
    return n ? 4 : 5;
}
SOURCE
prints 4 generated.cpp --coverage=out.info -e 'first(1) + second(1)'
assert_coverage SF:generated.cpp FNDA:1,first FNDA:1,second FNDA:0,unused BRF:4 \
    DA:2,1 DA:3,1 DA:6,1 DA:7,1 DA:10,0 DA:11,0
debug 'break 101' 'break grammar.y:3' run continue list
has out 'first(n = 1) at generated.cpp:101'
has out '101         return n + 1;'
has out 'second(n = 1) at grammar.y:3'
has out '7    =>     return n ? 2 : 3;'
debug 'break 7' run
has out '3           return n ? 2 : 3;'

# Once the named file exists, the code counts there, and two functions on one line stay two.
printf '%%%%\nrule:\n    action\n' >grammar.y
mkdir elsewhere
(cd elsewhere && "$cxeval" ../generated.cpp --coverage=../out.info -e 'second(1)' >/dev/null)
assert_coverage SF:generated.cpp FNDA:0,first BRF:0 DA:2,0 DA:3,0 \
    SF:grammar.y FNDA:1,second FNDA:0,unused BRF:4 DA:2,1 DA:3,1
debug 'break grammar.y:3' run
has out '3           action'

printf '#line 7 "absent.cpp"\nconstexpr int f() { return 1; }\n' >piped
prints 1 - --coverage=out.info -e 'f()' <piped
assert_coverage SF:absent.cpp FNDA:1,f BRF:0 DA:7,1

printf '#define PAIR constexpr int f() { return 1; } constexpr int g() { return 2; }\nPAIR\n' >pair.cpp
prints 1 pair.cpp --coverage=out.info -e 'f()'
has out.info FNDA:1,f
has out.info FNDA:0,g

# Flag 3 of a marker makes a system header, whose inner calls the tools fold.
cat >marked.ii <<'SOURCE'
# 1 "/library/header.h" 1 3
constexpr int inner() { return 1; }
constexpr int outer() { return inner(); }
# 2 "user.cpp" 2
constexpr int user() { return outer(); }
SOURCE
prints 1 marked.ii --trace --profile --coverage=out.info -e 'user()'
has err 'outer  header.h:2'
has err 'user  user.cpp:2'
lacks err inner
assert_coverage SF:marked.ii FNDA:1,user BRF:0 DA:5,1

{ echo 'constexpr int f() {' && yes '' | head -n 10000 && echo 'return 1; }'; } >long.cpp
printf 'break f\nrun\nlist\n' >commands
run 0 long.cpp -e 'f()' --debug <commands
has out '10002 => return 1; }'

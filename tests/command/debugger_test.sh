# The debugger, from a script and from a terminal.
here=$(cd "$(dirname "$0")" && pwd)
. "$here/harness.sh"
. "$here/terminal.sh"

cat >sum.cpp <<'SOURCE'
class Counter {
    int count = 0;
public:
    constexpr int add(int amount) {
        count += amount;
        return count;
    }
};
template <int Scale> constexpr int sum(int n) {
    Counter counter;
    int total = 0;
    for (int i = 0; i < n; ++i) {
        // twice
        total = counter.add(i * Scale);
    }
    auto plus = [&](int k) { return total + k; };
    return plus(1);
}
constexpr long spin(long n) {
    for (;;) n ^= 1;
}
SOURCE

# transcript STATUS ARGUMENT...: standard input is the output expected, with the commands in it.
transcript() {
    cat >expected
    sed -n 's/^(cxeval) //p' expected >commands
    run "$@" --debug <commands
    diff expected out || fail "$called: another transcript"
}

transcript 0 sum.cpp -e 'sum<2>(4)' <<'TEXT'
(cxeval) break 13 if i == 2
Breakpoint 1 at sum.cpp:14
(cxeval) run
Breakpoint 1, sum<2>(n = 4) at sum.cpp:14
14              total = counter.add(i * Scale);
(cxeval) info locals
i = 2
total = 2
counter = {.count = 2}
(cxeval) print counter.count * Scale
$1 = 4
(cxeval) print total = 0
(cxeval) print counter.add(1)
(cxeval) step
Counter::add(this = &counter, amount = 4) at sum.cpp:5
5               count += amount;
(cxeval) backtrace
#0  Counter::add(this = &counter, amount = 4) at sum.cpp:5
#1  sum<2>(n = 4) at sum.cpp:14
#2  the expression at <expression>:1
(cxeval) up
#1  sum<2>(n = 4) at sum.cpp:14
14              total = counter.add(i * Scale);
(cxeval) p i
$2 = 2
(cxeval) down
#0  Counter::add(this = &counter, amount = 4) at sum.cpp:5
5               count += amount;
(cxeval) finish
Run till exit from #0  Counter::add(this = &counter, amount = 4) at sum.cpp:5
Value returned is $3 = 6
sum<2>(n = 4) at sum.cpp:14
14              total = counter.add(i * Scale);
(cxeval) next 2
sum<2>(n = 4) at sum.cpp:12
12          for (int i = 0; i < n; ++i) {
14              total = counter.add(i * Scale);
(cxeval) reverse-step 2
Counter::add(this = &counter, amount = 4) at sum.cpp:6
6               return count;
(cxeval) reverse-next
Counter::add(this = &counter, amount = 4) at sum.cpp:5
5               count += amount;
(cxeval) p count
$4 = 2
(cxeval) tbreak operator()
Temporary breakpoint 2 at operator()
(cxeval) continue
Temporary breakpoint 2, (lambda)::operator()(this = &plus, k = 1) at sum.cpp:16
16          auto plus = [&](int k) { return total + k; };
(cxeval) p total + k
$5 = 13
(cxeval) reverse-continue
sum<2>(n = 4) at sum.cpp:14
14              total = counter.add(i * Scale);
(cxeval) p i
$6 = 2
(cxeval) continue
13
[Finished]
TEXT
has err "assignment to 'total' would modify"
has err "assignment to 'counter.count' would modify"

cp "$here/../../docs/examples/dangling.cpp" .
transcript 1 dangling.cpp -e 'answer()' <<'TEXT'
(cxeval) run
Stopped at the failure.
double_the_first(numbers = {21, 4, 0}) at dangling.cpp:6
6           return *first * 2;
(cxeval) info locals
first = &{heap object}[0] /* dangling */
(cxeval) print numbers.size()
$1 = 3
(cxeval) reverse-step 2
double_the_first(numbers = {21, 4}) at dangling.cpp:5
5           numbers.push_back(0);
(cxeval) print *first
$2 = 21
(cxeval) print numbers
$3 = {21, 4}
(cxeval) continue
Stopped at the failure.
double_the_first(numbers = {21, 4, 0}) at dangling.cpp:6
6           return *first * 2;
TEXT
has err '[lifetime]'

# A question in the midst of a declaration leaves no mark on it, and may read many more tokens.
cat >midst.cpp <<'SOURCE'
template <int N> constexpr int late = N + 1;
constexpr int id(int n) {
    return n;
}
#define TEN(x) x + x + x + x + x + x + x + x + x + x
struct Box { int items[id(2)]; static constexpr int size = id(late<1>); };
static_assert(sizeof(Box) == 8 && Box::size == 2);
SOURCE
printf '%s\n' 'b id' 'b absent' run 'p nothing' 'p late<1> + TEN(TEN(TEN(n)))' c rs 'list 1' d 'b absent' c >commands
run 0 midst.cpp --debug <commands
has out '$1 = 2002'
has out '3    =>     return n;'
has out '[Finished]'
has out 'Breakpoint 3 was never reached.'
errors 1

printf '%s\n' step 'break 99' frobnicate 'info locals' >commands
run 0 sum.cpp --debug <commands
errors 4
run 2 sum.cpp --debug --trace

converse "sum.cpp -fconstexpr-steps=0 -e 'spin(0)' --debug"
await '(cxeval) '
say start
await 'spin(n = 0) at sum.cpp:20'
await '(cxeval) '
say continue
await ' million steps'
interrupt
await Interrupted.
await '(cxeval) '
say 'print n / 2 + 41'
await '$1 = 41'
say quit
ends 0

# Time at the prompt is not evaluation, so it brings no progress line.
cat >bindings.cpp <<'SOURCE'
struct Pair { int first, second; };
constexpr int count(int n) { for (int i = 0; i < n; ++i) {} return n; }
constexpr int add(Pair pair) {
    auto [a, b] = pair;
    return a + b;
}
SOURCE
converse "bindings.cpp -e 'add({1, 2})' --debug"
await '(cxeval) '
say 'break 5'
say run
await 'return a + b'
say 'print count(50000)'
await '$1 = 50000'
sleep 1.1
say 'print count(50000)'
say 'info locals'
await '[a, b] = {.first = 1, .second = 2}'
say quit
ends 0
lacks out 'million steps'

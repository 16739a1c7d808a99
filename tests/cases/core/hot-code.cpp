// What the optimizer must not change. The cross-checked run optimizes these though they are cold.

//== an-unused-quotient-is-still-checked
constexpr int f(int n) { int zero = 0; n / zero; return n; }
constexpr int bad = f(4); // error: divide-by-zero

//== signed-division-rounds-towards-zero
constexpr int quarter(int n) { return n / 4; }
constexpr long rest(long n) { return n % 8; }
static_assert(quarter(-7) == -1 && rest(-9) == -1);

//== narrowing-may-set-the-sign
constexpr int low(unsigned n) { return (signed char)(n & 255); }
static_assert(low(0x1f0) == -16);

//== constant-on-the-left-of-a-comparison
template <class T> constexpr int order(T n) { return (5 < n) * 1000 + (5 <= n) * 100 + (5 > n) * 10 + (5 >= n); }
static_assert(order(5) == 101 && order(5.0) == 101 && order(5ull) == 101 && order(6ull) == 1100);

//== two-pointers-to-one-object
constexpr int straight(int *a, int *b) { *a = 1; *b = 2; return *a; }
constexpr int looped(int *a, int *b) {
    int sum = *a;
    for (int i = 0; i < 3; ++i) *b = sum += *a;
    return sum;
}
constexpr int run(int which) {
    int cells[40] = {1};
    return straight(cells + 1, cells + which + 1) * 100 + looped(cells, cells + which);
}
static_assert(run(0) == 208 && run(2) == 104);

//== a-check-in-one-branch-does-not-cover-the-other
struct Pair { int first, second; };
constexpr int f(Pair *p, bool reads) {
    int n = 0;
    if (reads) n = p->first;
    (void)&p->second;
    return n;
}
constexpr int bad = f(nullptr, false); // error: null

//== subscript-at-the-end-of-a-member-array
struct Row { int cells[3], after; };
constexpr int at(const Row &row, int i) { return row.cells[i]; }
constexpr int walk(int count) {
    Row row{{1, 2, 3}, 4};
    int sum = 0;
    for (int i = 0; i < count; ++i) sum += at(row, i);
    return sum;
}
static_assert(walk(3) == 6);
constexpr int bad = walk(4); // error: bounds

//== an-empty-member-function-needs-a-living-object
struct S { int n; constexpr int one() const { return 1; } };
constexpr int call(S *p) { return p->one(); }
constexpr int f() { S *p = new S{}; delete p; return call(p); }
constexpr int bad = f(); // error: lifetime

//== a-const-local-stays-const
constexpr int f(int n) { const int kept = n; const_cast<int &>(kept) = 2; return kept; }
constexpr int bad = f(1); // error: const

//== const-begins-when-construction-ends
struct S { int n, spare[80]; constexpr S(int v) : n(v) {} constexpr ~S() {} };
constexpr int f(int n) { const S s(n); const_cast<S &>(s).n = 2; return n; }
constexpr int bad = f(1); // error: const

//== an-empty-object-is-copied-without-a-read
struct Empty {};
struct Nested { Empty first, second; };
extern const Empty empty;
extern const Nested nested;
constexpr int run() {
    int count = 0;
    for (; count < 1200; ++count) {
        Empty copy = empty;
        Nested other = nested;
        copy = empty;
        other = nested;
    }
    return count;
}
static_assert(run() == 1200);

//== a-reference-is-bound-past-the-end-in-the-last-iteration
constexpr int run(int last) {
    int cells[1500] = {};
    for (int i = 0; i <= last; ++i) [[maybe_unused]] int &cell = cells[i];
    return last;
}
constexpr int bad = run(1500); // error: bounds
static_assert(run(1499) == 1499);

//== a-reference-is-bound-to-a-deleted-object-in-the-last-iteration
constexpr int *get_dangling(int value) { int *address = &value; return address; }
constexpr int run(int last) {
    for (int i = 0; i <= last; ++i) {
        int *allocation = new int(i);
        if (i == 1500) delete allocation;
        [[maybe_unused]] int &to_heap = *allocation;
        if (i == 1499) [[maybe_unused]] int &to_local = *get_dangling(i);
        if (i != 1500) delete allocation;
    }
    return last;
}
constexpr int bad = run(1500); // error: lifetime
static_assert(run(1499) == 1499);

//== a-local-is-destroyed-twice-in-the-last-iteration
struct Cell { int held; };
constexpr int run(int last) {
    for (int i = 0; i <= last; ++i) {
        Cell cell{i};
        if (i == 1500) cell.~Cell();
    }
    return last;
}
constexpr int bad = run(1500); // error: lifetime
static_assert(run(1499) == 1499);

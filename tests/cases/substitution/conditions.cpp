//== more-conditions-win
constexpr int rank(int n) __attribute__((enable_if(n > 0, ""))) { return 1; }
constexpr int rank(int m) __attribute__((enable_if(m > 0, ""), enable_if(m > 9, ""))) { return 2; }
static_assert(rank(5) == 1 && rank(10) == 2);

//== unrelated-conditions-are-ambiguous
int pick(int n) __attribute__((enable_if(n > 0, "")));
int pick(int n) __attribute__((enable_if(n < 9, "")));
int fine = pick(10) + pick(-1);
int bad = pick(5); // error: ill-formed

//== equal-conditions-redeclare
constexpr int positive(int n) __attribute__((enable_if(n > 0, "")));
constexpr int positive(int value) __attribute__((enable_if(value > 0, ""))) { return value; }
static_assert(positive(3) == 3);

//== members-operators-and-constructors
struct Digit {
    int kind, value;
    constexpr Digit(int n) __attribute__((enable_if(n < 10, ""))) : kind(1), value(n) {}
    constexpr Digit(int n) : kind(2), value(n) {}
    constexpr int operator[](int i) const __attribute__((enable_if(i == 7, ""))) { return 1; }
    constexpr int operator[](int) const { return 0; }
};
constexpr Digit seven(7), two(2);
static_assert(seven.kind == 1 && Digit(10).kind == 2);
static_assert(seven[7] == 1 && seven[2] == 0);

//== conditions-in-templates
template <class T> constexpr int sign(T n) __attribute__((enable_if(n < 0, ""))) { return -1; }
template <class T> constexpr int sign(T n) __attribute__((enable_if(n >= 0, ""))) { return 1; }
template <int limit> struct Bounded {
    static constexpr bool fits(int n) __attribute__((enable_if(n < limit, ""))) { return true; }
    static constexpr bool fits(int) { return false; }
};
static_assert(sign(-1.5) == -1 && sign(2L) == 1 && Bounded<3>::fits(2) && !Bounded<3>::fits(3));

//== address-needs-a-condition-that-always-holds
int always(int) __attribute__((enable_if(true, "")));
int sometimes(int n) __attribute__((enable_if(n > 0, "")));
int (*fine)(int) = always;
int (*bad)(int) = sometimes; // error: ill-formed

//== conditions-leave-no-trace
struct Counter { int n; constexpr int next() { return ++n; } };
constexpr int take(Counter c) __attribute__((enable_if(Counter(c).next() == 2, ""))) { return c.n; }
constexpr Counter one{1};
static_assert(take(one) == 1 && take(one) == 1);

//== diagnose-if-on-constructors-and-warnings
struct Percent { Percent(int n) __attribute__((diagnose_if(n > 100, "too much", "error"))); };
int slow(int n) __attribute__((diagnose_if(n > 5, "slow", "warning")));
int warned = slow(6);
Percent fine(100);
Percent bad(101); // error: ill-formed

//== an-argument-that-cannot-be-destroyed-is-unknown
struct Loud { ~Loud(); };
int take(Loud, int n) __attribute__((enable_if(n > 0, "positive")));
static_assert(sizeof take(Loud{}, 1) == sizeof(int));

//== address-of-an-enabled-template
template <class T> constexpr int pick(T) __attribute__((enable_if(sizeof(T) == 1, ""))) { return 1; }
template <class T> constexpr int pick(T) __attribute__((enable_if(sizeof(T) != 1, ""))) { return 2; }
constexpr int (*wide)(long) = pick;
static_assert(wide(0) == 2);

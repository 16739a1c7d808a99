# --within and --macros.
. "$(dirname "$0")/harness.sh"

cat >bank.cpp <<'SOURCE'
int rand();
struct Limited { constexpr virtual int limit() const { return 10; } bool allows(int amount) const; };
class Account : public Limited {
    int balance = 80;
public:
    constexpr Account() = default;
    Account(int opening, int bonus = 5);
    constexpr int limit() const override { return balance; }
    void withdraw(int amount, int fee) const;
};
constexpr Account account;
extern Account other;
constexpr int scale(int, int);
constexpr int scale(int value, int by) { return value * by; }
template <class... T> void record(T... values);
SOURCE
within() { call=$1 && shift && prints "$1" bank.cpp --within "$call" -e "$2"; }
within 'account.withdraw(50, rand())' true 'amount <= balance'
within 'account.allows(3)' 80 'limit()'
within 'other.withdraw(1, 2)' 3 'amount + fee'
within 'Account(20)' 25 'opening + bonus'
within 'scale(6, 1 / 0)' 6 'value'
within 'record(1, 2.5)' 3.5 '(values + ...)'
within 'account.withdraw(50, 1)' 130 '[&] { return amount + balance; }()'
prints "$(printf '51\n50')" bank.cpp --within 'account.withdraw(50, 1)' -e '++amount' -e amount
run 1 bank.cpp --within 'account.withdraw(50, rand())' -e fee
has err '[not-constant]'
run 1 bank.cpp --within 'other.withdraw(1, 2)' -e balance
has err '[not-constant]'
run 1 bank.cpp --within '1 + 2' -e 3
has err 'expected a direct call'
run 2 bank.cpp --within 'rand()'

cat >device.h <<'SOURCE'
struct request { int id; long size; };
extern int counter;
#define CODE(n, type) ((n) << 8 | sizeof(type))
#define GET CODE(1, struct request)
#define MASK ((unsigned char)~0)
#define NAME "dev" "ice"
#define RATIO 1.5f
#define EMPTY
#define COUNTER counter
#define TYPE unsigned long
#define LIST 1, 2
#define OPEN CODE(
#define BROKEN 1.2.3
#define REMOVED 1
#undef REMOVED
#define LAST (GET + 1)
SOURCE
prints "$(printf '%s\n' 'GET = 272' 'MASK = 255' 'NAME = "device"' 'RATIO = 1.5' 'LAST = 273')" \
    -x c -DOUTSIDE=1 -ferror-limit=1 --macros device.h
errors 0
run 0 -x c -include device.h --macros --format=json
has out '{"expression":"GET","type":"unsigned long","value":"272"}'

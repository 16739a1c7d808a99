// A precondition that can be checked at a call, though the call is not constant.
#include <cstdlib>

struct Account {
    int balance;
    void withdraw(int amount, int ticket) const;
};

constexpr Account account{100};

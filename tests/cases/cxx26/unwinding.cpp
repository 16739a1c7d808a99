//== unwound-base-dispatches-as-itself -std=c++26
struct Base { int &log; constexpr Base(int &l) : log(l) {} constexpr virtual int who() { return 1; } constexpr ~Base() { log = log * 10 + who(); } };
struct Member { Base &owner; constexpr ~Member() { owner.log = owner.log * 10 + owner.who(); } };
struct Derived : Base { Member m{*this}; constexpr Derived(int &l) : Base(l) { throw 0; } constexpr int who() override { return 2; } };
constexpr int run() { int log = 0; try { Derived d(log); } catch (int) {} return log; }
static_assert(run() == 21);

//== returned-object-dies-when-a-local-throws -std=c++26
struct Note { int &log; int id; constexpr ~Note() { log = log * 10 + id; } };
struct Bomb { constexpr ~Bomb() noexcept(false) { throw 0; } };
constexpr Note make(int &log) {
  try {
    Note a{log, 1};
    Bomb b;
    Note c{log, 2};
    return {log, 3};
  } catch (int) {}
  return {log, 4};
}
constexpr Note pass(int &log) { Bomb b; return {log, 5}; }
constexpr int run() { int log = 0; make(log); try { pass(log); } catch (int) {} return log; }
static_assert(run() == 23145);

//== variable-dies-when-its-temporary-throws -std=c++26
struct Note { int &log; int id; constexpr ~Note() { log = log * 10 + id; } };
struct Bomb { int id; constexpr ~Bomb() noexcept(false) { throw 0; } };
struct Holder { Note n; constexpr Holder(int &log) : n{log, Bomb{2}.id} {} };
constexpr int run() {
  int log = 0;
  try { Note n{log, Bomb{1}.id}; } catch (int) {}
  try { Holder h(log); } catch (int) {}
  return log;
}
static_assert(run() == 12);

//== handler-parameter-that-throws-terminates -std=c++26
struct Touchy { constexpr Touchy() {} constexpr Touchy(const Touchy &) { throw 1; } };
constexpr int run() { try { try { throw Touchy(); } catch (Touchy t) {} } catch (int) {} return 1; }
constexpr int bad = run(); // error: exception

//== variant-member-is-destroyed-when-its-constructor-fails -std=c++26
struct Note { int &log; constexpr ~Note() { ++log; } };
struct Slot { union { Note n; }; constexpr Slot(int &log) : n{log} { throw 0; } constexpr ~Slot() {} };
struct Dying { union { Note n; }; constexpr Dying(int &log) : n{log} {} constexpr ~Dying() noexcept(false) { throw 0; } };
constexpr int run() { int log = 0; try { Slot s(log); } catch (int) {} try { Dying d(log); } catch (int) {} return log; }
static_assert(run() == 1);

//== array-destruction-goes-on-after-a-throw -std=c++26
struct Note { int &log; int id; constexpr ~Note() noexcept(false) { log = log * 10 + id; if (id == 2) throw 0; } };
constexpr int run() {
  int log = 0;
  try { Note all[3] = {{log, 1}, {log, 2}, {log, 3}}; } catch (int) {}
  try { delete[] new Note[3]{{log, 1}, {log, 2}, {log, 3}}; } catch (int) {}
  return log;
}
static_assert(run() == 321321);

//== destructor-try-block-may-return -std=c++26
struct Bomb { constexpr ~Bomb() noexcept(false) { throw 7; } };
struct Calm { int &log; Bomb b; constexpr ~Calm() try {} catch (int) { return; } };
constexpr int run() { int log = 1; { Calm c{log}; } return log; }
static_assert(run() == 1);

//== inherited-constructor-reaches-a-virtual-base -std=c++26
struct Top { int n; constexpr Top(int n) : n(n) {} };
struct Left : virtual Top { using Top::Top; };
struct Right : virtual Top { using Top::Top; };
struct Bottom : Left, Right { using Left::Left; using Right::Right; int twice = 2 * n; };
static_assert(Bottom(4).twice == 8);

//== extended-temporaries-of-a-failed-aggregate -std=c++26
struct Note { int &log; int id; constexpr ~Note() { log = log * 10 + id; } };
struct Refs { const Note &a; Note b; const Note &c; int d; };
constexpr int fail() { throw 0; }
constexpr int run() { int log = 0; try { Refs r{{log, 1}, {log, 2}, {log, 3}, fail()}; } catch (int) {} return log; }
static_assert(run() == 321);

//== member-initializer-throws-in-an-aggregate -std=c++26
struct Note { int &log; int id; constexpr ~Note() { log = log * 10 + id; } };
struct Whole : Note { Note m{log, 2}; int n = id ? throw 0 : 1; };
constexpr int run() { int log = 0; try { delete new Whole{{log, 1}}; } catch (int) {} return log; }
static_assert(run() == 21);

//== pointer-to-virtual-base-is-caught -std=c++26
struct Top { int n = 3; };
struct Left : virtual Top {};
struct Right : virtual Top {};
struct Bottom : Left, private Right {};
constexpr int run(bool null) { Bottom b; try { throw null ? nullptr : &b; } catch (const Top *t) { return t ? t->n : -1; } }
static_assert(run(false) == 3 && run(true) == -1);

//== destructor-in-an-outer-frame-is-not-constant -std=c++26
struct Guard { constexpr ~Guard(); };
constexpr void fail() { throw 1; }
constexpr int run() {
    try {
        int a[2] = {1, 2}, b[2] = {3, 4};
        a[0] = b[1] + a[1] * b[0];
        Guard guard;
        fail();
    } catch (int) {
    }
    return 1;
}
constexpr int result = run(); // error: not-constant
//== array-of-empty-elements-partly-built -std=c++26
struct Quiet {
    constexpr Quiet(bool fails) { if (fails) throw 0; }
    constexpr ~Quiet() { new int; }
};
constexpr bool build() {
    try { Quiet row[2]{false, true}; } catch (int) {}
    return true;
}
constexpr bool leaked_by_first_destructor = build(); // error: leak

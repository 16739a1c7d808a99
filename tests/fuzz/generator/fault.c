/* fault.c: statements that a constant expression may not run. */
#include "tests/fuzz/generator/generator.h"

/* `n` is 0 or 1, and T is an integer type. Many go wrong only after a loop has turned hot. */
static const struct {
    const char *reason, *statements;
} faults[] = {
    {"overflow", "int x = 2147483647 - n; x += 2;"},
    {"overflow", "long long x = n + 2; for (int i = 0; i < 70; ++i) x *= 2;"},
    {"overflow", "int x = -2147483647 + n; for (int i = 0; i < 3; ++i) --x;"},
    {"overflow", "for (int i = 2147481000 + n; i > 0; ++i) {}"},
    {"overflow", "int x = -2147483647 - 1; x = n ? -x : x / (n - 1);"},
    {"overflow", "__int128_t x = (__int128_t)1 << 126; x = x * (n + 2);"},
    {"overflow", "double x = 3e9 + n; n = (int)x;"},
    {"divide-by-zero", "T x = 9; for (int i = 100 + n; i >= 0; --i) x = (T)(x % (T)i);"},
    {"divide-by-zero", "T x = 9; x = (T)(x / (T)(n / 2));"},
    {"shift", "unsigned x = 1; for (int i = n; i <= 32; ++i) x ^= 1u << i;"},
    {"shift", "T x = 1; x = (T)(x >> (n - 2));"},
    {"float", "double x = __builtin_inf(); x = (x + n) - x;"},
    {"null", "T x = 1, *p = &x; for (int i = 0; i < 3000; ++i) { x = *p; if (i == 2000 + n) p = "
             "nullptr; }"},
    {"null", "Box<T> *p = nullptr; p->at(n);"},
    {"bounds", "T a[3000] = {}; for (int i = n; i <= 3000; ++i) a[i] = 1;"},
    {"bounds", "T a[3000] = {}, x = 0; for (int i = 2999 - n; i >= -1; --i) x |= a[i];"},
    {"bounds", "T a[2][2] = {}; a[0][0] = a[0][2 + n];"},
    {"bounds", "Buffer<T> b{new T[2 + n]()}; for (T *p = b.p;; ++p) *p = 0;"},
    {"bounds", "T x = 0, *p = &x; p += 2 + n;"},
    {"uninitialized", "T x; if (n > 1) x = 0; n = x > 0;"},
    {"uninitialized",
     "T a[3000], x = 0; for (int i = 0; i < 2998 + n; ++i) a[i] = 1; for (T y : a) x |= y;"},
    {"uninitialized", "for (int i = 0; i < 3000; ++i) { T x; if (i < 2000) x = 1; n = x > 0; }"},
    {"lifetime",
     "T x = 0, *p = &x; for (int i = 0; i < 3000; ++i) { T y = *p; if (i == 2000) p = &y; }"},
    {"lifetime", "T *p = new T(1); delete p; Owner<T> q{new T(2)}; *p = 0;"},
    {"lifetime", "auto f = [](T x) -> const T & { const T *p = &x; return *p; }; n = f(1) > 0;"},
    {"lifetime", "Box<T> b{}; T &r = b.at(n); b.~Box(); r = 1;"},
    {"union", "union { T x; int y; } u{1}; for (int i = 0; i < 3000; ++i) { n = u.x > 0; if (i == "
              "2000) u.y = 1; }"},
    {"const", "const Box<T> b{}; const_cast<T &>(b.rest[n]) = 1;"},
    {"const", "T x = 0, *p = &x; const T c = (T)n; for (int i = 0; i < 3000; ++i) { *p = 1; if (i "
              "== 2000) p = const_cast<T *>(&c); }"},
    {"cast", "Error e{n}; n = static_cast<Worse &>(e).extra;"},
    {"pointer-compare", "T x = 0, y = 0; n = n ? &x < &y : &x - &y > 0;"},
    {"delete", "T *p = new T[2]; if (n) delete p; else delete[] (p + 1);"},
    {"delete", "T *p = new T; delete p; delete p;"},
    {"leak", "new T(1);"},
    {"pure-virtual", "struct A { CX A() { g(); } CX int g() { return f(); } virtual int f() = 0; "
                     "}; struct B : A { CX int f() { return 1; } } b;"},
    {"unreachable", "[](int x) -> int { if (x > 1) return 0; }(n);"},
};

void write_fault(Generator *g) {
    unsigned chosen = pick(g, COUNT(faults));
    g->wants_fault = false;
    g->fault_reason = faults[chosen].reason;
    if (chance(g, 3)) put(g, "if (%C) ");
    put(g, "{ FAULT(using T = %s; int n = %E & 1; %s) }\n", pick_type(g)->name, int_type,
        faults[chosen].statements);
}

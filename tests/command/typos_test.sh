# Ordinary slips: each gets one error that names it, and the rest of the file is still checked.
. "$(dirname "$0")/harness.sh"

# slip MESSAGE SOURCE
slip() {
    printf '%s\nstatic_assert(1 == 2);\n' "$2" >slip.cpp
    run 1 slip.cpp
    errors 2
    has err "$1"
    has err "'1 == 2'"
}

slip "did you mean 'constexpr'?" 'constexp int a = 1; static_assert(a == 1);'
slip "did you mean 'int'?" 'constexpr itn a = 1; static_assert(a == 1);'
slip "did you mean 'return'?" 'constexpr int f() { retrun 1; } static_assert(f() == 1);'
slip "did you mean 'template'?" 'tempalte<class T> T id(T t) { return t; } int a = id(1);'
slip "did you mean 'struct'?" 'strcut S { int x; }; S s;'
slip "did you mean 'shirt'?" 'struct shirt {}; shrt s;'
slip "undeclared identifier 'size_t' [" 'constexpr size_t n = 1; int a[n];'
slip "did you mean 'geo::Point'?" 'namespace geo { struct Point {}; } Point p;'
slip "did you mean 'Color::red'?" 'enum class Color { red }; Color c = red;'
slip 'a standard header may need to be included' 'std::array<int, 1> a;'
slip "expected ',' after 'green'" 'enum { red, green blue }; static_assert(blue == 2);'
slip "expected ':' after 'public'" 'class A { public int x; }; int x = A().x;'
slip "function 'twice' requires a return type" 'constexpr twice(int a) { return 2 * a; } int b = twice(1);'
slip "expected ')' before 'int'" 'int add(int a int b); int c = add(1, 2);'
slip 'missing closing "' 'const char *text = "abc;'
slip "slip.cpp:2:12: note: the indentation suggests" 'int f(int n) {
    if (n) { return 1;
    return 0;
}
int one = f(1);'

printf 'int a = (1 + 2;\nint b = 1 + 2);\nstruct S { Unknown u; Missing m; };\n' >four.cpp
run 1 four.cpp
errors 4
slip "must be named '~Stack'" 'template <class T> struct Stack { ~Stak(); }; Stack<int> a; Stack<char> b;'
slip "undeclared identifier 'i'" 'void f(int n) { for (i = 0; i < n; ++i) n -= i; }'
slip "keyword 'class' cannot be used as an identifier" 'int class = 1;'
slip 'expected an expression' 'template <class T> T f(T t) { return < t; } int a = f(1), b = f(1L);'

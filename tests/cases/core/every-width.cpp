//== shift-counts-at-every-width
template <auto> struct Constant;
template <class T, int by> concept ShiftsLeft = requires { typename Constant<[](T x, int n) { return x << n; }(1, by)>; };
template <class T, int by> concept ShiftsRight = requires { typename Constant<[](T x, int n) { return x >> n; }(1, by)>; };
template <class T, int width = 8 * sizeof(T)>
constexpr bool is_checked = ShiftsLeft<T, width - 1> && !ShiftsLeft<T, width> && !ShiftsLeft<T, -1> &&
                            ShiftsRight<T, width - 1> && !ShiftsRight<T, width> && !ShiftsRight<T, -1>;
static_assert(is_checked<int>);
static_assert(is_checked<unsigned>);
static_assert(is_checked<long long>);
static_assert(is_checked<unsigned long long>);
static_assert(is_checked<__int128>);
static_assert(is_checked<unsigned __int128>);

//== arithmetic-at-every-width
template <auto> struct Constant;
template <class T> constexpr T apply(T a, char op, T b) {
    return op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : op == '/' ? a / b : a % b;
}
template <class T, T a, char op, T b> concept Works = requires { typename Constant<apply<T>(a, op, b)>; };
template <class T, T least = T(T(1) << (8 * sizeof(T) - 1)), T most = ~least>
constexpr bool is_checked = Works<T, most, '+', 0> && !Works<T, most, '+', 1> && !Works<T, least, '+', -1> &&
                            Works<T, -1, '-', most> && !Works<T, least, '-', 1> && !Works<T, 0, '-', least> &&
                            Works<T, most, '*', -1> && !Works<T, least, '*', -1> && !Works<T, most, '*', 2> &&
                            Works<T, least, '/', 1> && !Works<T, least, '/', -1> && !Works<T, 1, '/', 0> &&
                            Works<T, least, '%', 1> && !Works<T, least, '%', -1> && !Works<T, 1, '%', 0>;
static_assert(!Works<unsigned, 1, '/', 0> && !Works<unsigned long long, 1, '%', 0>);
static_assert(is_checked<int>);
static_assert(is_checked<long long>);
static_assert(is_checked<__int128>);

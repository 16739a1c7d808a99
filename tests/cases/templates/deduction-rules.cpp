//== array-bounds-deduced-as-pack-of-element-type
template <class... T, T... N> constexpr int total(const T (&...rows)[N]) { return (N + ...); }
static_assert(total({1, 2, 3}, {'a', 'b'}) == 5);

//== partial-specialization-on-auto-function-pointer
template <auto> struct Kind;
template <auto *P> struct Kind<P> { static constexpr int id = 1; };
template <auto (*P)(int)> struct Kind<P> { static constexpr int id = 2; };
void act(int);
static_assert(Kind<&act>::id == 2);

//== template-template-parameter-of-other-value-type
template <int> struct Count {};
template <class T, template <T> class C> constexpr bool matches(T, C<5>) { return true; }
constexpr bool matches(...) { return false; }
static_assert(!matches(5l, Count<5>()));

//== pack-before-last-parameter-is-not-deduced
template <class...> struct Row {};
template <class... T> constexpr bool fits(Row<T...>, T..., int) { return true; }
constexpr bool fits(...) { return false; }
static_assert(!fits(Row<int *, char *>(), 0, 0, 0));

//== variable-length-array-is-no-template-argument
template <class T> void take(T &);
void run(int count) {
  int values[count];
  take(values); // error: ill-formed
}

//== template-template-parameter-of-same-value-type
template <int> struct Count {};
template <class T, template <T> class C> constexpr bool matches(T, C<5>) { return true; }
constexpr bool matches(...) { return false; }
static_assert(matches(5, Count<5>()));

//== partial-specialization-on-auto-member-pointer
struct Point { int x; int get_x(); };
template <auto> constexpr int kind = 0;
template <auto Point::*P> constexpr int kind<P> = 1;
template <auto (Point::*P)()> constexpr int kind<P> = 2;
static_assert(kind<1> == 0 && kind<&Point::x> == 1 && kind<&Point::get_x> == 2);

//== variable-length-array-decays-before-deduction
template <class T> constexpr int get_size(T) { return sizeof(T); }
template <class T> struct Box {};
void run(int count) {
  int values[count], rows[count][count];
  get_size(values);
  get_size(rows); // error: ill-formed
  Box<decltype(values)> box; // error: ill-formed
}

//== string-literal-to-non-dependent-char-pointer
template <class T> constexpr int get_size(char *, T) { return sizeof(T); }
int size = get_size("text", 'a');
static_assert(get_size(nullptr, 'a') == 1);

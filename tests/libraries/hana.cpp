// Boost.Hana: heterogeneous sequences, maps, strings, optionals and introspection.
#include <boost/hana.hpp>
#include <boost/hana/ext/std/tuple.hpp>
#include <type_traits>
namespace hana = boost::hana;
using namespace hana::literals;
constexpr auto values = hana::make_tuple(1, 'b', 2.5, 4L);
static_assert(hana::length(values) == 4u && values[2_c] == 2.5 && hana::front(values) == 1 &&
              hana::back(values) == 4);
static_assert(hana::reverse(values) == hana::make_tuple(4L, 2.5, 'b', 1));
static_assert(hana::transform(values, [](auto v) { return v + 1; }) ==
              hana::make_tuple(2, 99, 3.5, 5L));
static_assert(hana::fold_left(values, 0, [](auto a, auto b) { return a + b; }) == 105.5 &&
              hana::unpack(values, [](auto... v) { return sizeof...(v); }) == 4);
static_assert(hana::filter(values, [](auto v) {
                  return hana::traits::is_integral(hana::typeid_(v));
              }) == hana::make_tuple(1, 'b', 4L));
static_assert(hana::concat(hana::take_front(values, hana::size_c<1>),
                           hana::drop_front(values, 3_c)) == hana::make_tuple(1, 4L));
static_assert(hana::zip(hana::make_tuple(1, 2), hana::make_tuple('a', 'b')) ==
              hana::make_tuple(hana::make_tuple(1, 'a'), hana::make_tuple(2, 'b')));
static_assert(hana::flatten(hana::make_tuple(hana::make_tuple(1), hana::make_tuple(),
                                             hana::make_tuple(2, 3))) == hana::make_tuple(1, 2, 3));
static_assert(hana::intersperse(hana::make_tuple(1, 2), 'x') == hana::make_tuple(1, 'x', 2) &&
              hana::scan_left(hana::make_tuple(1, 2, 3), hana::mult) == hana::make_tuple(1, 2, 6));
static_assert(hana::sort(hana::tuple_c<int, 3, 1, 2>) == hana::tuple_c<int, 1, 2, 3> &&
              hana::maximum(hana::tuple_c<int, 3, 9, 2>) == 9_c);
static_assert(hana::length(hana::permutations(hana::tuple_c<int, 1, 2, 3>)) == 6u &&
              hana::length(hana::cartesian_product(hana::make_tuple(values, values))) == 16u);
static_assert(hana::group(hana::tuple_c<int, 1, 1, 2>) ==
              hana::make_tuple(hana::tuple_c<int, 1, 1>, hana::tuple_c<int, 2>));
constexpr auto types = hana::tuple_t<int, char *, double, char>;
static_assert(hana::find_if(types, hana::traits::is_pointer) == hana::just(hana::type_c<char *>));
static_assert(hana::transform(types, hana::sizeof_) == hana::tuple_c<std::size_t, 4, 8, 8, 1>);
static_assert(hana::minimum(types, hana::ordering(hana::sizeof_)) == hana::type_c<char> &&
              hana::metafunction<std::add_const>(types[0_c]) == hana::type_c<const int>);
constexpr auto table =
    hana::make_map(hana::make_pair(hana::type_c<int>, 1), hana::make_pair(2_c, 'x'),
                   hana::make_pair(hana::string_c<'k'>, 3.5));
static_assert(table[2_c] == 'x' && table[hana::string_c<'k'>] == 3.5 &&
              !hana::contains(table, 3_c) &&
              hana::length(hana::keys(hana::erase_key(table, 2_c))) == 2u);
static_assert(hana::insert(table, hana::make_pair(5_c, 9))[5_c] == 9);
static_assert(hana::union_(hana::make_set(1_c, 2_c), hana::make_set(2_c, 3_c)) ==
                  hana::make_set(3_c, 2_c, 1_c) &&
              hana::is_subset(hana::make_set(1_c), hana::make_set(2_c, 1_c)));
constexpr auto greeting = BOOST_HANA_STRING("hello");
static_assert(hana::length(greeting + hana::string_c<'!'>) == 6u &&
              greeting[1_c] == hana::char_c<'e'> && greeting.c_str()[4] == 'o');
static_assert(hana::sum<>(hana::range_c<int, 0, 10>) == 45_c &&
              hana::to_tuple(hana::make_range(1_c, 3_c)) == hana::make_tuple(1_c, 2_c));
static_assert(hana::chain(hana::just(2), [](int n) { return hana::just(n * 2); }) ==
                  hana::just(4) &&
              hana::nothing.value_or(7) == 7);
static_assert(hana::sfinae([](auto x) -> decltype(*x) { return *x; })(1) == hana::nothing);

struct Person {
    BOOST_HANA_DEFINE_STRUCT(Person, (int, age), (char, initial));
};

struct Point {
    int x, y;
};

BOOST_HANA_ADAPT_STRUCT(Point, x, y);
static_assert(hana::members(Person{30, 'j'}) == hana::make_tuple(30, 'j') &&
              hana::at_key(Point{1, 2}, hana::string_c<'y'>) == 2 &&
              hana::equal(Point{1, 2}, Point{1, 2}));
constexpr auto has_age = hana::is_valid([](auto &&p) -> decltype(void(p.age)) {});
static_assert(has_age(Person{}) && !has_age(Point{}));
static_assert(hana::compose(hana::negate, hana::partial(hana::plus, 1))(2) == -3 &&
              hana::curry<2>(hana::minus)(5)(3) == 2 && hana::flip(hana::minus)(1, 3) == 2 &&
              (hana::_ * 3)(4) == 12);
static_assert(hana::fix([](auto self, int n) -> int { return n ? n * self(n - 1) : 1; })(5) == 120);
static_assert(hana::overload([](int) { return 1; }, [](double) { return 2; })(1.0) == 2 &&
              hana::eval_if(
                  hana::true_c, [] { return 1; }, [] { return "no"; }) == 1);
static_assert(hana::while_(hana::less.than(10_c), 1_c, [](auto n) { return n * 2_c; }) == 16_c);
static_assert(hana::reverse(std::make_tuple(1, 2.0)) == std::make_tuple(2.0, 1));
#ifdef WRONG
constexpr auto missing = table[3_c];
#endif

// Boost.Mp11: lists, maps, sets, algorithms and tuples.
#include <array>
#include <boost/mp11.hpp>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
using namespace boost::mp11;
template <class A, class B> constexpr bool same = std::is_same_v<A, B>;
using L = mp_list<int, char, double, char, void *, int>;
static_assert(mp_size<L>::value == 6 && same<mp_front<L>, int> && same<mp_back<L>, int> &&
              same<mp_at_c<L, 4>, void *>);
static_assert(same<mp_unique<L>, mp_list<int, char, double, void *>>);
static_assert(same<mp_reverse<mp_take_c<L, 3>>, mp_list<double, char, int>>);
static_assert(same<mp_drop_c<L, 4>, mp_list<void *, int>> &&
              same<mp_rotate_left_c<mp_list<int, char, long>, 1>, mp_list<char, long, int>>);
static_assert(same<mp_rename<mp_unique<L>, std::variant>, std::variant<int, char, double, void *>>);
static_assert(
    same<mp_transform<std::add_pointer_t, std::tuple<int, char>>, std::tuple<int *, char *>>);
static_assert(same<mp_filter<std::is_integral, L>, mp_list<int, char, char, int>>);
static_assert(same<mp_remove<L, char>, mp_list<int, double, void *, int>> &&
              same<mp_replace<mp_list<int, char>, int, long>, mp_list<long, char>>);
static_assert(mp_count<L, char>::value == 2 && mp_find<L, double>::value == 2 &&
              mp_contains<L, void *>::value && mp_count_if<L, std::is_pointer>::value == 1);
static_assert(same<mp_partition<L, std::is_integral>,
                   mp_list<mp_list<int, char, char, int>, mp_list<double, void *>>>);
static_assert(same<mp_flatten<mp_list<mp_list<int>, char, mp_list<>>>, mp_list<int, char>>);
static_assert(same<mp_append<std::pair<int, char>, mp_list<>>, std::pair<int, char>> &&
              same<mp_repeat_c<mp_list<int>, 3>, mp_list<int, int, int>>);
template <class A, class B> using Smaller = mp_bool<(sizeof(A) < sizeof(B))>;
static_assert(
    same<mp_sort<mp_list<double, char, int, short>, Smaller>, mp_list<char, short, int, double>>);
static_assert(same<mp_max_element<mp_list<char, double, int>, Smaller>, double> &&
              same<mp_nth_element_c<mp_list<double, char, int>, 1, Smaller>, int>);
static_assert(mp_fold<mp_iota_c<20>, mp_size_t<0>, mp_plus>::value == 190);
static_assert(
    same<mp_partial_sum<mp_list_c<int, 1, 2, 3>, mp_int<0>, mp_plus>, mp_list_c<int, 1, 3, 6>>);
static_assert(mp_size<mp_product<std::pair, L, L>>::value == 36 &&
              mp_size<mp_power_set<mp_unique<L>>>::value == 16);
using M = mp_list<std::pair<int, char>, std::pair<long, float>>;
static_assert(same<mp_second<mp_map_find<M, long>>, float> && !mp_map_contains<M, char>::value);
static_assert(
    same<mp_map_keys<mp_map_insert<M, std::pair<char, void>>>, mp_list<int, long, char>> &&
    same<mp_map_erase<M, int>, mp_list<std::pair<long, float>>>);
static_assert(same<mp_set_union<mp_list<int>, mp_list<char, int>>, mp_list<int, char>> &&
              same<mp_set_intersection<mp_list<int, char>, mp_list<char>>, mp_list<char>>);
static_assert(same<mp_invoke_q<mp_bind<std::pair, _2, mp_bind<std::add_const_t, _1>>, int, char>,
                   std::pair<char, const int>>);
static_assert(same<mp_transform_q<mp_bind_front<std::pair, void *>, mp_list<int>>,
                   mp_list<std::pair<void *, int>>>);
static_assert(same<mp_compose<std::add_const_t, std::add_pointer_t>::fn<int>, const int *>);
template <class T> using ValueType = typename T::value_type;
static_assert(mp_valid<ValueType, std::array<int, 1>>::value && !mp_valid<ValueType, int>::value &&
              same<mp_eval_or<void, ValueType, int>, void>);
static_assert(same<mp_cond<mp_false, int, mp_true, char>, char> &&
              mp_all<mp_true, mp_int<2>>::value && !mp_same<int, char>::value &&
              mp_similar<mp_list<int>, mp_list<>>::value);
static_assert(same<mp_iterate<std::array<std::array<int, 1>, 2>, mp_identity_t, ValueType>,
                   mp_list<std::array<std::array<int, 1>, 2>, std::array<int, 1>, int>>);
static_assert(
    same<mp_split<mp_list<int, void, char>, void>, mp_list<mp_list<int>, mp_list<char>>> &&
    same<mp_intersperse<mp_list<int, char>, void>, mp_list<int, void, char>>);
static_assert(same<mp_from_sequence<make_index_sequence<2>>, mp_list<mp_size_t<0>, mp_size_t<1>>>);

constexpr std::size_t total_size() {
    std::size_t sum = 0;
    mp_for_each<mp_transform<mp_identity, L>>(
        [&](auto tag) { sum += sizeof(typename decltype(tag)::type); });
    return sum;
}

static_assert(total_size() == 26);

constexpr std::size_t size_at(std::size_t i) {
    return mp_with_index<mp_size<L>>(i, [](auto at) { return sizeof(mp_at<L, decltype(at)>); });
}

static_assert(size_at(1) == 1 && size_at(2) == 8);
static_assert(tuple_apply([](int a, double b) { return a * b; }, std::make_tuple(3, 1.5)) == 4.5);
static_assert(construct_from_tuple<std::pair<long, int>>(std::array{1, 2}).second == 2);
static_assert(tuple_transform([](auto a, auto b) { return a + b; }, std::tuple(1, 2.5),
                              std::pair(2, 1)) == std::tuple(3, 3.5));
#ifdef WRONG
using Outside = mp_at_c<L, 6>;
#endif

// A sales report from comma-separated text, as pipelines of views and projected algorithms.
#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <ranges>
#include <string_view>
#include <tuple>
#include <vector>

namespace views = std::views;
namespace ranges = std::ranges;

struct Sale {
    std::string_view region, item;
    int count, price;
    constexpr int total() const { return count * price; }
    auto operator<=>(const Sale &) const = default;
};

constexpr std::string_view table = "region,item,count,price\nnorth,bolt,12,3\nsouth,nut,40,1\n\n"
                                   "north,gear,2,90\neast,bolt,7,4\nsouth,gear,1,95\neast,cam,0,9\n";

constexpr auto fields(std::string_view text, char separator) {
    return text | views::split(separator) |
           views::transform([](auto &&part) { return std::string_view(part.begin(), part.end()); });
}

constexpr int number(std::string_view digits) {
    return std::accumulate(digits.begin(), digits.end(), 0, [](int n, char c) { return n * 10 + c - '0'; });
}

template <ranges::input_range R> constexpr auto collect(R &&range) {
    std::vector<ranges::range_value_t<R>> items;
    ranges::copy(range, std::back_inserter(items));
    return items;
}

constexpr Sale parse(std::string_view line) {
    std::array<std::string_view, 4> cell;
    ranges::copy(fields(line, ',') | views::take(cell.size()), cell.begin());
    return {cell[0], cell[1], number(cell[2]), number(cell[3])};
}

constexpr unsigned long long run(unsigned long long seed) {
    auto mix = [&seed](auto n) { seed = (seed ^ n) * 1099511628211u; };
    auto sales = collect(fields(table, '\n') | views::drop(1) |
                         views::filter(std::not_fn(&std::string_view::empty)) | views::transform(parse));
    sales[seed % sales.size()].count += seed % 11;
    ranges::sort(sales);
    for (auto rest = ranges::subrange(sales); rest;) {
        auto group = ranges::equal_range(rest, rest.front().region, {}, &Sale::region);
        auto totals = group | views::transform(&Sale::total) | views::common;
        mix(std::reduce(totals.begin(), totals.end()));
        rest.advance(ranges::ssize(group));
    }
    auto [least, most] = ranges::minmax(sales, {}, &Sale::total);
    mix(most.total() - least.total());
    ranges::for_each(sales | views::reverse | views::transform(&Sale::item) | views::join, mix);
    mix(std::erase_if(sales, std::bind_front([](int floor, const Sale &s) { return s.total() < floor; }, 38)));
    auto pairs = sales | views::transform([](auto &s) { return std::tuple(s.count, s.price, s.item); });
    for (int count : pairs | views::keys | views::drop_while([](int n) { return n > 50; })) mix(count);
    for (auto item : pairs | views::elements<2>) mix(item.size());
    auto triples = views::iota(1) | views::transform([](int c) {
        return views::iota(1, c) | views::transform([c](int a) { return std::pair{a, c}; });
    }) | views::join | views::filter([](auto p) { return (p.first * p.second) % 7 == 3; }) | views::take(5);
    for (auto [a, c] : triples) mix(a * 100 + c);
    for (auto word : table | views::lazy_split('\n') | views::take(3)) mix(ranges::distance(word));
    return seed;
}

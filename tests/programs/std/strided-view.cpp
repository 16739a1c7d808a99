// A view and an iterator of one's own, checked against the concepts and mixed with the standard's.
#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <ranges>
#include <span>

template <class T> struct Stride {
    using value_type = std::remove_cv_t<T>;
    using difference_type = std::ptrdiff_t;
    T *first = nullptr;
    difference_type step = 1, index = 0;

    constexpr T &operator*() const { return first[step * index]; }
    constexpr T &operator[](difference_type n) const { return *(*this + n); }
    constexpr Stride &operator+=(difference_type n) { return index += n, *this; }
    constexpr Stride &operator-=(difference_type n) { return *this += -n; }
    constexpr Stride &operator++() { return *this += 1; }
    constexpr Stride &operator--() { return *this -= 1; }
    constexpr Stride operator++(int) { return ++*this - 1; }
    constexpr Stride operator--(int) { return --*this + 1; }
    friend constexpr Stride operator+(Stride s, difference_type n) { return s += n; }
    friend constexpr Stride operator+(difference_type n, Stride s) { return s += n; }
    friend constexpr Stride operator-(Stride s, difference_type n) { return s -= n; }
    friend constexpr difference_type operator-(Stride a, Stride b) { return a.index - b.index; }
    friend auto operator<=>(const Stride &, const Stride &) = default;
};
static_assert(std::random_access_iterator<Stride<int>> && std::sortable<Stride<int>> && !std::contiguous_iterator<Stride<int>>);

template <class T> struct Column : std::ranges::view_interface<Column<T>> {
    Stride<T> start;
    std::ptrdiff_t count;
    constexpr Column(std::span<T> cells, int width, int x) : start{&cells[x], width}, count(cells.size() / width) {}
    constexpr auto begin() const { return start; }
    constexpr auto end() const { return start + count; }
};
template <class T> constexpr bool std::ranges::enable_borrowed_range<Column<T>> = true;

struct Collatz {
    using value_type = unsigned long long;
    using difference_type = int;
    value_type n;
    constexpr value_type operator*() const { return n; }
    constexpr Collatz &operator++() { return n = n % 2 ? 3 * n + 1 : n / 2, *this; }
    constexpr void operator++(int) { ++*this; }
    constexpr bool operator==(std::default_sentinel_t) const { return n == 1; }
};

constexpr unsigned long long run(unsigned long long seed) {
    std::array<int, 30> grid{};
    auto path = std::ranges::subrange(Collatz{seed % 1000 + 26}, std::default_sentinel);
    std::ranges::copy(path | std::views::take(grid.size()) | std::views::transform([](auto n) { return int(n % 97); }), grid.begin());
    auto column = [&](int x) { return Column<int>(grid, 5, x); };
    std::ranges::sort(column(0), std::ranges::greater{});
    std::ranges::partial_sort(column(1), column(1).begin() + 3);
    std::ranges::swap_ranges(column(2), column(3) | std::views::reverse);
    std::ranges::fill(std::ranges::partition(column(4), [](int n) { return n % 2; }), 8);
    seed += *std::ranges::min_element(column(2)) + column(3).back() + column(1)[2] + std::ranges::unique(column(4)).size();
    for (int cell : std::views::iota(0, 5) | std::views::transform(column) | std::views::join) seed = seed * 101 + cell;
    for (int cell : std::views::counted(std::make_move_iterator(column(0).begin()), 3)) seed ^= cell;
    return seed;
}

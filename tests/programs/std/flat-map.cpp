// A buffer over allocated storage, and a sorted map on it, both usable with the standard algorithms.
#include <algorithm>
#include <compare>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string_view>
#include <utility>

template <class T> class Buffer {
    using Traits = std::allocator_traits<std::allocator<T>>;
    [[no_unique_address]] std::allocator<T> allocator;
    std::size_t capacity, count = 0;
    T *items = Traits::allocate(allocator, capacity);

public:
    using value_type = T;
    constexpr explicit Buffer(std::size_t capacity) : capacity(capacity) {}
    constexpr Buffer(const Buffer &other) : Buffer(other.capacity) { std::ranges::copy(other, std::back_inserter(*this)); }
    constexpr ~Buffer() {
        std::destroy(std::make_reverse_iterator(end()), std::make_reverse_iterator(begin()));
        Traits::deallocate(allocator, items, capacity);
    }
    constexpr T *begin() const { return items; }
    constexpr T *end() const { return items + count; }
    constexpr void push_back(T item) {
        if (count == capacity) throw std::length_error("full");
        std::construct_at(items + count++, std::move(item));
    }
    constexpr void pop_back() { std::ranges::destroy_at(items + --count); }
    friend constexpr auto operator<=>(const Buffer &a, const Buffer &b) {
        return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
    }
};
static_assert(std::ranges::contiguous_range<Buffer<int>>);

template <std::totally_ordered Key, std::semiregular Value, class Less = std::ranges::less> struct FlatMap {
    using Entry = std::pair<Key, Value>;
    Buffer<Entry> entries{16};

    constexpr FlatMap(std::initializer_list<Entry> list) { for (auto &[key, value] : list) (*this)[key] = value; }
    constexpr Entry *place(const Key &key) const { return std::ranges::lower_bound(entries, key, Less{}, &Entry::first); }
    constexpr std::optional<Value> find(const Key &key) const {
        if (auto *at = place(key); at != entries.end() && at->first == key) return at->second;
        return std::nullopt;
    }
    constexpr Value &operator[](const Key &key) {
        auto *at = place(key);
        if (!find(key)) {
            entries.push_back({std::piecewise_construct, std::forward_as_tuple(key), std::tuple<>()});
            std::rotate(at, std::prev(entries.end()), entries.end());
        }
        return at->second;
    }
    constexpr void erase(const Key &key) {
        if (!find(key)) return;
        std::shift_left(place(key), entries.end(), 1);
        entries.pop_back();
    }
};

constexpr unsigned long long run(unsigned long long seed) {
    constexpr std::string_view words[] = {"ash", "elm", "oak", "fir", "yew", "box", "bay"};
    FlatMap<std::string_view, int, std::greater<>> counts{{"oak", 3}, {"ivy", 1}};
    for (int i = 0; i < 40; ++i) {
        auto before = counts;
        seed = seed * 2862933555777941757u + 3037000493u;
        auto word = words[(seed >> 33) % std::size(words)];
        if (seed >> 62) ++counts[word]; else counts.erase(word);
        seed += std::is_lt(before.entries <=> counts.entries) + counts.find("elm").value_or(-1);
    }
    for (int count : counts.entries | std::views::values) seed = seed * 17 + count;
    return seed;
}

// Serialization driven by tuples of member pointers, traits and concepts.
#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

template <class T> concept Described = requires { std::tuple_size<decltype(T::fields())>::value; };
template <class T> concept TupleLike = requires { typename std::tuple_size<T>::type; } && !std::ranges::range<T>;
template <class T, template <class...> class Of> constexpr bool is_a = false;
template <template <class...> class Of, class... Ts> constexpr bool is_a<Of<Ts...>, Of> = true;

struct Writer {
    std::vector<std::uint8_t> bytes;
    constexpr void byte(std::uint8_t &b) { bytes.push_back(b); }
};
struct Reader {
    std::span<const std::uint8_t> bytes;
    constexpr void byte(std::uint8_t &b) { b = bytes.front(), bytes = bytes.subspan(1); }
};

template <class T> constexpr void code(auto &stream, T &value) {
    auto small = [&](std::size_t n) { std::uint8_t b = n; return stream.byte(b), b; };
    if constexpr (std::is_enum_v<T>) {
        value = T(small(static_cast<std::underlying_type_t<T>>(value)));
    } else if constexpr (std::integral<T>) {
        std::make_unsigned_t<T> in = value, out = 0;
        for (auto shift : std::views::iota(0uz, sizeof(T))) out |= decltype(out)(small(in >> shift * 8)) << shift * 8;
        value = out;
    } else if constexpr (Described<T>) {
        std::apply([&](auto... field) { (code(stream, value.*field), ...); }, T::fields());
    } else if constexpr (TupleLike<T>) {
        std::apply([&](auto &...part) { (code(stream, part), ...); }, value);
    } else if constexpr (is_a<T, std::optional>) {
        if (small(value.has_value())) code(stream, value ? *value : value.emplace());
    } else if constexpr (is_a<T, std::variant>) {
        [&, index = small(value.index())]<std::size_t... I>(std::index_sequence<I...>) {
            ((index == I && index != value.index() && (value.template emplace<I>(), true)), ...);
        }(std::make_index_sequence<std::variant_size_v<T>>());
        std::visit([&](auto &held) { code(stream, held); }, value);
    } else {
        if constexpr (requires { value.resize(0); }) value.resize(small(value.size()));
        for (auto &item : value) code(stream, item);
    }
}

enum class Rank : std::uint8_t { low, high };
struct Point {
    short x, y;
    static constexpr auto fields() { return std::tuple{&Point::x, &Point::y}; }
    auto operator<=>(const Point &) const = default;
};
struct Route {
    Rank rank{};
    std::vector<std::variant<Point, std::pair<int, Rank>>> stops;
    std::optional<std::array<long, 2>> window;
    static constexpr auto fields() { return std::tuple_cat(std::tuple(&Route::rank), std::pair(&Route::stops, &Route::window)); }
    bool operator==(const Route &) const = default;
};

constexpr unsigned long long run(unsigned long long seed) {
    Route route{.rank = Rank::high, .stops = {Point{short(seed), -4}, std::pair{int(seed), Rank::low}}}, copy;
    if (seed % 2) route.window = {{-1, long(seed)}};
    Writer writer;
    code(writer, route);
    Reader reader{writer.bytes};
    code(reader, copy);
    for (auto b : writer.bytes) seed = seed * 257 + b;
    return seed + (copy == route) + reader.bytes.empty() * 2 + (copy.stops[0] < copy.stops[1]) * 4;
}

// magic_enum: reflection of enumerations through __PRETTY_FUNCTION__.
#include <magic_enum/magic_enum.hpp>
#include <magic_enum/magic_enum_containers.hpp>
#include <magic_enum/magic_enum_flags.hpp>
#include <magic_enum/magic_enum_fuse.hpp>
#include <magic_enum/magic_enum_switch.hpp>
#include <magic_enum/magic_enum_utility.hpp>
enum class Color { red = -3, green = 0, blue = 40 };

namespace deep {
struct Holder {
    enum Direction : unsigned char { up, down, left = 100 };
};
} // namespace deep
enum class Access : unsigned { read = 1, write = 2, run = 1 << 20 };

template <> struct magic_enum::customize::enum_range<Access> {
    static constexpr bool is_flags = true;
};

using namespace magic_enum;
using Direction = deep::Holder::Direction;
static_assert(enum_name(Color::red) == "red" && enum_name<Color::blue>() == "blue" &&
              enum_name(Color(5)).empty() && enum_name(Direction::left) == "left");
static_assert(enum_type_name<Color>() == "Color" && enum_type_name<Direction>() == "Direction");
static_assert(enum_count<Color>() == 3 && enum_value<Color>(2) == Color::blue &&
              enum_values<Direction>()[1] == Direction::down && enum_names<Color>()[1] == "green");
static_assert(enum_cast<Color>("blue") == Color::blue && !enum_cast<Color>("BLUE") &&
              enum_cast<Color>("BLUE", case_insensitive) == Color::blue &&
              enum_cast<Color>(-3) == Color::red);
static_assert(enum_index(Color::blue) == 2 && enum_integer(Color::red) == -3 &&
              enum_contains<Color>(40) && !enum_contains<Color>("cyan"));
static_assert(enum_entries<Color>()[0].second == "red" && is_scoped_enum_v<Color> &&
              is_unscoped_enum_v<Direction>);
static_assert(enum_next_value(Color::green) == Color::blue &&
              enum_prev_value_circular(Color::red) == Color::blue);
using namespace magic_enum::bitwise_operators;
static_assert(enum_count<Access>() == 3 &&
              enum_flags_cast<Access>("read|run") == (Access::read | Access::run) &&
              enum_flags_test(Access::read | Access::write, Access::write));
static_assert(enum_fuse(Color::red, Direction::up) != enum_fuse(Color::green, Direction::up));
static_assert(enum_switch([](auto color) { return enum_name<color()>().size(); }, Color::green) ==
              5);

constexpr int sum() {
    int total = 0;
    enum_for_each<Color>([&](auto color) { total += int(color()); });
    return total;
}

static_assert(sum() == 37);

constexpr int counted() {
    containers::array<Color, int> counts{};
    counts[Color::blue] = 4;
    containers::set<Color> seen{Color::red, Color::blue};
    return counts.at(Color::blue) + int(seen.size());
}

static_assert(counted() == 6);
#ifdef WRONG
constexpr Color unknown = enum_cast<Color>("cyan").value();
#endif

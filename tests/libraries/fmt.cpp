// fmt: format strings checked, and formatted, at compile time.
#include <array>
#include <fmt/chrono.h>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <string>
#include <string_view>
#include <vector>

struct Point {
    int x, y;
};

template <> struct fmt::formatter<Point> {
    bool is_polar = false;

    constexpr auto parse(format_parse_context &context) {
        auto at = context.begin();
        if (at != context.end() && *at == 'p') is_polar = true, ++at;
        if (at != context.end() && *at != '}') throw format_error("bad point");
        return at;
    }

    template <class Context> auto format(Point p, Context &context) const {
        return fmt::format_to(context.out(), "({}, {})", p.x, p.y);
    }
};

std::string report(const std::vector<int> &items, std::string name) {
    using namespace fmt::literals;
    fmt::print("{} {:>8.3f} {:#x} {:*^{}}\n", name, 1.5, 255u, "mid", 9);
    fmt::print(stderr, "{1} {0:c} {{}} {2:p}", 'a', true, static_cast<void *>(nullptr));
    fmt::memory_buffer buffer;
    fmt::format_to(std::back_inserter(buffer), "{:+08d}", 5);
    return fmt::format("{} {:p} {:%H:%M} {}", items, Point{1, 2}, std::chrono::seconds(61),
                       fmt::join(items, ", ")) +
           fmt::format("{who}", "who"_a = name);
}

template <class Format, class... Args>
consteval bool gives(std::string_view expected, Format format, Args... args) {
    std::array<char, 64> text{};
    return std::string_view(text.data(), fmt::format_to(text.data(), format, args...)) == expected;
}

static_assert(gives("42 true x", FMT_COMPILE("{} {} {}"), 42, true, 'x'));
static_assert(gives("b-12 {}", FMT_COMPILE("{1}{0} {{}}"), -12L, 'b'));
#ifdef WRONG
std::string mistake() { return fmt::format("{:d}", "not a number"); }
#endif

# Failures inside the standard library, and library values in notes.
. "$(dirname "$0")/harness.sh"

cat >misuse.cpp <<'SOURCE'
#include <algorithm>
#include <array>
#include <tuple>
struct Point { int x; };
constexpr bool sorts(std::array<Point, 2> points) {
    return std::sort(points.begin(), points.end()), true;
}
static_assert(sorts({}));
int third(std::tuple<int> one) { return std::get<2>(one); }
SOURCE
run 1 misuse.cpp
errors 2
has err "misuse.cpp:6:17: error: no matching 'operator<' for operands (Point, Point)"
has err 'note: the error occurs here, in a system header'
has err 'more instantiation contexts in system headers'
has err 'misuse.cpp:9:46: error: '

cat >values.cpp <<'SOURCE'
#include <string>
#include <string_view>
#include <vector>
constexpr int digit(std::string_view text, const std::vector<int> &seen) { return seen.at(text[0]); }
static_assert(digit(std::string_view("x12").substr(1), {4, 5}));
static_assert(std::string("ab") + "c" == "abd");
static_assert(std::vector{1, 2} == std::vector{1, 3});
SOURCE
run 1 values.cpp
errors 3
has err ".at(49)', and "
has err "in call to 'digit(\"12\", {4, 5})'"
has err "the comparison evaluates to '\"abc\" == \"abd\"'"
has err "the comparison evaluates to '{1, 2} == {1, 3}'"

cat >conditions.cpp <<'SOURCE'
#include <string_view>
struct Version { int major, minor; auto operator<=>(const Version &) const = default; };
constexpr int square(int n) { return n * n; }
constexpr bool is_even(int n) { return n % 2 == 0; }
static_assert(Version{1, 3} < Version{1, 2});
static_assert(square(2) == 4 && (square(3) == 5 || !is_even(square(4))));
static_assert(std::string_view("abc").substr(1).starts_with('a'));
SOURCE
run 1 conditions.cpp
errors 3
has err "'{.major = 1, .minor = 3} < {.major = 1, .minor = 2}'"
has err "'9 == 5 || !is_even(16)'"
has err "'\"bc\".starts_with('a')'"

run 1 -include vector -e '[] { constexpr std::vector kept{1}; }'
has err 'an allocation cannot outlive constant evaluation'

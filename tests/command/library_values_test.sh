# How the standard library's values print.
. "$(dirname "$0")/harness.sh"

for header in array bitset chrono compare complex expected functional memory optional ranges span \
    string string_view tuple variant vector; do echo "#include <$header>"; done >library.cpp
cat >>library.cpp <<'SOURCE'
using namespace std::literals;
struct Node { std::string name; std::vector<Node> children; int weight; };
constexpr std::array<int, 4> squares{0, 1, 4, 9};
class Pair { int items[2] = {7, 8}; public:
    constexpr const int *begin() const { return items; } constexpr const int *end() const { return items + 2; } };
class Opaque { int item = 5; public: const int *begin() const; const int *end() const; };
constexpr int printed() { __builtin_cx_print("sizes", std::vector{1, 2}, 3); return 0; }
SOURCE
set --
: >expected
while IFS='@' read -r expression text; do
    set -- "$@" -e "$expression"
    printf '%s\n' "$text" >>expected
done <<'TABLE'
"abc"s + "\n"@"abc\n"
u"wide"sv@u"wide"
std::string_view(std::string(40, 'x')).substr(38)@"xx"
std::vector{1, 2, 3}@{1, 2, 3}
std::vector<bool>{true, false}@{true, false}
squares@{0, 1, 4, 9}
std::span(squares).last(2)@{4, 9}
squares | std::views::filter([](int n) { return n % 2; })@{1, 9}
std::views::iota(1)@{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ...}
std::tuple(1, 'a', "b"sv)@{1, 'a', "b"}
std::pair(1.5, std::vector<int>{})@{1.5, {}}
std::optional(4)@4
std::optional<int>()@std::nullopt
std::variant<int, std::string_view>("v")@"v"
std::expected<int, char>(std::unexpect, 'e')@std::unexpected('e')
std::make_unique<int>(3)@{3}
std::complex(1.0, 2.0)@{1.0, 2.0}
1 <=> 2@std::strong_ordering::less
2min + 5s@125s
std::chrono::duration<int, std::ratio<1, 30>>(3)@3[1/30]s
std::nullopt@std::nullopt
2024y / 2 / 29@{2024, 2, 29}
std::bitset<4>(5)@0b0101
Node{"root", {{"leaf", {}, 2}}, 1}@{.name = "root", .children = {{.name = "leaf", .children = {}, .weight = 2}}, .weight = 1}
Pair()@{7, 8}
Opaque()@{.item = 5}
printed()@0
TABLE
prints "$(cat expected)" library.cpp "$@"
has err '"sizes" {1, 2} 3'

prints "{'a', 'b'}" -include span -e 'std::span("ab", 2)'
prints '{1, 2, 3}' -include vector -e 'std::vector{1, 2, 3}'
prints '{"a", 2}' -std=c++17 -include string_view -include utility -e 'std::pair(std::string_view("a"), 2)'
run 0 --format=json -include vector -e 'std::vector<int>{1}'
has out '"type":"std::vector<int>"'

echo '#include <vector>
constexpr int beyond = std::vector{1, 2}.at(2);' >failure.cpp
run 1 failure.cpp
head -n 1 err >out
has out 'failure.cpp:2:15: error:'
has err 'inside the library'

printf '#include <memory>\nconstexpr std::unique_ptr<int> none;\n' >uncopied.cpp
prints nullptr uncopied.cpp -e none

// Word wrapping, edit distance, base 64 and templates with holes, on std::string.
#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

using namespace std::string_view_literals;

template <std::size_t N> struct Fixed {
    char chars[N];
    constexpr Fixed(const char (&text)[N]) { std::copy_n(text, N, chars); }
    constexpr operator std::string_view() const { return {chars, N - 1}; }
};

template <Fixed pattern, class... Words>
    requires(std::ranges::count(pattern.chars, '%') == sizeof...(Words))
constexpr void fill(std::string &out, const Words &...words) {
    out = std::string_view(pattern);
    (out.replace(out.find('%'), 1, words), ...);
}

constexpr void wrap(std::string &text, std::size_t width) {
    for (std::size_t line = 0; text.size() - line > width;) {
        auto space = text.rfind(' ', line + width);
        if (space == text.npos || space < line) text.insert(space = line + width, "\n");
        text.at(space) = '\n';
        line = space + 1;
    }
}

constexpr std::size_t distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> above(b.size() + 1), row(above);
    std::iota(above.begin(), above.end(), 0);
    for (char c : a) {
        row.front() = above.front() + 1;
        for (std::size_t j = 0; j < b.size(); ++j) row[j + 1] = std::min({row[j] + 1, above[j + 1] + 1, above[j] + (c != b[j])});
        row.swap(above);
    }
    return above.back();
}
static_assert(distance("kitten", "sitting") == 3);

constexpr void base64(std::string_view in, std::string &out) {
    constexpr auto digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"sv;
    for (; !in.empty(); in.remove_prefix(std::min<std::size_t>(3, in.size()))) {
        std::array<char, 3> group{};
        auto count = in.copy(group.data(), 3);
        int bits = group[0] << 16 | group[1] << 8 | group[2];
        for (std::size_t i = 0; i < 4; ++i) out.push_back(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

constexpr unsigned long long run(unsigned long long seed) {
    std::string text, code;
    fill<"the % brown fox jumps over % lazy %">(text, "extraordinarily quick", std::string(seed % 5 + 1, 'z'), "dogs"sv);
    std::string plain = text;
    wrap(text, 8 + seed % 9);
    std::erase(text, 'o');
    text.resize(text.size() + 2, '!');
    text.erase(text.begin() + 1, text.begin() + 3);
    text.shrink_to_fit();
    base64(text + '/' + plain.substr(4, 9), code);
    std::u32string wide(code.rbegin(), code.rend());
    for (char32_t c : wide) seed = seed * 33 + c;
    return seed + distance(text, plain) + (text <=> plain > 0) + code.ends_with('=') + plain.find_last_of("aeiou");
}

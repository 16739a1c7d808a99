// A JSON parser that builds a recursive variant, reports errors through expected, and prints back.
#include <algorithm>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

using namespace std::literals;

struct Json;
struct Member;
using Array = std::vector<Json>;
using Object = std::vector<Member>;
struct Json { std::variant<std::monostate, bool, long, std::vector<char>, Array, Object> value; };
struct Member { std::vector<char> key; Json value; };
struct Error { std::size_t at; std::string_view what; };
template <class T> using Result = std::expected<T, Error>;
template <class... Fs> struct Overloaded : Fs... { using Fs::operator()...; };

class Parser {
    std::string_view text;
    std::size_t at = 0;

    constexpr auto fail(std::string_view what) const { return std::unexpected(Error{at, what}); }
    constexpr bool eat(std::string_view word) {
        at = std::min(text.find_first_not_of(" \n\t", at), text.size());
        if (!text.substr(at).starts_with(word)) return false;
        at += word.size();
        return true;
    }
    constexpr Result<std::vector<char>> string() {
        auto end = text.find('"', at);
        if (end == text.npos) return fail("open string");
        auto inside = text.substr(at, end - at);
        at = end + 1;
        return std::vector<char>(inside.begin(), inside.end());
    }
    constexpr Result<Json> array() {
        Array items;
        while (!eat("]")) {
            if (!items.empty() && !eat(",")) return fail("comma");
            auto item = value();
            if (!item) return item;
            items.push_back(*std::move(item));
        }
        return Json{std::move(items)};
    }
    constexpr Result<Json> object() {
        Object members;
        do {
            if (!eat("\"")) return fail("key");
            auto key = string();
            if (!key || !eat(":")) return fail("colon");
            auto item = value();
            if (!item) return item;
            members.push_back({std::move(*key), std::move(*item)});
        } while (eat(","));
        if (!eat("}")) return fail("brace");
        std::ranges::sort(members, {}, &Member::key);
        return Json{std::move(members)};
    }

public:
    constexpr explicit Parser(std::string_view text) : text(text) {}
    constexpr Result<Json> value() {
        if (eat("null")) return Json{};
        if (eat("true")) return Json{true};
        if (eat("false")) return Json{false};
        if (eat("[")) return array();
        if (eat("{")) return object();
        if (eat("\"")) {
            auto chars = string();
            if (!chars) return std::unexpected(chars.error());
            return Json{*chars};
        }
        long n = 0;
        auto start = at;
        for (; at < text.size() && "0123456789"sv.contains(text[at]); ++at) n = n * 10 + text[at] - '0';
        if (at == start) return fail("value");
        return Json{n};
    }
};

constexpr void print(const Json &json, std::string &out) {
    std::visit(Overloaded{
        [&](std::monostate) { out += "null"; },
        [&](bool b) { out += b ? "true" : "false"; },
        [&](long n) { auto at = out.size(); do out.insert(at, 1, char('0' + n % 10)); while (n /= 10); },
        [&](const std::vector<char> &s) { out.append(1, '"').append(s.begin(), s.end()).push_back('"'); },
        [&](const Array &items) { out += '['; for (auto &item : items) print(item, out), out += ','; out += ']'; },
        [&](const Object &members) {
            for (auto &[key, value] : members) out.append(key.data(), key.size()) += '=', print(value, out);
        }}, json.value);
}

constexpr unsigned long long run(unsigned long long seed) {
    constexpr auto document = R"({"zeta": [1, 22, [333, null]], "alpha": {"on": true, "name": "x y"}})"sv;
    for (auto length : {document.size(), std::size_t(seed % document.size())}) {
        std::string out;
        if (auto json = Parser(document.substr(0, length)).value()) print(*json, out);
        else out.assign(json.error().what).append(json.error().at, '.');
        for (char c : out) seed = seed * 131 + c;
    }
    return seed;
}

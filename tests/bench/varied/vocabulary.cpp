// std::optional, pair, tuple, <bit> and string_view: N records looked up and merged.
#ifndef N
#define N 2600
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

constexpr std::optional<int> parse(std::string_view digits) {
  int value = 0;
  for (char digit : digits) {
    if (digit < '0' || digit > '9') return std::nullopt;
    value = 10 * value + (digit - '0');
  }
  return value;
}

constexpr std::pair<std::string_view, std::string_view> split(std::string_view text) {
  auto comma = std::min(text.find(','), text.size());
  return {text.substr(0, comma), text.substr(std::min(comma + 1, text.size()))};
}

constexpr unsigned long long run(unsigned long long seed) {
  constexpr std::string_view line = "417,x9,88,1205,7,3a,640,99";
  std::array<std::pair<int, int>, 64> table{};
  for (int key = 0; auto& entry : table) entry = {key += 20, 0};
  std::array<bool, 256> seen{};
  std::tuple<int, int, std::uint64_t> best{};
  for (int round = 0; round < N; ++round) {
    std::string_view rest = line.substr(seed % 5);
    for (int field = 0; field < 3; ++field) {
      auto [first, others] = split(rest);
      rest = others;
      int key = parse(first).value_or(round % 1000);
      auto entry = std::lower_bound(table.begin(), table.end(), std::pair(key, 0));
      seen[key % 256] ^= true;
      best = std::max(best, std::tuple(++entry->second % 50, key, std::uint64_t{seed}));
      seed = std::rotl(seed, 9) * 1099511628211ULL + std::popcount(seed) + seen[round % 256];
    }
  }
  return seed + std::get<2>(best) + std::ranges::count(seen, true);
}

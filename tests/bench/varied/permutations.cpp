// Arrays, spans and the algorithms that rearrange them.
#ifndef N
#define N 5
#endif
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

constexpr int flips(std::array<int, 6> stack) {
  int count = 0;
  for (; stack.front(); ++count) std::ranges::reverse(std::span(stack).first(stack.front() + 1));
  return count;
}

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    std::array<int, 6> order;
    std::iota(order.begin(), order.end(), 0);
    std::array<unsigned, 720> scores{};
    auto out = scores.begin();
    do *out++ = flips(order) * std::popcount(next(seed));
    while (std::next_permutation(order.begin(), order.end()));
    std::rotate(scores.begin(), scores.begin() + 100, scores.end());
    std::nth_element(scores.begin(), scores.begin() + 360, scores.end());
    sum = std::rotl(sum, 9) + scores[360] + std::ranges::count_if(scores, [](unsigned s) { return s & 1; });
  }
  return sum;
}

// Nested vectors, pairs and the heap algorithms.
#ifndef N
#define N 6
#endif
#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <vector>

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    std::vector<std::vector<std::pair<int, int>>> edges(150);
    for (auto& list : edges)
      for (int i = 0; i < 4; ++i) {
        int to = int(next(seed) % edges.size());
        list.emplace_back(to, int(next(seed) % 50));
      }
    std::vector<int> best(edges.size(), 1 << 30);
    std::vector<std::tuple<int, int>> heap{{0, 0}};
    while (!heap.empty()) {
      std::pop_heap(heap.begin(), heap.end(), std::greater<>{});
      auto [distance, node] = heap.back();
      heap.pop_back();
      if (distance >= best[node]) continue;
      best[node] = distance;
      for (auto [to, weight] : edges[node]) {
        heap.emplace_back(distance + weight, to);
        std::push_heap(heap.begin(), heap.end(), std::greater<>{});
      }
    }
    sum = std::accumulate(best.begin(), best.end(), sum * 31);
  }
  return sum;
}

// Vectors of strings, copied, compared and sorted: counts the words of N texts.
#ifndef N
#define N 30
#endif

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

struct Entry {
  std::string word;
  int count;
};

constexpr unsigned long long run(unsigned long long seed) {
  std::uint64_t sum = seed;
  for (int round = 0; round < N; ++round) {
    std::vector<Entry> entries;
    entries.reserve(16);
    for (int i = 0; i < 60; ++i) {
      // Too long for the small-string buffer, which the peers do not accept in libstdc++ 12.
      std::string word = "a-rather-long-word-";
      seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
      word.push_back(static_cast<char>('a' + (seed >> 60)));
      auto found = std::find_if(entries.begin(), entries.end(),
                                [&](const Entry& entry) { return entry.word == word; });
      if (found == entries.end())
        entries.emplace_back(word, 1);
      else
        ++found->count;
    }
    std::vector<int> order(entries.size(), 0);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](int a, int b) { return entries[a].word < entries[b].word; });
    sum = std::accumulate(order.begin(), order.end(), sum, [&](std::uint64_t h, int index) {
      return (h ^ entries[index].count) * 1099511628211ULL;
    });
  }
  return sum;
}

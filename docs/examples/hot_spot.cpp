#include <algorithm>
#include <vector>

constexpr bool contains(std::vector<int> seen, int value) {
    return std::find(seen.begin(), seen.end(), value) != seen.end();
}

constexpr int count_distinct_squares(int modulus) {
    std::vector<int> seen;
    for (int i = 0; i < modulus; ++i) {
        int square = i * i % modulus;
        if (!contains(seen, square)) seen.push_back(square);
    }
    return seen.size();
}

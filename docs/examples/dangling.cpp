#include <vector>

constexpr int double_the_first(std::vector<int> &numbers) {
    int *first = &numbers[0];
    numbers.push_back(0);
    return *first * 2;
}

constexpr int answer() {
    std::vector<int> numbers{21, 4};
    return double_the_first(numbers);
}

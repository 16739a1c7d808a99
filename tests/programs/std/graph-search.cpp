// Shortest paths, a spanning tree and a tour, on nested vectors with the heap and set algorithms.
#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>

struct Edge { int to, weight; };
using Graph = std::vector<std::vector<Edge>>;

constexpr std::vector<std::optional<int>> distances(const Graph &graph, int source) {
    std::vector<std::optional<int>> best(graph.size());
    std::vector<std::pair<int, int>> queue{{0, source}};
    while (!queue.empty()) {
        std::ranges::pop_heap(queue, std::greater{});
        auto [cost, node] = queue.back();
        queue.pop_back();
        if (best[node]) continue;
        best[node].emplace(cost);
        for (auto [to, weight] : graph[node]) {
            queue.emplace_back(cost + weight, to);
            std::push_heap(queue.begin(), queue.end(), std::greater<>());
        }
    }
    return best;
}

constexpr int spanning_weight(const Graph &graph) {
    std::vector<std::tuple<int, int, int>> edges;
    for (int from = 0; from < std::ssize(graph); ++from)
        for (auto &edge : graph[from]) edges.emplace_back(edge.weight, from, edge.to);
    std::sort(edges.begin(), edges.end());
    std::vector<int> parent(graph.size());
    std::iota(parent.begin(), parent.end(), 0);
    auto root = [&](auto &self, int n) -> int { return parent[n] == n ? n : parent[n] = self(self, parent[n]); };
    int total = 0;
    for (auto [weight, a, b] : edges) {
        std::tie(a, b) = std::pair(root(root, a), root(root, b));
        if (a != b) parent[a] = b, total += weight;
    }
    return total;
}

constexpr std::vector<int> reachable(const Graph &graph, int source, int budget) {
    std::vector<bool> near;
    for (auto &d : distances(graph, source)) near.push_back(d && d <= budget);
    std::vector<int> nodes;
    for (auto at = near.begin(); (at = std::find(at, near.end(), true)) != near.end(); ++at) nodes.push_back(at - near.begin());
    return nodes;
}

constexpr unsigned long long run(unsigned long long seed) {
    auto random = [&](int n) { return int((seed = seed * 6364136223846793005u + 1) >> 33) % n; };
    Graph graph(12);
    for (auto &edges : graph) std::generate_n(std::back_inserter(edges), 3, [&] { return Edge{random(12), random(20) + 1}; });
    std::vector<int> common, tour{0, 1, 2, 3};
    std::ranges::set_intersection(reachable(graph, 0, 25), reachable(graph, 5, 25), std::inserter(common, common.end()));
    std::partial_sum(common.begin(), common.end(), common.begin());
    int shortest = std::numeric_limits<int>::max();
    do shortest = std::min(shortest, std::transform_reduce(tour.begin(), tour.end() - 1, tour.begin() + 1, 0, std::plus{},
                                                           [&](int a, int b) { return distances(graph, a)[b].value_or(99); }));
    while (std::next_permutation(tour.begin() + 1, tour.end()));
    std::ranges::nth_element(graph[0], graph[0].begin() + 1, {}, &Edge::weight);
    return std::accumulate(common.begin(), common.end(), seed) + shortest * 1000 + spanning_weight(graph) + graph[0][1].weight;
}

// Small structs by value: a binary heap and shortest paths.
#ifndef N
#define N 12
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Item {
  long distance;
  int node;
  constexpr bool operator<(const Item& other) const {
    return distance != other.distance ? distance < other.distance : node < other.node;
  }
};
template <class T> constexpr void swap(T& a, T& b) {
  T saved = a;
  a = b;
  b = saved;
}
template <class T, int Capacity> struct Heap {
  T items[Capacity]{};
  int size = 0;
  constexpr void push(T item) {
    int at = size++;
    items[at] = item;
    for (; at && items[at] < items[(at - 1) / 2]; at = (at - 1) / 2) swap(items[at], items[(at - 1) / 2]);
  }
  constexpr T pop() {
    T top = items[0];
    items[0] = items[--size];
    for (int at = 0, child; (child = 2 * at + 1) < size; at = child) {
      if (child + 1 < size && items[child + 1] < items[child]) ++child;
      if (!(items[child] < items[at])) break;
      swap(items[child], items[at]);
    }
    return top;
  }
};
struct Edge { int to, weight; };

constexpr u64 run(u64 seed) {
  constexpr int nodes = 1000, degree = 5;
  Edge edges[nodes][degree];
  for (auto& list : edges)
    for (Edge& edge : list) edge = {int(next(seed) % nodes), int(next(seed) % 100)};
  u64 sum = 0;
  for (int start = 0; start < N; ++start) {
    long best[nodes];
    for (long& distance : best) distance = 1L << 60;
    Heap<Item, nodes * degree> heap;
    heap.push({best[start % nodes] = 0, start % nodes});
    while (heap.size) {
      auto [distance, node] = heap.pop();
      if (distance > best[node]) continue;
      sum = sum * 7 + distance;
      for (auto [to, weight] : edges[node])
        if (distance + weight < best[to]) heap.push({best[to] = distance + weight, to});
    }
  }
  return sum;
}

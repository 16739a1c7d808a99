// Templates written by hand, with iterators, lambdas and moves: N shortest-path searches on a grid.
#ifndef N
#define N 24
#endif

using u64 = unsigned long long;

template <class T>
constexpr T&& move(T& value) { return static_cast<T&&>(value); }

template <class T>
constexpr void swap(T& a, T& b) {
  T saved = move(a);
  a = move(b);
  b = move(saved);
}

template <class T>
class Vector {
public:
  struct Iterator {
    T* at;
    constexpr T& operator*() const { return *at; }
    constexpr Iterator& operator++() { return ++at, *this; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr Vector() = default;
  Vector(const Vector&) = delete;
  constexpr ~Vector() { delete[] items_; }

  constexpr void push(T item) {
    if (size_ == capacity_) grow();
    items_[size_++] = move(item);
  }
  constexpr T pop() { return move(items_[--size_]); }
  constexpr T& operator[](int index) { return items_[index]; }
  constexpr int size() const { return size_; }
  constexpr Iterator begin() { return {items_}; }
  constexpr Iterator end() { return {items_ + size_}; }

private:
  constexpr void grow() {
    T* larger = new T[capacity_ = 2 * capacity_ + 2];
    for (int i = 0; i < size_; ++i) larger[i] = move(items_[i]);
    delete[] items_;
    items_ = larger;
  }

  T* items_ = nullptr;
  int size_ = 0, capacity_ = 0;
};

template <class T, class Less>
struct Heap {
  Less less;
  Vector<T> items = {};

  constexpr void push(T item) {
    items.push(item);
    for (int at = items.size() - 1; at && less(items[at], items[(at - 1) / 2]); at = (at - 1) / 2)
      swap(items[at], items[(at - 1) / 2]);
  }

  constexpr T pop() {
    swap(items[0], items[items.size() - 1]);
    T least = items.pop();
    for (int at = 0, child; (child = 2 * at + 1) < items.size(); at = child) {
      if (child + 1 < items.size() && less(items[child + 1], items[child])) ++child;
      if (!less(items[child], items[at])) break;
      swap(items[at], items[child]);
    }
    return least;
  }
};

struct Edge {
  int to, cost;
};

constexpr int side = 20;

constexpr unsigned long long run(unsigned long long seed) {
  u64 sum = seed;
  auto random = [&](int bound) { return int((seed = seed * 6364136223846793005ULL + 1) >> 40) % bound; };
  auto is_nearer = [](const Edge& a, const Edge& b) { return a.cost < b.cost; };
  for (int round = 0; round < N; ++round) {
    Vector<Edge> edges[side * side];
    Vector<int> distance;
    for (int at = 0; at < side * side; ++at) {
      distance.push(-1);
      const int neighbours[] = {at - side, at - 1, at + 1, at + side};
      for (int to : neighbours)
        if (to >= 0 && to < side * side) edges[at].push({to, 1 + random(9)});
    }
    Heap<Edge, decltype(is_nearer)> frontier{is_nearer};
    for (frontier.push({0, 0}); frontier.items.size();) {
      auto [at, cost] = frontier.pop();
      if (distance[at] >= 0) continue;
      distance[at] = cost;
      for (const Edge& edge : edges[at])
        if (distance[edge.to] < 0) frontier.push({edge.to, cost + edge.cost});
    }
    for (int cost : distance) sum = (sum ^ cost) * 1099511628211ULL;
  }
  return sum;
}

// Two-dimensional arrays of bool: Life on a torus.
#ifndef N
#define N 40
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Board {
  static constexpr int size = 32;
  bool cell[size][size] = {};
  constexpr int neighbours(int y, int x) const {
    int count = 0;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        if (dx || dy) count += cell[(y + dy + size) % size][(x + dx + size) % size];
    return count;
  }
  constexpr Board step() const {
    Board out;
    for (int y = 0; y < size; ++y)
      for (int x = 0; x < size; ++x) {
        int n = neighbours(y, x);
        out.cell[y][x] = n == 3 || (n == 2 && cell[y][x]);
      }
    return out;
  }
};

constexpr u64 run(u64 seed) {
  Board board;
  for (auto& row : board.cell)
    for (bool& cell : row) cell = next(seed) % 3 == 0;
  u64 sum = 0;
  for (int i = 0; i < N; ++i) {
    board = board.step();
    for (const auto& row : board.cell)
      for (bool cell : row) sum = sum * 3 + cell;
  }
  return sum;
}

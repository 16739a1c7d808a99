// Backtracking over a two-dimensional array with bit masks.
typedef unsigned long long u64;
typedef char Grid[9][9];
static constexpr char puzzle[] =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

static constexpr unsigned candidates(const char (*grid)[9], int row, int column) {
    unsigned used = 0;
    for (int i = 0; i < 9; i++) {
        used |= 1u << grid[row][i];
        used |= 1u << *(*(grid + i) + column);
        used |= 1u << grid[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3];
    }
    return ~used & 01776;
}

static constexpr bool solve(Grid &grid, unsigned *guesses) {
    char *best = 0;
    unsigned best_mask = 0;
    int fewest = 10;
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) {
            if (grid[r][c]) continue;
            unsigned mask = candidates(grid, r, c);
            if (__builtin_popcount(mask) < fewest) {
                fewest = __builtin_popcount(mask);
                best = &grid[r][c];
                best_mask = mask;
            }
        }
    }
    if (!best) return true;
    for (; best_mask; best_mask &= best_mask - 1) {
        *best = (char)__builtin_ctz(best_mask);
        ++*guesses;
        if (solve(grid, guesses)) return true;
    }
    *best = 0;
    return false;
}

constexpr u64 run(u64 seed) {
    Grid grid;
    for (unsigned i = 0; i < sizeof puzzle - 1; i++) {
        char digit = i[puzzle];
        bool is_hidden = digit == '.' || i == seed % 81;
        grid[i / 9][i % 9] = is_hidden ? 0 : (digit - '1' + seed) % 9 + 1;
    }
    unsigned guesses = 0;
    u64 hash = solve(grid, &guesses);
    for (auto &row : grid)
        for (char cell : row)
            hash = hash * 11 + cell;
    return hash + guesses;
}

// Whole-object copies of nested arrays, and a cycle finder.
using u64 = unsigned long long;

struct Row {
    bool cells[10];
    friend constexpr bool operator==(const Row &, const Row &) = default;
};

struct World {
    enum { size = 10 };

    Row rows[size];

    constexpr bool &at(int x, int y) { return rows[(y + size) % size].cells[(x + size) % size]; }

    constexpr bool at(int x, int y) const { return const_cast<World *>(this)->at(x, y); }

    constexpr bool operator==(const World &) const = default;

    constexpr int neighbours(int x, int y) const {
        constexpr struct {
            signed char dx, dy;
        } around[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};

        int count = 0;
        for (auto [dx, dy] : around)
            count += at(x + dx, y + dy);
        return count;
    }

    constexpr World next() const {
        World result;
        for (int y = 0; y < size; ++y)
            for (int x = 0; x < size; ++x) {
                const int n = neighbours(x, y);
                result.at(x, y) = n == 3 || (n == 2 && at(x, y));
            }
        return result;
    }
};

constexpr World sow(u64 seed) {
    World world{};
    for (int i = 0; i < 35; ++i) {
        seed += 0x9e3779b97f4a7c15;
        u64 z = (seed ^ seed >> 30) * 0x94d049bb133111eb;
        world.at(int(z >> 40 & 15), int(z >> 50 & 15)) = true;
    }
    return world;
}

constexpr u64 run(u64 seed) {
    World slow = sow(seed), fast = slow.next();
    int generation = 0;
    while (slow != fast && generation < 8) {
        slow = slow.next();
        fast = fast.next().next();
        ++generation;
    }
    u64 hash = generation;
    for (const Row &row : fast.rows)
        for (bool cell : row.cells)
            hash = hash * 3 + cell;
    return hash;
}

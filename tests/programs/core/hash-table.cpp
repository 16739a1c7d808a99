// Open addressing with tombstones, rehashing into fresh storage.
using u64 = unsigned long long;

class Table {
    enum class Mark : char { free, used, erased };

    struct Slot {
        Mark mark = Mark::free;

        union {
            struct {
                u64 key;
                int value;
            } entry;
        };

        constexpr Slot() {}
    };

    Slot *slots = new Slot[4];
    unsigned mask = 3, load = 0;

    constexpr Slot *probe(u64 key) const {
        Slot *spare = nullptr;
        for (unsigned at = unsigned(key * 0x9e3779b97f4a7c15 >> 40), step = 0;; at += ++step) {
            Slot *slot = slots + (at & mask);
            if (slot->mark == Mark::free) return spare ? spare : slot;
            if (slot->mark == Mark::erased)
                spare = spare ? spare : slot;
            else if (slot->entry.key == key)
                return slot;
        }
    }

    constexpr void rehash() {
        Slot *old = slots, *old_end = slots + mask + 1;
        slots = new Slot[(mask = mask * 2 + 1) + 1];
        load = 0;
        for (Slot *slot = old; slot != old_end; ++slot)
            if (slot->mark == Mark::used) {
                *probe(slot->entry.key) = *slot;
                ++load;
            }
        delete[] old;
    }

public:
    constexpr ~Table() { delete[] slots; }

    constexpr int &operator[](u64 key) {
        if (2 * load > mask) rehash();
        Slot &slot = *probe(key);
        if (slot.mark != Mark::used) {
            load += slot.mark == Mark::free;
            slot.mark = Mark::used;
            slot.entry = {key, 0};
        }
        return slot.entry.value;
    }

    constexpr int take(u64 key) {
        Slot *slot = probe(key);
        if (slot->mark != Mark::used) return -1;
        slot->mark = Mark::erased;
        return slot->entry.value;
    }
};

constexpr u64 run(u64 seed) {
    Table table;
    u64 hash = 0;
    for (int i = 0; i < 500; ++i) {
        seed = seed * 22695477 + 1;
        if (u64 key = seed >> 16 & 127; i % 3)
            table[key] += i;
        else
            hash = hash * 17 + table.take(key);
    }
    return hash;
}

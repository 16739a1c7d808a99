// An intrusive circular list, with downcasts from its links.
using u64 = unsigned long long;

struct Link {
    Link *previous = this, *next = this;
    constexpr Link() = default;
    Link(const Link &) = delete;

    constexpr void unlink() {
        previous->next = next;
        next->previous = previous;
        previous = next = this;
    }

    constexpr void insert_after(Link &other) {
        unlink();
        previous = &other;
        next = other.next;
        next->previous = other.next = this;
    }
};

struct Payload {
    int key = -1;
    u64 value = 0;
};

struct Entry : Payload, Link {};

class Cache {
    Link head;
    Entry entries[6];

public:
    unsigned hits = 0, misses = 0;

    struct Iterator {
        Link *link;

        constexpr Entry &operator*() const { return static_cast<Entry &>(*link); }

        constexpr Entry *operator->() const { return &**this; }

        constexpr void operator++() { link = link->next; }

        constexpr bool operator==(const Link *end) const { return link == end; }
    };

    constexpr Cache() {
        for (Link &entry : entries)
            entry.insert_after(head);
    }

    constexpr Iterator begin() { return {head.next}; }

    constexpr const Link *end() const { return &head; }

    constexpr u64 &operator[](int key) {
        for (Entry &entry : *this)
            if (entry.key == key) {
                ++hits;
                entry.insert_after(head);
                return entry.value;
            }
        ++misses;
        Iterator oldest{head.previous};
        static_cast<Payload &>(*oldest) = {key, 0};
        oldest->insert_after(head);
        return begin()->value;
    }
};

constexpr u64 run(u64 seed) {
    Cache cache;
    for (int i = 0; i < 200; ++i) {
        seed = seed * 48271 % 2147483647;
        cache[seed % 9] += i;
    }
    u64 hash = cache.hits * 1000 + cache.misses;
    for (const Payload &payload : cache)
        hash = hash * 257 + payload.key + payload.value;
    return hash;
}

#include "support/map.h"

enum { INITIAL_CAPACITY = 4 };

static bool exceeds_load_factor(uint32_t count, uint32_t capacity) {
    return ((uint64_t)count + 1) * 4 > (uint64_t)capacity * 3;
}

static uint32_t double_capacity(Arena *arena, uint32_t capacity) {
    if (capacity > UINT32_MAX / 2) memory_exhausted(arena->memory);
    return capacity ? 2 * capacity : INITIAL_CAPACITY;
}

static MapEntry *find_map_entry(const Map *map, const void *key) {
    uint32_t mask = map->capacity - 1;
    uint32_t index = hash_pointer(0, key) & mask;
    while (map->entries[index].key && map->entries[index].key != key) index = (index + 1) & mask;
    return &map->entries[index];
}

void *map_get(const Map *map, const void *key) {
    return map->capacity ? find_map_entry(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, const void *key, void *value) {
    if (exceeds_load_factor(map->count, map->capacity)) {
        Map grown = {.count = map->count, .capacity = double_capacity(arena, map->capacity)};
        grown.entries = ARENA_ARRAY(arena, MapEntry, grown.capacity);
        for (uint32_t i = 0; i < map->capacity; ++i)
            if (map->entries[i].key) *find_map_entry(&grown, map->entries[i].key) = map->entries[i];
        arena_discard(arena, map->entries, map->capacity * sizeof *map->entries);
        *map = grown;
    }
    MapEntry *entry = find_map_entry(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}

static void insert_set_entry(HashSet *set, HashSetEntry entry) {
    uint32_t mask = set->capacity - 1;
    uint32_t index = entry.hash & mask;
    while (set->entries[index].item) index = (index + 1) & mask;
    set->entries[index] = entry;
    ++set->count;
}

void hash_set_add(Arena *arena, HashSet *set, uint64_t hash, void *item) {
    if (exceeds_load_factor(set->count, set->capacity)) {
        HashSet grown = {.capacity = double_capacity(arena, set->capacity)};
        grown.entries = ARENA_ARRAY(arena, HashSetEntry, grown.capacity);
        for (uint32_t i = 0; i < set->capacity; ++i)
            if (set->entries[i].item) insert_set_entry(&grown, set->entries[i]);
        arena_discard(arena, set->entries, set->capacity * sizeof *set->entries);
        *set = grown;
    }
    insert_set_entry(set, (HashSetEntry){hash, item});
}

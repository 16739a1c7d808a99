/* map.h: hash tables of pointers.
 *
 * A Map is keyed by pointer identity. A HashSet is keyed by an item's contents, for uniquing and
 * caches; the caller supplies the hash and the comparison. A zero-initialized table is empty,
 * storage belongs to the Arena passed to each insertion, and entries are never removed. Iteration
 * order depends on addresses, so no output may depend on it. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/memory.h"

#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) {
    return hash_mix(hash, (uintptr_t)pointer);
}

static inline uint64_t hash_word_at(uint64_t hash, const unsigned char *at, size_t size) {
    uint64_t word = 0;
    memcpy(&word, at, size);
    return hash_mix(hash, word);
}

/* The last word overlaps the previous ones, which avoids a byte-by-byte tail loop. */
static inline uint64_t hash_bytes(const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    if (size < 4)
        return size ? hash_mix(size, (uint64_t)at[0] << 24 | at[size / 2] << 16 | at[size - 1] << 8)
                    : 0;
    if (size < 8) return hash_word_at(hash_word_at(size, at, 4), at + size - 4, 4);
    uint64_t hash = size;
    for (size_t done = 0; done + 8 < size; done += 8) hash = hash_word_at(hash, at + done, 8);
    return hash_word_at(hash, at + size - 8, 8);
}

typedef struct MapEntry {
    const void *key; /* NULL in an unused entry */
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

/* Returns NULL if `key` is absent. */
void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, void *value);

typedef struct HashSetEntry {
    uint64_t hash;
    void *item; /* NULL in an unused entry */
} HashSetEntry;

typedef struct HashSet {
    HashSetEntry *entries;
    uint32_t count, capacity;
} HashSet;

typedef bool HashSetMatch(const void *item, const void *key);

static inline void *hash_set_find(const HashSet *set, uint64_t hash, HashSetMatch *matches,
                                  const void *key) {
    if (!set->capacity) return NULL;
    for (uint32_t mask = set->capacity - 1, at = hash & mask;; at = (at + 1) & mask) {
        const HashSetEntry *entry = &set->entries[at];
        if (!entry->item || (entry->hash == hash && matches(entry->item, key))) return entry->item;
    }
}

/* `set` must not already contain an equal item. */
void hash_set_add(Arena *arena, HashSet *set, uint64_t hash, void *item);

#endif

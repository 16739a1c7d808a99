#include "support/vector.h"

#include <string.h>

static uint32_t next_capacity(Memory *memory, uint32_t capacity, size_t needed) {
    size_t doubled = capacity ? 2 * (size_t)capacity : 4;
    if (needed > UINT32_MAX) memory_exhausted(memory);
    return (uint32_t)(doubled < needed || doubled > UINT32_MAX ? needed : doubled);
}

void *vec_grow_in_arena(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size) {
    uint32_t grown = next_capacity(arena->memory, *capacity, needed);
    void *moved = arena_alloc(arena, grown * size);
    if (*capacity) memcpy(moved, items, *capacity * size);
    *capacity = grown;
    return moved;
}

void *vec_grow_in_memory(Memory *memory, void *items, uint32_t *capacity, size_t needed,
                         size_t size) {
    uint32_t grown = next_capacity(memory, *capacity, needed);
    void *moved = memory_resize(memory, items, grown * size);
    *capacity = grown;
    return moved;
}

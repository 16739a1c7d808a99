#include "support/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* AddressSanitizer sees only whole chunks, so an arena poisons its unallocated bytes. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(HAS_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
enum { REDZONE_SIZE = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { REDZONE_SIZE = 0 };
#endif

struct Allocation {
    _Alignas(16) Allocation *newer;
    Allocation *older;
    size_t size; /* includes this header */
};

struct ArenaChunk {
    _Alignas(16) ArenaChunk *previous;
    char *end;
    bool is_pooled;
};

enum { INITIAL_CHUNK_SIZE = 2048, MAX_CHUNK_SIZE = 256 * 1024 };
enum { POOL_THRESHOLD = 1 << 20, HUGE_PAGE_SIZE = 2 << 20, POOL_GROWTH = 8 * HUGE_PAGE_SIZE };

_Noreturn void memory_exhausted(Memory *memory) { longjmp(*memory->escape, 1); }

static size_t add_header_size(Memory *memory, size_t size) {
    if (size > SIZE_MAX / 2) memory_exhausted(memory);
    return size + sizeof(Allocation);
}

static void *track_allocation(Memory *memory, Allocation *allocation, size_t size) {
    if (!allocation) memory_exhausted(memory);
    *allocation = (Allocation){.older = memory->newest, .size = size};
    if (memory->newest) memory->newest->newer = allocation;
    memory->newest = allocation;
    return allocation + 1;
}

static Allocation *reallocate(const Memory *memory, Allocation *allocation, size_t size) {
    if (!memory->hook) return realloc(allocation, size);
    return memory->hook(memory->user, allocation, allocation ? allocation->size : 0, size);
}

void *memory_alloc(Memory *memory, size_t size) {
    if (memory->hook) return memset(memory_resize(memory, NULL, size), 0, size);
    size_t total = add_header_size(memory, size);
    return track_allocation(memory, calloc(1, total), total);
}

void *memory_resize(Memory *memory, void *block, size_t size) {
    size_t total = add_header_size(memory, size);
    if (!block) return track_allocation(memory, reallocate(memory, NULL, total), total);
    Allocation *moved = reallocate(memory, (Allocation *)block - 1, total);
    if (!moved) memory_exhausted(memory);
    moved->size = total;
    if (moved->older) moved->older->newer = moved;
    *(moved->newer ? &moved->newer->older : &memory->newest) = moved;
    return moved + 1;
}

static void release_allocation(const Memory *memory, Allocation *allocation) {
    ASAN_UNPOISON_MEMORY_REGION(allocation, memory->hook ? allocation->size : 0);
    if (memory->hook)
        memory->hook(memory->user, allocation, allocation->size, 0);
    else
        free(allocation);
}

void memory_free(Memory *memory, void *block) {
    if (!block) return;
    Allocation *allocation = (Allocation *)block - 1;
    if (allocation->older) allocation->older->newer = allocation->newer;
    *(allocation->newer ? &allocation->newer->older : &memory->newest) = allocation->older;
    release_allocation(memory, allocation);
}

void memory_free_all(Memory *memory) {
    while (memory->newest) {
        Allocation *allocation = memory->newest;
        memory->newest = allocation->older;
        release_allocation(memory, allocation);
    }
}

/* Page faults on small pages would take a third of the time spent reading real headers. */
static ArenaChunk *acquire_pooled_chunk(Memory *memory) {
    ChunkPool *pool = &memory->pool;
    ArenaChunk *chunk = pool->spare;
    if (chunk) {
        pool->spare = chunk->previous;
        return chunk;
    }
    if (pool->next == pool->end) {
        char *block = memory_resize(memory, NULL, POOL_GROWTH + HUGE_PAGE_SIZE);
        pool->next = block + (-(uintptr_t)block & (HUGE_PAGE_SIZE - 1));
        pool->end = pool->next + POOL_GROWTH;
        madvise(pool->next, POOL_GROWTH, MADV_HUGEPAGE);
    }
    chunk = (ArenaChunk *)pool->next;
    pool->next += MAX_CHUNK_SIZE;
    return chunk;
}

static COLD void add_chunk(Arena *arena, size_t needed) {
    Memory *memory = arena->memory;
    size_t size =
        arena->chunk ? 2 * (size_t)(arena->end - (char *)arena->chunk) : INITIAL_CHUNK_SIZE;
    if (size > MAX_CHUNK_SIZE) size = MAX_CHUNK_SIZE;
    if (needed > SIZE_MAX / 2) memory_exhausted(memory);
    if (size < needed + sizeof(ArenaChunk)) size = align_up(needed + sizeof(ArenaChunk), 16);
    bool is_pooled =
        size == MAX_CHUNK_SIZE && !memory->hook && memory->arena_bytes >= POOL_THRESHOLD;
    ArenaChunk *chunk =
        is_pooled ? acquire_pooled_chunk(memory) : memory_resize(memory, NULL, size);
    *chunk = (ArenaChunk){arena->chunk, (char *)chunk + size, is_pooled};
    memory->arena_bytes += size;
    arena->chunk = chunk;
    arena->next = (char *)(chunk + 1);
    arena->end = chunk->end;
    ASAN_POISON_MEMORY_REGION(arena->next, (size_t)(arena->end - arena->next));
}

static void release_chunk(Memory *memory, ArenaChunk *chunk) {
    memory->arena_bytes -= (size_t)(chunk->end - (char *)chunk);
    if (chunk->is_pooled) {
        chunk->previous = memory->pool.spare;
        memory->pool.spare = chunk;
    } else {
        memory_free(memory, chunk);
    }
}

/* An object's size is a multiple of its alignment, so only a multiple of 16 needs 16-byte
 * alignment. */
static char *bump_allocate(Arena *arena, size_t size) {
    size_t padding = -((uintptr_t)arena->next + REDZONE_SIZE) & (size % 16 ? 7 : 15);
    padding += REDZONE_SIZE;
    size_t available = (size_t)((uintptr_t)arena->end - (uintptr_t)arena->next);
    if (UNLIKELY(size >= available || padding > available - size)) {
        add_chunk(arena, size);
        padding = 0;
    }
    char *block = arena->next + padding;
    arena->next = block + size;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void *arena_alloc(Arena *arena, size_t size) { return memset(bump_allocate(arena, size), 0, size); }

void *arena_copy(Arena *arena, const void *data, size_t size) {
    char *copy = bump_allocate(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = bump_allocate(arena, length + 1);
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void arena_reserve(Arena *arena, size_t size) { arena->next = bump_allocate(arena, size); }

void arena_discard(const Arena *arena, void *block, size_t size) {
    if (size <= MAX_CHUNK_SIZE || arena->memory->hook) return;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)block & (page - 1);
    madvise((char *)block + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

ArenaMark arena_mark(const Arena *arena) { return (ArenaMark){arena->chunk, arena->next}; }

void arena_rewind(Arena *arena, ArenaMark mark) {
    while (arena->chunk != mark.chunk) {
        ArenaChunk *chunk = arena->chunk;
        arena->chunk = chunk->previous;
        release_chunk(arena->memory, chunk);
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->end : NULL;
    ASAN_POISON_MEMORY_REGION(arena->next, (uintptr_t)arena->end - (uintptr_t)arena->next);
}

void arena_free(Arena *arena) { arena_rewind(arena, (ArenaMark){0}); }

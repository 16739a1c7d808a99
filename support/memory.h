/* memory.h: every allocation of a context, through one allocator hook.
 *
 * A Memory tracks its allocations and can free them all at once, so nothing leaks when an operation
 * is aborted. No call returns NULL: on allocation failure it longjmps to `escape`, which each API
 * entry point sets. An Arena is a bump allocator of zeroed blocks that are freed together. */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include "support/base.h"

#include <setjmp.h>

/* As realloc; frees `block` when `new_size` is 0. */
typedef void *AllocatorHook(void *user, void *block, size_t old_size, size_t new_size);

typedef struct Allocation Allocation;
typedef struct ArenaChunk ArenaChunk;

/* Huge pages that supply the chunks of large arenas, unless the host has its own allocator.
 * Released chunks are kept in `spare` for reuse. */
typedef struct ChunkPool {
    char *next, *end;
    ArenaChunk *spare;
} ChunkPool;

typedef struct Memory {
    AllocatorHook *hook; /* NULL: libc's allocator */
    void *user;
    Allocation *newest;
    jmp_buf *escape;
    uint64_t arena_bytes; /* total size of its arenas' chunks */
    ChunkPool pool;
} Memory;

/* Returns zeroed memory. With libc's allocator, the pages of a huge block are committed only when
 * touched. */
void *memory_alloc(Memory *memory, size_t size);
/* `block` may be NULL. The added bytes are not zeroed. */
void *memory_resize(Memory *memory, void *block, size_t size);
void memory_free(Memory *memory, void *block);
void memory_free_all(Memory *memory);
_Noreturn void memory_exhausted(Memory *memory);

/* Initialize with `(Arena){.memory = memory}`. */
typedef struct Arena {
    Memory *memory;
    ArenaChunk *chunk;
    char *next, *end;
} Arena;

typedef struct ArenaMark {
    ArenaChunk *chunk;
    char *next;
} ArenaMark;

void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
/* Returns a null-terminated copy of `length` bytes of `text`. */
char *arena_string(Arena *arena, const char *text, size_t length);
/* Reserves `size` bytes of capacity, which rewinding to any later mark preserves. */
void arena_reserve(Arena *arena, size_t size);
/* Declares that `block` will not be read again, so that the pages of a large one can be
 * released. */
void arena_discard(const Arena *arena, void *block, size_t size);
ArenaMark arena_mark(const Arena *arena);
/* Frees what was allocated since `mark`. */
void arena_rewind(Arena *arena, ArenaMark mark);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (size_t)(count)))

#endif

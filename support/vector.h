/* vector.h: growable typed arrays.
 *
 * A zero-initialized VEC is empty. Every call on one vector must pass the same `owner`: an Arena,
 * which frees the storage with itself, or a Memory, to which vec_free returns it. Growth moves the
 * items. The macros evaluate `vector` more than once. */
#ifndef SUPPORT_VECTOR_H
#define SUPPORT_VECTOR_H

#include "support/memory.h"

#define VEC(T)                    \
    struct {                      \
        T *items;                 \
        uint32_t count, capacity; \
    }

void *vec_grow_in_arena(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size);
void *vec_grow_in_memory(Memory *memory, void *items, uint32_t *capacity, size_t needed,
                         size_t size);

/* Ensures a total capacity of `needed` items. */
#define vec_reserve(owner, vector, needed)                                         \
    ((size_t)(needed) > (vector)->capacity                                         \
         ? (void)((vector)->items = _Generic((owner), Arena *                      \
                                             : vec_grow_in_arena, Memory *         \
                                             : vec_grow_in_memory)(                \
                      owner, (void *)(vector)->items, &(vector)->capacity, needed, \
                      sizeof(__typeof__(*(vector)->items))))                       \
         : (void)0)

/* Evaluates the item first, so its expression may push to the same vector. */
#define vec_push(owner, vector, ...)                             \
    do {                                                         \
        __typeof__(*(vector)->items) pushed_ = (__VA_ARGS__);    \
        vec_reserve(owner, vector, (size_t)(vector)->count + 1); \
        (vector)->items[(vector)->count++] = pushed_;            \
    } while (0)

#define vec_last(vector) ((vector)->items[(vector)->count - 1])
#define vec_pop(vector) ((vector)->items[--(vector)->count])
#define vec_free(memory, vector)                                           \
    (memory_free(memory, (void *)(vector)->items), (vector)->items = NULL, \
     (void)((vector)->count = (vector)->capacity = 0))

#endif

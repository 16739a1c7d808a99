/* collection.h: lists, hash tables, string pools and output buffers. A zero-initialized collection
 * is empty. An allocation failure prints an error and exits. */
#ifndef CLI_COLLECTION_H
#define CLI_COLLECTION_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void exit_out_of_memory(void);

/* Returns `allocated`, or exits if it is NULL. */
#define CHECK_ALLOC(allocated) check_allocation((void *)(allocated))
void *check_allocation(void *allocated);

#define LIST(T)                 \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

void *list_grow(void *items, size_t *capacity, size_t size);

/* Evaluates the item first, so its expression may append to the same list. */
#define list_add(list, ...)                                                            \
    do {                                                                               \
        __typeof__(*(list)->items) added_ = (__VA_ARGS__);                             \
        if ((list)->count == (list)->capacity)                                         \
            (list)->items = (__typeof__(added_) *)list_grow(                           \
                (void *)(list)->items, &(list)->capacity, sizeof(__typeof__(added_))); \
        (list)->items[(list)->count++] = added_;                                       \
    } while (0)
#define list_last(list) ((list)->items[(list)->count - 1])
#define list_free(list) \
    (free((void *)(list)->items), (list)->items = NULL, (list)->count = (list)->capacity = 0)

/* A hash table from a pair of integers to an integer. */
typedef struct Table {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

/* Returns the value slot for the key, inserting 0 if it is absent. Valid until the next call. */
uint64_t *table_get_slot(Table *table, uint64_t first, uint64_t second);
/* As table_get_slot, with a key of `text` and `number`. */
uint64_t *table_get_string_slot(Table *table, const char *text, uint64_t number);
void table_free(Table *table);

/* A pool of strings that are freed together. */
typedef LIST(char *) StringPool;

char *string_pool_format(StringPool *strings, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void string_pool_free(StringPool *strings);

/* An open_memstream buffer. It must not be moved while it is open. */
typedef struct OutputBuffer {
    FILE *out;
    char *bytes;
    size_t length;
} OutputBuffer;

FILE *output_buffer_open(OutputBuffer *buffer);
/* Closes the stream. `bytes` is then complete, and the caller owns it. */
void output_buffer_close(OutputBuffer *buffer);
void output_buffer_discard(OutputBuffer *buffer);
/* Closes `buffer`, writes it atomically to `path`, and frees it. A `path` of NULL or "-" is
 * standard output. */
bool output_buffer_save(OutputBuffer *buffer, const char *path);

#endif

#include "cli/collection.h"

#include "cli/file.h"
#include "cli/options.h"
#include "cli/terminal.h"

#include <stdarg.h>
#include <string.h>

void exit_out_of_memory(void) {
    print_error("out of memory [limit]");
    exit(EXIT_SOURCE_ERRORS);
}

void *check_allocation(void *allocated) {
    if (!allocated) exit_out_of_memory();
    return allocated;
}

void *list_grow(void *items, size_t *capacity, size_t size) {
    *capacity = *capacity ? 2 * *capacity : 16;
    return CHECK_ALLOC(reallocarray(items, *capacity, size));
}

typedef struct TableEntry {
    uint64_t first, second, value;
    bool is_used;
} TableEntry;

static uint64_t mix_hash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static TableEntry *find_table_entry(const Table *table, uint64_t first, uint64_t second) {
    for (size_t index = mix_hash(mix_hash(0, first), second);; ++index) {
        TableEntry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->is_used || (entry->first == first && entry->second == second)) return entry;
    }
}

static void grow_table(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 64;
    table->entries = CHECK_ALLOC(calloc(table->capacity, sizeof(TableEntry)));
    for (size_t i = 0; i < old.capacity; ++i)
        if (old.entries[i].is_used)
            *find_table_entry(table, old.entries[i].first, old.entries[i].second) = old.entries[i];
    free(old.entries);
}

uint64_t *table_get_slot(Table *table, uint64_t first, uint64_t second) {
    if (2 * table->count >= table->capacity) grow_table(table);
    TableEntry *entry = find_table_entry(table, first, second);
    if (entry->is_used) return &entry->value;
    *entry = (TableEntry){first, second, 0, true};
    ++table->count;
    return &entry->value;
}

/* The key is a 128-bit hash of `text`, so accidental collisions are negligible. */
uint64_t *table_get_string_slot(Table *table, const char *text, uint64_t number) {
    uint64_t first = mix_hash(1, number), second = mix_hash(2, ~number);
    for (; *text; ++text) {
        first = mix_hash(first, (unsigned char)*text);
        second = mix_hash(second, first);
    }
    return table_get_slot(table, first, second);
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}

char *string_pool_format(StringPool *strings, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    list_add(strings, CHECK_ALLOC(text));
    return text;
}

void string_pool_free(StringPool *strings) {
    while (strings->count) free(strings->items[--strings->count]);
    list_free(strings);
}

FILE *output_buffer_open(OutputBuffer *buffer) {
    return buffer->out = CHECK_ALLOC(open_memstream(&buffer->bytes, &buffer->length));
}

void output_buffer_close(OutputBuffer *buffer) {
    if (buffer->out && fclose(buffer->out) != 0) exit_out_of_memory();
    buffer->out = NULL;
}

void output_buffer_discard(OutputBuffer *buffer) {
    output_buffer_close(buffer);
    free(buffer->bytes);
}

bool output_buffer_save(OutputBuffer *buffer, const char *path) {
    output_buffer_close(buffer);
    bool is_saved = true;
    if (path && strcmp(path, "-") != 0)
        is_saved = file_write(path, (FileContents){buffer->bytes, buffer->length});
    else
        fwrite(buffer->bytes, 1, buffer->length, stdout);
    free(buffer->bytes);
    return is_saved;
}

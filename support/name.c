#include "support/name.h"

#include <string.h>

typedef struct Spelling {
    const char *text;
    size_t length;
} Spelling;

static bool is_spelled(const void *item, const void *key) {
    const Name *name = item;
    const Spelling *spelling = key;
    return name->length == spelling->length && !memcmp(name->text, spelling->text, name->length);
}

const Name *name_intern(NameTable *table, const char *text, size_t length) {
    uint64_t hash = hash_bytes(text, length);
    Name *name = hash_set_find(&table->names, hash, is_spelled, &(Spelling){text, length});
    if (name) return name;
    name = arena_alloc(table->arena, sizeof(Name) + length + 1);
    name->id = table->names.count;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    hash_set_add(table->arena, &table->names, hash, name);
    return name;
}

const Name *name_from(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}

bool name_is(const Name *name, const char *text) { return name && !strcmp(name->text, text); }

/* name.h: interned strings. Equal text yields the same Name, which has the lifetime of its
 * table. */
#ifndef SUPPORT_NAME_H
#define SUPPORT_NAME_H

#include "support/map.h"

typedef struct Name {
    uint32_t id; /* dense and 0-based, for indexing per-name side tables */
    uint32_t length;
    char text[]; /* null-terminated */
} Name;

typedef struct NameTable {
    Arena *arena;
    HashSet names;
} NameTable;

const Name *name_intern(NameTable *table, const char *text, size_t length);
const Name *name_from(NameTable *table, const char *text);
/* Returns false if `name` is NULL. */
bool name_is(const Name *name, const char *text);

#endif

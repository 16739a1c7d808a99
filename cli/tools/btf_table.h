/* btf_table.h: the type and string tables of a BTF blob. Both are deduplicated. */
#ifndef CLI_TOOLS_BTF_TABLE_H
#define CLI_TOOLS_BTF_TABLE_H

#include "cli/collection.h"

typedef enum BtfKind {
    BTF_INT = 1,
    BTF_PTR = 2,
    BTF_ARRAY = 3,
    BTF_STRUCT = 4,
    BTF_UNION = 5,
    BTF_ENUM = 6,
    BTF_FWD = 7,
    BTF_TYPEDEF = 8,
    BTF_VOLATILE = 9,
    BTF_CONST = 10,
    BTF_RESTRICT = 11,
    BTF_FUNC_PROTO = 13,
    BTF_VAR = 14,
    BTF_FLOAT = 16,
    BTF_DECL_TAG = 17,
    BTF_TYPE_TAG = 18,
    BTF_ENUM64 = 19,
} BtfKind;

/* 0 is void. */
typedef uint32_t BtfId;

typedef struct BtfType {
    BtfKind kind;
    uint32_t name; /* offset from btf_intern_string */
    uint32_t size_or_type;
    uint32_t item_count;
    /* Kind_flag: a record with bit-fields, a signed enum, or a forward-declared union. */
    bool has_flag;
    LIST(uint32_t) words; /* kind-specific data after the common header */
} BtfType;

typedef struct BtfTable {
    LIST(BtfType) types;
    LIST(char) strings;
    Table ids, offsets;
} BtfTable;

/* Returns the offset of `text` in the string table. NULL is the empty string. */
uint32_t btf_intern_string(BtfTable *table, const char *text);
/* Takes ownership of `type.words`. */
BtfId btf_add(BtfTable *table, BtfType type);
/* Reserves an ID for a record, whose members may refer to it before btf_fill. */
BtfId btf_reserve(BtfTable *table);
void btf_fill(BtfTable *table, BtfId id, BtfType type);
void btf_table_write(FILE *out, const BtfTable *table, bool is_big_endian);
void btf_table_free(BtfTable *table);

#endif

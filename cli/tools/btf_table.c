#include "cli/tools/btf_table.h"

enum { BTF_MAGIC = 0xeb9f, BTF_VERSION = 1, HEADER_SIZE = 24, COMMON_WORDS = 3 };

uint32_t btf_intern_string(BtfTable *table, const char *text) {
    if (!table->strings.count) list_add(&table->strings, 0);
    if (!text || !*text) return 0;
    uint64_t *offset = table_get_string_slot(&table->offsets, text, 0);
    if (*offset) return (uint32_t)*offset;
    *offset = table->strings.count;
    do list_add(&table->strings, *text);
    while (*text++);
    return (uint32_t)*offset;
}

static uint32_t encode_info(const BtfType *type) {
    return (uint32_t)type->has_flag << 31 | (uint32_t)type->kind << 24 | type->item_count;
}

BtfId btf_reserve(BtfTable *table) {
    list_add(&table->types, (BtfType){0});
    return (BtfId)table->types.count;
}

void btf_fill(BtfTable *table, BtfId id, BtfType type) { table->types.items[id - 1] = type; }

/* Interns a word sequence as a trie: returns the ID of the sequence `prefix` followed by `word`. */
static uint64_t extend_sequence(Table *ids, uint64_t prefix, uint32_t word) {
    uint64_t *number = table_get_slot(ids, prefix, word);
    if (!*number) *number = ids->count;
    return *number;
}

BtfId btf_add(BtfTable *table, BtfType type) {
    uint64_t sequence = extend_sequence(&table->ids, 0, encode_info(&type));
    sequence = extend_sequence(&table->ids, extend_sequence(&table->ids, sequence, type.name),
                               type.size_or_type);
    for (size_t i = 0; i < type.words.count; ++i)
        sequence = extend_sequence(&table->ids, sequence, type.words.items[i]);
    uint64_t *id = table_get_slot(&table->ids, sequence, UINT64_MAX);
    if (*id)
        list_free(&type.words);
    else
        btf_fill(table, (BtfId)(*id = btf_reserve(table)), type);
    return (BtfId)*id;
}

static void write_integer(FILE *out, bool is_big_endian, size_t value, int size) {
    for (int i = 0; i < size; ++i)
        fputc((int)(value >> 8 * (is_big_endian ? size - 1 - i : i) & 0xff), out);
}

void btf_table_write(FILE *out, const BtfTable *table, bool is_big_endian) {
    size_t types_size = 0, strings_size = table->strings.count ? table->strings.count : 1;
    for (size_t i = 0; i < table->types.count; ++i)
        types_size += 4 * (COMMON_WORDS + table->types.items[i].words.count);
    write_integer(out, is_big_endian, BTF_MAGIC, 2);
    fputc(BTF_VERSION, out);
    fputc(0, out);
    const size_t sections[] = {HEADER_SIZE, 0, types_size, types_size, strings_size};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; ++i)
        write_integer(out, is_big_endian, sections[i], 4);
    for (size_t i = 0; i < table->types.count; ++i) {
        const BtfType *type = &table->types.items[i];
        write_integer(out, is_big_endian, type->name, 4);
        write_integer(out, is_big_endian, encode_info(type), 4);
        write_integer(out, is_big_endian, type->size_or_type, 4);
        for (size_t word = 0; word < type->words.count; ++word)
            write_integer(out, is_big_endian, type->words.items[word], 4);
    }
    fwrite(table->strings.count ? table->strings.items : "", 1, strings_size, out);
}

void btf_table_free(BtfTable *table) {
    for (size_t i = 0; i < table->types.count; ++i) list_free(&table->types.items[i].words);
    list_free(&table->types);
    list_free(&table->strings);
    table_free(&table->ids);
    table_free(&table->offsets);
}

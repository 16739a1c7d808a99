#include "support/source.h"

enum { COLUMN_BITS = 16, LINE_BITS = 27, PATH_BITS = 20 };
#define HOST_BIT ((Loc)1 << (COLUMN_BITS + LINE_BITS + PATH_BITS))

Source *source_add(SourceTable *table, const char *path, const char *text, size_t length) {
    const Source *last = table->sources.count ? vec_last(&table->sources) : NULL;
    uint32_t start = last ? last->start + last->length + 1 : 1;
    if (length >= UINT32_MAX - start) return NULL;
    Source *source = ARENA_NEW(table->arena, Source);
    *source = (Source){.path = path, .text = text, .length = (uint32_t)length, .start = start};
    vec_push(table->arena, &table->sources, source);
    return source;
}

void source_mark_line(SourceTable *table, Source *source, LineMark mark) {
    vec_push(table->arena, &source->marks, mark);
}

/* Returns NULL for NO_LOC and for a host location. */
static Source *find_source(const SourceTable *table, Loc loc) {
    if (loc == NO_LOC || (loc & HOST_BIT) || !table->sources.count) return NULL;
    uint32_t low = 0;
    for (uint32_t high = table->sources.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(table->sources.items[middle]->start <= loc ? &low : &high) = middle;
    }
    return table->sources.items[low];
}

static Loc clamp_to_bits(uint32_t value, int bits) {
    return value >> bits ? (1U << bits) - 1 : value;
}

static uint32_t extract_bits(Loc loc, int from, int bits) {
    return loc >> from & ((1U << bits) - 1);
}

Loc source_host_location(SourceTable *table, const Name *path, uint32_t line, uint32_t column) {
    uint32_t *number = map_get(&table->host_path_numbers, path);
    if (!number) {
        if (table->host_paths.count >> PATH_BITS) return NO_LOC;
        number = arena_copy(table->arena, &table->host_paths.count, sizeof *number);
        vec_push(table->arena, &table->host_paths, path);
        map_put(table->arena, &table->host_path_numbers, path, number);
    }
    return HOST_BIT | (Loc)*number << (COLUMN_BITS + LINE_BITS) |
           clamp_to_bits(line, LINE_BITS) << COLUMN_BITS | clamp_to_bits(column, COLUMN_BITS);
}

static void index_lines(SourceTable *table, Source *source) {
    const char *text = source->text;
    vec_push(table->arena, &source->line_offsets, 0);
    for (uint32_t offset = 0; offset < source->length; ++offset)
        if (text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n'))
            vec_push(table->arena, &source->line_offsets, offset + 1);
}

/* Returns the 0-based line that contains `offset`. */
static uint32_t find_physical_line(const Source *source, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = source->line_offsets.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(source->line_offsets.items[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

static const LineMark *find_line_mark(const Source *source, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = source->marks.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (source->marks.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &source->marks.items[low - 1] : NULL;
}

bool source_is_system(const SourceTable *table, Loc loc) {
    const Source *source = find_source(table, loc);
    if (!source) return false;
    const LineMark *mark = find_line_mark(source, (uint32_t)loc - source->start);
    return source->is_system || (mark && mark->is_system);
}

static uint32_t get_line_length(const Source *source, uint32_t line) {
    uint32_t start = source->line_offsets.items[line];
    bool is_last = line + 1 == source->line_offsets.count;
    uint32_t end = is_last ? source->length : source->line_offsets.items[line + 1];
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r')) --end;
    return end - start;
}

static Position get_position(SourceTable *table, Loc loc, bool applies_marks) {
    if (loc & HOST_BIT) {
        uint32_t number = extract_bits(loc, COLUMN_BITS + LINE_BITS, PATH_BITS);
        if (number >= table->host_paths.count) return (Position){0};
        return (Position){.path = table->host_paths.items[number]->text,
                          .line = extract_bits(loc, COLUMN_BITS, LINE_BITS),
                          .column = extract_bits(loc, 0, COLUMN_BITS)};
    }
    Source *source = find_source(table, loc);
    if (!source) return (Position){0};
    if (!source->line_offsets.count) index_lines(table, source);
    uint32_t offset = (uint32_t)loc - source->start;
    uint32_t line = find_physical_line(source, offset);
    uint32_t start = source->line_offsets.items[line];
    const LineMark *mark = applies_marks ? find_line_mark(source, offset) : NULL;
    return (Position){
        .path = mark ? mark->path : source->path,
        .line = mark ? mark->line + line - find_physical_line(source, mark->offset) : line + 1,
        .column = offset - start + 1,
        .line_text = source->text + start,
        .line_length = get_line_length(source, line),
    };
}

Position source_position(SourceTable *table, Loc loc) { return get_position(table, loc, true); }

Position source_get_physical_position(SourceTable *table, Loc loc) {
    return get_position(table, loc, false);
}

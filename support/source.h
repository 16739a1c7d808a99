/* source.h: source texts and locations in them.
 *
 * The texts of a context share one space of 32-bit offsets, so a token's location is one number. A
 * host-supplied location has no text, and packs its file, line and column instead. Lines and
 * columns are computed on demand. A Source has the lifetime of its table. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/name.h"
#include "support/vector.h"

typedef uint64_t Loc;
#define NO_LOC ((Loc)0)

/* A #line directive or line marker, which applies from `offset` on. */
typedef struct LineMark {
    uint32_t offset, line;
    const char *path;
    bool is_system; /* from flag 3 of a line marker */
} LineMark;

typedef struct Source {
    const char *path;
    const char *text; /* null-terminated at `length` */
    uint32_t length;
    uint32_t start; /* the location of text[0] */
    bool is_system;
    VEC(LineMark) marks;
    VEC(uint32_t) line_offsets;
} Source;

typedef struct SourceTable {
    Arena *arena;
    VEC(Source *) sources;
    VEC(const Name *) host_paths;
    Map host_path_numbers;
} SourceTable;

typedef struct Position {
    const char *path;      /* NULL for NO_LOC */
    uint32_t line;         /* 1-based */
    uint32_t column;       /* 1-based, in bytes */
    const char *line_text; /* without the line terminator; NULL for a host location */
    uint32_t line_length;
} Position;

/* `path` and `text` must outlive `table`. Returns NULL if the offset space is exhausted. */
Source *source_add(SourceTable *table, const char *path, const char *text, size_t length);
/* Records that the line at `mark.offset` in `source` is `mark.line` of `mark.path`. Offsets must be
 * added in increasing order. */
void source_mark_line(SourceTable *table, Source *source, LineMark mark);
bool source_is_system(const SourceTable *table, Loc loc);
/* Clamps `line` to 27 bits and `column` to 16 bits. */
Loc source_host_location(SourceTable *table, const Name *path, uint32_t line, uint32_t column);
/* The presumed position, [cpp.line]: with #line directives and line markers applied. */
Position source_position(SourceTable *table, Loc loc);
/* The physical position, which ignores #line directives and line markers. */
Position source_get_physical_position(SourceTable *table, Loc loc);

#endif

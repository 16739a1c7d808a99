/* source_files.h: the text of source files, and the line that a tool shows for a location.
 *
 * Under #line a location has a presumed line and a physical one. A tool that shows source text, or
 * writes a report that is read beside it, must name a line that exists and holds that code. */
#ifndef CLI_TOOLS_SOURCE_FILES_H
#define CLI_TOOLS_SOURCE_FILES_H

#include "cli/collection.h"

#include <cxeval/observe.h>

typedef struct SourceFile {
    char *path;
    char *real_path;          /* NULL if the file cannot be read */
    LIST(const char *) lines; /* without their line breaks */
    char *text;
} SourceFile;

/* Zero-initialize for an empty set. */
typedef struct SourceFiles {
    LIST(SourceFile *) list;
    Table indices; /* maps a path to its index in `list`, plus 1 */
} SourceFiles;

typedef struct SourcePosition {
    const char *path; /* NULL for no location */
    uint32_t line, column;
} SourcePosition;

/* Reads `path` on the first call. An unreadable file has no lines. `files` owns the result. */
const SourceFile *get_source_file(SourceFiles *files, const char *path);
/* NULL if there is no such line. */
const char *get_source_line(SourceFiles *files, const char *path, uint32_t line);
void free_source_files(SourceFiles *files);

SourcePosition get_presumed_position(cx_context *context, cx_location location);
SourcePosition get_physical_position(cx_context *context, cx_location location);
/* Returns the presumed position if it is a line of another readable file, or if the physical source
 * has no file. Otherwise returns the physical position. */
SourcePosition resolve_position(SourceFiles *files, cx_context *context, cx_location location);

#endif

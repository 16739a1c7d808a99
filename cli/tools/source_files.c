#include "cli/tools/source_files.h"

#include "cli/file.h"

#include <string.h>
#include <unistd.h>

static void read_lines(SourceFile *file) {
    FileContents contents = {0};
    bool is_read = is_regular_file(file->path) && access(file->path, R_OK) == 0 &&
                   file_load(file->path, 0, &contents);
    file->text = contents.bytes;
    if (!is_read) return;
    file->real_path = realpath(file->path, NULL);
    for (char *cursor = skip_byte_order_mark(contents.bytes); *cursor;) {
        list_add(&file->lines, cursor);
        char *end = cursor + strcspn(cursor, "\r\n");
        cursor = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != 0);
        *end = 0;
    }
}

const SourceFile *get_source_file(SourceFiles *files, const char *path) {
    uint64_t *index = table_get_string_slot(&files->indices, path, 0);
    if (!*index) {
        SourceFile *file = CHECK_ALLOC(calloc(1, sizeof *file));
        file->path = CHECK_ALLOC(strdup(path));
        read_lines(file);
        list_add(&files->list, file);
        *index = files->list.count;
    }
    return files->list.items[*index - 1];
}

const char *get_source_line(SourceFiles *files, const char *path, uint32_t line) {
    const SourceFile *file = get_source_file(files, path);
    return line && line <= file->lines.count ? file->lines.items[line - 1] : NULL;
}

void free_source_files(SourceFiles *files) {
    for (size_t i = 0; i < files->list.count; ++i) {
        SourceFile *file = files->list.items[i];
        list_free(&file->lines);
        free(file->text);
        free(file->real_path);
        free(file->path);
        free(file);
    }
    list_free(&files->list);
    table_free(&files->indices);
}

SourcePosition get_presumed_position(cx_context *context, cx_location location) {
    SourcePosition position = {0};
    position.path = cx_location_file(context, location, &position.line, &position.column);
    return position;
}

SourcePosition get_physical_position(cx_context *context, cx_location location) {
    SourcePosition position = {0};
    position.path = cx_location_physical_file(context, location, &position.line, &position.column);
    return position;
}

/* A relative path in a directive starts at the working directory, or else beside the directive. */
static const SourceFile *find_presumed_file(SourceFiles *files, const char *presumed_path,
                                            const char *physical_path) {
    const SourceFile *file = get_source_file(files, presumed_path);
    if (file->real_path || *presumed_path == '/') return file;
    StringPool strings = {0};
    int directory_length = (int)(basename(physical_path) - physical_path);
    file = get_source_file(files, string_pool_format(&strings, "%.*s%s", directory_length,
                                                     physical_path, presumed_path));
    string_pool_free(&strings);
    return file;
}

SourcePosition resolve_position(SourceFiles *files, cx_context *context, cx_location location) {
    SourcePosition presumed = get_presumed_position(context, location),
                   physical = get_physical_position(context, location);
    if (presumed.path == physical.path) return physical;
    const char *real_path = get_source_file(files, physical.path)->real_path;
    if (!real_path) return presumed;
    const SourceFile *file = find_presumed_file(files, presumed.path, physical.path);
    if (!get_source_line(files, file->path, presumed.line) || !file->real_path ||
        strcmp(file->real_path, real_path) == 0)
        return physical;
    presumed.path = file->path;
    return presumed;
}

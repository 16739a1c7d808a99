#include "cli/compilation_database.h"

#include "cli/json.h"
#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_entry(JsonReader *reader, CompileCommand *entry) {
    char *line = NULL;
    json_open(reader, '{');
    for (const char *key = NULL; json_has_item(reader, '}') && (key = json_read_key(reader));) {
        if (strcmp(key, "directory") == 0) {
            entry->directory = json_read_string(reader);
        } else if (strcmp(key, "file") == 0) {
            entry->file = json_read_string(reader);
        } else if (strcmp(key, "command") == 0) {
            line = json_read_string(reader);
        } else if (strcmp(key, "arguments") == 0) {
            for (json_open(reader, '['); json_has_item(reader, ']');)
                argument_vector_add(&entry->arguments, json_read_string(reader));
        } else {
            json_skip_value(reader);
        }
    }
    if (line && !entry->arguments.list.count) argument_vector_add_line(&entry->arguments, line);
    reader->has_failed |= !entry->directory || !entry->file || !entry->arguments.list.count;
    return !reader->has_failed;
}

/* Returns the length of the common prefix of the entry's real path and `source_path`, counting the
 * null terminator. */
static size_t get_common_prefix_length(const CompileCommand *entry, const char *source_path) {
    char *joined = join_path(entry->directory, entry->file);
    char *real = joined ? realpath(joined, NULL) : NULL;
    const char *path = real ? real : joined ? joined : "";
    size_t shared = 0;
    while (path[shared] == source_path[shared] && source_path[shared++]) continue;
    free(joined);
    free(real);
    return shared;
}

static bool select_best_entry(const char *path, const char *source_path, CompileCommand *command) {
    char *text = command->text.bytes;
    JsonReader reader = {skip_byte_order_mark(text)};
    size_t best = 0;
    for (json_open(&reader, '['); json_has_item(&reader, ']');) {
        CompileCommand entry = {.text = command->text};
        size_t score =
            read_entry(&reader, &entry) ? get_common_prefix_length(&entry, source_path) + 1 : 0;
        if (score > best) {
            CompileCommand previous_best = *command;
            *command = entry;
            entry = previous_best;
            best = score;
        }
        argument_vector_free(&entry.arguments);
    }
    if (reader.has_failed)
        return print_error("'%s' is not a valid compilation database: parse error at byte %zu",
                           path, (size_t)(reader.cursor - text));
    return best || print_error("'%s' contains no compile commands", path);
}

bool find_compile_command(const char *location, const char *source, CompileCommand *command) {
    *command = (CompileCommand){0};
    char *source_path = realpath(source, NULL);
    if (!source_path) return print_error("cannot read '%s': %s", source, strerror(errno));
    struct stat status;
    bool is_file = stat(location, &status) == 0 && !S_ISDIR(status.st_mode);
    char *path = is_file ? strdup(location) : join_path(location, "compile_commands.json");
    bool is_found = path && file_load(path, 0, &command->text) &&
                    select_best_entry(path, source_path, command) &&
                    argument_vector_expand(&command->arguments, command->directory);
    command->database_path = path;
    free(source_path);
    return is_found;
}

void compile_command_free(CompileCommand *command) {
    argument_vector_free(&command->arguments);
    free(command->text.bytes);
    free(command->database_path);
}

#include "cli/argument_vector.h"

#include "cli/file.h"
#include "cli/terminal.h"

#include <string.h>

/* Exceeding MAX_RESPONSE_FILES indicates a response file that includes itself. */
enum { MAX_RESPONSE_FILES = 1000, MAX_RESPONSE_FILE_SIZE = 16 << 20 };

static const char whitespace[] = " \t\r\n";

void argument_vector_add(ArgumentVector *arguments, char *argument) {
    list_add(&arguments->list, argument);
    list_add(&arguments->list, NULL);
    --arguments->list.count;
}

static size_t get_continuation_length(const char *cursor) {
    return strncmp(cursor, "\\\n", 2) == 0 ? 2 : strncmp(cursor, "\\\r\n", 3) == 0 ? 3 : 0;
}

/* Unquotes one argument in place, and returns the rest of the line. */
static char *unquote_argument(char *cursor) {
    char *out = cursor;
    for (char quote = 0; *cursor && (quote || !strchr(whitespace, *cursor)); ++cursor) {
        bool escapes = *cursor == '\\' && cursor[1] &&
                       (!quote || (quote == '"' && strchr("\"\\$`", cursor[1])));
        if (quote != '\'' && get_continuation_length(cursor))
            cursor += get_continuation_length(cursor) - 1;
        else if (escapes)
            *out++ = *++cursor;
        else if (quote ? *cursor == quote : *cursor == '"' || *cursor == '\'')
            quote ^= *cursor;
        else
            *out++ = *cursor;
    }
    cursor += *cursor != 0;
    *out = 0;
    return cursor;
}

void argument_vector_add_line(ArgumentVector *arguments, char *line) {
    while (*(line += strspn(line, whitespace))) {
        size_t skipped = get_continuation_length(line);
        if (!skipped) argument_vector_add(arguments, line);
        line = skipped ? line + skipped : unquote_argument(line);
    }
}

/* Each option in `list` starts with ",-". */
static void add_preprocessor_options(ArgumentVector *arguments, const char *list) {
    for (const char *end; *list; list = end) {
        end = strstr(list + 1, ",-");
        if (!end) end = strchr(list, 0);
        argument_vector_add(
            arguments, string_pool_format(&arguments->buffers, "-Wp%.*s", (int)(end - list), list));
    }
}

static bool add_expanded_argument(ArgumentVector *arguments, char *argument, const char *directory);

static bool add_response_file(ArgumentVector *arguments, const char *path, const char *directory) {
    if (arguments->response_files.count == MAX_RESPONSE_FILES)
        return print_error("too many response files; '%s' may include itself", path);
    string_pool_format(&arguments->response_files, "%s", path);
    FileContents text;
    bool is_read = file_load(path, MAX_RESPONSE_FILE_SIZE, &text);
    list_add(&arguments->buffers, text.bytes);
    if (!is_read) return false;
    if (text.length > MAX_RESPONSE_FILE_SIZE || strlen(text.bytes) != text.length)
        return print_error(
            "'%s' is not a valid response file: expected UTF-8 text of at most 16 MiB", path);
    ArgumentVector inner = {0};
    argument_vector_add_line(&inner, skip_byte_order_mark(text.bytes));
    for (size_t i = 0; is_read && i < inner.list.count; ++i)
        is_read = add_expanded_argument(arguments, inner.list.items[i], directory);
    argument_vector_free(&inner);
    return is_read;
}

static bool add_expanded_argument(ArgumentVector *arguments, char *argument,
                                  const char *directory) {
    if (strncmp(argument, "-Wp,-", strlen("-Wp,-")) == 0)
        return add_preprocessor_options(arguments, argument + strlen("-Wp")), true;
    if (argument[0] != '@' || !argument[1]) {
        argument_vector_add(arguments, argument);
        return true;
    }
    char *path = CHECK_ALLOC(directory ? join_path(directory, argument + 1) : strdup(argument + 1));
    bool is_read = add_response_file(arguments, path, directory);
    free(path);
    return is_read;
}

bool argument_vector_expand(ArgumentVector *arguments, const char *directory) {
    ArgumentVector original = *arguments;
    *arguments = (ArgumentVector){.buffers = original.buffers};
    if (original.list.count) argument_vector_add(arguments, original.list.items[0]);
    bool is_read = true;
    for (size_t i = 1; is_read && i < original.list.count; ++i)
        is_read = add_expanded_argument(arguments, original.list.items[i], directory);
    list_free(&original.list);
    return is_read;
}

void argument_vector_free(ArgumentVector *arguments) {
    list_free(&arguments->list);
    string_pool_free(&arguments->buffers);
    string_pool_free(&arguments->response_files);
}

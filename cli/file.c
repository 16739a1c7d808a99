#include "cli/file.h"

#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_stream(FILE *in, uint64_t limit, FileContents *contents) {
    for (size_t capacity = 1 << 16; !feof(in) && (!limit || contents->length <= limit);
         capacity *= 2) {
        char *grown = realloc(contents->bytes, capacity + 1);
        if (!grown) return false;
        contents->bytes = grown;
        size_t target_length = limit && capacity > limit ? limit + 1 : capacity;
        contents->length +=
            fread(grown + contents->length, 1, target_length - contents->length, in);
        grown[contents->length] = 0;
        if (ferror(in)) return false;
    }
    return true;
}

bool file_load(const char *path, uint64_t limit, FileContents *contents) {
    *contents = (FileContents){0};
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    bool is_read = in && read_stream(in, limit, contents);
    if (!is_read) print_error("cannot read '%s': %s", path, strerror(errno));
    if (in && in != stdin) fclose(in);
    return is_read;
}

static bool write_contents(const char *path, const char *mode, FileContents contents) {
    FILE *out = fopen(path, mode);
    if (!out) return false;
    bool is_written = fwrite(contents.bytes, 1, contents.length, out) == contents.length;
    return fclose(out) == 0 && is_written;
}

static bool replace_atomically(const char *path, FileContents contents) {
    char *temporary_path = NULL;
    if (asprintf(&temporary_path, "%s.%ld.tmp", path, (long)getpid()) < 0) return false;
    bool is_replaced =
        write_contents(temporary_path, "wbx", contents) && rename(temporary_path, path) == 0;
    int saved_errno = errno;
    if (!is_replaced) remove(temporary_path);
    free(temporary_path);
    errno = saved_errno;
    return is_replaced;
}

bool file_write(const char *path, FileContents contents) {
    /* Replace a symbolic link's target, not the link. Write a device or a pipe directly. */
    char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    struct stat status;
    bool is_special = lstat(target, &status) == 0 && !S_ISREG(status.st_mode);
    bool is_written = (is_special ? write_contents(path, "wb", contents)
                                  : replace_atomically(target, contents)) ||
                      print_error("cannot write '%s': %s", path, strerror(errno));
    free(resolved);
    return is_written;
}

bool check_output_is_not_input(const char *output, const char *input) {
    struct stat written, read;
    bool is_same = output && strcmp(output, "-") != 0 && stat(output, &written) == 0 &&
                   S_ISREG(written.st_mode) && stat(input, &read) == 0 &&
                   read.st_dev == written.st_dev && read.st_ino == written.st_ino;
    return !is_same || print_error("'%s' is an input file and cannot be overwritten", output);
}

/* Returns NULL if the directory of `path` does not exist. The caller frees the result. */
static char *resolve_output_path(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved) return resolved;
    const char *name = basename(path);
    char *directory = name == path ? strdup(".") : strndup(path, (size_t)(name - path));
    char *resolved_directory = directory ? realpath(directory, NULL) : NULL;
    resolved = resolved_directory ? join_path(resolved_directory, name) : NULL;
    free(directory);
    free(resolved_directory);
    return resolved;
}

bool check_distinct_outputs(const char *first, const char *second) {
    char *first_path = resolve_output_path(first), *second_path = resolve_output_path(second);
    bool is_same = first_path && second_path && strcmp(first_path, second_path) == 0 &&
                   (access(first_path, F_OK) != 0 || is_regular_file(first_path));
    free(first_path);
    free(second_path);
    return !is_same || print_error("'%s' is specified for two different outputs", first);
}

bool is_regular_file(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && strcmp(path, "/dev/stdin") != 0 && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode);
}

char *skip_byte_order_mark(char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

char *join_path(const char *directory, const char *path) {
    char *joined = NULL;
    if (*path == '/') return strdup(path);
    return asprintf(&joined, "%s/%s", directory, path) < 0 ? NULL : joined;
}

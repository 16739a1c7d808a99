/* file.h: reading and writing whole files. Errors are printed to standard error. */
#ifndef CLI_FILE_H
#define CLI_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct FileContents {
    char *bytes; /* null-terminated; the caller frees it */
    size_t length;
} FileContents;

/* A `path` of "-" is standard input. Stops after more than `limit` bytes; 0 means no limit. */
bool file_load(const char *path, uint64_t limit, FileContents *contents);
/* Replaces the file atomically. */
bool file_write(const char *path, FileContents contents);
/* Prints an error and returns false if writing `output`, which may be NULL or "-", would overwrite
 * `input`. */
bool check_output_is_not_input(const char *output, const char *input);
/* Prints an error and returns false if `first` and `second` name the same file, which need not
 * exist yet. */
bool check_distinct_outputs(const char *first, const char *second);
/* Returns false for "-" and /dev/stdin, even if they are redirected from a regular file. */
bool is_regular_file(const char *path);
/* Returns `text` after its UTF-8 byte order mark, if any. */
char *skip_byte_order_mark(char *text);
/* Returns `directory`/`path`, or a copy of `path` if it is absolute. The caller frees the result,
 * which is NULL if out of memory. */
char *join_path(const char *directory, const char *path);

#endif

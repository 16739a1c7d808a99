/* terminal.h: output of untrusted text. Control characters and invalid UTF-8 are escaped, for a
 * terminal or for JSON. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Returns the number of columns written. If `out` is NULL, only measures `text`. */
size_t write_escaped_text(FILE *out, const char *text, size_t length);
/* Writes `text` with its quotes, or null if it is NULL. */
void write_json_string(FILE *out, const char *text);
/* Prints "cxeval: error: ..." to standard error. Always returns false. */
bool print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif

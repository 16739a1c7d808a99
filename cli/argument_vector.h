/* argument_vector.h: a command's arguments, split from a shell line or read from response files. */
#ifndef CLI_ARGUMENT_VECTOR_H
#define CLI_ARGUMENT_VECTOR_H

#include "cli/collection.h"

/* Zero-initialize for an empty vector. */
typedef struct ArgumentVector {
    LIST(char *) list;         /* NULL-terminated unless empty */
    StringPool buffers;        /* the buffers that the arguments point into */
    StringPool response_files; /* the path of each @FILE that was expanded */
} ArgumentVector;

/* Borrows `argument`. */
void argument_vector_add(ArgumentVector *arguments, char *argument);
/* Splits `line` in place, with shell quoting and backslash rules. */
void argument_vector_add_line(ArgumentVector *arguments, char *line);
/* Replaces each @FILE after the first argument with the arguments in that file, and splits each
 * -Wp, list into one argument per option. A relative FILE is resolved against `directory` unless
 * that is NULL. Errors are printed to standard error. */
bool argument_vector_expand(ArgumentVector *arguments, const char *directory);
void argument_vector_free(ArgumentVector *arguments);

#endif

/* flags.h: the table of command-line flags, with their spellings, actions and help text. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/options.h"

/* Parses the flag at argv[*index] and advances `*index` to its last argument. Unknown flags are
 * ignored if `is_compile_command`. Errors are printed to standard error. */
bool flags_read(Options *options, char **argv, int *index, bool is_compile_command);
void flags_print_help(FILE *out);

#endif

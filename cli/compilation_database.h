/* compilation_database.h: looks up a file's compile command in a compile_commands.json.
 *
 * A file with no entry, such as a header, uses the entry whose path has the longest common prefix
 * with its own. Errors are printed to standard error. */
#ifndef CLI_COMPILATION_DATABASE_H
#define CLI_COMPILATION_DATABASE_H

#include "cli/argument_vector.h"
#include "cli/file.h"

typedef struct CompileCommand {
    const char *directory, *file;
    ArgumentVector arguments; /* starts with the compiler's name */
    FileContents text;        /* the database text, which the strings point into */
    char *database_path;
} CompileCommand;

/* `location` is the database file or its directory. Free `command` on success and on failure. */
bool find_compile_command(const char *location, const char *source, CompileCommand *command);
void compile_command_free(CompileCommand *command);

#endif

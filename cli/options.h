/* options.h: the parsed command line. Its strings point into the argument vector. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/compilation_database.h"

#include <cxeval/unit.h>

#include <stdbool.h>
#include <stdio.h>

typedef enum ExitStatus { EXIT_OK = 0, EXIT_SOURCE_ERRORS = 1, EXIT_USAGE = 2 } ExitStatus;

typedef enum Dialect { DIALECT_BY_EXTENSION, DIALECT_CXX, DIALECT_C } Dialect;
typedef enum Format { FORMAT_TEXT, FORMAT_JSON } Format;
typedef enum Colour { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } Colour;

typedef enum EmitFormat { EMIT_NONE, EMIT_C, EMIT_BYTES, EMIT_BTF } EmitFormat;

typedef struct Input {
    const char *path; /* "-" is standard input; NULL is an empty unit */
    Dialect dialect;
} Input;

typedef struct UnitSetting {
    cx_unit_option option;
    const char *value;
    char *owned; /* the allocation behind `value`, if it does not point into an argument */
} UnitSetting;

typedef struct LimitSetting {
    const char *name;
    uint64_t value;
} LimitSetting;

typedef struct DepfileTarget {
    const char *name;
    bool needs_quoting; /* -MQ, not -MT */
} DepfileTarget;

typedef struct Options {
    Input *inputs;
    const char **expressions, **layouts;
    UnitSetting *settings;
    LimitSetting *limits;
    size_t input_count, expression_count, layout_count, setting_count, limit_count;
    const char *standard, *target, *char_sign;
    const char *output; /* -o */
    const char *within;
    const char *database; /* -p */
    const ArgumentVector *arguments;
    char *compiler_target; /* the target implied by a cross compiler's name */
    Dialect dialect;       /* the last -x */
    Format format;
    Colour colour;
    bool preprocesses, omits_line_markers, dumps_macros, dumps_ast, dumps_bytecode, lists_macros;
    bool has_cxx_compiler; /* a C++ driver compiles a .c file as C++ */
    bool is_big_endian;
    bool skips_optimization, hides_warnings, is_verbose, shows_help, shows_version;
    EmitFormat emit_format;
    const char *depfile;
    DepfileTarget *depfile_targets;
    size_t depfile_target_count;
    const char *profile_file, *coverage_file;
    bool writes_depfile, omits_system_headers, has_phony_targets;
    bool is_interactive, debugs, traces, profiles, shows_library, hides_progress;
} Options;

/* Prints an error and returns false on a usage error. Free `options` on success and on failure. */
bool options_read(Options *options, const ArgumentVector *arguments);
/* Parses the options of `command` that affect the meaning of the source, then all of
 * `command_line`. */
bool options_read_with_command(Options *options, const CompileCommand *command,
                               const Options *command_line);
void options_free(Options *options);
/* Returns the command line's value for the limit `name`, or `default_value`. */
uint64_t options_get_limit(const Options *options, const char *name, uint64_t default_value);

#endif

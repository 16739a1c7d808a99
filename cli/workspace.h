/* workspace.h: the context and unit of the current input, with the output and exit status. */
#ifndef CLI_WORKSPACE_H
#define CLI_WORKSPACE_H

#include "cli/dependencies.h"
#include "cli/report.h"
#include "cli/tool_hooks.h"

typedef struct Workspace {
    const Options *options;
    Reporter reporter;
    size_t stack_size; /* bytes of the thread's stack that the library may use */
    FILE *preprocessed;
    ExitStatus status;
    ToolHooks *tools;
    bool is_muted;       /* discards diagnostics, results and __builtin_cx_print output */
    cx_context *context; /* `context` and `unit` are NULL unless an input is open */
    cx_unit *unit;
    Dependencies dependencies;
} Workspace;

/* Call it before workspace_open. `hooks` may be NULL. */
void workspace_add_tool(Workspace *workspace, ToolHooks *hooks);
/* Finishes each tool, which writes its report, and returns the exit status. */
ExitStatus workspace_finish(Workspace *workspace);

/* Returns false if the options are invalid. Call workspace_close on success and on failure. */
bool workspace_open(Workspace *workspace, Input input);
void workspace_close(Workspace *workspace);
/* Loads or preprocesses `input`. Returns whether processing can continue. */
bool workspace_load(Workspace *workspace, Input input);
/* Writes the requested dumps of `expression`, or of the whole unit if it is NULL. */
cx_status workspace_dump(Workspace *workspace, const char *expression);
/* Evaluates `expression`, within the --within call or after any requested dumps. */
cx_status workspace_evaluate(Workspace *workspace, const char *expression, cx_value **value);
/* Evaluates and prints `expression`. Returns whether processing can continue. */
bool workspace_print(Workspace *workspace, const char *expression);

/* Returns whether the target is big-endian. An input must be open. */
bool workspace_is_big_endian(const Workspace *workspace);

/* These add to `dependencies` the files that the open unit has read, and each @FILE in
 * `arguments`. */
void workspace_record_unit_files(Workspace *workspace);
void workspace_record_response_files(Workspace *workspace, const ArgumentVector *arguments);

/* Folds `status` into the exit status. Returns whether processing can continue. */
bool workspace_record_status(Workspace *workspace, cx_status status);
/* Sets the exit status to EXIT_USAGE, after a usage or file error. Always returns false. */
bool workspace_record_usage_error(Workspace *workspace);
/* Runs the tools' `before_output` hooks. Call it before printing anything. */
void workspace_prepare_output(const Workspace *workspace);
/* Returns the stream for output other than results: standard error in JSON mode. */
FILE *workspace_get_text_stream(const Workspace *workspace);
/* A cx_writer. `stream` is a FILE. */
void write_to_stream(void *stream, const char *text, size_t length);

#endif

#include "cli/job.h"

#include "cli/debugger/debugger.h"
#include "cli/file.h"
#include "cli/option_validation.h"
#include "cli/tools/coverage.h"
#include "cli/tools/emit.h"
#include "cli/tools/layout.h"
#include "cli/tools/profile.h"
#include "cli/tools/progress.h"
#include "cli/tools/repl.h"
#include "cli/tools/trace.h"

#include <stdlib.h>
#include <string.h>

/* Runs --layout, --emit, -e and -i in the scope of the last input. */
static void run_queries(Workspace *workspace) {
    const Options *options = workspace->options;
    bool can_continue = true;
    for (size_t i = 0; can_continue && i < options->layout_count; ++i)
        can_continue = layout_print(workspace, options->layouts[i]);
    if (can_continue && options->emit_format) emit_output(workspace);
    for (size_t i = 0; can_continue && !options->emit_format && i < options->expression_count; ++i)
        can_continue = workspace_print(workspace, options->expressions[i]);
    if (can_continue && options->is_interactive) repl_run(workspace);
}

static bool has_output_file(const Options *options) {
    return options->emit_format || (options->preprocesses && options->output) ||
           options->coverage_file || options->profile_file;
}

/* Returns false if the options are invalid, so that no further input should be processed. */
static bool process_input(Workspace *workspace, Input input, bool is_last) {
    bool is_open = workspace_open(workspace, input);
    bool can_continue = is_open && workspace_load(workspace, input) &&
                        workspace_record_status(workspace, workspace_dump(workspace, NULL));
    if (can_continue && workspace->options->lists_macros)
        can_continue = workspace_record_status(
            workspace, cx_unit_visit_macros(workspace->unit, report_macro, &workspace->reporter));
    if (can_continue && is_last) run_queries(workspace);
    if (has_output_file(workspace->options)) workspace_record_unit_files(workspace);
    workspace_close(workspace);
    return is_open;
}

/* Processes input number `index` with the options of its compile command. */
static bool process_from_database(Workspace *workspace, size_t index, bool is_last) {
    const Options *command_line = workspace->options;
    CompileCommand command;
    Options input_options = {0};
    bool can_continue =
        find_compile_command(command_line->database, command_line->inputs[index].path, &command) &&
        options_read_with_command(&input_options, &command, command_line);
    if (can_continue)
        add_dependency(&workspace->dependencies, command.database_path, DEPENDENCY_USER_FILE);
    workspace_record_response_files(workspace, &command.arguments);
    workspace->options = &input_options;
    can_continue = can_continue ? process_input(workspace, input_options.inputs[index], is_last)
                                : workspace_record_usage_error(workspace);
    workspace->options = command_line;
    options_free(&input_options);
    compile_command_free(&command);
    return can_continue;
}

static void process_inputs(Workspace *workspace) {
    const Options *options = workspace->options;
    if (!options->input_count) process_input(workspace, (Input){NULL, options->dialect}, true);
    for (size_t i = 0; i < options->input_count; ++i) {
        bool is_last = i + 1 == options->input_count;
        if (!(options->database ? process_from_database(workspace, i, is_last)
                                : process_input(workspace, options->inputs[i], is_last)))
            break;
    }
}

static void preprocess_to_file(Workspace *workspace, const char *path) {
    FileContents text = {0};
    workspace->preprocessed = open_memstream(&text.bytes, &text.length);
    if (workspace->preprocessed) process_inputs(workspace);
    if (!workspace->preprocessed || fclose(workspace->preprocessed) != 0)
        workspace_record_status(workspace, CX_NO_MEMORY);
    if (workspace->status == EXIT_OK &&
        !(check_output_is_not_dependency(&workspace->dependencies, path) && file_write(path, text)))
        workspace_record_usage_error(workspace);
    free(text.bytes);
}

static void add_tools(Workspace *workspace) {
    const Options *options = workspace->options;
    if (options->traces) workspace_add_tool(workspace, trace_new(options));
    if (options->profiles) workspace_add_tool(workspace, profile_new(options));
    if (options->coverage_file) workspace_add_tool(workspace, coverage_new(options));
    if (!options->traces && !options->hides_progress) workspace_add_tool(workspace, progress_new());
}

ExitStatus job_run(const Options *options, size_t stack_size) {
    Workspace workspace = {options, make_reporter(options), stack_size, stdout};
    if (!validate_options(options)) return EXIT_USAGE;
    for (size_t i = 0; i < options->input_count; ++i)
        add_dependency(&workspace.dependencies, options->inputs[i].path, DEPENDENCY_INPUT);
    workspace_record_response_files(&workspace, options->arguments);
    add_tools(&workspace);
    if (options->debugs)
        debugger_run(&workspace, process_inputs);
    else if (options->preprocesses && options->output && strcmp(options->output, "-") != 0)
        preprocess_to_file(&workspace, options->output);
    else
        process_inputs(&workspace);
    return workspace_finish(&workspace);
}

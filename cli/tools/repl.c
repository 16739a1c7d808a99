#include "cli/tools/repl.h"

#include "cli/collection.h"
#include "cli/prompt.h"
#include "cli/terminal.h"
#include "cli/tools/formatting.h"
#include "cli/tools/layout.h"
#include "cli/tools/repl_input.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Records its result in workspace->status. */
typedef bool Action(Workspace *workspace, const char *text);

/* Runs `action` in a child process, and returns whether the child exited with status 0. */
static bool run_in_child(Workspace *workspace, Action *action, const char *text) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) return print_error("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        workspace->status = EXIT_OK;
        action(workspace, text);
        workspace_prepare_output(workspace);
        fflush(NULL);
        _exit((int)workspace->status);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT)
        fputs("\r\033[Kinterrupted\n", stderr);
    else if (WIFSIGNALED(status))
        print_error("the evaluation was terminated by a signal: %s", strsignal(WTERMSIG(status)));
    return status == 0;
}

/* Loads `text`, except for a trailing expression. */
static bool load_declarations(Workspace *workspace, const char *text) {
    size_t expression_offset = repl_input_scan(text).expression_offset;
    return workspace_record_status(
        workspace, cx_unit_load(workspace->unit, "<input>", text,
                                expression_offset ? expression_offset : strlen(text)));
}

static bool load_and_evaluate(Workspace *workspace, const char *text) {
    size_t expression_offset = repl_input_scan(text).expression_offset;
    return load_declarations(workspace, text) &&
           (!expression_offset || workspace->status != EXIT_OK ||
            workspace_print(workspace, text + expression_offset));
}

static bool print_type(Workspace *workspace, const char *text) {
    const cx_type *type = NULL;
    cx_status status = cx_unit_type(workspace->unit, text, strlen(text), &type);
    if (type && !workspace->is_muted) write_text(stdout, cx_type_spelling(type)), putchar('\n');
    return workspace_record_status(workspace, status);
}

static bool print_bytecode(Workspace *workspace, const char *text) {
    return workspace_record_status(workspace,
                                   cx_unit_dump(workspace->unit, CX_DUMP_BYTECODE,
                                                *text ? text : NULL, write_to_stream, stdout));
}

static bool print_help(Workspace *workspace, const char *text);

typedef struct Command {
    const char *name, *operand, *help;
    Action *action;
} Command;

static const Command commands[] = {
    {":type", "EXPR", "print the type of EXPR without evaluating it", print_type},
    {":layout", "TYPE", "print its offsets, padding and final overriders", layout_print},
    {":bytecode", "[EXPR]", "print the bytecode of EXPR, of a function, or of everything",
     print_bytecode},
    {":help", "", "print this text", print_help},
    {":quit", "", "exit; so does Ctrl-D"},
};

static bool print_help(Workspace *workspace, const char *text) {
    (void)workspace, (void)text;
    puts("Enter an expression to evaluate it, or declarations and directives to add them to the "
         "unit.\n"
         "Incomplete input continues on the next line; an empty line ends it if its brackets are "
         "closed.\n"
         "An error leaves the state unchanged. Ctrl-C stops an evaluation or discards incomplete "
         "input.\n");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; ++i)
        printf("  %-9s %-7s %s\n", commands[i].name, commands[i].operand, commands[i].help);
    return true;
}

typedef struct Repl {
    Workspace *workspace;
    Prompt prompt;
    OutputBuffer input;
    bool has_failed, should_exit;
} Repl;

static bool execute_command(Repl *repl, char *line) {
    const char *word = split_first_word(&line);
    for (const Command *command = commands; command < commands + sizeof commands / sizeof *commands;
         ++command) {
        if (!word[1] || strncmp(command->name, word, strlen(word)) != 0) continue;
        if (!command->action) return repl->should_exit = true;
        if (!*line && *command->operand && *command->operand != '[')
            return print_error("usage: %s %s", command->name, command->operand);
        return run_in_child(repl->workspace, command->action, line);
    }
    return print_error("unknown command '%s'; see :help", word);
}

static bool commit_input(Workspace *workspace, const char *text) {
    if (!run_in_child(workspace, load_and_evaluate, text)) return false;
    workspace->is_muted = true;
    load_declarations(workspace, text);
    workspace->is_muted = false;
    workspace_prepare_output(workspace);
    return true;
}

static bool is_expression(Workspace *workspace, const char *text) {
    workspace->is_muted = true;
    bool has_type = run_in_child(workspace, print_type, text);
    workspace->is_muted = false;
    return has_type;
}

static bool submit_input(Workspace *workspace, char *text) {
    ReplInput input = repl_input_scan(text);
    if (input.is_empty) return true;
    if (input.has_directive || input.expression_offset) return commit_input(workspace, text);
    if (input.is_declaration) {
        StringPool strings = {0};
        bool is_committed =
            commit_input(workspace, input.semicolon_offset || input.is_unclosed
                                        ? text
                                        : string_pool_format(&strings, "%s;", text));
        string_pool_free(&strings);
        return is_committed;
    }
    if (!input.semicolon_offset) return run_in_child(workspace, workspace_print, text);
    text[input.semicolon_offset] = 0;
    if (is_expression(workspace, text)) return run_in_child(workspace, workspace_print, text);
    text[input.semicolon_offset] = ';';
    return commit_input(workspace, text);
}

static void end_input(Repl *repl, bool submits) {
    output_buffer_close(&repl->input);
    if (submits && !submit_input(repl->workspace, repl->input.bytes)) repl->has_failed = true;
    free(repl->input.bytes);
    repl->input = (OutputBuffer){0};
}

static void handle_line(Repl *repl, char *line) {
    const char *start = line + strspn(line, " \t");
    if (!repl->input.out && start[0] == ':' && start[1] != ':') {
        repl->has_failed |= !execute_command(repl, line);
        return;
    }
    fprintf(repl->input.out ? repl->input.out : output_buffer_open(&repl->input), "%s\n", line);
    fflush(repl->input.out);
    ReplInput input = repl_input_scan(repl->input.bytes);
    if (!input.is_unclosed && (!input.is_incomplete || !*start)) end_input(repl, true);
}

void repl_run(Workspace *workspace) {
    Repl repl = {workspace, prompt_open()};
    workspace_prepare_output(workspace);
    if (repl.prompt.is_terminal) printf("cxeval %s. Type :help for help.\n", cx_version());
    while (!repl.should_exit) {
        PromptResult result = prompt_read(&repl.prompt, repl.input.out ? "   ...> " : "cxeval> ");
        if (result == PROMPT_LINE)
            handle_line(&repl, repl.prompt.line);
        else if (repl.input.out)
            end_input(&repl, result == PROMPT_EOF);
        repl.should_exit |= result == PROMPT_EOF;
    }
    /* Errors affect the exit status only if the input is a script. */
    if (repl.prompt.is_terminal)
        workspace->status = EXIT_OK;
    else if (repl.has_failed)
        workspace->status = EXIT_SOURCE_ERRORS;
    prompt_close(&repl.prompt);
}

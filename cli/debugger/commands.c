/* commands.c: the debugger's commands. Each handler returns true to leave the command loop. */
#include "cli/debugger/internal.h"
#include "cli/terminal.h"
#include "cli/tools/formatting.h"

#include <string.h>

typedef enum Precondition {
    REQUIRES_NOTHING,
    REQUIRES_HISTORY,
    REQUIRES_RUN,
    REQUIRES_FRAME
} Precondition;

typedef struct Command Command;
typedef bool CommandHandler(Debugger *debugger, const Command *command, char *operand);

struct Command {
    const char *name, *abbreviation;
    Precondition precondition;
    CommandHandler *handler;
    const char *operand, *help;
    ResumeMode mode;
    void (*reverse_action)(Debugger *debugger);
};

/* Leaves `*count` unchanged if `operand` is empty. */
static bool read_count(const char *operand, uint64_t *count) {
    if (operand[strspn(operand, "0123456789")]) return print_error("'%s' is not a number", operand);
    if (*operand) *count = strtoull(operand, NULL, 10);
    return true;
}

static bool handle_run(Debugger *debugger, const Command *command, char *operand) {
    if (*operand)
        return print_error("%s takes no arguments; specify expressions with -e", command->name);
    for (size_t i = 0; i < debugger->breakpoints.count; ++i)
        debugger->breakpoints.items[i].hit_count = 0;
    debugger->repeat_count = 0;
    start_replay(debugger, command->mode, (ReplayPosition){0});
    return true;
}

static bool handle_resume(Debugger *debugger, const Command *command, char *operand) {
    uint64_t count = 1;
    if (*operand && !*command->operand) return print_error("%s takes no arguments", command->name);
    if (!read_count(operand, &count) || !count) return false;
    const VisibleFrame *frame =
        debugger->frames.count ? &debugger->frames.items[debugger->selected] : NULL;
    if (command->mode == RESUME_FINISH) {
        if (!frame || !cx_frame_function(frame->frame))
            return print_error("the outermost frame has no caller");
        fputs("Run till exit from ", stdout);
        frame_print(debugger, debugger->selected, true);
    }
    debugger->repeat_count = count - 1;
    debugger->mode = command->mode;
    debugger->depth = frame ? frame->level + 1 : debugger->levels.count;
    debugger->reverse_action = command->reverse_action;
    if (command->reverse_action) command->reverse_action(debugger);
    return true;
}

static bool handle_break(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    return breakpoint_add(debugger, operand, false), false;
}

static bool handle_tbreak(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    return breakpoint_add(debugger, operand, true), false;
}

static bool handle_delete(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    if (!*operand) debugger->breakpoints.count = 0;
    while (*operand) {
        const char *number = split_first_word(&operand);
        if (!breakpoint_remove(debugger, strtoull(number, NULL, 10)))
            print_error("no breakpoint number %s", number);
    }
    return false;
}

static bool handle_backtrace(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    uint64_t count = debugger->frames.count;
    if (!read_count(operand, &count)) return false;
    for (size_t i = 0; i < count && i < debugger->frames.count; ++i) frame_print(debugger, i, true);
    return false;
}

static bool select_frame(Debugger *debugger, bool exists, size_t number) {
    if (!exists) return print_error("no such frame");
    debugger->selected = number;
    frame_print(debugger, number, true);
    frame_print_line(debugger);
    return false;
}

static bool handle_frame(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    uint64_t number = debugger->selected;
    return read_count(operand, &number) &&
           select_frame(debugger, number < debugger->frames.count, number);
}

static bool handle_up(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    size_t from = debugger->selected, last = debugger->frames.count - 1;
    uint64_t count = 1;
    return read_count(operand, &count) &&
           select_frame(debugger, from != last, count < last - from ? from + count : last);
}

static bool handle_down(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    size_t from = debugger->selected;
    uint64_t count = 1;
    return read_count(operand, &count) &&
           select_frame(debugger, from != 0, count < from ? from - count : 0);
}

static bool is_abbreviation(const char *word, const char *name) {
    return *word && strncmp(name, word, strlen(word)) == 0;
}

static bool handle_info(Debugger *debugger, const Command *command, char *operand) {
    if (is_abbreviation(operand, "breakpoints")) return breakpoints_print(debugger), false;
    if (!is_abbreviation(operand, "locals") && !is_abbreviation(operand, "args"))
        return print_error("usage: info %s", command->operand);
    if (!debugger->frames.count) return print_error("no active frame");
    return frame_print_variables(debugger, *operand == 'a'), false;
}

/* Reports the error and returns NULL on failure. */
static cx_value *evaluate_operand(Debugger *debugger, const Command *command, const char *operand) {
    if (!*operand) return print_error("usage: %s EXPR", command->name), NULL;
    return frame_evaluate(debugger, debugger->frames.items[debugger->selected].frame, operand);
}

static bool handle_print(Debugger *debugger, const Command *command, char *operand) {
    cx_value *value = evaluate_operand(debugger, command, operand);
    if (!value) return false;
    printf("$%u = ", ++debugger->value_count);
    write_text(stdout, cx_value_text(value));
    putchar('\n');
    return cx_value_free(value), false;
}

static bool handle_whatis(Debugger *debugger, const Command *command, char *operand) {
    cx_value *value = evaluate_operand(debugger, command, operand);
    if (!value) return false;
    fputs("type = ", stdout);
    write_text(stdout, cx_type_spelling(cx_value_type(value)));
    putchar('\n');
    return cx_value_free(value), false;
}

static bool handle_list(Debugger *debugger, const Command *command, char *operand) {
    (void)command;
    return list_source(debugger, operand), false;
}

static bool handle_quit(Debugger *debugger, const Command *command, char *operand) {
    (void)command, (void)operand;
    start_replay(debugger, RESUME_ABORT, (ReplayPosition){0});
    return debugger->should_exit = true;
}

static CommandHandler handle_help;

static const Command commands[] = {
    {"run", "r", REQUIRES_NOTHING, handle_run, "", "evaluate everything from the beginning",
     RESUME_CONTINUE},
    {"start", NULL, REQUIRES_NOTHING, handle_run, "", "as run, but stop at the first line",
     RESUME_STEP},
    {"break", "b", REQUIRES_NOTHING, handle_break, "[WHERE] [if EXPR]",
     "stop at LINE, FILE:LINE or FUNCTION"},
    {"tbreak", NULL, REQUIRES_NOTHING, handle_tbreak, "[WHERE] [if EXPR]",
     "as break, but stop only once"},
    {"delete", "d", REQUIRES_NOTHING, handle_delete, "[N]...", "delete these breakpoints, or all"},
    {"continue", "c", REQUIRES_RUN, handle_resume, "", "resume until a breakpoint or a failure",
     RESUME_CONTINUE},
    {"step", "s", REQUIRES_RUN, handle_resume, "[N]", "go to the next line, into calls",
     RESUME_STEP},
    {"next", "n", REQUIRES_RUN, handle_resume, "[N]", "go to the next line, over calls",
     RESUME_NEXT},
    {"finish", NULL, REQUIRES_FRAME, handle_resume, "", "resume until the selected frame returns",
     RESUME_FINISH},
    {"reverse-step", "rs", REQUIRES_HISTORY, handle_resume, "[N]", "go back a line, into calls",
     .reverse_action = reverse_step},
    {"reverse-next", "rn", REQUIRES_HISTORY, handle_resume, "[N]", "go back a line, over calls",
     .reverse_action = reverse_next},
    {"reverse-finish", NULL, REQUIRES_FRAME, handle_resume, "",
     "go back to the line that made the call", .reverse_action = reverse_finish},
    {"reverse-continue", "rc", REQUIRES_HISTORY, handle_resume, "",
     "go back to the last breakpoint", .reverse_action = reverse_continue},
    {"backtrace", "bt", REQUIRES_FRAME, handle_backtrace, "[N]", "print the frames"},
    {"where", NULL, REQUIRES_FRAME, handle_backtrace, "[N]", "alias of backtrace"},
    {"up", "u", REQUIRES_FRAME, handle_up, "[N]", "select the caller"},
    {"down", NULL, REQUIRES_FRAME, handle_down, "[N]", "select the callee"},
    {"frame", "f", REQUIRES_FRAME, handle_frame, "[N]", "select a frame by its number"},
    {"info", "i", REQUIRES_NOTHING, handle_info, "locals|args|breakpoints",
     "print the locals, arguments or breakpoints"},
    {"print", "p", REQUIRES_FRAME, handle_print, "EXPR",
     "evaluate EXPR in the selected frame, without side effects"},
    {"whatis", NULL, REQUIRES_FRAME, handle_whatis, "EXPR", "print the type of EXPR"},
    {"list", "l", REQUIRES_NOTHING, handle_list, "[WHERE]", "print source lines"},
    {"help", "h", REQUIRES_NOTHING, handle_help, "", "print this text"},
    {"quit", "q", REQUIRES_NOTHING, handle_quit, "", "exit; so does the end of the input"},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands, USAGE_WIDTH = 30 };

static bool handle_help(Debugger *debugger, const Command *command, char *operand) {
    (void)debugger, (void)operand;
    for (command = commands; command < commands + COMMAND_COUNT; ++command)
        printf("  %-3s%s %-*s%s\n", command->abbreviation ? command->abbreviation : "",
               command->name, USAGE_WIDTH - (int)strlen(command->name), command->operand,
               command->help);
    return false;
}

static const Command *find_command(const char *word) {
    const Command *found = NULL;
    size_t count = 0;
    for (const Command *command = commands; command < commands + COMMAND_COUNT; ++command) {
        if (command->abbreviation && strcmp(command->abbreviation, word) == 0) return command;
        if (is_abbreviation(word, command->name)) found = command, ++count;
    }
    if (count != 1) print_error("%s command '%s'; see help", count ? "ambiguous" : "unknown", word);
    return count == 1 ? found : NULL;
}

static bool check_precondition(const Debugger *debugger, Precondition precondition) {
    bool has_run = debugger->is_running ||
                   (precondition == REQUIRES_HISTORY && debugger->latest_line.location_id);
    if (precondition != REQUIRES_NOTHING && !has_run)
        return print_error("no evaluation is running; use run or start");
    return precondition != REQUIRES_FRAME || debugger->frames.count ||
           print_error("no active frame");
}

static bool execute_line(Debugger *debugger, char *line) {
    const char *word = split_first_word(&line);
    if (!*word && debugger->prompt.is_terminal && debugger->repeated_command)
        word = debugger->repeated_command;
    const Command *command = *word && *word != '#' ? find_command(word) : NULL;
    if (!command) return false;
    bool is_repeatable = command->handler == handle_resume || command->handler == handle_list ||
                         command->handler == handle_frame || command->handler == handle_up ||
                         command->handler == handle_down;
    debugger->repeated_command = is_repeatable ? command->name : NULL;
    return check_precondition(debugger, command->precondition) &&
           command->handler(debugger, command, line);
}

void run_command_loop(Debugger *debugger) {
    static const char prompt_text[] = "(cxeval) ";
    for (bool should_exit = false; !should_exit;) {
        workspace_prepare_output(debugger->workspace);
        PromptResult result = prompt_read(&debugger->prompt, prompt_text);
        if (result == PROMPT_EOF) should_exit = handle_quit(debugger, NULL, NULL);
        if (result != PROMPT_LINE) continue;
        if (!debugger->prompt.is_terminal) {
            /* Echo the command, so that a script's output reads as a transcript. */
            fputs(prompt_text, stdout);
            write_text(stdout, debugger->prompt.line);
            putchar('\n');
            fflush(stdout);
        }
        should_exit = execute_line(debugger, debugger->prompt.line);
    }
}

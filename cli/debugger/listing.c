/* listing.c: the `list` command, and the file that a bare line number refers to. */
#include "cli/debugger/internal.h"
#include "cli/terminal.h"
#include "cli/tools/formatting.h"

#include <string.h>

enum { LISTED_LINE_COUNT = 10, MIN_NUMBER_WIDTH = 5 };

SourcePosition get_selected_position(Debugger *debugger) {
    if (!debugger->frames.count) return (SourcePosition){0};
    cx_location location = cx_frame_location(debugger->frames.items[debugger->selected].frame);
    SourcePosition position =
        resolve_position(&debugger->sources, debugger->hooks.context, location);
    return position.path && *position.path != '<' ? position : (SourcePosition){0};
}

/* Returns the listed or selected file, or else the last input. May return NULL. */
static const char *get_current_file(Debugger *debugger) {
    const Options *options = debugger->workspace->options;
    const char *file =
        debugger->next_listed_line ? debugger->listed_file : get_selected_position(debugger).path;
    if (!file && options->input_count) file = options->inputs[options->input_count - 1].path;
    return file ? get_source_file(&debugger->sources, file)->path : NULL;
}

bool parse_line_spec(Debugger *debugger, char *text, const char **file, uint32_t *line) {
    char *colon = strrchr(text, ':'), *digits = colon ? colon + 1 : text;
    if (!*digits || digits[strspn(digits, "0123456789")]) return false;
    unsigned long number = strtoul(digits, NULL, 10);
    *line = number < INT32_MAX ? (uint32_t)number : INT32_MAX;
    if (colon) *colon = 0;
    *file = colon ? get_source_file(&debugger->sources, text)->path : get_current_file(debugger);
    return true;
}

/* Returns the first line that has `name` followed by a parenthesis, or 0. A declaration precedes
 * any use. */
static uint32_t find_function(Debugger *debugger, const char *file, const char *name) {
    const char *text = NULL, *unqualified_name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    size_t length = strlen(unqualified_name);
    for (uint32_t line = 1; length && (text = get_source_line(&debugger->sources, file, line));
         ++line)
        for (const char *match = text; (match = strstr(match, unqualified_name)); ++match)
            if (match[length] == '(' && (match == text || strchr(" \t*&:", match[-1]))) return line;
    return 0;
}

void list_source(Debugger *debugger, char *location_spec) {
    const char *file = get_current_file(debugger);
    uint32_t middle = 0;
    SourcePosition current = get_selected_position(debugger);
    if (*location_spec && !parse_line_spec(debugger, location_spec, &file, &middle) &&
        !(file && (middle = find_function(debugger, file, location_spec)))) {
        print_error("cannot find '%s'; specify LINE or FILE:LINE", location_spec);
        return;
    }
    if (!middle && !debugger->next_listed_line) middle = current.line ? current.line : 1;
    uint32_t first = !middle                          ? debugger->next_listed_line
                     : middle > LISTED_LINE_COUNT / 2 ? middle - LISTED_LINE_COUNT / 2
                                                      : 1;
    if (!file || !get_source_line(&debugger->sources, file, first)) {
        print_error("no line %u in '%s'", first, file ? file : "<expression>");
        return;
    }
    const char *text = NULL;
    int digit_count = snprintf(NULL, 0, "%u", first + LISTED_LINE_COUNT - 1);
    int number_width = digit_count < MIN_NUMBER_WIDTH ? MIN_NUMBER_WIDTH : digit_count + 1;
    for (uint32_t line = first; line < first + LISTED_LINE_COUNT &&
                                (text = get_source_line(&debugger->sources, file, line));
         ++line) {
        bool is_current = line == current.line && strcmp(file, current.path) == 0;
        printf("%-*u%s ", number_width, line, is_current ? "=>" : "  ");
        write_text(stdout, text);
        putchar('\n');
    }
    debugger->listed_file = file;
    debugger->next_listed_line = first + LISTED_LINE_COUNT;
}

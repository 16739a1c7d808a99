/* frames.c: the call stack at a stop, and the variables of its frames. */
#include "cli/debugger/internal.h"
#include "cli/tools/formatting.h"

#include <string.h>

static bool is_library_frame(const Debugger *debugger, const cx_frame *frame) {
    return !debugger->workspace->options->shows_library && cx_frame_function(frame) &&
           cx_location_is_in_system_header(debugger->hooks.context, cx_frame_location(frame));
}

void collect_frames(Debugger *debugger, cx_frame *innermost, size_t level) {
    /* A stop at a statement in a system header keeps that frame visible. */
    bool keeps_first = debugger->event->kind == CX_EVENT_STATEMENT;
    size_t hidden_call_count = 0;
    debugger->frames.count = debugger->selected = 0;
    for (cx_frame *frame = innermost, *caller; frame; frame = caller) {
        caller = cx_frame_caller(frame);
        if (is_library_frame(debugger, frame) && is_library_frame(debugger, caller) &&
            !(keeps_first && frame == innermost)) {
            ++hidden_call_count;
        } else {
            list_add(&debugger->frames, (VisibleFrame){frame, level, hidden_call_count});
            hidden_call_count = 0;
        }
        level -= cx_frame_function(frame) != NULL;
    }
    if (!keeps_first && debugger->frames.count > 1 &&
        is_library_frame(debugger, debugger->frames.items[0].frame))
        debugger->selected = 1;
}

void frame_print(Debugger *debugger, size_t number, bool is_numbered) {
    const VisibleFrame *visible = &debugger->frames.items[number];
    const char *variable = cx_global_name(debugger->event->global);
    if (is_numbered || number) printf("#%-2zu ", number);
    if (cx_frame_function(visible->frame)) {
        write_call(stdout, visible->frame);
    } else {
        fputs(variable ? "the initializer of " : "the expression", stdout);
        write_text(stdout, variable);
    }
    fputs(" at ", stdout);
    write_location(stdout, debugger->hooks.context, cx_frame_location(visible->frame));
    if (visible->hidden_call_count)
        printf(" (and %zu call%s inside the library)", visible->hidden_call_count,
               visible->hidden_call_count == 1 ? "" : "s");
    putchar('\n');
}

void frame_print_line(Debugger *debugger) {
    SourcePosition position = get_selected_position(debugger);
    const char *text =
        position.path ? get_source_line(&debugger->sources, position.path, position.line) : NULL;
    debugger->next_listed_line = 0;
    if (!text) return;
    /* As in a diagnostic, the text is numbered with its presumed line. */
    cx_location location = cx_frame_location(debugger->frames.items[debugger->selected].frame);
    printf("%-7u ", get_presumed_position(debugger->hooks.context, location).line);
    write_text(stdout, text);
    putchar('\n');
}

void frame_print_variables(const Debugger *debugger, bool prints_arguments) {
    cx_frame *frame = debugger->frames.items[debugger->selected].frame;
    const char *name = NULL;
    size_t printed_count = 0;
    cx_value *value = NULL;
    for (size_t i = 0;
         (value = (prints_arguments ? cx_frame_argument : cx_frame_local)(frame, i, &name)); ++i) {
        /* Implicit variables, such as those of a range-based for, have parenthesized names. */
        if (*name == '(') continue;
        write_text(stdout, name);
        fputs(" = ", stdout);
        write_text(stdout, cx_value_excerpt(value, MAX_VALUE_LENGTH));
        putchar('\n');
        ++printed_count;
    }
    if (!printed_count) puts(prints_arguments ? "No arguments." : "No locals.");
}

cx_value *frame_evaluate(const Debugger *debugger, cx_frame *frame, const char *text) {
    cx_value *value = NULL;
    if (cx_frame_evaluate(frame, debugger->hooks.unit, text, strlen(text), &value) == CX_NO_MEMORY)
        exit_out_of_memory();
    return value;
}

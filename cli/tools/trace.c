#include "cli/tools/trace.h"

#include "cli/collection.h"
#include "cli/tools/formatting.h"

/* Beyond this depth, a line shows its depth as a number. */
enum { MAX_INDENT_DEPTH = 40 };

/* An active call or evaluation. An evaluation is printed only when it makes a call that is
 * printed. */
typedef struct Level {
    bool is_library, is_printed;
    cx_location location;
    const char *variable;
    bool is_tentative;
    size_t evaluation; /* index of the enclosing evaluation's level */
} Level;

typedef struct Trace {
    ToolHooks hooks;
    bool shows_library;
    LIST(Level) levels;
    size_t depth;
    bool is_line_open; /* lets a leaf call print its result on the same line */
} Trace;

static void end_line(ToolHooks *self) {
    Trace *trace = (Trace *)self;
    if (trace->is_line_open) fputc('\n', stderr);
    trace->is_line_open = false;
}

static void begin_line(Trace *trace) {
    end_line(&trace->hooks);
    fflush(stdout);
    for (size_t i = 0; i < trace->depth && i < MAX_INDENT_DEPTH; ++i)
        fputs(i ? "| " : "  ", stderr);
    if (trace->depth > MAX_INDENT_DEPTH) fprintf(stderr, "[%zu] ", trace->depth);
    trace->is_line_open = true;
}

static void print_evaluation_line(Trace *trace, Level *level) {
    begin_line(trace);
    write_location(stderr, trace->hooks.context, level->location);
    fputs(level->is_tentative ? ": trying" : ": evaluating", stderr);
    if (level->variable) fputc(' ', stderr);
    write_text(stderr, level->variable);
    level->is_printed = true;
    ++trace->depth;
}

static void enter_call(Trace *trace, const cx_event *event, bool is_library) {
    Level caller = list_last(&trace->levels);
    Level level = {.is_library = is_library,
                   .is_printed = !is_library || !caller.is_library,
                   .evaluation = caller.evaluation};
    list_add(&trace->levels, level);
    if (!level.is_printed) return;
    Level *evaluation = &trace->levels.items[level.evaluation];
    if (!evaluation->is_printed) print_evaluation_line(trace, evaluation);
    begin_line(trace);
    write_call(stderr, event->frame);
    if (event->named) {
        fputs(" [virtual call of ", stderr);
        write_text(stderr, cx_function_spelling(event->named));
        fputc(']', stderr);
    }
    ++trace->depth;
}

static void leave_call(Trace *trace, const cx_event *event) {
    if (!trace->levels.items[--trace->levels.count].is_printed) return;
    --trace->depth;
    cx_value *result = cx_frame_result(event->frame);
    if (result || event->kind == CX_EVENT_UNWIND) {
        if (trace->is_line_open)
            fputc(' ', stderr);
        else
            begin_line(trace);
        fputs(result ? "-> " : "-> unwound", stderr);
        write_text(stderr, cx_value_excerpt(result, MAX_INLINE_VALUE_LENGTH));
    }
    end_line(&trace->hooks);
}

static void print_failure(Trace *trace, const cx_event *event) {
    if (!trace->levels.items[list_last(&trace->levels).evaluation].is_printed) return;
    begin_line(trace);
    fputs(event->failure ? "failed: " : "failed", stderr);
    write_text(stderr, cx_diagnostic_message(event->failure));
}

static void end_evaluation(Trace *trace) {
    end_line(&trace->hooks);
    for (size_t first = list_last(&trace->levels).evaluation; trace->levels.count > first;)
        trace->depth -= trace->levels.items[--trace->levels.count].is_printed;
}

static bool is_in_library(const Trace *trace, const cx_event *event) {
    return !trace->shows_library &&
           cx_location_is_in_system_header(trace->hooks.context, event->location);
}

static bool observe_event(ToolHooks *self, const cx_event *event) {
    Trace *trace = (Trace *)self;
    switch (event->kind) {
    case CX_EVENT_BEGIN:
        list_add(&trace->levels,
                 (Level){is_in_library(trace, event), false, event->location,
                         cx_global_name(event->global), event->is_tentative, trace->levels.count});
        break;
    case CX_EVENT_CALL: enter_call(trace, event, is_in_library(trace, event)); break;
    case CX_EVENT_RETURN:
    case CX_EVENT_UNWIND: leave_call(trace, event); break;
    case CX_EVENT_FAILURE: print_failure(trace, event); break;
    case CX_EVENT_END: end_evaluation(trace); break;
    default: break;
    }
    /* Cancel the evaluation once the reader has closed the pipe, as with `| head`. */
    return !ferror(stderr);
}

static bool finish_trace(ToolHooks *self) {
    list_free(&((Trace *)self)->levels);
    free(self);
    return true;
}

ToolHooks *trace_new(const Options *options) {
    Trace *trace = CHECK_ALLOC(calloc(1, sizeof *trace));
    *trace = (Trace){{.observe = observe_event, .before_output = end_line, .finish = finish_trace},
                     options->shows_library};
    return &trace->hooks;
}

/* execution_control.c: tracks evaluation events and decides where to stop. */
#include "cli/debugger/internal.h"
#include "cli/tools/formatting.h"

static bool is_same_position(ReplayPosition a, ReplayPosition b) {
    return a.location_id == b.location_id && a.ordinal == b.ordinal && a.event == b.event;
}

static ReplayPosition *get_current_position(Debugger *debugger) {
    return &debugger->levels.items[list_last(&debugger->levels).evaluation].current_position;
}

void start_replay(Debugger *debugger, ResumeMode mode, ReplayPosition target) {
    if (mode == RESUME_SEEK && !target.location_id) {
        puts("No more reverse-execution history.");
        debugger->repeat_count = 0;
        target = debugger->first_line;
    }
    debugger->next_run_mode = mode == RESUME_SEEK && !target.location_id ? RESUME_STEP : mode;
    debugger->target = target;
    debugger->mode = RESUME_ABORT;
    debugger->workspace->is_muted = debugger->is_running;
}

void reverse_step(Debugger *debugger) {
    start_replay(debugger, RESUME_SEEK, debugger->latest_line);
}

/* Replays to the start of the last line executed in the innermost of the first `level_count` levels
 * that has executed one. */
static void reverse_from(Debugger *debugger, size_t level_count) {
    while (level_count && !debugger->levels.items[level_count - 1].line_start.location_id)
        --level_count;
    start_replay(debugger, RESUME_SEEK,
                 level_count ? debugger->levels.items[level_count - 1].line_start
                             : debugger->latest_line);
}

static size_t get_selected_level(const Debugger *debugger) {
    return debugger->frames.count ? debugger->frames.items[debugger->selected].level : 0;
}

void reverse_next(Debugger *debugger) {
    reverse_from(debugger, debugger->frames.count ? get_selected_level(debugger) + 1 : 0);
}

void reverse_finish(Debugger *debugger) { reverse_from(debugger, get_selected_level(debugger)); }

void reverse_continue(Debugger *debugger) {
    start_replay(debugger, RESUME_FIND_LAST_HIT,
                 debugger->event ? *get_current_position(debugger) : (ReplayPosition){0});
}

static void enter_level(Debugger *debugger, const cx_event *event) {
    cx_context *context = debugger->hooks.context;
    Level level = {!debugger->workspace->options->shows_library &&
                   cx_location_is_in_system_header(context, event->location)};
    if (event->kind == CX_EVENT_CALL) {
        level.evaluation = list_last(&debugger->levels).evaluation;
        level.entry = event->location;
    } else {
        uint32_t line = 0, column = 0;
        const char *file = cx_location_file(context, event->location, &line, &column);
        uint64_t *location_id = table_get_string_slot(&debugger->location_ids, file ? file : "",
                                                      (uint64_t)line << 32 | column);
        if (!*location_id) *location_id = debugger->location_ids.count;
        level.evaluation = debugger->levels.count;
        level.current_position = (ReplayPosition){
            *location_id, (*table_get_slot(&debugger->ordinals, *location_id, 0))++};
    }
    list_add(&debugger->levels, level);
}

static void leave_level(Debugger *debugger, const cx_event *event) {
    debugger->levels.count = event->kind == CX_EVENT_END ? list_last(&debugger->levels).evaluation
                                                         : debugger->levels.count - 1;
    if (debugger->depth <= debugger->levels.count) return;
    debugger->depth = debugger->levels.count;
    bool is_stepping = debugger->mode == RESUME_NEXT || debugger->mode == RESUME_FINISH;
    if (is_stepping) debugger->mode = debugger->levels.count ? RESUME_NEXT : RESUME_STEP;
}

/* A function with no statements has one line, at its return. */
static bool starts_line(Debugger *debugger, const cx_event *event) {
    Level *level = &list_last(&debugger->levels);
    if (event->kind != CX_EVENT_STATEMENT)
        return event->kind == CX_EVENT_RETURN && level->entry && level->entry != event->location;
    SourcePosition position =
        resolve_position(&debugger->sources, debugger->hooks.context, event->location);
    bool starts = position.path != level->file || position.line != level->line ||
                  event->location == level->leftmost;
    if (starts || event->location < level->leftmost) level->leftmost = event->location;
    level->file = position.path;
    level->line = position.line;
    return starts;
}

/* Prints the frame if `has_heading`, and the source line, then runs the command loop. */
static void stop_execution(Debugger *debugger, const cx_event *event, cx_frame *frame,
                           bool has_heading) {
    workspace_prepare_output(debugger->workspace);
    debugger->event = event;
    debugger->workspace->is_muted = false;
    collect_frames(debugger, frame, debugger->levels.count - 1 - (frame != event->frame));
    if (debugger->repeat_count && debugger->reverse_action) {
        --debugger->repeat_count;
        debugger->reverse_action(debugger);
    } else {
        if (debugger->frames.count && has_heading) frame_print(debugger, debugger->selected, false);
        if (debugger->frames.count) frame_print_line(debugger);
        debugger->stopped_depth = debugger->levels.count;
        if (debugger->repeat_count)
            --debugger->repeat_count, debugger->depth = debugger->levels.count;
        else
            run_command_loop(debugger);
    }
    debugger->event = NULL;
    debugger->frames.count = 0;
}

static void stop_at_breakpoint(Debugger *debugger, const cx_event *event, Breakpoint *breakpoint) {
    workspace_prepare_output(debugger->workspace);
    printf("%s %u, ", breakpoint->is_temporary ? "Temporary breakpoint" : "Breakpoint",
           breakpoint->number);
    ++breakpoint->hit_count;
    if (breakpoint->is_temporary) breakpoint_remove(debugger, breakpoint->number);
    debugger->repeat_count = 0;
    stop_execution(debugger, event, event->frame, true);
}

static void handle_replay_target(Debugger *debugger, const cx_event *event) {
    if (debugger->mode == RESUME_FIND_LAST_HIT)
        start_replay(debugger, RESUME_SEEK, debugger->latest_hit);
    else
        stop_execution(debugger, event, event->frame, true);
}

static bool is_replaying(const Debugger *debugger) {
    return debugger->mode == RESUME_SEEK || debugger->mode == RESUME_FIND_LAST_HIT;
}

static void handle_new_line(Debugger *debugger, const cx_event *event) {
    const Level *level = &list_last(&debugger->levels);
    Breakpoint *breakpoint =
        debugger->mode == RESUME_SEEK ? NULL : find_hit_breakpoint(debugger, event, level->entry);
    if (is_replaying(debugger)) {
        if (breakpoint) debugger->latest_hit = *get_current_position(debugger);
        return;
    }
    bool should_stop = debugger->mode == RESUME_STEP ||
                       (debugger->mode == RESUME_NEXT && debugger->levels.count <= debugger->depth);
    if (breakpoint) {
        stop_at_breakpoint(debugger, event, breakpoint);
    } else if (consume_interrupt()) {
        puts("\r\033[KInterrupted.");
        debugger->repeat_count = 0;
        stop_execution(debugger, event, event->frame, true);
    } else if (should_stop && !level->is_library) {
        stop_execution(debugger, event, event->frame,
                       level->entry || debugger->levels.count != debugger->stopped_depth);
    }
}

static void stop_at_failure(Debugger *debugger, const cx_event *event) {
    workspace_prepare_output(debugger->workspace);
    report_diagnostic(&debugger->workspace->reporter, event->failure);
    puts(event->frame ? "Stopped at the failure."
                      : "Stopped at the failure, after the last frame has ended.");
    debugger->has_failed = true;
    debugger->repeat_count = 0;
    stop_execution(debugger, event, event->frame, true);
}

static void stop_at_return(Debugger *debugger, const cx_event *event) {
    cx_value *result = cx_frame_result(event->frame);
    workspace_prepare_output(debugger->workspace);
    if (event->kind == CX_EVENT_UNWIND) puts("Exited by an exception.");
    if (result) {
        printf("Value returned is $%u = ", ++debugger->value_count);
        write_text(stdout, cx_value_excerpt(result, MAX_VALUE_LENGTH));
        putchar('\n');
    }
    stop_execution(debugger, event, cx_frame_caller(event->frame), true);
}

static void record_line_start(Debugger *debugger) {
    Level *level = &list_last(&debugger->levels);
    level->entry = 0;
    if (level->is_library) return;
    level->line_start = debugger->latest_line = *get_current_position(debugger);
    if (!debugger->first_line.location_id) debugger->first_line = level->line_start;
}

bool handle_event(ToolHooks *self, const cx_event *event) {
    Debugger *debugger = (Debugger *)self;
    cx_event_kind kind = event->kind;
    if (debugger->mode == RESUME_ABORT) return false;
    if (kind == CX_EVENT_BEGIN || kind == CX_EVENT_CALL) enter_level(debugger, event);
    ++get_current_position(debugger)->event;
    bool is_new_line = starts_line(debugger, event),
         leaves = kind == CX_EVENT_RETURN || kind == CX_EVENT_UNWIND;
    if (is_replaying(debugger) &&
        is_same_position(*get_current_position(debugger), debugger->target))
        handle_replay_target(debugger, event);
    else if (is_new_line)
        handle_new_line(debugger, event);
    else if (event->failure && !is_replaying(debugger))
        stop_at_failure(debugger, event);
    if (is_new_line) record_line_start(debugger);
    if (leaves && debugger->mode == RESUME_FINISH && debugger->levels.count == debugger->depth)
        stop_at_return(debugger, event);
    if (leaves || kind == CX_EVENT_END) leave_level(debugger, event);
    return debugger->mode != RESUME_ABORT;
}

/* internal.h: the state and functions that the debugger's files share. */
#ifndef CLI_DEBUGGER_INTERNAL_H
#define CLI_DEBUGGER_INTERNAL_H

#include "cli/collection.h"
#include "cli/prompt.h"
#include "cli/tools/source_files.h"
#include "cli/workspace.h"

enum { MAX_VALUE_LENGTH = 400 };

/* Identifies an event across replays. Events are counted per evaluation, because a `print` command
 * may run a variable's initializer earlier than the program would. */
typedef struct ReplayPosition {
    uint64_t location_id; /* the evaluation's source location, numbered from 1; 0 for no position */
    uint64_t ordinal;     /* index among the evaluations that start at that location */
    uint64_t event;
} ReplayPosition;

/* An entry of the stack of active calls and evaluations. */
typedef struct Level {
    bool is_library;
    size_t evaluation;               /* index of the enclosing evaluation's level */
    ReplayPosition current_position; /* for an evaluation, the position of its latest event */
    ReplayPosition line_start;       /* where the current line started */
    const char *file;                /* the file of the current line */
    uint32_t line;
    cx_location leftmost; /* the current line's lowest location; reaching it restarts the line */
    cx_location entry;    /* the function's location until its first line starts; then 0 */
} Level;

typedef struct Breakpoint {
    unsigned number;
    const char *location_spec, *condition; /* as typed; `condition` may be NULL */
    const char *function;                  /* NULL for a line breakpoint */
    const char *file;                      /* may be NULL for a function breakpoint */
    uint32_t line;           /* the first line with code at or after `requested_line` */
    uint32_t requested_line; /* matched against the lines that #line has renumbered */
    uint64_t hit_count;
    bool is_temporary;
} Breakpoint;

typedef enum ResumeMode {
    RESUME_CONTINUE,
    RESUME_STEP,
    RESUME_NEXT,          /* run to a line that is no deeper than `depth` */
    RESUME_FINISH,        /* run to the end of the level at `depth` */
    RESUME_SEEK,          /* replay up to `target` */
    RESUME_FIND_LAST_HIT, /* replay up to `target`, to find the last breakpoint hit before it */
    RESUME_ABORT,
} ResumeMode;

/* A frame that the user can select. */
typedef struct VisibleFrame {
    cx_frame *frame;
    size_t level;
    size_t hidden_call_count; /* number of hidden system header calls made from this frame */
} VisibleFrame;

typedef struct Debugger {
    ToolHooks hooks;
    Workspace *workspace;
    Prompt prompt;
    StringPool strings;
    LIST(Breakpoint) breakpoints;
    unsigned breakpoint_count, value_count;
    SourceFiles sources;
    const char *listed_file;
    uint32_t next_listed_line;
    const char *repeated_command;
    bool should_exit;

    /* Resume state. A replay follows an aborted run unless `next_run_mode` is RESUME_ABORT. */
    ResumeMode mode, next_run_mode;
    size_t depth;
    ReplayPosition target;
    uint64_t repeat_count; /* remaining repetitions of `mode` or `reverse_action` */
    void (*reverse_action)(struct Debugger *debugger);

    /* State of the current run. */
    bool is_running, has_failed;
    LIST(Level) levels;
    Table location_ids, ordinals;
    ReplayPosition first_line, latest_line, latest_hit;

    /* State of the current stop. `event` is NULL if no run is active. */
    const cx_event *event;
    LIST(VisibleFrame) frames;
    size_t selected, stopped_depth;
} Debugger;

/* commands.c */
/* Executes commands until one resumes execution or quits. */
void run_command_loop(Debugger *debugger);

/* execution_control.c */
bool handle_event(ToolHooks *self, const cx_event *event);
/* Each of these starts a replay. */
void start_replay(Debugger *debugger, ResumeMode mode, ReplayPosition target);
void reverse_step(Debugger *debugger);
void reverse_next(Debugger *debugger);
void reverse_finish(Debugger *debugger);
void reverse_continue(Debugger *debugger);

/* breakpoint.c */
void breakpoint_add(Debugger *debugger, char *text, bool is_temporary);
/* Returns false if no breakpoint has `number`. */
bool breakpoint_remove(Debugger *debugger, uint64_t number);
void breakpoints_print(const Debugger *debugger);
/* Returns the breakpoint hit by `event`, which starts a line, or NULL. `entry` is the function's
 * location on its first line; otherwise 0. */
Breakpoint *find_hit_breakpoint(Debugger *debugger, const cx_event *event, cx_location entry);

/* frames.c */
/* Collects the frames from `innermost` outwards, and selects the first outside system headers. */
void collect_frames(Debugger *debugger, cx_frame *innermost, size_t level);
void frame_print(Debugger *debugger, size_t number, bool is_numbered);
void frame_print_line(Debugger *debugger);
void frame_print_variables(const Debugger *debugger, bool prints_arguments);
/* Reports the error and returns NULL on failure. */
cx_value *frame_evaluate(const Debugger *debugger, cx_frame *frame, const char *text);

/* listing.c */
/* Returns the source position of the selected frame; its `path` is NULL if there is none. */
SourcePosition get_selected_position(Debugger *debugger);
/* Parses LINE or FILE:LINE, truncating `text` at the colon. Returns false if it is neither. */
bool parse_line_spec(Debugger *debugger, char *text, const char **file, uint32_t *line);
void list_source(Debugger *debugger, char *location_spec);

#endif

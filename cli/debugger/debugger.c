#include "cli/debugger/debugger.h"

#include "cli/debugger/internal.h"

static void begin_run(Debugger *debugger) {
    debugger->mode = debugger->next_run_mode;
    debugger->next_run_mode = RESUME_ABORT;
    debugger->levels.count = 0;
    table_free(&debugger->ordinals);
    debugger->first_line = debugger->latest_line = debugger->latest_hit = (ReplayPosition){0};
    debugger->is_running = true;
    debugger->has_failed = false;
    debugger->workspace->status = EXIT_OK;
    debugger->workspace->is_muted =
        debugger->mode == RESUME_SEEK || debugger->mode == RESUME_FIND_LAST_HIT;
}

static void report_end(Debugger *debugger) {
    puts(debugger->workspace->status == EXIT_OK ? "[Finished]" : "[Finished with errors]");
    for (size_t i = 0; i < debugger->breakpoints.count; ++i)
        if (!debugger->breakpoints.items[i].hit_count)
            printf("Breakpoint %u was never reached%s.\n", debugger->breakpoints.items[i].number,
                   debugger->breakpoints.items[i].condition ? " with its condition true" : "");
}

static void end_run(Debugger *debugger) {
    debugger->is_running = debugger->workspace->is_muted = false;
    debugger->levels.count = 0;
    if (debugger->mode == RESUME_FIND_LAST_HIT)
        start_replay(debugger, RESUME_SEEK, debugger->latest_hit);
    if (debugger->mode == RESUME_ABORT) return;
    debugger->repeat_count = 0;
    report_end(debugger);
}

static void free_debugger(Debugger *debugger) {
    prompt_close(&debugger->prompt);
    free_source_files(&debugger->sources);
    string_pool_free(&debugger->strings);
    list_free(&debugger->breakpoints);
    list_free(&debugger->levels);
    list_free(&debugger->frames);
    table_free(&debugger->location_ids);
    table_free(&debugger->ordinals);
}

void debugger_run(Workspace *workspace, void (*program)(Workspace *workspace)) {
    Debugger debugger = {
        {.observe = handle_event}, workspace, prompt_open(), .next_run_mode = RESUME_ABORT};
    ExitStatus status = EXIT_OK;
    workspace_add_tool(workspace, &debugger.hooks);
    if (debugger.prompt.is_terminal) puts("Type run or start to begin, or help for the commands.");
    while (!debugger.should_exit) {
        if (debugger.next_run_mode == RESUME_ABORT) run_command_loop(&debugger);
        if (debugger.should_exit) break;
        begin_run(&debugger);
        program(workspace);
        status = debugger.mode != RESUME_ABORT ? workspace->status
                 : debugger.has_failed         ? EXIT_SOURCE_ERRORS
                                               : EXIT_OK;
        debugger.should_exit |= status == EXIT_USAGE;
        if (!debugger.should_exit) end_run(&debugger);
    }
    workspace->status = status;
    workspace->tools = debugger.hooks.next;
    free_debugger(&debugger);
}

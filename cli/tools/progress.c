#include "cli/tools/progress.h"

#include "cli/collection.h"
#include "cli/terminal.h"

#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double initial_delay = 1, interval = 0.1;

typedef struct Progress {
    ToolHooks hooks;
    double next_draw_time; /* 0 before the first poll, and again after any output or prompt */
    bool is_shown;
} Progress;

static double get_monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void erase_line(ToolHooks *self) {
    Progress *progress = (Progress *)self;
    if (progress->is_shown) fputs("\r\033[K", stderr), fflush(stderr);
    progress->is_shown = false;
    progress->next_draw_time = 0;
}

static void draw_line(Progress *progress) {
    uint64_t steps = 0, memory = 0;
    const char *function =
        cx_function_spelling(cx_progress(progress->hooks.context, &steps, &memory));
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t width = window.ws_col ? window.ws_col : 80;
    char line[256];
    snprintf(line, sizeof line, "%.1f million steps, %.1f MiB%s%s", (double)steps / 1e6,
             (double)memory / (1 << 20), function ? ", in " : "", function ? function : "");
    /* Truncate to the terminal width, because a wrapped line cannot be erased. */
    size_t length = strlen(line);
    while (length &&
           (write_escaped_text(NULL, line, length) >= width || (line[length] & 0xc0) == 0x80))
        --length;
    fflush(stdout);
    fputc('\r', stderr);
    write_escaped_text(stderr, line, length);
    fputs("\033[K", stderr);
    fflush(stderr);
    progress->is_shown = true;
}

static void update_progress(ToolHooks *self) {
    Progress *progress = (Progress *)self;
    double now = get_monotonic_seconds();
    if (progress->next_draw_time == 0) progress->next_draw_time = now + initial_delay;
    if (now < progress->next_draw_time) return;
    progress->next_draw_time = now + interval;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground < 0 || foreground == getpgrp()) draw_line(progress);
}

static bool finish_progress(ToolHooks *self) {
    free(self);
    return true;
}

ToolHooks *progress_new(void) {
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0)) return NULL;
    Progress *progress = CHECK_ALLOC(calloc(1, sizeof *progress));
    *progress = (Progress){{.poll = update_progress,
                            .before_output = erase_line,
                            .end_unit = erase_line,
                            .finish = finish_progress}};
    return &progress->hooks;
}

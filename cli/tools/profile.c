#include "cli/tools/profile.h"

#include "cli/tools/flame.h"
#include "cli/tools/formatting.h"

#include <inttypes.h>
#include <string.h>

/* Beyond this many stacks, the steps of a new stack are charged to its longest known prefix. */
enum { MAX_STACK_COUNT = 1 << 20 };

/* A function or, if `calls` is 0, the evaluations that start at one location. */
typedef struct Row {
    const char *name, *location;
    uint64_t calls, self_steps, total_steps;
    uint64_t entry_steps, active_count; /* so that recursive calls count once in `total_steps` */
    bool is_library;
} Row;

typedef struct Level {
    size_t row, node;
    size_t depth;   /* call depth within its evaluation */
    bool is_folded; /* merged into the enclosing system header call */
} Level;

typedef struct Profile {
    ToolHooks hooks;
    const Options *options;
    LIST(Row) rows;
    LIST(Level) levels;
    StackTree stacks;
    Table row_numbers, node_numbers;
    StringPool strings;
    uint64_t steps_in_unit, steps, peak_memory;
    size_t max_depth, max_depth_row;
} Profile;

static size_t get_row_index(Profile *profile, const cx_event *event) {
    uint64_t *number =
        table_get_slot(&profile->row_numbers, (uintptr_t)event->function, event->location);
    if (*number) return *number - 1;
    *number = profile->rows.count + 1;
    cx_context *context = profile->hooks.context;
    uint32_t line = 0;
    const char *file = cx_location_file(context, event->location, &line, NULL);
    const char *name = event->function ? CHECK_ALLOC(cx_function_spelling(event->function))
                                       : cx_global_name(event->global);
    Row row = {.is_library = cx_location_is_in_system_header(context, event->location)};
    row.location = string_pool_format(&profile->strings, "%s:%u",
                                      !file            ? "<built-in>"
                                      : row.is_library ? basename(file)
                                                       : file,
                                      line);
    row.name = name ? string_pool_format(&profile->strings, "%s", name) : row.location;
    if (name && strstr(name, "(lambda)::") == name)
        row.name = string_pool_format(&profile->strings, "(lambda at line %u)", line);
    list_add(&profile->rows, row);
    return profile->rows.count - 1;
}

static size_t get_node_index(Profile *profile, size_t parent, size_t row) {
    if (!profile->options->profile_file) return 0;
    bool is_full = profile->stacks.count >= MAX_STACK_COUNT;
    uint64_t *number = table_get_slot(&profile->node_numbers, parent, row);
    if (*number || is_full) return *number ? *number : parent;
    const Row *named = &profile->rows.items[row];
    list_add(&profile->stacks, (StackNode){named->name, parent, .is_library = named->is_library});
    return *number = profile->stacks.count - 1;
}

/* Charges the steps up to `steps_in_unit` to the current level. */
static void charge_steps(Profile *profile, uint64_t steps_in_unit) {
    uint64_t steps = steps_in_unit - profile->steps_in_unit;
    profile->steps_in_unit = steps_in_unit;
    if (!profile->levels.count) return;
    profile->steps += steps;
    profile->rows.items[list_last(&profile->levels).row].self_steps += steps;
    profile->stacks.items[list_last(&profile->levels).node].self_steps += steps;
}

static void enter_level(Profile *profile, const cx_event *event) {
    Level outer = profile->levels.count ? list_last(&profile->levels) : (Level){0};
    Level level = {get_row_index(profile, event), .depth = event->function ? outer.depth + 1 : 0};
    Row *row = &profile->rows.items[level.row];
    level.is_folded = profile->levels.count && row->is_library &&
                      profile->rows.items[outer.row].is_library && !profile->options->shows_library;

    if (level.is_folded) {
        level.row = outer.row;
        level.node = outer.node;
    } else {
        level.node = get_node_index(profile, outer.node, level.row);
        if (!row->active_count++) row->entry_steps = profile->steps;
        row->calls += event->function != NULL;
        if (level.node != outer.node)
            profile->stacks.items[level.node].calls += event->function != NULL;
    }
    if (level.depth > profile->max_depth)
        profile->max_depth = level.depth, profile->max_depth_row = level.row;
    list_add(&profile->levels, level);
}

/* Pops a level. Returns whether it was a call. */
static bool leave_level(Profile *profile) {
    Level level = profile->levels.items[--profile->levels.count];
    Row *row = &profile->rows.items[level.row];
    if (!level.is_folded && !--row->active_count)
        row->total_steps += profile->steps - row->entry_steps;
    return level.depth != 0;
}

static bool observe_event(ToolHooks *self, const cx_event *event) {
    Profile *profile = (Profile *)self;
    if (event->memory > profile->peak_memory) profile->peak_memory = event->memory;
    if (event->kind == CX_EVENT_BEGIN || event->kind == CX_EVENT_CALL) {
        /* The step of the call itself is charged to the callee. */
        charge_steps(profile,
                     event->steps - (event->function && event->steps > profile->steps_in_unit));
        enter_level(profile, event);
    }
    charge_steps(profile, event->steps);
    if (event->kind == CX_EVENT_RETURN || event->kind == CX_EVENT_UNWIND) leave_level(profile);
    while (event->kind == CX_EVENT_END && leave_level(profile)) continue;
    return true;
}

static void end_unit(ToolHooks *self) {
    Profile *profile = (Profile *)self;
    table_free(&profile->row_numbers);
    profile->steps_in_unit = profile->levels.count = 0;
}

static int compare_costs(const void *left, const void *right) {
    const Row *a = left, *b = right;
    if (a->total_steps != b->total_steps) return a->total_steps > b->total_steps ? -1 : 1;
    if (a->self_steps != b->self_steps) return a->self_steps > b->self_steps ? -1 : 1;
    return strcmp(a->name, b->name) ? strcmp(a->name, b->name) : strcmp(a->location, b->location);
}

static void write_row(FILE *out, const Row *row, uint64_t steps) {
    fprintf(out, "%11" PRIu64 " %11" PRIu64 " %5.1f%% %11" PRIu64 " %5.1f%%  ", row->calls,
            row->self_steps, 100 * (double)row->self_steps / (double)steps, row->total_steps,
            100 * (double)row->total_steps / (double)steps);
    write_text(out, row->name);
    fputs("  ", out);
    write_text(out, row->location);
    fputc('\n', out);
}

static void write_table(FILE *out, Profile *profile) {
    fprintf(out, "steps: %" PRIu64 "\npeak memory: %" PRIu64 " bytes\ndeepest stack: %zu call%s",
            profile->steps, profile->peak_memory, profile->max_depth,
            profile->max_depth == 1 ? "" : "s");
    if (profile->max_depth)
        fputs(", in ", out), write_text(out, profile->rows.items[profile->max_depth_row].name);
    fputc('\n', out);
    if (!profile->steps) return;
    fprintf(out, "%11s %18s %18s  function\n", "calls", "own steps", "total steps");
    qsort(profile->rows.items, profile->rows.count, sizeof(Row), compare_costs);
    for (size_t i = 0; i < profile->rows.count; ++i)
        if (profile->rows.items[i].calls ||
            100 * profile->rows.items[i].self_steps > profile->steps)
            write_row(out, &profile->rows.items[i], profile->steps);
}

static bool finish_profile(ToolHooks *self) {
    Profile *profile = (Profile *)self;
    const char *path = profile->options->profile_file;
    OutputBuffer buffer;
    fflush(stdout);
    if (!path)
        write_table(stderr, profile);
    else if (strcmp(strrchr(path, '.'), ".svg") == 0)
        write_flame_graph(output_buffer_open(&buffer), &profile->stacks);
    else
        write_folded_stacks(output_buffer_open(&buffer), &profile->stacks);
    bool is_written = !path || save_output(&buffer, path, self->dependencies);
    list_free(&profile->rows);
    list_free(&profile->levels);
    list_free(&profile->stacks);
    table_free(&profile->node_numbers);
    string_pool_free(&profile->strings);
    free(profile);
    return is_written;
}

ToolHooks *profile_new(const Options *options) {
    Profile *profile = CHECK_ALLOC(calloc(1, sizeof *profile));
    *profile = (Profile){{.observe = observe_event, .end_unit = end_unit, .finish = finish_profile},
                         options};
    list_add(&profile->stacks, (StackNode){"all"});
    return &profile->hooks;
}

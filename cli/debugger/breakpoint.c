/* breakpoint.c: setting and matching breakpoints. Nothing is declared until the program runs, so a
 * breakpoint stores only a function name or a line. */
#include "cli/debugger/internal.h"
#include "cli/terminal.h"
#include "cli/tools/formatting.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool has_code(const char *line) {
    line += strspn(line, " \t{};");
    if (strncmp(line, "else", strlen("else")) == 0)
        line += strlen("else") + strspn(line + strlen("else"), " \t{");
    bool is_label = *line && line[strlen(line) - 1] == ':';
    return *line && *line != '#' && !is_label && strncmp(line, "//", 2) != 0;
}

static bool has_line_directive(const SourceFile *file) {
    for (size_t i = 0; i < file->lines.count; ++i) {
        const char *text = file->lines.items[i] + strspn(file->lines.items[i], " \t");
        if (*text != '#') continue;
        text += 1 + strspn(text + 1, " \t");
        if (isdigit((unsigned char)*text) || strncmp(text, "line", strlen("line")) == 0)
            return true;
    }
    return false;
}

static bool resolve_breakpoint_line(Debugger *debugger, Breakpoint *breakpoint) {
    if (!breakpoint->file) return print_error("no source file for line %u", breakpoint->line);
    breakpoint->requested_line = breakpoint->line;
    /* A header may be named by a path suffix, which cannot be resolved until its code runs. */
    if (!get_source_line(&debugger->sources, breakpoint->file, 1)) return true;
    const char *line = NULL;
    while ((line = get_source_line(&debugger->sources, breakpoint->file, breakpoint->line)) &&
           !has_code(line))
        ++breakpoint->line;
    if (line) return true;
    breakpoint->line = breakpoint->requested_line;
    return has_line_directive(get_source_file(&debugger->sources, breakpoint->file)) ||
           print_error("'%s' has no code at or after line %u", breakpoint->file, breakpoint->line);
}

void breakpoint_add(Debugger *debugger, char *text, bool is_temporary) {
    Breakpoint breakpoint = {.is_temporary = is_temporary};
    char *location_spec = string_pool_format(&debugger->strings, " %s", text),
         *condition = strstr(location_spec, " if ");
    if (condition) *condition = 0, breakpoint.condition = condition + strlen(" if ");
    location_spec += strspn(location_spec, " ");
    if (!*location_spec && !debugger->frames.count) {
        print_error("specify LINE, FILE:LINE or a function name");
        return;
    }
    if (!*location_spec) {
        cx_location location = cx_frame_location(debugger->frames.items[debugger->selected].frame);
        SourcePosition position =
            resolve_position(&debugger->sources, debugger->hooks.context, location);
        breakpoint.file =
            string_pool_format(&debugger->strings, "%s", position.path ? position.path : "");
        breakpoint.line = position.line;
    } else if (!parse_line_spec(debugger, location_spec, &breakpoint.file, &breakpoint.line)) {
        breakpoint.function = location_spec;
    }
    if (!breakpoint.function && !resolve_breakpoint_line(debugger, &breakpoint)) return;
    breakpoint.location_spec =
        breakpoint.function
            ? location_spec
            : string_pool_format(&debugger->strings, "%s:%u", breakpoint.file, breakpoint.line);
    breakpoint.number = ++debugger->breakpoint_count;
    list_add(&debugger->breakpoints, breakpoint);
    printf("%s %u at ", is_temporary ? "Temporary breakpoint" : "Breakpoint", breakpoint.number);
    write_text(stdout, breakpoint.location_spec);
    putchar('\n');
}

bool breakpoint_remove(Debugger *debugger, uint64_t number) {
    size_t kept_count = 0, count = debugger->breakpoints.count;
    for (size_t i = 0; i < count; ++i)
        if (debugger->breakpoints.items[i].number != number)
            debugger->breakpoints.items[kept_count++] = debugger->breakpoints.items[i];
    debugger->breakpoints.count = kept_count;
    return kept_count != count;
}

void breakpoints_print(const Debugger *debugger) {
    if (!debugger->breakpoints.count) puts("No breakpoints.");
    for (size_t i = 0; i < debugger->breakpoints.count; ++i) {
        const Breakpoint *breakpoint = &debugger->breakpoints.items[i];
        printf("%-3u ", breakpoint->number);
        write_text(stdout, breakpoint->location_spec);
        if (breakpoint->condition) fputs(" if ", stdout);
        write_text(stdout, breakpoint->condition);
        printf(", hit %" PRIu64 " time%s\n", breakpoint->hit_count,
               breakpoint->hit_count == 1 ? "" : "s");
    }
}

/* Whether `text` equals `suffix`, or ends with `separator` followed by `suffix`. */
static bool has_component_suffix(const char *text, char separator, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0 &&
           (length == suffix_length || text[length - suffix_length - 1] == separator);
}

static bool matches_function_name(const cx_function *function, const char *pattern) {
    char *name = CHECK_ALLOC(strdup(CHECK_ALLOC(cx_function_spelling(function))));
    bool matches = has_component_suffix(name, ':', pattern) ||
                   has_component_suffix(drop_template_arguments(name), ':', pattern);
    free(name);
    return matches;
}

static bool is_in_file(SourcePosition position, const char *path) {
    return position.path && (has_component_suffix(position.path, '/', path) ||
                             has_component_suffix(path, '/', position.path));
}

/* Under #line, a breakpoint matches either the physical or the presumed line. */
static bool is_on_line(Debugger *debugger, cx_location location, const Breakpoint *breakpoint) {
    cx_context *context = debugger->hooks.context;
    SourcePosition physical = get_physical_position(context, location),
                   presumed = get_presumed_position(context, location);
    if (physical.line == breakpoint->line && is_in_file(physical, breakpoint->file)) return true;
    if (presumed.line != breakpoint->line && presumed.line != breakpoint->requested_line)
        return false;
    SourcePosition resolved = resolve_position(&debugger->sources, context, location);
    uint32_t line = resolved.path == physical.path ? breakpoint->requested_line : breakpoint->line;
    return (presumed.line == line || presumed.line == breakpoint->requested_line) &&
           (is_in_file(presumed, breakpoint->file) || is_in_file(resolved, breakpoint->file));
}

/* A `condition` that fails to evaluate counts as true, so that the user sees its error. */
static bool condition_holds(const Debugger *debugger, const cx_event *event,
                            const char *condition) {
    StringPool text = {0};
    cx_value *value = frame_evaluate(debugger, event->frame,
                                     string_pool_format(&text, "(%s) ? 1 : 0", condition));
    bool holds = !value || cx_value_integer(value);
    cx_value_free(value);
    string_pool_free(&text);
    return holds;
}

Breakpoint *find_hit_breakpoint(Debugger *debugger, const cx_event *event, cx_location entry) {
    for (size_t i = 0; i < debugger->breakpoints.count; ++i) {
        Breakpoint *breakpoint = &debugger->breakpoints.items[i];
        bool is_reached =
            breakpoint->function
                ? entry && matches_function_name(event->function, breakpoint->function)
                : is_on_line(debugger, event->location, breakpoint) ||
                      (entry && is_on_line(debugger, entry, breakpoint));
        if (is_reached &&
            (!breakpoint->condition || condition_holds(debugger, event, breakpoint->condition)))
            return breakpoint;
    }
    return NULL;
}

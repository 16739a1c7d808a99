#include "cli/tools/coverage.h"

#include "cli/tools/c_scalar.h"
#include "cli/tools/formatting.h"
#include "cli/tools/source_files.h"

#include <inttypes.h>
#include <string.h>

/* The execution count of a point, or of one outcome of a branch. */
typedef struct Counter {
    const char *file;
    uint32_t line, column, outcome;
    cx_event_kind kind;
    uint64_t count;
    const char *name;
    cx_location location; /* valid only in its own unit */
    /* #line can map several physical lines to `line`. This is the 0-based index among them. */
    uint32_t physical_index;
} Counter;

typedef struct Coverage {
    ToolHooks hooks;
    const char *path;
    Table counts, seen_points; /* for the current unit */
    SourceFiles files;
    LIST(Counter) counters;
    StringPool strings;
} Coverage;

/* The functions that one macro expansion defines share a location, so a call is keyed by its
 * function. A handle is aligned, and so never equals the key of a statement or a branch. */
static uint64_t get_key(cx_event_kind kind, uint32_t outcome, const cx_function *function) {
    if (kind == CX_EVENT_CALL) return (uintptr_t)function;
    return (uint64_t)outcome << 32 | (uint64_t)kind << 1 | 1;
}

static bool observe_event(ToolHooks *self, const cx_event *event) {
    if (event->kind == CX_EVENT_CALL || event->kind == CX_EVENT_STATEMENT ||
        event->kind == CX_EVENT_BRANCH)
        ++*table_get_slot(&((Coverage *)self)->counts, event->location,
                          get_key(event->kind, event->outcome, event->function));
    return true;
}

/* Returns NULL for a source with no file, such as <stdin>, and for a path that lcov cannot
 * represent. */
static const char *get_report_path(Coverage *coverage, const char *path) {
    if (!path) return NULL;
    const SourceFile *file = get_source_file(&coverage->files, path);
    const char *report_path = file->real_path ? file->real_path : file->path;
    return *report_path && *report_path != '<' && !strpbrk(report_path, "\r\n") ? report_path
                                                                                : NULL;
}

/* Drops template arguments, so that all specializations are one function, and replaces commas,
 * which delimit lcov fields. */
static const char *get_report_name(Coverage *coverage, const char *name) {
    char *report_name = drop_template_arguments(string_pool_format(&coverage->strings, "%s", name));
    for (char *comma = report_name; (comma = strchr(comma, ','));) *comma = ';';
    return report_name;
}

static void add_point_counters(void *user, const cx_point *point) {
    Coverage *coverage = user;
    SourcePosition position =
        resolve_position(&coverage->files, coverage->hooks.context, point->location);
    Counter counter = {get_report_path(coverage, position.path), position.line, position.column,
                       .kind = point->kind, .location = point->location};
    if (!counter.file || !counter.line) return;
    if (point->name) counter.name = get_report_name(coverage, point->name);
    do {
        uint64_t key = get_key(point->kind, counter.outcome, point->function);
        if (key && (*table_get_slot(&coverage->seen_points, point->location, key))++) continue;
        counter.count = *table_get_slot(&coverage->counts, point->location, key);
        list_add(&coverage->counters, counter);
    } while (++counter.outcome < point->outcome_count);
}

static int compare_locations(const void *left, const void *right) {
    const Counter *a = left, *b = right;
    return (a->location > b->location) - (a->location < b->location);
}

static void number_physical_lines(cx_context *context, Counter *counters, size_t counter_count) {
    Table line_counts = {0}, indices = {0};
    qsort(counters, counter_count, sizeof *counters, compare_locations);
    for (Counter *counter = counters; counter < counters + counter_count; ++counter) {
        SourcePosition physical = get_physical_position(context, counter->location);
        uint64_t *index = table_get_string_slot(&indices, physical.path,
                                                (uint64_t)physical.line << 32 | counter->line);
        if (!*index)
            *index = ++*table_get_slot(&line_counts, (uintptr_t)counter->file, counter->line);
        counter->physical_index = (uint32_t)*index - 1;
    }
    table_free(&line_counts);
    table_free(&indices);
}

static void end_unit(ToolHooks *self) {
    Coverage *coverage = (Coverage *)self;
    size_t first = coverage->counters.count;
    cx_unit_visit_points(self->unit, add_point_counters, coverage);
    if (coverage->counters.count > first)
        number_physical_lines(self->context, coverage->counters.items + first,
                              coverage->counters.count - first);
    table_free(&coverage->counts);
    table_free(&coverage->seen_points);
}

/* The last identifier of a function's name, which is the same in every specialization and in a
 * template that was never instantiated. It is empty for an operator or conversion function. */
static const char *get_unqualified_name(const char *name) {
    if (!name) return "";
    const char *start = strchr(name, 0);
    while (start > name && is_identifier_byte(start[-1])) --start;
    for (const char *match = name; (match = strstr(match, "operator")); ++match)
        if ((match == name || !is_identifier_byte(match[-1])) &&
            !is_identifier_byte(match[strlen("operator")]))
            return "";
    return start;
}

static int compare_counters(const void *left, const void *right) {
    const Counter *a = left, *b = right;
    if (a->file != b->file && strcmp(a->file, b->file) != 0) return strcmp(a->file, b->file);
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    if (a->physical_index != b->physical_index)
        return a->physical_index < b->physical_index ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->column != b->column) return a->column < b->column ? -1 : 1;
    if (a->outcome != b->outcome) return a->outcome < b->outcome ? -1 : 1;
    return strcmp(get_unqualified_name(a->name), get_unqualified_name(b->name));
}

/* Merges duplicates: a header has counters from each unit that included it. */
static void merge_counters(Coverage *coverage) {
    Counter *counters = coverage->counters.items;
    size_t kept_count = 0;
    if (counters) qsort(counters, coverage->counters.count, sizeof *counters, compare_counters);
    for (size_t i = 0; i < coverage->counters.count; ++i) {
        if (kept_count && compare_counters(&counters[kept_count - 1], &counters[i]) == 0)
            counters[kept_count - 1].count += counters[i].count;
        else
            counters[kept_count++] = counters[i];
    }
    coverage->counters.count = kept_count;
}

/* lcov identifies functions by name alone, so overloads and lambdas get a line and column
 * suffix. */
static void write_functions(FILE *out, StringPool *strings, Counter *first, const Counter *end) {
    Table uses = {0};
    size_t found = 0, hit = 0;
    for (const Counter *counter = first; counter < end; ++counter)
        if (counter->kind == CX_EVENT_CALL) ++*table_get_string_slot(&uses, counter->name, 0);
    for (Counter *counter = first; counter < end; ++counter) {
        if (counter->kind != CX_EVENT_CALL) continue;
        if (*table_get_string_slot(&uses, counter->name, 0) > 1)
            counter->name = string_pool_format(
                strings, counter->physical_index ? "%s@%u:%u#%u" : "%s@%u:%u", counter->name,
                counter->line, counter->column, counter->physical_index + 1);
        fprintf(out, "FN:%u,%s\n", counter->line, counter->name);
    }
    for (const Counter *counter = first; counter < end; ++counter) {
        if (counter->kind != CX_EVENT_CALL) continue;
        fprintf(out, "FNDA:%" PRIu64 ",%s\n", counter->count, counter->name);
        ++found;
        hit += counter->count != 0;
    }
    fprintf(out, "FNF:%zu\nFNH:%zu\n", found, hit);
    table_free(&uses);
}

static bool was_reached(const Counter *branch, const Counter *end) {
    do {
        if (branch->count) return true;
    } while (++branch < end && branch->outcome);
    return false;
}

static void write_branches(FILE *out, const Counter *first, const Counter *end) {
    size_t found = 0, hit = 0;
    uint32_t line = 0, block = 0;
    bool is_reached = false;
    for (const Counter *counter = first; counter < end; ++counter) {
        if (counter->kind != CX_EVENT_BRANCH) continue;
        if (!counter->outcome) {
            block = counter->line == line ? block + 1 : 0;
            line = counter->line;
            is_reached = was_reached(counter, end);
        }
        fprintf(out, "BRDA:%u,%u,%u,", line, block, counter->outcome);
        if (is_reached)
            fprintf(out, "%" PRIu64 "\n", counter->count);
        else
            fputs("-\n", out);
        ++found;
        hit += counter->count != 0;
    }
    fprintf(out, "BRF:%zu\nBRH:%zu\n", found, hit);
}

/* A line's count is the maximum over its points. */
static void write_lines(FILE *out, const Counter *first, const Counter *end) {
    size_t found = 0, hit = 0;
    for (const Counter *counter = first; counter < end; ++found) {
        uint32_t line = counter->line;
        uint64_t max_count = 0, point_count = 0;
        for (; counter < end && counter->line == line; ++counter) {
            point_count = counter->outcome ? point_count + counter->count : counter->count;
            if (point_count > max_count) max_count = point_count;
        }
        fprintf(out, "DA:%u,%" PRIu64 "\n", line, max_count);
        hit += max_count != 0;
    }
    fprintf(out, "LF:%zu\nLH:%zu\n", found, hit);
}

static bool finish_coverage(ToolHooks *self) {
    Coverage *coverage = (Coverage *)self;
    merge_counters(coverage);
    OutputBuffer buffer;
    FILE *out = output_buffer_open(&buffer);
    for (size_t from = 0, to = 0; from < coverage->counters.count; from = to) {
        Counter *first = &coverage->counters.items[from];
        while (to < coverage->counters.count &&
               strcmp(coverage->counters.items[to].file, first->file) == 0)
            ++to;
        fprintf(out, "TN:\nSF:%s\n", first->file);
        write_functions(out, &coverage->strings, first, first + (to - from));
        write_branches(out, first, first + (to - from));
        write_lines(out, first, first + (to - from));
        fputs("end_of_record\n", out);
    }
    bool is_written = save_output(&buffer, coverage->path, self->dependencies);
    free_source_files(&coverage->files);
    list_free(&coverage->counters);
    string_pool_free(&coverage->strings);
    free(coverage);
    return is_written;
}

ToolHooks *coverage_new(const Options *options) {
    Coverage *coverage = CHECK_ALLOC(calloc(1, sizeof *coverage));
    *coverage =
        (Coverage){{.observe = observe_event, .end_unit = end_unit, .finish = finish_coverage},
                   options->coverage_file};
    return &coverage->hooks;
}

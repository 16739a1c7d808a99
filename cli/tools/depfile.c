#include "cli/tools/depfile.h"

#include "cli/file.h"
#include "cli/terminal.h"

#include <string.h>

/* Make halves the backslashes that precede an escaped character, and keeps any others. */
static bool write_quoted_path(FILE *out, const char *path) {
    size_t backslash_count = 0;
    for (const char *cursor = path; *cursor; ++cursor) {
        if (strchr(" \t#:", *cursor))
            for (size_t i = 0; i <= backslash_count; ++i) fputc('\\', out);
        if (*cursor == '$') fputc('$', out);
        fputc(*cursor, out);
        backslash_count = *cursor == '\\' ? backslash_count + 1 : 0;
    }
    return (!backslash_count && !strpbrk(path, "\r\n")) ||
           print_error("a depfile cannot name '%s', which has a line break or ends in a backslash",
                       path);
}

static bool write_targets(FILE *out, const Options *options) {
    if (!options->depfile_target_count) return write_quoted_path(out, options->output);
    for (size_t i = 0; i < options->depfile_target_count; ++i) {
        DepfileTarget target = options->depfile_targets[i];
        if (i) fputc(' ', out);
        if (!target.needs_quoting)
            fputs(target.name, out);
        else if (!write_quoted_path(out, target.name))
            return false;
    }
    return true;
}

static bool is_listed(const Options *options, const Dependency *dependency) {
    return dependency->kind != DEPENDENCY_SYSTEM_HEADER || !options->omits_system_headers;
}

static bool write_rules(FILE *out, const Options *options, const Dependencies *dependencies) {
    if (!write_targets(out, options)) return false;
    fputc(':', out);
    const char *separator = " ";
    for (size_t i = 0; i < dependencies->list.count; ++i) {
        if (!is_listed(options, &dependencies->list.items[i])) continue;
        fputs(separator, out);
        if (!write_quoted_path(out, dependencies->list.items[i].path)) return false;
        separator = " \\\n ";
    }
    fputc('\n', out);
    for (size_t i = 0; options->has_phony_targets && i < dependencies->list.count; ++i) {
        const Dependency *dependency = &dependencies->list.items[i];
        if (!is_listed(options, dependency) || dependency->kind == DEPENDENCY_INPUT) continue;
        write_quoted_path(out, dependency->path);
        fputs(":\n", out);
    }
    return true;
}

/* As in GCC, the default is the output path with its extension replaced by .d. */
static const char *get_depfile_path(const Options *options, StringPool *strings) {
    if (options->depfile) return options->depfile;
    const char *extension = strrchr(basename(options->output), '.');
    size_t stem_length =
        extension ? (size_t)(extension - options->output) : strlen(options->output);
    return string_pool_format(strings, "%.*s.d", (int)stem_length, options->output);
}

bool write_depfile(const Workspace *workspace) {
    const Options *options = workspace->options;
    if (!options->writes_depfile && !options->depfile) return true;
    StringPool strings = {0};
    const char *path = get_depfile_path(options, &strings);
    OutputBuffer rules;
    bool is_valid = write_rules(output_buffer_open(&rules), options, &workspace->dependencies) &&
                    check_distinct_outputs(path, options->output);
    bool is_written = is_valid && save_output(&rules, path, &workspace->dependencies);
    if (!is_valid) output_buffer_discard(&rules);
    string_pool_free(&strings);
    return is_written;
}

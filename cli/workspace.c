#include "cli/workspace.h"

#include "cli/file.h"
#include "cli/terminal.h"

#include <stdlib.h>
#include <string.h>

void workspace_add_tool(Workspace *workspace, ToolHooks *hooks) {
    if (!hooks) return;
    hooks->dependencies = &workspace->dependencies;
    hooks->next = workspace->tools;
    workspace->tools = hooks;
}

ExitStatus workspace_finish(Workspace *workspace) {
    for (ToolHooks *hooks; (hooks = workspace->tools);) {
        workspace->tools = hooks->next;
        if (hooks->finish && !hooks->finish(hooks)) workspace_record_usage_error(workspace);
    }
    free_dependencies(&workspace->dependencies);
    return workspace->status;
}

void workspace_record_response_files(Workspace *workspace, const ArgumentVector *arguments) {
    for (size_t i = 0; i < arguments->response_files.count; ++i)
        add_dependency(&workspace->dependencies, arguments->response_files.items[i],
                       DEPENDENCY_USER_FILE);
}

void workspace_record_unit_files(Workspace *workspace) {
    const char *path = NULL;
    int is_system = 0;
    for (size_t i = 0; (path = cx_unit_file(workspace->unit, i, &is_system)); ++i)
        add_dependency(&workspace->dependencies, path,
                       is_system ? DEPENDENCY_SYSTEM_HEADER : DEPENDENCY_USER_FILE);
}

bool workspace_record_usage_error(Workspace *workspace) {
    workspace->status = EXIT_USAGE;
    return false;
}

bool workspace_record_status(Workspace *workspace, cx_status status) {
    if (status == CX_NO_MEMORY) {
        print_error("out of memory [limit]");
    } else if (status == CX_INVALID_ARGUMENT) {
        print_error("%s", cx_diagnostic_message(cx_last_error(workspace->context)));
        return workspace_record_usage_error(workspace);
    }
    if (status != CX_OK && workspace->status == EXIT_OK) workspace->status = EXIT_SOURCE_ERRORS;
    return status != CX_NO_MEMORY;
}

void write_to_stream(void *stream, const char *text, size_t length) {
    fwrite(text, 1, length, stream);
    if (stream == stderr) fflush(stderr);
}

static bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

static bool is_ansi(const char *standard) { return strcmp(standard, "-ansi") == 0; }

/* -x decides, then a name that ends in .c; what else has no C++ ending follows -std=. */
static bool is_c_input(const Options *options, Input input) {
    if (input.dialect != DIALECT_BY_EXTENSION) return input.dialect == DIALECT_C;
    if (input.path && ends_with(input.path, ".c")) return !options->has_cxx_compiler;
    bool has_ambiguous_extension =
        !input.path || strcmp(input.path, "-") == 0 || ends_with(input.path, ".h");
    return has_ambiguous_extension && options->standard && !is_ansi(options->standard) &&
           !strstr(options->standard, "++");
}

static bool set_standard(Workspace *workspace, cx_unit *unit, Input input) {
    const char *standard = workspace->options->standard;
    bool is_c = is_c_input(workspace->options, input);
    if (!standard) standard = is_c ? "gnu23" : "c++23";
    if (is_ansi(standard)) standard = is_c ? "c89" : "c++98";
    if (!workspace_record_status(workspace, cx_unit_set(unit, CX_UNIT_STANDARD, standard)))
        return false;
    if (is_c == !strstr(standard, "++")) return true;
    print_error("-std=%s does not apply to %s input; choose the language with -x", standard,
                is_c ? "C" : "C++");
    return workspace_record_usage_error(workspace);
}

void workspace_prepare_output(const Workspace *workspace) {
    for (ToolHooks *hooks = workspace->tools; hooks; hooks = hooks->next)
        if (hooks->before_output) hooks->before_output(hooks);
}

static void forward_diagnostic(void *user, const cx_diagnostic *diagnostic) {
    Workspace *workspace = user;
    if (workspace->is_muted) return;
    workspace_prepare_output(workspace);
    report_diagnostic(&workspace->reporter, diagnostic);
}

static void forward_print(void *user, const char *text, size_t length) {
    const Workspace *workspace = user;
    if (workspace->is_muted) return;
    workspace_prepare_output(workspace);
    fflush(stdout);
    write_to_stream(stderr, text, length);
}

static int forward_event(void *user, const cx_event *event) {
    bool can_continue = true;
    for (ToolHooks *hooks = ((Workspace *)user)->tools; hooks; hooks = hooks->next)
        if (hooks->observe) can_continue &= hooks->observe(hooks, event);
    return !can_continue;
}

static int forward_poll(void *user) {
    for (ToolHooks *hooks = ((Workspace *)user)->tools; hooks; hooks = hooks->next)
        if (hooks->poll) hooks->poll(hooks);
    return 0;
}

static cx_context *open_context(Workspace *workspace) {
    const Options *options = workspace->options;
    cx_context *context = NULL;
    StringPool strings = {0};
    const char *target = options->target ? options->target : "x86_64-linux-gnu";
    if (options->char_sign)
        target = string_pool_format(&strings, "%s,char-sign=%s", target, options->char_sign);
    if (options->is_big_endian) target = string_pool_format(&strings, "%s,endian=big", target);
    cx_status status =
        cx_context_new(&(cx_options){.size = sizeof(cx_options), .target = target}, &context);
    string_pool_free(&strings);
    if (status == CX_INVALID_ARGUMENT) {
        print_error(strchr(options->target, ',')
                        ? "'%s' is not a valid target description; see Targets in embedding.md"
                        : "unknown target '%s'; see --target in cxeval --help",
                    options->target);
        workspace_record_usage_error(workspace);
    }
    if (status == CX_INVALID_ARGUMENT || !workspace_record_status(workspace, status)) return NULL;
    for (size_t i = 0; i < options->limit_count; ++i)
        cx_set_limit(context, options->limits[i].name, options->limits[i].value);
    cx_set_limit(context, "native_stack", workspace->stack_size);
    cx_set_optimize(context, !options->skips_optimization);
    cx_set_diagnostic_handler(context, forward_diagnostic, workspace);
    cx_set_print_handler(context, forward_print, workspace);
    for (const ToolHooks *hooks = workspace->tools; hooks; hooks = hooks->next) {
        if (hooks->observe) cx_set_observer(context, forward_event, workspace);
        if (hooks->poll) cx_set_cancel_handler(context, forward_poll, workspace);
    }
    return context;
}

static cx_unit *open_unit(Workspace *workspace, cx_context *context, Input input) {
    const Options *options = workspace->options;
    cx_unit *unit = cx_unit_new(context);
    if (!workspace_record_status(workspace, unit ? CX_OK : CX_NO_MEMORY)) return NULL;
    if (!set_standard(workspace, unit, input)) return NULL;
    for (size_t i = 0; i < options->setting_count; ++i) {
        UnitSetting setting = options->settings[i];
        if (!workspace_record_status(workspace, cx_unit_set(unit, setting.option, setting.value)))
            return NULL;
    }
    if (options->is_verbose) {
        fputs("#include <...> searches:\n", stderr);
        cx_unit_dump(unit, CX_DUMP_SEARCH_PATH, NULL, write_to_stream, stderr);
    }
    return unit;
}

bool workspace_open(Workspace *workspace, Input input) {
    workspace->context = open_context(workspace);
    workspace->unit = workspace->context ? open_unit(workspace, workspace->context, input) : NULL;
    for (ToolHooks *hooks = workspace->tools; hooks; hooks = hooks->next) {
        hooks->context = workspace->context;
        hooks->unit = workspace->unit;
    }
    return workspace->unit != NULL;
}

void workspace_close(Workspace *workspace) {
    for (ToolHooks *hooks = workspace->tools; hooks; hooks = hooks->next)
        if (hooks->end_unit) hooks->end_unit(hooks);
    cx_context_free(workspace->context);
    workspace->context = NULL;
    workspace->unit = NULL;
}

static uint64_t get_source_size_limit(const Options *options) {
    uint64_t limit = 0;
    const char *name = NULL;
    for (size_t i = 0; (name = cx_limit_at(i, NULL, &limit)); ++i)
        if (strcmp(name, "source_size") == 0) break;
    return options_get_limit(options, "source_size", limit);
}

static uint32_t get_preprocessing_flags(const Options *options) {
    if (options->dumps_macros) return CX_PREPROCESS_MACROS;
    return options->omits_line_markers ? 0 : CX_PREPROCESS_LINE_MARKERS;
}

bool workspace_load(Workspace *workspace, Input input) {
    cx_unit *unit = workspace->unit;
    const Options *options = workspace->options;
    FileContents text = {0};
    bool is_read = !input.path || file_load(input.path, get_source_size_limit(options), &text);
    const char *name = input.path ? input.path : "<command line>";
    if (strcmp(name, "-") == 0) name = "<stdin>";
    cx_status status = CX_OK;
    if (is_read && options->preprocesses)
        status = cx_unit_preprocess(unit, name, text.bytes, text.length,
                                    get_preprocessing_flags(options), write_to_stream,
                                    workspace->preprocessed);
    else if (is_read)
        status = cx_unit_load(unit, name, text.bytes, text.length);
    free(text.bytes);
    return is_read ? workspace_record_status(workspace, status)
                   : workspace_record_usage_error(workspace);
}

bool workspace_is_big_endian(const Workspace *workspace) {
    cx_value *one = NULL;
    cx_unit_evaluate(workspace->unit, "1", 1, &one);
    const unsigned char *bytes = cx_value_bytes(one);
    bool is_big_endian = bytes && !bytes[0];
    cx_value_free(one);
    return is_big_endian;
}

FILE *workspace_get_text_stream(const Workspace *workspace) {
    return workspace->options->format == FORMAT_JSON ? stderr : stdout;
}

cx_status workspace_dump(Workspace *workspace, const char *expression) {
    FILE *out = workspace_get_text_stream(workspace);
    cx_status status = CX_OK;
    workspace_prepare_output(workspace);
    if (workspace->options->dumps_ast)
        status = cx_unit_dump(workspace->unit, CX_DUMP_AST, expression, write_to_stream, out);
    if (workspace->options->dumps_bytecode && status == CX_OK)
        status = cx_unit_dump(workspace->unit, CX_DUMP_BYTECODE, expression, write_to_stream, out);
    return status;
}

cx_status workspace_evaluate(Workspace *workspace, const char *expression, cx_value **value) {
    const char *within = workspace->options->within;
    size_t length = strlen(expression);
    *value = NULL;
    if (within) return cx_unit_evaluate_within(workspace->unit, within, expression, length, value);
    cx_status status = workspace_dump(workspace, expression);
    return status == CX_OK ? cx_unit_evaluate(workspace->unit, expression, length, value) : status;
}

bool workspace_print(Workspace *workspace, const char *expression) {
    cx_value *value = NULL;
    cx_status status = workspace_evaluate(workspace, expression, &value);
    workspace_prepare_output(workspace);
    if (status == CX_OK && !workspace->is_muted &&
        !report_result(&workspace->reporter, expression, value))
        status = CX_NO_MEMORY;
    cx_value_free(value);
    return workspace_record_status(workspace, status);
}

#include "cli/options.h"

#include "cli/flags.h"
#include "cli/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool allocate_lists(Options *options, size_t capacity) {
    *options = (Options){.inputs = calloc(capacity, sizeof(Input)),
                         .expressions = (const char **)calloc(capacity, sizeof(char *)),
                         .layouts = (const char **)calloc(capacity, sizeof(char *)),
                         .settings = calloc(2 * capacity, sizeof(UnitSetting)),
                         .limits = calloc(capacity, sizeof(LimitSetting)),
                         .depfile_targets = calloc(capacity, sizeof(DepfileTarget))};
    return (options->inputs && options->expressions && options->layouts && options->settings &&
            options->limits && options->depfile_targets) ||
           print_error("out of memory");
}

static bool ends_with(const char *text, size_t length, const char *suffix) {
    size_t size = strlen(suffix);
    return length >= size && strncmp(text + length - size, suffix, size) == 0;
}

static bool is_compiler_launcher(const char *path) {
    const char *name = basename(path);
    return strcmp(name, "ccache") == 0 || strcmp(name, "sccache") == 0 ||
           strcmp(name, "distcc") == 0;
}

/* Returns whether `path` names a compiler, such as [TRIPLE-]g++[-VERSION]. TRIPLE sets the
 * target. */
static bool read_compiler(Options *options, const char *path) {
    static const char *const compilers[] = {"c++", "g++", "clang++", "cc", "gcc", "clang"};
    const char *name = basename(path);
    size_t length = strlen(name);
    while (length && strchr("-.0123456789", name[length - 1])) --length;
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; ++i) {
        if (!ends_with(name, length, compilers[i])) continue;
        size_t start = length - strlen(compilers[i]);
        if (start && name[start - 1] != '-') continue;
        if (start && memchr(name, '-', start - 1)) {
            free(options->compiler_target);
            options->target = options->compiler_target = CHECK_ALLOC(strndup(name, start - 1));
        }
        options->has_cxx_compiler = strchr(compilers[i], '+');
        return true;
    }
    return false;
}

static bool is_linker_input(const char *argument) {
    size_t length = strlen(argument);
    while (length && strchr(".0123456789", argument[length - 1])) --length;
    return ends_with(argument, strlen(argument), ".o") ||
           ends_with(argument, strlen(argument), ".a") || ends_with(argument, length, ".so");
}

static bool read_arguments(Options *options, const ArgumentVector *arguments,
                           bool is_compile_command) {
    char **argv = arguments->list.items;
    int index = !is_compile_command;
    options->arguments = arguments;
    while (argv[index] && is_compiler_launcher(argv[index])) ++index;
    if (argv[index] && argv[index][0] != '-' && read_compiler(options, argv[index])) ++index;
    for (bool takes_flags = true; argv[index]; ++index) {
        const char *argument = argv[index];
        if (takes_flags && argument[0] != '-' && is_linker_input(argument)) continue;
        if (!takes_flags || argument[0] != '-' || !argument[1])
            options->inputs[options->input_count++] = (Input){argument, options->dialect};
        else if (strcmp(argument, "--") == 0)
            takes_flags = false;
        else if (!flags_read(options, argv, &index, is_compile_command))
            return false;
    }
    return true;
}

bool options_read(Options *options, const ArgumentVector *arguments) {
    size_t count = arguments->list.count;
    return allocate_lists(options, count + 1) &&
           (!count || read_arguments(options, arguments, false));
}

/* Resolves a path option against `directory`. A forced include that is not there is left to the
 * search path. */
static bool resolve_setting_path(UnitSetting *setting, const char *directory) {
    cx_unit_option option = setting->option;
    if (option == CX_UNIT_DEFINE || option == CX_UNIT_UNDEFINE || option == CX_UNIT_CXX_LIBRARY ||
        !*setting->value)
        return true;
    setting->owned = join_path(directory, setting->value);
    if (!setting->owned) return print_error("out of memory");
    if (option != CX_UNIT_INCLUDE || access(setting->owned, F_OK) == 0)
        setting->value = setting->owned;
    return true;
}

bool options_read_with_command(Options *options, const CompileCommand *command,
                               const Options *command_line) {
    size_t capacity = command->arguments.list.count + command_line->arguments->list.count;
    if (!allocate_lists(options, capacity) || !read_arguments(options, &command->arguments, true))
        return false;
    for (size_t i = 0; i < options->setting_count; ++i)
        if (!resolve_setting_path(&options->settings[i], command->directory)) return false;
    const char *suffix = strrchr(command->file, '.');
    bool is_c = suffix && strcmp(suffix, ".c") == 0 && !options->has_cxx_compiler;
    if (options->dialect == DIALECT_BY_EXTENSION) options->dialect = is_c ? DIALECT_C : DIALECT_CXX;
    options->input_count = options->expression_count = options->depfile_target_count = 0;
    options->output = options->depfile = NULL;
    options->writes_depfile = options->omits_system_headers = options->has_phony_targets =
        options->preprocesses = options->dumps_macros = options->is_verbose = false;
    return read_arguments(options, command_line->arguments, false);
}

void options_free(Options *options) {
    for (size_t i = 0; i < options->setting_count; ++i) free(options->settings[i].owned);
    free(options->compiler_target);
    free(options->inputs);
    free((void *)options->expressions);
    free((void *)options->layouts);
    free(options->settings);
    free(options->limits);
    free(options->depfile_targets);
}

uint64_t options_get_limit(const Options *options, const char *name, uint64_t default_value) {
    for (size_t i = options->limit_count; i-- > 0;)
        if (strcmp(options->limits[i].name, name) == 0) return options->limits[i].value;
    return default_value;
}

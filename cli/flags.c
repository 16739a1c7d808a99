#include "cli/flags.h"

#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum FlagForm {
    FORM_NO_VALUE,           /* -E */
    FORM_JOINED,             /* -std=c++20 */
    FORM_JOINED_OR_SEPARATE, /* -Idir or -I dir; a long option takes `=` or a separate argument */
    FORM_SEPARATE,
} FlagForm;

typedef struct Flag Flag;
typedef bool FlagAction(Options *options, const Flag *flag, const char *value);

struct Flag {
    const char *spelling;
    FlagForm form;
    FlagAction *apply;
    size_t data;              /* an offset into Options, or a cx_unit_option */
    const char *usage, *help; /* NULL if --help omits the flag */
};

static bool set_switch(Options *options, const Flag *flag, const char *value) {
    (void)value;
    *(bool *)((char *)options + flag->data) = true;
    return true;
}

static bool set_string(Options *options, const Flag *flag, const char *value) {
    memcpy((char *)options + flag->data, (const void *)&value, sizeof value);
    return true;
}

static bool add_setting(Options *options, const Flag *flag, const char *value) {
    options->settings[options->setting_count++] = (UnitSetting){(cx_unit_option)flag->data, value};
    return true;
}

static bool add_expression(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    options->expressions[options->expression_count++] = value;
    return true;
}

static bool ignore_flag(Options *options, const Flag *flag, const char *value) {
    (void)options, (void)flag, (void)value;
    return true;
}

static bool reject_flag(Options *options, const Flag *flag, const char *value) {
    (void)options, (void)value;
    return print_error("%s changes the meaning of the source, and is not supported",
                       flag->spelling);
}

static bool set_char_sign(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->char_sign = flag->data ? "signed" : "unsigned";
    return true;
}

static bool set_x86_target(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->target = flag->data == 32 ? "i386-linux-gnu" : "x86_64-linux-gnu";
    return true;
}

/* Undefines the feature-test macros, so that conditional code takes the same branch as in the real
 * build. */
static bool undefine_feature_macros(Options *options, const Flag *flag, const char *value) {
    (void)value;
    bool is_rtti = strcmp(flag->spelling, "-fno-rtti") == 0;
    add_setting(options, flag, is_rtti ? "__cpp_rtti" : "__cpp_exceptions");
    return add_setting(options, flag, is_rtti ? "__GXX_RTTI" : "__EXCEPTIONS");
}

static bool is_one_of(const char *value, const char *first, const char *second) {
    return strcmp(value, first) == 0 || strcmp(value, second) == 0;
}

static bool set_dialect(Options *options, const Flag *flag, const char *value) {
    if (is_one_of(value, "c++", "c++-header"))
        options->dialect = DIALECT_CXX;
    else if (is_one_of(value, "c", "c-header"))
        options->dialect = DIALECT_C;
    else if (strcmp(value, "none") == 0)
        options->dialect = DIALECT_BY_EXTENSION;
    else
        return print_error("%s expects c++, c or none, not '%s'", flag->spelling, value);
    return true;
}

static bool set_format(Options *options, const Flag *flag, const char *value) {
    if (!is_one_of(value, "text", "json"))
        return print_error("%s expects text or json, not '%s'", flag->spelling, value);
    options->format = strcmp(value, "json") == 0 ? FORMAT_JSON : FORMAT_TEXT;
    return true;
}

static bool set_colour(Options *options, const Flag *flag, const char *value) {
    if (is_one_of(value, "=always", ""))
        options->colour = COLOUR_ALWAYS;
    else if (is_one_of(value, "=never", "=auto"))
        options->colour = strcmp(value, "=never") == 0 ? COLOUR_NEVER : COLOUR_AUTO;
    else
        return print_error("%s expects =always, =never or =auto, not '%s'", flag->spelling, value);
    return true;
}

static bool set_fixed_colour(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->colour = (Colour)flag->data;
    return true;
}

static bool add_layout(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    options->layouts[options->layout_count++] = value;
    return true;
}

static bool set_emit_format(Options *options, const Flag *flag, const char *value) {
    static const char *const names[] = {[EMIT_C] = "c", [EMIT_BYTES] = "bin", [EMIT_BTF] = "btf"};
    for (options->emit_format = EMIT_BTF; options->emit_format; --options->emit_format)
        if (strcmp(value, names[options->emit_format]) == 0) return true;
    return print_error("%s expects c, bin or btf, not '%s'", flag->spelling, value);
}

static bool enable_depfile(Options *options, const Flag *flag, const char *value) {
    options->writes_depfile = true;
    options->omits_system_headers = strstr(flag->spelling, "-MMD") != NULL;
    if (*value) options->depfile = value;
    return true;
}

static bool add_depfile_target(Options *options, const Flag *flag, const char *value) {
    options->depfile_targets[options->depfile_target_count++] =
        (DepfileTarget){value, .needs_quoting = flag->data};
    return true;
}

static bool set_ansi_standard(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->standard = flag->spelling;
    return true;
}

static bool set_profile_file(Options *options, const Flag *flag, const char *value) {
    const char *suffix = strrchr(value, '.');
    options->profiles = true;
    options->profile_file = value;
    return (suffix && is_one_of(suffix, ".svg", ".folded")) ||
           print_error("%s expects a file name that ends in .svg or .folded, not '%s'",
                       flag->spelling, value);
}

#define SWITCH(member) FORM_NO_VALUE, set_switch, offsetof(Options, member)
#define STRING(form, member) form, set_string, offsetof(Options, member)
#define SETTING(form, option) form, add_setting, CX_UNIT_##option

/* The first matching row wins. Limit flags are matched before this table. */
static const Flag flags[] = {
    {"-e", FORM_SEPARATE, add_expression, 0, "-e EXPR",
     "evaluate EXPR in the scope of the last FILE"},
    {"--within", STRING(FORM_JOINED_OR_SEPARATE, within), "--within CALL",
     "evaluate each EXPR inside the callee of CALL, without running the call"},
    {"--macros", SWITCH(lists_macros), "--macros",
     "print the input's macros that are constant expressions"},
    {"-std=", STRING(FORM_JOINED, standard), "-std=STD",
     "c++98 to c++26, c89 to c23, or gnu...; c++23 by default"},
    {"--std", STRING(FORM_JOINED_OR_SEPARATE, standard)},
    {"-ansi", FORM_NO_VALUE, set_ansi_standard},
    {"-x", FORM_JOINED_OR_SEPARATE, set_dialect, 0, "-x c++|c",
     "the language of the files after it"},
    {"--target", STRING(FORM_JOINED_OR_SEPARATE, target), "--target=TRIPLE",
     "x86_64-linux-gnu, aarch64-linux-gnu, i386-linux-gnu, arm-none-eabi"},
    {"-target", STRING(FORM_SEPARATE, target)},
    {"-D", SETTING(FORM_JOINED_OR_SEPARATE, DEFINE), "-D NAME[=VALUE]", "define a macro"},
    {"-U", SETTING(FORM_JOINED_OR_SEPARATE, UNDEFINE), "-U NAME", "undefine a macro"},
    {"-include-pch", FORM_SEPARATE, ignore_flag},
    {"-include", SETTING(FORM_JOINED_OR_SEPARATE, INCLUDE), "-include FILE", "include FILE first"},
    {"--include", SETTING(FORM_JOINED_OR_SEPARATE, INCLUDE)},
    {"-imacros", SETTING(FORM_JOINED_OR_SEPARATE, INCLUDE)},
    {"-I", SETTING(FORM_JOINED_OR_SEPARATE, INCLUDE_PATH), "-I DIR", "search DIR for headers"},
    {"-isystem", SETTING(FORM_JOINED_OR_SEPARATE, SYSTEM_PATH), "-isystem DIR",
     "search DIR for system headers"},
    {"-iquote", SETTING(FORM_JOINED_OR_SEPARATE, QUOTE_PATH)},
    {"-idirafter", SETTING(FORM_JOINED_OR_SEPARATE, AFTER_PATH)},
    {"--embed-dir", SETTING(FORM_JOINED_OR_SEPARATE, EMBED_PATH)},
    {"--sysroot", SETTING(FORM_JOINED_OR_SEPARATE, SYSROOT), "--sysroot=DIR",
     "find the system's headers under DIR"},
    {"-isysroot", SETTING(FORM_JOINED_OR_SEPARATE, SYSROOT)},
    {"-stdlib=", SETTING(FORM_JOINED, CXX_LIBRARY), "-stdlib=LIBRARY", "libstdc++ or libc++"},
    {"-nostdinc", SETTING(FORM_NO_VALUE, NO_STANDARD_INCLUDES), "-nostdinc[++]",
     "do not search the system's (C++) headers"},
    {"-nostdinc++", SETTING(FORM_NO_VALUE, NO_STANDARD_CXX_INCLUDES)},
    {"--instantiate", SETTING(FORM_JOINED_OR_SEPARATE, INSTANTIATE), "--instantiate=all",
     "also check the bodies in system headers"},
    {"-p", STRING(FORM_SEPARATE, database), "-p BUILD_DIR",
     "take each FILE's options from compile_commands.json"},
    {"-p=", STRING(FORM_JOINED, database)},
    {"-E", SWITCH(preprocesses), "-E [-P] [-o FILE]", "only preprocess; -P omits line markers"},
    {"-P", SWITCH(omits_line_markers)},
    {"-dM", SWITCH(dumps_macros), "-dM", "with -E, print the macros' definitions instead"},
    {"-o", STRING(FORM_JOINED_OR_SEPARATE, output)},
    {"--format", FORM_JOINED_OR_SEPARATE, set_format, 0, "--format=json",
     "one JSON object per line, on standard output"},
    {"-fdiagnostics-color", FORM_JOINED, set_colour, 0, "-fdiagnostics-color=WHEN",
     "always, never or auto"},
    {"-fcolor-diagnostics", FORM_NO_VALUE, set_fixed_colour, COLOUR_ALWAYS},
    {"-fno-color-diagnostics", FORM_NO_VALUE, set_fixed_colour, COLOUR_NEVER},
    {"-fno-diagnostics-color", FORM_NO_VALUE, set_fixed_colour, COLOUR_NEVER},
    {"-i", SWITCH(is_interactive), "-i", "then read declarations and expressions interactively"},
    {"--debug", SWITCH(debugs), "--debug", "run under a debugger with gdb's commands"},
    {"--trace", SWITCH(traces), "--trace", "print each call, with its arguments and result"},
    {"--profile", SWITCH(profiles), "--profile", "print the calls and steps of each function"},
    {"--profile=", FORM_JOINED, set_profile_file, 0, "--profile=FILE",
     "write a flame graph (.svg) or folded stacks (.folded)"},
    {"--library-frames", SWITCH(shows_library), "--library-frames",
     "show calls inside system headers in those tools"},
    {"--coverage=", STRING(FORM_JOINED, coverage_file), "--coverage=FILE",
     "write coverage data in lcov format"},
    {"--no-progress", SWITCH(hides_progress), "--no-progress",
     "show no progress line on a terminal"},
    {"--layout", FORM_JOINED_OR_SEPARATE, add_layout, 0, "--layout TYPE",
     "print its offsets, padding and final overriders"},
    {"--emit", FORM_JOINED_OR_SEPARATE, set_emit_format, 0, "--emit=c|bin|btf",
     "write each EXPR to -o FILE: as C, as bytes, or its type"},
    {"-MD", FORM_NO_VALUE, enable_depfile, 0, "-M[M]D [-MF FILE] [-MP]",
     "with --emit, also write a depfile"},
    {"-MMD", FORM_NO_VALUE, enable_depfile},
    {"-MF", STRING(FORM_JOINED_OR_SEPARATE, depfile)},
    {"-MT", FORM_JOINED_OR_SEPARATE, add_depfile_target},
    {"-MQ", FORM_JOINED_OR_SEPARATE, add_depfile_target, true},
    {"-MP", SWITCH(has_phony_targets)},
    {"-Wp,-MD,", FORM_JOINED, enable_depfile},
    {"-Wp,-MMD,", FORM_JOINED, enable_depfile},
    {"-Wp,-MT,", FORM_JOINED, add_depfile_target},
    {"-Wp,-MQ,", FORM_JOINED, add_depfile_target, true},
    {"-Wp,-MP", SWITCH(has_phony_targets)},
    {"--dump-ast", SWITCH(dumps_ast), "--dump-ast", "print the typed AST"},
    {"--dump-bytecode", SWITCH(dumps_bytecode), "--dump-bytecode", "print the bytecode"},
    {"-fno-optimize-bytecode", SWITCH(skips_optimization), "-fno-optimize-bytecode",
     "run plain bytecode; the results are the same"},
    {"-w", SWITCH(hides_warnings), "-w", "hide warnings"},
    {"-v", SWITCH(is_verbose), "-v", "print the header search path"},
    {"--help", SWITCH(shows_help), "--help", "print this text"},
    {"-h", SWITCH(shows_help)},
    {"--version", SWITCH(shows_version), "--version", "print the version"},

    {"-funsigned-char", FORM_NO_VALUE, set_char_sign},
    {"-fno-signed-char", FORM_NO_VALUE, set_char_sign},
    {"-fsigned-char", FORM_NO_VALUE, set_char_sign, true},
    {"-fno-unsigned-char", FORM_NO_VALUE, set_char_sign, true},
    {"-mbig-endian", SWITCH(is_big_endian)},
    {"-Wp,-D", SETTING(FORM_JOINED, DEFINE)},
    {"-Wp,-U", SETTING(FORM_JOINED, UNDEFINE)},
    {"-fshort-enums", FORM_NO_VALUE, reject_flag},
    {"-fshort-wchar", FORM_NO_VALUE, reject_flag},
    {"-fpack-struct", FORM_JOINED, reject_flag},
    {"-malign-double", FORM_NO_VALUE, reject_flag},
    {"-mms-bitfields", FORM_NO_VALUE, reject_flag},
    {"-mlong-double-64", FORM_NO_VALUE, reject_flag},
    {"-mabi=ilp32", FORM_NO_VALUE, reject_flag},
    {"-mx32", FORM_NO_VALUE, reject_flag},
    {"-m32", FORM_NO_VALUE, set_x86_target, 32},
    {"-m64", FORM_NO_VALUE, set_x86_target, 64},
    {"-fno-exceptions", FORM_NO_VALUE, undefine_feature_macros, CX_UNIT_UNDEFINE},
    {"-fno-rtti", FORM_NO_VALUE, undefine_feature_macros, CX_UNIT_UNDEFINE},

    /* Warning, code generation and linker flags of a pasted compile command are ignored. */
    {"-L", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-l", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-W", FORM_JOINED, ignore_flag},
    {"-O", FORM_JOINED, ignore_flag},
    {"-g", FORM_JOINED, ignore_flag},
    {"-f", FORM_JOINED, ignore_flag},
    {"-mllvm", FORM_SEPARATE, ignore_flag},
    {"-m", FORM_JOINED, ignore_flag},
    {"-c", FORM_NO_VALUE, ignore_flag},
    {"-pedantic", FORM_JOINED, ignore_flag},
    {"-Xclang", FORM_SEPARATE, ignore_flag},
    {"-Xlinker", FORM_SEPARATE, ignore_flag},
    {"-Xassembler", FORM_SEPARATE, ignore_flag},
    {"-MJ", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-B", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-T", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-z", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-specs=", FORM_JOINED, ignore_flag},
    {"--specs", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-save-temps", FORM_JOINED, ignore_flag},
    {"-nostartfiles", FORM_NO_VALUE, ignore_flag},
    {"-nodefaultlibs", FORM_NO_VALUE, ignore_flag},
    {"--param", FORM_JOINED_OR_SEPARATE, ignore_flag},
    {"-pipe", FORM_NO_VALUE, ignore_flag},
    {"-pthread", FORM_NO_VALUE, ignore_flag},
    {"-S", FORM_NO_VALUE, ignore_flag},
    {"-s", FORM_NO_VALUE, ignore_flag},
    {"-shared", FORM_JOINED, ignore_flag},
    {"-static", FORM_JOINED, ignore_flag},
    {"-rdynamic", FORM_NO_VALUE, ignore_flag},
    {"-pie", FORM_NO_VALUE, ignore_flag},
    {"-pg", FORM_NO_VALUE, ignore_flag},
    {"-no-", FORM_JOINED, ignore_flag},
    {"-nostdlib", FORM_JOINED, ignore_flag},
    {"-Qunused-arguments", FORM_NO_VALUE, ignore_flag},
    {"--coverage", FORM_NO_VALUE, ignore_flag},
};

static const char *skip_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

/* Parses decimal digits with an optional suffix K, M or G for a power of 1024. */
static bool read_count(const char *text, uint64_t *count) {
    static const char units[] = "kKmMgG";
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    if (errno || *text < '0' || *text > '9') return false;
    if (!*end) return true;
    const char *unit = strchr(units, *end);
    return unit && !end[1] &&
           !__builtin_mul_overflow(*count, 1ULL << (10 * ((unit - units) / 2 + 1)), count);
}

/* Sets *matched if `argument` is a limit flag. */
static bool read_limit(Options *options, const char *argument, bool *matched) {
    const char *flag = NULL;
    const char *name = NULL;
    for (size_t i = 0; (name = cx_limit_at(i, &flag, NULL)); ++i) {
        const char *value = skip_prefix(argument, flag);
        size_t length = strlen(argument);
        if (!value && strncmp(argument, flag, length) == 0 && flag[length] == '=') value = "";
        if (!value) continue;
        *matched = true;
        LimitSetting *setting = &options->limits[options->limit_count++];
        setting->name = name;
        return read_count(value, &setting->value) ||
               print_error("%s expects a number such as 5000 or 64M (0 is no limit), not '%s'",
                           flag, value);
    }
    return true;
}

bool flags_read(Options *options, char **argv, int *index, bool is_compile_command) {
    const char *argument = argv[*index];
    bool is_limit = false;
    if (!read_limit(options, argument, &is_limit)) return false;
    if (is_limit) return true;
    for (const Flag *flag = flags; flag < flags + sizeof flags / sizeof *flags; ++flag) {
        const char *value = skip_prefix(argument, flag->spelling);
        if (!value || (*value && (flag->form == FORM_NO_VALUE || flag->form == FORM_SEPARATE)))
            continue;
        if (!*value && (flag->form == FORM_JOINED_OR_SEPARATE || flag->form == FORM_SEPARATE)) {
            value = argv[++*index];
            if (!value) return print_error("%s requires a value", argument);
        } else if (flag->form == FORM_JOINED_OR_SEPARATE && argument[1] == '-' && *value++ != '=') {
            continue;
        }
        return flag->apply(options, flag, value);
    }
    return is_compile_command || print_error("unknown option '%s'; see cxeval --help", argument);
}

void flags_print_help(FILE *out) {
    fputs("usage: cxeval [options] [FILE...] [-e EXPR]...\n\n"
          "Checks each FILE (- is standard input), evaluates the constants that it requires,\n"
          "then prints the value of each EXPR.\n\noptions:\n",
          out);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; ++i)
        if (flags[i].usage) fprintf(out, "  %-26s%s\n", flags[i].usage, flags[i].help);
    fprintf(out, "  %-26s%s\n", "@FILE", "read further options from FILE");
    fputs("\nlimits (a number, which may end in K, M or G; 0 is no limit):\n", out);
    const char *flag = NULL;
    const char *name = NULL;
    for (size_t i = 0; (name = cx_limit_at(i, &flag, NULL)); ++i) {
        fprintf(out, "  %-26s", flag);
        for (; *name; ++name) fputc(*name == '_' ? ' ' : *name, out);
        fputc('\n', out);
    }
    fputs(
        "\nA compile command can be pasted: options for warnings, code and linking are ignored.\n"
        "Exit status: 0 success, 1 errors in the source, 2 a usage error or an unreadable file.\n",
        out);
}

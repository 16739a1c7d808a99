#include "cli/option_validation.h"

#include "cli/file.h"
#include "cli/terminal.h"

#include <string.h>
#include <unistd.h>

/* -E, -i, --debug and --emit are mutually exclusive; only --emit allows the observing tools. */
static bool check_exclusive_modes(const Options *options) {
    const char *observing_tool = options->traces          ? "--trace"
                                 : options->profiles      ? "--profile"
                                 : options->coverage_file ? "--coverage"
                                                          : NULL;
    bool allows_tools = !options->preprocesses && !options->is_interactive && !options->debugs;
    const char *modes[] = {
        options->preprocesses ? "-E" : NULL, options->is_interactive ? "-i" : NULL,
        options->debugs ? "--debug" : NULL, options->emit_format ? "--emit" : NULL,
        allows_tools ? NULL : observing_tool};
    const char *first = NULL;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; ++i) {
        if (first && modes[i])
            return print_error("%s and %s cannot be used together", first, modes[i]);
        if (modes[i]) first = modes[i];
    }
    return true;
}

static bool is_standard_stream(const char *path) { return !path || strcmp(path, "-") == 0; }

static bool check_output_against_inputs(const Options *options, const char *output) {
    for (size_t i = 0; i < options->input_count; ++i)
        if (!check_output_is_not_input(output, options->inputs[i].path)) return false;
    return true;
}

static bool validate_emit_options(const Options *options) {
    bool has_file = !is_standard_stream(options->output);
    if (!options->expression_count)
        return print_error("--emit requires an expression; specify one with -e");
    if (!has_file && (options->writes_depfile || options->depfile))
        return print_error("a depfile requires an output file; specify one with -o");
    if (!has_file && options->emit_format != EMIT_C && isatty(STDOUT_FILENO))
        return print_error("cannot write binary output to a terminal; specify a file with -o");
    return check_output_against_inputs(options, options->output) &&
           check_output_against_inputs(options, options->depfile);
}

bool validate_options(const Options *options) {
    if (options->within && !options->expression_count)
        return print_error("--within requires an expression; specify one with -e");
    if (options->preprocesses &&
        (options->expression_count || options->lists_macros || options->layout_count))
        return print_error("-E only preprocesses, so it cannot evaluate %s",
                           options->lists_macros   ? "--macros"
                           : options->layout_count ? "--layout"
                                                   : "-e");
    if (options->dumps_macros && !options->preprocesses)
        return print_error("-dM requires -E; for the values of macros, use --macros");
    if (options->coverage_file && !*options->coverage_file)
        return print_error("--coverage= requires a file name");
    for (size_t i = 0; (options->debugs || options->is_interactive) && i < options->input_count;
         ++i)
        if (is_standard_stream(options->inputs[i].path))
            return print_error(
                "%s reads commands from standard input, so the source must be a file",
                options->debugs ? "--debug" : "-i");
    return check_exclusive_modes(options) &&
           check_output_against_inputs(options, options->coverage_file) &&
           check_output_against_inputs(options, options->profile_file) &&
           (!options->preprocesses || check_output_against_inputs(options, options->output)) &&
           (!options->emit_format || validate_emit_options(options));
}

/* report.h: results and diagnostics, as text or as JSON. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/options.h"

typedef struct Reporter {
    Format format;
    bool uses_colour, hides_warnings;
} Reporter;

Reporter make_reporter(const Options *options);
/* A cx_diagnostic_handler. `reporter` is a Reporter. */
void report_diagnostic(void *reporter, const cx_diagnostic *diagnostic);
/* A cx_macro_visitor. `reporter` is a Reporter. */
void report_macro(void *reporter, const char *name, cx_value *value);
/* Returns false if out of memory. */
bool report_result(const Reporter *reporter, const char *expression, cx_value *value);

#endif

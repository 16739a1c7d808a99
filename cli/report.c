#include "cli/report.h"

#include "cli/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A long source line is truncated to this many bytes on each side of the caret. */
enum { BYTES_AROUND_CARET = 100 };

typedef struct SeverityStyle {
    const char *name, *colour;
} SeverityStyle;

static const SeverityStyle styles[] = {[CX_ERROR] = {"error", "1;31"},
                                       [CX_WARNING] = {"warning", "1;35"},
                                       [CX_NOTE] = {"note", "1;36"}};

static bool terminal_supports_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

Reporter make_reporter(const Options *options) {
    bool uses_colour = options->colour == COLOUR_AUTO ? terminal_supports_colour()
                                                      : options->colour == COLOUR_ALWAYS;
    return (Reporter){options->format, uses_colour, options->hides_warnings};
}

static void set_style(const Reporter *reporter, const char *style) {
    if (reporter->uses_colour) fprintf(stderr, "\033[%sm", style);
}

static size_t find_character_start(const char *line, size_t offset) {
    while (offset > 0 && (line[offset] & 0xc0) == 0x80) --offset;
    return offset;
}

static void print_source_line(const Reporter *reporter, const cx_diagnostic *diagnostic) {
    size_t length = 0;
    const char *line = cx_diagnostic_source_line(diagnostic, &length);
    if (!line) return;
    size_t caret = cx_diagnostic_column(diagnostic) - 1;
    if (caret > length) caret = length;
    size_t from =
        caret > BYTES_AROUND_CARET ? find_character_start(line, caret - BYTES_AROUND_CARET) : 0;
    size_t to = length - caret > BYTES_AROUND_CARET
                    ? find_character_start(line, caret + BYTES_AROUND_CARET)
                    : length;
    const char *ellipsis = from ? "..." : "";

    int margin = fprintf(stderr, "%5u ", cx_diagnostic_line(diagnostic));
    fprintf(stderr, "| %s", ellipsis);
    write_escaped_text(stderr, line + from, to > from ? to - from : 0);
    size_t indent = strlen(ellipsis) + write_escaped_text(NULL, line + from, caret - from);
    fprintf(stderr, "%s\n%*s| %*s", to < length ? "..." : "", margin, "", (int)indent, "");
    set_style(reporter, "1;32");
    fputc('^', stderr);
    set_style(reporter, "0");
    fputc('\n', stderr);
}

static void print_message_line(const Reporter *reporter, const cx_diagnostic *diagnostic) {
    cx_severity severity = cx_diagnostic_severity(diagnostic);
    const char *file = cx_diagnostic_file(diagnostic);
    const char *message = cx_diagnostic_message(diagnostic);
    set_style(reporter, "1");
    if (file) {
        write_escaped_text(stderr, file, strlen(file));
        fprintf(stderr, ":%u:%u: ", cx_diagnostic_line(diagnostic),
                cx_diagnostic_column(diagnostic));
    } else if (severity != CX_NOTE) {
        fputs("cxeval: ", stderr);
    }
    set_style(reporter, styles[severity].colour);
    fprintf(stderr, "%s: ", styles[severity].name);
    set_style(reporter, severity == CX_NOTE ? "0" : "0;1");
    write_escaped_text(stderr, message, strlen(message));
    if (severity == CX_ERROR) fprintf(stderr, " [%s]", cx_diagnostic_reason(diagnostic));
    set_style(reporter, "0");
    fputc('\n', stderr);
}

static bool have_same_location(const cx_diagnostic *a, const cx_diagnostic *b) {
    return cx_diagnostic_source_line(a, NULL) == cx_diagnostic_source_line(b, NULL) &&
           cx_diagnostic_column(a) == cx_diagnostic_column(b);
}

static void print_as_text(const Reporter *reporter, const cx_diagnostic *diagnostic) {
    fflush(stdout);
    for (const cx_diagnostic *previous = NULL; diagnostic;
         previous = diagnostic, diagnostic = cx_diagnostic_next_note(diagnostic)) {
        print_message_line(reporter, diagnostic);
        if (!have_same_location(previous, diagnostic)) print_source_line(reporter, diagnostic);
    }
    fflush(stderr);
}

static void print_json_message(const cx_diagnostic *diagnostic) {
    fputs("\"message\":", stdout);
    write_json_string(stdout, cx_diagnostic_message(diagnostic));
    fputs(",\"location\":", stdout);
    if (!cx_diagnostic_file(diagnostic)) {
        fputs("null", stdout);
        return;
    }
    fputs("{\"file\":", stdout);
    write_json_string(stdout, cx_diagnostic_file(diagnostic));
    printf(",\"line\":%u,\"column\":%u}", cx_diagnostic_line(diagnostic),
           cx_diagnostic_column(diagnostic));
}

static void print_as_json(const cx_diagnostic *diagnostic) {
    cx_severity severity = cx_diagnostic_severity(diagnostic);
    printf("{\"severity\":\"%s\",\"reason\":", styles[severity].name);
    write_json_string(stdout, severity == CX_ERROR ? cx_diagnostic_reason(diagnostic) : NULL);
    putchar(',');
    print_json_message(diagnostic);
    fputs(",\"notes\":[", stdout);
    for (const char *opening = "{"; (diagnostic = cx_diagnostic_next_note(diagnostic));
         opening = ",{") {
        fputs(opening, stdout);
        print_json_message(diagnostic);
        putchar('}');
    }
    puts("]}");
}

void report_diagnostic(void *reporter, const cx_diagnostic *diagnostic) {
    const Reporter *self = reporter;
    if (self->hides_warnings && cx_diagnostic_severity(diagnostic) == CX_WARNING) return;
    if (self->format == FORMAT_JSON)
        print_as_json(diagnostic);
    else
        print_as_text(self, diagnostic);
}

bool report_result(const Reporter *reporter, const char *expression, cx_value *value) {
    const char *text = cx_value_text(value);
    const char *type = cx_type_spelling(cx_value_type(value));
    if (!text || !type) return false;
    if (reporter->format == FORMAT_TEXT) {
        puts(text);
        return true;
    }
    fputs("{\"expression\":", stdout);
    write_json_string(stdout, expression);
    fputs(",\"type\":", stdout);
    write_json_string(stdout, type);
    fputs(",\"value\":", stdout);
    write_json_string(stdout, text);
    puts("}");
    return true;
}

void report_macro(void *reporter, const char *name, cx_value *value) {
    if (((const Reporter *)reporter)->format == FORMAT_TEXT) printf("%s = ", name);
    report_result(reporter, name, value);
}

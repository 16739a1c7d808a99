#include "cli/tools/formatting.h"

#include "cli/terminal.h"

#include <string.h>

void write_text(FILE *out, const char *text) {
    if (text) write_escaped_text(out, text, strlen(text));
}

void write_location(FILE *out, cx_context *context, cx_location location) {
    uint32_t line = 0;
    const char *file = cx_location_file(context, location, &line, NULL);
    write_text(out, file ? file : "<built-in>");
    if (file) fprintf(out, ":%u", line);
}

void write_call(FILE *out, cx_frame *frame) {
    write_text(out, cx_function_spelling(cx_frame_function(frame)));
    fputc('(', out);
    const char *name = NULL;
    cx_value *value = NULL;
    for (size_t i = 0; (value = cx_frame_argument(frame, i, &name)); ++i) {
        if (i) fputs(", ", out);
        write_text(out, name);
        fputs(" = ", out);
        write_text(out, cx_value_excerpt(value, MAX_INLINE_VALUE_LENGTH));
    }
    fputc(')', out);
}

/* Returns the length of an operator name with angle brackets at the start of `text`, or 0. */
static size_t get_angle_operator_length(const char *text) {
    static const char *const names[] = {
        "operator<=>", "operator<<=", "operator>>=", "operator->*", "operator<<", "operator>>",
        "operator<=",  "operator>=",  "operator->",  "operator<",   "operator>"};
    for (size_t i = 0; *text == 'o' && i < sizeof names / sizeof *names; ++i)
        if (strncmp(text, names[i], strlen(names[i])) == 0) return strlen(names[i]);
    return 0;
}

char *drop_template_arguments(char *name) {
    char *output = name;
    size_t depth = 0, verbatim = 0;
    for (const char *cursor = name; *cursor; ++cursor) {
        if (!verbatim) verbatim = get_angle_operator_length(cursor);
        if (!verbatim && *cursor == '<') ++depth;
        if (!depth) *output++ = *cursor;
        if (!verbatim && *cursor == '>' && depth) --depth;
        if (verbatim) --verbatim;
    }
    *output = 0;
    return name;
}

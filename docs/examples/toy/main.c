/* main.c: toy FILE writes C to standard output. */
#include "toy.h"

#include <stdio.h>

static void print_diagnostic(void *user, const cx_diagnostic *part) {
    ++((Program *)user)->error_count;
    for (const char *label = "error"; part; part = cx_diagnostic_next_note(part), label = "note")
        fprintf(stderr, "%s:%u:%u: %s: %s\n", ((Program *)user)->path, cx_diagnostic_line(part),
                cx_diagnostic_column(part), label, cx_diagnostic_message(part));
}

int main(int argc, char **argv) {
    static char text[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file || fread(text, 1, sizeof text, file) == sizeof text) {
        fputs("usage: toy FILE, which is smaller than 64 KiB\n", stderr);
        return 2;
    }
    static Program program;
    program.path = argv[1];
    parse(&program, text);

    cx_context *context;
    if (cx_context_new(NULL, &context) != CX_OK) return 2;
    cx_set_diagnostic_handler(context, print_diagnostic, &program);
    program.builder = cx_builder_new(context);
    lower_program(&program);
    /* The one check of everything built: it finds an override with the wrong parameters. */
    if (cx_builder_error(program.builder))
        print_diagnostic(&program, cx_last_error(context));
    else
        emit_program(&program);
    cx_context_free(context);
    return program.error_count != 0;
}

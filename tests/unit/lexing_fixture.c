#include "tests/unit/lexing_fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void record(void *user, const Diagnostic *diagnostic) {
    Lexing *lexing = user;
    for (; diagnostic; diagnostic = diagnostic->next_note) {
        Position position = source_position(&lexing->context.sources, diagnostic->loc);
        string_buffer_format(&lexing->log, "%u:%u: %s [%s]\n", position.line, position.column,
                             string_buffer_c_str(&diagnostic->message),
                             reason_name(diagnostic->reason));
    }
}

int lexing_set_up(void **state) {
    Lexing *lexing = *state = calloc(1, sizeof *lexing);
    if (!lexing) return -1;
    *lexing = (Lexing){.target = target_get_default(),
                       .options.language.year = 2023,
                       .log.memory = &lexing->context.memory,
                       .directory = "/tmp/cxeval-test-XXXXXX"};
    context_init(&lexing->context, NULL, NULL);
    lexing->context.sink = record;
    lexing->context.sink_user = lexing;
    lexing->context.stack_floor =
        (uintptr_t)__builtin_frame_address(0) - lexing->context.limits.native_stack;
    return mkdtemp(lexing->directory) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status MAYBE_UNUSED,
                        int kind MAYBE_UNUSED, struct FTW *walk MAYBE_UNUSED) {
    return remove(path);
}

int lexing_tear_down(void **state) {
    Lexing *lexing = *state;
    int result = nftw(lexing->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    context_release(&lexing->context);
    free(lexing);
    return result;
}

const char *lexing_path(Lexing *lexing, const char *name) {
    StringBuffer path = {.memory = &lexing->context.memory};
    string_buffer_format(&path, "%s/%s", lexing->directory, name);
    return string_buffer_finish(&path, &lexing->context.arena);
}

void lexing_write(Lexing *lexing, const char *name, const char *text) {
    const char *path = lexing_path(lexing, name);
    for (const char *slash = path + strlen(lexing->directory); (slash = strchr(slash + 1, '/'));)
        (void)mkdir(arena_string(&lexing->context.arena, path, (size_t)(slash - path)), S_IRWXU);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void lexing_expect_log(Lexing *lexing, const char *part) {
    const char *log = string_buffer_c_str(&lexing->log);
    if (part ? !strstr(log, part) : *log) fail_msg("expected '%s' in: %s", part ? part : "", log);
    string_buffer_truncate(&lexing->log, 0);
}

/* lexing_fixture.h: a context that records its diagnostics, for tests of the first phases. */
#ifndef TESTS_UNIT_LEXING_FIXTURE_H
#define TESTS_UNIT_LEXING_FIXTURE_H

#include "frontend/preprocess/preprocessor.h"

#include <stdarg.h>

#include <cmocka.h>

typedef struct Lexing {
    Context context;
    const Target *target;
    PreprocessorOptions options; /* C++23 at first */
    StringBuffer log;            /* "LINE:COLUMN: message [reason]\n" for each diagnostic or note */
    char directory[64];          /* holds the files of lexing_write */
} Lexing;

int lexing_set_up(void **state);
int lexing_tear_down(void **state);
#define LEXING_TEST(test) cmocka_unit_test_setup_teardown(test, lexing_set_up, lexing_tear_down)

/* `name` within the test's own directory. */
const char *lexing_path(Lexing *lexing, const char *name);
/* Makes the directories that `name` needs. */
void lexing_write(Lexing *lexing, const char *name, const char *text);
/* Checks that the log holds `part`, or is empty if that is NULL, and clears it. */
void lexing_expect_log(Lexing *lexing, const char *part);

#endif

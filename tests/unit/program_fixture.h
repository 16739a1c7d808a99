/* program_fixture.h: a Program for a test's `state`, and short ways to fill it. */
#ifndef TESTS_UNIT_PROGRAM_FIXTURE_H
#define TESTS_UNIT_PROGRAM_FIXTURE_H

#include "bytecode/ast/stmt.h"

#include <stdarg.h>

#include <cmocka.h>

int program_setup(void **state);
int program_teardown(void **state);
#define PROGRAM_TEST(test) cmocka_unit_test_setup_teardown(test, program_setup, program_teardown)

/* Starts the program again, for another target. */
void program_retarget(Program *program, const char *triple);
const Name *program_name(Program *program, const char *text);
Record *program_class(Program *program, const char *name);
/* Checks the text and frees it. */
void assert_text(StringBuffer *text, const char *expected);

#endif

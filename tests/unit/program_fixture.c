#include "tests/unit/program_fixture.h"

#include <stdlib.h>

typedef struct ProgramFixture {
    Program program;
    Context context;
} ProgramFixture;

int program_setup(void **state) {
    ProgramFixture *fixture = malloc(sizeof *fixture);
    if (!fixture) return -1;
    context_init(&fixture->context, NULL, NULL);
    program_init(&fixture->program, &fixture->context, target_get_default());
    *state = &fixture->program;
    return 0;
}

int program_teardown(void **state) {
    ProgramFixture *fixture = *state;
    context_release(&fixture->context);
    free(fixture);
    return 0;
}

void program_retarget(Program *program, const char *triple) {
    program_init(program, program->context, target_find(triple));
}

const Name *program_name(Program *program, const char *text) {
    return text ? name_from(&program->context->names, text) : NULL;
}

Record *program_class(Program *program, const char *name) {
    return record_declare(program, program_name(program, name), false, NO_LOC);
}

void assert_text(StringBuffer *text, const char *expected) {
    assert_string_equal(string_buffer_c_str(text), expected);
    string_buffer_free(text);
}

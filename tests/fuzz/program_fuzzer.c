/* Generated programs, without a native run: one must give a value or fail for the reason that was
 * planted, and do the same on baseline bytecode. differential.c also checks the value. */
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/generator/generate.h"

#include <cxeval/unit.h>

#include <stdlib.h>
#include <string.h>

static Outcome evaluate(const char *text, const char *planted, bool optimizes) {
    Outcome outcome = {0};
    cx_context *context = fuzz_context(NULL, optimizes, &outcome);
    cx_set_limit(context, "steps", 0);
    cx_set_limit(context, "tokens", 0);
    cx_set_limit(context, "memory", 0);
    cx_unit *unit = cx_unit_new(context);
    cx_unit_set(unit, CX_UNIT_STANDARD, "c++26");
    cx_unit_set(unit, CX_UNIT_NO_STANDARD_INCLUDES, NULL);
    cx_value *value = NULL;
    if (cx_unit_load(unit, "program", text, strlen(text)) == CX_OK &&
        cx_unit_evaluate(unit, "run()", 5, &value) == CX_OK) {
        outcome_add(&outcome, cx_value_text(value));
    } else if (!planted || strcmp(cx_diagnostic_reason(cx_last_error(context)), planted) != 0) {
        fputs(text, stderr);
        fuzz_fail(cx_diagnostic_message(cx_last_error(context)));
    }
    cx_context_free(context);
    return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(EVALUATED_PRELUDE, out);
    fputs(common_declarations, out);
    const char *planted = generate_program(out, (Choices){data, size}, true);
    fclose(out);
    Outcome optimized = evaluate(text, planted, true);
    require_same_outcome(optimized, evaluate(text, planted, false));
    free(text);
    return 0;
}

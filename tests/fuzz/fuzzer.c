#include "tests/fuzz/fuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *what) {
    fprintf(stderr, "fuzz: %s\n", what);
    abort();
}

void outcome_add(Outcome *outcome, const char *text) {
    if (getenv("FUZZ_TRACE")) fprintf(stderr, "%s\n", text);
    for (; *text; ++text) outcome->digest = (outcome->digest ^ (uint8_t)*text) * 0x100000001b3U + 1;
}

static void add_diagnostic(void *user, const cx_diagnostic *diagnostic) {
    Outcome *outcome = user;
    for (; diagnostic; diagnostic = cx_diagnostic_next_note(diagnostic)) {
        const char *message = cx_diagnostic_message(diagnostic);
        outcome->is_partial |= strstr(message, "memory=") || strstr(message, "--max-stack=");
        if (strncmp(message, "internal error", 14) == 0) fuzz_fail(message);
        outcome_add(outcome, message);
    }
}

cx_context *fuzz_context(const char *target, bool optimizes, Outcome *outcome) {
    static const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
        {"steps", 20000},  {"memory", 4 << 20},      {"tree_memory", 64 << 20},
        {"tokens", 50000}, {"template_count", 2000}, {"template_depth", 64},
    };
    cx_context *context;
    if (cx_context_new(&(cx_options){sizeof(cx_options), .target = target}, &context) != CX_OK)
        fuzz_fail("no context");
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i)
        if (cx_set_limit(context, limits[i].name, limits[i].value) != CX_OK)
            fuzz_fail("unknown limit");
    cx_set_optimize(context, optimizes);
    cx_set_diagnostic_handler(context, add_diagnostic, outcome);
    return context;
}

void require_same_outcome(Outcome optimized, Outcome baseline) {
    if (!optimized.is_partial && !baseline.is_partial && optimized.digest != baseline.digest)
        fuzz_fail("optimized and baseline bytecode disagree; FUZZ_TRACE=1 shows both");
}

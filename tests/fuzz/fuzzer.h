/* fuzzer.h: what the fuzz targets share.
 *
 * A target takes any bytes, and aborts if it finds a fault. Beyond crashes, each checks that plain
 * and optimized bytecode give the same outcome. */
#ifndef TESTS_FUZZ_FUZZER_H
#define TESTS_FUZZ_FUZZER_H

#include <cxeval/cxeval.h>

#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A digest of everything that a run reported. */
typedef struct Outcome {
    uint64_t digest;
    bool is_partial; /* memory or native stack ran out, which the two modes use differently */
} Outcome;

/* With budgets small enough for fuzzing. Its diagnostics go into `outcome`. */
cx_context *fuzz_context(const char *target, bool optimizes, Outcome *outcome);
/* With FUZZ_TRACE in the environment, also prints the text. */
void outcome_add(Outcome *outcome, const char *text);
void require_same_outcome(Outcome optimized, Outcome baseline);
_Noreturn void fuzz_fail(const char *what);

#endif

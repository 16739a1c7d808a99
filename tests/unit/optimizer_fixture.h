/* optimizer_fixture.h: makes a function hot, and shows what the optimizer made of it.
 *
 * The source defines `f`. It is called as `call` says, for each int `i` from 0 to LAST_ITERATION,
 * and the results are added up; the call may modify `n`, a copy of `i`, and the ints in `cells[4]`.
 * That is done with and without optimization, and the two must agree in their value, or in the
 * full text of their error. */
#ifndef TESTS_UNIT_OPTIMIZER_FIXTURE_H
#define TESTS_UNIT_OPTIMIZER_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* `f` is hot about halfway. The source can use these as LAST and as late(i), which is true once. */
enum { LAST_ITERATION = 399 };

typedef struct OptimizerCase {
    const char *source, *call;
    const char *reason; /* why it fails; NULL if it does not */
    const char *limit;  /* the name of a limit to set */
    uint64_t limit_value;
    const char *listing_title; /* of the expected listing; NULL selects `f` */
} OptimizerCase;

typedef struct Listing {
    char text[1 << 15];
} Listing;

Listing run_optimizer_case(OptimizerCase test_case);
#define optimized(source, call) run_optimizer_case((OptimizerCase){source, call})
#define assert_fails_with(source, call, reason) \
    (void)run_optimizer_case((OptimizerCase){source, call, reason})

/* How many instructions have a name that starts with `prefix`: in all, or between a back edge and
 * its target. */
unsigned count_instructions(const Listing *listing, const char *prefix);
unsigned count_in_loop(const Listing *listing, const char *prefix);

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif

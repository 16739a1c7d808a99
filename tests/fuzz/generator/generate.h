/* generate.h: whole C++ programs from a series of choices.
 *
 * A program includes no header and defines `unsigned long long run()`, which hashes all that it
 * computes and the order in which its objects are made and destroyed. It is well defined, except
 * that it may have one planted fault, which it may or may not reach. Whoever runs it first defines
 * CX, which stands for constexpr, and FAULT(...), which holds the statements of the fault, and
 * then writes `common_declarations`, which many programs can share. */
#ifndef TESTS_FUZZ_GENERATOR_GENERATE_H
#define TESTS_FUZZ_GENERATOR_GENERATE_H

#include "tests/fuzz/choices.h"

#include <stdbool.h>
#include <stdio.h>

#define EVALUATED_PRELUDE "#define CX constexpr\n#define FAULT(...) __VA_ARGS__\n"

extern const char common_declarations[];

/* Without `uses_cxx26` it has no exceptions and no virtual bases. Returns the reason that an
 * evaluator must give if the fault is reached, or NULL if there is none. */
const char *generate_program(FILE *out, Choices choices, bool uses_cxx26);

#endif

/* checks.h: when the success of one node implies that of another. */
#ifndef BYTECODE_OPTIMIZE_CHECKS_H
#define BYTECODE_OPTIMIZE_CHECKS_H

#include "bytecode/optimize/effects.h"

/* Whether a successful `access` implies that the object of `c` bytes that `check` addresses is
 * alive. */
bool access_implies_alive(const Node *access, const Node *check);
/* Whether `check` is an Alive or CheckRead that a successful `access` makes redundant. */
bool access_implies_check(const Node *access, const Node *check);

#endif

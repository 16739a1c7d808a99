/* outline.h: the observation points of a unit's own code, for coverage.
 *
 * The points of elaborated code come from its bytecode. Those of a body that was never
 * instantiated, or a branch that was always discarded, come from its syntax. The program must be
 * observed. */
#ifndef FRONTEND_INSPECT_OUTLINE_H
#define FRONTEND_INSPECT_OUTLINE_H

#include "frontend/sema/sema.h"
#include "interp/observe.h"

void outline_visit(Sema *sema, PointVisitor *visit, void *user);

#endif

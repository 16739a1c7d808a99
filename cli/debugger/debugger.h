/* debugger.h: --debug: gdb-style commands over the evaluations that the inputs and -e require.
 *
 * Evaluation is deterministic, so reverse execution replays from the start, with output muted, up
 * to an earlier event. */
#ifndef CLI_DEBUGGER_DEBUGGER_H
#define CLI_DEBUGGER_DEBUGGER_H

#include "cli/workspace.h"

/* `program` processes the inputs; the debugger calls it once for each run or replay. */
void debugger_run(Workspace *workspace, void (*program)(Workspace *workspace));

#endif

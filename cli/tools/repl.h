/* repl.h: the read-eval-print loop for declarations and expressions.
 *
 * Each input first runs in a child process, so an error, a limit or Ctrl-C leaves the workspace
 * unchanged. Only a declaration that succeeds there is repeated in the parent. */
#ifndef CLI_TOOLS_REPL_H
#define CLI_TOOLS_REPL_H

#include "cli/workspace.h"

/* `workspace` must have loaded its input. */
void repl_run(Workspace *workspace);

#endif

/* emit.h: --emit: writes the -e expressions to an output file, and its depfile. After any error,
 * neither file is modified. */
#ifndef CLI_TOOLS_EMIT_H
#define CLI_TOOLS_EMIT_H

#include "cli/workspace.h"

/* `workspace` must have loaded its input. */
void emit_output(Workspace *workspace);

#endif

/* depfile.h: the make rule that names every file which the output of --emit depends on. */
#ifndef CLI_TOOLS_DEPFILE_H
#define CLI_TOOLS_DEPFILE_H

#include "cli/workspace.h"

/* Writes the depfile if the options request one. Reports the error and returns false on failure. */
bool write_depfile(const Workspace *workspace);

#endif

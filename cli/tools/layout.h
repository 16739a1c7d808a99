/* layout.h: --layout: the member offsets, padding and final overriders of a type. */
#ifndef CLI_TOOLS_LAYOUT_H
#define CLI_TOOLS_LAYOUT_H

#include "cli/workspace.h"

/* `text` is a type, or an expression of that type. Returns whether processing can continue. */
bool layout_print(Workspace *workspace, const char *text);

#endif

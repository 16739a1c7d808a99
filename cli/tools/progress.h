/* progress.h: the progress line that a long evaluation shows on a terminal. */
#ifndef CLI_TOOLS_PROGRESS_H
#define CLI_TOOLS_PROGRESS_H

#include "cli/tool_hooks.h"

/* Returns NULL unless standard error is a terminal that can erase a line. */
ToolHooks *progress_new(void);

#endif

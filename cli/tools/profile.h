/* profile.h: --profile: steps per function, as a table, folded stacks or a flame graph. */
#ifndef CLI_TOOLS_PROFILE_H
#define CLI_TOOLS_PROFILE_H

#include "cli/options.h"
#include "cli/tool_hooks.h"

ToolHooks *profile_new(const Options *options);

#endif

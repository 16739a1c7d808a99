/* trace.h: --trace: the tree of calls, with arguments and results, on standard error. */
#ifndef CLI_TOOLS_TRACE_H
#define CLI_TOOLS_TRACE_H

#include "cli/options.h"
#include "cli/tool_hooks.h"

ToolHooks *trace_new(const Options *options);

#endif

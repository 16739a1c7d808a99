/* coverage.h: --coverage: which lines, functions and branches ran, as an lcov tracefile. */
#ifndef CLI_TOOLS_COVERAGE_H
#define CLI_TOOLS_COVERAGE_H

#include "cli/options.h"
#include "cli/tool_hooks.h"

ToolHooks *coverage_new(const Options *options);

#endif

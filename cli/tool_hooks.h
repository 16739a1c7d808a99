/* tool_hooks.h: the callbacks of a tool that observes evaluation.
 *
 * A tool embeds ToolHooks as its first member. It observes every input, each in a separate context,
 * so it must copy any data that it keeps between inputs. Any callback may be NULL. */
#ifndef CLI_TOOL_HOOKS_H
#define CLI_TOOL_HOOKS_H

#include "cli/dependencies.h"

#include <cxeval/observe.h>

#include <stdbool.h>

typedef struct ToolHooks ToolHooks;
struct ToolHooks {
    /* Returning false cancels the evaluation. */
    bool (*observe)(ToolHooks *self, const cx_event *event);
    /* Called every few thousand steps. Unlike `observe`, it does not slow the evaluation. */
    void (*poll)(ToolHooks *self);
    /* Called before any other output is printed. */
    void (*before_output)(ToolHooks *self);
    /* Called before the context is freed. */
    void (*end_unit)(ToolHooks *self);
    /* Writes the tool's report and frees the tool. Returns false on a write error. */
    bool (*finish)(ToolHooks *self);
    cx_context *context;
    cx_unit *unit;
    const Dependencies *dependencies;
    ToolHooks *next;
};

#endif

#include "support/context.h"

void context_init(Context *context, AllocatorHook *hook, void *user) {
    *context = (Context){
        .memory = {.hook = hook, .user = user},
        .arena.memory = &context->memory,
        .names.arena = &context->arena,
        .sources.arena = &context->arena,
    };
#define LIMIT(name, default_value, flag) context->limits.name = (default_value);
#include "support/limits.def"
#undef LIMIT
}

void context_release(Context *context) { memory_free_all(&context->memory); }

void context_report(Context *context, Diagnostic *diagnostic) {
    context->error_count += diagnostic->severity == SEVERITY_ERROR;
    if (context->sink) context->sink(context->sink_user, diagnostic);
    diagnostic_free(diagnostic);
}

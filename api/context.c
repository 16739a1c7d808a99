#include "api/context.h"

#include <stdlib.h>
#include <string.h>

#include "api/messages.def"

const char *cx_version(void) { return CX_VERSION; }

bool api_enter(cx_context *context, ApiCall *call) {
    call->outer = context->call;
    call->status = CX_OK;
    call->is_cancelled = call->may_interrupt_preprocessor = false;
    call->unit = NULL;
    context->call = call;
    context->context.memory.escape = &call->escape;
    if (!call->outer) {
        uintptr_t frame_address = (uintptr_t)__builtin_frame_address(0);
        uint64_t stack_limit = context->context.limits.native_stack;
        context->context.stack_floor =
            stack_limit < frame_address ? frame_address - stack_limit : 0;
        context->context.error_count = 0;
    }
    return !context->is_out_of_memory;
}

cx_status api_leave(cx_context *context, const ApiCall *call) {
    /* A cancelled tentative evaluation reports no error, so report the cancellation here. */
    if (call->is_cancelled && call->status == CX_OK && !context->is_out_of_memory)
        context_report(&context->context, diagnostic_new(&context->context.memory, NO_LOC,
                                                         PARTIAL_DIAGNOSTIC(msg_call_cancelled)));
    context->call = call->outer;
    context->context.memory.escape = call->outer ? &call->outer->escape : NULL;
    return call->status;
}

void api_leave_out_of_memory(cx_context *context, const ApiCall *call) {
    context->is_out_of_memory = true;
    api_leave(context, call);
}

void api_check_out_of_memory(cx_context *context) {
    if (context->is_out_of_memory) memory_exhausted(&context->context.memory);
}

cx_status api_fail_call(cx_context *context, const Message *message, const char *name) {
    if (!context) return CX_INVALID_ARGUMENT;
    API_ENTER(context, CX_NO_MEMORY);
    api_set_error(context, PARTIAL_DIAGNOSTIC(*message, arg_string(name)));
    return api_leave(context, &call);
}

static bool forward_cancel(void *user) {
    cx_context *context = user;
    ApiCall *call = context->call;
    if (context->on_cancel && !call->is_cancelled)
        call->is_cancelled = context->on_cancel(context->cancel_user);
    api_check_out_of_memory(context);
    return call->is_cancelled;
}

static void forward_print(void *user, const char *text, size_t length) {
    cx_context *context = user;
    if (context->on_print) context->on_print(context->print_user, text, length);
    api_check_out_of_memory(context);
}

Vm *api_get_vm(cx_context *context) {
    if (!context->vm)
        context->vm =
            vm_new(&context->program,
                   &(VmOptions){.optimize = !context->skips_optimization && !context->observer,
                                .observe = context->forward_event,
                                .should_cancel = forward_cancel,
                                .print = forward_print,
                                .user = context});
    return context->vm;
}

/* A host built against an older header passes a shorter struct. */
static cx_options copy_options(const cx_options *host_options) {
    cx_options options = {0};
    if (host_options)
        memcpy(&options, host_options,
               host_options->size < sizeof options ? host_options->size : sizeof options);
    return options;
}

/* A host built against a newer header passes a longer struct, whose extra bytes must be zero. */
static bool are_options_supported(const cx_options *host_options) {
    for (size_t offset = sizeof *host_options; offset < host_options->size; ++offset)
        if (((const char *)host_options)[offset]) return false;
    return host_options->size >= sizeof host_options->size;
}

static cx_status initialize_program(cx_context *context, const Target *target) {
    API_ENTER(context, CX_NO_MEMORY);
    program_init(&context->program, &context->context, target);
    return api_leave(context, &call);
}

cx_status cx_context_new(const cx_options *options, cx_context **context) {
    if (!context) return CX_INVALID_ARGUMENT;
    *context = NULL;
    cx_options effective_options = copy_options(options);
    Target target = *target_get_default();
    if (options && !are_options_supported(options)) return CX_INVALID_ARGUMENT;
    if (effective_options.target && !target_parse_description(effective_options.target, &target))
        return CX_INVALID_ARGUMENT;

    cx_context *new_context = effective_options.allocate
                                  ? effective_options.allocate(effective_options.allocator_user,
                                                               NULL, 0, sizeof *new_context)
                                  : malloc(sizeof *new_context);
    if (!new_context) return CX_NO_MEMORY;
    *new_context = (cx_context){0};
    context_init(&new_context->context, effective_options.allocate,
                 effective_options.allocator_user);
    new_context->context.sink = api_receive_diagnostic;
    new_context->context.sink_user = new_context;

    cx_status status = initialize_program(new_context, &target);
    if (status == CX_OK)
        *context = new_context;
    else
        cx_context_free(new_context);
    return status;
}

void cx_context_free(cx_context *context) {
    if (!context) return;
    Memory memory = context->context.memory;
    context_release(&context->context);
    if (memory.hook)
        memory.hook(memory.user, context, sizeof *context, 0);
    else
        free(context);
}

typedef struct LimitRow {
    const char *name, *flag;
    uint64_t default_value;
    size_t offset;
} LimitRow;

static const LimitRow limit_rows[] = {
#define LIMIT(name, default_value, flag) {#name, flag, default_value, offsetof(Limits, name)},
#include "support/limits.def"
#undef LIMIT
};

cx_status cx_set_limit(cx_context *context, const char *name, uint64_t value) {
    if (!context || !name) return api_fail_call(context, &msg_null_argument, __func__);
    uint64_t stored = value ? value : UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(limit_rows); ++i) {
        if (strcmp(limit_rows[i].name, name) != 0) continue;
        memcpy((char *)&context->context.limits + limit_rows[i].offset, &stored, sizeof stored);
        return CX_OK;
    }
    return api_fail_call(context, &msg_unknown_limit, __func__);
}

const char *cx_limit_at(size_t index, const char **flag, uint64_t *default_value) {
    if (index >= COUNT_OF(limit_rows)) return NULL;
    if (flag) *flag = limit_rows[index].flag;
    if (default_value) *default_value = limit_rows[index].default_value;
    return limit_rows[index].name;
}

cx_status cx_set_optimize(cx_context *context, int enabled) {
    if (!context || context->vm) return api_fail_call(context, &msg_setting_too_late, __func__);
    context->skips_optimization = !enabled;
    return CX_OK;
}

void cx_set_diagnostic_handler(cx_context *context, cx_diagnostic_handler handler, void *user) {
    if (!context) return;
    context->on_diagnostic = handler;
    context->diagnostic_user = user;
}

void cx_set_cancel_handler(cx_context *context, cx_cancel_handler handler, void *user) {
    if (!context) return;
    context->on_cancel = handler;
    context->cancel_user = user;
}

void cx_set_print_handler(cx_context *context, cx_writer handler, void *user) {
    if (!context) return;
    context->on_print = handler;
    context->print_user = user;
}

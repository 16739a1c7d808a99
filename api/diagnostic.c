/* diagnostic.c: the public diagnostic API, and recording of the last error. */
#include "api/context.h"

#include <string.h>

#include "api/messages.def"

cx_status api_reason_to_status(Reason reason) {
    switch (reason) {
    case REASON_NONE: return CX_OK;
    case REASON_ILL_FORMED:
    case REASON_STATIC_ASSERT: return CX_ILL_FORMED;
    case REASON_UNSUPPORTED: return CX_UNSUPPORTED;
    case REASON_LIMIT: return CX_LIMIT;
    case REASON_CANCELLED: return CX_CANCELLED;
    case REASON_INVALID_ARGUMENT: return CX_INVALID_ARGUMENT;
    default: return CX_NOT_CONSTANT;
    }
}

cx_diagnostic *api_diagnostic_copy(Context *context, const Diagnostic *diagnostic) {
    cx_diagnostic *first = NULL;
    for (cx_diagnostic **link = &first; diagnostic; diagnostic = diagnostic->next_note) {
        size_t length = diagnostic->message.length;
        cx_diagnostic *copy = memory_alloc(&context->memory, sizeof *copy + length + 1);
        copy->severity = diagnostic->severity;
        copy->reason = diagnostic->reason;
        copy->position = source_position(&context->sources, diagnostic->loc);
        memcpy(copy->message, string_buffer_c_str(&diagnostic->message), length + 1);
        *link = copy;
        link = &copy->next_note;
    }
    return first;
}

void api_diagnostic_free(Memory *memory, cx_diagnostic *copy) {
    while (copy) {
        cx_diagnostic *next = copy->next_note;
        memory_free(memory, copy);
        copy = next;
    }
}

/* Takes ownership of `copy`, which becomes the last error if it is the current call's first. */
static void record_first_error(cx_context *context, cx_diagnostic *copy, cx_status status) {
    if (context->call->status == CX_OK && status != CX_OK) {
        cx_diagnostic *previous = context->last_error;
        context->call->status = status;
        context->last_error = copy;
        copy = previous;
    }
    api_diagnostic_free(&context->context.memory, copy);
}

static void dispatch_diagnostic(cx_context *context, const Diagnostic *diagnostic) {
    cx_diagnostic *copy = api_diagnostic_copy(&context->context, diagnostic);
    context->call->may_interrupt_preprocessor = true;
    if (context->on_diagnostic) context->on_diagnostic(context->diagnostic_user, copy);
    context->call->may_interrupt_preprocessor = false;
    api_check_out_of_memory(context);
    record_first_error(context, copy, api_reason_to_status(diagnostic->reason));
}

void api_receive_diagnostic(void *user, const Diagnostic *diagnostic) {
    cx_context *context = user;
    uint64_t count = context->context.error_count;
    uint64_t limit = context->context.limits.errors;
    if (count <= limit) {
        dispatch_diagnostic(context, diagnostic);
    } else if (count - 1 == limit && diagnostic->severity == SEVERITY_ERROR) {
        Diagnostic *last =
            diagnostic_new(&context->context.memory, diagnostic->loc,
                           PARTIAL_DIAGNOSTIC(msg_too_many_errors, arg_unsigned(limit)));
        dispatch_diagnostic(context, last);
        diagnostic_free(last);
    }
}

void api_set_error(cx_context *context, const PartialDiagnostic *partial) {
    api_set_error_at(context, NO_LOC, partial);
}

void api_set_error_at(cx_context *context, Loc loc, const PartialDiagnostic *partial) {
    Diagnostic *diagnostic = diagnostic_new(&context->context.memory, loc, partial);
    record_first_error(context, api_diagnostic_copy(&context->context, diagnostic),
                       CX_INVALID_ARGUMENT);
    diagnostic_free(diagnostic);
}

void api_set_follow_on_error(cx_context *context, Reason reason) {
    Diagnostic *diagnostic =
        diagnostic_new(&context->context.memory, NO_LOC, PARTIAL_DIAGNOSTIC(msg_earlier_failure));
    diagnostic->reason = reason;
    record_first_error(context, api_diagnostic_copy(&context->context, diagnostic),
                       api_reason_to_status(reason));
    diagnostic_free(diagnostic);
}

const cx_diagnostic *cx_last_error(const cx_context *context) {
    return context ? context->last_error : NULL;
}

cx_severity cx_diagnostic_severity(const cx_diagnostic *diagnostic) {
    static const cx_severity severities[] = {
        [SEVERITY_ERROR] = CX_ERROR, [SEVERITY_WARNING] = CX_WARNING, [SEVERITY_NOTE] = CX_NOTE};
    return diagnostic ? severities[diagnostic->severity] : CX_NOTE;
}

const char *cx_diagnostic_reason(const cx_diagnostic *diagnostic) {
    return diagnostic ? reason_name(diagnostic->reason) : "";
}

const char *cx_diagnostic_message(const cx_diagnostic *diagnostic) {
    return diagnostic ? diagnostic->message : "";
}

const char *cx_diagnostic_file(const cx_diagnostic *diagnostic) {
    return diagnostic ? diagnostic->position.path : NULL;
}

uint32_t cx_diagnostic_line(const cx_diagnostic *diagnostic) {
    return diagnostic ? diagnostic->position.line : 0;
}

uint32_t cx_diagnostic_column(const cx_diagnostic *diagnostic) {
    return diagnostic ? diagnostic->position.column : 0;
}

const char *cx_diagnostic_source_line(const cx_diagnostic *diagnostic, size_t *length) {
    if (length) *length = diagnostic ? diagnostic->position.line_length : 0;
    return diagnostic ? diagnostic->position.line_text : NULL;
}

const cx_diagnostic *cx_diagnostic_next_note(const cx_diagnostic *diagnostic) {
    return diagnostic ? diagnostic->next_note : NULL;
}

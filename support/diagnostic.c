#include "support/diagnostic.h"

const char *reason_name(Reason reason) {
    static const char *const names[] = {
#define REASON(id, spelling) spelling,
#include "support/reasons.def"
#undef REASON
    };
    return names[reason];
}

static void print_string(StringBuffer *text, const DiagnosticArg *arg) {
    string_buffer_append(text, arg->subject);
}

static void print_signed(StringBuffer *text, const DiagnosticArg *arg) {
    string_buffer_append_signed(text, arg->integer);
}

static void print_unsigned(StringBuffer *text, const DiagnosticArg *arg) {
    string_buffer_append_unsigned(text, (uint64_t)arg->integer);
}

DiagnosticArg arg_string(const char *string) {
    return (DiagnosticArg){print_string, .subject = string};
}

DiagnosticArg arg_name(const Name *name) { return arg_string(name ? name->text : "(unnamed)"); }

DiagnosticArg arg_signed(int64_t value) { return (DiagnosticArg){print_signed, .integer = value}; }

DiagnosticArg arg_unsigned(uint64_t value) {
    return (DiagnosticArg){print_unsigned, .integer = (int64_t)value};
}

static const DiagnosticArg *get_numbered_arg(const PartialDiagnostic *partial, char digit) {
    if (digit < '0' || digit >= '0' + MAX_DIAGNOSTIC_ARGS) return NULL;
    const DiagnosticArg *arg = &partial->args[digit - '0'];
    return arg->print ? arg : NULL;
}

void partial_diagnostic_print(StringBuffer *text, const PartialDiagnostic *partial) {
    for (const char *cursor = partial->message->format; *cursor; ++cursor) {
        bool is_plural = cursor[0] == '%' && cursor[1] == 's';
        const DiagnosticArg *arg =
            cursor[0] == '%' ? get_numbered_arg(partial, cursor[1 + is_plural]) : NULL;
        if (!arg) {
            string_buffer_append_char(text, *cursor);
            continue;
        }
        if (!is_plural) arg->print(text, arg);
        if (is_plural && arg->integer != 1) string_buffer_append_char(text, 's');
        cursor += 1 + is_plural;
    }
}

Diagnostic *diagnostic_new(Memory *memory, Loc loc, const PartialDiagnostic *partial) {
    Reason reason = partial->message->reason;
    Diagnostic *diagnostic = memory_alloc(memory, sizeof *diagnostic);
    diagnostic->severity = reason == REASON_NONE ? SEVERITY_WARNING : SEVERITY_ERROR;
    diagnostic->reason = reason;
    diagnostic->loc = loc;
    diagnostic->message.memory = memory;
    partial_diagnostic_print(&diagnostic->message, partial);
    return diagnostic;
}

static void append_as_note(Diagnostic *diagnostic, Diagnostic *note) {
    note->severity = SEVERITY_NOTE;
    note->reason = REASON_NONE;
    while (diagnostic->next_note) diagnostic = diagnostic->next_note;
    diagnostic->next_note = note;
}

Diagnostic *diagnostic_note(Diagnostic *diagnostic, Loc loc, const PartialDiagnostic *partial) {
    Diagnostic *note = diagnostic_new(diagnostic->message.memory, loc, partial);
    append_as_note(diagnostic, note);
    return note;
}

void diagnostic_add_cause(Diagnostic *diagnostic, Diagnostic *cause) {
    diagnostic->reason = cause->reason;
    append_as_note(diagnostic, cause);
}

void diagnostic_free(Diagnostic *diagnostic) {
    while (diagnostic) {
        Diagnostic *next = diagnostic->next_note;
        Memory *memory = diagnostic->message.memory;
        string_buffer_free(&diagnostic->message);
        memory_free(memory, diagnostic);
        diagnostic = next;
    }
}

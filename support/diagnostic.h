/* diagnostic.h: errors, warnings and notes.
 *
 * Each module defines its messages in one table, its messages.def. A PartialDiagnostic is a message
 * with unformatted arguments, so it is cheap to create and discard. A Diagnostic is formatted text
 * with notes; its owner passes it to context_report or frees it. This module prints nothing. */
#ifndef SUPPORT_DIAGNOSTIC_H
#define SUPPORT_DIAGNOSTIC_H

#include "support/source.h"
#include "support/string_buffer.h"

typedef enum Reason {
#define REASON(id, spelling) REASON_##id,
#include "support/reasons.def"
#undef REASON
} Reason;

const char *reason_name(Reason reason);

/* In `format`, %0 to %4 expand to the arguments, and %s0 to %s4 to "s" unless that argument is 1.
 * The format supplies the quotes: "no member named '%0' in '%1'". */
typedef struct Message {
    Reason reason; /* NONE for a note or warning */
    const char *format;
} Message;

/* A row of a messages.def. */
#define MESSAGE(id, reason, format) \
    static const Message id MAYBE_UNUSED = {REASON_##reason, format};

/* An argument borrows `subject`. A module adds its own kinds by supplying `print`. */
typedef struct DiagnosticArg {
    void (*print)(StringBuffer *text, const struct DiagnosticArg *arg);
    union {
        int64_t integer;
        const void *subject;
    };
} DiagnosticArg;

DiagnosticArg arg_string(const char *string);
DiagnosticArg arg_name(const Name *name);
DiagnosticArg arg_signed(int64_t value);
DiagnosticArg arg_unsigned(uint64_t value);

enum { MAX_DIAGNOSTIC_ARGS = 5 };

typedef struct PartialDiagnostic {
    const Message *message;
    DiagnosticArg args[MAX_DIAGNOSTIC_ARGS];
} PartialDiagnostic;

/* PARTIAL_DIAGNOSTIC(msg_no_member, arg_name(name), arg_type(type)) is valid until the end of the
 * enclosing block. */
#define PARTIAL_DIAGNOSTIC(id, ...) \
    (&(const PartialDiagnostic){.message = &(id), .args = {__VA_ARGS__}})

void partial_diagnostic_print(StringBuffer *text, const PartialDiagnostic *partial);

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    Reason reason;
    Loc loc;
    StringBuffer message;
    struct Diagnostic *next_note; /* the first note of an error, or the next note after a note */
} Diagnostic;

/* Creates an error, or a warning if the message's reason is NONE. */
Diagnostic *diagnostic_new(Memory *memory, Loc loc, const PartialDiagnostic *partial);
/* Appends a note and returns it, so that the caller can add to its message. */
Diagnostic *diagnostic_note(Diagnostic *diagnostic, Loc loc, const PartialDiagnostic *partial);
/* Takes ownership of `cause`, appends it and its notes to the notes of `diagnostic`, and copies its
 * reason. */
void diagnostic_add_cause(Diagnostic *diagnostic, Diagnostic *cause);
/* Accepts NULL. */
void diagnostic_free(Diagnostic *diagnostic);

#endif

/* report.h: how semantic analysis fails.
 *
 * Failure is a value: a NULL type, entity or Expr, an OPERAND_ERROR, or false. The function that
 * detects it calls sema_error or sema_fail, and its callers pass it on without a diagnostic. */
#ifndef FRONTEND_SEMA_REPORT_H
#define FRONTEND_SEMA_REPORT_H

#include "frontend/sema/entity.h"
#include "interp/evaluate.h"

typedef struct ErrorState {
    Diagnostic *pending;       /* not yet reported, since notes may follow */
    Diagnostic *pending_notes; /* its last notes: the instantiation stack */
    uint64_t reported_count;
    uint64_t failure_count; /* errors and silent failures that no trap caught */
    bool is_stopped;        /* a limit was exceeded: unwind without further errors */
    bool is_unwinding;      /* and resume once the outermost instantiation has ended */
} ErrorState;

/* The state that suppresses follow-on errors. */
typedef struct ErrorFilter {
    Loc library_use;      /* where the user's code last led to an error in a system header */
    Map last_messages;    /* by location */
    Map direct_errors;    /* by location, those outside any instantiation */
    Map suppressed_names; /* see suppress_undeclared_error */
    TokenIndex last_undeclared;
    bool has_fatal_source_error; /* as for a missing header, which may have declared any name */
} ErrorFilter;

/* Returns false, for `return sema_error(...)`. A limit or `unsupported` error passes through traps,
 * since it does not show that the program is ill-formed; a limit also stops the unit. */
bool sema_error(Sema *sema, Loc loc, const PartialDiagnostic *partial);
/* An error whose reason and notes come from a failed evaluation. Takes the failure's diagnostic. */
bool sema_error_caused(Sema *sema, Loc loc, const PartialDiagnostic *partial, Failure failure);
/* Fails because of an error that was already reported. */
bool sema_fail(Sema *sema);
/* Dropped in system headers and under a trap. */
void sema_warning(Sema *sema, Loc loc, const PartialDiagnostic *partial);
/* Adds a note to the latest error or warning, unless that was dropped. */
void sema_note(Sema *sema, Loc loc, const PartialDiagnostic *partial);
/* Whether sema_note would keep a note: skip the work of explaining when it would not. */
bool sema_accepts_notes(const Sema *sema);
void sema_flush_diagnostics(Sema *sema);
/* For sema_can_recurse. Returns false. */
COLD bool sema_report_recursion_limit(Sema *sema, Loc loc);

#endif

/* report.c: errors, traps, and the instantiation backtrace that explains them. */
#include "frontend/sema/sema.h"

#include "frontend/sema/name/scope.h"

#include <string.h>

#include "frontend/sema/messages.def"

enum { BACKTRACE_EDGE_COUNT = 5 };

void sema_flush_diagnostics(Sema *sema) {
    Diagnostic *pending = sema->errors.pending;
    if (!pending) return;
    Diagnostic **last = &pending->next_note;
    while (*last) last = &(*last)->next_note;
    *last = sema->errors.pending_notes;
    sema->errors.pending = sema->errors.pending_notes = NULL;
    context_report(sema->context, pending);
    if (sema->context->error_count > sema->context->limits.errors) sema->errors.is_stopped = true;
}

typedef struct BacktraceEntry {
    Loc loc;
    PartialDiagnostic partial;
} BacktraceEntry;
typedef VEC(BacktraceEntry) Backtrace;

/* The backtrace of a deferred body continues with the bodies that first used it. */
static Backtrace collect_backtrace(Sema *sema) {
    Memory *memory = &sema->context->memory;
    Backtrace backtrace = {0};
    for (const InstantiationContext *step = sema->instantiation; step; step = step->outer)
        if (step->is_shown)
            vec_push(memory, &backtrace, (BacktraceEntry){step->loc, step->partial});
    for (const Entity *used = sema->uses.current, *user; used; used = user) {
        user = used->callable->first_use.user;
        if (!user || !user->callable->is_templated || user->callable->first_use.loc == NO_LOC ||
            user->callable->first_use.order >= used->callable->first_use.order)
            break;
        vec_push(memory, &backtrace,
                 (BacktraceEntry){user->callable->first_use.loc,
                                  *PARTIAL_DIAGNOSTIC(msg_in_earlier_body, arg_entity(user))});
    }
    /* That chain ends early at a lambda, an implicit member or a deduced return type. */
    Loc root = sema->uses.current ? sema->uses.current->callable->first_use.root : NO_LOC;
    bool reaches_user_code = false;
    for (uint32_t i = 0; i < backtrace.count; ++i)
        reaches_user_code |= !source_is_system(&sema->context->sources, backtrace.items[i].loc);
    if (root != NO_LOC && !reaches_user_code)
        vec_push(memory, &backtrace,
                 (BacktraceEntry){root, *PARTIAL_DIAGNOSTIC(msg_required_from_here)});
    return backtrace;
}

/* The notes of the backtrace, innermost first. */
static Diagnostic *format_backtrace(Sema *sema, Backtrace backtrace) {
    Diagnostic holder = {.message.memory = &sema->context->memory};
    uint32_t skipped = backtrace.count > 2 * BACKTRACE_EDGE_COUNT + 1
                           ? backtrace.count - 2 * BACKTRACE_EDGE_COUNT
                           : 0;
    for (uint32_t i = 0; i < backtrace.count; ++i) {
        if (i < BACKTRACE_EDGE_COUNT || i >= BACKTRACE_EDGE_COUNT + skipped)
            diagnostic_note(&holder, backtrace.items[i].loc, &backtrace.items[i].partial);
        else if (i == BACKTRACE_EDGE_COUNT)
            diagnostic_note(&holder, NO_LOC,
                            PARTIAL_DIAGNOSTIC(msg_contexts_omitted, arg_unsigned(skipped)));
    }
    return holder.next_note;
}

/* An error in a system header is moved to the user's line that led there, and the library's own
 * entries are collapsed. Returns whether it was moved. */
static bool move_out_of_library(Sema *sema, Diagnostic *error, Backtrace *backtrace) {
    const SourceTable *sources = &sema->context->sources;
    if (!source_is_system(sources, error->loc)) return false;
    uint32_t library_count = 0;
    while (library_count < backtrace->count &&
           source_is_system(sources, backtrace->items[library_count].loc))
        ++library_count;
    if (library_count == backtrace->count) return false;
    Diagnostic *causes = error->next_note;
    error->next_note = NULL;
    diagnostic_note(error, error->loc, PARTIAL_DIAGNOSTIC(msg_found_in_library))->next_note =
        causes;
    error->loc = backtrace->items[library_count].loc;
    if (library_count <= 2) return true;
    backtrace->items[1] = (BacktraceEntry){
        NO_LOC, *PARTIAL_DIAGNOSTIC(msg_library_contexts_omitted, arg_unsigned(library_count - 1))};
    memmove(backtrace->items + 2, backtrace->items + library_count,
            (backtrace->count - library_count) * sizeof(BacktraceEntry));
    backtrace->count -= library_count - 2;
    return true;
}

/* One misuse of a library often causes many errors in it, and an error in a template's own text
 * recurs in each instantiation. Only the first is reported. */
static bool is_repeat(Sema *sema, const Diagnostic *error, bool is_direct) {
    if (error->severity != SEVERITY_ERROR || !error->loc) return false;
    const void *key = (const void *)(uintptr_t)error->loc;
    const Name *message = sema_intern_name(sema, string_buffer_c_str(&error->message));
    bool is_verbatim = error->reason == REASON_ILL_FORMED &&
                       map_get(&sema->error_filter.last_messages, key) == message;
    map_put(sema->arena, &sema->error_filter.last_messages, key, (Name *)message);
    if (is_direct) map_put(sema->arena, &sema->error_filter.direct_errors, key, sema);
    return sema->context->error_count &&
           (is_verbatim || error->loc == sema->error_filter.library_use ||
            (!is_direct && map_get(&sema->error_filter.direct_errors, key)));
}

static void set_pending_diagnostic(Sema *sema, Diagnostic *diagnostic) {
    sema_flush_diagnostics(sema);
    Backtrace backtrace = collect_backtrace(sema);
    bool is_moved = move_out_of_library(sema, diagnostic, &backtrace);
    if (is_repeat(sema, diagnostic, !backtrace.count)) {
        diagnostic_free(diagnostic);
    } else {
        if (is_moved) sema->error_filter.library_use = diagnostic->loc;
        sema->errors.pending = diagnostic;
        sema->errors.pending_notes = format_backtrace(sema, backtrace);
    }
    vec_free(&sema->context->memory, &backtrace);
}

bool sema_fail(Sema *sema) {
    if (sema->env.trap) {
        sema->env.trap->failed = true;
    } else {
        ++sema->errors.failure_count;
        sema_flush_diagnostics(sema); /* notes that follow are not about the last error */
    }
    return false;
}

static bool is_conclusive(Reason reason) {
    return reason != REASON_LIMIT && reason != REASON_UNSUPPORTED && reason != REASON_CANCELLED;
}

/* Counts the failure. Returns whether it is to be reported. */
static bool record_failure(Sema *sema, Loc loc, const PartialDiagnostic *partial, Reason reason) {
    SfinaeTrap *trap = sema->env.trap;
    if (trap && !trap->failed) {
        trap->has_diagnostic = true;
        trap->loc = loc;
        trap->partial = *partial;
    }
    sema_fail(sema);
    if (sema->errors.is_stopped || (trap && is_conclusive(reason))) return false;
    sema->errors.failure_count += trap != NULL;
    ++sema->errors.reported_count;
    return true;
}

bool sema_error(Sema *sema, Loc loc, const PartialDiagnostic *partial) {
    Reason reason = partial->message->reason;
    /* Only an instantiation needs the construct. */
    if (reason == REASON_UNSUPPORTED && sema->env.definition_check) return sema_fail(sema);
    if (!record_failure(sema, loc, partial, reason)) return false;
    set_pending_diagnostic(sema, diagnostic_new(&sema->context->memory, loc, partial));
    if (reason == REASON_LIMIT && !sema->errors.is_stopped) {
        sema->errors.is_stopped = true;
        sema->errors.is_unwinding = sema->instantiation != NULL;
    }
    return false;
}

bool sema_error_caused(Sema *sema, Loc loc, const PartialDiagnostic *partial, Failure failure) {
    if (failure.already_reported || !record_failure(sema, loc, partial, failure.reason)) {
        diagnostic_free(failure.diagnostic);
        return failure.already_reported && sema_fail(sema);
    }
    Diagnostic *error = diagnostic_new(&sema->context->memory, loc, partial);
    error->severity = SEVERITY_ERROR;
    error->reason = failure.reason;
    if (failure.diagnostic) diagnostic_add_cause(error, failure.diagnostic);
    set_pending_diagnostic(sema, error);
    if (failure.reason == REASON_CANCELLED) sema->errors.is_stopped = true;
    return false;
}

void sema_warning(Sema *sema, Loc loc, const PartialDiagnostic *partial) {
    if (!sema->env.trap) sema_flush_diagnostics(sema);
    if (sema->env.trap || sema->errors.is_stopped || source_is_system(&sema->context->sources, loc))
        return;
    Diagnostic *warning = diagnostic_new(&sema->context->memory, loc, partial);
    warning->severity = SEVERITY_WARNING;
    warning->reason = REASON_NONE;
    set_pending_diagnostic(sema, warning);
}

bool sema_accepts_notes(const Sema *sema) { return sema->errors.pending && !sema->env.trap; }

void sema_note(Sema *sema, Loc loc, const PartialDiagnostic *partial) {
    if (sema_accepts_notes(sema)) diagnostic_note(sema->errors.pending, loc, partial);
}

bool sema_report_recursion_limit(Sema *sema, Loc loc) {
    if (sema->errors.is_stopped) return sema_fail(sema);
    if (context_trees_are_too_large(sema->context))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_trees_too_large,
                                             arg_unsigned(sema->context->limits.tree_memory)));
    uint64_t limit = sema->context->limits.native_stack;
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_stack_is_low, arg_unsigned(limit)));
}

void sfinae_trap_begin(Sema *sema, SfinaeTrap *trap) {
    trap->failed = trap->has_diagnostic = false;
    trap->outer = sema->env.trap;
    sema->env.trap = trap;
}

bool sfinae_trap_end(Sema *sema, SfinaeTrap *trap) {
    sema->env.trap = trap->outer;
    return !trap->failed;
}

static const Scope *find_innermost_template_scope(const Scope *scope) {
    for (; scope; scope = scope->parent) {
        const Scope *shown = scope->kind == SCOPE_PROXY ? scope->target : scope;
        if (shown->kind == SCOPE_TEMPLATE) return shown;
    }
    return NULL;
}

bool instantiation_context_begin(Sema *sema, InstantiationContext *instantiation, Scope *scope,
                                 Loc loc, const PartialDiagnostic *partial) {
    if (!sema_can_recurse(sema, loc)) return false;
    /* One level of a recursive template takes several contexts, such as a member and its
     * initializer; they share their template arguments. */
    uint64_t limit = sema->context->limits.template_depth;
    const Scope *arguments = find_innermost_template_scope(scope);
    bool is_level =
        arguments && (!sema->instantiation || sema->instantiation->arguments != arguments);
    if (is_level && sema->instantiation_depth >= limit)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_instantiation_too_deep, arg_unsigned(limit)));
    *instantiation = (InstantiationContext){.loc = loc,
                                            .saved = sema->env,
                                            .outer = sema->instantiation,
                                            .arguments = arguments,
                                            .is_shown = partial && loc != NO_LOC,
                                            .is_level = is_level};
    if (partial) instantiation->partial = *partial;
    sema->instantiation = instantiation;
    sema->instantiation_depth += is_level;
    sema->env = (Environment){.scope = scope};
    return true;
}

void instantiation_context_end(Sema *sema, InstantiationContext *instantiation) {
    sema->env = instantiation->saved;
    sema->instantiation = instantiation->outer;
    sema->instantiation_depth -= instantiation->is_level;
    /* Once a runaway instantiation is unwound, the rest of the unit can still be checked. */
    if (!sema->instantiation && sema->errors.is_unwinding)
        sema->errors.is_stopped = sema->errors.is_unwinding = false;
}

/* explain.c: diagnostics for a failed conversion or overload resolution. */
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/overload/candidates.h"

enum { MAX_CANDIDATES_SHOWN = 8 };

static void print_value_description(StringBuffer *text, const char *article,
                                    const DiagnosticArg *arg) {
    string_buffer_format(text, "%s of type '", article);
    type_print(text, arg->subject);
    string_buffer_append_char(text, '\'');
}

static void print_lvalue(StringBuffer *text, const DiagnosticArg *arg) {
    print_value_description(text, "an lvalue", arg);
}
static void print_rvalue(StringBuffer *text, const DiagnosticArg *arg) {
    print_value_description(text, "an rvalue", arg);
}

static void print_set(StringBuffer *text, const DiagnosticArg *arg) {
    const FunctionSet *set = arg->subject;
    string_buffer_format(text, "the %s '%s'",
                         set->found.matches.count > 1 ? "overloaded function" : "function",
                         set->name->text);
}

DiagnosticArg arg_operand(const Operand *operand) {
    switch (operand->kind) {
    case OPERAND_VALUE:
        return (DiagnosticArg){operand->category == LVALUE ? print_lvalue : print_rvalue,
                               .subject = operand->type};
    case OPERAND_FUNCTIONS: return (DiagnosticArg){print_set, .subject = operand->functions};
    case OPERAND_LIST: return arg_string("a braced list");
    case OPERAND_DATA: return arg_string("embedded data");
    case OPERAND_BOUND: return arg_string("a bound member function");
    default: return arg_string("no object");
    }
}

static void print_operand_types(StringBuffer *text, const DiagnosticArg *arg) {
    const OperandList *operands = arg->subject;
    for (uint32_t i = 0; i < operands->count; ++i) {
        const Operand *operand = &operands->items[i];
        if (i) string_buffer_append(text, ", ");
        if (operand->kind == OPERAND_VALUE)
            type_print(text, operand->type);
        else
            string_buffer_append(text, operand->kind == OPERAND_FUNCTIONS
                                           ? operand->functions->name->text
                                           : "{...}");
    }
}

DiagnosticArg arg_operand_types(Sema *sema, OperandList operands) {
    operands.items = arena_copy(sema->arena, operands.items, operands.count * sizeof(Operand));
    return (DiagnosticArg){print_operand_types,
                           .subject = arena_copy(sema->arena, &operands, sizeof operands)};
}

static const Message *get_binding_message(Sema *sema, const Operand *operand,
                                          const Type *reference) {
    const Type *to = reference->pointee;
    bool is_related = type_is_reference_related(sema, to, operand->type, operand->loc);
    if (is_related && !qualifiers_include(to, operand->type)) return &msg_drops_qualifiers;
    if (reference->kind == TYPE_RVALUE_REFERENCE)
        return is_related && operand->category == LVALUE ? &msg_binds_only_rvalue
                                                         : &msg_no_conversion;
    if (to->qualifiers == QUAL_CONST) return &msg_no_conversion;
    return is_related && operand->category != LVALUE ? &msg_binds_only_lvalue
                                                     : &msg_binds_unrelated;
}

static const Message *get_conversion_message(Sema *sema, const Operand *operand, const Type *to) {
    if (operand->kind != OPERAND_VALUE) return &msg_no_conversion;
    if (type_is_reference(to)) return get_binding_message(sema, operand, to);
    const Type *from = type_decay(operand->type);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER) {
        if (types_are_similar(from, to)) return &msg_drops_qualifiers;
        if (from->pointee->kind == TYPE_VOID ||
            /* Formatting an error must not instantiate a class. */
            (type_is_complete(to->pointee) &&
             type_is_base_of(sema, from->pointee, to->pointee, operand->loc)))
            return &msg_needs_cast;
    }
    bool are_numbers = (type_is_arithmetic(from) || from->kind == TYPE_ENUM) &&
                       (type_is_arithmetic(to) || to->kind == TYPE_ENUM);
    return are_numbers ? &msg_needs_cast : &msg_no_conversion;
}

static bool converts_only_explicitly(Sema *sema, const Operand *operand, const Type *to) {
    FoundDecl chosen;
    if (type_is_reference(to) && to->pointee->qualifiers != QUAL_CONST) return false;
    to = type_without_reference(to);
    if (to->kind != TYPE_RECORD)
        return form_implicit_sequence(sema, operand, to, CONVERT_DIRECTLY).form;
    return to->record->is_complete &&
           choose_constructor(sema, to, (OperandList){(Operand *)operand, 1}, operand->loc,
                              &chosen) == OVERLOAD_SUCCESS &&
           chosen.entity->callable->is_explicit;
}

/* Sets `*partial` to the error from initializing a `to` with `list`, if there is one. */
static bool describe_list_mismatch(Sema *sema, const Operand *list, const Type *to,
                                   PartialDiagnostic *partial) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    initialize_by_copy(sema, to, *list);
    sfinae_trap_end(sema, &trap);
    if (trap.has_diagnostic) *partial = trap.partial;
    return trap.has_diagnostic;
}

PartialDiagnostic describe_mismatch(Sema *sema, const Operand *operand, const Type *to) {
    PartialDiagnostic partial;
    bool is_shown = !sema->env.trap && !sema->language.is_c;
    if (is_shown && operand->kind == OPERAND_LIST &&
        describe_list_mismatch(sema, operand, to, &partial))
        return partial;
    if (is_shown && operand->kind == OPERAND_VALUE && converts_only_explicitly(sema, operand, to))
        return *PARTIAL_DIAGNOSTIC(msg_explicit_conversion, arg_operand(operand), arg_type(to));
    return (PartialDiagnostic){get_conversion_message(sema, operand, to),
                               {arg_operand(operand), arg_type(to)}};
}

static void print_partial_diagnostic(StringBuffer *text, const DiagnosticArg *arg) {
    partial_diagnostic_print(text, arg->subject);
}
static DiagnosticArg arg_partial_diagnostic(const PartialDiagnostic *partial) {
    return (DiagnosticArg){print_partial_diagnostic, .subject = partial};
}

static PartialDiagnostic describe_argument_count(const OverloadCandidateSet *resolution,
                                                 const Candidate *candidate,
                                                 const Entity *function) {
    const Signature *signature =
        candidate->surrogate ? candidate->surrogate : function->type->signature;
    uint32_t argument_count =
        resolution->operands.count -
        (candidate->surrogate || get_first_argument_index(resolution, function));
    uint32_t max_count = signature->param_count, min_count = max_count;
    function = get_default_argument_source(resolution->sema, (Entity *)function, candidate->match);
    while (min_count && !candidate->surrogate &&
           function->callable->params.items[min_count - 1].default_argument.syntax)
        --min_count;
    const char *bound = min_count == max_count && !signature->is_variadic ? ""
                        : argument_count < min_count                      ? "at least "
                                                                          : "at most ";
    return *PARTIAL_DIAGNOSTIC(why_argument_count, arg_string(bound),
                               arg_unsigned(argument_count < min_count ? min_count : max_count),
                               arg_unsigned(argument_count));
}

/* `detail` receives what the result refers to. */
static PartialDiagnostic describe_conversion(const OverloadCandidateSet *resolution,
                                             const Candidate *candidate, const Entity *function,
                                             PartialDiagnostic *detail) {
    Sema *sema = resolution->sema;
    if (function->name == sema->names.conversion && !candidate->surrogate)
        return *PARTIAL_DIAGNOSTIC(
            why_object, arg_operand(&resolution->operands.items[resolution->destination != NULL]));
    const Operand *operand = &resolution->operands.items[candidate->failed_operand_index];
    const Signature *signature =
        candidate->surrogate ? candidate->surrogate : function->type->signature;
    uint32_t position = candidate->is_reversed ? 1 - candidate->failed_operand_index
                                               : candidate->failed_operand_index;
    uint32_t first = candidate->surrogate || get_first_argument_index(resolution, function);
    if (position < first || operand_failed(*operand))
        return *PARTIAL_DIAGNOSTIC(why_object, arg_operand(operand));
    DiagnosticArg number = arg_unsigned(position - first + 1);
    if (position - first >= signature->param_count) {
        *detail = *PARTIAL_DIAGNOSTIC(msg_not_a_value, arg_operand(operand));
    } else {
        const Type *param = signature->params[position - first];
        if (can_convert_implicitly(sema, *operand, param))
            return *PARTIAL_DIAGNOSTIC(why_no_second_conversion, number);
        *detail = describe_mismatch(sema, operand, param);
    }
    return *PARTIAL_DIAGNOSTIC(why_argument, number, arg_partial_diagnostic(detail));
}

static PartialDiagnostic describe_failure(const OverloadCandidateSet *resolution,
                                          const Candidate *candidate, const Entity *function,
                                          PartialDiagnostic *detail) {
    switch (candidate->failure_kind) {
    case OVERLOAD_FAILURE_ARGUMENT_COUNT:
        return describe_argument_count(resolution, candidate, function);
    case OVERLOAD_FAILURE_CONVERSION:
        return describe_conversion(resolution, candidate, function, detail);
    case OVERLOAD_FAILURE_EXPLICIT: return (PartialDiagnostic){&why_explicit};
    case OVERLOAD_FAILURE_RESULT:
        return *PARTIAL_DIAGNOSTIC(why_result, arg_type(resolution->destination));
    default:
        return candidate->diagnostic ? *candidate->diagnostic
                                     : (PartialDiagnostic){&why_substitution};
    }
}

static void note_builtin(const OverloadCandidateSet *resolution, const Candidate *candidate) {
    Operand params[2];
    uint32_t count = 0;
    for (; count < 2 && candidate->builtin[count]; ++count)
        params[count] = (Operand){OPERAND_VALUE, .type = candidate->builtin[count]};
    sema_note(
        resolution->sema, NO_LOC,
        PARTIAL_DIAGNOSTIC(note_builtin_candidate,
                           arg_operand_types(resolution->sema, (OperandList){params, count})));
}

static void note_function(const OverloadCandidateSet *resolution, const Candidate *candidate) {
    Sema *sema = resolution->sema;
    const Entity *function = candidate->function
                                 ? candidate->function
                                 : get_function_or_pattern(sema, candidate->match.entity);
    if (!function) return;
    DiagnosticArg suffix = arg_string(candidate->is_reversed            ? " (reversed)"
                                      : function->callable->is_implicit ? " (implicit)"
                                                                        : "");
    Loc loc = entity_get_loc(sema, candidate->match.entity);
    if (!candidate->failure_kind) {
        sema_note(sema, loc, PARTIAL_DIAGNOSTIC(note_candidate, arg_signature(function), suffix));
        return;
    }
    PartialDiagnostic detail, why = describe_failure(resolution, candidate, function, &detail);
    sema_note(sema, loc,
              PARTIAL_DIAGNOSTIC(note_candidate_not_viable, arg_signature(function), suffix,
                                 arg_partial_diagnostic(&why)));
}

enum { NOT_SHOWN = -1, MAX_DISPLAY_RANK = 3 };

/* The display priority, lowest first: user code before system headers, then the closest matches. */
static int get_display_rank(const OverloadCandidateSet *resolution, const Candidate *candidate) {
    const Candidate *best = resolution->best;
    if (best)
        return candidate == best || (!candidate->failure_kind &&
                                     compare_candidates(resolution, best, candidate) != ORDER_FIRST)
                   ? 0
                   : NOT_SHOWN;
    if (candidate->failure_kind == OVERLOAD_FAILURE_EXCLUDED || !candidate->match.entity)
        return NOT_SHOWN;
    const Entity *function = candidate->function;
    if (resolution->destination && (candidate->failure_kind == OVERLOAD_FAILURE_ARGUMENT_COUNT ||
                                    (function && function->callable->special)))
        return NOT_SHOWN;
    bool is_near = candidate->failure_kind != OVERLOAD_FAILURE_ARGUMENT_COUNT &&
                   !candidate->is_reversed &&
                   (candidate->function || !candidate->match.entity->is_system);
    return 2 * candidate->match.entity->is_system + !is_near;
}

void candidate_set_report(const OverloadCandidateSet *resolution, const PartialDiagnostic *error) {
    Sema *sema = resolution->sema;
    if (resolution->has_failed) {
        sema_fail(sema);
        return;
    }
    sema_error(sema, resolution->loc, error);
    if (!sema_accepts_notes(sema)) return;
    uint32_t count = 0;
    for (int level = 0; level <= MAX_DISPLAY_RANK; ++level) {
        for (uint32_t i = 0; i < resolution->candidates.count; ++i) {
            const Candidate *candidate = &resolution->candidates.items[i];
            if (get_display_rank(resolution, candidate) != level || ++count > MAX_CANDIDATES_SHOWN)
                continue;
            (candidate->match.entity ? note_function : note_builtin)(resolution, candidate);
        }
    }
    if (count > MAX_CANDIDATES_SHOWN)
        sema_note(
            sema, NO_LOC,
            PARTIAL_DIAGNOSTIC(note_more_candidates, arg_unsigned(count - MAX_CANDIDATES_SHOWN)));
}

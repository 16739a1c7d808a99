/* user_conversion.c: initialization by converting constructor or conversion function,
 * [over.match.copy], [over.match.conv], [over.match.ref]. */
#include "frontend/sema/overload/invoke.h"

typedef struct ConversionTarget {
    const Type *type; /* a reference, unless `expected` is TARGET_VALUE */
    TargetCategory expected;
    ConvertFlags flags;
    bool is_for_report; /* so non-converting constructors are candidates too */
} ConversionTarget;

static Entity *specialize_conversion(const OverloadCandidateSet *resolution, Entity *conversion,
                                     const Type *target) {
    Sema *sema = resolution->sema;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Entity *function = deduce_from_conversion(sema, conversion, resolution->operands.items[1],
                                              target, resolution->loc);
    return sfinae_trap_end(sema, &trap) ? function : NULL;
}

/* The second standard conversion sequence. */
static ConversionSequence form_result_sequence(Sema *sema, const Entity *function,
                                               ConversionTarget target, Loc loc) {
    Operand result = describe_call_result(function->type->signature->result, loc);
    ConversionSequence none = {SEQUENCE_NONE};
    if (target.expected != TARGET_VALUE &&
        ((result.category == LVALUE) != (target.expected == TARGET_LVALUE) ||
         !type_is_reference_compatible(sema, target.type->pointee, result.type, loc)))
        return none;
    ConversionSequence sequence =
        form_implicit_sequence(sema, &result, target.type, CONVERT_NO_USER);
    return sequence.conversion == CONVERSION_IDENTITY || !function->callable->is_explicit ? sequence
                                                                                          : none;
}

static OverloadFailureKind try_conversion_function(OverloadCandidateSet *resolution,
                                                   Candidate *candidate, ConversionTarget target) {
    Sema *sema = resolution->sema;
    Loc loc = resolution->loc;
    Entity *function = candidate->match.entity;
    if (function->kind == ENTITY_TEMPLATE)
        function = specialize_conversion(resolution, function, target.type);
    if (!function) return OVERLOAD_FAILURE_SUBSTITUTION;
    candidate->function = function;
    if (function->callable->is_explicit && !(target.flags & CONVERT_DIRECTLY))
        return OVERLOAD_FAILURE_EXPLICIT;
    const Operand *source = &resolution->operands.items[1];
    const Signature *signature = function->type->signature;
    candidate_allocate_conversions(resolution, candidate);
    candidate->failed_operand_index = 0;
    candidate->conversions[1] =
        function->callable->has_explicit_object
            ? form_implicit_sequence(sema, source, signature->params[0], CONVERT_NO_USER)
            : form_object_sequence(sema, source, source->type, signature);
    if (!candidate->conversions[1].form) return OVERLOAD_FAILURE_CONVERSION;
    bool may_be_deduced = signature->result->has_term;
    if (may_be_deduced && !function_is_eligible(sema, function, loc))
        return OVERLOAD_FAILURE_SUBSTITUTION;
    if (!function_require_result(sema, function, loc)) return OVERLOAD_FAILURE_EXCLUDED;
    ConversionSequence result = form_result_sequence(sema, function, target, loc);
    if (!result.form) return OVERLOAD_FAILURE_RESULT;
    candidate->result = arena_copy(&sema->overloads->scratch, &result, sizeof result);
    return function_is_eligible(sema, function, loc) ? OVERLOAD_FAILURE_NONE
                                                     : OVERLOAD_FAILURE_SUBSTITUTION;
}

/* The source is the sole argument, even when it is the object of a conversion function. */
static OverloadResult resolve_conversion(OverloadCandidateSet *resolution, Sema *sema,
                                         const Operand *operand, ConversionTarget target) {
    candidate_set_begin(resolution, sema, NULL, (OperandList){(Operand *)operand, 1}, operand->loc);
    resolution->destination = target.type;
    if (target.type->kind == TYPE_RECORD && type_try_complete(sema, target.type, operand->loc)) {
        resolution->skips_explicit = true;
        resolution->first_flags = CONVERT_NO_USER;
        resolution->constructed = target.type;
        LookupResult found =
            (target.is_for_report ? get_constructors
                                  : get_converting_constructors)(sema, target.type, operand->loc);
        add_candidates(resolution, &found);
    }
    if (operand_is_class(operand)) {
        LookupResult found = get_conversion_functions(sema, operand->type, operand->loc);
        resolution->has_failed |= found.kind == LOOKUP_ERROR;
        for (uint32_t i = 0; i < found.matches.count; ++i) {
            Candidate *candidate = candidate_new(resolution, found.matches.items[i]);
            candidate->failure_kind = try_conversion_function(resolution, candidate, target);
        }
    }
    return candidate_set_choose(resolution);
}

static bool has_candidates(Sema *sema, const Operand *operand, const Type *to) {
    if (to->kind == TYPE_RECORD && type_try_complete(sema, to, operand->loc) &&
        get_converting_constructors(sema, to, operand->loc).matches.count)
        return true;
    return operand_is_class(operand) &&
           get_conversion_functions(sema, operand->type, operand->loc).matches.count;
}

ConversionSequence form_user_sequence(Sema *sema, const Operand *operand, const Type *to,
                                      TargetCategory expected, ConvertFlags flags) {
    if (!has_candidates(sema, operand, to)) return (ConversionSequence){SEQUENCE_NONE};
    OverloadCandidateSet resolution;
    to = to->unqualified;
    OverloadResult overload_result =
        resolve_conversion(&resolution, sema, operand, (ConversionTarget){to, expected, flags});
    ConversionSequence sequence = {SEQUENCE_NONE, .from = to, .to = to};
    if (overload_result == OVERLOAD_SUCCESS) {
        if (resolution.best->result) sequence = *resolution.best->result;
        sequence.user = candidate_get_found_decl(resolution.best);
        sequence.drops_literal_const =
            operand->is_string_literal && resolution.best->conversions[1].drops_literal_const;
    }
    sequence.form = overload_result == OVERLOAD_NOT_VIABLE ? SEQUENCE_NONE : SEQUENCE_USER;
    sequence.is_ambiguous = overload_result == OVERLOAD_AMBIGUOUS;
    candidate_set_end(&resolution);
    return sequence;
}

Operand apply_user_conversion(Sema *sema, const ConversionSequence *sequence, Operand operand) {
    Invocation invocation = {sequence->user, .flags = CONVERT_NO_USER, .loc = operand.loc};
    if (sequence->user.entity->name == sema->names.conversion) {
        invocation.naming_class = get_class_entity(operand.type);
        invocation.object = &operand;
        invocation.args =
            (OperandList){&operand, sequence->user.entity->callable->has_explicit_object};
        return invoke_function(sema, &invocation);
    }
    invocation.args = (OperandList){&operand, 1};
    return make_operand(invoke_constructor(sema, sequence->to, &invocation), PRVALUE);
}

/* Reports if the resolution is ambiguous, or else if it `is_last`. */
static bool report_resolution(Sema *sema, const Operand *operand, const Type *to,
                              ConversionTarget target, bool is_last) {
    OverloadCandidateSet resolution;
    bool is_ambiguous =
        resolve_conversion(&resolution, sema, operand, target) == OVERLOAD_AMBIGUOUS;
    if (is_ambiguous || is_last) {
        PartialDiagnostic error =
            is_ambiguous
                ? *PARTIAL_DIAGNOSTIC(msg_ambiguous_conversion, arg_operand(operand), arg_type(to))
                : describe_mismatch(sema, operand, to);
        candidate_set_report(&resolution, &error);
    }
    candidate_set_end(&resolution);
    return is_ambiguous;
}

void report_conversion(Sema *sema, const Operand *operand, const Type *to, ConvertFlags flags) {
    const Type *value = type_without_reference(to)->unqualified;
    if (!operand_is_class(operand) && value->kind != TYPE_RECORD &&
        operand->kind == OPERAND_FUNCTIONS && operand->functions->found.matches.count == 1 &&
        lookup_get_entity(&operand->functions->found)->kind == ENTITY_FUNCTION) {
        Operand function = operand_resolve(sema, *operand);
        if (!operand_failed(function)) report_conversion(sema, &function, to, flags);
        return;
    }
    bool is_user = (operand_is_class(operand) || value->kind == TYPE_RECORD) &&
                   !(operand->kind == OPERAND_VALUE &&
                     type_is_reference_related(sema, value, operand->type, operand->loc));
    if (!is_user || sema->env.trap || sema->language.is_c) {
        PartialDiagnostic error = describe_mismatch(sema, operand, to);
        sema_error(sema, operand->loc, &error);
        return;
    }
    if (type_is_reference(to) &&
        (report_resolution(sema, operand, to, (ConversionTarget){to, TARGET_LVALUE, flags},
                           false) ||
         report_resolution(sema, operand, to, (ConversionTarget){to, TARGET_RVALUE, flags}, false)))
        return;
    report_resolution(sema, operand, to, (ConversionTarget){value, TARGET_VALUE, flags, true},
                      true);
}

/* candidates.c: which candidate functions are viable, [over.match.viable]. */
#include "frontend/sema/overload/invoke.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/template.h"

/* While reversed candidates are added, the operands are swapped too. */
static bool record_sequence(Candidate *candidate, uint32_t operand, ConversionSequence sequence) {
    candidate->failed_operand_index = candidate->is_reversed ? 1 - operand : operand;
    candidate->conversions[candidate->failed_operand_index] = sequence;
    if (!sequence.form) candidate->failure_kind = OVERLOAD_FAILURE_CONVERSION;
    return sequence.form != SEQUENCE_NONE;
}

static ConvertFlags get_first_parameter_flags(const OverloadCandidateSet *resolution,
                                              const Type *param) {
    if (!resolution->constructed) return CONVERT_IMPLICITLY;
    bool is_own = type_without_reference(param)->unqualified == resolution->constructed;
    return resolution->first_flags | (is_own ? resolution->own_class_flags : 0);
}

void candidate_match_arguments(OverloadCandidateSet *resolution, Candidate *candidate,
                               const Signature *signature, uint32_t first) {
    candidate_allocate_conversions(resolution, candidate);
    for (uint32_t i = first; i < resolution->operands.count; ++i) {
        const Operand *operand = &resolution->operands.items[i];
        ConversionSequence sequence = {operand->kind == OPERAND_LIST ? SEQUENCE_NONE
                                                                     : SEQUENCE_ELLIPSIS};
        if (i - first < signature->param_count) {
            const Type *param = signature->params[i - first];
            sequence = form_implicit_sequence(resolution->sema, operand, param,
                                              i == 1 ? get_first_parameter_flags(resolution, param)
                                                     : CONVERT_IMPLICITLY);
        }
        if (!record_sequence(candidate, i, sequence)) return;
    }
}

uint32_t get_first_argument_index(const OverloadCandidateSet *resolution, const Entity *function) {
    if (function->callable->has_explicit_object) return resolution->is_address;
    return !resolution->is_operator || entity_is_member(function);
}

Entity *get_function_or_pattern(Sema *sema, Entity *function) {
    if (function->kind == ENTITY_TEMPLATE) function = template_get_function_pattern(sema, function);
    return function && function->kind == ENTITY_FUNCTION && function->type && !function->is_invalid
               ? function
               : NULL;
}

bool accepts_argument_count(const Entity *function, uint32_t count) {
    const Signature *signature = function->type->signature;
    if (count > signature->param_count) return signature->is_variadic;
    for (uint32_t i = count; i < signature->param_count; ++i)
        if (!function->callable->params.items[i].default_argument.syntax) return false;
    return true;
}

/* Redeclarations add default arguments from right to left, so the first one needed is the latest.
 */
static bool accepts_argument_count_here(const Sema *sema, const Entity *function, uint32_t count) {
    return accepts_argument_count(function, count) &&
           (count >= function->type->signature->param_count ||
            default_argument_is_reachable(sema, function, count));
}

/* The implicit object parameter, which needs no template argument. */
static bool match_object(OverloadCandidateSet *resolution, Candidate *candidate,
                         const Entity *function) {
    const Operand *object = &resolution->operands.items[0];
    if (operand_failed(*object) || !entity_is_member(function) || function->is_static ||
        function->callable->has_explicit_object)
        return true;
    const Entity *owner = candidate->match.found_in ? candidate->match.found_in : function->parent;
    candidate_allocate_conversions(resolution, candidate);
    return record_sequence(
        candidate, 0,
        form_object_sequence(resolution->sema, object, owner->type, function->type->signature));
}

/* Deduces a template's arguments, or checks a non-template's constraints. */
static Entity *substitute_candidate(OverloadCandidateSet *resolution, Candidate *candidate,
                                    uint32_t first) {
    Sema *sema = resolution->sema;
    Entity *function = candidate->match.entity;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    if (function->kind == ENTITY_TEMPLATE) {
        OperandList args = {resolution->operands.items + first, resolution->operands.count - first};
        function = deduce_from_call(sema, function, resolution->name_syntax, args, resolution->loc);
    } else if (!function_constraints_hold(sema, function, resolution->loc)) {
        function = NULL;
    }
    if (sfinae_trap_end(sema, &trap) && function) return function;
    if (trap.has_diagnostic && !sema->env.trap)
        candidate->diagnostic =
            arena_copy(&sema->overloads->scratch, &trap.partial, sizeof trap.partial);
    return NULL;
}

bool function_is_eligible(Sema *sema, Entity *function, Loc loc) {
    PartialDiagnostic diagnostic;
    if (function_has_enable_if(function) &&
        !function_is_enabled(sema, function, NULL, (ExprList){0}, loc, &diagnostic))
        return false;
    if (function->specialization) return true;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    bool holds = function_constraints_hold(sema, function, loc);
    return sfinae_trap_end(sema, &trap) && holds;
}

/* [over.match.funcs.general], and [class.copy.ctor] for a template that would copy by value. */
static bool is_excluded_constructor(const OverloadCandidateSet *resolution,
                                    const Entity *function) {
    const Signature *signature = function->type->signature;
    if (!resolution->constructed || resolution->operands.count != 2 || !signature->param_count)
        return false;
    const Type *param = signature->params[0];
    if (param == resolution->constructed) return true;
    return function->parent->type != resolution->constructed && type_is_reference(param) &&
           type_is_same_or_base(resolution->sema, function->parent->type, param->pointee,
                                resolution->loc) &&
           type_is_same_or_base(resolution->sema, param->pointee, resolution->constructed,
                                resolution->loc);
}

bool exclude_if_deleted_move(Sema *sema, Candidate *candidate) {
    Entity *function = candidate->function;
    if (!function || candidate->failure_kind) return false;
    const Callable *callable = function->callable;
    if (callable->special != SPECIAL_MOVE_CONSTRUCTOR &&
        callable->special != SPECIAL_MOVE_ASSIGNMENT)
        return false;
    if (!callable->defaulting.is_defaulted && !callable->is_implicit) return false;
    resolve_defaulted_function(sema, function);
    if (callable->is_deleted) candidate->failure_kind = OVERLOAD_FAILURE_EXCLUDED;
    return callable->is_deleted;
}

/* [over.match.oper]: with no class operand, a parameter must take an enumeration as it is. */
static bool accepts_enumeration_operands(const OverloadCandidateSet *resolution,
                                         const Entity *function) {
    const OperandList *operands = &resolution->operands;
    const Signature *signature = function->type->signature;
    for (uint32_t i = 0; i < operands->count; ++i) {
        const Operand *operand = &operands->items[i];
        if (operand_is_class(operand)) return true;
        if (operand->kind == OPERAND_VALUE && operand->type->kind == TYPE_ENUM &&
            i < signature->param_count &&
            type_without_reference(signature->params[i])->unqualified == operand->type->unqualified)
            return true;
    }
    return false;
}

/* The conditions see the arguments as the call would convert them. */
static bool is_enabled(OverloadCandidateSet *resolution, Candidate *candidate, uint32_t first) {
    Sema *sema = resolution->sema;
    Entity *function = candidate->function;
    const Operand *operands = resolution->operands.items;
    Invocation invocation = {
        candidate_get_found_decl(candidate),
        .object = operand_failed(operands[0]) ? NULL : operands,
        .args = {resolution->operands.items + first, resolution->operands.count - first},
        .loc = resolution->loc};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Function *node = function->callable->node;
    const Expr *object =
        node && node->kind == FUNCTION_METHOD ? build_object(sema, &invocation) : NULL;
    ExprList args;
    build_arguments(sema, function, function->type->signature, &invocation, &args);
    sfinae_trap_end(sema, &trap);
    PartialDiagnostic diagnostic;
    if (function_is_enabled(sema, function, object, args, resolution->loc, &diagnostic))
        return true;
    candidate->diagnostic = arena_copy(&sema->overloads->scratch, &diagnostic, sizeof diagnostic);
    return false;
}

static OverloadFailureKind try_function(OverloadCandidateSet *resolution, Candidate *candidate,
                                        Entity *declared) {
    uint32_t first = get_first_argument_index(resolution, declared),
             count = resolution->operands.count - first;
    bool is_template = candidate->match.entity->kind == ENTITY_TEMPLATE;
    if (!is_template &&
        !accepts_argument_count_here(
            resolution->sema,
            get_default_argument_source(resolution->sema, declared, candidate->match), count))
        return OVERLOAD_FAILURE_ARGUMENT_COUNT;
    bool is_unconditionally_explicit =
        declared->callable->is_explicit &&
        !(is_template && declared->callable->source.specifiers &&
          declared->callable->source.specifiers->specifiers.explicit_condition);
    if (resolution->skips_explicit && is_unconditionally_explicit) return OVERLOAD_FAILURE_EXPLICIT;
    if (!first && operand_failed(resolution->operands.items[0])) return OVERLOAD_FAILURE_CONVERSION;
    if (!match_object(resolution, candidate, declared)) return OVERLOAD_FAILURE_CONVERSION;
    Entity *function = candidate->function = substitute_candidate(resolution, candidate, first);
    if (!function) return OVERLOAD_FAILURE_SUBSTITUTION;
    if (is_template && !accepts_argument_count(function, count))
        return OVERLOAD_FAILURE_ARGUMENT_COUNT;
    if (resolution->skips_explicit && function->callable->is_explicit)
        return OVERLOAD_FAILURE_EXPLICIT;
    if (is_excluded_constructor(resolution, function) ||
        (resolution->is_operator && !accepts_enumeration_operands(resolution, function)))
        return OVERLOAD_FAILURE_EXCLUDED;
    candidate_match_arguments(resolution, candidate, function->type->signature, first);
    if (candidate->failure_kind) return candidate->failure_kind;
    if (function_has_enable_if(function) && !is_enabled(resolution, candidate, first))
        return OVERLOAD_FAILURE_SUBSTITUTION;
    return OVERLOAD_FAILURE_NONE;
}

/* The type of a value or of a function that is not overloaded; otherwise NULL. */
static const Type *get_operand_type(const Operand *operand) {
    if (operand->kind == OPERAND_VALUE) return operand->type;
    if (operand->kind != OPERAND_FUNCTIONS || operand->functions->found.matches.count != 1)
        return NULL;
    const Entity *function = lookup_get_entity(&operand->functions->found);
    return function->kind == ENTITY_FUNCTION ? function->type : NULL;
}

static bool is_perfect(const ConversionSequence *sequence, const Operand *operand) {
    if (sequence->is_neutral) return true;
    const Type *type = get_operand_type(operand);
    if (sequence->form != SEQUENCE_STANDARD || sequence->conversion != CONVERSION_IDENTITY ||
        sequence->adjusts || !type)
        return false;
    if (!sequence->reference) return true;
    return sequence->reference->pointee == type &&
           (sequence->is_unqualified_object ||
            (sequence->reference->kind == TYPE_RVALUE_REFERENCE) == sequence->binds_rvalue);
}

static bool is_perfect_candidate(const OverloadCandidateSet *resolution,
                                 const Candidate *candidate) {
    if (candidate->failure_kind || candidate->is_rewritten) return false;
    const Entity *function = candidate->function;
    const SpecialNames *names = &resolution->sema->names;
    /* GCC and Clang deduce all of a class's allocation functions. */
    if ((function->name == names->new_ || function->name == names->new_array) &&
        entity_is_member(function))
        return false;
    for (uint32_t i = 0; i < resolution->operands.count; ++i)
        if (!is_perfect(&candidate->conversions[i], &resolution->operands.items[i])) return false;
    return true;
}

static void add_candidate(OverloadCandidateSet *resolution, FoundDecl match) {
    const Syntax *name = resolution->name_syntax.syntax;
    bool is_template = match.entity->kind == ENTITY_TEMPLATE;
    if (resolution->has_failed || !entity_is_overloadable(match.entity)) return;
    if (!is_template && name && (name->flags & SYN_HAS_ARGUMENTS)) return;
    /* It cannot be the best, and is tried only for the errors that a user's declaration may raise.
     */
    if (resolution->is_rewriting && resolution->has_perfect && match.entity->is_system) return;
    Entity *declared = get_function_or_pattern(resolution->sema, match.entity);
    if (!declared) {
        resolution->has_failed = true;
        return;
    }
    if (resolution->only_list_constructors && !is_list_constructor(resolution->sema, declared))
        return;
    Candidate *candidate = candidate_new(resolution, match);
    candidate->failure_kind = try_function(resolution, candidate, declared);
    resolution->has_perfect |= !is_template && is_perfect_candidate(resolution, candidate) &&
                               !exclude_if_deleted_move(resolution->sema, candidate);
}

/* Like GCC and Clang, this skips templates if a non-template matches exactly. */
void add_candidates(OverloadCandidateSet *resolution, const LookupResult *found) {
    resolution->has_failed |= found->kind == LOOKUP_ERROR;
    const FoundDecl *matches = found->matches.items;
    vec_reserve(&resolution->sema->overloads->scratch, &resolution->candidates,
                resolution->candidates.count + found->matches.count);
    for (uint32_t i = 0; i < found->matches.count; ++i)
        if (matches[i].entity->kind != ENTITY_TEMPLATE) add_candidate(resolution, matches[i]);
    for (uint32_t i = 0; i < found->matches.count && !resolution->has_perfect; ++i)
        if (matches[i].entity->kind == ENTITY_TEMPLATE) add_candidate(resolution, matches[i]);
}

void add_constructors(OverloadCandidateSet *resolution, const Type *class_type) {
    LookupResult found = get_constructors(resolution->sema, class_type, resolution->loc);
    resolution->constructed = class_type->unqualified;
    add_candidates(resolution, &found);
}

/* call.c: deducing a function template's arguments from a call, a function type or a conversion,
 * [temp.deduct.call], [temp.deduct.funcaddr], [temp.deduct.conv]. */
#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/guide.h"

static bool unify_value(Deduction *deduction, const Type *parameter_type, const Type *argument_type,
                        bool is_lvalue) {
    DeductionFlags flags =
        MAY_ADD_QUALIFIERS | MAY_BE_DERIVED | MAY_DIFFER_IN_NOEXCEPT | BELOW_POINTERS;
    if (!type_is_reference(parameter_type))
        return unify_types(deduction, parameter_type->unqualified, type_decay(argument_type),
                           flags);
    if (is_lvalue && is_forwarding_reference(deduction, parameter_type))
        argument_type = type_get_lvalue_reference(argument_type);
    return unify_types(deduction, parameter_type->pointee, argument_type, flags);
}

static bool unify_list(Deduction *deduction, const Type *parameter_type, const BracedList *list) {
    parameter_type = type_without_reference(parameter_type);
    const Type *element = parameter_type->kind == TYPE_ARRAY
                              ? parameter_type->element
                              : get_initializer_list_element(parameter_type);
    if (!element || !list->elements.count || list->designators) return true;
    uint64_t length = 0;
    for (uint32_t i = 0; i < list->elements.count; ++i) {
        Operand item = list->elements.items[i];
        length += item.kind == OPERAND_DATA ? item.embedded->size : 1;
        if (item.kind == OPERAND_DATA)
            item = make_declval_operand(sema_get_basic_type(deduction->sema, BASIC_INT), item.loc);
        if (!unify_argument(deduction, element, item)) return false;
    }
    return parameter_type->kind != TYPE_ARRAY || !parameter_type->length_term ||
           unify_bound(deduction, parameter_type->length_term, length);
}

/* The type of the expression, if it named this function alone; NULL if it cannot. */
static const Type *get_member_expression_type(Deduction *deduction, const FunctionSet *set,
                                              Entity *function) {
    Sema *sema = deduction->sema;
    if (type_has_placeholder(function->type->signature->result))
        function_require_body(sema, function, deduction->loc);
    function_is_noexcept(sema, function, deduction->loc);
    if (function->is_invalid || type_has_placeholder(function->type->signature->result))
        return NULL;
    bool is_method = function->callable->node->kind != FUNCTION_FREE;
    if (!set->is_address) return is_method ? NULL : function->type;
    return is_method ? type_get_member_pointer(function->parent->type, function->type)
                     : type_get_pointer(function->type);
}

/* NULL if the member of the set is not viable whatever the parameter. */
static Entity *resolve_set_member(Deduction *deduction, const FunctionSet *set, Entity *member) {
    Sema *sema = deduction->sema;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    if (member->kind == ENTITY_TEMPLATE)
        member = deduce_from_type(sema, member, set->name_syntax, NULL, deduction->loc);
    else if (!function_constraints_hold(sema, member, deduction->loc))
        member = NULL;
    return sfinae_trap_end(sema, &trap) ? member : NULL;
}

/* An overload set is a deduced context only if deduction succeeds for exactly one member. */
static bool unify_overload_set(Deduction *deduction, const Type *parameter_type,
                               const FunctionSet *set) {
    bool has_arguments =
        set->name_syntax.syntax && (set->name_syntax.syntax->flags & SYN_HAS_ARGUMENTS);
    TermList before = deduction_save(deduction), chosen = {0};
    for (uint32_t i = 0; i < set->found.matches.count; ++i) {
        Entity *member = set->found.matches.items[i].entity;
        if ((member->kind == ENTITY_TEMPLATE) != has_arguments) {
            if (has_arguments) continue;
            return deduction_restore(deduction, before), true;
        }
        Entity *function = resolve_set_member(deduction, set, member);
        const Type *type = function ? get_member_expression_type(deduction, set, function) : NULL;
        deduction_restore(deduction, before);
        if (!type) continue;
        if (!unify_value(deduction, parameter_type, type, !set->is_address)) {
            if (set->found.matches.count == 1) return false;
        } else if (chosen.items && !terms_equal(chosen, deduction->values)) {
            return deduction_restore(deduction, before), true;
        } else {
            chosen = deduction_save(deduction);
        }
    }
    deduction_restore(deduction, chosen.items ? chosen : before);
    return true;
}

/* Unifying `type` with itself deduces each parameter that it has in a deduced context. */
static bool has_deduced_context(const Deduction *deduction, const Type *type) {
    Deduction trial = *deduction;
    trial.values.items =
        ARENA_ARRAY(get_scratch_arena(trial.sema), const TemplateTerm *, trial.values.count);
    return !unify_types(&trial, type, type, DEDUCE_EXACTLY) || trial.deduced != deduction->deduced;
}

bool unify_argument(Deduction *deduction, const Type *parameter_type, Operand argument) {
    if (!parameter_type->has_term) return true;
    switch (argument.kind) {
    case OPERAND_VALUE:
        return unify_value(deduction, parameter_type, argument.type, argument.category == LVALUE) ||
               !has_deduced_context(deduction, parameter_type);
    case OPERAND_LIST: return unify_list(deduction, parameter_type, argument.list);
    case OPERAND_FUNCTIONS:
        return unify_overload_set(deduction, parameter_type, argument.functions);
    default: return true;
    }
}

/* A template with its explicit arguments substituted, [temp.deduct.general]. */
typedef struct Candidate {
    Deduction deduction;
    Template *template_;
    TermList explicit_arguments,
        explicit_pack;      /* for whole parameters, and the start of the pack after them */
    const Entity *function; /* NULL if nothing is left to deduce */
} Candidate;

static const Entity *substitute_explicit_arguments(Candidate *candidate) {
    Sema *sema = candidate->deduction.sema;
    Template *template_ = candidate->template_;
    Loc loc = candidate->deduction.loc;
    TermList arguments = head_get_arguments(sema, template_->open), pack = candidate->explicit_pack;
    for (uint32_t i = 0; i < candidate->explicit_arguments.count; ++i)
        arguments.items[i] = candidate->explicit_arguments.items[i];
    if (pack.count) {
        const TemplateTerm **open = &arguments.items[candidate->explicit_arguments.count];
        scratch_push(sema, &pack, (*open)->children.items[0]);
        *open = term_make_pack(sema, (*open)->argument_kind, pack);
    }
    SpecializationEntry *entry = specialization_entry_get(sema, template_, arguments, loc);
    if (entry && !entry->entity)
        entry->entity = function_substitute(
            sema, template_, bind_template_arguments(sema, &template_->first, arguments),
            &entry->id, loc);
    return entry ? entry->entity : NULL;
}

static bool candidate_begin(Candidate *candidate, Sema *sema, Entity *function_template,
                            ScopedSyntax name, Loc loc) {
    Template *template_ = function_template->template_;
    *candidate = (Candidate){deduction_begin(sema, template_, loc), template_};
    if (template_->guide)
        candidate->deduction.first_forwarding = template_->guide->first_forwarding;
    if (!name.syntax || !name.syntax->id.arguments) {
        candidate->function = template_get_function_pattern(sema, function_template);
        return candidate->function || sema_fail(sema);
    }
    TemplateArgumentConverter converter = argument_converter_begin(sema, template_, loc);
    Scope *scope = sema->env.scope;
    sema->env.scope = name.scope;
    bool is_valid = argument_converter_add_written(&converter, name.syntax->id.arguments);
    sema->env.scope = scope;
    if (!is_valid) return false;
    if (converter.is_unmatched || terms_are_dependent(converter.arguments)) return sema_fail(sema);
    candidate->explicit_arguments = converter.arguments;
    candidate->explicit_pack = converter.pack;
    for (uint32_t i = 0; i < converter.arguments.count; ++i)
        candidate->deduction.values.items[i] = converter.arguments.items[i];
    if (converter.arguments.count == template_->parameters.count) return true;
    candidate->function = substitute_explicit_arguments(candidate);
    return candidate->function != NULL;
}

static Entity *candidate_finish(Candidate *candidate, const CallArguments *call) {
    Sema *sema = candidate->deduction.sema;
    TermList values = candidate->deduction.values, pack = candidate->explicit_pack;
    if (pack.count) {
        const TemplateTerm **deduced = &values.items[candidate->explicit_arguments.count];
        if (*deduced) flatten_arguments(sema, (*deduced)->children, &pack);
        *deduced = term_make_pack(sema, pack.items[0]->argument_kind, pack);
    }
    return function_specialize(sema, candidate->template_, values, call, candidate->deduction.loc);
}

/* Whether `argument` matches the substituted type of a parameter that had a non-deduced context. */
static bool matches_argument_type(Sema *sema, const Type *parameter, const Operand *argument) {
    if (argument->kind != OPERAND_VALUE) return true;
    const Type *parameter_type = type_without_reference(parameter);
    const Type *argument_type =
        type_is_reference(parameter) ? argument->type : type_decay(argument->type);
    if (parameter_type->kind == TYPE_POINTER && argument_type->kind == TYPE_POINTER) {
        parameter_type = parameter_type->pointee;
        argument_type = argument_type->pointee;
    }
    return types_are_similar(parameter_type, argument_type) ||
           parameter_type->kind == TYPE_FUNCTION || parameter_type->kind == TYPE_MEMBER_POINTER ||
           type_is_base_of(sema, parameter_type, argument_type, argument->loc);
}

typedef VEC(uint32_t) IndexList;

static bool unify_call_argument(Deduction *deduction, const Type *parameter_type, OperandList args,
                                uint32_t index, IndexList *unverified) {
    uint32_t deduced = deduction->deduced, skipped = deduction->skipped;
    if (!unify_argument(deduction, parameter_type, args.items[index]))
        return deduction_report(deduction);
    if (deduction->deduced != deduced && deduction->skipped != skipped)
        vec_push(get_scratch_arena(deduction->sema), unverified, index);
    return true;
}

/* The length that a template parameter pack has from being an expansion itself or from an earlier
 * function parameter, or else 0. */
static uint32_t get_known_pack_length(const Deduction *deduction, const TemplateTerm *expansion) {
    for (uint32_t i = 0; i < deduction->parameters.count; ++i) {
        const TemplateParameter *parameter = &deduction->parameters.items[i];
        if (!parameter->is_pack ||
            !term_mentions(expansion->children.items[0], parameter->self, true))
            continue;
        if (parameter->is_expanded && parameter->length != UINT32_MAX) return parameter->length;
        if (deduction->values.items[i]) return deduction->values.items[i]->children.count;
    }
    return 0;
}

static bool unify_call(Deduction *deduction, const Entity *function, OperandList args,
                       IndexList *unverified) {
    const Signature *signature = function->type->signature;
    uint32_t next = 0;
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        const TemplateTerm *expansion = type_as_term(signature->params[i], TERM_EXPANSION);
        if (!expansion) {
            if (next < args.count &&
                !unify_call_argument(deduction, signature->params[i], args, next++, unverified))
                return false;
            continue;
        }
        bool is_last = i + 1 == signature->param_count;
        uint32_t end = is_last ? args.count : next + get_known_pack_length(deduction, expansion);
        if (is_last || end > next) {
            PackDeduction packs = pack_deduction_begin(deduction, expansion);
            for (; next < end && next < args.count; ++next) {
                const Type *repeated = packs.repeated->type;
                if (!unify_call_argument(deduction, repeated, args, next, unverified)) return false;
                pack_deduction_next(deduction, &packs, false);
            }
            if (!pack_deduction_end(deduction, &packs)) return deduction_report(deduction);
        }
    }
    return true;
}

/* Called before substitution, which might cause a hard error. */
static bool check_argument_count(Sema *sema, const Entity *function, uint32_t count, Loc loc) {
    const Signature *signature = function->type->signature;
    uint32_t min_count = 0,
             max_count = signature->is_variadic ? UINT32_MAX : signature->param_count;
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        if (type_as_term(signature->params[i], TERM_EXPANSION))
            max_count = UINT32_MAX;
        else
            min_count += !function->callable->params.items[i].default_argument.syntax;
    }
    if (count >= min_count && count <= max_count) return true;
    const char *bound = min_count == max_count ? "" : count < min_count ? "at least " : "at most ";
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_template_call_count, arg_string(bound),
                                         arg_unsigned(count < min_count ? min_count : max_count),
                                         arg_unsigned(count)));
}

static const Type *elaborate_conversion_type(Sema *sema, ScopedSyntax name) {
    Scope *scope = sema->env.scope;
    sema->env.scope = name.scope;
    const Type *target = elaborate_type(sema, name.syntax->id.type);
    sema->env.scope = scope;
    return target;
}

/* [temp.mem]: `operator T` names the specialization that converts to just that type. */
static bool unify_conversion_name(Candidate *candidate, ScopedSyntax name) {
    const Type *target = elaborate_conversion_type(candidate->deduction.sema, name);
    const Type *result = candidate->function->type->signature->result;
    return target && (unify_types(&candidate->deduction, result, target, DEDUCE_EXACTLY) ||
                      deduction_report(&candidate->deduction));
}

/* [temp.deduct.call]: checks the arguments at the `unverified` indices after substitution. */
static bool check_deduced_parameters(Sema *sema, const Signature *signature, OperandList args,
                                     IndexList unverified, Loc loc) {
    for (uint32_t i = 0; i < unverified.count; ++i) {
        uint32_t index = unverified.items[i];
        if (index >= signature->param_count ||
            matches_argument_type(sema, signature->params[index], &args.items[index]))
            continue;
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_deduced_parameter_differs,
                                             arg_type(signature->params[index]),
                                             arg_type(args.items[index].type)));
    }
    return true;
}

static Entity *deduce_call(Sema *sema, Entity *function_template, ScopedSyntax name,
                           OperandList args, Loc loc) {
    Lambda *lambda =
        entity_is_member(function_template) ? function_template->parent->class_->lambda : NULL;
    if (lambda && name.syntax && name.syntax->id.type) {
        const Type *target = elaborate_conversion_type(sema, name);
        return target ? lambda_deduce_conversion(sema, lambda, target, loc) : NULL;
    }
    const Entity *declared = template_get_function_pattern(sema, function_template);
    if (declared && !check_argument_count(sema, declared, args.count, loc)) return NULL;
    Candidate candidate;
    if (!candidate_begin(&candidate, sema, function_template, name, loc)) return NULL;
    const Entity *pattern = candidate.function;
    if (!pattern) return candidate_finish(&candidate, NULL);
    if (name.syntax && name.syntax->id.type && !unify_conversion_name(&candidate, name))
        return NULL;
    IndexList unverified = {0};
    if ((pattern != declared && !check_argument_count(sema, pattern, args.count, loc)) ||
        !unify_call(&candidate.deduction, pattern, args, &unverified))
        return NULL;
    Entity *function =
        candidate_finish(&candidate, &(CallArguments){pattern->type->signature, args});
    if (!function) return NULL;
    return check_deduced_parameters(sema, function->type->signature, args, unverified, loc)
               ? function
               : NULL;
}

Entity *deduce_from_call(Sema *sema, Entity *function_template, ScopedSyntax name, OperandList args,
                         Loc loc) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    Entity *function = deduce_call(sema, function_template, name, args, loc);
    arena_rewind(get_scratch_arena(sema), mark);
    return function;
}

static bool check_function_type(Sema *sema, Entity *function, const Type *type, Loc loc) {
    const Signature *expected = type->signature;
    bool expects_placeholder = type_has_placeholder(expected->result);
    if (!expects_placeholder && type_has_placeholder(function->type->signature->result))
        function_require_body(sema, function, loc);
    Signature signature = *function->type->signature;
    signature.is_noexcept = expected->is_noexcept;
    signature.noexcept_term = expected->noexcept_term;
    if (expects_placeholder) signature.result = expected->result;
    return type_get_function(&signature) == type ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_specialization_type, arg_type(function->type),
                                         arg_type(type)));
}

static Entity *deduce_type(Sema *sema, Entity *function_template, ScopedSyntax name,
                           const Type *type, Loc loc) {
    Candidate candidate;
    if (!candidate_begin(&candidate, sema, function_template, name, loc)) return NULL;
    Deduction *deduction = &candidate.deduction;
    if (type && candidate.function) {
        const Signature *parameter_signature = candidate.function->type->signature,
                        *argument_signature = type->signature;
        deduction->forwards = true;
        if (type_has_placeholder(argument_signature->result) &&
            !type_has_placeholder(parameter_signature->result))
            return deduction_record_mismatch(deduction, parameter_signature->result,
                                             argument_signature->result),
                   deduction_report(deduction), NULL;
        bool skips_result = type_has_placeholder(parameter_signature->result) &&
                            !type_has_placeholder(argument_signature->result);
        if (!unify_parameters(deduction, parameter_signature, argument_signature) ||
            (!skips_result && !unify_types(deduction, parameter_signature->result,
                                           argument_signature->result, DEDUCE_EXACTLY))) {
            if (!deduction->conflicting)
                deduction_record_mismatch(deduction, candidate.function->type, type);
            return deduction_report(deduction), NULL;
        }
    }
    Entity *function = candidate_finish(&candidate, NULL);
    return function && (!type || check_function_type(sema, function, type, loc)) ? function : NULL;
}

Entity *deduce_from_type(Sema *sema, Entity *function_template, ScopedSyntax name,
                         const Type *function_type, Loc loc) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    Entity *function = deduce_type(sema, function_template, name, function_type, loc);
    arena_rewind(get_scratch_arena(sema), mark);
    return function;
}

static bool unify_conversion(Deduction *deduction, const Type *result, const Type *target) {
    const Type *parameter_type = type_without_reference(result),
               *argument_type = type_without_reference(target);
    if (!type_is_reference(result) && !type_is_reference(target))
        parameter_type = type_decay(parameter_type);
    if (!type_is_reference(result) || !type_is_reference(target)) {
        parameter_type = parameter_type->unqualified;
        argument_type = argument_type->unqualified;
    }
    /* No standard conversion yields a class from a scalar, so do not check such a template's
     * constraints. */
    bool may_convert = argument_type->kind != TYPE_RECORD || parameter_type->kind == TYPE_RECORD;
    return (!parameter_type->has_term && may_convert) ||
           unify_types(deduction, parameter_type, argument_type,
                       MAY_DROP_QUALIFIERS | MAY_DIFFER_IN_NOEXCEPT | BELOW_POINTERS);
}

/* After substitution into its non-deduced contexts, the return type must still match `target`. */
static bool check_conversion_result(Sema *sema, const Entity *function, const Type *target,
                                    Loc loc) {
    const Type *result = function->type->signature->result;
    const Type *given = type_decay(type_without_reference(result)),
               *expected = type_decay(type_without_reference(target));
    bool is_to_function = type_is_any_pointer(given) && given->pointee->kind == TYPE_FUNCTION;
    return result->has_term || is_to_function || types_are_similar(given, expected) ||
           sema_error(
               sema, loc,
               PARTIAL_DIAGNOSTIC(msg_specialization_type, arg_type(result), arg_type(target)));
}

static bool unify_conversion_function(Candidate *candidate, Operand object, const Type *target) {
    Deduction *deduction = &candidate->deduction;
    const Signature *signature = candidate->function->type->signature;
    /* Its only parameter is an explicit object parameter. */
    if (signature->param_count && !unify_argument(deduction, signature->params[0], object))
        return deduction_report(deduction);
    if (signature->param_count && type_has_placeholder(signature->result)) return true;
    return unify_conversion(deduction, signature->result, target) || deduction_report(deduction);
}

Entity *deduce_from_conversion(Sema *sema, Entity *function_template, Operand object,
                               const Type *target, Loc loc) {
    Lambda *lambda = function_template->parent->class_->lambda;
    if (lambda) return lambda_deduce_conversion(sema, lambda, target, loc);
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    Candidate candidate;
    Entity *function = NULL;
    if (candidate_begin(&candidate, sema, function_template, (ScopedSyntax){0}, loc) &&
        unify_conversion_function(&candidate, object, target))
        function = candidate_finish(&candidate, NULL);
    if (function && candidate.deduction.skipped &&
        !check_conversion_result(sema, function, target, loc))
        function = NULL;
    arena_rewind(get_scratch_arena(sema), mark);
    return function;
}

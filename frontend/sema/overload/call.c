/* call.c: function call syntax, [over.match.call]. */
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/invoke.h"

static bool has_failed_operand(OperandList operands) {
    for (uint32_t i = 0; i < operands.count; ++i)
        if (operand_failed(operands.items[i])) return true;
    return false;
}

static Operand call_value(Sema *sema, Operand callee, OperandList args, Loc loc) {
    callee = operand_resolve(sema, callee);
    if (operand_failed(callee)) return callee;
    const Type *type = callee.type->kind == TYPE_POINTER ? callee.type->pointee : callee.type;
    if (type->kind != TYPE_FUNCTION) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_callable, arg_operand(&callee)));
        return operand_error();
    }
    Expr *function =
        callee.expr->kind == EXPR_FUNCTION ? callee.expr : operand_to_prvalue(sema, callee).expr;
    ExprList converted;
    if (!convert_arguments(sema, type, args, loc, &converted)) return operand_error();
    return make_operand(expr_make_call(NULL, function, converted, loc),
                        get_result_category(type->signature->result));
}

/* An implied object of another class is ignored, [over.call.func]. */
static const Operand *get_implied_object(Sema *sema, const FunctionSet *set, Loc loc) {
    const Entity *found_class =
        set->found.matches.count ? set->found.matches.items[0].found_in : NULL;
    if (!operand_is_class(&set->object) || !found_class || set->is_address) return NULL;
    return type_is_same_or_base(sema, found_class->type, set->object.type, loc) ? &set->object
                                                                                : NULL;
}

static void report_call(const OverloadCandidateSet *resolution, OverloadResult overload_result,
                        const Name *name, const LookupResult *found) {
    const Message *message = overload_result == OVERLOAD_AMBIGUOUS ? &msg_ambiguous_call
                             : found->matches.count                ? &msg_no_function
                                                                   : &msg_no_function_declared;
    candidate_set_report(
        resolution, PARTIAL_DIAGNOSTIC(*message, arg_name(name),
                                       arg_operand_types(resolution->sema,
                                                         candidate_set_get_arguments(resolution))));
}

static Operand call_overload_set(Sema *sema, const FunctionSet *set, OperandList args,
                                 CallSite site) {
    LookupResult found = set->found;
    if (set->requires_adl && !set->is_address)
        lookup_for_operands(sema, set->name, args, site, &found);
    OverloadCandidateSet resolution;
    candidate_set_begin(&resolution, sema, get_implied_object(sema, set, site.loc), args, site.loc);
    resolution.name_syntax = set->name_syntax;
    resolution.is_address = set->is_address;
    add_candidates(&resolution, &found);
    OverloadResult overload_result = candidate_set_choose(&resolution);
    Operand result = operand_error();
    if (overload_result == OVERLOAD_SUCCESS) {
        Invocation invocation = candidate_set_get_invocation(&resolution, found.naming_class);
        invocation.is_qualified = set->is_qualified;
        result = invoke_function(sema, &invocation);
    } else {
        report_call(&resolution, overload_result, set->name, &found);
    }
    candidate_set_end(&resolution);
    return result;
}

/* [over.call.object] */
static void add_surrogate(OverloadCandidateSet *resolution, FoundDecl match) {
    Sema *sema = resolution->sema;
    Entity *conversion = match.entity;
    const Operand *object = &resolution->operands.items[0];
    if (conversion->kind != ENTITY_FUNCTION || conversion->callable->is_explicit ||
        !function_is_eligible(sema, conversion, resolution->loc) ||
        !function_require_result(sema, conversion, resolution->loc))
        return;
    const Signature *own = conversion->type->signature;
    const Type *result = type_without_reference(own->result);
    const Type *type = result->kind == TYPE_POINTER ? result->pointee : result;
    if (type->kind != TYPE_FUNCTION) return;
    ConversionSequence source =
        own->param_count ? form_implicit_sequence(sema, object, own->params[0], CONVERT_NO_USER)
                         : form_object_sequence(sema, object, object->type, own);
    if (!source.form) return;
    Candidate *candidate = candidate_new(resolution, match);
    candidate->function = conversion;
    candidate->surrogate = type->signature;
    uint32_t count = resolution->operands.count - 1, expected = type->signature->param_count;
    if (count < expected || (count > expected && !type->signature->is_variadic)) {
        candidate->failure_kind = OVERLOAD_FAILURE_ARGUMENT_COUNT;
        return;
    }
    candidate_match_arguments(resolution, candidate, type->signature, 1);
    candidate->conversions[0] =
        (ConversionSequence){SEQUENCE_USER, .from = result, .to = result, .user = match};
}

static Operand call_object(Sema *sema, Operand object, OperandList args, Loc loc) {
    if (!type_require_complete(sema, object.type, loc)) return operand_error();
    OverloadCandidateSet resolution;
    candidate_set_begin(&resolution, sema, &object, args, loc);
    LookupResult found =
        lookup_in(sema, get_class_entity(object.type), sema->names.call, ANYWHERE, LOOKUP_ANY, loc);
    add_candidates(&resolution, &found);
    /* A closure's conversion function can neither beat a perfect match nor raise an error. */
    LookupResult conversions = resolution.has_perfect && get_class(object.type)->lambda
                                   ? (LookupResult){0}
                                   : get_conversion_functions(sema, object.type, loc);
    for (uint32_t i = 0; i < conversions.matches.count; ++i)
        add_surrogate(&resolution, conversions.matches.items[i]);
    OverloadResult overload_result = candidate_set_choose(&resolution);
    Operand result = operand_error();
    if (overload_result != OVERLOAD_SUCCESS) {
        candidate_set_report(
            &resolution,
            PARTIAL_DIAGNOSTIC(*(overload_result == OVERLOAD_AMBIGUOUS ? &msg_ambiguous_call
                                                                       : &msg_no_call_operator),
                               arg_type(object.type), arg_operand_types(sema, args)));
    } else if (resolution.best->surrogate) {
        result = call_value(sema, apply_user_conversion(sema, resolution.best->conversions, object),
                            args, loc);
    } else {
        Invocation invocation = candidate_set_get_invocation(&resolution, found.naming_class);
        result = invoke_function(sema, &invocation);
    }
    candidate_set_end(&resolution);
    return result;
}

Operand call_operand(Sema *sema, Operand callee, OperandList args, CallSite site) {
    if (operand_failed(callee) || has_failed_operand(args)) return operand_error();
    if (callee.kind == OPERAND_FUNCTIONS)
        return call_overload_set(sema, callee.functions, args, site);
    if (operand_is_class(&callee) && !sema->language.is_c)
        return call_object(sema, callee, args, site.loc);
    return call_value(sema, callee, args, site.loc);
}

Operand call_member_by_name(Sema *sema, Operand object, const Name *name, OperandList args,
                            CallSite site) {
    return call_operand(sema, build_member_access(sema, object, name, site.loc), args, site);
}

Operand call_by_adl(Sema *sema, const Name *name, OperandList args, CallSite site) {
    if (has_failed_operand(args)) return operand_error();
    return call_overload_set(sema, &(FunctionSet){.name = name, .requires_adl = true}, args, site);
}

OverloadResult choose_function(Sema *sema, const LookupResult *found, Operand object,
                               OperandList args, Loc loc, FoundDecl *chosen) {
    OverloadCandidateSet resolution;
    candidate_set_begin(&resolution, sema, &object, args, loc);
    add_candidates(&resolution, found);
    OverloadResult overload_result = candidate_set_choose(&resolution);
    if (overload_result == OVERLOAD_SUCCESS) *chosen = candidate_get_found_decl(resolution.best);
    candidate_set_end(&resolution);
    return overload_result;
}

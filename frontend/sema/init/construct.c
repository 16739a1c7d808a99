/* construct.c: initialization by constructor, [over.match.ctor] and [over.match.list], and overload
 * resolution among deduction guides. */
#include "frontend/sema/init/list.h"

bool is_list_constructor(Sema *sema, Entity *function) {
    function = get_function_or_pattern(sema, function);
    const Signature *signature = function ? function->type->signature : NULL;
    if (!signature || !signature->param_count) return false;
    for (uint32_t i = 1; i < signature->param_count; ++i)
        if (!function->callable->params.items[i].default_argument.syntax &&
            !signature->params[i]->has_term)
            return false;
    return get_initializer_list_element(type_without_reference(signature->params[0])) != NULL;
}

/* A conversion function's prvalue is not copied or moved, as GCC and Clang resolve CWG 2327. */
static bool is_elidable(const OverloadCandidateSet *candidate_set, const Candidate *candidate) {
    if (candidate_set->operands.count != 2 ||
        !operand_is_class(&candidate_set->operands.items[1]) || candidate->failure_kind)
        return false;
    SpecialMember special = candidate->function->callable->special;
    const Entity *conversion = candidate->conversions[1].user.entity;
    return (special == SPECIAL_COPY_CONSTRUCTOR || special == SPECIAL_MOVE_CONSTRUCTOR) &&
           conversion &&
           conversion->type->signature->result->unqualified == candidate_set->constructed;
}

/* That conversion is also better than any other constructor's that ties with it. */
static OverloadResult choose_or_elide(OverloadCandidateSet *candidate_set) {
    OverloadResult outcome = candidate_set_choose(candidate_set);
    for (uint32_t i = 0; outcome == OVERLOAD_AMBIGUOUS && i < candidate_set->candidates.count;
         ++i) {
        Candidate *candidate = &candidate_set->candidates.items[i];
        if (!is_elidable(candidate_set, candidate) ||
            candidate_set->best->conversions[1].form != SEQUENCE_USER)
            continue;
        candidate_set->best = candidate;
        outcome = OVERLOAD_SUCCESS;
    }
    return outcome;
}

static OverloadResult resolve_constructor(OverloadCandidateSet *candidate_set, Sema *sema,
                                          const Type *type, Initializer initializer,
                                          ConvertFlags flags) {
    candidate_set_begin(candidate_set, sema, NULL, initializer.args, initializer.loc);
    candidate_set->skips_explicit = initializer.style == INIT_COPY;
    candidate_set->first_flags = flags;
    if (initializer.style == INIT_DIRECT && initializer.args.count == 1)
        candidate_set->own_class_flags = CONVERT_DIRECTLY;
    add_constructors(candidate_set, type);
    return choose_or_elide(candidate_set);
}

/* One phase of [over.match.list]: the list is the argument, or its elements are. `class_type` is
 * NULL for guides. */
static OverloadResult resolve_phase(OverloadCandidateSet *candidate_set, Sema *sema,
                                    const LookupResult *found, const Type *class_type,
                                    Initializer initializer, bool takes_list) {
    const Operand *list = initializer.args.items, *sole = list_get_sole_element(list->list);
    candidate_set_begin(candidate_set, sema, NULL,
                        takes_list ? initializer.args : list_get_elements(sema, list->list),
                        list->loc);
    candidate_set->only_list_constructors = takes_list;
    candidate_set->constructed = class_type;
    if (!takes_list && sole && sole->kind == OPERAND_LIST)
        candidate_set->own_class_flags = CONVERT_NO_USER;
    else if (!takes_list && sole && initializer.style == INIT_DIRECT_LIST)
        candidate_set->own_class_flags = CONVERT_DIRECTLY;
    add_candidates(candidate_set, found);
    return class_type ? choose_or_elide(candidate_set) : candidate_set_choose(candidate_set);
}

static OverloadResult resolve_in_two_phases(OverloadCandidateSet *candidate_set, Sema *sema,
                                            const LookupResult *found, const Type *class_type,
                                            Initializer initializer) {
    /* An empty list prefers a default constructor. */
    bool is_empty = !initializer.args.items[0].list->elements.count;
    OverloadResult outcome =
        resolve_phase(candidate_set, sema, found, class_type, initializer, !is_empty);
    if (outcome != OVERLOAD_NOT_VIABLE) return outcome;
    candidate_set_end(candidate_set);
    outcome = resolve_phase(candidate_set, sema, found, class_type, initializer, is_empty);
    if (outcome != OVERLOAD_NOT_VIABLE || !is_empty) return outcome;
    candidate_set_end(candidate_set);
    return resolve_phase(candidate_set, sema, found, class_type, initializer,
                         false); /* for the diagnostic */
}

OverloadResult resolve_list_constructor(OverloadCandidateSet *candidate_set, Sema *sema,
                                        const Type *class_type, Initializer initializer) {
    LookupResult found = get_constructors(sema, class_type, initializer.args.items[0].loc);
    return resolve_in_two_phases(candidate_set, sema, &found, class_type->unqualified, initializer);
}

OverloadResult choose_constructor(Sema *sema, const Type *class_type, OperandList args, Loc loc,
                                  FoundDecl *chosen) {
    OverloadCandidateSet candidate_set;
    OverloadResult outcome =
        resolve_constructor(&candidate_set, sema, class_type, (Initializer){INIT_DIRECT, args, loc},
                            CONVERT_IMPLICITLY);
    if (outcome == OVERLOAD_SUCCESS) *chosen = candidate_get_found_decl(candidate_set.best);
    candidate_set_end(&candidate_set);
    return outcome;
}

void report_constructor_failure(const OverloadCandidateSet *candidate_set, OverloadResult outcome) {
    candidate_set_report(
        candidate_set,
        PARTIAL_DIAGNOSTIC(
            *(outcome == OVERLOAD_AMBIGUOUS ? &msg_ambiguous_constructor : &msg_no_constructor),
            arg_type(candidate_set->constructed),
            arg_operand_types(candidate_set->sema, candidate_set_get_arguments(candidate_set))));
}

static Expr *construct_value(Sema *sema, const Type *type, const Invocation *invocation) {
    Expr *value = invoke_constructor(sema, type, invocation);
    const Entity *constructor = invocation->match.entity;
    if (!value || (constructor->callable->defaulting.is_user_provided &&
                   constructor->parent->type == type->unqualified))
        return value;
    if (value->kind == EXPR_INDETERMINATE) return expr_make_zero(value->type, value->loc);
    if (value->kind == EXPR_CONSTRUCT) value->construct.requires_zero_init = true;
    return value;
}

Expr *construct_by_best(OverloadCandidateSet *candidate_set, Initializer initializer,
                        ConvertFlags flags) {
    Sema *sema = candidate_set->sema;
    const Type *type = candidate_set->constructed;
    Invocation invocation = candidate_set_get_invocation(candidate_set, NULL);
    invocation.is_for_base = initializer.is_for_base;
    invocation.flags = flags;
    if (initializer.style != INIT_DEFAULT && !invocation.args.count)
        return construct_value(sema, type, &invocation);
    const Operand *sole = invocation.args.count == 1 ? invocation.args.items : NULL;
    if (sole && operand_is_class(sole) && sole->type->record == type->record &&
        sole->category == PRVALUE && !initializer.is_for_base)
        return sole->expr; /* in braces, CWG 2311 */
    if (!initializer.is_for_base && is_elidable(candidate_set, candidate_set->best))
        return apply_user_conversion(sema, invocation.conversions, invocation.args.items[0]).expr;
    return invoke_constructor(sema, type, &invocation);
}

/* The cache of the constructor selected to copy the operand; NULL unless it has class `type`. */
static Map *get_copy_constructor_cache(Sema *sema, const Type *type, Initializer initializer) {
    const Operand *source = initializer.args.items;
    if (initializer.args.count != 1 || !operand_is_class(source) ||
        source->type->record != type->record)
        return NULL;
    return &get_overload_state(sema)->copiers[source->category][initializer.style == INIT_DIRECT];
}

static bool may_be_parenthesized_aggregate(Sema *sema, const Type *type, Initializer initializer) {
    return initializer.style == INIT_DIRECT && initializer.args.count &&
           language_is_cxx_since(sema->language, 2020) && type_is_aggregate(sema, type);
}

Expr *initialize_class(Sema *sema, const Type *type, Initializer initializer, ConvertFlags flags) {
    const Operand *source = initializer.args.items;
    Loc loc = initializer.loc;
    if (!type_require_complete(sema, type, loc)) return NULL;
    Map *cache = get_copy_constructor_cache(sema, type, initializer);
    if (cache && source->category == PRVALUE && !initializer.is_for_base) return source->expr;
    if (sema->language.is_c || (cache && type_is_vector(type)))
        return source ? expr_make_load(source->expr)
                      : expr_make_indeterminate(type->unqualified, loc);
    const FoundDecl *known = cache ? map_get(cache, source->type) : NULL;
    if (known)
        return invoke_constructor(sema, type,
                                  &(Invocation){*known, .args = initializer.args,
                                                .is_for_base = initializer.is_for_base,
                                                .loc = loc});
    OverloadCandidateSet candidate_set;
    OverloadResult outcome = resolve_constructor(&candidate_set, sema, type, initializer, flags);
    Expr *value = NULL;
    if (outcome == OVERLOAD_SUCCESS) {
        FoundDecl chosen = candidate_get_found_decl(candidate_set.best);
        if (cache && candidate_set.best->conversions[1].form == SEQUENCE_STANDARD)
            map_put(sema->arena, cache, source->type,
                    arena_copy(sema->arena, &chosen, sizeof chosen));
        value = construct_by_best(&candidate_set, initializer, CONVERT_IMPLICITLY);
    } else if (outcome == OVERLOAD_NOT_VIABLE && !cache && !candidate_set.has_failed &&
               may_be_parenthesized_aggregate(sema, type, initializer)) {
        value = initialize_aggregate_from_parentheses(sema, type, initializer.args, loc);
    } else {
        report_constructor_failure(&candidate_set, outcome);
    }
    candidate_set_end(&candidate_set);
    return value;
}

static bool is_or_derives_from_specialization(const Entity *class_entity,
                                              const Entity *class_template) {
    if (class_entity->specialization && class_entity->specialization->primary == class_template)
        return true;
    const Record *record = class_entity->class_->record;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (is_or_derives_from_specialization(
                get_class_entity(record->bases.items[i]->record->type), class_template))
            return true;
    return false;
}

static OverloadResult resolve_guide(OverloadCandidateSet *candidate_set, Sema *sema,
                                    const LookupResult *guides, const Entity *class_template,
                                    Initializer initializer) {
    const Operand *list = initializer.args.items;
    if (initializer.style != INIT_DIRECT && list && list->kind == OPERAND_LIST) {
        const Operand *sole = list_get_sole_element(list->list);
        bool copies =
            sole && operand_is_class(sole) && type_try_complete(sema, sole->type, list->loc) &&
            is_or_derives_from_specialization(get_class_entity(sole->type), class_template);
        return copies ? resolve_phase(candidate_set, sema, guides, NULL, initializer, false)
                      : resolve_in_two_phases(candidate_set, sema, guides, NULL, initializer);
    }
    candidate_set_begin(candidate_set, sema, NULL, initializer.args, initializer.loc);
    candidate_set->skips_explicit = initializer.style == INIT_COPY;
    add_candidates(candidate_set, guides);
    return candidate_set_choose(candidate_set);
}

Entity *choose_deduction_guide(Sema *sema, EntityList guides, const Entity *class_template,
                               Initializer initializer) {
    LookupResult found = {LOOKUP_FOUND};
    for (uint32_t i = 0; i < guides.count; ++i)
        vec_push(sema->arena, &found.matches, (FoundDecl){guides.items[i]});
    OverloadCandidateSet candidate_set;
    OverloadResult outcome =
        resolve_guide(&candidate_set, sema, &found, class_template, initializer);
    Entity *guide = outcome == OVERLOAD_SUCCESS ? candidate_set.best->function : NULL;
    if (!guide)
        candidate_set_report(
            &candidate_set,
            PARTIAL_DIAGNOSTIC(
                *(outcome == OVERLOAD_AMBIGUOUS ? &msg_ambiguous_guide : &msg_no_guide),
                arg_entity(class_template),
                arg_operand_types(sema, candidate_set_get_arguments(&candidate_set))));
    candidate_set_end(&candidate_set);
    if (!guide || initializer.style != INIT_COPY || !guide->callable->is_explicit) return guide;
    sema_error(sema, initializer.loc,
               PARTIAL_DIAGNOSTIC(msg_explicit_in_copy, arg_signature(guide)));
    return NULL;
}

/* best.c: the best viable function, [over.match.best]. */
#include "frontend/sema/overload/candidates.h"

#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/name/search.h"

static bool is_specialization(const Candidate *candidate) {
    return !candidate->surrogate && candidate->match.entity &&
           candidate->match.entity->kind == ENTITY_TEMPLATE;
}

static bool is_conversion(const OverloadCandidateSet *resolution, const Entity *function) {
    return function->name == resolution->sema->names.conversion;
}

static Order compare_by_templates(const OverloadCandidateSet *resolution, const Candidate *a,
                                  const Candidate *b) {
    if (is_specialization(a) != is_specialization(b))
        return prefer_true(is_specialization(b), is_specialization(a));
    if (!a->function || !b->function || a->surrogate || b->surrogate) return ORDER_TIE;
    if (!is_specialization(a))
        return order_by_constraints(resolution->sema, a->function, b->function);
    bool converts = is_conversion(resolution, a->function);
    if (converts != is_conversion(resolution, b->function)) return ORDER_TIE;
    bool has_object =
        resolution->is_operator || (entity_is_member(a->function) && !resolution->constructed &&
                                    !a->function->callable->is_deduction_guide);
    Ordering ordering = {converts ? ORDERING_CONVERSION : ORDERING_CALL,
                         resolution->operands.count - !has_object, a->is_reversed, b->is_reversed};
    return order_by_template(resolution->sema, a->function, b->function, ordering);
}

/* Of conversion functions for a reference to a function. */
static Order compare_by_function_reference(const OverloadCandidateSet *resolution,
                                           const Candidate *a, const Candidate *b) {
    const Type *expected = resolution->destination;
    if (!type_is_reference(expected) || expected->pointee->kind != TYPE_FUNCTION) return ORDER_TIE;
    return prefer_true(a->function->type->signature->result->kind == expected->kind,
                       b->function->type->signature->result->kind == expected->kind);
}

static Order compare_by_inheritance(const OverloadCandidateSet *resolution, const Candidate *a,
                                    const Candidate *b) {
    if (!resolution->constructed || is_conversion(resolution, a->function) ||
        is_conversion(resolution, b->function))
        return ORDER_TIE;
    const Signature *first = a->function->type->signature, *second = b->function->type->signature;
    for (uint32_t i = 0; i + 1 < resolution->operands.count; ++i)
        if ((i < first->param_count ? first->params[i] : NULL) !=
            (i < second->param_count ? second->params[i] : NULL))
            return ORDER_TIE;
    const Type *x = a->function->parent->type, *y = b->function->parent->type;
    return prefer_true(type_is_base_of(resolution->sema, y, x, NO_LOC),
                       type_is_base_of(resolution->sema, x, y, NO_LOC));
}

static Order compare_by_guide_origin(const Candidate *a, const Candidate *b) {
    if (!a->function || !b->function || !a->function->callable->is_deduction_guide)
        return ORDER_TIE;
    GuideOrigin first = a->function->callable->guide_origin,
                second = b->function->callable->guide_origin;
    return prefer_true(first < second, second < first);
}

/* As in GCC and Clang, an operator== that is ambiguous only with its own reversed form is
 * preferred, since such code was valid before C++20. */
static Order compare_with_reversed_form(const Candidate *a, const Candidate *b) {
    if (a->is_reversed == b->is_reversed || !a->function || !b->function) return ORDER_TIE;
    bool have_same_parameters =
        a->match.entity->at == b->match.entity->at ||
        signatures_share_parameters(a->function->type->signature, b->function->type->signature);
    return have_same_parameters ? prefer_true(b->is_reversed, a->is_reversed) : ORDER_TIE;
}

static bool drops_literal_const(const OverloadCandidateSet *resolution,
                                const Candidate *candidate) {
    for (uint32_t i = 0; i < resolution->operands.count; ++i)
        if (candidate->conversions[i].drops_literal_const) return true;
    return false;
}

Order compare_candidates(const OverloadCandidateSet *resolution, const Candidate *a,
                         const Candidate *b) {
    Sema *sema = resolution->sema;
    Order order = ORDER_TIE;
    for (uint32_t i = 0; i < resolution->operands.count; ++i) {
        Order next = compare_sequences(sema, &a->conversions[i], &b->conversions[i]);
        if (next && order && next != order) {
            /* By the standard, one that needs a string literal as `char *` is not viable. */
            order =
                prefer_true(drops_literal_const(resolution, b), drops_literal_const(resolution, a));
            return order ? order : compare_with_reversed_form(a, b);
        }
        if (next) order = next;
    }
    if (!order && a->result && b->result) order = compare_sequences(sema, a->result, b->result);
    if (!order && a->result && b->result) order = compare_by_function_reference(resolution, a, b);
    if (!order) order = compare_by_templates(resolution, a, b);
    if (!order) order = compare_by_inheritance(resolution, a, b);
    if (!order) order = prefer_true(b->is_rewritten, a->is_rewritten);
    if (!order) order = prefer_true(b->is_reversed, a->is_reversed);
    if (!order) order = compare_by_guide_origin(a, b);
    if (!order && a->function && b->function)
        order = order_by_enable_if(sema, a->function, b->function);
    return order;
}

/* Functions with C linkage are one entity in whatever namespace they are declared. */
static bool are_same_function(const Candidate *a, const Candidate *b) {
    if (!a->function || !b->function || a->is_reversed != b->is_reversed) return false;
    return a->function == b->function || (a->function->is_extern_c && b->function->is_extern_c &&
                                          a->function->type == b->function->type);
}

static OverloadResult find_best(OverloadCandidateSet *resolution) {
    Candidate *first = resolution->candidates.items, *best = NULL;
    uint32_t count = resolution->has_failed ? 0 : resolution->candidates.count;
    for (uint32_t i = 0; i < count; ++i)
        if (!first[i].failure_kind &&
            (!best || compare_candidates(resolution, &first[i], best) == ORDER_FIRST))
            best = &first[i];
    resolution->best = best;
    if (!best) return OVERLOAD_NOT_VIABLE;
    for (uint32_t i = 0; i < count; ++i)
        if (!first[i].failure_kind && &first[i] != best && !are_same_function(best, &first[i]) &&
            compare_candidates(resolution, best, &first[i]) != ORDER_FIRST)
            return OVERLOAD_AMBIGUOUS;
    return OVERLOAD_SUCCESS;
}

OverloadResult candidate_set_choose(OverloadCandidateSet *resolution) {
    for (;;) {
        OverloadResult overload_result = find_best(resolution);
        bool has_changed = overload_result == OVERLOAD_SUCCESS &&
                           exclude_if_deleted_move(resolution->sema, resolution->best);
        for (uint32_t i = 0;
             overload_result == OVERLOAD_AMBIGUOUS && i < resolution->candidates.count; ++i)
            has_changed |=
                exclude_if_deleted_move(resolution->sema, &resolution->candidates.items[i]);
        if (!has_changed) return overload_result;
    }
}

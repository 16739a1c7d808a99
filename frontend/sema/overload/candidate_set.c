/* candidate_set.c: the storage of an overload resolution, and the lookups that find its candidates.
 */
#include "frontend/sema/overload/candidates.h"
#include "frontend/sema/reachability.h"

struct OverloadState *get_overload_state(Sema *sema) {
    if (!sema->overloads) {
        sema->overloads = ARENA_NEW(sema->arena, struct OverloadState);
        sema->overloads->scratch.memory = &sema->context->memory;
        arena_alloc(&sema->overloads->scratch, 1); /* so that no rewind frees the first chunk */
    }
    return sema->overloads;
}

static LookupResult cache_lookup_result(Sema *sema, Map *cache, const Type *class_type,
                                        LookupResult found) {
    if (found.kind == LOOKUP_ERROR || get_class(class_type)->state != CLASS_COMPLETE) return found;
    found.matches.capacity = found.matches.count;
    found.matches.items =
        arena_copy(sema->arena, found.matches.items, found.matches.count * sizeof(FoundDecl));
    map_put(sema->arena, cache, class_type->record, arena_copy(sema->arena, &found, sizeof found));
    return found;
}

LookupResult get_constructors(Sema *sema, const Type *class_type, Loc loc) {
    Map *cache = &get_overload_state(sema)->constructors;
    const LookupResult *cached = map_get(cache, class_type->record);
    if (cached) return *cached;
    return cache_lookup_result(sema, cache, class_type,
                               lookup_in(sema, get_class_entity(class_type),
                                         sema->names.constructor, ANYWHERE, LOOKUP_ANY, loc));
}

static bool may_convert(const Entity *constructor) {
    if (constructor->kind != ENTITY_FUNCTION || constructor->is_invalid) return true;
    SpecialMember special = constructor->callable->special;
    return !constructor->callable->is_explicit && special != SPECIAL_COPY_CONSTRUCTOR &&
           special != SPECIAL_MOVE_CONSTRUCTOR && accepts_argument_count(constructor, 1);
}

LookupResult get_converting_constructors(Sema *sema, const Type *class_type, Loc loc) {
    Map *cache = &get_overload_state(sema)->converting_constructors;
    const LookupResult *cached = map_get(cache, class_type->record);
    if (cached) return *cached;
    LookupResult all = get_constructors(sema, class_type, loc), converting = {all.kind};
    for (uint32_t i = 0; i < all.matches.count; ++i)
        if (may_convert(all.matches.items[i].entity))
            vec_push(sema->arena, &converting.matches, all.matches.items[i]);
    return cache_lookup_result(sema, cache, class_type, converting);
}

LookupResult get_conversion_functions(Sema *sema, const Type *class_type, Loc loc) {
    if (!class_definition_is_reachable(sema, get_class_entity(class_type)))
        return (LookupResult){0};
    Map *cache = &get_overload_state(sema)->conversions;
    const LookupResult *cached = map_get(cache, class_type->record);
    return cached ? *cached
                  : cache_lookup_result(sema, cache, class_type,
                                        lookup_conversions(sema, class_type, loc));
}

void candidate_set_begin(OverloadCandidateSet *resolution, Sema *sema, const Operand *object,
                         OperandList args, Loc loc) {
    Arena *scratch = &get_overload_state(sema)->scratch;
    *resolution = (OverloadCandidateSet){sema, loc, .mark = arena_mark(scratch)};
    resolution->has_failed = !sema_can_recurse(sema, loc);
    Operand *operands = ARENA_ARRAY(scratch, Operand, args.count + 1);
    if (object) operands[0] = *object;
    for (uint32_t i = 0; i < args.count; ++i) {
        operands[i + 1] = args.items[i];
        resolution->has_failed |= operand_failed(args.items[i]);
    }
    resolution->operands = (OperandList){operands, args.count + 1};
}

void candidate_set_end(OverloadCandidateSet *resolution) {
    arena_rewind(&resolution->sema->overloads->scratch, resolution->mark);
}

Candidate *candidate_new(OverloadCandidateSet *resolution, FoundDecl match) {
    vec_push(&resolution->sema->overloads->scratch, &resolution->candidates,
             (Candidate){match, .is_rewritten = resolution->is_rewriting,
                         .is_reversed = resolution->is_reversing});
    return &vec_last(&resolution->candidates);
}

void candidate_allocate_conversions(OverloadCandidateSet *resolution, Candidate *candidate) {
    if (candidate->conversions) return;
    candidate->conversions = ARENA_ARRAY(&resolution->sema->overloads->scratch, ConversionSequence,
                                         resolution->operands.count);
    candidate->conversions[0].form = SEQUENCE_STANDARD;
    candidate->conversions[0].is_neutral = true;
}

static void add_argument_type(Sema *sema, TypeList *types, const Operand *operand) {
    Arena *scratch = &sema->overloads->scratch;
    if (operand->kind == OPERAND_VALUE) vec_push(scratch, types, operand->type);
    if (operand->kind != OPERAND_FUNCTIONS) return;
    const LookupResult *found = &operand->functions->found;
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        const Entity *function = get_function_or_pattern(sema, found->matches.items[i].entity);
        if (function) vec_push(scratch, types, function->type);
    }
}

TokenIndex get_lookup_point(const Sema *sema, CallSite site) {
    if (!site.is_dependent) return site.at;
    return sema->env.point ? sema->env.point : ANYWHERE;
}

void lookup_for_operands(Sema *sema, const Name *name, OperandList operands, CallSite site,
                         LookupResult *found) {
    Arena *scratch = &get_overload_state(sema)->scratch;
    ArenaMark mark = arena_mark(scratch);
    TypeList types = {0};
    for (uint32_t i = 0; i < operands.count; ++i)
        add_argument_type(sema, &types, &operands.items[i]);
    found->matches.capacity =
        found->matches.count; /* they may be shared, so growth must copy them */
    lookup_by_arguments(sema, name, types, get_lookup_point(sema, site), found);
    arena_rewind(scratch, mark);
}

/* list_sequence.c: implicit conversion sequences from braced lists, [over.ics.list]. */
#include "frontend/sema/init/list.h"

static ConversionSequence make_identity_sequence(const Type *type) {
    return (ConversionSequence){SEQUENCE_STANDARD, .from = type->unqualified,
                                .to = type->unqualified};
}

static ConversionSequence form_element_sequence(Sema *sema, const Operand *element,
                                                const Type *to) {
    Operand byte;
    if (element->kind == OPERAND_DATA) {
        byte = describe_call_result(sema_get_basic_type(sema, BASIC_INT), element->loc);
        element = &byte;
    }
    if (is_string_initializer(sema, to, element))
        return element->type->length <= to->length ? make_identity_sequence(to)
                                                   : (ConversionSequence){SEQUENCE_NONE};
    return form_implicit_sequence(sema, element, to, CONVERT_IMPLICITLY);
}

static void keep_worse_sequence(Sema *sema, ConversionSequence *worst, ConversionSequence next) {
    next.list_type = next.reference = NULL;
    if (!next.form || compare_sequences(sema, worst, &next) == ORDER_FIRST) *worst = next;
}

static bool convert_identically(const Operand *a, const Operand *b) {
    return a->kind == OPERAND_VALUE && b->kind == OPERAND_VALUE && a->type == b->type &&
           a->category == b->category && a->is_null_constant == b->is_null_constant &&
           a->is_string_literal == b->is_string_literal && a->bit_field == b->bit_field;
}

/* To an array or std::initializer_list: the worst of the elements' conversions. */
static ConversionSequence form_worst_element_sequence(Sema *sema, const Operand *list,
                                                      const Type *to, const Type *element) {
    const OperandList *elements = &list->list->elements;
    uint64_t length = list_get_length(list->list);
    bool is_bounded = to->kind == TYPE_ARRAY && !type_is_unbounded_array(to);
    if (is_bounded ? length > to->length : type_is_unbounded_array(to) && !length)
        return (ConversionSequence){SEQUENCE_NONE};
    ConversionSequence worst = make_identity_sequence(element);
    for (uint32_t i = 0; i < elements->count && worst.form; ++i)
        if (!i || !convert_identically(&elements->items[i - 1], &elements->items[i]))
            keep_worse_sequence(sema, &worst,
                                form_element_sequence(sema, &elements->items[i], element));
    if (worst.form && is_bounded && length < to->length) {
        Operand empty = make_empty_list(list->loc);
        keep_worse_sequence(sema, &worst, form_element_sequence(sema, &empty, element));
    }
    worst.list_type = to;
    worst.list_length = (uint32_t)length;
    return worst;
}

static ConversionSequence form_constructor_sequence(Sema *sema, const Operand *list,
                                                    const Type *to) {
    OverloadCandidateSet resolution;
    OverloadResult overload_result = resolve_list_constructor(
        &resolution, sema, to, (Initializer){INIT_COPY, {(Operand *)list, 1}});
    ConversionSequence sequence = make_identity_sequence(to);
    sequence.form = overload_result == OVERLOAD_NOT_VIABLE ? SEQUENCE_NONE : SEQUENCE_USER;
    sequence.is_ambiguous = overload_result == OVERLOAD_AMBIGUOUS;
    if (overload_result == OVERLOAD_SUCCESS) {
        const Operand *sole = list_get_sole_element(list->list);
        sequence.user = candidate_get_found_decl(resolution.best);
        if (!resolution.only_list_constructors && sole && operand_is_class(sole) &&
            type_is_same_or_base(sema, to, sole->type, list->loc))
            sequence = form_implicit_sequence(sema, sole, to, CONVERT_IMPLICITLY);
    }
    candidate_set_end(&resolution);
    return sequence;
}

typedef struct CachedSequence {
    const BracedList *list;
    const Type *to;
    ConversionSequence sequence;
} CachedSequence;

static bool is_same_list_and_type(const void *item, const void *key) {
    const CachedSequence *a = item, *b = key;
    return a->list == b->list && a->to == b->to;
}

static bool has_inner_list(const BracedList *list) {
    for (uint32_t i = 0; i < list->elements.count; ++i)
        if (list->elements.items[i].kind == OPERAND_LIST) return true;
    return false;
}

/* Each constructor converts the inner lists again, which takes exponential time without a cache. */
static ConversionSequence get_cached_constructor_sequence(Sema *sema, const Operand *list,
                                                          const Type *to) {
    if (!has_inner_list(list->list)) return form_constructor_sequence(sema, list, to);
    HashSet *cache = &get_overload_state(sema)->nested_lists;
    CachedSequence entry = {list->list, to->unqualified};
    uint64_t hash = hash_pointer(hash_pointer(0, entry.list), entry.to);
    const CachedSequence *cached = hash_set_find(cache, hash, is_same_list_and_type, &entry);
    if (cached) return cached->sequence;
    entry.sequence = form_constructor_sequence(sema, list, to);
    hash_set_add(sema->arena, cache, hash, arena_copy(sema->arena, &entry, sizeof entry));
    return entry.sequence;
}

static ConversionSequence form_class_sequence(Sema *sema, const Operand *list, const Type *to,
                                              ConvertFlags flags) {
    ConversionSequence sequence = {SEQUENCE_NONE};
    if (!type_try_complete(sema, to, list->loc)) return sequence;
    if (!type_is_aggregate(sema, to))
        return (flags & CONVERT_NO_USER) || list_is_designated(list->list)
                   ? sequence
                   : get_cached_constructor_sequence(sema, list, to);
    const Operand *sole = list_get_sole_element(list->list);
    if (sole && operand_is_class(sole) && type_is_same_or_base(sema, to, sole->type, list->loc))
        return form_implicit_sequence(sema, sole, to, flags);
    if ((flags & CONVERT_NO_USER) || !can_initialize_aggregate(sema, to, list)) return sequence;
    sequence = make_identity_sequence(to);
    sequence.form = SEQUENCE_USER;
    return sequence;
}

static ConversionSequence form_binding_sequence(Sema *sema, const Operand *list,
                                                const Type *reference, ConvertFlags flags) {
    const Type *to = reference->pointee;
    const Operand *sole = list_get_sole_element(list->list);
    if (sole && (sole->kind == OPERAND_VALUE
                     ? type_is_reference_related(sema, to, sole->type, list->loc)
                     : sole->kind == OPERAND_FUNCTIONS && to->kind == TYPE_FUNCTION))
        return form_implicit_sequence(sema, sole, reference, flags);
    if (reference->kind == TYPE_LVALUE_REFERENCE && to->qualifiers != QUAL_CONST)
        return (ConversionSequence){SEQUENCE_NONE};
    ConversionSequence sequence = form_list_sequence(sema, list, to, flags);
    sequence.reference = reference;
    sequence.binds_rvalue = true;
    return sequence;
}

ConversionSequence form_list_sequence(Sema *sema, const Operand *list, const Type *to,
                                      ConvertFlags flags) {
    ConversionSequence none = {SEQUENCE_NONE};
    if (!sema_can_recurse(sema, list->loc)) return none;
    if (type_is_reference(to)) return form_binding_sequence(sema, list, to, flags);
    const Type *element = get_initializer_list_element(to);
    if (to->kind == TYPE_RECORD && !element) return form_class_sequence(sema, list, to, flags);
    if (list_is_designated(list->list) || !type_is_object(to)) return none;
    if (element) return form_worst_element_sequence(sema, list, to, element);
    const Operand *sole = list_get_sole_element(list->list);
    if (sole && is_string_initializer(sema, to, sole)) return form_element_sequence(sema, sole, to);
    if (to->kind == TYPE_ARRAY || (to->kind == TYPE_COMPLEX && !sole))
        return form_worst_element_sequence(sema, list, to, to->element);
    if (!list->list->elements.count) return make_identity_sequence(to);
    if (!sole || sole->kind == OPERAND_LIST) return none;
    return sole->kind == OPERAND_DATA ? form_element_sequence(sema, sole, to)
                                      : form_implicit_sequence(sema, sole, to, flags);
}

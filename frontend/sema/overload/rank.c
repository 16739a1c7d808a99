/* rank.c: which of two implicit conversion sequences is the better, [over.ics.rank]. */
#include "frontend/sema/init/list.h"

static bool is_identity(const ConversionSequence *s) {
    return s->conversion == CONVERSION_IDENTITY && !s->adjusts;
}

static Order compare_by_subsequence(const ConversionSequence *s1, const ConversionSequence *s2) {
    if (is_identity(s1) || is_identity(s2)) return prefer_true(is_identity(s1), is_identity(s2));
    if (s1->conversion != s2->conversion || !types_are_similar(s1->to, s2->to)) return ORDER_TIE;
    return prefer_true(!s1->adjusts, !s2->adjusts);
}

/* Exact Match, Promotion and Conversion; then a pointer to bool; then GNU's real to complex. */
static int get_rank(const ConversionSequence *s) {
    if (s->conversion == CONVERSION_ARITHMETIC &&
        (s->from->kind == TYPE_COMPLEX) != (s->to->kind == TYPE_COMPLEX))
        return CONVERSION_ARITHMETIC + 2;
    if (s->conversion == CONVERSION_POINTER_TO_BOOL) return CONVERSION_ARITHMETIC + 1;
    return s->conversion < CONVERSION_ARITHMETIC ? (int)s->conversion : CONVERSION_ARITHMETIC;
}

static bool promotes_to_underlying(const ConversionSequence *s) {
    return s->conversion == CONVERSION_PROMOTION && s->from->kind == TYPE_ENUM &&
           s->from->enumeration->is_fixed && s->from->enumeration->underlying == s->to;
}

/* A conversion within a class hierarchy, with void as the base of every class. */
typedef struct BaseConversion {
    const Type *derived, *base;
} BaseConversion;

static BaseConversion get_base_conversion(const ConversionSequence *s) {
    switch (s->conversion) {
    case CONVERSION_TO_VOID_POINTER:
    case CONVERSION_POINTER_TO_BASE:
        return (BaseConversion){s->from->pointee->unqualified, s->to->pointee->unqualified};
    case CONVERSION_MEMBER_TO_DERIVED: return (BaseConversion){s->to->owner, s->from->owner};
    case CONVERSION_CLASS_TO_BASE:
        return (BaseConversion){s->from->unqualified, s->to->unqualified};
    default: return (BaseConversion){0};
    }
}

static bool is_base_or_void(Sema *sema, const Type *base, const Type *derived) {
    return base->kind == TYPE_VOID ? derived->kind != TYPE_VOID
                                   : type_is_base_of(sema, base, derived, NO_LOC);
}

static Order compare_by_base_distance(Sema *sema, const ConversionSequence *s1,
                                      const ConversionSequence *s2) {
    BaseConversion a = get_base_conversion(s1), b = get_base_conversion(s2);
    if (!a.derived || !b.derived) return ORDER_TIE;
    if (a.derived == b.derived)
        return prefer_true(is_base_or_void(sema, b.base, a.base),
                           is_base_or_void(sema, a.base, b.base));
    if (a.base == b.base)
        return prefer_true(is_base_or_void(sema, a.derived, b.derived),
                           is_base_or_void(sema, b.derived, a.derived));
    return ORDER_TIE;
}

static Order compare_by_reference_kind(const ConversionSequence *s1, const ConversionSequence *s2) {
    if (!s1->reference || !s2->reference || s1->reference->kind == s2->reference->kind ||
        s1->is_unqualified_object || s2->is_unqualified_object)
        return ORDER_TIE;
    bool first_is_rvalue = s1->reference->kind == TYPE_RVALUE_REFERENCE;
    if (s1->reference->pointee->kind == TYPE_FUNCTION &&
        s2->reference->pointee->kind == TYPE_FUNCTION)
        return prefer_true(!first_is_rvalue, first_is_rvalue);
    return prefer_true(first_is_rvalue && s1->binds_rvalue, !first_is_rvalue && s2->binds_rvalue);
}

static Order compare_by_qualification_conversion(const ConversionSequence *s1,
                                                 const ConversionSequence *s2) {
    if (s1->conversion != s2->conversion || !s1->adjusts || !s2->adjusts) return ORDER_TIE;
    return prefer_true(type_converts_by_qualification(s1->to, s2->to),
                       type_converts_by_qualification(s2->to, s1->to));
}

static Order compare_by_referred_type(Sema *sema, const ConversionSequence *s1,
                                      const ConversionSequence *s2) {
    if (!s1->reference || !s2->reference) return ORDER_TIE;
    const Type *a = s1->reference->pointee, *b = s2->reference->pointee;
    if (a == b || (a->kind != TYPE_FUNCTION && !types_are_similar(a, b))) return ORDER_TIE;
    return prefer_true(type_is_reference_compatible(sema, b, a, NO_LOC),
                       type_is_reference_compatible(sema, a, b, NO_LOC));
}

/* The first rule that distinguishes the two sequences decides. */
static Order compare_standard_sequences(Sema *sema, const ConversionSequence *s1,
                                        const ConversionSequence *s2) {
    if (s1->is_neutral || s2->is_neutral) return ORDER_TIE;
    Order order = compare_by_subsequence(s1, s2);
    if (!order) order = prefer_true(get_rank(s1) < get_rank(s2), get_rank(s2) < get_rank(s1));
    if (!order) order = prefer_true(promotes_to_underlying(s1), promotes_to_underlying(s2));
    if (!order) order = compare_by_base_distance(sema, s1, s2);
    if (!order) order = compare_by_reference_kind(s1, s2);
    if (!order) order = compare_by_qualification_conversion(s1, s2);
    if (!order) order = compare_by_referred_type(sema, s1, s2);
    return order;
}

static bool makes_initializer_list(const ConversionSequence *s) {
    return s->list_type && get_initializer_list_element(s->list_type);
}

/* These two rules come before all the others. */
static Order compare_list_sequences(const ConversionSequence *s1, const ConversionSequence *s2) {
    Order order = prefer_true(makes_initializer_list(s1), makes_initializer_list(s2));
    const Type *a = s1->list_type, *b = s2->list_type;
    if (order || !a || !b || a->kind != TYPE_ARRAY || b->kind != TYPE_ARRAY ||
        a->element->unqualified != b->element->unqualified)
        return order;
    uint64_t first = type_is_unbounded_array(a) ? s1->list_length : a->length;
    uint64_t second = type_is_unbounded_array(b) ? s2->list_length : b->length;
    return first != second ? prefer_true(first < second, second < first)
                           : prefer_true(!type_is_unbounded_array(a), !type_is_unbounded_array(b));
}

static bool have_same_user_conversion(const ConversionSequence *s1, const ConversionSequence *s2) {
    if (s1->is_ambiguous || s2->is_ambiguous || s1->user.entity != s2->user.entity) return false;
    return s1->user.entity || s1->to->unqualified == s2->to->unqualified;
}

Order compare_sequences(Sema *sema, const ConversionSequence *s1, const ConversionSequence *s2) {
    Order order = s1->list_type || s2->list_type ? compare_list_sequences(s1, s2) : ORDER_TIE;
    if (!order) order = prefer_true(!s1->drops_literal_const, !s2->drops_literal_const);
    if (order) return order;
    if (s1->form != s2->form) return prefer_true(s1->form < s2->form, s2->form < s1->form);
    if (s1->form == SEQUENCE_ELLIPSIS ||
        (s1->form == SEQUENCE_USER && !have_same_user_conversion(s1, s2)))
        return ORDER_TIE;
    return compare_standard_sequences(sema, s1, s2);
}

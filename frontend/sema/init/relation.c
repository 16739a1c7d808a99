/* relation.c: how types relate: promotion, similarity, derivation and common types. */
#include "frontend/sema/overload/sequence.h"
#include "frontend/sema/reachability.h"

const Type *type_decay(const Type *type) {
    return type_adjust_parameter(type_without_reference(type))->unqualified;
}

/* The first of int, unsigned, long and so on that holds every value of such an integer. */
static const Type *find_promoted_type(Sema *sema, unsigned width, bool is_signed) {
    for (Basic basic = BASIC_INT;; ++basic) {
        const Type *type = sema_get_basic_type(sema, basic);
        bool holds = type->is_signed ? type->width >= width + !is_signed
                                     : !is_signed && type->width >= width;
        if (holds || basic == BASIC_UNSIGNED_INT128) return type;
    }
}

const Type *type_promote(Sema *sema, const Type *type) {
    type = type->unqualified;
    if (type->basic < BASIC_INT && type_is_integral(type))
        return find_promoted_type(sema, type->width, type->is_signed);
    if (!type_is_unscoped_enum(type) || !type->enumeration->underlying) return type;
    const Enum *enumeration = type->enumeration;
    if (enumeration->is_fixed || sema->language.is_c)
        return type_promote(sema, enumeration->underlying);
    return find_promoted_type(sema, enumeration->value_bits, enumeration->has_negative);
}

const Type *operand_get_promoted_type(Sema *sema, const Operand *operand) {
    const Field *field = operand->bit_field;
    const Type *type =
        field && sema->language.is_c ? type_get_representation(operand->type) : operand->type;
    const Type *int_type = sema_get_basic_type(sema, BASIC_INT);
    if (field && type->kind == TYPE_INTEGER && type->basic != BASIC_NONE &&
        field->bit_width <= int_type->width && field->bit_width <= type->width)
        return find_promoted_type(sema, field->bit_width, type->is_signed);
    return type_promote(sema, type);
}

/* [conv.rank], of a promoted type. A _BitInt is below the standard type of its width. */
static unsigned get_integer_rank(const Type *type) {
    return type->width * 8U + (type->basic == BASIC_NONE ? 0 : 1 + (type->basic - BASIC_INT) / 2);
}

static const Type *get_common_integer_type(Sema *sema, const Type *a, const Type *b) {
    if (a->is_signed == b->is_signed) return get_integer_rank(a) >= get_integer_rank(b) ? a : b;
    const Type *signed_type = a->is_signed ? a : b, *unsigned_type = a->is_signed ? b : a;
    if (get_integer_rank(unsigned_type) >= get_integer_rank(signed_type)) return unsigned_type;
    return signed_type->width > unsigned_type->width
               ? signed_type
               : sema_get_basic_type(sema, signed_type->basic + 1);
}

static const Type *get_real_type(const Type *type) {
    return (type->kind == TYPE_COMPLEX ? type->element : type)->unqualified;
}

const Type *type_get_common_arithmetic(Sema *sema, const Type *a, const Type *b) {
    if (a->kind == TYPE_COMPLEX || b->kind == TYPE_COMPLEX)
        return type_get_complex(
            type_get_common_arithmetic(sema, get_real_type(a), get_real_type(b)));
    a = type_promote(sema, a);
    b = type_promote(sema, b);
    if (a == b) return a;
    if (a->kind == TYPE_FLOAT && b->kind == TYPE_FLOAT)
        return type_get_float_rank(a) > type_get_float_rank(b) ? a : b;
    if (a->kind == TYPE_FLOAT || b->kind == TYPE_FLOAT) return a->kind == TYPE_FLOAT ? a : b;
    return get_common_integer_type(sema, a, b);
}

/* Whether both have the same next level of a qualification-decomposition, [conv.qual]. */
static bool have_same_level(const Type *a, const Type *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == TYPE_ARRAY)
        return a->length == b->length || a->length == UNKNOWN_LENGTH || b->length == UNKNOWN_LENGTH;
    return a->kind == TYPE_POINTER || (a->kind == TYPE_MEMBER_POINTER && a->owner == b->owner);
}

static const Type *get_next_level(const Type *type) {
    return type->kind == TYPE_ARRAY ? type->element : type->pointee;
}

bool types_are_similar(const Type *a, const Type *b) {
    for (; a->unqualified != b->unqualified; a = get_next_level(a), b = get_next_level(b))
        if (!have_same_level(a, b)) return false;
    return true;
}

/* Whether a pointer to `from` converts to a pointer to `to` by a qualification conversion. */
static bool pointee_converts(const Type *from, const Type *to) {
    for (bool is_const_above = true; from != to;
         from = get_next_level(from), to = get_next_level(to)) {
        if (!qualifiers_include(to, from) || !is_const_above) return false;
        if (from->unqualified == to->unqualified) return true;
        if (!have_same_level(from, to)) return false;
        if (from->kind != TYPE_ARRAY)
            is_const_above = (to->qualifiers & QUAL_CONST) != 0;
        else if (from->length == UNKNOWN_LENGTH && to->length != UNKNOWN_LENGTH)
            return false;
    }
    return true;
}

bool type_converts_by_qualification(const Type *from, const Type *to) {
    if (from->unqualified == to->unqualified) return true;
    return from->kind != TYPE_ARRAY && have_same_level(from, to) &&
           pointee_converts(from->pointee, to->pointee);
}

static const Type *remove_noexcept(const Type *function) {
    if (!function->signature->is_noexcept) return function;
    Signature signature = *function->signature;
    signature.is_noexcept = false;
    return type_get_function(&signature);
}

bool function_type_converts(const Type *from, const Type *to) {
    return from->kind == TYPE_FUNCTION &&
           (from == to || (to->kind == TYPE_FUNCTION && remove_noexcept(from) == to));
}

bool type_is_base_of(Sema *sema, const Type *base, const Type *derived, Loc loc) {
    if (base->kind != TYPE_RECORD || derived->kind != TYPE_RECORD ||
        base->record == derived->record)
        return false;
    if (!derived->record->is_complete) type_try_complete(sema, derived, loc);
    return derived->record->bases.count && record_derives_from(derived->record, base->record) &&
           class_definition_is_reachable(sema, get_class_entity(derived));
}

bool type_is_reference_related(Sema *sema, const Type *to, const Type *from, Loc loc) {
    return types_are_similar(to, from) || type_is_base_of(sema, to, from, loc);
}

bool type_is_reference_compatible(Sema *sema, const Type *to, const Type *from, Loc loc) {
    return pointee_converts(from, to) || function_type_converts(from, to) ||
           (qualifiers_include(to, from) && type_is_base_of(sema, to, from, loc));
}

/* The qualification-combined type of what two similar pointers point to. Sets *differs if the outer
 * levels must be const. */
static const Type *combine_pointees(const Type *a, const Type *b, bool *differs) {
    Qualifiers qualifiers = a->qualifiers | b->qualifiers;
    const Type *combined = a;
    if (a->unqualified != b->unqualified) {
        const Type *inner = combine_pointees(get_next_level(a), get_next_level(b), differs);
        if (a->kind == TYPE_ARRAY) {
            *differs |= a->length != b->length;
            return type_get_array(inner, a->length == b->length ? a->length : UNKNOWN_LENGTH);
        }
        if (*differs) qualifiers |= QUAL_CONST;
        combined = a->kind == TYPE_POINTER ? type_get_pointer(inner)
                                           : type_get_member_pointer(a->owner, inner);
    }
    *differs |= a->qualifiers != b->qualifiers;
    return type_with_qualifiers(combined, qualifiers);
}

static const Type *get_composite_pointee(const Type *a, const Type *b) {
    bool differs = false;
    if (function_type_converts(a, b)) return b;
    if (function_type_converts(b, a)) return a;
    return types_are_similar(a, b) ? combine_pointees(a, b, &differs) : NULL;
}

static const Type *get_composite_pointer(Sema *sema, const Type *a, const Type *b, Loc loc) {
    const Type *pointee = get_composite_pointee(a, b);
    if (pointee) return type_get_pointer(pointee);
    if (!sema->language.is_c && (a->kind == TYPE_FUNCTION || b->kind == TYPE_FUNCTION)) return NULL;
    if (a->kind == TYPE_VOID || type_is_base_of(sema, a, b, loc))
        return type_get_pointer(type_add_qualifiers(a, b->qualifiers));
    if (b->kind == TYPE_VOID || type_is_base_of(sema, b, a, loc))
        return type_get_pointer(type_add_qualifiers(b, a->qualifiers));
    return NULL;
}

static const Type *get_composite_member_pointer(Sema *sema, const Type *a, const Type *b, Loc loc) {
    const Type *pointee = get_composite_pointee(a->pointee, b->pointee);
    if (!pointee) return NULL;
    if (type_is_same_or_base(sema, a->owner, b->owner, loc))
        return type_get_member_pointer(b->owner, pointee);
    return type_is_base_of(sema, b->owner, a->owner, loc)
               ? type_get_member_pointer(a->owner, pointee)
               : NULL;
}

const Type *type_get_composite_pointer(Sema *sema, Operand a, Operand b) {
    if (a.kind != OPERAND_VALUE || b.kind != OPERAND_VALUE) return NULL;
    const Type *first = type_decay(a.type), *second = type_decay(b.type);
    bool first_is_null = a.is_null_constant || first->kind == TYPE_NULLPTR;
    bool second_is_null = b.is_null_constant || second->kind == TYPE_NULLPTR;
    if (first_is_null && type_is_any_pointer(second)) return second;
    if (second_is_null && type_is_any_pointer(first)) return first;
    if (first_is_null && second_is_null) return sema_get_basic_type(sema, BASIC_NULLPTR);
    if (first->kind != second->kind || !type_is_any_pointer(first)) return NULL;
    if (first->kind == TYPE_MEMBER_POINTER)
        return get_composite_member_pointer(sema, first, second, a.loc);
    return get_composite_pointer(sema, first->pointee, second->pointee, a.loc);
}

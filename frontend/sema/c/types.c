/* types.c: compatible and composite types, 6.2.7. */
#include "frontend/sema/c/types.h"

typedef struct RecordPair {
    const Record *a, *b;
} RecordPair;

/* Two structures are assumed to be compatible when first encountered, and compared once afterwards.
 * So a recursive or repeated member costs nothing more. */
typedef struct Comparison {
    const Sema *sema;
    VEC(RecordPair) assumed;
} Comparison;

static bool compare_types(Comparison *comparison, const Type *a, const Type *b);

const Type *get_promoted_argument_type(const Type *type) {
    const Type *representation = type_get_representation(type);
    const Type *int_type = type_get_basic(type->program, BASIC_INT);
    if (type->basic == BASIC_FLOAT) return type_get_basic(type->program, BASIC_DOUBLE);
    bool is_narrow = type_is_integral(representation) && representation->basic != BASIC_NONE &&
                     representation->width < int_type->width;
    return is_narrow ? int_type : type->unqualified;
}

/* C17 6.7.6.3: a call without a prototype promotes its arguments. */
static bool accepts_promoted_arguments(const Signature *signature) {
    for (uint32_t i = 0; i < signature->param_count; ++i)
        if (get_promoted_argument_type(signature->params[i]) != signature->params[i]) return false;
    return !signature->is_variadic || signature->lacks_prototype;
}

static bool is_transparent_member(Comparison *comparison, const Type *enclosing_type,
                                  const Type *type) {
    if (enclosing_type->kind != TYPE_RECORD || !get_class(enclosing_type)->is_transparent)
        return false;
    for (uint32_t i = 0; i < enclosing_type->record->fields.count; ++i)
        if (compare_types(comparison, enclosing_type->record->fields.items[i]->type->unqualified,
                          type))
            return true;
    return false;
}

static bool compare_parameters(Comparison *comparison, const Type *a, const Type *b) {
    return compare_types(comparison, a, b) || is_transparent_member(comparison, a, b) ||
           is_transparent_member(comparison, b, a);
}

static bool compare_signatures(Comparison *comparison, const Signature *a, const Signature *b) {
    if (((a->result->qualifiers ^ b->result->qualifiers) & QUAL_ATOMIC) ||
        !compare_types(comparison, a->result->unqualified, b->result->unqualified))
        return false;
    if (a->lacks_prototype) return accepts_promoted_arguments(b);
    if (b->lacks_prototype) return accepts_promoted_arguments(a);
    if (a->param_count != b->param_count || a->is_variadic != b->is_variadic) return false;
    for (uint32_t i = 0; i < a->param_count; ++i)
        if (!compare_parameters(comparison, a->params[i], b->params[i])) return false;
    return true;
}

static void assume_compatible(Comparison *comparison, const Record *a, const Record *b) {
    for (uint32_t i = 0; i < comparison->assumed.count; ++i)
        if (comparison->assumed.items[i].a == a && comparison->assumed.items[i].b == b) return;
    vec_push(&comparison->sema->context->memory, &comparison->assumed, (RecordPair){a, b});
}

static bool compare_members(Comparison *comparison, const Record *a, const Record *b) {
    if (a->is_union != b->is_union || !a->is_complete || !b->is_complete ||
        a->fields.count != b->fields.count || a->align != b->align)
        return false;
    for (uint32_t i = 0; i < a->fields.count; ++i) {
        const Field *x = a->fields.items[i], *y = b->fields.items[i];
        if (x->name != y->name || x->bit_width != y->bit_width || x->bit_offset != y->bit_offset)
            return false;
        if (!x->name && x->type->kind == TYPE_RECORD && y->type->kind == TYPE_RECORD)
            assume_compatible(comparison, x->type->record, y->type->record);
        else if (!compare_types(comparison, x->type, y->type))
            return false;
    }
    return true;
}

static bool has_enumerator(const Enum *enumeration, Enumerator expected) {
    for (uint32_t i = 0; i < enumeration->enumerators.count; ++i)
        if (enumeration->enumerators.items[i].name == expected.name)
            return enumeration->enumerators.items[i].value == expected.value;
    return false;
}

static bool compare_enumerators(const Enum *a, const Enum *b) {
    if (!a->underlying || a->underlying != b->underlying ||
        a->enumerators.count != b->enumerators.count)
        return false;
    for (uint32_t i = 0; i < a->enumerators.count; ++i)
        if (!has_enumerator(b, a->enumerators.items[i])) return false;
    return true;
}

/* NULL for an unnamed type, even if it has taken the name of its typedef. */
static const Name *get_tag(const Sema *sema, const Type *type) {
    const Entity *entity =
        type->kind == TYPE_ENUM ? type->enumeration->origin.entity : get_class_entity(type);
    return sema_token(sema, entity->at)->kind == TOKEN_IDENTIFIER ? entity->name : NULL;
}

/* Since C23, two types of one translation unit are compatible if their tags and contents agree. */
static bool compare_tagged_types(Comparison *comparison, const Type *a, const Type *b) {
    const Sema *sema = comparison->sema;
    if (sema->language.year < 2023 || !get_tag(sema, a) || get_tag(sema, a) != get_tag(sema, b))
        return false;
    if (a->kind == TYPE_ENUM) return compare_enumerators(a->enumeration, b->enumeration);
    assume_compatible(comparison, a->record, b->record);
    return true;
}

static bool compare_types(Comparison *comparison, const Type *a, const Type *b) {
    while (a != b) {
        if (a->qualifiers != b->qualifiers) return false;
        if (a->kind != b->kind) return type_get_representation(a) == type_get_representation(b);
        if (a->kind == TYPE_FUNCTION)
            return compare_signatures(comparison, a->signature, b->signature);
        if (a->kind == TYPE_RECORD || a->kind == TYPE_ENUM)
            return compare_tagged_types(comparison, a, b);
        if (a->kind == TYPE_POINTER) {
            a = a->pointee, b = b->pointee;
        } else if (a->kind == TYPE_ARRAY &&
                   (a->length == b->length || a->length >= VARIABLE_LENGTH ||
                    b->length >= VARIABLE_LENGTH)) {
            a = a->element, b = b->element;
        } else {
            return false;
        }
    }
    return true;
}

typedef bool TypeRelation(Comparison *comparison, const Type *a, const Type *b);

static bool compare_fully(const Sema *sema, TypeRelation *relation, const Type *a, const Type *b) {
    Comparison comparison = {sema};
    bool is_related = relation(&comparison, a, b);
    for (uint32_t i = 0; is_related && i < comparison.assumed.count; ++i) {
        RecordPair pair = comparison.assumed.items[i];
        is_related = compare_members(&comparison, pair.a, pair.b);
    }
    vec_free(&sema->context->memory, &comparison.assumed);
    return is_related;
}

bool types_are_compatible(const Sema *sema, const Type *a, const Type *b) {
    return a == b || compare_fully(sema, compare_types, a, b);
}

bool parameters_are_compatible(const Sema *sema, const Type *a, const Type *b) {
    return compare_fully(sema, compare_parameters, a, b);
}

/* The signed type of an integer type's rank. Each unsigned type follows its signed one. */
static Basic get_signed_basic(const Type *type) {
    if (type->basic == BASIC_CHAR) return BASIC_SIGNED_CHAR;
    return type->is_signed ? type->basic : (Basic)(type->basic - 1);
}

bool c_pointees_convert(const Sema *sema, const Type *from, const Type *to) {
    if (from->kind == TYPE_VOID || to->kind == TYPE_VOID ||
        types_are_compatible(sema, from->unqualified, to->unqualified))
        return true;
    if (from->kind == TYPE_ENUM && to->kind == TYPE_ENUM) return false;
    from = type_get_representation(from);
    to = type_get_representation(to);
    if (from->kind != TYPE_INTEGER || to->kind != TYPE_INTEGER || from->width != to->width)
        return false;
    if (from->basic == BASIC_NONE || to->basic == BASIC_NONE) return from->basic == to->basic;
    return get_signed_basic(from) == get_signed_basic(to);
}

static const Type *make_composite_function(Sema *sema, const Signature *a, const Signature *b) {
    Signature composite = a->lacks_prototype ? *b : *a;
    composite.result = make_composite_type(sema, a->result, b->result);
    if (!a->lacks_prototype && !b->lacks_prototype) {
        const Type **params = ARENA_ARRAY(sema->arena, const Type *, a->param_count);
        for (uint32_t i = 0; i < a->param_count; ++i)
            params[i] = make_composite_type(sema, a->params[i], b->params[i]);
        composite.params = params;
    }
    return type_get_function(&composite);
}

const Type *make_composite_type(Sema *sema, const Type *a, const Type *b) {
    if (a == b || !sema_can_recurse(sema, 0)) return a;
    if (a->kind != b->kind)
        return a->kind == TYPE_RECORD ? b : a; /* a transparent union's member */
    switch (a->kind) {
    case TYPE_POINTER:
        return type_with_qualifiers(
            type_get_pointer(make_composite_type(sema, a->pointee, b->pointee)), a->qualifiers);
    case TYPE_ARRAY: /* a constant length is below VARIABLE_LENGTH, and that below UNKNOWN_LENGTH */
        return type_get_array(make_composite_type(sema, a->element, b->element),
                              a->length < b->length ? a->length : b->length);
    case TYPE_FUNCTION: return make_composite_function(sema, a->signature, b->signature);
    default: return a;
    }
}

const Type *find_library_function_type(Sema *sema, const Name *name, BuiltinVariant *variant) {
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_format(&text, "__builtin_%s", name->text);
    bool is_builtin = builtin_find(string_buffer_c_str(&text), variant);
    string_buffer_free(&text);
    if (!is_builtin) return NULL;
    BuiltinFamily family = builtin_get_family(variant->id);
    if (family != FAMILY_MEMORY && family != FAMILY_MATH && family != FAMILY_RUN_TIME) return NULL;
    BuiltinMismatch mismatch;
    return builtin_get_type(sema->program, *variant, (TypeList){0}, &mismatch);
}

/* representation.c: unique object representations and layout compatibility. */
#include "frontend/sema/traits/representation.h"

#include "frontend/sema/class/internal.h"

enum { BYTE_BITS = 8 };

static bool has_only_value_bits(Sema *sema, const Type *type);

/* Adds the bits that the value of a class takes. False if some part is not unique. */
static bool count_value_bits(Sema *sema, const Record *record, uint64_t *bits) {
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!count_value_bits(sema, record->bases.items[i]->record, bits)) return false;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        const Type *type = field->type;
        if (field_is_padding(field) ||
            (field->may_overlap && type->kind == TYPE_RECORD && type->record->is_empty))
            continue;
        if (!has_only_value_bits(sema, type)) return false;
        if (field->is_bit_field && field->bit_width > type_get_size(type) * BYTE_BITS) return false;
        uint64_t field_bits =
            field->is_bit_field ? field->bit_width : type_get_size(type) * BYTE_BITS;
        if (record->is_union && field_bits != record->size * BYTE_BITS) return false;
        *bits = record->is_union ? field_bits : *bits + field_bits;
    }
    return true;
}

static bool class_has_only_value_bits(Sema *sema, Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    uint64_t bits = 0;
    return count_value_bits(sema, record, &bits) && bits == record->size * BYTE_BITS;
}

static bool has_only_value_bits(Sema *sema, const Type *type) {
    type = type_get_representation(type_get_innermost_element(type));
    switch (type->kind) {
    case TYPE_INTEGER: return type->width == type_get_size(type) * BYTE_BITS;
    case TYPE_BOOL:
    case TYPE_POINTER:
    case TYPE_MEMBER_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: return true;
    case TYPE_RECORD:
        return class_has_property(sema, get_class_entity(type), PROPERTY_UNIQUE_BYTES,
                                  class_has_only_value_bits);
    default: return false;
    }
}

bool type_has_unique_bytes(Sema *sema, const Type *type) {
    return type_is_trivially_copyable(sema, type) && has_only_value_bits(sema, type);
}

/* A standard-layout class has all its members in one class. */
const Record *get_field_declaring_class(const Record *record) {
    for (uint32_t i = 0; !record->fields.count && i < record->bases.count; ++i)
        if (!record->bases.items[i]->record->is_empty)
            return get_field_declaring_class(record->bases.items[i]->record);
    return record;
}

static uint32_t get_field_alignment(const Field *field) {
    uint32_t natural = type_align(field->type);
    return field->required_align > natural ? field->required_align : natural;
}

static bool fields_correspond(Sema *sema, const Field *a, const Field *b) {
    return a->is_bit_field == b->is_bit_field && a->bit_width == b->bit_width &&
           a->may_overlap == b->may_overlap &&
           (a->owner->is_union || get_field_alignment(a) == get_field_alignment(b)) &&
           types_are_layout_compatible(sema, a->type, b->type);
}

uint32_t count_common_initial_fields(Sema *sema, const Record *a, const Record *b) {
    uint32_t length = 0;
    while (length < a->fields.count && length < b->fields.count &&
           fields_correspond(sema, a->fields.items[length], b->fields.items[length]))
        ++length;
    return length;
}

static uint32_t count_corresponding(Sema *sema, const Field *field, const Record *record) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->fields.count; ++i)
        count += fields_correspond(sema, field, record->fields.items[i]);
    return count;
}

static bool records_correspond(Sema *sema, const Record *a, const Record *b) {
    if (a->is_union != b->is_union || a->fields.count != b->fields.count) return false;
    for (uint32_t i = 0; i < a->fields.count; ++i) {
        const Field *field = a->fields.items[i];
        if (a->is_union ? count_corresponding(sema, field, a) != count_corresponding(sema, field, b)
                        : !fields_correspond(sema, field, b->fields.items[i]))
            return false;
    }
    return true;
}

bool types_are_layout_compatible(Sema *sema, const Type *a, const Type *b) {
    if (a->unqualified == b->unqualified) return true;
    if (a->kind == TYPE_ENUM && b->kind == TYPE_ENUM)
        return type_get_representation(a) == type_get_representation(b);
    return a->kind == TYPE_RECORD && b->kind == TYPE_RECORD &&
           sema_can_recurse(sema, a->record->loc) && type_is_standard_layout(sema, a) &&
           type_is_standard_layout(sema, b) &&
           records_correspond(sema, get_field_declaring_class(a->record),
                              get_field_declaring_class(b->record));
}

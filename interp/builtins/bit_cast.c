/* std::bit_cast, [bit.cast]: the source's image, read as the destination's type. */
#include "bytecode/ast/real.h"
#include "interp/builtin.h"
#include "interp/builtins/internal.h"
#include "interp/values/image.h"

#include <string.h>

/* Describes the first subobject of `layout` that makes a bit_cast non-constant, or returns NULL. */
static const char *find_forbidden_subobject(const StorageLayout *layout) {
    while (layout->element) layout = layout->element;
    const Type *type = layout->type;
    if (type->kind == TYPE_POINTER) return "a pointer";
    if (type->kind == TYPE_MEMBER_POINTER) return "a pointer to member";
    if (type_is_reference(type)) return "a reference";
    if (type->qualifiers & QUAL_VOLATILE) return "a volatile object";
    if (type_is_union(type)) return "a union";
    if (type->kind == TYPE_RECORD && type->record->is_dynamic)
        return "a class with a virtual pointer";
    for (uint32_t i = 0; i < layout->member_count; ++i) {
        const LayoutMember *member = &layout->members[i];
        if (member->field && member->field->type->qualifiers & QUAL_VOLATILE)
            return "a volatile object";
        const char *forbidden = member->layout ? find_forbidden_subobject(member->layout) : NULL;
        if (forbidden) return forbidden;
    }
    return NULL;
}

static bool check_bit_cast_type(Vm *vm, const StorageLayout *layout, const char *direction) {
    const char *forbidden = find_forbidden_subobject(layout);
    bool is_type_itself = type_is_scalar(layout->type) || type_is_union(layout->type);
    return !forbidden ||
           vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bit_cast_type, arg_string(direction),
                                          arg_type(layout->type),
                                          arg_string(is_type_itself ? "it is" : "it contains"),
                                          arg_string(forbidden)));
}

/* The mutable members of an object from an earlier evaluation are unreadable. */
static bool check_mutable_members(Vm *vm, Pointer pointer) {
    const StorageLayout *layout = object_get_node(vm, pointer)->layout;
    if (layout->cell != CELL_NONE)
        return !(*object_get_bytes(vm, pointer) & STATE_UNREADABLE) || access_for_read(vm, pointer);
    for (uint32_t i = 0; layout->element && i < object_get_length(vm, pointer); ++i)
        if (!check_mutable_members(vm, object_get_element(vm, pointer, i))) return false;
    for (uint32_t i = 0; i < layout->member_count; ++i)
        if (layout->members[i].layout &&
            !check_mutable_members(vm, object_get_member(pointer, &layout->members[i])))
            return false;
    return true;
}

/* unsigned char and std::byte, [basic.indet]. */
static bool may_be_indeterminate(const Type *type) {
    if (type->kind == TYPE_ENUM)
        return name_is(type->enumeration->name, "byte") &&
               may_be_indeterminate(type_get_representation(type));
    return type->basic == BASIC_UNSIGNED_CHAR || (type->basic == BASIC_CHAR && !type->is_signed);
}

static bool is_value_of(const Type *type, Uint128 value) {
    if (type->kind != TYPE_ENUM || type->enumeration->is_fixed)
        return type_wrap(type, value) == value;
    return extend_bits(value, type->enumeration->value_bits, type->enumeration->has_negative) ==
           value;
}

static bool read_scalar(Vm *vm, const Image *image, BitRange range, const StorageLayout *layout,
                        uint8_t *cell) {
    const Type *type = layout->type;
    Slot value[MAX_SCALAR_SLOTS] = {0};
    Uint128 bits = 0;
    if (type->kind != TYPE_NULLPTR && !image_read(image, range, &bits))
        return may_be_indeterminate(type) ||
               vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bit_cast_indeterminate, arg_type(type),
                                              arg_unsigned(range.start / 8)));
    if (type->kind == TYPE_FLOAT) {
        slot_set_real(type, value, real_decode(type->format, bits));
    } else if (type->kind != TYPE_NULLPTR) {
        bits = extend_bits(bits, range.width, type_get_representation(type)->is_signed);
        if (!is_value_of(type, bits))
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bit_cast_no_value, arg_signed((int64_t)bits),
                                                  arg_type(type)));
        slot_set_integer(type, value, bits);
    }
    cell_write(layout->cell, cell, value);
    return true;
}

static bool read_object(Vm *vm, const Image *image, const Field *field, uint64_t bit_offset,
                        const StorageLayout *layout, uint8_t *bytes) {
    if (layout->cell != CELL_NONE)
        return read_scalar(vm, image, image_get_bit_range(layout->type, field, bit_offset), layout,
                           bytes);
    uint64_t stride = layout->element ? 8 * type_get_size(layout->element->type) : 0;
    for (uint64_t i = 0; layout->element && i < layout->length; ++i)
        if (!read_object(vm, image, NULL, bit_offset + i * stride, layout->element,
                         bytes + STATE_SIZE + i * layout->element->size))
            return false;
    for (uint32_t i = 0; i < layout->member_count; ++i) {
        const LayoutMember *member = &layout->members[i];
        if (!member->layout) continue;
        uint64_t start = member->field ? member->field->bit_offset : 8 * member->base->offset;
        if (!read_object(vm, image, member->field, bit_offset + start, member->layout,
                         bytes + member->offset))
            return false;
    }
    return true;
}

/* Whether a cell of `type` holds exactly the target's object representation. */
static bool has_target_representation(const Type *type) {
    return type->kind == TYPE_FLOAT ? type->format <= FLOAT_BINARY64
                                    : type->kind == TYPE_INTEGER && type->basic != BASIC_NONE;
}

bool bit_cast(Vm *vm, Pointer to, Pointer from) {
    const uint8_t *source = access_for_read(vm, from);
    uint8_t *bytes = source ? access_for_initialization(vm, to) : NULL;
    if (!bytes) return false;
    from = pointer_resolve_opaque(vm, from);
    const StorageLayout *layout = object_get_node(vm, to)->layout,
                        *source_layout = object_get_node(vm, from)->layout;
    if (has_target_representation(layout->type) && has_target_representation(source_layout->type) &&
        layout->size == source_layout->size) {
        memcpy(bytes, source, layout->size);
        return true;
    }
    if (!vm_charge_steps(vm, (layout->size + type_get_size(layout->type)) / 4) ||
        !check_bit_cast_type(vm, source_layout, "from") || !check_bit_cast_type(vm, layout, "to") ||
        (source_layout->has_mutable && !check_mutable_members(vm, from)))
        return false;
    Image image = image_from_view((View){vm, from});
    storage_layout_begin_lifetime(layout, bytes, false);
    bool is_read = read_object(vm, &image, NULL, 0, layout, bytes);
    image_release(&image);
    return is_read;
}

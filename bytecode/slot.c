#include "bytecode/slot.h"

#include "bytecode/ast/real.h"

#include <string.h>

unsigned count_type_slots(const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return 0;
    case TYPE_NULLPTR:
    case TYPE_BOOL:
    case TYPE_MEMBER_POINTER: return 1;
    case TYPE_INTEGER: return type->width > 64 ? 2 : 1;
    case TYPE_ENUM:
        return type_is_complete(type) ? count_type_slots(type_get_representation(type)) : 1;
    case TYPE_FLOAT: return type->format > FLOAT_BINARY64 ? 2 : 1;
    default: return POINTER_SLOTS;
    }
}

Uint128 slot_get_integer(const Type *type, const Slot *slots) {
    type = type_get_representation(type);
    if (type->width > 64) return (Uint128)slots[1].u64 << 64 | slots[0].u64;
    return type->is_signed ? (Uint128)slots[0].i64 : slots[0].u64;
}

void slot_set_integer(const Type *type, Slot *slots, Uint128 value) {
    slots[0].u64 = (uint64_t)value;
    if (count_type_slots(type) == 2) slots[1].u64 = (uint64_t)(value >> 64);
}

/* The host's conversions are faster, but would quiet a signaling NaN. */
Real slot_get_real(const Type *type, const Slot *slots) {
    if (type->format == FLOAT_BINARY64)
        return __builtin_isnan(slots[0].f64) ? real_decode(type->format, slots[0].u64)
                                             : slots[0].f64;
    if (type->format == FLOAT_BINARY32) {
        uint32_t bits = (uint32_t)slots[0].u64;
        float narrow;
        memcpy(&narrow, &bits, sizeof narrow);
        return __builtin_isnan(narrow) ? real_decode(type->format, bits) : narrow;
    }
    Real wide;
    memcpy(&wide, slots, sizeof wide);
    return wide;
}

void slot_set_real(const Type *type, Slot *slots, Real value) {
    if (type->format <= FLOAT_BINARY64 && real_is_signaling(value)) {
        slots[0].u64 = (uint64_t)real_encode(type->format, value);
    } else if (type->format == FLOAT_BINARY64) {
        slots[0].f64 = (double)value;
    } else if (type->format == FLOAT_BINARY32) {
        float narrow = (float)value;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        slots[0].u64 = bits;
    } else {
        memcpy(slots, &value, sizeof value);
    }
}

/* slot.h: scalars as the VM's stack holds them, in one or two untagged slots.
 *
 * An integer of up to 64 bits is extended to 64 as its type is; a wider one is two slots, low half
 * first. A binary32 is its bits, zero-extended; a binary64 is a double; the other formats are a
 * Real. A pointer or reference is two slots, and so is an object of any other type, which is passed
 * by address. A member pointer and a nullptr_t are one. Zero bits are the zero of every type. */
#ifndef BYTECODE_SLOT_H
#define BYTECODE_SLOT_H

#include "bytecode/ast/expr.h"

typedef struct MemberPointer MemberPointer;

typedef union Slot {
    uint64_t u64;
    int64_t i64;
    double f64;
    const MemberPointer *member;
} Slot;

enum { POINTER_SLOTS = 2, MAX_SCALAR_SLOTS = 2 };

/* 0 for void. */
unsigned count_type_slots(const Type *type);
static inline unsigned count_expr_slots(const Expr *expr) {
    return expr->is_glvalue ? POINTER_SLOTS : count_type_slots(expr->type);
}

/* Reads a value of integral or enumeration `type`, extended to 128 bits. */
Uint128 slot_get_integer(const Type *type, const Slot *slots);
Real slot_get_real(const Type *type, const Slot *slots);
/* `value` must be representable in `type`. */
void slot_set_integer(const Type *type, Slot *slots, Uint128 value);
void slot_set_real(const Type *type, Slot *slots, Real value);

#endif

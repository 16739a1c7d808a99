/* internal.h: the evaluator of each BuiltinFamily, and their shared helpers. On failure each fails
 * the running evaluation and returns false. */
#ifndef INTERP_BUILTINS_INTERNAL_H
#define INTERP_BUILTINS_INTERNAL_H

#include "interp/access.h"

#include "interp/builtins/messages.def"

/* A call in progress. */
typedef struct Invocation {
    Vm *vm;
    Builtin id;
    const Expr *call;
    const Slot *args;
    Slot *result;
} Invocation;

bool evaluate_show_builtin(const Invocation *invocation);
bool evaluate_integer_builtin(const Invocation *invocation);
bool evaluate_memory_builtin(const Invocation *invocation);
bool evaluate_float_builtin(const Invocation *invocation);
bool evaluate_math_builtin(const Invocation *invocation);

/* Reads the code unit `start`[`index`] as an unsigned value. */
bool read_character(Vm *vm, Pointer start, uint64_t index, uint32_t *unit);

static inline uint32_t get_argument_count(const Invocation *invocation) {
    return invocation->call->builtin.args.count;
}
static inline const Type *get_argument_type(const Invocation *invocation, uint32_t index) {
    return invocation->call->builtin.args.items[index]->type;
}
static inline const Slot *get_argument_slots(const Invocation *invocation, uint32_t index) {
    const Slot *slots = invocation->args;
    while (index--) slots += count_expr_slots(invocation->call->builtin.args.items[index]);
    return slots;
}
static inline Uint128 get_integer_argument(const Invocation *invocation, uint32_t index) {
    return slot_get_integer(get_argument_type(invocation, index),
                            get_argument_slots(invocation, index));
}
static inline Real get_real_argument(const Invocation *invocation, uint32_t index) {
    return slot_get_real(get_argument_type(invocation, index),
                         get_argument_slots(invocation, index));
}
static inline Pointer get_pointer_argument(const Invocation *invocation, uint32_t index) {
    return slot_get_pointer(get_argument_slots(invocation, index));
}
static inline DiagnosticArg arg_builtin_name(const Invocation *invocation) {
    return arg_string(builtin_get_name(invocation->id));
}

/* These return true. */
static inline bool set_integer_result(const Invocation *invocation, Uint128 value) {
    const Type *type = invocation->call->type;
    slot_set_integer(type, invocation->result, type_wrap(type, value));
    return true;
}
static inline bool set_real_result(const Invocation *invocation, Real value) {
    slot_set_real(invocation->call->type, invocation->result, value);
    return true;
}
static inline bool set_pointer_result(const Invocation *invocation, Pointer value) {
    slot_set_pointer(invocation->result, value);
    return true;
}

/* Stores through the pointer that is the last argument. */
static inline bool store_integer(const Invocation *invocation, Uint128 value) {
    uint32_t last = get_argument_count(invocation) - 1;
    const Type *type = get_argument_type(invocation, last)->pointee;
    Slot slots[MAX_SCALAR_SLOTS];
    slot_set_integer(type, slots, type_wrap(type, value));
    return access_store(invocation->vm, get_pointer_argument(invocation, last), slots);
}

#endif

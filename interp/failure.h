/* failure.h: diagnostics for failed checks. Nothing is formatted until a check has failed. */
#ifndef INTERP_FAILURE_H
#define INTERP_FAILURE_H

#include "interp/frame.h"

/* A value or pointer to print in a diagnostic. It must outlive the DiagnosticArg that refers to
 * it. */
typedef struct DiagnosticValue {
    Vm *vm;
    const Type *type;
    Slot slots[MAX_SCALAR_SLOTS];
} DiagnosticValue;

DiagnosticArg arg_value(const DiagnosticValue *value);
DiagnosticArg arg_object(const DiagnosticValue *value);
DiagnosticArg arg_address(const DiagnosticValue *value);

/* Each is valid in the enclosing block. */
#define POINTER_DIAGNOSTIC_VALUE(vm, pointer) \
    (&(const DiagnosticValue){vm, NULL, {{(pointer).key}, {(pointer).position}}})
#define ARG_OBJECT(vm, pointer) arg_object(POINTER_DIAGNOSTIC_VALUE(vm, pointer))
#define ARG_ADDRESS(vm, pointer) arg_address(POINTER_DIAGNOSTIC_VALUE(vm, pointer))
/* `slots` must have two elements, whatever the size of `type`. */
#define ARG_VALUE(vm, type, slots) \
    arg_value(&(const DiagnosticValue){vm, type, {(slots)[0], (slots)[1]}})

/* These add notes to the failure, and return false. */
bool note_object_origin(Vm *vm, Pointer pointer);
bool note_tombstone(Vm *vm, const Tombstone *tombstone);

/* Fails because `pointer` has no storage: it is null, past the end, dangling or unknown. */
COLD bool fail_without_storage(Vm *vm, Pointer pointer, const char *action);
/* Fails because the object is not alive. */
COLD bool fail_not_alive(Vm *vm, Pointer pointer, const char *action);

/* Sets the failure's location to `point` and adds the call stack. */
void failure_add_call_stack(Vm *vm, ExecutionPoint point);
/* Adds a note with the arguments of a call that could not be evaluated. They often contain a
 * library's assertion message. */
void note_call_arguments(Vm *vm, const Function *function, const Slot *args, Loc loc);

#endif

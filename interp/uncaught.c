#include "interp/uncaught.h"

#include "interp/address.h"
#include "interp/failure.h"
#include "interp/ops/control.h"
#include "interp/print.h"

/* In the class or its non-virtual bases. */
static Function *find_virtual_what(const Record *record) {
    for (uint32_t i = 0; i < record->virtuals.count; ++i) {
        Function *method = record->virtuals.items[i];
        const Signature *signature = method->type->signature;
        if (name_is(method->name, "what") && !signature->param_count &&
            signature->result->kind == TYPE_POINTER &&
            signature->result->pointee->basic == BASIC_CHAR)
            return method;
    }
    Function *inherited = NULL;
    for (uint32_t i = 0; i < record->bases.count && !inherited; ++i)
        if (!record->bases.items[i]->is_virtual)
            inherited = find_virtual_what(record->bases.items[i]->record);
    return inherited;
}

static Function *find_what(const Record *record) {
    Function *what = record->what_function ? record->what_function : find_virtual_what(record);
    for (uint32_t i = 0; i < record->virtual_bases.count && !what; ++i)
        what = find_virtual_what(record->virtual_bases.items[i]->record);
    return what;
}

static bool read_c_string(Vm *vm, Pointer pointer, StringBuffer *text) {
    VEC(uint32_t) units = {0};
    Slot unit[MAX_SCALAR_SLOTS] = {{0}};
    while (access_load(vm, pointer, unit)) {
        if (!unit->u64)
            return print_string(text, object_get_type(vm, pointer), units.items, units.count), true;
        vec_push(&vm->scratch, &units, (uint8_t)unit->u64);
        if (!pointer_add(vm, &pointer, 1, NULL)) break;
    }
    return false;
}

/* Calls what() on a separate stack, so that the stack to be reported is preserved. */
static bool call_what(Vm *vm, Pointer object, StringBuffer *message_text) {
    const Type *type = object_get_type(vm, object);
    Function *what = type->kind == TYPE_RECORD ? find_what(type->record) : NULL;
    if (!what || !find_base(vm, &object, what->owner, false)) return false;
    Evaluation interrupted = vm->run;
    vm->run.flags |= EVAL_QUIET;
    vm->run.segment = NULL;
    vm->run.is_unobserved = true;
    if (what->is_virtual) what = find_overrider(vm, &object, what);
    const Code *code = what ? function_get_code(vm, what, NO_LOC) : NULL;
    Slot result[MAX_SCALAR_SLOTS];
    bool succeeded = code && vm_run(vm, code, object, result) &&
                     read_c_string(vm, slot_get_pointer(result), message_text);
    stack_release(vm);
    interrupted.blocks = vm->run.blocks;
    interrupted.buffered_output = vm->run.buffered_output;
    interrupted.free_block = vm->run.free_block;
    vm->run = interrupted;
    return succeeded;
}

bool fail_uncaught(Vm *vm, Pointer object, const Message *message, const Function *function) {
    const Type *type = object_get_type(vm, object);
    DiagnosticValue exception_value = {
        vm, type_get_lvalue_reference(type), {{object.key}, {object.position}}};
    StringBuffer what = {.memory = vm->memory};
    bool has_what = !vm_is_quiet(vm) && call_what(vm, object, &what);
    vm_fail(vm, PARTIAL_DIAGNOSTIC(*message, arg_type(type), arg_value(&exception_value),
                                   arg_function(function)));
    if (has_what)
        vm_note(vm, type->record->loc,
                PARTIAL_DIAGNOSTIC(note_what, arg_string(string_buffer_c_str(&what))));
    string_buffer_free(&what);
    return false;
}

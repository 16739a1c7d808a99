#include "interp/native.h"

#include "interp/access.h"

typedef struct NativeFunction {
    Native native; /* first */
    const Function *function;
    const NativeBody *body;
} NativeFunction;

typedef struct Arguments {
    const Slot *next;
    View *views;
    uint32_t count;
    Pointer destination; /* of a class result */
} Arguments;

static bool is_passed_in_slots(const Type *type) {
    return type_is_scalar(type) || type_is_reference(type);
}

/* A view needs storage, so a scalar is copied into a block. */
static bool collect_argument(Vm *vm, Arguments *arguments, const Type *type) {
    Pointer pointer;
    if (is_passed_in_slots(type)) {
        Block *block = block_new(vm, BLOCK_TEMPORARY, storage_layout_get(type), 0);
        if (!block) return false;
        cell_write(cell_get_kind(type), block->bytes, arguments->next);
        pointer = block_get_pointer(block);
    } else {
        pointer = slot_get_pointer(arguments->next);
    }
    arguments->views[arguments->count++] = (View){vm, pointer};
    arguments->next += count_type_slots(type);
    return true;
}

static bool collect_arguments(Vm *vm, Arguments *arguments, const Function *function) {
    const Signature *signature = function->type->signature;
    if (function->kind == FUNCTION_METHOD) {
        const Type *self = type_with_qualifiers(function->owner->type, signature->this_qualifiers);
        if (!collect_argument(vm, arguments, type_get_pointer(self))) return false;
    }
    if (signature->result->kind != TYPE_VOID && !is_passed_in_slots(signature->result)) {
        arguments->destination = slot_get_pointer(arguments->next);
        arguments->next += POINTER_SLOTS;
    }
    for (uint32_t i = 0; i < signature->param_count; ++i)
        if (!collect_argument(vm, arguments, signature->params[i])) return false;
    return true;
}

static void release_arguments(Vm *vm, Arguments *arguments) {
    while (arguments->count) {
        View view = arguments->views[--arguments->count];
        if (is_passed_in_slots(view_get_type(view)))
            block_release(vm, block_find(vm, view.pointer), NO_LOC);
    }
    memory_free(vm->memory, arguments->views);
}

static bool call_host(Vm *vm, const NativeBody *body, const Arguments *arguments, Slot *result) {
    Value *value = NULL;
    Failure failure = body->call(body, arguments->views, arguments->count,
                                 vm->run.flags & (EVAL_QUIET | EVAL_FOLD_ADDRESSES), &value);
    if (failure.reason != REASON_NONE) {
        if (failure.diagnostic)
            failure.diagnostic->loc = NO_LOC; /* so that it is reported at the call */
        vm->run.failure = failure;
        return false;
    }
    View view = value_get_view(value);
    if (is_passed_in_slots(view_get_type(view))) view_get_slots(view, result);
    bool is_copied = pointer_is_null(arguments->destination) ||
                     access_copy(vm, arguments->destination, view.pointer);
    value_release(value);
    return is_copied;
}

static bool call_native(Vm *vm, const Native *native, const Slot *args, Slot *result) {
    const NativeFunction *self = (const NativeFunction *)native;
    size_t capacity = self->function->type->signature->param_count + 1;
    Arguments arguments = {args, memory_alloc(vm->memory, capacity * sizeof(View))};
    bool succeeded = collect_arguments(vm, &arguments, self->function) &&
                     call_host(vm, self->body, &arguments, result);
    release_arguments(vm, &arguments);
    return succeeded;
}

void native_define(Function *function, const NativeBody *body) {
    NativeFunction *native_function = ARENA_NEW(&function->type->program->arena, NativeFunction);
    *native_function = (NativeFunction){{call_native}, function, body};
    function->native = &native_function->native;
}

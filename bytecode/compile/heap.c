/* heap.c: new, delete and explicit destruction. */
#include "bytecode/compile/internal.h"

/* Pushes the address of the allocated object, or null if a nothrow allocation fails. */
static void compile_allocation(Compiler *compiler, const Expr *expr) {
    const Expr *placement = expr->allocation.placement, *count = expr->allocation.count;
    uint8_t flags = 0;
    if (placement) compile_value(compiler, placement);
    if (count) {
        compile_value(compiler, count);
        flags = emit_count_conversion(compiler, count->type);
    } else if (placement) {
        emit_constant(compiler, 1);
    }
    if (placement || count) {
        emit(compiler, (Instr){placement ? OPC_Reuse : OPC_NewArray, flags, .expr = expr});
        return;
    }
    StorageDescriptor descriptor = {storage_layout_get(expr->type->pointee), STORAGE_NEW,
                                    .loc = expr->loc};
    emit(compiler, (Instr){OPC_New, .storage = copy_storage_descriptor(compiler, descriptor)});
}

void compile_new(Compiler *compiler, const Expr *expr) {
    const Expr *value = expr->allocation.value;
    bool is_array = expr->allocation.count != NULL,
         may_return_null = is_array && expr->allocation.is_nothrow;
    const Type *type =
        is_array ? type_get_array(expr->type->pointee, UNKNOWN_LENGTH) : expr->type->pointee;
    uint32_t cleanup_depth = compiler->cleanup_stack.count, outer = 0;
    Label null_label = label_new(compiler);
    compile_allocation(compiler, expr);
    SubobjectAddress address = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    if (may_return_null) {
        outer = conditional_begin(compiler);
        emit_jump_if_null(compiler, address.slot, null_label);
    }
    if (!expr->allocation.placement) push_cleanup(compiler, CLEANUP_ALLOCATION, address, type);
    compile_initializer(compiler, address, type, value);
    deactivate_cleanups(compiler, cleanup_depth, CLEANUP_ALLOCATION);
    if (is_array) {
        emit_on_object(compiler, address, (Instr){OPC_Decay});
        emit_set(compiler, address.slot, POINTER_SLOTS);
    }
    if (may_return_null) conditional_end(compiler, outer);
    label_bind(compiler, null_label);
    emit_subobject_address(compiler, address);
}

static Function *find_virtual_destructor(const Type *type) {
    Function *destructor = type->kind == TYPE_RECORD ? type->record->destructor : NULL;
    return destructor && destructor->is_virtual ? destructor : NULL;
}

void compile_delete(Compiler *compiler, const Expr *expr) {
    const Type *type = expr->destroy.operand->type->pointee;
    Label done = label_new(compiler);
    compile_value(compiler, expr->destroy.operand);
    SubobjectAddress object = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    emit_jump_if_null(compiler, object.slot, done);
    emit_on_object(compiler, object, (Instr){OPC_CheckDelete, .expr = expr});
    SubobjectAddress complete_object =
        subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    push_cleanup(compiler, CLEANUP_ALLOCATION, complete_object, type);
    if (type_is_object(type) && type_is_complete(type)) {
        if (expr->destroy.is_array)
            emit_destruction(compiler, complete_object, type_get_array(type, UNKNOWN_LENGTH));
        else if (find_virtual_destructor(type))
            emit_destructor_call(compiler, OPC_CallVirt, object, find_virtual_destructor(type));
        else
            emit_destruction(compiler, complete_object, type);
    }
    --compiler->cleanup_stack.count;
    emit_on_object(compiler, complete_object, (Instr){OPC_Free, .loc = compiler->loc});
    label_bind(compiler, done);
}

void compile_destroy(Compiler *compiler, const Expr *expr) {
    const Type *type = expr->destroy.operand->type;
    compile_address(compiler, expr->destroy.operand);
    SubobjectAddress object = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    if (expr->is_virtual && find_virtual_destructor(type))
        emit_destructor_call(compiler, OPC_CallVirt, object, find_virtual_destructor(type));
    else if (storage_layout_get(type)->has_destructor)
        emit_destruction(compiler, object, type);
    else
        emit_on_object(compiler, object, (Instr){OPC_EndLife, .layout = storage_layout_get(type)});
}

/* exception.c: throw and try. Entering a try block takes no instruction: it is a row of the
 * cleanup table, which the unwinder reads. */
#include "bytecode/compile/internal.h"

void compile_throw(Compiler *compiler, const Expr *expr) {
    const Expr *operand = expr->throw_.operand;
    if (!expr->throw_.is_allowed) {
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_throw_not_allowed, {0}));
        return;
    }
    if (!operand) {
        emit_op(compiler, OPC_Rethrow);
        return;
    }
    if (expr->throw_.is_exception_handle) {
        compile_value(compiler, operand);
        emit_op(compiler, OPC_Throw);
        return;
    }
    const Type *type = operand->type->unqualified;
    uint32_t cleanup_depth = compiler->cleanup_stack.count;
    StorageDescriptor descriptor = {storage_layout_get(type), STORAGE_THROWN, .loc = expr->loc};
    emit(compiler, (Instr){OPC_New, .storage = copy_storage_descriptor(compiler, descriptor)});
    SubobjectAddress address = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    push_cleanup(compiler, CLEANUP_ALLOCATION, address, type);
    compile_initializer(compiler, address, type, operand);
    deactivate_cleanups(compiler, cleanup_depth, CLEANUP_ALLOCATION);
    emit_on_object(compiler, address, (Instr){OPC_Throw});
}

void emit_exception_end(Compiler *compiler, SubobjectAddress exception) {
    Label done = label_new(compiler);
    emit_jump_if_null(compiler, exception.slot, done);
    push_cleanup(compiler, CLEANUP_ALLOCATION, exception, NULL);
    emit_destructor_call(compiler, OPC_CallVirt, exception, NULL);
    --compiler->cleanup_stack.count;
    emit_on_object(compiler, exception, (Instr){OPC_Free, .loc = compiler->loc});
    label_bind(compiler, done);
}

void emit_end_catch(Compiler *compiler) {
    SubobjectAddress exception =
        subobject_address_from_slot(reserve_slots(compiler, POINTER_SLOTS));
    emit(compiler, (Instr){OPC_EndCatch, .to = exception.slot});
    emit_exception_end(compiler, exception);
}

/* An exception from the copy into a handler's parameter is fatal, [except.terminate]. */
static void compile_handler_with_copy(Compiler *compiler, const Stmt *body) {
    Scope scope = scope_begin(compiler);
    push_cleanup(compiler, CLEANUP_TERMINATE, subobject_address_from_slot(NO_SLOT), NULL);
    for (uint32_t i = 0; i < body->block.statements.count; ++i) {
        compile_statement(compiler, body->block.statements.items[i]);
        if (!i) deactivate_cleanups(compiler, scope.cleanup_depth, CLEANUP_TERMINATE);
    }
    scope_end(compiler, scope, body->block.end_loc);
}

static void compile_handler(Compiler *compiler, const Handler *handler, bool rethrows) {
    Scope scope = scope_begin(compiler);
    int32_t caught = reserve_slots(compiler, POINTER_SLOTS);
    compiler->loc = handler->body->loc;
    emit(compiler, (Instr){OPC_Catch, .to = caught});
    push_cleanup(compiler, CLEANUP_CATCH, subobject_address_from_slot(NO_SLOT), NULL)
        ->outlives_expression = true;
    if (handler->caught) bind_local(compiler, handler->caught, BINDING_ADDRESS, caught);
    if (handler->begins_with_copy)
        compile_handler_with_copy(compiler, handler->body);
    else
        compile_statement(compiler, handler->body);
    if (rethrows) emit_op(compiler, OPC_Rethrow);
    scope_end(compiler, scope, NO_LOC);
}

void compile_try(Compiler *compiler, const Stmt *stmt, BodyCompiler *compile_body) {
    uint32_t count = stmt->try_block.handlers.count;
    LandingPad *landing_pads = ARENA_ARRAY(compiler->scratch, LandingPad, count);
    for (uint32_t i = 0; i < count; ++i)
        landing_pads[i] = (LandingPad){stmt->try_block.handlers.items[i].type, label_new(compiler)};
    Scope scope = scope_begin(compiler);
    ActiveCleanup *try_block =
        push_cleanup(compiler, CLEANUP_TRY, subobject_address_from_slot(NO_SLOT), NULL);
    try_block->cleanup.landing_pad_count = count;
    try_block->cleanup.landing_pads = landing_pads;
    vec_last(&compiler->cleanups) = try_block->cleanup;
    compile_body(compiler, stmt->try_block.body);
    scope_end(compiler, scope, NO_LOC);
    Label done = label_new(compiler);
    for (uint32_t i = 0; i < count; ++i) {
        emit_jump(compiler, OPC_Jump, done);
        label_bind(compiler, landing_pads[i].target);
        compile_handler(compiler, &stmt->try_block.handlers.items[i],
                        stmt->try_block.is_function_try_block);
    }
    label_bind(compiler, done);
}

/* compile.c: whole functions and expressions. */
#include "bytecode/compile/internal.h"

static void bind_arguments(Compiler *compiler) {
    const Function *function = compiler->function;
    const Signature *signature = function->type->signature;
    if (function_has_this(function))
        compiler->this_object = subobject_address_from_slot(reserve_slots(compiler, POINTER_SLOTS));
    if (type_is_compound(signature->result))
        compiler->result = subobject_address_from_slot(reserve_slots(compiler, POINTER_SLOTS));
    int32_t slot = (int32_t)compiler->local_slots;
    for (uint32_t i = 0; i < signature->param_count; ++i)
        reserve_slots(compiler, count_type_slots(signature->params[i]));
    compiler->argument_slots = compiler->local_slots;
    for (uint32_t i = 0; i < signature->param_count && i < function->params.count; ++i) {
        if (function->params.items[i])
            bind_initialized_local(compiler, function->params.items[i], slot, DURATION_SCOPE);
        slot += (int32_t)count_type_slots(signature->params[i]);
    }
}

static const Stmt *find_function_try_block(const Stmt *body) {
    while (body->kind == STMT_BLOCK && body->block.statements.count == 1)
        body = body->block.statements.items[0];
    return body->kind == STMT_TRY && body->try_block.is_function_try_block ? body : NULL;
}

static void compile_function_definition(Compiler *compiler) {
    const Function *function = compiler->function;
    BodyCompiler *compile_body = function->kind == FUNCTION_CONSTRUCTOR  ? compile_constructor
                                 : function->kind == FUNCTION_DESTRUCTOR ? compile_destructor
                                                                         : compile_statement;
    compiler->loc = function->loc;
    bind_arguments(compiler);
    emit_observation_point(compiler,
                           (ObservationPoint){OBSERVATION_ENTRY, function->definition_loc
                                                                     ? function->definition_loc
                                                                     : function->loc});
    repair_parameter_range(compiler);
    const Stmt *try_block =
        compile_body == compile_statement ? NULL : find_function_try_block(function->body);
    if (try_block)
        compile_try(compiler, try_block, compile_body);
    else
        compile_body(compiler, function->body);
    if (function->end_loc) compiler->loc = function->end_loc;
    if (function->type->signature->result->kind != TYPE_VOID) {
        if (is_reachable(compiler))
            emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_no_return, arg_function(function)));
        return;
    }
    emit_cleanups(compiler, 0);
    emit_return_point(compiler, 0);
    emit_op(compiler, OPC_Return);
}

/* Returns the local slot that holds the address of a new object initialized by `arg`, or of its
 * referent. If evaluating `arg` fails, the slot points to an unknown object. */
static int32_t bind_argument_speculatively(Compiler *compiler, const Local *param,
                                           const Expr *arg) {
    int32_t address = reserve_slots(compiler, POINTER_SLOTS);
    emit(compiler, (Instr){OPC_Unknown, .local = param});
    emit_set(compiler, address, POINTER_SLOTS);
    const Function *destructor =
        param->type->kind == TYPE_RECORD ? param->type->record->destructor : NULL;
    if (!arg || (destructor && !destructor->is_constexpr)) return address;
    Label done = label_new(compiler);
    uint32_t outer = conditional_begin(compiler), cleanup_depth = compiler->cleanup_stack.count;
    begin_speculation(compiler, done);
    if (type_is_reference(param->type))
        compile_referent(compiler, arg);
    else
        emit_subobject_address(
            compiler, compile_temporary(compiler, param->type, arg, DURATION_FULL_EXPRESSION));
    emit_set(compiler, address, POINTER_SLOTS);
    end_speculation(compiler, cleanup_depth);
    conditional_end(compiler, outer);
    label_bind(compiler, done);
    return address;
}

static void bind_call(Compiler *compiler, const CallBindings *call) {
    int32_t self = NO_SLOT, *addresses = ARENA_ARRAY(compiler->scratch, int32_t, call->count + 1);
    if (call->object) {
        Local *unknown = ARENA_NEW(compiler->arena, Local);
        *unknown = (Local){.type = type_get_lvalue_reference(call->object->type),
                           .loc = call->object->loc};
        self = bind_argument_speculatively(compiler, unknown, call->object);
    }
    for (uint32_t i = 0; i < call->count; ++i)
        addresses[i] = bind_argument_speculatively(compiler, call->params[i], call->args[i]);
    compiler->this_object = subobject_address_from_slot(self);
    for (uint32_t i = 0; i < call->count; ++i)
        bind_local(compiler, call->params[i], BINDING_ADDRESS, addresses[i]);
}

static void bind_external_object(Compiler *compiler, const ExternalObject *object) {
    emit_slots(compiler, object->address, POINTER_SLOTS);
    int32_t slot = emit_spill(compiler, POINTER_SLOTS);
    if (object->local)
        bind_local(compiler, object->local, BINDING_ADDRESS, slot);
    else
        compiler->this_object = subobject_address_from_slot(slot);
}

static void compile_epilogue(Compiler *compiler, const Expr *expr, SubobjectAddress destination) {
    compiler->this_object = destination;
    emit_observation_point(compiler, (ObservationPoint){OBSERVATION_PAUSE});
    compile_discarded(compiler, expr);
    emit_observation_point(compiler, (ObservationPoint){OBSERVATION_RESUME});
}

static void compile_job(Compiler *compiler, const ExpressionJob *job) {
    compiler->loc = job->expr->loc;
    compiler->is_static = job->is_static;
    if (job->is_static && !job->expr->is_glvalue) compiler->flexible_array_owner = job->expr;
    SubobjectAddress destination = subobject_address_from_slot(
        reserve_slots(compiler, compiler->argument_slots = POINTER_SLOTS));
    if (job->within) bind_call(compiler, job->within);
    for (uint32_t i = job->external_object_count; i-- > 0;)
        bind_external_object(compiler, &job->external_objects[i]);
    if (job->destination)
        compile_initializer(compiler, destination, job->destination, job->expr);
    else
        compile_value(compiler, job->expr);
    if (job->epilogue) compile_epilogue(compiler, job->epilogue, destination);
    emit_cleanups(compiler, 0);
    emit_op(compiler, OPC_Return + (job->destination ? 0 : count_type_slots(job->expr->type)));
}

static Compiler make_compiler(Program *program, Arena *arena, Arena *scratch,
                              const Function *function) {
    return (Compiler){
        .program = program,
        .arena = arena,
        .scratch = scratch,
        .function = function,
        .conditional_start = NO_POSITION,
        .this_object.slot = NO_SLOT,
        .aggregate.slot = NO_SLOT,
    };
}

/* Compiles `job`, or the function if `job` is NULL. Restarts whenever a scalar local turns out to
 * need an address. */
static Code *compile_to_fixed_point(Compiler start, const ExpressionJob *job) {
    ArenaMark scratch_mark = arena_mark(start.scratch);
    Compiler compiler;
    do {
        compiler = start;
        if (job)
            compile_job(&compiler, job);
        else
            compile_function_definition(&compiler);
        start.address_taken = compiler.address_taken;
    } while (compiler.must_restart && !compiler.is_too_deep);
    Code *code = compiler.is_too_deep ? NULL : finish_code(&compiler);
    arena_rewind(start.scratch, scratch_mark);
    return code;
}

Code *compile_function(Arena *arena, Arena *scratch, const Function *function) {
    return compile_to_fixed_point(make_compiler(function->type->program, arena, scratch, function),
                                  NULL);
}

Code *compile_full_expression(Arena *arena, Arena *scratch, const ExpressionJob *job) {
    return compile_to_fixed_point(make_compiler(job->expr->type->program, arena, scratch, NULL),
                                  job);
}

Code *compile_destruction(Arena *arena, Arena *scratch, const Type *type, Loc loc) {
    ArenaMark scratch_mark = arena_mark(scratch);
    Compiler compiler = make_compiler(type->program, arena, scratch, NULL);
    compiler.loc = loc;
    compiler.argument_slots = POINTER_SLOTS;
    emit_destruction(&compiler,
                     subobject_address_from_slot(reserve_slots(&compiler, POINTER_SLOTS)), type);
    emit_op(&compiler, OPC_Return);
    Code *code = finish_code(&compiler);
    arena_rewind(scratch, scratch_mark);
    return code;
}

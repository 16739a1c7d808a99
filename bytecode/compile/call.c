/* call.c: calls of functions, constructors, destructors and builtins. */
#include "bytecode/compile/internal.h"

static uint32_t begin_call(Compiler *compiler, unsigned header_slots) {
    uint32_t depth = compiler->depth;
    emit(compiler, (Instr){OPC_Frame, .c = (int32_t)header_slots});
    return depth;
}

/* Emits `call`, which pops the stack down to `depth`. */
static void end_call(Compiler *compiler, uint32_t depth, Instr call, unsigned result_slots) {
    call.b = (int32_t)(compiler->depth - depth);
    call.c = (int32_t)result_slots;
    emit(compiler, call);
}

typedef struct Arguments {
    const Signature *signature;
    const ExprList *exprs;
    int32_t *spill_slots; /* the locals that hold them under right-to-left evaluation */
    VEC(SubobjectAddress)
    parameters; /* the class objects whose lifetime ends when the call returns */
} Arguments;

static const Type *get_param_type(const Signature *signature, uint32_t index) {
    return index < signature->param_count ? signature->params[index] : NULL;
}

/* [expr.call] leaves it implementation-defined when a parameter is destroyed. As in the Itanium
 * ABI, one with a destructor is a temporary of the caller, and any other ends its lifetime when the
 * call returns. */
static void compile_class_argument(Compiler *compiler, Arguments *arguments, const Expr *arg) {
    if (arg->is_glvalue || arg->kind == EXPR_FAIL ||
        storage_layout_get(arg->type)->has_destructor) {
        compile_address(compiler, arg);
        return;
    }
    Loc outer = compiler->loc;
    if (arg->loc) compiler->loc = arg->loc;
    SubobjectAddress parameter =
        compile_temporary(compiler, arg->type, arg, DURATION_FULL_EXPRESSION);
    vec_push(compiler->scratch, &arguments->parameters, parameter);
    emit_subobject_address(compiler, parameter);
    compiler->loc = outer;
}

static void compile_argument(Compiler *compiler, Arguments *arguments, uint32_t index) {
    const Type *param = get_param_type(arguments->signature, index);
    const Expr *arg = arguments->exprs->items[index];
    uint32_t depth = compiler->depth + (param ? count_type_slots(param) : 0);
    if (!param)
        compile_discarded(compiler, arg);
    else if (type_is_reference(param))
        compile_referent(compiler, arg);
    else if (type_is_compound(param))
        compile_class_argument(compiler, arguments, arg);
    else
        compile_value(compiler, arg);
    compiler->depth = depth;
}

/* For a call whose arguments run last to first, evaluates them into locals. */
static Arguments begin_arguments(Compiler *compiler, const Expr *call, const Signature *signature,
                                 const ExprList *exprs) {
    Arguments arguments = {signature, exprs};
    if (!call->right_to_left) return arguments;
    arguments.spill_slots = ARENA_ARRAY(compiler->scratch, int32_t, exprs->count + 1);
    for (uint32_t i = exprs->count; i--;) {
        const Type *param = get_param_type(signature, i);
        compile_argument(compiler, &arguments, i);
        if (param) arguments.spill_slots[i] = emit_spill(compiler, count_type_slots(param));
    }
    return arguments;
}

static void push_arguments(Compiler *compiler, Arguments *arguments) {
    for (uint32_t i = 0; i < arguments->exprs->count; ++i) {
        const Type *param = get_param_type(arguments->signature, i);
        if (!arguments->spill_slots)
            compile_argument(compiler, arguments, i);
        else if (param)
            emit_get(compiler, arguments->spill_slots[i], count_type_slots(param));
    }
}

static void end_arguments(Compiler *compiler, Arguments *arguments) {
    while (arguments->parameters.count) close_storage(compiler, vec_pop(&arguments->parameters));
}

static Instr compile_bound_callee(Compiler *compiler, const Expr *object, const Expr *callee) {
    compile_address(compiler, object);
    SubobjectAddress self = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    compile_value(compiler, callee);
    int32_t member = emit_spill(compiler, 1);
    emit_subobject_address(compiler, self);
    emit_get(compiler, member, 1);
    emit_op(compiler, OPC_Method);
    begin_call(compiler, FRAME_HEADER_SLOTS - POINTER_SLOTS);
    emit_subobject_address(compiler, self);
    emit_get(compiler, member, 1);
    emit_op(compiler, OPC_Receiver);
    return (Instr){OPC_CallIndirect, FLAG_HAS_THIS};
}

/* Reserves the frame header, pushes `this`, and returns the call instruction to emit. */
static Instr compile_callee(Compiler *compiler, const Expr *expr) {
    const Expr *callee = expr->call.callee, *object = expr->call.object;
    if (callee->kind != EXPR_FUNCTION && !object) {
        (callee->is_glvalue ? compile_address : compile_value)(compiler, callee);
        begin_call(compiler, FRAME_HEADER_SLOTS - POINTER_SLOTS);
        return (Instr){OPC_CallIndirect,
                       .type = callee->is_glvalue ? callee->type : callee->type->pointee};
    }
    if (callee->kind != EXPR_FUNCTION) return compile_bound_callee(compiler, object, callee);
    begin_call(compiler, FRAME_HEADER_SLOTS);
    Function *function = callee->function;
    if (object)
        (function_has_this(function) ? compile_address : compile_discarded)(compiler, object);
    bool checks_object =
        object && function_has_this(function) && !has_repair(compiler, REPAIR_MEMBER_CALLS);
    uint8_t flags = checks_object ? FLAG_HAS_THIS : 0;
    return (Instr){expr->is_virtual ? OPC_CallVirt : OPC_Call, flags, .function = function};
}

void compile_call(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const Type *callee = expr->call.callee->type;
    const Signature *signature =
        (callee->kind == TYPE_FUNCTION ? callee : callee->pointee)->signature;
    Arguments arguments = begin_arguments(compiler, expr, signature, &expr->call.args);
    uint32_t depth = compiler->depth;
    Instr call = compile_callee(compiler, expr);
    if (destination.kind == DESTINATION_OBJECT)
        emit_subobject_address(compiler, destination.address);
    push_arguments(compiler, &arguments);
    end_call(compiler, depth, call,
             destination.kind == DESTINATION_OBJECT ? 0 : count_expr_slots(expr));
    bool may_be_overridden = call.op != OPC_Call && (call.flags & FLAG_HAS_THIS);
    if (may_be_overridden && signature_get_covariant_class(signature))
        emit(compiler, (Instr){OPC_Covariant, .type = signature_get_covariant_class(signature)});
    end_arguments(compiler, &arguments);
    emit_to_destination(compiler, expr, destination);
}

void compile_construction(Compiler *compiler, const Expr *expr, SubobjectAddress address) {
    Function *constructor = expr->construct.constructor;
    const Signature *signature = constructor->type->signature;
    if (expr->construct.requires_zero_init)
        emit_on_object(compiler, address,
                       (Instr){OPC_Zero, .layout = storage_layout_get(expr->type)});
    Arguments arguments = begin_arguments(compiler, expr, signature, &expr->construct.args);
    uint32_t depth = begin_call(compiler, FRAME_HEADER_SLOTS);
    emit_subobject_address(compiler, address);
    push_arguments(compiler, &arguments);
    end_call(compiler, depth, (Instr){OPC_Call, .function = constructor}, 0);
    end_arguments(compiler, &arguments);
}

void emit_destructor_call(Compiler *compiler, Opcode op, SubobjectAddress address,
                          Function *destructor) {
    uint32_t depth = begin_call(compiler, FRAME_HEADER_SLOTS);
    emit_subobject_address(compiler, address);
    end_call(compiler, depth,
             (Instr){op, op == OPC_Call ? 0 : FLAG_HAS_THIS, .function = destructor}, 0);
}

void begin_speculation(Compiler *compiler, Label landing_pad) {
    LandingPad *landing_pads = ARENA_NEW(compiler->scratch, LandingPad);
    landing_pads->target = landing_pad;
    ActiveCleanup *speculation =
        push_cleanup(compiler, CLEANUP_SPECULATION, subobject_address_from_slot(NO_SLOT), NULL);
    speculation->cleanup.landing_pad_count = 1;
    speculation->cleanup.landing_pads = landing_pads;
    vec_last(&compiler->cleanups) = speculation->cleanup;
}

void end_speculation(Compiler *compiler, uint32_t cleanup_depth) {
    deactivate_cleanups(compiler, cleanup_depth, CLEANUP_SPECULATION);
}

typedef struct SideEffectSearch {
    Compiler *compiler;
    bool has_side_effects;
} SideEffectSearch;

/* A call that is given an address may write through it. */
static bool passes_writable_address(const ExprList *args) {
    for (uint32_t i = 0; i < args->count; ++i) {
        const Expr *arg = args->items[i];
        const Type *pointee = arg->is_glvalue                   ? arg->type
                              : arg->type->kind == TYPE_POINTER ? arg->type->pointee
                                                                : NULL;
        if (pointee && !(pointee->qualifiers & QUAL_CONST)) return true;
    }
    return false;
}

static void find_side_effects(void *state, const Expr *expr) {
    SideEffectSearch *search = state;
    switch (expr->kind) {
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_PRE_INC_DEC:
    case EXPR_POST_INC_DEC:
    case EXPR_NEW:
    case EXPR_DELETE:
    case EXPR_DESTROY:
    case EXPR_THROW:
    case EXPR_STATEMENTS: search->has_side_effects = true; break;
    case EXPR_CALL:
        search->has_side_effects |=
            passes_writable_address(&expr->call.args) ||
            (expr->call.object && expr->call.callee->kind == EXPR_FUNCTION &&
             !(expr->call.callee->type->signature->this_qualifiers & QUAL_CONST));
        break;
    default: break;
    }
    search->has_side_effects |= context_stack_is_low(search->compiler->program->context);
    if (!search->has_side_effects) expr_visit_operands(expr, find_side_effects, state);
}

/* Evaluates `operand` speculatively. Branches to `unknown` if it has side effects or is not
 * constant. Otherwise falls through, with the value pushed if `destination` requires it. */
static void compile_speculatively(Compiler *compiler, const Expr *operand,
                                  ExprDestinationKind destination, Label unknown) {
    SideEffectSearch search = {compiler};
    find_side_effects(&search, operand);
    if (search.has_side_effects) emit_jump(compiler, OPC_Jump, unknown);
    Scope scope = scope_begin(compiler);
    begin_speculation(compiler, unknown);
    compile_expr(compiler, operand, (ExprDestination){destination});
    scope_end(compiler, scope, NO_LOC);
}

static void compile_constant_p(Compiler *compiler, const Expr *expr) {
    const Expr *operand = expr->builtin.args.items[0];
    Label unknown = label_new(compiler), done = label_new(compiler);
    bool has_value = type_is_scalar(operand->type);
    compile_speculatively(compiler, operand, has_value ? DESTINATION_VALUE : DESTINATION_DISCARD,
                          unknown);
    if (operand->type->kind == TYPE_POINTER) {
        end_call(compiler, compiler->depth - POINTER_SLOTS, (Instr){OPC_Builtin, .expr = expr}, 1);
    } else {
        if (has_value) emit_drop(compiler, count_type_slots(operand->type));
        emit_constant(compiler, 1);
    }
    emit_jump(compiler, OPC_Jump, done);
    --compiler->depth;
    label_bind(compiler, unknown);
    emit_constant(compiler, 0);
    label_bind(compiler, done);
}

static void compile_assume(Compiler *compiler, const Expr *expr) {
    Label true_label = label_new(compiler);
    compile_speculatively(compiler, expr->builtin.args.items[0], DESTINATION_VALUE, true_label);
    emit_jump(compiler, OPC_JumpIf, true_label);
    emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_false_assumption, {0}));
    label_bind(compiler, true_label);
}

/* Returns the dedicated opcode for the builtin, or else OPC_Builtin. */
static Opcode select_builtin_opcode(const Expr *expr) {
    const ExprList *args = &expr->builtin.args;
    const Type *type = args->count == 1 ? args->items[0]->type : NULL;
    if (!type || type->kind != TYPE_INTEGER || type->is_signed || type->width > 64)
        return OPC_Builtin;
    switch (expr->builtin.id) {
    case BUILTIN_POPCOUNT:
    case BUILTIN_POPCOUNTG: return OPC_CountOnes;
    case BUILTIN_CLZ:
    case BUILTIN_CLZG: return OPC_CountLeading;
    case BUILTIN_CTZ:
    case BUILTIN_CTZG: return OPC_CountTrailing;
    default: return OPC_Builtin;
    }
}

void compile_builtin(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const ExprList *args = &expr->builtin.args;
    uint32_t depth = compiler->depth;
    switch (expr->builtin.id) {
    case BUILTIN_UNREACHABLE:
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_unreachable, {0}));
        break;
    case BUILTIN_IS_CONSTANT_EVALUATED: emit_op(compiler, OPC_IsManifest); break;
    case BUILTIN_CONSTANT_P: compile_constant_p(compiler, expr); break;
    case BUILTIN_ASSUME: compile_assume(compiler, expr); break;
    case BUILTIN_COUNT_HANDLES: /* returns the exception if it must now be destroyed */
        for (uint32_t i = 0; i < args->count; ++i) compile_value(compiler, args->items[i]);
        end_call(compiler, depth, (Instr){OPC_Builtin, .expr = expr}, POINTER_SLOTS);
        emit_exception_end(compiler,
                           subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS)));
        break;
    case BUILTIN_EXPECT:
        compile_value(compiler, args->items[0]);
        for (uint32_t i = 1; i < args->count; ++i) compile_discarded(compiler, args->items[i]);
        break;
    default:
        for (uint32_t i = 0; i < args->count; ++i)
            (args->items[i]->is_glvalue ? compile_address : compile_value)(compiler,
                                                                           args->items[i]);
        if (select_builtin_opcode(expr) == OPC_Builtin)
            end_call(compiler, depth, (Instr){OPC_Builtin, .expr = expr}, count_expr_slots(expr));
        else
            emit(compiler, (Instr){select_builtin_opcode(expr), .c = args->items[0]->type->width,
                                   .expr = expr});
    }
    /* No builtin that returns a complex number is evaluated, so there is no object to construct. */
    if (destination.kind == DESTINATION_OBJECT) destination.kind = DESTINATION_DISCARD;
    emit_to_destination(compiler, expr, destination);
}

/* expression.c: dispatch on the expression kind, and the expressions that forward their destination
 * to an operand. */
#include "bytecode/compile/internal.h"

typedef VEC(const Expr *) Operands;

bool stack_is_exhausted(Compiler *compiler) {
    const Context *context = compiler->program->context;
    return compiler->is_too_deep |=
           context_stack_is_low(context) || context_trees_are_too_large(context);
}

static unsigned count_destination_slots(const Type *type, ExprDestination destination) {
    if (destination.kind == DESTINATION_ADDRESS) return POINTER_SLOTS;
    return destination.kind == DESTINATION_VALUE ? count_type_slots(type) : 0;
}

/* Sets the stack depth, which is needed after an instruction that does not fall through. */
static void set_stack_depth(Compiler *compiler, uint32_t depth) {
    compiler->depth = depth;
    if (depth > compiler->max_depth) compiler->max_depth = depth;
}

void emit_to_destination(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    compiler->loc = expr->loc ? expr->loc : compiler->loc;
    if (destination.kind == DESTINATION_DISCARD) emit_drop(compiler, count_expr_slots(expr));
    if (destination.kind == DESTINATION_VALUE && expr->is_glvalue) emit_load(compiler, expr->type);
}

static bool is_logical(const Expr *expr) {
    return expr->kind == EXPR_BINARY && (expr->op == OP_LOGICAL_AND || expr->op == OP_LOGICAL_OR);
}

static void compile_logical_branch(Compiler *compiler, const Expr *chain, bool when, Label target) {
    Operator op = chain->op;
    Operands pending_operands = {0};
    for (; chain->kind == EXPR_BINARY && chain->op == op; chain = chain->binary.left)
        vec_push(compiler->scratch, &pending_operands, chain->binary.right);
    bool short_circuit_value = op == OP_LOGICAL_OR;
    Label end_label = label_new(compiler),
          short_circuit_target = when == short_circuit_value ? target : end_label;
    uint32_t outer = conditional_begin(compiler);
    for (; pending_operands.count; chain = vec_pop(&pending_operands))
        compile_branch(compiler, chain, short_circuit_value, short_circuit_target);
    compile_branch(compiler, chain, when, target);
    conditional_end(compiler, outer);
    label_bind(compiler, end_label);
}

void compile_branch(Compiler *compiler, const Expr *condition, bool when, Label target) {
    if (stack_is_exhausted(compiler)) return;
    for (; condition->kind == EXPR_UNARY && condition->op == OP_NOT; condition = condition->operand)
        when = !when;
    if (is_logical(condition)) {
        compile_logical_branch(compiler, condition, when, target);
    } else if (condition->kind == EXPR_INTEGER) {
        if ((condition->integer != 0) == when) emit_jump(compiler, OPC_Jump, target);
    } else {
        compile_value(compiler, condition);
        emit_branch_point(compiler, condition);
        emit_jump(compiler, when ? OPC_JumpIf : OPC_JumpUnless, target);
    }
}

static void compile_logical(Compiler *compiler, const Expr *expr) {
    Label is_false = label_new(compiler), done = label_new(compiler);
    compile_branch(compiler, expr, false, is_false);
    emit_constant(compiler, true);
    emit_jump(compiler, OPC_Jump, done);
    --compiler->depth;
    label_bind(compiler, is_false);
    emit_constant(compiler, false);
    label_bind(compiler, done);
}

static void compile_conditional(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    uint32_t depth = compiler->depth, slots = count_destination_slots(expr->type, destination);
    uint32_t outer = conditional_begin(compiler);
    Label done = label_new(compiler);
    for (; expr->kind == EXPR_CONDITIONAL; expr = expr->conditional.if_false) {
        Label else_target = label_new(compiler);
        compile_branch(compiler, expr->conditional.condition, false, else_target);
        compile_expr(compiler, expr->conditional.if_true, destination);
        emit_jump(compiler, OPC_Jump, done);
        compiler->depth = depth;
        label_bind(compiler, else_target);
    }
    compile_expr(compiler, expr, destination);
    set_stack_depth(compiler, depth + slots);
    label_bind(compiler, done);
    conditional_end(compiler, outer);
}

static const Expr *skip_void_casts(const Expr *expr) {
    while (expr->kind == EXPR_CAST && expr->cast.kind == CAST_TO_VOID) expr = expr->cast.operand;
    return expr;
}

static void compile_comma(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    Operands pending_operands = {0};
    for (; expr->kind == EXPR_COMMA; expr = skip_void_casts(expr->binary.left))
        vec_push(compiler->scratch, &pending_operands, expr->binary.right);
    for (; pending_operands.count; expr = vec_pop(&pending_operands))
        compile_discarded(compiler, expr);
    compile_expr(compiler, expr, destination);
}

static void compile_let(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const Binding *last_kept = compiler->innermost_binding;
    declare_local(compiler, expr->let.local, expr->let.value, DURATION_FULL_EXPRESSION);
    compile_expr(compiler, expr->let.body, destination);
    unbind_locals(compiler, last_kept);
}

static void compile_default_init(Compiler *compiler, const Expr *expr,
                                 ExprDestination destination) {
    SubobjectAddress outer = compiler->this_object;
    compiler->this_object = compiler->aggregate;
    compile_expr(compiler, expr->operand, destination);
    compiler->this_object = outer;
}

static void compile_statement_expression(Compiler *compiler, const Expr *expr,
                                         ExprDestination destination) {
    bool was_static = compiler->is_static;
    compiler->is_static = false;
    Scope scope = scope_begin(compiler);
    compile_statements(compiler, expr->statements.block);
    if (expr->statements.result) compile_expr(compiler, expr->statements.result, destination);
    scope_end(compiler, scope, NO_LOC);
    compiler->is_static = was_static;
}

static void compile_failure(Compiler *compiler, const Expr *expr) {
    if (!expr->failure.message) {
        emit_failure(compiler, NULL);
        return;
    }
    Message *message = ARENA_NEW(compiler->arena, Message);
    *message = (Message){expr->failure.reason, "%0"};
    emit_failure(compiler, PARTIAL_DIAGNOSTIC(*message, arg_string(expr->failure.message)));
}

static void compile_load(Compiler *compiler, const Expr *expr) {
    const Expr *operand = expr->operand;
    if (expr->type->kind == TYPE_NULLPTR) {
        compile_discarded(compiler, operand);
        emit_constant(compiler, 0);
    } else if (operand->type->qualifiers & QUAL_VOLATILE) {
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_volatile_access, arg_string("reading"),
                                                  arg_type(operand->type)));
    } else {
        compile_value(compiler, operand);
    }
}

static void compile_this(Compiler *compiler, const Expr *expr) {
    if (compiler->this_object.slot != NO_SLOT) {
        emit_subobject_address(compiler, compiler->this_object);
        return;
    }
    Local *unknown = ARENA_NEW(compiler->arena, Local);
    *unknown = (Local){.type = type_get_lvalue_reference(expr->type->pointee), .loc = expr->loc};
    emit(compiler, (Instr){OPC_Unknown, .local = unknown});
}

/* Pushes the value, or nothing if the code fails. */
static void compile_scalar(Compiler *compiler, const Expr *expr) {
    static const Slot zero[MAX_SCALAR_SLOTS];
    switch (expr->kind) {
    case EXPR_INTEGER: emit_integer(compiler, expr->type, expr->integer); break;
    case EXPR_REAL: emit_real(compiler, expr->type, expr->real); break;
    case EXPR_ZERO: emit_slots(compiler, zero, count_type_slots(expr->type)); break;
    case EXPR_INDETERMINATE:
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_indeterminate_value, arg_type(expr->type)));
        break;
    case EXPR_MEMBER_POINTER: emit(compiler, (Instr){OPC_MemberOf, .expr = expr}); break;
    case EXPR_THIS: compile_this(compiler, expr); break;
    case EXPR_LOAD: compile_load(compiler, expr); break;
    case EXPR_ADDRESS: compile_address_of(compiler, expr->operand); break;
    case EXPR_DECAY:
        compile_address(compiler, expr->operand);
        emit_decay(compiler, expr->operand->type);
        break;
    case EXPR_UNARY:
    case EXPR_BINARY:
        (is_logical(expr) ? compile_logical : compile_operator)(compiler, expr);
        break;
    case EXPR_NEW: compile_new(compiler, expr); break;
    case EXPR_DELETE: compile_delete(compiler, expr); break;
    case EXPR_DESTROY: compile_destroy(compiler, expr); break;
    default: emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_cannot_evaluate, arg_type(expr->type)));
    }
}

static void compile_simple_expr(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    if (expr->is_glvalue) {
        compile_glvalue(compiler, expr, destination);
    } else if (destination.kind == DESTINATION_OBJECT) {
        compile_object(compiler, expr, destination.address);
    } else if (destination.kind != DESTINATION_DISCARD || expr->kind != EXPR_INDETERMINATE) {
        uint32_t depth = compiler->depth;
        compile_scalar(compiler, expr);
        set_stack_depth(compiler, depth + count_type_slots(expr->type));
        emit_to_destination(compiler, expr, destination);
    }
}

static void dispatch_expr(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    switch (expr->kind) {
    case EXPR_CONDITIONAL: compile_conditional(compiler, expr, destination); break;
    case EXPR_COMMA: compile_comma(compiler, expr, destination); break;
    case EXPR_LET: compile_let(compiler, expr, destination); break;
    case EXPR_DEFAULT_INIT: compile_default_init(compiler, expr, destination); break;
    case EXPR_STATEMENTS: compile_statement_expression(compiler, expr, destination); break;
    case EXPR_FAIL: compile_failure(compiler, expr); break;
    case EXPR_THROW: compile_throw(compiler, expr); break;
    case EXPR_CAST: compile_cast(compiler, expr, destination); break;
    case EXPR_CALL: compile_call(compiler, expr, destination); break;
    case EXPR_BUILTIN: compile_builtin(compiler, expr, destination); break;
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_PRE_INC_DEC:
    case EXPR_POST_INC_DEC: compile_update(compiler, expr, destination); break;
    default: compile_simple_expr(compiler, expr, destination);
    }
}

static bool needs_materializing(const Expr *expr, ExprDestination destination) {
    if (expr->is_glvalue || expr->kind == EXPR_FAIL || expr->type->kind == TYPE_VOID) return false;
    return type_is_compound(expr->type) ? destination.kind != DESTINATION_OBJECT
                                        : destination.kind == DESTINATION_ADDRESS;
}

void compile_expr(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    uint32_t depth = compiler->depth + count_destination_slots(expr->type, destination);
    Loc outer = compiler->loc;
    if (expr->loc) compiler->loc = expr->loc;
    if (needs_materializing(expr, destination)) {
        SubobjectAddress temporary =
            compile_temporary(compiler, expr->type, expr, DURATION_FULL_EXPRESSION);
        if (destination.kind != DESTINATION_DISCARD) emit_subobject_address(compiler, temporary);
    } else if (!stack_is_exhausted(compiler)) {
        dispatch_expr(compiler, expr, destination);
    }
    set_stack_depth(compiler, depth);
    if (outer) compiler->loc = outer;
}

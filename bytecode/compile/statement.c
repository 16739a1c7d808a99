/* statement.c: statements, other than switch and try. */
#include "bytecode/compile/internal.h"

void compile_statements(Compiler *compiler, const Stmt *stmt) {
    if (stmt->kind != STMT_BLOCK) {
        compile_statement(compiler, stmt);
        return;
    }
    for (uint32_t i = 0; i < stmt->block.statements.count; ++i)
        compile_statement(compiler, stmt->block.statements.items[i]);
}

static void compile_block(Compiler *compiler, const Stmt *stmt) {
    if (!stmt) return;
    Scope scope = scope_begin(compiler);
    compile_statements(compiler, stmt);
    scope_end(compiler, scope, stmt->kind == STMT_BLOCK ? stmt->block.end_loc : NO_LOC);
}

static void compile_full_discarded(Compiler *compiler, const Expr *expr) {
    Scope scope = scope_begin(compiler);
    compile_discarded(compiler, expr);
    full_expression_end(compiler, scope);
}

/* Falls through if `condition` is true, and otherwise jumps to `else_target`. Both paths destroy
 * its temporaries. */
static void compile_condition(Compiler *compiler, const Expr *condition,
                              const JumpTarget *else_target) {
    Scope scope = scope_begin(compiler);
    Label is_false = label_new(compiler), true_label = label_new(compiler);
    compile_branch(compiler, condition, false, is_false);
    if (compiler->cleanup_stack.count == else_target->cleanup_depth) {
        label_redirect(compiler, is_false, else_target->label);
    } else {
        emit_jump(compiler, OPC_Jump, true_label);
        label_bind(compiler, is_false);
        emit_branch_through_cleanups(compiler, else_target);
        label_bind(compiler, true_label);
    }
    full_expression_end(compiler, scope);
}

static JumpTarget make_jump_target(Compiler *compiler) {
    return (JumpTarget){label_new(compiler), compiler->cleanup_stack.count, compiler->depth};
}

static void compile_if(Compiler *compiler, const Stmt *stmt) {
    Label done = label_new(compiler);
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->branch.if_false) {
        JumpTarget else_target = make_jump_target(compiler);
        Scope scope = scope_begin(compiler);
        compiler->loc = stmt->loc;
        emit_statement_point(compiler, stmt->loc);
        compile_condition(compiler, stmt->branch.condition, &else_target);
        compile_block(compiler, stmt->branch.if_true);
        scope_end(compiler, scope, NO_LOC);
        if (stmt->branch.if_false) emit_jump(compiler, OPC_Jump, done);
        label_bind(compiler, else_target.label);
    }
    compile_block(compiler, stmt);
    label_bind(compiler, done);
}

static void compile_loop_test(Compiler *compiler, const Expr *condition, const JumpTarget *done) {
    bool was_in_test = compiler->is_in_loop_test;
    compiler->is_in_loop_test = true;
    compile_condition(compiler, condition, done);
    compiler->is_in_loop_test = was_in_test;
}

/* Loop rotation: a top-tested loop becomes a guard and a bottom-tested loop, so that its body
 * always runs once it is entered. A loop inside another's condition is not rotated, to avoid
 * exponential code growth. */
static void compile_loop(Compiler *compiler, const Stmt *stmt) {
    JumpTarget *outer_break = compiler->break_to, *outer_continue = compiler->continue_to;
    JumpTarget done = make_jump_target(compiler);
    Label loop_header = label_new(compiler);
    const Expr *condition = stmt->loop.condition;
    bool is_rotated =
        !stmt->loop.is_do_while && !stmt->loop.condition_declaration && !compiler->is_in_loop_test;
    bool is_do_while = is_rotated || stmt->loop.is_do_while;
    if (!stmt->loop.is_do_while) emit_statement_point(compiler, stmt->loc);
    if (condition && is_rotated) compile_loop_test(compiler, condition, &done);
    label_bind(compiler, loop_header);
    Scope scope = scope_begin(compiler);
    if (stmt->loop.condition_declaration)
        compile_statements(compiler, stmt->loop.condition_declaration);
    if (condition && !is_do_while) compile_loop_test(compiler, condition, &done);
    JumpTarget next = make_jump_target(compiler);
    compiler->break_to = &done;
    compiler->continue_to = &next;
    compile_block(compiler, stmt->loop.body);
    compiler->break_to = outer_break;
    compiler->continue_to = outer_continue;
    label_bind(compiler, next.label);
    compiler->loc = stmt->loc;
    emit_statement_point(compiler,
                         stmt->loop.is_do_while && condition ? condition->loc : stmt->loc);
    if (stmt->loop.step) compile_full_discarded(compiler, stmt->loop.step);
    if (condition && is_do_while) compile_loop_test(compiler, condition, &done);
    scope_end(compiler, scope, stmt->loc);
    emit_loop(compiler, loop_header, scope.local_slots);
    label_bind(compiler, done.label);
}

static void compile_return(Compiler *compiler, const Stmt *stmt) {
    if (!compiler->function) {
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_jump_out, {0}));
        return;
    }
    const Type *type = compiler->function->type->signature->result;
    uint32_t depth = compiler->depth;
    unsigned slots = stmt->expr && !type_is_compound(type) ? count_type_slots(type) : 0;
    Scope scope = scope_begin(compiler);
    if (type->kind != TYPE_VOID && !stmt->expr)
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_no_return, arg_function(compiler->function)));
    else if (type_is_compound(type))
        compile_initializer(compiler, compiler->result, type, stmt->expr);
    else if (slots)
        (type_is_reference(type) ? compile_referent : compile_value)(compiler, stmt->expr);
    else if (stmt->expr)
        compile_discarded(compiler, stmt->expr);
    compiler->depth = depth + slots;
    if (stmt->loc) compiler->loc = stmt->loc;
    if (compiler->return_to) {
        emit_branch_through_cleanups(compiler, compiler->return_to);
    } else if (type_is_compound(type) && storage_layout_get(type)->has_destructor) {
        emit_cleanups_after_result(compiler);
        emit_return_point(compiler, 0);
        emit_op(compiler, OPC_Return);
    } else {
        emit_cleanups(compiler, 0);
        emit_return_point(compiler, slots);
        emit_op(compiler, OPC_Return + slots);
    }
    compiler->cleanup_stack.count = scope.cleanup_depth;
    scope_end(compiler, scope, NO_LOC);
    compiler->depth = depth;
}

static void compile_jump(Compiler *compiler, const JumpTarget *jump_target) {
    if (jump_target)
        emit_branch_through_cleanups(compiler, jump_target);
    else
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_jump_out, {0}));
}

static void compile_declaration(Compiler *compiler, const Stmt *stmt) {
    Scope scope = scope_begin(compiler);
    declare_local(compiler, stmt->declaration.local, stmt->declaration.value, DURATION_SCOPE);
    repair_pointer_variable(compiler, stmt->declaration.local);
    full_expression_end(compiler, scope);
}

/* The other statements either do nothing themselves or emit their own observation points. */
static bool needs_statement_point(const Stmt *stmt) {
    StmtKind kind = stmt->kind;
    return kind != STMT_BLOCK && kind != STMT_IF && kind != STMT_LOOP && kind != STMT_CASE &&
           kind != STMT_TRY;
}

void compile_statement(Compiler *compiler, const Stmt *stmt) {
    if (stack_is_exhausted(compiler)) return;
    if (stmt->loc) compiler->loc = stmt->loc;
    if (needs_statement_point(stmt)) emit_statement_point(compiler, stmt->loc);
    switch (stmt->kind) {
    case STMT_BLOCK: compile_block(compiler, stmt); break;
    case STMT_EXPRESSION: compile_full_discarded(compiler, stmt->expr); break;
    case STMT_DECLARATION: compile_declaration(compiler, stmt); break;
    case STMT_IF: compile_if(compiler, stmt); break;
    case STMT_LOOP: compile_loop(compiler, stmt); break;
    case STMT_SWITCH: compile_switch(compiler, stmt); break;
    case STMT_CASE: compile_case(compiler, stmt); break;
    case STMT_BREAK: compile_jump(compiler, compiler->break_to); break;
    case STMT_CONTINUE: compile_jump(compiler, compiler->continue_to); break;
    case STMT_RETURN: compile_return(compiler, stmt); break;
    case STMT_TRY: compile_try(compiler, stmt, compile_block); break;
    }
}

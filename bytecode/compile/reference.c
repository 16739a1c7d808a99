/* reference.c: the checks on what a reference is bound to, [dcl.ref].
 *
 * No reference is bound to null. A reference variable or member is not bound past the end either.
 * A parameter, result or capture may be, as in `&vector[size]`, which Clang and GCC both accept. */
#include "bytecode/compile/internal.h"

static const Expr *skip_no_op_casts(const Expr *expr) {
    while (expr->kind == EXPR_CAST && expr->cast.kind == CAST_NO_OP) expr = expr->cast.operand;
    return expr;
}

static bool is_indirection(const Expr *expr) {
    return expr->kind == EXPR_DEREF && expr->operand->kind != EXPR_THIS;
}

/* `*pointer`, as opposed to a subscript. */
static bool is_unary_indirection(const Expr *expr) {
    return is_indirection(expr) && expr->operand->kind != EXPR_BINARY;
}

static bool may_be_null(const Expr *expr) {
    return expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_COMMA || expr->kind == EXPR_LET ||
           expr->kind == EXPR_STATEMENTS || expr->kind == EXPR_DEFAULT_INIT || is_indirection(expr);
}

static bool may_be_past_end(const Expr *expr) {
    if (expr->kind == EXPR_LOCAL) return type_is_reference(expr->local->type);
    if (expr->kind == EXPR_FIELD) return field_is_reference_capture(expr->select.field);
    return expr->kind == EXPR_CALL || may_be_null(expr);
}

void compile_referent(Compiler *compiler, const Expr *expr) {
    compile_address(compiler, expr);
    if (may_be_null(skip_no_op_casts(expr))) emit_op(compiler, OPC_Bind);
}

void compile_object_referent(Compiler *compiler, const Expr *expr) {
    compile_address(compiler, expr);
    expr = skip_no_op_casts(expr);
    if (may_be_past_end(expr))
        emit(compiler, (Instr){OPC_BindObject, is_unary_indirection(expr) ? FLAG_LIVE_STORAGE : 0});
}

void compile_unread_source(Compiler *compiler, const Expr *source, bool is_assignment) {
    if (!is_indirection(skip_no_op_casts(source))) {
        compile_discarded(compiler, source);
        return;
    }
    (is_assignment ? compile_referent : compile_object_referent)(compiler, source);
    emit_drop(compiler, POINTER_SLOTS);
}

void compile_address_of(Compiler *compiler, const Expr *operand) {
    compile_address(compiler, operand);
    if (is_unary_indirection(operand)) emit(compiler, (Instr){OPC_Bind, FLAG_NULLABLE});
}

/* tree.c: construction of operands and typed trees, and tree traversal. */
#include "frontend/sema/expr/internal.h"

ExpressionState *get_expression_state(Sema *sema) {
    if (!sema->expressions) sema->expressions = ARENA_NEW(sema->arena, ExpressionState);
    return sema->expressions;
}

Operand make_result_operand(Expr *expr, const Type *type, Loc loc) {
    if (!expr) return operand_error();
    if (type_is_reference(type)) expr = retype_expr(expr, type->pointee);
    Operand operand = make_operand(expr, get_result_category(type));
    if (type->kind == TYPE_RECORD) operand.type = type;
    operand.loc = loc;
    return operand;
}

Expr *make_non_constant(Sema *sema, Expr *expr, const char *why) {
    Expr *failure = expr_make_fail(sema_get_basic_type(sema, BASIC_VOID), false,
                                   REASON_NOT_CONSTANT, why, expr->loc);
    return expr_make_comma(failure, expr, expr->loc);
}

Local *declare_operand_local(Sema *sema, const Expr *value) {
    const Type *type = value->is_glvalue ? type_get_lvalue_reference(value->type) : value->type;
    return local_declare(sema->program, sema_intern_name(sema, "(operand)"), type, value->loc);
}

OperandList copy_operands(Sema *sema, const Operand *operands, uint32_t count) {
    return (OperandList){arena_copy(sema->arena, operands, count * sizeof *operands), count, count};
}

Operand make_overload_set_operand(Sema *sema, FunctionSet set, Loc loc) {
    return (Operand){OPERAND_FUNCTIONS, LVALUE, .loc = loc,
                     .functions = arena_copy(&sema->transient_arena, &set, sizeof set)};
}

typedef struct Walk {
    Memory *memory;
    VEC(Expr *) worklist;
} Walk;

static void push_operand(void *state, const Expr *operand) {
    Walk *walk = state;
    vec_push(walk->memory, &walk->worklist, (Expr *)operand);
}

/* So that operands are visited in order of evaluation. */
static void reverse_worklist_tail(Walk *walk, uint32_t first) {
    for (uint32_t end = walk->worklist.count; first + 1 < end; ++first, --end) {
        Expr *early = walk->worklist.items[first];
        walk->worklist.items[first] = walk->worklist.items[end - 1];
        walk->worklist.items[end - 1] = early;
    }
}

void visit_tree(Sema *sema, const Expr *root, TreeVisitor *visit, void *state) {
    Walk walk = {&sema->context->memory};
    push_operand(&walk, root);
    while (walk.worklist.count) {
        Expr *expr = vec_pop(&walk.worklist);
        uint32_t first = walk.worklist.count;
        if (visit(sema, expr, state)) expr_visit_operands(expr, push_operand, &walk);
        reverse_worklist_tail(&walk, first);
    }
    vec_free(walk.memory, &walk.worklist);
}

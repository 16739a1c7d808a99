/* statement.c: statements. */
#include "api/builder/internal.h"

#include <stdlib.h>

static Stmt *new_stmt(cx_builder *builder, StmtKind kind) {
    return stmt_new(builder->program, kind, builder->loc);
}

static Stmt *require_substatement_handle(cx_builder *builder, cx_stmt *handle, const char *role) {
    Stmt *stmt = require_stmt_handle(builder, handle, role);
    if (stmt->kind != STMT_DECLARATION) return stmt;
    StmtList statements = {0};
    vec_push(&builder->arena, &statements, stmt);
    return stmt_make_block(builder->program, statements, stmt->loc);
}

static Expr *require_condition_handle(cx_builder *builder, const cx_expr *handle) {
    return require_typed_value_handle(builder, handle, type_get_basic(builder->program, BASIC_BOOL),
                                      "the condition");
}

static void require_no_case(cx_builder *builder, const char *enclosing) {
    if (builder->requirements.has_case)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_not_enclosed, arg_string("case"),
                                                 arg_string(enclosing)));
}

cx_stmt *cx_stmt_block(cx_builder *builder, cx_stmt *const *statements, size_t count) {
    BUILDER_ENTER(builder, NULL);
    return return_stmt_handle(
        builder, stmt_make_block(builder->program, require_stmt_handles(builder, statements, count),
                                 builder->loc));
}

cx_expr *cx_expr_block(cx_builder *builder, cx_stmt *const *statements, size_t count,
                       cx_expr *result) {
    BUILDER_ENTER(builder, NULL);
    Stmt *block = stmt_make_block(builder->program,
                                  require_stmt_handles(builder, statements, count), builder->loc);
    require_no_case(builder, "switch within the expression");
    Expr *value = require_value_handle(builder, result, "the result");
    Expr *expr = expr_new(EXPR_STATEMENTS, value->type, false, builder->loc);
    expr->statements.block = block;
    expr->statements.result = value;
    return return_expr_handle(builder, expr);
}

cx_stmt *cx_stmt_expression(cx_builder *builder, cx_expr *expression) {
    BUILDER_ENTER(builder, NULL);
    return return_stmt_handle(
        builder, stmt_make_expression(require_expr_handle(builder, expression, "the expression")));
}

cx_stmt *cx_stmt_declare(cx_builder *builder, cx_expr *local, cx_expr *value) {
    BUILDER_ENTER(builder, NULL);
    Local *declared = require_new_local_handle(builder, local, "the variable");
    if (!value && !type_is_reference(declared->type))
        return return_stmt_handle(
            builder,
            stmt_make_declaration(declared, expr_make_indeterminate(declared->type, builder->loc)));
    return return_stmt_handle(
        builder, stmt_make_declaration(declared, require_initializer_handle(
                                                     builder, value, declared->type, "the value")));
}

cx_stmt *cx_stmt_if(cx_builder *builder, cx_expr *condition, cx_stmt *if_true, cx_stmt *if_false) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = new_stmt(builder, STMT_IF);
    stmt->branch.condition = require_condition_handle(builder, condition);
    stmt->branch.if_true = require_substatement_handle(builder, if_true, "the true branch");
    if (if_false)
        stmt->branch.if_false = require_substatement_handle(builder, if_false, "the false branch");
    return return_stmt_handle(builder, stmt);
}

/* Only `body` may contain break or continue, so it is validated before the other operands. */
static Stmt *build_loop(cx_builder *builder, cx_stmt *body) {
    Stmt *stmt = new_stmt(builder, STMT_LOOP);
    stmt->loop.body = require_substatement_handle(builder, body, "the body");
    builder->requirements.has_break = builder->requirements.has_continue = false;
    return stmt;
}

static cx_stmt *return_loop_handle(cx_builder *builder, Stmt *loop) {
    if (builder->requirements.has_break || builder->requirements.has_continue)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_not_enclosed,
                                                 arg_string("jump in a loop's condition or step"),
                                                 arg_string("loop")));
    return return_stmt_handle(builder, loop);
}

cx_stmt *cx_stmt_for(cx_builder *builder, cx_expr *condition, cx_expr *step, cx_stmt *body) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = build_loop(builder, body);
    if (condition) stmt->loop.condition = require_condition_handle(builder, condition);
    if (step) stmt->loop.step = require_expr_handle(builder, step, "the step");
    return return_loop_handle(builder, stmt);
}

cx_stmt *cx_stmt_do(cx_builder *builder, cx_stmt *body, cx_expr *condition) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = build_loop(builder, body);
    stmt->loop.condition = require_condition_handle(builder, condition);
    stmt->loop.is_do_while = true;
    return return_loop_handle(builder, stmt);
}

/* `skipped` is a variable whose initialization a jump to `stmt` would bypass, [stmt.dcl], or
 * NULL. */
static void collect_cases(cx_builder *builder, Stmt *stmt, const Local *skipped, StmtList *cases) {
    if (context_stack_is_low(&builder->context->context))
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_too_deep));
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->branch.if_false)
        collect_cases(builder, stmt->branch.if_true, skipped, cases);
    if (!stmt) return;
    if (stmt->kind == STMT_CASE && skipped)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_case_bypasses_initialization, arg_name(skipped->name)));
    if (stmt->kind == STMT_CASE) vec_push(&builder->arena, cases, stmt);
    if (stmt->kind == STMT_LOOP) collect_cases(builder, stmt->loop.body, skipped, cases);
    for (uint32_t i = 0; stmt->kind == STMT_BLOCK && i < stmt->block.statements.count; ++i) {
        Stmt *inner = stmt->block.statements.items[i];
        collect_cases(builder, inner, skipped, cases);
        if (inner->kind == STMT_DECLARATION && inner->declaration.value->kind != EXPR_INDETERMINATE)
            skipped = inner->declaration.local;
    }
}

/* The bounds of a case label, biased so that they compare as unsigned. */
typedef struct CaseRange {
    Uint128 low, high;
} CaseRange;

static CaseRange get_case_range(const Stmt *label, const Type *type) {
    Uint128 bias = (Uint128)type_get_representation(type)->is_signed << 127;
    return (CaseRange){label->label.low ^ bias, label->label.high ^ bias};
}

static int compare_case_ranges(const void *left, const void *right) {
    const CaseRange *a = left, *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

static void require_distinct_cases(cx_builder *builder, StmtList cases, const Type *type) {
    CaseRange *ranges = ARENA_ARRAY(&builder->arena, CaseRange, cases.count);
    size_t count = 0;
    for (uint32_t i = 0; i < cases.count; ++i)
        if (!cases.items[i]->label.is_default)
            ranges[count++] = get_case_range(cases.items[i], type);
    qsort(ranges, count, sizeof *ranges, compare_case_ranges);
    bool overlaps = cases.count > count + 1;
    for (size_t i = 1; i < count; ++i) overlaps |= ranges[i].low <= ranges[i - 1].high;
    if (overlaps) builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_duplicate_case));
}

cx_stmt *cx_stmt_switch(cx_builder *builder, cx_expr *value, cx_stmt *body) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = new_stmt(builder, STMT_SWITCH);
    stmt->selection.body = require_substatement_handle(builder, body, "the body");
    builder->requirements.has_break = builder->requirements.has_case = false;
    stmt->selection.value = require_value_handle(builder, value, "the value");
    const Type *type = stmt->selection.value->type;
    require_integral(builder, type, "the value");
    if (builder->requirements.case_type)
        require_type(builder, builder->requirements.case_type, type, "a case");
    builder->requirements.case_type = NULL;
    collect_cases(builder, stmt->selection.body, NULL, &stmt->selection.cases);
    require_distinct_cases(builder, stmt->selection.cases, type);
    return return_stmt_handle(builder, stmt);
}

static void set_range(cx_builder *builder, Stmt *label, const cx_expr *first, const cx_expr *last) {
    const Expr *low = require_expr_handle(builder, first, "the first value");
    const Expr *high =
        last ? require_typed_value_handle(builder, last, low->type, "the last value") : low;
    if (low->kind != EXPR_INTEGER || high->kind != EXPR_INTEGER)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_case_not_literal));
    label->label.low = low->integer;
    label->label.high = high->integer;
    CaseRange range = get_case_range(label, low->type);
    if (range.low > range.high) builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_case_not_literal));
    builder->requirements.case_type = low->type;
}

cx_stmt *cx_stmt_case(cx_builder *builder, cx_expr *first, cx_expr *last) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = new_stmt(builder, STMT_CASE);
    stmt->label.is_default = !first && !last;
    if (!stmt->label.is_default) set_range(builder, stmt, first, last);
    builder->requirements.has_case = true;
    return return_stmt_handle(builder, stmt);
}

cx_stmt *cx_stmt_break(cx_builder *builder) {
    BUILDER_ENTER(builder, NULL);
    builder->requirements.has_break = true;
    return return_stmt_handle(builder, new_stmt(builder, STMT_BREAK));
}

cx_stmt *cx_stmt_continue(cx_builder *builder) {
    BUILDER_ENTER(builder, NULL);
    builder->requirements.has_continue = true;
    return return_stmt_handle(builder, new_stmt(builder, STMT_CONTINUE));
}

cx_stmt *cx_stmt_return(cx_builder *builder, cx_function *function, cx_expr *value) {
    BUILDER_ENTER(builder, NULL);
    const Function *returning = require_function_handle(builder, function, "the function");
    const Type *result = returning->type->signature->result;
    Stmt *stmt = new_stmt(builder, STMT_RETURN);
    if (value || result->kind != TYPE_VOID)
        stmt->expr = require_initializer_handle(builder, value, result, "the result");
    require_enclosing_function(builder, returning);
    builder->requirements.has_return = true;
    return return_stmt_handle(builder, stmt);
}

static Handler build_handler(cx_builder *builder, cx_expr *caught, cx_stmt *body) {
    Handler handler = {.body = require_substatement_handle(builder, body, "a handler")};
    if (!caught) return handler;
    handler.caught = require_new_local_handle(builder, caught, "a handler's variable");
    handler.type = handler.caught->type;
    require_kind(builder, handler.type->kind == TYPE_LVALUE_REFERENCE, handler.type,
                 "a handler's variable", "a reference");
    require_object(builder, handler.type->pointee, "the caught type");
    return handler;
}

static void add_handlers(cx_builder *builder, Stmt *stmt, cx_expr *const *caught,
                         cx_stmt *const *handlers, size_t count) {
    require_number(builder, count != 0, count, "handler count");
    require_list(builder, (const void *)caught, count, "the list of variables");
    require_list(builder, (const void *)handlers, count, "the list of handlers");
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &stmt->try_block.handlers,
                 build_handler(builder, caught[i], handlers[i]));
}

cx_stmt *cx_stmt_try(cx_builder *builder, cx_stmt *body, cx_expr *const *caught,
                     cx_stmt *const *handlers, size_t count) {
    BUILDER_ENTER(builder, NULL);
    Stmt *stmt = new_stmt(builder, STMT_TRY);
    stmt->try_block.body = require_substatement_handle(builder, body, "the body");
    add_handlers(builder, stmt, caught, handlers, count);
    require_no_case(builder, "switch within the try statement");
    return return_stmt_handle(builder, stmt);
}

/* statement.c: lists of statements, and the simple kinds. */
#include "frontend/sema/stmt/statement.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/template/deduce.h"

#include "frontend/sema/stmt/messages.def"

static bool needs_initialization(const Stmt *declaration) {
    const Type *type = type_get_innermost_element(declaration->declaration.local->type);
    return declaration->declaration.value->kind != EXPR_INDETERMINATE ||
           (type->kind == TYPE_RECORD && type->record->destructor);
}

void barrier_add(Sema *sema, const char *what, Loc loc) {
    Body *body = sema->env.body;
    Barrier barrier = {what, loc, body->barrier};
    body->barrier = arena_copy(sema->arena, &barrier, sizeof barrier);
}

void body_emit(Sema *sema, Stmt *statement) {
    if (statement->kind == STMT_DECLARATION && !sema->language.is_c &&
        needs_initialization(statement))
        barrier_add(sema, "an initialized variable", statement->declaration.local->loc);
    vec_push(&sema->transient_arena, &sema->env.body->open, statement);
}

OpenList statements_begin(Sema *sema) {
    Body *body = sema->env.body;
    OpenList outer = {body->open, body->barrier};
    body->open = (StmtList){0};
    return outer;
}

static StmtList close_list(Sema *sema, OpenList outer) {
    Body *body = sema->env.body;
    StmtList statements = body->open;
    body->open = outer.statements;
    body->barrier = outer.barrier;
    return statements;
}

Stmt *statements_end(Sema *sema, OpenList outer, Loc loc, Loc end_loc) {
    StmtList statements = close_list(sema, outer);
    statements.capacity = statements.count;
    statements.items = arena_copy(sema->arena, statements.items, statements.count * sizeof(Stmt *));
    Stmt *block = stmt_make_block(sema->program, statements, loc);
    block->block.end_loc = end_loc;
    return block;
}

Stmt *statements_end_as_one(Sema *sema, OpenList outer, Loc loc, Loc end_loc) {
    const StmtList *open = &sema->env.body->open;
    if (open->count != 1 || open->items[0]->kind == STMT_DECLARATION)
        return statements_end(sema, outer, loc, end_loc);
    return close_list(sema, outer).items[0];
}

Expr *build_condition(Sema *sema, Operand operand) {
    return finish_full_expression(sema, operand_to_bool(sema, operand));
}

static Expr *make_builtin_call(Sema *sema, Builtin id, Basic result, Loc loc) {
    Expr *call = expr_new(EXPR_BUILTIN, sema_get_basic_type(sema, result), false, loc);
    call->builtin.id = id;
    return call;
}

Expr *build_consteval_condition(Sema *sema, Loc loc) {
    return make_builtin_call(sema, BUILTIN_IS_CONSTANT_EVALUATED, BASIC_BOOL, loc);
}

void emit_expression(Sema *sema, Operand operand) {
    Expr *expr = finish_discarded_expression(sema, operand);
    if (expr) body_emit(sema, stmt_make_expression(expr));
}

void emit_assumption(Sema *sema, const Syntax *condition) {
    Expr *holds = build_condition(sema, elaborate_expression(sema, condition));
    if (!holds) return;
    Expr *assumption = make_builtin_call(sema, BUILTIN_ASSUME, BASIC_VOID, holds->loc);
    vec_push(sema->arena, &assumption->builtin.args, holds);
    body_emit(sema, stmt_make_expression(assumption));
}

void emit_not_constant(Sema *sema, const char *message, Loc loc) {
    const Type *type = sema_get_basic_type(sema, BASIC_VOID);
    body_emit(sema,
              stmt_make_expression(expr_make_fail(type, false, REASON_NOT_CONSTANT, message, loc)));
}

void emit_if(Sema *sema, Expr *condition, Stmt *if_true, Stmt *if_false, Loc loc) {
    if (!condition) return;
    /* `else if` stays a flat chain. */
    if (if_false && if_false->block.statements.count == 1 &&
        if_false->block.statements.items[0]->kind == STMT_IF)
        if_false = if_false->block.statements.items[0];
    Stmt *branch = stmt_new(sema->program, STMT_IF, loc);
    branch->branch.condition = condition;
    branch->branch.if_true = if_true;
    branch->branch.if_false = if_false;
    body_emit(sema, branch);
}

Operand elaborate_statement_expression(Sema *sema, const Syntax *syntax) {
    Loc loc = sema_loc(sema, syntax);
    Body *body = sema->env.body;
    if (!body)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_outside_function)), operand_error();
    uint64_t failures = sema->errors.failure_count;
    OpenList outer = statements_begin(sema);
    barrier_add(sema, "a statement expression", loc);
    scope_push(sema, SCOPE_BLOCK, NULL);
    Parser *outer_parser = body->parser;
    const Syntax *statements = open_deferred_body(sema, syntax->operand, &body->parser);
    const Syntax *last = statements ? elaborate_all_but_result(sema, statements->pair.right) : NULL;
    body->parser = outer_parser;
    Expr *result = NULL;
    if (last) {
        Operand value = operand_resolve(sema, elaborate_expression(sema, last));
        if (!operand_failed(value) && value.type->kind != TYPE_VOID)
            value = operand_to_prvalue(sema, value);
        result = finish_full_expression(sema, value.expr);
    }
    scope_pop(sema);
    Stmt *block = statements_end(sema, outer, loc, sema_token(sema, syntax->range.end - 1)->loc);
    if (sema->errors.failure_count != failures || (last && !result)) return operand_error();
    const Type *type = result ? result->type : sema_get_basic_type(sema, BASIC_VOID);
    Expr *expr = expr_new(EXPR_STATEMENTS, type, false, loc);
    expr->statements.block = block;
    expr->statements.result = result;
    return make_operand(expr, PRVALUE);
}

static bool check_caught_type(Sema *sema, const Type *type, Loc loc) {
    if (type->kind == TYPE_RVALUE_REFERENCE)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_handler_type));
    if (type_has_placeholder(type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_placeholder_here, arg_type(type),
                                             arg_string("an exception-declaration")));
    const Type *caught = type_without_reference(type);
    if (type_is_variably_modified(caught))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_handler_variably_modified, arg_type(type)));
    if (caught->kind == TYPE_POINTER) caught = caught->pointee;
    bool is_indirect = caught != type;
    return (is_indirect && !type_is_object(caught)) || type_require_complete(sema, caught, loc);
}

/* It has the syntax of a parameter, but less is allowed, [except.pre]. */
static bool check_exception_declaration(Sema *sema, const Syntax *parameter, Loc loc) {
    if (parameter->typed.declarator->declarator.initializer ||
        (parameter->flags & (SYN_PACK | SYN_THIS)))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_handler_declarator));
    return specifiers_forbid(sema, parameter->typed.specifiers, SYN_NON_TYPE_SPECIFIERS,
                             "an exception-declaration", loc);
}

Handler handler_begin(Sema *sema, const Syntax *parameter, const Stmt *try_statement, Loc loc) {
    if (try_statement->try_block.handlers.count &&
        !vec_last(&try_statement->try_block.handlers).type)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_handler_after_all));
    barrier_add(sema, "a handler", loc);
    if (!parameter) return (Handler){0};
    const Syntax *specifiers = parameter->typed.specifiers,
                 *declarator = parameter->typed.declarator;
    if (defer_dependent_local(sema, specifiers, declarator))
        return (Handler){sema_get_basic_type(sema, BASIC_INT)};
    const Syntax *name = declarator->declarator.name;
    const Type *type = elaborate_type(sema, parameter);
    bool is_valid = type && check_exception_declaration(sema, parameter, loc) &&
                    check_caught_type(sema, type = type_adjust_parameter(type), loc);
    if (!is_valid) type = sema_get_basic_type(sema, BASIC_INT);
    Entity *variable = declare_unnamed_variable(sema, name ? name->name->text : "(exception)", type,
                                                name ? name->at : parameter->at);
    variable->is_invalid = !is_valid;
    variable->dependence = get_type_dependence(sema, specifiers, declarator);
    if (name && check_name_is_free(sema, sema->env.scope, variable, entity_get_loc(sema, variable)))
        scope_bind(sema, sema->env.scope, name->name, variable);
    uint64_t failures = sema->errors.failure_count;
    Local *caught = variable->variable->local;
    if (!type_is_reference(type)) {
        caught = local_declare(sema->program, caught->name,
                               type_get_lvalue_reference(type->unqualified), loc);
        Operand object = make_operand(expr_make_local(caught, loc), LVALUE);
        declare_finish_from_operands(sema, variable, NULL,
                                     make_initializer(sema, INIT_COPY, object));
    }
    return (Handler){type, caught,
                     .begins_with_copy = type->kind == TYPE_RECORD && is_valid &&
                                         sema->errors.failure_count == failures};
}

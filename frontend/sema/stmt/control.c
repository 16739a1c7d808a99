/* control.c: selection and iteration statements, [stmt.select], [stmt.iter]. */
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/stmt/statement.h"

#include "frontend/sema/stmt/messages.def"

static const Syntax *read_child(Sema *sema, const Syntax *statement, Syntax *const *part) {
    return read_part(sema->env.body->parser, statement, part);
}

/* The block around a statement, which holds what its parentheses declare. */
typedef struct ControlScope {
    OpenList outer;
    Scope *scope;
} ControlScope;

static ControlScope control_scope_begin(Sema *sema) {
    ControlScope control = {statements_begin(sema), sema->env.scope};
    /* Before C99, such a statement is no scope for the tags and enumerators that it declares. */
    scope_push(sema, SCOPE_BLOCK, NULL)->extends_parent =
        sema->language.is_c && sema->language.year < 1999;
    return control;
}

static void control_scope_end(Sema *sema, ControlScope control, const Syntax *statement) {
    sema->env.scope = control.scope;
    body_emit(sema, statements_end_as_one(sema, control.outer, sema_loc(sema, statement),
                                          read_end_loc(sema, statement)));
}

/* In C++, it may not redeclare the names of the condition, [basic.scope.block]. */
static Stmt *elaborate_substatement(Sema *sema, const Syntax *statement) {
    if (statement->kind == SYNTAX_BLOCK) {
        bool is_unbraced_c89 = (statement->flags & SYN_UNBRACED) && sema->language.year < 1999;
        return elaborate_block(sema, statement, !sema->language.is_c || is_unbraced_c89);
    }
    OpenList outer = statements_begin(sema);
    elaborate_statement(sema, statement);
    return statements_end(sema, outer, sema_loc(sema, statement), read_end_loc(sema, statement));
}

static void elaborate_init(Sema *sema, const Syntax *statement) {
    const Syntax *init = read_child(sema, statement, &statement->control.init);
    if (init) elaborate_statement(sema, init);
}

/* NULL if its type is dependent. */
static Entity *declare_condition_variable(Sema *sema, const Syntax *declaration,
                                          ConditionConverter *condition_converter) {
    const Syntax *specifiers = declaration->typed.specifiers;
    const Syntax *declarator = declaration->typed.declarator;
    if (defer_dependent_local(sema, specifiers, declarator)) return NULL;
    Body *body = sema->env.body;
    body->condition_converter = condition_converter;
    Entity *variable = elaborate_local_declarator(sema, &(DeclGroupState){specifiers}, declarator);
    if (variable->type && variable->type->kind == TYPE_ARRAY &&
        declarator->declarator.name->kind == SYNTAX_NAME)
        sema_error(sema, sema_loc(sema, declarator), PARTIAL_DIAGNOSTIC(msg_condition_is_array));
    if (body->condition_variable) variable = body->condition_variable;
    body->condition_converter = NULL;
    body->condition_variable = NULL;
    return variable;
}

/* `condition` is NULL after a syntax error. */
static Operand elaborate_condition(Sema *sema, const Syntax *condition,
                                   ConditionConverter *condition_converter) {
    if (!condition) return operand_error();
    if (condition->kind != SYNTAX_DECLARATION) return elaborate_expression(sema, condition);
    Entity *variable = declare_condition_variable(sema, condition, condition_converter);
    if (!variable || variable->is_invalid) return operand_error();
    return build_entity_reference(sema, variable, entity_get_loc(sema, variable));
}

static const Syntax *read_condition(Sema *sema, const Syntax *statement) {
    elaborate_init(sema, statement);
    return read_child(sema, statement, &statement->control.condition);
}

static bool evaluate_condition(Sema *sema, const Syntax *condition, bool *holds) {
    const char *what = "condition of 'if constexpr'";
    if (condition && condition->kind != SYNTAX_DECLARATION)
        return elaborate_bool_constant(sema, condition, false, what, holds);
    Expr *value = operand_to_bool(sema, elaborate_condition(sema, condition, NULL));
    value = value ? require_constant(sema, value, what) : NULL;
    *holds = value && value->integer;
    return value != NULL;
}

/* An instantiation skips it. Elsewhere it is checked and then dropped, [stmt.if]. */
static void elaborate_discarded(Sema *sema, const Syntax *branch, bool is_decided) {
    Body *body = sema->env.body;
    DefinitionCheckKind check = sema->env.definition_check;
    if (!body->parser && (!check || (check == CHECK_PARTIAL_INSTANTIATION && is_decided))) return;
    bool was_discarded = body->is_discarded;
    body->is_discarded = true;
    elaborate_substatement(sema, branch);
    body->is_discarded = was_discarded;
}

/* A return statement declares nothing, so it needs no block of its own. */
static void elaborate_taken(Sema *sema, const Syntax *branch) {
    mark_instantiated(sema, branch);
    if (sema_token(sema, branch->at)->kind == TOKEN_RETURN)
        elaborate_block_items(sema, branch);
    else
        body_emit(sema, elaborate_substatement(sema, branch));
}

static void elaborate_constexpr_if(Sema *sema, const Syntax *statement) {
    bool holds = false;
    bool is_decided = evaluate_condition(sema, read_condition(sema, statement), &holds);
    barrier_add(sema, "an 'if constexpr'", sema_loc(sema, statement));
    for (int index = 0; index < 2; ++index) {
        const Syntax *branch =
            read_child(sema, statement,
                       index ? &statement->selection.if_false : &statement->selection.if_true);
        if (branch && is_decided && holds == (index == 0))
            elaborate_taken(sema, branch);
        else if (branch)
            elaborate_discarded(sema, branch, is_decided);
    }
}

static Stmt *elaborate_branch(Sema *sema, const Syntax *branch, bool is_immediate) {
    EvaluationContext evaluation = sema->env.evaluation;
    if (is_immediate) sema->env.evaluation = EVALUATION_CONSTANT;
    Stmt *result = branch ? elaborate_substatement(sema, branch) : NULL;
    sema->env.evaluation = evaluation;
    return result;
}

static void elaborate_consteval_if(Sema *sema, const Syntax *statement) {
    Loc loc = sema_loc(sema, statement);
    bool is_negated = statement->flags & SYN_NEGATED;
    barrier_add(sema, "an 'if consteval'", loc);
    Stmt *first = elaborate_branch(sema, read_child(sema, statement, &statement->selection.if_true),
                                   !is_negated);
    Stmt *second = elaborate_branch(
        sema, read_child(sema, statement, &statement->selection.if_false), is_negated);
    emit_if(sema, build_consteval_condition(sema, loc), is_negated ? second : first,
            is_negated ? first : second, loc);
}

/* A scope that declares nothing would only lengthen every lookup in a chain of `else if`. */
static void drop_empty_scopes(Scope *scope) {
    while (scope->parent->kind == SCOPE_BLOCK && !scope->parent->bindings.count &&
           !scope->parent->directives && !scope->parent->lambda)
        scope->parent = scope->parent->parent;
}

/* An `if` that is elaborated as far as its `else`. */
typedef struct OpenIf {
    const Syntax *syntax;
    ControlScope control;
    Expr *condition;
    Stmt *if_true;
    OpenList outer; /* around the `if` that is its second branch */
} OpenIf;

/* Returns the IF of an `else if`, which is still to be elaborated; otherwise NULL. */
static const Syntax *elaborate_until_else_if(Sema *sema, const Syntax *statement, OpenIf *open) {
    *open = (OpenIf){statement, control_scope_begin(sema)};
    drop_empty_scopes(sema->env.scope);
    if (statement->op == TOKEN_CONSTEXPR) {
        elaborate_constexpr_if(sema, statement);
    } else if (statement->op == TOKEN_CONSTEVAL) {
        elaborate_consteval_if(sema, statement);
    } else {
        open->condition = build_condition(
            sema, elaborate_condition(sema, read_condition(sema, statement), build_condition));
        open->if_true = elaborate_substatement(
            sema, read_child(sema, statement, &statement->selection.if_true));
        const Syntax *if_false = read_child(sema, statement, &statement->selection.if_false);
        if (if_false && if_false->kind == SYNTAX_IF) return if_false;
        emit_if(sema, open->condition, open->if_true,
                if_false ? elaborate_substatement(sema, if_false) : NULL,
                sema_loc(sema, statement));
    }
    control_scope_end(sema, open->control, statement);
    return NULL;
}

/* A chain of `else if` can be arbitrarily long, so it is elaborated without recursion. */
void elaborate_if(Sema *sema, const Syntax *statement) {
    VEC(OpenIf) chain = {0};
    OpenIf open;
    while ((statement = elaborate_until_else_if(sema, statement, &open))) {
        open.outer = statements_begin(sema);
        vec_push(&sema->context->memory, &chain, open);
    }
    while (chain.count) {
        open = vec_pop(&chain);
        Loc loc = sema_loc(sema, open.syntax);
        emit_if(sema, open.condition, open.if_true, statements_end(sema, open.outer, loc, loc),
                loc);
        control_scope_end(sema, open.control, open.syntax);
    }
    vec_free(&sema->context->memory, &chain);
}

void elaborate_switch(Sema *sema, const Syntax *statement) {
    ControlScope control = control_scope_begin(sema);
    Operand value = elaborate_condition(sema, read_condition(sema, statement), build_switch_value);
    Targets outer = switch_begin(sema, value, sema_loc(sema, statement));
    switch_end(sema, outer,
               elaborate_substatement(sema, read_child(sema, statement, &statement->control.body)));
    control_scope_end(sema, control, statement);
}

static Stmt *elaborate_loop_body(Sema *sema, const Syntax *statement, Syntax *const *part) {
    Targets outer = loop_begin(sema);
    Stmt *body = elaborate_substatement(sema, read_child(sema, statement, part));
    sema->env.body->targets = outer;
    return body;
}

static void elaborate_counted_loop(Sema *sema, const Syntax *statement, const Syntax *condition,
                                   Stmt *loop) {
    if (condition) {
        OpenList outer = statements_begin(sema);
        loop->loop.condition =
            build_condition(sema, elaborate_condition(sema, condition, build_condition));
        Stmt *declaration = statements_end(sema, outer, loop->loc, loop->loc);
        if (condition->kind == SYNTAX_DECLARATION) {
            loop->loop.condition_declaration = declaration;
            barrier_add(sema, "an initialized variable",
                        sema_loc(sema, condition->typed.declarator));
        }
    }
    const Syntax *step = read_child(sema, statement, &statement->control.step);
    if (step) loop->loop.step = finish_discarded_expression(sema, elaborate_expression(sema, step));
    loop->loop.body = elaborate_loop_body(sema, statement, &statement->control.body);
}

static void elaborate_range_loop(Sema *sema, const Syntax *statement, const Syntax *declaration,
                                 Stmt *loop) {
    const Syntax *specifiers = declaration->typed.specifiers;
    const Syntax *declarator = declaration->typed.declarator;
    if (defer_dependent_local(sema, specifiers, declarator)) {
        elaborate_loop_body(sema, statement, &statement->control.body);
        return;
    }
    Operand element = range_for_begin(sema, declarator->declarator.initializer, loop);
    OpenList outer = statements_begin(sema);
    declare_range_variable(sema, &(DeclGroupState){specifiers}, declarator, element);
    Stmt *body = elaborate_loop_body(sema, statement, &statement->control.body);
    body_emit(sema, body);
    loop->loop.body = statements_end(sema, outer, loop->loc, body->block.end_loc);
}

void elaborate_loop(Sema *sema, const Syntax *statement) {
    ControlScope control = control_scope_begin(sema);
    Stmt *loop = stmt_new(sema->program, STMT_LOOP, sema_loc(sema, statement));
    const Syntax *condition = read_condition(sema, statement);
    if (condition && (statement->flags & SYN_RANGE))
        elaborate_range_loop(sema, statement, condition, loop);
    else
        elaborate_counted_loop(sema, statement, condition, loop);
    body_emit(sema, loop);
    control_scope_end(sema, control, statement);
}

void elaborate_do(Sema *sema, const Syntax *statement) {
    ControlScope control = control_scope_begin(sema);
    Stmt *loop = stmt_new(sema->program, STMT_LOOP, sema_loc(sema, statement));
    loop->loop.is_do_while = true;
    loop->loop.body = elaborate_loop_body(sema, statement, &statement->pair.left);
    const Syntax *condition = read_child(sema, statement, &statement->pair.right);
    loop->loop.condition = build_condition(sema, elaborate_condition(sema, condition, NULL));
    body_emit(sema, loop);
    control_scope_end(sema, control, statement);
}

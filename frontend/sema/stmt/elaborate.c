/* elaborate.c: from the syntax of a statement to its typed tree, [stmt.pre].
 *
 * The parts of a statement are read in source order and each exactly once, since outside a template
 * they are parsed as they are read. */
#include "frontend/sema/bind/body.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/bind/dependence.h"
#include "frontend/sema/bind/local.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/stmt/asm.h"
#include "frontend/sema/stmt/coroutine.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/pack.h"

#include "frontend/sema/stmt/messages.def"

static Parser *get_parser(const Sema *sema) { return sema->env.body->parser; }

void mark_instantiated(Sema *sema, const Syntax *statement) {
    if (sema->program->is_observed && !sema->env.definition_check)
        ((Syntax *)statement)->flags |= SYN_INSTANTIATED;
}

Loc read_end_loc(Sema *sema, const Syntax *statement) {
    return sema_token(sema, read_statement_end(get_parser(sema), statement))->loc;
}

void elaborate_block_items(Sema *sema, const Syntax *block) {
    const Syntax *item = NULL;
    while ((item = read_next_statement(get_parser(sema), block, item)))
        elaborate_statement(sema, item);
}

Stmt *elaborate_block(Sema *sema, const Syntax *block, bool extends_parent) {
    OpenList outer = statements_begin(sema);
    scope_push(sema, SCOPE_BLOCK, NULL)->extends_parent = extends_parent;
    elaborate_block_items(sema, block);
    scope_pop(sema);
    return statements_end(sema, outer, sema_loc(sema, block), read_end_loc(sema, block));
}

Entity *elaborate_local_declarator(Sema *sema, DeclGroupState *group, const Syntax *declarator) {
    if (!(declarator->flags & SYN_RANGE))
        return declare_init_declarator(sema, group, declarator, get_parser(sema));
    Stmt *loop = stmt_new(sema->program, STMT_LOOP, sema_loc(sema, declarator));
    Operand element = range_for_begin(sema, declarator->declarator.initializer, loop);
    return declare_range_variable(sema, group, declarator, element);
}

bool defer_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    if (!sema->env.definition_check || can_elaborate_local(sema, specifiers, declarator))
        return false;
    check_dependent_local(sema, specifiers, declarator);
    return true;
}

static void check_declaration(Sema *sema, const Syntax *declaration) {
    DeclGroupState group = {declaration->typed.specifiers};
    check_local_tag(sema, group.specifiers);
    if (!declaration->typed.declarator && syntax_is_dependent(sema, group.specifiers))
        declare_dependent_tag(sema, group.specifiers);
    else if (!declaration->typed.declarator)
        declare(sema, declaration);
    FOR_SYNTAX (declarator, declaration->typed.declarator)
        if (defer_dependent_local(sema, group.specifiers, declarator))
            check_reference_is_initialized(sema, group.specifiers, declarator);
        else
            elaborate_local_declarator(sema, &group, declarator);
}

static Handler elaborate_handler(Sema *sema, const Syntax *syntax, const Stmt *try_block,
                                 bool is_function) {
    Loc loc = sema_loc(sema, syntax);
    const Syntax *parameter = read_part(get_parser(sema), syntax, &syntax->pair.left);
    OpenList outer = statements_begin(sema);
    scope_push(sema, SCOPE_BLOCK, NULL)->extends_parent = is_function;
    Handler handler = handler_begin(sema, parameter, try_block, loc);
    Body *body = sema->env.body;
    bool was_in_handler = body->is_in_handler;
    body->is_in_handler = true;
    elaborate_block_items(sema, read_part(get_parser(sema), syntax, &syntax->pair.right));
    body->is_in_handler = was_in_handler;
    scope_pop(sema);
    handler.body = statements_end(sema, outer, loc, read_end_loc(sema, syntax));
    return handler;
}

static Stmt *elaborate_try_block(Sema *sema, const Syntax *syntax, bool is_function) {
    Body *body = sema->env.body;
    const Syntax *block = read_part(body->parser, syntax, &syntax->pair.left);
    Stmt *statement = stmt_new(sema->program, STMT_TRY, sema_loc(sema, block));
    statement->try_block.is_function_try_block =
        is_function && (body->kind == FUNCTION_CONSTRUCTOR || body->kind == FUNCTION_DESTRUCTOR);
    TokenIndex outer_start = body->try_start;
    const Barrier *outer_barrier = body->barrier;
    body->try_start = block->at;
    barrier_add(sema, "a try block", sema_loc(sema, syntax));
    statement->try_block.body = elaborate_block(sema, block, is_function);
    body->barrier = outer_barrier;
    body->try_start = outer_start;
    body->forbids_return |= is_function && body->kind == FUNCTION_CONSTRUCTOR;
    const Syntax *item = NULL;
    while ((item = read_next_handler(body->parser, syntax, item))) {
        Handler handler = elaborate_handler(sema, item, statement, is_function);
        vec_push(sema->arena, &statement->try_block.handlers, handler);
    }
    return statement;
}

/* GNU's goto *address; */
static void elaborate_computed_goto(Sema *sema, const Syntax *address, Loc loc) {
    emit_not_constant(sema, "a goto statement cannot be evaluated in a constant expression", loc);
    const Type *pointee = type_add_qualifiers(sema_get_basic_type(sema, BASIC_VOID), QUAL_CONST);
    initialize_by_copy(sema, type_get_pointer(pointee), elaborate_expression(sema, address));
}

static void elaborate_jump(Sema *sema, const Syntax *jump) {
    Loc loc = sema_loc(sema, jump);
    if (jump->op == TOKEN_RETURN)
        emit_return(sema, jump->operand, loc);
    else if (jump->op == TOKEN_CO_RETURN)
        emit_coroutine_return(sema, jump->operand, jump->at);
    else if (jump->op == TOKEN_GOTO && jump->operand)
        elaborate_computed_goto(sema, jump->operand, loc);
    else if (jump->op == TOKEN_GOTO)
        emit_goto(sema, jump->name, loc);
    else
        emit_jump_statement(sema, jump->op == TOKEN_BREAK ? STMT_BREAK : STMT_CONTINUE, loc);
}

void elaborate_statement(Sema *sema, const Syntax *statement) {
    Loc loc = sema_loc(sema, statement);
    /* The parser has checked the stack for a statement that it is still reading. */
    if (!get_parser(sema) && !sema_can_recurse(sema, loc)) return;
    switch (statement->kind) {
    case SYNTAX_EMPTY: break;
    case SYNTAX_BLOCK: body_emit(sema, elaborate_block(sema, statement, false)); break;
    case SYNTAX_IF: elaborate_if(sema, statement); break;
    case SYNTAX_SWITCH: elaborate_switch(sema, statement); break;
    case SYNTAX_DO: elaborate_do(sema, statement); break;
    case SYNTAX_FOR:
    case SYNTAX_WHILE: elaborate_loop(sema, statement); break;
    case SYNTAX_TRY: body_emit(sema, elaborate_try_block(sema, statement, false)); break;
    case SYNTAX_JUMP: elaborate_jump(sema, statement); break;
    case SYNTAX_LABEL: define_label(sema, statement->name, loc); break;
    case SYNTAX_CASE: emit_case(sema, statement->pair.left, statement->pair.right, loc); break;
    case SYNTAX_ASSUME:
        FOR_SYNTAX (condition, statement->operand) emit_assumption(sema, condition);
        break;
    case SYNTAX_LOCAL_LABELS:
        FOR_SYNTAX (label, statement->operand) declare_local_label(sema, label->name, label->at);
        break;
    case SYNTAX_ASM:
        emit_not_constant(sema, "assembly code cannot be evaluated", loc);
        check_asm(sema, statement);
        break;
    case SYNTAX_DECLARATION:
        if (sema->env.definition_check)
            check_declaration(sema, statement);
        else
            declare_simple(sema, statement, get_parser(sema));
        break;
    case SYNTAX_NAMESPACE_ALIAS:
    case SYNTAX_STATIC_ASSERT:
    case SYNTAX_USING:
    case SYNTAX_USING_ENUM:
    case SYNTAX_USING_NAMESPACE: declare(sema, statement); break;
    default: emit_expression(sema, elaborate_expression(sema, statement));
    }
}

static void elaborate_mem_initializers(Sema *sema, const Syntax *initializers) {
    if (sema->env.definition_check) {
        check_mem_initializers(sema, initializers);
        return;
    }
    ScopedSyntaxList elements = {0};
    if (!expand_list(sema, initializers, &elements)) return;
    MemInitializerSyntaxList mem_inits = {0};
    for (uint32_t i = 0; i < elements.count; ++i) {
        const Syntax *initializer = elements.items[i].syntax;
        vec_push(sema->arena, &mem_inits,
                 (MemInitializerSyntax){initializer->pair.left, initializer->pair.right,
                                        elements.items[i].scope});
    }
    constructor_build_inits(sema, sema->env.function, mem_inits);
}

static Stmt *elaborate_function_block(Sema *sema, const Syntax *block) {
    OpenList outer = statements_begin(sema);
    scope_push(sema, SCOPE_BLOCK, NULL)->extends_parent = true;
    elaborate_block_items(sema, block);
    scope_pop(sema);
    const StmtList *open = &sema->env.body->open;
    bool only_returns = open->count == 1 && open->items[0]->kind == STMT_RETURN;
    return (only_returns ? statements_end_as_one : statements_end)(
        sema, outer, sema_loc(sema, block), read_end_loc(sema, block));
}

Stmt *elaborate_body(Sema *sema, const Syntax *tokens) {
    Body *body = sema->env.body;
    const Syntax *syntax = open_deferred_body(sema, tokens, &body->parser);
    if (!syntax) return NULL;
    mark_instantiated(sema, syntax);
    if (body->kind == FUNCTION_CONSTRUCTOR)
        elaborate_mem_initializers(sema, syntax->pair.left);
    else if (syntax->pair.left)
        sema_error(sema, sema_loc(sema, syntax->pair.left),
                   PARTIAL_DIAGNOSTIC(msg_initializers_here));
    const Syntax *statement = syntax->pair.right;
    Stmt *result = statement->kind == SYNTAX_TRY ? elaborate_try_block(sema, statement, true)
                                                 : elaborate_function_block(sema, statement);
    /* Syntax error recovery may have skipped a label. */
    if (!(tokens->flags & SYN_INVALID)) check_gotos(sema);
    return result;
}

static bool is_expression_statement(const Syntax *statement) {
    return statement->kind >= SYNTAX_LITERAL || statement->kind == SYNTAX_NAME ||
           statement->kind == SYNTAX_TRAIT || statement->kind == SYNTAX_PACK_INDEX;
}

const Syntax *elaborate_all_but_result(Sema *sema, const Syntax *block) {
    const Syntax *item = NULL, *result = NULL;
    while ((item = read_next_statement(get_parser(sema), block, item))) {
        if (is_expression_statement(item) && is_last_statement(get_parser(sema), item))
            result = item;
        else
            elaborate_statement(sema, item);
    }
    return result;
}

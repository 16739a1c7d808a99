#include "bytecode/ast/stmt.h"

Stmt *stmt_new(Program *program, StmtKind kind, Loc loc) {
    Stmt *stmt = ARENA_NEW(program->node_arena, Stmt);
    stmt->kind = kind;
    stmt->loc = loc;
    return stmt;
}

Stmt *stmt_make_expression(Expr *expr) {
    Stmt *stmt = stmt_new(expr->type->program, STMT_EXPRESSION, expr->loc);
    stmt->expr = expr;
    return stmt;
}

Stmt *stmt_make_declaration(Local *local, Expr *value) {
    Stmt *stmt = stmt_new(local->type->program, STMT_DECLARATION, local->loc);
    stmt->declaration.local = local;
    stmt->declaration.value = value;
    return stmt;
}

Stmt *stmt_make_return(Program *program, Expr *value, Loc loc) {
    Stmt *stmt = stmt_new(program, STMT_RETURN, loc);
    stmt->expr = value;
    return stmt;
}

Stmt *stmt_make_block(Program *program, StmtList statements, Loc loc) {
    Stmt *stmt = stmt_new(program, STMT_BLOCK, loc);
    stmt->block.statements = statements;
    stmt->block.end_loc = loc;
    return stmt;
}

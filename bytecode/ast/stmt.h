/* stmt.h: typed statements.
 *
 * Each expression that a statement holds is a full-expression. Only a block is a scope: any exit
 * from it destroys its variables. Conditions are bool prvalues. An init-statement or condition
 * variable is a declaration in a block around the statement. */
#ifndef BYTECODE_AST_STMT_H
#define BYTECODE_AST_STMT_H

#include "bytecode/ast/expr.h"

typedef enum StmtKind {
    STMT_BLOCK,       /* block */
    STMT_EXPRESSION,  /* expr: discarded without a load */
    STMT_DECLARATION, /* declaration */
    STMT_IF,          /* branch */
    STMT_LOOP,        /* loop */
    STMT_SWITCH,      /* selection */
    STMT_CASE,        /* label: a position at any depth in its switch's body */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN, /* expr: initializes the result; NULL or of type void if there is none */
    STMT_TRY,    /* attempt */
} StmtKind;

typedef struct Handler {
    const Type *type; /* as declared, after decay; NULL for (...) */
    Local *caught;    /* a reference, which unwinding binds to the exception object, adjusted or
                         converted to `type`; `body` declares any copy. May be NULL */
    Stmt *body;
    bool begins_with_copy; /* `body` is a block whose first statement declares that copy */
} Handler;

struct Stmt {
    StmtKind kind;
    Loc loc;
    union {
        Expr *expr;
        struct {
            StmtList statements;
            Loc end_loc;
        } block;
        struct {
            Local *local;
            Expr *value; /* a case label may jump past it only if it is EXPR_INDETERMINATE */
        } declaration;
        struct {
            Expr *condition;
            Stmt *if_true, *if_false; /* either may be NULL */
        } branch;
        struct {
            /* Declares the condition variable before each test; it lives until after `step`. A
             * block here does not introduce a scope. */
            Stmt *condition_declaration;
            Expr *condition; /* NULL is true */
            Stmt *body;
            Expr *step;
            bool is_do_while; /* do ... while */
        } loop;
        struct {
            Expr *value; /* of an integral or enumeration type */
            Stmt *body;
            StmtList cases;
        } selection;
        struct {
            Uint128 low, high; /* equal except in a GNU case range; extended as in EXPR_INTEGER */
            bool is_default;
        } label;
        struct {
            Stmt *body;
            VEC(Handler) handlers;
            bool is_function_try_block; /* it is a constructor's or destructor's function-try-block
                                         */
        } try_block;
    };
};

Stmt *stmt_new(Program *program, StmtKind kind, Loc loc);
Stmt *stmt_make_expression(Expr *expr);
Stmt *stmt_make_declaration(Local *local, Expr *value);
Stmt *stmt_make_return(Program *program, Expr *value, Loc loc);
Stmt *stmt_make_block(Program *program, StmtList statements, Loc loc);

#endif

/* statement.h: elaborating the statements of a function's body, [stmt.stmt].
 *
 * A statement is appended to the list that is open. One in error is reported and left out, and its
 * function ends up invalid. */
#ifndef FRONTEND_SEMA_STMT_STATEMENT_H
#define FRONTEND_SEMA_STMT_STATEMENT_H

#include "frontend/sema/decl/declare.h"
#include "frontend/sema/stmt/body.h"

/* Something that no jump may enter the scope of, [stmt.dcl]. */
typedef struct Barrier {
    const char *what;
    Loc loc;
    const struct Barrier *outer;
} Barrier;

/* The enclosing statements that `break`, `continue` and case labels refer to. */
typedef struct Targets {
    Stmt *selection;
    const Barrier *at_selection;
    bool can_break, can_continue;
} Targets;

/* A label, or a goto. */
typedef struct JumpEnd {
    const Name *label;
    Loc loc;
    const Barrier *barrier;
    bool is_address; /* GNU's &&label, which only needs the label to exist */
} JumpEnd;

/* Converts a condition to the full-expression that its statement tests; NULL on failure. */
typedef Expr *ConditionConverter(Sema *sema, Operand operand);

struct Body {
    const Type *declared_result; /* with its placeholder, if it has one */
    FunctionKind kind;
    Parser *parser; /* from which the statements are read; NULL for a template's dependent form */
    StmtList open;
    const Barrier *barrier;
    Targets targets;
    bool has_local_labels;
    Map labels;        /* Name to JumpEnd */
    Map assumed_reads; /* lambda/: each use of an enclosing function's constant, to its AssumedRead
                        */
    VEC(JumpEnd) gotos;
    TokenIndex try_start; /* of the innermost try block that is open, or 0 */
    /* While a condition is declared. A structured binding is tested before its `get`s are called,
     * and the result is stored in `condition_variable`, [stmt.pre]. */
    ConditionConverter *condition_converter;
    Entity *condition_variable;
    bool is_discarded;   /* [stmt.if]: a return here deduces nothing */
    bool forbids_return; /* [except.handle] */
    bool has_failed_return, has_plain_return, is_coroutine;
    bool is_in_handler;
    bool is_constexpr;   /* of a template's definition, which has no node to say so */
    const Type *promise; /* of a coroutine, once it is known */
};

/* body.c. Declares the parameters of a function's DECLARATOR as its local variables. */
bool declare_body_parameters(Sema *sema, const Syntax *declarator, ParameterList *params);

/* elaborate.c. Each works in `sema->env.body`. */

/* The TOKENS of a function's body, with any mem-initializers. NULL after a syntax error. */
Stmt *elaborate_body(Sema *sema, const Syntax *tokens);
/* Appends to the open list. */
void elaborate_statement(Sema *sema, const Syntax *statement);
void elaborate_block_items(Sema *sema, const Syntax *block);
/* The same, but returns the expression statement that ends the BLOCK, if one does. */
const Syntax *elaborate_all_but_result(Sema *sema, const Syntax *block);
/* A BLOCK in a scope of its own. */
Stmt *elaborate_block(Sema *sema, const Syntax *block, bool extends_parent);
/* With its initializer or its range. Never NULL. */
Entity *elaborate_local_declarator(Sema *sema, DeclGroupState *group, const Syntax *declarator);
/* In a template's definition, checks and declares a declarator that cannot be elaborated there.
 * Returns whether it was one. */
bool defer_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* Of the last token of a statement whose parts have all been read. */
Loc read_end_loc(Sema *sema, const Syntax *statement);
/* For coverage: a BODY or a branch of `if constexpr` has a typed tree. */
void mark_instantiated(Sema *sema, const Syntax *statement);

/* control.c */
void elaborate_if(Sema *sema, const Syntax *statement);
void elaborate_switch(Sema *sema, const Syntax *statement);
/* A WHILE or a FOR. */
void elaborate_loop(Sema *sema, const Syntax *statement);
void elaborate_do(Sema *sema, const Syntax *statement);

/* The list that was open before another. */
typedef struct OpenList {
    StmtList statements;
    const Barrier *barrier;
} OpenList;

OpenList statements_begin(Sema *sema);
/* Returns them as a block, which the caller emits. */
Stmt *statements_end(Sema *sema, OpenList outer, Loc loc, Loc end_loc);
/* The same, but a single statement that needs no scope is returned by itself. */
Stmt *statements_end_as_one(Sema *sema, OpenList outer, Loc loc, Loc end_loc);
void barrier_add(Sema *sema, const char *what, Loc loc);

/* Full-expressions; NULL on failure. */
Expr *build_condition(Sema *sema, Operand operand);
Expr *build_switch_value(Sema *sema, Operand operand);
Expr *build_consteval_condition(Sema *sema, Loc loc);

void emit_expression(Sema *sema, Operand operand);
void emit_assumption(Sema *sema, const Syntax *condition);
/* Emits a statement that fails with `message` if constant evaluation reaches it. */
void emit_not_constant(Sema *sema, const char *message, Loc loc);
void emit_if(Sema *sema, Expr *condition, Stmt *if_true, Stmt *if_false, Loc loc);
/* STMT_BREAK or STMT_CONTINUE. */
void emit_jump_statement(Sema *sema, StmtKind kind, Loc loc);
/* `value` may be NULL. */
void emit_return(Sema *sema, const Syntax *value, Loc loc);
/* Deduces void for a function with a placeholder and no return statement. */
void deduce_missing_result(Sema *sema, Loc loc);

/* These return the targets to restore once the body is read. */
Targets loop_begin(Sema *sema);
Targets switch_begin(Sema *sema, Operand value, Loc loc);
void switch_end(Sema *sema, Targets outer, Stmt *body);
/* With no `low`, the default label. `high` is for GNU's ranges. */
void emit_case(Sema *sema, const Syntax *low, const Syntax *high, Loc loc);
/* GNU's __label__: until the end of the current block, the name is another label. */
void declare_local_label(Sema *sema, const Name *label, TokenIndex at);
void define_label(Sema *sema, const Name *label, Loc loc);
void emit_goto(Sema *sema, const Name *label, Loc loc);
bool use_label_address(Sema *sema, const Name *label, Loc loc);
void check_gotos(Sema *sema);

/* [stmt.ranged]: declares the hidden variables in the open list, and fills in the loop's condition
 * and step. Gives the element, for the start of the body. */
Operand range_for_begin(Sema *sema, const Syntax *range, Stmt *loop);
/* The loop's own variable, from that `element`. */
Entity *declare_range_variable(Sema *sema, DeclGroupState *group, const Syntax *declarator,
                               Operand element);

/* Begins a handler's body with the declaration of its PARAMETER, which is NULL for `...`. */
Handler handler_begin(Sema *sema, const Syntax *parameter, const Stmt *try_statement, Loc loc);

#endif

/* toy.h: a compiler from a little language to C, with cxeval as its constant evaluator.
 *
 *     program:   (class | function | "const" NAME "=" expr ";")*
 *     class:     "class" NAME [":" CLASS] "{" ("var" NAME ";")* function* "}"
 *     function:  "fn" NAME "(" [NAME [":" CLASS] ("," ...)*] ")" ["requires" expr] "=" expr ";"
 *     expr:      "if" expr "then" expr "else" expr | expr ("<" | ">" | "+" | "-" | "*" | "/") expr
 *              | NUMBER | NAME | "this" | "input" | (FUNCTION | CLASS) "(" exprs ")"
 *              | expr "." METHOD "(" exprs ")" | "(" expr ")"
 *
 * Values are 64-bit integers or objects, and every method is virtual. The compiled program prints
 * main(), and `input` is its argument. parse.c makes the AST, lower.c hands it to cxeval as it is
 * needed, and emit.c writes C. */
#ifndef TOY_H
#define TOY_H

#include <cxeval/builder.h>

#include <stdbool.h>

enum { MAX_ITEMS = 8 }; /* parameters of a function, or fields of a class */

typedef struct Position {
    unsigned line, column;
} Position;

typedef enum DeclKind { CLASS, FIELD, FUNCTION, PARAMETER, CONSTANT } DeclKind;

typedef struct Decl {
    DeclKind kind;
    const char *name;
    Position at;
    struct Decl *next;             /* in the program, which lists every declaration */
    struct Decl *owner;            /* of a field, method or parameter */
    struct Decl *class;            /* a class's base; a parameter's class, or NULL for an integer */
    struct Decl *items[MAX_ITEMS]; /* the parameters; or the fields, inherited ones first */
    size_t item_count, index;
    struct Node *precondition, *body;
    union { /* what cxeval knows it as */
        const cx_type *record;
        const cx_member *field;
        cx_function *function;
        cx_global *global;
    };
} Decl;

typedef enum NodeKind { NUMBER, INPUT, NAME, THIS, OPERATOR, IF, CALL, NEW } NodeKind;

typedef struct Node {
    NodeKind kind;
    Position at;
    int64_t number; /* or the operator's character */
    Decl *decl;     /* what is named, called or made */
    Decl *class;    /* NULL for an integer */
    struct Node *object, *operands[MAX_ITEMS];
    size_t operand_count;
} Node;

typedef struct Program {
    const char *path;
    Decl *decls;
    cx_builder *builder;
    unsigned error_count;
} Program;

/* Exits at the first error. */
void parse(Program *program, const char *text);
/* In the scope, or in its bases. NULL is the global scope. */
Decl *find(const Program *program, const Decl *scope, const char *name);
bool derives(const Decl *class, const Decl *base);
void report_error(Program *program, Position at, const char *message, const char *name);

/* Declares everything to cxeval, and evaluates the constants. */
void lower_program(Program *program);
/* `function` is the one that the node is in. */
bool try_to_fold(Program *program, const Node *node, const Decl *function, int64_t *value);
void check_precondition(Program *program, const Node *call, const Decl *function);

void emit_program(Program *program);

#endif

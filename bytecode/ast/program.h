/* program.h: the owner of types and of the typed AST.
 *
 * Types, records, functions and globals live in `arena` until the program is released. Expressions,
 * statements and locals are made in `node_arena`, which is the same arena unless a host has pointed
 * it at one that it will release sooner. */
#ifndef BYTECODE_AST_PROGRAM_H
#define BYTECODE_AST_PROGRAM_H

#include "bytecode/ast/target.h"
#include "support/context.h"

typedef struct Type Type;
typedef struct Record Record;
typedef struct Field Field;
typedef struct Enum Enum;
typedef struct Function Function;
typedef struct Global Global;
typedef struct Local Local;
typedef struct Expr Expr;
typedef struct Stmt Stmt;

/* Opaque here. A front end ties its declarations and its dependent types to nodes through these. */
typedef struct Entity Entity;
typedef struct TemplateTerm TemplateTerm;

typedef VEC(Expr *) ExprList;
typedef VEC(Stmt *) StmtList;
typedef VEC(const Type *) TypeList;

typedef enum StandardException {
    THROW_BAD_CAST,
    THROW_BAD_TYPEID,
    THROW_BAD_ARRAY_NEW_LENGTH
} StandardException;

/* Callbacks that supply the lazily built parts of a declaration. Each may build nodes and start
 * evaluations. A front end embeds this as the first member of its own state. Any member may be
 * NULL. */
typedef struct Supplier Supplier;
struct Supplier {
    /* Sets function->body if a definition is available. Retried at each call until it is. */
    void (*define_function)(Supplier *self, Function *function, Loc use);
    /* Likewise for global->initializer; it may also run the initialization. */
    void (*define_global)(Supplier *self, Global *global, Loc use);
    /* Returns the unique std::type_info object of `type`. */
    Global *(*type_info)(Supplier *self, const Type *type);
    /* Returns a prvalue of the standard exception `which`, or NULL if it is unavailable, as before
     * C++26. The tree is not retained. */
    Expr *(*standard_exception)(Supplier *self, StandardException which, Loc use);
    /* Returns a void expression that formats the object at EXPR_THIS, or NULL to print it member by
     * member. */
    Expr *(*show_object)(Supplier *self, const Type *type);
    /* Writes a declaration's full name, with scopes and template arguments. */
    void (*print_entity)(StringBuffer *text, const Entity *entity);
    void (*print_term)(StringBuffer *text, const TemplateTerm *term);
};

/* The supplier of a declaration and its front-end or host data. Any member may be NULL. */
typedef struct Origin {
    Supplier *supplier;
    Entity *entity;
    void *host_data;
} Origin;

typedef struct Program {
    Context *context;
    Target target;
    Arena arena;
    Arena *node_arena;
    const Type *basics[BASIC_COUNT];
    HashSet types;
    Supplier *exception_supplier; /* asked for the standard exceptions; may be NULL */
    bool is_observed;             /* see observation_point.h; set before compiling */
} Program;

/* `program` must not move afterwards. */
void program_init(Program *program, Context *context, const Target *target);

#endif

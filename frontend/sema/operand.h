/* operand.h: an elaborated expression, before its context has converted it.
 *
 * Operands are never dependent: see syntax_is_dependent. They are passed by value. */
#ifndef FRONTEND_SEMA_OPERAND_H
#define FRONTEND_SEMA_OPERAND_H

#include "frontend/sema/name/lookup.h"

typedef enum OperandKind {
    OPERAND_ERROR,
    OPERAND_VALUE,     /* expr, type */
    OPERAND_FUNCTIONS, /* functions: any name of functions, even of one, until it is called or
                          converted, or goes through operand_resolve */
    OPERAND_LIST,      /* list: a braced-init-list */
    OPERAND_DATA,      /* embedded: in a list alone, the bytes of an #embed */
    OPERAND_BOUND,     /* bound: a callee that can only be called */
} OperandKind;

typedef enum Category { PRVALUE, LVALUE, XVALUE } Category;

typedef struct Operand Operand;
typedef VEC(Operand) OperandList;

struct Operand {
    OperandKind kind : 8;
    Category category : 8;
    bool is_null_constant : 1; /* a literal 0 or __null (in C, any null pointer constant) */
    bool is_string_literal : 1;
    bool is_parenthesized : 1;
    Loc loc;
    const Type *type; /* never a reference; a class prvalue keeps its qualifiers */
    Expr *expr;
    union {
        struct {
            Entity *named; /* if it is an id-expression or member access, in parentheses or not */
            const Field *bit_field;
        };
        const struct FunctionSet *functions;
        const struct BracedList *list;
        const Embedded *embedded;
        const struct BoundCallee *bound;
    };
};

typedef struct FunctionSet {
    LookupResult found; /* may be empty, when only argument-dependent lookup can succeed */
    const Name *name;
    ScopedSyntax
        name_syntax;   /* the NAME, for its template arguments; NULL syntax if there is none */
    Operand object;    /* of a member access, or the implied *this; else OPERAND_ERROR */
    bool is_qualified; /* so no virtual dispatch */
    bool requires_adl;
    bool is_address; /* under & */
} FunctionSet;

typedef struct BracedList {
    OperandList elements;
    const ScopedSyntax *designators; /* NULL, or for each element its DESIGNATED or NULL syntax */
    Loc end_loc;
} BracedList;

/* (object.*pointer), or object.~T. */
typedef struct BoundCallee {
    Expr *object;
    Expr *member_pointer; /* NULL for a destructor */
    bool is_virtual;
} BoundCallee;

static inline Operand operand_error(void) { return (Operand){.kind = OPERAND_ERROR}; }
static inline bool operand_failed(Operand operand) { return operand.kind == OPERAND_ERROR; }

/* NULL gives an error. */
static inline Operand make_operand(Expr *expr, Category category) {
    if (!expr) return operand_error();
    return (Operand){OPERAND_VALUE, category, .loc = expr->loc, .type = expr->type, .expr = expr};
}

/* The category of a call or cast whose declared type is `type`. */
static inline Category get_result_category(const Type *type) {
    if (!type_is_reference(type)) return PRVALUE;
    bool is_lvalue = type->kind == TYPE_LVALUE_REFERENCE || type->pointee->kind == TYPE_FUNCTION;
    return is_lvalue ? LVALUE : XVALUE;
}

/* The result of a call that returns `type`, as std::declval gives; for unevaluated checks. */
static inline Operand make_declval_operand(const Type *type, Loc loc) {
    Category category = get_result_category(type);
    const Type *value = type_without_reference(type);
    if (category == PRVALUE && type_is_scalar(value)) value = value->unqualified;
    return make_operand(expr_new(EXPR_FAIL, value, category != PRVALUE, loc), category);
}

#endif

/* internal.h: what the files of this directory share: one entry for each form of expression.
 *
 * An elaborate_* takes the syntax of its form; a build_builtin_* takes operands for which overload
 * resolution has chosen the built-in operator. All pass an error through. */
#ifndef FRONTEND_SEMA_EXPR_INTERNAL_H
#define FRONTEND_SEMA_EXPR_INTERNAL_H

#include "frontend/sema/bind/check.h"
#include "frontend/sema/bind/dependence.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/function_name.h"

#include "frontend/sema/expr/messages.def"

/* A call of a function that may yet turn out to be immediate. */
typedef struct PendingCall {
    Expr *call;
    Entity *callee, *caller;
} PendingCall;

typedef struct ExpressionState {
    Map parameter_placeholders; /* maps a parameter with no node to a Local of unknown value */
    Map function_names;         /* maps a function to its FunctionNames */
    Map categories;             /* maps a comparison category's class to its constants */
    Map type_infos;             /* maps a type to its Global */
    /* The object expressions that the parser has classified in a chain a.f<1>().g<2>()..., so that
     * each query elaborates only the last access. Valid only under `probe_trap`. */
    Map probed_objects;
    const SfinaeTrap *probe_trap;
    bool has_named_immediate, has_escalated;
    VEC(PendingCall) pending_calls;
} ExpressionState;

ExpressionState *get_expression_state(Sema *sema);

static inline Operand report_invalid_expression(Sema *sema, Loc loc,
                                                const PartialDiagnostic *partial) {
    sema_error(sema, loc, partial);
    return operand_error();
}
static inline Operand make_prvalue(Expr *expr) { return make_operand(expr, PRVALUE); }
static inline bool operand_has_kind(Operand operand, TypeKind kind) {
    return operand.kind == OPERAND_VALUE && operand.type->kind == kind;
}
static inline bool operand_is_vector(Operand operand) {
    return operand.kind == OPERAND_VALUE && type_is_vector(operand.type);
}
/* What counts as an integer once promoted. */
static inline bool type_is_integer_like(const Type *type) {
    return type_is_integral(type) || (type->kind == TYPE_ENUM && !type->enumeration->is_scoped);
}
static inline bool type_is_number(const Type *type) {
    return type_is_integer_like(type) || type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX;
}
/* `expr` as the result of a call or cast whose declared type is `type`. */
Operand make_result_operand(Expr *expr, const Type *type, Loc loc);
/* `expr`, which evaluation never reaches: it fails first, with `why`. */
Expr *make_non_constant(Sema *sema, Expr *expr, const char *why);
/* An unnamed variable for an EXPR_LET of `value`: a reference if that is a glvalue. */
Local *declare_operand_local(Sema *sema, const Expr *value);
OperandList copy_operands(Sema *sema, const Operand *operands, uint32_t count);
Operand make_overload_set_operand(Sema *sema, FunctionSet set, Loc loc);

/* expression.c */
Operand require_result_object(Sema *sema, Operand operand);

/* literal.c */
Operand elaborate_literal(Sema *sema, const Syntax *literal);

/* name.c */
typedef enum NameUse { NAME_AS_VALUE, NAME_AS_CALLEE, NAME_UNDER_ADDRESS } NameUse;
Operand elaborate_name(Sema *sema, const Syntax *name, NameUse use);
/* What a found name that is neither a field nor a function means. */
Operand refer_to_static(Sema *sema, const Syntax *name, Entity *entity, Loc loc);

/* member.c */
Operand elaborate_member(Sema *sema, const Syntax *member);
Operand access_found_field(Sema *sema, Operand object, const LookupResult *found, Loc loc);
Operand build_builtin_member_pointer_access(Sema *sema, TokenKind op, Operand left, Operand right,
                                            Loc loc);

/* call.c */
Operand elaborate_call(Sema *sema, const Syntax *call);

/* operator.c */
Operand elaborate_prefix(Sema *sema, const Syntax *prefix);
Operand elaborate_postfix(Sema *sema, const Syntax *postfix);
Operand elaborate_binary(Sema *sema, const Syntax *binary);
Operand elaborate_subscript(Sema *sema, const Syntax *subscript);

/* unary.c */
Operand report_invalid_operand(Sema *sema, TokenKind op, Operand operand, Loc loc);
Operand build_builtin_prefix(Sema *sema, TokenKind op, Operand operand, Loc loc);
Operand build_builtin_dereference(Sema *sema, Operand pointer, Loc loc);

/* binary.c */
Operator get_token_operator(TokenKind op);
static inline bool needs_integers(Operator op) { return op >= OP_REMAINDER && op <= OP_XOR; }
Operand report_invalid_operands(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc);
bool check_pointer_arithmetic(Sema *sema, const Type *pointer, Loc loc);
/* The usual arithmetic conversions of two numbers. */
bool convert_to_common(Sema *sema, Operand *left, Operand *right);
/* To the composite pointer type of two prvalues. Reports nothing if there is none. */
bool convert_to_composite(Sema *sema, Operand *left, Operand *right);
/* The arithmetic, shift, bitwise and comparison operators, also for their compound forms. */
Operand build_builtin_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc);
Operand build_builtin_subscript(Sema *sema, Operand left, Operand right, Loc loc);

/* three_way.c */
Operand build_builtin_three_way(Sema *sema, Operand left, Operand right, Loc loc);

/* complex.c: on promoted prvalues, of which at least one is complex. */
Operand complex_build_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc);
Operand complex_build_unary(Sema *sema, TokenKind op, Operand operand, Loc loc);
Operand complex_build_part(Sema *sema, TokenKind op, Operand operand, Loc loc);
Expr *complex_make(Sema *sema, Expr *real, Expr *imaginary, Loc loc);

/* vector.c: on resolved operands, of which at least one is a GNU vector. */
Operand vector_build_binary(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc);
/* `operand` as a prvalue of the type of `vector`. A number is repeated. */
Operand vector_convert_operand(Sema *sema, TokenKind op, Operand vector, Operand operand, Loc loc);
Operand vector_build_unary(Sema *sema, TokenKind op, Operand operand, Loc loc);
Operand vector_select(Sema *sema, Operand mask, Operand if_true, Operand if_false, Loc loc);
Expr *vector_convert(Sema *sema, Operand operand, const Type *type, Loc loc);
Operand vector_shuffle(Sema *sema, OperandList args, Loc loc);

/* assignment.c */
Operand build_builtin_assignment(Sema *sema, TokenKind op, Operand left, Operand right, Loc loc);
Operand build_builtin_increment(Sema *sema, ExprKind kind, TokenKind op, Operand operand, Loc loc);

/* conditional.c */
Operand elaborate_conditional(Sema *sema, const Syntax *conditional);

/* cast.c */
Operand elaborate_cast(Sema *sema, const Syntax *cast);
Operand elaborate_construct(Sema *sema, const Syntax *construct);
Operand build_c_style_cast(Sema *sema, const Type *type, Operand operand, Loc loc);

/* query.c, type_id.c */
Operand elaborate_query(Sema *sema, const Syntax *query);
Operand elaborate_offsetof(Sema *sema, const Syntax *syntax);
/* The type or unevaluated expression that is the operand of sizeof, alignof or typeid. Its type is
 * NULL after an error. */
Operand elaborate_queried(Sema *sema, const Syntax *syntax);
Operand elaborate_typeid(Sema *sema, const Syntax *query);

/* allocation.c, exception.c, generic.c */
Operand elaborate_new(Sema *sema, const Syntax *syntax);
Operand elaborate_delete(Sema *sema, const Syntax *syntax);
Operand elaborate_throw(Sema *sema, const Syntax *syntax);
Operand elaborate_generic(Sema *sema, const Syntax *syntax);

#endif

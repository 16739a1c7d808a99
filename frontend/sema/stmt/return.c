/* return.c: return statements, [stmt.return], and the result types they deduce, [dcl.spec.auto]. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"

#include "frontend/sema/stmt/messages.def"

static const Type *replace_result_type(const Type *function_type, const Type *result) {
    Signature signature = *function_type->signature;
    signature.result = result;
    return type_get_function(&signature);
}

static const Type *deduce_result(Sema *sema, Operand value, Loc loc) {
    if (value.kind == OPERAND_LIST)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_return_list_deduced)), NULL;
    Entity *function = sema->env.function;
    const Type *result = deduce_placeholder(sema, sema->env.body->declared_result,
                                            make_initializer(sema, INIT_COPY, value), NULL);
    const Type *earlier = function->type->signature->result;
    if (!result || result == earlier) return result;
    if (!type_has_placeholder(earlier))
        return sema_error(
                   sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_returns_differ, arg_type(result), arg_type(earlier))),
               NULL;
    if (type_is_object(result) && !type_require_object(sema, result, loc)) return NULL;
    Function *node = function->callable->node;
    function->type = replace_result_type(function->type, result);
    node->type = replace_result_type(node->type, result);
    return result;
}

static Operand make_void_operand(Sema *sema, Loc loc) {
    return make_operand(expr_make_zero(sema_get_basic_type(sema, BASIC_VOID), loc), PRVALUE);
}

void deduce_missing_result(Sema *sema, Loc loc) {
    if (type_has_placeholder(sema->env.function->type->signature->result) &&
        !sema->env.body->has_failed_return)
        deduce_result(sema, make_void_operand(sema, loc), loc);
}

static Expr *convert_returned_value(Sema *sema, const Type *result, Operand value, Loc loc) {
    Entity *function = sema->env.function;
    if (result->kind == TYPE_VOID) {
        FunctionKind kind = sema->env.body->kind;
        if (value.kind == OPERAND_VALUE && value.type->kind == TYPE_VOID &&
            kind != FUNCTION_CONSTRUCTOR && kind != FUNCTION_DESTRUCTOR)
            return value.expr;
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_return_has_value, arg_entity(function))),
               NULL;
    }
    Expr *expr = initialize_by_copy(sema, result, value);
    if (expr && type_is_reference(result) && sema->language.year >= 2026 && !function->is_system &&
        expr_is_in_temporary(expr))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_returns_temporary, arg_entity(function))),
               NULL;
    bool is_destructible =
        !expr || result->kind != TYPE_RECORD || require_destructible(sema, result, loc);
    return is_destructible ? expr : NULL;
}

/* In a template's definition, where the return type is dependent or not deduced yet. A scalar that
 * is returned by value is only read. */
static void check_returned_value(Sema *sema, const Syntax *written) {
    const Type *result = sema->env.body->declared_result;
    bool is_plain_auto = result->kind == TYPE_TERM && result->term->kind == TERM_PLACEHOLDER &&
                         result->term->tag == TOKEN_AUTO;
    if (!written || !is_plain_auto) {
        check_unconverted(sema, written);
        return;
    }
    Operand value = elaborate_expression(sema, written);
    if (value.kind != OPERAND_VALUE) return;
    finish_full_expression(sema, type_is_scalar(value.type) ? operand_to_prvalue(sema, value).expr
                                                            : value.expr);
}

static bool build_return(Sema *sema, const Syntax *written, Loc loc) {
    Body *body = sema->env.body;
    if (body->is_coroutine) return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_coroutine));
    body->has_plain_return = true;
    if (body->forbids_return)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_return_in_handler));
    if (sema->env.definition_check && body->declared_result->has_term) {
        check_returned_value(sema, written);
        return true;
    }
    Operand value = written ? elaborate_expression(sema, written) : make_void_operand(sema, loc);
    if (operand_failed(value)) return false;
    if (!sema->language.is_c) value = operand_move_implicitly(sema, value);
    const Type *result = body->declared_result;
    if (type_has_placeholder(result)) {
        if (body->is_discarded) return true;
        result = deduce_result(sema, value, loc);
        if (!result) return false;
    }
    if (!written && result->kind != TYPE_VOID)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_return_needs_value, arg_entity(sema->env.function),
                                             arg_type(result)));
    Expr *expr =
        written ? finish_full_expression(sema, convert_returned_value(sema, result, value, loc))
                : NULL;
    if (written && !expr) return false;
    body_emit(sema, stmt_make_return(sema->program, expr, loc));
    return true;
}

void emit_return(Sema *sema, const Syntax *value, Loc loc) {
    if (!build_return(sema, value, loc)) sema->env.body->has_failed_return = true;
}

/* exception.c: throw-expressions, [expr.throw], and which expressions may throw, [except.spec]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/stmt/statement.h"

/* Records a non-virtual what() for the evaluator, which finds a virtual one by itself. */
static void record_what_function(Sema *sema, const Type *thrown, Loc loc) {
    if (thrown->kind != TYPE_RECORD || thrown->record->what_function || sema->language.year < 2026)
        return;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = lookup_in(sema, get_class_entity(thrown), sema_intern_name(sema, "what"),
                                   ANYWHERE, LOOKUP_ANY, loc);
    const Entity *what = found.matches.count == 1 ? lookup_get_entity(&found) : NULL;
    if (!sfinae_trap_end(sema, &trap) || !what || what->kind != ENTITY_FUNCTION) return;
    Function *node = what->callable->node;
    if (!node || node->kind != FUNCTION_METHOD || node->is_virtual) return;
    const Signature *signature = what->type->signature;
    if (!signature->param_count && signature->result->kind == TYPE_POINTER &&
        signature->result->pointee->basic == BASIC_CHAR)
        thrown->record->what_function = node;
}

/* [except.throw] */
static Expr *build_exception_object(Sema *sema, Operand operand, Loc loc) {
    operand = operand_resolve(sema, operand);
    /* A handler could still use a variable from outside its try block, [expr.prim.id.unqual]. */
    if (operand.kind == OPERAND_VALUE && operand.named && sema->env.body &&
        operand.named->at > sema->env.body->try_start)
        operand = operand_move_implicitly(sema, operand);
    if (operand_failed(operand)) return NULL;
    const Type *type = type_decay(operand.type);
    if (type_is_variably_modified(type))
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_variably_modified_operand,
                                                            arg_string("throw"), arg_type(type)))
            .expr;
    if (type->kind == TYPE_POINTER && type_is_object(type->pointee) &&
        !type_require_complete(sema, type->pointee, loc))
        return NULL;
    if (!type_require_object(sema, type, loc) || !require_destructible(sema, type, loc))
        return NULL;
    record_what_function(sema, type, loc);
    return initialize_by_copy(sema, type, operand);
}

Operand elaborate_throw(Sema *sema, const Syntax *syntax) {
    Expr *expr =
        expr_new(EXPR_THROW, sema_get_basic_type(sema, BASIC_VOID), false, sema_loc(sema, syntax));
    expr->throw_.is_allowed = sema->language.year >= 2026;
    if (!syntax->operand) return make_prvalue(expr);
    expr->throw_.operand =
        build_exception_object(sema, elaborate_expression(sema, syntax->operand), expr->loc);
    return expr->throw_.operand ? make_prvalue(expr) : operand_error();
}

static bool function_may_throw(Sema *sema, const Function *function, Loc loc) {
    Entity *entity = function->origin.entity;
    return !(entity ? function_is_noexcept(sema, entity, loc)
                    : function->type->signature->is_noexcept);
}

static bool destruction_may_throw(Sema *sema, const Type *type, Loc loc) {
    type = type_get_innermost_element(type);
    return type->kind == TYPE_RECORD && type->record->is_complete &&
           !function_is_noexcept(sema, class_get_destructor(sema, type), loc);
}

/* A prvalue that initializes no named object is destroyed by the full-expression. */
static bool temporary_may_throw(Sema *sema, const Expr *expr) {
    return !expr->is_glvalue && destruction_may_throw(sema, expr->type, expr->loc);
}

static bool parameters_may_throw(Sema *sema, ExprList args) {
    for (uint32_t i = 0; i < args.count; ++i)
        if (temporary_may_throw(sema, args.items[i])) return true;
    return false;
}

static bool callee_may_throw(Sema *sema, const Expr *callee) {
    if (callee->kind == EXPR_FUNCTION)
        return function_may_throw(sema, callee->function, callee->loc);
    return !(callee->type->kind == TYPE_FUNCTION ? callee->type : callee->type->pointee)
                ->signature->is_noexcept;
}

static bool operation_may_throw(Sema *sema, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_THROW:
    case EXPR_STATEMENTS: return true;
    case EXPR_CALL:
        return callee_may_throw(sema, expr->call.callee) ||
               parameters_may_throw(sema, expr->call.args);
    case EXPR_CONSTRUCT:
        return function_may_throw(sema, expr->construct.constructor, expr->loc) ||
               parameters_may_throw(sema, expr->construct.args);
    case EXPR_TEMPORARY: return destruction_may_throw(sema, expr->type, expr->loc);
    case EXPR_COMMA: return temporary_may_throw(sema, expr->binary.left);
    case EXPR_DESTROY: return destruction_may_throw(sema, expr->destroy.operand->type, expr->loc);
    case EXPR_DELETE:
        return destruction_may_throw(sema, expr->destroy.operand->type->pointee, expr->loc);
    case EXPR_NEW: return !expr->allocation.placement && !expr->allocation.is_nothrow;
    case EXPR_TYPEID: return expr->type_id.operand->kind == EXPR_DEREF;
    case EXPR_CAST:
        if (expr->cast.kind == CAST_TO_VOID) return temporary_may_throw(sema, expr->cast.operand);
        return expr->cast.kind == CAST_DYNAMIC && expr->is_glvalue;
    default: return false;
    }
}

static bool find_throw(Sema *sema, Expr *expr, void *state) {
    bool *may_throw = state;
    *may_throw = *may_throw || operation_may_throw(sema, expr);
    return !*may_throw;
}

bool expr_may_throw(Sema *sema, const Expr *expr) {
    bool may_throw = temporary_may_throw(sema, expr);
    visit_tree(sema, expr, find_throw, &may_throw);
    return may_throw;
}

/* call.c: function calls, [expr.call]. Choosing the function is overload.h's job. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/expr/builtin_call.h"
#include "frontend/sema/expr/exception_support.h"
#include "frontend/sema/expr/internal.h"

static Operand call_bound(Sema *sema, const BoundCallee *bound, OperandList args, Loc loc) {
    if (!bound->member_pointer) {
        if (args.count)
            return report_invalid_expression(sema, loc,
                                             PARTIAL_DIAGNOSTIC(msg_destructor_arguments));
        Expr *destruction =
            expr_new(EXPR_DESTROY, sema_get_basic_type(sema, BASIC_VOID), false, loc);
        destruction->destroy.operand = bound->object;
        destruction->is_virtual = bound->is_virtual;
        return make_prvalue(destruction);
    }
    const Type *type = bound->member_pointer->type->pointee;
    ExprList converted = {0};
    if (!convert_arguments(sema, type, args, loc, &converted)) return operand_error();
    return make_result_operand(expr_make_call(bound->object, bound->member_pointer, converted, loc),
                               type->signature->result, loc);
}

/* Some functions, as those of <cmath>, are declared by the library and defined by the
 * implementation. */
static void supply_library_body(Sema *sema, Operand result) {
    if (operand_failed(result) || result.expr->kind != EXPR_CALL || sema->language.is_c) return;
    const Expr *callee = result.expr->call.callee;
    if (callee->kind != EXPR_FUNCTION || callee->function->body) return;
    Entity *entity = callee->function->origin.entity;
    if (!entity || entity->callable->body != BODY_ABSENT) return;
    if (entity->is_extern_c && entity->is_system)
        builtin_define_library_function(callee->function);
    else
        define_if_rethrow_exception(sema, entity);
}

static bool names_global_builtin(const Syntax *name) {
    return name->kind == SYNTAX_NAME && name->id.qualifier && name->name &&
           name->id.qualifier->kind == SYNTAX_GLOBAL && is_builtin_function(name->name->text);
}

static Operand convert_to_transparent_union(Sema *sema, const Type *type, Operand argument) {
    for (uint32_t i = 0; i < type->record->fields.count; ++i) {
        const Type *member = type->record->fields.items[i]->type;
        if (can_convert_implicitly(sema, argument, member))
            return build_c_style_cast(
                sema, type, make_prvalue(initialize_by_copy(sema, member, argument)), argument.loc);
    }
    return argument;
}

static void fill_transparent_unions(Sema *sema, Operand callee, OperandList args) {
    const Type *type = callee.kind == OPERAND_FUNCTIONS
                           ? lookup_get_entity(&callee.functions->found)->type
                           : callee.type;
    if (type && type->kind == TYPE_POINTER) type = type->pointee;
    for (uint32_t i = 0;
         type && type->kind == TYPE_FUNCTION && i < args.count && i < type->signature->param_count;
         ++i) {
        const Type *param = type->signature->params[i];
        if (param->kind == TYPE_RECORD && get_class(param)->is_transparent)
            args.items[i] = convert_to_transparent_union(sema, param, args.items[i]);
    }
}

static bool is_undeclared(Operand callee) {
    return callee.kind == OPERAND_FUNCTIONS && callee.functions->found.kind == LOOKUP_NOT_FOUND;
}

/* Whether any argument may have associated entities, [basic.lookup.argdep]. */
static bool may_have_associated_entities(OperandList args) {
    for (uint32_t i = 0; i < args.count; ++i)
        if (args.items[i].kind != OPERAND_VALUE ||
            args.items[i].type->unqualified->basic == BASIC_NONE)
            return true;
    return false;
}

Operand elaborate_call(Sema *sema, const Syntax *call) {
    const Syntax *written = call->pair.left;
    if (names_global_builtin(written)) return elaborate_builtin_call(sema, call);
    Operand callee = written->kind == SYNTAX_NAME ? elaborate_name(sema, written, NAME_AS_CALLEE)
                                                  : elaborate_expression(sema, written);
    if (is_undeclared(callee) && written->name && is_builtin_function(written->name->text))
        return elaborate_builtin_call(sema, call);
    if (is_undeclared(callee) && report_unsupported_name(sema, written)) return operand_error();
    if (is_undeclared(callee) && has_implicit_int(sema->language))
        callee = declare_c_function_implicitly(sema, written)
                     ? elaborate_name(sema, written, NAME_AS_CALLEE)
                     : operand_error();
    if (operand_failed(callee) && sema_stops_at_failure(sema)) return callee;
    OperandList args = {0};
    if (!elaborate_arguments(sema, call->pair.right, &args) || operand_failed(callee))
        return operand_error();
    if (is_undeclared(callee) && (sema->language.is_c || !may_have_associated_entities(args))) {
        report_undeclared(sema, written, NULL);
        return operand_error();
    }
    if (sema->language.is_c) fill_transparent_unions(sema, callee, args);
    bool is_named = callee.kind == OPERAND_FUNCTIONS || callee.kind == OPERAND_BOUND;
    CallSite site = {is_named ? callee.loc : sema_loc(sema, call), call->at,
                     is_type_dependent(sema, call)};
    if (callee.kind == OPERAND_BOUND) return call_bound(sema, callee.bound, args, site.loc);
    TokenIndex outer_point = enter_call_site(sema, site);
    Operand result = call_operand(sema, callee, args, site);
    sema->env.point = outer_point;
    supply_library_body(sema, result);
    return result;
}

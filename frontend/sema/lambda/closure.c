#include "frontend/sema/lambda/closure.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/template.h"

static bool is_generic(const Lambda *lambda) {
    return lambda->syntax->lambda.call->kind == SYNTAX_TEMPLATE;
}

const Syntax *lambda_get_declaration(const Lambda *lambda) {
    return syntax_get_call_declaration(lambda->syntax);
}

bool lambda_has_capture_clause(const Lambda *lambda) {
    return lambda_has_default(lambda) || lambda->syntax->lambda.captures;
}

static bool may_have_default(const Scope *scope) {
    for (; scope; scope = scope->parent)
        if (scope->kind == SCOPE_FUNCTION) return true;
    return false;
}

static bool check_introducer(Sema *sema, const Lambda *lambda) {
    Loc loc = sema_loc(sema, lambda->syntax);
    if (lambda_has_capture_clause(lambda) &&
        (lambda_get_declaration(lambda)->typed.specifiers->flags & SYN_STATIC))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_static_lambda_captures));
    if (lambda_has_default(lambda) && !may_have_default(lambda->scope))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_default_outside_function));
    return true;
}

static bool check_names_are_not_captured(Sema *sema, const Lambda *lambda,
                                         const Syntax *parameters) {
    FOR_SYNTAX (parameter, parameters)
        FOR_SYNTAX (capture, lambda->syntax->lambda.captures)
            if (capture->name && capture->name == parameter->name && !name_is(capture->name, "_"))
                return sema_error(
                    sema, sema_loc(sema, parameter),
                    PARTIAL_DIAGNOSTIC(msg_parameter_is_captured, arg_name(capture->name)));
    return true;
}

static bool check_parameter_names(Sema *sema, const Lambda *lambda) {
    const Syntax *function = syntax_get_function(lambda_get_declaration(lambda)->typed.declarator);
    return check_names_are_not_captured(sema, lambda, function->function.parameters) &&
           (!is_generic(lambda) || check_names_are_not_captured(
                                       sema, lambda, lambda->syntax->lambda.call->head.parameters));
}

Scope *lambda_get_capture_scope(const Lambda *lambda) { return lambda->scope; }

static bool declare_call_template(Sema *sema, Lambda *lambda) {
    lambda->call = template_declare(sema, lambda->syntax->lambda.call);
    Entity *pattern = lambda->call ? template_get_function_pattern(sema, lambda->call) : NULL;
    if (!pattern || pattern->is_invalid) return sema_fail(sema);
    pattern->callable->lambda = lambda;
    return true;
}

static bool declare_call_function(Sema *sema, Lambda *lambda) {
    const Syntax *declaration = lambda_get_declaration(lambda);
    Entity *call = entity_new(sema, ENTITY_FUNCTION, sema->names.call, lambda->syntax->at);
    call->callable->lambda = lambda;
    if (!function_elaborate(sema, call, declaration->typed.specifiers,
                            declaration->typed.declarator))
        return false;
    scope_bind(sema, lambda->closure->members, call->name, call)->visible_from = ANYWHERE;
    lambda->call = call;
    return true;
}

static bool declare_members(Sema *sema, Lambda *lambda) {
    sema->env.scope = lambda->closure->members;
    bool is_declared = is_generic(lambda) ? declare_call_template(sema, lambda)
                                          : declare_call_function(sema, lambda);
    sema->env.scope = lambda->scope;
    return is_declared;
}

/* The body is no part of the immediate context, [temp.deduct.general]: its errors are hard. */
static bool find_implicit_captures(Sema *sema, Lambda *lambda) {
    if (is_generic(lambda)) {
        bind_generic_lambda(sema, lambda);
        return true;
    }
    function_require_body(sema, lambda->call, NO_LOC);
    return !lambda->call->callable->node->is_invalid || sema_fail(sema);
}

static Entity *define_closure(Sema *sema, const Syntax *syntax) {
    Lambda *lambda = ARENA_NEW(sema->arena, Lambda);
    Scope *outer = sema->env.scope;
    *lambda = (Lambda){.syntax = syntax, .enclosing = sema->env.function};
    lambda->scope = scope_push(sema, SCOPE_BLOCK, NULL);
    Entity *closure = lambda->closure = class_new(sema, NULL, TOKEN_CLASS, syntax->at);
    closure->class_->lambda = lambda;
    closure->class_->state = CLASS_BEING_DEFINED;
    closure->class_->current_access = ACCESS_PUBLIC;

    sema->env.scope = outer;
    bool is_valid = check_introducer(sema, lambda) && check_parameter_names(sema, lambda) &&
                    capture_explicitly(sema, lambda) && declare_members(sema, lambda) &&
                    find_implicit_captures(sema, lambda);
    if (is_valid && !lambda_has_capture_clause(lambda)) declare_pointer_conversion(sema, lambda);
    class_complete(sema, closure);
    closure->is_invalid |= !is_valid;
    sema->env.scope = outer;
    return closure;
}

Operand elaborate_lambda(Sema *sema, const Syntax *lambda) {
    Entity *closure = sema_find_memo(sema, lambda->at);
    if (!closure) {
        closure = define_closure(sema, lambda);
        /* The parser classifies member accesses under a trap; memoizing that failure would hide the
         * error. */
        if (!closure->is_invalid || closure->class_->lambda->call)
            sema_add_memo(sema, lambda->at, closure);
    }
    if (closure->is_invalid) return sema_fail(sema), operand_error();
    Expr *object = expr_new(EXPR_AGGREGATE, closure->type, false, sema_loc(sema, lambda));
    object->aggregate.elements = closure->class_->lambda->values;
    return make_operand(object, PRVALUE);
}

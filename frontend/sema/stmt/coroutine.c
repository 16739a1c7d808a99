#include "frontend/sema/stmt/coroutine.h"

#include "frontend/sema/bind/check.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/stmt/coroutine_frame.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

#include "frontend/sema/stmt/messages.def"

static const Type *apply_std_template(Sema *sema, const char *name, TermList arguments, Loc loc) {
    Entity *entity = lookup_std(sema, name);
    if (entity && entity_is_template(entity, TEMPLATE_CLASS))
        return template_apply(sema, entity, arguments, loc);
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_coroutine_library, arg_string(name))),
           NULL;
}

static const Type *get_coroutine_traits(Sema *sema, const Function *node, Loc loc) {
    const Signature *signature = node->type->signature;
    TermList arguments = {0};
    vec_push(sema->arena, &arguments, term_make_type(sema, signature->result));
    if (node->kind == FUNCTION_METHOD) {
        const Type *object = type_add_qualifiers(node->owner->type, signature->this_qualifiers);
        object = (signature->ref == REF_RVALUE ? type_get_rvalue_reference
                                               : type_get_lvalue_reference)(object);
        vec_push(sema->arena, &arguments, term_make_type(sema, object));
    }
    for (uint32_t i = 0; i < signature->param_count; ++i)
        vec_push(sema->arena, &arguments, term_make_type(sema, signature->params[i]));
    return apply_std_template(sema, "coroutine_traits", arguments, loc);
}

static Entity *find_member(Sema *sema, const Type *class_type, const char *name, Loc loc) {
    LookupResult found = lookup_in(sema, get_class_entity(class_type), sema_intern_name(sema, name),
                                   ANYWHERE, LOOKUP_ANY, loc);
    return lookup_get_entity(&found);
}

static bool may_be_coroutine(const Sema *sema, const Entity *function) {
    const Body *body = sema->env.body;
    const Function *node = function->callable->node;
    return body->kind != FUNCTION_CONSTRUCTOR && body->kind != FUNCTION_DESTRUCTOR &&
           !body->has_plain_return && !body->is_constexpr && !node->type->signature->is_variadic &&
           (sema->env.definition_check ||
            (!type_has_placeholder(body->declared_result) &&
             (!node->is_constexpr || function->callable->lambda) &&
             !(function->parent == sema->global_namespace && name_is(function->name, "main"))));
}

bool check_coroutine_keyword(Sema *sema, TokenKind op, Loc loc) {
    Body *body = sema->env.body;
    const Message *error = NULL;
    if (sema->env.evaluation == EVALUATION_UNEVALUATED)
        error = &msg_unevaluated_suspension;
    else if (!body || !may_be_coroutine(sema, sema->env.function))
        error = &msg_not_a_coroutine;
    else if (body->is_in_handler && op != TOKEN_CO_RETURN)
        error = &msg_suspension_in_handler;
    if (error)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*error, arg_string(token_kind_name(op))));
    return body->is_coroutine = true;
}

static Operand call_member(Sema *sema, Operand object, const char *name, Operand *argument,
                           CallSite site) {
    if (operand_failed(object) || (argument && operand_failed(*argument))) return operand_error();
    return call_member_by_name(sema, object, sema_intern_name(sema, name),
                               (OperandList){argument, argument != NULL}, site);
}

static bool is_coroutine_handle(const Type *type) {
    const Specialization *id =
        type->kind == TYPE_RECORD ? get_class_entity(type)->specialization : NULL;
    return id && entity_is_std(id->primary, "coroutine_handle");
}

static Operand call_await_suspend(Sema *sema, Operand awaiter, CallSite site) {
    const TemplateTerm *promise = term_make_type(sema, sema->env.body->promise);
    const Type *type =
        apply_std_template(sema, "coroutine_handle", (TermList){&promise, 1}, site.loc);
    if (!type) return operand_error();
    Operand handle = make_declval_operand(type, site.loc);
    Operand result = call_member(sema, awaiter, "await_suspend", &handle, site);
    if (operand_failed(result) ||
        (result.category == PRVALUE &&
         (result.type->kind == TYPE_VOID || result.type->kind == TYPE_BOOL ||
          is_coroutine_handle(result.type))))
        return result;
    sema_error(
        sema, site.loc,
        PARTIAL_DIAGNOSTIC(msg_await_suspend_result, arg_type(operand_get_decltype(sema, result))));
    return operand_error();
}

/* The expressions that an await-expression consists of, [expr.await]. */
typedef struct Await {
    Expr *awaiter, *ready, *suspend;
    Operand resume; /* fails if any of them did */
} Await;

static Await build_await(Sema *sema, Operand awaitable, CallSite site) {
    Await await = {.resume = operand_error()};
    awaitable = operand_resolve(sema, awaitable);
    Operand awaiter;
    OperatorOutcome outcome =
        resolve_operator(sema, TOKEN_CO_AWAIT, (OperandList){&awaitable, 1}, site, &awaiter);
    if (outcome == OPERATOR_FAILED) return await;
    if (outcome == OPERATOR_BUILTIN) awaiter = awaitable;
    if (awaiter.type->kind != TYPE_RECORD) {
        sema_error(sema, site.loc, PARTIAL_DIAGNOSTIC(msg_not_awaitable, arg_type(awaiter.type)));
        return await;
    }
    if (awaiter.category == PRVALUE && !(type_require_object(sema, awaiter.type, site.loc) &&
                                         require_destructible(sema, awaiter.type, site.loc)))
        return await;
    await.awaiter = awaiter.expr;
    awaiter = make_declval_operand(type_get_lvalue_reference(awaiter.type), site.loc);
    await.ready = operand_to_bool(sema, call_member(sema, awaiter, "await_ready", NULL, site));
    if (await.ready) await.suspend = call_await_suspend(sema, awaiter, site).expr;
    if (await.suspend) await.resume = call_member(sema, awaiter, "await_resume", NULL, site);
    return await;
}

static bool check_implicit_suspensions(Sema *sema, Operand promise, CallSite site) {
    Await initial =
        build_await(sema, call_member(sema, promise, "initial_suspend", NULL, site), site);
    if (operand_failed(initial.resume)) return false;
    Await final = build_await(sema, call_member(sema, promise, "final_suspend", NULL, site), site);
    if (operand_failed(final.resume)) return false;
    bool may_throw = expr_may_throw(sema, final.awaiter) || expr_may_throw(sema, final.ready) ||
                     expr_may_throw(sema, final.suspend) || expr_may_throw(sema, final.resume.expr);
    return !may_throw || sema_error(sema, site.loc, PARTIAL_DIAGNOSTIC(msg_final_suspend_throws));
}

static bool check_return_object(Sema *sema, Operand promise, CallSite site) {
    const Type *result = sema->env.body->declared_result;
    Operand object = call_member(sema, promise, "get_return_object", NULL, site);
    if (operand_failed(object)) return false;
    return result->kind == TYPE_VOID || initialize_by_copy(sema, result, object);
}

/* -fno-exceptions undefines the macro, and then nothing calls the promise's handler. */
static bool check_exception_handler(Sema *sema, Operand promise, CallSite site) {
    return !preprocessor_get_macro_spelling(sema->preprocessor,
                                            sema_intern_name(sema, "__cpp_exceptions")) ||
           !operand_failed(call_member(sema, promise, "unhandled_exception", NULL, site));
}

static bool check_one_return_function(Sema *sema, const Type *promise, Loc loc) {
    return !find_member(sema, promise, "return_void", loc) ||
           !find_member(sema, promise, "return_value", loc) ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_two_return_functions, arg_type(promise)));
}

/* The replacement body of [dcl.fct.def.coroutine]. Its errors are reported at the function's
 * name. */
static void check_replacement_body(Sema *sema, Operand promise) {
    const Callable *callable = sema->env.function->callable;
    const Syntax *declarator = callable->source.definition.syntax,
                 *name = declarator->declarator.name;
    CallSite site = {name ? sema_loc(sema, name) : entity_get_loc(sema, sema->env.function),
                     declarator->declarator.initializer->at, callable->is_templated};
    if (!check_one_return_function(sema, promise.type, site.loc) ||
        !check_coroutine_frame(sema, promise, site) || !check_return_object(sema, promise, site) ||
        !check_implicit_suspensions(sema, promise, site) ||
        !check_exception_handler(sema, promise, site))
        sema_note(sema, promise.loc, PARTIAL_DIAGNOSTIC(note_makes_coroutine));
}

/* The promise object of the function that this makes a coroutine. */
static Operand get_promise(Sema *sema, TokenKind keyword, Loc loc) {
    Body *body = sema->env.body;
    if (!check_coroutine_keyword(sema, keyword, loc)) return operand_error();
    Function *node = sema->env.function->callable->node;
    node->is_constexpr = false;
    if (!body->promise) {
        const Type *traits = get_coroutine_traits(sema, node, loc);
        if (!traits) return operand_error();
        const Entity *promise = find_member(sema, traits, "promise_type", loc);
        if (!promise || !entity_is_type(promise) || promise->type->kind != TYPE_RECORD)
            return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_promise, arg_type(traits))),
                   operand_error();
        body->promise = promise->type;
        if (!type_require_object(sema, promise->type, loc)) return operand_error();
        check_replacement_body(sema,
                               make_declval_operand(type_get_lvalue_reference(body->promise), loc));
    }
    return make_declval_operand(type_get_lvalue_reference(body->promise), loc);
}

Operand build_suspension(Sema *sema, TokenKind op, Operand operand, CallSite site) {
    Operand promise = get_promise(sema, op, site.loc);
    if (operand_failed(promise)) return promise;
    if (op == TOKEN_CO_YIELD)
        operand = call_member(sema, promise, "yield_value", &operand, site);
    else if (find_member(sema, promise.type, "await_transform", site.loc))
        operand = call_member(sema, promise, "await_transform", &operand, site);
    return build_await(sema, operand, site).resume;
}

void emit_coroutine_return(Sema *sema, const Syntax *value, TokenIndex at) {
    CallSite site = {sema_token(sema, at)->loc, at};
    if (sema->env.definition_check) {
        check_coroutine_keyword(sema, TOKEN_CO_RETURN, site.loc);
        check_unconverted(sema, value);
        return;
    }
    Operand operand =
        value ? operand_move_implicitly(sema, elaborate_expression(sema, value)) : (Operand){0};
    bool is_void = !value || (operand.kind == OPERAND_VALUE && operand.type->kind == TYPE_VOID);
    emit_expression(sema, call_member(sema, get_promise(sema, TOKEN_CO_RETURN, site.loc),
                                      is_void ? "return_void" : "return_value",
                                      is_void ? NULL : &operand, site));
}

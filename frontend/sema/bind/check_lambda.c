/* check_lambda.c: generic lambdas, and the lambdas in a template's definition. */
#include "frontend/sema/bind/internal.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/bind/local.h"
#include "frontend/sema/name/search.h"

#include "frontend/sema/lambda/messages.def"

void check_generic_lambda(Sema *sema, Lambda *lambda, const Syntax *declaration, const Type *type) {
    const Syntax *declarator = declaration->typed.declarator;
    DefinitionCheck check = definition_check_begin(sema, sema->env.scope);
    SfinaeTrap trap;
    if (sema->env.definition_check != CHECK_DEFINITION ||
        (sema_token(sema, declarator->at)->flags & TOKEN_IN_SYSTEM_HEADER))
        sfinae_trap_begin(sema, &trap);
    sema->env.function = make_checked_function(sema, scope_get_class(sema->env.scope),
                                               sema->names.call, type, declarator->at);
    sema->env.function->callable->lambda = lambda;
    check_statements(sema, declarator, NULL, (Body){type->signature->result, FUNCTION_METHOD});
    definition_check_end(sema, &check);
}

/* A lambda in a template has no closure type, so its captures are checked by their scopes. */

typedef enum CaptureMode { CAPTURE_NONE, CAPTURE_BY_COPY, CAPTURE_BY_REFERENCE } CaptureMode;

static CaptureMode get_capture_mode(const Syntax *lambda, const Name *name) {
    FOR_SYNTAX (capture, lambda->lambda.captures)
        if (capture->name == name)
            return capture->op == TOKEN_AMP ? CAPTURE_BY_REFERENCE : CAPTURE_BY_COPY;
    if (lambda->op == TOKEN_END) return CAPTURE_NONE;
    return lambda->op == TOKEN_AMP ? CAPTURE_BY_REFERENCE : CAPTURE_BY_COPY;
}

static bool is_const_lambda(const Syntax *lambda) {
    const Syntax *declarator = syntax_get_call_declaration(lambda)->typed.declarator;
    return (syntax_get_function(declarator)->flags & SYN_CONST) != 0;
}

/* The innermost lambda that captures it by copy decides, [expr.prim.id.unqual]. */
bool is_const_capture(Sema *sema, const Syntax *name) {
    if (name->id.qualifier) return false;
    LocalName found = resolve_local_name(sema, name);
    if (!found.entity || found.entity->kind != ENTITY_VARIABLE || found.entity->variable->global)
        return false;
    for (const Scope *scope = sema->env.scope; scope != found.link->parent; scope = scope->parent) {
        if (scope->kind != SCOPE_BLOCK || !scope->lambda ||
            get_capture_mode(scope->lambda, name->name) != CAPTURE_BY_COPY)
            continue;
        return is_const_lambda(scope->lambda);
    }
    return false;
}

/* A variable of a dependent type may become a constant, whose use is no odr-use. */
static bool is_odr_used_by_name(const Entity *entity) {
    if (entity->kind == ENTITY_PACK) return entity->pack.pattern && !entity->pack.argument;
    if (entity->kind != ENTITY_VARIABLE) return false;
    const Variable *variable = entity->variable;
    return variable->is_parameter || (variable->local && !variable->local->constant);
}

void check_is_captured(Sema *sema, const Syntax *name) {
    if (name->id.qualifier || sema->env.evaluation != EVALUATION_POTENTIAL) return;
    LocalName found = resolve_local_name(sema, name);
    if (!found.entity || !is_odr_used_by_name(found.entity)) return;
    for (const Scope *scope = sema->env.scope; scope != found.link; scope = scope->parent) {
        if (scope->kind == SCOPE_CLASS && scope->entity->class_->is_pattern) {
            sema_error(sema, sema_loc(sema, name),
                       PARTIAL_DIAGNOSTIC(msg_local_of_other_function, arg_name(name->name)));
            return;
        }
        if (scope->kind != SCOPE_BLOCK || !scope->lambda ||
            get_capture_mode(scope->lambda, name->name))
            continue;
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_not_captured, arg_name(name->name)));
        sema_note(sema, sema_loc(sema, scope->lambda), PARTIAL_DIAGNOSTIC(msg_lambda_here));
        return;
    }
}

void check_this_is_captured(Sema *sema, Loc loc) {
    if (sema->env.evaluation != EVALUATION_POTENTIAL) return;
    for (const Scope *scope = sema->env.scope; scope && !scope->this_type; scope = scope->parent) {
        if (scope->kind != SCOPE_BLOCK || !scope->lambda || get_capture_mode(scope->lambda, NULL))
            continue;
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_captured, arg_string("this")));
        sema_note(sema, sema_loc(sema, scope->lambda), PARTIAL_DIAGNOSTIC(msg_lambda_here));
        return;
    }
}

bool is_this_const_capture(const Sema *sema) {
    for (const Scope *scope = sema->env.scope; scope && !scope->this_type; scope = scope->parent)
        FOR_SYNTAX (capture, scope->kind == SCOPE_BLOCK && scope->lambda
                                 ? scope->lambda->lambda.captures
                                 : NULL)
            if (!capture->name && capture->op == TOKEN_STAR) return is_const_lambda(scope->lambda);
    return false;
}

static void check_simple_capture(Sema *sema, const Syntax *lambda, const Syntax *capture) {
    Loc loc = sema_loc(sema, capture);
    if (!capture->name) {
        if (sema->env.body && !scope_get_this_type(sema->env.scope))
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_this_to_capture));
        return;
    }
    bool is_pack = capture->flags & SYN_PACK;
    LookupResult found =
        lookup_unqualified(sema, capture->name, capture->at, is_pack ? LOOKUP_PACK : LOOKUP_ANY);
    const Entity *entity = lookup_get_entity(&found);
    const Message *error = NULL;
    if (found.kind == LOOKUP_NOT_FOUND)
        error = &msg_capture_undeclared;
    else if (entity && is_pack && entity->kind != ENTITY_PACK)
        error = &msg_capture_not_a_pack;
    else if (entity && !is_pack && entity->kind != ENTITY_BINDING &&
             (entity->kind != ENTITY_VARIABLE || entity->variable->global))
        error = &msg_capture_not_automatic;
    else if (lambda->op == (capture->op == TOKEN_AMP ? TOKEN_AMP : TOKEN_EQUAL))
        error = &msg_capture_repeats_default;
    if (error) sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*error, arg_name(capture->name)));
    check_is_captured(sema, &(Syntax){SYNTAX_NAME, .at = capture->at, .name = capture->name});
}

static void check_capture(Sema *sema, const Syntax *lambda, const Syntax *capture) {
    for (const Syntax *earlier = lambda->lambda.captures; earlier != capture;
         earlier = earlier->next)
        if (earlier->name == capture->name && !(capture->name && name_is(capture->name, "_")))
            sema_error(sema, sema_loc(sema, capture),
                       PARTIAL_DIAGNOSTIC(msg_captured_twice, capture->name
                                                                  ? arg_name(capture->name)
                                                                  : arg_string("this")));
    if (!capture->operand)
        check_simple_capture(sema, lambda, capture);
    else if (capture->flags & SYN_PACK)
        check_dependent_syntax(
            sema, &(Syntax){SYNTAX_EXPANSION, .at = capture->at, .operand = capture->operand});
    else
        check_unconverted(sema, capture->operand);
}

void check_nested_lambda(Sema *sema, const Syntax *lambda) {
    FOR_SYNTAX (capture, lambda->lambda.captures) check_capture(sema, lambda, capture);
    Environment saved = sema->env;
    if (!sema->env.function)
        sema->env.function = make_checked_function(sema, scope_get_namespace(sema->env.scope),
                                                   sema->names.call, NULL, lambda->at);
    open_dependent_captures(sema, lambda);
    const Syntax *call = lambda->lambda.call, *head = call->kind == SYNTAX_TEMPLATE ? call : NULL;
    const Syntax *declaration = syntax_get_call_declaration(lambda);
    const Syntax *declarator = declaration->typed.declarator;
    if (head) sema->env.scope = head_open(sema, head, sema->env.scope);
    check_lambda_declarator(sema, head, declaration);
    const Type *type = elaborate_checked_type(sema, declaration->typed.specifiers, declarator,
                                              sema->names.call, NULL);
    if (is_templated_deferred(declarator->declarator.initializer))
        check_statements(sema, declarator, NULL,
                         (Body){get_result_type(sema, type), FUNCTION_METHOD});
    sema->env = saved;
}

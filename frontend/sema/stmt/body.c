#include "frontend/sema/stmt/body.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/library_defects.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"
#include "frontend/sema/transient.h"

#include "frontend/sema/stmt/messages.def"

bool declare_body_parameters(Sema *sema, const Syntax *declarator, ParameterList *params) {
    /* Their types are elaborated as at the declarator, where the class is still incomplete. */
    sema->env.scope->kind = SCOPE_PROTOTYPE;
    bool is_valid =
        declare_parameters(sema, syntax_get_function(declarator)->function.parameters, params);
    sema->env.scope->kind = SCOPE_FUNCTION;
    for (uint32_t i = 0; is_valid && i < params->count; ++i) {
        Entity *parameter = params->items[i].entity;
        Local *local = local_declare(sema->program, parameter->name, parameter->type,
                                     entity_get_loc(sema, parameter));
        local->origin = sema_get_origin(sema, parameter);
        parameter->parent = parameter->variable->function = sema->env.function;
        parameter->variable->local = local;
    }
    return is_valid;
}

static bool define_parameters(Sema *sema, Entity *function) {
    ParameterList params = {0};
    if (!declare_body_parameters(sema, function->callable->source.definition.syntax, &params))
        return false;
    Function *node = function->callable->node;
    vec_reserve(sema->arena, &node->params, params.count);
    for (uint32_t i = 0; i < params.count; ++i) {
        Local *local = params.items[i].entity->variable->local;
        if (!type_is_reference(local->type) && !type_require_object(sema, local->type, local->loc))
            return false;
        vec_push(sema->arena, &node->params, local);
    }
    return true;
}

static Stmt *elaborate_definition(Sema *sema, Entity *function) {
    const Type *result = sema->env.body->declared_result;
    if (type_is_object(result) && !type_has_placeholder(result) &&
        !type_require_object(sema, result, entity_get_loc(sema, function)))
        return NULL;
    if (!define_parameters(sema, function)) return NULL;
    const Syntax *tokens = function->callable->source.definition.syntax->declarator.initializer;
    TokenRange range = tokens->range;
    set_deferred_point(sema, range.begin);
    Loc end_loc = function->callable->node->end_loc = sema_token(sema, range.end - 1)->loc;
    uint64_t failures = sema->errors.failure_count;
    const Syntax *name = function->callable->source.definition.syntax->declarator.name;
    if (name) function->callable->node->definition_loc = sema_loc(sema, name);
    Stmt *body = elaborate_body(sema, tokens);
    if (function->callable->special == SPECIAL_DESTRUCTOR)
        destructor_check_subobjects(sema, function);
    if (sema->errors.failure_count != failures) sema->env.body->has_failed_return = true;
    deduce_missing_result(sema, end_loc);
    return body;
}

static void enter_function(Sema *sema, Entity *function, Body *body) {
    const Function *node = function->callable->node;
    Scope *scope = scope_push(sema, SCOPE_FUNCTION, function);
    if (node->owner && !get_class(node->owner->type)->lambda)
        scope->this_type = type_get_pointer(
            type_add_qualifiers(node->owner->type, function->type->signature->this_qualifiers));
    sema->env.function = sema->env.accessor = function;
    sema->env.body = body;
}

static Scope *get_enclosing_scope(const Entity *function) {
    const Callable *callable = function->callable;
    if (callable->source.definition.scope) return callable->source.definition.scope;
    if (callable->source.declaration.scope) return callable->source.declaration.scope;
    return (callable->friend_of ? callable->friend_of : function->parent)->members;
}

/* A body is a complete-class context, so it is deferred until the outermost class is complete,
 * [class.mem.general]. */
static bool is_in_incomplete_class(const Entity *function) {
    const Callable *callable = function->callable;
    if (callable->is_templated || callable->lambda || callable->synthesize) return false;
    const Entity *owner = callable->friend_of ? callable->friend_of : function->parent;
    for (; owner && owner->kind == ENTITY_CLASS; owner = owner->parent)
        if (owner->class_->state == CLASS_BEING_DEFINED) return true;
    return false;
}

static bool has_definition(Sema *sema, Entity *function, Loc use) {
    Callable *callable = function->callable;
    if (callable->is_templated && !callable->source.definition.syntax && !callable->synthesize &&
        callable->defaulting.is_user_provided)
        instantiate_find_definition(sema, function, use);
    if (callable->defaulting.is_defaulted || callable->is_implicit)
        resolve_defaulted_function(sema, function);
    if (callable->is_deleted || is_in_incomplete_class(function)) return false;
    return callable->synthesize || (callable->source.definition.syntax &&
                                    (callable->source.definition.syntax->flags & SYN_HAS_BODY));
}

static void build_body(Sema *sema, Entity *function) {
    Callable *callable = function->callable;
    Function *node = callable->node;
    uint64_t failures = sema->errors.failure_count;
    Body body = {function->type->signature->result, node->kind};
    enter_function(sema, function, &body);
    if (callable->synthesize) {
        callable->synthesize(sema, function);
    } else {
        Stmt *statements = elaborate_definition(sema, function);
        node->is_invalid |= !statements || sema->errors.failure_count != failures;
        node->lifetime_repair = find_lifetime_repair(sema, function);
        if (!node->is_invalid) node->body = statements;
        vec_push(sema->arena, &sema->inspection.definitions, function);
    }
    node->is_invalid |= sema->errors.failure_count != failures;
    function->is_invalid |= type_has_placeholder(function->type->signature->result);
}

void function_require_body(Sema *sema, Entity *function, Loc use) {
    if (function->lazy && !entity_resolve(sema, function, use)) return;
    Callable *callable = function->callable;
    if (!callable->node || callable->body >= BODY_IN_PROGRESS) return;
    callable->node->is_invalid |= function->is_invalid;
    if (function->is_invalid || !has_definition(sema, function, use)) return;
    /* Stack unwinding needs the exception specification, and only C++26 evaluation unwinds. */
    if (language_is_cxx_since(sema->language, 2026)) function_is_noexcept(sema, function, use);
    if (callable->body >= BODY_IN_PROGRESS) return;

    const PartialDiagnostic *partial = PARTIAL_DIAGNOSTIC(
        *(callable->synthesize ? &note_in_implicit_body : &note_in_body), arg_entity(function));
    bool is_shown = callable->synthesize || callable->is_templated;
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, get_enclosing_scope(function), use,
                                     is_shown ? partial : NULL)) {
        callable->node->is_invalid = true;
        return;
    }
    callable->body = BODY_IN_PROGRESS;
    TransientMark transient = transient_begin(sema);
    build_body(sema, function);
    transient_end(sema, transient);
    callable->body = BODY_DONE;
    instantiation_context_end(sema, &instantiation);
}

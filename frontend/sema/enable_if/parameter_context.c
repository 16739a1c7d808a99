/* parameter_context.c: redeclaring a function's parameters, and binding them to arguments. */
#include "frontend/sema/enable_if/parameter_context.h"

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/template/template.h"

#include "frontend/sema/enable_if/messages.def"

bool parameter_context_declare(Sema *sema, ParameterContext *context, Entity *function,
                               ScopedSyntax declarator) {
    const Function *node = function->callable->node;
    const Syntax *function_syntax =
        declarator.syntax ? syntax_get_function(declarator.syntax) : NULL;
    Scope *outer = declarator.syntax ? declarator.scope : function->parent->members;
    *context = (ParameterContext){function, scope_new(sema, SCOPE_FUNCTION, outer, function)};
    if (node->owner && !function->callable->lambda)
        context->scope->this_type = type_get_pointer(
            type_add_qualifiers(node->owner->type, function->type->signature->this_qualifiers));
    ParameterList params = {0};
    Environment saved = parameter_context_enter(sema, context);
    bool is_valid =
        !function_syntax || declare_parameters(sema, function_syntax->function.parameters, &params);
    sema->env = saved;
    for (uint32_t i = 0; is_valid && i < params.count; ++i) {
        Entity *parameter = params.items[i].entity;
        parameter->variable->local = local_declare(sema->program, parameter->name, parameter->type,
                                                   entity_get_loc(sema, parameter));
        parameter->variable->function = function;
        vec_push(sema->arena, &context->params, parameter->variable->local);
    }
    return is_valid;
}

Environment parameter_context_enter(Sema *sema, const ParameterContext *context) {
    Environment saved = sema->env;
    sema->env = (Environment){context->scope, context->function, .trap = saved.trap,
                              .evaluation = EVALUATION_CONSTANT};
    return saved;
}

CallBindings parameter_context_get_bindings(Sema *sema, const ParameterContext *context,
                                            const Expr *object, ExprList args) {
    uint32_t count = context->params.count;
    Expr **padded_args = ARENA_ARRAY(sema->arena, Expr *, count + 1);
    for (uint32_t i = 0; i < count && i < args.count; ++i) padded_args[i] = args.items[i];
    const Function *node = context->function->callable->node;
    return (CallBindings){node, node->kind == FUNCTION_METHOD ? object : NULL,
                          context->params.items, padded_args, count};
}

bool parameter_context_declare_for_call(Sema *sema, Operand call, ParameterContext *context,
                                        CallBindings *bindings) {
    if (operand_failed(call)) return false;
    const Expr *expr = call.kind == OPERAND_VALUE ? call.expr : NULL;
    bool constructs = expr && expr->kind == EXPR_CONSTRUCT;
    if (!constructs &&
        !(expr && expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_FUNCTION))
        return sema_error(sema, call.loc, PARTIAL_DIAGNOSTIC(msg_not_a_direct_call));
    Entity *function =
        (constructs ? expr->construct.constructor : expr->call.callee->function)->origin.entity;
    const Callable *callable = function->callable;
    if (!callable->source.definition.syntax && callable->is_templated)
        instantiate_find_definition(sema, function, call.loc);
    if (!parameter_context_declare(sema, context, function,
                                   callable->source.definition.syntax
                                       ? callable->source.definition
                                       : callable->source.declaration))
        return false;
    *bindings = parameter_context_get_bindings(sema, context, constructs ? NULL : expr->call.object,
                                               constructs ? expr->construct.args : expr->call.args);
    return true;
}

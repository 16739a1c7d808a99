/* conversion.c: from a closure with no captures to a pointer to function,
 * [expr.prim.lambda.closure]. It shares the body of operator(), which never uses `this`. */
#include "frontend/sema/lambda/closure.h"

#include "frontend/sema/decl/declare.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

static void share_body(Sema *sema, Entity *invoker) {
    Entity *call = invoker->callable->inherited_from;
    function_require_body(sema, call, NO_LOC);
    const Function *source = call->callable->node;
    Function *node = invoker->callable->node;
    node->params = source->params;
    node->is_invalid = source->is_invalid;
    node->end_loc = source->end_loc;
    node->body = source->body;
}

static const Type *remove_this_qualifiers(const Type *type) {
    Signature signature = *type->signature;
    signature.this_qualifiers = QUAL_NONE;
    return type_get_function(&signature);
}

static Entity *new_member(Sema *sema, Entity *call, const Name *name, FunctionKind kind,
                          const Type *type) {
    Entity *member = function_new_implicit(sema, call->parent, name, kind, type, call->at);
    member->access = ACCESS_PUBLIC;
    member->is_static = kind == FUNCTION_FREE;
    member->callable->inherited_from = call;
    member->callable->defaulting.is_resolved = true;
    member->callable->body = BODY_DEFERRED;
    member->callable->node->is_constexpr = true;
    return member;
}

static Entity *get_invoker(Sema *sema, Entity *call) {
    if (call->callable->node->kind == FUNCTION_FREE) return call;
    Entity *invoker =
        new_member(sema, call, call->name, FUNCTION_FREE, remove_this_qualifiers(call->type));
    invoker->callable->node->is_consteval = call->callable->node->is_consteval;
    invoker->callable->node->is_implicit = false;
    invoker->callable->synthesize = share_body;
    return invoker;
}

static void synthesize_conversion_body(Sema *sema, Entity *conversion) {
    Function *node = conversion->callable->node;
    Entity *invoker = get_invoker(sema, conversion->callable->inherited_from);
    Expr *address =
        expr_make_address(expr_make_function(invoker->callable->node, node->loc), node->loc);
    node->body = stmt_make_return(sema->program, address, node->loc);
}

static Entity *create_conversion_function(Sema *sema, Entity *call, Loc loc) {
    function_is_noexcept(sema, call, loc);
    Signature signature = {.result = type_get_pointer(remove_this_qualifiers(call->type)),
                           .this_qualifiers = QUAL_CONST,
                           .is_noexcept = true};
    Entity *conversion = new_member(sema, call, sema->names.conversion, FUNCTION_METHOD,
                                    type_get_function(&signature));
    conversion->callable->node->is_consteval = call->callable->node->is_consteval;
    conversion->callable->synthesize = synthesize_conversion_body;
    return conversion;
}

void declare_pointer_conversion(Sema *sema, Lambda *lambda) {
    const Syntax *first =
        syntax_get_function(lambda_get_declaration(lambda)->typed.declarator)->function.parameters;
    if (first && (first->flags & SYN_THIS)) return;
    Entity *conversion = NULL;
    if (lambda->call->kind == ENTITY_FUNCTION) {
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        function_constraints_hold(sema, lambda->call, sema_loc(sema, lambda->syntax));
        if (!sfinae_trap_end(sema, &trap)) return;
        conversion = create_conversion_function(sema, lambda->call, sema_loc(sema, lambda->syntax));
    } else {
        conversion = arena_copy(sema->arena, lambda->call, sizeof *lambda->call);
        conversion->name = sema->names.conversion;
    }
    scope_bind(sema, lambda->closure->members, conversion->name, conversion);
}

Entity *lambda_deduce_conversion(Sema *sema, Lambda *lambda, const Type *target, Loc loc) {
    target = type_without_reference(target);
    if (target->kind != TYPE_POINTER || target->pointee->kind != TYPE_FUNCTION) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_such_function_pointer, arg_type(target)));
        return NULL;
    }
    Signature expected = *target->pointee->signature;
    const Syntax *function = syntax_get_function(lambda_get_declaration(lambda)->typed.declarator);
    expected.this_qualifiers = function->flags & SYN_CONST ? QUAL_CONST : QUAL_NONE;
    Entity *call =
        deduce_from_type(sema, lambda->call, (ScopedSyntax){0}, type_get_function(&expected), loc);
    if (!call || !function_use(sema, call, loc)) return NULL;
    Entity *conversion = map_get(&lambda->invokers, call);
    if (!conversion)
        map_put(sema->arena, &lambda->invokers, call,
                conversion = create_conversion_function(sema, call, loc));
    return conversion;
}

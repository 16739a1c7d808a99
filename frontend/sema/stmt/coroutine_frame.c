#include "frontend/sema/stmt/coroutine_frame.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/stmt/statement.h"

#include "frontend/sema/stmt/messages.def"

static Operand make_lvalue(const Type *type, Loc loc) {
    return make_declval_operand(type_get_lvalue_reference(type_without_reference(type)), loc);
}

/* Appends `*this`, if there is one, and the parameters, as lvalues. */
static void append_parameters(Sema *sema, OperandList *args, Loc loc) {
    const Function *node = sema->env.function->callable->node;
    if (node->kind == FUNCTION_METHOD) {
        Qualifiers qualifiers = node->type->signature->this_qualifiers;
        vec_push(sema->arena, args,
                 make_lvalue(type_add_qualifiers(node->owner->type, qualifiers), loc));
    }
    for (uint32_t i = 0; i < node->params.count; ++i)
        vec_push(sema->arena, args, make_lvalue(node->params.items[i]->type, loc));
}

static bool check_parameter_copies(Sema *sema, Loc loc) {
    const Function *node = sema->env.function->callable->node;
    for (uint32_t i = 0; i < node->params.count; ++i) {
        const Type *type = node->params.items[i]->type;
        if (type->kind != TYPE_RECORD) continue;
        Operand source = make_declval_operand(type_get_rvalue_reference(type), loc);
        if (!initialize(sema, type, make_initializer(sema, INIT_DIRECT, source)) ||
            !require_destructible(sema, type, loc))
            return false;
    }
    return true;
}

/* The constructor receives the parameters if that is viable, and otherwise no arguments. */
static bool check_promise_construction(Sema *sema, const Type *promise, Loc loc) {
    Initializer initializer = {INIT_DIRECT, .loc = loc};
    append_parameters(sema, &initializer.args, loc);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    bool takes_parameters = initializer.args.count && initialize(sema, promise, initializer);
    takes_parameters &= sfinae_trap_end(sema, &trap);
    return (takes_parameters ||
            initialize(sema, promise, (Initializer){INIT_DEFAULT, .loc = loc})) &&
           require_destructible(sema, promise, loc);
}

static LookupResult find_member(Sema *sema, Operand promise, const Name *name, Loc loc) {
    return lookup_in(sema, get_class_entity(promise.type), name, ANYWHERE, LOOKUP_ANY, loc);
}

/* The function that `call` names, or NULL if it calls an object or a pointer. */
static Entity *get_callee(const Expr *call) {
    const Expr *callee = call->kind == EXPR_CALL ? call->call.callee : NULL;
    return callee && callee->kind == EXPR_FUNCTION ? callee->function->origin.entity : NULL;
}

/* The promise's `operator new` takes the size and the parameters if it can, or else the size. */
static Expr *call_own_allocation(Sema *sema, Operand promise, CallSite site) {
    OperandList args = {0};
    vec_push(sema->arena, &args, make_declval_operand(type_get_size_t(sema->program), site.loc));
    append_parameters(sema, &args, site.loc);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Expr *call = call_member_by_name(sema, promise, sema->names.new_, args, site).expr;
    if (sfinae_trap_end(sema, &trap) && call) return call;
    args.count = 1;
    return call_member_by_name(sema, promise, sema->names.new_, args, site).expr;
}

/* `allocation` is the call of the promise's own `operator new`, or NULL if it has none. */
static bool check_allocation_failure(Sema *sema, Operand promise, const Expr *allocation,
                                     CallSite site) {
    const Name *name = sema_intern_name(sema, "get_return_object_on_allocation_failure");
    LookupResult found = find_member(sema, promise, name, site.loc);
    if (found.kind != LOOKUP_FOUND) return found.kind != LOOKUP_ERROR;
    Operand object = call_member_by_name(sema, promise, name, (OperandList){0}, site);
    if (operand_failed(object)) return false;
    const Entity *handler = entity_is_overloadable(lookup_get_entity(&found))
                                ? get_callee(object.expr)
                                : lookup_get_entity(&found);
    Entity *allocator = allocation ? get_callee(allocation) : NULL;
    const Message *problem = NULL;
    if (handler && !handler->is_static)
        problem = &msg_allocation_failure_not_static;
    else if (allocator && !function_is_noexcept(sema, allocator, site.loc))
        problem = &msg_frame_allocation_throws;
    else if (!allocation && !lookup_std(sema, "nothrow"))
        problem = &msg_no_nothrow;
    if (problem)
        return sema_error(sema, site.loc, PARTIAL_DIAGNOSTIC(*problem, arg_type(promise.type)));
    const Type *result = sema->env.body->declared_result;
    return result->kind == TYPE_VOID || initialize_by_copy(sema, result, object);
}

static bool check_allocation(Sema *sema, Operand promise, CallSite site) {
    LookupResult found = find_member(sema, promise, sema->names.new_, site.loc);
    const Expr *call = found.kind == LOOKUP_FOUND ? call_own_allocation(sema, promise, site) : NULL;
    return (call || found.kind == LOOKUP_NOT_FOUND) &&
           check_allocation_failure(sema, promise, call, site);
}

/* Unlike a delete-expression, this prefers the function that takes a size. */
static bool check_deallocation(Sema *sema, Operand promise, Loc loc) {
    FunctionSet set = {find_member(sema, promise, sema->names.delete_, loc)};
    if (set.found.kind != LOOKUP_FOUND) return set.found.kind != LOOKUP_ERROR;
    const Type *void_type = sema_get_basic_type(sema, BASIC_VOID);
    const Type *params[] = {type_get_pointer(void_type), type_get_size_t(sema->program)};
    for (uint32_t count = COUNT_OF(params); count; --count) {
        Signature signature = {.result = void_type, .params = params, .param_count = count};
        FoundDecl chosen;
        if (choose_by_type(sema, &set, type_get_function(&signature), loc, &chosen) ==
            OVERLOAD_SUCCESS)
            return access_check_member(sema, chosen, set.found.naming_class, NULL, loc) &&
                   function_use(sema, chosen.entity, loc);
    }
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_no_frame_deallocation, arg_type(promise.type)));
}

bool check_coroutine_frame(Sema *sema, Operand promise, CallSite site) {
    return check_allocation(sema, promise, site) && check_deallocation(sema, promise, site.loc) &&
           check_parameter_copies(sema, site.loc) &&
           check_promise_construction(sema, promise.type, site.loc);
}

#include "interp/ops/thunk.h"

#include "bytecode/code.h"

struct Thunk {
    const Function *overrider;
    BasePath conversion;
    Function *function;
    Thunk *next;
};

static const Record *get_result_class(const Function *function) {
    const Type *type = signature_get_covariant_class(function->type->signature);
    return type ? type->record : NULL;
}

/* Each overrider's result has the result of the one that it overrides as an unambiguous base. */
static BasePath find_conversion(Arena *arena, const Function *overrider, const Function *method,
                                BasePath path) {
    BasePath conversion = {0};
    const Record *from = get_result_class(overrider);
    for (uint32_t i = 0; i < path.count; ++i) {
        BasePath rest = {.items = path.items + i + 1, .count = path.count - i - 1}, steps;
        const Function *next =
            record_find_final_overrider(arena, path.items[i]->record, rest, method, NULL);
        if (!next || !record_find_base(arena, from, get_result_class(next), &steps)) continue;
        for (uint32_t j = 0; j < steps.count; ++j) vec_push(arena, &conversion, steps.items[j]);
        from = get_result_class(next);
    }
    return conversion;
}

static Function *build_thunk(Vm *vm, Function *overrider, const Function *method,
                             BasePath conversion) {
    Loc loc = overrider->loc;
    Signature signature = *overrider->type->signature;
    signature.result = method->type->signature->result;
    Function *thunk = function_declare(vm->program, FUNCTION_METHOD, overrider->name,
                                       type_get_function(&signature), overrider->owner, loc);
    thunk->origin = overrider->origin;
    thunk->is_constexpr = thunk->is_implicit = true;
    thunk->is_system = overrider->is_system;
    ExprList args = {0};
    for (uint32_t i = 0; i < signature.param_count; ++i) {
        Local *param = local_declare(vm->program, NULL, signature.params[i], loc);
        vec_push(&vm->arena, &thunk->params, param);
        /* A class parameter is passed on as it is, with no copy. */
        Expr *arg = expr_make_local(param, loc);
        vec_push(&vm->arena, &args, type_is_scalar(param->type) ? expr_make_load(arg) : arg);
    }
    Expr *object =
        expr_make_deref(expr_make_this(type_get_pointer(overrider->owner->type), loc), loc);
    Expr *call = expr_make_call(object, expr_make_function(overrider, loc), args, loc);
    thunk->body = stmt_make_return(vm->program, expr_make_base_cast(call, conversion, loc), loc);
    return thunk;
}

static Function *get_thunk(Vm *vm, Function *overrider, const Function *method,
                           BasePath conversion) {
    size_t size = conversion.count * sizeof(const Base *);
    for (const Thunk *cached = vm->thunks; cached; cached = cached->next)
        if (cached->overrider == overrider && cached->conversion.count == conversion.count &&
            memcmp(cached->conversion.items, conversion.items, size) == 0)
            return cached->function;
    conversion.items = arena_copy(&vm->arena, conversion.items, size);
    Arena *outer_arena = vm->program->node_arena;
    vm->program->node_arena = &vm->program->arena;
    Thunk thunk = {overrider, conversion, build_thunk(vm, overrider, method, conversion),
                   vm->thunks};
    vm->program->node_arena = outer_arena;
    vm->thunks = arena_copy(&vm->arena, &thunk, sizeof thunk);
    return thunk.function;
}

Function *get_covariant_callee(Vm *vm, Function *overrider, const Function *method, BasePath path) {
    const Record *actual = get_result_class(overrider), *expected = get_result_class(method);
    if (!actual || !expected || record_find_base(&vm->scratch, actual, expected, NULL) <= 1)
        return overrider;
    BasePath conversion = find_conversion(&vm->scratch, overrider, method, path);
    return conversion.count ? get_thunk(vm, overrider, method, conversion) : overrider;
}

/* operations.c: evaluating a trait by building its operation under a SfinaeTrap. */
#include "frontend/sema/traits/operations.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"

typedef struct TraitCheck {
    Environment saved;
    SfinaeTrap trap;
} TraitCheck;

static void trait_check_begin(Sema *sema, TraitCheck *check) {
    check->saved = sema->env;
    sema->env = (Environment){.scope = sema->global_namespace->members,
                              .evaluation = EVALUATION_UNEVALUATED};
    sfinae_trap_begin(sema, &check->trap);
}

static bool trait_check_end(Sema *sema, TraitCheck *check, bool holds) {
    holds = sfinae_trap_end(sema, &check->trap) && holds;
    sema->env = check->saved;
    return holds;
}

bool require_complete_operand(Sema *sema, const Type *type, Loc loc) {
    const Type *element = type_get_innermost_element(type);
    bool lacks_bound = type_is_unbounded_array(type);
    return element->kind != TYPE_RECORD ||
           (lacks_bound && !type_try_complete(sema, element, loc)) ||
           type_require_complete(sema, element, loc);
}

static bool has_value(const Type *type) {
    if (type->kind == TYPE_FUNCTION)
        return !type->signature->this_qualifiers && !type->signature->ref;
    return type->kind != TYPE_VOID;
}

/* std::declval */
static Operand make_declval(const Type *type, Loc loc) {
    return make_declval_operand(type_get_rvalue_reference(type), loc);
}

static bool is_non_trivial_call(const Expr *expr) {
    if (expr->kind == EXPR_CONSTRUCT)
        return !expr->construct.constructor->origin.entity->callable->defaulting.is_trivial;
    if (expr->kind != EXPR_CALL) return false;
    const Expr *callee = expr->call.callee;
    return callee->kind != EXPR_FUNCTION ||
           !callee->function->origin.entity->callable->defaulting.is_trivial;
}

static void find_non_trivial_call(void *found, const Expr *expr) {
    if (is_non_trivial_call(expr) || expr->kind == EXPR_DEFAULT_INIT)
        *(bool *)found = true;
    else
        expr_visit_operands(expr, find_non_trivial_call, found);
}

static bool binds_to_temporary(const Expr *glvalue) {
    while (glvalue->kind == EXPR_CAST && glvalue->is_glvalue) glvalue = glvalue->cast.operand;
    return glvalue->kind == EXPR_TEMPORARY;
}

static bool has_property(Sema *sema, const Expr *expr, OperationProperty property) {
    bool calls = false;
    if (!expr) return false;
    switch (property) {
    case OPERATION_VALID: break;
    case OPERATION_NOTHROW: return !expr_may_throw(sema, expr);
    case OPERATION_TRIVIAL: find_non_trivial_call(&calls, expr); break;
    case OPERATION_BINDS_TEMPORARY: return binds_to_temporary(expr);
    }
    return !calls;
}

static bool check_destruction(Sema *sema, const Type *type, OperationProperty property, Loc loc) {
    if (type_is_reference(type)) return true;
    if (!type_is_object(type) || type_is_unbounded_array(type)) return false;
    const Type *element = type_get_innermost_element(type);
    if (element->kind != TYPE_RECORD) return true;
    if (!require_destructible(sema, element, loc)) return false;
    Entity *destructor = class_get_destructor(sema, element);
    if (property == OPERATION_NOTHROW) return function_is_noexcept(sema, destructor, loc);
    return property != OPERATION_TRIVIAL || destructor->callable->defaulting.is_trivial;
}

bool can_destroy(Sema *sema, const Type *type, OperationProperty property, Loc loc) {
    TraitCheck check;
    trait_check_begin(sema, &check);
    return trait_check_end(sema, &check, check_destruction(sema, type, property, loc));
}

/* [meta.unary.prop]: the traits for temporaries use a prvalue, and the others std::declval. */
static Operand make_source_operand(const Type *type, OperationProperty property, Loc loc) {
    bool is_prvalue = property == OPERATION_BINDS_TEMPORARY && type_is_object(type);
    return is_prvalue ? make_declval_operand(type, loc) : make_declval(type, loc);
}

static bool check_initialization(Sema *sema, const Type *type, Initializer initializer,
                                 OperationProperty property) {
    if (property == OPERATION_BINDS_TEMPORARY && !type_is_reference(type)) return false;
    TraitCheck check;
    trait_check_begin(sema, &check);
    bool is_possible = check_destruction(sema, type, property, initializer.loc) &&
                       !type_is_abstract(sema, type_get_innermost_element(type));
    return trait_check_end(sema, &check,
                           is_possible &&
                               has_property(sema, initialize(sema, type, initializer), property));
}

bool can_construct(Sema *sema, TypeList types, OperationProperty property, Loc loc) {
    Initializer initializer = {INIT_DIRECT, .loc = loc};
    if (type_is_unbounded_array(types.items[0])) return false;
    for (uint32_t i = 0; i < types.count; ++i) {
        const Type *type = types.items[i];
        if (!require_complete_operand(sema, type, loc) || !has_value(type)) return false;
        if (i) vec_push(sema->arena, &initializer.args, make_source_operand(type, property, loc));
    }
    return check_initialization(sema, types.items[0], initializer, property);
}

bool can_convert(Sema *sema, const Type *from, const Type *to, OperationProperty property,
                 Loc loc) {
    if (to->kind == TYPE_VOID)
        return from->kind == TYPE_VOID && property != OPERATION_BINDS_TEMPORARY;
    if (!has_value(from) || to->kind == TYPE_ARRAY || to->kind == TYPE_FUNCTION) return false;
    if (!type_is_reference(to) && !type_try_complete(sema, to, loc)) return false;
    return check_initialization(
        sema, to, make_initializer(sema, INIT_COPY, make_source_operand(from, property, loc)),
        property);
}

bool can_assign(Sema *sema, const Type *to, const Type *from, OperationProperty property, Loc loc) {
    if (!require_complete_operand(sema, to, loc) || !require_complete_operand(sema, from, loc))
        return false;
    if (!has_value(to) || !has_value(from)) return false;
    TraitCheck check;
    trait_check_begin(sema, &check);
    Operand assignment = build_binary(sema, TOKEN_EQUAL, make_declval(to, loc),
                                      make_declval(from, loc), (CallSite){loc, ANYWHERE, true});
    return trait_check_end(sema, &check, has_property(sema, assignment.expr, property));
}

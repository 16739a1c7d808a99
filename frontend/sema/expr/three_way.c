/* three_way.c: the built-in <=>, [expr.spaceship], as a choice among its category's constants. */
#include "frontend/sema/expr/internal.h"

typedef enum Outcome {
    OUTCOME_LESS,
    OUTCOME_GREATER,
    OUTCOME_EQUIVALENT,
    OUTCOME_UNORDERED,
    OUTCOME_COUNT
} Outcome;

/* A comparison category type, [cmp.categories]. */
typedef struct ComparisonCategory {
    Expr *constants[OUTCOME_COUNT]; /* lvalues; the last only of std::partial_ordering */
} ComparisonCategory;

static Expr *find_ordering_constant(Sema *sema, Entity *category, const char *name, Loc loc) {
    LookupResult found =
        lookup_in(sema, category, sema_intern_name(sema, name), ANYWHERE, LOOKUP_ANY, loc);
    Entity *constant = lookup_get_entity(&found);
    if (!constant || constant->kind != ENTITY_VARIABLE ||
        constant->type->unqualified != category->type)
        return NULL;
    return build_entity_reference(sema, constant, loc).expr;
}

/* NULL unless its constants are declared. */
static const ComparisonCategory *describe_category(Sema *sema, Entity *category, Loc loc) {
    static const char *const names[] = {"less", "greater", "equivalent", "unordered"};
    Map *known = &get_expression_state(sema)->categories;
    ComparisonCategory *cached = map_get(known, category), described = {0};
    const Record *record = category->class_->record;
    if (cached || !record->is_complete) return cached;
    for (Outcome i = 0; i <= (entity_is_std(category, "partial_ordering") ? OUTCOME_UNORDERED
                                                                          : OUTCOME_EQUIVALENT);
         ++i) {
        Expr *constant = find_ordering_constant(sema, category, names[i], loc);
        if (!constant && i == OUTCOME_EQUIVALENT)
            constant = find_ordering_constant(sema, category, "equal", loc);
        if (!constant) return NULL;
        described.constants[i] = constant;
    }
    map_put(sema->arena, known, category,
            cached = arena_copy(sema->arena, &described, sizeof described));
    return cached;
}

static Expr *read_local(Local *local, Loc loc) {
    return expr_make_load(expr_make_local(local, loc));
}

static Operand choose_ordering(Sema *sema, Expr *left, Expr *right, Loc loc) {
    static const Operator tests[] = {OP_LESS, OP_GREATER, OP_EQUAL};
    bool is_partial = left->type->kind == TYPE_FLOAT;
    const char *name = is_partial ? "partial_ordering" : "strong_ordering";
    Entity *entity = lookup_std(sema, name);
    const ComparisonCategory *category =
        entity && entity->kind == ENTITY_CLASS ? describe_category(sema, entity, loc) : NULL;
    if (!category)
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_no_ordering, arg_string(name)));
    Expr *const *results = category->constants;
    Local *a = declare_operand_local(sema, left), *b = declare_operand_local(sema, right);
    Outcome outcome = is_partial ? OUTCOME_UNORDERED : OUTCOME_EQUIVALENT;
    Expr *choice = results[outcome];
    while (outcome--)
        choice = expr_make_conditional(
            expr_make_binary(tests[outcome], read_local(a, loc), read_local(b, loc), loc),
            results[outcome], choice, loc);
    return make_prvalue(expr_make_let(a, left, expr_make_let(b, right, expr_make_load(choice))));
}

/* The usual arithmetic conversions can narrow only a signed integer to an unsigned one. */
static bool check_not_narrowed(Sema *sema, Operand promoted, const Type *common, Loc loc) {
    if (!type_is_integral(common) || common->is_signed || !promoted.type->is_signed) return true;
    const Expr *value = promoted.expr;
    if (value->kind == EXPR_CAST && !type_get_representation(value->cast.operand->type)->is_signed)
        return true;
    value = try_fold(sema, promoted.expr);
    return (value && (Int128)value->integer >= 0) ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_three_way_narrows, arg_type(promoted.type),
                                         arg_type(common)));
}

static Operand order_numbers(Sema *sema, Operand left, Operand right, Loc loc) {
    Operand a = left = operand_promote(sema, left), b = right = operand_promote(sema, right);
    if (!convert_to_common(sema, &a, &b) || !check_not_narrowed(sema, left, a.type, loc) ||
        !check_not_narrowed(sema, right, a.type, loc))
        return operand_error();
    return choose_ordering(sema, a.expr, b.expr, loc);
}

static bool are_ordered_numbers(const Type *a, const Type *b) {
    if ((a->kind == TYPE_BOOL) != (b->kind == TYPE_BOOL)) return false;
    if (type_is_arithmetic(a) && type_is_arithmetic(b)) return true;
    return (type_is_integer_like(a) && type_is_integral(b)) ||
           (type_is_integral(a) && type_is_integer_like(b));
}

static bool is_object_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && type->pointee->kind != TYPE_FUNCTION;
}

Operand build_builtin_three_way(Sema *sema, Operand left, Operand right, Loc loc) {
    left = operand_resolve(sema, left);
    right = operand_resolve(sema, right);
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    if (are_ordered_numbers(left.type, right.type)) return order_numbers(sema, left, right, loc);
    bool are_pointers = is_object_pointer(type_decay(left.type)) &&
                        is_object_pointer(type_decay(right.type)) &&
                        (left.type->kind == TYPE_POINTER || right.type->kind == TYPE_POINTER);
    bool are_enumerations =
        left.type->kind == TYPE_ENUM && left.type->unqualified == right.type->unqualified;
    Operand a = left, b = right;
    if (are_pointers || are_enumerations)
        a = operand_to_prvalue(sema, a), b = operand_to_prvalue(sema, b);
    if (operand_failed(a) || operand_failed(b)) return operand_error();
    if (!are_enumerations && !(are_pointers && convert_to_composite(sema, &a, &b)))
        return report_invalid_operands(sema, TOKEN_SPACESHIP, left, right, loc);
    return a.expr && b.expr ? choose_ordering(sema, a.expr, b.expr, loc) : operand_error();
}

/* conditional.c: the conditional operator, [expr.cond]. */
#include "frontend/sema/c/constant.h"
#include "frontend/sema/c/types.h"
#include "frontend/sema/expr/internal.h"

typedef struct Conditional {
    Sema *sema;
    Expr *condition;
    Operand branches[2];
    CallSite site;
} Conditional;

static Operand report_invalid_branches(const Conditional *choice, const Message *message) {
    return report_invalid_expression(choice->sema, choice->site.loc,
                                     PARTIAL_DIAGNOSTIC(*message,
                                                        arg_type(choice->branches[0].type),
                                                        arg_type(choice->branches[1].type)));
}

/* With the type and category of `model`. */
static Operand join_branches(const Conditional *choice, Operand model) {
    const Operand *a = &choice->branches[0], *b = &choice->branches[1];
    if (operand_failed(*a) || operand_failed(*b)) return operand_error();
    Operand result =
        make_operand(expr_make_conditional(choice->condition, a->expr, b->expr, choice->site.loc),
                     model.category);
    result.type = model.type;
    if (model.category != PRVALUE) result.bit_field = a->bit_field ? a->bit_field : b->bit_field;
    return result;
}

static Operand build_void_conditional(Conditional *choice) {
    Operand *a = &choice->branches[0], *b = &choice->branches[1];
    if (a->expr->kind == EXPR_THROW) return join_branches(choice, *b);
    if (b->expr->kind == EXPR_THROW || a->type->kind == b->type->kind)
        return join_branches(choice, *a);
    if (!choice->sema->language.is_c) return report_invalid_branches(choice, &msg_branches_differ);
    /* GNU C discards the other. */
    Operand *other = a->type->kind == TYPE_VOID ? b : a;
    *other = build_c_style_cast(choice->sema, sema_get_basic_type(choice->sema, BASIC_VOID), *other,
                                other->loc);
    return join_branches(choice, *other);
}

static bool is_materialized(const Expr *glvalue) {
    while (glvalue->kind == EXPR_CAST) glvalue = glvalue->cast.operand;
    return glvalue->kind == EXPR_TEMPORARY;
}

/* To a glvalue of its own category: the operand, or the result of a conversion function. */
static bool binds_directly(Sema *sema, Operand from, const Type *reference, Loc loc) {
    const Type *referent = reference->pointee;
    if (type_is_reference_related(sema, referent, from.type, loc))
        return from.category == get_result_category(reference) &&
               type_is_reference_compatible(sema, referent, from.type, loc);
    if (from.type->kind != TYPE_RECORD || !can_convert_implicitly(sema, from, reference))
        return false;
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Expr *bound = initialize_by_copy(sema, reference, from);
    sfinae_trap_end(sema, &trap);
    sema->env.evaluation = outer;
    return !bound || !is_materialized(bound);
}

/* The type that `from` is converted to in order to match `to`, or NULL if it cannot be. */
static const Type *find_matching_type(Sema *sema, Operand from, Operand to, Loc loc) {
    if (to.category != PRVALUE) {
        const Type *reference = (to.category == LVALUE ? type_get_lvalue_reference
                                                       : type_get_rvalue_reference)(to.type);
        if (binds_directly(sema, from, reference, loc)) return reference;
    }
    if (from.type->kind != TYPE_RECORD && to.type->kind != TYPE_RECORD) return NULL;
    if (from.type->unqualified == to.type->unqualified ||
        type_is_base_of(sema, to.type, from.type, loc))
        return from.type->qualifiers & ~to.type->qualifiers ? NULL : to.type;
    if (type_is_base_of(sema, from.type, to.type, loc)) return NULL;
    /* As in the compilers, an array does not decay here; overload resolution may convert to it. */
    if (to.type->kind == TYPE_ARRAY) return NULL;
    const Type *target = to.type->kind == TYPE_RECORD ? to.type : type_decay(to.type);
    return can_convert_implicitly(sema, from, target) ? target : NULL;
}

/* Converts one branch to match the other, where just one can be. False after an error. */
static bool match_branches(Conditional *choice) {
    Sema *sema = choice->sema;
    Operand *a = &choice->branches[0], *b = &choice->branches[1];
    const Type *for_a = find_matching_type(sema, *a, *b, choice->site.loc),
               *for_b = find_matching_type(sema, *b, *a, choice->site.loc);
    if (for_a && for_b)
        return !operand_failed(report_invalid_branches(choice, &msg_branches_ambiguous));
    if (!for_a && !for_b) return true;
    Operand *converted = for_a ? a : b;
    const Type *target = for_a ? for_a : for_b;
    const Field *bit_field = converted->bit_field;
    *converted = make_result_operand(bit_field ? converted->expr
                                               : initialize_by_copy(sema, target, *converted),
                                     target, converted->loc);
    converted->bit_field = bit_field;
    return !operand_failed(*converted);
}

static bool needs_matching(Operand a, Operand b) {
    if (a.type == b.type) return false;
    if (a.type->kind == TYPE_RECORD || b.type->kind == TYPE_RECORD) return true;
    return a.category != PRVALUE && a.category == b.category &&
           a.type->unqualified == b.type->unqualified;
}

static bool convert_by_overloading(Conditional *choice) {
    OperandList operands = copy_operands(choice->sema, choice->branches, 2);
    Operand unused;
    if (resolve_operator(choice->sema, TOKEN_QUESTION, operands, choice->site, &unused) ==
        OPERATOR_FAILED)
        return false;
    choice->branches[0] = operands.items[0];
    choice->branches[1] = operands.items[1];
    return true;
}

/* C 6.5.16, and what compilers accept with a warning. NULL if neither is a pointer. */
static const Type *get_c_pointer_result(const Conditional *choice) {
    Sema *sema = choice->sema;
    Operand a = choice->branches[0], b = choice->branches[1];
    if (a.type->kind != TYPE_POINTER || (a.is_null_constant && b.type->kind == TYPE_POINTER))
        a = choice->branches[1], b = choice->branches[0];
    if (a.type->kind != TYPE_POINTER || !type_is_scalar(b.type) || b.type->kind == TYPE_FLOAT)
        return NULL;
    if (b.is_null_constant || b.type->kind == TYPE_NULLPTR) return a.type;
    const Type *x = a.type->pointee, *y = b.type->kind == TYPE_POINTER ? b.type->pointee : NULL;
    bool is_compatible = y && types_are_compatible(sema, x->unqualified, y->unqualified);
    if (!is_compatible && !(y && (x->kind == TYPE_VOID || y->kind == TYPE_VOID)))
        sema_warning(sema, choice->site.loc,
                     PARTIAL_DIAGNOSTIC(msg_distinct_pointers, arg_string("?:"), arg_type(a.type),
                                        arg_type(b.type)));
    if (!y) return a.type;
    const Type *pointee = is_compatible ? make_composite_type(sema, x->unqualified, y->unqualified)
                                        : sema_get_basic_type(sema, BASIC_VOID);
    return type_get_pointer(type_with_qualifiers(pointee, x->qualifiers | y->qualifiers));
}

static Operand join_values(Conditional *choice) {
    Sema *sema = choice->sema;
    Operand *a = &choice->branches[0], *b = &choice->branches[1];
    bool keeps_type = a->type->unqualified == b->type->unqualified && !sema->language.is_c;
    if (!keeps_type && type_is_number(a->type) && type_is_number(b->type))
        return convert_to_common(sema, a, b) ? join_branches(choice, *a) : operand_error();
    const Type *class_type = a->type->kind == TYPE_RECORD && !sema->language.is_c ? a->type : NULL;
    *a = operand_to_prvalue(sema, *a);
    *b = operand_to_prvalue(sema, *b);
    if (operand_failed(*a) || operand_failed(*b)) return operand_error();
    const Type *pointer = sema->language.is_c ? get_c_pointer_result(choice) : NULL;
    if (pointer) {
        *a = build_c_style_cast(sema, pointer, *a, a->loc);
        *b = build_c_style_cast(sema, pointer, *b, b->loc);
    } else if (a->type->unqualified != b->type->unqualified &&
               (sema->language.is_c || !convert_to_composite(sema, a, b))) {
        return report_invalid_branches(choice, &msg_branches_differ);
    }
    Operand model = *a;
    if (class_type) model.type = class_type;
    return join_branches(choice, model);
}

static Operand build_conditional(Conditional *choice) {
    Sema *sema = choice->sema;
    Operand *a = &choice->branches[0], *b = &choice->branches[1];
    *a = operand_resolve(sema, *a);
    *b = operand_resolve(sema, *b);
    if (!choice->condition || operand_failed(*a) || operand_failed(*b)) return operand_error();
    if (a->type->kind == TYPE_VOID || b->type->kind == TYPE_VOID)
        return build_void_conditional(choice);
    if (sema->language.is_c) return join_values(choice);
    if (needs_matching(*a, *b) && !match_branches(choice)) return operand_error();
    if (a->type == b->type && a->category == b->category && a->category != PRVALUE)
        return join_branches(choice, *a);
    bool has_class = a->type->kind == TYPE_RECORD || b->type->kind == TYPE_RECORD;
    if (a->type != b->type && has_class && !convert_by_overloading(choice)) return operand_error();
    return join_values(choice);
}

/* GNU's a ?: b evaluates a once. */
static Operand build_binary_conditional(Conditional *choice, Operand first) {
    Sema *sema = choice->sema;
    first = operand_resolve(sema, first);
    if (operand_failed(first)) return first;
    if (first.bit_field) first = operand_to_prvalue(sema, first);
    Local *local = declare_operand_local(sema, first.expr);
    Operand shared = make_operand(expr_make_local(local, first.loc), LVALUE);
    choice->condition = operand_to_bool(sema, shared);
    choice->branches[0] = first.category == PRVALUE
                              ? operand_to_prvalue(sema, make_operand(shared.expr, XVALUE))
                              : make_operand(shared.expr, first.category);
    Operand result = build_conditional(choice);
    if (!operand_failed(result)) result.expr = expr_make_let(local, first.expr, result.expr);
    return result;
}

static Operand choose_statically(Sema *sema, const Syntax *choice) {
    const Expr *value = elaborate_integer_constant(sema, choice->choice.condition, NULL,
                                                   "condition of '__builtin_choose_expr'");
    if (!value) return operand_error();
    const Syntax *other = value->integer ? choice->choice.if_false : choice->choice.if_true;
    if (operand_failed(elaborate_unevaluated(sema, other))) return operand_error();
    return elaborate_bare(sema, value->integer ? choice->choice.if_true : choice->choice.if_false);
}

Operand elaborate_conditional(Sema *sema, const Syntax *conditional) {
    if (conditional->op == TOKEN_CHOOSE_EXPR) return choose_statically(sema, conditional);
    Conditional choice = {sema, .site = {sema_loc(sema, conditional), conditional->at}};
    Operand first = elaborate_expression(sema, conditional->choice.condition);
    if (operand_failed(first) && sema->env.definition_check) {
        check_unconverted(sema, conditional->choice.if_true);
        check_unconverted(sema, conditional->choice.if_false);
    }
    if (operand_failed(first)) return first;
    if (conditional->choice.if_true && operand_is_vector(first) && !sema->language.is_c) {
        Operand if_true =
                    operand_resolve(sema, elaborate_expression(sema, conditional->choice.if_true)),
                if_false =
                    operand_resolve(sema, elaborate_expression(sema, conditional->choice.if_false));
        return vector_select(sema, first, if_true, if_false, choice.site.loc);
    }
    if (conditional->choice.if_true) {
        choice.condition = operand_to_bool(sema, first);
        choice.branches[0] = elaborate_expression(sema, conditional->choice.if_true);
        if (operand_failed(choice.branches[0]) && sema->env.definition_check)
            check_unconverted(sema, conditional->choice.if_false);
        if (operand_failed(choice.branches[0])) return operand_error();
    }
    choice.branches[1] = elaborate_expression(sema, conditional->choice.if_false);
    Operand result = conditional->choice.if_true ? build_conditional(&choice)
                                                 : build_binary_conditional(&choice, first);
    return sema->language.is_c ? fold_constant_p_conditional(sema, conditional, result) : result;
}

/* address.c: naming an overload set without calling it, [over.over]. */
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/invoke.h"
#include "frontend/sema/template/template.h"

/* Selects the members with an implicit object parameter, all other functions, or both. */
typedef enum MemberFilter { SELECT_ANY, SELECT_METHOD, SELECT_FREE } MemberFilter;

static bool has_type(Sema *sema, Entity *function, const Type *type, Loc loc) {
    if (function->type->signature->param_count != type->signature->param_count) return false;
    if (!type->has_term && !function_require_result(sema, function, loc)) return false;
    if (type->signature->is_noexcept) function_is_noexcept(sema, function, loc);
    return function_type_converts(function->type, type);
}

static bool has_pack(const Specialization *id) {
    for (uint32_t i = 0; i < id->arguments.count; ++i)
        if (id->arguments.items[i]->kind == TERM_PACK) return true;
    return false;
}

/* The function or specialization that `member` contributes to the set, or NULL. */
static Entity *select_member(Sema *sema, const FunctionSet *set, Entity *member, const Type *type,
                             MemberFilter filter, Loc loc) {
    Entity *function =
        entity_is_overloadable(member) ? get_function_or_pattern(sema, member) : NULL;
    if (!function || (filter != SELECT_ANY &&
                      function_has_implicit_object(function) != (filter == SELECT_METHOD)))
        return NULL;
    bool has_arguments =
        set->name_syntax.syntax && (set->name_syntax.syntax->flags & SYN_HAS_ARGUMENTS);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    if (member->kind == ENTITY_TEMPLATE) {
        function = deduce_from_type(sema, member, set->name_syntax, type, loc);
        /* With neither a target type nor explicit arguments, a pack is not deduced as empty. */
        if (function && !type && !has_arguments && has_pack(function->specialization))
            function = NULL;
        if (function && function_has_enable_if(function) &&
            !function_is_eligible(sema, function, loc))
            function = NULL;
    } else if (has_arguments || !function_is_eligible(sema, member, loc)) {
        function = NULL;
    }
    bool is_selected = function && (!type || has_type(sema, function, type, loc));
    return sfinae_trap_end(sema, &trap) && is_selected ? function : NULL;
}

static bool is_preferred_over(Sema *sema, Entity *a, Entity *b, const Type *type) {
    if (!a->specialization && !b->specialization)
        return order_by_constraints(sema, a, b) == ORDER_FIRST;
    if (!type) return false;
    if (!a->specialization || !b->specialization) return !a->specialization;
    return order_by_template(sema, a, b, (Ordering){ORDERING_TYPE}) == ORDER_FIRST;
}

static OverloadResult choose_member(Sema *sema, const FunctionSet *set, const Type *type,
                                    MemberFilter filter, Loc loc, FoundDecl *chosen) {
    Arena *scratch = &get_overload_state(sema)->scratch;
    ArenaMark mark = arena_mark(scratch);
    FoundDecl *selected = ARENA_ARRAY(scratch, FoundDecl, set->found.matches.count);
    uint32_t count = 0, best = 0;
    for (uint32_t i = 0; i < set->found.matches.count; ++i) {
        selected[count] = set->found.matches.items[i];
        selected[count].entity =
            select_member(sema, set, selected[count].entity, type, filter, loc);
        count += selected[count].entity != NULL;
    }
    for (uint32_t i = 1; i < count; ++i)
        if (is_preferred_over(sema, selected[i].entity, selected[best].entity, type)) best = i;
    OverloadResult overload_result = count ? OVERLOAD_SUCCESS : OVERLOAD_NOT_VIABLE;
    for (uint32_t i = 0; i < count; ++i)
        if (selected[i].entity != selected[best].entity &&
            !is_preferred_over(sema, selected[best].entity, selected[i].entity, type))
            overload_result = OVERLOAD_AMBIGUOUS;
    if (count) *chosen = selected[best];
    arena_rewind(scratch, mark);
    return overload_result;
}

OverloadResult choose_by_type(Sema *sema, const FunctionSet *set, const Type *function_type,
                              Loc loc, FoundDecl *chosen) {
    return choose_member(sema, set, function_type, SELECT_ANY, loc, chosen);
}

static OverloadResult choose_for_target(Sema *sema, const Operand *operand, const Type *target,
                                        FoundDecl *chosen) {
    const FunctionSet *set = operand->functions;
    if (!target || target->kind == TYPE_BOOL)
        return choose_by_type(sema, set, NULL, operand->loc, chosen);
    bool is_member = target->kind == TYPE_MEMBER_POINTER;
    const Type *type = is_member || target->kind == TYPE_POINTER ? target->pointee : target;
    if (sema->language.is_c) return choose_by_type(sema, set, NULL, operand->loc, chosen);
    if (type->kind != TYPE_FUNCTION) return OVERLOAD_NOT_VIABLE;
    return choose_member(sema, set, type, is_member ? SELECT_METHOD : SELECT_FREE, operand->loc,
                         chosen);
}

static Operand describe_function(Sema *sema, const Operand *operand, Entity *function) {
    function_is_noexcept(sema, function, operand->loc);
    Operand result = {OPERAND_VALUE,
                      LVALUE,
                      .is_parenthesized = operand->is_parenthesized,
                      .loc = operand->loc,
                      .type = function->type,
                      .named = function};
    if (!operand->functions->is_address) return result;
    const Type *type = function_has_implicit_object(function)
                           ? type_get_member_pointer(function->parent->type, function->type)
                           : type_get_pointer(function->type);
    return describe_call_result(type, operand->loc);
}

Operand describe_chosen_function(Sema *sema, const Operand *set, const Type *target) {
    FoundDecl chosen;
    if (choose_for_target(sema, set, target, &chosen) != OVERLOAD_SUCCESS) return operand_error();
    return describe_function(sema, set, chosen.entity);
}

static void report_unresolved(Sema *sema, const Operand *operand) {
    const FunctionSet *set = operand->functions;
    if (!set->found.matches.count && set->name_syntax.syntax) {
        report_undeclared(sema, set->name_syntax.syntax, NULL);
        return;
    }
    Entity *sole = set->found.matches.count == 1 ? set->found.matches.items[0].entity : NULL;
    if (sole && sole->kind == ENTITY_FUNCTION &&
        !function_constraints_hold(sema, sole, operand->loc))
        return;
    sema_error(sema, operand->loc,
               PARTIAL_DIAGNOSTIC(msg_unresolved_overload, arg_name(set->name)));
    for (uint32_t i = 0; i < set->found.matches.count && sema_accepts_notes(sema); ++i) {
        const Entity *function = get_function_or_pattern(sema, set->found.matches.items[i].entity);
        if (function)
            sema_note(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(note_candidate, arg_signature(function), arg_string("")));
    }
}

static bool check_named_function(Sema *sema, const Operand *operand, FoundDecl chosen) {
    const FunctionSet *set = operand->functions;
    Entity *function = chosen.entity;
    Entity *naming_class = set->found.naming_class;
    if (entity_is_member(function) && !function->is_static &&
        !(set->is_address && set->is_qualified))
        return sema_error(sema, operand->loc,
                          PARTIAL_DIAGNOSTIC(msg_member_not_called, arg_entity(function)));
    return access_check_member(sema, chosen, naming_class, naming_class ? naming_class->type : NULL,
                               operand->loc) &&
           function_use(sema, function, operand->loc);
}

Operand build_chosen_function(Sema *sema, Operand set, const Type *target) {
    FoundDecl chosen;
    if (choose_for_target(sema, &set, target, &chosen) != OVERLOAD_SUCCESS) {
        report_unresolved(sema, &set);
        return operand_error();
    }
    if (!check_named_function(sema, &set, chosen)) return operand_error();
    Function *node = chosen.entity->callable->node;
    Operand result = describe_function(sema, &set, chosen.entity);
    if (result.type->kind == TYPE_MEMBER_POINTER) {
        result.expr = expr_new(EXPR_MEMBER_POINTER, result.type, false, set.loc);
        result.expr->member.function = node;
    } else {
        result.expr = expr_make_function(node, set.loc);
    }
    record_invocation(sema, result.expr, chosen.entity);
    if (result.type->kind == TYPE_POINTER) result.expr = expr_make_address(result.expr, set.loc);
    const Operand *object = &set.functions->object;
    if (chosen.entity->is_static && !operand_failed(*object) && object_has_effects(object)) {
        Expr *effects = operand_discard(sema, *object);
        if (!effects) return operand_error();
        result.expr = expr_make_comma(effects, result.expr, set.loc);
    }
    return result;
}

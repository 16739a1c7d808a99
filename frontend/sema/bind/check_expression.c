/* check_expression.c: the expressions of a template's definition that have a dependent part of
 * their own, such as a type or a name. An operator or a call needs no rule here: it is elaborated
 * unless an operand has failed. */
#include "frontend/sema/bind/internal.h"

#include "frontend/sema/expr/expression.h"
#include "frontend/sema/expr/function_name.h"
#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/stmt/coroutine.h"

#include "frontend/sema/expr/messages.def"

static Operand fail_as_type_dependent(Sema *sema) { return sema_fail(sema), operand_error(); }

Operand make_value_dependent_operand(const Type *type, Category category, Loc loc) {
    return make_operand(expr_make_fail(type, category != PRVALUE, REASON_ILL_FORMED, NULL, loc),
                        category);
}

static bool find_unknown_value(MAYBE_UNUSED Sema *sema, Expr *expr, void *state) {
    const Global *global = expr->kind == EXPR_LOCAL    ? expr->local->constant
                           : expr->kind == EXPR_GLOBAL ? expr->global
                                                       : NULL;
    bool *is_found = state;
    *is_found |= expr->kind == EXPR_FAIL || (global && global->is_invalid);
    return !*is_found;
}

bool expr_is_value_dependent(Sema *sema, const Expr *expr) {
    bool is_found = false;
    if (sema->env.definition_check) visit_tree(sema, expr, find_unknown_value, &is_found);
    return is_found;
}

/* `object` is the type of the object that has the field, or NULL. A bit-field promotes by its
 * width, so it has no operand until that is known. */
static Operand refer_to_pattern_field(Sema *sema, const Entity *field, const Type *object,
                                      Loc loc) {
    const Lazy *declaration = field->declaration_syntax;
    if (!object || !declaration || declaration->declarator->declarator.width)
        return fail_as_type_dependent(sema);
    const Type *type = type_without_reference(field->type);
    if (type == field->type && !(declaration->specifiers->flags & SYN_MUTABLE))
        type = type_add_qualifiers(type, object->qualifiers);
    return make_value_dependent_operand(type, LVALUE, loc);
}

/* A field of an enclosing class, or any field in a static member function, has no object. */
static Operand refer_to_own_field(Sema *sema, const Entity *field, Loc loc) {
    const Type *pointer = scope_get_this_type(sema->env.scope);
    if (!pointer && sema->env.evaluation != EVALUATION_UNEVALUATED)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_field_needs_object, arg_entity(field))),
               operand_error();
    if (pointer) check_this_is_captured(sema, loc);
    if (pointer && is_this_const_capture(sema))
        pointer = type_get_pointer(type_add_qualifiers(pointer->pointee, QUAL_CONST));
    bool is_own = pointer && pointer->pointee->unqualified == field->parent->type;
    return field->type && !field->type->has_term
               ? refer_to_pattern_field(sema, field, is_own ? pointer->pointee : NULL, loc)
               : fail_as_type_dependent(sema);
}

static Operand refer_to_dependent_entity(Sema *sema, Entity *entity, Loc loc) {
    if (entity->kind == ENTITY_FIELD) return refer_to_own_field(sema, entity, loc);
    if (entity_is_type(entity)) return build_entity_reference(sema, entity, loc);
    const Type *type = entity->type;
    if ((entity->kind != ENTITY_CONSTANT && entity->kind != ENTITY_VARIABLE) || !type ||
        type->has_term || type_is_unbounded_array(type))
        return fail_as_type_dependent(sema);
    if (entity->kind == ENTITY_VARIABLE || type_is_reference(type))
        return make_value_dependent_operand(type_without_reference(type), LVALUE, loc);
    return type->kind == TYPE_RECORD
               ? make_value_dependent_operand(type_add_qualifiers(type, QUAL_CONST), LVALUE, loc)
               : make_value_dependent_operand(type, PRVALUE, loc);
}

/* [over.call.func]: whichever of a class's functions a call selects, it needs an object. */
static void check_callee_has_object(Sema *sema, const Syntax *name) {
    const Binding *first = resolve_local_name(sema, name).binding;
    if (!first || !sema->env.body || scope_get_this_type(sema->env.scope)) return;
    for (const Binding *binding = first; binding; binding = binding->next)
        if (binding->entity->kind == ENTITY_FIELD || !entity_needs_object(binding->entity)) return;
    sema_error(sema, sema_loc(sema, name),
               PARTIAL_DIAGNOSTIC(msg_field_needs_object, arg_entity(first->entity)));
}

bool check_dependent_name(Sema *sema, const Syntax *name, bool is_callee, Operand *result) {
    check_is_captured(sema, name);
    if (!syntax_is_dependent(sema, name) &&
        !(name->id.qualifier && needs_dependent_this(sema, name)))
        return false;
    bool is_simple = !name->id.qualifier && !(name->flags & SYN_HAS_ARGUMENTS);
    bool is_declared =
        (is_simple && is_function_name_variable(name->name)) ||
        check_name_lookup(sema, name, is_callee ? NAME_ROLE_CALLEE : NAME_ROLE_ORDINARY);
    Entity *entity = is_declared && is_simple ? resolve_local_name(sema, name).entity : NULL;
    if (entity && is_callee) check_callee_has_object(sema, name);
    *result = entity ? refer_to_dependent_entity(sema, entity, sema_loc(sema, name))
                     : fail_as_type_dependent(sema);
    return true;
}

/* [temp.dep.type]: a member of the current instantiation is looked up at the definition. */
static Operand check_current_instantiation_member(Sema *sema, const Syntax *access,
                                                  const Type *object) {
    const Syntax *name = access->pair.right;
    if (name->id.qualifier || name->id.type || (name->flags & (SYN_DESTRUCTOR | SYN_OPERATOR)))
        return fail_as_type_dependent(sema);
    LookupResult found = lookup_name(sema, name, object, LOOKUP_ANY, NULL);
    if (found.kind == LOOKUP_NOT_FOUND)
        report_undeclared(sema, name, find_current_instantiation(sema, object, false));
    const Entity *field = lookup_get_entity(&found);
    return field && field->kind == ENTITY_FIELD && field->parent->class_->is_pattern &&
                   field->type && !field->type->has_term
               ? refer_to_pattern_field(sema, field, object, sema_loc(sema, name))
               : fail_as_type_dependent(sema);
}

static bool has_dependent_part(Sema *sema, const Syntax *name) {
    if (name->flags & SYN_DESTRUCTOR) return syntax_is_dependent(sema, name);
    FOR_SYNTAX (argument, name->id.arguments)
        if (syntax_is_dependent(sema, argument)) return true;
    return syntax_is_dependent(sema, name->id.qualifier) ||
           syntax_is_dependent(sema, name->id.type);
}

static Operand check_member(Sema *sema, const Syntax *access, Elaborator *elaborate) {
    const Syntax *name = access->pair.right;
    const Type *object = get_current_instantiation_object(sema, access);
    if (!object && !has_dependent_part(sema, name)) {
        Operand result = elaborate(sema, access);
        if (operand_failed(result)) check_template_arguments(sema, name);
        return result;
    }
    elaborate_expression(sema, access->pair.left);
    check_template_arguments(sema, name);
    return object ? check_current_instantiation_member(sema, access, object)
                  : fail_as_type_dependent(sema);
}

/* An operand in a dependent context is only a potential odr-use of a constant. A lambda captures
 * that if it can, and otherwise the specialization decides, [expr.prim.lambda.capture]. */
static void capture_potential_uses(Sema *sema, Expr *operand) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    lambda_resolve_odr_uses(sema, operand, false);
    sfinae_trap_end(sema, &trap);
}

void check_unconverted(Sema *sema, const Syntax *syntax) {
    if (!syntax) return;
    OperandList operands = {0};
    if (syntax->kind == SYNTAX_PARENTHESES)
        elaborate_arguments(sema, syntax->operand, &operands);
    else
        vec_push(sema->arena, &operands, elaborate_expression(sema, syntax));
    for (uint32_t i = 0; i < operands.count; ++i)
        if (operands.items[i].kind == OPERAND_VALUE)
            capture_potential_uses(sema, operands.items[i].expr);
}

/* [temp.dep.expr]: a cast or a new-expression has the type that `type_id` names, even if an operand
 * is type-dependent. */
static Operand elaborate_with_written_type(Sema *sema, const Syntax *syntax, const Syntax *type_id,
                                           Elaborator *elaborate) {
    uint64_t error_count = sema->errors.reported_count;
    Operand result = elaborate(sema, syntax);
    if (!operand_failed(result) || sema->errors.reported_count != error_count ||
        get_remaining_dependence(sema, syntax) != DEPENDENCE_VALUE)
        return result;
    Loc loc = sema_loc(sema, syntax);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = elaborate_type(sema, type_id);
    sfinae_trap_end(sema, &trap);
    if (!type || type->has_term) return result;
    if (syntax->kind == SYNTAX_NEW)
        type = type_get_pointer(type->kind == TYPE_ARRAY ? type->element : type);
    if (type->kind == TYPE_ARRAY ||
        (type->kind == TYPE_RECORD && !type_try_complete(sema, type, loc)))
        return result;
    const Type *referent = type_without_reference(type);
    bool keeps_qualifiers = referent != type || type->kind == TYPE_RECORD;
    return make_value_dependent_operand(keeps_qualifiers ? referent : type->unqualified,
                                        get_result_category(type), loc);
}

static Operand check_conversion(Sema *sema, const Syntax *cast, Elaborator *elaborate) {
    const Syntax *type_id = cast->pair.left;
    if (!syntax_is_dependent(sema, type_id))
        return elaborate_with_written_type(sema, cast, type_id, elaborate);
    bool is_type_only_context = cast->kind == SYNTAX_CAST && cast->op != TOKEN_LEFT_PAREN;
    if (check_dependent_syntax(sema, type_id) && !is_type_only_context)
        check_typename_keyword(sema, type_id->typed.specifiers);
    check_unconverted(sema, cast->pair.right);
    return fail_as_type_dependent(sema);
}

static Operand check_new(Sema *sema, const Syntax *syntax, Elaborator *elaborate) {
    if (!syntax_is_dependent(sema, syntax->allocation.type))
        return elaborate_with_written_type(sema, syntax, syntax->allocation.type, elaborate);
    OperandList placement = {0};
    elaborate_arguments(sema, syntax->allocation.placement, &placement);
    check_dependent_syntax(sema, syntax->allocation.type);
    check_unconverted(sema, syntax->allocation.initializer);
    return fail_as_type_dependent(sema);
}

/* sizeof, alignof and noexcept have their type whatever their operand is. */
static Operand check_query(Sema *sema, const Syntax *query, Elaborator *elaborate) {
    const Syntax *operand = query->operand;
    Operand result = operand_error();
    if (operand->kind != SYNTAX_TYPE_ID || !syntax_is_dependent(sema, operand))
        result = elaborate(sema, query);
    else if (check_dependent_syntax(sema, operand))
        check_typename_keyword(sema, operand->typed.specifiers);
    if (!operand_failed(result)) return result;
    if (query->op == TOKEN_TYPEID) return fail_as_type_dependent(sema);
    const Type *type = query->op == TOKEN_NOEXCEPT ? sema_get_basic_type(sema, BASIC_BOOL)
                                                   : type_get_size_t(sema->program);
    return make_value_dependent_operand(type, PRVALUE, sema_loc(sema, query));
}

/* Expressions that need their operands' values or packs to be elaborated at all. */
static Operand check_opaque(Sema *sema, const Syntax *syntax, Elaborator *elaborate) {
    /* Elaboration would take an error in a requirement for a failure of substitution. */
    if (!syntax_is_dependent(sema, syntax) && syntax->kind != SYNTAX_REQUIRES)
        return elaborate(sema, syntax);
    bool has_own_rule = syntax->kind != SYNTAX_TRAIT && syntax->kind != SYNTAX_OFFSETOF &&
                        syntax->kind != SYNTAX_GENERIC && syntax->kind != SYNTAX_CONDITIONAL;
    (has_own_rule ? check_dependent_syntax : check_dependent_children)(sema, syntax);
    Loc loc = sema_loc(sema, syntax);
    if (syntax->kind == SYNTAX_PACK_SIZE)
        return make_value_dependent_operand(type_get_size_t(sema->program), PRVALUE, loc);
    if (syntax->kind == SYNTAX_REQUIRES)
        return make_value_dependent_operand(sema_get_basic_type(sema, BASIC_BOOL), PRVALUE, loc);
    return fail_as_type_dependent(sema);
}

static Operand check_name(Sema *sema, const Syntax *name, Elaborator *elaborate) {
    Operand operand = elaborate(sema, name);
    if (operand.kind != OPERAND_VALUE || operand.category != LVALUE ||
        operand.type->kind == TYPE_FUNCTION || (operand.type->qualifiers & QUAL_CONST) ||
        !is_const_capture(sema, name))
        return operand;
    return make_value_dependent_operand(type_add_qualifiers(operand.type, QUAL_CONST), LVALUE,
                                        operand.loc);
}

static Operand check_by_kind(Sema *sema, const Syntax *syntax, Elaborator *elaborate) {
    switch (syntax->kind) {
    case SYNTAX_NAME: return check_name(sema, syntax, elaborate);
    case SYNTAX_MEMBER: return check_member(sema, syntax, elaborate);
    case SYNTAX_CAST:
    case SYNTAX_CONSTRUCT: return check_conversion(sema, syntax, elaborate);
    case SYNTAX_NEW: return check_new(sema, syntax, elaborate);
    case SYNTAX_QUERY: return check_query(sema, syntax, elaborate);
    case SYNTAX_FOLD:
    case SYNTAX_GENERIC:
    case SYNTAX_OFFSETOF:
    case SYNTAX_PACK_INDEX:
    case SYNTAX_PACK_SIZE:
    case SYNTAX_REQUIRES:
    case SYNTAX_TRAIT: return check_opaque(sema, syntax, elaborate);
    case SYNTAX_LAMBDA: check_nested_lambda(sema, syntax); return fail_as_type_dependent(sema);
    case SYNTAX_CONDITIONAL:
        if (syntax->op == TOKEN_CHOOSE_EXPR) return check_opaque(sema, syntax, elaborate);
        break;
    case SYNTAX_THIS: {
        const Type *pointer = scope_get_this_type(sema->env.scope);
        if (pointer) check_this_is_captured(sema, sema_loc(sema, syntax));
        /* A declaration is checked without its class's `this`. */
        if (pointer ? pointer->has_term : !sema->env.body) return fail_as_type_dependent(sema);
        break;
    }
    case SYNTAX_PREFIX:
        if (syntax->op != TOKEN_CO_AWAIT && syntax->op != TOKEN_CO_YIELD) break;
        check_coroutine_keyword(sema, syntax->op, sema_loc(sema, syntax));
        check_unconverted(sema, syntax->operand);
        return fail_as_type_dependent(sema);
    default: break;
    }
    return elaborate(sema, syntax);
}

Operand check_expression(Sema *sema, const Syntax *syntax, Elaborator *elaborate) {
    struct CheckState *state = get_check_state(sema);
    uint32_t outer_count = state->operands.count;
    Operand result = check_by_kind(sema, syntax, elaborate);
    bool is_unresolved =
        operand_failed(result) || (result.kind == OPERAND_VALUE && result.expr->kind == EXPR_FAIL);
    while (is_unresolved && state->operands.count > outer_count)
        capture_potential_uses(sema, vec_pop(&state->operands));
    state->operands.count = outer_count;
    if (result.kind == OPERAND_VALUE && sema->env.body && sema->env.body->assumed_reads.count)
        vec_push(sema->arena, &state->operands, result.expr);
    return result;
}

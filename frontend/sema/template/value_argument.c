/* value_argument.c: arguments for value parameters, [temp.arg.nontype]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/internal.h"
#include "frontend/sema/transient.h"

bool check_value_parameter_type(Sema *sema, const Type *type, Loc loc) {
    if (type->has_term && type->kind != TYPE_RVALUE_REFERENCE) return true;
    if (type_has_placeholder(type)) return true;
    if (type->kind == TYPE_RECORD && !type_require_complete(sema, type, loc)) return false;
    bool is_allowed = type_is_scalar(type) || type->kind == TYPE_LVALUE_REFERENCE ||
                      (type->kind == TYPE_RECORD && type_is_structural(sema, type));
    return is_allowed ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_structural, arg_type(type)));
}

/* Finds an object that a template argument may not refer to, and stores its description in
 * `state`. */
static void find_forbidden_referent(void *state, const Expr *expr) {
    const char **description = state;
    if (expr->kind != EXPR_GLOBAL) {
        expr_visit_operands(expr, find_forbidden_referent, state);
        return;
    }
    const Entity *entity = expr->global->origin.entity;
    bool is_parameter_object = entity && entity->kind == ENTITY_CONSTANT;
    if (expr->global->kind == GLOBAL_STRING) *description = "a string literal";
    if (expr->global->kind == GLOBAL_TYPE_INFO) *description = "the result of typeid";
    if (expr->global->kind == GLOBAL_TEMPORARY && !is_parameter_object)
        *description = "a temporary";
}

/* As for `T x = operand;`, but the constant has no qualifiers. */
static const Type *deduce_parameter_type(Sema *sema, const Type *type, Operand operand) {
    if (!type_has_placeholder(type)) return type;
    type = deduce_placeholder(sema, type, make_initializer(sema, INIT_COPY, operand), NULL);
    return type ? type_adjust_parameter(type)->unqualified : NULL;
}

static const TemplateTerm *convert_operand(Sema *sema, Operand operand, const Type *type, Loc loc) {
    if (operand_failed(operand)) return NULL;
    type = deduce_parameter_type(sema, type, operand);
    if (!type || !check_value_parameter_type(sema, type, loc)) return NULL;
    if (operand.kind == OPERAND_VALUE && operand.expr->kind == EXPR_INTEGER && operand.type == type)
        return term_make_integer(sema, type, operand.expr->integer);
    Expr *value = type->kind == TYPE_RECORD || operand.kind == OPERAND_LIST
                      ? initialize_by_copy(sema, type, operand)
                      : convert_for_constant(sema, operand, type);
    value = finish_full_expression(sema, value);
    if (value && value->kind != EXPR_INTEGER)
        value = require_constant(sema, value, "template argument");
    if (!value) return NULL;
    const char *forbidden = NULL;
    find_forbidden_referent(&forbidden, value);
    if (forbidden)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_invalid_argument_referent, arg_string(forbidden))),
               NULL;
    const Type *referent = type_without_reference(type);
    if (type_is_reference(type) && value->type != referent)
        value = expr_make_cast(CAST_NO_OP, value, referent, loc);
    return term_intern(
        sema, &(TemplateTerm){TERM_VALUE, TEMPLATE_ARGUMENT_VALUE, .type = type, .value = value});
}

const TemplateTerm *convert_value_argument(Sema *sema, const Syntax *argument, const Type *type) {
    if (type_is_dependent(type) || syntax_is_dependent(sema, argument))
        return term_make_expression(sema, argument);
    EvaluationContext evaluation = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    TransientMark transient = transient_begin(sema);
    Arena *node_arena = sema->program->node_arena;
    if (type_is_integral(type) && syntax_is_plain_arithmetic(sema, argument))
        sema->program->node_arena = &sema->transient_arena;
    const TemplateTerm *term =
        convert_operand(sema, elaborate_expression(sema, argument), type, sema_loc(sema, argument));
    sema->program->node_arena = node_arena;
    if (term) transient_end(sema, transient); /* else a trap may still refer to an operand */
    sema->env.evaluation = evaluation;
    return term;
}

const TemplateTerm *convert_value_term(Sema *sema, const TemplateTerm *argument, const Type *type,
                                       bool is_deduced, Loc loc) {
    if (type == argument->type || type_is_dependent(type)) return argument;
    const TemplateTerm *placeholder = type_as_term(type, TERM_PLACEHOLDER);
    if (placeholder && !placeholder->entity && !placeholder->excerpt &&
        (placeholder->tag == TOKEN_DECLTYPE || !type_is_reference(argument->type)))
        return argument;
    EvaluationContext evaluation = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    Operand operand = build_entity_reference(sema, get_argument_entity(sema, argument), loc);
    const TemplateTerm *converted = convert_operand(sema, operand, type, loc);
    sema->env.evaluation = evaluation;
    if (!converted || !is_deduced || converted == argument) return converted;
    sema_error(sema, loc,
               PARTIAL_DIAGNOSTIC(msg_deduced_value_type, arg_term(argument),
                                  arg_type(argument->type), arg_type(converted->type)));
    return NULL;
}

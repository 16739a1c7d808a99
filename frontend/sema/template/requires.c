/* requires.c: requires-expressions, [expr.prim.req]. */
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/template/internal.h"

/* As a discarded-value expression would, a prvalue needs its class complete and destructible. */
static bool check_expression(Sema *sema, const Syntax *requirement) {
    Operand operand = elaborate_unevaluated(sema, requirement->pair.left);
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return false;
    if (requirement->flags & SYN_NOEXCEPT) {
        const Expr *discarded = operand_discard(sema, operand);
        if (!discarded) return false;
        if (expr_may_throw(sema, discarded))
            return sema_error(sema, sema_loc(sema, requirement), PARTIAL_DIAGNOSTIC(msg_may_throw));
    }
    if (!requirement->pair.right) return true;
    const Type *type = operand.category == LVALUE   ? type_get_lvalue_reference(operand.type)
                       : operand.category == XVALUE ? type_get_rvalue_reference(operand.type)
                                                    : operand.type;
    return type_constraint_holds(sema, requirement->pair.right, type);
}

static const Unsatisfied *check_requirement(Sema *sema, const Syntax *requirement) {
    if (requirement->op == TOKEN_REQUIRES) return constraint_check(sema, requirement->pair.left);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    bool is_satisfied = requirement->op == TOKEN_TYPENAME
                            ? elaborate_type(sema, requirement->pair.left) != NULL
                            : check_expression(sema, requirement);
    return sfinae_trap_end(sema, &trap) && is_satisfied ? NULL
                                                        : unsatisfied_new(sema, requirement, &trap);
}

static bool is_in_template(const Scope *scope) {
    for (; scope; scope = scope->parent)
        if (scope->kind == SCOPE_TEMPLATE) return true;
    return false;
}

static const Unsatisfied *check_requirements(Sema *sema, const Syntax *syntax) {
    ParameterList params = {0};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    bool is_valid = declare_parameters(sema, syntax->pair.left, &params);
    if (!sfinae_trap_end(sema, &trap) || !is_valid) return unsatisfied_new(sema, syntax, &trap);
    const Unsatisfied *reason = NULL;
    for (const Syntax *requirement = syntax->pair.right; requirement && !reason;
         requirement = requirement->next)
        reason = check_requirement(sema, requirement);
    return reason;
}

Operand elaborate_requires_expression(Sema *sema, const Syntax *syntax) {
    Environment saved = sema->env;
    if (syntax->pair.left) scope_push(sema, SCOPE_PROTOTYPE, NULL);
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    const Unsatisfied *reason = check_requirements(sema, syntax);
    sema->env = saved;
    sema->templates->failed_requirement = reason;
    if (sema->errors.is_stopped) return sema_fail(sema), operand_error();
    /* Outside a template, what is invalid is an error. */
    if (reason && reason->error && !is_in_template(saved.scope) &&
        reason->error->message->format != msg_may_throw.format &&
        !reason->constraint.source.syntax->pair.right) {
        sema_error(sema, sema_loc(sema, reason->constraint.source.syntax), reason->error);
        return operand_error();
    }
    return make_operand(
        expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL), !reason, sema_loc(sema, syntax)),
        PRVALUE);
}

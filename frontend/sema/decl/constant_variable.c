/* constant_variable.c: evaluating the initializer of a variable that must or may be a constant,
 * [dcl.constexpr], [expr.const]. An automatic one keeps its value in a Global of its own. */
#include "bytecode/storage_layout.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/expression.h"
#include "interp/value.h"

bool variable_must_be_constant(const Entity *variable) {
    const Variable *info = variable->variable;
    return info->is_constexpr || info->is_constinit ||
           (info->has_in_class_constant && !variable->is_system);
}

bool variable_initialize_now(Sema *sema, const Entity *variable, Global *global) {
    bool is_required = variable_must_be_constant(variable);
    if (global->initializer && expr_is_value_dependent(sema, global->initializer))
        return is_required && sema_fail(sema);
    Failure failure = vm_initialize(sema->vm, global,
                                    (is_required ? 0 : EVAL_QUIET) | get_evaluation_flags(sema));
    if (failure.reason == REASON_NONE) return true;
    if (!is_required) return false;
    const char *keyword = variable->variable->is_constexpr   ? "constexpr"
                          : variable->variable->is_constinit ? "constinit"
                                                             : "static const member";
    return sema_error_caused(sema, entity_get_loc(sema, variable),
                             PARTIAL_DIAGNOSTIC(msg_not_constant_variable, arg_string(keyword),
                                                arg_name(variable->name)),
                             failure);
}

/* The variable or `this` that a glvalue is known to be a subobject of, or else its innermost
 * operand. */
static const Expr *get_root_object(const Expr *glvalue) {
    for (;;) {
        if (glvalue->kind == EXPR_FIELD)
            glvalue = glvalue->select.object;
        else if (glvalue->kind == EXPR_CAST && glvalue->is_glvalue)
            glvalue = glvalue->cast.operand;
        else if (glvalue->kind == EXPR_DEREF && glvalue->operand->kind == EXPR_THIS)
            return glvalue->operand;
        else
            return glvalue;
    }
}

static bool is_automatic_object(const Expr *glvalue) {
    const Expr *root = get_root_object(glvalue);
    return root->kind == EXPR_THIS || root->kind == EXPR_TEMPORARY ||
           (root->kind == EXPR_LOCAL && !root->local->constant);
}

/* Most const locals trivially read another local; this avoids compiling them to find that out. */
static bool trivially_reads_local(const Expr *value) {
    for (;;) {
        switch (value->kind) {
        case EXPR_LOAD:
            return get_root_object(value->operand)->kind != EXPR_TEMPORARY &&
                   is_automatic_object(value->operand);
        case EXPR_CAST: value = value->cast.operand; break;
        case EXPR_UNARY: value = value->operand; break;
        case EXPR_BINARY: value = value->binary.left; break;
        case EXPR_CONDITIONAL: value = value->conditional.condition; break;
        default: return false;
        }
    }
}

/* The initializer that a local runs at each execution, once its constant value is known. */
static Expr *make_cached_initializer(Sema *sema, Global *constant, Expr *value) {
    const Type *type = constant->type;
    if (type_is_arithmetic(type) || type->kind == TYPE_ENUM)
        return view_to_constant(view_from_global(sema->vm, constant), value->loc);
    if (type_is_reference(type) || constant->points_into_frame ||
        storage_layout_get(type)->has_mutable)
        return value;
    return expr_make_load(expr_make_global(constant, value->loc));
}

static Global *create_global_for_local(Sema *sema, const Local *local) {
    Global *global =
        global_declare(sema->program, GLOBAL_AUTOMATIC, local->name, local->type, local->loc);
    global->origin = local->origin;
    global->required_align = local->required_align;
    global->frame = sema->env.function;
    return global;
}

static bool is_own_variable(const Entity *function, const Local *local) {
    const Entity *variable = local->origin.entity;
    if (variable) return variable->variable->function == function;
    for (uint32_t i = 0; function && i < function->callable->node->params.count; ++i)
        if (function->callable->node->params.items[i] == local) return true;
    return false;
}

/* The address of a non-constant variable must outlive the evaluation that takes it. */
static bool add_address_placeholder(Sema *sema, Expr *expr, void *state) {
    (void)state;
    Local *local = expr->kind == EXPR_LOCAL ? expr->local : NULL;
    if (local && !local->constant && !local->address_placeholder &&
        !type_is_reference(local->type) && is_own_variable(sema->env.function, local))
        local->address_placeholder = create_global_for_local(sema, local);
    return true;
}

/* Whether a reference that need not be a constant is worth evaluating. Since C++26, it is one if it
 * is bound to a variable of its function. */
static bool may_bind_constantly(const Sema *sema, const Expr *glvalue) {
    if (!is_automatic_object(glvalue)) return true;
    const Expr *root = get_root_object(glvalue);
    if (!(get_evaluation_flags(sema) & EVAL_FRAME_ADDRESSES) || root->kind == EXPR_THIS)
        return false;
    if (root->kind == EXPR_LOCAL) return !type_is_reference(root->local->type);
    return (root->type->qualifiers & QUAL_CONST) && type_is_scalar(root->type);
}

Expr *variable_evaluate_local(Sema *sema, Entity *variable, Expr *value) {
    Local *local = variable->variable->local;
    bool is_reference = type_is_reference(local->type);
    if (!variable_must_be_constant(variable) &&
        (is_reference ? !may_bind_constantly(sema, value) : trivially_reads_local(value)))
        return value;
    if ((get_evaluation_flags(sema) & EVAL_FRAME_ADDRESSES) && !type_is_integral(local->type))
        visit_tree(sema, value, add_address_placeholder, NULL);
    Global *constant = create_global_for_local(sema, local);
    constant->is_readable = true;
    constant->is_constexpr = variable->variable->is_constexpr;
    constant->initializer = value;
    local->constant = constant;
    if (variable_initialize_now(sema, variable, constant))
        return make_cached_initializer(sema, constant, value);
    local->constant = NULL;
    return variable_must_be_constant(variable) ? NULL : value;
}

/* Later uses are still checked against its type. Only an evaluation that needs it fails silently.
 */
void variable_invalidate_value(Sema *sema, const Entity *variable) {
    Local *local = variable->variable->local;
    if (local && variable_is_potentially_constant(variable)) {
        local->constant = create_global_for_local(sema, local);
        local->constant->is_readable = true;
    }
    Global *global = local ? local->constant : variable->variable->global;
    if (global) global->is_invalid = true;
}

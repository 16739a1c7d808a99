/* lifetime.c: the temporaries that live as long as a variable, [class.temporary]. */
#include "frontend/sema/init/initialize.h"

/* A default member initializer's tree is shared by its uses, so it is copied on write. */
static Expr *copy_if_shared(Sema *sema, Expr **slot, bool is_shared) {
    if (is_shared) *slot = arena_copy(sema->arena, *slot, sizeof **slot);
    return *slot;
}

static bool may_hold_references(const Expr *expr) {
    return expr &&
           (expr->is_glvalue || type_get_innermost_element(expr->type)->kind == TYPE_RECORD);
}

static void extend_lifetime(Sema *sema, Expr **slot, bool is_shared);

static void extend_elements(Sema *sema, ExprList *elements, bool is_shared) {
    if (is_shared)
        elements->items =
            arena_copy(sema->arena, elements->items, elements->count * sizeof(Expr *));
    for (uint32_t i = 0; i < elements->count; ++i)
        extend_lifetime(sema, &elements->items[i], is_shared);
}

static void extend_decayed(Sema *sema, Expr **pointer, bool is_shared) {
    if ((*pointer)->kind == EXPR_DECAY)
        extend_lifetime(sema, &copy_if_shared(sema, pointer, is_shared)->operand, is_shared);
}

static void extend_aggregate(Sema *sema, Expr *aggregate, bool is_shared) {
    extend_elements(sema, &aggregate->aggregate.elements, is_shared);
    if (get_initializer_list_element(aggregate->type))
        extend_decayed(sema, aggregate->aggregate.elements.items, is_shared);
}

static void extend_subscripted(Sema *sema, Expr *element, bool is_shared) {
    if (element->operand->kind != EXPR_BINARY || element->operand->op != OP_ADD) return;
    Expr *sum = copy_if_shared(sema, &element->operand, is_shared);
    extend_decayed(sema, &sum->binary.left, is_shared);
    extend_decayed(sema, &sum->binary.right, is_shared);
}

/* Of a glvalue, the temporary it is part of; of a prvalue, those that its references bind. */
static void extend_lifetime(Sema *sema, Expr **slot, bool is_shared) {
    if (!may_hold_references(*slot) || !sema_can_recurse(sema, (*slot)->loc)) return;
    Expr *expr = copy_if_shared(sema, slot, is_shared);
    switch (expr->kind) {
    case EXPR_TEMPORARY:
        expr->temporary.duration = DURATION_SCOPE;
        extend_lifetime(sema, &expr->temporary.value, is_shared);
        break;
    case EXPR_FIELD:
        if (!type_is_reference(expr->select.field->type))
            extend_lifetime(sema, &expr->select.object, is_shared);
        break;
    case EXPR_CAST:
        if (expr->cast.kind != CAST_BIT_CAST) extend_lifetime(sema, &expr->cast.operand, is_shared);
        break;
    case EXPR_CONDITIONAL:
        extend_lifetime(sema, &expr->conditional.if_true, is_shared);
        extend_lifetime(sema, &expr->conditional.if_false, is_shared);
        break;
    case EXPR_DEREF: extend_subscripted(sema, expr, is_shared); break;
    case EXPR_MEMBER_POINTER_ACCESS: extend_lifetime(sema, &expr->binary.left, is_shared); break;
    case EXPR_COMMA: extend_lifetime(sema, &expr->binary.right, is_shared); break;
    case EXPR_LET: extend_lifetime(sema, &expr->let.body, is_shared); break;
    case EXPR_DEFAULT_INIT: extend_lifetime(sema, &expr->operand, true); break;
    case EXPR_AGGREGATE: extend_aggregate(sema, expr, is_shared); break;
    case EXPR_ARRAY: extend_elements(sema, &expr->array.elements, is_shared); break;
    default: break;
    }
}

static void extend_all(void *state, const Expr *expr) {
    if (expr->kind == EXPR_DEFAULT_INIT || !sema_can_recurse(state, expr->loc)) return;
    if (expr->kind == EXPR_TEMPORARY) ((Expr *)expr)->temporary.duration = DURATION_SCOPE;
    expr_visit_operands(expr, extend_all, state);
}

void extend_temporaries(Sema *sema, const Type *type, Expr *initializer, bool all) {
    if (!initializer) return;
    if (!type_is_scalar(type)) extend_lifetime(sema, &initializer, false);
    if (all) extend_all(sema, initializer);
}

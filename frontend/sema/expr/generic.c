/* generic.c: generic selection, C 6.5.2.1. */
#include "frontend/sema/c/types.h"
#include "frontend/sema/expr/internal.h"

static const Type *get_controlling_type(Sema *sema, const Syntax *control) {
    if (control->kind == SYNTAX_TYPE_ID) return elaborate_type(sema, control);
    Operand operand = operand_resolve(sema, elaborate_unevaluated(sema, control));
    return operand_failed(operand) ? NULL : type_decay(operand.type);
}

static bool types_match(const Sema *sema, const Type *a, const Type *b) {
    return sema->language.is_c ? types_are_compatible(sema, a, b) : a == b;
}

/* Adds `type` to the types of the earlier associations, of which none may match it. */
static bool add_association_type(Sema *sema, TypeList *types, const Type *type, Loc loc) {
    if (type_is_variably_modified(type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_variably_modified_association, arg_type(type)));
    for (uint32_t i = 0; i < types->count; ++i)
        if (types_match(sema, types->items[i], type))
            return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_two_associations, arg_type(type)));
    vec_push(&sema->transient_arena, types, type);
    return true;
}

static const Syntax *select_association(Sema *sema, const Syntax *generic, const Type *type) {
    const Syntax *match = NULL, *fallback = NULL;
    TypeList types = {0};
    FOR_SYNTAX (association, generic->pair.right) {
        const Syntax *written = association->pair.left, **chosen = written ? &match : &fallback;
        Loc loc = sema_loc(sema, association);
        const Type *candidate = written ? elaborate_type(sema, written) : type;
        if (!candidate || (written && !add_association_type(sema, &types, candidate, loc)))
            return NULL;
        if (!types_match(sema, candidate, type)) continue;
        if (*chosen) {
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_two_associations,
                                          written ? arg_type(type) : arg_string("default")));
            return NULL;
        }
        *chosen = association;
    }
    if (!match && !fallback)
        sema_error(sema, sema_loc(sema, generic),
                   PARTIAL_DIAGNOSTIC(msg_no_association, arg_type(type)));
    return match ? match : fallback;
}

Operand elaborate_generic(Sema *sema, const Syntax *syntax) {
    const Type *type = get_controlling_type(sema, syntax->pair.left);
    const Syntax *chosen = type ? select_association(sema, syntax, type) : NULL;
    if (!chosen) return operand_error();
    FOR_SYNTAX (association, syntax->pair.right)
        if (association != chosen &&
            operand_failed(elaborate_unevaluated(sema, association->pair.right)))
            return operand_error();
    return elaborate_bare(sema, chosen->pair.right);
}

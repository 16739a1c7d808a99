/* static_cast.c: [expr.static.cast], and with it the order in which the cast notation tries the
 * named casts, [expr.cast]. */
#include "frontend/sema/expr/cast.h"

static Expr *initialize_directly(const Cast *cast) {
    Initializer initializer = make_initializer(cast->sema, INIT_DIRECT, cast->operand);
    initializer.loc = cast->loc;
    return initialize(cast->sema, cast->type, initializer);
}

/* The cast notation falls back on reinterpretation. */
static Expr *initialize_or_reinterpret(const Cast *cast) {
    if (!cast_is_c_style(cast)) return initialize_directly(cast);
    SfinaeTrap trap;
    sfinae_trap_begin(cast->sema, &trap);
    Expr *result = initialize_directly(cast);
    if (sfinae_trap_end(cast->sema, &trap) && result) return result;
    Cast resolved = *cast;
    resolved.operand = operand_resolve(cast->sema, cast->operand);
    return operand_failed(resolved.operand) ? NULL : apply_reinterpret_cast(&resolved);
}

static bool keeps_qualifiers(const Cast *cast, const Type *from, const Type *to) {
    if (cast_is_c_style(cast) || !(from->qualifiers & ~to->qualifiers)) return true;
    return report_invalid_cast(cast, &msg_cast_drops_qualifiers);
}

/* A cast along a path on which no base may be virtual. */
static Expr *cast_along_fixed_path(const Cast *cast, CastKind kind, Expr *operand,
                                   const Type *derived, const Type *base) {
    BasePath path = {0};
    if (!operand || !find_accessible_base_path(cast->sema, derived, base, !cast_is_c_style(cast),
                                               cast->loc, &path))
        return NULL;
    for (uint32_t i = 0; i < path.count; ++i)
        if (path.items[i]->is_virtual) return report_invalid_cast(cast, &msg_cast_through_virtual);
    Expr *result = expr_make_cast(
        kind, operand,
        type_is_reference(cast->type) ? cast->type->pointee : cast->type->unqualified, cast->loc);
    result->cast.path = path;
    return result;
}

static Expr *cast_to_base(const Cast *cast, Expr *operand, const Type *derived) {
    BasePath path = {0};
    if (!operand || !find_accessible_base_path(cast->sema, derived, cast->type->pointee,
                                               !cast_is_c_style(cast), cast->loc, &path))
        return NULL;
    return expr_make_base_cast(operand, path, cast->loc);
}

static Expr *cast_to_reference(const Cast *cast) {
    Sema *sema = cast->sema;
    Operand operand = cast->operand;
    if (operand.kind != OPERAND_VALUE) return initialize_or_reinterpret(cast);
    const Type *from = operand.type, *to = cast->type->pointee;
    bool is_rvalue = cast->type->kind == TYPE_RVALUE_REFERENCE;
    if (is_rvalue && operand.bit_field) {
        Cast of_value = *cast;
        of_value.operand = operand_to_prvalue(sema, operand);
        return initialize_directly(&of_value);
    }
    bool can_bind = operand.category == LVALUE ||
                    (is_rvalue && (operand.category == XVALUE || from->kind == TYPE_RECORD));
    if (!can_bind || operand.bit_field) return initialize_or_reinterpret(cast);
    if (from == to ||
        (cast_is_c_style(cast) && types_are_similar(type_get_pointer(from), type_get_pointer(to))))
        return operand_to_glvalue(sema, operand).expr;
    if (type_is_base_of(sema, from, to, cast->loc)) {
        if (!keeps_qualifiers(cast, from, to)) return NULL;
        return cast_along_fixed_path(cast, CAST_TO_DERIVED, operand_to_glvalue(sema, operand).expr,
                                     to, from);
    }
    if (type_is_base_of(sema, to, from, cast->loc))
        return keeps_qualifiers(cast, from, to)
                   ? cast_to_base(cast, operand_to_glvalue(sema, operand).expr, from)
                   : NULL;
    if (type_is_reference_compatible(sema, to, from, cast->loc))
        return operand_to_glvalue(sema, operand).expr;
    return initialize_or_reinterpret(cast);
}

/* [support.srcloc]: the library's current() receives its object as a void pointer. */
static bool is_in_source_location(const Sema *sema) {
    const Entity *function = sema->env.function;
    return function && entity_is_member(function) &&
           entity_is_std(function->parent, "source_location");
}

static Expr *cast_from_void(const Cast *cast, Expr *pointer) {
    Expr *result =
        expr_make_cast(CAST_FROM_VOID_POINTER, pointer, cast->type->unqualified, cast->loc);
    result->cast.needs_allocator =
        cast->sema->language.year < 2026 && !is_in_source_location(cast->sema);
    return result;
}

static Expr *cast_pointer(const Cast *cast, Expr *pointer) {
    Sema *sema = cast->sema;
    const Type *type = cast->type->unqualified, *from = pointer->type->pointee, *to = type->pointee;
    if (pointer->type == type || (cast_is_c_style(cast) && types_are_similar(pointer->type, type)))
        return retype_expr(pointer, type);
    if (to->kind == TYPE_VOID && type_is_object(from))
        return keeps_qualifiers(cast, from, to)
                   ? expr_make_cast(CAST_TO_VOID_POINTER, pointer, type, cast->loc)
                   : NULL;
    if (sema->language.is_c)
        return pointer->kind == EXPR_ZERO ? expr_make_zero(type, cast->loc)
                                          : apply_reinterpret_cast(cast);
    if (from->kind == TYPE_VOID && type_is_object(to))
        return keeps_qualifiers(cast, from, to) ? cast_from_void(cast, pointer) : NULL;
    if (type_is_base_of(sema, from, to, cast->loc))
        return keeps_qualifiers(cast, from, to)
                   ? cast_along_fixed_path(cast, CAST_TO_DERIVED, pointer, to, from)
                   : NULL;
    if (type_is_base_of(sema, to, from, cast->loc))
        return keeps_qualifiers(cast, from, to)
                   ? retype_expr(cast_to_base(cast, pointer, from), type)
                   : NULL;
    return initialize_or_reinterpret(cast);
}

static Expr *cast_member_pointer(const Cast *cast, Expr *pointer) {
    Sema *sema = cast->sema;
    const Type *from = pointer->type, *to = cast->type->unqualified;
    if (cast_is_c_style(cast) && types_are_similar(from, to)) return retype_expr(pointer, to);
    bool has_same_member =
        from->pointee->unqualified == to->pointee->unqualified ||
        (to->pointee->kind == TYPE_FUNCTION &&
         type_is_reference_compatible(sema, to->pointee, from->pointee, cast->loc));
    bool is_to_base = has_same_member && type_is_base_of(sema, to->owner, from->owner, cast->loc);
    if (!is_to_base &&
        !(has_same_member && type_is_base_of(sema, from->owner, to->owner, cast->loc)))
        return initialize_or_reinterpret(cast);
    if (!keeps_qualifiers(cast, from->pointee, to->pointee)) return NULL;
    return is_to_base
               ? cast_along_fixed_path(cast, CAST_MEMBER_TO_BASE, pointer, from->owner, to->owner)
               : cast_along_fixed_path(cast, CAST_MEMBER_TO_DERIVED, pointer, to->owner,
                                       from->owner);
}

static bool is_numeric(const Type *type) { return type_is_number(type) || type->kind == TYPE_ENUM; }

/* In C, any integer constant expression with the value 0 is a null pointer constant. */
static Expr *cast_c_integer_to_pointer(const Cast *cast, Expr *integer) {
    const Expr *value = try_fold(cast->sema, integer);
    return value && !value->integer ? expr_make_zero(cast->type->unqualified, cast->loc)
                                    : apply_reinterpret_cast(cast);
}

static Expr *cast_to_scalar(const Cast *cast) {
    Sema *sema = cast->sema;
    if (cast->operand.kind == OPERAND_FUNCTIONS && cast->type->kind == TYPE_MEMBER_POINTER) {
        Operand member = operand_resolve_to_target(sema, cast->operand, cast->type);
        return operand_failed(member) ? NULL
               : member.type->kind == TYPE_MEMBER_POINTER
                   ? cast_member_pointer(cast, member.expr)
                   : report_invalid_cast(cast, &msg_bad_cast);
    }
    if (cast->operand.kind != OPERAND_VALUE) return initialize_or_reinterpret(cast);
    if (cast->operand.type->kind == TYPE_RECORD) return initialize_directly(cast);
    if (cast->operand.type->kind == TYPE_VOID) return report_invalid_cast(cast, &msg_bad_cast);
    Expr *value = operand_to_prvalue(sema, cast->operand).expr;
    if (!value) return NULL;
    const Type *from = value->type, *to = cast->type->unqualified;
    if (is_numeric(from) && is_numeric(to))
        return type_require_complete(sema, to, cast->loc) ? convert_arithmetic(sema, value, to)
                                                          : NULL;
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER) return cast_pointer(cast, value);
    if (from->kind == TYPE_MEMBER_POINTER && to->kind == TYPE_MEMBER_POINTER)
        return cast_member_pointer(cast, value);
    if (sema->language.is_c && to->kind == TYPE_POINTER && type_is_integer_like(from))
        return cast_c_integer_to_pointer(cast, value);
    if (sema->language.is_c && to->kind != TYPE_BOOL && from->kind == TYPE_POINTER)
        return apply_reinterpret_cast(cast);
    if (to->kind == TYPE_BOOL || can_convert_implicitly(sema, cast->operand, to))
        return initialize_directly(cast);
    return cast_is_c_style(cast) ? apply_reinterpret_cast(cast)
                                 : report_invalid_cast(cast, &msg_bad_cast);
}

/* GNU C casts a structure to itself, and a member's type to its union. */
static Expr *cast_to_c_aggregate(const Cast *cast) {
    Operand value = operand_to_prvalue(cast->sema, cast->operand);
    const Type *to = cast->type->unqualified;
    if (operand_failed(value) || value.type->unqualified == to) return value.expr;
    for (uint32_t i = 0; type_is_union(to) && i < to->record->fields.count; ++i) {
        const Field *field = to->record->fields.items[i];
        if (field->type->unqualified != value.type->unqualified) continue;
        Expr *result = expr_new(EXPR_AGGREGATE, to, false, cast->loc);
        result->aggregate.active = field;
        vec_push(cast->sema->arena, &result->aggregate.elements, value.expr);
        return result;
    }
    return report_invalid_expression(cast->sema, cast->loc,
                                     PARTIAL_DIAGNOSTIC(msg_bad_cast, arg_string("a cast"),
                                                        arg_type(value.type), arg_type(to)))
        .expr;
}

Expr *apply_static_cast(const Cast *cast) {
    Sema *sema = cast->sema;
    const Type *to = cast->type;
    if (type_is_reference(to)) return cast_to_reference(cast);
    if (type_is_scalar(to) || to->kind == TYPE_COMPLEX) return cast_to_scalar(cast);
    if (to->kind == TYPE_VOID) {
        Expr *discarded = operand_discard(sema, cast->operand);
        return discarded ? expr_make_cast(CAST_TO_VOID, discarded, to->unqualified, cast->loc)
                         : NULL;
    }
    bool lacks_bound = type_is_unbounded_array(to);
    if (!type_require_object(sema, lacks_bound ? to->element : to, cast->loc)) return NULL;
    return sema->language.is_c ? cast_to_c_aggregate(cast) : initialize_directly(cast);
}

/* cast.c: maps a cx_cast to a CastKind. Each helper returns NULL if its rule does not apply. */
#include "api/builder/internal.h"

static Expr *build_base_path_cast(cx_builder *builder, CastKind kind, Expr *operand,
                                  const Type *type, const Type *derived, const Type *base) {
    BasePath path = require_base_path(builder, derived->record, base->record);
    for (uint32_t i = 0; i < path.count && kind != CAST_TO_BASE; ++i)
        if (path.items[i]->is_virtual)
            require_no_virtual_base(builder, derived, "this cast cannot convert through it");
    Expr *expr = expr_make_cast(kind, operand, type, builder->loc);
    expr->cast.path = path;
    return expr;
}

static bool is_derived(const Type *derived, const Type *base) {
    return derived->kind == TYPE_RECORD && base->kind == TYPE_RECORD &&
           record_derives_from(derived->record, base->record);
}

/* `from` and `to` are the pointee types of a pointer cast, or the types of a glvalue cast. */
static Expr *build_object_cast(cx_builder *builder, cx_cast cast, Expr *operand, const Type *type,
                               const Type *from, const Type *to) {
    Loc loc = builder->loc;
    if (from->unqualified == to->unqualified) return expr_make_cast(CAST_NO_OP, operand, type, loc);
    if (cast == CX_CAST_REINTERPRET) return expr_make_cast(CAST_REINTERPRET, operand, type, loc);
    if (is_derived(from, to))
        return build_base_path_cast(builder, CAST_TO_BASE, operand, type, from, to);
    if (cast == CX_CAST_DYNAMIC) {
        bool is_polymorphic =
            from->kind == TYPE_RECORD && from->record->is_complete && from->record->is_polymorphic;
        bool is_valid_target =
            to->kind == TYPE_VOID || (to->kind == TYPE_RECORD && to->record->is_complete);
        return is_polymorphic && is_valid_target ? expr_make_cast(CAST_DYNAMIC, operand, type, loc)
                                                 : NULL;
    }
    if (is_derived(to, from))
        return build_base_path_cast(builder, CAST_TO_DERIVED, operand, type, to, from);
    if (to->kind == TYPE_VOID && type_is_object(from))
        return expr_make_cast(CAST_TO_VOID_POINTER, operand, type, loc);
    if (from->kind == TYPE_VOID && type_is_object(to))
        return expr_make_cast(CAST_FROM_VOID_POINTER, operand, type, loc);
    return NULL;
}

static Expr *build_member_pointer_cast(cx_builder *builder, Expr *operand, const Type *type) {
    const Type *from = operand->type->owner, *to = type->owner;
    if (operand->type->pointee->unqualified != type->pointee->unqualified) return NULL;
    if (from == to) return expr_make_cast(CAST_NO_OP, operand, type, builder->loc);
    if (is_derived(to, from))
        return build_base_path_cast(builder, CAST_MEMBER_TO_DERIVED, operand, type, to, from);
    return is_derived(from, to)
               ? build_base_path_cast(builder, CAST_MEMBER_TO_BASE, operand, type, from, to)
               : NULL;
}

static Expr *build_static_value_cast(cx_builder *builder, Expr *value, const Type *type) {
    const Type *from = value->type;
    Loc loc = builder->loc;
    if (from->unqualified == type) return value;
    if (type_is_arithmetic(type_get_representation(from)) &&
        type_is_arithmetic(type_get_representation(type)))
        return expr_make_cast(CAST_ARITHMETIC, value, type, loc);
    if (type->kind == TYPE_BOOL && type_is_scalar(from))
        return expr_make_cast(CAST_TO_BOOL, value, type, loc);
    if (from->kind == TYPE_NULLPTR && type_is_any_pointer(type))
        return expr_make_comma(value, expr_make_zero(type, loc), loc);
    if (from->kind == TYPE_MEMBER_POINTER && type->kind == TYPE_MEMBER_POINTER)
        return build_member_pointer_cast(builder, value, type);
    return NULL;
}

static Expr *build_value_cast(cx_builder *builder, cx_cast cast, Expr *value, const Type *type) {
    TypeKind from = value->type->kind, to = type->kind;
    if (from == TYPE_POINTER && to == TYPE_POINTER)
        return build_object_cast(builder, cast, value, type, value->type->pointee, type->pointee);
    if (cast == CX_CAST_STATIC) return build_static_value_cast(builder, value, type);
    bool is_pointer_integer_cast = (from == TYPE_POINTER && to == TYPE_INTEGER) ||
                                   (from == TYPE_INTEGER && to == TYPE_POINTER);
    return cast == CX_CAST_REINTERPRET && is_pointer_integer_cast
               ? expr_make_cast(CAST_REINTERPRET, value, type, builder->loc)
               : NULL;
}

static Expr *build_bit_cast(cx_builder *builder, Expr *operand, const Type *type) {
    require_object(builder, operand->type, "the operand");
    require_object(builder, type, "the result");
    if (type_get_size(operand->type) != type_get_size(type)) return NULL;
    return expr_make_cast(
        CAST_BIT_CAST, operand->is_glvalue ? operand : expr_make_temporary(operand->type, operand),
        type, builder->loc);
}

static Expr *build_cast(cx_builder *builder, cx_cast cast, const cx_expr *handle,
                        const Type *type) {
    if (cast == CX_CAST_BITS)
        return build_bit_cast(builder, require_expr_handle(builder, handle, "the operand"), type);
    if (type->kind == TYPE_VOID)
        return expr_make_cast(CAST_TO_VOID, require_expr_handle(builder, handle, "the operand"),
                              type, builder->loc);
    if (!type_is_reference(type))
        return build_value_cast(builder, cast, require_value_handle(builder, handle, "the operand"),
                                type);
    Expr *place = require_addressable(builder, require_place_handle(builder, handle, "the operand"),
                                      "the operand");
    return build_object_cast(builder, cast, place, type->pointee, place->type, type->pointee);
}

cx_expr *cx_expr_cast(cx_builder *builder, cx_cast cast, const cx_type *type, cx_expr *operand) {
    BUILDER_ENTER(builder, NULL);
    require_number(builder, (unsigned)cast <= CX_CAST_REINTERPRET, cast, "cx_cast");
    const Type *target = require_type_handle(builder, type, "the type")->unqualified;
    Expr *expr = build_cast(builder, cast, operand, target);
    if (!expr)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_no_cast, arg_type(operand->node->type),
                                                 arg_type(target)));
    return return_expr_handle(builder, expr);
}

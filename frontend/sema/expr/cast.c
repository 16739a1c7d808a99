/* cast.c: the notations for explicit conversion, [expr.cast], [expr.type.conv], and the casts that
 * need no search for a conversion. */
#include "frontend/sema/expr/cast.h"

#include "frontend/sema/c/constant.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/template/deduce.h"

Expr *report_invalid_cast(const Cast *cast, const Message *message) {
    const char *name = cast_is_c_style(cast) ? "a cast" : token_kind_name(cast->keyword);
    sema_error(cast->sema, cast->loc,
               PARTIAL_DIAGNOSTIC(*message, arg_string(name), arg_type(cast->operand.type),
                                  arg_type(cast->type)));
    return NULL;
}

/* [expr.const.cast] */
static Expr *apply_const_cast(const Cast *cast) {
    const Type *to = cast->type;
    Operand operand = cast->operand;
    if (!type_is_reference(to)) {
        if (!type_is_any_pointer(to) || to->pointee->kind == TYPE_FUNCTION ||
            !types_are_similar(type_decay(operand.type), to))
            return report_invalid_cast(cast, &msg_bad_cast);
        return retype_expr(operand_to_prvalue(cast->sema, operand).expr, to->unqualified);
    }
    if (!type_is_object(to->pointee) ||
        !types_are_similar(type_get_pointer(operand.type), type_get_pointer(to->pointee)))
        return report_invalid_cast(cast, &msg_bad_cast);
    if (to->kind == TYPE_LVALUE_REFERENCE
            ? operand.category != LVALUE
            : operand.category == PRVALUE && operand.type->kind != TYPE_RECORD)
        return report_invalid_cast(cast, &msg_cast_needs_lvalue);
    if (operand.bit_field) return report_invalid_cast(cast, &msg_cast_of_bit_field);
    return operand_to_glvalue(cast->sema, operand).expr;
}

/* [expr.const.cast]: of two pointers, however unlike their final pointees are. */
static bool casts_away_constness(const Type *from, const Type *to) {
    for (bool is_const_above = true; type_is_any_pointer(from) && type_is_any_pointer(to);) {
        from = type_get_innermost_element(from->pointee);
        to = type_get_innermost_element(to->pointee);
        if (from->kind == TYPE_FUNCTION || to->kind == TYPE_FUNCTION) break;
        if (from->qualifiers & ~to->qualifiers) return true;
        if (from->qualifiers != to->qualifiers && !is_const_above) return true;
        is_const_above &= (to->qualifiers & QUAL_CONST) != 0;
    }
    return false;
}

static Expr *reinterpret_glvalue(const Cast *cast) {
    Operand operand = cast->operand;
    const Type *to = cast->type->pointee;
    if (operand.category == PRVALUE) return report_invalid_cast(cast, &msg_cast_needs_lvalue);
    if (operand.bit_field) return report_invalid_cast(cast, &msg_cast_of_bit_field);
    if (!cast_is_c_style(cast) &&
        casts_away_constness(type_get_pointer(operand.type), type_get_pointer(to)))
        return report_invalid_cast(cast, &msg_cast_drops_qualifiers);
    return expr_make_cast(CAST_REINTERPRET, operand.expr, to, cast->loc);
}

/* The diagnostic for an invalid reinterpretation of a prvalue, or NULL. */
static const Message *get_reinterpretation_error(const Cast *cast, const Type *from,
                                                 const Type *to) {
    if (type_is_any_pointer(from) && from->kind == to->kind) {
        if (from->kind == TYPE_MEMBER_POINTER &&
            (from->pointee->kind == TYPE_FUNCTION) != (to->pointee->kind == TYPE_FUNCTION))
            return &msg_bad_cast;
        return !cast_is_c_style(cast) && casts_away_constness(from, to) ? &msg_cast_drops_qualifiers
                                                                        : NULL;
    }
    bool is_c = cast->sema->language.is_c,
         is_integer = type_is_integral(from) || from->kind == TYPE_ENUM;
    if ((from->kind == TYPE_POINTER || (from->kind == TYPE_NULLPTR && !is_c)) &&
        (type_is_integral(to) || (is_c && to->kind == TYPE_ENUM)))
        return !is_c && type_get_size(to) < type_get_size(from) ? &msg_cast_loses_bits : NULL;
    return is_integer && (to->kind == TYPE_POINTER || to == from) ? NULL : &msg_bad_cast;
}

/* [expr.reinterpret.cast] */
Expr *apply_reinterpret_cast(const Cast *cast) {
    if (type_is_reference(cast->type)) return reinterpret_glvalue(cast);
    const Type *to = cast->type->unqualified;
    const Message *problem = get_reinterpretation_error(cast, type_decay(cast->operand.type), to);
    if (problem) return report_invalid_cast(cast, problem);
    Expr *value = operand_to_prvalue(cast->sema, cast->operand).expr;
    return value ? expr_make_cast(CAST_REINTERPRET, value, to, cast->loc) : NULL;
}

static Expr *convert_dynamic_cast_operand(const Cast *cast) {
    Operand operand = cast->operand;
    if (cast->type->kind == TYPE_POINTER) {
        if (type_decay(operand.type)->kind != TYPE_POINTER)
            return report_invalid_cast(cast, &msg_bad_cast);
        return operand_to_prvalue(cast->sema, operand).expr;
    }
    if (!type_is_reference(cast->type)) return report_invalid_cast(cast, &msg_bad_cast);
    if (cast->type->kind == TYPE_LVALUE_REFERENCE && operand.category != LVALUE)
        return report_invalid_cast(cast, &msg_cast_needs_lvalue);
    return operand_to_glvalue(cast->sema, operand).expr;
}

/* [expr.dynamic.cast] */
static Expr *apply_dynamic_cast(const Cast *cast) {
    Sema *sema = cast->sema;
    Expr *operand = convert_dynamic_cast_operand(cast);
    if (!operand) return NULL;
    const Type *from = operand->is_glvalue ? operand->type : operand->type->pointee,
               *to = cast->type->pointee;
    if (from->kind != TYPE_RECORD || (to->kind != TYPE_RECORD && to->kind != TYPE_VOID))
        return report_invalid_cast(cast, &msg_bad_cast);
    if (!type_require_complete(sema, from, cast->loc) ||
        (to->kind == TYPE_RECORD && !type_require_complete(sema, to, cast->loc)))
        return NULL;
    if (from->qualifiers & ~to->qualifiers)
        return report_invalid_cast(cast, &msg_cast_drops_qualifiers);
    const Type *result = operand->is_glvalue ? to : cast->type->unqualified;
    if (from->unqualified == to->unqualified || type_is_base_of(sema, to, from, cast->loc)) {
        BasePath path = {0};
        return find_accessible_base_path(sema, from, to, true, cast->loc, &path)
                   ? retype_expr(expr_make_base_cast(operand, path, cast->loc), result)
                   : NULL;
    }
    if (!from->record->is_polymorphic) return report_invalid_cast(cast, &msg_cast_not_polymorphic);
    return expr_make_cast(CAST_DYNAMIC, operand, result, cast->loc);
}

static bool require_trivially_copyable(Sema *sema, const Type *type, Loc loc) {
    return type_require_complete(sema, type, loc) &&
           ((type_is_object(type) && type_is_trivially_copyable(sema, type)) ||
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_bit_cast_type, arg_type(type))));
}

/* [bit.cast] */
static Expr *apply_bit_cast(const Cast *cast) {
    Sema *sema = cast->sema;
    const Type *from = cast->operand.type, *to = cast->type;
    if (!require_trivially_copyable(sema, from, cast->loc) ||
        !require_trivially_copyable(sema, to, cast->loc))
        return NULL;
    if (type_get_size(from) != type_get_size(to))
        return report_invalid_expression(sema, cast->loc,
                                         PARTIAL_DIAGNOSTIC(msg_bit_cast_size, arg_type(from),
                                                            arg_unsigned(type_get_size(from)),
                                                            arg_type(to),
                                                            arg_unsigned(type_get_size(to))))
            .expr;
    Operand operand =
        cast->operand.bit_field ? operand_to_prvalue(sema, cast->operand) : cast->operand;
    Expr *object = operand_to_glvalue(sema, operand).expr;
    return object ? expr_make_cast(CAST_BIT_CAST, object, to->unqualified, cast->loc) : NULL;
}

/* [cstdarg.syn] */
static Expr *apply_va_arg(const Cast *cast) {
    Sema *sema = cast->sema;
    LookupResult found =
        lookup_in(sema, sema->global_namespace, sema_intern_name(sema, "__builtin_va_list"),
                  ANYWHERE, LOOKUP_ANY, cast->loc);
    const Type *list = lookup_get_entity(&found)->type, *operand_type = cast->operand.type;
    if (type_decay(operand_type) != type_decay(list))
        return report_invalid_expression(
                   sema, cast->operand.loc,
                   PARTIAL_DIAGNOSTIC(msg_va_arg_list, arg_type(operand_type)))
            .expr;
    if (!type_is_object(cast->type))
        return report_invalid_expression(sema, cast->loc,
                                         PARTIAL_DIAGNOSTIC(msg_va_arg_type, arg_type(cast->type)))
            .expr;
    if (!type_require_object(sema, cast->type, cast->loc)) return NULL;
    return expr_make_fail(cast->type->unqualified, false, REASON_NOT_CONSTANT,
                          "'va_arg' cannot be used in a constant expression", cast->loc);
}

static Expr *apply_cast(Cast *cast) {
    if (cast->keyword == TOKEN_STATIC_CAST || cast_is_c_style(cast)) return apply_static_cast(cast);
    cast->operand = operand_resolve(cast->sema, cast->operand);
    if (operand_failed(cast->operand)) return NULL;
    switch (cast->keyword) {
    case TOKEN_CONST_CAST: return apply_const_cast(cast);
    case TOKEN_REINTERPRET_CAST: return apply_reinterpret_cast(cast);
    case TOKEN_DYNAMIC_CAST: return apply_dynamic_cast(cast);
    case TOKEN_CONVERT_VECTOR:
        return vector_convert(cast->sema, cast->operand, cast->type, cast->loc);
    case TOKEN_BIT_CAST: return apply_bit_cast(cast);
    default: return apply_va_arg(cast);
    }
}

/* Between a GNU vector and another, or an integer. */
static bool keeps_vector_bits(const Cast *cast) {
    if (cast->operand.kind != OPERAND_VALUE ||
        !(cast_is_c_style(cast) || cast->keyword == TOKEN_REINTERPRET_CAST))
        return false;
    const Type *from = cast->operand.type->unqualified, *to = cast->type->unqualified;
    return type_is_vector(from) ? type_is_vector(to) || to->kind == TYPE_INTEGER
                                : type_is_vector(to) && type_is_integer_like(from);
}

static Operand build_cast(Cast cast) {
    if (!cast.type || operand_failed(cast.operand)) return operand_error();
    if (keeps_vector_bits(&cast)) cast.keyword = TOKEN_BIT_CAST;
    Operand result = make_result_operand(apply_cast(&cast), cast.type, cast.loc);
    /* C 6.3.2.3 */
    result.is_null_constant =
        cast.sema->language.is_c && !operand_failed(result) && result.expr->kind == EXPR_ZERO &&
        result.type == type_get_pointer(sema_get_basic_type(cast.sema, BASIC_VOID)) &&
        cast.operand.kind == OPERAND_VALUE && type_is_integer_like(cast.operand.type) &&
        is_c_constant_zero(cast.sema, operand_to_prvalue(cast.sema, cast.operand).expr);
    return result;
}

Operand build_static_cast(Sema *sema, const Type *type, Operand operand, Loc loc) {
    return build_cast((Cast){sema, TOKEN_STATIC_CAST, type, operand, loc});
}

Operand build_c_style_cast(Sema *sema, const Type *type, Operand operand, Loc loc) {
    return build_cast((Cast){sema, TOKEN_LEFT_PAREN, type, operand, loc});
}

static Operand initialize_result(Sema *sema, const Type *type, Initializer initializer, Loc loc) {
    const Type *object = type_is_unbounded_array(type) ? type->element : type;
    if (!type_is_reference(type) && !type_require_object(sema, object, loc)) return operand_error();
    if (object != type && initializer.style == INIT_DIRECT && !initializer.args.count)
        return type_require_complete(sema, type, loc), operand_error();
    if (!type_is_reference(type) && !require_destructible(sema, object, loc))
        return operand_error();
    Operand result = make_result_operand(initialize(sema, type, initializer), type, loc);
    if (type->kind == TYPE_ARRAY && !operand_failed(result))
        result.type = type_get_array(type->element, result.type->length);
    return result;
}

/* In C it is an lvalue that lasts as long as its block; C++ compilers make it a prvalue. */
static Operand elaborate_compound_literal(Sema *sema, const Type *type, const Syntax *literal,
                                          Loc loc) {
    Initializer initializer = elaborate_initializer(sema, literal->pair.right, false, loc);
    if (initializer.style == INIT_ERROR) return operand_error();
    Operand value = initialize_result(sema, type, initializer, loc);
    if (operand_failed(value)) return value;
    if (!sema->language.is_c) {
        if (!check_flexible_members(sema, value.expr, NULL)) return operand_error();
        if (type->kind != TYPE_ARRAY || sema->env.scope->kind != SCOPE_NAMESPACE) return value;
        /* Outside functions an array has static storage, so that a pointer to it can be kept. */
        Expr *array = expr_make_temporary(value.type, value.expr);
        array->temporary.duration = DURATION_SCOPE;
        return make_operand(array, XVALUE);
    }
    return build_c_compound_literal(sema, type_add_qualifiers(value.type, type->qualifiers),
                                    literal->pair.left->typed.specifiers->flags, value.expr, loc);
}

Operand elaborate_cast(Sema *sema, const Syntax *cast) {
    Loc loc = sema_loc(sema, cast);
    const Type *type = elaborate_type(sema, cast->pair.left);
    if (!type) return operand_error();
    if (type->has_term)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_cast_to_placeholder, arg_type(type)));
    if (cast->pair.right->kind == SYNTAX_BRACES)
        return elaborate_compound_literal(sema, type, cast, loc);
    Operand operand = elaborate_expression(sema, cast->pair.right);
    if (sema->language.is_c) operand = mark_folded_floating_operand(cast->pair.right, operand);
    return build_cast((Cast){sema, cast->op, type, operand, loc});
}

static bool is_empty(Initializer initializer) {
    return initializer.style == INIT_DIRECT ? !initializer.args.count
                                            : !initializer.args.items[0].list->elements.count;
}

Operand elaborate_construct(Sema *sema, const Syntax *construct) {
    Loc loc = sema_loc(sema, construct);
    const Type *type = elaborate_type(sema, construct->pair.left);
    if (!type) return operand_error();
    Initializer initializer = elaborate_initializer(sema, construct->pair.right, false, loc);
    if (initializer.style == INIT_ERROR) return operand_error();
    initializer.loc = loc;
    if (type->has_term && type_has_placeholder(type))
        type = deduce_placeholder(sema, type, initializer, NULL);
    if (!type) return operand_error();
    if (initializer.style == INIT_DIRECT && initializer.args.count == 1 &&
        initializer.args.items[0].kind != OPERAND_LIST)
        return build_c_style_cast(sema, type, initializer.args.items[0], loc);
    if (type->kind == TYPE_ARRAY && initializer.style == INIT_DIRECT)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_array_functional_cast, arg_type(type)));
    if (type->kind == TYPE_VOID && is_empty(initializer))
        return make_prvalue(expr_make_zero(type->unqualified, loc));
    return initialize_result(sema, type, initializer, loc);
}

/* standard.c: standard conversion sequences, [conv], and C's conversions as if by assignment. */
#include "frontend/sema/c/constant.h"
#include "frontend/sema/c/types.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/sequence.h"
#include "frontend/sema/stmt/body.h"

#include "frontend/sema/expr/constant.h"

static bool is_promotion(Sema *sema, const Operand *operand, const Type *from, const Type *to) {
    if (from->kind == TYPE_COMPLEX && to->kind == TYPE_COMPLEX)
        return from->element->basic == BASIC_FLOAT && to->element->basic == BASIC_DOUBLE;
    if (from->kind == TYPE_FLOAT) return from->basic == BASIC_FLOAT && to->basic == BASIC_DOUBLE;
    if (from->kind == TYPE_ENUM && from->enumeration->is_fixed &&
        from->enumeration->underlying == to)
        return true;
    return operand_get_promoted_type(sema, operand) == to;
}

static bool find_arithmetic_conversion(Sema *sema, const Operand *operand,
                                       ConversionSequence *sequence) {
    const Type *from = sequence->from, *to = sequence->to;
    if (!type_is_real_or_complex(from) && !type_is_unscoped_enum(from)) return false;
    if (!sema->language.is_c && from->kind == TYPE_COMPLEX && to->kind != TYPE_COMPLEX &&
        to->kind != TYPE_BOOL)
        return false;
    sequence->conversion =
        is_promotion(sema, operand, from, to) ? CONVERSION_PROMOTION : CONVERSION_ARITHMETIC;
    return true;
}

static bool find_pointer_conversion(Sema *sema, ConversionSequence *sequence, Loc loc) {
    const Type *from = sequence->from->pointee, *to = sequence->to->pointee;
    if ((from->qualifiers ^ to->qualifiers) & QUAL_ATOMIC && from->kind != TYPE_VOID &&
        to->kind != TYPE_VOID && sema->language.is_c)
        return false;
    sequence->adjusts = true;
    if (type_converts_by_qualification(sequence->from, sequence->to) ||
        function_type_converts(from, to))
        return true;
    sequence->adjusts = from->qualifiers != to->qualifiers;
    if (qualifiers_include(to, from)) {
        sequence->conversion =
            to->kind == TYPE_VOID ? CONVERSION_TO_VOID_POINTER : CONVERSION_POINTER_TO_BASE;
        if (to->kind == TYPE_VOID ? type_is_object(from) : type_is_base_of(sema, to, from, loc))
            return true;
    }
    sequence->conversion = CONVERSION_C_POINTER;
    return sema->language.is_c &&
           (types_are_similar(from, to) || c_pointees_convert(sema, from, to));
}

static bool find_member_pointer_conversion(Sema *sema, ConversionSequence *sequence, Loc loc) {
    const Type *from = sequence->from, *to = sequence->to;
    if (from->owner != to->owner) {
        if (!type_is_base_of(sema, from->owner, to->owner, loc)) return false;
        sequence->conversion = CONVERSION_MEMBER_TO_DERIVED;
        from = type_get_member_pointer(to->owner, from->pointee);
    }
    sequence->adjusts = from != to;
    return type_converts_by_qualification(from, to) ||
           function_type_converts(from->pointee, to->pointee);
}

/* C 6.3.2.3 */
static bool is_computed_null(Sema *sema, const Operand *operand) {
    return sema->language.is_c && type_is_integral(type_get_representation(operand->type)) &&
           is_c_constant_zero(sema, operand->category == PRVALUE ? operand->expr
                                                                 : expr_make_load(operand->expr));
}

static bool find_second_conversion(Sema *sema, const Operand *operand, ConversionSequence *sequence,
                                   ConvertFlags flags) {
    const Type *from = sequence->from, *to = sequence->to;
    if (from == to) return to->kind != TYPE_VOID;
    switch (to->kind) {
    case TYPE_BOOL:
        if (type_is_any_pointer(from) || from->kind == TYPE_NULLPTR) {
            sequence->conversion = CONVERSION_POINTER_TO_BOOL;
            return from->kind != TYPE_NULLPTR || (flags & CONVERT_DIRECTLY) || sema->language.is_c;
        }
        return find_arithmetic_conversion(sema, operand, sequence);
    case TYPE_INTEGER:
    case TYPE_FLOAT:
    case TYPE_COMPLEX: return find_arithmetic_conversion(sema, operand, sequence);
    case TYPE_ENUM:
        return sema->language.is_c && type_is_complete(to) &&
               find_arithmetic_conversion(sema, operand, sequence);
    case TYPE_NULLPTR:
    case TYPE_POINTER:
    case TYPE_MEMBER_POINTER:
        if (operand->is_null_constant || from->kind == TYPE_NULLPTR ||
            is_computed_null(sema, operand)) {
            sequence->conversion = CONVERSION_NULL;
            return true;
        }
        if (from->kind != to->kind) return false;
        return (to->kind == TYPE_POINTER
                    ? find_pointer_conversion
                    : find_member_pointer_conversion)(sema, sequence, operand->loc);
    default: return false;
    }
}

ConversionSequence form_standard_sequence(Sema *sema, const Operand *operand, const Type *to,
                                          ConvertFlags flags) {
    Operand chosen;
    if (operand->kind == OPERAND_FUNCTIONS) {
        chosen = describe_chosen_function(sema, operand, to);
        operand = &chosen;
    }
    if (operand->kind != OPERAND_VALUE) return (ConversionSequence){SEQUENCE_NONE};
    ConversionSequence sequence = {SEQUENCE_STANDARD, .from = type_decay(operand->type),
                                   .to = to->unqualified};
    if (find_second_conversion(sema, operand, &sequence, flags)) return sequence;
    bool drops_const = operand->is_string_literal && to->kind == TYPE_POINTER &&
                       to->pointee == operand->type->element->unqualified;
    return (ConversionSequence){drops_const ? SEQUENCE_STANDARD : SEQUENCE_NONE,
                                .adjusts = drops_const, .drops_literal_const = drops_const,
                                .from = sequence.from, .to = sequence.to};
}

static Expr *convert_to_null_pointer(Expr *value, const Type *type) {
    Expr *null = expr_make_zero(type, value->loc);
    bool has_effects = value->type->kind == TYPE_NULLPTR && value->kind != EXPR_ZERO;
    return has_effects ? expr_make_comma(value, null, value->loc) : null;
}

static Expr *convert_pointer_to_base(Sema *sema, Expr *value, const Type *type, Loc loc) {
    BasePath path;
    if (!find_accessible_base_path(sema, value->type->pointee, type->pointee, true, loc, &path))
        return NULL;
    return expr_make_base_cast(value, path, loc);
}

static Expr *convert_member_to_derived(Sema *sema, Expr *value, const Type *type, Loc loc) {
    BasePath path;
    if (!find_accessible_base_path(sema, type->owner, value->type->owner, true, loc, &path))
        return NULL;
    for (uint32_t i = 0; i < path.count; ++i) {
        if (!path.items[i]->is_virtual) continue;
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_member_of_virtual_base, arg_type(value->type->owner),
                                      arg_type(type->owner)));
        return NULL;
    }
    Expr *cast = expr_make_cast(CAST_MEMBER_TO_DERIVED, value, type, loc);
    cast->cast.path = path;
    return cast;
}

static Expr *convert_c_pointer(Sema *sema, Expr *value, const Type *type, Loc loc) {
    const Type *from = value->type->pointee, *to = type->pointee;
    if (!qualifiers_include(to, from))
        sema_warning(
            sema, loc,
            PARTIAL_DIAGNOSTIC(warn_drops_qualifiers, arg_type(value->type), arg_type(type)));
    CastKind kind = CAST_REINTERPRET;
    if (types_are_similar(from, to))
        kind = CAST_NO_OP;
    else if (to->kind == TYPE_VOID)
        kind = CAST_TO_VOID_POINTER;
    return expr_make_cast(kind, value, type, loc);
}

/* [expr.const] */
static bool is_allowed_in_constant(const ConversionSequence *sequence) {
    switch (sequence->conversion) {
    case CONVERSION_IDENTITY: return true;
    case CONVERSION_PROMOTION:
    case CONVERSION_ARITHMETIC:
        return (sequence->from->kind == TYPE_FLOAT) == (sequence->to->kind == TYPE_FLOAT);
    case CONVERSION_NULL: return sequence->from->kind == TYPE_NULLPTR;
    default: return false;
    }
}

static Expr *apply_second_conversion(Sema *sema, ConversionKind conversion, Expr *value,
                                     const Type *to, Loc loc) {
    switch (conversion) {
    case CONVERSION_PROMOTION:
    case CONVERSION_ARITHMETIC: return convert_arithmetic(sema, value, to);
    case CONVERSION_POINTER_TO_BOOL: return expr_make_cast(CAST_TO_BOOL, value, to, loc);
    case CONVERSION_NULL: return convert_to_null_pointer(value, to);
    case CONVERSION_TO_VOID_POINTER: return expr_make_cast(CAST_TO_VOID_POINTER, value, to, loc);
    case CONVERSION_POINTER_TO_BASE: return convert_pointer_to_base(sema, value, to, loc);
    case CONVERSION_MEMBER_TO_DERIVED: return convert_member_to_derived(sema, value, to, loc);
    case CONVERSION_C_POINTER: return convert_c_pointer(sema, value, to, loc);
    default: return value;
    }
}

/* An element of a braced list is potentially constant evaluated even in an unevaluated operand, so
 * the functions that it names are needed for constant evaluation, [expr.const]. */
static bool instantiate_constexpr_callee(Sema *sema, Expr *expr, void *state) {
    (void)state;
    const Function *callee = expr->kind == EXPR_FUNCTION ? expr->function : NULL;
    if (callee && callee->is_constexpr && callee->origin.entity && !callee->is_system)
        function_require_body(sema, callee->origin.entity, expr->loc);
    return true;
}

/* The conversion of a string literal to `char *` is a warning, but a substitution failure. */
static bool diagnose_dropped_const(Sema *sema, const ConversionSequence *sequence, Loc loc) {
    DiagnosticArg from = arg_type(sequence->from), to = arg_type(sequence->to);
    if (sema->env.trap)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_conversion, from, to));
    sema_warning(sema, loc, PARTIAL_DIAGNOSTIC(warn_drops_qualifiers, from, to));
    return true;
}

static bool is_arithmetic_conversion(const ConversionSequence *sequence) {
    return sequence->conversion == CONVERSION_ARITHMETIC ||
           sequence->conversion == CONVERSION_PROMOTION;
}

/* For a sequence that is applied with CONVERT_NO_NARROWING. */
static bool check_sequence_narrowing(Sema *sema, const ConversionSequence *sequence,
                                     const Operand *operand, Expr *value, ConvertFlags flags) {
    if (sema->env.evaluation == EVALUATION_UNEVALUATED && is_arithmetic_conversion(sequence))
        visit_tree(sema, value, instantiate_constexpr_callee, NULL);
    bool may_narrow = sequence->conversion == CONVERSION_ARITHMETIC ||
                      (sequence->conversion == CONVERSION_POINTER_TO_BOOL &&
                       sequence->from->kind != TYPE_NULLPTR);
    return !may_narrow || sema->language.is_c ||
           check_narrowing(sema, operand, value, sequence->to, flags & CONVERT_CONSTANT);
}

Expr *apply_standard_sequence(Sema *sema, const ConversionSequence *sequence, Operand operand,
                              ConvertFlags flags) {
    const Type *to = sequence->to;
    Loc loc = operand.loc;
    if (operand.kind == OPERAND_FUNCTIONS) operand = build_chosen_function(sema, operand, to);
    Expr *value = operand_to_prvalue(sema, operand).expr;
    if (!value) return NULL;
    if ((flags & CONVERT_CONSTANT) && !is_allowed_in_constant(sequence)) {
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_not_constant_conversion, arg_type(sequence->from),
                                      arg_type(to)));
        return NULL;
    }
    if (sequence->drops_literal_const && !diagnose_dropped_const(sema, sequence, loc)) return NULL;
    if ((flags & CONVERT_NO_NARROWING) &&
        !check_sequence_narrowing(sema, sequence, &operand, value, flags))
        return NULL;
    if (sema->env.converts_exactly && is_arithmetic_conversion(sequence) &&
        !check_value_is_preserved(sema, value, to, loc))
        return NULL;
    return retype_expr(apply_second_conversion(sema, sequence->conversion, value, to, loc), to);
}

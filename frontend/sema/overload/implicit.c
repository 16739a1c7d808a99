/* implicit.c: conversion sequences and reference binding, [over.best.ics], [dcl.init.ref]. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/c/types.h"
#include "frontend/sema/init/list.h"

static ConversionSequence make_direct_binding(const Type *reference, const Type *from,
                                              bool is_rvalue) {
    const Type *to = reference->pointee;
    ConversionSequence sequence = {
        SEQUENCE_STANDARD, .binds_directly = true, .binds_rvalue = is_rvalue, .from = from,
        .to = to,          .reference = reference};
    if (from->unqualified == to->unqualified || to->kind == TYPE_FUNCTION) return sequence;
    if (to->kind == TYPE_RECORD)
        sequence.conversion = CONVERSION_CLASS_TO_BASE;
    else
        sequence.adjusts = true;
    return sequence;
}

static bool can_bind_rvalue(const Type *reference) {
    return reference->kind == TYPE_RVALUE_REFERENCE ||
           (reference->pointee->qualifiers & (QUAL_CONST | QUAL_VOLATILE)) == QUAL_CONST;
}

/* The last bullet of [dcl.init.ref]: through a copy-initialized object. */
static ConversionSequence form_indirect_binding(Sema *sema, const Operand *operand,
                                                const Type *reference, ConvertFlags flags) {
    const Type *to = reference->pointee;
    ConversionSequence sequence =
        form_implicit_sequence(sema, operand, to, flags & ~CONVERT_DIRECTLY);
    sequence.reference = reference;
    sequence.binds_rvalue = true;
    const Entity *function = sequence.user.entity;
    if (function && function->name == sema->names.conversion) {
        const Type *result = function->type->signature->result;
        Operand value = describe_call_result(type_is_scalar(result) ? result->unqualified : result,
                                             operand->loc);
        if (type_is_reference_related(sema, to, value.type, operand->loc)) {
            sequence.binds_rvalue = value.category != LVALUE;
            if (!form_implicit_sequence(sema, &value, reference, CONVERT_NO_USER).form)
                sequence.form = SEQUENCE_NONE;
        }
    }
    return sequence;
}

static ConversionSequence form_unrelated_binding(Sema *sema, const Operand *operand,
                                                 const Type *reference, ConvertFlags flags) {
    ConversionSequence sequence = {SEQUENCE_NONE};
    bool may_convert = operand_is_class(operand) && !(flags & CONVERT_NO_USER) &&
                       get_conversion_functions(sema, operand->type, operand->loc).matches.count;
    bool is_function = reference->pointee->kind == TYPE_FUNCTION;
    if (may_convert && (reference->kind == TYPE_LVALUE_REFERENCE || is_function))
        sequence = form_user_sequence(sema, operand, reference, TARGET_LVALUE, flags);
    if (sequence.form || !can_bind_rvalue(reference)) return sequence;
    if (may_convert) sequence = form_user_sequence(sema, operand, reference, TARGET_RVALUE, flags);
    return sequence.form ? sequence : form_indirect_binding(sema, operand, reference, flags);
}

static ConversionSequence form_reference_sequence(Sema *sema, const Operand *operand,
                                                  const Type *reference, ConvertFlags flags) {
    const Type *to = reference->pointee;
    Operand chosen;
    if (operand->kind == OPERAND_FUNCTIONS && to->kind == TYPE_FUNCTION) {
        chosen = describe_chosen_function(sema, operand, to);
        operand = &chosen;
    }
    if (operand->kind != OPERAND_VALUE)
        return form_unrelated_binding(sema, operand, reference, flags);
    const Type *from = operand->type;
    bool is_lvalue = operand->category == LVALUE;
    bool category_matches =
        is_lvalue ? reference->kind == TYPE_LVALUE_REFERENCE || to->kind == TYPE_FUNCTION
                  : can_bind_rvalue(reference);
    if (type_is_reference_compatible(sema, to, from, operand->loc))
        return category_matches ? make_direct_binding(reference, from, !is_lvalue)
                                : (ConversionSequence){SEQUENCE_NONE};
    if (!type_is_reference_related(sema, to, from, operand->loc))
        return form_unrelated_binding(sema, operand, reference, flags);
    if (!category_matches || !can_bind_rvalue(reference) || !qualifiers_include(to, from))
        return (ConversionSequence){SEQUENCE_NONE};
    return form_indirect_binding(sema, operand, reference, flags);
}

static bool is_integer_vector(const Type *type) {
    return type_is_vector(type) && type_is_integral(get_vector_array_type(type)->element);
}

/* As in Clang, GNU's integer vectors of one size convert to each other, keeping their bits. */
static bool can_convert_vector(const Operand *operand, const Type *to) {
    return operand->kind == OPERAND_VALUE && is_integer_vector(operand->type) &&
           is_integer_vector(to) && operand->type->record != to->record &&
           type_get_size(operand->type) == type_get_size(to);
}

ConversionSequence form_implicit_sequence(Sema *sema, const Operand *operand, const Type *to,
                                          ConvertFlags flags) {
    if (operand->kind == OPERAND_LIST) return form_list_sequence(sema, operand, to, flags);
    if (type_is_reference(to)) return form_reference_sequence(sema, operand, to, flags);
    bool is_class = operand_is_class(operand);
    if (!is_class && to->kind != TYPE_RECORD)
        return form_standard_sequence(sema, operand, to, flags);
    if (is_class && type_is_same_or_base(sema, to, operand->type, operand->loc)) {
        ConversionKind conversion =
            to->record == operand->type->record ? CONVERSION_IDENTITY : CONVERSION_CLASS_TO_BASE;
        return (ConversionSequence){SEQUENCE_STANDARD, conversion, .from = operand->type,
                                    .to = to->unqualified};
    }
    if (is_class && sema->language.is_c &&
        types_are_compatible(sema, operand->type->unqualified, to->unqualified))
        return (ConversionSequence){SEQUENCE_STANDARD, CONVERSION_ARITHMETIC, .from = operand->type,
                                    .to = to->unqualified};
    if (can_convert_vector(operand, to))
        return (ConversionSequence){SEQUENCE_STANDARD, CONVERSION_ARITHMETIC, .from = operand->type,
                                    .to = to->unqualified};
    if ((flags & CONVERT_NO_USER) || sema->language.is_c || to->kind == TYPE_ARRAY ||
        to->kind == TYPE_FUNCTION)
        return (ConversionSequence){SEQUENCE_NONE};
    return form_user_sequence(sema, operand, to, TARGET_VALUE, flags);
}

ConversionSequence form_object_sequence(Sema *sema, const Operand *object, const Type *owner,
                                        const Signature *signature) {
    const Type *to = type_with_qualifiers(owner, signature->this_qualifiers);
    if (!qualifiers_include(to, object->type) ||
        !type_is_same_or_base(sema, to, object->type, object->loc))
        return (ConversionSequence){SEQUENCE_NONE};
    const Type *reference =
        (signature->ref == REF_RVALUE ? type_get_rvalue_reference : type_get_lvalue_reference)(to);
    bool is_rvalue = object->category != LVALUE;
    if (is_rvalue ? signature->ref != REF_NONE && !can_bind_rvalue(reference)
                  : signature->ref == REF_RVALUE)
        return (ConversionSequence){SEQUENCE_NONE};
    ConversionSequence sequence = make_direct_binding(reference, object->type, is_rvalue);
    sequence.is_unqualified_object = signature->ref == REF_NONE;
    return sequence;
}

bool can_convert_implicitly(Sema *sema, Operand operand, const Type *type) {
    return !operand_failed(operand) &&
           form_implicit_sequence(sema, &operand, type, CONVERT_IMPLICITLY).form;
}

static Expr *bind_to_temporary(Sema *sema, const Type *type, Expr *value) {
    Operand operand = make_operand(value, PRVALUE);
    operand.type = type_is_unbounded_array(type) && value
                       ? type_add_qualifiers(value->type, type->qualifiers)
                       : type;
    return operand_to_glvalue(sema, operand).expr;
}

static Expr *bind_directly(Sema *sema, Operand operand, const Type *reference, ConvertFlags flags) {
    const Type *to = reference->pointee;
    Loc loc = operand.loc;
    if (operand.kind == OPERAND_FUNCTIONS) operand = build_chosen_function(sema, operand, to);
    if (operand_failed(operand)) return NULL;
    if (operand.category != PRVALUE && operand.bit_field) {
        if (can_bind_rvalue(reference))
            return bind_to_temporary(sema, to, convert_operand(sema, operand, to, flags));
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_binds_bit_field, arg_name(operand.bit_field->name),
                                      arg_type(reference)));
        return NULL;
    }
    if (operand.category == PRVALUE)
        operand.type = type_is_scalar(to) ? to : type_add_qualifiers(operand.type, to->qualifiers);
    Expr *referent = operand_to_glvalue(sema, operand).expr;
    if (!referent) return NULL;
    if (to->kind == TYPE_RECORD && to->record != referent->type->record) {
        BasePath path;
        if (!find_accessible_base_path(sema, referent->type, to, true, loc, &path)) return NULL;
        referent = expr_make_base_cast(referent, path, loc);
    }
    return referent->type == to ? referent : expr_make_cast(CAST_NO_OP, referent, to, loc);
}

static Expr *apply_user_sequence(Sema *sema, const ConversionSequence *sequence, Operand operand,
                                 const Type *to, ConvertFlags flags) {
    Operand result = apply_user_conversion(sema, sequence, operand);
    if (operand_failed(result)) return NULL;
    result.loc = operand.loc;
    if (to->kind != TYPE_RECORD) return convert_operand(sema, result, to, flags | CONVERT_NO_USER);
    Initializer second_step = {INIT_DIRECT, {&result, 1}, operand.loc};
    return initialize_class(sema, to, second_step, CONVERT_NO_USER);
}

Expr *apply_sequence(Sema *sema, const ConversionSequence *sequence, Operand operand,
                     const Type *to, ConvertFlags flags) {
    Initializer copy = {INIT_COPY, {&operand, 1}, operand.loc};
    if (operand.kind == OPERAND_LIST) return initialize_from_list(sema, to, copy);
    if (!sequence->form || sequence->is_ambiguous) {
        report_conversion(sema, &operand, to, flags);
        return NULL;
    }
    if (sequence->form == SEQUENCE_USER)
        return apply_user_sequence(sema, sequence, operand, to, flags);
    if (sequence->binds_directly) return bind_directly(sema, operand, to, flags);
    bool is_vector = can_convert_vector(&operand, sequence->to);
    if (to->kind == TYPE_RECORD && !is_vector)
        return initialize_class(sema, to, copy, CONVERT_IMPLICITLY);
    Expr *value = is_vector ? expr_make_cast(CAST_BIT_CAST, operand_to_glvalue(sema, operand).expr,
                                             sequence->to, operand.loc)
                            : apply_standard_sequence(sema, sequence, operand, flags);
    return type_is_reference(to) ? bind_to_temporary(sema, to->pointee, value) : value;
}

/* As in C++98, both compilers let a template's definition convert a value-dependent integer. */
static bool may_become_null_pointer(Sema *sema, const Operand *operand, const Type *to) {
    return operand->kind == OPERAND_VALUE && type_is_integral(operand->type) &&
           (to->kind == TYPE_POINTER || to->kind == TYPE_MEMBER_POINTER) &&
           expr_is_value_dependent(sema, operand->expr);
}

Expr *convert_operand(Sema *sema, Operand operand, const Type *to, ConvertFlags flags) {
    if (operand_failed(operand)) return NULL;
    if (operand.kind == OPERAND_VALUE && operand.type->unqualified == to->unqualified &&
        type_is_scalar(to))
        return operand_to_prvalue(sema, operand).expr;
    ConversionSequence sequence = {SEQUENCE_NONE};
    if (operand.kind != OPERAND_LIST) sequence = form_implicit_sequence(sema, &operand, to, flags);
    if (!sequence.form && may_become_null_pointer(sema, &operand, to)) return sema_fail(sema), NULL;
    return apply_sequence(sema, &sequence, operand, to, flags);
}

Expr *convert_for_constant(Sema *sema, Operand operand, const Type *type) {
    if (operand_failed(operand)) return NULL;
    if (operand.kind == OPERAND_VALUE && type_is_reference(type)) {
        ConversionSequence sequence =
            form_implicit_sequence(sema, &operand, type, CONVERT_IMPLICITLY);
        if (sequence.form && !sequence.is_ambiguous && !sequence.binds_directly) {
            sema_error(sema, operand.loc,
                       PARTIAL_DIAGNOSTIC(msg_not_constant_conversion, arg_type(operand.type),
                                          arg_type(type)));
            return NULL;
        }
    }
    return convert_operand(sema, operand, type, CONVERT_CONSTANT | CONVERT_NO_NARROWING);
}

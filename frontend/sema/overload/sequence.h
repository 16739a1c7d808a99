/* sequence.h: implicit conversion sequences, [over.best.ics]: forming, ranking and applying them.
 *
 * Forming one builds nothing, reports nothing and never reads an operand's `expr`. Applying one
 * makes the checks that play no part in overload resolution: access, deletion and narrowing. */
#ifndef FRONTEND_SEMA_OVERLOAD_SEQUENCE_H
#define FRONTEND_SEMA_OVERLOAD_SEQUENCE_H

#include "frontend/sema/decl/declare.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/template/deduce.h"

#include "frontend/sema/init/messages.def"

/* The middle one of the three conversions of a standard sequence. */
typedef enum ConversionKind {
    CONVERSION_IDENTITY,
    CONVERSION_PROMOTION,
    CONVERSION_ARITHMETIC,
    CONVERSION_POINTER_TO_BOOL,
    CONVERSION_NULL,
    CONVERSION_TO_VOID_POINTER,
    CONVERSION_POINTER_TO_BASE,
    CONVERSION_MEMBER_TO_DERIVED,
    CONVERSION_CLASS_TO_BASE,
    CONVERSION_C_POINTER, /* a pointer conversion that only C's assignment allows */
} ConversionKind;

/* From the best to the worst. */
typedef enum SequenceKind {
    SEQUENCE_NONE,
    SEQUENCE_STANDARD,
    SEQUENCE_USER,
    SEQUENCE_ELLIPSIS,
} SequenceKind;

typedef struct ConversionSequence {
    SequenceKind form : 8;
    ConversionKind
        conversion : 8;    /* of a user-defined one, these describe the second standard sequence */
    bool adjusts : 1;      /* a qualification or function pointer conversion follows */
    bool is_ambiguous : 1; /* the ambiguous conversion sequence */
    bool is_neutral : 1;   /* a static member's object: no standard sequence differs from it */
    bool drops_literal_const : 1; /* C++03's string literal to `char *`, as an extension */
    bool binds_directly : 1;
    bool binds_rvalue : 1;
    bool is_unqualified_object : 1; /* an implicit object parameter with no ref-qualifier */
    uint32_t list_length;
    const Type *from, *to; /* after the lvalue transformation; of a binding, what is referred to */
    const Type *reference; /* the parameter's type, if this is a reference binding */
    const Type *list_type; /* the array, std::initializer_list or aggregate that a list becomes */
    FoundDecl user;        /* the constructor or conversion function */
} ConversionSequence;

typedef enum ConvertFlags {
    CONVERT_IMPLICITLY = 0,
    CONVERT_NO_USER = 1 << 0,      /* [over.best.ics.general] */
    CONVERT_DIRECTLY = 1 << 1,     /* explicit conversion functions count */
    CONVERT_NO_NARROWING = 1 << 2, /* [dcl.init.list] */
    CONVERT_CONSTANT = 1 << 3,     /* only what a converted constant expression may do */
} ConvertFlags;

static inline bool operand_is_class(const Operand *operand) {
    return operand->kind == OPERAND_VALUE && operand->type->kind == TYPE_RECORD;
}
static inline bool qualifiers_include(const Type *more, const Type *less) {
    return !(less->qualifiers & ~more->qualifiers);
}
static inline bool type_is_real_or_complex(const Type *type) {
    return type_is_arithmetic(type) || type->kind == TYPE_COMPLEX;
}
static inline bool type_is_unscoped_enum(const Type *type) {
    return type->kind == TYPE_ENUM && !type->enumeration->is_scoped;
}
static inline bool type_is_same_or_base(Sema *sema, const Type *base, const Type *derived,
                                        Loc loc) {
    return base->unqualified == derived->unqualified || type_is_base_of(sema, base, derived, loc);
}
/* What a function returning `type` gives, with no `expr`. */
static inline Operand describe_call_result(const Type *type, Loc loc) {
    return (Operand){OPERAND_VALUE, get_result_category(type), .loc = loc,
                     .type = type_without_reference(type)};
}

/* Whether `to` is the function type `from`, or that without its noexcept, [conv.fctptr]. */
bool function_type_converts(const Type *from, const Type *to);
/* The type of an operand after the integral promotions, a bit-field's included. */
const Type *operand_get_promoted_type(Sema *sema, const Operand *operand);

/* Each gives SEQUENCE_NONE if there is no such sequence. The first takes no class or reference. */
ConversionSequence form_standard_sequence(Sema *sema, const Operand *operand, const Type *to,
                                          ConvertFlags flags);
ConversionSequence form_implicit_sequence(Sema *sema, const Operand *operand, const Type *to,
                                          ConvertFlags flags);
ConversionSequence form_list_sequence(Sema *sema, const Operand *list, const Type *to,
                                      ConvertFlags flags);
/* For the implicit object parameter of a member of `owner`, [over.match.funcs.general]. */
ConversionSequence form_object_sequence(Sema *sema, const Operand *object, const Type *owner,
                                        const Signature *signature);

/* The one that is true is better; a tie if both or neither are. */ static inline Order
prefer_true(bool first, bool second) {
    return (Order)(first - second);
}
/* [over.ics.rank] */
Order compare_sequences(Sema *sema, const ConversionSequence *s1, const ConversionSequence *s2);

Expr *apply_standard_sequence(Sema *sema, const ConversionSequence *sequence, Operand operand,
                              ConvertFlags flags);
/* Initializes a `to` by a sequence that was formed for it; with SEQUENCE_NONE, reports why not. */
Expr *apply_sequence(Sema *sema, const ConversionSequence *sequence, Operand operand,
                     const Type *to, ConvertFlags flags);
/* Forms the sequence and applies it. */
Expr *convert_operand(Sema *sema, Operand operand, const Type *to, ConvertFlags flags);
/* The call that is the user-defined conversion of a sequence. */
Operand apply_user_conversion(Sema *sema, const ConversionSequence *sequence, Operand operand);
/* Reports if converting `value`, which came from `operand`, to `to` narrows, [dcl.init.list]. */
bool check_narrowing(Sema *sema, const Operand *operand, Expr *value, const Type *to,
                     bool must_be_constant);
/* C 6.7.2: reports a constant whose value the conversion would change. */
bool check_value_is_preserved(Sema *sema, Expr *value, const Type *to, Loc loc);

/* The member of `set` that `target` selects, [over.over], as an operand with no `expr`; an error
 * operand if there is none. Reports nothing. */
Operand describe_chosen_function(Sema *sema, const Operand *set, const Type *target);
/* The same, built and checked. With no `target`, the set must have one member. */
Operand build_chosen_function(Sema *sema, Operand set, const Type *target);

/* "an lvalue of type 'int'" */
DiagnosticArg arg_operand(const Operand *operand);
/* Why there is no sequence. */
PartialDiagnostic describe_mismatch(Sema *sema, const Operand *operand, const Type *to);

#endif

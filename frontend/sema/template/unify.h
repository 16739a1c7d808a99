/* unify.h: deducing template arguments by matching a parameter P against an argument A,
 * [temp.deduct.type].
 *
 * The argument may be dependent too, as in partial ordering; nothing is deduced for its parameters.
 * A mismatch reports nothing: the Deduction records it for deduction_report. All storage is
 * scratch. */
#ifndef FRONTEND_SEMA_TEMPLATE_UNIFY_H
#define FRONTEND_SEMA_TEMPLATE_UNIFY_H

#include "frontend/sema/template/internal.h"

typedef struct Deduction {
    Sema *sema;
    const Template *template_; /* NULL for a placeholder */
    TemplateParameterList parameters;
    TermList values;           /* one for each parameter, or NULL */
    uint32_t first_forwarding; /* `T &&` is an ordinary reference for the parameters before it */
    bool forwards; /* `T &&` takes an lvalue reference too, as a parameter of a function type */
    Loc loc;
    uint32_t deduced, skipped; /* count what was deduced, and the non-deduced contexts */
    /* The bound in `T (&)[N]` makes N's type size_t only if it is not deduced elsewhere. */
    const TemplateTerm **bound_value, **bound_type;
    const TemplateParameter *conflicting;
    const TemplateTerm *parameter_term, *argument_term; /* what did not match */
} Deduction;

/* The differences between A and the deduced A that are allowed, [temp.deduct.call]. */
typedef enum DeductionFlags {
    DEDUCE_EXACTLY = 0,
    MAY_ADD_QUALIFIERS = 1 << 0,
    MAY_DROP_QUALIFIERS = 1 << 1,
    MAY_BE_DERIVED = 1 << 2,
    MAY_DIFFER_IN_NOEXCEPT = 1 << 3,
    BELOW_POINTERS = 1 << 4, /* the first two hold at every level of a pointer */
} DeductionFlags;

Deduction deduction_begin(Sema *sema, Template *template_, Loc loc);
bool is_forwarding_reference(const Deduction *deduction, const Type *type);
TermList deduction_save(const Deduction *deduction);
void deduction_restore(Deduction *deduction, TermList saved);
/* Returns false. */
bool deduction_report(const Deduction *deduction);
bool deduction_record_mismatch(Deduction *deduction, const Type *parameter_type,
                               const Type *argument_type);

bool unify_types(Deduction *deduction, const Type *parameter_type, const Type *argument_type,
                 DeductionFlags flags);
/* Two flat lists. */
bool unify_lists(Deduction *deduction, TermList parameter_terms, TermList argument_terms);
bool unify_parameters(Deduction *deduction, const Signature *parameter_signature,
                      const Signature *argument_signature);
bool unify_bound(Deduction *deduction, const TemplateTerm *parameter_term, uint64_t length);

/* Deduces the packs of one expansion, an element at a time: begin, then for each element unify with
 * `repeated` and call next, then end. */
typedef struct PackDeduction {
    const TemplateTerm *repeated;
    VEC(struct DeducedPack) packs;
} PackDeduction;

PackDeduction pack_deduction_begin(Deduction *deduction, const TemplateTerm *expansion);
void pack_deduction_next(Deduction *deduction, PackDeduction *packs, bool is_expansion);
/* Whether another expansion has made one of the packs longer than it is so far. */
bool pack_deduction_is_short(const PackDeduction *packs);
/* Appends the remaining elements from an earlier deduction of the packs. */
void pack_deduction_keep_rest(Deduction *deduction, PackDeduction *packs);
bool pack_deduction_end(Deduction *deduction, PackDeduction *packs);

/* call.c: from one argument of a call, [temp.deduct.call]. */
bool unify_argument(Deduction *deduction, const Type *parameter_type, Operand argument);

#endif

/* candidates.h: the candidate set of one overload resolution, [over.match].
 *
 * Call candidate_set_begin, add candidates, choose, and then build the best one's call or report.
 * Always call candidate_set_end. Nested sets share one stack arena, so nothing in a set outlives
 * that call. */
#ifndef FRONTEND_SEMA_OVERLOAD_CANDIDATES_H
#define FRONTEND_SEMA_OVERLOAD_CANDIDATES_H

#include "frontend/sema/overload/sequence.h"

struct OverloadState {
    Arena scratch;
    EntityList with_defaults; /* functions whose default arguments are still to be checked */
    Map invalid_defaults;     /* the Parameters whose default arguments have been reported */
    Map default_scopes;       /* a prototype scope to the scope of its default arguments */
    HashSet nested_lists;     /* their conversions by constructor */
    Map constructors, converting_constructors,
        conversions; /* a complete class to its LookupResult */
    Map copiers[3]
               [2]; /* by Category and directness: a class type to the FoundDecl that copies it */
};

typedef enum OverloadFailureKind {
    OVERLOAD_FAILURE_NONE,
    OVERLOAD_FAILURE_ARGUMENT_COUNT,
    OVERLOAD_FAILURE_CONVERSION, /* of operand `failed_operand_index` */
    OVERLOAD_FAILURE_SUBSTITUTION,
    OVERLOAD_FAILURE_EXPLICIT,
    OVERLOAD_FAILURE_RESULT,
    OVERLOAD_FAILURE_EXCLUDED, /* removed from the set, so not reported */
} OverloadFailureKind;

typedef struct Candidate {
    FoundDecl match;            /* as it was found; no entity for a built-in one */
    Entity *function;           /* the function of `match`, or its specialization */
    const Signature *surrogate; /* what `function` converts to, [over.call.object] */
    const Type *builtin[2];
    ConversionSequence *conversions; /* one for each operand, in the order written */
    ConversionSequence *result;      /* from a conversion function's result to the destination */
    const PartialDiagnostic *diagnostic; /* with OVERLOAD_FAILURE_SUBSTITUTION, if it is known */
    OverloadFailureKind failure_kind : 8;
    bool is_rewritten, is_reversed;
    uint32_t failed_operand_index;
} Candidate;

typedef struct OverloadCandidateSet {
    Sema *sema;
    Loc loc;
    OperandList operands;     /* the object, or an error for none; then the arguments */
    ScopedSyntax name_syntax; /* for explicit template arguments */
    bool is_operator;         /* the object is a non-member's first argument */
    bool is_address;          /* an explicit object parameter takes an ordinary argument */
    bool skips_explicit;
    bool only_list_constructors;
    bool is_rewriting, is_reversing; /* of the candidates being added */
    const Type *constructed;         /* the class whose constructors are candidates */
    ConvertFlags first_flags;        /* for a constructor's first parameter */
    ConvertFlags own_class_flags;    /* likewise, only if that is of its own class */
    const Type *destination;         /* of an initialization by user-defined conversion */
    VEC(Candidate) candidates;
    Candidate *best;
    bool has_perfect; /* a non-template matches exactly, so no template is better */
    bool has_failed;  /* a lookup reported an error */
    ArenaMark mark;
} OverloadCandidateSet;

struct OverloadState *get_overload_state(Sema *sema);
LookupResult get_constructors(Sema *sema, const Type *class_type, Loc loc);
/* Those that might copy-initialize it from an unrelated type. */
LookupResult get_converting_constructors(Sema *sema, const Type *class_type, Loc loc);
LookupResult get_conversion_functions(Sema *sema, const Type *class_type, Loc loc);

/* `object` may be NULL. */
void candidate_set_begin(OverloadCandidateSet *resolution, Sema *sema, const Operand *object,
                         OperandList args, Loc loc);
void candidate_set_end(OverloadCandidateSet *resolution);
static inline OperandList candidate_set_get_arguments(const OverloadCandidateSet *resolution) {
    return (OperandList){resolution->operands.items + 1, resolution->operands.count - 1};
}

/* Appends an empty candidate. The pointer is valid until the next one is added. */
Candidate *candidate_new(OverloadCandidateSet *resolution, FoundDecl match);
/* Allocates a sequence for each operand, unless it has them. The object's is neutral. */
void candidate_allocate_conversions(OverloadCandidateSet *resolution, Candidate *candidate);
/* Forms the sequences of the operands from `first` on, for these parameters. */
void candidate_match_arguments(OverloadCandidateSet *resolution, Candidate *candidate,
                               const Signature *signature, uint32_t first);
/* The index of the operand that initializes the first declared parameter. */
uint32_t get_first_argument_index(const OverloadCandidateSet *resolution, const Entity *function);
/* A function as declared; of a template, its pattern. NULL after an error. */
Entity *get_function_or_pattern(Sema *sema, Entity *function);
/* Whether `function`, with its default arguments, can be called with `count` arguments. */
bool accepts_argument_count(const Entity *function, uint32_t count);
/* Templates are added last, and are skipped if a non-template matches exactly. */
void add_candidates(OverloadCandidateSet *resolution, const LookupResult *found);
void add_constructors(OverloadCandidateSet *resolution, const Type *class_type);
/* [over.built] */
void add_builtin_operators(OverloadCandidateSet *resolution, TokenKind op);
/* Adds what argument-dependent lookup finds for the operands. */
void lookup_for_operands(Sema *sema, const Name *name, OperandList operands, CallSite site,
                         LookupResult *found);
/* Argument-dependent lookup for a call at `site` sees the declarations before this token. */
TokenIndex get_lookup_point(const Sema *sema, CallSite site);

/* A defaulted move that is deleted is not a candidate, [over.match.funcs.general]. Checking that
 * can instantiate many templates, so it is done only if it affects the result. */
bool exclude_if_deleted_move(Sema *sema, Candidate *candidate);
/* [over.match.best]. With OVERLOAD_AMBIGUOUS, `best` is one of those that tie. */
OverloadResult candidate_set_choose(OverloadCandidateSet *resolution);
Order compare_candidates(const OverloadCandidateSet *resolution, const Candidate *a,
                         const Candidate *b);
/* As it was found, but with a template's specialization. */
static inline FoundDecl candidate_get_found_decl(const Candidate *candidate) {
    FoundDecl match = candidate->match;
    match.entity = candidate->function;
    return match;
}

/* Reports `error`, with notes on the ambiguous candidates or else on why each is not viable. */
void candidate_set_report(const OverloadCandidateSet *resolution, const PartialDiagnostic *error);
/* "int, const char[3], {...}" */
DiagnosticArg arg_operand_types(Sema *sema, OperandList operands);

/* The value category that a conversion function's result must have. */
typedef enum TargetCategory { TARGET_VALUE, TARGET_LVALUE, TARGET_RVALUE } TargetCategory;

/* [over.match.copy], [over.match.conv] and [over.match.ref]. */
ConversionSequence form_user_sequence(Sema *sema, const Operand *operand, const Type *to,
                                      TargetCategory expected, ConvertFlags flags);
/* Reports that the conversion of `operand` to `to` is impossible or ambiguous. */
void report_conversion(Sema *sema, const Operand *operand, const Type *to, ConvertFlags flags);
/* [over.match.list]: begins a resolution and chooses. */
OverloadResult resolve_list_constructor(OverloadCandidateSet *resolution, Sema *sema,
                                        const Type *class_type, Initializer initializer);
/* [dcl.init.list]: of a constructor or deduction guide, or a template of one. */
bool is_list_constructor(Sema *sema, Entity *function);

#endif

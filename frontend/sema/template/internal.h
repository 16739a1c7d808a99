/* internal.h: declarations shared by the files of this directory.
 *
 * Argument lists under construction are allocated in the scratch arena, which each entry point
 * rewinds before it returns. Code that retains a list must copy it. */
#ifndef FRONTEND_SEMA_TEMPLATE_INTERNAL_H
#define FRONTEND_SEMA_TEMPLATE_INTERNAL_H

#include "frontend/sema/decl/internal.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

#include "frontend/sema/template/messages.def"

typedef struct Unsatisfied Unsatisfied;

typedef struct ExplicitInstantiation {
    Entity *entity;
    Loc loc;
} ExplicitInstantiation;

struct TemplateState {
    Arena scratch;
    HashSet terms, specializations, orderings;
    Map out_of_line;      /* a member's declaration token to its OutOfLine definitions */
    Map explicit_members; /* the members of instantiations that are explicitly specialized */
    Map explicitly_instantiated, declared_extern;
    Map deferred_externs; /* a name to the ScopedSyntaxList of a system header's `extern template`s
                           */
    VEC(ExplicitInstantiation) awaiting_definitions;
    EntityList opaque_enums; /* members of instantiations whose pattern had no definition yet */
    Map typedef_functions;   /* the tokens of the members of patterns that a typedef makes functions
                              */
    Map hidden_friends;      /* a signature, or just a name, to a template that only friends name */
    Map constraints_by_head; /* a TEMPLATE to the constraints that it introduces */
    Map function_constraints; /* a function to the cached result of its requires-clause */
    uint64_t alias_uses;      /* counts the aliases that were expanded with dependent arguments */
    /* A failed substitution may succeed after later declarations, so a failure is cached for one
     * epoch only. An epoch ends with the outermost substitution, or when a class is completed. */
    uint32_t epoch, substitutions;
    uint32_t partial_mappings; /* concepts being checked although an argument is invalid */
    const Unsatisfied *failed_requirement; /* of the latest requires-expression that was false */
};

static inline Arena *get_scratch_arena(Sema *sema) { return &sema->templates->scratch; }
static inline void scratch_push(Sema *sema, TermList *list, const TemplateTerm *term) {
    vec_push(get_scratch_arena(sema), list, term);
}

/* Syntax that a diagnostic can quote. */
typedef struct Excerpt {
    const Sema *sema;
    ScopedSyntax source;
} Excerpt;

/* One declaration of a template. */
typedef struct TemplateDeclaration {
    const Syntax *head; /* its own TEMPLATE */
    Scope *enclosing;   /* the scope that encloses `head` */
    const Syntax *specifiers;
    const Syntax *declarator; /* or the CLASS, ELABORATED or CONCEPT */
} TemplateDeclaration;

typedef struct TemplateParameter {
    const Syntax *syntax;
    const TemplateTerm *self; /* the TERM_PARAMETER */
    bool is_pack;
    const Syntax *default_argument;
    const TemplateDeclaration *default_from;
    bool is_expanded; /* it is a pack with one element for each of an outer pack's: `length` */
    uint32_t length;
} TemplateParameter;
typedef VEC(TemplateParameter) TemplateParameterList;
typedef VEC(Template *) TemplateList;

typedef const Type *BuiltinTemplate(Sema *sema, TermList arguments, Loc loc);

struct Template {
    Entity *entity;
    TemplateDeclaration first;
    const TemplateDeclaration *definition; /* NULL until there is one */

    /* Set by template_prepare. */
    Scope *open; /* binds each parameter to itself */
    TemplateParameterList parameters;
    bool has_unique_default; /* a lambda, which has a distinct type at each use */

    bool is_elaborating;
    bool needs_substitution; /* of a partial specialization: an alias may drop an argument */
    uint32_t imported_partial_count; /* from those declared outside the enclosing class template */
    Entity *pattern;
    union {
        const TemplateTerm *dependent; /* TEMPLATE_PARAMETER: its term */
        BuiltinTemplate *builtin;      /* TEMPLATE_ALIAS */
        struct Guide *guide;           /* TEMPLATE_FUNCTION */
        struct Guides *guides;         /* TEMPLATE_CLASS */
    };
    const Template *previous_friend; /* of a hidden friend: the one before it with its name */
    TemplateList partials;
    const Specialization *specializes; /* of a partial specialization: its primary and arguments */
};

typedef enum Progress { PROGRESS_NONE, PROGRESS_RUNNING, PROGRESS_DONE } Progress;

/* The cached state of one specialization. Every Specialization is the `id` of an entry. */
typedef struct SpecializationEntry {
    Specialization id; /* an argument is NULL where it is left to its default */
    Progress progress : 8;
    bool is_explicit;
    uint32_t failed_in; /* an epoch */
    union {
        struct SpecializationEntry *completed; /* if an argument is NULL */
        Entity *entity;
        const Type *type;
        const Unsatisfied *unsatisfied;
    };
    const TemplateTerm *const
        *bound; /* of a class: the arguments of the definition that it came from */
    const TemplateTerm *normal_form; /* of a concept */
} SpecializationEntry;

static inline SpecializationEntry *get_specialization_entry(const Entity *entity) {
    return (SpecializationEntry *)entity->specialization;
}

/* term.c */

/* The tags of a TERM_EXPRESSION that are not a SyntaxKind. */
typedef enum TermTag {
    TAG_LIST = 1000,
    TAG_FUNCTION_PARAMETER,
    TAG_ANY_ELEMENT, /* of a pack that is expanded with one of unknown length */
    TAG_UNKNOWN,
    TAG_CONJUNCTION,
    TAG_DISJUNCTION,
} TermTag;

const TemplateTerm *term_intern(Sema *sema, const TemplateTerm *expected);
const TemplateTerm *term_make_node(Sema *sema, uint64_t tag, TermList children);
const TemplateTerm *term_make_template(Sema *sema, Entity *template_entity);
const TemplateTerm *term_make_pack(Sema *sema, TemplateArgumentKind argument_kind,
                                   TermList elements);
const TemplateTerm *term_make_expansion(Sema *sema, const TemplateTerm *repeated);
const TemplateTerm *term_make_integer(Sema *sema, const Type *type, Uint128 value);
/* As an element of a list: a function parameter pack's type gives a TERM_EXPANSION. */
const TemplateTerm *term_make_parameter_type(Sema *sema, const Type *type);
const Type *make_term_type(Sema *sema, const TemplateTerm *term);
const Type *get_unknown_type(Sema *sema);
const Type *make_dependent_specialization(Sema *sema, const TemplateTerm *template_term,
                                          TermList arguments, const Type *known);
/* Without the arguments that an alias discards. */
const Type *type_strip_alias(const Type *type);
/* The term of `type` if it has this `kind`; else NULL. */
const TemplateTerm *type_as_term(const Type *type, TermKind kind);
void flatten_arguments(Sema *sema, TermList arguments, TermList *flat);
bool terms_are_dependent(TermList terms);
bool terms_equal(TermList a, TermList b);
bool terms_have_expansion(TermList terms);
/* With `is_unexpanded`, ignores the operands of pack expansions. */
bool term_mentions(const TemplateTerm *term, const TemplateTerm *parameter, bool is_unexpanded);
/* The entity that a parameter bound to this argument denotes. */
Entity *get_argument_entity(Sema *sema, const TemplateTerm *argument);
/* The reverse, for an entity of a SCOPE_TEMPLATE. */
const TemplateTerm *get_bound_argument(const Entity *entity);

/* placeholder.c */

/* The TERM_PLACEHOLDER from which a declarator derives `type`, or NULL. */
const TemplateTerm *find_placeholder(const Type *type);
/* `type`, with a placeholder that has no type-constraint. */
const Type *remove_placeholder_constraint(Sema *sema, const Type *type);

/* print.c */

const Excerpt *excerpt_new(Sema *sema, const Syntax *syntax);
void excerpt_print(StringBuffer *text, const Excerpt *excerpt);
DiagnosticArg arg_term(const TemplateTerm *term);
DiagnosticArg arg_specialization(const Specialization *specialization);
/* Prints nothing, but makes the terms after it print with the parameter names of `template_`. */
DiagnosticArg arg_parameter_names(const Template *template_);
DiagnosticArg arg_parameter(const TemplateParameter *parameter);
void template_apply_parameter_names(const Template *template_);

/* pattern_constant.c */

/* Whether `member`, of a class pattern, is a constant that can be evaluated there. */
bool is_pattern_constant(Sema *sema, Entity *member);
/* Whether a qualified NAME denotes such a member of the current instantiation. */
bool names_pattern_constant(Sema *sema, const Syntax *name);

/* expression_term.c */

/* A template argument list whose parameters are not known. */
bool make_argument_terms(Sema *sema, const Syntax *list, TermList *arguments);

/* pack.c */

/* NULL if no enclosing expansion scope selects an element of `pack`. */
Entity *pack_find_current_element(Sema *sema, Entity *pack);
bool syntax_list_has_expansion(const Syntax *list);
bool pack_has_known_length(const Entity *pack);
/* The pack that an unqualified NAME denotes, or NULL. */
Entity *find_named_pack(Sema *sema, const Syntax *name);

/* pack_expression.c */

/* The operand of a FOLD that is expanded. Reports a malformed fold and returns NULL. */
const Syntax *get_fold_pattern(Sema *sema, const Syntax *fold);
/* The pack that `operand` names. Reports any other operand and returns NULL. */
Entity *require_pack(Sema *sema, const Syntax *operand);

/* head.c */

TemplateArgumentKind get_parameter_kind(const Syntax *parameter);
/* An unnamed parameter has a generated name if it is constrained, and else NULL. */
const Name *get_parameter_name(Sema *sema, const Syntax *parameter);
/* For an `auto` function parameter. */
bool parameter_is_invented(const Syntax *parameter);
const Syntax *get_parameter_default(const Syntax *parameter);
/* The type of a value parameter in the current scope; `element` is its index in a pack. */
const Type *elaborate_value_parameter_type(Sema *sema, const Syntax *parameter, uint32_t element);
Scope *head_open(Sema *sema, const Syntax *head, Scope *enclosing);
Scope *head_bind(Sema *sema, const Syntax *head, Scope *enclosing,
                 const TemplateTerm *const *arguments, uint32_t count);
Scope *bind_arguments_transient(Sema *sema, const TemplateDeclaration *declaration,
                                TermList arguments);
/* Binds the parameters that `scope` does not bind yet, up to `count` in all. */
void head_bind_more(Sema *sema, Scope *scope, const TemplateTerm *const *arguments, uint32_t count);
/* A term that is identical for equivalent heads, [temp.over.link]. */
const TemplateTerm *head_get_signature(Sema *sema, Scope *open, bool with_constraints);
TermList head_get_arguments(Sema *sema, const Scope *scope);
Template *template_new(Sema *sema, TemplateKind kind, const Name *name, TokenIndex at,
                       const TemplateDeclaration *declaration);
/* A class template with the head of the TEMPLATE_PARAMETER `parameter`, declared in `enclosing`. */
Template *make_parameter_template(Sema *sema, const Syntax *parameter, Scope *enclosing);
/* [temp.param], for a prepared template that is no function template. */
void check_parameter_order(Sema *sema, const Template *template_);
Template *template_prepare(Sema *sema, Template *template_);
void describe_parameters(Sema *sema, const Scope *open, const TemplateDeclaration *declaration,
                         TemplateParameterList *parameters);
/* As instantiation_context_begin, but keeps the current SfinaeTrap: errors are in the immediate
 * context, [temp.deduct.general]. */
bool substitution_begin(Sema *sema, InstantiationContext *instantiation, Scope *scope, Loc loc,
                        const PartialDiagnostic *partial);

/* argument.c and value_argument.c */

/* The arguments of one template, as they are converted from left to right. */
typedef struct TemplateArgumentConverter {
    Sema *sema;
    Template *template_;
    Loc loc;
    TermList arguments;           /* one for each parameter converted so far */
    TermList pack;                /* the elements so far, if the next parameter is a pack */
    Scope *scope;                 /* binds `arguments`; created on first use */
    ScopedSyntax argument_syntax; /* the template-argument-list, if the arguments come from one */
    bool is_unmatched; /* an expansion was given for a non-pack, so `arguments` is flat */
} TemplateArgumentConverter;

TemplateArgumentConverter argument_converter_begin(Sema *sema, Template *template_, Loc loc);
Scope *argument_converter_get_scope(TemplateArgumentConverter *converter);
bool argument_converter_add_written(TemplateArgumentConverter *converter, const Syntax *list);
/* With `is_deduced`, a value must have its parameter's type already. */
bool argument_converter_add(TemplateArgumentConverter *converter, const TemplateTerm *argument,
                            bool is_deduced);
void argument_converter_close_pack(TemplateArgumentConverter *converter);
/* Adds the next parameter's default. */
bool argument_converter_add_default(TemplateArgumentConverter *converter);
/* Adds the rest of `deduced`, which has one term for each parameter, or NULL for its default. */
bool argument_converter_add_deduced(TemplateArgumentConverter *converter, TermList deduced);
/* Whether all its default arguments are reachable, so that a cached completion may be reused. */
bool template_defaults_are_reachable(const Sema *sema, const Template *template_);
/* Adds the defaults. NULL on failure. Requires that `is_unmatched` is false. */
SpecializationEntry *argument_converter_finish(TemplateArgumentConverter *converter);
/* The template that `argument` names, or NULL, which is an error only with `reports`. */
const TemplateTerm *resolve_template_template_argument(Sema *sema, const Syntax *argument,
                                                       bool reports);
const TemplateTerm *convert_type_argument(Sema *sema, const Syntax *argument);
const TemplateTerm *convert_value_argument(Sema *sema, const Syntax *argument, const Type *type);
const TemplateTerm *convert_value_term(Sema *sema, const TemplateTerm *argument, const Type *type,
                                       bool is_deduced, Loc loc);
bool check_value_parameter_type(Sema *sema, const Type *type, Loc loc);

/* specialization.c */

SpecializationEntry *specialization_entry_find(Sema *sema, const Template *template_,
                                               TermList arguments);
/* Finds or creates the entry. Reports and returns NULL past the limit on their number. */
SpecializationEntry *specialization_entry_get(Sema *sema, const Template *template_,
                                              TermList arguments, Loc loc);
Scope *bind_template_arguments(Sema *sema, const TemplateDeclaration *declaration,
                               TermList arguments);
bool specialization_entry_constraints_hold(Sema *sema, const SpecializationEntry *entry, Loc loc);
/* The type that a class or alias template denotes for complete, converted arguments. */
const Type *specialization_entry_get_type(Sema *sema, SpecializationEntry *entry, Loc loc);
/* Elaborates a variable template's specialization from this declaration. */
Entity *specialization_entry_define_variable(Sema *sema, SpecializationEntry *entry,
                                             const TemplateDeclaration *declaration, Scope *scope,
                                             Loc loc);
Entity *specialization_entry_get_variable(Sema *sema, SpecializationEntry *entry, Loc loc);
/* The arguments of a NAME, converted and completed. */
SpecializationEntry *resolve_template_id(Sema *sema, Template *template_, const Syntax *name);
/* If a NAME with arguments denotes a template template parameter, reports unless its head takes
 * those arguments. */
bool check_template_parameter_arguments(Sema *sema, const Syntax *name);

/* partial.c */

/* The template that a specialization is instantiated from, and the arguments for its parameters. */
typedef struct Selection {
    Template *template_; /* NULL after an error */
    TermList arguments;
} Selection;

Selection select_partial(Sema *sema, const SpecializationEntry *entry, Loc loc);
/* Fills in its arguments; false if they are in error. */
bool partial_prepare(Sema *sema, Template *partial);
/* Adds a declaration of a partial specialization, or finds the one that it redeclares. */
Template *partial_declare(Sema *sema, Template *primary, const TemplateDeclaration *declaration,
                          bool is_definition);
/* The NAME that a declaration declares. */
const Syntax *get_declaration_id(const TemplateDeclaration *declaration);

/* instantiate.c */

typedef VEC(const Syntax *) HeadList;

/* A member of a class template that is declared outside it. */
typedef struct OutOfLine {
    HeadList class_heads;
    Scope *lexical_scope;
    TemplateDeclaration declaration; /* `enclosing` is the pattern's */
    bool is_partial;
    struct OutOfLine *next; /* a later one */
} OutOfLine;

bool out_of_line_add(Sema *sema, const Entity *member, OutOfLine added);
/* Gives the definition just added for the pattern's enumeration `member` to earlier instantiations.
 */
void define_instantiated_enums(Sema *sema, const Entity *member);
void import_out_of_line_partials(Sema *sema, Template *primary);
const TemplateDeclaration *template_find_definition(Sema *sema, Template *template_);
/* NULL while the template is not defined. */
Entity *template_get_class_pattern(Sema *sema, Template *template_);
/* A class for a definition whose parameters are bound to themselves in `open`. */
Entity *pattern_class_new(Sema *sema, Template *template_, const Syntax *tag, Scope *open);
bool is_explicitly_specialized(const Sema *sema, const Entity *entity);
/* Whether a member declared outside this class has a template head for it. */
bool class_requires_head(const Entity *class_entity);

/* member_rules.c */

/* What a member-declarator of the class declares, or NULL. */
Entity *find_declared_member(Sema *sema, const Entity *class_entity, const Syntax *specifiers,
                             const Syntax *declarator);
void check_member_declarations(Sema *sema, const Entity *class_entity, const Syntax *definition);

/* declared_type.c */

/* The type of a DECLARATOR, with the parameters of its head, if any, bound to themselves. */
const Type *elaborate_templated_type(Sema *sema, const TemplateDeclaration *declaration);
/* Whether its DECLARATOR has a parameter list, or a function type from a typedef. */
bool has_function_type(Sema *sema, const TemplateDeclaration *declaration);

/* function.c */

/* The function that a declaration gives in `scope`, under the current trap; or NULL. */
Entity *function_substitute(Sema *sema, Template *template_, Scope *scope, const Specialization *id,
                            Loc loc);
/* The call's arguments, checked against non-dependent parameters before the type is substituted. */
typedef struct CallArguments {
    const Signature *pattern;
    OperandList operands;
} CallArguments;
/* `deduced` has one for each parameter, NULL for its default. `call` may be NULL. */
Entity *function_specialize(Sema *sema, Template *template_, TermList deduced,
                            const CallArguments *call, Loc loc);

/* constraint.c, requires.c and subsume.c */

/* Why a constraint is not satisfied. */
struct Unsatisfied {
    Excerpt constraint;
    const Specialization *concept_id; /* NULL unless the constraint is a concept-id */
    const PartialDiagnostic *error;   /* the substitution failure, if that is why */
    const Unsatisfied *cause, *alternative;
};

DiagnosticArg arg_reason(const Unsatisfied *reason);
Unsatisfied *unsatisfied_new(Sema *sema, const Syntax *syntax, const SfinaeTrap *trap);
/* NULL if the constraint-expression is satisfied in the current scope. */
const Unsatisfied *constraint_check(Sema *sema, const Syntax *constraint);
const Unsatisfied *concept_check(Sema *sema, SpecializationEntry *entry, Loc loc);
/* The concept-id that a type-constraint makes with `type` as its first argument. */
SpecializationEntry *get_type_constraint_entry(Sema *sema, const Syntax *name, const Type *type);
/* `name` is a type-constraint. Each of these reports a failure. */
bool type_constraint_holds(Sema *sema, const Syntax *name, const Type *type);
/* The associated constraints, [temp.constr.decl], with the parameters bound in `scope`. */
bool template_constraints_hold(Sema *sema, Template *template_, Scope *scope,
                               const Specialization *id, Loc loc);
bool template_is_constrained(Sema *sema, const Template *template_);
/* The constraint-expressions of its parameters and requires-clause, as a list. */
const Syntax *head_get_constraints(Sema *sema, const Syntax *head);
/* Whether `constraint` is that of an `auto` function parameter, so may name earlier parameters. */
bool is_constraint_in_parameter_list(const Syntax *declarator, const Syntax *constraint);
const Syntax *get_trailing_constraint(const Template *template_);
/* The concept that a NAME with arguments names, or NULL. */
Template *find_named_concept(Sema *sema, const Syntax *name);
/* Whether it has a parameter like `C auto v`. */
bool has_constrained_value(const Template *template_);
/* By subsumption, [temp.constr.order]. */
Order order_templates_by_constraints(Sema *sema, Template *first, Template *second);
/* [temp.arg.template]: whether the constraints of the head `open` imply those of `argument`. */
bool head_subsumes(Sema *sema, Scope *open, Template *argument);

#endif

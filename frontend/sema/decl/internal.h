/* internal.h: what the files of this directory share. */
#ifndef FRONTEND_SEMA_DECL_INTERNAL_H
#define FRONTEND_SEMA_DECL_INTERNAL_H

#include "frontend/sema/bind/dependence.h"
#include "frontend/sema/decl/declare.h"

#include "frontend/sema/decl/messages.def"

struct DeclarationState {
    /* Friend and block-scope functions not yet declared in their namespace. */
    HashSet hidden_functions;
    Map vectors;                      /* maps an array type to the vector class with its elements */
    Map used_members;                 /* maps a class's scope to its UsedMember list */
    EntityList default_argument_sets; /* by Binding.default_argument_set, which counts from 1 */
    uint32_t repeated_enumerators;    /* in a C23 redefinition, one more than those seen so far */
    Uint128 repeated_value;           /* and the value of the last of them */
    Map c_entities;                   /* Name to the function or variable with C linkage */
    Map linked_names;                 /* in C, Name to its LinkedName */
    EntityList tentative;             /* C's definitions with no initializer, of incomplete types */
    Map visibilities; /* an explicit specialization to the argument of that attribute */
    EntityList used_inline_variables;   /* those that had no definition at an odr-use */
    VEC(Scope *) enum_enclosing_scopes; /* the current scope before each unfinished enum_begin */
};

struct DeclarationState *get_declaration_state(Sema *sema);

/* One declarator with its type. The current scope is the one in which that was elaborated. */
typedef struct DeclaratorInfo {
    const Syntax *specifiers, *declarator;
    const Name *name;
    TokenIndex at;
    Entity *owner;     /* what its qualifier names, or NULL */
    Scope *decl_scope; /* the scope that contains the declaration */
    const Type *type;
    Prototype prototype;
} DeclaratorInfo;

static inline SyntaxFlags get_specifier_flags(const Syntax *specifiers) {
    return specifiers ? specifiers->flags : 0;
}
static inline Loc get_declared_loc(const Sema *sema, const DeclaratorInfo *declared) {
    return sema_token(sema, declared->at)->loc;
}

/* Whether it lies in a template, or in an instantiation of one. */
bool is_templated_scope(const Scope *scope);
bool specifiers_name_type(const Syntax *specifiers);
/* Whether a function of this name is declared without a type. */
bool may_lack_type(const Sema *sema, const Name *name);
Qualifiers get_flag_qualifiers(SyntaxFlags flags);
/* Reports unless `restrict` and `_Atomic`, if they are in the flags of `syntax`, can qualify
 * `type`. */
bool check_written_qualifiers(Sema *sema, const Type *type, const Syntax *syntax);
/* Adds the qualifiers in `flags`; `restrict` only if `type` is a pointer. */
const Type *apply_written_qualifiers(const Type *type, SyntaxFlags flags);
/* Whether a function type has a cv- or ref-qualifier. */
bool is_qualified_function(const Type *type);
/* Reports the first of the `forbidden` specifiers. `what` is such as "a parameter". */
bool specifiers_forbid(Sema *sema, const Syntax *specifiers, SyntaxFlags forbidden,
                       const char *what, Loc loc);
/* The same for those that a variable cannot have in its scope. It needs no `type`. */
bool check_variable_specifiers(Sema *sema, const DeclaratorInfo *declared);
/* Sets `type` and `prototype`, given the type of the specifiers. `this_class` is
 * the class in which a function may use `this`, or NULL. */
bool elaborate_declarator_info(Sema *sema, DeclaratorInfo *declared, const Type *base,
                               const Entity *this_class);
/* Reports a complete array type that the target cannot hold. */
bool type_require_size(Sema *sema, const Type *type, Loc loc);
/* Sets `is_noexcept` or `noexcept_term` from an expression or its TOKENS. */
bool elaborate_noexcept(Sema *sema, const Syntax *condition, Signature *signature);
bool parameter_elaborate(Sema *sema, Entity *variable, const Syntax *specifiers,
                         const Syntax *declarator);
/* The type that an ENUM, or an ELABORATED `enum`, gives. */
const Type *elaborate_enum_specifier(Sema *sema, const Syntax *specifier);

/* The scope that the qualified NAME `id` of a class or enumeration definition nominates. Reports,
 * and returns NULL, if that definition cannot appear in the current scope, [class.pre]. */
Entity *find_tag_owner(Sema *sema, const Syntax *id);
/* [class.union.anon]: `definition` is the CLASS of the anonymous union or struct `anonymous`. */
void check_anonymous_class(Sema *sema, const Entity *anonymous, const Syntax *definition);
/* [dcl.pre], [class.mem.general]: the SPECIFIERS of a C++ declaration with no declarator. */
void check_declares_tag(Sema *sema, const Syntax *specifiers);
/* An error at `loc` about `earlier`, with a note there. Returns false. */
bool report_conflict(Sema *sema, Loc loc, const PartialDiagnostic *partial, const Entity *earlier);
/* Of the NAME in a declaration of anything but a function, [dcl.meaning.general]. */
bool check_name_is_identifier(Sema *sema, const Syntax *name);
/* Of the NAME in a declaration that has no template head and is no friend, [temp.expl.spec]. */
bool check_no_template_arguments(Sema *sema, const Syntax *id);
/* [temp.local] */
bool check_hides_no_template_parameter(Sema *sema, const Entity *entity);
/* Reports unless `entity` can coexist with the declarations of its name in `scope`. */
bool check_name_is_free(Sema *sema, const Scope *scope, const Entity *entity, Loc loc);
/* What `scope` itself declares under this name with this kind, hidden or not; or NULL. */
Binding *find_own_binding(const Scope *scope, const Name *name, EntityKind kind);
/* Visible from the end of the declarator, [basic.scope.pdecl]. */
Binding *bind_declared(Sema *sema, const DeclaratorInfo *declared, Entity *entity);

bool alias_describe(Sema *sema, Entity *alias, const DeclaratorInfo *declared);
/* [namespace.udecl]: of a function that is declared in `decl_scope` or, with `is_used`, brought
 * there. */
bool check_no_using_conflict(Sema *sema, const Scope *decl_scope, Entity *function, bool is_used,
                             Loc loc);
void declare_namespace_alias(Sema *sema, const Syntax *declaration);
void declare_using_directive(Sema *sema, const Syntax *declaration);

/* Each gives the entity declared, which is an earlier one for a redeclaration; NULL on failure. */
Entity *declare_function(Sema *sema, const DeclaratorInfo *declared, Entity *fresh);
Entity *declare_variable(Sema *sema, const DeclaratorInfo *declared);

/* The two halves of function_elaborate; a redeclaration needs only the first. */
bool function_describe(Sema *sema, Entity *function, const DeclaratorInfo *declared);
void function_make_node(Sema *sema, Entity *function);
/* Elaborates the specifiers and the declarator in the current scope, then describes it. */
bool function_elaborate_type(Sema *sema, Entity *function, DeclaratorInfo *declared);
/* Reports a parameter that lacks a default argument after one that has one. */
bool function_check_defaults(Sema *sema, Entity *function, Loc loc);
/* Adds the default arguments of the redeclaration `fresh` to those of `earlier`. */
bool merge_default_arguments(Sema *sema, Entity *earlier, const Entity *fresh);
/* Removes the default arguments from a block-scope declaration. Returns a copy that has them. */
Entity *detach_default_arguments(Sema *sema, Entity *fresh);
/* Adds those of such a copy to the set of the block-scope `binding`. */
bool bind_default_arguments(Sema *sema, Binding *binding, Entity *detached);
/* [dcl.link]: the current linkage-specification must agree with that of `earlier`. */
bool check_language_linkage(Sema *sema, const Entity *earlier, Loc loc);
/* [basic.link]: a friend or block-scope declaration against the other members of its namespace. */
bool check_no_linkage_conflict(Sema *sema, const Entity *entity);
/* [over.oper], [over.literal] and [basic.stc.dynamic]; true for any other function. */
bool function_check_operator(Sema *sema, const Entity *function);
/* [over.oper] alone, which a specialization of an operator function template must satisfy too. */
bool function_check_overloaded_operator(Sema *sema, const Entity *function);
bool is_main_function(const Sema *sema, const Entity *function);
bool is_allocation_name(const Sema *sema, const Name *name);
void function_assign_role(Sema *sema, Entity *function);
/* If this new enumeration is std::align_val_t, declares the global operators that take it. */
void declare_aligned_allocations(Sema *sema, const Entity *enumeration);

/* Of vector_size. */
const Type *elaborate_vector_attribute(Sema *sema, const Syntax *attribute, const Type *element);

/* An unbound variable with a node: a Global if `flags` or the scope give it static storage. */
Entity *variable_new(Sema *sema, const Name *name, const Type *type, SyntaxFlags flags,
                     TokenIndex at);
bool variable_is_potentially_constant(const Entity *variable);
/* [class.static.data]: only a const integral or enumeration type allows `has_in_class_constant`. */
bool check_in_class_constant_type(Sema *sema, const Entity *variable);
/* For a declaration at `at` with no initializer: reports a placeholder in its `type`. */
bool check_needs_no_deduction(Sema *sema, const Entity *variable, const Type *type, TokenIndex at);
bool variable_must_be_constant(const Entity *variable);
/* Evaluates the initializer of `global`. Reports a failure only if `variable` must be constant. */
bool variable_initialize_now(Sema *sema, const Entity *variable, Global *global);
/* For a potentially constant automatic variable: what initializes it, or NULL after an error. */
Expr *variable_evaluate_local(Sema *sema, Entity *variable, Expr *value);
/* After an error in its initializer. Its uses are still checked; reading it fails silently. */
void variable_invalidate_value(Sema *sema, const Entity *variable);
void variable_set_type(Entity *variable, const Type *type);
void variable_invalidate(Entity *variable);
/* Whether a deferred initializer must be elaborated as soon as the variable is declared. */
bool variable_is_initialized_early(const Entity *variable);
/* Deduces its type, initializes it, and evaluates what must or may be constant. In a body, emits
 * the statement. `replacement` is as for deduce_placeholder. */
bool variable_define(Sema *sema, Entity *variable, Initializer initializer,
                     const Type **replacement);
/* The same with an initializer that already has the variable's type. */
bool variable_define_from_value(Sema *sema, Entity *variable, Expr *value);

/* The unnamed variable of a structured binding; then its definition and its names. */
Entity *declare_decomposed(Sema *sema, const DeclaratorInfo *declared);
void define_structured_binding(Sema *sema, Entity *variable, const Syntax *declarator,
                               Initializer initializer);
void declare_anonymous_union(Sema *sema, const Syntax *specifiers, const Type *type);

#endif

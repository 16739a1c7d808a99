/* term.h: template arguments and dependent constructs, in one uniqued form.
 *
 * Equal terms are one pointer: parameters are identified by depth and index, names are resolved and
 * aliases expanded. Terms are used for deduction, partial ordering and redeclaration matching. They
 * are never substituted into: substitution elaborates the syntax again. */
#ifndef FRONTEND_SEMA_TEMPLATE_TERM_H
#define FRONTEND_SEMA_TEMPLATE_TERM_H

#include "frontend/sema/bind/dependence.h"
#include "frontend/sema/bind/names.h"
#include "frontend/sema/operand.h"

typedef VEC(const TemplateTerm *) TermList;

typedef enum TermKind {
    /* Arguments. */
    TERM_TYPE,     /* type, which may contain terms */
    TERM_VALUE,    /* type; value: a tree of constants */
    TERM_TEMPLATE, /* entity */
    TERM_PACK,     /* children */
    /* Dependent types, values and templates. */
    TERM_PARAMETER,      /* tag: its depth, index and whether it is a pack; type, of a value */
    TERM_SPECIALIZATION, /* children: the template, then its arguments with packs flattened;
                               type: what an alias gives whatever its arguments are */
    TERM_MEMBER,         /* type: the qualifier; name */
    TERM_EXPANSION,      /* children: the one that is repeated */
    TERM_EXPRESSION,     /* tag, name and children mirror the syntax; nothing is deduced from it */
    TERM_PLACEHOLDER,    /* tag: the keyword; entity: a template; children: a type-constraint */
} TermKind;

typedef enum TemplateArgumentKind {
    TEMPLATE_ARGUMENT_TYPE,
    TEMPLATE_ARGUMENT_VALUE,
    TEMPLATE_ARGUMENT_TEMPLATE
} TemplateArgumentKind;

struct TemplateTerm {
    TermKind kind : 8;
    TemplateArgumentKind argument_kind : 8; /* as an argument */
    bool is_dependent;
    uint32_t assumptions; /* while subsumption is decided: how often it is assumed */
    uint64_t tag;
    const Type *type;
    Expr *value;
    Entity *entity;
    const Name *name; /* a parameter's is not part of its identity, and is from the latest head */
    TermList children;

    /* Not part of its identity. */
    Entity *bound_entity;          /* what a parameter that is bound to it denotes */
    const struct Excerpt *excerpt; /* where an expression or a type-constraint first occurred */
};

struct Specialization {
    Entity *primary;
    TermList arguments; /* one for each parameter; a pack's is a TERM_PACK */
    uint32_t defaulted; /* how many of the last are known to be defaults, which are not printed */
};

void term_print(StringBuffer *text, const TemplateTerm *term);
/* <int, 3> */
void term_print_arguments(StringBuffer *text, TermList arguments);
/* "T = int, N = 3", for every template parameter that `scope` binds. */
void term_print_bindings(StringBuffer *text, const Scope *scope);
const TemplateTerm *term_make_type(Sema *sema, const Type *type);
const TemplateTerm *term_make_value(Sema *sema, Expr *constant);

/* The term of a dependent expression, such as an array bound or a noexcept condition. */
const TemplateTerm *term_make_expression(Sema *sema, const Syntax *expression);
/* The type of a dependent DECLTYPE, TYPEOF, TRAIT, PACK_INDEX or BIT_INT. */
const Type *make_dependent_type(Sema *sema, const Syntax *syntax);
/* `type __attribute__((name(argument)))`, where either is dependent. */
const Type *make_dependent_attributed_type(Sema *sema, const Type *type, const Name *name,
                                           const Syntax *argument);
/* `typename qualifier::name`, with the NAME's template arguments if it has any. */
const Type *make_dependent_member_type(Sema *sema, const Type *qualifier, const Syntax *name);
/* The type of a class or enumeration that is declared in a block of a template's definition. */
const Type *make_dependent_local_type(Sema *sema, const Entity *tag);
/* `type...`, in a list that cannot be expanded yet. */
const Type *make_dependent_expansion_type(Sema *sema, const Type *type);
/* Whether it contains a term other than a placeholder. */
bool type_is_dependent(const Type *type);
/* The class pattern that a dependent type names: one that encloses the current scope, or with
 * `is_declarative`, any primary template or partial specialization. Else NULL. */
Entity *find_current_instantiation(Sema *sema, const Type *type, bool is_declarative);

#endif

/* templated_declaration.h: one declaration with the template heads in front of it, as the
 * declare*.c files share it. Its own head comes last; each one before belongs to a class in its
 * qualifier, [temp.mem]. A function that returns false or NULL has reported why, unless it is a
 * query. */
#ifndef FRONTEND_SEMA_TEMPLATE_TEMPLATED_DECLARATION_H
#define FRONTEND_SEMA_TEMPLATE_TEMPLATED_DECLARATION_H

#include "frontend/sema/template/internal.h"

typedef struct TemplatedDeclaration {
    HeadList class_heads;
    Scope *lexical_scope;    /* encloses all the heads */
    Entity *owner;           /* what the qualifier names, or NULL */
    TemplateDeclaration own; /* `head` is NULL for a member that is no template itself */
    const Syntax *id;
    const Name *name;
    Loc loc;
    bool is_friend;
} TemplatedDeclaration;

static inline bool templated_declaration_is_explicit(const TemplatedDeclaration *templated) {
    return templated->own.head && !templated->own.head->head.parameters;
}
static inline bool templated_declaration_owner_is_pattern(const TemplatedDeclaration *templated) {
    const Entity *owner = templated->owner;
    return owner && owner->kind == ENTITY_CLASS && owner->class_->is_pattern;
}

/* `heads` are outermost first; the current scope is the one around them. */
bool templated_declaration_read(Sema *sema, TemplatedDeclaration *templated, HeadList heads,
                                const Syntax *specifiers, const Syntax *declarator);
/* Where its name is or will be bound. */
Scope *templated_declaration_get_target(const TemplatedDeclaration *templated);
/* The template of this `kind` that it redeclares, including a hidden friend; or NULL. */
Binding *templated_declaration_find(const TemplatedDeclaration *templated, TemplateKind kind);
/* The template that it names with arguments; reports if there is none. */
Template *templated_declaration_require_primary(Sema *sema, const TemplatedDeclaration *templated,
                                                TemplateKind kind);
Template *templated_declaration_new_template(Sema *sema, const TemplatedDeclaration *templated,
                                             TemplateKind kind);
bool templated_declaration_bind(Sema *sema, const TemplatedDeclaration *templated,
                                Template *template_);
bool check_heads_match(Sema *sema, const TemplatedDeclaration *templated, Template *earlier);
/* Merges default arguments and takes a definition. */
bool templated_declaration_redeclare(Sema *sema, const TemplatedDeclaration *templated,
                                     Template *earlier, bool is_definition);
bool templated_declaration_add_out_of_line(Sema *sema, const TemplatedDeclaration *templated,
                                           const Entity *member, bool is_partial);
/* Notes that a member of an instantiation is explicitly specialized. */
void mark_explicit_member(Sema *sema, Entity *member);
bool templated_declaration_is_in_system_header(const Sema *sema,
                                               const TemplatedDeclaration *templated);
/* Whether the declaration comes from user code and is not being instantiated. */
bool templated_declaration_is_checked(const Sema *sema, const TemplatedDeclaration *templated);
bool templated_declaration_report_no_member(Sema *sema, const TemplatedDeclaration *templated);
bool templated_declaration_report_redefinition(Sema *sema, const TemplatedDeclaration *templated,
                                               const Entity *earlier);
void add_templated_friend(Sema *sema, const TemplatedDeclaration *templated, Entity *friend_);

bool check_templated_declaration(Sema *sema, const TemplatedDeclaration *templated);
/* [dcl.fct.def.general]: reports an incomplete, non-dependent parameter type or return type of the
 * templated `function`, if `declarator` has a body. */
void check_defined_function_types(Sema *sema, const Entity *function, const Syntax *declarator);
void check_function_template_pattern(Sema *sema, const TemplatedDeclaration *templated,
                                     const Entity *pattern);
/* [except.spec]. Where one is implied, either declaration may leave it out. */
bool exception_specifications_match(Sema *sema, Entity *earlier, Entity *later);
bool check_adds_no_default(Sema *sema, const TemplatedDeclaration *templated);
/* `earlier` is a function: the pattern of a template, or the member of a pattern. `later` is the
 * same as `templated` declares it, or NULL if that was not elaborated. */
bool check_redeclared_function(Sema *sema, const TemplatedDeclaration *templated, Entity *earlier,
                               Entity *later);
/* What two declarations of one function share, [basic.scope.scope]. */
const Type *get_corresponding_type(Sema *sema, const Entity *function, bool with_result);

/* With `is_parsing`, gives the class whose members the parser is about to read. */
Entity *declare_templated_class(Sema *sema, const TemplatedDeclaration *templated, bool is_parsing);
Entity *declare_templated_function(Sema *sema, const TemplatedDeclaration *templated);
Entity *declare_templated_variable(Sema *sema, const TemplatedDeclaration *templated);
Entity *declare_alias_template(Sema *sema, const TemplatedDeclaration *templated);
Entity *declare_concept(Sema *sema, const Syntax *head, const Syntax *definition);
/* The specialization, or member of an instantiation, that a declaration with no head names. */
Entity *find_specialized_function(Sema *sema, const TemplatedDeclaration *templated,
                                  Entity **as_declared);
/* Reports unless `templated` gives the variable `earlier` its type `earlier_type`, which may be
 * NULL.
 */
bool check_variable_redeclared(Sema *sema, const TemplatedDeclaration *templated,
                               const Entity *earlier, const Type *earlier_type);
Entity *find_static_member(Sema *sema, const TemplatedDeclaration *templated);
void instantiate_explicitly(Sema *sema, const Syntax *instantiation);

#endif

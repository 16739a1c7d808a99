/* class.h: class definitions, their members, and what follows from them, [class].
 *
 * Implicit members are declared when their name is looked up, resolved when overload resolution
 * considers them, and given a body when evaluation calls them. */
#ifndef FRONTEND_SEMA_CLASS_CLASS_H
#define FRONTEND_SEMA_CLASS_CLASS_H

#include "frontend/sema/operand.h"

/* A class that is declared in the current scope but bound to no name: its Record, type and scope.
 */
Entity *class_new(Sema *sema, const Name *name, TokenKind key, TokenIndex at);

/* A CLASS as the parser reads it. class_begin processes the head and bases, finds or declares the
 * class (through template/ under a template head), and makes its scope current; never NULL. Each
 * member goes to `declare`. class_end completes it, leaves its scope, and, for an outermost class,
 * elaborates its deferred members. */
Entity *class_begin(Sema *sema, const Syntax *syntax);
void class_end(Sema *sema, Entity *class_entity, const Syntax *syntax);
/* All three steps from a whole CLASS, with the current scope around it: an instantiation. */
void class_define(Sema *sema, Entity *class_entity, const Syntax *syntax);
/* Any member declaration but a TEMPLATE. */
void class_declare_member(Sema *sema, const Syntax *declaration);
/* Completes a class that was built without syntax, such as a closure type. */
void class_complete(Sema *sema, Entity *class_entity);
/* Adds a non-static data member to a class being defined, and binds its name if it has one. */
Entity *class_add_field(Sema *sema, Entity *class_entity, const Name *name, const Type *type,
                        TokenIndex at);
/* The type that a CLASS or ELABORATED specifier gives, declaring the class if need be. */
const Type *elaborate_class_specifier(Sema *sema, const Syntax *specifier, bool is_friend);

/* For lookup: declares the implicit members called `name`, inheriting constructors included. */
void class_declare_implicit(Sema *sema, Entity *class_entity, const Name *name);
/* For `using Base::Base`. */
void class_inherit_constructors(Sema *sema, Entity *class_entity, const Type *base, Loc loc);
/* Lookup finds an inherited constructor as the base's own. Returns the constructor of
 * `class_entity` that calls it, resolved and with the same parameters. */
Entity *class_get_inheriting_constructor(Sema *sema, Entity *class_entity,
                                         Entity *base_constructor);
/* Computes whether a defaulted function is deleted, trivial and constexpr, and its return type. */
void resolve_defaulted_function(Sema *sema, Entity *function);
/* For function_is_noexcept: gives a function its implied exception specification, [except.spec]. */
void function_imply_noexcept(Sema *sema, Entity *function);
/* Adds a note that says why a defaulted or implicit function is deleted; nothing for any other. */
void class_explain_deletion(Sema *sema, Entity *function);
/* Sets callable->special from its signature; checks a defaulted one and schedules its body. Called
 * for every function that function_elaborate declares, and again when one is defaulted outside its
 * class. */
void function_classify(Sema *sema, Entity *function);
/* The selected destructor of a complete class, resolved if it is defaulted. */
Entity *class_get_destructor(Sema *sema, const Type *class_type);
/* Reports unless an object of any type can be destroyed here; marks the destructor used. */
bool require_destructible(Sema *sema, const Type *type, Loc loc);

/* A mem-initializer, with a pack's already expanded. */
typedef struct MemInitializerSyntax {
    const Syntax *name;        /* NAME or DECLTYPE */
    const Syntax *initializer; /* PARENTHESES or BRACES */
    Scope *scope;
} MemInitializerSyntax;
typedef VEC(MemInitializerSyntax) MemInitializerSyntaxList;

/* Fills in the `inits` of the constructor whose body is being built, [class.base.init]. */
void constructor_build_inits(Sema *sema, Entity *constructor, MemInitializerSyntaxList mem_inits);
/* Reports unless a destructor that has a body can destroy its class's members and bases. */
bool destructor_check_subobjects(Sema *sema, Entity *destructor);
/* Whether a destructor's implicit exception specification would be potentially-throwing. */
bool destructor_may_throw_implicitly(Sema *sema, Entity *destructor);
/* Outside a function body: reports a use of a defaulted default constructor whose exception
 * specification needs a default member initializer that is not yet available, [except.spec]. */
bool check_default_constructor_use(Sema *sema, const Entity *constructor, Loc use);
/* A field's default member initializer, in which EXPR_THIS is its own class's. NULL on failure. */
Expr *field_get_default_value(Sema *sema, Entity *field, Loc use);

/* Properties of complete types of any kind, [class.prop] and [basic.types.general]. */
bool type_is_aggregate(Sema *sema, const Type *type);
bool type_is_literal(Sema *sema, const Type *type);
bool type_is_structural(Sema *sema, const Type *type);
bool type_is_trivially_copyable(Sema *sema, const Type *type);
bool type_is_trivial(Sema *sema, const Type *type);
bool type_is_implicit_lifetime(Sema *sema, const Type *type);
bool type_is_standard_layout(Sema *sema, const Type *type);
bool type_is_const_default_constructible(Sema *sema, const Type *type);
bool type_is_abstract(Sema *sema, const Type *type);
/* Whether a class has constructors or assignments of that kind, usable or not, and all are trivial,
 * or with `only_nothrow`, at least non-throwing. */
bool class_has_trivial_specials(Sema *sema, const Type *type, SpecialMember kind,
                                bool only_nothrow);

/* Reads the attributes of a non-defining declaration in the current scope, for the later
 * definition. */
void class_read_attributes(Sema *sema, Entity *class_entity, const Syntax *tag);
/* Reports an `alignas` that is less strict than the type itself, [dcl.align]. 0 means none. */
bool check_alignment_suffices(Sema *sema, uint32_t align, const Type *type, Loc loc);
/* The rules for a resolved data member of a class pattern that need no template arguments. */
void check_pattern_field(Sema *sema, const Entity *field, const Syntax *specifiers,
                         const Syntax *declarator);

#endif

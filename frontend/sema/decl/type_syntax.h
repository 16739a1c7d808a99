/* type_syntax.h: types from specifiers and declarators, [dcl.type] and [dcl.meaning].
 *
 * In a dependent scope the result may hold dependent terms. `auto`, and a class template's bare
 * name, give a placeholder (template/deduce.h). */
#ifndef FRONTEND_SEMA_DECL_TYPE_SYNTAX_H
#define FRONTEND_SEMA_DECL_TYPE_SYNTAX_H

#include "frontend/sema/name/lookup.h"

/* Of a TYPE_ID. */
const Type *elaborate_type(Sema *sema, const Syntax *type_id);
/* Likewise where nothing is deduced, [dcl.type.class.deduct]. `context` ends the error message. */
const Type *elaborate_undeduced_type(Sema *sema, const Syntax *type_id, const char *context);
/* Of SPECIFIERS; void if they name no type, as a constructor's do not. */
const Type *elaborate_specifiers(Sema *sema, const Syntax *specifiers);
/* Of a NAME, DECLTYPE or PACK_INDEX. */
const Type *elaborate_type_name(Sema *sema, const Syntax *name);
/* Likewise where only a class is allowed, so that lookup sees nothing but types. */
const Type *elaborate_base_name(Sema *sema, const Syntax *name);

/* The by-products of elaborating the outermost FUNCTION of a function's declarator. */
typedef struct Prototype {
    Scope *scope; /* a SCOPE_PROTOTYPE with the parameters */
    ParameterList params;
    ScopedSyntax exception; /* its noexcept condition, which is left for function_is_noexcept */
    bool has_explicit_object;
} Prototype;

/* The type that a declaration's specifiers and its declarator, which may be NULL, give together. */
const Type *elaborate_declared_type(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* `declarator` may be NULL. With `prototype`, it is a declaration's: the outermost function type's
 * noexcept condition is deferred, and in a class (`this_class`) what follows the parameters may use
 * `this`. */
const Type *elaborate_declarator(Sema *sema, const Type *type, const Syntax *declarator,
                                 const Type *this_class, Prototype *prototype);
/* Declares PARAMETERs in the current scope, left to right, expanding packs. Each entity is a
 * variable with no node, or a pack of such. An unexpandable pack gives one expansion pattern. */
bool declare_parameters(Sema *sema, const Syntax *parameters, ParameterList *params);
/* Declares a PARAMETER so that the parser can classify its name; its type is elaborated on
 * demand. */
void declare_parameter_lazily(Sema *sema, const Syntax *parameter);
/* For the parser, whose scopes are rarely searched for a parameter: the next PARAMETER of the
 * current scope's list gets an entity only if lookup calls declare_pending_parameter for it. */
void declare_parameter_on_lookup(Sema *sema, const Syntax *parameter);
void declare_pending_parameter(Sema *sema, Scope *scope, const Name *name);

/* Arrays and functions to pointers; top-level qualifiers stay. */
const Type *type_adjust_parameter(const Type *type);
/* Both instantiate the class if necessary. Only the second reports an incomplete type. */
bool type_try_complete(Sema *sema, const Type *type, Loc loc);
bool type_require_complete(Sema *sema, const Type *type, Loc loc);
/* Complete, not abstract, and within the size limit: a type that an object can have. */
bool type_require_object(Sema *sema, const Type *type, Loc loc);

/* GNU's vector of a power of two of arithmetic elements. */
const Type *get_vector_type(Sema *sema, const Type *element, uint64_t length);

#endif

/* declaration.h: the rules of declarations that only C has: linkage and composite types, 6.2.2 and
 * 6.7.1; the scope of tags, 6.2.1; and the constraints of 6.7.
 *
 * Each function reports what it rejects, and then returns NULL or false. */
#ifndef FRONTEND_SEMA_C_DECLARATION_H
#define FRONTEND_SEMA_C_DECLARATION_H

#include "frontend/sema/decl/internal.h"

/* linkage.c. These bind the name and give its entity. A block-scope declaration whose type differs
 * from the visible one's gets an entity of its own, since that type ends with the block. */
Entity *declare_c_function(Sema *sema, const DeclaratorInfo *declared, Entity *incoming);
/* Of a variable at file scope, or one declared `extern`. */
Entity *declare_c_linked_variable(Sema *sema, const DeclaratorInfo *declared);
/* C89's `extern int name();`, for a call of the undeclared NAME `name`. */
bool declare_c_function_implicitly(Sema *sema, const Syntax *name);

/* tags.c: the scope that a tag or enumerator declared in `scope` belongs to. */
Scope *get_c_tag_scope(Scope *scope);
/* A parameter list is elaborated in several scopes, but declares each tag once. If the current
 * scope is such a list's, this makes `tag` and its enumerators visible there. */
void bind_c_parameter_tag(Sema *sema, Entity *tag);

/* constraints.c */
bool check_c_declaration(Sema *sema, const DeclaratorInfo *declared);
/* Reports unless `_Atomic` can qualify `type`. */
bool check_c_atomic_qualifier(Sema *sema, const Type *type, Loc loc);
/* Of the operand of `_Atomic(type)`. */
bool check_c_atomic_operand(Sema *sema, const Type *type, Loc loc);
bool check_c_member(Sema *sema, const Entity *field, const Syntax *specifiers,
                    const Syntax *declarator);
/* Of the initializer of a variable whose type is inferred. */
bool check_c_inference(Sema *sema, Initializer initializer);
/* The address of `glvalue` is taken: it must not be part of a register variable. */
bool check_c_addressable(Sema *sema, const Expr *glvalue, Loc loc);
/* `array` is converted to a pointer, 6.3.2.1. */
bool check_c_array_decay(Sema *sema, Operand array);

#endif

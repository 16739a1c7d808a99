/* local.h: the declarations in the blocks of a template's definition.
 *
 * They are declared by their kind alone: a type, a variable, a pack, or a name of which nothing is
 * known. Most never get more. One whose type or value a later construct needs is resolved then, as
 * any lazy entity is. Nothing here reports an error. */
#ifndef FRONTEND_SEMA_BIND_LOCAL_H
#define FRONTEND_SEMA_BIND_LOCAL_H

#include "frontend/sema/decl/declare.h"

/* The names of a DECLARATOR, in the current scope. */
void declare_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* The SPECIFIERS of a declaration with no declarator: a class, or an anonymous union's members. */
void declare_dependent_tag(Sema *sema, const Syntax *specifiers);
/* Opens a scope with the init-captures of a LAMBDA. */
void open_dependent_captures(Sema *sema, const Syntax *lambda);

/* Whether a declarator of a block can be elaborated before the template is instantiated. */
bool can_elaborate_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator);
/* For entity_resolve, of a variable from declare_dependent_local. */
bool resolve_dependent_local(Sema *sema, Entity *variable, const Lazy *lazy);

#endif

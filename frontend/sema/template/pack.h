/* pack.h: pack expansion, [temp.variadic]: one subtree, elaborated under one scope per element. */
#ifndef FRONTEND_SEMA_TEMPLATE_PACK_H
#define FRONTEND_SEMA_TEMPLATE_PACK_H

#include "frontend/sema/operand.h"

typedef enum Expansion { EXPANSION_FAILED, EXPANSION_DONE, EXPANSION_SUSPENDED } Expansion;

/* Appends `pattern` once for each element of the packs that it names, each with its own child of
 * the current scope. If their length is not known yet, some element is suspended: under its scope,
 * each pack denotes an arbitrary element. */
Expansion expand_pattern(Sema *sema, const Syntax *pattern, ScopedSyntaxList *elements);
/* Whether an element from expand_pattern is still a pack expansion of unknown length. */
bool element_is_suspended(ScopedSyntax element);
/* A whole list, whose EXPANSIONs can all be expanded; other items keep the current scope. */
bool expand_list(Sema *sema, const Syntax *list, ScopedSyntaxList *elements);
/* Whether the syntax names a pack that it does not expand itself. */
bool syntax_has_unexpanded_pack(Sema *sema, const Syntax *syntax);
/* For lookup: the element that the current scope selects. Reports and returns NULL if there is
 * none. */
Entity *pack_require_current_element(Sema *sema, Entity *pack, Loc loc);

/* Of a FOLD, PACK_SIZE or PACK_INDEX expression. */
Operand elaborate_pack_expression(Sema *sema, const Syntax *syntax);
const Type *elaborate_pack_index_type(Sema *sema, const Syntax *syntax);

#endif

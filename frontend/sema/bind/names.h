/* names.h: the unqualified names that syntax leaves to the scopes around it.
 *
 * Nothing here resolves an entity or reports an error, apart from the syntax errors of a lambda's
 * body, which is parsed when a walk first enters it. */
#ifndef FRONTEND_SEMA_BIND_NAMES_H
#define FRONTEND_SEMA_BIND_NAMES_H

#include "frontend/sema/sema.h"

/* What unqualified lookup finds in the template heads, classes and blocks around the current scope,
 * unless a member of a base class hides it. */
typedef struct LocalName {
    Entity *entity;         /* NULL if there is none */
    const Binding *binding; /* NULL for a template parameter */
    const Scope *link;      /* the link of the scope chain that has it; possibly a proxy */
} LocalName;

/* Of an unqualified NAME. */
LocalName resolve_local_name(Sema *sema, const Syntax *name);
/* The entity alone. `found_in` may be NULL, and never receives a proxy. */
Entity *find_local(Sema *sema, const Name *name, TokenIndex from, const Scope **found_in);
/* Whether an unqualified name denotes a template parameter, bound or not. */
bool names_template_parameter(Sema *sema, const Name *name, TokenIndex from);

/* Returns true to end the walk. `is_expanded` tells whether the walked syntax expands `name`. */
typedef bool NameVisitor(Sema *sema, void *state, const Syntax *name, bool is_expanded);

/* Visits each unqualified NAME that `syntax` does not declare itself, and each THIS, LAMBDA and
 * STATEMENTS. Returns whether `visit` ended the walk. */
bool syntax_visit_names(Sema *sema, const Syntax *syntax, NameVisitor *visit, void *state);
/* The same for what the body of a LAMBDA potentially references, [expr.prim.lambda.capture]: it
 * skips unevaluated operands and local classes, and visits qualified NAMEs too. */
bool visit_referenced_names(Sema *sema, const Syntax *lambda, NameVisitor *visit, void *state);

/* The NAME that is all of a TYPE_ID or expression, or NULL. */
const Syntax *syntax_get_lone_name(const Syntax *syntax);
/* A TYPE_ID that is just `name`. */
Syntax *syntax_make_named_type(Sema *sema, const Name *name, TokenIndex at);

#endif

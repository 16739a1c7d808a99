/* written.h: a declaration's type as written, with typedefs and tags, recovered on demand.
 *
 * The syntax is matched against the declared type. Where the two diverge, as at `auto` or an
 * adjusted parameter, the tree ends. Nothing is reported. */
#ifndef FRONTEND_INSPECT_WRITTEN_H
#define FRONTEND_INSPECT_WRITTEN_H

#include "frontend/sema/sema.h"

typedef enum WrittenKind {
    WRITTEN_TYPE,
    WRITTEN_ALIAS,
    WRITTEN_TYPEDEF,
    WRITTEN_VARIABLE,
    WRITTEN_FIELD,
    WRITTEN_DEFINITION,
} WrittenKind;

typedef struct Written {
    WrittenKind kind;
    const Type *type;
    const Name *name;
    Qualifiers qualifiers;
    bool is_restricted;
    const struct Written *inner;
    VEC(const struct Written *) parameters;
    VEC(const char *) tags;
} Written;

/* Of a typedef, variable, field or class; NULL for any other, and for one with no syntax. */
const Written *written_from_declaration(Sema *sema, Entity *entity);
/* The same, for the entity that `range` names if it is one identifier. */
const Written *written_from_name(Sema *sema, TokenRange range);

#endif

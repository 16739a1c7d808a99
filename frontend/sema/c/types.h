/* types.h: C's relations between types: compatible and composite types, 6.2.7, and variably
 * modified types, 6.7.7.1. Nothing here reports an error. */
#ifndef FRONTEND_SEMA_C_TYPES_H
#define FRONTEND_SEMA_C_TYPES_H

#include "frontend/sema/sema.h"

bool types_are_compatible(const Sema *sema, const Type *a, const Type *b);
/* The same for two parameter types. A transparent union is compatible with each of its members. */
bool parameters_are_compatible(const Sema *sema, const Type *a, const Type *b);
/* Whether a pointer to `from` may be assigned to a pointer to `to`, 6.5.17.2. As the compilers do,
 * it tolerates dropped qualifiers and integer types that differ only in sign. */
bool c_pointees_convert(const Sema *sema, const Type *from, const Type *to);
/* `a` and `b` must be compatible. */
const Type *make_composite_type(Sema *sema, const Type *a, const Type *b);
/* The result of the default argument promotions, 6.5.3.3. */
const Type *get_promoted_argument_type(const Type *type);
/* The type of the library function `name` if it has a builtin, which `*variant` receives; else
 * NULL. */
const Type *find_library_function_type(Sema *sema, const Name *name, BuiltinVariant *variant);

#endif

/* representation.h: the traits that look at how complete types are laid out. */
#ifndef FRONTEND_SEMA_TRAITS_REPRESENTATION_H
#define FRONTEND_SEMA_TRAITS_REPRESENTATION_H

#include "frontend/sema/sema.h"

/* Whether equal values have equal bytes: no padding and no floating part, [meta.unary.prop]. */
bool type_has_unique_bytes(Sema *sema, const Type *type);
/* [basic.types.general] */
bool types_are_layout_compatible(Sema *sema, const Type *a, const Type *b);
/* Of a standard-layout class: itself, or the base that declares all its fields. */
const Record *get_field_declaring_class(const Record *record);
/* How many fields are in the common initial sequence of two such classes, [class.mem.general]. */
uint32_t count_common_initial_fields(Sema *sema, const Record *a, const Record *b);

#endif

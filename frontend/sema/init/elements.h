/* elements.h: the elements of an aggregate, and the node that is filled with their initializers.
 *
 * The node is an EXPR_ARRAY or EXPR_AGGREGATE in which what is not yet initialized is NULL. An
 * element is known by its position: an index, or the bases and then all the fields. */
#ifndef FRONTEND_SEMA_INIT_ELEMENTS_H
#define FRONTEND_SEMA_INIT_ELEMENTS_H

#include "frontend/sema/init/list.h"

/* How an element with neither an initializer nor a default member initializer is initialized. */
typedef enum Omission {
    OMIT_AS_EMPTY_LIST,
    OMIT_AS_VALUE,    /* in a parenthesized list */
    OMIT_VERIFY_ONLY, /* as from an empty list, but only to test whether that is valid */
} Omission;

static inline uint64_t aggregate_get_element_count(const Type *type) {
    return type->kind == TYPE_RECORD ? type->record->bases.count + type->record->fields.count
                                     : type->length;
}
/* NULL for a base or an array's element. */
const Field *aggregate_get_field(const Type *type, uint64_t position);
const Type *aggregate_get_element_type(const Type *type, uint64_t position);
/* The first position at or after `position` that is not an unnamed bit-field. */
uint64_t aggregate_skip_padding(const Type *type, uint64_t position);

/* `earlier`, if not NULL, is a previous designator's value for the object; its elements are
 * kept. */
Expr *elements_open(Sema *sema, const Type *type, Expr *earlier, Loc loc);
/* Valid until the next call. In a union, it makes that member the active one. */
Expr **elements_get_slot(Sema *sema, Expr *node, uint64_t position);
/* Initializes the rest and gives an array its bound. An array's elements before `first_unchecked`
 * are known to be initialized. NULL on failure. */
Expr *elements_close(Sema *sema, Expr *node, uint32_t first_unchecked, Omission omission);

#endif
